"""Constant expressions, and the other constants that refer to values."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ...errors import BitcodeError
from ...ir import rules
from ...ir.block import Block
from ...ir.constants import BlockAddress, ConstantExpr, DSOLocalEquivalent, NoCFI, PtrAuth
from ...ir.function import Function
from ...ir.globals import GlobalValue
from ...ir.types import FloatType, IntType, Type, VectorType
from ...ir.values import Value
from ...spec import codes
from ...spec.opcodes import Opcode
from . import encodings
from .tables import Tables, expect_type

Operands = tuple[Value, ...]
Plan = tuple[list[int], Callable[[Operands], Value]]

_GEPS = (
    codes.CST_CE_GEP,
    codes.CST_CE_GEP_WITH_INRANGE,
    codes.CST_CE_GEP_OLD,
    codes.CST_CE_INBOUNDS_GEP,
    codes.CST_CE_GEP_WITH_INRANGE_INDEX_OLD,
)


def vector_of(value: Value) -> VectorType:
    if not isinstance(value._type, VectorType):
        raise BitcodeError(f"expected a vector, not {value._type}")
    return value._type


def comparison(tables: Tables, type: Type, predicate: int) -> tuple[Opcode, tuple[int, ...], str]:
    """The opcode, the table of flags and the predicate's name."""
    table = encodings.FLOAT_COMPARISONS if isinstance(type.scalar, FloatType) else encodings.INTEGER_COMPARISONS
    found: tuple[Opcode, tuple[int, ...], str] = tables.choose(table, predicate, "predicate")
    return found


def operator(tables: Tables, type: Type, code: int) -> tuple[Opcode, tuple[int, ...]]:
    """The opcode of a binary operation, and its table of flags."""
    if not isinstance(type.scalar, (IntType, FloatType)):
        raise BitcodeError(f"arithmetic needs numbers, not {type}")
    table = encodings.FLOAT_OPERATORS if isinstance(type.scalar, FloatType) else encodings.INTEGER_OPERATORS
    found: tuple[Opcode, tuple[int, ...]] = tables.choose(table, code, "operator")
    return found


