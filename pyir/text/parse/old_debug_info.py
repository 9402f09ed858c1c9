"""Debug information as LLVM 3.7 to 13 spelled it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...ir.metadata import DINode
from ...ir.module import Module
from ...spec import dwarf
from ...spec.debug_nodes import ALL_NODES, BOOL, ENUM, REF, STRING, UINT, Field

if TYPE_CHECKING:
    from .metadata import MetadataParser
    from .old import OldText

_BIT_PIECE = dwarf.OPS.values["DW_OP_bit_piece"]
_MAIN_SUBPROGRAM = dwarf.DI_FLAGS.retired["DIFlagMainSubprogram"][0]
FLAGS = (*dwarf.DI_FLAGS.retired, "DIFlagExternalTypeRef")
_REASSIGNED = ("DIFlagReserved", "DIFlagTrivial", "DIFlagArgumentNotModified")
ONCE_OPTIONAL = (("DIGlobalVariableExpression", "expr"),)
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


def read_flag(p: MetadataParser) -> int:
    """One of `FLAGS`."""
    name = p.accept_any(FLAGS)
    if name in _REASSIGNED:
        p.old.reassigned_flags.add(name)
    return dwarf.DI_FLAGS.retired[name][0] if name in dwarf.DI_FLAGS.retired else 0


def drop_reassigned_flags(p: MetadataParser) -> None:
    """Call it once the dialect is known: their bits may mean something else there."""
    for bit, row in map(dwarf.DI_FLAGS.retired.__getitem__, p.old.reassigned_flags):
        for node in () if row.exists_in(p.module.dialect) else p.numbered_nodes:
            if isinstance(node, DINode) and isinstance(node.number("flags"), int):
                node["flags"] = node.number("flags") & ~bit


def is_spelled_for(tokens: list[str], release: int) -> bool:
    """False if the text has a later name that the printer would respell, or would leave to the verifier."""
    from ...spec.debug_rules import LATER_OPERATIONS

    later = {
        f"{field.name}:" for row in ALL_NODES for field in row.fields if field.since <= release < field.named_since
    }
    later |= {dwarf.OPS.spell(operation) for operation, rule in LATER_OPERATIONS.items() if rule.exists_in(release)}
    for names in (dwarf.DI_FLAGS, dwarf.SP_FLAGS):
        later |= {names.spell(bit) for bit, since in names.since.items() if release < since}
    return later.isdisjoint(tokens)


def has_old_operations(tokens: list[str]) -> bool:
    return any(word in _ONCE_WITH_ARGUMENT and following.isdigit() for word, following in zip(tokens, tokens[2:]))


def lacks_unit(node: Any) -> bool:
    """Until LLVM 3.9 a function could be described without a compile unit, which LLVM 14 cannot express."""
    is_subprogram = isinstance(node, DINode) and node.kind.name == "DISubprogram"
    return is_subprogram and bool(node.number("spFlags") & dwarf.SP_DEFINITION) and node["unit"] is None


def upgrade(module: Module, old: OldText, nodes: list[Any]) -> None:
    """Moves what the retired fields said to where LLVM 14 keeps it."""
    from ...ir.upgrade.debug_info import upgrade_debug_info, upgrade_expression

    retired = old.retired_fields
    is_first_form = any(not _SIGNS_OF_FIRST_EXPRESSIONS.isdisjoint(fields) for fields in retired.values())
    for expression, looks_old in old.expressions:
        if is_first_form or looks_old:
            version = 0 if is_first_form or _BIT_PIECE in expression.numbers else 2
            expression.elements = tuple(upgrade_expression(expression.numbers, version))
    for node, fields in retired.items():
        if "variables" in fields:
            node["retainedNodes"] = fields["variables"]
        if root := fields.get("isysroot") or fields.get("sysroot"):
            node["apinotes"] = root  # Its slot in bitcode.
        if fields.get("gnuPubnames"):
            node["nameTableKind"] = dwarf.NAME_TABLE_KINDS.values["GNU"]
    for node in nodes:
        if isinstance(node, DINode) and node.kind.name == "DISubprogram" and node.number("flags") & _MAIN_SUBPROGRAM:
            node["flags"] = node.number("flags") ^ _MAIN_SUBPROGRAM
            node["spFlags"] = node.number("spFlags") | dwarf.SP_MAIN
    upgrade_debug_info(module, retired, nodes)
