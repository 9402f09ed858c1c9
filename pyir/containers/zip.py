"""Reads and rebuilds zip files, such as APK and AAR."""

from __future__ import annotations

import re
import zlib
from collections.abc import Mapping
from typing import Any

from construct import Bytes, Const, GreedyBytes, GreedyRange, Int16ul, Int32ul, Int64ul, Padding, Prefixed, Struct, this

from ..errors import Refusal
from .binary import Allowance, Source, decode_name
from .formats import SNIFF_BYTES, identify
from .model import Part

_END_MAGIC, _LOCATOR_MAGIC = b"PK\x05\x06", b"PK\x06\x07"
_FILE_FIELDS = (
    "version_needed" / Int16ul,
    "flags" / Int16ul,
    "method" / Int16ul,
    "time" / Int32ul,
    "crc" / Int32ul,
    "packed_size" / Int32ul,
    "size" / Int32ul,
    "name_size" / Int16ul,
    "extra_size" / Int16ul,
)
_NAME_FIELDS = ("name" / Bytes(this.name_size), "extra" / Bytes(this.extra_size))
LOCAL_HEADER = Struct(Const(b"PK\x03\x04"), *_FILE_FIELDS, *_NAME_FIELDS)
DIRECTORY_ENTRY = Struct(
    Const(b"PK\x01\x02"),
    "version_made_by" / Int16ul,
    *_FILE_FIELDS,
    "comment_size" / Int16ul,
    "disk" / Int16ul,
    "attributes" / Bytes(6),
    "offset" / Int32ul,
    *_NAME_FIELDS,
    "comment" / Bytes(this.comment_size),
)
END = Struct(
    Const(_END_MAGIC),
    "disks" / Int32ul,
    "count_on_disk" / Int16ul,
    "count" / Int16ul,
    "size" / Int32ul,
    "offset" / Int32ul,
    "comment" / Prefixed(Int16ul, GreedyBytes),
)
LOCATOR_64 = Struct(Const(_LOCATOR_MAGIC), Padding(4), "offset" / Int64ul, Padding(4))
END_64 = Struct(Const(b"PK\x06\x06"), Padding(28), "count" / Int64ul, "size" / Int64ul, "offset" / Int64ul)
EXTRA_FIELDS = GreedyRange(Struct("id" / Int16ul, "data" / Prefixed(Int16ul, GreedyBytes)))

_LONGEST_END = 22 + 0xFFFF
_STORED, _DEFLATED = 0, 8
_ENCRYPTED, _SIZES_FOLLOW = 1, 8
_ZIP64_FIELD, _TOO_LARGE = 1, 0xFFFFFFFF
_RAW_DEFLATE = -15
_SIGNATURE_FILE = re.compile(rb"META-INF/[^/]*\.(RSA|DSA|EC)", re.IGNORECASE)
# Android maps stored members in place: libraries by the page, and the rest by the word.
_ALIGNMENTS = (16384, 4096, 4, 1)


