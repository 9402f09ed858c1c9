"""A struct as policies and reports see it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..._fast.layout import StructLayout
from ...ir import StructType, Type


class Obstacle(NamedTuple):
    """One reason that a struct is unsafe, with the instruction or global that shows it, and its source line."""

    message: str
    function: str = ""
    instruction: str = ""
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        place = [f"{self.file}:{self.line}"] * bool(self.line) + [f"in @{self.function}"] * bool(self.function)
        text = f"{self.message} ({', '.join(place)})" if place else self.message
        return f"{text}: {self.instruction}" if self.instruction else text


class Field(NamedTuple):
    """One field of a `Struct`, with its `number`, its `type`, and its `offset`, `size` and `align` in bytes.

    `name` needs debug info. `packed_size` is its size once the safe structs within it are packed. `dead` says that it
    is never read, which is known only in a safe struct. A `filler` is padding that the compiler wrote as a field, which
    also takes debug info to tell. A `fixed` field is a base class or a vtable pointer, which stays first.
    """

    number: int
    name: str
    type: Type
    offset: int
    size: int
    align: int
    packed_size: int
    dead: bool
    filler: bool = False
    fixed: bool = False


class Struct(NamedTuple):
    """A struct type with its `size` in bytes, its `fields`, and the `reasons`, if any, that it is unsafe to change.

    `standard` says that it belongs to the standard library or another of the system's. With debug info, `file` and
    `line` say where it is defined.
    """

    name: str
    type: StructType
    size: int
    fields: tuple[Field, ...]
    reasons: tuple[Obstacle, ...]
    standard: bool = False
    file: str = ""
    line: int = 0

    @property
    def safe(self) -> bool:
        """Whether the layout can change without changing what the program does."""
        return not self.reasons

    @property
    def packed_size(self) -> int:
        """The size in bytes that the struct would have with its fields sorted by alignment."""
        return size_in_order(by_alignment(self.fields))

    @property
    def padding(self) -> int:
        """The bytes that it wastes, in `holes` and in fields that are only fillers."""
        return self.size - sum(field.size for field in self.fields if not field.filler)

    @property
    def holes(self) -> list[tuple[int, int]]:
        """The offset and size of each run of padding."""
        ends = [field.offset + field.size for field in self.fields]
        starts = [*[field.offset for field in self.fields[1:]], self.size]
        return [(end, start - end) for end, start in zip(ends, starts) if start > end]


def by_alignment(fields: Iterable[Field]) -> list[Field]:
    """An order with no holes between fields, since each size is a multiple of its alignment."""
    return sorted(fields, key=lambda field: (not field.fixed, -field.align))


def size_in_order(fields: list[Field]) -> int:
    return StructLayout([field.packed_size for field in fields], [field.align for field in fields]).size
