"""A function while it is written: the values in reach, and ways to get one of any type from them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from ....ir import Builder, Constant, Function, IntType, Type, Value, VectorType, constant
from .dice import Dice
from .lanes import lane_count, width
from .plan import Plan, constant_of

Recipe = Callable[["Body", Type], Value | None]
"""Builds a value of the type, or returns None if it cannot."""

NOT_NAN = 1234.0


class Counter(NamedTuple):
    """A loop's counter, which stays from 0 to below `bound`."""

    value: Value
    bound: int


def is_integer(type: Type) -> bool:
    return isinstance(type.scalar, IntType)


def without_nan(build: Builder, value: Value) -> Value:
    """The bits of a NaN are not determined, so it is replaced wherever they could show."""
    if is_integer(value.type):
        return value
    return build.select(build.fcmp("uno", value, value), constant_of(value.type, NOT_NAN), value)


class Body:
    def __init__(self, plan: Plan, function: Function, recipes: Sequence[Recipe], effects: Sequence[Recipe]) -> None:
        self.plan, self.types, self.function = plan, plan.types, function
        self.dice: Dice = plan.dice
        self.build = Builder(function.add_block())
        self.recipes, self.effects = recipes, effects
        passed = len(plan.arrays) * plan.passes_arrays
        # Each is a pointer, and the type of the array that it points to.
        pointers: Sequence[Value] = list(function.args)[:passed] or plan.arrays
        self.arrays: list[tuple[Value, Any]] = [(each, array.value_type) for each, array in zip(pointers, plan.arrays)]
        self.inputs = list(function.args)[passed:]
        self.pool: list[Value] = list(self.inputs)
        self.counters: list[Counter] = []
        self.fuel = self.depth = 0
        self.is_plain = False  # Within code that is meant for a vectoriser, which gives up on vectors and calls.
        self.numbers: list[int] = []  # Those that the code compares with, which make good inputs.

    @contextmanager
    def scope(self) -> Iterator[None]:
        """For code that does not dominate what follows it."""
        pool, arrays, counters, is_plain = self.pool[:], self.arrays[:], self.counters[:], self.is_plain
        yield
        self.pool, self.arrays, self.counters, self.is_plain = pool, arrays, counters, is_plain

    def value(self, type: Type) -> Value:
        """A new value while the fuel lasts, and otherwise an old one."""
        if self.fuel <= 0 or self.dice.chance(0.17 * self.depth):
            return self.leaf(type)
        self.fuel -= 1
        self.depth += 1
        made = self._first(self.recipes, type) or self.leaf(type)
        self.depth -= 1
        return self.keep(made)

    def effect(self) -> None:
        """Writes to memory, if the program has any."""
        self._first(self.effects, self.types.void)

    def _first(self, recipes: Sequence[Recipe], type: Type) -> Value | None:
        tries = (self.dice.pick(recipes)(self, type) for _ in range(10 * bool(recipes)))
        return next((made for made in tries if made is not None), None)

    def keep(self, value: Value) -> Value:
        if value not in self.pool:
            self.pool.append(value)
        return value

    def leaf(self, type: Type, besides: Sequence[Value] = ()) -> Value:
        """An existing value, converted if need be. Recent and unused ones are preferred."""
        pool = [each for each in self.pool if each not in besides] or self.pool
        if self.is_plain:
            pool = [each for each in pool if each.type.kind != "vector"] or pool
        same = [each for each in pool if each.type is type]
        unused = [each for each in same or pool if not each.is_used]
        if unused and self.dice.chance(0.8):
            pool = unused
        elif same and self.dice.chance(0.9):
            pool = same
        else:  # A condition holds too little to make a number of.
            pool = [each for each in pool if width(each.type) > 1] or pool
        return self.keep(self.convert(self.dice.pick(pool[-4:] if self.dice.chance(0.5) else pool), type))

    def operand(self, type: Type, *, constants: float, is_new: bool = True) -> Value:
        """A value, or at that rate a constant."""
        return self.constant(type) if self.dice.chance(constants) else self.value(type) if is_new else self.leaf(type)

    def condition(self, model: Type | None = None) -> Value:
        """An `i1`, or a vector of them as long as `model`."""
        return self.value(self.types.shaped_like(model or self.types.i1, self.types.i1))

    def constant(self, type: Type) -> Constant:
        numbers = [self.dice.number(type.scalar) for _ in range(1 if self.dice.chance(0.6) else lane_count(type))]
        self.numbers += numbers[:1] * is_integer(type)
        return constant_of(type, numbers if numbers[1:] else numbers[0])

    def below(self, bound: int, type: Type) -> Value:
        """A variable number from 0 to `bound - 1`, which the type must hold."""
        value = self.leaf(type)
        if bound & bound - 1 and self.dice.chance(0.4):
            if self.dice.chance(0.5) and "division" in self.plan and self.plan.can("urem", type):
                return self.build.urem(value, constant_of(type, bound))
            is_below = self.build.icmp("ult", value, constant_of(type, bound))
            return self.build.select(is_below, value, constant_of(type, bound - 1))
        return self.build.and_(value, constant_of(type, (1 << bound.bit_length() - 1) - 1))

    def index(self, bound: int) -> Value:
        """A constant or a variable that is below `bound`."""
        type = self.dice.pick((self.types.i32, self.types.i64))
        return self.below(bound, type) if self.dice.chance(0.35) else constant_of(type, self.dice.below(bound))

    def can_call(self, name: str, result: Type, source: Type | None = None) -> bool:
        return "intrinsics" in self.plan and self.plan.can(f"llvm.{name}", result, source)

    def shuffle(self, left: Value, right: Value | None, mask: Sequence[int | None]) -> Value:
        i32 = self.types.i32
        picks = [self.plan.blank(i32) if at is None else at for at in mask]
        mask_value = constant(self.types.vector(i32, len(picks)), picks)
        return self.build.shufflevector(left, right or self.plan.blank(left.type), mask_value)

    def splat(self, value: Value, count: int) -> Value:
        first = self.build.insertelement(self.plan.blank(self.types.vector(value.type, count)), value, 0)
        return self.shuffle(first, None, [0] * count)

    def convert(self, value: Value, type: Type) -> Value:
        if lane_count(value.type) > lane_count(type):
            return self._cast(self._reshape(value, type), type)
        return self._reshape(self._cast(value, self.types.shaped_like(value.type, type.scalar)), type)

    def _reshape(self, value: Value, model: Type) -> Value:
        have, want = lane_count(value.type), lane_count(model)
        if not isinstance(model, VectorType):
            return self.build.extractelement(value, self.index(have)) if value.type.kind == "vector" else value
        if value.type.kind != "vector":
            if self.dice.chance(0.7):
                return self.splat(value, want)
            return self.build.insertelement(self.constant(model), value, self.dice.below(want))
        start = self.dice.pick((0, max(have - want, 0), self.dice.below(have)))
        return value if have == want else self.shuffle(value, None, [(start + n) % have for n in range(want)])

    def _cast(self, value: Value, type: Type) -> Value:
        source, build, dice = value.type, self.build, self.dice
        grows = width(type) > width(source)
        if source is type:
            return value
        if width(type) == 1 and not (is_integer(source) and dice.chance(0.2)):
            if is_integer(source):
                return build.icmp(dice.pick(("eq", "ult", "ugt", "slt", "sgt")), value, self.constant(source))
            return build.fcmp(dice.pick(("olt", "ogt", "ule", "uge")), value, self.constant(source))
        if is_integer(source) and is_integer(type):
            return build.cast(dice.pick(("zext", "sext")) if grows else "trunc", value, type)
        if not is_integer(source) and not is_integer(type):
            return build.cast("fpext" if grows else "fptrunc", value, type)
        bits = self.types.shaped_like(type, self.types.int(width(type if is_integer(source) else source)))
        opcode = dice.pick(("sitofp", "uitofp") if is_integer(source) else ("fptosi", "fptoui"))
        if dice.chance(0.15) or not self.plan.can(opcode, type, source):
            if is_integer(source):
                return without_nan(build, build.bitcast(self._cast(value, bits), type))
            return self._cast(build.bitcast(without_nan(build, value), bits), type)
        if is_integer(source):
            return build.cast(opcode, value, type)
        if dice.chance(0.4) and self.can_call(f"{opcode}.sat", type, source):
            return build.intrinsic(f"{opcode}.sat", [value], result=type)
        limit = float(1 << min(width(type) - (opcode == "fptosi"), 1000))
        is_above = build.fcmp("ogt", value, constant_of(source, -limit if opcode == "fptosi" else -1.0))
        is_within = build.and_(is_above, build.fcmp("olt", value, constant_of(source, limit)))
        return build.cast(opcode, build.select(is_within, value, constant_of(source, 0.0)), type)
