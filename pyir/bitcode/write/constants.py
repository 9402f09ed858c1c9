"""Numbers values, and writes constants blocks."""

from __future__ import annotations

from typing import Any

from ..._fast.bitwriter import BitWriter
from ..._fast.tables import Marks
from ...ir.constants import BlockAddress, CompoundConstant, ConstantAggregate, ConstantData, ConstantInt, ConstantZero
from ...ir.types import IntType, Type
from ...spec.codes import (
    BLOCK_CONSTANTS,
    CST_AGGREGATE,
    CST_CSTRING,
    CST_INTEGER,
    CST_NULL,
    CST_SETTYPE,
    CST_STRING,
    UNABBREV_RECORD,
)
from .abbreviations import AGGREGATE, CONSTANTS_WIDTH, CSTRING_6, CSTRING_7, CSTRING_8, INTEGER, NULL, SETTYPE, STRING
from .numbers import CHAR6_CHARACTERS, U64
from .rare_constants import record_of
from .tables import Tables, count_record


class ConstantPool:
    """Numbers the values of the module, or of one function, whose numbers follow those of its `outer` pool.

    `ids` has the number of every value added, be it the outer pool's, and `count` is the next number.
    """

    def __init__(self, tables: Tables, outer: ConstantPool | None = None) -> None:
        self.tables = tables
        self.types = tables.types
        self.ids: Marks = Marks(None if outer is None else outer.ids)
        self.count: int = 0 if outer is None else outer.count
        self._outer_ids: Marks = Marks() if outer is None else outer.ids
        self._block_numbers: dict[Any, int] = {} if outer is None else outer._block_numbers
        self._by_content: dict[Any, int] = {}
        self._unwritten: list[tuple[int, int, Any, int]] = []

    def declare(self, value: Any) -> None:
        """Numbers a value that has a record of its own elsewhere."""
        self.ids.put(value, self.count)
        self.count += 1

    def add_all(self, constants: Any) -> None:
        """Those without operands come first, grouped by type, since each change of type costs a record."""
        by_type: dict[Any, list[Any]] = {}
        compound = []
        for constant in constants:
            number = self._outer_ids.get(constant, -1)
            if number >= 0:
                self.ids.put(constant, number)
            elif isinstance(constant, CompoundConstant):
                compound.append(constant)
            elif constant._type in by_type:
                by_type[constant._type].append(constant)
            else:
                by_type[constant._type] = [constant]
        for group in by_type.values():
            for constant in group:
                if not self.ids.holds(constant):
                    self.ids.put(constant, self._encode(constant))
        for constant in compound:
            self.add(constant)

    def add(self, root: Any) -> int:
        """Numbers a constant, after its operands."""
        ids = self.ids
        stack = [] if ids.holds(root) else [root]
        while stack:
            constant = stack[-1]
            depth = len(stack)
            if self._outer_ids.holds(constant):
                ids.put(constant, self._outer_ids.of(constant))
            elif not ids.holds(constant):
                if isinstance(constant, CompoundConstant) and not isinstance(constant, BlockAddress):
                    for operand in reversed(constant._operands):
                        if not ids.holds(operand):
                            stack.append(operand)
                if len(stack) > depth:
                    continue
                ids.put(constant, self._encode(constant))
            stack.pop()
        number: int = ids.of(root)
        return number

    def intern(self, type: Type, code: int, operands: Any, abbreviation: int = 3) -> int:
        """The number of the constant with this record, so that equal constants are written once."""
        count_record(self.tables.allowance, operands)
        key = (type, code, operands if isinstance(operands, bytes) else tuple(operands))
        number = self._by_content.get(key)
        if number is None:
            number = self._by_content[key] = self._append(type, code, operands, abbreviation)
        return number

    def block_number(self, address: BlockAddress) -> int:
        if address.block not in self._block_numbers:
            for number, block in enumerate(address.target._members()):
                self._block_numbers[block] = number
        return self._block_numbers[address.block]

    def write(self, out: BitWriter) -> None:
        if not self._unwritten:
            return
        out.enter(BLOCK_CONSTANTS, CONSTANTS_WIDTH)
        current = -1
        for type, code, operands, abbreviation in self._unwritten:
            if type != current:
                current = type
                out.push(type)
                out.emit(CST_SETTYPE, SETTYPE)
            out.record(code, operands, abbreviation)
        out.leave()

    def _append(self, type: Type, code: int, operands: Any, abbreviation: int) -> int:
        self._unwritten.append((self.types[type], code, operands, abbreviation))
        self.count += 1
        return self.count - 1

    def _encode(self, constant: Any) -> int:
        type = constant._type
        if isinstance(constant, ConstantInt):
            value = constant.value
            if not value:
                return self._append(type, CST_NULL, (), NULL)
            if isinstance(type, IntType):
                integer_type = type
                if integer_type.bits <= 64:
                    signed = value << 1 if value > 0 and integer_type.bits > 1 else (abs(value) << 1 | 1) & U64
                    return self._append(type, CST_INTEGER, (signed,), INTEGER)
        elif isinstance(constant, ConstantZero):
            return self._append(type, CST_NULL, (), NULL)
        elif isinstance(constant, ConstantAggregate):
            elements = [self.ids.of(element) for element in constant._operands]
            if not elements:
                return self.intern(type, CST_NULL, (), NULL)
            return self.intern(type, CST_AGGREGATE, elements, AGGREGATE)
        elif isinstance(constant, ConstantData):
            data = constant.data
            if not data.rstrip(b"\0"):
                count_record(self.tables.allowance, data)
                return self.intern(type, CST_NULL, (), NULL)
            if type.kind == "array" and type.element.bits == 8:
                return self._string(type, data)
        code, operands = record_of(self, constant)
        return self.intern(type, code, operands, UNABBREV_RECORD)

    def _string(self, type: Type, data: bytes) -> int:
        if data.find(b"\0") != len(data) - 1:
            return self.intern(type, CST_STRING, data, STRING)
        text = data[:-1]
        if not text.translate(None, CHAR6_CHARACTERS):
            return self.intern(type, CST_CSTRING, text, CSTRING_6)
        return self.intern(type, CST_CSTRING, text, CSTRING_7 if text.isascii() else CSTRING_8)
