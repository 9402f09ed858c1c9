"""The type table of LLVM 2, in which types were structural, came in any order, and were named afterwards."""

from __future__ import annotations

from typing import Any

from ..._fast.cursor import BLOCK, END
from ...errors import BitcodeError
from ...ir.types import Type
from ...spec import codes
from ..read.tables import Tables
from ..read.types import KEYWORD_TYPES
from . import retired

# For each kind of record that mentions other types: the operands that do, and the fewest that it can have.
_MENTIONS = {
    codes.TYPE_POINTER: (slice(0, 1), 1),
    codes.TYPE_FUNCTION_OLD: (slice(2, None), 3),
    retired.TYPE_STRUCT: (slice(1, None), 1),
    codes.TYPE_ARRAY: (slice(1, 2), 2),
    codes.TYPE_VECTOR: (slice(1, 2), 2),
    codes.TYPE_INTEGER: (slice(0), 1),
}


def starts_type_table(tables: Tables) -> bool:
    """Tells the old type table from attribute groups, which took over its block id, by the first record."""
    cursor = tables.cursor.fork()
    cursor.enter()
    return cursor.advance() == codes.TYPE_NUMENTRY


class StructuralTypeReader:
    """A struct is identified if it has a name or leads to a cycle of unnamed types, and is otherwise literal."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.types = tables.module.types
        self.records: list[tuple[int, list[int]]] = []
        self.made: list[Any] = []

    def read_table(self) -> None:
        """Reads the block whose header the cursor has just read."""
        tables = self.tables
        if tables.types:
            raise BitcodeError("the module has two type tables")
        names = self._find_names()
        tables.cursor.enter()
        while (code := tables.next_record()) >= 0:
            if code in _MENTIONS:
                tables.need(_MENTIONS[code][1])
            elif code == codes.TYPE_NUMENTRY:
                continue
            elif code != codes.TYPE_OPAQUE and code not in KEYWORD_TYPES:
                raise tables.unknown("type record", code)
            self.records.append((code, tables.cursor.operands()))
        mentions = [record[_MENTIONS[code][0]] if code in _MENTIONS else [] for code, record in self.records]
        for number in (*names, *(max(numbers) for numbers in mentions if numbers)):
            tables.pick(mentions, number, "type")
        self._make_types(names, mentions)
        tables.types.extend(self.made)

    def _find_names(self) -> dict[int, str]:
        """The type symbol table may follow the bodies. Of a type's several names, the first is kept."""
        names: dict[int, str] = {}
        cursor = self.tables.cursor.fork()
        cursor.skip()
        while (code := cursor.advance()) != END:
            if code == BLOCK and cursor.next_block == retired.BLOCK_TYPE_SYMTAB:
                cursor.enter()
                while (code := cursor.advance()) != END:
                    if code != retired.TST_ENTRY or not cursor.count:
                        raise BitcodeError("the type symbol table is malformed")
                    name = cursor.chars(1, cursor.count).decode("utf-8", "surrogateescape")
                    names.setdefault(cursor.operands()[0], name)
            elif code == BLOCK:
                cursor.skip()
        return names

    def _make_types(self, names: dict[int, str], mentions: list[list[int]]) -> None:
        recursive = _leading_to_cycles(mentions, [number for number in names if self._is_struct(number)])
        identified = []
        for number, (code, _) in enumerate(self.records):
            has_identity = self._is_struct(number) and (number in names or number in recursive)
            if has_identity:
                identified.append(number)
            is_struct = has_identity or code == codes.TYPE_OPAQUE
            self.made.append(self.types.named_struct(names.get(number, "")) if is_struct else None)
        order = _after_their_parts(mentions, identified)
        if len(order) < len(mentions):
            raise BitcodeError("a type contains itself with no struct in between, which LLVM 3.0 and later forbid")
        for number in order:
            code, record = self.records[number]
            if self.made[number] is None:
                self.made[number] = self._make(code, record)
        for number in identified:
            self.made[number].set_body(self.type_list(mentions[number]), bool(self.records[number][1][0]))

    def _is_struct(self, number: int) -> bool:
        return self.records[number][0] == retired.TYPE_STRUCT

    def _make(self, code: int, record: list[int]) -> Type:
        types = self.types
        if code == retired.TYPE_STRUCT:
            return types.struct(self.type_list(record[1:]), bool(record[0]))
        if code == codes.TYPE_INTEGER:
            return types.int(record[0])
        if code == codes.TYPE_POINTER:
            return types.pointer(self.made[record[0]], record[1] if len(record) > 1 else 0)
        if code == codes.TYPE_FUNCTION_OLD:
            return types.function(self.made[record[2]], self.type_list(record[3:]), bool(record[0]))
        if code in (codes.TYPE_ARRAY, codes.TYPE_VECTOR):
            return (types.array if code == codes.TYPE_ARRAY else types.vector)(self.made[record[1]], record[0])
        return types.by_keyword[KEYWORD_TYPES[code]]

    def type_list(self, numbers: list[int]) -> list[Type]:
        return [self.made[number] for number in numbers]


def _after_their_parts(mentions: list[list[int]], given: list[int]) -> list[int]:
    """The types in an order in which they can be made, if those `given` exist already. Leaves out what cannot be."""
    waiting = [len(numbers) for numbers in mentions]
    users: list[list[int]] = [[] for _ in mentions]
    for user, numbers in enumerate(mentions):
        for number in numbers:
            users[number].append(user)
    for number in given:
        waiting[number] = 0
    order = [number for number, count in enumerate(waiting) if not count]
    for number in order:
        for user in users[number]:
            waiting[user] -= 1
            if not waiting[user]:
                order.append(user)
    return order


def _leading_to_cycles(mentions: list[list[int]], given: list[int]) -> set[int]:
    return set(range(len(mentions))).difference(_after_their_parts(mentions, given))
