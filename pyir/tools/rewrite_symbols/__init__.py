"""Renames symbols, from the maps of `opt -passes=rewrite-symbols` or as objcopy does.

Descriptors choose new names from a plain list of symbols. The plan is then applied to IR, or straight to bitcode.
"""

from .descriptors import Descriptor, Literal, Pattern, Prefix, Redefine
from .inputs import defined_names, rewrite_bytes, rewrite_file
from .maps import MapReader, parse_map, read_map, read_redefinitions
from .modules import rewrite_module
from .results import Rename, Result, Siblings
from .symbols import Symbol, SymbolTable

__all__ = [
    "rewrite_file", "rewrite_bytes", "rewrite_module", "Result", "Rename", "Siblings", "defined_names",
    "Descriptor", "Literal", "Pattern", "Prefix", "Redefine", "Symbol", "SymbolTable",
    "MapReader", "read_map", "parse_map", "read_redefinitions",
]  # fmt: skip
