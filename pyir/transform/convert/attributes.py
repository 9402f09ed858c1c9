"""Attributes: translated where releases spell them differently, dropped where they are only hints."""

from __future__ import annotations

from functools import cache
from typing import Any

from ...errors import Refusal
from ...ir import AttributeList, AttributeSet, CallBase, Module, needs
from ...spec import availability, conversions, features
from ...spec import packed_attributes as packed
from ...spec.attributes import BY_NAME
from ...spec.verifier_rules import FRAME_POINTERS, forbids

# These ask for something, so a release without them would build another program.
_REQUESTS = (
    "sanitize_",
    "hybrid_patchable",
    "fn_ret_thunk_extern",
    "noipa",
    "shadowcallstack",
    "speculative_load_hardening",
    "preallocated",
    "swiftasync",
)
_UNIFORM = "uniform-work-group-size"


def convert_attributes(module: Module, source: int) -> None:
    release = module.dialect
    has_target_memory = availability.family_of(module.triple) == "aarch64"
    has_target_memory &= conversions.SEPARATE_TARGET_MEMORY.parts(source, release)
    misplaced = [name for name, row in features.PARAMETER_ATTRIBUTES.items() if not row.exists_in(release)]

    @cache
    def converted(attributes: AttributeList) -> AttributeList:
        is_placed = not any(name in each for each in attributes.params for name in misplaced)
        if source == release and is_placed and _is_own(attributes, release):
            return attributes
        function = _convert_memory(attributes.function, release, has_target_memory)
        function = _convert(_convert_function(_convert_denormals(function, release), release), release)
        result, *params = (
            _convert(each, release, module.is_dialect_guessed) for each in (attributes.result, *attributes.params)
        )
        if misplaced:
            params = [each.removing(*misplaced) for each in params]
        return AttributeList(function, result.removing(*misplaced), params)

    @cache
    def converted_on_call(attributes: AttributeList) -> AttributeList:
        """A denormal mode meant nothing on a call, and can no longer stand there."""
        if BY_NAME["denormal_fpenv"].exists_in(release):
            attributes = attributes.with_function(attributes.function.removing(*conversions.DENORMAL_STRINGS))
        return converted(attributes)

    for function in module.functions:
        function.attributes = converted(function.attributes)
        for instruction in function.instructions_of(CallBase):
            instruction.attributes = converted_on_call(instruction.attributes)


def _is_own(attributes: AttributeList, release: int) -> bool:
    pairs = [pair for each in (attributes.function, attributes.result, *attributes.params) for pair in each.stored]
    needed = [row for name, value in pairs if not isinstance(value, str) for row in needs.of_attribute(name, value)]
    return all(row.exists_in(release) for row in needed)


def _convert(attributes: AttributeSet, release: int, may_be_own: bool = False) -> AttributeSet:
    kept: list[tuple[str, Any]] = []
    if not features.IMMEDIATE_RANGES.exists_in(release) and "immarg" in attributes:
        attributes = attributes.removing("range")
    if not features.DEAD_BYTE_COUNTS.exists_in(release) and attributes.get("dead_on_return") is not None:
        attributes = attributes.removing("dead_on_return")  # With no size, it would speak for the whole object.
    for name, value in attributes.stored:
        if isinstance(value, str):
            kept.append((name, value))
        elif name == "captures" and may_be_own and BY_NAME[name].exists_in(release):
            kept.append((name, value))  # One release has both spellings, and the text may be its own.
        elif name in ("nocapture", "captures") and (name == "nocapture") != BY_NAME["nocapture"].exists_in(release):
            if not value:
                kept.append(("captures", packed.CAPTURES_NONE) if name == "nocapture" else ("nocapture", None))
        elif BY_NAME[name].exists_in(release):
            kept.append((name, value))
        elif name.startswith(_REQUESTS):
            raise Refusal(f"it has no attribute '{name}'")
    return AttributeSet.from_stored(kept)


