"""Writes `main`, which calls each function on rows of inputs and compares what comes back with rows of results.

The tables are arrays of whole bytes, and results are compared in memory with values of their own type, so nothing
depends on the target's layout. Each access is volatile, so nothing can be folded.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ....ir import AttributeSet, Builder, Function, Module, Type, Value, Variable, constant
from .body import NOT_NAN, is_integer, without_nan
from .lanes import lane_count, width
from .machine import Lanes
from .memory import pointer_to
from .plan import add_array

WRONG_RESULT = 42
"""The exit code of a program that met a wrong result."""

_MESSAGE = "input 0: {} is wrong"


class Row(NamedTuple):
    """One call: its arguments after the arrays, its result, and what each of the program's arrays then holds."""

    args: list[Lanes]
    result: Any
    arrays: list[list[Lanes]]


class Harness:
    def __init__(self, module: Module, arrays: Sequence[Variable]) -> None:
        self.module, self.types, self.arrays = module, module.types, arrays
        i32 = self.types.i32
        self.status = module.add_variable("status", i32, constant(i32, 0))
        self.status.align = 4
        self.check = self._add_check()
        self.build = Builder(module.add_function("main", self.types.function(i32)).add_block("entry"))

    def _add_check(self) -> Function:
        module, types = self.module, self.types
        text, i8, i32 = types.pointer(types.i8), types.i8, types.i32
        check = module.add_function("check", types.function(types.void, [text, text, i32, text, i32]))
        check.attributes = check.attributes.with_function(AttributeSet([("noinline", None)]))
        found, wanted, size, message, row = check.args
        entry, head, rest, wrong, done = map(check.add_block, ("entry", "compare", "same", "wrong", "done"))
        build = Builder(entry)
        build.br(head)
        build.move_to(head)
        at = build.phi(i32, [(0, entry)])
        left, right = (build.load(i8, build.gep(i8, each, [at]), volatile=True) for each in (found, wanted))
        build.cond_br(build.icmp("eq", left, right), rest, wrong)
        build.move_to(rest)
        at.add_incoming(following := build.add(at, 1), rest)
        build.cond_br(build.icmp("ult", following, size), head, done)
        build.move_to(wrong)
        build.store(build.trunc(build.add(row, ord("0")), i8), build.gep(i8, message, [_MESSAGE.index("0")]))
        build.call(module.declare("puts", types.function(i32, [text])), [message])
        build.store(constant(i32, WRONG_RESULT), self.status, align=4)
        build.br(done)
        build.move_to(done)
        build.ret()
        return check

    def test(self, function: Function, arrays: Sequence[Variable], rows: Sequence[Row], written: list[int]) -> None:
        """`arrays` are passed to the function. `written` are the positions, among all arrays, of those to compare."""
        build, name = self.build, function.name
        before = build.block
        assert before.function is not None
        head, done = before.function.add_block(f"{name}.test"), before.function.add_block(f"{name}.done")
        build.br(head)
        build.move_to(head)
        row = build.phi(self.types.i32, [(0, before)])
        args: list[Value] = list(arrays)
        for n, type in enumerate(function.function_type.params[len(arrays) :]):
            stored = self._stored(type)
            start = self._entry(f"{name}.arg{n}", stored.scalar, [each.args[n] for each in rows], row)
            value: Value = build.load(stored, pointer_to(build, start, stored), align=_align(stored), volatile=True)
            args.append(value if stored is type else build.trunc(value, type))
        result = build.call(function, args)
        result.attributes = function.attributes.with_function(AttributeSet())
        if result.type.is_aggregate:
            for n in range(len(result.type.subtypes)):
                self._result(f"{name}.result{n}", build.extractvalue(result, n), [each.result[n] for each in rows], row)
        else:
            self._result(f"{name}.result", result, [each.result for each in rows], row)
        for n in written:
            array = self.arrays[n]
            self._compare(f"{name}.{array.name}", array, [sum(each.arrays[n], ()) for each in rows], row)
        row.add_incoming(following := build.add(row, 1), head)
        build.cond_br(build.icmp("ult", following, len(rows)), head, done)
        build.move_to(done)

    def finish(self) -> None:
        self.build.ret(self.build.load(self.types.i32, self.status, align=4))

    def _stored(self, type: Type) -> Type:
        if not is_integer(type):
            return type
        return self.types.shaped_like(type, self.types.int(max(8, 1 << (width(type) - 1).bit_length())))

    def _entry(self, name: str, element: Type, rows: list[Lanes], row: Value) -> Value:
        """Makes a table, and returns the address of a row."""
        table = add_array(self.module, name, element, [lane for each in rows for lane in each])
        index = self.build.mul(row, len(rows[0])) if rows[0][1:] else row
        return self.build.gep(table.value_type, table, [0, index])

    def _result(self, name: str, value: Value, rows: list[Lanes], row: Value) -> None:
        build, stored = self.build, self._stored(value.type)
        found = add_array(self.module, f"{name}.found", stored.scalar, [0] * lane_count(stored))
        value = without_nan(build, value) if stored is value.type else build.zext(value, stored)
        build.store(value, pointer_to(build, found, stored), align=_align(stored), volatile=True)
        self._compare(name, found, [tuple(lane if lane == lane else NOT_NAN for lane in each) for each in rows], row)

    def _compare(self, name: str, found: Variable, rows: list[Lanes], row: Value) -> None:
        build, i8, element = self.build, self.types.i8, found.value_type.subtypes[0]
        message = add_array(self.module, f"{name}.message", i8, [*_MESSAGE.format(name).encode(), 0])
        pointers = [pointer_to(build, each, i8) for each in (found, self._entry(name, element, rows, row), message)]
        build.call(self.check, [*pointers[:2], len(rows[0]) * width(element) // 8, pointers[2], row])


def _align(type: Type) -> int:
    return min(width(type) // 8, 16)
