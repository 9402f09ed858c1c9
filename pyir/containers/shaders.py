"""The modules in DirectX shaders (DXBC) and Metal libraries."""

from __future__ import annotations

from typing import Any

from construct import Bytes, Const, GreedyBytes, Int16ul, Int32ul, Int64ul, Padding, Prefixed, Struct

from .binary import Source, padded_name
from .model import Part

DXBC_HEADER = Struct(Const(b"DXBC"), "hash" / Bytes(16), "version" / Int32ul, "size" / Int32ul, "count" / Int32ul)
DXBC_PLACE = Struct("offset" / Int32ul)
DXBC_PART = Struct("name" / Bytes(4), "size" / Int32ul)
# The offset counts from the magic.
DXIL_PROGRAM = Struct(
    "shader_version" / Int32ul,
    "words" / Int32ul,
    Const(b"DXIL"),
    "dxil_version" / Int32ul,
    "offset" / Int32ul,
    "size" / Int32ul,
)
MAIN_PART = "DXIL"
_PROGRAM_MAGIC_OFFSET = 8

_SPAN = Struct("offset" / Int64ul, "size" / Int64ul)
METALLIB_HEADER = Struct(
    Const(b"MTLB"),
    Padding(12),  # Versions and the platform.
    "size" / Int64ul,
    "functions" / _SPAN,
    "public_metadata" / _SPAN,
    "private_metadata" / _SPAN,
    "bitcode" / _SPAN,
)
METALLIB_TAG_NAME = Bytes(4)
METALLIB_TAG_VALUE = Prefixed(Int16ul, GreedyBytes)
METALLIB_OFFSETS = Struct("public_metadata" / Int64ul, "private_metadata" / Int64ul, "bitcode" / Int64ul)


def dxbc_parts(source: Source) -> list[Part]:
    """The parts that hold a program: DXIL, and often STAT (for reflection) and ILDB (with debug info)."""
    header = source.parse(DXBC_HEADER, 0, "the DXBC header")
    parts = []
    for place in source.parse_table(DXBC_PLACE, source.position, header.count, "the table of parts"):
        part = source.parse(DXBC_PART, place.offset, "a part's header")
        name, start = padded_name(part.name), source.position
        source.check(start, part.size, f"the part {name!r}")
        magic = start + _PROGRAM_MAGIC_OFFSET
        if name == MAIN_PART or source.data.startswith(b"DXIL", magic, start + part.size):
            program = source.parse(DXIL_PROGRAM, start, f"the part {name!r}")
            parts.append(Part(name, source.claim(magic + program.offset, program.size, f"the bitcode of {name!r}")))
    return parts


def metallib_parts(source: Source) -> list[Part]:
    """One module for each function, under its name. Functions that share a module give it once."""
    header = source.parse(METALLIB_HEADER, 0, "the library's header")
    count = source.parse(Int32ul, header.functions.offset, "the function list")
    functions: dict[int, dict[bytes, Any]] = {}
    for _ in range(count):
        source.parse(Int32ul, source.position, "a function's size")
        tags = _read_tags(source)
        if len(tags.get(b"OFFT", b"")) < METALLIB_OFFSETS.sizeof():
            raise source.error(f"the function that ends at byte {source.position:#x} does not say where its bitcode is")
        functions.setdefault(METALLIB_OFFSETS.parse(tags[b"OFFT"]).bitcode, tags)
    # The oldest libraries state no sizes: there a module ends where the next begins.
    starts = sorted(functions)
    ends = dict(zip(starts, [*starts[1:], header.bitcode.size]))
    parts = []
    for start, tags in functions.items():
        name = padded_name(tags.get(b"NAME", b""))
        size = int.from_bytes(tags[b"MDSZ"][:8], "little") if b"MDSZ" in tags else ends[start] - start
        parts.append(Part(name, source.claim(header.bitcode.offset + start, size, f"the bitcode of {name!r}")))
    return parts


def _read_tags(source: Source) -> dict[bytes, bytes]:
    tags = {}
    while (name := source.parse(METALLIB_TAG_NAME, source.position, "a function's tag")) != b"ENDT":
        tags[name] = source.parse(METALLIB_TAG_VALUE, source.position, "a function's tag")
    return tags
