"""Metadata from when it was made of values (up to LLVM 3.5), and debug-info records in their earlier layouts."""

from __future__ import annotations

from typing import Any

from ..._fast.cursor import Cursor
from ...errors import BitcodeError
from ...ir.constants import Constant
from ...ir.metadata import DIExpression, DILocation, DINode, MDTuple, ValueAsMetadata
from ...ir.upgrade.debug_info import Retired, upgrade_debug_info, upgrade_expression
from ...spec import codes
from ...spec.debug_nodes import REF
from ..read.metadata import MetadataReader
from ..read.nodes import NODE
from ..read.tables import Tables
from . import retired

_EXPRESSION_VERSION = 3
_NULL_2_7 = 0xFFFFFFFF
_NODES = (codes.METADATA_OLD_NODE, retired.METADATA_NODE_2_7)
_LOCAL_NODES = (codes.METADATA_OLD_FN_NODE, retired.METADATA_FN_NODE_2_7)


class LegacyMetadataReader(MetadataReader):
    """`is_llvm2` says that the low record codes have their first meaning. The module's reader sets it."""

    def __init__(self, tables: Tables) -> None:
        super().__init__(tables)
        self.is_llvm2 = False
        self.keeps_local_numbers = False
        self.drops_debug_info = False
        self.has_dropped_location = False
        self.declares_with_deref = False
        self.retired_references: list[tuple[DINode, str, int]] = []
        self.tuple_values: list[ValueAsMetadata] = []

    def read_block(self, use_index: bool = False) -> None:
        if not self.is_llvm2:
            super().read_block(False)
            return
        tables = self.tables
        while (code := tables.next_record()) >= 0:
            if code in _NODES or code in _LOCAL_NODES:
                self.keeps_local_numbers |= code == retired.METADATA_FN_NODE_2_7
                self.slots.append(self._value_node(tables.cursor.operands(), code in _LOCAL_NODES))
            elif code == codes.METADATA_STRING_OLD:
                self.slots.append(tables.text(0))
            elif code == codes.METADATA_NAME:
                self._read_llvm2_name()
            elif code == codes.METADATA_KIND:
                self.read_kind()
            else:
                raise tables.unknown("metadata record", code)
        self.settle()

    def _read_llvm2_name(self) -> None:
        tables = self.tables
        name, code = tables.text(0), tables.next_record()
        if code not in (codes.METADATA_NAMED_NODE, retired.METADATA_NAMED_NODE_2_7):
            raise BitcodeError("named metadata lacks its operands")
        numbers = [number for number in tables.cursor.operands() if number != _NULL_2_7]
        self.fill(tables.module._named_metadata.setdefault(name, []), numbers, NODE)
        if code == retired.METADATA_NAMED_NODE_2_7:
            self.slots.append(MDTuple())  # It was a value then, and took a number.

    def read_record(self, cursor: Cursor, code: int) -> Any:
        if code == codes.METADATA_OLD_NODE or code == codes.METADATA_OLD_FN_NODE:
            return self._value_node(cursor.operands(), code == codes.METADATA_OLD_FN_NODE)
        if code == codes.METADATA_EXPRESSION and cursor.count:
            header, *elements = cursor.operands()
            if header >> 1 < _EXPRESSION_VERSION:
                self.declares_with_deref |= header >> 1 < 2
                return DIExpression(upgrade_expression(elements, header >> 1), bool(header & 1))
        if code not in (codes.METADATA_COMPILE_UNIT, codes.METADATA_SUBPROGRAM, codes.METADATA_GLOBAL_VAR):
            return super().read_record(cursor, code)
        record = cursor.operands()
        node = super().read_record(cursor, code)
        if code == codes.METADATA_COMPILE_UNIT:
            self.retired_references.append((node, "subprograms", record[11]))
        elif record[0] < 2 and code == codes.METADATA_GLOBAL_VAR:
            self.retired_references.append((node, "variable", record[9]))
        elif record[0] < 2 and len(record) >= 19:
            self.retired_references.append((node, "function", record[15]))
        return node

    def _value_node(self, record: list[int], is_local: bool) -> Any:
        """A node of (type, value) pairs. A function-local one can now be only a single value; any other is emptied."""
        if len(record) % 2:
            raise BitcodeError("the record is too short")
        types = [self.tables.type(number) for number in record[::2]]
        if is_local:
            is_value = len(types) == 1 and types[0].kind not in ("metadata", "void")
            return self.wrap_value(types[0], record[1]) if is_value else MDTuple()
        node = MDTuple()
        for type, number in zip(types, record[1::2]):
            if type.kind == "metadata":
                self.fill(node.operands, [number], REF)
            elif type.is_void:
                node.operands.append(None)
            else:
                self.tuple_values.append(self.wrap_value(type, number))
                node.operands.append(self.tuple_values[-1])
        return node

    def instruction_location(self, cursor: Cursor) -> DILocation:
        if not self.drops_debug_info:
            return super().instruction_location(cursor)
        self.has_dropped_location = True
        return None  # type: ignore[return-value]

    def upgrade_module(self) -> None:
        """Call it once the module's metadata has been read."""
        fields: Retired = {}
        for node, name, reference in self.retired_references:
            if reference:
                item = self.get(reference - 1)
                fields[node] = {"expr" if isinstance(item, DIExpression) else name: item}
        self.retired_references.clear()
        self.tuple_values.clear()
        upgrade_debug_info(self.tables.module, fields, self.slots)

    def end_function(self) -> None:
        count = len(self.slots)
        super().end_function()
        if not all(isinstance(wrapped.value, Constant) for wrapped in self.tuple_values):
            raise BitcodeError("a node that is not function-local refers to a local value")
        self.tuple_values.clear()
        if self.keeps_local_numbers:
            self.slots.extend([MDTuple()] * (count - len(self.slots)))
            self.end_module()
