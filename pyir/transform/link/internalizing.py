"""Giving the definitions that were just linked internal linkage."""

from __future__ import annotations

from collections.abc import Collection

from ...ir import Comdat, GlobalObject, GlobalValue, Module, Variable
from ...ir.casting import is_pointer_cast, strip
from ...spec.linking import CODE_GENERATOR_SYMBOLS
from .appending import elements_of
from .symbols import Aliasees


def used_names(module: Module, list_name: str) -> set[str]:
    """Those in `@llvm.used` or `@llvm.compiler.used`, which code that LLVM cannot see may refer to."""
    used = module.variables.get(list_name)
    return {strip(each, is_pointer_cast).name for each in elements_of(used and used.initializer)}


def internalize(symbols: Collection[GlobalValue], used: set[str], shared: set[Comdat]) -> None:
    """A comdat is internalised whole or not at all, so not if it is `shared` with an earlier module."""
    aliasees = Aliasees()
    groups: dict[Comdat | GlobalValue, list[GlobalValue]] = {}
    for symbol in symbols:
        groups.setdefault(aliasees.comdat_of(symbol) or symbol, []).append(symbol)
    for key, members in groups.items():
        if any(_must_stay(member, used) for member in members):
            continue
        if isinstance(key, Comdat):
            if key in shared:
                continue
            if len(members) == 1 and isinstance(members[0], GlobalObject):
                members[0].comdat = None
            elif not members[0].module.triple.startswith("wasm"):  # It has no 'nodeduplicate'.
                key.kind = "nodeduplicate"
        for member in members:
            if not member.is_local:
                member.linkage, member.visibility, member.dso_local = "internal", "", True


def _must_stay(symbol: GlobalValue, used: set[str]) -> bool:
    if symbol.is_local:
        return False
    return (
        symbol.is_declaration
        or symbol.linkage in ("available_externally", "appending")
        or symbol.dll_storage == "dllexport"
        or (isinstance(symbol, Variable) and symbol.externally_initialized)
        or not symbol.name
        or symbol.name in used
        or symbol.name in CODE_GENERATOR_SYMBOLS
    )
