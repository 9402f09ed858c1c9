"""Which field or element of a source type lies at an offset.

It goes by offsets and not by indices, since the IR's struct may have padding, or lack a wrapper or an empty member.
"""

from __future__ import annotations

from bisect import bisect_right
from math import prod
from typing import Any, NamedTuple

from ...ir import DINode, StructType, Type
from ...limits import MAX_SOURCE_PATH_STEPS, MAX_SOURCE_TYPE_DEPTH
from ..source_types import ARRAY, POINTERS, tags
from .debug_types import BASE, BIT_FIELD, DebugTypes, items, number
from .members import Members

_RECORDS, _UNION = tags("structure_type class_type"), tags("union_type")

# Each variable index, or whatever stands for it, with its stride in bytes.
Terms = tuple[tuple[Any, int], ...]


class SourceType(NamedTuple):
    """A type without its aliases. Of an array, the first `dimension` subscripts have been applied."""

    node: DINode
    dimension: int = 0


class Member(NamedTuple):
    """A step to a field or a base class. `owner` and `name` are "" for what is anonymous."""

    owner: str
    name: str
    is_base: bool = False


class Subscript(NamedTuple):
    """A step to the element that `constant` and `variables` add up to."""

    constant: int = 0
    variables: tuple[Any, ...] = ()
    of_pointer: bool = False


class Descent(NamedTuple):
    """The steps to a member, and its type if that is known."""

    steps: tuple[Member | Subscript, ...]
    type: SourceType | None


class _Field(NamedTuple):
    start: int
    step: Member
    type: SourceType | None  # None for bit-fields.


