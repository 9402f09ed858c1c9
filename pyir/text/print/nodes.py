"""The definitions of metadata nodes."""

from __future__ import annotations

from typing import Any

from ..._fast.textbuffer import TextBuffer, escape
from ...ir.metadata import DILocation, DINode, MDNode, MDTuple
from ...spec import debug_fields
from .dialect import Dialect
from .numbers import format_integer
from .operands import OperandPrinter

_STRING: int = debug_fields.STRING
_REF: int = debug_fields.REF
_NEVER_EQUAL = object()
_ATOMS_SINCE = 21


class FieldPlan:
    """How one field of one kind of node is printed in one dialect."""

    def __init__(self, node: debug_fields.Node, field: debug_fields.Field, dialect: Dialect) -> None:
        self.field = field
        self.position = node.index[field.name]
        self.kind = field.kind
        self.label = f"{field.name}: "
        self.description = f"the field '{field.name}' of {node.name}"
        self.is_known = field.since <= dialect.release <= field.until
        self.when = field.when if self.is_known else None
        is_forced = self.is_known and (field.always or field.required or field.when is not None)
        self.omitted = _NEVER_EQUAL if is_forced else field.default
        self.texts: dict[Any, str] = {}  # Few values recur, and an enumeration's are slow to spell.


class NodePrinter:
    def __init__(self, operands: OperandPrinter) -> None:
        self._operands = operands
        self._plans: dict[Any, list[FieldPlan]] = {}

    def write_all(self, out: TextBuffer) -> None:
        """Defines every node that has been numbered."""
        references = self._operands._references
        for node in self._operands.nodes:
            out.write(f"{references[node]} = {self.node(node)}\n")

    def node(self, node: MDNode) -> str:
        if isinstance(node, DILocation):
            text = self._location(node)
        elif isinstance(node, DINode):
            text = self._debug_node(node)
        elif isinstance(node, MDTuple):
            text = self._tuple(node)
        else:
            return self._operands.metadata(node)
        return "distinct " + text if node.distinct else text

    def _tuple(self, node: MDTuple) -> str:
        operands = self._operands
        return f"!{{{', '.join([operands.metadata(each) for each in node.operands])}}}"

    def _location(self, node: DILocation) -> str:
        operands = self._operands
        rest = "" if node.inlined_at is None else ", inlinedAt: " + operands.metadata(node.inlined_at)
        if node.implicit:
            rest += ", isImplicitCode: true"
        if node.atom_group or node.atom_rank:
            operands.dialect.require(_ATOMS_SINCE, "a DILocation's atomGroup and atomRank")
            rest += f", atomGroup: {node.atom_group}" if node.atom_group else ""
            rest += f", atomRank: {node.atom_rank}" if node.atom_rank else ""
        scope = operands.metadata(node.scope)
        if node.column:
            return f"!DILocation(line: {node.line}, column: {node.column}, scope: {scope}{rest})"
        return f"!DILocation(line: {node.line}, scope: {scope}{rest})"

    def _debug_node(self, node: DINode) -> str:
        operands, fields, row = self._operands, node.fields, node.kind
        plans = self._plans.get(row)
        if plans is None:
            operands.dialect.require(row.since, row.name)
            plans = self._plans[row] = [FieldPlan(row, field, operands.dialect) for field in row.fields]
        parts = []
        for plan in plans:
            value = fields[plan.position]
            if value is plan.omitted or (plan.when is not None and not plan.when(fields)):
                continue
            if plan.kind == _REF and plan.is_known:
                parts.append(plan.label + operands.metadata(value))
            elif value == plan.omitted:
                continue
            elif plan.kind == _STRING and plan.is_known and isinstance(value, str):
                parts.append(f'{plan.label}"{escape(value)}"')
            else:
                text = plan.texts.get(value)
                if text is None:
                    text = plan.texts[value] = plan.label + self._field(plan, value)
                parts.append(text)
        return f"!{row.name}({', '.join(parts)})"

    def _field(self, plan: FieldPlan, value: Any) -> str:
        operands, field = self._operands, plan.field
        if not plan.is_known:
            operands.dialect.require(field.since, plan.description)
            operands.dialect.require_until(field.until, plan.description)
        if plan.kind == debug_fields.BOOL:
            return "true" if value else "false"
        if isinstance(value, int):
            return format_integer(value) if field.names is None else field.names.spell(value)
        if isinstance(value, tuple):
            return f"{{{', '.join([operands.metadata(each) for each in value])}}}"
        if plan.kind == _STRING:
            return f'"{escape(str(value))}"' if value else '""'
        if plan.kind == debug_fields.SIZE:
            operands.dialect.require(debug_fields.SIZES_AS_METADATA_SINCE, f"metadata as {plan.description}")
        return operands.metadata(value)
