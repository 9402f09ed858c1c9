"""Cuts a program that gives a wrong result down to one call of a small function, and adds no undefined behaviour.

An edit stands only if each instruction that is left meets values that it met before, in either byte order. The right
results are then computed afresh, and get a new `main` that checks them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from .... import files
from ....ir import (
    AttributeSet,
    Block,
    Call,
    Function,
    Instruction,
    Module,
    NewParameter,
    Value,
    change_signature,
    constant,
)
from ....reduction import control, signatures
from ....reduction.parts import Edit, definitions, instructions
from ....spec.availability import intrinsic_stem
from ....transform.dead_code import remove_dead_code
from .harness import Harness, Row
from .lanes import Undefined, demand, width
from .machine import Lanes
from .plan import constant_of
from .tracing import HARNESS, Events, Invocation, Trace, are_same, arrays_of


class _Case(NamedTuple):
    """A module that has no harness, and the call to make in it."""

    data: bytes
    function: str
    args: list[Lanes | str]


class _Draft:
    """A copy of a case, to be edited. Each method that yields edits is a pass."""

    def __init__(self, case: _Case) -> None:
        self.module = files.loads(case.data)
        self.function = self.module.functions[case.function]
        self.args = list(case.args)
        self.trace = Trace(self.module, False)

    def run(self, trace: Trace) -> Row:
        variables = self.module.variables
        args = [trace.constant(variables[each]) if isinstance(each, str) else each for each in self.args]
        result = trace.call(self.function, args)
        values = [each for each in self.args if not isinstance(each, str)]
        return Row(values, result, [trace.contents(each) for each in trace.arrays])

    def case(self) -> _Case:
        module = self.module
        remove_dead_code(module)
        for function in reversed(list(module.functions)):  # Callers come after what they call.
            if function is not self.function and not function.is_used:
                function.erase()
        for symbol in [*module.variables, *module.functions]:
            if not (symbol.is_used or symbol is self.function or symbol.name in self.args):
                symbol.erase()
        return _Case(files.encode(module, "bitcode"), self.function.name, self.args)

    def _is_plain(self, value: Value) -> bool:
        """Whether it ran, and the harness can pass and compare what it gave."""
        results = self.trace.results[value]
        return bool(results and width(value.type)) and not any(None in each for each in results)

    def _stand_in(self, old: Instruction, lanes: Lanes) -> Value:
        """An argument, where there can be one, since a constant would be folded."""
        function = self.function
        if old.function is not function:
            return constant_of(old.type, list(lanes))
        change_signature(function, [*function.args, NewParameter(old.type)])
        self.args.append(lanes)
        return function.args[-1]

    def removals(self) -> Iterator[Edit]:
        def replace(each: Instruction) -> None:
            each.replace_with(self._stand_in(each, self.trace.results[each][0]))

        for each in instructions(self.module):
            if not (each.is_used or each.is_terminator):
                yield each.erase
            elif self._is_plain(each) and are_same(self.trace.results[each]):
                yield partial(replace, each)

    def branches(self) -> Iterator[Edit]:
        def remove(block: Block, edges: list[tuple[Block, int]]) -> None:
            if not block.is_erased:
                control.remove_edges(self.module, edges)

        taken = set(self.trace.path)
        for block in dict.fromkeys(block for _, block in self.trace.path):
            if idle := [(block, n) for n, target in enumerate(block.successors) if (block, target) not in taken]:
                yield partial(remove, block, idle)

    def jumps(self) -> Iterator[Edit]:
        if blocks := control.joinable(self.module):
            yield partial(control.join_blocks, self.module, blocks)

    def returns(self) -> Iterator[Edit]:
        def leave(value: Instruction) -> None:
            self.function.attributes = self.function.attributes.with_result(AttributeSet())
            signatures.return_early(self.module, [value])

        return (partial(leave, each) for each in signatures.early_returns(self.module)[::-1] if self._is_plain(each))

    def trips(self) -> Iterator[Edit]:
        """Starts a loop at a later trip. Once the first trip goes wrong, the function can return from it."""

        def skip(header: Block, source: Block, count: int) -> None:
            for phi in header.phis:
                phi.set_operand(phi.blocks.index(source), self._stand_in(phi, self.trace.results[phi][count]))

        for header in self.function.blocks:
            sources = [source for source, block in self.trace.path if source and block is header]
            if sources and sources.count(sources[0]) == 1 and header.phis and all(map(self._is_plain, header.phis)):
                for power in range((len(sources) - 1).bit_length()):
                    yield partial(skip, header, sources[0], 1 << power)

    def promises(self) -> Iterator[Edit]:
        def forget(function: Function, position: int | None) -> None:
            owner: Any
            for owner in (function, *function.users):  # They must agree on how a value is extended.
                old, none = owner.attributes, AttributeSet()
                owner.attributes = old.with_result(none) if position is None else old.with_param(position, none)

        for function in definitions(self.module):
            yield from (partial(forget, function, each.index) for each in function.args if each.attributes)
            if function.attributes.result:
                yield partial(forget, function, None)
            yield from (partial(setattr, each, "flags", 0) for each in function.instructions if each.flag_bits)

    def parameters(self) -> Iterator[Edit]:
        def drop() -> None:
            self.args = [value for value, each in zip(self.args, self.function.args) if each.is_used]
            signatures.drop_parameters(self.module, unused)

        if unused := signatures.unused_parameters(self.module):
            yield drop


# Each pass, and whether several of its edits can be made at once. The last edits are tried first.
_PASSES = (
    (_Draft.branches, True),
    (_Draft.removals, True),
    (_Draft.parameters, False),
    (_Draft.trips, False),
    (_Draft.returns, False),
    (_Draft.jumps, False),
    (_Draft.promises, True),
)


def _first_case(data: bytes, call: Invocation) -> _Case:
    draft = _Draft(_Case(data, call.function, call.args))
    for name in HARNESS:
        draft.module.functions[name].erase()
    for array in arrays_of(draft.module):
        array.initializer = constant(array.value_type, [lanes[0] for lanes in call.arrays[array.name]])
    return draft.case()


def _program(case: _Case, allowed: list[Events]) -> Module:
    """It raises `Undefined` if the case meets new values, or if its results depend on the byte order."""
    draft = _Draft(case)
    module, arrays = draft.module, arrays_of(draft.module)
    rows = [draft.run(Trace(module, bool(order), events)) for order, events in enumerate(allowed)]
    demand(are_same(rows))
    for each in instructions(module):
        each.name = ""
    harness = Harness(module, arrays)
    passed = [module.variables[each] for each in case.args if isinstance(each, str)]
    harness.test(draft.function, passed, rows[:1], list(range(len(arrays))))
    harness.finish()
    return module


def cut_program(program: bytes, fails: Callable[[Module], bool]) -> Module | None:
    """A smaller self-checking program that `fails`, from the bitcode of one that `make_program` gave.

    The result is the last that `fails` accepted, or None if no single call fails by itself.
    """
    whole = files.loads(program)
    for number, each in enumerate(instructions(whole)):
        if not each.type.is_void:
            each.name = f"v{number}"
    traces = [Trace(whole, is_big_endian) for is_big_endian in (False, True)]
    for trace in traces:
        trace.call(whole.functions["main"], [])
    data, allowed = files.encode(whole, "bitcode"), [trace.events for trace in traces]
    tried: set[tuple[bytes, str]] = set()

    def is_better(case: _Case) -> bool:
        if (key := (case.data, repr(case.args))) not in tried:
            tried.add(key)
            with suppress(Undefined):
                return fails(_program(case, allowed))
        return False

    def edits_of(case: _Case, find: Callable[[_Draft], Iterator[Edit]]) -> tuple[_Draft, list[Edit]]:
        draft = _Draft(case)
        draft.run(draft.trace)
        return draft, list(find(draft))

    calls = sorted(traces[0].calls, key=lambda call: call.function)  # A function comes before its callers.
    best, before = next(filter(is_better, map(partial(_first_case, data), calls)), None), None
    if best is None:
        return None
    while best is not before:
        before = best
        for find, can_join in _PASSES:
            size = len(edits_of(best, find)[1]) if can_join else 1
            while size:
                end = len(edits_of(best, find)[1])
                while end > 0:
                    draft, edits = edits_of(best, find)
                    end = min(end, len(edits))
                    for edit in edits[max(0, end - size) : end]:
                        edit()
                    if end and is_better(case := draft.case()):
                        best = case
                    end -= size
                size //= 2
    return _program(best, allowed)


def operations_in(program: Module) -> list[str]:
    """The opcodes and intrinsics of a program, apart from its harness."""
    return sorted(
        {
            intrinsic_stem(each.callee.name, program.dialect)
            if isinstance(each, Call) and each.callee.name.startswith("llvm.")
            else each.opcode.value
            for function in program.functions
            for each in function.instructions
            if function.name not in HARNESS and each.opcode != "ret"
        }
    )
