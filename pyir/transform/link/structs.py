"""Which identified structs of another module are the target's own.

Two are the same if they have the same fields and the same name, apart from the numbers that LLVM appends to a name
that is taken. An opaque struct is the same as any other of its name.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ...ir import Module, PointerType, StructType, Type
from ...ir.nesting import inside_out

_TRAITS = ("kind", "bits", "count", "scalable", "packed", "address_space", "vararg", "is_literal", "ints")
_MOST_TRIES = 32  # Typed pointers can give many structs one shape. Missing a match only leaves a twin.


def stem(name: str) -> str:
    """The name without any `.1` or `.12.3` at its end."""
    parts = name.split(".")
    while len(parts) > 1 and parts[-1].isdecimal() and parts[-2]:
        parts.pop()
    return ".".join(parts)


def _is_identified(type: Type) -> bool:
    return isinstance(type, StructType) and not type.is_literal


def _traits(type: Any) -> tuple[Any, ...]:
    name = stem(type.name) if isinstance(type, StructType) else getattr(type, "name", "")
    return (name, *(getattr(type, trait, None) for trait in _TRAITS))


def _contents(type: Type) -> tuple[Type, ...]:
    return () if isinstance(type, PointerType) else type.subtypes


def _holds_opaque(struct: Type) -> bool:
    """Taking the body of such a struct could make another contain itself."""
    return any(isinstance(each, StructType) and each.is_opaque for each in inside_out(struct, _contents))


class StructIndex:
    """The structs of a target, by shape: a number that stands for names and fields, as far as the pointers."""

    def __init__(self, target: Module) -> None:
        self._types = target.types
        self._numbers: dict[tuple[Any, ...], int] = {}
        self._shapes: dict[Type, int] = {}
        self._by_shape: dict[int, list[StructType]] = {}
        self._by_stem: dict[str, list[StructType]] = {}
        self._opaque: dict[str, list[StructType]] = {}
        self._count = 0
        self._completed: list[StructType] = []

    def _measure(self, structs: list[StructType], shapes: dict[Type, int]) -> list[StructType]:
        """Fills in `shapes`, and gives the structs that were not there yet, each after those that it holds."""

        def parts(whole: Any) -> list[Any]:
            return [each for each in (structs if whole is None else _contents(whole)) if each not in shapes]

        ordered = list(inside_out(None, parts))
        for each in ordered:
            key = (_traits(each), *map(shapes.get, _contents(each)))
            shapes[each] = self._numbers.setdefault(key, len(self._numbers))
        return [each for each in ordered if _is_identified(each)]

    def _catch_up(self) -> None:
        new = list(self._types)[self._count :]
        self._count += len(new)
        for struct in new:
            (self._opaque if struct.is_opaque else self._by_stem).setdefault(stem(struct.name), []).append(struct)
        for struct in self._completed:
            del self._shapes[struct]
            self._by_stem.setdefault(stem(struct.name), []).append(struct)
        for struct in self._measure(new + self._completed, self._shapes):
            self._by_shape.setdefault(self._shapes[struct], []).append(struct)
        self._completed = []

    def match(self, source: Module) -> dict[StructType, StructType]:
        """The counterparts that exist. The caller gives a body to each opaque one whose own struct has one."""
        structs = list(source.types)
        if not structs:
            return {}
        self._catch_up()
        shapes: dict[Type, int] = {}
        matching = _Matching()
        unclaimed: dict[int, list[StructType]] = {}
        # Outer structs go first: they decide which of several equal ones, such as `struct.anon`, an inner one is.
        for struct in reversed(self._measure(structs[::-1], shapes)):
            if struct not in matching.pairs:
                if shapes[struct] not in unclaimed:
                    unclaimed[shapes[struct]] = self._by_shape.get(shapes[struct], [])[::-1]
                equals = unclaimed[shapes[struct]]
                while equals and equals[-1] in matching.claimed:
                    equals.pop()
                for candidate in self._candidates(struct, equals):
                    is_promised = candidate.name != struct.name and candidate.name in source.types
                    if is_promised and shapes[source.types[candidate.name]] == shapes[struct]:
                        continue
                    if candidate not in matching.claimed and matching.unify(struct, candidate):
                        break
        self._completed = list(matching.completed)
        return matching.pairs

    def _candidates(self, struct: StructType, equals: list[StructType]) -> Iterator[StructType]:
        if (namesake := self._types.get(struct.name)) is not None:
            yield namesake
        yield from islice(reversed(equals), _MOST_TRIES)
        if name := stem(struct.name):
            yield from (self._by_stem if struct.is_opaque else self._opaque).get(name, [])[:_MOST_TRIES]


class _Matching:
    def __init__(self) -> None:
        self.pairs: dict[StructType, StructType] = {}
        self.claimed: set[StructType] = set()
        self.completed: dict[StructType, None] = {}  # Opaque in the target, and defined in the source.

    def unify(self, struct: StructType, candidate: StructType) -> bool:
        """Pairs the two, and all the structs that they lead to, or else nothing."""
        pairs: dict[StructType, StructType] = {}
        completed: dict[StructType, None] = {}
        seen = set()
        pending: list[tuple[Any, Any]] = [(struct, candidate)]
        while pending:
            ours, theirs = pair = pending.pop()
            if pair in seen:
                continue
            seen.add(pair)
            if _is_identified(ours) and _is_identified(theirs):
                known = self.pairs.get(ours) or pairs.get(ours)
                if known is theirs:
                    continue
                if known is not None or stem(ours.name) != stem(theirs.name):
                    return False
                pairs[ours] = theirs
                if ours.is_opaque:
                    continue
                if theirs.is_opaque:
                    if theirs in completed or theirs in self.completed or _holds_opaque(ours):
                        return False
                    completed[theirs] = None
                    continue
            if _traits(ours) != _traits(theirs) or len(ours.subtypes) != len(theirs.subtypes):
                return False
            pending += zip(ours.subtypes, theirs.subtypes)
        self.pairs.update(pairs)
        self.claimed.update(pairs.values())
        self.completed.update(completed)
        return True
