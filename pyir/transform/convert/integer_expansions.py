"""Newer intrinsics for integers, written out."""

from __future__ import annotations

import re

from ...ir import Builder, Call, Constant, ConstantExpr, ConstantInt, Function, Value, VectorType, poison, zero
from ...ir.casting import bitcast
from ...ir.upgrade.retiring import Rewrite, declare, immediate, mangle, resize
from ...spec.code_generators import BIT_FIELD_INTRINSICS
from .expansions import everywhere
from .processors import has_feature

_MOST_BITS = 256  # Each bit takes some instructions.


def integer_expansion(function: Function, stem: str) -> Rewrite | None:
    """`stem` has neither "llvm." nor suffixes."""
    if re.fullmatch(r"[su]m(ax|in)", stem):
        return lambda build, call: integer_extreme(build, stem, call.args[0], call.args[1])
    if stem in ("fshl", "fshr"):
        return lambda build, call: _funnel_shift(build, call, stem == "fshl")
    if re.fullmatch(r"[su](add|sub|shl)\.sat", stem):
        return lambda build, call: _saturating(build, call, stem[0] == "s", stem[1:4])
    if re.fullmatch(r"[su](mul|div)\.fix(\.sat)?", stem):
        return lambda build, call: _fixed_point(build, call, stem)
    if stem in ("abs", "ptrmask"):
        return _magnitude if stem == "abs" else _masked_pointer
    if re.fullmatch(r"masked\.[su](div|rem)", stem):
        return lambda build, call: build.binary(
            stem[-4:], call.args[0], build.select(call.args[2], call.args[1], everywhere(call.type, 1))
        )
    if getattr(function.function_type.result.scalar, "bits", 0) > _MOST_BITS:
        return None
    if stem in ("pdep", "pext"):
        return lambda build, call: _bit_field(build, call, stem)
    return _carryless_product if stem == "clmul" else None


def _bit_field(build: Builder, call: Call, stem: str) -> Value:
    """The set bits of the mask pair off with the low bits: `pdep` moves those up to them, and `pext` back."""
    assert call.function is not None
    (value, mask), type = call.args, call.type
    feature, native = BIT_FIELD_INTRINSICS.get((build.module.triple.partition("-")[0], str(type)), ("", ""))
    if native and has_feature(call.function, feature):
        return build.call(declare(build.module, native.format(stem), type, [type, type]), call.args)
    result: Value = zero(type)
    count: Value = zero(type)
    for bit in range(getattr(type.scalar, "bits", 0)):
        here = everywhere(type, bit)
        is_set = build.and_(build.lshr(mask, here), everywhere(type, 1))
        source, target = (count, here) if stem == "pdep" else (here, count)
        result = build.or_(result, build.shl(build.and_(build.lshr(value, source), is_set), target))
        count = build.add(count, is_set)
    return result


def _carryless_product(build: Builder, call: Call) -> Value:
    left, right = call.args
    result: Value = zero(call.type)
    for bit in range(getattr(call.type.scalar, "bits", 0)):
        result = build.xor(result, build.mul(left, build.and_(right, everywhere(call.type, 1 << bit))))
    return result


def integer_extreme(build: Builder, stem: str, left: Value, right: Value) -> Value:
    """For `smax`, `smin`, `umax` and `umin`."""
    return build.select(build.icmp(stem[0] + ("gt" if stem.endswith("max") else "lt"), left, right), left, right)


def _bits(value: Value) -> int:
    return getattr(value.type.scalar, "bits", 0)


def _is_negative(build: Builder, value: Value) -> Value:
    return build.icmp("slt", value, zero(value.type))


def _magnitude(build: Builder, call: Call) -> Value:
    value = call.args[0]
    return build.select(_is_negative(build, value), build.sub(zero(call.type), value), value)


def _funnel_shift(build: Builder, call: Call, is_left: bool) -> Value:
    """No shift may be by the whole width, so the half that can lose all its bits moves in two steps."""
    (high, low, amount), type, bits = call.args, call.type, _bits(call)
    if bits == 1:
        return high if is_left else low
    first = amount.operands[0] if isinstance(amount, Constant) and len(set(amount.operands)) == 1 else amount
    if isinstance(first, ConstantInt) and not isinstance(amount, ConstantExpr):
        up = (first.unsigned if is_left else -first.unsigned) % bits
        if not up:
            return high if is_left else low
        return build.or_(build.shl(high, everywhere(type, up)), build.lshr(low, everywhere(type, bits - up)))
    one, most = everywhere(type, 1), everywhere(type, bits - 1)
    near = build.urem(amount, everywhere(type, bits)) if bits & bits - 1 else build.and_(amount, most)
    far = build.sub(most, near)
    if is_left:
        return build.or_(build.shl(high, near), build.lshr(build.lshr(low, one), far))
    return build.or_(build.shl(build.shl(high, one), far), build.lshr(low, near))


