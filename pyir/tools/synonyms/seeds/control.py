"""Recipes with branches, switches, loops and calls."""

from __future__ import annotations

from ....ir import Block, Instruction, MDTuple, Type, Value, ValueAsMetadata
from .body import Body, Counter, is_integer
from .lanes import width
from .memory import load
from .plan import constant_of

_HINTS = {"vectorize.width": (2, 4, 4, 8, 16), "interleave.count": (1, 2, 4), "unroll.count": (2, 3, 4, 8)}


def _arm(body: Body, type: Type, block: Block, join: Block, constants: float) -> tuple[Value, Block]:
    body.build.move_to(block)
    with body.scope():
        if body.dice.chance(0.2) and body.fuel > 0:
            body.effect()
        value = body.operand(type, constants=constants)
    body.build.br(join)
    return value, body.build.block


def branch(body: Body, type: Type) -> Value:
    build, condition = body.build, body.condition()
    then, join = body.function.add_block(), body.function.add_block()
    if body.dice.chance(0.4):
        incoming = [(body.leaf(type), build.block)]
        build.cond_br(condition, then, join)
    else:
        otherwise = body.function.add_block()
        build.cond_br(condition, then, otherwise)
        incoming = [_arm(body, type, otherwise, join, 0.2)]
    incoming.append(_arm(body, type, then, join, 0))
    return _join(body, type, join, incoming)


def _join(body: Body, type: Type, block: Block, incoming: list[tuple[Value, Block]]) -> Value:
    if block is not (last := list(body.function.blocks)[-1]):
        block.move_after(last)
    body.build.move_to(block)
    return body.build.phi(type, incoming)


def switch(body: Body, type: Type) -> Value:
    """Dense or sparse. With constants in every arm it may become a table."""
    dice, selector_type = body.dice, body.plan.scalar_type(integer=True)
    bits, count = width(selector_type), dice.between(2, 9)
    is_bounded = bits > 4 and dice.chance(0.6)
    selector = body.below(dice.pick((4, 8, 16)), selector_type) if is_bounded else body.value(selector_type)
    first, step = (0, 1) if is_bounded else (dice.pick((0, -2, dice.number(selector_type))), dice.pick((1, 1, 2, 64)))
    is_sparse = not is_bounded and dice.chance(0.3)
    numbers = [dice.number(selector_type) if is_sparse else first + step * n for n in range(count)]
    cases = list(dict.fromkeys(number % (1 << bits) for number in numbers if dice.chance(0.85)))
    body.numbers += cases
    arms = [body.function.add_block() for _ in range(dice.between(2, 5))]
    body.build.switch(selector, arms[0], [(case, arms[1 + n % (len(arms) - 1)]) for n, case in enumerate(cases)])
    join, constants = body.function.add_block(), dice.pick((0.3, 1))
    return _join(body, type, join, [_arm(body, type, arm, join, constants) for arm in arms])


def _accumulate(body: Body, total: Value, counter: Value) -> Value:
    """A reduction that vectorisers know, or now and then any recurrence."""
    build, dice, type = body.build, body.dice, total.type
    way = dice.pick(("plain", "plain", "plain", "extreme", "conditional", "last", "index", "any"))
    if way == "any":
        body.keep(total)
    if way == "index" and is_integer(type):
        return build.select(body.condition(), body.convert(counter, type), total)
    value = body.value(type)
    if way == "last":
        return build.select(body.condition(), value, total)
    if way == "extreme" and is_integer(type):
        return build.select(build.icmp(dice.pick(("slt", "sgt", "ult", "ugt")), value, total), value, total)
    names = ("add", "add", "add", "sub", "xor", "or", "and", "mul") if is_integer(type) else ("fadd", "fsub", "fmul")
    combined = build.binary(dice.pick(names), total, value)
    return build.select(body.condition(), combined, total) if way == "conditional" else combined


