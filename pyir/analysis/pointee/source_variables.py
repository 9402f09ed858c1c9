"""Which variables of the source hold a value, according to a function's debug records."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...ir import Call, DINode, Function, Instruction, MetadataAsValue, Value, ValueAsMetadata
from ...limits import MAX_VARIABLES_OF_A_VALUE


@dataclass(slots=True)
class Binding:
    """From instruction number `start`, and before number `end` if it has one, a variable is a value or lies at it."""

    variable: DINode
    is_address: bool
    inlined_at: Any
    start: int
    end: int | None = None


def _records(instruction: Instruction) -> Iterator[tuple[str, list[Any], Any]]:
    for record in instruction.debug_records if instruction.has_debug_records else ():
        yield record.kind, record.operands, record.location
    if type(instruction) is Call and (callee := instruction.operands[-1].name).startswith("llvm.dbg."):
        operands = [each.metadata for each in instruction.args if isinstance(each, MetadataAsValue)]
        yield callee.removeprefix("llvm.dbg."), operands, instruction.location


class SourceVariables:
    def __init__(self, function: Function) -> None:
        self._numbers: dict[Value, int] = {}
        self._bindings: dict[Value, list[Binding]] = {}
        latest: dict[tuple[DINode, Any], Binding] = {}
        for number, instruction in enumerate(function.instructions):
            self._numbers[instruction] = number
            if not instruction.has_debug_records and type(instruction) is not Call:
                continue
            for kind, operands, location in _records(instruction):
                if len(operands) < 3 or not isinstance(operands[1], DINode) or not operands[1].get("name"):
                    continue
                key = (operands[1], getattr(location, "inlined_at", None))
                if (earlier := latest.pop(key, None)) is not None:
                    earlier.end = number
                if getattr(operands[2], "elements", True):
                    continue
                if isinstance(operands[0], ValueAsMetadata):
                    latest[key] = Binding(key[0], kind == "declare", key[1], number)
                    self._bindings.setdefault(operands[0].value, []).append(latest[key])
                if kind == "assign" and len(operands) == 6 and not getattr(operands[5], "elements", True):
                    if isinstance(operands[4], ValueAsMetadata):
                        self._bindings.setdefault(operands[4].value, []).append(Binding(key[0], True, key[1], number))

    def holding(self, value: Value, user: Value) -> tuple[list[Binding], list[Binding]]:
        """The variables that hold the value at `user`, nearest first, and those that do so elsewhere."""
        bindings = self._bindings.get(value)
        if not bindings:
            return [], []
        number, inlined_at = self._numbers.get(user, 0), getattr(getattr(user, "location", None), "inlined_at", None)
        at = bisect_right(bindings, number, key=lambda each: each.start)
        near = [*reversed(bindings[max(1, at - MAX_VARIABLES_OF_A_VALUE) : at]), bindings[0], *bindings[at : at + 1]]
        near.sort(key=lambda each: each.inlined_at is not inlined_at)
        now: list[Binding] = []
        elsewhere: list[Binding] = []
        for each in near:
            holds = each.is_address or (each.start <= number and (each.end is None or number < each.end))
            (now if holds else elsewhere).append(each)
        return now, elsewhere
