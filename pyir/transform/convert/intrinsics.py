"""Intrinsics: renamed, given another signature, replaced by what they stand for, or refused."""

from __future__ import annotations

import re

from ...errors import Refusal
from ...ir import (
    Alloca,
    AttributeSet,
    Builder,
    Call,
    ConstantInt,
    Function,
    Module,
    StructType,
    Value,
    VectorType,
    const_int,
)
from ...ir.casting import bitcast
from ...ir.intrinsics import look_up
from ...ir.upgrade.intrinsics import replace_call
from ...ir.upgrade.retiring import Rewrite, declare, immediate
from ...spec import intrinsic_changes as changes
from ...spec.availability import (
    has_intrinsic,
    intrinsic_spans,
    intrinsic_stem,
    is_unknown_intrinsic,
    target_of,
    with_suffixes_of,
)
from ...spec.releases import BASELINE, NEWEST
from .coroutines import void_end
from .expansions import expansion, has_fixed_offsets, scalar_intrinsic
from .gpu_intrinsics import gpu_rewrite
from .integer_expansions import integer_expansion, overflows_by_lane
from .predicated import unpredicated
from .renamed import intrinsic_name, is_overloaded_in_vain, overloaded_name

_ROUNDS = 3  # What is written out may call other intrinsics, which are converted in their turn.


def convert_intrinsics(module: Module, source: int, *, keeps_unused: bool = False) -> None:
    if min(source, module.dialect) < BASELINE:
        from .reshaped import convert_reference_counting

        convert_reference_counting(module, source)
    seen: set[Function] = set()
    for round in range(_ROUNDS):
        fresh = [each for each in module.functions if each.is_intrinsic and each.is_declaration and each not in seen]
        seen.update(fresh)
        for function in fresh:
            if module.functions.get(function.name) is function and (function.is_used or not keeps_unused):
                is_native = round > 0 and has_intrinsic(function.name, module.dialect)
                _convert(function, module.dialect if is_native else source, module.dialect)


def _is(name: str, pattern: str) -> bool:
    return re.match(rf"(?:{pattern})(\.|$)", name) is not None


def _convert(function: Function, source: int, release: int) -> None:
    resuffixed, reached = with_suffixes_of(function.name, source, release)
    overloaded = overloaded_name(function, release)
    name = overloaded or intrinsic_name(resuffixed.removeprefix("llvm."), release)
    rewrite: Rewrite | None
    if name == "dbg.value" and function.is_used:
        return None  # It has its release's signature from the conversion of debug info.
    if changes.CRASH_ON_UNKNOWN_STRUCT_RESULTS.exists_in(release) and _is_unknown_with_struct_result(function, source):
        rewrite = None
    elif overloaded and is_overloaded_in_vain(function, release):
        rewrite = (lambda build, call: None) if _is(name, "prefetch") else None
    elif name.startswith("objc.") and not changes.ATTACHED_INTRINSICS.exists_in(release) and _is_operand(function):
        raise Refusal(f"it cannot have the intrinsic '{function.name}' in an operand bundle")
    elif rewrite := _respelled(function, name, source):
        pass
    elif _is(name, r"invariant\.group\.barrier") and changes.LAUNDERING.exists_in(release):
        return rename_intrinsic(function, f"llvm.launder.invariant.group{name.partition('barrier')[2]}")
    elif name == "assume" and changes.ASSUMED_BUNDLES.is_lost(source, release):
        for call in function.users:
            if isinstance(call, Call):
                call.bundles = []
        return None
    elif not function.is_used and _may_be_stale(function, name, release):
        rewrite = None
    elif _is(name, r"lifetime\.(start|end)"):
        if (len(function.args) == 1) == changes.UNSIZED_LIFETIMES.exists_in(release):
            return None
        rewrite = _lifetime(function)
    elif _is(name, r"masked\.(load|store|gather|scatter)"):
        if len(function.args) != 3 + changes.MASKED_ALIGN_ATTRIBUTES.exists_in(release):
            return None
        rewrite = _masked_access(function)
    elif _is(name, r"vector\.splice\.(left|right)") and changes.VARIABLE_SPLICES.is_lost(source, release):
        if has_intrinsic(function.name, release) and has_fixed_offsets(function):
            return None
        rewrite = expansion(function, name)
    elif function.is_used and _would_gain_meaning(function, source):
        raise Refusal(
            f"'{function.name}' is no intrinsic of LLVM {source}, which wrote the module, and would become one"
        )
    elif name in ("coro.end", "coro.end.async") and _loses_result(function):
        rewrite = void_end(function)
    elif _is(name, changes.DOT_PRODUCTS) and changes.NARROW_DOT_FACTORS.is_lost(source, release):
        if has_intrinsic(function.name, release) and len(set(function.function_type.subtypes)) == 1:
            return None
        rewrite = _dot_product(function) if has_intrinsic(function.name, release) else None
    elif rewrite := gpu_rewrite(function, release):
        pass
    elif not overloaded and not _is_understood(name, reached, release):
        rewrite = _written_out(function, name, source)
        if rewrite is None and _means_nothing_to_both(function, source):
            return None
    elif any(
        row.is_lost(source, release) and _is(name, pattern) and re.match(target, function.module.triple)
        for (target, pattern), row in changes.SOUND_INTRINSICS.items()
    ):
        rewrite = _written_out(function, name, source)
        if rewrite is None:
            return None
    elif any(isinstance(each.type, VectorType) for each in function.args) and any(
        not row.exists_in(release) and _is(name, pattern) for pattern, row in changes.VECTOR_FORMS.items()
    ):
        by_lane = overflows_by_lane if "overflow" in name else scalar_intrinsic
        rewrite = by_lane(function, intrinsic_stem(function.name, source))
    elif _is(name, r"mem(cpy|set)\.inline") and _has_unfit_length(function, release):
        rewrite = expansion(function, name)
    else:
        return rename_intrinsic(function, f"llvm.{name}")
    if function.is_used and rewrite is None:
        raise _refusal(function, name, release)
    _rewrite_calls(function, rewrite)


