"""Constant expressions, retired ones included. They are kept as written, not folded."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...ir.constants import ConstantExpr
from ...ir.types import VectorType
from ...ir.values import Value
from ...spec.opcodes import OPERATIONS, Opcode
from . import checks
from .faults import Fault, about
from .keywords import FLAG_BITS, flag_table, read_indices, read_predicate, without_implied

if TYPE_CHECKING:
    from .values import ValueParser

_FLAGS = {
    opcode: flag_table(opcode)
    for opcode in ("add", "sub", "mul", "shl", "udiv", "sdiv", "lshr", "ashr", "getelementptr")
}
_GEP = Opcode.GETELEMENTPTR
_INRANGE_OFFSETS_SINCE = 19
_SCALABLE_ADDRESSES_UNTIL = 19


def read_expression(p: ValueParser) -> ConstantExpr:
    at = p.pos
    row = OPERATIONS[p.peek()]
    opcode = row.opcode
    if not row.constant_until:
        raise p.expected("a value")
    p.pos += 1
    p.require(row.since)
    p.require_until(row.constant_until)
    flags = 0
    while word := p.accept_any(FLAG_BITS):
        if word not in _FLAGS.get(opcode, ()):
            raise about(p.tokens, p.pos - 1, "is not a flag of a constant '{}'", opcode)
        flags |= FLAG_BITS[word]
        p.require(_FLAGS[opcode][word][1])
    if opcode is _GEP:
        return _read_address(p, without_implied(flags), at)
    predicate = read_predicate(p, opcode) if row.group == "compare" else ""
    indices: tuple[int, ...] = ()
    p.expect("(")
    if row.group == "cast":
        operands = _read_operands(p, 1)
        p.expect("to")
        type = checks.cast(opcode, operands[0]._type, p.read_type(), at)
    elif opcode in checks.BY_OPERAND_LIST:
        count, rule = checks.BY_OPERAND_LIST[opcode]
        operands = _read_operands(p, count)
        type = rule(operands, at)
    elif row.group == "other":
        operands = _read_operands(p, 1 if opcode is Opcode.EXTRACTVALUE else 2)
        indices = read_indices(p)
        type = checks.member(operands, indices, at)
    else:
        operands = _read_operands(p, 1 if row.group == "unary" else 2)
        type = checks.same_type(operands[0], operands[-1], at)
        if predicate:
            type = checks.comparison(opcode, type, at)
        else:
            checks.arithmetic(opcode, type, row.group != "integer", at)
    p.expect(")")
    return ConstantExpr(opcode, type, operands, flags, None, None, predicate, indices)


def _read_operands(p: ValueParser, count: int) -> tuple[Value, ...]:
    operands = [p.read_typed_constant()]
    while len(operands) < count:
        p.expect(",")
        operands.append(p.read_typed_constant())
    return tuple(operands)


def _read_address(p: ValueParser, flags: int, at: int) -> ConstantExpr:
    inrange: int | tuple[int, int] | None = None
    if p.accept("inrange"):
        p.require(_INRANGE_OFFSETS_SINCE)
        p.expect("(")
        low = p.read_integer()
        p.expect(",")
        inrange = (low, p.read_integer())
        p.expect(")")
    p.expect("(")
    type_at = p.pos
    source_type = p.read_type()
    p.expect(",")
    operands = [p.read_typed_constant()]
    while p.accept(","):
        if inrange is None and p.accept("inrange"):
            p.require_until(_INRANGE_OFFSETS_SINCE - 1)
            inrange = len(operands) - 1
        operands.append(p.read_typed_constant())
    p.expect(")")
    if len(operands) > 1:
        p.check_sized(source_type, type_at)
    if isinstance(source_type, VectorType) and source_type.scalable:
        p.require_until(_SCALABLE_ADDRESSES_UNTIL)
    type = checks.address(source_type, operands, at)
    if isinstance(inrange, tuple):
        half = 1 << p.module.data_layout.index_bits(getattr(type.scalar, "address_space", 0)) - 1
        low, high = [(offset + half) % (2 * half) - half for offset in inrange]
        if low >= high:
            raise Fault("the end of an inrange must be after its start", at)
        inrange = (low, high)
    return ConstantExpr(_GEP, type, tuple(operands), flags, source_type, inrange)
