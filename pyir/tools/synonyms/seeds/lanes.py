"""What each operation makes of one lane. An integer is held unsigned, and any NaN stands for every quiet one."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

from ....ir import IntType, Type, VectorType
from ....ir.floats import fraction_bits, from_float, from_ratio, to_float, to_parts

Operation = Callable[..., Any]

# The intrinsics whose last argument is a constant. Where it is 0, they are defined for all operands.
WITH_OPTION = ("abs", "ctlz", "cttz", "smul.fix.sat", "umul.fix.sat")
# The operations that programs apply to vectors with lanes of poison.
CARRY_POISON = ("add", "sub", "mul", "and", "or", "xor", "fadd", "fsub", "fmul")


class Undefined(Exception):
    """The Language Reference allows more than one outcome, or none."""


def demand(holds: object) -> bool:
    if not holds:
        raise Undefined
    return True


def width(type: Type) -> int:
    """The bits of one lane."""
    bits: int = getattr(type.scalar, "bits", 0)
    return bits


def lane_count(type: Type) -> int:
    return type.count if isinstance(type, VectorType) else 1


def signed(bits: int, number: int) -> int:
    return number - (number >> bits - 1 << bits)


def rounded(kind: str, number: float) -> float:
    """A double has over twice the digits of the smaller formats, so rounding by way of one gives the same result."""
    return number if kind == "double" else to_float(kind, from_float(kind, number))


def _nearest(kind: str, number: int | Fraction) -> float:
    return to_float(kind, from_ratio(kind, number < 0, abs(number.numerator), number.denominator))


def _clamp(bits: int, is_signed: bool, number: Any) -> Any:
    low = -(1 << bits - 1) * is_signed
    return max(low, min(number, low + (1 << bits) - 1))


def fits(bits: int, is_signed: bool, number: int) -> bool:
    return bool(_clamp(bits, is_signed, number) == number)


def _quotient(bits: int, left: int, right: int) -> int:
    demand(right and fits(bits, True, left // right))
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


def _amount(bits: int, amount: int) -> int:
    amount %= 1 << bits
    demand(amount < bits)
    return amount


def _places(mask: int) -> list[int]:
    return [place for place in range(mask.bit_length()) if mask >> place & 1]


# Each takes the operands' width first. The result is then wrapped to its type.
_UNSIGNED: dict[str, Operation] = {
    "add": lambda w, a, b: a + b,
    "sub": lambda w, a, b: a - b,
    "mul": lambda w, a, b: a * b,
    "and": lambda w, a, b: a & b,
    "or": lambda w, a, b: a | b,
    "xor": lambda w, a, b: a ^ b,
    "shl": lambda w, a, b: a << _amount(w, b),
    "lshr": lambda w, a, b: a >> _amount(w, b),
    "udiv": lambda w, a, b: demand(b) and a // b,
    "urem": lambda w, a, b: demand(b) and a % b,
    "trunc": lambda w, a: a,
    "zext": lambda w, a: a,
    "umin": lambda w, a, b: min(a, b),
    "umax": lambda w, a, b: max(a, b),
    "ucmp": lambda w, a, b: (a > b) - (a < b),
    "uadd.sat": lambda w, a, b: _clamp(w, False, a + b),
    "usub.sat": lambda w, a, b: _clamp(w, False, a - b),
    "ushl.sat": lambda w, a, b: _clamp(w, False, a << _amount(w, b)),
    "umul.fix.sat": lambda w, a, b: _clamp(w, False, a * b),  # With a scale, the rounding would be unspecified.
    "fshl": lambda w, a, b, c: (a << w | b) << c % w >> w,
    "fshr": lambda w, a, b, c: (a << w | b) >> c % w,
    "ctpop": lambda w, a: a.bit_count(),
    "ctlz": lambda w, a: w - a.bit_length(),
    "cttz": lambda w, a: (a & -a).bit_length() - 1 if a else w,
    "bswap": lambda w, a: int.from_bytes(a.to_bytes(w // 8, "little"), "big"),
    "bitreverse": lambda w, a: int(f"{a:0{w}b}"[::-1], 2),
    "clmul": lambda w, a, b: reduce(operator.xor, (a << place for place in _places(b)), 0),
    "pdep": lambda w, a, b: sum((a >> n & 1) << place for n, place in enumerate(_places(b))),
    "pext": lambda w, a, b: sum((a >> place & 1) << n for n, place in enumerate(_places(b))),
}
_SIGNED: dict[str, Operation] = {
    "ashr": _UNSIGNED["lshr"],
    "sdiv": _quotient,
    "srem": lambda w, a, b: a - _quotient(w, a, b) * b,
    "sext": _UNSIGNED["zext"],
    "smin": _UNSIGNED["umin"],
    "smax": _UNSIGNED["umax"],
    "scmp": _UNSIGNED["ucmp"],
    "abs": lambda w, a: abs(a),
    "sadd.sat": lambda w, a, b: _clamp(w, True, a + b),
    "ssub.sat": lambda w, a, b: _clamp(w, True, a - b),
    "sshl.sat": lambda w, a, b: _clamp(w, True, a << _amount(w, b)),
    "smul.fix.sat": lambda w, a, b: _clamp(w, True, a * b),
}


def wraps(name: str, bits: int, is_signed: bool, left: int, right: int) -> bool:
    """Whether an `add`, `sub`, `mul` or `shl` overflows."""
    if is_signed:
        left, right = signed(bits, left), signed(bits, right)
    return not fits(bits, is_signed, _UNSIGNED[name](bits, left, right))


def _divide(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _extreme(choose: Operation, skips_nan: bool, orders_zeros: bool = True) -> Operation:
    def operation(left: float, right: float) -> Any:
        if math.isnan(left) or math.isnan(right):
            return (right if math.isnan(left) else left) if skips_nan else math.nan
        demand(orders_zeros or left != right or math.copysign(1, left) == math.copysign(1, right))
        return choose(left, right, key=lambda each: (each, math.copysign(1, each)))

    return operation


def _whole(choose: Operation) -> Operation:
    return lambda a: math.copysign(choose(a), a) if math.isfinite(a) else a


def _fused(kind: str, left: float, right: float, addend: float) -> float:
    if not (math.isfinite(left) and math.isfinite(right)):
        return left * right + addend
    if not math.isfinite(addend):
        return addend
    exact = Fraction(left) * Fraction(right) + Fraction(addend)
    return _nearest(kind, exact) if exact else left * right + addend


_FLOAT: dict[str, Operation] = {
    "fadd": operator.add,
    "fsub": operator.sub,
    "fmul": operator.mul,
    "fdiv": _divide,
    "frem": lambda a, b: math.fmod(a, b) if math.isfinite(a) and b else math.nan,
    "fneg": operator.neg,
    "fabs": abs,
    "fpext": float,
    "fptrunc": float,
    "copysign": lambda a, b: demand(not math.isnan(b)) and math.copysign(a, b),
    "sqrt": lambda a: math.sqrt(a) if a >= 0 else math.nan,
    "minimum": _extreme(min, skips_nan=False),
    "maximum": _extreme(max, skips_nan=False),
    "minimumnum": _extreme(min, skips_nan=True),
    "maximumnum": _extreme(max, skips_nan=True),
    "minnum": _extreme(min, skips_nan=True, orders_zeros=False),
    "maxnum": _extreme(max, skips_nan=True, orders_zeros=False),
    "floor": _whole(math.floor),
    "ceil": _whole(math.ceil),
    "trunc": _whole(math.trunc),
    "rint": _whole(round),
    "nearbyint": _whole(round),
    "round": _whole(lambda a: math.floor(abs(Fraction(a)) + Fraction(1, 2))),
}


def float_class(kind: str, number: float) -> int:
    """Its bit in the mask of `is.fpclass`. A NaN has both of theirs."""
    if math.isnan(number):
        return 3
    is_negative, significand, power = to_parts(kind, from_float(kind, number))
    size = 3 if power is None else bool(significand) + (significand >> fraction_bits(kind))
    return 1 << (5 - size if is_negative else 6 + size)


def comparison(predicate: str, type: Type) -> Operation:
    if isinstance(type, IntType):
        test, bias = getattr(operator, predicate[-2:]), (predicate[0] == "s") << type.bits - 1
        return lambda a, b: int(test(a ^ bias, b ^ bias))
    ordered = {"ord": lambda a, b: True, "uno": lambda a, b: False}.get(predicate) or getattr(operator, predicate[1:])
    return lambda a, b: int(predicate[0] == "u" if math.isnan(a) or math.isnan(b) else ordered(a, b))


def operation(name: str, source: Type, result: Type) -> Operation:
    """For an opcode or an intrinsic, by the scalar types of its first operand and its result."""
    bits, kind, mask = width(source), result.kind, (1 << width(result)) - 1
    if name in ("sitofp", "uitofp"):
        return lambda a: _nearest(kind, signed(bits, a) if name[0] == "s" else a)
    if name.startswith(("fptosi", "fptoui")):
        return lambda a: _to_integer(width(result), name[4] == "s", name.endswith(".sat"), a) & mask
    if name == "fma":
        return lambda a, b, c: _fused(kind, a, b, c)
    if not isinstance(source, IntType):
        exact = _FLOAT[name]
        return lambda *lanes: rounded(kind, exact(*lanes))
    if name in _SIGNED:
        exact = _SIGNED[name]
        return lambda *lanes: exact(bits, *[signed(bits, lane) for lane in lanes]) & mask
    exact = _UNSIGNED[name]
    return lambda *lanes: exact(bits, *lanes) & mask


def _to_integer(bits: int, is_signed: bool, saturates: bool, number: float) -> int:
    if saturates:
        return 0 if math.isnan(number) else int(_clamp(bits, is_signed, number))
    demand(math.isfinite(number) and fits(bits, is_signed, int(number)))
    return int(number)


def reinterpreted(lanes: tuple[Any, ...], source: Type, result: Type) -> tuple[Any, ...]:
    """A `bitcast` as a little-endian target does it. No program lets the order show."""
    if not isinstance(source.scalar, IntType):
        lanes = tuple(demand(not math.isnan(lane)) and from_float(source.scalar.kind, lane) for lane in lanes)
    whole, bits = sum(lane << n * width(source) for n, lane in enumerate(lanes)), width(result)
    parts = tuple(whole >> n * bits & (1 << bits) - 1 for n in range(lane_count(result)))
    return parts if isinstance(result.scalar, IntType) else tuple(to_float(result.scalar.kind, part) for part in parts)
