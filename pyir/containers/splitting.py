"""Cuts bitcode at its outermost blocks: a file into its modules, and a linked section into its files."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator

from ..bitstream import read_framing
from ..errors import ContainerError
from ..limits import MAX_UNPACKED_BYTES
from .formats import BITCODE_MAGIC, WRAPPER_MAGIC

_MODULE, _IDENTIFICATION, _STRTAB = 8, 13, 23
_WRAPPER = struct.Struct("<4sIIII")
_BLOCK_HEADER = struct.Struct("<II")
_PADDING = re.compile(rb"\0*")


def _blocks(data: bytes, start: int) -> Iterator[tuple[int, int, int]]:
    """The id, start and end of each whole block, up to the first thing that is not one."""
    while start + _BLOCK_HEADER.size <= len(data):
        header, words = _BLOCK_HEADER.unpack_from(data, start)
        end = start + _BLOCK_HEADER.size + 4 * words
        if header & 3 != 1 or end > len(data):
            return
        yield header >> 2 & 0xFF, start, end
        start = end


def _wrapped_span(data: bytes, start: int) -> tuple[int, int]:
    """Where the stream lies in the file that begins at `start`."""
    if data.startswith(WRAPPER_MAGIC, start) and start + _WRAPPER.size <= len(data):
        _, _, offset, size, _ = _WRAPPER.unpack_from(data, start)
        if offset >= _WRAPPER.size:
            return start + offset, start + offset + size
    return start, len(data)


def split_files(section: bytes) -> list[bytes]:
    """A linker joins its inputs' sections end to end. Whatever is not understood stays with the last file."""
    files = []
    start = 0
    while True:
        if section.startswith(WRAPPER_MAGIC, start):
            end = _wrapped_span(section, start)[1]
        else:
            end = max((end for _, _, end in _blocks(section, start + 4)), default=start + 4)
        padding = _PADDING.match(section, end)
        following = padding.end() if padding else end
        if not section.startswith((BITCODE_MAGIC, WRAPPER_MAGIC), following):
            return [*files, section[start:]]
        files.append(section[start:end])
        start = following


def split_modules(data: bytes, path: str) -> list[bytes]:
    """Each module as a file of its own, with the string table it uses. A lone module is returned as it is."""
    start, stop = _wrapped_span(data, 0)
    stream = data[start:stop]
    modules: list[tuple[bytes, bytes]] = []
    waiting: list[bytes] = []
    identification = None
    end = 4
    for block, begin, end in _blocks(stream, 4):
        if block == _MODULE:
            waiting.append(stream[begin if identification is None else identification : end])
        elif block == _STRTAB:
            table = stream[begin:end]
            modules += [(module, table) for module in waiting]
            waiting = []
        identification = begin if block == _IDENTIFICATION else None
    modules += [(module, b"") for module in waiting]
    if not modules:
        read_framing(data, name=path)  # It can say what is wrong, and where.
        raise ContainerError("the bitcode holds no module", path=path)
    if len(modules) == 1:
        return [data]
    if len(stream) - end >= _BLOCK_HEADER.size and stream[end:].strip(b"\0\n"):
        raise ContainerError(f"what follows module {len(modules)}, at byte {start + end:#x}, is damaged", path=path)
    if sum(len(table) for _, table in modules) > len(data) + MAX_UNPACKED_BYTES:
        raise ContainerError(f"the modules unpack to more than the limit of {MAX_UNPACKED_BYTES >> 20} MiB", path=path)
    return [_rewrap(data[:start], BITCODE_MAGIC + module + table) for module, table in modules]


def _rewrap(wrapper: bytes, stream: bytes) -> bytes:
    if not wrapper:
        return stream
    magic, version, _, _, cpu = _WRAPPER.unpack_from(wrapper)
    return _WRAPPER.pack(magic, version, _WRAPPER.size, len(stream), cpu) + stream
