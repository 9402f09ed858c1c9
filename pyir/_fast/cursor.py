"""The bit cursor: walks blocks and records, and is safe against any bytes.

This is the uncompiled twin of `cursor.pyx`. Shifting integers is slow in Python, so it keeps a window of the input
spread out to one byte per *bit* position: reading a field is then an index, and reading an array is a strided slice.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ..errors import BitcodeError
from ..limits import MAX_ABBREVIATION_OPERANDS, MAX_BLOCK_DEPTH

END = -1
"""What `Cursor.advance` and `Cursor.step` return at the end of a block, in place of a record's code."""
BLOCK = -2
"""What `Cursor.advance` and `Cursor.step` return at the start of a block."""
DEFINITION = -3
"""What `Cursor.step` returns at the definition of an abbreviation."""

# An abbreviation is a tuple of (encoding, argument); the argument is a literal's value or a field's width.
LITERAL = 0
FIXED = 1
VBR = 2
ARRAY = 3
CHAR6 = 4
BLOB = 5
Abbreviation = tuple[tuple[int, int], ...]
# From the width and the body of a BLOCKINFO block, to the abbreviations that it gives each kind of block.
InfoReader = Callable[[int, bytes], Mapping[int, Sequence[Abbreviation]]]

_CHARACTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._" * 4
_LOW_BITS = [bytes(range(1 << width)) * (256 >> width) for width in range(9)]
# A 6-bit chunk with its continuation bit moved to the top, so that `isascii` finds runs of one-chunk numbers.
_SEXTETS = bytes((byte & 31) | (byte & 32) << 2 for byte in range(256))
# A number is the sum of its chunks' entries here, and is negative until its last chunk. Look-ups beat arithmetic.
_UNFINISHED = 1 << 29
_SECOND_CHUNK = [(chunk & 31) * 32 - (chunk > 127) * _UNFINISHED for chunk in range(160)]
_TWO_CHUNKS = [[first - 128 + second for second in _SECOND_CHUNK] if first > 127 else [] for first in range(160)]
_THIRD_CHUNK, _FOURTH_CHUNK = (
    [((chunk & 31) << shift) + (chunk < 128) * _UNFINISHED for chunk in range(160)] for shift in (10, 15)
)
_ROOM_FOR_NUMBERS = [60 + 24 * count for count in range(32)]  # In bits. Few arrays need more.
_MOST_REMEMBERED_DEFINITIONS = 8
_SMALLEST_WINDOW = 128
_USUAL_WINDOW = 1 << 14
_NUMBERS = (VBR, 6)


def _finish_long_number(value: int, chunks: Iterator[int]) -> int:
    """Adds the chunks from the fifth on. One that nears 64 bits is left to the careful reader."""
    for shift, chunk in zip(range(20, 60, 5), chunks):
        value |= (chunk & 31) << shift
        if chunk < 128:
            return value
    raise IndexError


def _step(encoding: int, width: int) -> tuple[int, int, int, tuple[int, int]]:
    """A field's width, mask and limit: one whose low bits are below the limit is no longer than its width."""
    field = (encoding, width)
    if field == _NUMBERS:
        return 0, 0, 0, field
    if encoding == FIXED and width <= 16:
        return width, (1 << width) - 1, 1 << width, field
    if encoding == VBR and width <= 16:
        return width, (1 << width) - 1, 1 << width - 1, field
    return 1, 0, 0, field


class _Plan:
    """An abbreviation, arranged for reading: `scalars` and then perhaps `tail`, an array's element or a blob.

    `recipe` is the code, the steps and the tail for `advance`, or has a negative code if the code is not a literal.
    `scalars` is empty if an array or a blob is out of place. Zig defines such an abbreviation, and never uses it.
    """

    __slots__ = ("definition", "scalars", "tail", "recipe")

    def __init__(self, definition: Abbreviation) -> None:
        self.definition = self.scalars = definition
        self.tail: tuple[int, int] | None = None
        if definition[-1][0] == BLOB:
            self.scalars, self.tail = definition[:-1], definition[-1]
        elif len(definition) > 1 and definition[-2][0] == ARRAY:
            self.scalars, self.tail = definition[:-2], _NUMBERS if definition[-1] == _NUMBERS else definition[-1]
        if any(encoding in (ARRAY, BLOB) for encoding, _ in self.scalars) or (
            len(definition) > 1 and definition[-2][0] == ARRAY and definition[-1][0] in (LITERAL, ARRAY, BLOB)
        ):
            self.scalars = ()
        self.recipe: tuple[int, list[tuple[int, int, int, tuple[int, int]]], tuple[int, int] | None] = (
            -1,
            [],
            (BLOB, 0),
        )
        if self.scalars and definition[0][0] == LITERAL and definition[0][1] < 1 << 31:
            steps = [_step(*field) for field in self.scalars[1:]]
            self.recipe = (definition[0][1], steps, self.tail)


