"""The bitstream, declared with `construct`.

Bits are packed from the least significant end of each byte. The bit-level declarations parse a stream that has one
byte for each bit, which `spread` makes.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from .._fast.cursor import ARRAY, BLOB, CHAR6, FIXED, LITERAL, VBR, Abbreviation
from ..imports import import_construct
from ..limits import MAX_ABBREVIATION_OPERANDS
from ..spec import codes
from ..spec.magic import BITCODE_MAGIC

c = import_construct()
this = c.this
ConstructError = c.ConstructError

# Byte-level framing.

WRAPPER = c.Struct(
    "magic" / c.Const(0x0B17C0DE, c.Int32ul),
    "version" / c.Int32ul,
    "offset" / c.Int32ul,
    "size" / c.Int32ul,
    "cpu_type" / c.Int32ul,
)

# Android's wrapper goes on with these, and then with tagged fields up to the bitcode.
ANDROID_HEADER = c.Struct("wrapper" / WRAPPER, "target_api" / c.Int32ul, "pnacl_version" / c.Int32ul)
ANDROID_FIELD = c.Struct(
    "tag" / c.Int16ul, "data" / c.Prefixed(c.Int16ul, c.GreedyBytes), c.Padding(-c.len_(this.data) % 4)
)

MAGIC = c.Const(BITCODE_MAGIC)

# Bit-level parts.

_CHARACTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"
_BITS = [bytes(byte >> shift & 1 for byte in range(256)) for shift in range(8)]
_DIGITS = bytes.maketrans(b"\0\1", b"01")


def spread(data: bytes) -> bytes:
    """One byte for each bit of `data`, in stream order."""
    bits = bytearray(len(data) * 8)
    for shift, table in enumerate(_BITS):
        bits[shift::8] = data.translate(table)
    return bytes(bits)


def _number(bits: bytes) -> int:
    return int(bits[::-1].translate(_DIGITS) or b"0", 2)


def _decoded(part: Any, decode: Any) -> Any:
    return c.ExprAdapter(part, lambda parsed, context: decode(parsed), None)


def fixed(width: Any) -> Any:
    return _decoded(c.Bytes(width), _number)


class Vbr(c.Construct):  # type: ignore[misc, name-defined]
    """A number of up to 64 bits, in chunks whose top bit says that another follows."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width

    def _parse(self, stream: Any, context: Any, path: str) -> int:
        payload = b""
        while len(payload) < 64:
            chunk = c.stream_read(stream, self.width, path)
            payload += chunk[:-1]
            if not chunk[-1]:
                return _number(payload[:64])
        raise c.IntegerError("a number is longer than 64 bits", path=path)


ALIGN = c.Bytes(lambda context: -context._io.tell() % 32)

BLOCK_HEADER = c.Struct(
    "id" / Vbr(8),
    "width" / Vbr(4),
    ALIGN,
    "words" / fixed(32),
    "body" / c.Tell,
    c.Check(lambda header: header.id < 1 << 31 and 1 <= header.width <= 32),
)

# Outside all blocks, abbreviation ids are two bits wide and only blocks may appear.
TOP_LEVEL_HEADER = c.FocusedSeq("header", c.OneOf(fixed(2), [codes.ENTER_SUBBLOCK]), "header" / BLOCK_HEADER)


class _Field(c.Construct):  # type: ignore[misc, name-defined]
    """One operand of an abbreviation: a literal, or an encoding and perhaps its width.

    Every file has a hundred of them, and as a `Struct` each would take ten times as long.
    """

    _literal, _width = Vbr(8), Vbr(5)

    def _parse(self, stream: Any, context: Any, path: str) -> tuple[int, int]:
        if c.stream_read(stream, 1, path) == b"\1":
            return LITERAL, self._literal._parse(stream, context, path)
        encoding = _number(c.stream_read(stream, 3, path))
        if encoding in (ARRAY, CHAR6, BLOB):
            return encoding, 0
        width = self._width._parse(stream, context, path) if encoding in (FIXED, VBR) else -1
        if not 0 <= width <= 32 or (encoding, width) == (VBR, 1):
            raise c.ValidationError("an abbreviation is invalid", path=path)
        return (encoding, width) if width else (LITERAL, 0)


def _is_well_formed(fields: Abbreviation) -> bool:
    """The code comes first, and an array or a blob only last."""
    encodings = [encoding for encoding, _ in fields]
    if encodings[-1:] == [BLOB]:
        del encodings[-1]
    elif encodings[-2:] in ([ARRAY, FIXED], [ARRAY, VBR], [ARRAY, CHAR6]):
        del encodings[-2:]
    return bool(encodings) and not {ARRAY, BLOB} & set(encodings)


# Its shape matters only once a record uses it: Zig defines one with two arrays.
DEFINITION = c.ExprValidator(
    _decoded(c.PrefixedArray(Vbr(5), _Field()), tuple), lambda fields, _: 0 < len(fields) <= MAX_ABBREVIATION_OPERANDS
)

_BLOB = c.FocusedSeq(
    "data",
    "size" / Vbr(6),
    ALIGN,
    "data" / _decoded(c.Bytes(this.size * 8), lambda bits: _number(bits).to_bytes(len(bits) // 8, "little")),
    ALIGN,
)


def _scalar(encoding: int, argument: int) -> Any:
    if encoding == LITERAL:
        return c.Computed(argument)
    if encoding == CHAR6:
        return _decoded(fixed(6), _CHARACTERS.__getitem__)
    return fixed(argument) if encoding == FIXED else Vbr(argument)


@lru_cache(maxsize=256)
def record(abbreviation: Abbreviation) -> Any:
    """The declaration of the records that use an abbreviation. The first of `scalars` is the code."""
    if not _is_well_formed(abbreviation):
        return c.Error
    array = blob = c.Pass
    if abbreviation[-1][0] == BLOB:
        abbreviation, blob = abbreviation[:-1], _BLOB
    elif len(abbreviation) > 1 and abbreviation[-2][0] == ARRAY:
        abbreviation, array = abbreviation[:-2], c.PrefixedArray(Vbr(6), _scalar(*abbreviation[-1]))
    return c.Struct(
        "scalars" / c.Sequence(*(_scalar(*field) for field in abbreviation)), "array" / array, "blob" / blob
    )


UNABBREVIATED_RECORD = record(((VBR, 6), (ARRAY, 0), (VBR, 6)))

# One entry of a block. It is parsed with the block's `width` and the `abbreviations` in force.
ENTRY = c.Struct(
    "id" / fixed(this._params.width),
    c.Check(lambda entry: entry.id < codes.FIRST_ABBREV + len(entry._params.abbreviations)),
    "content"
    / c.Switch(
        this.id,
        {
            codes.END_BLOCK: ALIGN,
            codes.ENTER_SUBBLOCK: BLOCK_HEADER,
            codes.DEFINE_ABBREV: DEFINITION,
            codes.UNABBREV_RECORD: UNABBREVIATED_RECORD,
        },
        default=c.Computed(
            lambda entry: record(entry._params.abbreviations[entry.id - codes.FIRST_ABBREV]).parse_stream(entry._io)
        ),
    ),
)
