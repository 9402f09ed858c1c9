"""Names for values that mean the same whichever earlier steps were left out.

They count positions in the module as it was before any step: `3:17` is instruction 17 of function 3, `3:a0` is its
first argument, and `3:17/1` is what that instruction first had as operand 1. A step names what it makes, as in `t42`,
and the parts of that, as in `t42.5`. An instruction that takes another's place takes its name too.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...ir import Function, Instruction, Module, Value
from ...spec.releases import BASELINE

if TYPE_CHECKING:
    from .numbering import Body

_ORIGINAL = re.compile(r"(\d{1,9}):(?:a(\d{1,9})|(\d{1,9})(?:/(\d{1,9}))?)", re.ASCII)


class NotApplicable(Exception):
    """Raised when a transformation cannot be applied. The message gives the reason."""


class _Snapshot:
    """A function as it was, taken when it is first named and so before any step can have changed it."""

    def __init__(self, function: Function, body: Body) -> None:
        self.args = function.args
        self.instructions = [instruction for instruction, _ in body]
        self.operands = [operands for _, operands in body]
        self.positions: dict[Value, int] = dict(zip(self.instructions, range(len(self.instructions))))


class Ids:
    def __init__(self, module: Module) -> None:
        self._functions: list[Function | None] = list(module.functions)
        self._snapshots: dict[Function, _Snapshot] = {}
        if module.dialect < BASELINE and (module.producer or module.had_old_spellings):
            from .numbering import upgraded_order

            order = upgraded_order(module)
            self._functions = [function for function, _ in order]
            self._snapshots = {each: _Snapshot(each, body) for each, body in order if each is not None}
        self._numbers = {function: number for number, function in enumerate(self._functions) if function is not None}
        self._values: dict[str, Value] = {}
        self._ids: dict[Value, str] = {}
        self._heirs: dict[Value, Value] = {}
        self._parts: dict[str, list[Value]] = {}

    def _snapshot(self, function: Function) -> _Snapshot:
        if function not in self._snapshots:
            self._snapshots[function] = _Snapshot(function, [(each, each.operands) for each in function.instructions])
        return self._snapshots[function]

    def remember(self, function: Function) -> None:
        """A step must call this before it changes a function in which it has named nothing."""
        if function in self._numbers:
            self._snapshot(function)

    def originals(self, function: Function) -> list[Instruction]:
        return self._snapshot(function).instructions

    def value(self, id: str) -> Value:
        found = self._values.get(id) or self._original(id)
        if found is None or (found := self.heir(found)).is_erased:
            raise NotApplicable(f"there is no value {id}")
        return found

    def heir(self, value: Value) -> Value:
        """What now stands in the value's place, which is itself unless a step has replaced it."""
        while value in self._heirs:
            value = self._heirs[value]
        return value

    def _original(self, id: str) -> Value | None:
        parts = _ORIGINAL.fullmatch(id)
        if parts is None:
            return None
        number, argument, position, operand = parts.groups()
        try:
            function = self._functions[int(number)]
            if function is None:
                return None
            snapshot = self._snapshot(function)
            if argument:
                found: Value | None = snapshot.args[int(argument)]
            else:
                found = (
                    snapshot.operands[int(position)][int(operand)] if operand else snapshot.instructions[int(position)]
                )
        except IndexError:
            return None
        if found is not None:
            self.bind(id, found)
        return found

    def instruction(self, id: str) -> Instruction:
        found = self.value(id)
        if not isinstance(found, Instruction):
            raise NotApplicable(f"{id} is not an instruction")
        return found

    def of(self, value: Value) -> str | None:
        """None for an instruction that only helps another step's result, and for a constant not yet named."""
        id, function = self._ids.get(value), value.function
        if id is not None or function not in self._numbers:
            return id
        assert function is not None
        snapshot = self._snapshot(function)
        position = snapshot.positions.get(value)
        if position is not None:
            id = f"{self._numbers[function]}:{position}"
        elif value in snapshot.args:
            id = f"{self._numbers[function]}:a{snapshot.args.index(value)}"
        else:
            return None
        self.bind(id, value)
        return id

    def of_operand(self, user: Instruction, index: int) -> str | None:
        """The id of what `user` has as an operand now. A constant is named by a place where it first stood."""
        value = user.operands[index]
        if value.function is None:
            id = f"{self.of(user)}/{index}"
            if (self._values.get(id) or self._original(id)) is value:
                return id
        return self.of(value)

    def check_fresh(self, id: str) -> None:
        if not id or id in self._values or _ORIGINAL.fullmatch(id):
            raise NotApplicable(f"the id {id!r} is not fresh")

    def bind(self, id: str, value: Value) -> None:
        self._values[id] = value
        self._ids.setdefault(value, id)

    def bind_parts(self, id: str, parts: Iterable[Value]) -> None:
        """Numbers the values that the step `id` made, and their constant operands."""
        self._parts[id] = list(parts)
        for number, part in enumerate(self._parts[id]):
            self.bind(f"{id}.{number}", part)
            for index, operand in enumerate(part.operands):
                if operand.function is None:
                    self.bind(f"{id}.{number}/{index}", operand)

    def made_by(self, id: str) -> list[Value]:
        whole = self._values.get(id)
        return [*(() if whole is None else (whole,)), *self._parts.get(id, ())]

    def pass_on(self, old: Value, new: Value) -> None:
        """`old` must still be in its function."""
        if (id := self.of(old)) is not None:
            self._ids[new] = id
        self._heirs[old] = new