class ExpressionReader:
    """`opcodes` are those of the expressions read so far, which can date a snapshot of LLVM."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.opcodes: set[Opcode] | None = None  # A set, if the caller wants to know which occur.
        self.addresses: dict[Block, BlockAddress] = {}

    def read(self, code: int, type: Type, record: list[int]) -> Plan:
        """The numbers of a record's operands, and a function that makes the constant from their values."""
        numbers, make = self._plan(code, type, record)
        return numbers, make if self.opcodes is None else partial(_noting, self.opcodes, make)

    def _plan(self, code: int, type: Type, record: list[int]) -> Plan:
        tables = self.tables
        need = tables.need
        if code in _GEPS:
            return self._read_gep(code, record)
        if code == codes.CST_CE_CAST:
            need(3)
            return [record[2]], partial(self.cast, tables.choose(encodings.CASTS, record[0], "cast")[0], type)
        if code == codes.CST_CE_BINOP:
            need(3)
            opcode, table = operator(tables, type, record[0])
            flags = tables.flags(table, record[3]) if len(record) > 3 else 0
            return record[1:3], partial(_arithmetic, opcode, type, flags)
        if code == codes.CST_CE_UNOP:
            need(2)
            if record[0] or not isinstance(type.scalar, FloatType):
                raise tables.unknown("operator", record[0])
            return [record[1]], partial(_arithmetic, Opcode.FNEG, type, 0)
        if code == codes.CST_CE_CMP:
            need(4)
            return record[1:3], partial(self._compare, record[3])
        if code == codes.CST_CE_SELECT:
            need(3)
            return record[:3], partial(_by_rule, Opcode.SELECT, rules.select_type)
        if code == codes.CST_CE_EXTRACTELT:
            need(3)
            return [record[1], record[-1]], partial(_by_rule, Opcode.EXTRACTELEMENT, rules.extractelement_type)
        if code == codes.CST_CE_INSERTELT:
            need(3)
            make = partial(_by_rule, Opcode.INSERTELEMENT, rules.insertelement_type)
            return [record[0], record[1], record[-1]], make
        if code in (codes.CST_CE_SHUFFLEVEC, codes.CST_CE_SHUFVEC_EX):
            need(3)
            return record[-3:], partial(_by_rule, Opcode.SHUFFLEVECTOR, rules.shufflevector_type)
        if code == codes.CST_BLOCKADDRESS:
            need(3)
            return [record[1]], partial(self._block_address, type, record[2])
        if code in (codes.CST_DSO_LOCAL_EQUIVALENT, codes.CST_NO_CFI_VALUE):
            need(2)
            return [record[1]], partial(
                _qualified_global, NoCFI if code == codes.CST_NO_CFI_VALUE else DSOLocalEquivalent
            )
        if code in (codes.CST_PTRAUTH, codes.CST_PTRAUTH2):
            count = 4 if code == codes.CST_PTRAUTH else 5
            need(count)
            return record[:count], lambda operands: PtrAuth(operands[0]._type, operands)
        raise tables.unknown("constant record", code)

    def cast(self, opcode: Opcode, type: Type, operands: Operands) -> Value:
        rules.check_cast(opcode, operands[0]._type, type)
        return ConstantExpr(opcode, type, operands)

    def _read_gep(self, code: int, record: list[int]) -> Plan:
        tables = self.tables
        inrange: int | tuple[int, int] | None = None
        tables.need(2)
        if code in (codes.CST_CE_GEP_OLD, codes.CST_CE_INBOUNDS_GEP):
            at, bits = len(record) % 2, int(code == codes.CST_CE_INBOUNDS_GEP)
        elif code == codes.CST_CE_GEP_WITH_INRANGE_INDEX_OLD:
            at, bits, inrange = 2, record[1] & 1, record[1] >> 1
        elif code == codes.CST_CE_GEP_WITH_INRANGE:
            tables.need(3)
            low, high, at = encodings.read_range(record, 3, record[2])
            bits, inrange = record[1], (low, high)
        else:
            at, bits = 2, record[1]
        tables.need(at + 2)
        source = tables.type(record[0]) if at else getattr(tables.type(record[0]).scalar, "pointee", None)
        if source is None or (len(record) - at) % 2:
            raise BitcodeError("a getelementptr lacks a type")
        flags = tables.flags(encodings.GEP_FLAGS, bits)

        def make(operands: Operands) -> Value:
            type = rules.gep_type(source, operands)
            return ConstantExpr(Opcode.GETELEMENTPTR, type, operands, flags, source, inrange)

        return record[at + 1 :: 2], make

    def _compare(self, code: int, operands: Operands) -> Value:
        opcode, _, predicate = comparison(self.tables, operands[0]._type, code)
        return ConstantExpr(opcode, rules.comparison_type(opcode, *operands), operands, 0, None, None, predicate)

    def _block_address(self, type: Type, index: int, operands: Operands) -> Value:
        tables = self.tables
        function = operands[0]
        if not isinstance(function, Function) or function.is_declaration or type.kind != "pointer":
            raise BitcodeError("a blockaddress must point into a function with a body")
        if function in tables.blocks:
            block = tables.pick(tables.blocks[function], index, "block")
        else:
            block = tables.reserved_blocks.setdefault(function, {}).setdefault(index, Block(tables.module.types.label))
        if block not in self.addresses:
            self.addresses[block] = BlockAddress(type, (function, block))
        return self.addresses[block]


def _noting(opcodes: set[Opcode], make: Callable[[Operands], Value], operands: Operands) -> Value:
    constant = make(operands)
    if isinstance(constant, ConstantExpr):
        opcodes.add(constant.opcode)
    return constant


def _arithmetic(opcode: Opcode, type: Type, flags: int, operands: Operands) -> Value:
    for operand in operands:
        expect_type(operand, type)
    return ConstantExpr(opcode, type, operands, flags)


def _by_rule(opcode: Opcode, rule: Callable[..., Type], operands: Operands) -> Value:
    return ConstantExpr(opcode, rule(*operands), operands)


def _qualified_global(kind: type[NoCFI | DSOLocalEquivalent], operands: Operands) -> Value:
    if not isinstance(operands[0], GlobalValue):
        raise BitcodeError("no_cfi and dso_local_equivalent need a global")
    return kind(operands[0]._type, operands)
