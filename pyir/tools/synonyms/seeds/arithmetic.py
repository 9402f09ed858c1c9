"""Recipes that spell out the lines of `idioms`, and that cast."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ....ir import Type, Value
from ....spec.opcodes import OPERATIONS
from . import idioms
from .body import Body, Recipe, is_integer, without_nan
from .dice import Dice
from .idioms import Tree
from .lanes import WITH_OPTION, lane_count, width
from .plan import constant_of

_WORDS = ("bit", "mask", "result", "flag", "narrow", "zext", "sext")


class _Spelling:
    """One use of a line, in which `x` has the type `base`."""

    def __init__(self, body: Body, base: Type) -> None:
        self.body, self.base, self.dice = body, base, body.dice
        bits = width(base)
        wide = 2 * bits if self.dice.chance(0.8) else 1 << (2 * bits).bit_length()
        self.wide = body.types.shaped_like(base, body.types.int(wide))
        self.choices: dict[str, str] = {}
        self.made: dict[tuple[Tree, Type], Value] = {}
        self.variables: list[Value] = []
        self.count = 1 if self.dice.chance(0.75) else lane_count(base)  # How many lanes have constants of their own.
        self.amounts = [self._amount() for _ in range(self.count)]

    def _amount(self) -> int:
        bits = width(self.base)
        return max(1, self.dice.pick((1, 8, bits // 2, bits - 1, self.dice.below(bits), self.dice.below(bits))) % bits)

    def choose(self, tree: Tree) -> Tree:
        if not isinstance(tree, str):
            return tuple(map(self.choose, tree))
        if "|" in tree and tree not in self.choices:
            self.choices[tree] = self.dice.pick(tree.split("|"))
        return self.choices.get(tree, tree)

    def is_possible(self, tree: Any, type: Type) -> bool:
        if isinstance(tree, str):
            return True
        name, plan = tree[0], self.body.plan
        if name == "narrow":
            if width(self.wide) > plan.widest:
                return False
            type = self.wide
        elif name in ("zext", "sext"):
            type = self.base
        elif name not in _WORDS and name not in idioms.PREDICATES:
            if (name in idioms.NEEDS and idioms.NEEDS[name] not in plan) or (name == "bswap" and width(type) % 16):
                return False
            if not (plan.can(name, type) if _is_opcode(name) else self.body.can_call(name, type)):
                return False
        return all(self.is_possible(each, type) for each in tree[1:])

    def spell(self, tree: Tree, type: Type) -> Value:
        if (tree, type) not in self.made:
            made = self._word(tree, type) if isinstance(tree, str) else self._operation(tree, type)
            self.made[tree, type] = made
            # A second use of an inner value is what many a combine forgets.
            if not isinstance(tree, str) and not made.type.is_aggregate and self.dice.chance(0.15):
                self.body.keep(made)
        return self.made[tree, type]

    def _word(self, word: str, type: Type) -> Value:
        body, bits = self.body, width(self.base)
        if word in ("x", "y", "z"):
            value = body.value(type)
            self.variables.append(body.leaf(type, self.variables) if value in self.variables else value)
            return self.variables[-1]
        if word in ("p", "q"):
            return body.condition(type)
        if word in ("C", "D"):
            return body.constant(type)
        if word == "s":
            return body.below(bits, type)
        if word == "N":
            numbers = [self.dice.number(type.scalar) for _ in self.amounts]
            numbers = [each if 0 < each < (1 << bits) - 1 else min(bits, 7) for each in numbers]  # Neither 0 nor -1.
        elif word in ("K", "L"):
            numbers = self.amounts if word == "K" else [self._amount() for _ in self.amounts]
        elif word in idioms.NUMBERS:
            numbers = [idioms.NUMBERS[word](bits, amount) for amount in self.amounts]
        else:
            numbers = [int(word) if is_integer(type) else float(word)]
        return constant_of(type, numbers if numbers[1:] else numbers[0])

    def _operation(self, tree: Any, type: Type) -> Value:
        name, build = tree[0], self.body.build
        inner = self.wide if name == "narrow" else self.base if name in ("zext", "sext") else type
        args: list[Any] = [self.spell(each, inner) for each in tree[1:]]
        if name in idioms.COMMUTATIVE and self.dice.chance(0.25):
            args.reverse()
        if name in ("result", "flag"):
            return build.extractvalue(args[0], int(name == "flag"))
        if name in _WORDS:
            return build.cast({"bit": "zext", "mask": "sext", "narrow": "trunc"}.get(name, name), args[0], type)
        if name in idioms.PREDICATES:
            return (build.icmp if is_integer(type) else build.fcmp)(name, *args)
        if name in ("select", "fneg"):
            return build.select(*args) if args[1:] else build.fneg(*args)
        if _is_opcode(name):
            return build.binary(name, *args)
        if name == "copysign":
            args[1] = without_nan(build, args[1])
        elif name == "is.fpclass":
            args.append(self.dice.bits(8) << 2 | self.dice.pick((0, 3)))
        return build.intrinsic(name, args + [0] * (name in WITH_OPTION), result=type if name[1:] == "cmp" else None)


def _is_opcode(name: str) -> bool:
    return name in OPERATIONS and name != "trunc"  # That one rounds a float here.


def _spell(body: Body, lines: Sequence[Tree], base: Type) -> Value | None:
    spelling = _Spelling(body, base)
    tree = spelling.choose(body.dice.pick(lines))
    return spelling.spell(tree, base) if spelling.is_possible(tree, base) else None


def arithmetic(dice: Dice) -> Recipe:
    """A recipe that favours a few of the idioms."""
    integers = idioms.BASIC + idioms.SHIFTS + dice.some(idioms.INTEGERS, 24) + dice.some(idioms.INTEGERS, 8)
    conditions = idioms.COMPARISONS + dice.some(idioms.CONDITIONS, 8)

    def recipe(body: Body, type: Type) -> Value | None:
        if width(type) > 1:
            return _spell(body, integers if is_integer(type) else idioms.FLOATS, type)
        alike = [each.type for each in body.pool if body.types.shaped_like(each.type, body.types.i1) is type]
        base = body.dice.pick(alike) if alike and body.dice.chance(0.7) else body.plan.type_like(type)
        if width(base) == 1 or body.dice.chance(0.15):
            return _spell(body, idioms.BASIC + idioms.BOOLEANS, type)
        return _spell(body, conditions if is_integer(base) else idioms.FLOAT_CONDITIONS, base)

    return recipe


def cast(body: Body, type: Type) -> Value | None:
    source = body.plan.type_like(type)
    return None if source is type else body.convert(body.value(source), type)


def freeze(body: Body, type: Type) -> Value | None:
    return body.build.freeze(body.value(type)) if body.dice.chance(0.3) and body.plan.can("freeze", type) else None
