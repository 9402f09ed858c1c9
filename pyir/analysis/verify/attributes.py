"""The attributes of functions and calls."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Any

from ...ir import needs
from ...ir.attributes import AttributeList, AttributeSet
from ...ir.types import FunctionType, IntType, PointerType, Type
from ...spec import attributes as table
from ...spec import features
from ...spec import packed_attributes as packed
from ...spec import verifier_rules as rules
from ...spec.releases import BASELINE, lacks
from .context import Context, fail, require
from .queries import check_alignment, is_power_of_two
from .type_facts import holds_floats

_PLACES = {table.FUNCTION: "a function", table.PARAM: "a parameter", table.RESULT: "a result"}
_VALUE_CLASSES: dict[str, Any] = {
    table.PLAIN: type(None),
    table.TYPE: Type,
    table.INT: int,
    table.RANGE: tuple,
    table.RANGE_LIST: tuple,
}
_FOR_INTEGERS = frozenset(("signext", "zeroext", "allocalign"))
_FOR_POINTERS = frozenset(
    """
    allocptr byref byval captures dead_on_return dead_on_unwind dereferenceable dereferenceable_or_null elementtype
    inalloca initializes nest noalias nocapture nonnull preallocated readnone readonly sret swifterror writable
    """.split()
)
_LATER_FITS = {"align": rules.ALIGNED_POINTERS, "noundef": rules.DEFINED_RESULTS}
_IN_MEMORY = ("byval", "byref", "inalloca", "preallocated", "sret")
_ON_ONE_PARAMETER = ("nest", "returned", "sret", "swiftself", "swiftasync", "swifterror")
_OF_CONCERN_TO_OTHERS = frozenset((*_ON_ONE_PARAMETER, "inalloca", "writable"))

# At most one of each group may stand in one place.
_EXCLUSIVE = tuple(
    frozenset(group.split())
    for group in (
        "byval inalloca preallocated nest byref sret",
        "byval inalloca preallocated nest byref inreg",
        "inalloca readonly",
        "sret returned",
        "zeroext signext noext",
        "readnone readonly writeonly",
        "writable readnone",
        "writable readonly",
        "readnone inaccessiblememonly",
        "readnone inaccessiblemem_or_argmemonly",
        "noinline alwaysinline",
        "optnone optsize",
        "optnone minsize",
        "optdebug optnone",
        "optdebug optsize",
        "optdebug minsize",
        "sanitize_realtime sanitize_realtime_blocking",
    )
)


def built_ins(attributes: AttributeSet) -> dict[str, Any]:
    return {name: value for name, value in attributes.stored if not isinstance(value, str)}


def check_attributes(context: Context, attributes: AttributeList, type: FunctionType, count: int) -> None:
    """`count` is the number of arguments; those past the type's parameters are left to the caller."""
    require(len(attributes.params) <= count, "there are attributes for more parameters than exist")
    context.once(check_value_attributes, attributes.result, type.result, table.RESULT)
    taken = set()
    unremarkable = context.memo(_OF_CONCERN_TO_OTHERS)  # Valid, and of no concern to the other parameters.
    for index, (held, param) in enumerate(zip(attributes.params, type.params)):
        if (held, param) in unremarkable:
            continue
        context.once(check_value_attributes, held, param, table.PARAM)
        names = built_ins(held)
        if _OF_CONCERN_TO_OTHERS.isdisjoint(names):
            unremarkable[held, param] = True
        for name in _ON_ONE_PARAMETER:
            if name in names:
                require(name not in taken, f"only one parameter can be '{name}'")
                taken.add(name)
        require("sret" not in names or index < 2, "'sret' must be on the first or second parameter")
        require("inalloca" not in names or index == len(type.params) - 1, "'inalloca' must be on the last parameter")
        if "returned" in names:
            require(converts_losslessly(param, type.result), "a 'returned' parameter must have the result's type")
        if "writable" in names and (memory := built_ins(attributes.function).get("memory")) is not None:
            can_write = "write" in packed.unpack_memory(memory)["argmem"]
            require(can_write, "'writable' needs 'memory' to allow writes to argument memory")
    context.once(_check_function_attributes, attributes.function)
    if (allocsize := built_ins(attributes.function).get("allocsize")) is not None:
        size, number = packed.unpack_allocsize(allocsize)
        for position in (size,) if number is None else (size, number):
            fits = position < len(type.params) and isinstance(type.params[position], IntType)
            require(fits, "'allocsize' must name integer parameters")


def converts_losslessly(source: Type, target: Type) -> bool:
    if isinstance(source, PointerType) and isinstance(target, PointerType):
        return source.address_space == target.address_space
    if source.kind == target.kind == "vector":
        bits = [getattr(each.scalar, "bits", 0) * getattr(each, "count", 0) for each in (source, target)]
        return bits[0] == bits[1]
    return source is target or {source.kind, target.kind} in ({"vector", "x86_mmx"}, {"vector", "x86_amx"})


def _check_names(context: Context, attributes: AttributeSet, place: int) -> dict[str, Any]:
    passed = context.memo((_check_names, place))
    for pair in attributes.stored:
        if pair not in passed or type(pair[1]) is not passed[pair]:  # 8.0 equals 8.
            _check_name(context, pair[0], pair[1], place)
            passed[pair] = type(pair[1])
    names = built_ins(attributes)
    _check_exclusive(names, _EXCLUSIVE)
    return names


