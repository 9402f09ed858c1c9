"""The rules of calls to intrinsics, beyond their signatures."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from ...ir import (
    Alloca,
    ArrayType,
    CallBase,
    CallBranch,
    Constant,
    ConstantInt,
    Function,
    Invoke,
    Poison,
    Return,
    StructType,
    Variable,
    VectorType,
)
from ...ir.rules import cast_is_valid, same_shape
from ...spec import attributes, features, keywords
from ...spec import verifier_rules as rules
from ...spec.packed_attributes import FP_CLASSES
from . import collectors
from .attachments import check_scope_list
from .calls import check_immediate
from .context import Context, fail, require
from .intrinsics import find_intrinsic
from .queries import bundles_tagged, callee_name, is_power_of_two, is_zero, metadata_of, operands_of, strip_casts
from .target_calls import check_target_call

_Rule = Callable[[Context, Any, str], None]
_RULES: dict[str, _Rule] = dict(collectors.RULES)

_INVOKABLE = tuple(
    f"llvm.{name}"
    for name in """
    donothing seh.try. seh.scope. coro.resume coro.destroy coro.await.suspend. experimental.patchpoint
    experimental.gc.statepoint wasm.throw wasm.rethrow
    """.split()
)
# The argument that must say what it points to, by the start of the name.
_NEEDS_ELEMENT_TYPE = dict.fromkeys(("preserve.array.access.index", "preserve.struct.access.index"), 0)
_EXCLUSIVE_ACCESSES = {
    **dict.fromkeys(("aarch64.ldxr.", "aarch64.ldaxr.", "arm.ldrex.", "arm.ldaex."), 0),
    **dict.fromkeys(("aarch64.stxr.", "aarch64.stlxr.", "arm.strex.", "arm.stlex."), 1),
}
_ROUNDINGS = {f"round.{mode}" for mode in "dynamic tonearest tonearestaway downward upward towardzero".split()}
_EXCEPTIONS = {f"fpexcept.{mode}" for mode in ("ignore", "maytrap", "strict")}


def check_intrinsic_call(context: Context, call: CallBase, callee: Function) -> None:
    if isinstance(call, Invoke):
        require(callee.name.startswith(_INVOKABLE), f"@{callee.name} cannot be invoked")
    context.once(check_signature, callee)
    for position in _element_type_positions(context, callee):
        require("elementtype" in call.attributes.param(position), f"argument {position} needs 'elementtype'")
    intrinsic = find_intrinsic(context, callee)
    if intrinsic is None:
        check_target_call(context, call, callee)
    else:
        for position in intrinsic.immediates or ():
            check_immediate(call, position)
        rule = _constrained if intrinsic.name.startswith("experimental.constrained.") else _RULES.get(intrinsic.name)
        # An argument that LLVM has yet to fold gives the rules no number to look at.
        if rule is not None and not any(call.operands[each].operands for each in intrinsic.immediates or ()):
            rule(context, call, intrinsic.name)


def looks_at_values(context: Context, call: CallBase) -> bool:
    """Whether the call is of an intrinsic whose rules may see more of an argument than its class or constant value."""
    callee = call.callee
    if not isinstance(callee, Function) or not callee.is_intrinsic:
        return False
    intrinsic = find_intrinsic(context, callee)
    if intrinsic is None or intrinsic.name.startswith("experimental."):
        return True
    if intrinsic.name.startswith("lifetime."):
        return isinstance(call.operands[0], CallBase)
    return intrinsic.name in _RULES and intrinsic.name != "assume"


def has_wrong_signature(context: Context, callee: Function) -> bool:
    intrinsic = find_intrinsic(context, callee)
    return intrinsic is not None and intrinsic.immediates is None


def check_signature(context: Context, callee: Function) -> None:
    if has_wrong_signature(context, callee) and (intrinsic := find_intrinsic(context, callee)):
        fail(f"llvm.{intrinsic.name} cannot have the type {callee.value_type} in LLVM {context.dialect}")


def _element_type_positions(context: Context, callee: Function) -> list[int]:
    known = context.memo(_element_type_positions)
    if callee not in known:
        table = _NEEDS_ELEMENT_TYPE if context.has(features.ELEMENT_TYPES) else {}
        table = table | (_EXCLUSIVE_ACCESSES if context.has(rules.EXCLUSIVE_ACCESS_TYPES) else {})
        known[callee] = [position for start, position in table.items() if callee.name.startswith(f"llvm.{start}")]
    positions: list[int] = known[callee]
    return positions


def _rule(names: str) -> Callable[[_Rule], _Rule]:
    def register(rule: _Rule) -> _Rule:
        _RULES.update(dict.fromkeys(names.split(), rule))
        return rule

    return register


@_rule("assume")
def _assume(context: Context, call: Any, name: str) -> None:
    context.enforce(rules.PLAIN_ASSUMPTIONS, not call.bundle_sizes or getattr(call.args[0], "unsigned", 0) == 1)
    for tag, values in call.bundles if context.has(rules.CHECKED_ASSUMPTIONS) else ():
        require(_is_assumption(context, tag), f'{rules.KNOWN_ASSUMPTIONS.what} "{tag}"')
        require(_fits_assumption(context, tag, values), f'the assumption "{tag}" has the wrong operands')


def _is_assumption(context: Context, tag: str) -> bool:
    if tag == "separate_storage":
        return not context.has(rules.SHARED_STORAGE)
    return tag in rules.ASSUMPTIONS or (tag in attributes.BY_NAME and not context.has(rules.KNOWN_ASSUMPTIONS))


def _fits_assumption(context: Context, tag: str, values: tuple[Any, ...]) -> bool:
    is_strict, row = context.has(rules.KNOWN_ASSUMPTIONS), attributes.BY_NAME.get(tag)
    if is_strict and row is not None and any(getattr(each.type, "bits", 0) > 64 for each in values[1:]):
        return False
    if (
        is_strict
        or row is None
        or tag == "align"
        or (tag == "dereferenceable" and not context.has(rules.CONSTANT_EXTENTS))
    ):
        return re.fullmatch(rules.ASSUMPTIONS[tag], " ".join(each.type.kind for each in values)) is not None
    if row.kind == attributes.INT:
        return len(values) == 2 and isinstance(values[1], ConstantInt)
    return len(values) == (1 if row.on & attributes.PARAM else 0)


@_rule("memcpy.element.unordered.atomic memmove.element.unordered.atomic memset.element.unordered.atomic")
def _atomic_memory(context: Context, call: Any, name: str) -> None:
    size = call.args[3].value
    require(is_power_of_two(size), "the element size must be a power of two")
    for position in (0,) if name.startswith("memset") else (0, 1):
        fits = call.attributes.param(position).get("align", 0) >= size
        require(fits, f"argument {position} must be aligned to the element size")


@_rule("masked.load masked.store masked.gather masked.scatter")
def _masked(context: Context, call: Any, name: str) -> None:
    align = call.args[2 if call.type.is_void else 1]
    if isinstance(align, ConstantInt):
        may_be_zero = name in ("masked.gather", "masked.scatter")
        require(is_power_of_two(align.unsigned or may_be_zero), "the alignment must be a power of two")


@_rule("lifetime.start lifetime.end")
def _lifetime(context: Context, call: Any, name: str) -> None:
    if call.arg_count == 1:
        fits = isinstance(call.args[0], (Alloca, Poison)) or callee_name(call.args[0]).startswith(
            "llvm.structured.alloca"
        )
        require(fits, "only an alloca has a lifetime")


@_rule("invariant.start")
def _invariant(context: Context, call: Any, name: str) -> None:
    require(call.args[0].value >= -1, "the size cannot be below -1")


@_rule("structured.alloca")
def _structured_slot(context: Context, call: Any, name: str) -> None:
    require("elementtype" in call.attributes.result, "the result needs 'elementtype'")


@_rule("structured.gep")
def _structured_address(context: Context, call: Any, name: str) -> None:
    type = call.attributes.param(0).get("elementtype")
    require(type is not None, "argument 0 needs 'elementtype'")
    for index in call.args[1:]:
        require(index.type.kind == "integer", "an index must be an integer")
        if isinstance(type, StructType):
            fits = isinstance(index, ConstantInt) and index.unsigned < len(type.fields)
            require(fits, "an index into a struct must be a constant that names a field")
            type = type.fields[index.unsigned]
        elif isinstance(type, (ArrayType, VectorType)):
            type = type.element
        else:
            fail(f"llvm.{name} cannot index into {type}")


@_rule("write_volatile_register")
def _register(context: Context, call: Any, name: str) -> None:
    require(
        [type(each) for each in operands_of(metadata_of(call.args[0]))] == [str], f"llvm.{name} needs a register's name"
    )


@_rule("ptrauth.auth.with.pc.and.resign")
def _instruction_key(context: Context, call: Any, name: str) -> None:
    require(call.args[1].unsigned < 2, "the key must be one of the two for instructions")


@_rule("prefetch")
def _prefetch(context: Context, call: Any, name: str) -> None:
    for argument, most in zip(call.args[1:], (1, 3, 1)):
        require(getattr(argument, "unsigned", 0) <= most, "an argument of llvm.prefetch is out of range")


@_rule("va_start")
def _va_start(context: Context, call: Any, name: str) -> None:
    context.enforce(rules.VARIADIC_STARTS, call.function.function_type.vararg)


@_rule("stackprotector")
def _stack_protector(context: Context, call: Any, name: str) -> None:
    require(isinstance(strip_casts(context, call.args[1]), Alloca), "the stack protector's slot must be an alloca")


@_rule("init.trampoline")
def _trampoline(context: Context, call: Any, name: str) -> None:
    require(isinstance(strip_casts(context, call.args[1]), Function), "a trampoline must lead to a function")


@_rule("threadlocal.address")
def _thread_local(context: Context, call: Any, name: str) -> None:
    context.enforce(rules.THREAD_LOCAL_ADDRESSES, getattr(call.args[0], "thread_local", ""))


@_rule("thread.pointer")
def _thread_pointer(context: Context, call: Any, name: str) -> None:
    context.enforce(rules.THREAD_POINTERS, call.type.address_space == context.layout.global_address_space)


@_rule("sponentry")
def _stack_entry(context: Context, call: Any, name: str) -> None:
    context.enforce(rules.STACK_ENTRIES, call.type.address_space == context.layout.alloca_address_space)


@_rule("localescape")
def _escape(context: Context, call: Any, name: str) -> None:
    require(call.block.is_entry, "llvm.localescape must be in the entry block")
    require(
        context.memo(_escape).setdefault(context.function, call) is call, "a function can escape its frame only once"
    )
    for argument in call.args:
        slot = strip_casts(context, argument)
        is_static = isinstance(slot, Alloca) and slot.block is call.block and isinstance(slot.count, ConstantInt)
        require(is_static or (isinstance(slot, Constant) and not slot.operands), "only static allocas can escape")


@_rule("localrecover")
def _recover(context: Context, call: Any, name: str) -> None:
    parent = strip_casts(context, call.args[0])
    require(isinstance(parent, Function) and not parent.is_declaration, "llvm.localrecover needs a defined function")
    context.memo(_recover)[call] = parent


def check_frame_escapes(context: Context) -> None:
    for call, parent in context.memo(_recover).items():
        if call.args[2].unsigned >= getattr(context.memo(_escape).get(parent), "arg_count", 0):
            context.function = call.function
            context.report(f"@{parent.name} escapes fewer values than this recovers", call)
    context.function = None


@_rule("experimental.deoptimize experimental.guard")
def _deoptimize(context: Context, call: Any, name: str) -> None:
    require(bundles_tagged(call, "deopt"), f'llvm.{name} needs a "deopt" bundle')
    if name == "experimental.deoptimize":
        following = call.next
        fits = isinstance(following, Return) and following.value is (None if call.type.is_void else call)
        require(fits, f"the result of llvm.{name} must be returned at once")
        convention = call.callee.calling_convention
        fits = context.memo(_deoptimize).setdefault(name, convention) == convention
        require(fits, f"all declarations of llvm.{name} must have one calling convention")


@_rule("call.preallocated.setup")
def _preallocated(context: Context, call: Any, name: str) -> None:
    count = getattr(call.args[0], "unsigned", -1)
    require(count >= 0, f"llvm.{name} needs a constant")
    consumers = 0
    for user in call.users:
        require(isinstance(user, CallBase), f"only calls can use llvm.{name}")
        if callee_name(user) == "llvm.call.preallocated.arg":
            require(getattr(user.args[1], "unsigned", count) < count, "a preallocated argument's index is out of range")
        elif callee_name(user) != "llvm.call.preallocated.teardown":
            consumers += 1
            fits = sum("preallocated" in held for held in user.attributes.params) == count > 0
            require(fits and bundles_tagged(user, "preallocated") == [(call,)], "this does not fit the call it sets up")
    require(consumers < 2, f"llvm.{name} can set up only one call")


@_rule("call.preallocated.arg call.preallocated.teardown")
def _preallocated_use(context: Context, call: Any, name: str) -> None:
    require(callee_name(call.args[0]) == "llvm.call.preallocated.setup", "this needs a token from preallocated.setup")
    require(name.endswith("teardown") or "preallocated" in call.attributes.function, "this call must be 'preallocated'")


@_rule("callbr.landingpad")
def _callbr_landing(context: Context, call: Any, name: str) -> None:
    source, block = call.args[0], call.block
    require(isinstance(source, CallBranch), f"llvm.{name} needs the result of a callbr")
    fits = set(block.predecessors) == {source.block} and block in source.successors[1:] and call.previous is None
    require(fits, f"llvm.{name} must start a block that only its callbr reaches, as an indirect target")


@_rule("experimental.noalias.scope.decl")
def _scope_declaration(context: Context, call: Any, name: str) -> None:
    scopes = metadata_of(call.args[0])
    require(len(operands_of(scopes)) == 1, f"llvm.{name} needs a list of one scope")
    check_scope_list(context, scopes)


@_rule("coro.id")
def _coroutine(context: Context, call: Any, name: str) -> None:
    info = strip_casts(context, call.args[3])
    if isinstance(info, Variable):
        fits = info.is_constant and not info.is_declaration and info.value_type.kind in ("struct", "array")
    else:
        fits = is_zero(info)
    require(fits, f"the last argument of llvm.{name} must be null or a constant table")
    align, promise, owner = call.args[0], call.args[1], strip_casts(context, call.args[2], aliases=True)
    fits = isinstance(align, ConstantInt) and (is_zero(promise) or isinstance(promise, Alloca))
    context.enforce(rules.COROUTINE_PARTS, fits and (isinstance(owner, Function) or (is_zero(owner) and is_zero(info))))


@_rule("coro.begin coro.begin.custom.abi")
def _coroutine_start(context: Context, call: Any, name: str) -> None:
    context.enforce(rules.COROUTINE_IDS, callee_name(call.args[0]).startswith("llvm.coro.id"))


@_rule("eh.exceptioncode eh.exceptionpointer")
def _caught(context: Context, call: Any, name: str) -> None:
    require(getattr(call.args[0], "opcode", "") == "catchpad", f"llvm.{name} needs a catchpad")


@_rule("experimental.patchpoint")
def _patchpoint(context: Context, call: Any, name: str) -> None:
    if call.calling_convention == "anyregcc":
        require(call.type.kind not in ("struct", "array"), "an 'anyregcc' patchpoint cannot return an aggregate")


@_rule("experimental.memset.pattern")
def _pattern(context: Context, call: Any, name: str) -> None:
    require(context.types.is_sized(call.args[1].type), "the pattern must have a size")


@_rule("reloc.none")
def _relocation(context: Context, call: Any, name: str) -> None:
    require(isinstance(metadata_of(call.args[0]), str), f"llvm.{name} needs the name of a symbol")


@_rule("experimental.vector.match")
def _vector_match(context: Context, call: Any, name: str) -> None:
    haystack, needles = call.args[0].type, call.args[1].type
    fits = haystack.element is needles.element and needles.element.kind == "integer" and not needles.scalable
    require(fits, f"llvm.{name} needs vectors of one integer type, the second of fixed length")


@_rule("experimental.vector.partial.reduce.add vector.partial.reduce.add vector.partial.reduce.fadd")
def _partial_reduction(context: Context, call: Any, name: str) -> None:
    require(call.args[1].type.count % call.type.count == 0, "the input's length must be a multiple of the result's")


@_rule("bswap")
def _byte_swap(context: Context, call: Any, name: str) -> None:
    context.enforce(rules.EVEN_SWAPS, call.type.scalar.bits % 16 == 0)


@_rule("smul.fix smul.fix.sat umul.fix umul.fix.sat sdiv.fix sdiv.fix.sat udiv.fix udiv.fix.sat")
def _fixed_point(context: Context, call: Any, name: str) -> None:
    require(call.args[2].unsigned <= call.type.scalar.bits - (name[0] == "s"), "the scale is too large for the type")


@_rule("lround llround lrint llrint fptosi.sat fptoui.sat scmp ucmp")
def _same_lanes(context: Context, call: Any, name: str) -> None:
    require(same_shape(call.type, call.args[0].type), "argument and result must have as many lanes")
    require(not name.endswith("cmp") or call.type.scalar.bits >= 2, "the result needs at least two bits")


@_rule("is.fpclass vp.is.fpclass")
def _float_class(context: Context, call: Any, name: str) -> None:
    require(call.args[1].unsigned <= FP_CLASSES["all"], "the mask has bits that name no class")


@_rule("ptrmask")
def _pointer_mask(context: Context, call: Any, name: str) -> None:
    pointer, mask = call.type, call.args[1].type
    require(
        pointer.scalar.kind == "pointer" and same_shape(pointer, mask), "llvm.ptrmask needs a mask for each pointer"
    )
    context.enforce(rules.INDEX_MASKS, mask.scalar.bits == context.layout.index_bits(pointer.scalar.address_space))


@_rule("get.dynamic.area.offset")
def _dynamic_area(context: Context, call: Any, name: str) -> None:
    bits = context.layout.pointer_bits(context.layout.alloca_address_space)
    context.enforce(rules.DYNAMIC_AREAS, getattr(call.type, "bits", 0) == bits)


@_rule("experimental.get.vector.length")
def _vector_length(context: Context, call: Any, name: str) -> None:
    require(call.args[1].value > 0, "the vectorisation factor must be positive")


@_rule("get.active.lane.mask")
def _lane_mask(context: Context, call: Any, name: str) -> None:
    require(call.type.element is context.module.types.i1, "a lane mask must be a vector of i1")


@_rule("stepvector experimental.stepvector")
def _step_vector(context: Context, call: Any, name: str) -> None:
    element = call.type.element
    require(element.kind == "integer" and element.bits >= 8, "a step vector needs integers of at least 8 bits")


@_rule(
    " ".join(f"vector.reduce.{each}" for each in "add mul and or xor smax smin umax umin fadd fmul fmax fmin".split())
)
def _reduction(context: Context, call: Any, name: str) -> None:
    is_float = name.startswith("vector.reduce.f")
    fits = hasattr(call.type, "bits") and (call.type.kind == "integer") != is_float
    require(fits, f"llvm.{name} needs a vector of {'floats' if is_float else 'integers'}")


@_rule("vector.insert vector.extract experimental.vector.insert experimental.vector.extract")
def _subvector(context: Context, call: Any, name: str) -> None:
    whole, start = call.args[0].type, call.args[-1].unsigned
    part = call.args[1].type if name.endswith("insert") else call.type
    require(whole.element is part.element, "a vector and its part must have one element type")
    require(start % part.count == 0, "the index must be a multiple of the part's length")
    require(whole.scalable != part.scalable or start + part.count <= whole.count, "the part overruns the vector")


@_rule("experimental.vp.splice")
@_rule("vector.splice experimental.vector.splice vector.splice.left vector.splice.right")
def _splice(context: Context, call: Any, name: str) -> None:
    if name == "experimental.vp.splice" and not context.has(rules.PREDICATED_SPLICES):
        return
    if name.endswith(("left", "right")) and not context.has(rules.BOUNDED_SPLICES):
        return
    lanes, index = call.type.count, call.args[2].value
    lanes *= max(1, call.function.attributes.function.packed("vscale_range", 0) >> 32)
    low, high = {"left": (0, lanes - 1), "right": (0, lanes)}.get(name.rpartition(".")[2], (-lanes, lanes - 1))
    require(low <= index <= high, f"the index must be from {low} to {high}")


@_rule("matrix.multiply matrix.transpose matrix.column.major.load matrix.column.major.store")
def _matrix(context: Context, call: Any, name: str) -> None:
    args = call.args
    result = args[0].type if call.type.is_void else call.type
    rows, columns = args[-3 if name == "matrix.multiply" else -2].unsigned, args[-1].unsigned
    require(hasattr(result.element, "bits"), "a matrix must hold integers or floats")
    require(result.count == rows * columns, "the vector does not fit the matrix's shape")
    if name == "matrix.multiply":
        inner, left, right = args[3].unsigned, args[0].type, args[1].type
        require((left.count, right.count) == (rows * inner, inner * columns), "an operand does not fit its shape")
        require(left.element is right.element is result.element, "the matrices must have one element type")
    elif name != "matrix.transpose":
        require(getattr(args[-4], "unsigned", rows) >= rows, "the stride cannot be less than the number of rows")
        context.enforce(rules.NARROW_STRIDES, args[-4].type.bits <= 64 or not isinstance(args[-4], ConstantInt))


@_rule(" ".join(f"vp.{each}" for each in "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp".split()))
@_rule("vp.ptrtoint vp.inttoptr")
def _predicated_cast(context: Context, call: Any, name: str) -> None:
    source = call.args[0].type
    if not cast_is_valid(name.removeprefix("vp."), source, call.type):
        fail(f"llvm.{name} cannot turn {source} into {call.type}")


@_rule("vp.icmp vp.fcmp")
def _comparison(context: Context, call: Any, name: str) -> None:
    known = keywords.INT_PREDICATES if name.endswith("icmp") else keywords.FLOAT_PREDICATES.keys() - {"true", "false"}
    require(metadata_of(call.args[2]) in known, f"llvm.{name} cannot have this predicate")


@_rule("fptrunc.round")
def _rounding(context: Context, call: Any, name: str) -> None:
    require(metadata_of(call.args[1]) in _ROUNDINGS - {"round.dynamic"}, "this is not a fixed rounding mode")


@_rule("convert.to.arbitrary.fp convert.from.arbitrary.fp")
def _arbitrary_float(context: Context, call: Any, name: str) -> None:
    is_narrowing = name == "convert.to.arbitrary.fp"
    source, format = call.args[0].type, metadata_of(call.args[1])
    number, bits = (source, call.type) if is_narrowing else (call.type, source)
    require(number.kind != "vector" or same_shape(number, bits), "argument and result must have as many lanes")
    require(format in rules.FLOAT_FORMATS, f"llvm.{name} needs the name of a format")
    require(bits.scalar.bits == rules.FLOAT_FORMATS[format], "the integers must be as wide as the format")
    if is_narrowing:
        require(metadata_of(call.args[2]) in _ROUNDINGS - {"round.dynamic"}, "this is not a fixed rounding mode")


def _constrained(context: Context, call: Any, name: str) -> None:
    operation = name.rpartition(".")[2]
    require(metadata_of(call.args[-1]) in _EXCEPTIONS, "the last argument must name an exception behaviour")
    if operation in ("fcmp", "fcmps"):
        _comparison(context, call, name)
    elif call.args[-2].type.kind == "metadata":
        require(metadata_of(call.args[-2]) in _ROUNDINGS, "the last argument but one must name a rounding mode")
    source = call.args[0].type
    if operation in ("fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp"):
        if not cast_is_valid(operation, source, call.type):
            fail(f"llvm.{name} cannot turn {source} into {call.type}")
    elif operation in ("lrint", "llrint", "lround", "llround"):
        require("vector" not in (source.kind, call.type.kind), f"llvm.{name} cannot take vectors")