def _saturating(build: Builder, call: Call, is_signed: bool, operation: str) -> Value:
    """For `add`, `sub` and `shl`. A signed result overflows towards the sign of its first operand."""
    (left, right), type = call.args, call.type
    plain = build.binary(operation, left, right)
    overflows: Value
    if operation == "shl":
        overflows = build.icmp("ne", build.binary("ashr" if is_signed else "lshr", plain, right), left)
    elif is_signed:
        other = build.xor(plain if operation == "add" else left, right)
        overflows = _is_negative(build, build.and_(build.xor(plain, left), other))
    else:
        overflows = build.icmp("ult", plain, left) if operation == "add" else build.icmp("ult", left, right)
    limit = everywhere(type, 0 if operation == "sub" else -1)
    if is_signed:
        sign = 1 << _bits(call) - 1
        limit = build.select(_is_negative(build, left), everywhere(type, -sign), everywhere(type, sign - 1))
    return build.select(overflows, limit, plain)


def _fixed_point(build: Builder, call: Call, stem: str) -> Value:
    """It is exact at twice the width, and rounds down as the code generators do."""
    sign, bits, types = stem[0], _bits(call), build.module.types
    wide = types.shaped_like(call.type, types.int(2 * bits))
    left, right = (build.cast("sext" if sign == "s" else "zext", each, wide) for each in call.args[:2])
    scale = everywhere(wide, immediate(call, 2))
    result: Value
    if stem[1:4] == "mul":
        result = build.binary("ashr" if sign == "s" else "lshr", build.mul(left, right), scale)
    else:
        scaled = build.shl(left, scale)
        result = build.binary(f"{sign}div", scaled, right)
        if sign == "s":
            is_inexact = build.icmp("ne", build.mul(result, right), scaled)
            rounded_up = build.and_(is_inexact, _is_negative(build, build.xor(left, right)))
            result = build.sub(result, build.zext(rounded_up, wide))
    if stem.endswith(".sat"):
        limit = 1 << bits - (sign == "s")
        result = integer_extreme(build, f"{sign}min", result, everywhere(wide, limit - 1))
        result = integer_extreme(build, "smax", result, everywhere(wide, -limit)) if sign == "s" else result
    return build.trunc(result, call.type)


def _masked_pointer(build: Builder, call: Call) -> Value:
    """An offset keeps the pointer's provenance, which `inttoptr` would lose."""
    (pointer, mask), module = call.args, build.module
    types, space = module.types, getattr(pointer.type.scalar, "address_space", 0)
    integer = types.shaped_like(mask.type, types.int(module.data_layout.index_bits(space)))
    address = build.ptrtoint(pointer, integer)
    offset = build.sub(build.and_(address, mask if mask.type is integer else resize(build, mask, integer)), address)
    start = bitcast(build, pointer, types.shaped_like(pointer.type, types.pointer(types.i8, space)))
    return bitcast(build, build.gep(types.i8, start, [offset]), call.type)


def overflows_by_lane(function: Function, stem: str) -> Rewrite | None:
    """For the `with.overflow` intrinsics, which once took only scalars."""
    vector, types = function.function_type.params[0], function.module.types
    if not isinstance(vector, VectorType) or vector.scalable:
        return None
    lane = vector.element
    scalar = declare(function.module, mangle(stem, lane), types.struct([lane, types.i1]), [lane, lane])

    def rewrite(build: Builder, call: Call) -> Value:
        pairs = [build.call(scalar, [build.extractelement(each, n) for each in call.args]) for n in range(vector.count)]
        result: Value = poison(call.type)
        for index, type in enumerate(call.type.subtypes):
            part: Value = poison(type)
            for n, pair in enumerate(pairs):
                part = build.insertelement(part, build.extractvalue(pair, index), n)
            result = build.insertvalue(result, part, index)
        return result

    return rewrite
