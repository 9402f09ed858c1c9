"""Attributes whose value packs several fields in one int. The IR stores LLVM 22's bitcode encoding in every dialect."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

# An example of each one's argument, as text spells it.
SPELLED = {
    "allockind": "alloc,zeroed",
    "allocsize": "0,1",
    "captures": "address, ret: provenance",
    "denormal_fpenv": "preservesign",
    "memory": "read, argmem: readwrite",
    "nofpclass": "nan inf",
    "uwtable": "sync",
    "vscale_range": "1,16",
}

# memory: two bits of access for each location, and the encoding's version in the top byte.
MEMORY_ACCESS = ("none", "read", "write", "readwrite")
MEMORY_LOCATIONS = ("argmem", "inaccessiblemem", "errnomem", "other", "target_mem0", "target_mem1")
TARGET_MEMORY = MEMORY_LOCATIONS[-2:]  # Text may say `target_mem` for both.
_MEMORY_VERSION = 1 << 56
_MEMORY_WRITES = sum(MEMORY_ACCESS.index("write") << shift for shift in range(0, 56, 2))
MEMORY_VERSIONS = {0: 16, 1: 21, 2: 23}  # The first release to write each.
# What each attribute that `memory` replaced still allows: a mask of accesses, and the locations if not all.
SEPARATE_MEMORY = {
    "readnone": (0, ()),
    "readonly": (1, ()),
    "writeonly": (2, ()),
    "argmemonly": (3, ("argmem",)),
    "inaccessiblememonly": (3, ("inaccessiblemem",)),
    "inaccessiblemem_or_argmemonly": (3, ("argmem", "inaccessiblemem")),
}


def pack_memory(default: str = "none", **locations: str) -> int:
    """`pack_memory("read", argmem="readwrite")` is `memory(read, argmem: readwrite)`."""
    if unknown := locations.keys() - MEMORY_LOCATIONS:
        raise ValueError(f"no such memory location: {min(unknown)}")
    value = _MEMORY_VERSION
    for position, location in enumerate(MEMORY_LOCATIONS):
        value |= MEMORY_ACCESS.index(locations.get(location, default)) << 2 * position
    return value


def unpack_memory(value: int) -> dict[str, str]:
    """The access to each of MEMORY_LOCATIONS."""
    return {location: MEMORY_ACCESS[value >> 2 * position & 3] for position, location in enumerate(MEMORY_LOCATIONS)}


def may_write(memory: int) -> bool:
    return bool(memory & _MEMORY_WRITES)


def join_memory(pairs: Sequence[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """A function's attributes, with one `memory` in the place of any that are in SEPARATE_MEMORY."""
    old = [name for name, value in pairs if value is None and name in SEPARATE_MEMORY]
    access = dict.fromkeys(MEMORY_LOCATIONS, 3)
    for mask, locations in map(SEPARATE_MEMORY.__getitem__, old):
        for location in access:
            access[location] &= mask if location in locations or not locations else 0
    memory = pack_memory(**{location: MEMORY_ACCESS[bits] for location, bits in access.items()})
    return [pair for pair in pairs if pair[1] is not None or pair[0] not in old] + [("memory", memory)] * bool(old)


def memory_from_bitcode(stored: int, release: int) -> int:
    """A location that `release` does not tell apart was part of "other", and gets its access."""
    if stored < _MEMORY_VERSION:
        return _MEMORY_VERSION | stored & 0xF | (stored >> 4 & 3) * 0x550
    if release < 22 and not stored & 0xF00:
        return stored | (stored >> 6 & 3) * 0x500
    return _MEMORY_VERSION | stored & 0xFFF


def memory_to_bitcode(value: int, release: int) -> int:
    """Locations that `release` lacks are left out."""
    if release >= 23:
        return 2 * _MEMORY_VERSION | value & 0xFFF
    if release == 22:
        return _MEMORY_VERSION | value
    if release == 21:
        return _MEMORY_VERSION | value & 0xFF
    return value & 0xF | (value >> 6 & 3) << 4


# captures: four bits for what escapes through the result, and above them four for every other way.
CAPTURE_COMPONENTS = {"none": 0, "address_is_null": 1, "address": 3, "read_provenance": 4, "provenance": 12}
CAPTURES_NONE = 0


def pack_captures(other: int, returned: int) -> int:
    return other << 4 | returned


def unpack_captures(value: int) -> tuple[int, int]:
    """(other, returned), each a union of CAPTURE_COMPONENTS."""
    return value >> 4 & 15, value & 15


# nofpclass: a union of these. In printing order, where each name takes all its bits.
FP_CLASSES = {
    "all": 0x3FF,
    "nan": 0x003,
    "snan": 0x001,
    "qnan": 0x002,
    "inf": 0x204,
    "ninf": 0x004,
    "pinf": 0x200,
    "zero": 0x060,
    "nzero": 0x020,
    "pzero": 0x040,
    "sub": 0x090,
    "nsub": 0x010,
    "psub": 0x080,
    "norm": 0x108,
    "nnorm": 0x008,
    "pnorm": 0x100,
}

# denormal_fpenv: two bits each for results and for inputs, and above them the same again for `float`.
DENORMAL_MODES = ("ieee", "preservesign", "positivezero", "dynamic")
DenormalMode = tuple[str, str]


def pack_denormal(general: DenormalMode, for_float: DenormalMode) -> int:
    return sum(DENORMAL_MODES.index(word) << 2 * at for at, word in enumerate((*general, *for_float)))


def unpack_denormal(value: int) -> tuple[DenormalMode, DenormalMode]:
    words = [DENORMAL_MODES[value >> 2 * at & 3] for at in range(4)]
    return (words[0], words[1]), (words[2], words[3])


DEAD_WHOLE = (1 << 64) - 1  # How bitcode stores a `dead_on_return` with no size, which the IR holds as None.

# allockind: a union of these, in printing order.
ALLOC_KINDS = {"alloc": 1, "realloc": 2, "free": 4, "uninitialized": 8, "zeroed": 16, "aligned": 32}

UWTABLE_SYNC = 1
UWTABLE_ASYNC = 2  # What a bare `uwtable` means.
UWTABLE_KINDS = {"sync": UWTABLE_SYNC, "async": UWTABLE_ASYNC}

_LOW_WORD = 0xFFFFFFFF


def pack_allocsize(size_param: int, count_param: int | None = None) -> int:
    return size_param << 32 | (_LOW_WORD if count_param is None else count_param)


def unpack_allocsize(value: int) -> tuple[int, int | None]:
    count_param = value & _LOW_WORD
    return value >> 32, None if count_param == _LOW_WORD else count_param


def pack_vscale_range(minimum: int, maximum: int) -> int:
    """A maximum of 0 is no bound. In text, `vscale_range(n)` has both at n."""
    return minimum << 32 | maximum


def unpack_vscale_range(value: int) -> tuple[int, int]:
    return value >> 32, value & _LOW_WORD
