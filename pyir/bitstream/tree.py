"""A whole bitstream as a tree of blocks and records."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._fast.cursor import BLOCK, END, Cursor
from ..limits import MAX_BLOCK_DEPTH
from ..spec import codes
from ..tuples import NamedTuple
from .framing import read_framing

if TYPE_CHECKING:
    from .descriptions import Decoder


class Record(NamedTuple):
    """One record of a bitstream: its `code`, its `operands`, any `blob`, and the id of its abbreviation."""

    code: int
    operands: list[int]
    blob: bytes | None = None
    abbreviation_id: int = codes.UNABBREV_RECORD


class Block(NamedTuple):
    """One block of a bitstream.

    `entries` are its records and inner blocks, and its abbreviation ids have `width` bits.
    """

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
    from .descriptions import Decoder

    framing = read_framing(data)
    decoder = Decoder(framing.bitcode, 32)
    return [_as_tree(decoder, decoder.entry(2, []).content, 1) for _ in framing.blocks]


def _as_tree(decoder: Decoder, header: Any, depth: int) -> Block:
    if depth > MAX_BLOCK_DEPTH:
        raise decoder.error("blocks are nested too deeply")
    entries = [
        Record(*entry) if isinstance(entry, tuple) else _as_tree(decoder, entry, depth + 1)
        for entry in decoder.entries(header.id, header.width, header.body + header.words * 32)
    ]
    return Block(header.id, entries, header.width)
