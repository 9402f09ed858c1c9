"""Reads, with the grammar, the parts of a stream that describe the rest. The cursor is handed the results.

They are the same in all files from one compiler, so each is remembered by its bytes.
"""

from __future__ import annotations

import io
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from .._fast.cursor import Abbreviation
from ..errors import BitcodeError
from ..spec import codes
from . import grammar

_REMEMBERED = 16


class Decoder:
    """Keeps what the grammar cannot: the abbreviations that earlier entries defined."""

    def __init__(self, data: bytes, position: int = 0) -> None:
        self._bits = io.BytesIO(grammar.spread(data))
        self._start = self._bits.seek(position)
        self.shared: dict[int, list[Abbreviation]] = {}

    def entry(self, width: int, abbreviations: list[Abbreviation]) -> Any:
        self._start = self._bits.tell()
        try:
            return grammar.ENTRY.parse_stream(self._bits, width=width, abbreviations=abbreviations)
        except grammar.ConstructError as error:
            raise self.error(f"the entry is invalid: {str(error).splitlines()[-1]}") from None

    def error(self, message: str) -> BitcodeError:
        return BitcodeError(message, bit_offset=self._start)

    def entries(self, block: int, width: int, end: int) -> Iterator[Any]:
        """A record is its code, operands, blob and abbreviation. After a block's header, the caller reads its body."""
        if block == codes.BLOCK_INFO:
            self.shared = {}
        abbreviations = list(self.shared.get(block, ()))
        target = None if block == codes.BLOCK_INFO else abbreviations
        while (entry := self.entry(width, abbreviations)).id != codes.END_BLOCK:
            if entry.id == codes.ENTER_SUBBLOCK:
                yield entry.content
            elif entry.id != codes.DEFINE_ABBREV:
                code, *operands = list(entry.content.scalars) + list(entry.content.array or ())
                if code >= 1 << 31:
                    raise self.error("a record's code is too large")
                yield code, operands, entry.content.blob, entry.id
                if block == codes.BLOCK_INFO and code == codes.BLOCKINFO_SETBID:
                    target = self.shared.setdefault(operands[0], []) if operands and operands[0] < 1 << 31 else None
            elif target is None:
                raise self.error("a shared abbreviation names no block")
            else:
                target.append(entry.content)
        if self._bits.tell() != end:
            raise self.error("the block does not end where its header says")

    def records(self, block: int, width: int) -> list[tuple[int, list[int]]]:
        """Those of the block whose body is all of the data. Blocks within it are passed over."""
        found = []
        for entry in self.entries(block, width, len(self._bits.getbuffer())):
            if isinstance(entry, tuple):
                found.append(entry[:2])
            else:
                self._bits.seek(entry.body + entry.words * 32)
        return found


@lru_cache(_REMEMBERED)
def read_header(start: bytes) -> Any:
    """Of the top-level block that starts with these bytes."""
    return grammar.TOP_LEVEL_HEADER.parse(grammar.spread(start))


@lru_cache(_REMEMBERED)
def read_identification(width: int, body: bytes) -> tuple[str, int]:
    records = dict(Decoder(body).records(codes.BLOCK_IDENTIFICATION, width))
    producer = bytes(each & 255 for each in records.get(codes.IDENTIFICATION_STRING, ()))
    return producer.decode(errors="replace"), (records.get(codes.IDENTIFICATION_EPOCH) or [0])[0]


@lru_cache(_REMEMBERED)
def read_block_info(width: int, body: bytes) -> dict[int, list[Abbreviation]]:
    decoder = Decoder(body)
    decoder.records(codes.BLOCK_INFO, width)
    return decoder.shared
