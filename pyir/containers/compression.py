"""Unpacks compressed data, never to more than the size that its container states."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from ..errors import Refusal
from .binary import Allowance, Source

# By method: the modules that may have it, their decompressor, and the error that they raise beside `OSError`.
_METHODS = {
    "zlib": (("zlib",), "decompressobj", "error"),
    "bzip2": (("bz2",), "BZ2Decompressor", ""),
    "xz": (("lzma",), "LZMADecompressor", "LZMAError"),
    "zstd": (("compression.zstd", "backports.zstd"), "ZstdDecompressor", "ZstdError"),
}
_HOW_TO_GET = {"zstd": "install llvm-pyir[zstd], or use Python 3.14 or later"}


def _library(method: str, what: str, source: Source) -> Any:
    for name in _METHODS[method][0]:
        try:
            return import_module(name)
        except ImportError:
            continue
    problem = f"{what!r} is compressed with {method}, which this Python lacks"
    raise Refusal(problem, path=source.path, note=_HOW_TO_GET.get(method))


def unpack(method: str, packed: bytes, size: int, what: str, source: Source, allowance: Allowance) -> bytes:
    library = _library(method, what, source)
    _, decompressor, error = _METHODS[method]
    allowance.spend(size, what, source)
    unpacker = getattr(library, decompressor)()
    try:
        data: bytes = unpacker.decompress(packed, size + 1)
    except (OSError, getattr(library, error, OSError)) as problem:
        raise source.error(f"{what!r} is damaged: {problem}") from None
    if len(data) != size or not unpacker.eof:
        raise source.error(f"{what!r} is damaged: it does not unpack to the {size} bytes that it should")
    return data
