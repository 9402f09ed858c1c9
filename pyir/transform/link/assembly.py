"""Joining module-level assembly, and guarding the local symbols that assembly refers to by name."""

from __future__ import annotations

import re

from ...errors import printable
from ...ir import GlobalValue, Module
from ...ir.module_asm import Fragment, append_asm, asm_fragments
from ...spec.linking import ASSEMBLY_MODES
from .origins import Origins, clash
from .transfer import Transfer


class AssemblyJoiner:
    def __init__(self) -> None:
        self._fragments: list[Fragment] = []
        self._mentioned: list[tuple[GlobalValue, str]] = []

    def add(self, transfer: Transfer, used: set[str]) -> None:
        """`used` has the names that the source keeps for the sake of references which LLVM cannot see."""
        source = transfer.source
        fragments = asm_fragments(source)
        for pattern, mode in ASSEMBLY_MODES.items():
            if fragments and re.match(pattern, source.triple):
                fragments[0] = Fragment(mode + fragments[0].text, fragments[0].properties)
        self._fragments += fragments
        words = set(re.findall(r"[\w.]+", "\n".join([source.asm, *transfer.inline_assembly])))
        for symbol, copy in transfer.added.items() if words else ():
            if symbol.is_local and symbol.name in used and (symbol.name in words or f"_{symbol.name}" in words):
                self._mentioned.append((copy, symbol.name))

    def write(self, module: Module, origins: Origins) -> None:
        """If such a symbol has been renamed, its assembly would silently refer to another module's."""
        for symbol, name in self._mentioned:
            if not symbol.is_erased and symbol.name != name:
                note = f"the assembly of {origins[symbol]} refers to its own by name; rename it with 'pyir rewrite'"
                raise clash(f"@{printable(name)}", "is a name", origins[module.get(name)], origins[symbol], note)
        append_asm(module, self._fragments)
