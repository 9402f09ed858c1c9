"""Cached questions about what lies where in a type."""

from __future__ import annotations

from ...ir import ArrayType, ConstantInt, DataLayout, IntType, StructType, Type, Value, VectorType
from ..aggregates import innermost_element

Place = tuple[Type, int]


def is_bytes(type: Type) -> bool:
    """Whether it is `i8` or an array of it, which say nothing about what memory holds."""
    element = innermost_element(type) if type.kind == "array" else type
    return isinstance(element, IntType) and element.bits == 8


def has_fields(type: Type) -> bool:
    kind = type.kind
    return kind == "struct" or (kind == "array" and innermost_element(type).kind == "struct")


def are_alike(one: Type, other: Type) -> bool:
    """Whether they are structs with the same fields, which a linker may have merged."""
    if not isinstance(one, StructType) or not isinstance(other, StructType):
        return False
    return one.subtypes == other.subtypes and one.packed == other.packed


class Members:
    def __init__(self, layout: DataLayout) -> None:
        self.layout = layout
        self._sizes: dict[Type, int] = {}
        self._nested: dict[Place, tuple[Place, ...]] = {}
        self._offsets: dict[tuple[Type, tuple[Value, ...]], int | None] = {}

    def size(self, type: Type) -> int:
        """The size in bytes, or 0 if it has none that is fixed."""
        size = self._sizes.get(type)
        if size is None:
            size = self._sizes[type] = self.layout.size_of(type) if self.layout.is_sized(type) else 0
        return size

    def nested(self, type: Type, offset: int) -> tuple[Place, ...]:
        """The type and each member that holds the byte, outermost first, with the byte's offset in each."""
        key = (type, offset)
        found = self._nested.get(key)
        if found is None:
            places = [key]
            while 0 <= offset < self.size(type) and (member := self.layout.member_at(type, offset)):
                _, type, offset = member
                places.append((type, offset))
            found = self._nested[key] = tuple(places)
        return found

    def starting_at(self, type: Type, offset: int) -> list[Type]:
        """The members that begin at the byte, outermost first."""
        return [member for member, rest in self.nested(type, offset) if not rest]

    def agree(self, one: Place, other: Place) -> bool:
        """Whether both can describe one address, because one lies within the other."""
        return one in self.nested(*other) or other in self.nested(*one)

    def extends(self, long: Type, short: Type) -> bool:
        """Whether one struct begins with all the fields of another."""
        if not isinstance(long, StructType) or not isinstance(short, StructType):
            return False
        return long.packed == short.packed and long.fields[: len(short.fields)] == short.fields

    def array_around(self, type: Type, offset: int, stride: int) -> tuple[int, int] | None:
        """The start and element size of the outermost array around a byte that a stride moves along."""
        for member, rest in self.nested(type, offset):
            if isinstance(member, ArrayType) and (size := self.size(member.element)) and not stride % size:
                return offset - rest, size
        return None

    def gep_offset(self, source: Type, indices: tuple[Value, ...]) -> int | None:
        """The offset that these indices add, with variable ones as zero. None if the layout does not say."""
        key = (source, indices)
        if key not in self._offsets:
            steps = self.gep_steps(source, indices)
            self._offsets[key] = None if steps is None else sum(size for index, size in steps if index is None)
        return self._offsets[key]

    def gep_steps(self, type: Type, indices: tuple[Value, ...]) -> list[tuple[Value | None, int]] | None:
        """For each index, either None and the bytes it adds, or the variable and its stride."""
        if not self.size(type) and not self.layout.is_sized(type):
            return None
        steps: list[tuple[Value | None, int]] = []
        for index in indices:
            if not isinstance(index.type, IntType) or (steps and isinstance(type, VectorType)):
                return None
            if steps and isinstance(type, StructType):
                if not isinstance(index, ConstantInt) or not 0 <= index.value < len(type.fields):
                    return None
                steps.append((None, self.layout.struct_layout(type).offsets[index.value]))
                type = type.fields[index.value]
                continue
            if steps:
                if not isinstance(type, ArrayType):
                    return None
                type = type.element
            size = self.size(type)
            steps.append((None, index.signed * size) if isinstance(index, ConstantInt) else (index, size))
        return steps
