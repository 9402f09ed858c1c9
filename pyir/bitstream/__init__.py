"""LLVM's bitstream container: blocks, records and abbreviations. It knows nothing of the IR.

`read_framing` finds the wrapper, modules and string tables of a file. `read_blocks` decodes all of it with the
`construct` grammar, and `scan_blocks` gives the same tree much faster with the `Cursor`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .._fast.cursor import BLOCK, DEFINITION, END, Cursor
from ..spec.magic import is_bitcode
from .framing import Extent, Framing, ModuleExtent, read_framing, wrap

if TYPE_CHECKING:
    from .tree import Block, Record, read_blocks, scan_blocks
else:

    def __getattr__(name):
        """No job needs the tree."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".tree", __name__), name)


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
