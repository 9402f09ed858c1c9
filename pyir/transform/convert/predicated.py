"""Predicated vector operations that cannot trap. Their idle lanes are poison, so the plain operation will do."""

from __future__ import annotations

from ...ir import Builder, Call, Function, MetadataAsValue, Value
from ...ir.upgrade.retiring import Rewrite, declare, mangle

_CASTS = "fpext fptosi fptoui fptrunc inttoptr ptrtoint sext sitofp trunc uitofp zext".split()
_OPERATORS = "add and ashr fadd fdiv fmul frem fsub lshr mul or shl sub xor".split()
_NAMESAKES = """abs bitreverse bswap ceil copysign ctlz ctpop cttz fabs floor fma fmuladd fshl fshr is.fpclass llrint
    lrint maximum maxnum minimum minnum nearbyint rint round roundeven sadd.sat smax smin sqrt ssub.sat uadd.sat umax
    umin usub.sat""".split()
_INTRINSICS = {name: name for name in _NAMESAKES} | {"roundtozero": "trunc"}


def unpredicated(function: Function, stem: str) -> Rewrite | None:
    """`stem` has neither "llvm." nor suffixes. The last two arguments are the mask and the length."""
    name = stem.removeprefix("vp.")
    result, *params = function.function_type.subtypes[:-2] or (None,)
    if name == stem or result is None or not params:
        return None
    if name in _CASTS:
        return lambda build, call: build.cast(name, call.args[0], call.type)
    if name in _OPERATORS:
        return lambda build, call: build.binary(name, call.args[0], call.args[1])
    if name == "fneg":
        return lambda build, call: build.fneg(call.args[0])
    if name in ("icmp", "fcmp"):
        return lambda build, call: _comparison(build, call, name)
    if name not in _INTRINSICS:
        return None
    overloads = (result, params[0]) if name.endswith("lrint") else params[:1]
    plain = declare(function.module, mangle(_INTRINSICS[name], *overloads), result, params)
    return lambda build, call: build.call(plain, call.args[:-2])


def _comparison(build: Builder, call: Call, name: str) -> Value:
    left, right, predicate = call.args[:3]
    word = str(predicate.metadata) if isinstance(predicate, MetadataAsValue) else ""
    return build.icmp(word, left, right) if name == "icmp" else build.fcmp(word, left, right)