def _convert_function(attributes: AttributeSet, release: int) -> AttributeSet:
    for name in conversions.BUILT_IN_STRINGS:
        if name in attributes:
            attributes = attributes.removing(name).adding(name, None if BY_NAME[name].exists_in(release) else "")
    if attributes.get(_UNIFORM) == "" and conversions.SPELLED_UNIFORMITY.exists_in(release):
        attributes = attributes.adding(_UNIFORM, "true")
    elif attributes.get(_UNIFORM) and not conversions.SPELLED_UNIFORMITY.exists_in(release):
        attributes = (
            attributes.adding(_UNIFORM, "") if attributes[_UNIFORM] == "true" else attributes.removing(_UNIFORM)
        )
    if release < BY_NAME["presplitcoroutine"].since:
        if "uwtable" in attributes:
            attributes = attributes.adding("uwtable")
        if "presplitcoroutine" in attributes:
            attributes = attributes.adding("coroutine.presplit", "0")
    elif "coroutine.presplit" in attributes:
        attributes = attributes.removing("coroutine.presplit").adding("presplitcoroutine")
    if forbids(release, FRAME_POINTERS.get(attributes.get("frame-pointer"))):
        attributes = attributes.adding("frame-pointer", conversions.OLDER_FRAME_POINTER)
    return attributes


def _with_packed(attributes: AttributeSet, name: str, value: int) -> AttributeSet:
    return AttributeSet.from_stored((*attributes.stored, (name, value)))


def _convert_denormals(attributes: AttributeSet, release: int) -> AttributeSet:
    """The mode for `float` was a second string, which was needed only where it differed."""
    names, words = conversions.DENORMAL_STRINGS, conversions.DENORMAL_WORDS
    modes = [("ieee", "ieee")]
    if not BY_NAME["denormal_fpenv"].exists_in(release):
        value = attributes.packed("denormal_fpenv")
        modes += packed.unpack_denormal(value) if isinstance(value, int) else ()
        spelled = {mode: word for word, mode in words.items()}
        for name, inherited, mode in zip(names, modes, modes[1:]):
            if mode != inherited:
                attributes = attributes.adding(name, ",".join(map(spelled.__getitem__, mode)))
        return attributes
    if not any(name in attributes for name in names):
        return attributes
    for name in names:
        results, _, inputs = (attributes.get(name) or "").partition(",")
        results, inputs = results or "ieee", inputs or results or "ieee"
        if results not in words or inputs not in words:
            raise Refusal(f'it has no denormal mode "{attributes[name]}"')
        modes.append((words[results], words[inputs]) if attributes.get(name) else modes[-1])
    return _with_packed(attributes.removing(*names), "denormal_fpenv", packed.pack_denormal(modes[1], modes[2]))


def _convert_memory(attributes: AttributeSet, release: int, has_target_memory: bool) -> AttributeSet:
    """Where the release cannot say it exactly, the function is allowed more."""
    attributes = AttributeSet.from_stored(packed.join_memory(attributes.stored))
    memory = attributes.packed("memory")
    if not isinstance(memory, int):
        return attributes
    access = {place: packed.MEMORY_ACCESS.index(word) for place, word in packed.unpack_memory(memory).items()}
    is_separate = conversions.SEPARATE_TARGET_MEMORY.exists_in(release)
    for place in packed.TARGET_MEMORY if has_target_memory else ():
        access[place if is_separate else "inaccessiblemem"] = access[place] | access["inaccessiblemem"]
    unknown = [place for place, feature in features.MEMORY_LOCATIONS.items() if not feature.exists_in(release)]
    for place in unknown:
        access["other"] |= access[place]
    access |= dict.fromkeys(unknown, access["other"])
    attributes = attributes.removing("memory")
    if BY_NAME["memory"].exists_in(release):
        words = {place: packed.MEMORY_ACCESS[bits] for place, bits in access.items()}
        return _with_packed(attributes, "memory", packed.pack_memory(**words))
    overall = access["argmem"] | access["inaccessiblemem"] | access["other"]
    touched = tuple(place for place in ("argmem", "inaccessiblemem", "other") if access[place])
    names = [
        name
        for name, (mask, places) in packed.SEPARATE_MEMORY.items()
        if (places == touched if places else mask == overall)
    ]
    return AttributeSet.from_stored((*attributes.stored, *((name, None) for name in names)))
