"""Struct types for the records that debug info and TBAA describe: the module's own, or rebuilt."""

from __future__ import annotations

import re
from collections.abc import Hashable

from ...ir import Module, StructType, Type
from .members import Members, is_bytes

Field = tuple[int, Type]

_WORD_OR_BRACKET = re.compile(r"[\w$]+|->|[<>]")
_NUMBERED = re.compile(r"(?:\.\d+)+$")


def without_number(name: str) -> str:
    return _NUMBERED.sub("", name)


def last_word(name: str) -> str:
    """A record's own name, without its scope and its template arguments."""
    depth, word = 0, ""
    for token in _WORD_OR_BRACKET.findall(name):
        if token in ("<", ">"):
            depth += 1 if token == "<" else -1
        elif not depth and token != "->":
            word = token
    return word


def tidy(name: str) -> str:
    """Debug info closes nested templates with `> >`, and the IR mostly with `>>`."""
    return name.replace(" >", ">")


class Records:
    def __init__(self, module: Module, members: Members, rebuild: bool) -> None:
        self._types = module.types
        self._members = members
        self.rebuilds = rebuild
        self._owners: dict[StructType, Hashable] = {}
        self._by_name: dict[str, list[StructType]] = {}
        for struct in sorted(module.types, key=lambda each: (len(each.name), each.name)):
            if members.size(struct):
                self._by_name.setdefault(tidy(without_number(struct.name)), []).append(struct)

    def named(self, *names: str) -> list[StructType]:
        """The structs with one of these names, whatever number follows it."""
        return [struct for name in names for struct in self._by_name.get(name, ())]

    def bytes(self, count: int) -> Type:
        return self._types.i8 if count == 1 else self._types.array(self._types.i8, count)

    def available(self, name: str, size: int, identity: Hashable) -> list[StructType]:
        """Records that share a name but not an `identity` get different structs."""
        free = [each for each in self.named(name) if self._owners.get(each, identity) == identity]
        return [each for each in free if self._members.size(each) == size]

    def with_layout(
        self, name: str, fields: list[Field], size: int, identity: Hashable, known: Type | None = None, title: str = ""
    ) -> StructType | None:
        """The struct for a record. `known` is what the module's own struct has where the record is a member.

        A new struct is called `title` if there is one, but is still looked up by `name`.
        """
        if isinstance(known, StructType) and self._members.size(known) == size:
            self._owners.setdefault(known, identity)
            return known
        fields = self._without_overlap(fields, size)
        fitting = [each for each in self.available(name, size, identity) if self._holds(each, fields)]
        exact = [each for each in fitting if self._matches(each, fields)]
        # Without a name to go by, only the same fields make the same struct.
        struct = next(iter(exact if name.endswith(".anon") else exact or fitting), None)
        if struct is None and title:  # An earlier run may have built it.
            earlier = self.available(title, size, (name, identity))
            struct = next((each for each in earlier if self._matches(each, fields)), None)
            if struct is not None:
                self._by_name[title].remove(struct)
                self._by_name.setdefault(name, []).append(struct)
        if struct is None and self.rebuilds:
            struct = self._build(title or name, fields, size)
            self._by_name.setdefault(name, []).append(struct)
        if struct is not None:
            self._owners[struct] = identity
        return struct

    def _matches(self, struct: StructType, fields: list[Field]) -> bool:
        """Whether it has just these fields, and padding."""
        own = set(zip(self._members.layout.struct_layout(struct).offsets, struct.fields))
        return own.issuperset(fields) and all(is_bytes(type) for _, type in own.difference(fields))

    def _holds(self, struct: StructType, fields: list[Field]) -> bool:
        starts = self._members.layout.struct_layout(struct).offsets
        return all(offset in starts or is_bytes(type) for offset, type in fields)

    def _without_overlap(self, fields: list[Field], size: int) -> list[Field]:
        """Orders the fields. One that runs into the next, as a base class may, keeps only its own bytes."""
        by_offset: dict[int, Type] = {}
        for offset, type in fields:
            if 0 <= offset <= size and (offset not in by_offset or self._members.size(type)):
                by_offset[offset] = type
        starts = sorted(by_offset)
        kept = []
        for start, end in zip(starts, [*starts[1:], size]):
            type = by_offset[start]
            kept.append((start, type if self._members.size(type) <= end - start else self.bytes(end - start)))
        return kept

    def _build(self, name: str, fields: list[Field], size: int) -> StructType:
        layout = self._members.layout
        widest = max((layout.align_of(type) for _, type in fields), default=1)
        packed = bool(size % widest) or any(offset % layout.align_of(type) for offset, type in fields)
        body, end = [], 0
        for offset, type in fields:
            if offset != end + (0 if packed else -end % layout.align_of(type)):
                body.append(self.bytes(offset - end))
            body.append(type)
            end = offset + self._members.size(type)
        if size != end + (0 if packed else -end % widest):
            body.append(self.bytes(size - end))
        return self._types.named_struct(name, body, packed)
