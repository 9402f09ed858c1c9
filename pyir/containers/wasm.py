"""The bitcode sections of WebAssembly files."""

from __future__ import annotations

from construct import Check, ExprAdapter, Int8ul, RepeatUntil, Struct, this

from .binary import Source
from .model import Part

# Unlike construct's VarInt, this stops after the five bytes that 32 bits can take.
LEB128 = ExprAdapter(
    RepeatUntil(lambda byte, seen, _: byte < 0x80 or len(seen) == 5, Int8ul),
    lambda groups, _: sum((byte & 0x7F) << 7 * place for place, byte in enumerate(groups)),
    None,
)
SECTION = Struct("id" / Int8ul, "size" / LEB128, Check(this.size > 0))

_HEADER_SIZE = 8
_CUSTOM = 0
_BITCODE_SECTION = b".llvmbc"


def bitcode(source: Source) -> list[Part]:
    parts = []
    offset = _HEADER_SIZE
    while offset < len(source.data):
        section = source.parse(SECTION, offset, "a section")
        offset = source.position + section.size
        if section.id == _CUSTOM:
            name_size = source.parse(LEB128, source.position, "a section's name")
            start = source.position + name_size
            if name_size == len(_BITCODE_SECTION) and source.data.startswith(_BITCODE_SECTION, source.position):
                parts.append(Part(".llvmbc", source.claim(start, offset - start, "the section .llvmbc")))
    return parts
