"""Metadata: nodes, attachments and debug records.

Every numbered node is made, empty, before parsing starts, so a forward reference is an ordinary one.
"""

from __future__ import annotations

from sys import intern
from typing import Any

from ..._fast.tokentable import token_table
from ...ir.instruction import Instruction
from ...ir.metadata import (
    DebugRecord,
    DIArgList,
    DIExpression,
    DILocation,
    DINode,
    MDNode,
    MDTuple,
    MetadataAsValue,
    ValueAsMetadata,
)
from ...ir.module import Module
from ...ir.types import Type
from ...ir.values import Value
from ...spec import features
from ...spec.debug_nodes import BOOL, DI_LOCATION, FLAGS, NODES, REF, SIZE, STRING, UINT, Field, Node
from . import debug_fields
from .faults import Fault, about
from .literals import metadata_name, slot_number
from .old import OldText
from .values import ValueParser

_REF, _UINT, _STRING, _BOOL, _FLAGS, _SIZE = REF, UINT, STRING, BOOL, FLAGS, SIZE
_DBG, _TBAA = intern("dbg"), intern("tbaa")  # As the kinds that are read are, so that `is` can compare them.
_MAX_LINE = 0xFFFFFFFF
_MAX_COLUMN = 0xFFFF
# Each record's kind, and its operands before the location ("m" any metadata, "n" a node).
_RECORDS = {
    "#dbg_value": ("value", "mnn"),
    "#dbg_declare": ("declare", "mnn"),
    "#dbg_declare_value": ("declare_value", "mnn"),
    "#dbg_assign": ("assign", "mnnnmn"),
    "#dbg_label": ("label", "n"),
}


class Slot:
    """A field of a specialised node, as the parser needs it."""

    def __init__(self, field: Field, index: int) -> None:
        self.field = field
        self.index = index
        self.bit = 1 << index
        self.kind = field.kind
        self.since = field.since
        self.limit = field.limit or 0
        # Names that some release lacks take the slow way, which notes that.
        newer = field.names.since if field.names else {}
        known = field.names.values if field.names else {}
        self.names = {name: value for name, value in known.items() if value not in newer}


class Form:
    """A kind of specialised node: its slots by label."""

    def __init__(self, row: Node) -> None:
        self.row = row
        self.defaults = row.defaults
        self.slots: dict[str, Slot] = {}
        self.required = 0
        for index, field in enumerate(row.fields):
            self.slots[field.name + ":"] = Slot(field, index)
            self.required |= int(field.required) << index
        self.scope = row.index["scope"] if row.name in debug_fields.SCOPED else -1
        self.finish = debug_fields.FINISHERS.get(row.name)


_FORMS = {"!" + row.name: Form(row) for row in (DI_LOCATION, *NODES.values())}


