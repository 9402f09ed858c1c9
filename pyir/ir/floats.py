"""Between Python floats and the bits of LLVM's floating-point formats."""

from __future__ import annotations

import math

# Exponent bits, fraction bits, and whether the leading one is stored.
_FORMATS = {
    "half": (5, 10, False),
    "bfloat": (8, 7, False),
    "float": (8, 23, False),
    "double": (11, 52, False),
    "x86_fp80": (15, 63, True),
    "fp128": (15, 112, False),
}


def to_float(kind: str, bits: int) -> float:
    """The nearest Python float. A NaN loses its payload."""
    if kind == "ppc_fp128":
        return to_float("double", bits & (1 << 64) - 1) + to_float("double", bits >> 64)
    exponent_bits, fraction_bits, explicit = _FORMATS[kind]
    top = (1 << exponent_bits) - 1
    fraction = bits & (1 << fraction_bits) - 1
    exponent = bits >> fraction_bits + explicit & top
    sign = -1.0 if bits >> fraction_bits + explicit + exponent_bits else 1.0
    if exponent == top:
        return math.copysign(math.nan if fraction else math.inf, sign)
    significand = fraction | bool(exponent) << fraction_bits
    try:
        return sign * math.ldexp(significand, max(exponent, 1) - top // 2 - fraction_bits)
    except OverflowError:
        return sign * math.inf


def from_float(kind: str, number: float) -> int:
    """The bits of the nearest number in the format, ties to even."""
    if kind == "ppc_fp128":
        return from_float("double", number)
    exponent_bits, fraction_bits, explicit = _FORMATS[kind]
    top = (1 << exponent_bits) - 1
    if math.isfinite(number):
        mantissa, power = math.frexp(abs(number))
        exponent = max(power - 1 + top // 2, 1) if mantissa else 1
        significand = round(math.ldexp(mantissa, power - exponent + top // 2 + fraction_bits))
        magnitude = min((exponent - 1 << fraction_bits) + significand, top << fraction_bits)
    else:
        magnitude = top << fraction_bits | math.isnan(number) << fraction_bits - 1
    if explicit:
        exponent, fraction = divmod(magnitude, 1 << fraction_bits)
        magnitude = (exponent << 1 | bool(exponent)) << fraction_bits | fraction
    return (math.copysign(1, number) < 0) << fraction_bits + explicit + exponent_bits | magnitude
