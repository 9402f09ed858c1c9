"""What a newer intrinsic stands for, in terms that LLVM 14 has."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce

from ...ir import Builder, Call, Function, Type, Value, VectorType, constant, poison, zero
from ...ir.floats import from_float
from ...ir.upgrade.retiring import Rewrite, declare, immediate, mangle
from ...spec.packed_attributes import FP_CLASSES

# The C library's function of each name does the same, and is what a code generator would call.
_LIBRARY = "acos asin atan atan2 cosh sinh tan tanh exp10 ldexp".split()
_LIBRARY_SUFFIXES = {"float": "f", "double": "", "x86_fp80": "l"}
_SAME_BUT_WEAKER = {"memcpy.inline": "memcpy", "memset.inline": "memset", "public.type.test": "type.test"}
_FRACTION_BITS = {"half": 10, "bfloat": 7, "float": 23, "double": 52, "x86_fp80": 63, "fp128": 112}


def expansion(function: Function, name: str) -> Rewrite | None:
    """None if there is no equivalent. `name` lacks its "llvm."."""
    stem, signature = name.split(".")[0], function.function_type
    operand = signature.params[0] if signature.params else signature.result
    if name.startswith(("threadlocal.address", "preserve.static.offset")):
        return lambda build, call: call.args[0]
    if name.startswith(("allow.runtime.check", "allow.ubsan.check")):
        return lambda build, call: constant(call.type, 1)
    if name.startswith("fake.use"):
        return lambda build, call: None
    if stem in ("scmp", "ucmp"):
        return lambda build, call: _three_way_comparison(build, call, stem[0])
    if stem in ("maximumnum", "minimumnum") and operand.scalar.kind in _FRACTION_BITS:
        return lambda build, call: _extreme_number(build, call, stem == "maximumnum")
    if (
        name.startswith("is.fpclass")
        and operand.scalar.kind in _FRACTION_BITS
        and not getattr(operand, "scalable", False)
    ):
        return _classification
    for newer, older in _SAME_BUT_WEAKER.items():
        if name.startswith(newer):
            return _calling(function, f"llvm.{older}{name.removeprefix(newer)}")
    suffix = _LIBRARY_SUFFIXES.get(operand.scalar.kind)
    if suffix is None or getattr(operand, "scalable", False):
        return None
    if stem in _LIBRARY and all(
        param.scalar in (operand.scalar, operand.module.types.i32) for param in signature.params
    ):
        return _lane_by_lane(lambda build, args: _library_call(build, stem + suffix, args))
    if stem in ("frexp", "modf", "sincos") and not isinstance(operand, VectorType):
        return lambda build, call: _two_results(build, call, stem, suffix)
    return None


def _calling(old: Function, name: str) -> Rewrite:
    new = declare(old.module, name, old.function_type.result, old.function_type.params)

    def rewrite(build: Builder, call: Call) -> Value:
        made = build.call(new, call.args)
        made.attributes = call.attributes
        return made

    return rewrite


def _library_call(build: Builder, name: str, args: list[Value]) -> Value:
    type = build.module.types.function(args[0].type, [each.type for each in args])
    return build.call(declare(build.module, name, type.result, type.params), args, type=type)


def scalar_intrinsic(function: Function, stem: str) -> Rewrite | None:
    """For an intrinsic that is overloaded on its result and its last parameter, and once took only scalars."""
    signature = function.function_type
    if getattr(signature.result, "scalable", False):
        return None
    result, *params = (type.scalar for type in signature.subtypes)
    scalar = declare(function.module, mangle(stem, result, *params[-1:]), result, params, function)
    return _lane_by_lane(lambda build, args: build.call(scalar, args))


def _lane_by_lane(compute: Callable[[Builder, list[Value]], Value]) -> Rewrite:
    def rewrite(build: Builder, call: Call) -> Value:
        if not isinstance(call.type, VectorType):
            return compute(build, list(call.args))
        result: Value = poison(call.type)
        for lane in range(call.type.count):
            args: list[Value] = [build.extractelement(each, lane) for each in call.args]
            result = build.insertelement(result, compute(build, args), lane)
        return result

    return rewrite


def _two_results(build: Builder, call: Call, stem: str, suffix: str) -> Value:
    if stem == "sincos":
        first, second = (_library_call(build, each + suffix, [call.args[0]]) for each in ("sin", "cos"))
    else:
        assert call.function is not None
        type = call.type.subtypes[1]
        slot = Builder(before=call.function.entry.instructions[0]).alloca(type)
        first, second = _library_call(build, stem + suffix, [call.args[0], slot]), build.load(type, slot)
    return build.insertvalue(build.insertvalue(poison(call.type), first, 0), second, 1)


def _three_way_comparison(build: Builder, call: Call, sign: str) -> Value:
    left, right = call.args
    greater, less = (build.zext(build.icmp(sign + order, left, right), call.type) for order in ("gt", "lt"))
    return build.sub(greater, less)


def _extreme_number(build: Builder, call: Call, is_maximum: bool) -> Value:
    """A NaN gives way to the other operand. Equal numbers differ at most in the sign of a zero, and -0 is the less."""
    left, right = call.args
    left = build.select(build.fcmp("uno", left, left), right, left)
    right = build.select(build.fcmp("uno", right, right), left, right)
    types = build.module.types
    integer = types.shaped_like(call.type, types.int(getattr(call.type.scalar, "bits", 0)))
    signs = build.binary("and" if is_maximum else "or", build.bitcast(left, integer), build.bitcast(right, integer))
    extreme = build.select(build.fcmp("ogt" if is_maximum else "olt", left, right), left, right)
    return build.select(build.fcmp("oeq", left, right), build.bitcast(signs, call.type), extreme)


def _classification(build: Builder, call: Call) -> Value:
    """Each class of float is one range of bit patterns, or for NaNs of magnitudes."""
    number, types = call.args[0], build.module.types
    kind, width = number.type.scalar.kind, getattr(number.type.scalar, "bits", 0)
    integer: Type = types.shaped_like(number.type, types.int(width))
    sign, infinity, normal = 1 << width - 1, from_float(kind, float("inf")), 1 << _FRACTION_BITS[kind]
    quiet = infinity + normal // 2

    def everywhere(value: int) -> Value:
        return constant(integer, [value] * integer.count if isinstance(integer, VectorType) else value)

    bits = build.bitcast(number, integer)
    positive = {"zero": (0, 1), "sub": (1, normal), "norm": (normal, infinity), "inf": (infinity, infinity + 1)}
    ranges = {f"p{name}": span for name, span in positive.items()}
    ranges |= {f"n{name}": (sign + low, sign + high) for name, (low, high) in positive.items()}
    ranges |= {"snan": (infinity + 1, quiet), "qnan": (quiet, sign)}
    tests: list[Value] = []
    for name, (low, high) in ranges.items():
        if immediate(call, 1) & FP_CLASSES[name]:
            subject = build.and_(bits, everywhere(sign - 1)) if name.endswith("nan") else bits
            tests.append(build.icmp("ult", build.sub(subject, everywhere(low)), everywhere(high - low)))
    either: Callable[[Value, Value], Value] = build.or_
    return reduce(either, tests) if tests else zero(call.type)
