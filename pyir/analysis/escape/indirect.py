"""Calls through pointers, which wait until it is known what they may call.

If that is only allocators and helpers, each is read for this call alone, so that two callers share nothing. Any other
call goes through the slots of the pointer's class, which every function in it has, and which are right for any callee.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...ir import Function, FunctionType
from ...limits import MAX_CALL_ROUNDS, MAX_CALL_TARGETS, MAX_HELPER_COPIES, MAX_HELPER_DEPTH
from .bodies import TRACKED, Bodies
from .graph import Pointer
from .program import Frame


def _signature(type: FunctionType) -> tuple[Any, ...]:
    return type.vararg, *[None if each.kind == "pointer" else each for each in (type.result, *type.params)]


class _Waiting:
    __slots__ = ("call", "frame", "callee", "read")

    def __init__(self, call: Any, frame: Frame, callee: Pointer) -> None:
        self.call = call
        self.frame = frame
        self.callee = callee
        self.read: set[Function] = set()


class IndirectCalls:
    def __init__(
        self, bodies: Bodies, alone: Callable[[Any, Function, Frame], None], by_slots: Callable[[Any, Frame], None]
    ) -> None:
        self._bodies = bodies
        self._graph = bodies.graph
        self._program = program = bodies.program
        self._alone = alone
        self._by_slots = by_slots
        self._separable = {
            each: _signature(each.function_type)
            for each in (*program.helpers, *program.allocators)
            if program.calls_to(each) is None and program.is_address_taken(each)
        }
        self._signatures = set(self._separable.values())
        self._waiting: list[_Waiting] = []
        self._rounds = 0
        self._budget = max(MAX_HELPER_COPIES, program.size // 4)

    def read(self, call: Any, frame: Frame) -> None:
        bodies, graph = self._bodies, self._graph
        callee = self._operand(call, len(call.operands) - 1, frame)
        if any(each.type.kind == "integer" for each in call.args):
            # A size is scaled for every reading of the call, so all must agree on what is called.
            graph.unify(graph.callees.setdefault(call, callee.node), callee.node)
        if _signature(call.function_type) not in self._signatures or self._rounds >= MAX_CALL_ROUNDS:
            self._give_up(call, frame)
            return
        self._waiting.append(_Waiting(call, frame, callee))
        # If the pointer may lead to unknown code, these slots escape with its class. No other call shares them.
        for index, argument in enumerate(call.args):
            if argument.type.kind in TRACKED:
                graph.flow(self._operand(call, index, frame), graph.attach(callee.node))
        if call.type.kind in TRACKED:
            result = bodies.fresh(call.type)
            graph.flow(graph.attach(callee.node), result)
            bodies.define(call, result, frame)

    def _operand(self, call: Any, index: int, frame: Frame) -> Pointer:
        pointer = self._bodies.kept[call, index, frame] = self._bodies.operand(call, index, frame)
        return pointer

    def _give_up(self, call: Any, frame: Frame) -> None:
        self._program.targets[call] = None
        self._by_slots(call, frame)

    def follow(self) -> bool:
        """Reads the callees that have come to light, and says whether there were any."""
        if not self._waiting:
            return False
        classes = self._bodies.symbols.functions_by_class()
        waiting, self._waiting = self._waiting, []
        # All are looked up first, since reading one call merges classes.
        found = [(each, classes.get(each.callee.node.find(), {})) for each in waiting]
        progress = False
        for each, functions in found:
            if len(functions) > len(each.read):
                progress = True
                self._graph.site = each.call
                if not self._read_alone(each, functions):
                    self._give_up(each.call, each.frame)
                    continue
            self._waiting.append(each)
        self._rounds += progress
        return progress

    def _read_alone(self, waiting: _Waiting, functions: dict[Function, None]) -> bool:
        call, program = waiting.call, self._program
        if len(functions) > MAX_CALL_TARGETS or self._rounds >= MAX_CALL_ROUNDS:
            return False
        fresh = [each for each in functions if each not in waiting.read]
        callers = waiting.frame.functions()
        cost = sum(program.helpers.get(each, 0) for each in fresh)
        signature = _signature(call.function_type)
        if cost > self._budget or len(callers) > 2 * MAX_HELPER_DEPTH:
            return False
        if any(self._separable.get(each) != signature or each in callers for each in fresh):
            return False
        self._budget -= cost
        waiting.read.update(fresh)
        if (targets := program.targets.setdefault(call, {})) is not None:
            targets.update(dict.fromkeys(fresh))
        for function in fresh:
            self._alone(call, function, waiting.frame)
        return True
