"""The names of a whole input, as a linker would see them. No IR is needed here."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ...spec.keywords import LOCAL_LINKAGES
from .text_index import TextIndex

LITERAL_MARK = "\x01"  # the rest of such a name goes to the linker as it is
KIND_NAMES = {
    "function": "function",
    "variable": "global variable",
    "alias": "global alias",
    "ifunc": "ifunc",
    "unknown": "symbol",  # seen only in machine code, which does not always say what a name is
}

_UNDERSCORE_MANGLING = re.compile(r"(?:^|-)m:[ox](?:-|$)")
# Windows import stubs and calling conventions, and ELF symbol versions, add to a name.
_DECORATED = re.compile(r"(?:__imp_)?(\?.*|@?[^@]*)", re.DOTALL)


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Listed(Named, Protocol):
    """A global as one module lists it."""

    @property
    def kind(self) -> str: ...
    @property
    def linkage(self) -> str: ...
    @property
    def is_declaration(self) -> bool: ...
    @property
    def comdat(self) -> Named | None: ...


@dataclass(eq=False)
class Unit:
    """One module of the input, and the changes planned for it. Each change is keyed by the name in the input."""

    path: str
    symbols: Sequence[Listed]
    comdats: Sequence[Named]
    asm: str = ""
    data_layout: str = ""
    is_embedded: bool = False  # It lies beside its own machine code, so it cannot change.
    new_names: dict[str, str] = field(default_factory=dict)
    new_comdat_names: dict[str, str] = field(default_factory=dict)
    merges: dict[str, str] = field(default_factory=dict)  # a declaration, and what takes over its uses

    @property
    def is_changed(self) -> bool:
        return bool(self.new_names or self.new_comdat_names or self.merges)


@dataclass
class MachineName:
    """An external name in machine code, which pyir cannot change."""

    path: str
    name: str
    kind: str
    is_defined: bool


class Symbol:
    """One local global, or one external name across all the modules that mention it. Read it; do not change it.

    `kind` ("function", "variable", "alias" or "ifunc") and `linkage` are those of its definition.
    `is_defined` is false for `available_externally`, whose real definition is elsewhere.
    """

    __slots__ = ("name", "original_name", "kind", "linkage", "is_defined", "places", "machine_code", "merged_into")

    def __init__(self, name: str, kind: str, linkage: str, is_defined: bool, places: list[tuple[Unit, Listed]]) -> None:
        self.name = self.original_name = name
        self.kind = kind
        self.linkage = linkage
        self.is_defined = is_defined
        self.places = places
        self.machine_code: MachineName | None = None
        self.merged_into: Symbol | None = None

    @property
    def is_local(self) -> bool:
        return self.linkage in LOCAL_LINKAGES

    @property
    def is_in_machine_code(self) -> bool:
        return self.machine_code is not None or any(unit.is_embedded for unit, _ in self.places)

    def __repr__(self) -> str:
        return f"<{KIND_NAMES[self.kind]} @{self.name}>"


class SymbolTable:
    """What a descriptor chooses from. Iterating gives every named symbol, under its current name."""

    def __init__(self, units: Sequence[Unit], machine_names: Iterable[MachineName] = ()) -> None:
        self._symbols: list[Symbol] = []
        self._external: dict[str, Symbol] = {}
        self._local: dict[str, dict[Unit, Symbol]] = {}
        self._index: TextIndex[Symbol] | None = None
        self._prefix = "_" if any(_UNDERSCORE_MANGLING.search(unit.data_layout) for unit in units) else ""
        for unit in units:
            self._add_unit(unit)
        for machine_name in machine_names:
            self._add_machine_name(machine_name)
        for name in [name for name in self._external if name[0] == LITERAL_MARK]:
            spellings = self._external_spellings(name[1:])
            for symbol in spellings:
                symbol.is_defined = any(each.is_defined for each in spellings)

    def __iter__(self) -> Iterator[Symbol]:
        return (symbol for symbol in self._symbols if symbol.merged_into is None)

    def named(self, name: str) -> list[Symbol]:
        """Several members of an archive can each have a local symbol of one name."""
        found = list(self._local[name].values()) if name in self._local else []
        return [self._external[name], *found] if name in self._external else found

    def containing(self, text: str) -> list[Symbol]:
        candidates = self._index.candidates(text) if self._index else None
        symbols = self._symbols if candidates is None else candidates
        return [symbol for symbol in symbols if text in symbol.name and symbol.merged_into is None]

    def from_linker_name(self, name: str) -> str:
        """The IR name that the linker sees as `name`."""
        if not self._prefix or name.startswith("?"):
            return name
        return name[1:] if name.startswith("_") and len(name) > 1 else LITERAL_MARK + name

    def expect(self, texts: Sequence[str]) -> None:
        """Prepares for `containing` to be asked about each of these."""
        self._index = TextIndex.if_worthwhile(texts)
        if self._index:
            for symbol in self._symbols:
                self._index.add(symbol.name, symbol)

    def release(self, symbol: Symbol) -> None:
        """Frees the symbol's name."""
        if symbol.linkage in LOCAL_LINKAGES:
            del self._local[symbol.name][symbol.places[0][0]]
        else:
            del self._external[symbol.name]

    def holders(self, symbol: Symbol, name: str) -> list[Symbol]:
        """The symbols that `symbol` would meet if it took `name`."""
        external, by_unit = self._external.get(name), self._local.get(name)
        if external is None and not by_unit:
            return []
        found = [by_unit[unit] for unit, _ in symbol.places if unit in by_unit] if by_unit else []
        if external and (not symbol.is_local or any(unit is symbol.places[0][0] for unit, _ in external.places)):
            found.append(external)
        return found

    def claim(self, symbol: Symbol, name: str) -> None:
        symbol.name = name
        if symbol.linkage in LOCAL_LINKAGES:
            self._local.setdefault(name, {})[symbol.places[0][0]] = symbol
        else:
            self._external[name] = symbol
        if self._index:
            self._index.add(name, symbol)

    def _add_unit(self, unit: Unit) -> None:
        external, symbols = self._external, self._symbols
        for listed in unit.symbols:
            name, linkage = listed.name, listed.linkage
            if not name:
                continue
            is_defined = not listed.is_declaration and linkage != "available_externally"
            if linkage in LOCAL_LINKAGES:
                symbol = Symbol(name, listed.kind, linkage, is_defined, [(unit, listed)])
                self._local.setdefault(name, {})[unit] = symbol
                symbols.append(symbol)
            elif name in external:
                symbol = external[name]
                symbol.places.append((unit, listed))
                if is_defined and not symbol.is_defined:
                    symbol.kind, symbol.linkage, symbol.is_defined = listed.kind, linkage, True
            else:
                external[name] = symbol = Symbol(name, listed.kind, linkage, is_defined, [(unit, listed)])
                symbols.append(symbol)

    def _add_machine_name(self, machine: MachineName) -> None:
        undecorated = _DECORATED.match(machine.name)
        assert undecorated
        plain = self._prefix + undecorated[1][1:] if undecorated[1].startswith("@") else undecorated[1]
        symbols = self._external_spellings(machine.name) or self._external_spellings(plain)
        if not symbols and machine.name:
            name = self.from_linker_name(plain or machine.name)
            symbols = [Symbol(name, machine.kind, "external", False, [])]
            self._external[name] = symbols[0]
            self._symbols += symbols
        for symbol in symbols:
            if symbol.machine_code is None or machine.is_defined:
                symbol.machine_code = machine
            symbol.is_defined |= machine.is_defined

    def _external_spellings(self, linker_name: str) -> list[Symbol]:
        names = dict.fromkeys([self.from_linker_name(linker_name), LITERAL_MARK + linker_name])
        return [self._external[name] for name in names if name in self._external]
