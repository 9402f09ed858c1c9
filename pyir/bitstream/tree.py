"""A whole bitstream as a tree of blocks and records."""

from __future__ import annotations

import io
from typing import Any, NamedTuple

from .._fast.cursor import BLOCK, END, Abbreviation, Cursor
from ..errors import BitcodeError
from ..limits import MAX_BLOCK_DEPTH
from ..spec import codes
from .framing import read_framing


class Record(NamedTuple):
    code: int
    operands: list[int]
    blob: bytes | None = None
    abbreviation_id: int = codes.UNABBREV_RECORD


class Block(NamedTuple):
    id: int
    entries: list[Block | Record]
    width: int = 4


def scan_blocks(data: bytes) -> list[Block]:
    """The top-level blocks of a file, decoded by the cursor."""
    framing = read_framing(data)
    cursor = Cursor(framing.bitcode)
    blocks = []
    for _ in framing.blocks:
        cursor.advance()
        blocks.append(_scan_block(cursor))
    return blocks


def _scan_block(cursor: Cursor) -> Block:
    cursor.enter()
    block = Block(cursor.block, [], cursor.width)
    while (code := cursor.advance()) != END:
        if code == BLOCK:
            block.entries.append(_scan_block(cursor))
        else:
            block.entries.append(Record(code, cursor.operands(), cursor.blob(), cursor.abbreviation_id))
    return block


def read_blocks(data: bytes) -> list[Block]:
    """The top-level blocks of a file, decoded by the `construct` grammar alone: slow, and the cursor's reference."""
    framing = read_framing(data)
    reader = _GrammarReader(framing.bitcode)
    return [reader.block(reader.entry(2, []).content, 1) for _ in framing.blocks]


class _GrammarReader:
    """Keeps what the grammar cannot: the abbreviations that earlier entries defined."""

    def __init__(self, bitcode: bytes) -> None:
        from . import grammar

        self.grammar = grammar
        self.bits = io.BytesIO(grammar.spread(bitcode))
        self.bits.seek(32)
        self.start = 32
        self.shared: dict[int, list[Abbreviation]] = {}

    def entry(self, width: int, abbreviations: list[Abbreviation]) -> Any:
        from construct import ConstructError

        self.start = self.bits.tell()
        try:
            return self.grammar.ENTRY.parse_stream(self.bits, width=width, abbreviations=abbreviations)
        except ConstructError as error:
            raise self.error(f"the entry is invalid: {str(error).splitlines()[-1]}") from None

    def error(self, message: str) -> BitcodeError:
        return BitcodeError(message, bit_offset=self.start)

    def block(self, header: Any, depth: int) -> Block:
        if depth > MAX_BLOCK_DEPTH:
            raise self.error("blocks are nested too deeply")
        block = Block(header.id, [], header.width)
        if block.id == codes.BLOCK_INFO:
            self.shared = {}
        abbreviations = list(self.shared.get(block.id, ()))
        target = None if block.id == codes.BLOCK_INFO else abbreviations
        while (entry := self.entry(block.width, abbreviations)).id != codes.END_BLOCK:
            if entry.id == codes.ENTER_SUBBLOCK:
                block.entries.append(self.block(entry.content, depth + 1))
            elif entry.id != codes.DEFINE_ABBREV:
                code, *operands = list(entry.content.scalars) + list(entry.content.array or ())
                if code >= 1 << 31:
                    raise self.error("a record's code is too large")
                block.entries.append(Record(code, operands, entry.content.blob, entry.id))
                if block.id == codes.BLOCK_INFO and code == codes.BLOCKINFO_SETBID:
                    target = self.shared.setdefault(operands[0], []) if operands else None
            elif target is None:
                raise self.error("a shared abbreviation names no block")
            else:
                target.append(entry.content)
        if self.bits.tell() != header.body + header.words * 32:
            raise self.error("the block does not end where its header says")
        return block
