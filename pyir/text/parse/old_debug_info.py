"""Debug information as LLVM 3.7 to 13 spelled it. All of it has an equal in LLVM 14, so none is dropped."""

from __future__ import annotations

from typing import Any

from ...ir.constants import ConstantExpr, ConstantInt
from ...ir.function import Function
from ...ir.globals import Variable
from ...ir.metadata import DIExpression, DINode, MDTuple, ValueAsMetadata, debug_node
from ...spec import dwarf
from ...spec.debug_nodes import BOOL, ENUM, REF, STRING, UINT, Field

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

# Fields that LLVM 3.8 and earlier could fill with a type's identifier in place of the type.
_TYPE_FIELDS = ("scope", "baseType", "type", "containingType", "vtableHolder", "entity", "extraData")
_TYPE_LISTS = ("types", "retainedTypes")
_PLUS, _MINUS, _PLUS_UCONST, _CONSTU, _BIT_PIECE = (
    dwarf.OPS.values["DW_OP_" + name] for name in ("plus", "minus", "plus_uconst", "constu", "bit_piece")
)


def upgrade(retired: dict[DINode, dict[str, Any]], nodes: list[Any], variables: list[Variable]) -> None:
    """Moves what the retired fields said to where LLVM 14 keeps it."""
    specialised = [node for node in nodes if isinstance(node, DINode)]
    for node, fields in retired.items():
        if node.kind.name == "DISubprogram":
            _upgrade_subprogram(node, fields)
        elif node.kind.name == "DICompileUnit":
            _upgrade_unit(node, fields)
    _wrap_variables(retired, specialised, variables)
    _resolve_type_names(specialised)
    for node in specialised:
        if node.kind.name == "DISubprogram" and node["flags"] & _MAIN_SUBPROGRAM:
            node["flags"] ^= _MAIN_SUBPROGRAM
            node["spFlags"] |= dwarf.SP_MAIN


def _members(list_node: object, kind: str) -> list[DINode]:
    operands = list_node.operands if isinstance(list_node, MDTuple) else []
    return [node for node in operands if _is(node, kind)]


def _is(node: object, kind: str) -> bool:
    return isinstance(node, DINode) and node.kind.name == kind


def _value_in(metadata: object) -> object:
    value = metadata.value if isinstance(metadata, ValueAsMetadata) else None
    while isinstance(value, ConstantExpr) and value.opcode in ("bitcast", "addrspacecast"):
        value = value.operands[0]
    return value


def _upgrade_subprogram(node: DINode, fields: dict[str, Any]) -> None:
    if "variables" in fields:
        node["retainedNodes"] = fields["variables"]
    function = _value_in(fields.get("function"))
    if isinstance(function, Function) and not function.is_declaration:
        function.set_metadata("dbg", node)


def _upgrade_unit(node: DINode, fields: dict[str, Any]) -> None:
    if fields.get("gnuPubnames"):
        node["nameTableKind"] = dwarf.NAME_TABLE_KINDS.values["GNU"]
    for subprogram in _members(fields.get("subprograms"), "DISubprogram"):
        if subprogram["spFlags"] & dwarf.SP_DEFINITION:
            subprogram["unit"] = node


def _wrap_variables(retired: dict[DINode, dict[str, Any]], nodes: list[DINode], variables: list[Variable]) -> None:
    """A DIGlobalVariable once held its value. Now a DIGlobalVariableExpression joins them, and is what is listed."""
    wrappers: dict[DINode, DINode] = {}

    def wrap(node: Any) -> Any:
        if not _is(node, "DIGlobalVariable"):
            return node
        if node not in wrappers:
            fields = retired.get(node, {})
            value = _value_in(fields.get("variable"))
            expression = fields.get("expr") or DIExpression()
            if isinstance(value, ConstantInt) and value.unsigned < 1 << 64:
                expression = DIExpression((_CONSTU, value.unsigned, dwarf.OP_STACK_VALUE))
            wrappers[node] = debug_node("DIGlobalVariableExpression", var=node, expr=expression)
        return wrappers[node]

    for variable in variables:
        variable.metadata[:] = [(kind, wrap(node) if kind == "dbg" else node) for kind, node in variable.metadata]
    for node, fields in retired.items():
        if isinstance(value := _value_in(fields.get("variable")), Variable):
            value.metadata.append(("dbg", wrap(node)))
    for node in nodes:
        if node.kind.name == "DICompileUnit" and isinstance(node["globals"], MDTuple):
            node["globals"] = MDTuple([wrap(each) for each in node["globals"]])


def _resolve_type_names(nodes: list[DINode]) -> None:
    by_name = {node["identifier"]: node for node in nodes if node.get("identifier")}

    def resolve(operand: Any) -> Any:
        return by_name.get(operand, operand) if isinstance(operand, str) else operand

    for node in nodes:
        for name in _TYPE_FIELDS:
            if name in node:
                node[name] = resolve(node[name])
        for name in _TYPE_LISTS:
            if isinstance(types := node.get(name), MDTuple):
                types.operands = [resolve(each) for each in types]


def upgrade_operations(elements: tuple[int, ...]) -> tuple[int, ...]:
    """Until LLVM 5, `plus` and `minus` took an argument; and until 4, a fragment was a `bit_piece`."""
    upgraded: list[int] = []
    at = 0
    while at < len(elements):
        operation = elements[at]
        count = {_PLUS: 1, _MINUS: 1, _BIT_PIECE: 2}.get(operation) or dwarf.OP_ARGUMENTS.get(operation, 0)
        arguments = elements[at + 1 : at + 1 + count]
        if operation == _MINUS:
            upgraded += (_CONSTU, *arguments, _MINUS)
        else:
            upgraded += ({_PLUS: _PLUS_UCONST, _BIT_PIECE: dwarf.OP_FRAGMENT}.get(operation, operation), *arguments)
        at += 1 + count
    return tuple(upgraded)