def _written_out(function: Function, name: str, source: int) -> Rewrite | None:
    """The expansions take an intrinsic by its newest meaning, and rely on its signature."""
    stem, found = intrinsic_stem(function.name, source), look_up(function.name, function.function_type, NEWEST)
    is_unfit = found is not None and found.immediates is None and _may_be_stale(function, name, source)
    is_older = has_intrinsic(function.name, source) and any(
        not row.exists_in(source) and _is(name, pattern) for pattern, row in changes.REDEFINITIONS.items()
    )
    if is_unfit or is_older or not function.is_used:
        return None
    if rewrite := unpredicated(function, stem) or integer_expansion(function, stem):
        return rewrite
    if function.module.dialect >= BASELINE and (rewrite := expansion(function, name)):
        return rewrite
    from .old_intrinsics import old_expansion

    return old_expansion(function, name, stem) or expansion(function, name)


def _respelled(function: Function, name: str, source: int) -> Rewrite | None:
    if min(source, function.module.dialect) >= BASELINE:
        return None
    from .old_intrinsics import respelling

    return respelling(function, name, function.module.dialect)


def _means_nothing_to_both(function: Function, source: int) -> bool:
    """Old releases carry a later intrinsic along as an ordinary declaration, and a file of theirs may hold one."""
    release = function.module.dialect
    is_old = release < BASELINE and source <= BASELINE
    return is_old and all(is_unknown_intrinsic(function.name, each) for each in (source, release))


def _is_operand(function: Function) -> bool:
    return any(getattr(user, "callee", None) is not function for user in function.users)


def _loses_result(end: Function) -> bool:
    return changes.VOID_COROUTINE_ENDS.exists_in(end.module.dialect) and not end.function_type.result.is_void


def _would_gain_meaning(function: Function, source: int) -> bool:
    """Nothing has checked such calls, and pyir does not know the signatures of a target's intrinsics."""
    module, name = function.module, function.name
    is_source_certain = module.producer.startswith(f"LLVM{source}.")
    is_unchecked = is_source_certain and bool(target_of(name)) and is_unknown_intrinsic(name, source)
    return is_unchecked and source < module.dialect and has_intrinsic(name, module.dialect)


def _may_be_stale(function: Function, name: str, release: int) -> bool:
    """An upgrade may leave a declaration behind that fits no signature. Some releases check it though it is unused."""
    found = look_up(function.name, function.function_type, release)
    if _is(name, r"lifetime\.(start|end)") and not any(each.type.kind == "pointer" for each in function.args[-1:]):
        return True
    return found is not None and found.immediates is None


def _is_unknown_with_struct_result(function: Function, source: int) -> bool:
    """A reader looks up the signature of an intrinsic whose result is a named or packed struct, to upgrade it."""
    result = function.function_type.result
    is_upgraded = isinstance(result, StructType) and (result.packed or not result.is_literal)
    return is_upgraded and not intrinsic_spans(function.name, source)


def _is_understood(name: str, source: int, release: int) -> bool:
    """Whether the release takes the intrinsic as the source did. One that no release has means the same to all."""
    for pattern, row in changes.REDEFINITIONS.items():
        if row.parts(source, release) and _is(name, pattern):
            return False
    if _is(name, changes.ONLY_WIDENED) or _is(name, changes.RESHAPED):
        return has_intrinsic(f"llvm.{name}", release)
    for pattern, row in changes.SCALAR_FORMS.items():
        if _is(name, pattern):
            source, release = max(source, row.since), max(release, row.since)
    spans = intrinsic_spans(f"llvm.{name}", source)
    spans = [span for span in spans if span.has(source)] or spans
    return not spans or any(span.has(release) or (span.is_upgraded and span.last < release) for span in spans)


