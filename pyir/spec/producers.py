"""Which LLVM a compiler was built on, by how it names itself in `llvm.ident` or in debug info."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .releases import BASELINE, NEWEST, OLDEST

_NAME = r"(Apple )?(?:clang|flang|flang-new|LLVM) version (\d{1,4})\b|rustc version 1\.(\d{1,4})\b"
# The first version of each that was built on a given LLVM.
_APPLE_CLANG = {15: 16, 16: 17, 17: 19, 21: 21}
_RUST = {25: 6, 29: 7, 30: 8, 38: 9, 45: 10, 47: 11, 52: 12, 56: 13, 60: 14}
_RUST |= {65: 15, 70: 16, 73: 17, 78: 18, 82: 19, 87: 20, 91: 21, 95: 22}


def versions_named_in(text: str) -> Iterator[int]:
    """The LLVM release of each compiler that the text names, be it one that pyir does not know."""
    for found in re.finditer(_NAME, text):
        apple, clang, rust = found.groups()
        version = int(rust or clang)
        if apple or rust:
            table = _RUST if rust else _APPLE_CLANG
            version = max((release for first, release in table.items() if first <= version), default=BASELINE)
        yield version


def release_named_in(text: str) -> int | None:
    """The release that it names, or the nearest one that such text is brought to."""
    version = next(versions_named_in(text), None)
    return None if version is None else BASELINE if version < OLDEST else min(version, NEWEST)
