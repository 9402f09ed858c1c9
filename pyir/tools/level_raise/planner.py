"""Chooses the typed path for an address. Every choice gives the same address, but one is true to the source."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...analysis.aggregates import innermost_element, is_union
from ...analysis.pointee import Evidence, Pointee, Pointees
from ...analysis.pointee.members import are_alike, has_fields, is_bytes
from ...analysis.pointee.model import OBJECTS
from ...analysis.pointee.pointers import cast_source, gep_source
from ...ir.instructions import Alloca, Cast
from ...ir.rules import gep_element_type
from ...ir.types import ArrayType, StructType, Type
from ...ir.values import Value
from ...limits import MAX_MERGED_LINKS
from ...spec.opcodes import Opcode
from .advice import Advice
from .offsets import Offset
from .paths import Path, Step, fit
from .usage import Usage

# How sure a candidate type is.
FLOWED, DESCRIBED, STATED, CERTAIN = range(4)


class Link(NamedTuple):
    """One `getelementptr` to build."""

    type: Type
    steps: tuple[Step, ...]


class Plan(NamedTuple):
    base: Value
    links: tuple[Link, ...]
    flags: int


class _Candidate(NamedTuple):
    base: Value
    offset: Offset
    type: Type
    sureness: int
    is_element: bool  # Known to have neighbours of its type.


class Planner:
    def __init__(self, pointees: Pointees, trust_integers: bool) -> None:
        catalog = pointees.catalog
        self.advice = Advice(pointees)
        self._trust_integers = trust_integers
        self.catalog = catalog
        self.members = catalog.members
        self.i8 = catalog.module.types.i8
        self.repeats: dict[Any, Any] = {}  # Earlier results, for the rules.
        self._paths: dict[tuple[Type, int, Type | None], Path | None] = {}

    def plan(self, base: Value, offset: Offset, usage: Usage, only_fields: bool = False) -> Plan | None:
        """The best typed way to `offset` bytes from `base`, or from a pointer that `base` was computed from."""
        if usage.is_disputed:
            return None
        fallbacks: list[tuple[_Candidate, Path]] = []
        anchors: list[tuple[Value, Offset]] = []
        anchor: Any = base
        distance: Offset | None = offset
        while distance is not None and len(anchors) < MAX_MERGED_LINKS:
            pointee, is_contested = self.advice.about(anchor)
            if is_contested:
                return None
            if type(anchor) is Cast and anchor.opcode is Opcode.INTTOPTR and not self._trust_integers:
                return None
            anchors.append((anchor, distance))
            for candidate in self._candidates(anchor, pointee, distance):
                if only_fields and not has_fields(candidate.type):
                    continue
                path = self._fit(candidate.type, distance, usage.type)
                if path is None or not self._agrees(path, distance, usage):
                    continue
                if not path.leaves_object and not path.remainder and self._is_plausible(candidate, path, usage):
                    return self._plan(anchor, distance, [Link(path.type, path.steps)])
                fallbacks.append((candidate, path))
            if (source := cast_source(anchor, across_spaces=False)) is not None:
                anchor = source
            elif (stepped := gep_source(anchor)) is not None and not (only_fields and has_fields(stepped)):
                anchor, distance = anchor.operands[0], distance.after(anchor, self.members)
            else:
                break
        return (
            self._to_neighbour(fallbacks, usage)
            or self._into_union(fallbacks, usage)
            or self._by_tag(base, offset, usage)
            or (None if only_fields else self._by_stride(anchors, usage) or self._into_field(fallbacks, offset, usage))
        )

    def _plan(self, base: Value, offset: Offset, links: list[Link]) -> Plan:
        flags = offset.flags and offset.flags_for([step for link in links for step in link.steps])
        return Plan(base, tuple(links), flags)

    def _bytes(self, count: int) -> Link:
        return Link(self.i8, (Step(count, count, (), 1),))

    def _fit(self, type: Type, offset: Offset, wanted: Type | None) -> Path | None:
        if offset.terms:
            return fit(type, offset.constant, offset.terms, wanted, self.members)
        key = (type, offset.constant, wanted)
        if key not in self._paths:
            self._paths[key] = fit(type, offset.constant, (), wanted, self.members)
        return self._paths[key]

    def _candidates(self, anchor: Any, pointee: Pointee | None, offset: Offset) -> list[_Candidate]:
        """The types that may begin at a pointer."""
        found: list[tuple[Type, int, bool]] = []
        if (source := gep_source(anchor)) is not None:
            operands = anchor.operands
            if len(operands) == 2 and has_fields(source) and self._is_reassociated(anchor, source):
                return []
            indexes = len(operands) == 2 or isinstance(gep_element_type(source, operands[:-1]), ArrayType)
            found.append((gep_element_type(source, operands), STATED, indexes))
        elif isinstance(anchor, Alloca):
            if getattr(anchor.count, "value", 0) != 1:
                found.append((anchor.allocated_type, CERTAIN, True))
        elif anchor.type.pointee is not None and cast_source(anchor) is not None:
            found.append((anchor.type.pointee, STATED, False))
        if pointee is not None and not (source is not None and pointee.origin is anchor):
            if described := self._described(pointee):
                found.append(described)
        elif pointee is None and isinstance(anchor, Alloca):
            found.append((anchor.allocated_type, CERTAIN, False))
        return [
            _Candidate(anchor, offset, type, sureness, is_element)
            for type, sureness, is_element in found
            if not is_bytes(type) and (self.members.size(type) or isinstance(type, ArrayType))
            if self.members.layout.is_sized(type)
        ]

    def _is_reassociated(self, gep: Any, source: Type) -> bool:
        """`p->a[i].x` may be optimised to `(p + i * size) + offset`, where `p + i * size` is no element."""
        outer = self.advice.likely(gep.operands[0])
        if outer is None or not has_fields(outer.type) or outer.origin is gep.operands[0] or outer.offset:
            return False
        if are_alike(outer.type, source) or source in self.catalog.debug.alternatives(outer.type):
            return False
        return not self.members.agree((outer.type, 0), (source, 0))

    def _described(self, pointee: Pointee) -> tuple[Type, int, bool] | None:
        type, is_element = pointee.type, pointee.evidence is Evidence.ALLOCATION
        if pointee.offset:
            type = next(iter(self.members.starting_at(type, pointee.offset)), self.i8)
        if pointee.through:
            element = innermost_element(type)
            return element, FLOWED, is_element or element is not type
        if pointee.evidence in OBJECTS:
            return type, CERTAIN, False
        described = pointee.evidence is Evidence.DEBUG_INFO or pointee.evidence is Evidence.TBAA
        return type, DESCRIBED if described else STATED, is_element

    def _agrees(self, path: Path, offset: Offset, usage: Usage) -> bool:
        """Whether the path keeps the structs that the code named, and is the one that TBAA names."""
        if offset.structs and not {place[0] for place in path.places}.issuperset(offset.structs):
            return False
        if usage.place is None or usage.place in path.places:
            return True
        return path.places[0] in self.members.nested(*usage.place) and isinstance(path.type, StructType)

    def _is_plausible(self, candidate: _Candidate, path: Path, usage: Usage) -> bool:
        """Whether the use of the address suits the member found there."""
        used = usage.type
        if len(path.steps) == 1 and not path.steps[0].terms and not path.steps[0].constant:
            return False
        if len(path.places) > 1 and path.places[-2][1] and used is not None and candidate.sureness != CERTAIN:
            if is_bytes(path.places[-2][0]) and not is_bytes(used):
                return False  # TBAA describes a union or an array only as so many bytes.
        if usage.place is not None:
            return True
        if not has_fields(path.type):
            return used is None or innermost_element(used).scalar is innermost_element(path.leaf)
        if candidate.sureness == CERTAIN:
            return True
        if [member for member, rest in path.places if rest and is_union(member)]:
            return False  # The IR keeps one member of a union, and this may be another.
        if candidate.sureness > FLOWED or used is None or used is path.leaf or is_union(path.leaf):
            return True
        return not usage.is_char and self.members.size(used) >= self.members.size(path.leaf)

    def _to_neighbour(self, fallbacks: list[tuple[_Candidate, Path]], usage: Usage) -> Plan | None:
        """`p[2].x`. What follows a struct may as well be something else, so this takes more evidence."""
        for candidate, path in fallbacks:
            if path.remainder or not path.leaves_object or not self._is_plausible(candidate, path, usage):
                continue
            exact = usage.type is path.leaf
            if (
                usage.place is not None
                or not has_fields(path.type)
                or (len(path.steps) == 1 and (usage.type is None or exact))
                or (exact and (candidate.is_element or not usage.is_tagged) and not is_bytes(path.leaf))
                or (candidate.is_element and (exact or usage.type is None))
            ):
                return self._plan(candidate.base, candidate.offset, [Link(path.type, path.steps)])
        return None

    def _into_union(self, fallbacks: list[tuple[_Candidate, Path]], usage: Usage) -> Plan | None:
        """Goes to a union and on through the one member that debug info shows to fit the access."""
        for candidate, path in fallbacks:
            depth = next((at for at, place in enumerate(path.places) if is_union(place[0])), None)
            if depth is None or path.leaves_object or any(step.terms for step in path.steps[depth + 1 :]):
                continue
            union, rest = path.places[depth]
            inner = [fit(each, rest, (), usage.type, self.members) for each in self.catalog.debug.alternatives(union)]
            fitting = [
                each
                for each in inner
                if each and not each.remainder and not each.leaves_object and usage.type in (each.leaf, None)
                if not is_bytes(each.type)
            ]
            if rest and len(fitting) == 1:
                links = [Link(path.type, path.steps[: depth + 1]), Link(fitting[0].type, fitting[0].steps)]
                return self._plan(candidate.base, candidate.offset, links)
        return None

    def _by_tag(self, base: Value, offset: Offset, usage: Usage) -> Plan | None:
        """Whatever the base is, the access's own tag says which struct it is in, and where that begins."""
        if usage.place is None or (offset.terms and not self.members.size(usage.place[0])):
            return None
        struct, within = usage.place
        path = fit(struct, within, offset.terms, usage.type, self.members)
        if path is None or path.remainder or path.leaves_object or len(path.steps) == 1:
            return None
        start = offset.constant - within
        if start and not within:
            return None  # It would add a step and explain no byte.
        return self._plan(base, offset, [*([self._bytes(start)] if start else []), Link(struct, path.steps)])

    def _by_stride(self, anchors: list[tuple[Value, Offset]], usage: Usage) -> Plan | None:
        """An offset that is scaled by the size of the one type used there indexes an array of it."""
        used = usage.type
        if used is None or usage.is_mixed or is_bytes(used) or not (size := self.members.size(used)):
            return None
        for base, offset in anchors:
            if offset.terms and not offset.structs and not offset.constant % size:
                path = fit(used, offset.constant, offset.terms, used, self.members)
                if path is not None and len(path.steps) == 1:
                    return self._plan(base, offset, [Link(used, path.steps)])
        return None

    def _into_field(self, fallbacks: list[tuple[_Candidate, Path]], offset: Offset, usage: Usage) -> Plan | None:
        """A field and a remainder. Against a type that is only likely, such an offset is evidence that it is wrong."""
        for candidate, path in fallbacks:
            trusted = candidate.sureness == CERTAIN or (candidate.sureness == STATED and not usage.is_char)
            moves = path.remainder != offset.constant or offset.terms
            if trusted and moves and path.remainder and candidate.offset is offset and not path.leaves_object:
                if has_fields(path.type) and not any(is_union(member) for member, _ in path.places):
                    links = [Link(path.type, path.steps), self._bytes(path.remainder)]
                    return self._plan(candidate.base, offset, links)
        return None
