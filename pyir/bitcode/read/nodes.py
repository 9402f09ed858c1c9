"""Metadata records: makes the string, value or node that each describes."""

from __future__ import annotations

from typing import Any

from ..._fast.cursor import Cursor
from ..._fast.tables import number_table
from ...errors import BitcodeError
from ...ir.constants import ConstantInt
from ...ir.metadata import DIArgList, DIExpression, DILocation, DINode, MDNode, MDTuple, ValueAsMetadata
from ...ir.types import Type
from ...spec.codes import (
    METADATA_ARG_LIST,
    METADATA_DISTINCT_NODE,
    METADATA_EXPRESSION,
    METADATA_LOCATION,
    METADATA_NODE,
    METADATA_STRING_OLD,
    METADATA_VALUE,
)
from ...spec.debug_fields import BOOL, BOUND, EXPRESSION_BOUND, INT, REF, SIZE, STRING, UINT, Node
from .tables import Tables, expect_type

# What else a reference may have to be, besides the kinds of field in `debug_nodes`.
NODE = 20
ARGUMENT = 21
_SCOPE = 22
_INLINED_AT = 23
_IGNORED = 24

_LONGEST_LAYOUT = 40
# The kinds of node whose records go on past their last plain field.
_ANY_LENGTH = (1 << 31) - 1
_LONGEST_RECORDS = {
    "DIFile": 6,
    "DILabel": 7,
    "DIDerivedType": 15,
    "DIEnumerator": _ANY_LENGTH,
    "DIFixedPointType": _ANY_LENGTH,
    "GenericDINode": _ANY_LENGTH,
}
_U32 = 0xFFFFFFFF
_SIGN = 1 << 63
_EXPRESSION_VERSION = 3
# A usual location's key is its scopes' serial number, its line and its column, as digits of one 64-bit number.
# The bases are odd so that a dict, which hashes by the low bits, sees all three.
_MOST_SCOPES, _MOST_LINES = 1 << 22, 1 << 24
_LINE_BASE = 65_599
_SCOPES_BASE = _MOST_LINES * _LINE_BASE + 7_919


class Layout:
    """A row of `debug_nodes`, turned round for records of one length: `kinds`, `targets` and `limits` go by operand.

    So does `safe_bits`, the width up to which a number is surely within its limit.
    """

    __slots__ = (
        "node",
        "zeros",
        "kinds",
        "targets",
        "limits",
        "safe_bits",
        "known",
        "longest",
        "header",
        "size_bit",
        "is_old",
        "distinct",
        "hook",
        "hook_unless",
    )

    def __init__(self, node: Node, length: int, release: int) -> None:
        self.node = node
        self.zeros = list(node.defaults)  # The fields of a record that is all zeros.
        kinds, targets = [_IGNORED] * length, [0] * length
        self.limits: list[Any] = [None] * length
        self.known = 1
        for index, field in enumerate(node.fields):
            at = field.slot(release)
            if at is not None and at < length:
                kinds[at] = field.kind if field.kind in (INT, BOOL) or field.kind >= STRING else UINT
                targets[at] = index
                self.limits[at] = field.limit
                self.zeros[index] = {BOOL: False, STRING: "", REF: None, BOUND: None, EXPRESSION_BOUND: None}.get(
                    field.kind, 0
                )
                self.known = max(self.known, at + 1)
        self.longest = _LONGEST_RECORDS.get(node.name, self.known)
        self.kinds, self.targets = bytes(kinds), bytes(targets)
        self.safe_bits = bytes([min(((limit or 0) + 1).bit_length() - 1, 63) for limit in self.limits])
        self.header = node.header if node.upgrade else 0
        self.size_bit = node.size_bit
        self.is_old = node.needs_upgrade(node.header, length)
        self.distinct = node.always_distinct
        self.hook_unless = [(at, value) for at, value in node.read_unless.items() if at < length]
        self.hook = node.read if self.hook_unless or not node.read_unless else None