class MetadataParser(ValueParser):
    def __init__(self, tokens: list[str], module: Module, release: int) -> None:
        ValueParser.__init__(self, tokens, module, release)
        self.nodes: dict[str, Any] = token_table("!")
        self.numbered_nodes: list[Any] = []
        self.kinds: dict[str, str] = token_table()
        self.kind_names: list[str] = []
        self._access_tags: dict[MDNode, dict[str, MDNode]] = {}
        self.first_record_at = -1
        self.old = OldText()
        self.warnings: list[str] = []

    def declare_nodes(self, places: list[int]) -> list[int]:
        """Makes an empty node for each of these definitions that is `!N = ...`, and returns the others."""
        others = []
        for at in places:
            token = self.tokens[at]
            if token[0] != "!" or not token[1:].isdigit():
                others.append(at)
                continue
            if token[1] == "0" or len(token) > 10:
                token = f"!{slot_number(token)}"
            if self.nodes.get(token) is not None:
                raise about(self.tokens, at, "is already defined")
            head = self.tokens[at + 2]
            node = self.nodes[token] = self._new_node(self.tokens[at + 3] if head == "distinct" else head)
            self.numbered_nodes.append(node)
        return others

    def _new_node(self, head: str) -> Any:
        if head == "!DILocation":
            return DILocation.__new__(DILocation)
        if head == "!DIExpression":
            return DIExpression.__new__(DIExpression)
        return DINode.__new__(DINode) if head in _FORMS else MDTuple.__new__(MDTuple)

    def read_node_definitions(self) -> None:
        """Reads `!N = ...` for as long as one follows another."""
        node = self.read_node()
        while node is not None:
            self.expect("=")
            self._fill(node, self.accept("distinct"))
            node = self.nodes.get(self.tokens[self.pos])
            self.pos += 1
        self.pos -= 1

    def _read_unusual_number(self) -> Any:
        node = self.nodes.get(f"!{slot_number(self.peek())}")
        if node is None:
            raise about(self.tokens, self.pos, "is not defined")
        self.pos += 1
        return node

    def read_node(self) -> Any:
        token = self.tokens[self.pos]
        node = self.nodes.get(token)
        if node is not None:
            self.pos += 1
            return node
        if token[0] == "!" and token[-1] in "0123456789" and token[1:].isdigit():
            return self._read_unusual_number()
        node = self._new_node(token)
        depth = self.depth
        self.depth += token in _FORMS  # Its fields take twice the stack of a tuple's operands.
        self.descend()
        self._fill(node, False)
        self.depth = depth
        return node

    def read_metadata(self, in_function: bool) -> Any:
        """Any metadata but `null`. Only `in_function` may it mention a local value."""
        token = self.tokens[self.pos]
        if token[0] != "!":
            at = self.pos
            type = self.read_type()
            if type is self.metadata_type:
                raise Fault("metadata cannot hold a value of type metadata; leave the word out", at)
            return ValueAsMetadata(self.read_value(type) if in_function else self.read_constant(type))
        if token == "!":
            token = self.tokens[self.pos + 1]
            if token[0] == '"':
                self.pos += 1
                return self.read_string()
        elif in_function and token == "!DIArgList":
            return self._read_argument_list()
        return self.read_node()

    def read_nullable(self) -> Any:
        node = self.nodes.get(self.tokens[self.pos])
        if node is not None:
            self.pos += 1
            return node
        return None if self.accept("null") else self.read_metadata(False)

    def read_operand(self, type: Type) -> Value:
        """An argument, which unlike other operands may be metadata."""
        if type is self.metadata_type:
            return MetadataAsValue(type, self.read_metadata(True))
        return self.read_value(type)

    def _read_argument_list(self) -> Any:
        self.pos += 1
        self.expect("(")
        args: list[ValueAsMetadata] = []
        while not self.accept(")"):
            if args:
                self.expect(",")
            args.append(ValueAsMetadata(self.read_typed_value()))
        return DIArgList(args)

    def read_operand_list(self) -> list[Any]:
        """`{ metadata, ... }`."""
        self.expect("{")
        if self.accept("}"):
            return []
        operands = [self.read_nullable()]
        while self.accept(","):
            operands.append(self.read_nullable())
        self.expect("}")
        return operands

    def _fill(self, node: MDNode, distinct: bool) -> None:
        node.distinct = distinct
        if isinstance(node, DILocation):
            self._fill_location(node)
        elif isinstance(node, DINode):
            self._fill_specialised(node)
        elif isinstance(node, MDTuple) and self.accept("!"):
            node.operands = self.read_operand_list()
        elif isinstance(node, DIExpression):
            self.pos += 1
            self.expect("(")
            node._numbers = () if self.accept(")") else debug_fields.read_operations(self, node)
        else:
            raise self.expected("a metadata node")

    def _fill_location(self, node: DILocation) -> None:
        at = self.pos
        if not self._fill_usual_location(node):
            self.pos = at
            fields = self._read_fields(_FORMS["!DILocation"], node)
            node._line, node._column, node._scope, node._inlined_at, node.implicit, node.atom_group, node.atom_rank = (
                fields
            )

    def _fill_usual_location(self, node: DILocation) -> bool:
        """Most nodes in a large file have just this form."""
        tokens, at = self.tokens, self.pos
        if tokens[at + 1] != "(" or tokens[at + 2] != "line:" or tokens[at + 4] != "," or tokens[at + 5] != "column:":
            return False
        if tokens[at + 7] != "," or tokens[at + 8] != "scope:":
            return False
        line, column = self.numbers.get(tokens[at + 3]), self.numbers.get(tokens[at + 6])
        if line is None or column is None or not (0 <= line <= _MAX_LINE and 0 <= column <= _MAX_COLUMN):
            return False
        node._line = line
        node._column = column
        node._scope = self.nodes.get(tokens[at + 9])
        node._inlined_at = None
        node.implicit = False
        node.atom_group = node.atom_rank = 0
        if tokens[at + 10] == "," and tokens[at + 11] == "inlinedAt:":
            node._inlined_at = self.nodes.get(tokens[at + 12])
            if node._inlined_at is None:
                return False
            at += 3
        self.pos = at + 11
        return node._scope is not None and tokens[at + 10] == ")"

    def _fill_specialised(self, node: DINode) -> None:
        form = _FORMS[self.tokens[self.pos]]
        node.kind = form.row
        node.fields = self._read_fields(form, node)

    def _read_fields(self, form: Form, node: MDNode) -> list[Any]:
        tokens, at = self.tokens, self.pos
        self.pos += 1
        self.expect("(")
        fields = list(form.defaults)
        given = 0
        older: dict[str, Any] | None = None
        more = self.peek() != ")"
        while more:
            slot = form.slots.get(tokens[self.pos])
            if slot is None:
                older = debug_fields.read_older_field(self, form.row, node, older)
            else:
                if given & slot.bit:
                    raise about(self.tokens, self.pos, "is given twice")
                given |= slot.bit
                self.pos += 1
                if slot.since:
                    self.require(slot.field)
                fields[slot.index] = self._read_field(slot)
            more = tokens[self.pos] == ","
            self.pos += more
        self.expect(")")
        if form.required & ~given:
            debug_fields.check_missing(self, form.row, form.required & ~given, at)
        if form.scope >= 0 and fields[form.scope] is None:
            raise Fault(f"the scope of a {form.row.name} cannot be null", at)
        if form.finish is not None:
            form.finish(self, node, fields, given, older, at)
        return fields

    def _read_field(self, slot: Slot) -> Any:
        kind = slot.kind
        token = self.tokens[self.pos]
        if kind == _REF:
            found = self.nodes.get(token)
        elif kind == _BOOL and (token == "true" or token == "false"):
            found = token == "true"
        elif kind == _UINT:
            return self.read_unsigned(slot.limit)
        elif kind == _STRING:
            return self.read_string()
        elif kind == _SIZE and token.isdigit():
            return self.read_unsigned(slot.limit)
        else:
            found = slot.names.get(token)
            while found is not None and kind == _FLAGS and self.tokens[self.pos + 1] == "|":
                self.pos += 2
                more = slot.names.get(self.tokens[self.pos])
                if more is None:
                    return found | debug_fields.read_field(self, slot.field)
                found |= more
        if found is None:
            return debug_fields.read_field(self, slot.field)
        self.pos += 1
        return found

    def read_kind(self) -> str:
        """The `!name` of an attachment."""
        token = self.tokens[self.pos]
        kind = self.kinds.get(token)
        if kind is None:
            kind = metadata_name(token)
            if kind is None:
                raise self.expected("a kind of metadata, such as '!dbg'")
            kind = self.kinds[token] = intern(kind)
            self.kind_names.append(kind)
        self.pos += 1
        return kind

    def read_attachments(self, instruction: Instruction) -> None:
        tokens = self.tokens
        while tokens[self.pos] == ",":
            kind, node = self.kinds.get(tokens[self.pos + 1]), self.nodes.get(tokens[self.pos + 2])
            if kind is None or node is None:
                self.pos += 1
                kind, node = self.read_kind(), self.read_node()
            else:
                self.pos += 3
            if kind is _DBG and isinstance(node, DILocation):
                instruction._location = node
            elif instruction._metadata is not None:
                instruction._metadata[kind] = node
            elif kind is _TBAA and tokens[self.pos] != ",":
                shared = self._access_tags.get(node)
                instruction._metadata = self._share_access_tag(node) if shared is None else shared
            else:
                instruction._metadata = {kind: node}

    def _share_access_tag(self, node: MDNode) -> dict[str, MDNode]:
        """Most loads and stores of optimised code have only this, and a dict each would double their size."""
        attachments = self._access_tags[node] = {"tbaa": node}
        return attachments

    def read_debug_record(self) -> DebugRecord:
        if self.first_record_at < 0:
            self.first_record_at = self.pos
        kind, shape = _RECORDS[self.expect_any(_RECORDS, "a debug record, such as '#dbg_value'")]
        self.require(features.RECORD_KINDS[kind])
        self.expect("(")
        operands = []
        for letter in shape:
            operands.append(self.read_metadata(True) if letter == "m" else self.read_node())
            self.expect(",")
        record: DebugRecord = DebugRecord.__new__(DebugRecord)
        record.kind, record.operands, record.location = kind, operands, self.read_node()
        self.expect(")")
        return record
