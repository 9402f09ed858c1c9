"""What a newer intrinsic stands for, in older terms."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import reduce

from ...ir import (
    AttributeSet,
    Builder,
    Call,
    ConstantInt,
    ConstantSplat,
    Function,
    Type,
    Value,
    VectorType,
    constant,
    poison,
    zero,
)
from ...ir.casting import bitcast
from ...ir.floats import from_float
from ...ir.upgrade.retiring import Rewrite, declare, immediate, mangle, resize
from ...spec import code_generators
from ...spec.packed_attributes import FP_CLASSES
from .renamed import intrinsic_name

# The C library's function of each name does the same, and is what a code generator would call.
_LIBRARY = {
    **{
        name: name
        for name in """acos asin atan atan2 ceil cos cosh exp exp10 exp2 floor fma ldexp llrint llround log log10 log2
        lrint lround nearbyint pow rint round roundeven sin sinh sqrt tan tanh trunc""".split()
    },
    "maxnum": "fmax",
    "minnum": "fmin",
}
_LIBRARY_SUFFIXES = {"float": "f", "double": "", "x86_fp80": "l"}
_FRACTION_BITS = {"half": 10, "bfloat": 7, "float": 23, "double": 52, "x86_fp80": 63, "fp128": 112}


def expansion(function: Function, name: str) -> Rewrite | None:
    """None if there is no equivalent. `name` lacks its "llvm."."""
    stem, signature = name.split(".")[0], function.function_type
    operand = signature.params[0] if signature.params else signature.result
    if name.startswith(("threadlocal.address", "preserve.static.offset")):
        return lambda build, call: call.args[0]
    if name.startswith(("allow.runtime.check", "allow.ubsan.check")):
        return lambda build, call: constant(call.type, 1)
    if name.startswith(("fake.use", "coro.dead")):
        return lambda build, call: None
    if stem in ("scmp", "ucmp"):
        return lambda build, call: _three_way_comparison(build, call, stem[0])
    if stem in ("maximumnum", "minimumnum") and operand.scalar.kind in _FRACTION_BITS:
        return lambda build, call: extreme(build, call.args[0], call.args[1], stem == "maximumnum", prefers_nan=False)
    if (
        name.startswith("is.fpclass")
        and operand.scalar.kind in _FRACTION_BITS
        and not getattr(operand, "scalable", False)
    ):
        return _classification
    if name.removeprefix("experimental.").startswith("vector.partial.reduce.add"):
        return _partial_sum
    if name.startswith("experimental.cttz.elts"):
        return _first_active_lane
    if name.startswith("experimental.vector.extract.last.active"):
        return last_active_element
    if name.startswith("experimental.constrained."):
        return library_expansion(function, name.split(".")[2])
    if name.startswith(("vector.splice.left", "vector.splice.right")):
        return _splice(function, name.startswith("vector.splice.left"))
    if woven := re.match(r"(?:experimental\.)?vector\.(de)?interleave\d", name):
        return None if getattr(operand, "scalable", True) else _deinterleave if woven[1] else _interleave
    if name.startswith("public.type.test"):
        return _calling(function, "llvm.type.test")
    if name.startswith(("memcpy.inline", "memset.inline")):
        return _byte_by_byte
    return library_expansion(function, stem)


def library_expansion(function: Function, stem: str) -> Rewrite | None:
    """A call to the C library for a mathematical intrinsic, if the target's library has the function."""
    signature, module = function.function_type, function.module
    operand = signature.params[0] if signature.params else signature.result
    suffix = _library_suffix(operand.scalar.kind, module.triple)
    if suffix is None or getattr(operand, "scalable", False):
        return None
    if re.match(code_generators.WINDOWS, module.triple) and "gnu" not in module.triple:
        if stem == "exp10" or (suffix and stem in ("ldexp", "frexp")):
            return _as_double(stem) if function.name.startswith("llvm.ldexp.") and suffix == "f" else None
    prefix = "__" if stem == "exp10" and re.match(code_generators.APPLE, module.triple) else ""
    # A constrained intrinsic ends in what it may assume of the rounding mode and the exceptions.
    params = [param for param in signature.params if param is not module.types.metadata]
    if stem in _LIBRARY and all(param.scalar in (operand.scalar, module.types.i32) for param in params):
        name = prefix + _LIBRARY[stem] + suffix
        return lambda build, call: lane_by_lane(
            build, call.type, call.args[: len(params)], lambda args: library_call(build, name, args, call.type.scalar)
        )
    if stem in ("frexp", "modf", "sincos") and not isinstance(operand, VectorType):
        return lambda build, call: _two_results(build, call, stem, suffix)
    return None