class NodeReader:
    """`slots` holds the metadata by number, with None for what a lazy load has not read.

    A reference to what is not there yet leaves a note in `pending`. Numbers below `shared_count` belong to the module,
    and the rest to the function being read.
    """

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.slots: list[Any] = []
        self.shared_count = _U32
        self.pending: list[tuple[Any, int, int, int]] = []  # (holder, index, number, kind)
        self.pending_hooks: list[tuple[DINode, list[int]]] = []
        self.pending_values: list[tuple[ValueAsMetadata, int, Type]] = []
        self.layouts: dict[int, Layout] = number_table()
        # LLVM makes equal locations one node, and numbers them so.
        self.shared_locations: dict[int, DILocation] = number_table()
        self.local_locations: dict[int, DILocation] = number_table()
        self.scope_bases: dict[int, int] = number_table()
        self.shared_keys: dict[tuple[int, ...], int] = {}  # These two give small keys to unusual locations.
        self.local_keys: dict[tuple[int, ...], int] = {}
        self.recent_scope = self.recent_inlined_at = self.recent_base = 0
        self.recent_locations: Any = None

    def read_record(self, cursor: Cursor, code: int) -> Any:
        """The metadata that the cursor's record defines."""
        if code == METADATA_LOCATION:
            self.tables.need(5)
            return self.location(cursor, 1, cursor.ops[3] + 1, cursor.ops[0] != 0)
        if code == METADATA_NODE or code == METADATA_DISTINCT_NODE:
            return self._tuple(cursor, code == METADATA_DISTINCT_NODE)
        if code == METADATA_VALUE:
            self.tables.need(2)
            return self.wrap_value(self.tables.type(cursor.ops[0]), cursor.ops[1])
        if code == METADATA_EXPRESSION:
            self.tables.need(1)
            version = cursor.ops[0] >> 1
            if cursor.count > 1 and version != _EXPRESSION_VERSION:
                raise self.tables.unknown("version of DIExpression", version)
            return DIExpression(cursor.operands(1), cursor.ops[0] & 1 != 0)
        if code == METADATA_ARG_LIST:
            arguments = DIArgList()
            self.fill(arguments.args, cursor.operands(), ARGUMENT)
            return arguments
        if code == METADATA_STRING_OLD:
            return self.tables.text(0)
        return self._debug_node(cursor, code)

    def fill(self, holder: list[Any], numbers: list[int], kind: int) -> None:
        """Appends the metadata with these numbers to `holder`, by the time `pending` is settled."""
        for number in numbers:
            self.pending.append((holder, len(holder), number, kind))
            holder.append(None)

    def wrap_value(self, type: Type, number: int) -> ValueAsMetadata:
        wrapped: ValueAsMetadata = ValueAsMetadata.__new__(ValueAsMetadata)
        wrapped._users = False
        wrapped._operands = ()
        if number < len(self.tables.values):
            self._link_value(wrapped, number, type)
        else:
            self.pending_values.append((wrapped, number, type))
        return wrapped

    def link_values(self) -> None:
        """Metadata precedes the instructions that it mentions, so this comes after them."""
        if self.pending_values:
            for wrapped, number, type in self.pending_values:
                self._link_value(wrapped, number, type)
            self.pending_values = []

    def _link_value(self, wrapped: ValueAsMetadata, number: int, type: Type) -> None:
        value = self.tables.value(number)
        if value._type is not type:
            expect_type(value, type)
        wrapped._link((value,))

    def _tuple(self, cursor: Cursor, distinct: bool) -> MDTuple:
        slots = self.slots
        size = len(slots)
        operands: list[Any] = []
        for at in range(cursor.count):
            reference = cursor.ops[at]
            item = slots[reference - 1] if 0 < reference <= size else None
            if item is None and reference:
                self.pending.append((operands, at, reference - 1, REF))
            operands.append(item)
        node: MDTuple = MDTuple.__new__(MDTuple)
        node.distinct = distinct
        node.operands = operands
        return node

    def location(self, cursor: Cursor, at: int, scope: int, distinct: bool) -> DILocation:
        """The location whose line is operand `at`. The caller has checked that three more follow."""
        ops = cursor.ops
        rest = cursor.count - at
        line, column, inlined_at = ops[at], ops[at + 1], ops[at + 3]
        implicit = rest > 4 and ops[at + 4] != 0
        group = rank = 0
        if rest > 6:
            group, rank = ops[at + 5], ops[at + 6]
            if rest > 7:
                self.tables.check_surplus(at + 7)
        is_unusual = implicit or group != 0 or rank != 0 or line >= _MOST_LINES
        if (is_unusual and (line > _U32 or rank > 255)) or (scope | inlined_at) >> 32:
            raise BitcodeError("a field of a location is too large")
        if column > 65535:
            column = 0  # As in LLVM, it means "unknown".
        if not distinct:
            if scope != self.recent_scope or inlined_at != self.recent_inlined_at or self.recent_locations is None:
                self._change_scopes(scope, inlined_at)
            if is_unusual or not self.recent_base:
                keys = self.local_keys if self.recent_locations is self.local_locations else self.shared_keys
                key = keys.setdefault((scope, inlined_at, line, column, implicit, group, rank), len(keys))
            else:
                key = self.recent_base + (line * _LINE_BASE + column)
            location: DILocation | None = self.recent_locations.get(key)
            if location is not None:
                return location
        location = DILocation.__new__(DILocation)
        location.distinct = distinct
        location._line = line
        location._column = column
        location.implicit = implicit
        location.atom_group = group
        location.atom_rank = rank
        slots = self.slots
        size = len(slots)
        location._scope = item = slots[scope - 1] if 0 < scope <= size else None
        if scope and not isinstance(item, MDNode):
            self.pending.append((location, 0, scope - 1, _SCOPE))
        location._inlined_at = item = slots[inlined_at - 1] if 0 < inlined_at <= size else None
        if inlined_at and not isinstance(item, MDNode):
            self.pending.append((location, 0, inlined_at - 1, _INLINED_AT))
        if not distinct:
            self.recent_locations.setdefault(key, location)
        return location

    def _change_scopes(self, scope: int, inlined_at: int) -> None:
        """Chooses the table for locations with these, and the base of their keys, which is 0 if none is left."""
        self.recent_scope, self.recent_inlined_at = scope, inlined_at
        is_shared = scope <= self.shared_count and inlined_at <= self.shared_count
        self.recent_locations = self.shared_locations if is_shared else self.local_locations
        bases, scopes = self.scope_bases, inlined_at << 32 | scope
        base = bases.get(scopes)
        if base is None:
            serial = len(bases) + 1
            base = bases.setdefault(scopes, serial * _SCOPES_BASE if serial < _MOST_SCOPES else 0)
        self.recent_base = base

    def _layout(self, code: int, count: int) -> Layout:
        length = min(count, _LONGEST_LAYOUT)
        if code > 255:
            raise self.tables.unknown("metadata record", code)
        layout = self.layouts.get(length << 8 | code)
        if layout is None:
            from ...spec.debug_nodes import NODES  # A module without debug info needs none of those tables.

            node = self.tables.choose(NODES, code, "metadata record")  # type: ignore[arg-type]
            self.tables.need(node.min_length)
            layout = self.layouts.setdefault(length << 8 | code, Layout(node, length, self.tables.module.dialect))
        return layout

    def _debug_node(self, cursor: Cursor, code: int) -> DINode:
        layout = self._layout(code, cursor.count)
        if layout.is_old or cursor.ops[0] & layout.header != layout.header:
            cursor.set_operands(layout.node.upgrade(cursor.operands()))  # type: ignore[misc]
            length = min(cursor.count, _LONGEST_LAYOUT)
            layout = self.layouts.get(length << 8 | code) or Layout(layout.node, length, self.tables.module.dialect)
        ops = cursor.ops
        slots = self.slots
        size = len(slots)
        kinds, targets, safe_bits = layout.kinds, layout.targets, layout.safe_bits
        fields = layout.zeros[:]
        for at in range(1, layout.known):
            number = ops[at]
            if not number:
                continue
            kind = kinds[at]
            if kind == SIZE and not ops[0] & layout.size_bit:
                kind = UINT
            if kind == UINT:
                if number >> safe_bits[at] and number > 2 and number > layout.limits[at]:
                    raise BitcodeError(
                        f"the {layout.node.fields[targets[at]].name} of a {layout.node.name} is too large"
                    )
                fields[targets[at]] = number
            elif kind >= STRING:
                if kind != _IGNORED:
                    item = slots[number - 1] if number <= size else None
                    if item is None:
                        self.pending.append((fields, targets[at], number - 1, kind))
                    elif kind == REF or (kind == STRING and isinstance(item, str)):
                        fields[targets[at]] = item
                    else:
                        fields[targets[at]] = self.convert(item, kind)
            else:
                fields[targets[at]] = True if kind == BOOL else _signed(number)
        node: DINode = DINode.__new__(DINode)
        node.kind = layout.node
        node.fields = fields
        node.distinct = layout.distinct or ops[0] & 1 != 0
        if layout.hook is not None:
            is_needed = not layout.hook_unless
            for at, number in layout.hook_unless:
                is_needed = is_needed or ops[at] != number
            if is_needed:
                self.pending_hooks.append((node, cursor.operands()))
        if cursor.count > layout.longest:
            self.tables.check_surplus(layout.longest)
        return node

    def store(self, holder: Any, index: int, item: Any, kind: int) -> None:
        """Settles one note from `pending`."""
        if kind == _SCOPE:
            holder._scope = self.convert(item, NODE)
        elif kind == _INLINED_AT:
            holder._inlined_at = self.convert(item, NODE)
        else:
            holder[index] = item if kind == REF else self.convert(item, kind)

    def convert(self, item: Any, kind: int) -> Any:
        """Checks what a reference leads to, and unwraps the numbers that the IR holds as they are."""
        if kind == SIZE or kind == BOUND:
            if isinstance(item, ValueAsMetadata):
                wrapped = item
                if wrapped._operands and isinstance(wrapped._operands[0], ConstantInt):
                    constant = wrapped._operands[0]
                    integer: Any = constant._type
                    if 1 < integer.bits <= 64 and constant.value >= 0:
                        return constant.value
                    if integer.bits <= 64:
                        return constant.unsigned if kind == SIZE else constant.signed
        elif kind == EXPRESSION_BOUND:
            from ...spec.dwarf import OP_CONSTS

            if isinstance(item, DIExpression) and len(item._numbers) == 2 and item._numbers[0] == OP_CONSTS:
                return _signed(item._numbers[1])
        elif kind == NODE and not isinstance(item, MDNode):
            raise BitcodeError("metadata that must be a node is not")
        elif kind == STRING and not isinstance(item, str):
            raise BitcodeError("metadata that must be a string is not")
        elif kind == ARGUMENT and not isinstance(item, ValueAsMetadata):
            raise BitcodeError("a DIArgList may hold only values")
        return item


def _signed(word: int) -> int:
    return (word ^ _SIGN) - _SIGN
