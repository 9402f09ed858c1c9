"""Intrinsics that move or number the lanes of a fixed vector, written out."""

from __future__ import annotations

from ...ir import Builder, Call, Function, Value, VectorType, constant, poison
from ...ir.upgrade.retiring import Rewrite, immediate
from .expansions import everywhere


def shuffle_expansion(function: Function, stem: str) -> Rewrite | None:
    """`stem` has neither "llvm." nor suffixes."""
    type, stem = function.function_type.result, stem.removeprefix("experimental.")
    if not isinstance(type, VectorType) or any(getattr(t, "scalable", False) for t in function.function_type.subtypes):
        return None
    count = type.count

    def run(build: Builder, first: Value, second: Value | None, start: int) -> Value:
        return build.shufflevector(first, second, range(start, start + count))

    rewrites: dict[str, Rewrite] = {
        "stepvector": lambda build, call: constant(type, list(range(count))),
        "vector.reverse": lambda build, call: build.shufflevector(call.args[0], None, range(count - 1, -1, -1)),
        "vector.splice": lambda build, call: run(
            build, call.args[0], call.args[1], getattr(call.args[2], "value", 0) % count
        ),
        "vector.extract": lambda build, call: run(build, call.args[0], None, immediate(call, 1)),
        "vector.insert": _insert,
        "get.active.lane.mask": _active_lanes,
    }
    return rewrites.get(stem)


def _insert(build: Builder, call: Call) -> Value:
    whole, part = call.args[:2]
    start, count, length = immediate(call, 2), getattr(whole.type, "count", 0), getattr(part.type, "count", 0)
    spread = build.shufflevector(part, None, [(lane - start) % length for lane in range(count)])
    return build.shufflevector(whole, spread, [lane + count * (0 <= lane - start < length) for lane in range(count)])


def _active_lanes(build: Builder, call: Call) -> Value:
    """A lane is active if its number is less than what is left, which cannot overflow as a sum could."""
    base, end = call.args
    count, bits = getattr(call.type, "count", 0), getattr(base.type, "bits", 0)
    type = build.module.types.vector(base.type, count)
    left = build.select(build.icmp("ult", base, end), build.sub(end, base), everywhere(base.type, 0))
    spread = build.shufflevector(build.insertelement(poison(type), left, 0), None, [0] * count)
    return build.icmp("ult", constant(type, [min(lane, (1 << bits) - 1) for lane in range(count)]), spread)