def _library_suffix(kind: str, triple: str) -> str | None:
    if kind != "fp128":
        return _LIBRARY_SUFFIXES.get(kind)
    return next((suffix for target, suffix in code_generators.QUAD_SUFFIXES.items() if re.match(target, triple)), None)


def _as_double(name: str) -> Rewrite:
    """For `ldexp`, which is exact in `double` and so is rounded only once."""

    def one(build: Builder, number: Value, exponent: Value) -> Value:
        wide = library_call(build, name, [build.fpext(number, build.module.types.double), exponent])
        return build.fptrunc(wide, number.type)

    return lambda build, call: lane_by_lane(build, call.type, call.args, lambda args: one(build, *args))


def _byte_by_byte(build: Builder, call: Call) -> None:
    """A loop, as these must not call the C library. It is volatile, or an optimiser would make it a call again."""
    target, source, length = call.args[:3]
    before, byte = build.block, build.module.types.i8
    assert before.function is not None and before.terminator is not None
    after = before.split(call)
    loop = before.function.add_block(after=before)
    before.terminator.erase()
    build.move_to(before)
    build.cond_br(build.icmp("eq", length, 0), after, loop)
    build.move_to(loop)
    offset = build.phi(length.type, [(0, before)])
    index = resize(build, offset, build.module.types.i64)

    def address(start: Value) -> Value:
        pointer = build.module.types.pointer(byte, getattr(start.type, "address_space", 0))
        return build.gep(byte, bitcast(build, start, pointer), [index])

    value = source if source.type is byte else build.load(byte, address(source), volatile=True)
    build.store(value, address(target), volatile=True)
    following = build.add(offset, 1)
    offset.add_incoming(following, loop)
    build.cond_br(build.icmp("eq", following, length), after, loop)


def _partial_sum(build: Builder, call: Call) -> Value:
    """Which lane each addend goes to is left open."""
    total, addends = call.args
    type, whole, module = total.type, addends.type, build.module
    assert isinstance(type, VectorType) and isinstance(whole, VectorType)
    for start in range(0, whole.count, type.count):
        if type.scalable:
            name = mangle(intrinsic_name("vector.extract", module.dialect), type, whole)
            part: Value = build.call(declare(module, name, type, [whole, module.types.i64]), [addends, start])
        else:
            part = build.shufflevector(addends, None, range(start, start + type.count))
        total = build.add(total, part)
    return total


