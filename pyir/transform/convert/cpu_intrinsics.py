"""Everyday intrinsics of x86 and AArch64 that old releases lack, written as their own Clang wrote them."""

from __future__ import annotations

import re

from ...ir import Builder, Call, Function, Value, VectorType, poison
from ...ir.upgrade.retiring import Rewrite, declare, mangle
from .expansions import everywhere


def cpu_expansion(function: Function, stem: str) -> Rewrite | None:
    """`stem` has neither "llvm." nor suffixes."""
    result, params = function.function_type.result, function.function_type.params
    if re.fullmatch(r"x86\.(addcarry|subborrow)\.(32|64)", stem):
        word = function.module.types.int(int(stem[-2:]))
        is_fit = tuple(params) == (function.module.types.i8, word, word) and tuple(result.subtypes) == tuple(params[:2])
        return _with_carry("add" if "add" in stem else "sub") if is_fit else None
    if not isinstance(result, VectorType) or any(each is not result for each in params):
        return None
    shape = result.scalar.kind == "integer", len(params)
    if re.fullmatch(r"x86\.(sse2|avx2|avx512)\.pavg\.[bw](\.512)?", stem) and shape == (True, 2):
        return _average
    if stem.startswith("x86.fma.vfmaddsub.") and shape == (False, 3):
        return _alternating_fma
    if stem == "aarch64.neon.faddp" and shape == (False, 2):
        return lambda build, call: _call(build, "aarch64.neon.addp", *call.args)
    return None


def _call(build: Builder, stem: str, *args: Value) -> Value:
    type = args[0].type
    return build.call(declare(build.module, mangle(stem, type), type, [type] * len(args)), args)


def _with_carry(opcode: str) -> Rewrite:
    """Any carry but 0 counts as 1. In twice the width, the bit above the word is the next carry or borrow."""

    def rewrite(build: Builder, call: Call) -> Value:
        carry, left, right = call.args
        bits = getattr(left.type, "bits", 0)
        wide = build.module.types.int(2 * bits)
        total = build.binary(opcode, build.zext(left, wide), build.zext(right, wide))
        total = build.binary(opcode, total, build.zext(build.icmp("ne", carry, 0), wide))
        out = build.binary("and", build.trunc(build.lshr(total, bits), carry.type), 1)
        return build.insertvalue(build.insertvalue(poison(call.type), out, 0), build.trunc(total, left.type), 1)

    return rewrite


def _average(build: Builder, call: Call) -> Value:
    """The code generators make one instruction of this form."""
    types = build.module.types
    wide = types.vector(types.int(2 * getattr(call.type.scalar, "bits", 0)), getattr(call.type, "count", 0))
    left, right = (build.zext(each, wide) for each in call.args)
    one = everywhere(wide, 1)
    return build.trunc(build.lshr(build.add(build.add(left, right), one), one), call.type)


def _alternating_fma(build: Builder, call: Call) -> Value:
    """The even lanes subtract."""
    left, right, term = call.args
    count = getattr(call.type, "count", 0)
    even, odd = _call(build, "fma", left, right, build.fneg(term)), _call(build, "fma", left, right, term)
    return build.shufflevector(even, odd, [lane + count * (lane % 2) for lane in range(count)])
