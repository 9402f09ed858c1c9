"""Between Python floats and the bits of LLVM's floating-point formats."""

from __future__ import annotations

import math

from ..tuples import NamedTuple

# Exponent bits, fraction bits, and whether the leading one is stored.
_FORMATS = {
    "half": (5, 10, False),
    "bfloat": (8, 7, False),
    "float": (8, 23, False),
    "double": (11, 52, False),
    "x86_fp80": (15, 63, True),
    "fp128": (15, 112, False),
    "ppc_fp128": (11, 52, False),  # Of its larger half.
}
_WORD = (1 << 64) - 1
_PAIR_PRECISION = 106  # LLVM rounds to this many bits before it splits a `ppc_fp128` in two doubles.


class Parts(NamedTuple):
    """A finite number is `significand * 2**power`. Otherwise `power` is None, and `significand` the fraction's bits."""

    is_negative: bool
    significand: int
    power: int | None


def fraction_bits(kind: str) -> int:
    """How many bits follow the leading one. The first of them marks a NaN as quiet."""
    return _FORMATS[kind][1]


def to_parts(kind: str, bits: int) -> Parts:
    """A `ppc_fp128` gives those of its larger half."""
    exponent_bits, width, explicit = _FORMATS[kind]
    top = (1 << exponent_bits) - 1
    fraction = bits & (1 << width) - 1
    exponent = bits >> width + explicit & top
    is_negative = bool(bits >> width + explicit + exponent_bits & 1)
    if exponent == top:
        return Parts(is_negative, fraction, None)
    return Parts(is_negative, fraction | bool(exponent) << width, max(exponent, 1) - top // 2 - width)


def to_float(kind: str, bits: int) -> float:
    """The nearest Python float. A NaN loses its payload."""
    if kind == "ppc_fp128":
        return to_float("double", bits & _WORD) + to_float("double", bits >> 64)
    is_negative, significand, power = to_parts(kind, bits)
    try:
        size = (math.nan if significand else math.inf) if power is None else math.ldexp(significand, power)
    except OverflowError:
        size = math.inf
    return math.copysign(size, -is_negative)


def not_finite(kind: str, is_negative: bool, fraction: int = 0) -> int:
    """The bits of infinity, or of the NaN with this fraction."""
    exponent_bits, width, _ = _FORMATS[kind]
    return _pack(kind, is_negative, (1 << exponent_bits) - 1 << width | fraction)


def from_ratio(kind: str, is_negative: bool, numerator: int, denominator: int) -> int:
    """The bits of the nearest number in the format, ties to even."""
    exponent_bits, width, _ = _FORMATS[kind]
    top = (1 << exponent_bits) - 1
    power = numerator.bit_length() - denominator.bit_length()
    power -= numerator << max(-power, 0) < denominator << max(power, 0)
    exponent = max(power + top // 2, 1) if numerator else 1
    shift = width + top // 2 - exponent
    if kind == "ppc_fp128":
        extra = min(_PAIR_PRECISION - width - 1, exponent - 1)
        whole = _rounded(numerator, denominator, shift + extra)
        significand = _rounded(whole, 1, -extra)
        rest, scale = whole - (significand << extra), shift + extra
        low = from_ratio("double", is_negative != (rest < 0), abs(rest) << max(-scale, 0), 1 << max(scale, 0))
    else:
        significand, rest = _rounded(numerator, denominator, shift), 0
    magnitude = min((exponent - 1 << width) + significand, top << width)
    return _pack(kind, is_negative, magnitude) | (low << 64 if rest and magnitude < top << width else 0)


def from_float(kind: str, number: float) -> int:
    """The bits of the nearest number in the format, ties to even."""
    is_negative = math.copysign(1, number) < 0
    if math.isfinite(number):
        return from_ratio(kind, is_negative, *abs(number).as_integer_ratio())
    return not_finite(kind, is_negative, math.isnan(number) << fraction_bits(kind) - 1)


def _rounded(numerator: int, denominator: int, shift: int) -> int:
    """The integer nearest to the ratio times `2**shift`, ties to even."""
    denominator <<= max(-shift, 0)
    whole, rest = divmod(numerator << max(shift, 0), denominator)
    return whole + (2 * rest + (whole & 1) > denominator)


def _pack(kind: str, is_negative: bool, magnitude: int) -> int:
    """`magnitude` is the exponent and the fraction, with no leading one."""
    exponent_bits, width, explicit = _FORMATS[kind]
    if explicit:
        exponent, fraction = divmod(magnitude, 1 << width)
        magnitude = (exponent << 1 | bool(exponent)) << width | fraction
    return is_negative << width + explicit + exponent_bits | magnitude