def _refusal(function: Function, name: str, release: int) -> Refusal:
    if any(span.has(release) for span in intrinsic_spans(f"llvm.{name}", release)):
        note = "split the coroutines first, as any -O level does without -flto=thin" if name.startswith("coro.") else ""
        return Refusal(f"its intrinsic '{function.name}' has another signature or meaning", note=note)
    return Refusal(f"it has no intrinsic '{function.name}'")


def _has_unfit_length(function: Function, release: int) -> bool:
    return not changes.INLINE_VARIABLE_LENGTHS.exists_in(release) and any(
        isinstance(call, Call) and not isinstance(call.args[2], ConstantInt) for call in function.users
    )


def rename_intrinsic(function: Function, name: str) -> None:
    """Two declarations may come to have one name, and then become one."""
    twin = function.module.functions.get(name)
    if twin is None or twin is function:
        function.name = name
    else:
        function.replace_all_uses_with(twin)
        function.erase()


def _rewrite_calls(function: Function, rewrite: Rewrite | None) -> None:
    calls = function.users
    for call in calls:
        if rewrite is None or not (isinstance(call, Call) and call.callee is function):
            raise Refusal(f"it needs the intrinsic '{function.name}' replaced, which is not only called")
        replace_call(call, rewrite)
    function.erase()


def _redeclare(old: Function, params: list[Value]) -> Value:
    """A declaration that takes these arguments, under the old one's name."""
    name, old.name = old.name, ""
    return declare(old.module, name, old.function_type.result, [param.type for param in params], old)


def _lifetime(old: Function) -> Rewrite:
    module, whole = old.module, const_int(old.module.types.i64, -1)
    sized = len(old.args) == 1
    new = _redeclare(old, [whole, old.args[0]] if sized else [old.args[1]])

    def size(slot: Value) -> Value:
        if (
            isinstance(slot, Alloca)
            and isinstance(slot.count, ConstantInt)
            and module.data_layout.is_sized(slot.allocated_type)
        ):
            return const_int(module.types.i64, slot.count.value * module.data_layout.size_of(slot.allocated_type))
        return whole

    def slot_of(pointer: Value) -> Value:
        while getattr(pointer, "opcode", "") == "getelementptr" and all(
            isinstance(index, ConstantInt) and not index.value for index in pointer.operands[1:]
        ):
            pointer = pointer.operands[0]
        return pointer

    # Now only a whole slot has a lifetime. One marker must not be lost while its partner stays, so all must fit.
    markers = [
        user
        for each in module.functions
        if each is old or each.name.startswith("llvm.lifetime.")
        for user in each.users
    ]
    unfit = {
        marker.function
        for marker in markers
        if len(marker.operands) == 3
        and not (isinstance(slot := slot_of(marker.operands[1]), Alloca) and marker.operands[0] in (whole, size(slot)))
    }

    def rewrite(build: Builder, call: Call) -> None:
        if sized:
            build.call(new, [size(call.args[0]), call.args[0]])
        elif call.function not in unfit:
            build.call(new, [slot_of(call.args[1])])

    if not sized:
        for marker in markers:
            if isinstance(marker, Call) and marker.function in unfit and marker.callee is not old:
                marker.erase()
    return rewrite


def _dot_product(old: Function) -> Rewrite:
    """The factors had the type of the sum."""
    new = _redeclare(old, [old.args[0]] * len(old.args))
    return lambda build, call: build.call(new, [bitcast(build, each, call.type) for each in call.args])


def _masked_access(old: Function) -> Rewrite:
    """The pointer's alignment was the argument after it, and is now its attribute."""
    pointer = int(old.function_type.result.is_void)
    i32 = old.module.types.i32

    def respelled(args: tuple[Value, ...], align: int) -> list[Value]:
        middle = [const_int(i32, align)] * (len(args) == 3)
        return [*args[: pointer + 1], *middle, *args[pointer - 2 :]]

    def rewrite(build: Builder, call: Call) -> Value:
        made = build.call(new, respelled(call.args, call.attributes.param(pointer).get("align", 1)))
        made.metadata.update(call.metadata)
        if len(made.args) == 3:
            lane = (call.args[0] if pointer else call).type.scalar
            align = immediate(call, pointer + 1) or old.module.data_layout.align_of(lane)
            made.attributes = made.attributes.with_param(pointer, AttributeSet([("align", align)]))
        return made

    new = _redeclare(old, respelled(old.args, 1))
    return rewrite
