"""The bit writer: blocks, abbreviations and records in, bytes out.

This is the uncompiled twin of `bitwriter.pyx`. Shifting integers is slow in Python, so each field is looked up as a
string of "0" and "1", and the strings become bytes in bulk.

An operand that its field cannot hold raises OverflowError, after which the writer is of no more use.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import getitem

from .cursor import ARRAY, BLOB, CHAR6, FIXED, LITERAL, VBR, Abbreviation

UNABBREVIATED = 3
_CHARACTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"


def _bits(value: int, width: int) -> str:
    return bin(value | 1 << width)[:2:-1]


class _Spellings(dict[int, str]):
    """The bits of each value that one kind of field has held so far, lowest bit first."""

    def __init__(self, encoding: int, argument: int) -> None:
        self.encoding = encoding
        self.argument = argument

    def __missing__(self, value: int) -> str:
        encoding, width = self.encoding, self.argument
        if encoding == VBR and width and not value >> 64:
            rest = value >> (width - 1)
            more = 1 << (width - 1)
            bits = self[value & (more - 1)][:-1] + "1" + self[rest] if rest else _bits(value, width)
        elif encoding in (FIXED, VBR) and not value >> width:
            bits = _bits(value, width)
        elif encoding == LITERAL and value == width:
            bits = ""
        elif encoding == CHAR6 and 0 <= value < 256 and value in _CHARACTERS:
            bits = _bits(_CHARACTERS.index(value), 6)
        else:
            raise OverflowError("an operand does not fit its field")
        self[value] = bits
        return bits


# An abbreviation arranged for writing: the fields of the code, of the scalar operands and of the array's elements,
# and whether a blob follows.
_Plan = tuple[_Spellings, list[_Spellings], _Spellings | None, bool]


class BitWriter:
    """Positions count bits from the first one written. `width` is that of abbreviation ids at the start."""

    def __init__(self, width: int = 2) -> None:
        self.width = width
        self._bytes = bytearray()
        self._measured: list[str] = []  # Bits that follow `_bytes`, whose length is in `_measured_bits`...
        self._measured_bits = 0
        self._pending: list[str] = []  # ...and the bits that follow those.
        self._fields: dict[tuple[int, int], _Spellings] = {}
        self._vbr6 = self._field(VBR, 6)
        self._ids = self._field(FIXED, width)
        self._plans: list[_Plan] = []
        self._shared: dict[int, list[_Plan]] = {}
        self._shared_target = -1
        self._outer: list[tuple[int, int, list[_Plan]]] = []
        self._operands: list[int] = []
        self.push = self._operands.append  # Adds an operand for `emit`. Compiled, that builds no Python objects.

    def tell(self) -> int:
        bits = "".join(self._pending)
        self._pending.clear()
        self._measured.append(bits)
        self._measured_bits += len(bits)
        return len(self._bytes) * 8 + self._measured_bits

    def fixed(self, value: int, width: int) -> None:
        self._pending.append(self._field(FIXED, width)[value])

    def vbr(self, value: int, width: int) -> None:
        self._pending.append(self._field(VBR, width)[value])

    def align(self) -> None:
        """Pads with zeros to a multiple of 32 bits."""
        self._pending.append("0" * (-self.tell() % 32))
        self._flush()

    def raw(self, data: bytes) -> None:
        """Aligns, appends `data`, and aligns again."""
        self.align()
        self._bytes += data
        self._bytes += bytes(-len(data) % 4)

    def patch(self, position: int, value: int) -> None:
        """Overwrites the 32 bits at `position`, which need not be aligned."""
        if not 0 <= position <= self.tell() - 32 or value >> 32:
            raise OverflowError("a patch lies outside what was written")
        spare = -self.tell() % 8
        self._pending.append("0" * spare)
        self._flush()
        first, shift, end = position >> 3, position & 7, (position + 39) >> 3
        old = int.from_bytes(self._bytes[first:end], "little")
        self._bytes[first:end] = (old & ~(0xFFFFFFFF << shift) | value << shift).to_bytes(end - first, "little")
        if spare:
            self._pending.append(_bits(self._bytes.pop(), 8 - spare))

    def getvalue(self) -> bytes:
        """Aligns, and returns all that was written."""
        self.align()
        return bytes(self._bytes)

    def enter(self, block: int, width: int) -> None:
        self._pending += (self._ids[1], self._field(VBR, 8)[block], self._field(VBR, 4)[width])
        self.raw(bytes(4))
        self._outer.append((self.width, len(self._bytes), self._plans))
        self._plans = list(self._shared.get(block, ()))
        self._shared_target = -1
        self.width = width
        self._ids = self._field(FIXED, width)

    def leave(self) -> None:
        self._pending.append(self._ids[0])
        self.align()
        self.width, start, self._plans = self._outer.pop()
        self._ids = self._field(FIXED, self.width)
        self._bytes[start - 4 : start] = ((len(self._bytes) - start) // 4).to_bytes(4, "little")

    def copy_block(self, block: int, width: int, body: bytes) -> None:
        """Writes a whole block, given the bytes that follow its length word."""
        self._pending += (self._ids[1], self._field(VBR, 8)[block], self._field(VBR, 4)[width])
        self.raw((len(body) // 4).to_bytes(4, "little"))
        self.raw(body)

    def define(self, abbreviation: Abbreviation) -> int:
        """Defines an abbreviation for the current block, and returns its id."""
        self._write_definition(abbreviation)
        self._plans.append(self._plan(abbreviation))
        return len(self._plans) + UNABBREVIATED

    def share(self, block: int, abbreviation: Abbreviation) -> int:
        """Inside BLOCKINFO: defines an abbreviation for every later `block`, and returns its id."""
        if block != self._shared_target:
            self.record(1, (block,))
            self._shared_target = block
        self._write_definition(abbreviation)
        return self.assume(block, abbreviation)

    def assume(self, block: int, abbreviation: Abbreviation) -> int:
        """As `share`, but writes nothing: the definition reaches the file in some other way."""
        plans = self._shared.setdefault(block, [])
        plans.append(self._plan(abbreviation))
        return len(plans) + UNABBREVIATED

    def record(self, code: int, operands: Sequence[int], abbreviation: int = UNABBREVIATED) -> None:
        """`operands` are as a cursor reads them: an abbreviation's literals are there, an array's length is not."""
        pending = self._pending
        if abbreviation == UNABBREVIATED:
            vbr6 = self._vbr6
            pending += (self._ids[3], vbr6[code], vbr6[len(operands)])
            pending += map(vbr6.__getitem__, operands)
            return
        codes, scalars, elements, has_blob = self._plans[abbreviation - 4]
        pending += (self._ids[abbreviation], codes[code])
        pending += map(getitem, scalars, operands)
        extra = len(operands) - len(scalars)
        if elements is not None and extra >= 0:
            pending.append(self._vbr6[extra])
            pending += map(elements.__getitem__, operands[len(scalars) :])
        elif extra or has_blob:
            raise OverflowError("a record does not have the shape of its abbreviation")

    def emit(self, code: int, abbreviation: int = UNABBREVIATED) -> None:
        """A record of the pushed operands. It is unabbreviated if the abbreviation is for another number of them."""
        operands = self._operands
        if abbreviation != UNABBREVIATED:
            codes, scalars, elements, has_blob = self._plans[abbreviation - 4]
            if elements is None:
                if len(operands) == len(scalars) and not has_blob:
                    self._pending += (self._ids[abbreviation], codes[code], *map(getitem, scalars, operands))
                    operands.clear()
                    return
                abbreviation = UNABBREVIATED
            elif len(operands) < len(scalars):
                abbreviation = UNABBREVIATED
        self.record(code, operands, abbreviation)
        operands.clear()

    def blob(self, code: int, operands: Sequence[int], abbreviation: int, data: bytes) -> None:
        """A record whose abbreviation ends in a blob."""
        codes, scalars, _, has_blob = self._plans[abbreviation - 4]
        if not has_blob or len(operands) != len(scalars):
            raise OverflowError("a record does not have the shape of its abbreviation")
        self._pending += (self._ids[abbreviation], codes[code], *map(getitem, scalars, operands), self._vbr6[len(data)])
        self.raw(data)

    def _field(self, encoding: int, argument: int) -> _Spellings:
        found = self._fields.get((encoding, argument))
        if found is None:
            found = self._fields[encoding, argument] = _Spellings(encoding, argument)
        return found

    def _plan(self, abbreviation: Abbreviation) -> _Plan:
        fields = [self._field(*field) for field in abbreviation]
        if len(fields) > 2 and fields[-2].encoding == ARRAY:
            return fields[0], fields[1:-2], fields[-1], False
        if len(fields) > 1 and fields[-1].encoding == BLOB:
            return fields[0], fields[1:-1], None, True
        return fields[0], fields[1:], None, False

    def _write_definition(self, abbreviation: Abbreviation) -> None:
        self.fixed(2, self.width)
        self.vbr(len(abbreviation), 5)
        for encoding, argument in abbreviation:
            if encoding == LITERAL:
                self.fixed(1, 1)
                self.vbr(argument, 8)
            else:
                self.fixed(encoding << 1, 4)
                if encoding in (FIXED, VBR):
                    self.vbr(argument, 5)

    def _flush(self) -> None:
        """Turns the strings into bytes. They must add up to whole bytes."""
        bits = "".join(self._measured + self._pending)
        self._measured.clear()
        self._pending.clear()
        self._measured_bits = 0
        if bits:
            self._bytes += int(bits[::-1], 2).to_bytes(len(bits) // 8, "little")
