"""Copies a stream of bits in order, leaving out some stretches and putting others in."""

from __future__ import annotations

from collections.abc import Sequence

from ...spec import codes

_FLUSH_BITS = 256


class Splicer:
    """`source` is the next bit of `data` to copy, and `size` the number of bits written."""

    def __init__(self, data: bytes, source: int) -> None:
        self.data = data
        self.source = source
        self.size = 0
        self._output = bytearray()
        self._pending = 0  # The bits that are not yet in `_output`.
        self._pending_size = 0

    def peek(self, start: int, end: int) -> int:
        number = int.from_bytes(self.data[start >> 3 : end + 7 >> 3], "little") >> (start & 7)
        return number & _mask(end - start)

    def put(self, value: int, width: int) -> None:
        self._pending |= value << self._pending_size
        self._pending_size += width
        self.size += width
        if self._pending_size >= _FLUSH_BITS:
            self._flush()

    def _flush(self) -> None:
        whole = self._pending_size >> 3
        self._output += self._pending.to_bytes(whole + 1, "little")[:whole]
        self._pending >>= whole * 8
        self._pending_size &= 7

    def copy_to(self, end: int) -> None:
        if end - self.source > _FLUSH_BITS and (self.source | self.size) & 7 == 0:
            self._flush()
            self._output += memoryview(self.data)[self.source >> 3 : end >> 3]
            self.size += (end & ~7) - self.source
            self.source = end & ~7
        if end > self.source:
            self.put(self.peek(self.source, end), end - self.source)
            self.source = end

    def vbr6(self, value: int) -> None:
        bits = width = 0
        while value > 31 and width < 54:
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
        self._flush()

    def overwrite(self, position: int, value: int, width: int) -> None:
        """Changes bits that were written before the latest `align`."""
        first, last = position >> 3, position + width + 7 >> 3
        shift = position & 7
        number = int.from_bytes(self._output[first:last], "little") & ~(_mask(width) << shift) | value << shift
        self._output[first:last] = number.to_bytes(last - first, "little")

    def finish(self) -> bytearray:
        self._flush()
        return self._output


def _mask(width: int) -> int:
    return (1 << width) - 1
