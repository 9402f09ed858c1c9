"""Metadata blocks: numbering, references, names and attachments, read whole or on demand."""

from __future__ import annotations

from itertools import accumulate
from sys import intern
from typing import Any

from ..._fast.cursor import Cursor
from ...errors import BitcodeError
from ...ir.globals import GlobalObject
from ...ir.metadata import DILocation, MDNode
from ...spec.codes import (
    METADATA_GLOBAL_DECL_ATTACHMENT,
    METADATA_INDEX,
    METADATA_INDEX_OFFSET,
    METADATA_KIND,
    METADATA_NAME,
    METADATA_NAMED_NODE,
    METADATA_STRINGS,
)
from ...spec.debug_fields import STRING
from .nodes import NODE, NodeReader
from .tables import Tables


class MetadataReader(NodeReader):
    def __init__(self, tables: Tables) -> None:
        NodeReader.__init__(self, tables)
        self.attachments: list[list[int]] = []
        # For a lazy load: a cursor in the module's block, the place of each record, and that of the names after them.
        self.index_cursor: Cursor | None = None
        self.positions: list[int] = []
        self.first_indexed = 0
        self.tail_position = 0

    def read_block(self, use_index: bool = False) -> None:
        """Reads the block that the cursor has entered. With `use_index` it stops at an index, if there is one."""
        tables = self.tables
        cursor = tables.cursor
        while True:
            code = tables.next_record()
            if code < 0:
                break
            if code == METADATA_STRINGS:
                tables.need(2)
                cursor.read_strings(self.slots)
            elif code == METADATA_NAME:
                self._read_named(cursor)
            elif code == METADATA_GLOBAL_DECL_ATTACHMENT:
                tables.need(1)
                self.attachments.append(cursor.operands())
            elif code == METADATA_KIND:
                self.read_kind()
            elif code == METADATA_INDEX_OFFSET and use_index:
                self._read_index(cursor)
                break
            elif code != METADATA_INDEX_OFFSET and code != METADATA_INDEX:
                self.slots.append(self.read_record(cursor, code))
        self.settle()
        if self.attachments:
            for record in self.attachments:
                self.attach_to_global(tables.value(record[0]), record[1:])
            self.attachments = []

    def read_tail(self) -> None:
        """Reads the names and attachments that follow the index."""
        if self.index_cursor is not None:
            self.tables.cursor = self.index_cursor.fork()
            self.tables.cursor.seek(self.tail_position)
            self.read_block()
            self.link_values()

    def end_module(self) -> None:
        self.link_values()
        self.shared_count = len(self.slots)

    def end_function(self) -> None:
        self.link_values()
        del self.slots[self.shared_count :]
        self.local_locations.clear()
        self.local_keys.clear()
        self.recent_locations = None

    def get(self, number: int) -> Any:
        item = self.slots[number] if number < len(self.slots) else None
        if item is None:
            item = self._load(number)
            self.settle()
        return item

    def node(self, number: int) -> MDNode:
        item = self.get(number)
        if not isinstance(item, MDNode):
            raise BitcodeError("metadata that must be a node is not")
        return item

    def instruction_location(self, cursor: Cursor) -> DILocation:
        if cursor.count < 4:
            raise BitcodeError("the record is too short")
        location = self.location(cursor, 0, cursor.ops[2], False)
        if self.pending:
            self.settle()
        return location

    def settle(self) -> None:
        """Fills in the references that were left open. In a lazy load this reads all that they lead to."""
        slots, pending, hooks = self.slots, self.pending, self.pending_hooks
        while pending or hooks:
            while pending:
                holder, index, number, kind = pending.pop()
                item = slots[number] if number < len(slots) else None
                self.store(holder, index, self._load(number) if item is None else item, kind)
            while hooks:
                node, record = hooks.pop()
                node.kind.read(node.kind, record, node.fields, self._lookup)  # type: ignore[misc]
                if node.kind.name == "DIFile" and node["source"] is not None:
                    self.convert(node["source"], STRING)

    def _lookup(self, reference: int) -> Any:
        if not reference:
            return None
        item = self.slots[reference - 1] if reference <= len(self.slots) else None
        return self._load(reference - 1) if item is None else item

    def _load(self, number: int) -> Any:
        """Reads one record through the index, leaving its references in `pending`."""
        tables = self.tables
        cursor = self.index_cursor
        if cursor is None or number >= len(self.slots):
            raise BitcodeError(f"metadata {number} is not defined")
        outer = tables.cursor
        tables.cursor = cursor
        cursor.seek(self.positions[number - self.first_indexed])
        code = tables.next_record()
        if code < 0:
            raise BitcodeError("the metadata index is wrong")
        item = self.slots[number] = self.read_record(cursor, code)
        tables.cursor = outer
        return item

    def _read_index(self, cursor: Cursor) -> None:
        self.tables.need(2)
        low, high = cursor.operands()[:2]
        origin: Any = cursor.position
        cursor.seek(origin + low + (high << 32))
        if self.tables.next_record() != METADATA_INDEX:
            raise BitcodeError("the metadata index is not where its offset says")
        self.positions = list(accumulate(cursor.operands(), initial=origin))[1:]
        self.first_indexed = len(self.slots)
        self.slots.extend([None] * len(self.positions))
        self.index_cursor = cursor.fork()
        self.tail_position = cursor.position

    def _read_named(self, cursor: Cursor) -> None:
        tables = self.tables
        name = tables.text(0)
        if tables.next_record() != METADATA_NAMED_NODE:
            raise BitcodeError("named metadata lacks its operands")
        self.fill(tables.module._named_metadata.setdefault(name, []), cursor.operands(), NODE)

    def read_kind(self) -> None:
        tables = self.tables
        tables.need(2)
        number, name = tables.cursor.ops[0], intern(tables.text(1))
        if number in tables.metadata_kinds:
            raise BitcodeError(f"metadata kind {number} is defined twice")
        tables.metadata_kinds[number] = name
        tables.module.metadata_kinds.append(name)

    def attach_to_global(self, symbol: Any, pairs: list[int]) -> None:
        if not isinstance(symbol, GlobalObject) or len(pairs) % 2:
            raise BitcodeError("an attachment is malformed")
        owner = symbol
        for at in range(0, len(pairs), 2):
            kind = self.tables.choose(self.tables.metadata_kinds, pairs[at], "metadata kind")
            owner._metadata.append((kind, self.node(pairs[at + 1])))
