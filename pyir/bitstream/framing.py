"""The outside of a bitcode file: its wrapper, its top-level blocks, and which of them make up each module."""

from __future__ import annotations

from .._fast.cursor import BLOCK, END, Cursor
from ..errors import BitcodeError
from ..spec import codes
from ..spec.magic import BITCODE_MAGIC, WRAPPER_MAGIC
from ..tuples import NamedTuple

_SMALLEST_BLOCK = 12
_LONGEST_HEADER = 32


class Extent(NamedTuple):
    """A top-level block. Its bytes, header included, are `bitcode[start:end]`, and its entries start at `body`."""

    id: int
    start: int
    end: int
    body: int = 0
    width: int = 0


class ModuleExtent(NamedTuple):
    """A module's block, with the top-level blocks that belong to it."""

    module: Extent
    identification: Extent | None
    strtab: Extent | None
    symtab: Extent | None


class Framing(NamedTuple):
    """The outline of a bitcode file: its top-level `blocks`, and the `modules` that they make up.

    `header` is all that precedes the bitcode, and is empty without a wrapper. `bitcode` starts at the magic number.
    """

    header: bytes
    bitcode: bytes
    blocks: list[Extent]
    modules: list[ModuleExtent]

    def cursor(self, position: int = 32) -> Cursor:
        """A cursor that has the grammar read each BLOCKINFO block that it skips."""
        from .descriptions import read_block_info

        return Cursor(self.bitcode, position, read_block_info)

    def enter(self, block: Extent) -> Cursor:
        """A cursor at the first entry inside `block`."""
        cursor = self.cursor(block.body * 8)
        cursor.expect(block.id, block.width, block.end * 8)
        cursor.enter()
        return cursor

    def blob(self, block: Extent | None) -> bytes:
        """The contents of a string table or a symbol table."""
        found = b""
        if block is not None:
            cursor = self.enter(block)
            while (code := cursor.advance()) != END:
                if code == BLOCK:
                    cursor.skip()
                elif code == codes.STRTAB_BLOB:
                    found = cursor.blob() or cursor.chars(0, cursor.count)
        return found

    def identification(self, module: ModuleExtent) -> tuple[str, int]:
        """A module's producer and epoch. The producer is empty before LLVM 3.8."""
        from .descriptions import read_identification

        block = module.identification
        return ("", 0) if block is None else read_identification(block.width, self.bitcode[block.body : block.end])

    def locate(self, error: BitcodeError, cursor: Cursor, name: str | None) -> BitcodeError:
        """Gives `error` the place of the cursor's latest entry, counted from the start of the file."""
        error.path = name
        error.bit_offset = len(self.header) * 8 + cursor.start
        if cursor.block >= 0:
            error.block = codes.block_name(cursor.block)
        if cursor.code >= 0:
            error.record = codes.record_names(cursor.block).get(cursor.code, str(cursor.code))
        return error


def split_strings(blob: bytes, count: int, offset: int) -> list[bytes]:
    """Unpacks a STRINGS record, whose blob has the lengths as bits and then, from `offset`, the characters."""
    lengths = Cursor(blob[:offset], 0)
    strings = []
    for _ in range(count):
        end = offset + lengths.read_vbr6()
        if end > len(blob):
            raise BitcodeError("a string runs past the end of its table")
        strings.append(blob[offset:end])
        offset = end
    return strings


def read_framing(data: bytes, *, name: str | None = None, partial: bool = False) -> Framing:
    """Finds the parts of a file without looking inside its blocks. With `partial`, a bad block just ends the list."""
    from . import grammar
    from .grammar import ConstructError

    header = b""
    if data[:4] == WRAPPER_MAGIC:
        try:
            wrapper = grammar.WRAPPER.parse(data)
        except ConstructError:
            raise BitcodeError("the wrapper header is cut short", path=name, bit_offset=0) from None
        if wrapper.offset < grammar.WRAPPER.sizeof() or wrapper.offset + wrapper.size > len(data):
            claim = f"{wrapper.size} bytes of bitcode at byte {wrapper.offset}"
            raise BitcodeError(f"the wrapper promises {claim}, in a file of {len(data)}", path=name, bit_offset=64)
        header, data = data[: wrapper.offset], data[wrapper.offset : wrapper.offset + wrapper.size]
    try:
        grammar.MAGIC.parse(data)
    except ConstructError:
        raise BitcodeError("this is not LLVM bitcode: the magic number is wrong", path=name) from None

    blocks: list[Extent] = []
    at = len(BITCODE_MAGIC)
    # Archivers, linkers and wrappers pad the end, with a few bytes of anything or with any number of zeros.
    while at + _SMALLEST_BLOCK <= len(data) and (data[at] or data.count(0, at) < len(data) - at):
        try:
            blocks.append(_read_extent(data, at))
        except BitcodeError as error:
            if partial:
                break
            error.path, error.bit_offset = name, (len(header) + at) * 8
            raise
        at = blocks[-1].end
    return Framing(header, data, blocks, _group(blocks))


def _read_extent(bitcode: bytes, at: int) -> Extent:
    from .descriptions import read_header
    from .grammar import ConstructError

    try:
        block = read_header(bitcode[at : at + _LONGEST_HEADER])
    except ConstructError:
        joined = bitcode[at : at + 4] == BITCODE_MAGIC
        note = "a second bitcode file starts here; join modules with llvm-cat or an archive" if joined else None
        raise BitcodeError("expected a block", note=note) from None
    end = at + block.body // 8 + block.words * 4
    if end > len(bitcode):
        message = f"the bitcode ends too soon: the block needs {end - len(bitcode)} more bytes"
        raise BitcodeError(message, block=codes.block_name(block.id))
    return Extent(block.id, at, end, at + block.body // 8, block.width)


def _group(blocks: list[Extent]) -> list[ModuleExtent]:
    """An identification block precedes its module; a table serves the modules before it that have none."""
    modules = []
    strtab = symtab = None
    for index in reversed(range(len(blocks))):
        block = blocks[index]
        if block.id == codes.BLOCK_STRTAB:
            strtab = block
        elif block.id == codes.BLOCK_SYMTAB:
            symtab = block
        elif block.id == codes.BLOCK_MODULE:
            identified = index > 0 and blocks[index - 1].id == codes.BLOCK_IDENTIFICATION
            modules.append(ModuleExtent(block, blocks[index - 1] if identified else None, strtab, symtab))
    return modules[::-1]


def wrap(header: bytes, bitcode: bytes) -> bytes:
    """Puts `bitcode` behind a wrapper header that was read earlier, or behind none if `header` is empty."""
    if not header:
        return bitcode
    from . import grammar

    fields = grammar.WRAPPER.parse(header)
    fields.offset, fields.size = len(header), len(bitcode)
    start: bytes = grammar.WRAPPER.build(fields)
    # Apple's tools pad the file to 16 bytes. Android's, whose header is longer, do not.
    padding = -(len(header) + len(bitcode)) % 16 if len(header) == len(start) else 0
    return b"".join((start, header[len(start) :], bitcode, bytes(padding)))
