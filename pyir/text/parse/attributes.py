"""Attributes and attribute groups. The compiled parser comes here only for a spelling that it has not met before."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ...ir.attributes import AttributeSet
from ...ir.types import IntType
from ...spec import features
from ...spec import packed_attributes as packed
from ...spec.attributes import BY_NAME, FUNCTION, PARAM, PLAIN, RESULT, TYPE, VALUE_OPTIONAL, Attribute
from ...spec.releases import BASELINE
from .faults import Fault, about
from .keywords import U32, U64, accept_label, read_alignment
from .literals import slot_number

if TYPE_CHECKING:
    from .calls import CallParser

Pairs = list[tuple[str, Any]]

_PLACE_NAMES = {FUNCTION: "a function", PARAM: "a parameter", RESULT: "a result"}
_ACCESSES = "'none', 'read', 'write' or 'readwrite'"
_ONCE_UNTYPED = ("byval", "sret", "inalloca")


def read_set(p: CallParser, place: int, end: int) -> AttributeSet:
    """Reads the attributes up to the token at `end`."""
    pairs: Pairs = []
    grouped: Pairs = []
    while p.pos < end:
        if p.peek()[0] == "#":
            grouped += _group(p)
        else:
            pairs.append(_read_one(p, place, False))
    found = AttributeSet.from_stored(_respell_memory(p, pairs, place) + grouped)
    if place == FUNCTION and p.addresses.current_function and found.packed("align"):
        raise Fault("a call cannot have an alignment", end - 1)
    return found


def _group(p: CallParser) -> Pairs:
    """The attributes of the group that the next token names. Groups come last, so this reads ahead."""
    at = p.pos
    number = slot_number(p.peek())
    if number is None:
        raise p.expected("an attribute group, such as '#0'")
    pairs = p.groups.get(number)
    if pairs is None:
        pairs = p.groups[number] = []
        for start in p.group_starts.get(number, ()):
            p.pos = start
            pairs[:] = AttributeSet.from_stored(pairs + read_group(p)).stored
        if number not in p.group_starts:
            p.warnings.append(f"the attribute group #{number} is not defined, and is ignored")
    p.pos = at + 1
    return pairs


def read_group(p: CallParser) -> Pairs:
    """`{ attributes }`."""
    p.expect("{")
    pairs = [_read_one(p, FUNCTION, True)]
    while not p.accept("}"):
        pairs.append(_read_one(p, FUNCTION, True))
    return _respell_memory(p, pairs, FUNCTION)


def _respell_memory(p: CallParser, pairs: Pairs, place: int) -> Pairs:
    is_old = place == FUNCTION and any(value is None and name in packed.SEPARATE_MEMORY for name, value in pairs)
    return packed.join_memory(pairs) if is_old and p.is_respelled(features.SEPARATE_MEMORY_ATTRIBUTES) else pairs


def _read_one(p: CallParser, place: int, in_group: bool) -> tuple[str, Any]:
    if p.at_string():
        return p.read_string(), p.read_string() if p.accept("=") else ""
    name = p.expect_any(BY_NAME, "an attribute")
    row = BY_NAME[name]
    p.require(row)
    # A function's alignment may be written among its attributes.
    if name == "elementtype" and place == RESULT:
        p.require(features.TYPED_RESULTS)
    if not row.places(BASELINE) & place and not (name == "align" and place == FUNCTION):
        raise about(p.tokens, p.pos - 1, "does not apply to {}", _PLACE_NAMES[place])
    if name == "nocapture" and p.is_respelled(row):
        return "captures", packed.CAPTURES_NONE
    return name, None if row.kind == PLAIN else _read_value(p, row, in_group)


def _read_value(p: CallParser, row: Attribute, in_group: bool) -> Any:
    name = row.name
    if in_group and name in ("align", "alignstack"):
        p.expect("=")
        return read_alignment(p)
    if p.peek() != "(":
        if name == "align":
            return read_alignment(p)
        if name == "uwtable":
            return packed.UWTABLE_ASYNC
        if name in VALUE_OPTIONAL:
            return None
        if name in _ONCE_UNTYPED and p.old.allows(p):
            p.old.has_untyped_attributes = True
            return None
    p.expect("(")
    value = p.read_type() if row.kind == TYPE else ARGUMENT_READERS[name](p)
    p.expect(")")
    return value


def _read_byte_count(p: CallParser) -> int:
    count = p.read_unsigned(U64)
    if not count:
        raise Fault("the number of bytes cannot be zero", p.pos - 1)
    return count


def _read_unwind_table(p: CallParser) -> int:
    p.require(features.UNWIND_TABLE_KINDS)
    return packed.UWTABLE_KINDS[p.expect_any(packed.UWTABLE_KINDS, "'sync' or 'async'")]


def _read_allocsize(p: CallParser) -> int:
    size = p.read_unsigned(U32)
    count = p.read_unsigned(U32 - 1) if p.accept(",") else None
    if size == count:
        raise Fault("the two parameters of an allocsize must differ", p.pos - 1)
    return packed.pack_allocsize(size, count)


def _read_vscale_range(p: CallParser) -> int:
    minimum = p.read_unsigned(U32)
    return packed.pack_vscale_range(minimum, p.read_unsigned(U32) if p.accept(",") else minimum)


def _read_allockind(p: CallParser) -> int:
    kinds = set(p.read_string().split(","))
    if unknown := kinds - packed.ALLOC_KINDS.keys():
        raise Fault(f"{min(unknown)!r} is not a kind of allocation", p.pos - 1)
    return sum(packed.ALLOC_KINDS[kind] for kind in kinds)


def _read_dead_bytes(p: CallParser) -> int | None:
    p.require(features.DEAD_BYTE_COUNTS)
    count = _read_byte_count(p)
    return None if count == packed.DEAD_WHOLE else count


def _read_denormal_mode(p: CallParser) -> packed.DenormalMode:
    what = "a way to treat denormal numbers, such as 'ieee'"
    results = p.expect_any(packed.DENORMAL_MODES, what)
    return results, p.expect_any(packed.DENORMAL_MODES, what) if p.accept("|") else results


def _read_denormal(p: CallParser) -> int:
    if accept_label(p, "float"):
        return packed.pack_denormal(("ieee", "ieee"), _read_denormal_mode(p))
    general = _read_denormal_mode(p)
    if not p.accept(","):
        return packed.pack_denormal(general, general)
    if not accept_label(p, "float"):
        raise p.expected("'float:'")
    return packed.pack_denormal(general, _read_denormal_mode(p))


def _read_memory(p: CallParser) -> int:
    default = "none"
    locations: dict[str, str] = {}
    while True:
        location = p.peek().removesuffix(":")
        if location != "other" and location in packed.MEMORY_LOCATIONS and accept_label(p, location):
            if location in features.MEMORY_LOCATIONS:
                p.require(features.MEMORY_LOCATIONS[location])
            locations[location] = p.expect_any(packed.MEMORY_ACCESS, _ACCESSES)
        elif accept_label(p, "target_mem"):
            p.require(features.JOINT_TARGET_MEMORY)
            locations.update(dict.fromkeys(packed.TARGET_MEMORY, p.expect_any(packed.MEMORY_ACCESS, _ACCESSES)))
        else:
            default = p.expect_any(packed.MEMORY_ACCESS, "a kind of access, such as 'read', or a location")
            if locations:
                raise Fault("the default access must come before those of locations", p.pos - 1)
        if not p.accept(","):
            return packed.pack_memory(default, **locations)


def _read_captures(p: CallParser) -> int:
    lists: list[list[str]] = [[]]
    while True:
        if len(lists) == 1 and accept_label(p, "ret"):
            lists.append([])
        words = lists[-1]
        words.append(p.expect_any(packed.CAPTURE_COMPONENTS, "what is captured, such as 'address'"))
        if len(words) > 1 and "none" in (words[0], words[-1]):
            raise Fault("'none' cannot stand with another component", p.pos - 1)
        if not p.accept(","):
            break
    other, returned = (_union(packed.CAPTURE_COMPONENTS, words) for words in (lists[0], lists[-1]))
    return packed.pack_captures(other, returned)


def _union(table: dict[str, int], words: list[str]) -> int:
    bits = 0
    for word in words:
        bits |= table[word]
    return bits


def _read_float_classes(p: CallParser) -> int:
    if p.at_integer():
        mask = p.read_unsigned(packed.FP_CLASSES["all"])
        if not mask:
            raise Fault("the mask of a nofpclass cannot be zero", p.pos - 1)
        return mask
    words = [p.expect_any(packed.FP_CLASSES, "a class of floats, such as 'nan'")]
    while word := p.accept_any(packed.FP_CLASSES):
        words.append(word)
    return _union(packed.FP_CLASSES, words)


def _read_bound(p: CallParser, bits: int) -> int:
    number = p.read_integer()
    if number.bit_length() < bits:
        return number
    half = 1 << bits - 1
    if not -half <= number < 2 * half:
        raise about(p.tokens, p.pos - 1, "does not fit in {} bits", bits)
    return number - 2 * half if number >= half else number


def _read_bounds(p: CallParser, bits: int) -> tuple[int, int]:
    low = _read_bound(p, bits)
    p.expect(",")
    return low, _read_bound(p, bits)


def _read_range(p: CallParser) -> tuple[IntType, int, int]:
    at = p.pos
    type = p.read_type()
    if not isinstance(type, IntType):
        raise Fault(f"a range needs an integer type, not {type}", at)
    low, high = _read_bounds(p, type.bits)
    if low == high != 0:
        raise Fault("the ends of a range must differ, unless both are 0 for the empty range", at)
    return type, low, high


def _read_initialized(p: CallParser) -> tuple[tuple[int, int], ...]:
    ranges: list[tuple[int, int]] = []
    while not ranges or p.accept(","):
        at = p.pos
        p.expect("(")
        low, high = _read_bounds(p, 64)
        p.expect(")")
        if low >= high or (ranges and low <= ranges[-1][1]):
            raise Fault("the ranges of 'initializes' must be non-empty, in order and apart", at)
        ranges.append((low, high))
    return tuple(ranges)


ARGUMENT_READERS: dict[str, Callable[[CallParser], Any]] = {
    "align": read_alignment,
    "alignstack": read_alignment,
    "allockind": _read_allockind,
    "allocsize": _read_allocsize,
    "captures": _read_captures,
    "dead_on_return": _read_dead_bytes,
    "denormal_fpenv": _read_denormal,
    "dereferenceable": _read_byte_count,
    "dereferenceable_or_null": _read_byte_count,
    "initializes": _read_initialized,
    "memory": _read_memory,
    "nofpclass": _read_float_classes,
    "range": _read_range,
    "uwtable": _read_unwind_table,
    "vscale_range": _read_vscale_range,
}
