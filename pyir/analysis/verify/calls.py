"""Calls: their attributes, operand bundles and guaranteed tail calls."""

from __future__ import annotations

from collections import Counter
from typing import Any

from ...ir.attributes import AttributeList, AttributeSet
from ...ir.constants import Constant, ConstantExpr, ConstantFloat, ConstantInt, ConstantZero, InlineAsm, Poison, Undef
from ...ir.control import Call, CallBase, CallBranch, Return
from ...ir.function import Argument, Function
from ...ir.instructions import Alloca, Cast, FuncletPad
from ...ir.nesting import inside_out
from ...ir.types import Type
from ...ir.values import Value
from ...limits import MAX_ALIGNMENT
from ...spec import keywords
from ...spec import verifier_rules as rules
from ...spec.attributes import PARAM
from ...spec.opcodes import INALLOCA, SWIFTERROR
from .attributes import built_ins, check_attributes, check_value_attributes, converts_losslessly
from .context import Context, fail, require, require_debug
from .functions import conventions, is_for_intrinsics
from .inline_asm import check_asm_call
from .intrinsics import find_intrinsic
from .queries import bundles_tagged, callee_name, check_keyword, has_function_attribute, is_integer, strip_casts

_PTX_KERNEL = conventions("ptx_kernel")
_UNCALLABLE = conventions(
    """
    amdgpu_kernel spir_kernel amdgpu_cs_chain amdgpu_cs_chain_preserve amdgpu_cs amdgpu_es amdgpu_gs amdgpu_hs
    amdgpu_ls amdgpu_ps amdgpu_vs amdgpu_gfx_whole_wave
    """
)
_TAIL_CONVENTIONS = conventions("tailcc swifttailcc")
_CHECKED_ARGUMENTS = frozenset(("immarg", "swifterror", "inalloca", "preallocated", "elementtype"))
_ABI_ATTRIBUTES = frozenset(
    "sret byval inalloca inreg alignstack swiftself swiftasync swifterror preallocated byref".split()
)
_NOT_IN_TAIL_CONVENTIONS = ("inalloca", "inreg", "swifterror", "preallocated", "byref")
# LLVM turns calls of these into `atomicrmw` as it reads, whatever their declarations say.
_RETIRED_INTRINSICS = (
    "llvm.nvvm.atomic.load.",
    *(f"llvm.amdgcn.{each}" for each in "atomic.inc atomic.dec ds.fadd ds.fmin ds.fmax".split()),
)
_ATTACHED_CALLS = (
    "objc_retainAutoreleasedReturnValue",
    "objc_claimAutoreleasedReturnValue",
    "objc_unsafeClaimAutoreleasedReturnValue",
)


def check_call(context: Context, call: CallBase) -> None:
    callee, attributes, type = call.operands[-1], call.attributes, call.function_type
    is_intrinsic = isinstance(callee, Function) and callee.is_intrinsic
    if is_intrinsic and callee.name.startswith(_RETIRED_INTRINSICS):
        return
    if call.calling_convention != "ccc":
        context.enforce(rules.CALLABLE_CONVENTIONS, call.calling_convention not in _UNCALLABLE)
        context.enforce(rules.UNCALLABLE_KERNELS, call.calling_convention not in _PTX_KERNEL)
    if is_intrinsic:
        demand = require_debug if callee.name.startswith("llvm.dbg.") else require
        fits = isinstance(callee, Function) and callee.value_type is type
        demand(fits, "an intrinsic must be called with its own type")
        if context.module.types.x86_amx in type.params:
            fits = not any(each.type.kind == "x86_amx" and isinstance(each, Constant) for each in call.args)
            require(fits, "an x86_amx argument cannot be a constant")
    else:
        context.once(_check_ordinary_type, type)
    context.once(check_attributes, attributes, type, call.arg_count)
    if len(attributes.params) > len(type.params):
        _check_variadic_attributes(context, call)
    if attributes.function.stored:
        _check_function_attributes(call, callee)
    _check_arguments(context, call, callee, is_intrinsic)
    if call.bundle_sizes:
        _check_bundles(context, call)
    if isinstance(callee, InlineAsm):
        check_asm_call(context, call, callee)
    elif isinstance(call, CallBranch):
        require(callee_name(call) == "llvm.amdgcn.kill", "callbr can call only inline assembly")
        _check_kill(call)
    if call.tail != "":
        check_keyword(call.tail, keywords.TAIL_KINDS, "kind of tail call")
        require(isinstance(call, Call), "only a 'call' can be a tail call")
        if call.tail == "musttail":
            _check_musttail(context, call)


def _check_kill(call: CallBranch) -> None:
    first = call.successors[1].first if len(call.successors) == 2 else None
    fits = first is not None and (first.opcode == "unreachable" or callee_name(first) == "llvm.amdgcn.unreachable")
    require(fits, "llvm.amdgcn.kill needs one indirect target, which is unreachable")


