"""LLVM's bitstream container: blocks, records and abbreviations. It knows nothing of the IR.

`read_framing` finds the wrapper, modules and string tables of a file. `read_blocks` decodes all of it with the
`construct` grammar, and `scan_blocks` gives the same tree much faster with the `Cursor`.
"""

from .._fast.cursor import BLOCK, DEFINITION, END, Cursor
from ..spec.magic import is_bitcode
from .framing import Extent, Framing, ModuleExtent, read_framing, wrap
from .tree import Block, Record, read_blocks, scan_blocks

__all__ = [
    "BLOCK",
    "DEFINITION",
    "END",
    "Block",
    "Cursor",
    "Extent",
    "Framing",
    "ModuleExtent",
    "Record",
    "is_bitcode",
    "read_blocks",
    "read_framing",
    "scan_blocks",
    "wrap",
]
