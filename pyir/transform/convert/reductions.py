"""Reductions of vectors: under the release's name where it compiles them, and otherwise lane by lane."""

from __future__ import annotations

import re
from functools import reduce

from ...ir import Builder, Call, Function, Value, VectorType, constant
from ...ir.upgrade.retiring import Rewrite, declare, mangle
from ...spec.intrinsic_changes import SETTLED_REDUCTIONS, TYPED_REDUCTIONS
from ...spec.opcodes import REASSOC
from .expansions import call_intrinsic, extreme
from .integer_expansions import integer_extreme

_NAME = r"llvm\.(experimental\.)?vector\.reduce\.(v2\.)?(f?add|f?mul|and|x?or|[suf]m(?:ax|in)|fm(?:ax|in)imum)\."
_NEUTRAL = {"fadd": -0.0, "fmul": 1.0}


def reduction(function: Function, release: int) -> Rewrite | None:
    """For a reduction that the release does not take as it stands."""
    match, (result, *params) = re.match(_NAME, function.name), function.function_type.subtypes
    if match is None or len(params) != 1 + (match[3] in _NEUTRAL):
        return None
    vector, operation = params[-1], match[3]
    if not isinstance(vector, VectorType) or any(each is not vector.element for each in (result, *params[:-1])):
        return None
    is_kept = SETTLED_REDUCTIONS.exists_in(release) and bool(match[1])
    if vector.scalable and not is_kept:
        return None

    def rewrite(build: Builder, call: Call) -> Value:
        args = list(call.args)
        if match[1] and not match[2] and operation in _NEUTRAL and call.flags & REASSOC:
            args[0] = constant(result, _NEUTRAL[operation])  # The first form started from it only if it was ordered.
        if is_kept:
            made = build.call(declare(build.module, mangle(f"vector.reduce.{operation}", vector), result, params), args)
            made.flags = call.flags
            return made
        lanes = [*args[:-1], *(build.extractelement(args[-1], lane) for lane in range(vector.count))]
        return reduce(lambda left, right: _combined(build, operation, left, right), lanes)

    return rewrite


def is_foreign_reduction(function: Function, release: int) -> bool:
    """Whether it has one of the experimental names, and not the one that the release gives it."""
    match = re.match(_NAME, function.name)
    if match is None or not match[1]:
        return False
    is_first_form = not match[2] and (match[3] in _NEUTRAL or "." in function.name[match.end() :])
    return SETTLED_REDUCTIONS.exists_in(release) or is_first_form != TYPED_REDUCTIONS.exists_in(release)


def _combined(build: Builder, operation: str, left: Value, right: Value) -> Value:
    if operation.endswith("imum"):
        return extreme(build, left, right, operation == "fmaximum", prefers_nan=True)
    if operation in ("fmax", "fmin"):
        return call_intrinsic(build, f"{operation[1:]}num", left, right)
    if operation.endswith(("max", "min")):
        return integer_extreme(build, operation, left, right)
    return build.binary(operation, left, right)
