"""Copies a stream of bits in order, leaving out some stretches and putting others in."""

from __future__ import annotations

import struct
from bisect import bisect_right
from collections.abc import Sequence

from ..._fast.build import COMPILED
from ...spec import codes

_WORDS_ARE_CHEAP = COMPILED  # Otherwise one operation on a long integer beats several on short ones.
_LONG_STRETCH_BITS = 4096
_LOW_32 = 0xFFFFFFFF
_pack_word = struct.Struct("<I").pack


class Splicer:
    """`source` is the next bit of `data` to copy, and `size` the number of bits written."""

    def __init__(self, data: bytes, source: int) -> None:
        self.data = data
        self.source = source
        self.size = 0
        self._output = bytearray()
        # Long stretches stay views of the input. Each piece starts at the matching byte, and `_output` is the last.
        self._pieces: list[bytearray | memoryview] = [self._output]
        self._piece_starts = [0]
        self._pending = 0  # The bits after the last whole word of `_output`.

    def _peek(self, start: int, end: int) -> int:
        number = int.from_bytes(self.data[start >> 3 : end + 7 >> 3], "little") >> (start & 7)
        return number & _mask(end - start)

    def put(self, value: int, width: int) -> None:
        """Writes up to 32 bits."""
        used = self.size & 31
        self._pending |= value << used
        self.size += width
        if used + width >= 32:
            if _WORDS_ARE_CHEAP:
                for shift in range(0, 32, 8):
                    self._output.append(self._pending >> shift & 255)
            else:
                self._output += _pack_word(self._pending & _LOW_32)
            self._pending >>= 32

    def copy_to(self, end: int) -> None:
        count = end - self.source
        if count >= (_LONG_STRETCH_BITS if _WORDS_ARE_CHEAP else 32):
            used = self.size & 31
            whole = used + count & ~31
            stop = self.source + whole - used
            if used == 0 and self.source & 7 == 0 and count >= _LONG_STRETCH_BITS:
                self._output = bytearray()
                self._pieces += (memoryview(self.data)[self.source >> 3 : stop >> 3], self._output)
                self._piece_starts += (self.size >> 3, self.size + whole >> 3)
            else:
                self._output += (self._peek(self.source, stop) << used | self._pending).to_bytes(whole >> 3, "little")
            self._pending = 0
            self.size += whole - used
            self.source = stop
        while end > self.source:
            count = min(end - self.source, 32)
            bits = 0
            for index in range(self.source + count + 7 >> 3, self.source >> 3, -1):
                bits = bits << 8 | self.data[index - 1]
            self.put(bits >> (self.source & 7) & _LOW_32 >> 32 - count, count)
            self.source += count

    def vbr6(self, value: int) -> None:
        bits = width = 0
        while value > 31 and width < 24:
            bits |= (value & 31 | 32) << width
            value >>= 5
            width += 6
        if value > 31:
            self.put(bits, width)
            self.vbr6(value)
        else:
            self.put(bits | value << width, width + 6)

    def record(self, id_width: int, code: int, operands: Sequence[int]) -> None:
        """Writes a record without an abbreviation, since the new operands may not fit the old one."""
        self.put(codes.UNABBREV_RECORD, id_width)
        self.vbr6(code)
        self.vbr6(len(operands))
        for operand in operands:
            self.vbr6(operand)

    def after_vbrs(self, position: int, count: int, width: int) -> int:
        """Where the `count` numbers that start at `position` end. A cursor has read them, so they are whole."""
        position -= 1
        while count:
            position += width
            if not self.data[position >> 3] >> (position & 7) & 1:
                count -= 1
        return position + 1

    def align(self) -> None:
        self.put(0, -self.size & 31)

    def overwrite(self, position: int, value: int, width: int) -> None:
        """Changes bits that were `put`, not copied, before the latest `align`."""
        index = bisect_right(self._piece_starts, position >> 3) - 1
        piece = self._pieces[index]
        position -= self._piece_starts[index] * 8
        first, last, shift = position >> 3, position + width + 7 >> 3, position & 7
        number = int.from_bytes(piece[first:last], "little") & ~(_mask(width) << shift) | value << shift
        piece[first:last] = number.to_bytes(last - first, "little")

    def finish(self) -> list[bytearray | memoryview]:
        return self._pieces


def _mask(width: int) -> int:
    return (1 << width) - 1
