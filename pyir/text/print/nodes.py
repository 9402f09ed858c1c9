"""The definitions of metadata nodes."""

from __future__ import annotations

from typing import Any

from ..._fast.textbuffer import TextBuffer, escape
from ...ir.metadata import DILocation, DINode, MDNode, MDTuple
from ...limits import MAX_UNCOUNTED_LENGTH
from ...spec import debug_fields, dwarf
from ...spec.releases import NEWEST
from .dialect import Dialect
from .numbers import format_integer
from .operands import OperandPrinter

_NEVER_EQUAL = object()
_ATOMS_SINCE = 21


def _names_language(release: int, language: int) -> bool:
    """Whether the release surely knows a name for it. Every release reads the number."""
    if release == NEWEST or not 0x25 < language < 0x8000:
        return True
    return release >= 19 and (language <= 0x39 or 0x40 <= language <= 0x42)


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
        self.is_reference = self.is_known and field.kind == debug_fields.REF
        self.is_string = self.is_known and field.kind == debug_fields.STRING
        self.is_forced = self.is_known and (field.always or field.required or field.when is not None)
        self.omitted = _NEVER_EQUAL if self.is_forced else field.default
        self.texts: dict[Any, str] = {}  # Few values recur, and an enumeration's are slow to spell.


class NodePrinter:
    def __init__(self, operands: OperandPrinter, out: TextBuffer) -> None:
        self._operands = operands
        self._references = operands.references
        self._release = operands.dialect.release
        self._out = out
        self._plans: dict[Any, tuple[str, list[FieldPlan]]] = {}

    def write_all(self) -> None:
        """Defines every node that has been numbered."""
        for node in self._operands.nodes:
            self._out.put("\n", self._references[node], " = ")
            self.write(node)
        self._out.write("\n")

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
        references = self._references
        self._out.put("!{", ", ".join([references[each] for each in node.operands]), "}")

    def _location(self, node: DILocation) -> None:
        out, scope = self._out, self._references[node.scope]
        if node.column:
            out.put("!DILocation(line: ", f"{node.line}", ", column: ", f"{node.column}", ", scope: ", scope)
        else:
            out.put("!DILocation(line: ", f"{node.line}", ", scope: ", scope)
        if node.inlined_at is not None:
            out.put(", inlinedAt: ", self._references[node.inlined_at])
        if node.implicit:
            out.write(", isImplicitCode: true")
        if node.atom_group or node.atom_rank:
            if self._release < _ATOMS_SINCE:
                self._operands.dialect.require(_ATOMS_SINCE, "a DILocation's atomGroup and atomRank")
            if node.atom_group:
                out.put(", atomGroup: ", f"{node.atom_group}")
            if node.atom_rank:
                out.put(", atomRank: ", f"{node.atom_rank}")
        out.write(")")

    def _debug_node(self, node: DINode) -> None:
        out, fields, row = self._out, node.fields, node.kind
        if row not in self._plans:
            dialect = self._operands.dialect
            dialect.require(row.since, row.name)
            self._plans[row] = f"!{row.name}(", [FieldPlan(row, field, dialect) for field in row.fields]
        opening, plans = self._plans[row]
        out.write(opening)
        separator = ""
        for plan in plans:
            value = fields[plan.position]
            if value is plan.omitted or (plan.when is not None and not plan.when(fields)):
                continue
            if plan.is_reference:
                out.put(separator, plan.label, self._references[value])
            elif not plan.is_forced and value == plan.omitted:
                continue
            elif plan.is_string and isinstance(value, str):
                if len(value) > MAX_UNCOUNTED_LENGTH:
                    self._operands.spend(len(value))
                out.put(separator, plan.label, '"', escape(value), '"')
            else:
                text = plan.texts.get(value)
                if text is None:
                    text = plan.texts[value] = plan.label + self._field(plan, value)
                elif len(text) > MAX_UNCOUNTED_LENGTH:
                    self._operands.spend(len(text))
                out.put(separator, text)
            separator = ", "
        out.write(")")

    def _field(self, plan: FieldPlan, value: Any) -> str:
        operands, field = self._operands, plan.field
        if not plan.is_known:
            operands.dialect.require(field.since, plan.description)
            operands.dialect.require_until(field.until, plan.description)
        if plan.kind == debug_fields.BOOL:
            return "true" if value else "false"
        if isinstance(value, int):
            if field.names is None and field.limit is not None:
                return str(value)
            if field.names is dwarf.LANGUAGES and not _names_language(self._release, value):
                return str(value)
            return format_integer(value) if field.names is None else field.names.spell(value)
        if isinstance(value, tuple):
            return f"{{{', '.join([operands.metadata(each) for each in value])}}}"
        if plan.kind == debug_fields.STRING:
            return f'"{escape(str(value))}"' if value else '""'
        if plan.kind == debug_fields.SIZE:
            operands.dialect.require(debug_fields.SIZES_AS_METADATA_SINCE, f"metadata as {plan.description}")
        return operands.metadata(value)