def _interleave(build: Builder, call: Call) -> Value:
    ways, count = len(call.args), getattr(call.type, "count", 0)
    result: Value = poison(call.type)
    for way, part in enumerate(call.args):
        spread = build.shufflevector(part, None, [lane // ways for lane in range(count)])
        result = build.shufflevector(result, spread, [lane + count * (lane % ways == way) for lane in range(count)])
    return result


def _deinterleave(build: Builder, call: Call) -> Value:
    ways, count = len(call.type.subtypes), getattr(call.args[0].type, "count", 0)
    result: Value = poison(call.type)
    for way in range(ways):
        result = build.insertvalue(result, build.shufflevector(call.args[0], None, range(way, count, ways)), way)
    return result


def has_fixed_offsets(splice: Function) -> bool:
    """Whether each call's offset is a constant that lies within the shortest vector of its type."""
    limit = getattr(splice.function_type.result, "count", 0) + (".right" in splice.name)
    offsets = [call.args[2] if isinstance(call, Call) else None for call in splice.users]
    return all(isinstance(each, ConstantInt) and each.unsigned < limit for each in offsets)


def _splice(function: Function, is_left: bool) -> Rewrite | None:
    """One intrinsic did both, by the sign of a constant."""
    type, module = function.function_type.result, function.module
    if not has_fixed_offsets(function):
        return None

    def rewrite(build: Builder, call: Call) -> Value:
        offset = immediate(call, 2)
        if not offset:
            return call.args[not is_left]
        name = mangle(intrinsic_name("vector.splice", module.dialect), type)
        splice = declare(module, name, type, [type, type, module.types.i32])
        return build.call(splice, [*call.args[:2], offset if is_left else -offset])

    return rewrite


def _lane_numbers(build: Builder, like: Type) -> tuple[Value, Value]:
    """A vector of 0, 1, 2 and so on, and one with the number of lanes in each."""
    assert isinstance(like, VectorType)
    module, i32 = build.module, build.module.types.i32
    type = module.types.shaped_like(like, i32)
    if not like.scalable:
        return constant(type, list(range(like.count))), everywhere(type, like.count)
    steps = build.call(declare(module, mangle(intrinsic_name("stepvector", module.dialect), type), type, []), [])
    count = build.mul(build.call(declare(module, mangle("vscale", i32), i32, []), []), like.count)
    first = build.insertelement(poison(type), count, 0)
    return steps, build.shufflevector(first, None, zero(type))


def _reduced(build: Builder, operation: str, vector: Value) -> Value:
    name = mangle(f"vector.reduce.{operation}", vector.type)
    return build.call(declare(build.module, name, vector.type.scalar, [vector.type]), [vector])


def _first_active_lane(build: Builder, call: Call) -> Value:
    lanes = call.args[0]
    steps, count = _lane_numbers(build, lanes.type)
    candidates = build.select(build.icmp("ne", lanes, zero(lanes.type)), steps, count)
    return resize(build, _reduced(build, "umin", candidates), call.type)


def last_active_element(build: Builder, call: Call) -> Value:
    data, mask, otherwise = call.args[:3]
    steps, _ = _lane_numbers(build, data.type)
    last = _reduced(build, "umax", build.select(mask, steps, zero(steps.type)))
    return build.select(_reduced(build, "or", mask), build.extractelement(data, last), otherwise)


def _calling(old: Function, name: str) -> Rewrite:
    new = declare(old.module, name, old.function_type.result, old.function_type.params)

    def rewrite(build: Builder, call: Call) -> Value:
        made = build.call(new, call.args)
        made.attributes = call.attributes
        return made

    return rewrite


def call_intrinsic(build: Builder, stem: str, *args: Value) -> Value:
    """For one whose result and arguments have one type."""
    type = args[0].type
    return build.call(declare(build.module, mangle(stem, type), type, [type] * len(args)), args)


def library_call(build: Builder, name: str, args: Sequence[Value], result: Type | None = None) -> Value:
    """The result is like the first argument unless it is given."""
    module = build.module
    type = module.types.function(result or args[0].type, [each.type for each in args])
    call = build.call(declare(module, name, type.result, type.params), args, type=type)
    if build.block.function is not None and "strictfp" in build.block.function.attributes.function:
        call.attributes = call.attributes.with_function(AttributeSet([("strictfp", None)]))
    for index, param in enumerate(type.params):
        if param is module.types.i32:  # Several 64-bit ABIs have the caller extend an `int`.
            call.attributes = call.attributes.with_param(index, AttributeSet([("signext", None)]))
    return call


def scalar_intrinsic(function: Function, stem: str) -> Rewrite | None:
    """For an intrinsic that is overloaded on its result and its last parameter, and once took only scalars."""
    signature = function.function_type
    if getattr(signature.result, "scalable", False):
        return None
    result, *params = (type.scalar for type in signature.subtypes)
    scalar = declare(function.module, mangle(stem, result, *params[-1:]), result, params, function)
    return lambda build, call: lane_by_lane(build, call.type, call.args, lambda args: build.call(scalar, args))


def lane_by_lane(
    build: Builder, type: Type, operands: Sequence[Value], compute: Callable[[Sequence[Value]], Value]
) -> Value:
    if not isinstance(type, VectorType):
        return compute(operands)
    result: Value = poison(type)
    for lane in range(type.count):
        args = [build.extractelement(each, lane) if isinstance(each.type, VectorType) else each for each in operands]
        result = build.insertelement(result, compute(args), lane)
    return result


def _two_results(build: Builder, call: Call, stem: str, suffix: str) -> Value:
    if stem == "sincos":
        first, second = (library_call(build, each + suffix, [call.args[0]]) for each in ("sin", "cos"))
    else:
        assert call.function is not None
        type = call.type.subtypes[1]
        slot = Builder(before=call.function.entry.instructions[0]).alloca(type)
        first, second = library_call(build, stem + suffix, [call.args[0], slot]), build.load(type, slot)
    return build.insertvalue(build.insertvalue(poison(call.type), first, 0), second, 1)


def _three_way_comparison(build: Builder, call: Call, sign: str) -> Value:
    left, right = call.args
    greater, less = (build.zext(build.icmp(sign + order, left, right), call.type) for order in ("gt", "lt"))
    return build.sub(greater, less)


def extreme(build: Builder, left: Value, right: Value, is_maximum: bool, *, prefers_nan: bool) -> Value:
    """Equal numbers differ at most in the sign of a zero, and -0 is the less."""
    if not prefers_nan:
        left = build.select(build.fcmp("uno", left, left), right, left)
        right = build.select(build.fcmp("uno", right, right), left, right)
    types = build.module.types
    integer = types.shaped_like(left.type, types.int(getattr(left.type.scalar, "bits", 0)))
    signs = build.binary("and" if is_maximum else "or", build.bitcast(left, integer), build.bitcast(right, integer))
    unequal = build.select(build.fcmp("ogt" if is_maximum else "olt", left, right), left, right)
    number = build.select(build.fcmp("oeq", left, right), build.bitcast(signs, left.type), unequal)
    return build.select(build.fcmp("uno", left, right), build.fadd(left, right), number) if prefers_nan else number


def everywhere(type: Type, value: float) -> Value:
    """A number, or a vector with it in each lane."""
    if getattr(type, "scalable", False):
        return ConstantSplat(type, (constant(type.scalar, value),))
    return constant(type, [value] * type.count if isinstance(type, VectorType) else value)


def _classification(build: Builder, call: Call) -> Value:
    """Each class of float is one range of bit patterns, or for NaNs of magnitudes."""
    number, types = call.args[0], build.module.types
    kind, width = number.type.scalar.kind, getattr(number.type.scalar, "bits", 0)
    integer: Type = types.shaped_like(number.type, types.int(width))
    sign, infinity, normal = 1 << width - 1, from_float(kind, float("inf")), 1 << _FRACTION_BITS[kind]
    quiet = infinity + normal // 2

    bits = build.bitcast(number, integer)
    positive = {"zero": (0, 1), "sub": (1, normal), "norm": (normal, infinity), "inf": (infinity, infinity + 1)}
    ranges = {f"p{name}": span for name, span in positive.items()}
    ranges |= {f"n{name}": (sign + low, sign + high) for name, (low, high) in positive.items()}
    ranges |= {"snan": (infinity + 1, quiet), "qnan": (quiet, sign)}
    tests: list[Value] = []
    for name, (low, high) in ranges.items():
        if immediate(call, 1) & FP_CLASSES[name]:
            subject = build.and_(bits, everywhere(integer, sign - 1)) if name.endswith("nan") else bits
            tests.append(
                build.icmp("ult", build.sub(subject, everywhere(integer, low)), everywhere(integer, high - low))
            )
    either: Callable[[Value, Value], Value] = build.or_
    return reduce(either, tests) if tests else zero(call.type)