def _check_ordinary_type(context: Context, type: Any) -> None:
    for each in (type.result, *type.params):
        if is_for_intrinsics(context, each):
            fail(f"only a call of an intrinsic can take or return {each}")
        if context.layout.is_sized(each):
            context.enforce(rules.ALIGNED_ARGUMENTS, context.layout.align_of(each) <= MAX_ALIGNMENT)


def _check_function_attributes(call: CallBase, callee: Value) -> None:
    held = call.attributes.function
    require("denormal_fpenv" not in held, "'denormal_fpenv' cannot stand on a call")
    if "speculatable" in held:
        fits = isinstance(callee, Function) and ("speculatable" in callee.attributes.function or callee.is_intrinsic)
        require(fits, "a call can be 'speculatable' only if its callee is")
    if "preallocated" in held:
        fits = callee_name(call) == "llvm.call.preallocated.arg"
        require(fits, "only a call of llvm.call.preallocated.arg can be 'preallocated'")


def _check_variadic_attributes(context: Context, call: CallBase) -> None:
    params, fixed = call.attributes.params, len(call.function_type.params)
    for name in ("nest", "returned"):
        require(sum(name in held for held in params) < 2, f"only one argument can be '{name}'")
    for index in range(fixed, len(params)):
        held, type = params[index], call.operands[index].type
        context.once(check_value_attributes, held, type, PARAM)
        if "sret" in held:
            is_statepoint = callee_name(call).startswith("llvm.experimental.gc.statepoint")
            require(is_statepoint, "a variadic argument cannot be 'sret'")
        require("inalloca" not in held or index == call.arg_count - 1, "'inalloca' must be on the last argument")
        if "returned" in held:
            require(converts_losslessly(type, call.type), "a 'returned' argument must have the result's type")


def _notable_arguments(context: Context, attributes: AttributeList) -> dict[int, frozenset[str]]:
    """The attributes that constrain the value passed, by position."""
    known = context.memo(_notable_arguments)
    found = known.get(attributes)
    if found is None:
        names = [_CHECKED_ARGUMENTS.intersection(built_ins(held)) for held in attributes.params]
        found = known[attributes] = {index: each for index, each in enumerate(names) if each}
    return found


def has_notable_arguments(context: Context, call: CallBase) -> bool:
    """Whether a rule may ask where an argument comes from. For `immarg` it is enough to see the constant."""
    lists = [call.attributes, *([call.callee.attributes] if isinstance(call.callee, Function) else [])]
    return any(names != {"immarg"} for each in lists for names in _notable_arguments(context, each).values())


def _check_arguments(context: Context, call: CallBase, callee: Value, is_intrinsic: bool) -> None:
    own = _notable_arguments(context, call.attributes)
    declared: dict[int, frozenset[str]] = {}
    if isinstance(callee, Function) and callee.value_type is call.function_type:
        if is_intrinsic and find_intrinsic(context, callee) is not None:
            return  # Its own row says which arguments are immediate.
        declared = _notable_arguments(context, callee.attributes)
    for index in sorted({*own, *declared}) if own or declared else ():
        if index >= call.arg_count:
            continue
        argument, names = call.operands[index], {*own.get(index, ()), *declared.get(index, ())}
        if "elementtype" in names:
            fits = is_intrinsic or isinstance(callee, InlineAsm)
            require(fits, "'elementtype' can stand only on a call of an intrinsic or of inline assembly")
        if "immarg" in names:
            require(is_intrinsic, "'immarg' can stand only on an intrinsic")
            check_immediate(call, index)
        if "swifterror" in names:
            _check_swifterror_argument(strip_casts(context, argument, offsets=True))
        if "inalloca" in names and isinstance(source := strip_casts(context, argument, offsets=True), Alloca):
            require(source.flag_bits & INALLOCA, "an 'inalloca' argument must come from an 'inalloca' alloca")
        if "preallocated" in names:
            has_bundle = bool(bundles_tagged(call, "preallocated"))
            require(has_bundle != (call.tail == "musttail"), "'preallocated' needs either its bundle or musttail")


def _folds_to_number(value: Value) -> bool:
    """Whether this is an expression of plain numbers, which LLVM works out as it reads."""
    parts = inside_out(value, lambda outer: outer.operands if isinstance(outer, ConstantExpr) else ())
    return isinstance(value, ConstantExpr) and all(
        isinstance(each, (ConstantInt, ConstantFloat, ConstantZero, ConstantExpr)) for each in parts
    )


def check_immediate(call: CallBase, index: int) -> None:
    argument: Value = call.operands[index]
    callee: Any = call.operands[-1]
    if not isinstance(argument, (ConstantInt, ConstantFloat)) and not _folds_to_number(argument):
        fail(f"argument {index} of @{callee.name} must be a constant number")
    for attributes in (call.attributes, callee.attributes):
        bounds = built_ins(attributes.param(index)).get("range")
        if bounds is not None and isinstance(argument, ConstantInt):
            type, low, high = bounds
            size = 1 << type.bits
            fits = (argument.value - low) % size < (high - low) % size
            require(fits, f"argument {index} of @{callee.name} is outside its 'range'")


