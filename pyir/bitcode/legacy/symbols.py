"""Globals and constants whose records, or whose rules, have changed."""

from __future__ import annotations

from ...ir import rules
from ...ir.casting import constant_bitcast
from ...ir.constants import Constant, ConstantExpr
from ...ir.function import Function
from ...ir.globals import Alias, GlobalObject, GlobalValue, IFunc, Variable
from ...ir.types import PointerType, Type
from ...ir.values import Value
from ...spec.keywords import IMPLICIT_COMDAT_LINKAGE_CODES
from ...spec.opcodes import Opcode
from ...spec.symbol_records import Record
from ..read.expressions import ExpressionReader, Operands
from ..read.symbols import SymbolReader
from ..read.tables import Tables

_APPLE_SYSTEMS = ("darwin", "macos", "ios", "tvos", "watchos")


class LegacySymbolReader(SymbolReader):
    def __init__(self, tables: Tables, strtab: bytes) -> None:
        super().__init__(tables, strtab)
        self.in_own_comdat: list[GlobalObject] = []

    def read_symbol(self, row: Record) -> GlobalValue:
        """Before LLVM 3.5 a record had no comdat, and weak linkage implied one."""
        symbol, record = super().read_symbol(row), self.tables.cursor.operands()
        if self.tables.version < 2 and isinstance(symbol, (Function, Variable)) and len(record) <= row.at["comdat"]:
            if record[row.at["linkage"]] in IMPLICIT_COMDAT_LINKAGE_CODES:
                self.in_own_comdat.append(symbol)
        return symbol

    def link(self) -> None:
        module = self.tables.module
        self.links[:] = [link for link in self.links if not self._link_through_cast(link[0], link[2])]
        super().link()
        for symbol in self.in_own_comdat if _has_comdats(module.triple) else ():
            if symbol.name:
                symbol.comdat = module.comdats.get(symbol.name) or module.add_comdat(symbol.name)

    def _link_through_cast(self, symbol: GlobalValue, number: int) -> bool:
        """A resolver could return any pointer until LLVM 14, and in 3.5 an alias could differ from its target."""
        target, types = self.tables.value(number), self.tables.module.types
        if not isinstance(symbol, (Alias, IFunc)) or not isinstance(target, Constant):
            return False
        type: Type = symbol.type
        if isinstance(symbol, IFunc):
            type = types.pointer(types.function(types.pointer(symbol.value_type)), symbol.address_space)
        if not rules.cast_is_valid(Opcode.BITCAST, target.type, type):
            return False
        symbol._link((constant_bitcast(target, type),))
        return True


def _has_comdats(triple: str) -> bool:
    """Mach-O and XCOFF have none."""
    parts = triple.split("-")
    if parts[-1].endswith(("elf", "coff", "macho")):
        return not parts[-1].endswith(("xcoff", "macho"))
    return not any(part.startswith((*_APPLE_SYSTEMS, "aix")) for part in parts[1:])


def crosses_address_spaces(source: Type, target: Type) -> bool:
    """Before LLVM 3.4 brought `addrspacecast`, a `bitcast` could. It kept the bits, so it goes through an integer."""
    before, after = source.scalar, target.scalar
    return (
        isinstance(before, PointerType)
        and isinstance(after, PointerType)
        and before.address_space != after.address_space
        and rules.same_shape(source, target)
    )


class LegacyExpressionReader(ExpressionReader):
    def cast(self, opcode: Opcode, type: Type, operands: Operands) -> Value:
        if opcode is not Opcode.BITCAST or not crosses_address_spaces(operands[0].type, type):
            return super().cast(opcode, type, operands)
        types = type.module.types
        number = ConstantExpr(Opcode.PTRTOINT, types.shaped_like(type, types.i64), operands)
        return ConstantExpr(Opcode.INTTOPTR, type, (number,))
