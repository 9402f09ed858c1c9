"""The text of constants other than globals, and of inline assembly."""

from __future__ import annotations

import struct
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from ..._fast.textbuffer import escape, escape_bytes
from ...ir import constants as ir
from ...ir import needs
from ...ir.fields import check_expression, reject
from ...ir.types import ArrayType, FloatType, IntType, StructType, VectorType
from ...ir.values import Value
from ...limits import MAX_EXPANDED_PARTS
from ...spec import features
from ...spec.opcodes import OPERATIONS, Opcode
from .numbers import format_integer
from .types import braces

if TYPE_CHECKING:
    from .operands import OperandPrinter

_MOST_LANES_SPELLED = 1 << 16
_BYTES_PER_LANE = 8
_BYTES_AT_ONCE = 1 << 16  # An embedded file has millions of elements, and a string for each would take 60 bytes.
_SIGNED_CODES = {8: "b", 16: "h", 32: "i", 64: "q"}
_NUMBERS = (ir.ConstantInt, ir.ConstantFloat)
_UNDEFINED = (ir.Undef, ir.Poison)


def spell_constant(printer: OperandPrinter, value: Any) -> str:
    """Without its type."""
    speller = _SPELLERS.get(value.__class__)
    if speller is None:
        reject("an operand", type(value))
    return speller(printer, value)


def _integer(printer: OperandPrinter, value: Any) -> str:
    if value._type.bits == 1 and isinstance(value._type, IntType):
        return "true" if value.value else "false"
    return format_integer(value.signed)


def _zero(printer: OperandPrinter, value: ir.ConstantZero) -> str:
    if isinstance(value._type, VectorType) and value._type.element.kind == "pointer":
        if printer.dialect.has(features.NULL_SPLATS):
            return f"splat ({printer.type(value._type.element)} null)"
    return {"pointer": "null", "token": "none"}.get(value._type.kind, "zeroinitializer")


def _poison(printer: OperandPrinter, value: Value) -> str:
    return "poison" if printer.dialect.has(features.POISON) else "undef"


def _data(printer: OperandPrinter, value: Any) -> str:
    element = value._type.element
    if element.bits == 8 and isinstance(value._type, ArrayType):
        return f'c"{escape_bytes(value.data)}"'
    prefix, width = printer.type(element) + " ", element.bits // 8
    if isinstance(value._type, VectorType) and _prints_splats(printer):
        first = value.data[:width]
        if value.data == first * value._type.count:
            return f"splat ({prefix}{_literals(printer, element, first)[0]})"
    pieces = (value.data[at : at + _BYTES_AT_ONCE] for at in range(0, len(value.data), _BYTES_AT_ONCE))
    members = ", ".join([prefix + f", {prefix}".join(_literals(printer, element, piece)) for piece in pieces])
    return f"[{members}]" if isinstance(value._type, ArrayType) else f"<{members}>"


def _literals(printer: OperandPrinter, element: Any, data: bytes) -> list[str]:
    layout = f"<{len(data) * 8 // element.bits}{_SIGNED_CODES[element.bits]}"
    if not isinstance(element, FloatType):
        return [*map(str, struct.unpack(layout, data))]
    numbers = struct.unpack(layout.upper(), data)
    texts = {bits: printer.dialect.format_float(element.kind, bits) for bits in set(numbers)}
    return [*map(texts.__getitem__, numbers)]


def _prints_splats(printer: OperandPrinter) -> bool:
    return printer.dialect.has(features.PRINTED_SPLATS)


def _aggregate(printer: OperandPrinter, value: ir.ConstantAggregate) -> str:
    type, elements = value._type, value._operands
    if isinstance(type, VectorType) and _prints_splats(printer):
        if isinstance(elements[0], _NUMBERS) and len(set(elements)) == 1:
            return f"splat ({printer.typed(elements[0])})"
    members = printer.typed_list(elements)
    if isinstance(type, StructType):
        return braces(members, type.packed)
    return f"<{members}>" if isinstance(type, VectorType) else f"[{members}]"


def _splat(printer: OperandPrinter, value: Any) -> str:
    vector, element = value._type, printer.typed(value.element)
    is_shorthand = _prints_splats(printer) and isinstance(value.element, _NUMBERS)
    if not is_shorthand and vector.scalable:
        type, nothing = printer.type(vector), _poison(printer, value)
        first_lane = f"insertelement ({type} {nothing}, {element}, i64 0)"
        return f"shufflevector ({type} {first_lane}, {type} {nothing}, <vscale x {vector.count} x i32> zeroinitializer)"
    if not is_shorthand and vector.count * len(element) <= MAX_EXPANDED_PARTS:
        printer.spend(vector.count * _BYTES_PER_LANE)
        return f"<{', '.join([element] * vector.count)}>"
    printer.dialect.require(features.SPLATS)
    return f"splat ({element})"


