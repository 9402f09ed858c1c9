"""The definitions of metadata nodes."""

from __future__ import annotations

from typing import Any

from ..._fast.textbuffer import TextBuffer, escape, where_different
from ...ir.fields import check_debug_field, check_number, largest_number, reject
from ...ir.metadata import DILocation, DINode, MDNode, MDTuple
from ...limits import MAX_UNCOUNTED_LENGTH
from ...spec import debug_fields, features
from ...spec.releases import BASELINE
from .dialect import Dialect
from .numbers import format_integer
from .operands import OperandPrinter

_NEVER_EQUAL = object()
_NUMBER_KINDS = (debug_fields.UINT, debug_fields.SIZE)
_LARGEST_PLAIN_NUMBER = 0xFFFFFFFF
_LONGEST_UNCOUNTED = MAX_UNCOUNTED_LENGTH


class FieldPlan:
    """How one field of one kind of node is printed in one dialect."""

    def __init__(self, node: debug_fields.Node, field: debug_fields.Field, dialect: Dialect) -> None:
        self.field = field
        self.position = node.index[field.name]
        self.kind = field.kind
        self.label = f"{field.name}: "
        self.later_label = f", {field.name}: "
        self.is_known = dialect.has(field)
        self.when = field.when if self.is_known else None
        self.is_reference = self.is_known and field.kind == debug_fields.REF
        self.is_string = self.is_known and field.kind == debug_fields.STRING
        self.is_number = self.is_known and field.kind in _NUMBER_KINDS and field.names is None and not field.default
        self.largest = min(largest_number(field), _LARGEST_PLAIN_NUMBER)
        self.is_forced = self.is_known and (field.always or field.required or field.when is not None)
        self.omitted = _NEVER_EQUAL if self.is_forced else field.default
        self.texts: dict[Any, str] = {}  # Few values recur, and an enumeration's are slow to spell.


class NodePlan:
    def __init__(self, row: debug_fields.Node, dialect: Dialect) -> None:
        dialect.require(row)
        self.respell = None
        if dialect.release < BASELINE and dialect.strict:
            from .older_nodes import older_form

            row, self.respell = older_form(row, dialect.release)
        self.opening = f"!{row.name}("
        self.fields = [FieldPlan(row, field, dialect) for field in row.fields]
        self.omitted = [plan.omitted for plan in self.fields]


class NodePrinter:
    def __init__(self, operands: OperandPrinter, out: TextBuffer) -> None:
        self._operands = operands
        self._references = operands.references
        self._release = operands.dialect.release
        self._has_atoms = operands.dialect.has(features.ATOMS)
        self._out = out
        self._plans: dict[Any, NodePlan] = {}

    def write_some(self, at: int) -> int:
        """Defines the numbered nodes from `at` until the buffer is full, and gives the number of the next."""
        nodes = self._operands.nodes
        while at < len(nodes) and not self._out.is_full():
            self._out.number("\n!", at, " = ")
            self.write(nodes[at])
            at += 1
        return at

    def write(self, node: MDNode) -> None:
        if node.distinct:
            self._out.write("distinct ")
        if isinstance(node, DILocation):
            self._location(node)
        elif isinstance(node, DINode):
            self._debug_node(node)
        elif isinstance(node, MDTuple):
            self._tuple(node)
        else:
            self._out.write(self._references[node])

    def _tuple(self, node: MDTuple) -> None:
        separator = "!{"
        for each in node.operands:
            self._out.look_up(separator, self._references, each)
            separator = ", "
        self._out.write("}" if node.operands else "!{}")

    def _location(self, node: DILocation) -> None:
        out = self._out
        out.number("!DILocation(line: ", node._line)
        if node._column:
            out.number(", column: ", node._column)
        if node._scope is None:
            reject("a location's scope", None)
        out.look_up(", scope: ", self._references, node._scope)
        if node._inlined_at is not None:
            out.look_up(", inlinedAt: ", self._references, node._inlined_at)
        if node.implicit:
            self._operands.dialect.require(features.IMPLICIT_CODE)
            out.write(", isImplicitCode: true")
        if node.atom_group or node.atom_rank:
            if not self._has_atoms:
                self._operands.dialect.require(features.ATOMS)
            if node.atom_group >> 32:
                check_number(node.atom_group, debug_fields.U64, "a location's atom_group")
                out.put(", atomGroup: ", f"{node.atom_group}")
            elif node.atom_group:
                out.number(", atomGroup: ", node.atom_group)
            if node.atom_rank:
                out.number(", atomRank: ", node.atom_rank)
        out.write(")")

    def _debug_node(self, node: DINode) -> None:
        out, fields = self._out, node.fields
        plans = self._plans.get(node.kind)
        if plans is None:
            plans = self._plans[node.kind] = NodePlan(node.kind, self._operands.dialect)
        if plans.respell is not None:
            fields = plans.respell(fields)
        out.write(plans.opening)
        is_first, failed = True, None
        for plan in where_different(plans.fields, fields, plans.omitted):
            if plan.when is not None and (plan.when is failed or not plan.when(fields)):
                failed = plan.when  # Several fields may share one condition.
                continue
            value, label = fields[plan.position], plan.label if is_first else plan.later_label
            if plan.is_reference:
                out.look_up(label, self._references, value)
            elif plan.is_number and type(value) is int and 0 < value <= plan.largest:
                out.number(label, value)
            elif not plan.is_forced and value == plan.omitted:
                continue
            elif plan.is_string and isinstance(value, str):
                if len(value) > _LONGEST_UNCOUNTED:
                    self._operands.spend(len(value))
                out.put(label, '"', escape(value), '"')
            else:
                text = plan.texts.get(value)
                if text is None:
                    text = plan.texts[value] = self._field(plan, value)
                elif len(text) > _LONGEST_UNCOUNTED:
                    self._operands.spend(len(text))
                out.put(label, text)
            is_first = False
        out.write(")")

    def _field(self, plan: FieldPlan, value: Any) -> str:
        operands, field = self._operands, plan.field
        check_debug_field(field, value)
        if not plan.is_known:
            operands.dialect.require(field)
        if plan.kind == debug_fields.BOOL:
            return "true" if value else "false"
        if isinstance(value, int):
            if field.names is None and field.limit is not None:
                return f"{value:d}"
            return format_integer(value) if field.names is None else field.names.spell_for(value, self._release)
        if isinstance(value, tuple):
            return f"{{{', '.join([operands.metadata(each) for each in value])}}}"
        if plan.kind == debug_fields.STRING:
            return f'"{escape(str(value))}"' if value else '""'
        if plan.kind == debug_fields.SIZE:
            operands.dialect.require(features.SIZES_AS_METADATA)
        return operands.metadata(value)
