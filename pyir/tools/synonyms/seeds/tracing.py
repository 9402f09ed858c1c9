"""Runs a program for `cutting`, and holds what is left of it to the values that the whole program met.

Every flag, attribute and assumption in a program is true of those values, so it stays true in such a part.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ....ir import Block, Function, Instruction, Module, Value, Variable
from .lanes import demand
from .machine import Lanes, Machine, Place

HARNESS = ("main", "check")

Events = set[tuple[str, Any]]


class Invocation(NamedTuple):
    """A call of `function`. An argument that points to an array is its name. `arrays` are as the call found them."""

    function: str
    args: list[Lanes | str]
    arrays: dict[str, list[Lanes]]


def arrays_of(module: Module) -> list[Variable]:
    """The harness's own tables have a dot in their names."""
    return [each for each in module.variables if each.value_type.kind == "array" and "." not in each.name]


def _plain(value: Any) -> Any:
    """A form in which all NaNs are equal, and the two zeros differ."""
    if isinstance(value, Place):
        return value.at
    return tuple(map(_plain, value)) if isinstance(value, tuple | list) else repr(value)


def are_same(values: Sequence[Any]) -> bool:
    return len(set(map(_plain, values))) == 1


class Trace(Machine):
    """It raises `Undefined` at an event that is not `allowed`. Events go by name, so no two values may share one."""

    def __init__(self, module: Module, is_big_endian: bool, allowed: Events | None = None) -> None:
        super().__init__(is_big_endian)
        self.arrays, self.allowed = arrays_of(module), allowed
        self.events: Events = set()
        self.calls: list[Invocation] = []
        self.path: list[tuple[Block | None, Block]] = []
        self.results: dict[Value, list[Any]] = defaultdict(list)

    def call(self, function: Function, args: Sequence[Any]) -> Any:
        if function.name in HARNESS:
            return super().call(function, args) if function.name == "main" else None
        names = {id(self.constant(each)[0].cells): each.name for each in self.arrays}
        passed = [names[id(each[0].cells)] if isinstance(each[0], Place) else each for each in args]
        self.calls.append(
            Invocation(function.name, passed, {each.name: self.contents(each)[:] for each in self.arrays})
        )
        result = super().call(function, args)
        if function.attributes.result:
            self._note(function.name, result)
        return result

    def on_block(self, block: Block, previous: Block | None, values: dict[Value, Any]) -> None:
        self.path.append((previous, block))
        for phi in block.phis:
            self.on_result(phi, (), values[phi])

    def on_result(self, each: Instruction, operands: Sequence[Any], result: Any) -> None:
        self.results[each].append(result)
        if each.name:
            self._note(each.name, (operands, result))

    def _note(self, name: str, values: Any) -> None:
        self.events.add(event := (name, _plain(values)))
        demand(self.allowed is None or event in self.allowed)
