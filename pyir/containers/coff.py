"""The bitcode sections and the symbols of COFF objects, import stubs and PE images."""

from __future__ import annotations

from typing import Any

from construct import Bytes, Const, Int16ul, Int32ul, Padding, Struct

from ..errors import Refusal
from .binary import Source, padded_name
from .formats import ANONYMOUS_COFF_MAGIC
from .model import MachineSymbol, Part

DOS_HEADER = Struct(Const(b"MZ"), Padding(58), "signature_offset" / Int32ul)
PE_SIGNATURE = Const(b"PE\0\0")
HEADER = Struct(
    "machine" / Int16ul,
    "section_count" / Int16ul,
    "time" / Int32ul,
    "symbols_offset" / Int32ul,
    "symbol_count" / Int32ul,
    "optional_header_size" / Int16ul,
    "flags" / Int16ul,
)
ANONYMOUS_HEADER = Struct(Const(ANONYMOUS_COFF_MAGIC), "version" / Int16ul, "machine" / Int16ul, "time" / Int32ul)
IMPORT_HEADER = Struct(*ANONYMOUS_HEADER.subcons, "size" / Int32ul, "ordinal" / Int16ul, "flags" / Int16ul)
BIG_HEADER = Struct(
    *ANONYMOUS_HEADER.subcons,
    "class_id" / Bytes(16),
    Padding(16),
    "section_count" / Int32ul,
    "symbols_offset" / Int32ul,
    "symbol_count" / Int32ul,
)
SECTION = Struct(
    "name" / Bytes(8),
    "virtual_size" / Int32ul,
    "address" / Int32ul,
    "size" / Int32ul,
    "offset" / Int32ul,
    Padding(12),
    "flags" / Int32ul,
)

_BIG_OBJECT_CLASS = bytes.fromhex("c7a1bad1eebaa94baf20faf66aa4dcb8")
_BITCODE_SECTIONS = (".llvmbc", ".llvm.lto")
_CODE, _DATA, _ZEROED, _LINKER_INFO, _WRITE = 0x20, 0x40, 0x80, 0x200, 0x80000000
_EXTERNAL, _STATIC, _FILE, _WEAK_EXTERNAL = 2, 3, 103, 105
_SEARCH_ALIAS = 3
_MAX_SMALL_SECTION = 0xFEFF
_UNDEFINED, _ABSOLUTE, _DEBUG = 0, -1, -2


class Coff:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.is_image = source.data.startswith(b"MZ")
        self.is_anonymous = source.data.startswith(ANONYMOUS_COFF_MAGIC)
        self.is_import = self.is_anonymous and source.parse(ANONYMOUS_HEADER, 0, "the COFF header").version == 0
        self.header = self._read_header()
        self.sections: list[Any] = []
        self.strings = b""
        if self.is_import:
            return
        start = source.position + self.header.get("optional_header_size", 0)
        self.sections = source.parse_table(SECTION, start, self.header.section_count, "the section table")
        if self.header.symbols_offset:
            start = self.header.symbols_offset + self.header.symbol_count * (20 if self.is_anonymous else 18)
            self.strings = source.span(start, source.parse(Int32ul, start, "the string table"), "the string table")

    def _read_header(self) -> Any:
        source = self.source
        if self.is_import:
            return source.parse(IMPORT_HEADER, 0, "the import header")
        if self.is_anonymous:
            header = source.parse(BIG_HEADER, 0, "the COFF header")
            if header.class_id != _BIG_OBJECT_CLASS:
                raise Refusal("cannot read the intermediate code that MSVC writes under /GL", path=source.path)
            return header
        if not self.is_image:
            return source.parse(HEADER, 0, "the COFF header")
        source.parse(PE_SIGNATURE, source.parse(DOS_HEADER, 0, "the DOS header").signature_offset, "the PE signature")
        return source.parse(HEADER, source.position, "the COFF header")

    def _section_name(self, section: Any) -> str:
        label = section.name.rstrip(b"\0")
        if label.startswith(b"/") and label[1:].isdigit():
            return self.source.name_at(self.strings, int(label[1:]))
        return padded_name(label)

    def bitcode(self) -> list[Part]:
        parts = []
        for section in self.sections:
            name = self._section_name(section)
            if name in _BITCODE_SECTIONS:
                size = min(section.size, section.virtual_size) if self.is_image else section.size
                parts.append(Part(name, self.source.claim(section.offset, size, f"the section {name}")))
        return parts

    def symbols(self) -> list[MachineSymbol]:
        if self.is_import:
            return self._imported_symbols()
        row = "<8sIiHBB" if self.is_anonymous else "<8sIHHBB"
        rows = list(self.source.rows(row, self.header.symbols_offset, self.header.symbol_count, "the symbol table"))
        symbols = []
        following = 0
        for number, (label, value, section, _, storage, auxiliaries) in enumerate(rows):
            if number < following:
                continue
            following = number + 1 + auxiliaries
            if storage == _FILE or (storage == _STATIC and auxiliaries):
                continue
            if section > _MAX_SMALL_SECTION and not self.is_anonymous:
                section -= 0x10000
            is_long = label.startswith(b"\0\0\0\0")
            name = (
                self.source.name_at(self.strings, int.from_bytes(label[4:], "little"))
                if is_long
                else padded_name(label)
            )
            if storage == _WEAK_EXTERNAL:
                is_alias = number + 1 < len(rows) and int.from_bytes(rows[number + 1][0][4:], "little") == _SEARCH_ALIAS
                letter = "W" if is_alias else "w"
            elif section == _UNDEFINED and storage == _EXTERNAL:
                letter = "C" if value else "U"
            else:
                letter = self._section_letter(section)
                letter = letter.upper() if storage == _EXTERNAL else letter
            external = storage in (_EXTERNAL, _WEAK_EXTERNAL)
            symbols.append(MachineSymbol(name, letter, letter not in "Uw", external, value, 32))
        return symbols

    def _imported_symbols(self) -> list[MachineSymbol]:
        name = self.source.name_at(self.source.data, IMPORT_HEADER.sizeof())
        letter = "TDR?"[self.header.flags & 3]
        names = ["__imp_" + name] if letter == "D" else ["__imp_" + name, name]
        return [MachineSymbol(name, letter, True, True, 0, 32) for name in names]

    def _section_letter(self, number: int) -> str:
        if not 0 < number <= len(self.sections):
            return {_ABSOLUTE: "a", _DEBUG: "n"}.get(number, "?")
        section = self.sections[number - 1]
        if section.name.startswith(b".idata"):
            return "i"
        if section.flags & _CODE:
            return "t"
        if section.flags & _DATA:
            return "d" if section.flags & _WRITE else "r"
        return "b" if section.flags & _ZEROED else "i" if section.flags & _LINKER_INFO else "?"
