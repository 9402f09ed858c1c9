"""Newer intrinsics that round floats, written out so that they need no library."""

from __future__ import annotations

import math
import re

from ...ir import Builder, Call, Function, Value
from ...ir.upgrade.retiring import Rewrite
from ...spec.intrinsic_changes import WITHOUT_C_LIBRARY
from .expansions import call_intrinsic, everywhere, extreme

_MOST_BITS = 128
_OVERFLOWING_POWERS = {"half": 16, "bfloat": 128, "float": 128}  # From this power of two on, it has only infinity.


def float_expansion(function: Function, stem: str) -> Rewrite | None:
    """`stem` has neither "llvm." nor suffixes."""
    result = function.function_type.result
    if getattr(result, "scalable", False) or any(each.type.scalar.kind == "ppc_fp128" for each in function.args):
        return None
    if stem in ("maximum", "minimum"):
        return lambda build, call: extreme(build, call.args[0], call.args[1], stem == "maximum", prefers_nan=True)
    if stem in ("round", "roundeven"):
        return lambda build, call: _nearest(build, call.args[0], ties_to_even=stem == "roundeven")
    if stem in ("fptosi.sat", "fptoui.sat") and getattr(result.scalar, "bits", 0) <= _MOST_BITS:
        return lambda build, call: _saturated(build, call, stem.removesuffix(".sat"))
    if re.fullmatch("ll?r(ound|int)", stem) and re.match(WITHOUT_C_LIBRARY, function.module.triple):
        return lambda build, call: build.fptosi(
            _nearest(build, call.args[0], ties_to_even=stem.endswith("int")), call.type
        )
    return None


def _nearest(build: Builder, number: Value, *, ties_to_even: bool) -> Value:
    """Every step is exact, so the rounding mode does not matter."""
    half, one = everywhere(number.type, 0.5), everywhere(number.type, 1.0)
    whole = call_intrinsic(build, "trunc", number)
    rest = call_intrinsic(build, "fabs", build.fsub(number, whole))
    goes_away: Value = build.fcmp("oge", rest, half)
    if ties_to_even:
        halved = build.fmul(whole, half)
        is_odd = build.fcmp("one", call_intrinsic(build, "trunc", halved), halved)
        goes_away = build.select(is_odd, goes_away, build.fcmp("ogt", rest, half))
    return build.select(goes_away, build.fadd(whole, call_intrinsic(build, "copysign", one, number)), whole)


def _saturated(build: Builder, call: Call, opcode: str) -> Value:
    number, type, is_signed = call.args[0], call.type, opcode == "fptosi"
    power = getattr(type.scalar, "bits", 0) - is_signed
    limit = 2.0**power if power < _OVERFLOWING_POWERS.get(number.type.scalar.kind, math.inf) else math.inf
    result: Value = build.cast(opcode, number, type)
    for predicate, bound, value in (
        ("oge", limit, (1 << power) - 1),
        ("ole", -limit, -1 << power) if is_signed else ("ole", 0.0, 0),
        ("uno", 0.0, 0),
    ):
        is_beyond = build.fcmp(predicate, number, everywhere(number.type, bound))
        result = build.select(is_beyond, everywhere(type, value), result)
    return result
