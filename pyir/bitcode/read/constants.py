"""Blocks of constants."""

from __future__ import annotations

from typing import Any

from ..._fast.cursor import Cursor
from ...errors import BitcodeError, IRError
from ...ir.constants import Constant, ConstantAggregate, ConstantSplat, const_int, poison, undef, zero
from ...ir.types import VALUELESS_KINDS, ArrayType, IntType, StructType, Type, VectorType
from ...ir.values import Value
from ...spec.codes import CST_AGGREGATE, CST_INTEGER, CST_NULL, CST_POISON, CST_SETTYPE, CST_UNDEF
from .expressions import ExpressionReader
from .literals import read_literal
from .tables import Tables, expect_type


class Recipe:
    """A constant made of others, which may come later in the block. `make` takes them as a tuple."""

    __slots__ = ("type", "numbers", "make", "position", "is_started")

    def __init__(self, type: Type, numbers: list[int], make: Any, position: int) -> None:
        self.type = type
        self.numbers = numbers
        self.make = make
        self.position = position
        self.is_started = False


class ConstantReader:
    def __init__(self, tables: Tables, expressions: ExpressionReader) -> None:
        self.tables = tables
        self.expressions = expressions
        self.default_type: Type = tables.module.types.i32

    def read_block(self) -> None:
        tables = self.tables
        cursor = tables.cursor
        values = tables.values
        type = self.default_type
        unmade = []
        inside: Cursor | None = None
        while True:
            code = tables.next_record()
            if code == CST_INTEGER and cursor.count and isinstance(type, IntType) and cursor.ops[0] != 1:
                word = cursor.ops[0]
                magnitude = word >> 1
                number = -magnitude if word & 1 else magnitude
                values.append(type._constants.get(number) or const_int(type, number))
            elif code == CST_SETTYPE:
                tables.need(1)
                type = tables.type(cursor.ops[0])
                if type.kind in VALUELESS_KINDS:
                    raise BitcodeError(f"a constant cannot have type {type}")
            elif code >= 0:
                constant = self.read_constant(code, type)
                if isinstance(constant, Recipe):
                    unmade.append(len(values))
                    inside = inside or cursor.fork()
                values.append(constant)
            else:
                break
        if inside is not None:
            self._make_all(unmade, inside)

    def read_constant(self, code: int, type: Type) -> Any:
        """The record's constant, or a `Recipe` for it."""
        if code == CST_NULL:
            return zero(type)
        if code == CST_UNDEF:
            return undef(type)
        if code == CST_POISON:
            return poison(type)
        cursor = self.tables.cursor
        if code == CST_AGGREGATE:
            return Recipe(type, cursor.operands(), None, cursor.start)
        literal = read_literal(self.tables, code, type)
        if literal is not None:
            return literal if literal._type is type else _splat(type, literal)
        numbers, make = self.expressions.read(code, type, cursor.operands())
        return Recipe(type, numbers, make, cursor.start)

    def _make_all(self, stack: list[int], inside: Cursor) -> None:
        """Makes each constant after its operands, without recursion."""
        values = self.tables.values
        stack.reverse()
        while stack:
            entry = values[stack[-1]]
            if not isinstance(entry, Recipe):
                stack.pop()
                continue
            recipe = entry
            try:
                operands = self._operands(recipe, stack)
                if operands is not None:
                    values[stack.pop()] = self._make(recipe, operands)
            except (BitcodeError, IRError):
                self.tables.cursor = inside  # The error takes its place from the cursor.
                self.tables.cursor.seek(recipe.position)
                self.tables.cursor.advance()
                raise

    def _operands(self, recipe: Recipe, stack: list[int]) -> tuple[Value, ...] | None:
        """The operands, or None after adding those that are not made yet to `stack`."""
        values = self.tables.values
        depth = len(stack)
        operands = []
        for number in recipe.numbers:
            operand = self.tables.pick(values, number, "value")
            if isinstance(operand, Recipe):
                stack.append(number)
            elif not isinstance(operand, Constant):
                raise BitcodeError("a constant refers to a value that is not constant")
            operands.append(operand)
        if len(stack) == depth:
            return tuple(operands)
        if recipe.is_started:
            raise BitcodeError("a constant contains itself")
        recipe.is_started = True
        return None

    def _make(self, recipe: Recipe, operands: tuple[Value, ...]) -> Value:
        type = recipe.type
        if recipe.make is not None:
            made: Value = recipe.make(operands)
            if made._type is not type:
                raise BitcodeError(f"a constant of type {made._type} stands where {type} is declared")
            return made
        if isinstance(type, StructType) and not type.is_opaque and len(type.fields) == len(operands):
            wanted = type.fields
        elif isinstance(type, (ArrayType, VectorType)) and type.count == len(operands):
            wanted = (type.element,) * len(operands)
        else:
            raise BitcodeError(f"{type} does not have {len(operands)} elements")
        for index in range(len(operands)):
            operand = operands[index]
            if operand._type is not wanted[index]:
                expect_type(operand, wanted[index])
        return ConstantAggregate(type, operands) if operands else zero(type)


def _splat(type: Type, element: Value) -> Value:
    if not isinstance(type, VectorType) or type.element is not element._type:
        raise BitcodeError(f"a constant of type {element._type} stands where {type} is declared")
    return ConstantSplat(type, (element,))