def _check_swifterror_argument(source: Value) -> None:
    if isinstance(source, Alloca):
        fits = bool(source.flag_bits & SWIFTERROR)
    else:
        fits = isinstance(source, Argument) and "swifterror" in source.attributes
    require(fits, "a 'swifterror' argument must be a swifterror alloca or parameter")


def _check_bundles(context: Context, call: CallBase) -> None:
    require(not isinstance(call, CallBranch) or isinstance(call.callee, InlineAsm), "this callbr cannot have bundles")
    counts = Counter(tag for tag, _ in call.bundle_sizes)
    for tag, values in call.bundles:
        require(isinstance(tag, str), "a bundle's tag must be a string")
        if tag in rules.CHECKED_BUNDLES and not context.has(rules.CHECKED_BUNDLES[tag]):
            continue
        if tag in keywords.FIXED_BUNDLE_TAGS and tag not in ("align", "deactivation-symbol"):
            require(counts[tag] == 1, f'a call can have only one "{tag}" bundle')
        single = values[0] if len(values) == 1 else None
        if tag == "funclet":
            require(isinstance(single, FuncletPad), 'a "funclet" bundle must hold one cleanuppad or catchpad')
        elif tag == "cfguardtarget":
            require(single is not None, 'a "cfguardtarget" bundle must hold one value')
        elif tag == "kcfi":
            require(is_integer(single, 32), 'a "kcfi" bundle must hold one i32 constant')
        elif tag == "ptrauth":
            fits = len(values) == 2 and is_integer(values[0], 32) and values[1].type is context.module.types.i64
            require(fits, 'a "ptrauth" bundle must hold an i32 constant and an i64')
            require(call.called_function is None, 'a direct call cannot have a "ptrauth" bundle')
        elif tag == "preallocated":
            fits = callee_name(single) == "llvm.call.preallocated.setup"
            require(fits, 'a "preallocated" bundle must hold the token of llvm.call.preallocated.setup')
        elif tag == "clang.arc.attachedcall":
            _check_attached_call(context, call, values)


def _check_attached_call(context: Context, call: CallBase, values: tuple[Value, ...]) -> None:
    fits = call.type.kind == "pointer" or (call.type.is_void and has_function_attribute(call, "noreturn"))
    require(fits, 'a call with a "clang.arc.attachedcall" bundle must return a pointer, or never return')
    if len(values) == 1 and isinstance(values[0], Function):
        fits = values[0].name.replace("llvm.objc.", "objc_") in _ATTACHED_CALLS
    else:
        fits = not values  # An old form, which LLVM drops as it reads.
    context.enforce(rules.ATTACHED_FUNCTIONS, fits)


def _is_congruent(left: Type, right: Type) -> bool:
    return left is right or (left.kind == right.kind == "pointer" and converts_losslessly(left, right))


def _abi_attributes(attributes: AttributeSet) -> dict[str, Any]:
    names = built_ins(attributes)
    in_memory = "byval" in names or "byref" in names
    return {name: value for name, value in names.items() if name in _ABI_ATTRIBUTES or (name == "align" and in_memory)}


def _check_musttail(context: Context, call: CallBase) -> None:
    caller = context.function
    assert caller is not None
    ours, theirs = caller.function_type, call.function_type
    require(not isinstance(call.callee, InlineAsm), "musttail cannot call inline assembly")
    require(ours.vararg == theirs.vararg, "musttail needs caller and callee to be variadic alike")
    require(_is_congruent(ours.result, theirs.result), "musttail needs the caller's result type")
    require(caller.calling_convention == call.calling_convention, "musttail needs the caller's calling convention")
    result: Value = call
    following = call.next
    if isinstance(following, Cast) and following.opcode == "bitcast" and following.operands[0] is call:
        context.enforce(rules.DIRECT_RETURNS, False)
        result, following = following, following.next
    if not isinstance(following, Return):
        fail("a musttail call must be followed by a return, with at most a bitcast between")
    value = following.value
    may_be_dropped = isinstance(value, (Undef, Poison)) and not context.has(rules.RETURNED_RESULTS)
    require(value in (None, result) or may_be_dropped, rules.RETURNED_RESULTS.what)
    if call.calling_convention in _TAIL_CONVENTIONS and not context.has(rules.EQUAL_PARAMETERS):
        require(not ours.vararg, "musttail cannot be variadic in this calling convention")
        for held in (*caller.attributes.params, *call.attributes.params):
            for name in _NOT_IN_TAIL_CONVENTIONS:
                require(name not in held, f"musttail cannot have '{name}' parameters in this calling convention")
        return
    if not callee_name(call).startswith("llvm."):
        fits = len(ours.params) == len(theirs.params) and all(map(_is_congruent, ours.params, theirs.params))
        require(fits, rules.EQUAL_PARAMETERS.what)
    for index in range(len(ours.params)):
        own, passed = caller.attributes.param(index), call.attributes.param(index)
        fits = _abi_attributes(own) == _abi_attributes(passed)
        require(fits, f"musttail needs argument {index} to be passed as the caller's own is")
        context.enforce(rules.EQUAL_ALIGNMENTS, own.get("align") == passed.get("align"))
