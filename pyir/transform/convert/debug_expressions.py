"""Says what a DWARF expression says with only the operations that a release has."""

from __future__ import annotations

from typing import Any

from ...ir import ConstantInt, DIExpression, ValueAsMetadata
from ...spec import dwarf
from ...spec.debug_fields import U64
from ...spec.debug_rules import LATER_OPERATIONS
from ...spec.verifier_rules import forbids

Operation = tuple[int, ...]

_AND, _CONSTU, _DEREF, _DEREF_SIZE, _DUP, _LIT0, _MINUS, _MUL, _NEG, _SWAP, _TAG_OFFSET, _XOR = (
    dwarf.OPS.values[f"DW_OP_{name}"]
    for name in "and constu deref deref_size dup lit0 minus mul neg swap LLVM_tag_offset xor".split()
)
_SIGNED = (dwarf.ENCODINGS.values["DW_ATE_signed"], dwarf.ENCODINGS.values["DW_ATE_signed_char"])
_UNSIGNED = (dwarf.ENCODINGS.values["DW_ATE_unsigned"], dwarf.ENCODINGS.values["DW_ATE_unsigned_char"])


def split_fragment(expression: DIExpression) -> tuple[tuple[int, ...], tuple[int, ...]]:
    operations = dwarf.split_operations(expression.numbers)
    end = len(expression.numbers) - 3 * bool(operations and operations[-1][0] == dwarf.OP_FRAGMENT)
    return expression.numbers[:end], expression.numbers[end:]


def without_argument_list(arguments: list[ValueAsMetadata], expression: DIExpression) -> tuple[Any, Any]:
    """One value and an expression that starts with it on the stack, or two Nones. Other arguments must be numbers."""
    operations = dwarf.split_operations(expression.numbers)
    if not dwarf.is_valid_expression(expression.numbers):
        return None, None
    if any(operation[0] == dwarf.OP_ARG and operation[1] >= len(arguments) for operation in operations):
        return None, None
    values = [arguments[each[1]].value if each[0] == dwarf.OP_ARG else None for each in operations]
    if not values or values[0] is None:
        return None, None
    first = arguments[operations[0][1]]
    if len(values) > 1 and _is_number(values[0]) and values[1] is not None and not _is_number(values[1]):
        first = arguments[operations[1][1]]
        elements, done = [_CONSTU, _number(values[0]), _SWAP], 2
        return _continued(first, elements, operations[done:], values[done:])
    done = 2 if len(values) > 1 and values[1] is values[0] else 1
    return _continued(first, [_DUP] * (done - 1), operations[done:], values[done:])


def _continued(
    first: ValueAsMetadata, elements: list[int], rest: list[Operation], values: list[Any]
) -> tuple[Any, Any]:
    for operation, value in zip(rest, values):
        if value is not None and not _is_number(value):
            return None, None
        elements += operation if value is None else (_CONSTU, _number(value))
    # Code generators take a lone constant for the whole answer, and ignore its expression.
    return (None, None) if _is_number(first.value) and elements else (first, DIExpression(elements))


def _is_number(value: Any) -> bool:
    return isinstance(value, ConstantInt) and -(1 << 63) <= value.signed < 1 << 63


def _number(value: Any) -> int:
    return int(value.signed & U64)


def lowered_expression(expression: DIExpression, release: int, address_bits: int) -> DIExpression | None:
    """The expression itself if the release reads it, and None if it has no equal there."""
    operations = dwarf.split_operations(expression.numbers)

    def is_later(operation: Operation) -> bool:
        return forbids(release, LATER_OPERATIONS.get(operation[0]))

    if not any(map(is_later, operations)) or not dwarf.is_valid_expression(expression.numbers):
        return expression
    elements: list[int] = []
    at = 0
    while at < len(operations):
        operation = operations[at]
        if not is_later(operation):
            equal: list[int] | None = list(operation)
        elif operation[0] == dwarf.OP_CONVERT:
            equal = _converted(operations[at:], address_bits)
            at += 1
        else:
            equal = _equal(operation, address_bits)
        if equal is None or any(map(is_later, dwarf.split_operations(tuple(equal)))):
            return None
        elements += equal
        at += 1
    return DIExpression(elements)


def _equal(operation: Operation, address_bits: int) -> list[int] | None:
    code = operation[0]
    if code == dwarf.OP_CONSTS:
        return [_CONSTU, operation[1]]
    if code == _DEREF_SIZE and operation[1] * 8 == address_bits:
        return [_DEREF]
    # A tag is in the bits of an address that the processor ignores.
    return {_LIT0: [_CONSTU, 0], _NEG: [_CONSTU, U64, _MUL], _TAG_OFFSET: []}.get(code)


def _converted(operations: list[Operation], address_bits: int) -> list[int] | None:
    """They come in pairs: the type that the value has, and the one it gets. The stack is as wide as an address."""
    if len(operations) < 2 or operations[1][0] != dwarf.OP_CONVERT:
        return None
    (_, old_bits, old_encoding), (_, new_bits, new_encoding) = operations[:2]
    if not all(each in _SIGNED + _UNSIGNED for each in (old_encoding, new_encoding)):
        return None
    if not (0 < old_bits <= address_bits and 0 < new_bits <= address_bits):
        return None
    is_last = operations[2:3] == [(dwarf.OP_STACK_VALUE,)]
    if new_bits <= old_bits and new_bits % 8 == 0 and is_last:
        return []  # A debugger takes only as many bytes as the variable has.
    bits, encoding = (old_bits, old_encoding) if old_bits < new_bits else (new_bits, new_encoding)
    elements = [_CONSTU, (1 << bits) - 1, _AND]
    if encoding in _SIGNED:
        elements += [_CONSTU, 1 << bits - 1, _XOR, _CONSTU, 1 << bits - 1, _MINUS]
    return elements