def _check_name(context: Context, name: str, value: Any, place: int) -> None:
    require(isinstance(name, str), "an attribute's name must be a string")
    if isinstance(value, str):
        return
    row = table.BY_NAME.get(name)
    if row is None:
        fail(f"there is no built-in attribute '{name}'; a string attribute needs a string value")
    # Every later release still reads the old places.
    require(row.places(min(context.dialect, BASELINE)) & place, f"'{name}' cannot stand on {_PLACES[place]}")
    if not isinstance(value, _VALUE_CLASSES[row.kind]) and not (name in table.VALUE_OPTIONAL and value is None):
        fail(f"'{name}' cannot have the value {value!r}")
    context.need(*needs.of_attribute(name, value))
    if isinstance(value, Type):
        require(value.module is context.module, f"the type in '{name}' belongs to another module")
        context.seen_types.add(value)
    elif name in ("align", "alignstack"):
        check_alignment(value)


def _check_exclusive(names: dict[str, Any], groups: tuple[frozenset[str], ...]) -> None:
    given = frozenset(names)
    for group in groups if len(given) > 1 else ():
        clashing = () if given.isdisjoint(group) else given & group
        if len(clashing) > 1:
            fail("'{}' and '{}' cannot stand together".format(*sorted(clashing)))


def _applies(name: str, value: Any, type: Type) -> bool:
    if name in _FOR_POINTERS:
        return isinstance(type, PointerType)
    if name in _FOR_INTEGERS:
        return isinstance(type, IntType) or (type.kind == "byte" and name != "allocalign")
    if name == "align":
        return isinstance(type.scalar, PointerType)
    if name == "range":
        return value[0] is type.scalar
    if name == "nofpclass":
        return holds_floats(type)
    return name != "noundef" or not type.is_void


def check_value_attributes(context: Context, attributes: AttributeSet, type: Type, place: int) -> None:
    names = _check_names(context, attributes, place)
    for name, value in names.items():
        if not _applies(name, value, type) and not lacks(context.dialect, _LATER_FITS.get(name)):
            fail(f"'{name}' does not apply to a value of type {type}")
    if "immarg" in names:
        require(len(attributes) == 1 + ("range" in names), "'immarg' can stand only with 'range'")
        require(context.has(features.IMMEDIATE_RANGES) or "range" not in names, "'immarg' must stand alone")
    if "elementtype" in names and place == table.RESULT:
        context.need(features.TYPED_RESULTS)
    pointee = getattr(type, "pointee", None)
    for name in (*_IN_MEMORY, "elementtype"):
        held = names.get(name)
        if held is None:
            continue
        require(pointee in (None, held), f"the type in '{name}' must be what the parameter points to")
        if name not in ("elementtype", "sret"):
            require(context.types.is_sized(held), f"the type in '{name}' must have a size")
            if context.layout.is_sized(held):
                context.enforce(rules.SMALL_ARGUMENTS, context.layout.size_of(held) < 1 << 32)
    if "byval" in names:
        require(context.types.can_be_local(names["byval"]), "'byval' cannot hold this target type")
    if "swifterror" in names and pointee is not None:
        require(isinstance(pointee, PointerType), "'swifterror' needs a pointer to a pointer")
    if "nofpclass" in names:
        require(0 < names["nofpclass"] <= packed.FP_CLASSES["all"], "'nofpclass' has an invalid mask")
    if "range" in names:
        _, low, high = names["range"]
        require(low != high or low == 0, "'range' cannot hold every value")
    if "initializes" in names:
        ends = [end for pair in names["initializes"] for end in pair]
        is_ordered = ends and all(first < second for first, second in pairwise(ends))
        require(is_ordered, "'initializes' needs ranges that are in order, apart and not empty")


def _check_function_attributes(context: Context, attributes: AttributeSet) -> None:
    names = _check_names(context, attributes, table.FUNCTION)
    require("optnone" not in names or "noinline" in names, "'optnone' needs 'noinline'")
    if "allockind" in names:
        kinds = {name for name, bit in packed.ALLOC_KINDS.items() if names["allockind"] & bit}
        require(len(kinds & {"alloc", "realloc", "free"}) == 1, "'allockind' needs one of alloc, realloc and free")
        require("free" not in kinds or len(kinds) == 1, "'allockind' cannot qualify free")
        require(not kinds >= {"zeroed", "uninitialized"}, "'allockind' cannot be both zeroed and uninitialized")
    if "vscale_range" in names:
        low, high = packed.unpack_vscale_range(names["vscale_range"])
        context.enforce(rules.VSCALE_MINIMUM, low > 0)
        require(not high or low <= high, "'vscale_range' needs a minimum from 1 to its maximum")
        context.enforce(rules.VSCALE_POWERS, is_power_of_two(low) and is_power_of_two(high or 1))
    _check_strings(context, {name: value for name, value in attributes.stored if isinstance(value, str)})


def _check_strings(context: Context, strings: dict[str, str]) -> None:
    for name in filter(rules.STRING_VALUES.__contains__, strings):
        value, (pattern, rule) = strings[name], rules.STRING_VALUES[name]
        fits = re.fullmatch(pattern, value, re.DOTALL) and not (pattern == rules.UNSIGNED and int(value[-10:]) >> 32)
        if not fits and context.has(rule):
            fail(f"{rule.what} {value!r}")
    if (value := strings.get("frame-pointer", "")) in rules.FRAME_POINTERS and context.has(rules.FRAME_POINTERS[value]):
        fail(f"{rules.FRAME_POINTERS[value].what} {value!r}")
    context.enforce(rules.SPELLED_ENFORCEMENT, strings.get("branch-target-enforcement") != "")
    context.enforce(
        rules.KEY_NEEDS_SIGNING, "sign-return-address-key" not in strings or "sign-return-address" in strings
    )
    _check_exclusive(strings, tuple(group for group, rule in rules.EXCLUSIVE_STRINGS.items() if context.has(rule)))
