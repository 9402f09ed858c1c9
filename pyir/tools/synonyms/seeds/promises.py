"""Flags, attributes and assumptions, each added only where it held every time that the program got there."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

from ....ir import AttributeSet, Builder, Call, Cast, FloatType, Function, Instruction, IntType, Type
from ....spec import attributes
from ....spec.opcodes import FLAGS_BY_WORD, OPERATIONS
from .body import is_integer
from .lanes import Operation, fits, float_class, signed, width, wraps
from .machine import Lanes, Machine
from .plan import Plan, constant_of

_FLOATING = ("fadd", "fsub", "fmul", "fdiv", "fneg", "fpext", "fptrunc", "select")
_FAST_MATH: dict[str, Operation] = {"nnan": math.isnan, "ninf": math.isinf, "nsz": lambda number: number == 0}
_SIZES = ("optsize", "minsize")


def _conditions(each: Any) -> Iterator[tuple[str, Operation]]:
    """Each flag, and what it asks of a lane of the result and of the operands."""
    name, source = each.opcode.value, each.operand(0).type
    bits = width(source)
    if name in ("add", "sub", "mul", "shl"):
        yield "nuw", lambda _, a, b: not wraps(name, bits, False, a, b)
        yield "nsw", lambda _, a, b: not wraps(name, bits, True, a, b)
    elif name == "trunc":
        yield "nuw", lambda result, a: result == a
        yield "nsw", lambda _, a: fits(width(each.type), True, signed(bits, a))
    elif name in ("lshr", "ashr"):
        yield "exact", lambda _, a, b: not a % (1 << b)
    elif name in ("udiv", "sdiv"):
        yield "exact", lambda _, a, b: not (a % b if name == "udiv" else signed(bits, a) % signed(bits, b))
    elif name == "or":
        yield "disjoint", lambda _, a, b: not a & b
    elif name in ("zext", "uitofp"):
        yield "nneg", lambda _, a: signed(bits, a) >= 0
    elif name == "icmp":
        yield "samesign", lambda _, a, b: signed(bits, a ^ b) >= 0
    elif name == "getelementptr":  # The machine allows no other addresses.
        yield from (("inbounds", lambda *_: True), ("nuw", lambda *_: True))


def _holding(each: Instruction, runs: list[tuple[Sequence[Any], Any]]) -> Iterator[str]:
    """The flags that change nothing in any of these runs."""
    for word, holds in _conditions(each):
        if all(None in lanes or holds(*lanes) for args, result in runs for lanes in zip(result, *args)):
            yield word
    is_lanewise = isinstance(each, Call) and each.callee.name.startswith("llvm.")
    is_lanewise = is_lanewise and all(arg.type is each.type for arg in each.operands[:-1])
    if each.opcode == "fcmp" or (isinstance(each.type.scalar, FloatType) and (is_lanewise or each.opcode in _FLOATING)):
        floats = [x for args, result in runs for lanes in (result, *args) for x in lanes or () if isinstance(x, float)]
        yield from (word for word, is_barred in _FAST_MATH.items() if not any(map(is_barred, floats)))


def add_flags(plan: Plan, machine: Machine, function: Function) -> None:
    dice, share = plan.dice, plan.dice.pick((0.3, 0.7, 1))
    for each in list(function.instructions):
        runs = machine.seen[each]
        if isinstance(each, Call):
            _sharpen(plan, each, [operands[0] for operands, _ in runs])
        if each.operands:
            allowed = OPERATIONS[each.opcode].flags_in(plan.module.dialect)
            for word in _holding(each, runs):
                if FLAGS_BY_WORD[word] & allowed and dice.chance(share):
                    each.flags = each.flag_bits | FLAGS_BY_WORD[word]
        # What comes of a vector's bits, taken as one number, depends on the byte order.
        is_cast = any(isinstance(value, Cast) and value.opcode == "bitcast" for value in (each, *each.operands))
        if runs and isinstance(each.type, IntType) and each.type.bits > 1 and not is_cast and dice.chance(0.02):
            _assume(plan, each, [result[0] for _, result in runs])


def _sharpen(plan: Plan, call: Call, seen: list[Lanes]) -> None:
    """Makes the one awkward operand of `abs`, `ctlz` or `cttz` give poison, if it never comes."""
    name = call.callee.name.split(".")[1:2]
    if name in (["abs"], ["ctlz"], ["cttz"]) and plan.dice.chance(0.6):
        if (1 << width(call.type) - 1 if name == ["abs"] else 0) not in sum(seen, ()):
            call.set_operand(1, constant_of(plan.types.i1, 1))


def _assume(plan: Plan, value: Instruction, numbers: list[int]) -> None:
    build, predicate = Builder(after=value), plan.dice.pick(("ule", "uge", "sle", "sge"))
    if predicate[0] == "s":
        numbers = [signed(width(value.type), number) for number in numbers]
    build.intrinsic("assume", [build.icmp(predicate, value, (max if predicate[1] == "l" else min)(numbers))])


def _facts(plan: Plan, type: Type, values: Sequence[Lanes]) -> AttributeSet:
    pairs: list[tuple[str, Any]] = [("noundef", None)]
    if type.kind == "pointer":
        pairs += [("nonnull", None), ("align", 16), *[("noalias", None)] * (not plan.arrays_overlap)]
    elif is_integer(type):
        bits = width(type)
        numbers = [signed(bits, lane) for value in values for lane in value]
        if (low := min(numbers)) != (end := signed(bits, (max(numbers) + 1) % (1 << bits))):
            pairs.append(("range", (type.scalar, low, end)))
        if type.kind == "integer" and bits < 64:
            pairs.append((plan.dice.pick(("signext", "zeroext")), None))
    else:
        classes = {float_class(type.scalar.kind, lane) for value in values for lane in value}
        if absent := (plan.dice.bits(8) << 2 | 3) & ~sum(classes):
            pairs.append(("nofpclass", absent))
    release = plan.module.dialect
    return AttributeSet(
        pair for pair in pairs if attributes.BY_NAME[pair[0]].exists_in(release) and plan.dice.chance(0.5)
    )


def add_attributes(plan: Plan, machine: Machine, function: Function) -> None:
    """The calls must all be there, since they have to agree with the function on how values are extended."""
    runs, listed = machine.seen[function], function.attributes
    for position, arg in enumerate(function.args):
        listed = listed.with_param(position, _facts(plan, arg.type, [args[position] for args, _ in runs]))
    if not (type := function.function_type.result).is_aggregate:
        listed = listed.with_result(_facts(plan, type, [result for _, result in runs]))
    for user in function.users:
        assert isinstance(user, Call)
        user.attributes = listed.with_function(AttributeSet())
    sizes = _SIZES[: plan.dice.pick((0, 0, 0, 1, 2))]
    function.attributes = listed.with_function(AttributeSet([*listed.function, *((name, None) for name in sizes)]))