def spell_shuffle_mask(printer: OperandPrinter, mask: Any) -> str:
    """With its type. LLVM holds a mask as plain numbers, so it is never a `splat`."""
    undefined = "poison" if printer.dialect.has(features.POISON_LANES) else "undef"
    vector = mask._type
    type = printer.type(vector)
    if isinstance(mask, _UNDEFINED):
        return f"{type} {undefined}"
    if isinstance(mask, ir.ConstantSplat) and not vector.scalable and vector.count <= _MOST_LANES_SPELLED:
        lanes, copies = [mask.element], vector.count
    elif isinstance(mask, (ir.ConstantData, ir.ConstantAggregate)):
        lanes, copies = mask.elements, 1
    else:
        return printer.typed(mask)
    printer.spend(copies * _BYTES_PER_LANE)
    texts = [f"i32 {undefined}" if isinstance(lane, _UNDEFINED) else printer.typed(lane) for lane in lanes]
    if set(texts) == {"i32 0"}:
        return f"{type} zeroinitializer"
    return f"{type} <{', '.join(texts * copies)}>"


def _is_zero(value: Value) -> bool:
    return isinstance(value, ir.ConstantZero) or (isinstance(value, ir.ConstantInt) and not value.value)


def _broadcast_number(shuffle: ir.ConstantExpr) -> Value | None:
    """The number in every lane, if this is the long spelling of a splat."""
    source, other, mask = shuffle._operands
    if isinstance(source, ir.ConstantExpr) and source.opcode is Opcode.INSERTELEMENT:
        vector, element, lane = source._operands
        if isinstance(vector, _UNDEFINED) and isinstance(other, _UNDEFINED) and _is_zero(lane) and _is_zero(mask):
            return element if isinstance(element, _NUMBERS) else None
    return None


def _expression(printer: OperandPrinter, value: ir.ConstantExpr) -> str:
    check_expression(value)
    dialect, row = printer.dialect, OPERATIONS[value.opcode]
    dialect.require(*needs.of_constant(value))
    head = dialect.operation(value.opcode, value._flags)
    parts = [printer.typed(operand) for operand in value._operands]
    if row.group == "cast":
        return f"{head} ({parts[0]} to {printer.type(value._type)})"
    if value.predicate:
        head += f" {value.predicate}"
    if value.opcode is Opcode.SHUFFLEVECTOR:
        if _prints_splats(printer) and (number := _broadcast_number(value)) is not None:
            return f"splat ({printer.typed(number)})"
        parts[2] = spell_shuffle_mask(printer, value._operands[2])
    if isinstance(value.inrange, int):
        parts[value.inrange + 1] = f"inrange {parts[value.inrange + 1]}"
    elif value.inrange is not None:
        head += f" inrange({format_integer(value.inrange[0])}, {format_integer(value.inrange[1])})"
    if value.source_type is not None:
        parts.insert(0, printer.type(value.source_type))
    return f"{head} ({', '.join([*parts, *map(str, value.indices)])})"


def _ptrauth(printer: OperandPrinter, value: ir.PtrAuth) -> str:
    operands = list(value._operands)
    while len(operands) > 2 and _is_zero(operands[-1]):
        operands.pop()
    printer.dialect.require(*needs.of_constant(value))
    return f"ptrauth ({printer.typed_list(operands)})"


def _marked_symbol(keyword: str, printer: OperandPrinter, value: Value) -> str:
    printer.dialect.require(*needs.of_constant(value))
    return f"{keyword} {printer.value(value._operands[0])}"


def _inline_asm(printer: OperandPrinter, value: ir.InlineAsm) -> str:
    printer.dialect.require(*needs.of_constant(value))
    options = " sideeffect" * bool(value.side_effects) + " alignstack" * bool(value.align_stack)
    options += " inteldialect" * bool(value.intel) + " unwind" * bool(value.unwinds)
    return f'asm{options} "{escape(value.text)}", "{escape(value.constraints)}"'


_SPELLERS: dict[type, Callable[[OperandPrinter, Any], str]] = {
    ir.ConstantInt: _integer,
    ir.ConstantFloat: lambda printer, value: printer.dialect.format_float(value._type.kind, value.bits),
    ir.ConstantZero: _zero,
    ir.Undef: lambda printer, value: "undef",
    ir.Poison: _poison,
    ir.ConstantData: _data,
    ir.ConstantAggregate: _aggregate,
    ir.ConstantSplat: _splat,
    ir.ConstantExpr: _expression,
    ir.BlockAddress: lambda printer, value: (
        f"blockaddress({printer.value(value.target)}, {printer.value(value.block)})"
    ),
    ir.DSOLocalEquivalent: partial(_marked_symbol, "dso_local_equivalent"),
    ir.NoCFI: partial(_marked_symbol, "no_cfi"),
    ir.PtrAuth: _ptrauth,
    ir.InlineAsm: _inline_asm,
}
