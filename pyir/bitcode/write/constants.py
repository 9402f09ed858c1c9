"""Numbers values, and writes constants blocks."""

from __future__ import annotations

from typing import Any

from ..._fast.bitwriter import BitWriter
from ...ir.constants import BlockAddress, CompoundConstant, ConstantAggregate, ConstantData, ConstantInt, ConstantZero
from ...ir.types import Type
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
from .tables import Tables


class ConstantPool:
    """`ids` has the number of every value in scope, and `count` is the next number.

    A function's values follow the module's, and `end_function` forgets them.
    """

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.types = tables.types
        self.ids: dict[Any, int] = {}
        self.count = 0
        self._unwritten: list[tuple[int, int, Any, int]] = []
        self._by_content: dict[Any, int] = {}
        self._block_numbers: dict[Any, int] = {}
        self._module_size = (0, 0, 0)

    def declare(self, value: Any) -> None:
        """Numbers a value that has a record of its own elsewhere."""
        self.ids[value] = self.count
        self.count += 1

    def end_module(self) -> None:
        self._module_size = (self.count, len(self.ids), len(self._by_content))

    def end_function(self) -> None:
        self.count, ids, contents = self._module_size
        for _ in range(len(self.ids) - ids):
            self.ids.popitem()
        for _ in range(len(self._by_content) - contents):
            self._by_content.popitem()

    def add_all(self, constants: Any) -> None:
        """Those without operands come first, grouped by type, since each change of type costs a record."""
        by_type: dict[Any, list[Any]] = {}
        compound = []
        for constant in constants:
            if constant in self.ids:
                continue
            if isinstance(constant, CompoundConstant):
                compound.append(constant)
            elif constant._type in by_type:
                by_type[constant._type].append(constant)
            else:
                by_type[constant._type] = [constant]
        for group in by_type.values():
            for constant in group:
                if constant not in self.ids:
                    self.ids[constant] = self._encode(constant)
        for constant in compound:
            self.add(constant)

    def add(self, root: Any) -> int:
        """Numbers a constant, after its operands."""
        ids = self.ids
        stack = [root]
        while stack:
            constant = stack[-1]
            depth = len(stack)
            if constant not in ids:
                if isinstance(constant, CompoundConstant) and not isinstance(constant, BlockAddress):
                    for operand in reversed(constant._operands):
                        if operand not in ids:
                            stack.append(operand)
                if len(stack) > depth:
                    continue
                ids[constant] = self._encode(constant)
            stack.pop()
        return ids[root]

    def intern(self, type: Type, code: int, operands: Any, abbreviation: int = 3) -> int:
        """The number of the constant with this record, so that equal constants are written once."""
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
        """Writes the constants that were numbered since the last call."""
        if not self._unwritten:
            return
        out.enter(BLOCK_CONSTANTS, CONSTANTS_WIDTH)
        current = -1
        for type, code, operands, abbreviation in self._unwritten:
            if type != current:
                current = type
                out.record(CST_SETTYPE, (type,), SETTYPE)
            out.record(code, operands, abbreviation)
        out.leave()
        self._unwritten = []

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
            integer_type = type
            if integer_type.bits <= 64:
                signed = value << 1 if value > 0 and integer_type.bits > 1 else (abs(value) << 1 | 1) & U64
                return self._append(type, CST_INTEGER, (signed,), INTEGER)
        elif isinstance(constant, ConstantZero):
            return self._append(type, CST_NULL, (), NULL)
        elif isinstance(constant, ConstantAggregate):
            elements = [self.ids[element] for element in constant._operands]
            if not elements:
                return self.intern(type, CST_NULL, (), NULL)
            return self.intern(type, CST_AGGREGATE, elements, AGGREGATE)
        elif isinstance(constant, ConstantData):
            data = constant.data
            if not data.rstrip(b"\0"):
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
