"""Debug information as LLVM 3.7 to 13 spelled it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...ir.metadata import DINode
from ...ir.module import Module
from ...spec import dwarf
from ...spec.debug_nodes import BOOL, ENUM, REF, STRING, UINT, Field

if TYPE_CHECKING:
    from .old import OldText

_BIT_PIECE = dwarf.OPS.values["DW_OP_bit_piece"]
_CURRENT = dwarf.DI_FLAGS.values
_MAIN_SUBPROGRAM = 1 << 21
FLAGS = {
    "DIFlagBlockByrefStruct": _CURRENT["DIFlagReservedBit4"],
    "DIFlagExternalTypeRef": 0,
    "DIFlagReserved": 0,
    "DIFlagFixedEnum": _CURRENT["DIFlagEnumClass"],
    "DIFlagTrivial": 0,  # Its opposite took the bit.
    "DIFlagMainSubprogram": _MAIN_SUBPROGRAM,
    "DIFlagArgumentNotModified": 0,
}
_VARIABLE_TAGS = dwarf.Names("DW_TAG_", "auto_variable=0x100 arg_variable")
FIELDS = {
    (node, field.name): field
    for node, field in (
        ("DICompileUnit", Field("subprograms", REF, None)),
        ("DICompileUnit", Field("gnuPubnames", BOOL, None)),
        ("DISubprogram", Field("function", REF, None)),
        ("DISubprogram", Field("variables", REF, None)),
        ("DIGlobalVariable", Field("variable", REF, None)),
        ("DIGlobalVariable", Field("expr", REF, None)),
        ("DILocalVariable", Field("tag", ENUM, None, names=_VARIABLE_TAGS)),
        ("DINamespace", Field("file", REF, None)),
        ("DINamespace", Field("line", UINT, None)),
        ("DIModule", Field("isysroot", STRING, None)),
        ("DIModule", Field("sysroot", STRING, None)),
    )
}

_SIGNS_OF_FIRST_EXPRESSIONS = frozenset(("subprograms", "function", "variable", "expr"))
_ONCE_WITH_ARGUMENT = frozenset(("DW_OP_plus", "DW_OP_minus", "DW_OP_bit_piece"))


def has_old_operations(tokens: list[str]) -> bool:
    return any(word in _ONCE_WITH_ARGUMENT and following.isdigit() for word, following in zip(tokens, tokens[2:]))


def lacks_unit(node: Any) -> bool:
    """Until LLVM 3.9 a function could be described without a compile unit, which LLVM 14 cannot express."""
    is_subprogram = isinstance(node, DINode) and node.kind.name == "DISubprogram"
    return is_subprogram and bool(node["spFlags"] & dwarf.SP_DEFINITION) and node["unit"] is None


def upgrade(module: Module, old: OldText, nodes: list[Any]) -> None:
    """Moves what the retired fields said to where LLVM 14 keeps it."""
    from ...ir.upgrade.debug_info import upgrade_debug_info, upgrade_expression

    retired = old.retired_fields
    is_first_form = any(not _SIGNS_OF_FIRST_EXPRESSIONS.isdisjoint(fields) for fields in retired.values())
    for expression, looks_old in old.expressions:
        if is_first_form or looks_old:
            version = 0 if is_first_form or _BIT_PIECE in expression.elements else 2
            expression.elements = tuple(upgrade_expression(expression.elements, version))
    for node, fields in retired.items():
        if "variables" in fields:
            node["retainedNodes"] = fields["variables"]
        if fields.get("gnuPubnames"):
            node["nameTableKind"] = dwarf.NAME_TABLE_KINDS.values["GNU"]
    for node in nodes:
        if isinstance(node, DINode) and node.kind.name == "DISubprogram" and node["flags"] & _MAIN_SUBPROGRAM:
            node["flags"] ^= _MAIN_SUBPROGRAM
            node["spFlags"] |= dwarf.SP_MAIN
    upgrade_debug_info(module, retired, nodes)
