"""Metadata and other promises that a release before 14 rejects, or reads in another way. Any of them can go."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from ...ir import (
    AttributeList,
    CallBase,
    Cast,
    Function,
    Invoke,
    MDNode,
    MDTuple,
    MemoryAccess,
    Module,
)
from ...ir.picking import with_attachment
from ...spec import old_conversions as rows
from ...spec import verifier_rules as rules
from ...spec.opcodes import FAST

_SCOPE_DECLARATION = "llvm.experimental.noalias.scope.decl"
_ONE_SPACE = "one-as"
_NEVER_POISON = ("noundef", "dereferenceable", "byval", "byref", "sret", "inalloca", "preallocated")


def convert_old_hints(module: Module, source: int) -> None:
    release, declaration = module.dialect, module.functions.get(_SCOPE_DECLARATION)
    lost = ["invariant.group"] * rows.NAMELESS_GROUPS.parts(source, release)
    has_scopes = declaration is not None and rows.DECLARED_SCOPES.is_lost(source, release)
    scoped = {getattr(call, "function", None) for call in declaration.users} if declaration and has_scopes else set()
    weakened = cache(_without_poisoning) if rows.POISONING_ATTRIBUTES.is_lost(source, release) else None
    has_sized_tags = rows.SIZED_ALIAS_TAGS.exists_in(release)
    is_lost_tag = cache(lambda tag: not has_sized_tags and _is_sized(tag))
    for function in module.functions:
        if rules.REAL_ENTRY_COUNTS.exists_in(release):
            _drop_synthetic_count(function)
        if weakened and not function.is_intrinsic:
            function.attributes = weakened(function.attributes)
        kinds = [*lost, "noalias"] if function in scoped else lost
        for access in with_attachment(function, ["tbaa"] * has_sized_tags) if kinds or not has_sized_tags else ():
            for kind, node in access.attachments:
                if kind in kinds or (kind == "tbaa" and is_lost_tag(node)):
                    del access.metadata[kind]
        for each in function.instructions_of(CallBase, Cast) if release < source else ():
            if isinstance(each, CallBase):
                _convert_call(each, release, weakened)
            elif each.has_metadata and rules.LOADED_EXTENTS.exists_in(release):
                each.metadata.pop("dereferenceable", None)
                each.metadata.pop("dereferenceable_or_null", None)
        if module.triple.startswith("amdgcn") and rows.ONE_SPACE_SCOPES.is_lost(source, release):
            _widen_scopes(function)


def _drop_synthetic_count(function: Function) -> None:
    function.metadata.set_pairs(
        (kind, node)
        for kind, node in function.attachments
        if kind != "prof" or "function_entry_count" in node.slots[:1]
    )


def _is_sized(tag: MDNode) -> bool:
    match tag:
        case MDTuple([_, MDTuple([MDTuple(), _, _, *_]), *_]):
            return True
    return False


def _without_poisoning(attributes: AttributeList) -> AttributeList:
    result, *params = (
        each if any(name in each for name in _NEVER_POISON) else each.removing("nonnull", "align")
        for each in (attributes.result, *attributes.params)
    )
    return AttributeList(attributes.function, result, params)


def _convert_call(call: CallBase, release: int, weakened: Callable[[AttributeList], AttributeList] | None) -> None:
    if call.flag_bits and call.function_type.vararg and not rows.FAST_VARIADIC_CALLS.exists_in(release):
        call.flag_bits &= ~FAST
    if call.callee.name.startswith("llvm."):
        return
    if weakened:
        call.attributes = weakened(call.attributes)
    if call.tail == "tail" and not rows.TAIL_CALLS_COPY.exists_in(release):
        if any("byval" in each for each in call.attributes.params):
            call.tail = ""
    if isinstance(call, Invoke) and not rows.INVOKE_WEIGHTS.exists_in(release):
        match call.get_metadata("prof"):
            case MDTuple(["branch_weights", _, _, *_]):
                del call.metadata["prof"]


def _widen_scopes(function: Function) -> None:
    """A scope without the mark orders all address spaces."""
    for each in function.instructions_of(MemoryAccess):
        if each.sync_scope.endswith(_ONE_SPACE):
            each.sync_scope = each.sync_scope.removesuffix(_ONE_SPACE).removesuffix("-")
