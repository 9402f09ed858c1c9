"""The bitcode sections and the symbols of Mach-O files, and the slices of fat ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from construct import Bytes, FormatField, Int32ub, Int64ub, Padding, Struct

from ..errors import Refusal
from .binary import Source, padded_name
from .model import MachineSymbol, Part

FAT_HEADER = Struct("magic" / Int32ub, "count" / Int32ub)
FAT_SLICE = Struct("cpu" / Int32ub, "subtype" / Int32ub, "offset" / Int32ub, "size" / Int32ub, "align" / Int32ub)
FAT_SLICE_64 = Struct(
    "cpu" / Int32ub, "subtype" / Int32ub, "offset" / Int64ub, "size" / Int64ub, "align" / Int32ub, Padding(4)
)

_FAT_MAGIC_64 = 0xCAFEBABF
_MAX_SLICE_ALIGN = 15
_CPUS = {7: "i386", 12: "arm", 18: "ppc", 0x1000007: "x86_64", 0x100000C: "arm64", 0x200000C: "arm64_32"}
_SUBTYPES = {
    (12, 6): "armv6",
    (12, 9): "armv7",
    (12, 11): "armv7s",
    (12, 12): "armv7k",
    (0x1000007, 8): "x86_64h",
    (0x100000C, 2): "arm64e",
}
_SEGMENT, _SYMTAB, _SEGMENT_64 = 1, 2, 0x19
_EXTERNAL, _KIND, _DEBUG = 0x01, 0x0E, 0xE0
_UNDEFINED, _ABSOLUTE, _INDIRECT, _IN_SECTION = 0, 2, 0xA, 0xE
_SECTION_LETTERS = {"__TEXT,__text": "t", "__DATA,__data": "d", "__DATA,__bss": "b"}


class Layouts:
    def __init__(self, order: str, bits: int) -> None:
        word, address = FormatField(order, "L"), FormatField(order, "Q" if bits == 64 else "L")
        reserved = Padding(4 if bits == 64 else 0)
        self.header = Struct(Padding(16), "command_count" / word, "commands_size" / word, "flags" / word, reserved)
        self.command = Struct("kind" / word, "size" / word)
        self.segment = Struct("name" / Bytes(16), address[4], Padding(8), "section_count" / word, "flags" / word)
        self.section = Struct(
            "name" / Bytes(16),
            "segment" / Bytes(16),
            "address" / address,
            "size" / address,
            "offset" / word,
            Padding(24),
            reserved,
        )
        self.symtab = Struct("offset" / word, "count" / word, "strings_offset" / word, "strings_size" / word)


class MachO:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.order = ">" if source.data.startswith(b"\xfe") else "<"
        self.bits = 64 if b"\xcf" in source.data[:4] else 32
        self.sections: list[Any] = []
        self.symtab: Any = None
        layouts = Layouts(self.order, self.bits)
        header = source.parse(layouts.header, 0, "the Mach-O header")
        offset = source.position
        for _ in range(header.command_count):
            command = source.parse(layouts.command, offset, "a load command")
            tables = 0
            if command.kind in (_SEGMENT, _SEGMENT_64):
                count = source.parse(layouts.segment, source.position, "a segment").section_count
                self.sections += source.parse_table(layouts.section, source.position, count, "a segment's sections")
                tables = count * layouts.section.sizeof()
            elif command.kind == _SYMTAB:
                self.symtab = source.parse(layouts.symtab, source.position, "a load command")
            if offset + command.size < source.position + tables:
                raise source.error(f"the load command at byte {offset:#x} is larger than its size says")
            offset += command.size
        self.names = [f"{padded_name(section.segment)},{padded_name(section.name)}" for section in self.sections]

    def bitcode(self) -> list[Part]:
        return [
            Part(name, self.source.claim(section.offset, section.size, f"the section {name}"))
            for name, section in zip(self.names, self.sections)
            if name == "__LLVM,__bitcode"
        ]

    def symbols(self) -> list[MachineSymbol]:
        if self.symtab is None:
            return []
        strings = self.source.span(self.symtab.strings_offset, self.symtab.strings_size, "the string table")
        row = self.order + ("IBBHQ" if self.bits == 64 else "IBBHI")
        symbols = []
        for name, flags, section, _, value in self.source.rows(
            row, self.symtab.offset, self.symtab.count, "the symbols"
        ):
            if flags & _DEBUG:
                continue
            letter = self._letter(flags & _KIND, section, value)
            external = bool(flags & _EXTERNAL)
            letter = letter.upper() if external else letter
            name = self.source.name_at(strings, name)
            symbols.append(MachineSymbol(name, letter, letter != "U", external, value, self.bits))
        return symbols

    def _letter(self, kind: int, section: int, value: int) -> str:
        if kind == _IN_SECTION and 0 < section <= len(self.names):
            return _SECTION_LETTERS.get(self.names[section - 1], "s")
        return {_UNDEFINED: "C" if value else "U", _ABSOLUTE: "a", _INDIRECT: "i"}.get(kind, "?")


class FatFile:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.header = source.parse(FAT_HEADER, 0, "the fat header")
        self.layout = FAT_SLICE_64 if self.header.magic == _FAT_MAGIC_64 else FAT_SLICE
        self.slices = source.parse_table(self.layout, source.position, self.header.count, "the table of slices")
        self.parts = []
        for item in self.slices:
            name = _SUBTYPES.get((item.cpu, item.subtype & 0xFFFFFF)) or _CPUS.get(item.cpu, f"cpu{item.cpu}")
            self.parts.append(Part(name, source.claim(item.offset, item.size, f"the slice {name}")))

    def rebuild(self, contents: Sequence[bytes]) -> bytes:
        headers, bodies = [FAT_HEADER.build(self.header)], []
        offset = FAT_HEADER.sizeof() + len(self.slices) * self.layout.sizeof()
        for item, data in zip(self.slices, contents):
            if item.align > _MAX_SLICE_ALIGN:
                raise self.source.error(f"a slice asks for an alignment of 2^{item.align} bytes")
            padding = bytes(-offset % (1 << item.align))
            offset += len(padding)
            if self.layout is FAT_SLICE and offset + len(data) > 0xFFFFFFFF:
                raise Refusal("the slices no longer fit in a 32-bit fat file", path=self.source.path)
            headers.append(self.layout.build({**vars(item), "offset": offset, "size": len(data)}))
            bodies += [padding, data]
            offset += len(data)
        return b"".join(headers + bodies)
