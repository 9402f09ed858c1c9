"""LLVM's bitstream container: blocks, records and abbreviations. It knows nothing of the IR.

`read_framing` finds the wrapper, modules and string tables of a file. `read_blocks` decodes all of it with the
`construct` grammar, and `scan_blocks` gives the same tree much faster with the `Cursor`.
"""

from typing import TYPE_CHECKING

from .._fast.cursor import BLOCK, DEFINITION, END, Cursor
from ..imports import lazy_exports
from ..spec.magic import is_bitcode
from .framing import Extent, Framing, ModuleExtent, read_framing, wrap

if TYPE_CHECKING:
    from .tree import Block, Record, read_blocks, scan_blocks
else:
    # No job needs the tree.
    _HOMES = dict.fromkeys(("Block", "Record", "read_blocks", "scan_blocks"), "tree")
    __getattr__, __dir__ = lazy_exports(__name__, _HOMES)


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
