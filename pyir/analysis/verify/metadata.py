"""The walk over all metadata, which checks each node once."""

from __future__ import annotations

from typing import Any

from ...ir.fields import MALFORMED
from ...ir.metadata import DIArgList, DILocation, DINode, MDNode, MDTuple, ValueAsMetadata
from ...ir.values import LocalValue, Value
from ...spec import features
from ...spec.debug_rules import CONFINED_LOCATIONS
from .constants import check_constant
from .context import Context, fail, require
from .debug_nodes import check_debug_node


def visit_metadata(context: Context, root: MDNode, *, allow_locations: bool = True) -> None:
    if context.sieve is not None:
        for node in context.sieve.nodes_from(root, allow_locations):
            check_node(context, node, allow_locations=allow_locations)
        return
    seen = context.seen_metadata
    pending = [] if root in seen else [root]
    seen.add(root)
    while pending:
        for child in check_node(context, pending.pop(), allow_locations=allow_locations):
            if child not in seen:
                seen.add(child)
                pending.append(child)


def check_node(context: Context, node: MDNode, *, allow_locations: bool) -> list[MDNode]:
    """Records its fault, if it has one, and gives the nodes that it refers to."""
    children = []
    try:
        children = _children(context, node)
        if not allow_locations and any(isinstance(child, DILocation) for child in children):
            context.enforce_debug(CONFINED_LOCATIONS, False)
        if not isinstance(node, MDTuple):
            check_debug_node(context, node)
    except MALFORMED as fault:
        context.record(fault, node)
    return children


def _children(context: Context, node: MDNode) -> list[MDNode]:
    """The nodes that it refers to. Its other operands are checked on the way."""
    if isinstance(node, DINode):
        fields = node.fields
        require(len(fields) == len(node.kind.fields), "the node has the wrong number of fields")
        operands = [fields[position] for position in node.kind.operands]
        if node.kind.name == "GenericDINode":
            operands[-1:] = operands[-1]
    else:
        operands = node.slots
    children = []
    for operand in operands:
        if isinstance(operand, MDNode):
            require(not isinstance(operand, DIArgList), "a DIArgList cannot stand in a node")
            children.append(operand)
        elif isinstance(operand, ValueAsMetadata):
            value = operand.value
            require(not isinstance(value, LocalValue), "a node cannot refer to a value inside a function")
            check_constant(context, value)
        elif not (operand is None or isinstance(operand, str) or (isinstance(operand, int) and type(node) is DINode)):
            fail(f"a metadata operand must be a node, a ValueAsMetadata, a string or None, not {operand!r}")
    return children


def check_metadata_operand(context: Context, metadata: Any) -> None:
    """The metadata that a call or a debug record holds, which may refer to values of the function."""
    if isinstance(metadata, ValueAsMetadata):
        _check_value(context, metadata.value)
    elif isinstance(metadata, DIArgList):
        context.need(features.ARGUMENT_LISTS)
        for argument in metadata.args:
            _check_value(context, argument.value)
    elif isinstance(metadata, MDNode):
        visit_metadata(context, metadata, allow_locations=isinstance(metadata, DILocation))
    elif metadata is not None and not isinstance(metadata, str):
        fail(f"expected metadata, not {metadata!r}")


def _check_value(context: Context, value: Value) -> None:
    if isinstance(value, LocalValue):
        require(value.function is context.function, "metadata refers to a value that is not in this function")
    else:
        check_constant(context, value)
