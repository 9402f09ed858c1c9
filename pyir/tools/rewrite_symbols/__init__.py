"""Renames symbols, from the maps of `opt -passes=rewrite-symbols` or as objcopy does.

Descriptors choose new names from a plain list of symbols. The plan is then applied to IR, or straight to bitcode.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...imports import lazy_exports
from .descriptors import Descriptor, Literal, Pattern, Prefix, Redefine
from .inputs import rewrite_bytes, rewrite_file
from .listings import header, symbol_list
from .maps import MapReader, parse_map, read_map, read_redefinitions
from .results import Rename, Result
from .symbols import Symbol, SymbolTable

if TYPE_CHECKING:
    from .modules import rewrite_module
else:
    # Renaming in a file seldom needs the IR's classes, which take long to import.
    __getattr__, __dir__ = lazy_exports(__name__, {"rewrite_module": "modules"})


__all__ = [
    "rewrite_file", "rewrite_bytes", "rewrite_module", "Result", "Rename", "header", "symbol_list",
    "Descriptor", "Literal", "Pattern", "Prefix", "Redefine", "Symbol", "SymbolTable",
    "MapReader", "read_map", "parse_map", "read_redefinitions",
]  # fmt: skip
