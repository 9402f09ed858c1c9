"""Attribute groups, and the lists made of them."""

from __future__ import annotations

from typing import Any

from ...errors import BitcodeError
from ...ir.attributes import NO_ATTRIBUTES, AttributeList, AttributeSet
from ...spec import attributes as spec
from ...spec import codes
from ...spec import packed_attributes as packed
from ...spec.features import DEAD_BYTE_COUNTS, SEPARATE_MEMORY_ATTRIBUTES
from ...spec.releases import NEWEST
from .encodings import read_range
from .tables import Tables

FUNCTION_INDEX = 0xFFFFFFFF
_PLAIN, _INT, _KEY, _KEY_AND_VALUE, _NO_TYPE, _TYPE, _RANGE, _RANGE_LIST = 0, 1, 3, 4, 5, 6, 7, 8
_FORMS = {spec.PLAIN: _PLAIN, spec.INT: _INT, spec.TYPE: _TYPE, spec.RANGE: _RANGE, spec.RANGE_LIST: _RANGE_LIST}


class AttributeReader:
    """`newest` is the last release that has every attribute read so far."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.groups: dict[int, tuple[int, AttributeSet]] = {}
        self.newest = NEWEST

    def read_groups(self) -> None:
        tables = self.tables
        while (code := tables.next_record()) >= 0:
            if code != codes.PARAMATTR_GROUP_ENTRY:
                raise tables.unknown("attribute record", code)
            tables.need(2)
            record = tables.cursor.operands()
            index = record[1] & FUNCTION_INDEX
            pairs = []
            at = 2
            while at < len(record):
                name, value, at = self._read_attribute(record, at, index)
                if value != 0 or name not in spec.ABSENT_AT_ZERO:
                    pairs.append((name, value))
            self.groups[record[0]] = index, AttributeSet.from_stored(pairs)
        release = min(max(tables.release, tables.oldest), NEWEST)
        if release > self.newest:
            self._respell_groups(release)

    def _respell_groups(self, release: int) -> None:
        """A writer other than LLVM's, such as Zig's, may use retired attributes beside new ones."""
        for number, (index, group) in self.groups.items():
            pairs = list(group.stored)
            if index == FUNCTION_INDEX and not SEPARATE_MEMORY_ATTRIBUTES.exists_in(release):
                pairs = packed.join_memory(pairs)
            if not spec.BY_NAME["nocapture"].exists_in(release):
                pairs = [("captures", packed.CAPTURES_NONE) if pair == ("nocapture", None) else pair for pair in pairs]
            self.groups[number] = index, AttributeSet.from_stored(pairs)
        self.newest = NEWEST if release > spec.BY_NAME["nocapture"].until else spec.BY_NAME["nocapture"].until

    def read_lists(self) -> None:
        tables = self.tables
        while (code := tables.next_record()) >= 0:
            tables.attribute_lists.append(self.read_list(code, tables.cursor.operands()))

    def read_list(self, code: int, record: list[int]) -> AttributeList:
        if code != codes.PARAMATTR_ENTRY:
            raise self.tables.unknown("attribute record", code)
        sets: dict[int, AttributeSet] = {}
        for number in record:
            index, group = self.tables.choose(self.groups, number, "attribute group")
            if index in sets:
                group = AttributeSet.from_stored(sets[index].stored + group.stored)
                self.tables.spend(64 * len(group))
            sets[index] = group
        return self.make_list(sets)

    def make_list(self, sets: dict[int, AttributeSet]) -> AttributeList:
        """`sets` is keyed by bitcode's index: 0 is the result, and parameters count from 1."""
        function = sets.pop(FUNCTION_INDEX, NO_ATTRIBUTES)
        last = max(sets) if sets else 0
        self.tables.spend(64 * last)
        params = [sets.get(index, NO_ATTRIBUTES) for index in range(1, last + 1)]
        return AttributeList(function, sets.get(0, NO_ATTRIBUTES), params)

    def missing_value(self, row: spec.Attribute) -> Any:
        """The value of an attribute that took none when the file was written."""
        if row.name == "uwtable":
            return packed.UWTABLE_ASYNC
        if row.name in spec.VALUE_OPTIONAL:
            return None
        raise BitcodeError(f"the attribute '{row.name}' lacks its value")

    def _read_attribute(self, record: list[int], at: int, index: int) -> tuple[str, Any, int]:
        tables = self.tables
        form = record[at]
        if form in (_KEY, _KEY_AND_VALUE):
            name, at = self._read_string(record, at + 1)
            return (name, "", at) if form == _KEY else (name, *self._read_string(record, at))
        tables.need(at + 2)
        row: spec.Attribute = tables.choose(spec.BY_CODE, record[at + 1], "attribute")
        tables.note(row.since)
        is_old_place = index == FUNCTION_INDEX and row.once_on_function
        self.newest = min(self.newest, SEPARATE_MEMORY_ATTRIBUTES.until if is_old_place else row.until)
        at += 2
        if form in (_PLAIN, _NO_TYPE):
            return row.name, None if row.kind == spec.PLAIN else self.missing_value(row), at
        if form != _FORMS[row.kind]:
            raise BitcodeError(f"the attribute '{row.name}' has the wrong kind of value")
        tables.need(at + 1)
        number = record[at]
        if form == _TYPE:
            return row.name, tables.type(number), at + 1
        if form == _INT:
            return row.name, self._integer(row.name, number), at + 1
        if form == _RANGE:
            low, high, at = read_range(record, at + 1, number)
            return row.name, (tables.module.types.int(number), low, high), at
        tables.need(at + 2)
        if record[at + 1] != 64:
            raise BitcodeError(f"the ranges of '{row.name}' must be 64 bits wide")
        ranges = []
        at += 2
        for _ in range(number):
            low, high, at = read_range(record, at, 64)
            ranges.append((low, high))
        return row.name, tuple(ranges), at

    def _integer(self, name: str, number: int) -> int | None:
        if name == "dead_on_return":
            self.tables.note(DEAD_BYTE_COUNTS.since)
            return None if number == packed.DEAD_WHOLE else number
        if name != "memory":
            return number
        if number >> 56 not in packed.MEMORY_VERSIONS or number % (1 << 56) >> 12:
            raise BitcodeError("the attribute 'memory' has an encoding that pyir does not know")
        self.tables.note(packed.MEMORY_VERSIONS[number >> 56])
        return packed.memory_from_bitcode(number, self.tables.release)

    def _read_string(self, record: list[int], at: int) -> tuple[str, int]:
        try:
            end = record.index(0, at)
        except ValueError:
            raise BitcodeError("a string attribute does not end") from None
        return self.tables.cursor.chars(at, end).decode("utf-8", "surrogateescape"), end + 1