class SourceMembers:
    def __init__(self, debug: DebugTypes, members: Members) -> None:
        self._debug = debug
        self._members = members
        self._fields: dict[DINode, list[_Field]] = {}
        self._narrowed: dict[tuple[SourceType, Type, bool], Descent | None] = {}
        self._descents: dict[object, Descent | None] = {}
        self._budget = 0

    def type_of(self, node: Any) -> SourceType | None:
        plain = self._debug.definition(node)
        return None if plain is None else SourceType(plain)

    def size(self, type: SourceType | None) -> int:
        count = 1
        for _ in range(MAX_SOURCE_TYPE_DEPTH):
            if type is None:
                break
            if type.node.number("tag") in POINTERS:
                return count * (number(type.node.get("size")) or self._members.layout.pointer_bits()) // 8
            if type.node.number("tag") not in ARRAY:
                return count * number(type.node.get("size")) // 8
            ranges = items(type.node.get("elements"))[type.dimension : MAX_SOURCE_TYPE_DEPTH]
            count *= prod(number(each.get("count")) if isinstance(each, DINode) else 0 for each in ranges)
            type = self.type_of(type.node.get("baseType"))
        return 0

    def element(self, type: SourceType) -> SourceType | None:
        """None unless it is an array."""
        if type.node.number("tag") not in ARRAY:
            return None
        if type.dimension + 1 < len(items(type.node.get("elements"))):
            return SourceType(type.node, type.dimension + 1)
        return self.type_of(type.node.get("baseType"))

    def _fields_of(self, record: DINode) -> list[_Field]:
        """By offset. Bit-fields that share their storage count as one field."""
        if record not in self._fields:
            owner, debug = self._debug.own_name(record), self._debug
            fields: list[_Field] = []
            shared: dict[int, list[str]] = {}
            for member in debug.stored_members(record):
                start, type = number(member.get("offset")) // 8, self.type_of(member.get("baseType"))
                if member.number("flags", 0) & BIT_FIELD:
                    storage = member.get("extraData")
                    shared.setdefault(number(storage) // 8 if storage else start, []).append(member.get("name", ""))
                elif member.number("tag") in BASE and type is not None:
                    fields.append(_Field(start, Member(owner, debug.own_name(type.node), True), type))
                elif type is not None and (self.size(type) or self.element(type)):
                    fields.append(_Field(start, Member(owner, member.get("name", "")), type))
            fields += [_Field(start, Member(owner, _one_of(names)), None) for start, names in shared.items()]
            self._fields[record] = sorted(fields, key=lambda field: field.start)
        return self._fields[record]

    def _is(self, type: SourceType | None, wanted: Type, exactly: bool = True) -> bool:
        """Unless `exactly`, a struct with the same layout will do, as a linker merges those."""
        shape = self._debug.shape(type.node) if type and not type.dimension else None
        if shape is None or shape[0] is wanted:
            return shape is not None
        if wanted.kind == "pointer":
            return shape[0].kind == "pointer"
        if exactly or not isinstance(shape[0], StructType) or not isinstance(wanted, StructType):
            return False
        ours, theirs = (self._members.layout.struct_layout(each) for each in (shape[0], wanted))
        return ours.size == theirs.size and ours.offsets == theirs.offsets

    def narrow(self, type: SourceType, struct: Type, exactly: bool) -> Descent | None:
        """The way to a `struct` that begins where `type` does."""
        key = (type, struct, exactly)
        if key not in self._narrowed:
            pending, seen = [Descent((), type)], {type}
            self._narrowed[key] = None
            for steps, here in pending:
                if here is None or len(steps) > MAX_SOURCE_TYPE_DEPTH:
                    break
                if self._is(here, struct, exactly):
                    self._narrowed[key] = Descent(steps, here)
                    break
                inner: list[tuple[Member | Subscript, SourceType | None]] = [(Subscript(), self.element(here))]
                inner += [(field.step, field.type) for field in self._fields_of(here.node) if not field.start]
                for step, each in inner:
                    if each is not None and each not in seen:
                        seen.add(each)
                        pending.append(Descent((*steps, step), each))
        return self._narrowed[key]

    def descend(self, type: SourceType, offset: int, terms: Terms, leaf: Type | None, levels: int) -> Descent | None:
        """The way to the `leaf` at an offset, through at least `levels` fields if there are so many."""
        key = (type, offset, terms, leaf, levels)
        if key not in self._descents:
            self._budget = MAX_SOURCE_PATH_STEPS
            self._descents[key] = self._descend(type, offset, terms, leaf, levels)
        return self._descents[key]

    def _descend(self, start: SourceType, offset: int, terms: Terms, leaf: Type | None, levels: int) -> Descent | None:
        steps: list[Member | Subscript] = []
        type: SourceType | None = start
        while type is not None:
            self._budget -= 1
            if self._budget < 0:
                return None
            tag, element = type.node.number("tag"), self.element(type)
            if not offset and not terms and self._is_deep_enough(type, leaf, levels):
                break
            if element is not None and (stride := self.size(element)):
                taken = tuple(index for index, each in terms if each == stride)
                terms = tuple(term for term in terms if term[1] != stride)
                steps.append(Subscript(offset // stride, taken))
                type, offset = element, offset % stride
            elif tag in _UNION:
                inner = self._alternative(type, offset, terms, leaf)
                return Descent((*steps, *inner.steps), inner.type)
            elif tag in _RECORDS and (field := self._field_at(type.node, offset)):
                steps.append(field.step)
                type, offset, levels = field.type, offset - field.start if field.type else 0, levels - 1
            else:
                break
        return None if offset or terms else Descent(tuple(steps), type)

    def _is_deep_enough(self, type: SourceType, leaf: Type | None, levels: int) -> bool:
        if leaf is None:
            return True
        if self.element(type) is not None:
            return leaf.kind in ("array", "vector") and self.size(type) <= self._members.size(leaf)
        if leaf.is_aggregate and self._is(type, leaf):
            return True
        if type.node.number("tag") in _UNION:
            return False
        return self.size(type) <= self._members.size(leaf) and levels <= 0 and (leaf.is_aggregate or not levels)

    def _field_at(self, record: DINode, offset: int) -> _Field | None:
        fields = self._fields_of(record)
        after = bisect_right(fields, offset, key=lambda field: field.start)
        return fields[after - 1] if after else None

    def _alternative(self, union: SourceType, offset: int, terms: Terms, leaf: Type | None) -> Descent:
        """Goes on into a union only if just one member fits."""
        fitting = []
        for field in self._fields_of(union.node):
            inner = field.type and self._descend(field.type, offset, terms, leaf, -1)
            if inner is not None and leaf is not None and self._is(inner.type, leaf):
                fitting.append(Descent((field.step, *inner.steps), inner.type))
        if len(fitting) == 1 and self._budget >= 0:
            return fitting[0]
        return Descent((), None if offset or terms else union)


def _one_of(names: list[str]) -> str:
    return names[0] if len(names) == 1 else "{" + ", ".join(names) + "}"
