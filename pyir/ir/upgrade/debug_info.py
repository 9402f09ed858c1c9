"""Debug info from LLVM 3.7 to 13, whose nodes referred to one another in ways that have since been turned round."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ...spec import dwarf
from ..constants import ConstantInt
from ..function import Function
from ..globals import Variable
from ..metadata import DIExpression, DINode, MDTuple, ValueAsMetadata, debug_node
from ..module import Module

Retired = dict[DINode, dict[str, Any]]

DEREF, _CONSTU, _MINUS, _PLUS, _PLUS_UCONST, _BIT_PIECE, _STACK_VALUE, _FRAGMENT = (
    dwarf.OPS.values["DW_OP_" + name]
    for name in ("deref", "constu", "minus", "plus", "plus_uconst", "bit_piece", "stack_value", "LLVM_fragment")
)
_OLD_LENGTHS = {_CONSTU: 2, _MINUS: 2, _PLUS: 2, _FRAGMENT: 3}
_TYPE_FIELDS = ("scope", "baseType", "extraData", "vtableHolder", "containingType", "type", "entity")
_FORWARD_DECLARATION = dwarf.DI_FLAGS.values["DIFlagFwdDecl"]


def upgrade_expression(elements: Sequence[int], version: int) -> list[int]:
    """Version 0 had `bit_piece` for a fragment, up to 1 `deref` came first, and up to 2 `plus` took a number."""
    old = list(elements)
    if version == 0 and old[-3:-2] == [_BIT_PIECE]:
        old[-3] = _FRAGMENT
    if version <= 1 and old[:1] == [DEREF]:
        end = len(old) - 3 if old[-3:-2] == [_FRAGMENT] else len(old)
        old[:end] = [*old[1:end], DEREF]
    new: list[int] = []
    at = 0
    while at < len(old):
        operation, *arguments = old[at : at + _OLD_LENGTHS.get(old[at], 1)]
        at += 1 + len(arguments)
        if operation == _MINUS:
            new += [_CONSTU, *arguments, _MINUS]
        else:
            new += [_PLUS_UCONST if operation == _PLUS else operation, *arguments]
    return new


def upgrade_debug_info(module: Module, retired: Retired, nodes: Iterable[Any]) -> None:
    """`nodes` is all the metadata. `retired` has the fields that a node no longer has room for.

    They are a compile unit's "subprograms", a subprogram's "function", and a global variable's "variable" or "expr".
    """
    debug_nodes = [node for node in nodes if isinstance(node, DINode)]
    _resolve_type_names(debug_nodes)
    described: dict[DINode, DINode] = {}
    for node, fields in retired.items():
        for subprogram in _members(fields.get("subprograms")):
            if _is(subprogram, "DISubprogram"):
                subprogram["unit"] = node
        function = _value(fields.get("function"))
        if isinstance(function, Function) and not function.is_declaration:
            function._metadata = [pair for pair in function._metadata if pair[0] != "dbg"] + [("dbg", node)]
        variable, expression = _value(fields.get("variable")), fields.get("expr")
        if isinstance(variable, ConstantInt) and not variable.unsigned >> 64:
            expression = DIExpression((_CONSTU, variable.unsigned, _STACK_VALUE))
        if isinstance(expression, DIExpression):
            described[node] = _pair(node, expression)
        if isinstance(variable, Variable):
            variable._metadata.append(("dbg", node))

    def paired(node: Any) -> Any:
        return described.get(node) or _pair(node, DIExpression()) if _is(node, "DIGlobalVariable") else node

    lists: dict[MDTuple, None] = {}
    for node in debug_nodes:
        if node.kind.name == "DICompileUnit" and isinstance(node["globals"], MDTuple):
            lists[node["globals"]] = None
        elif node.kind.name == "DIGlobalVariableExpression" and node["expr"] is None:
            node["expr"] = DIExpression()
    for variables in lists:
        variables.operands[:] = map(paired, variables.operands)
    for symbol in module.variables:
        symbol._metadata = [(kind, paired(node) if kind == "dbg" else node) for kind, node in symbol._metadata]


def _is(node: Any, kind: str) -> bool:
    return isinstance(node, DINode) and node.kind.name == kind


def _members(node: Any) -> list[Any]:
    return node.operands if isinstance(node, MDTuple) else []


def _value(metadata: Any) -> Any:
    return metadata.value if isinstance(metadata, ValueAsMetadata) else None


def _pair(variable: DINode, expression: DIExpression) -> DINode:
    return debug_node("DIGlobalVariableExpression", distinct=True, var=variable, expr=expression)


def _resolve_type_names(nodes: list[DINode]) -> None:
    """Up to LLVM 3.8, a reference to a type could be the type's identifier. A definition beats a declaration."""
    composites = [node for node in nodes if node.kind.name == "DICompositeType" and node["identifier"]]
    named: dict[str, DINode] = {}
    for node in sorted(composites, key=lambda each: each.number("flags") & _FORWARD_DECLARATION):
        named.setdefault(node["identifier"], node)
    if not named:
        return

    def resolved(reference: Any) -> Any:
        return named.get(reference, reference) if isinstance(reference, str) else reference

    signatures: dict[MDTuple, None] = {}
    for node in nodes:
        for field in _TYPE_FIELDS:
            if isinstance(node.get(field), str):
                node[field] = resolved(node[field])
        if node.kind.name == "DISubroutineType" and isinstance(node["types"], MDTuple):
            signatures[node["types"]] = None
    for signature in signatures:
        signature.operands[:] = map(resolved, signature.operands)
