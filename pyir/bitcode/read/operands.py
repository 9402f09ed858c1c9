"""Takes the operands of an instruction's record one by one, checking each."""

from __future__ import annotations

from ...errors import BitcodeError
from ...ir.block import Block
from ...ir.metadata import MetadataAsValue
from ...ir.types import Type
from ...ir.values import Placeholder, Value, new_placeholder, settle
from .metadata import MetadataReader
from .tables import Tables, expect_type

_U32 = 0xFFFFFFFF


class OperandReader:
    """`at` is the next operand. A value is stored as its distance back from the next value number, in 32 bits."""

    def __init__(self, tables: Tables, metadata: MetadataReader) -> None:
        self.tables = tables
        self.cursor = tables.cursor
        self.metadata = metadata
        self.types = tables.types
        self.values = tables.values
        self.blocks: list[Block] = []
        self.forward: dict[int, Placeholder] = {}
        self.at = 0
        types = tables.module.types
        self.void_type: Type = types.void
        self.label: Type = types.label
        self.boolean: Type = types.i1
        self.metadata_type: Type = types.metadata

    def has_more(self) -> bool:
        return self.at < self.cursor.count

    def number(self) -> int:
        at = self.at
        if at >= self.cursor.count:
            raise BitcodeError("the record is too short")
        self.at = at + 1
        return self.cursor.ops[at]

    def optional(self) -> int:
        """The next number, or zero if the record has ended."""
        at = self.at
        if at >= self.cursor.count:
            return 0
        self.at = at + 1
        return self.cursor.ops[at]

    def flags(self, table: tuple[int, ...]) -> int:
        at = self.at
        cursor = self.cursor
        if at >= cursor.count:
            return 0
        self.at = at + 1
        bits = cursor.ops[at]
        return table[bits] if bits < len(table) else self.tables.flags(table, bits)

    def type(self) -> Type:
        at = self.at
        cursor = self.cursor
        if at < cursor.count and cursor.ops[at] < len(self.types):
            self.at = at + 1
            return self.types[cursor.ops[at]]
        return self.tables.type(self.number())

    def block(self) -> Block:
        at = self.at
        cursor = self.cursor
        if at < cursor.count and cursor.ops[at] < len(self.blocks):
            self.at = at + 1
            return self.blocks[cursor.ops[at]]
        raise BitcodeError(f"block {self.number()} is not defined")

    def typed(self) -> Value:
        """A value of any type. If it is defined later, its type follows it."""
        at = self.at
        cursor = self.cursor
        if at < cursor.count:
            distance = cursor.ops[at]
            size = len(self.values)
            if 0 < distance <= size:
                self.at = at + 1
                value: Value = self.values[size - distance]
                return value
        number = self.value_number()
        return self.values[number] if number < len(self.values) else self.value_at(number, self.type())

    def value(self, type: Type) -> Value:
        """A value whose type is known."""
        at = self.at
        cursor = self.cursor
        if at < cursor.count:
            distance = cursor.ops[at]
            size = len(self.values)
            if 0 < distance <= size:
                value: Value = self.values[size - distance]
                if value._type is type:
                    self.at = at + 1
                    return value
        return self.value_at(self.value_number(), type)

    def value_number(self) -> int:
        size = len(self.values)
        return size - self.number() & _U32

    def value_at(self, number: int, type: Type) -> Value:
        if type is self.metadata_type:
            return MetadataAsValue(type, self.metadata.get(number))
        value: Value | None
        if number < len(self.values):
            value = self.values[number]
        else:
            value = self.forward.get(number)
            if value is None:
                value = self.forward[number] = new_placeholder(type, "")
        assert value is not None
        if value._type is not type:
            raise BitcodeError(f"value {number} has type {value._type}, but {type} is needed")
        return value

    def settle_values(self) -> None:
        for number, placeholder in self.forward.items():
            target = placeholder.target = self.tables.value(number)
            if target._type is not placeholder._type:
                expect_type(target, placeholder._type)
        settle(self.forward.values())
        self.forward = {}
