"""The bitcode sections and the symbols of ELF files."""

from __future__ import annotations

from typing import Any

from construct import Bytes, FormatField, Int8ub, OneOf, Padding, Struct

from ..errors import Refusal
from .binary import Source
from .model import MachineSymbol, Part

IDENTITY = Struct(Bytes(4), "width" / OneOf(Int8ub, [1, 2]), "order" / OneOf(Int8ub, [1, 2]))

_BITCODE_SECTIONS = (".llvmbc", ".llvm.lto")
_SYMTAB, _NOBITS, _SYMTAB_SHNDX = 2, 8, 18
_WRITE, _ALLOC, _EXECUTE = 1, 2, 4
_UNDEFINED, _FIRST_RESERVED, _ABSOLUTE, _COMMON, _EXTENDED = 0, 0xFF00, 0xFFF1, 0xFFF2, 0xFFFF
_LOCAL, _WEAK, _UNIQUE = 0, 2, 10
_OBJECT, _FUNCTION, _SECTION, _FILE, _IFUNC = 1, 2, 3, 4, 10
_ARM, _AARCH64, _RISCV = 40, 183, 243


def layouts(order: str, bits: int) -> tuple[Any, Any]:
    """The file header and the section header."""
    half, word, address = (FormatField(order, code) for code in ("H", "L", "Q" if bits == 64 else "L"))
    header = Struct(
        Padding(16),
        "type" / half,
        "machine" / half,
        "version" / word,
        "entry" / address,
        "segments_offset" / address,
        "sections_offset" / address,
        "flags" / word,
        Padding(8),
        "section_count" / half,
        "names_section" / half,
    )
    section = Struct(
        "name" / word,
        "type" / word,
        "flags" / address,
        "address" / address,
        "offset" / address,
        "size" / address,
        "link" / word,
        "info" / word,
        "alignment" / address,
        "entry_size" / address,
    )
    return header, section


class Elf:
    def __init__(self, source: Source) -> None:
        self.source = source
        identity = source.parse(IDENTITY, 0, "the ELF header")
        self.bits = 32 * identity.width
        self.order = "<" if identity.order == 1 else ">"
        header_layout, section_layout = layouts(self.order, self.bits)
        header = source.parse(header_layout, 0, "the ELF header")
        self.machine = header.machine
        self.sections: list[Any] = []
        self.names: list[str] = []
        if header.sections_offset:
            # The first section holds the numbers that are too large for the header.
            first = source.parse(section_layout, header.sections_offset, "the section table")
            count = header.section_count or first.size
            self.sections = source.parse_table(section_layout, header.sections_offset, count, "the section table")
            names = self._contents(first.link if header.names_section == _EXTENDED else header.names_section)
            self.names = [source.name_at(names, section.name) if names else "" for section in self.sections]

    def _contents(self, number: int) -> bytes:
        if number >= len(self.sections):
            raise self.source.error(f"section {number} is named, but there are only {len(self.sections)}")
        section = self.sections[number]
        return self.source.span(section.offset, section.size, f"section {number}") if number else b""

    def bitcode(self) -> list[Part]:
        return [
            Part(name, self.source.claim(section.offset, section.size, f"the section {name}"))
            for name, section in zip(self.names, self.sections)
            if name in _BITCODE_SECTIONS and section.type != _NOBITS
        ]

    def symbols(self) -> list[MachineSymbol]:
        table = next((section for section in self.sections if section.type == _SYMTAB), None)
        if table is None:
            return []
        names = self._contents(table.link)
        extended = self._extended_sections()
        row, size = ("IBBHQQ", 24) if self.bits == 64 else ("IIIBBH", 16)
        rows = self.source.rows(self.order + row, table.offset, table.size // size, "the symbol table")
        symbols = []
        for number, fields in enumerate(rows):
            if self.bits == 64:
                name_offset, info, _, section, value, size = fields
            else:
                name_offset, value, size, info, _, section = fields
            binding, kind = info >> 4, info & 15
            name = self.source.name_at(names, name_offset)
            if not name or kind in (_SECTION, _FILE) or (binding == _LOCAL and self._is_marker(name)):
                continue
            if name == "__gnu_lto_slim":
                raise Refusal("cannot list the symbols of GCC's LTO code", path=self.source.path)
            if section == _COMMON:
                value = size
            elif self.machine == _ARM and kind == _FUNCTION:
                value &= ~1  # The low bit marks Thumb code.
            place = extended[number] if section == _EXTENDED and number < len(extended) else section
            letter = self._letter(binding, kind, section, place)
            symbols.append(MachineSymbol(name, letter, section != _UNDEFINED, binding != _LOCAL, value, self.bits))
        return symbols

    def _extended_sections(self) -> list[int]:
        for section in self.sections:
            if section.type == _SYMTAB_SHNDX:
                rows = self.source.rows(self.order + "I", section.offset, section.size // 4, "the symbols' sections")
                return [number for (number,) in rows]
        return []

    def _is_marker(self, name: str) -> bool:
        """Some targets mark where code and data begin with symbols."""
        return self.machine in (_ARM, _AARCH64, _RISCV) and name.startswith(("$a", "$d", "$t", "$x", ".L0 "))

    def _letter(self, binding: int, kind: int, section: int, place: int) -> str:
        if section == _UNDEFINED:
            return "U" if binding != _WEAK else "v" if kind == _OBJECT else "w"
        if kind == _IFUNC:
            return "i"
        if binding == _WEAK:
            return "V" if kind == _OBJECT else "W"
        if binding == _UNIQUE:
            return "u"
        if _FIRST_RESERVED <= section < _EXTENDED or place >= len(self.sections):
            letter = {_ABSOLUTE: "a", _COMMON: "C"}.get(section, "?")
        else:
            letter = self._section_letter(place)
        return letter if binding == _LOCAL else letter.upper()

    def _section_letter(self, number: int) -> str:
        section = self.sections[number]
        if section.flags & _EXECUTE:
            return "t"
        if section.type == _NOBITS:
            return "b"
        if section.flags & _ALLOC:
            return "d" if section.flags & _WRITE else "r"
        return "N" if self.names[number].startswith(".debug") else "?" if section.flags & _WRITE else "n"
