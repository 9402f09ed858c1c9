"""What functions say of their processor: its name, its features, and the protection that they ask of it."""

from __future__ import annotations

import re
from functools import cache

from ...errors import Refusal
from ...ir import Alloca, AttributeSet, CallBase, ConstantInt, Function, Module
from ...spec import availability
from ...spec import code_generators as rows
from ...spec.verifier_rules import KEY_NEEDS_SIGNING, SPELLED_ENFORCEMENT, STRING_VALUES
from .module_flags import flags_set

_EXPERIMENTAL = "experimental-"
_PROTECTION_SWITCHES = ("branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack")


def features_of(attributes: AttributeSet) -> list[str]:
    """Each with its sign."""
    text = attributes.get("target-features")
    return [feature for feature in text.split(",") if feature] if isinstance(text, str) else []


def has_feature(function: Function, name: str) -> bool | None:
    """None if the function's features do not say."""
    signs = [feature[0] for feature in features_of(function.attributes.function) if feature[1:] == name]
    return signs[-1] == "+" if signs else None


def convert_processors(module: Module, source: int) -> None:
    family, release = availability.family_of(module.triple), module.dialect

    @cache
    def converted(attributes: AttributeSet, is_definition: bool) -> AttributeSet:
        if rows.BRANCH_PROTECTION.parts(module.triple, source, release):
            attributes = _convert_protection(attributes, module, is_definition)
        if SPELLED_ENFORCEMENT.exists_in(release) and release < source:  # It is checked on every target.
            attributes = _convert_protection(attributes, module, is_definition)
        if KEY_NEEDS_SIGNING.exists_in(release) and "sign-return-address" not in attributes:
            attributes = attributes.removing("sign-return-address-key")
        if "target-features" in attributes and STRING_VALUES["target-features"][1].exists_in(release):
            attributes = attributes.adding("target-features", ",".join(features_of(attributes)))  # No empty ones.
        _check_demands(attributes, source, release)
        if family and any(name in attributes for name in ("target-cpu", "tune-cpu", "target-features")):
            # A release that has no code generator for the target does not look at these.
            if any(_is_known(spans, release) for spans in availability.processor_spans(family).values()):
                attributes = _convert_features(_convert_names(attributes, module, family), module, family, source)
        return attributes

    _check_probes(module, source)
    for function in module.functions:
        attributes = converted(function.attributes.function, not function.is_declaration)
        function.attributes = function.attributes.with_function(attributes)
        for call in function.instructions_of(CallBase):
            if call.attributes.function:
                call.attributes = call.attributes.with_function(converted(call.attributes.function, False))


def check_demands(module: Module, source: int) -> None:
    """Refuses the attributes of a function that ask for something which the module's dialect would ignore."""
    _check_probes(module, source)
    for attributes in dict.fromkeys(function.attributes.function for function in module.functions):
        _check_demands(attributes, source, module.dialect)


def names_later_processor(module: Module) -> bool:
    """Whether a function has a processor or a feature that only releases after the module's know."""
    family = availability.family_of(module.triple)
    for attributes in dict.fromkeys(function.attributes.function for function in module.functions) if family else ():
        spans = [availability.feature_spans(family).get(feature[1:]) for feature in features_of(attributes)]
        spans.append(availability.processor_spans(family).get(attributes.get("target-cpu")))
        if any(each and all(span.first > module.dialect for span in each) for each in spans):
            return True
    return False


def _check_probes(module: Module, source: int) -> None:
    lost = [row.touches for row in rows.STACK_PROBES if row.is_undone(module.triple, source, module.dialect)]
    for function in module.functions if lost else ():
        probe = str(function.attributes.function.get("probe-stack"))
        if any(re.match(kind, probe) for kind in lost) and _needs_probes(function, module):
            raise Refusal(
                f'it would ignore "probe-stack" on @{function.name}, whose frame can pass the guard page',
                note="to do without the probes, compile with -fno-stack-clash-protection, or remove the attribute",
            )


def _is_known(spans: list[availability.Span] | None, release: int) -> bool:
    return any(span.has(release) for span in spans or ())


def _needs_probes(function: Function, module: Module) -> bool:
    if "probe-stack" not in function.attributes.function:
        return False
    size = 0
    for slot in function.instructions:
        if isinstance(slot, Alloca):
            if not isinstance(slot.count, ConstantInt) or slot.block is not function.entry:
                return True
            size += module.data_layout.size_of(slot.allocated_type) * slot.count.value
    return size >= rows.STACK_PROBE_SIZE


def _check_demands(attributes: AttributeSet, source: int, release: int) -> None:
    for pattern, (first, last) in rows.DEMANDING_ATTRIBUTES.items():
        span = availability.Span(first, last or max(source, release))
        for name, value in attributes.stored if span.has(source) and not span.has(release) else ():
            if re.fullmatch(pattern, name) and value not in ("false", "skip", "none", "0"):
                raise Refusal(f'it would ignore the attribute "{name}"')


def _convert_names(attributes: AttributeSet, module: Module, family: str) -> AttributeSet:
    """A name that no release knows is left, as it means no less than it did."""
    known = availability.processor_spans(family)
    processor, tuning = attributes.get("target-cpu"), attributes.get("tune-cpu")
    if tuning in known and not _is_known(known[tuning], module.dialect):
        attributes = attributes.removing("tune-cpu")
    if processor not in known or _is_known(known[processor], module.dialect):
        return attributes
    for name in (name for names in rows.PROCESSOR_SYNONYMS if processor in names for name in names):
        if _is_known(known.get(name), module.dialect):
            return attributes.adding("target-cpu", name)
    implied = [f"+{feature}" for feature in availability.features_of_processor(family, processor)]
    for pattern, baseline in rows.BASELINE_PROCESSORS.items():
        if re.match(pattern, module.triple) and (implied or processor in rows.GENERIC_PROCESSORS):
            given = features_of(attributes)
            features = [feature for feature in implied if feature not in given] + given
            return attributes.adding("target-cpu", baseline).adding("target-features", ",".join(features))
    raise Refusal(f"it does not know the processor '{processor}'", note="compile for one that it knows")


