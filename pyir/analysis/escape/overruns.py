"""Looks for signs that an array field is walked into its neighbours, which C leaves undefined but programs do."""

from __future__ import annotations

from functools import cache
from typing import Any

from ...ir import Alloca, ConstantInt, Load
from ...limits import MAX_POINTER_CHAIN
from ..aggregates import innermost_element
from .counters import Counters, only_store, variable_plus
from .demands import Demands
from .graph import Graph, Origin, Pointer
from .integers import Integers
from .offsets import is_accessed
from .program import Frame


def _arrays_behind(pointer: Pointer) -> list[tuple[Origin, int]]:
    """The array fields that a pointer is near to in the flow, each with how many bytes on from there it is."""
    distances = {pointer: 0}
    near = [pointer]
    for each in near:
        if not each.moved or each.shift or each.advance:
            for source in each.sources[: MAX_POINTER_CHAIN - len(near)]:
                if source not in distances:
                    distances[source] = distances[each] + each.shift + each.advance
                    near.append(source)
    return [(each.origin, distances[each]) for each in near if each.origin is not None and each.origin.walkable]


class Overruns:
    def __init__(self, graph: Graph, demands: Demands, integers: Integers) -> None:
        self._graph = graph
        self._shapes = graph.shapes
        self._demands = demands
        self._integers = integers
        self._counters = Counters(integers)
        # Each pointer that a GEP indexes, with the index and the size of an element.
        self.indexed: list[tuple[Pointer, Any, int, Any, Frame]] = []
        # Each pointer that is passed in a call, with its position.
        self.passed: list[tuple[Pointer, int, Any, Frame]] = []
        # Each string with the most bytes that a call takes of it.
        self.counted: list[tuple[Pointer, int, Any]] = []

    def judge(self) -> None:
        arrays_behind = cache(_arrays_behind)  # All the loads of a variable share one pointer.
        for pointer, index, size, gep, frame in self.indexed:
            if arrays := arrays_behind(pointer):
                self._graph.site = gep
                for element in self._elements(index, gep, frame):
                    for origin, distance in arrays:
                        self._check(origin, distance + element * size, size)
        for pointer, position, call, frame in self.passed:
            if arrays := arrays_behind(pointer):
                self._graph.site = call
                self._judge_counts(arrays, position, call, frame)
        for pointer, limit, call in self.counted:
            self._graph.site = call
            for origin, distance in arrays_behind(pointer):
                self._check_count(origin, distance, limit)

    def _check(self, origin: Origin, start: int, size: int) -> None:
        struct, index = origin.fields[-1]
        if start + size > origin.room:
            self._demands.escape(origin.parent, "has an access that runs past the end of a field")
        elif start < origin.room - self._shapes.size(struct.fields[index]):
            self._demands.escape(origin.parent, "has an access that starts before its field")

    def _elements(self, index: Any, gep: Any, frame: Frame) -> list[int]:
        """Elements that a GEP is sure to lead to an access of."""
        if not isinstance(index, ConstantInt):
            load, added = variable_plus(index)
            if load is None or index is not gep.operands[-1]:
                return []
            runs = [each for each in self._counters.runs(gep, frame) if each.counter is load.pointer]
            return [end + added for run in runs for end in (run.first, run.last)]
        if is_accessed(gep):
            return [index.signed]
        base = gep.operands[0]
        if isinstance(base, Load) and isinstance(base.pointer, Alloca):  # As in `*p++`.
            for run in self._counters.runs(gep, frame)[:1]:
                if getattr(only_store(base.pointer, run.loop), "value", None) is gep:
                    return [(run.times - 1) * index.signed]
        return []

    def _judge_counts(self, arrays: list[tuple[Origin, int]], position: int, call: Any, frame: Frame) -> None:
        """An array field, passed with a count that ends just where a later field does, is meant to run on to there."""
        for other in range(min(len(call.function_type.params), call.arg_count)):
            count = call.operands[other]
            if count.type.kind != "integer":
                continue
            numbers = self._integers.constants(count, frame)[0]
            for origin, distance in arrays:
                struct, index = origin.fields[-1]
                for number in numbers:
                    if other == position + 1:
                        self._check_count(origin, distance, number)
                        self._check_count(
                            origin, distance, number * self._shapes.size(innermost_element(struct.fields[index]))
                        )
                    elif number == self._shapes.size(struct):  # A number elsewhere in the call may be anything.
                        self._check_count(origin, distance, number)

    def _check_count(self, origin: Origin, distance: int, length: int) -> None:
        struct, index = origin.fields[-1]
        layout = self._shapes.layout.struct_layout(struct)
        ends = [start + size for start, size in zip(layout.offsets, layout.sizes)]
        end = ends[index] - origin.room + distance + length
        if ends[index + 1 :] and end in (*ends[index + 1 :], *layout.offsets[index + 2 :], layout.size):
            self._check(origin, distance, length)
