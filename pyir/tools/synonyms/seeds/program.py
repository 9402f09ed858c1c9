"""Puts a program together: writes functions, finds inputs on which they are defined, and adds the code that checks."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ....errors import Error
from ....ir import AttributeSet, Function, Module, Type, Value, Variable
from ....spec.releases import DEFAULT
from . import arithmetic, control, memory, vectors
from .body import Body, Recipe, is_integer
from .harness import Harness, Row
from .lanes import Undefined, lane_count, width
from .machine import Lanes, Machine
from .plan import DEFAULT_FEATURES, FEATURES, Plan
from .promises import add_attributes, add_flags

# Each row has the features that its recipes need.
_RECIPES: dict[str, tuple[Recipe, ...]] = {
    "": (arithmetic.cast, arithmetic.cast, arithmetic.freeze),
    "vectors": (
        *(vectors.shuffle, vectors.shuffle, vectors.with_holes, vectors.element, vectors.reduction),
        *(vectors.pairwise, vectors.all_bits, vectors.other_lanes, vectors.whole_vector),
    ),
    "arrays": (memory.load, memory.load, memory.joined_elements),
    "arrays stack": (memory.stack_array,),
    "arrays vectors masked": (memory.masked_load,),
    "stack": (memory.spill,),
    "aggregates": (memory.aggregate,),
    "branches": (control.branch, control.branch),
    "switches": (control.switch,),
    "calls": (control.call, control.call),
    "loops": (control.loop,),
}
_EFFECTS: dict[str, tuple[Recipe, ...]] = {
    "arrays": (memory.store, memory.store, memory.store, memory.unrolled, memory.block_write),
    "arrays vectors masked": (memory.masked_store, memory.masked_store),
}
_ENOUGH_INSTRUCTIONS = 85
_MOST_INSTRUCTIONS = 140  # In one function.
_MOST_FUNCTIONS = 4
_MOST_STILL = 0.35
_MOST_STEPS = 2500  # Of the machine, after which a function gets no more rows.


def make_program(seed: int, release: int = DEFAULT, *, features: Iterable[str] = DEFAULT_FEATURES) -> Module:
    """A small program for LLVM `release`, free of undefined behaviour, that checks the results of its own functions.

    Its `main` returns 0 if they are all right. Otherwise it prints which were wrong, and returns 42. The seed picks
    some of `features`, whose names `pyir seed --help` lists. The same arguments give the same module everywhere.
    """
    allowed = list(features)
    for name in allowed:
        if name not in FEATURES:
            raise Error(f"programs have no feature named {name!r}", note=f"the features are {', '.join(FEATURES)}")
    plan, machine = Plan(seed, release, allowed), Machine()
    recipes = [arithmetic.arithmetic(plan.dice)] * plan.dice.pick((6, 12, 20)) + _chosen(plan, _RECIPES)
    tests: list[tuple[Function, list[Variable], list[Row], list[int]]] = []
    size = 0
    while size < _ENOUGH_INSTRUCTIONS and len(tests) < _MOST_FUNCTIONS:
        body = _write_function(plan, recipes)
        function, arrays = body.function, _passed_arrays(plan)
        before = _snapshot(plan, machine)
        count = len(list(function.instructions))
        rows = _find_rows(body, machine, arrays) if count <= _MOST_INSTRUCTIONS else []
        written = [n for n, old in enumerate(before) if any(row.arrays[n] != old for row in rows)]
        if not (written or any(row.result != rows[0].result for row in rows)) or _is_dull(function, machine):
            _restore(plan, machine, before)
            function.erase()
            continue
        tests.append((function, arrays, rows, written))
        plan.functions.append(function)
        size += count

    harness = Harness(plan.module, plan.arrays)
    for test in tests:
        harness.test(*test)
    harness.finish()
    for function in plan.functions:
        if "flags" in plan:
            add_flags(plan, machine, function)
        if "attributes" in plan:
            add_attributes(plan, machine, function)
    for function in list(plan.module.functions):
        if function.is_declaration and not function.is_used:
            function.erase()
    return plan.module


def _chosen(plan: Plan, table: dict[str, tuple[Recipe, ...]]) -> list[Recipe]:
    return [each for needs, row in table.items() if plan.features.issuperset(needs.split()) for each in row]


def _write_function(plan: Plan, recipes: list[Recipe]) -> Body:
    dice, types = plan.dice, plan.types
    results = [plan.any_type() for _ in range(dice.between(2, 3) if "aggregates" in plan and dice.chance(0.5) else 1)]
    has_loop = "loops" in plan and dice.chance(0.7)
    if has_loop and dice.chance(0.7):
        results[0] = results[0].scalar
    params = [results[0] if dice.chance(0.5) else plan.any_type() for _ in range(dice.pick((2, 2, 3, 3, 4, 5, 9)))]
    pointers = [array.type for array in plan.arrays if plan.passes_arrays]
    type = types.function(types.struct(results) if results[1:] else results[0], [*pointers, *params])
    function = plan.module.add_function(f"f{len(plan.functions)}", type)
    names = ("nounwind", "noinline") if dice.chance(0.75) else ("nounwind",)
    function.attributes = function.attributes.with_function(AttributeSet((name, None) for name in names))

    body = Body(plan, function, recipes, _chosen(plan, _EFFECTS))
    body.fuel = dice.between(2, 5)
    if has_loop:
        body.keep(control.loop(body, results[0]) or body.pool[0])
    for _ in range(dice.below(3 - has_loop)):
        body.fuel = dice.between(1, 4)
        if plan.arrays and dice.chance(0.6):
            body.effect()
        else:
            body.value(dice.pick((results[0], plan.any_type())))
    values = []
    for each in results:
        body.fuel = dice.between(1, 3 if has_loop or results[1:] else 8)
        values.append(body.value(each))
    values[0] = _with_unused(body, values)
    whole = plan.blank(type.result) if results[1:] else values[0]
    for position, value in enumerate(values if results[1:] else ()):
        whole = body.build.insertvalue(whole, value, position)
    body.build.ret(whole)
    return body


def _with_unused(body: Body, results: list[Value]) -> Value:
    """Mixes into the first result whatever would otherwise be dead code."""
    total = results[0]
    for value in body.pool[len(body.inputs) :]:
        if not value.is_used and value not in results:
            name = body.dice.pick(("add", "xor", "sub")) if is_integer(total.type) else "fadd"
            total = body.build.binary(name, total, body.convert(value, total.type))
    return total


def _passed_arrays(plan: Plan) -> list[Variable]:
    arrays = plan.arrays if plan.passes_arrays else []
    if plan.arrays_overlap:
        return [plan.dice.pick([other for other in arrays if other.value_type is each.value_type]) for each in arrays]
    return arrays


def _snapshot(plan: Plan, machine: Machine) -> list[list[Lanes]]:
    return [machine.contents(array)[:] for array in plan.arrays]


def _restore(plan: Plan, machine: Machine, snapshot: list[list[Lanes]]) -> None:
    for array, old in zip(plan.arrays, snapshot):
        machine.contents(array)[:] = old


def _is_dull(function: Function, machine: Machine) -> bool:
    """Whether much of it gave the same value every time, so that a mistake in it would hardly show."""
    seen = [machine.seen[each] for each in function.instructions if width(each.type) and each.opcode != "phi"]
    return sum(all(result == runs[0][1] for _, result in runs) for runs in seen) > _MOST_STILL * len(seen)


def _find_rows(body: Body, machine: Machine, arrays: list[Variable]) -> list[Row]:
    """Runs the function on random inputs, and keeps those on which all that it does is defined."""
    plan, rows = body.plan, list[Row]()
    wanted, last_step = plan.dice.pick((3, 6, 10, 10)), machine.steps + _MOST_STEPS
    are_small = plan.dice.chance(0.2)  # More flags then hold.
    for _ in range(wanted + 4):
        args: list[Lanes] = []
        for each in body.inputs:
            args.append(_input(body, each.type, are_small, args))
        before = _snapshot(plan, machine)
        try:
            result = machine.call(body.function, [*map(machine.constant, arrays), *args])
            rows.append(Row(args, result, _snapshot(plan, machine)))
        except Undefined:
            _restore(plan, machine, before)
        if len(rows) == wanted or (rows[1:] and machine.steps > last_step):
            break
    return rows


def _input(body: Body, type: Type, is_small: bool, earlier: list[Lanes]) -> Lanes:
    dice, scalar, lanes = body.dice, type.scalar, []
    alike = [value for value, other in zip(earlier, body.inputs) if other.type is type]
    for lane in range(lane_count(type)):
        if alike and dice.chance(0.12):
            number = alike[-1][lane]
        elif not is_integer(type):
            number = math.nan if not is_small and dice.chance(0.04) else dice.number(scalar)
        elif is_small:
            number = dice.bits(max(width(type) // 2 - 1, 1))
        elif body.numbers and dice.chance(0.2):
            number = (dice.pick(body.numbers) + dice.pick((-1, 0, 0, 1))) % (1 << width(type))
        else:
            number = dice.bits(width(type)) if dice.chance(0.25) else dice.number(scalar)
        lanes.append(number)
    return tuple(lanes)
