"""Turns what a user gives for a debug node's field, or for an expression, into what the node stores."""

from __future__ import annotations

from typing import Any

from ..errors import IRError
from ..spec import debug_fields as kinds
from ..spec import dwarf
from .checks import encoded, suggestion
from .fields import check_debug_field, largest_number
from .metadata import check_metadata

_WANTED = {
    kinds.INT: "an integer",
    kinds.BOOL: "True or False",
    kinds.STRING: "a string",
    kinds.REF: "a node, a ValueAsMetadata, a string or None",
    kinds.REF_LIST: "a tuple of metadata operands",
    **dict.fromkeys((kinds.SIZE, kinds.BOUND, kinds.EXPRESSION_BOUND), "an integer of 64 bits, or a node"),
}
_TAKE_STRINGS = (kinds.STRING, kinds.REF)


def field_position(row: kinds.Node, name: str) -> int:
    if name not in row.index:
        raise IRError(f"{row.name} has no field {name!r}{suggestion(name, row.index)}")
    return row.index[name]


def stored_field(row: kinds.Node, field: kinds.Field, value: Any) -> Any:
    if isinstance(value, str) and field.names is not None:
        words = value.split("|") if field.kind == kinds.FLAGS else [value]
        number = 0
        for word in words if value else ():
            number |= _number_of(row, field, field.names, word.strip())
        value = number
    elif field.kind == kinds.REF_LIST and isinstance(value, (tuple, list)):
        value = tuple(value)
        for each in value:
            check_metadata(each)
    if isinstance(value, str):
        encoded(value)
        if field.kind not in _TAKE_STRINGS:
            raise _misfit(row, field, value)
    elif field.kind == kinds.STRING and value is not None:
        raise _misfit(row, field, value)
    try:
        check_debug_field(field, value)
    except IRError:
        raise _misfit(row, field, value) from None
    return value


def _number_of(row: kinds.Node, field: kinds.Field, names: dwarf.Names, word: str) -> int:
    number = int(word) if word.isdecimal() and len(word) < 21 else names.number_of(word)
    if number is None:
        raise _misfit(row, field, word, suggestion(word, names.values))
    return number


def _misfit(row: kinds.Node, field: kinds.Field, value: Any, hint: str = "") -> IRError:
    wanted = _WANTED.get(field.kind) or f"a number from 0 to {largest_number(field)}"
    if field.names is not None:
        wanted = f"a word such as {field.names.spell(min(filter(None, field.names.names)))!r}, or {wanted}"
    return IRError(f"the field '{field.name}' of a {row.name} cannot be {value!r}{hint}: expected {wanted}")


def stored_element(element: Any) -> int:
    """For an element of a DIExpression that is not already an unsigned number."""
    if isinstance(element, str) and (number := dwarf.OPS.number_of(element) or dwarf.ENCODINGS.number_of(element)):
        return number
    hint = suggestion(element, dwarf.OPS.values)
    wanted = "an operation such as 'DW_OP_deref', or an unsigned integer of 64 bits"
    raise IRError(f"an element of a DIExpression cannot be {element!r}{hint}: expected {wanted}")
