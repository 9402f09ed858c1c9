"""Cuts bitcode at its outermost blocks: a file into its modules, and a linked section into its files."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..bitstream import Extent, read_framing, wrap
from ..errors import ContainerError
from ..limits import MAX_UNPACKED_BYTES
from ..spec.magic import BITCODE_MAGIC, WRAPPER_MAGIC

_PADDING = re.compile(rb"\0*")
_LONGEST_HEADER = 32
_SMALLEST_BLOCK = 12


def split_files(section: bytes) -> list[bytes]:
    """A linker joins its inputs' sections end to end. Whatever is not understood stays with the last file."""
    files: list[bytes] = []
    start = 0
    while True:
        end = _end_of_file(section, start)
        padding = _PADDING.match(section, end)
        following = padding.end() if padding else end
        if not section.startswith((BITCODE_MAGIC, WRAPPER_MAGIC), following):
            return [*files, section[start:]]
        files.append(section[start:end])
        start = following


def _end_of_file(section: bytes, start: int) -> int:
    """Where the wrapper says that it ends, or else where its last block does. The section is never copied."""
    from ..bitstream import grammar

    end = start + len(BITCODE_MAGIC)
    try:
        if section.startswith(WRAPPER_MAGIC, start):
            wrapper = grammar.WRAPPER.parse(section[start : start + _LONGEST_HEADER])
            return max(end, start + int(wrapper.offset + wrapper.size))
        while end < len(section):
            block = grammar.TOP_LEVEL_HEADER.parse(grammar.spread(section[end : end + _LONGEST_HEADER]))
            end += block.body // 8 + block.words * 4
    except grammar.ConstructError:
        pass
    return end


def split_modules(data: bytes, path: str) -> list[bytes]:
    """Each module as a file of its own, with the string table it uses. A lone module is returned as it is."""
    framing = read_framing(data, name=path, partial=True)
    bitcode, modules = framing.bitcode, framing.modules
    if not modules:
        read_framing(data, name=path)  # It can say what is wrong, and where.
        raise ContainerError("the bitcode holds no module", path=path)
    if len(modules) == 1:
        return [data]
    end = framing.blocks[-1].end
    if len(bitcode) - end >= _SMALLEST_BLOCK and bitcode[end:].strip(b"\0\n"):
        at = len(framing.header) + end
        raise ContainerError(f"what follows module {len(modules)}, at byte {at:#x}, is damaged", path=path)
    shared = sum(len(framing.header) + (each.strtab.end - each.strtab.start if each.strtab else 0) for each in modules)
    if shared > len(data) + MAX_UNPACKED_BYTES:
        raise ContainerError(f"the modules unpack to more than the limit of {MAX_UNPACKED_BYTES >> 20} MiB", path=path)

    def joined(*blocks: Extent | None) -> bytes:
        return BITCODE_MAGIC + b"".join(bitcode[block.start : block.end] for block in blocks if block)

    return [wrap(framing.header, joined(each.identification, each.module, each.strtab)) for each in modules]


def join_modules(files: Sequence[bytes], path: str) -> bytes:
    """Undoes `split_modules`. Each module keeps a string table of its own."""
    if len(files) == 1:
        return files[0]
    framings = [read_framing(data, name=path) for data in files]
    blocks = (each.bitcode[block.start : block.end] for each in framings for block in each.blocks)
    return wrap(framings[0].header, BITCODE_MAGIC + b"".join(blocks))
