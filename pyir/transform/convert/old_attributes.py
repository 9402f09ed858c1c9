"""Function attributes that releases before 14 spell in other ways, mostly as strings."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from ...errors import Refusal
from ...ir import AttributeSet, CallBase, Module
from ...spec import old_conversions as rows
from ...spec.attributes import BY_NAME
from ...spec.conversions import DENORMAL_STRINGS
from .boundaries import Boundary
from .module_flags import flags_set
from .processors import features_of

_KEEPS_FRAME, _KEEPS_FRAME_IN_CALLERS = "no-frame-pointer-elim", "no-frame-pointer-elim-non-leaf"
_NULL, _NULL_STRING = "null_pointer_is_valid", "null-pointer-is-valid"
_MODE, _FLOAT_MODE = DENORMAL_STRINGS
_NVPTX_FLUSHES, _FLUSHED = "nvptx-f32ftz", "preserve-sign"
_ENFORCEMENT, _SIGNING = "branch-target-enforcement", "sign-return-address"


def upgrade_attributes(module: Module, source: int) -> None:
    """Gives what the source heeded its newer spelling. It runs first, as the other steps know only that."""
    release = module.dialect

    def upgraded(attributes: AttributeSet, is_definition: bool) -> AttributeSet:
        if rows.FRAME_POINTER_STRING.exists_in(release):
            attributes = _with_frame_pointer(attributes)
        if BY_NAME[_NULL].exists_in(release):
            attributes = attributes.adding(_NULL) if attributes.get(_NULL_STRING) == "true" else attributes
            attributes = attributes.removing(_NULL_STRING)
        if rows.DENORMAL_PAIRS.parts(source, release) and is_definition:
            attributes = _with_float_mode(attributes, module.triple)
        if rows.PROTECTION_BY_FLAGS.parts(source, release) and _ENFORCEMENT in attributes:
            attributes = attributes.adding(_ENFORCEMENT, "true")
        return attributes

    _apply(module, upgraded)


def respell_attributes(module: Module, source: int) -> None:
    """The reverse, for all that the release would ignore or misread."""
    release = module.dialect

    def respelled(attributes: AttributeSet, is_definition: bool) -> AttributeSet:
        if "frame-pointer" in attributes and rows.FRAME_POINTER_STRING.is_lost(source, release):
            kept = attributes["frame-pointer"]
            attributes = attributes.removing("frame-pointer").adding(_KEEPS_FRAME, str(kept == "all").lower())
            if kept not in ("all", "none"):
                attributes = attributes.adding(_KEEPS_FRAME_IN_CALLERS, "")
        if _NULL in attributes and not BY_NAME[_NULL].exists_in(release):
            attributes = attributes.removing(_NULL).adding(_NULL_STRING, "true")
        if "strictfp" in attributes and not BY_NAME["strictfp"].exists_in(release) and not is_definition:
            attributes = attributes.adding("nobuiltin")  # It keeps a call to the C library from being folded.
        return attributes

    _apply(module, respelled)


def inherit_protection(module: Module, source: int) -> None:
    if rows.PROTECTION_BY_FLAGS.is_lost(source, module.dialect) and re.match(rows.PROTECTED_TARGETS, module.triple):
        flags = flags_set(module)
        _apply(module, lambda attributes, is_definition: _inheriting(attributes, flags if is_definition else set()))


def weaken_old_attributes(module: Module, source: int) -> None:
    """For the last step, when attributes have the spelling of 14."""
    release = module.dialect

    def converted(attributes: AttributeSet, is_definition: bool) -> AttributeSet:
        if attributes.get(_NULL_STRING) == "true" and rows.VALID_NULL.is_lost(source, release):
            raise Refusal(f"it would ignore '{_NULL}'")
        if rows.PROTECTION_BY_FLAGS.is_lost(source, release) and attributes.get(_ENFORCEMENT) == "false":
            attributes = attributes.removing(_ENFORCEMENT)  # Any value turns it on.
        if rows.DENORMAL_PAIRS.is_lost(source, release):
            attributes = _without_float_mode(attributes, module.triple, is_definition)
        return attributes

    _apply(module, converted)


def _apply(module: Module, change: Callable[[AttributeSet, bool], AttributeSet]) -> None:
    changed = cache(change)
    for function in module.functions:
        holders: list[Boundary] = [function, *function.instructions_of(CallBase)]
        for holder in holders:
            old = holder.attributes.function
            if (new := changed(old, holder is function and not function.is_declaration)) != old:
                holder.attributes = holder.attributes.with_function(new)


def _with_frame_pointer(attributes: AttributeSet) -> AttributeSet:
    if attributes.get(_KEEPS_FRAME) == "true":
        attributes = attributes.adding("frame-pointer", "all")
    elif _KEEPS_FRAME_IN_CALLERS in attributes:
        attributes = attributes.adding("frame-pointer", "non-leaf")
    elif _KEEPS_FRAME in attributes:
        attributes = attributes.adding("frame-pointer", "none")
    return attributes.removing(_KEEPS_FRAME, _KEEPS_FRAME_IN_CALLERS)


def _with_float_mode(attributes: AttributeSet, triple: str) -> AttributeSet:
    """Each GPU had a way of its own to flush denormal floats."""
    if triple.startswith("nvptx") and attributes.get(_NVPTX_FLUSHES) == "true":
        return attributes.removing(_NVPTX_FLUSHES).adding(_FLOAT_MODE, f"{_FLUSHED},{_FLUSHED}")
    if triple.startswith("amdgcn") and "+fp32-denormals" not in features_of(attributes):
        return attributes.adding(_FLOAT_MODE, f"{_FLUSHED},{_FLUSHED}")
    return attributes


def _without_float_mode(attributes: AttributeSet, triple: str, is_definition: bool) -> AttributeSet:
    """One word then stands for results and inputs, of all types."""
    mode = str(attributes.get(_MODE) or "ieee").partition(",")[0]
    flushes = str(attributes.get(_FLOAT_MODE) or mode).startswith(_FLUSHED)
    if _MODE in attributes:
        attributes = attributes.removing(_MODE) if mode == "dynamic" else attributes.adding(_MODE, mode)
    if triple.startswith("nvptx") and flushes:
        attributes = attributes.adding(_NVPTX_FLUSHES, "true")
    elif triple.startswith("amdgcn") and is_definition:
        added = [f"{'-' if flushes else '+'}fp32-denormals", *["-fp64-fp16-denormals"] * (mode == _FLUSHED)]
        attributes = attributes.adding("target-features", ",".join([*features_of(attributes), *added]))
    return attributes.removing(_FLOAT_MODE)


def _inheriting(attributes: AttributeSet, flags: set[str]) -> AttributeSet:
    """With the branch protection that the module's flags gave it."""
    if _ENFORCEMENT in flags and _ENFORCEMENT not in attributes:
        attributes = attributes.adding(_ENFORCEMENT, "true")
    if _SIGNING in flags and _SIGNING not in attributes:
        attributes = attributes.adding(_SIGNING, "all" if f"{_SIGNING}-all" in flags else "non-leaf")
        attributes = attributes.adding(f"{_SIGNING}-key", "b_key" if f"{_SIGNING}-with-bkey" in flags else "a_key")
    return attributes