class Zip:
    def __init__(self, source: Source) -> None:
        self.source = source
        end = source.data.rfind(_END_MAGIC, -_LONGEST_END)
        if end < 0:
            raise source.error("the zip file has no directory at its end", "it may have been cut short")
        self.end = directory = source.parse(END, end, "the end of the zip directory")
        locator = end - LOCATOR_64.sizeof()
        self.is_zip64 = locator >= 0 and source.data.startswith(_LOCATOR_MAGIC, locator)
        if self.is_zip64:
            offset = source.parse(LOCATOR_64, locator, "the zip64 locator").offset
            directory = source.parse(END_64, offset, "the end of the zip64 directory")
        self.entries = []
        offset = directory.offset
        while offset < directory.offset + directory.size:
            self.entries.append(self._widen(source.parse(DIRECTORY_ENTRY, offset, "an entry of the zip directory")))
            offset = source.position
        if len(self.entries) < directory.count:
            raise source.error(f"the zip directory holds {len(self.entries)} of its {directory.count} entries")

    def _widen(self, entry: Any) -> Any:
        """Fetches the numbers that did not fit in 32 bits."""
        keys = [key for key in ("size", "packed_size", "offset") if entry[key] == _TOO_LARGE]
        for field in EXTRA_FIELDS.parse(entry.extra) if keys else ():
            if field.id == _ZIP64_FIELD:
                entry.update(zip(keys, GreedyRange(Int64ul).parse(field.data)))
                self.is_zip64 = True
        return entry

    def _locate(self, entry: Any) -> tuple[Any, int]:
        """An entry's local header, and where its data starts."""
        header = self.source.parse(LOCAL_HEADER, entry.offset, f"the header of {decode_name(entry.name)!r}")
        return header, self.source.position

    def unpack(self, entry: Any, allowance: Allowance) -> Part:
        """A member. Only what starts as bitcode or as a container is unpacked; the rest is left empty."""
        name = decode_name(entry.name)
        start = self._locate(entry)[1]
        packed = self.source.claim(entry.offset, start - entry.offset + entry.packed_size, f"the member {name!r}")
        packed = packed[start - entry.offset :]
        if entry.flags & _ENCRYPTED:
            raise self.source.error(f"{name!r} is encrypted")
        if entry.method not in (_STORED, _DEFLATED):
            raise self.source.error(f"{name!r} uses compression method {entry.method}; pyir reads only deflate")
        if identify(self._inflate(entry, packed, SNIFF_BYTES)) is None:
            return Part(name, b"")
        if entry.method == _DEFLATED:
            allowance.spend(entry.size, name, self.source)
        data = self._inflate(entry, packed, entry.size + 1)
        if len(data) != entry.size or zlib.crc32(data) != entry.crc:
            raise self.source.error(f"{name!r} is damaged: its size or checksum is wrong")
        return Part(name, data)

    def _inflate(self, entry: Any, packed: bytes, limit: int) -> bytes:
        if entry.method == _STORED:
            return packed[:limit]
        try:
            return zlib.decompressobj(_RAW_DEFLATE).decompress(packed, limit)
        except zlib.error as error:
            raise self.source.error(f"{decode_name(entry.name)!r} is damaged: {error}") from None

    def rebuild(self, changes: Mapping[int, bytes]) -> bytes:
        """The zip with new contents for the entries at these positions. The others are copied still packed."""
        self._check_rebuildable()
        output, directory = bytearray(), bytearray()
        for number, entry in enumerate(self.entries):
            header, start = self._locate(entry)
            packed = self.source.span(start, entry.packed_size, "a member")
            facts = {"flags": entry.flags & ~_SIZES_FOLLOW, "crc": entry.crc, "size": entry.size}
            if number in changes:
                packed = changes[number]
                facts.update(crc=zlib.crc32(packed), size=len(packed))
                if entry.method == _DEFLATED:
                    packer = zlib.compressobj(wbits=_RAW_DEFLATE)
                    packed = packer.compress(packed) + packer.flush()
            facts["packed_size"] = len(packed)
            extra = header.extra
            if entry.method == _STORED and packed:
                alignment = next(alignment for alignment in _ALIGNMENTS if start % alignment == 0)
                extra += bytes(-(len(output) + start - entry.offset) % alignment)
            if len(extra) > 0xFFFF or len(output) + len(packed) >= _TOO_LARGE - _LONGEST_END * 2:
                raise Refusal("the members no longer fit in a zip file", path=self.source.path)
            directory += DIRECTORY_ENTRY.build({**entry, **facts, "offset": len(output)})
            output += LOCAL_HEADER.build({**header, **facts, "extra": extra, "extra_size": len(extra)}) + packed
        return b"".join([output, directory, END.build({**self.end, "size": len(directory), "offset": len(output)})])

    def _check_rebuildable(self) -> None:
        if self.is_zip64:
            raise Refusal("cannot rebuild a zip64 file", path=self.source.path)
        has_signing_block = self.source.data.endswith(b"APK Sig Block 42", 0, self.end.offset)
        if has_signing_block or any(_SIGNATURE_FILE.fullmatch(entry.name) for entry in self.entries):
            raise Refusal(
                "cannot change a signed package: its signature would no longer match",
                path=self.source.path,
                note="change the unsigned package, then sign it",
            )