class Cursor:
    """A place in a bitstream. `data` starts at the magic number, and positions count bits from there.

    After a record, `count` is its number of operands and `operands()` copies them. Modules compiled against the cursor
    may index `ops` instead, below `count` and until the next record; it is not visible to other code.
    """

    __slots__ = (
        "data", "ops", "count", "code", "abbreviation_id", "width", "block", "block_end", "next_block",
        "_at", "_start", "_base", "_octets", "_sextets", "_span", "_id_mask", "_plans", "_outer", "_shared",
        "_shared_target", "_next_width", "_next_end", "_blob", "_blob_record", "_recent_definitions", "_read_info",
    )  # fmt: skip

    def __init__(self, data: bytes, position: int = 32, read_info: InfoReader | None = None) -> None:
        self._read_info = read_info
        self.data = data
        self.ops: Sequence[int] = ()
        self.count = 0
        self.code = END
        self.abbreviation_id = 0
        self.width = 2
        self.block = -1
        self.block_end = len(data) * 8
        self.next_block = -1
        self._at = self._start = self._base = 0  # The first two are relative to the window, which starts at the third.
        self._octets: bytes | bytearray = b""
        self._sextets: bytes | bytearray = b""
        self._span = _SMALLEST_WINDOW
        self._id_mask = 3
        self._plans: list[_Plan] = []
        self._outer: list[tuple[int, int, int, list[_Plan]]] = []
        self._shared: dict[int, list[_Plan]] = {}
        self._shared_target = -1
        self._next_width = self._next_end = 0
        self._blob = b""
        self._blob_record = -1
        self._recent_definitions: list[tuple[bytes | bytearray, _Plan]] = []
        self.seek(position)

    @property
    def position(self) -> int:
        """The offset of the next entry, in bits from the magic number."""
        return self._base + self._at

    @property
    def start(self) -> int:
        """Where the latest entry began."""
        return self._base + self._start

    @property
    def depth(self) -> int:
        """The number of blocks that the cursor is inside."""
        return len(self._outer)

    def fork(self) -> Cursor:
        """A second cursor at the same place, which moves independently."""
        twin = Cursor(self.data, self.position, self._read_info)
        twin._set_block(self.block, self.width, self.block_end, list(self._plans))
        twin._outer = [(block, width, end, list(plans)) for block, width, end, plans in self._outer]
        twin._shared = self._shared
        twin.next_block, twin._next_width, twin._next_end = self.next_block, self._next_width, self._next_end
        return twin

    def seek(self, position: int) -> None:
        """Moves to another entry of the current block."""
        if not 0 <= position <= len(self.data) * 8:
            raise self._error("an offset points outside the bitcode")
        self._at = position - self._base
        if self._at < 0:
            self._move_window(position, 0)

    def advance(self) -> int:
        """Reads the next record and returns its code, or `END` or `BLOCK`. Abbreviations are defined on the way.

        After `END` the cursor is in the outer block. After `BLOCK`, `next_block` is the id: call `enter` or `skip`.
        """
        # Numbers are decoded in line: a call for each would double the time.
        at = self._start = self._at
        sextets = self._sextets
        try:
            self.abbreviation_id = kind = self._octets[at] & self._id_mask
            at += self.width
            ops: list[int] = []
            if kind > 3:
                code, steps, tail = self._plans[kind - 4].recipe
                octets = self._octets
                for width, mask, limit, field in steps:
                    if not width:
                        value = sextets[at]
                        if value < 128:
                            at += 6
                        elif (value := _TWO_CHUNKS[value][sextets[at + 6]]) >= 0:
                            at += 12
                        elif (value := value + _THIRD_CHUNK[sextets[at + 12]]) >= 0:
                            at += 18
                        elif (value := value + _FOURTH_CHUNK[sextets[at + 18]]) >= 0:
                            at += 24
                        else:
                            value, at = self._vbr6(at)
                    elif (value := (octets[at] if width < 9 else octets[at] + octets[at + 8] * 256) & mask) < limit:
                        at += width
                    else:
                        value, at = self._scalar(at, *field)
                    ops.append(value)
                if tail is None:
                    count = 0
                elif tail is _NUMBERS and (count := sextets[at]) < 128:
                    at += 6
                elif code < 0:
                    return self._advance_slowly()
                else:
                    count = 0
                    at = self._tail(at, tail, ops)
            elif kind == 3:
                code = sextets[at]
                if code > 127:
                    at += 6
                    code = _TWO_CHUNKS[code][sextets[at]]
                count = sextets[at + 6]
                if count > 127 or code < 0 or not self.block:
                    return self._advance_slowly()
                at += 12
            else:
                return self._advance_slowly()
            if count:
                run = sextets[at : at + _ROOM_FOR_NUMBERS[count] : 6]
                chunks = iter(run)
                for value in chunks:
                    if value > 127 and (value := _TWO_CHUNKS[value][next(chunks)]) < 0:
                        if (value := value + _THIRD_CHUNK[next(chunks)]) < 0:
                            if (value := value + _FOURTH_CHUNK[next(chunks)]) < 0:
                                value = _finish_long_number(value + _UNFINISHED, chunks)
                    ops.append(value)
                    count -= 1
                    if not count:
                        break
                else:
                    return self._advance_slowly()
                at += (len(run) - chunks.__length_hint__()) * 6  # type: ignore[attr-defined]
        except (IndexError, StopIteration):
            return self._advance_slowly()
        if at > len(sextets):
            return self._advance_slowly()
        self._at = at
        self.ops = ops
        self.count = len(ops)
        self.code = code
        return code

    def _advance_slowly(self) -> int:
        code = self.step()
        while code == DEFINITION:
            code = self.step()
        return code

    def step(self) -> int:
        """Like `advance`, but also stops at each `DEFINITION` of an abbreviation."""
        self.code = END
        while True:
            self._start = self._at
            try:
                return self._entry()
            except IndexError:
                self._widen_window()

    def expect(self, block: int, width: int, end: int) -> None:
        """Takes the header of the block whose body starts here from a caller that has read it."""
        if not (block >= 0 and 1 <= width <= 32 and self.position <= end <= len(self.data) * 8):
            raise self._error("a block's header is invalid")
        self.next_block, self._next_width, self._next_end = block, width, end

    def enter(self) -> None:
        """Goes into the block whose header was just read."""
        if len(self._outer) >= MAX_BLOCK_DEPTH:
            raise self._error("blocks are nested too deeply")
        if not self._next_width:
            raise self._error("no block starts here")
        self._outer.append((self.block, self.width, self.block_end, self._plans))
        if self.next_block == 0:
            self._shared = {}
            self._shared_target = -1
        self._set_block(self.next_block, self._next_width, self._next_end, list(self._shared.get(self.next_block, ())))
        self._next_width = 0

    def skip(self) -> None:
        """Passes over the block whose header was just read. A BLOCKINFO block takes effect, by `read_info`."""
        if not self._next_width:
            raise self._error("no block starts here")
        if not self.next_block:
            if self._read_info is None:
                raise self._error("this cursor must enter a BLOCKINFO block")
            shared = self._read_info(self._next_width, self.data[self.position >> 3 : self._next_end >> 3])
            self._shared = {block: [*map(_Plan, abbreviations)] for block, abbreviations in shared.items()}
        self._next_width = 0
        self.seek(self._next_end)

    def operands(self, first: int = 0) -> list[int]:
        """A copy of the current record's operands, from index `first` on."""
        return list(self.ops[first:])

    def set_operands(self, operands: Sequence[int]) -> None:
        """Replaces the record's operands, so that an old layout can be read as a current one."""
        self.ops = list(operands)
        self.count = len(operands)

    def chars(self, first: int, last: int) -> bytes:
        """The low bytes of the operands from `first` up to `last`."""
        try:
            return bytes(self.ops[first:last])
        except ValueError:
            return bytes(operand & 255 for operand in self.ops[first:last])

    def blob(self) -> bytes | None:
        """The current record's blob, or None if it has none."""
        return self._blob if self._blob_record == self.start else None

    def read_strings(self, strings: list[Any]) -> None:
        """Appends those of a table of strings: a count, an offset, and a blob of lengths and then characters."""
        blob = self.blob() or b""
        if self.count < 2 or self.ops[1] > len(blob) or self.ops[0] > self.ops[1] * 2:
            raise BitcodeError("the table of strings is too short")
        count, at = self.ops[:2]
        lengths = Cursor(blob[:at], 0)
        for _ in range(count):
            end = at + lengths.read_vbr6()
            if end > len(blob):
                raise BitcodeError("a string runs past the end of its table")
            strings.append(blob[at:end].decode("utf-8", "surrogateescape"))
            at = end

    def abbreviations(self) -> list[Abbreviation]:
        """Those in force in this block; the first has id 4."""
        return [plan.definition for plan in self._plans]

    def abbreviation(self, abbreviation_id: int) -> Abbreviation:
        """The definition of an abbreviation of the current block. Those that a file defines have ids from 4 up."""
        return self._plans[abbreviation_id - 4].definition

    def read_vbr6(self) -> int:
        """Reads one bare number, as in the blob of a table of strings."""
        while True:
            self._start = self._at
            try:
                value, at = self._vbr6(self._at)
                self._commit(at)
                return value
            except IndexError:
                self._widen_window()

    def _error(self, message: str) -> BitcodeError:
        self.code = END
        return BitcodeError(message, bit_offset=self.start)

    def _set_block(self, block: int, width: int, end: int, plans: list[_Plan]) -> None:
        self.block = block
        self.width = width
        self.block_end = end
        self._plans = plans
        self._id_mask = (1 << width) - 1 if width <= 8 else 0

    def _widen_window(self) -> None:
        """Called when the entry at `_start` ran off the window."""
        covered = len(self._octets)
        if self._base + covered >= len(self.data) * 8:
            raise self._error("the bitcode ends too soon")
        if self._start > covered or not covered:
            self._span = _SMALLEST_WINDOW  # After a jump, little may be needed.
        elif self._start < 8:
            self._span *= 2
        else:
            self._span = min(self._span * 2, _USUAL_WINDOW)
        self._move_window(self.start, self._span)

    def _move_window(self, position: int, size: int) -> None:
        first = position >> 3
        piece = self.data[first : first + size + 1]
        number = int.from_bytes(piece, "little")
        octets = bytearray(len(piece) * 8)
        for shift in range(8):
            octets[shift::8] = (number >> shift).to_bytes(len(piece), "little")
        del octets[size * 8 :]
        self._octets = bytes(octets)
        self._sextets = self._octets.translate(_SEXTETS)
        self._start += self._base - first * 8
        self._base = first * 8
        self._at = position & 7

    def _commit(self, at: int) -> None:
        if at > len(self._octets):
            raise IndexError
        self._at = at

    def _fixed(self, at: int, width: int) -> int:
        octets = self._octets
        if at + width > len(octets):
            raise IndexError
        if width <= 8:
            return octets[at] & ((1 << width) - 1)
        if width <= 16:
            return (octets[at] | octets[at + 8] << 8) & ((1 << width) - 1)
        return int.from_bytes(octets[at : at + width : 8], "little") & ((1 << width) - 1)

    def _vbr6(self, at: int) -> tuple[int, int]:
        sextets = self._sextets
        value = shift = 0
        while (chunk := sextets[at]) > 127 and shift < 60:
            value |= (chunk - 128) << shift
            shift += 5
            at += 6
        if shift == 60:
            return self._vbr(at - 72, 6)
        return value | chunk << shift, at + 6

    def _vbr(self, at: int, width: int) -> tuple[int, int]:
        more = 1 << (width - 1)
        if width <= 8 and at + 8 <= len(self._octets) and not self._octets[at] & more:
            return self._octets[at] & more - 1, at + width
        value = shift = 0
        while True:
            chunk = self._fixed(at, width)
            at += width
            value |= (chunk & (more - 1)) << shift
            if chunk < more:
                return value & 0xFFFFFFFFFFFFFFFF, at
            shift += width - 1
            if shift >= 64:
                raise self._error("a number is longer than 64 bits")

    def _scalar(self, at: int, encoding: int, argument: int) -> tuple[int, int]:
        if encoding == FIXED:
            return self._fixed(at, argument), at + argument
        if encoding == VBR:
            return self._vbr(at, argument)
        if encoding == CHAR6:
            return _CHARACTERS[self._fixed(at, 6)], at + 6
        return argument, at

    def _tail(self, at: int, element: tuple[int, int], ops: list[int]) -> int:
        """Reads an array into `ops`, or a blob."""
        encoding, width = element
        count, at = self._vbr6(at)
        if encoding == BLOB:
            first = (self._base + at + 31 >> 5) * 4
            end = (first + count + 3 & ~3) * 8
            self._check_room(end)
            if end > self._base + len(self._octets):
                self._move_window(end, 0)
            self._blob = self.data[first : first + count]
            self._blob_record = self.start
            return end - self._base
        width = width or 6
        self._check_room(self._base + at + count * width)
        if encoding == CHAR6 or (encoding == FIXED and width <= 8):
            table = _CHARACTERS if encoding == CHAR6 else _LOW_BITS[width]
            ops += self._octets[at : at + count * width : width].translate(table)
            return at + count * width
        if encoding == VBR and width == 6:
            run = self._sextets[at : at + count * 6 : 6]
            if run.isascii():
                ops += run
                return at + count * 6
            for _ in range(count):
                value, at = self._vbr6(at)
                ops.append(value)
            return at
        for _ in range(count):
            value, at = self._scalar(at, encoding, width)
            ops.append(value)
        return at

    def _check_room(self, end: int) -> None:
        if end > len(self.data) * 8:
            raise self._error("the bitcode ends too soon")

    def _entry(self) -> int:
        """Reads any entry. It raises IndexError, having changed nothing, if the window is too short."""
        self.abbreviation_id = kind = self._fixed(self._at, self.width)
        at = self._at + self.width
        if kind == 0:
            return self._end_block(at)
        if kind == 1:
            return self._block_header(at)
        if kind == 2:
            return self._define(at)
        ops: list[int] = []
        if kind == 3:
            code, at = self._vbr6(at)
            at = self._tail(at, (VBR, 6), ops)
        elif kind - 4 < len(self._plans):
            plan = self._plans[kind - 4]
            if not plan.scalars:
                raise self._error("an abbreviation is invalid")
            for encoding, argument in plan.scalars:
                value, at = self._scalar(at, encoding, argument)
                ops.append(value)
            if plan.tail is not None:
                at = self._tail(at, plan.tail, ops)
            code = ops.pop(0)
        else:
            raise self._error(f"abbreviation {kind} is not defined")
        self._commit(at)
        if code >= 1 << 31:
            raise self._error("a record's code is too large")
        if self.block == 0 and code == 1:
            self._shared_target = ops[0] if ops and ops[0] < 1 << 31 else -1
        self.ops = ops
        self.count = len(ops)
        self.code = code
        return code

    def _end_block(self, at: int) -> int:
        if not self._outer:
            raise self._error("a block ends that was never begun")
        if self._base + at + 31 & ~31 != self.block_end:
            raise self._error("the block does not end where its header says")
        self._at = self.block_end - self._base
        self._set_block(*self._outer.pop())
        return END

    def _block_header(self, at: int) -> int:
        block, at = self._vbr(at, 8)
        width, at = self._vbr(at, 4)
        at += -(self._base + at) & 31
        end = self._base + at + 32 + self._fixed(at, 32) * 32
        if block >= 1 << 31 or not 1 <= width <= 32:
            raise self._error("a block's header is invalid")
        self._check_room(end)
        self._at = at + 32
        self.next_block, self._next_width, self._next_end = block, width, end
        return BLOCK

    def _define(self, at: int) -> int:
        # Each function's metadata defines the same few again. They are known by the octets that lie wholly inside them.
        for octets, known in self._recent_definitions:
            if self._octets.startswith(octets, at):
                self._commit(at + len(octets) + 7)
                plan = known
                break
        else:
            plan = _Plan(self._read_definition(at))
            self._recent_definitions.insert(0, (self._octets[at : self._at - 7], plan))
            del self._recent_definitions[_MOST_REMEMBERED_DEFINITIONS:]
        if self.block:
            self._plans.append(plan)
        elif self._shared_target < 0:
            raise self._error("a shared abbreviation names no block")
        else:
            self._shared.setdefault(self._shared_target, []).append(plan)
        return DEFINITION

    def _read_definition(self, at: int) -> Abbreviation:
        count, at = self._vbr(at, 5)
        if not 1 <= count <= MAX_ABBREVIATION_OPERANDS:
            raise self._error("an abbreviation is invalid")
        fields: list[tuple[int, int]] = []
        for _ in range(count):
            encoding, argument = LITERAL, 0
            valid = True
            if self._fixed(at, 1):
                argument, at = self._vbr(at + 1, 8)
            else:
                encoding = self._fixed(at + 1, 3)
                at += 4
                if encoding in (FIXED, VBR):
                    argument, at = self._vbr(at, 5)
                    valid = argument <= 32 and (encoding, argument) != (VBR, 1)
                    encoding = encoding if argument else LITERAL
                else:
                    valid = encoding in (ARRAY, CHAR6, BLOB)
            if not valid:
                raise self._error("an abbreviation is invalid")
            fields.append((encoding, argument))
        self._commit(at)
        return tuple(fields)