def _convert_features(attributes: AttributeSet, module: Module, family: str, source: int) -> AttributeSet:
    known, release = availability.feature_spans(family), module.dialect
    given, kept = features_of(attributes), []
    is_draft = rows.RATIFIED_EXTENSIONS.parts(module.triple, source, release)
    moves_unit = rows.ADDITIVE_FLOAT_UNITS.parts(module.triple, source, release)
    for feature in _with_float_unit(given, release < source) if moves_unit else given:
        sign, name = feature[0], feature[1:]
        if name not in known or _is_known(known[name], release):
            kept.append(feature)
        elif is_draft and not re.fullmatch(rows.DEMANDING_FEATURES, name):
            continue
        elif synonym := next((each for each in _synonyms(name) if _is_known(known.get(each), release)), None):
            kept += [sign + synonym] if sign == "+" else []  # Turning off the wider synonym would take more away.
        elif sign == "+" and re.fullmatch(rows.DEMANDING_FEATURES, name):
            raise Refusal(f"it would ignore the target feature '{feature}'")
    if _needs_evex512(module, release) and not _needs_evex512(module, source):
        if any(feature.startswith("+avx512") for feature in kept):
            kept = [feature for feature in kept if feature[1:] != "evex512"] + ["+evex512"]
    if rows.MULTIVALUE_KEEPS_ABI.is_undone(module.triple, source, release):
        kept = [feature for feature in kept if feature != "+multivalue"]
    return attributes if kept == given else attributes.adding("target-features", ",".join(kept))


def _with_float_unit(features: list[str], is_down: bool) -> list[str]:
    """Restates Arm's floating-point unit. Later features override earlier ones, so the limits come last."""
    limits = rows.FLOAT_UNIT_LIMITS
    if not is_down:
        return features + [f"-{later}" for limit, later in limits.items() if f"+{limit}" in features]
    pattern = rf"([+-])({'|'.join(rows.FLOAT_UNIT_LEVELS)})(d16)?(sp)?"
    signs = {feature[1:]: feature for feature in features}
    units = [found for feature in signs.values() if (found := re.fullmatch(pattern, feature))]
    present = [unit for unit in units if unit[1] == "+"]
    rest = [feature for feature in features if not re.fullmatch(pattern, feature)]
    if not present and signs.get("fpregs") == "-fpregs":
        return [*rest, f"-{rows.FLOAT_UNIT_LEVELS[0]}"]
    highest = max((rows.FLOAT_UNIT_LEVELS.index(unit[2]) for unit in present), default=-1)
    absent = [unit[0] for unit in units if unit[0] in [f"-{each}" for each in rows.FLOAT_UNIT_LEVELS[highest + 1 :]]]
    is_limited = {
        "d16": present and all(unit[3] for unit in present if unit[2] != rows.FLOAT_UNIT_LEVELS[0]),
        "fp-only-sp": present and all(unit[4] for unit in present),
    }
    taken = [
        f"+{limit}"
        for limit, later in limits.items()
        if (signs[later][0] == "-" if later in signs else is_limited[limit] and signs.get("neon") != "+neon")
    ]
    return [*absent, *(f"+{each}" for each in rows.FLOAT_UNIT_LEVELS[highest:][:1] if present), *rest, *taken]


def _synonyms(name: str) -> tuple[str, ...]:
    other = name.removeprefix(_EXPERIMENTAL) if name.startswith(_EXPERIMENTAL) else _EXPERIMENTAL + name
    return next((names for names in rows.FEATURE_SYNONYMS if name in names), (other,))


def _needs_evex512(module: Module, release: int) -> bool:
    return rows.EVEX512.release <= release <= rows.EVEX512_UNTIL and bool(re.match(rows.EVEX512.target, module.triple))


def loses_narrow_avx512(function: Function, source: int) -> bool:
    """Whether the function has AVX-512 without its 512-bit registers, which the release cannot say."""
    module = function.module
    if not _needs_evex512(module, source) or _needs_evex512(module, module.dialect):
        return False
    return bool(has_feature(function, "avx512f")) and has_feature(function, "evex512") is False


def _convert_protection(attributes: AttributeSet, module: Module, is_definition: bool) -> AttributeSet:
    """A switch was "true" or "false", and the module's flag if it was missing. Now it is on if it is there."""
    if module.dialect < rows.BRANCH_PROTECTION.release:
        switches = [(name, "true") for name in _PROTECTION_SWITCHES if attributes.get(name) == ""]
        return AttributeSet.from_stored((*attributes.stored, *switches))
    flags = flags_set(module) if is_definition else set()
    for name in _PROTECTION_SWITCHES:
        is_on = attributes.get(name) != "false" if name in attributes else name in flags
        attributes = attributes.adding(name, "") if is_on else attributes.removing(name)
    if "sign-return-address" in flags and "sign-return-address" not in attributes:
        attributes = attributes.adding(
            "sign-return-address", "all" if "sign-return-address-all" in flags else "non-leaf"
        )
        if "sign-return-address-key" not in attributes:
            key = "b_key" if "sign-return-address-with-bkey" in flags else "a_key"
            attributes = attributes.adding("sign-return-address-key", key)
    return attributes
