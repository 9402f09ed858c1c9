"""Blocks and records as text, in the form of `llvm-bcanalyzer -dump`."""

from __future__ import annotations

from collections.abc import Iterator

from .._fast.cursor import ARRAY, BLOCK, END, Cursor
from ..errors import BitcodeError
from ..spec import codes
from .framing import read_framing, split_strings

# Where llvm-bcanalyzer's names differ from those of `codes`.
_BLOCK_TAGS = {
    codes.BLOCK_PARAMATTR_GROUP: "PARAMATTR_GROUP_BLOCK_ID",
    codes.BLOCK_IDENTIFICATION: "IDENTIFICATION_BLOCK_ID",
    codes.BLOCK_VALUE_SYMTAB: "VALUE_SYMTAB",
    codes.BLOCK_TYPE: "TYPE_BLOCK_ID",
    codes.BLOCK_USELIST: "USELIST_BLOCK_ID",
    codes.BLOCK_SUMMARY: "GLOBALVAL_SUMMARY_BLOCK",
    codes.BLOCK_FULL_LTO_SUMMARY: "FULL_LTO_GLOBALVAL_SUMMARY_BLOCK",
}
_RECORD_TAGS = {
    (codes.BLOCK_PARAMATTR, codes.PARAMATTR_ENTRY_OLD): "ENTRY",
    (codes.BLOCK_PARAMATTR_GROUP, codes.PARAMATTR_GROUP_ENTRY): "ENTRY",
    (codes.BLOCK_CONSTANTS, codes.CST_BLOCKADDRESS): "CST_CODE_BLOCKADDRESS",
    (codes.BLOCK_USELIST, codes.USELIST_DEFAULT): "USELIST_CODE_DEFAULT",
    (codes.BLOCK_USELIST, codes.USELIST_BB): "USELIST_CODE_BB",
    (codes.BLOCK_OPERAND_BUNDLE_TAGS, codes.OPERAND_BUNDLE_TAG): "OPERAND_BUNDLE_TAG",
}
_NOT_INSTRUCTIONS = ("DECLAREBLOCKS", "DEBUG_", "OPERAND_BUNDLE", "BLOCKADDR_USERS")
_ESCAPES = {byte: f"\\x{byte:02X}" for byte in range(256) if not 32 <= byte < 127} | str.maketrans(
    {"\\": "\\\\", "\t": "\\t", "\n": "\\n", '"': '\\"'}
)


def dump_lines(data: bytes, *, name: str | None = None) -> Iterator[str]:
    """Yields lines as it reads, so all that precedes a fault is seen before the error."""
    framing = read_framing(data, name=name, partial=True)
    if framing.header:
        from .grammar import WRAPPER

        fields = WRAPPER.parse(framing.header)
        labels = {"Magic": "magic", "Version": "version", "Offset": "offset", "Size": "size", "CPUType": "cpu_type"}
        shown = " ".join(f"{label}={fields[key]:#010x}" for label, key in labels.items())
        yield f"<BITCODE_WRAPPER_HEADER {shown}/>"
    dumper = _Dumper(framing.cursor())
    try:
        for _ in framing.blocks:
            dumper.cursor.advance()
            yield from dumper.block("")
    except BitcodeError as error:
        raise framing.locate(error, dumper.cursor, name) from None
    if not read_framing(data, name=name).blocks:  # This also raises the fault, if any, that ended the list.
        raise BitcodeError("the bitcode ends before its first block", path=name)


def _record_tags(block: int) -> dict[int, str]:
    tags = {}
    for code, name in codes.record_names(block).items():
        prefix = "INST_" if block == codes.BLOCK_FUNCTION and not name.startswith(_NOT_INSTRUCTIONS) else ""
        tags[code] = _RECORD_TAGS.get((block, code), prefix + name)
    return tags


def _is_printable(characters: bytes | list[int]) -> bool:
    return not characters or (min(characters) >= 32 and max(characters) < 127)


class _Dumper:
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.tags: dict[int, dict[int, str]] = {}
        self.index_position = 0

    def block(self, indent: str) -> Iterator[str]:
        cursor = self.cursor
        block = cursor.next_block
        if block == codes.BLOCK_INFO:
            cursor.skip()
            yield f"{indent}<BLOCKINFO_BLOCK/>"
            return
        cursor.enter()
        name = codes.block_name(block)
        tag = f"UnknownBlock{block}" if name.isdigit() else _BLOCK_TAGS.get(block, f"{name}_BLOCK")
        if block not in self.tags:
            self.tags[block] = _record_tags(block)
        yield f"{indent}<{tag} NumWords={(cursor.block_end - cursor.position) // 32} BlockCodeSize={cursor.width}>"
        while (code := cursor.advance()) != END:
            if code == BLOCK:
                yield from self.block(indent + "  ")
            else:
                yield from self.record(indent + "  ", code)
        yield f"{indent}</{tag}>"

    def record(self, indent: str, code: int) -> Iterator[str]:
        cursor = self.cursor
        operands = cursor.operands()
        abbreviated = cursor.abbreviation_id >= codes.FIRST_ABBREV
        line = f"{indent}<{self.tags[cursor.block].get(code) or f'UnknownCode{code}'}"
        if abbreviated:
            line += f" abbrevid={cursor.abbreviation_id}"
        line += "".join([f" op{index}={value - (value >> 63 << 64)}" for index, value in enumerate(operands)])
        in_metadata = cursor.block == codes.BLOCK_METADATA
        if in_metadata and code == codes.METADATA_INDEX_OFFSET and len(operands) == 2:
            self.index_position = cursor.position + operands[0] + (operands[1] << 32)
        elif in_metadata and code == codes.METADATA_INDEX:
            matches = self.index_position == cursor.start
            line += " (offset match)" if matches else f" (offset mismatch: {self.index_position} vs {cursor.start})"
        line += "/>"
        if abbreviated:
            fields = cursor.abbreviation(cursor.abbreviation_id)
            if len(fields) > 2 and fields[-2][0] == ARRAY and _is_printable(text := operands[len(fields) - 3 :]):
                line += f" record string = '{bytes(text).decode()}'"
        blob = cursor.blob()
        if blob is None:
            yield line
        elif in_metadata and code == codes.METADATA_STRINGS and len(operands) == 2:
            yield f"{line} num-strings = {operands[0]} {{"
            for string in split_strings(blob, *operands):
                yield f"{indent}  '{string.decode('latin-1').translate(_ESCAPES)}'"
            yield f"{indent}}}"
        elif _is_printable(blob):
            yield f"{line} blob data = '{blob.decode()}'"
        else:
            yield f"{line} blob data = unprintable, {len(blob)} bytes."