def loop(body: Body, type: Type) -> Value | None:
    build, dice, plan = body.build, body.dice, body.plan
    if body.counters[1:] or (body.counters and body.counters[0].bound > 12):
        return None
    is_plain = type.kind != "vector" and dice.chance(0.8)
    longest = plan.array_length // dice.pick((1, 1, 2, 3)) - dice.below(4)
    bound = dice.between(2, 4) if body.counters else longest if is_plain else dice.between(2, 7)
    counter_type = body.types.int(dice.pick((8, 16, 32, 32, 32, 64, 64, 64)))
    trips: Value = constant_of(counter_type, bound)
    if dice.chance(0.6):
        trips = build.sub(trips, body.below(min(bound, dice.pick((4, 16, 64))), counter_type))
    counts_down = dice.chance(0.2)
    first = build.add(trips, -1) if counts_down else constant_of(counter_type, 0)
    starts = [body.operand(type, constants=0.5, is_new=False)]
    if dice.chance(0.4):  # A second induction, or a value from the last trip.
        starts.append(body.leaf(plan.type_like(type)))
    before, header, done = build.block, body.function.add_block(), body.function.add_block()
    build.br(header)
    build.move_to(header)
    counter = build.phi(counter_type, [(first, before)])
    total, *carried = (build.phi(start.type, [(start, before)]) for start in starts)
    exits = []
    with body.scope():
        body.is_plain, body.fuel, depth, body.depth = is_plain, max(body.fuel, 3), body.depth, 1
        body.counters.append(Counter(counter, bound))
        body.pool += [counter, *carried]
        for _ in range(dice.between(1, 2) * bool(body.arrays)):
            body.keep(load(body, body.types.shaped_like(type, dice.pick(body.arrays)[1].element)) or counter)
        if not body.arrays:  # Otherwise little would change from trip to trip.
            name = dice.pick(("add", "mul", "xor")) if is_integer(type) else "fmul"
            body.keep(build.binary(name, body.leaf(type), body.convert(counter, type)))
        if dice.chance(0.12):
            condition, rest = body.condition(), body.function.add_block()
            exits.append((total if dice.chance(0.5) else body.leaf(type), build.block))
            build.cond_br(condition, done, rest)
            build.move_to(rest)
        for _ in range(dice.pick((0, 0, 1, 1, 2))):
            body.effect()
        result = _accumulate(body, total, counter)
        following = [result]
        for each in carried:
            is_induction = is_integer(each.type) and dice.chance(0.5)
            following.append(
                build.add(each, body.constant(each.type)) if is_induction else body.leaf(each.type, [each])
            )
        body.depth = depth
    step = build.add(counter, -1 if counts_down else 1)
    if counts_down:
        again = build.icmp(dice.pick(("sgt", "ne")), counter, 0)
    else:
        again = build.icmp(dice.pick(("ult", "slt", "ne")), step, trips)
    for phi, value in zip((counter, total, *carried), (step, *following)):
        phi.add_incoming(value, build.block)
    _hint(body, build.cond_br(again, header, done))
    return _join(body, type, done, [*exits, (result, build.block)])


def _hint(body: Body, latch: Instruction) -> None:
    # Asking for vectors also allows a sum of floats to be reordered.
    names = [name for name in _HINTS if name == "unroll.count" or not body.plan.floats]
    if "loop-hints" in body.plan and (names := [name for name in names if body.dice.chance(0.5)]):
        counts = [ValueAsMetadata(constant_of(body.types.i32, body.dice.pick(_HINTS[name]))) for name in names]
        node = MDTuple([None, *(MDTuple([f"llvm.loop.{name}", n]) for name, n in zip(names, counts))], distinct=True)
        node[0] = latch.metadata["llvm.loop"] = node


def call(body: Body, type: Type) -> Value | None:
    plan = body.plan
    if not plan.functions or body.counters:
        return None
    callee = body.dice.pick(plan.functions)
    arrays = [pointer for pointer, _ in body.arrays[: len(plan.arrays) * plan.passes_arrays]]
    params = callee.function_type.params[len(arrays) :]
    args = [body.operand(each, constants=0.25, is_new=body.dice.chance(0.3)) for each in params]
    result: Value = body.build.call(callee, arrays + args)
    if result.type.is_aggregate:
        result = body.build.extractvalue(result, body.dice.below(len(result.type.subtypes)))
    return body.convert(result, type)
