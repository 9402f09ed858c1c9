"""Struct layout: where each field lies, and which field lies at an offset."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence


class StructLayout:
    """`offsets`, `sizes`, `size` and `align` are in bytes. Sizes are unbounded, as array types are."""

    __slots__ = ("offsets", "sizes", "size", "align")

    def __init__(self, sizes: Sequence[int], aligns: Sequence[int], packed: bool = False) -> None:
        offsets = []
        end = 0
        widest = 1
        for index in range(len(sizes)):
            if not packed:
                align = aligns[index]
                end += -end % align
                if align > widest:
                    widest = align
            offsets.append(end)
            end += sizes[index]
        self.offsets: tuple[int, ...] = tuple(offsets)
        self.sizes: tuple[int, ...] = tuple(sizes)
        self.size: int = end + -end % widest
        self.align: int = widest

    def field_at(self, offset: int) -> int | None:
        """The index of the field that holds this byte; None in padding or outside the struct."""
        index = bisect_right(self.offsets, offset) - 1
        if index < 0 or offset >= self.offsets[index] + self.sizes[index]:
            return None
        return index

    @property
    def padding(self) -> int:
        return self.size - sum(self.sizes)

    def __repr__(self) -> str:
        return f"<StructLayout size={self.size} align={self.align} offsets={self.offsets}>"
