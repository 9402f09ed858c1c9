"""Lists and renames the symbols of bitcode without building IR.

Function bodies and metadata are copied as bytes, so the file keeps its producer's format, whatever the release.
"""

from .assembly import asm_symbols
from .file import BitcodeFile, scan
from .linker import index_symbols, linker_symbols, mangle
from .symbols import Comdat, LinkerSymbol, ModuleSymbols, Symbol

__all__ = [
    "BitcodeFile",
    "Comdat",
    "LinkerSymbol",
    "ModuleSymbols",
    "Symbol",
    "asm_symbols",
    "index_symbols",
    "linker_symbols",
    "mangle",
    "scan",
]
