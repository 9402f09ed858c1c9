"""The names of a whole input, as a linker would see them. No IR is needed here."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ...spec.keywords import LOCAL_LINKAGES
from ...spec.symbol_references import LINKER_SYMBOLS, PROVIDED_SYMBOLS
from .linker_names import LITERAL_MARK, Decoration, Spelling
from .mangled_types import own_names
from .results import Siblings
from .text_index import TextIndex
from .units import Listed, Unit

if TYPE_CHECKING:
    from ...containers.objects.model import ObjectSymbol

KIND_NAMES = {
    "function": "function",
    "variable": "global variable",
    "alias": "global alias",
    "ifunc": "ifunc",
    "unknown": "symbol",  # seen only in machine code or assembly, which do not always say what a name is
}

# Which descriptors see a symbol. Maps see what `opt` would. A prefix also sees what objcopy would find in the compiled
# module. The rest follow other names, or have only one, unless they are redefined outright.
TO_ALL, TO_PREFIX, TO_REDEFINE = 0, 1, 2

_MOST_DECORATIONS = 3  # `.refptr.__imp__f@8` has as many as any real name.


class Symbol:
    """One local symbol, or one external name across all the units that mention it. Read it; do not change it.

    `kind` ("function", "variable", "alias", "ifunc" or "unknown") and `linkage` are those of its definition.
    `is_defined` is false for `available_externally`, whose real definition is elsewhere.
    """

    __slots__ = (
        "name", "original_name", "kind", "linkage", "is_defined", "places", "home", "machine_code", "offered", "base",
        "decoration", "merged_into",
    )  # fmt: skip

    def __init__(self, name: str, kind: str, linkage: str, offered: int = TO_ALL) -> None:
        self.name = self.original_name = name
        self.kind = kind
        self.linkage = linkage
        self.is_defined = False
        self.places: list[tuple[Unit, Listed]] = []  # Where it is a global.
        self.home: Unit | None = None  # Where it is defined.
        self.machine_code: Unit | None = None  # One that has it: if possible, one that cannot change.
        self.offered = offered
        self.base: Symbol | None = None  # What its name is made of, by `decoration`.
        self.decoration: Decoration | None = None
        self.merged_into: Symbol | None = None

    @property
    def is_local(self) -> bool:
        """Whether the linkage is `private` or `internal`."""
        return self.linkage in LOCAL_LINKAGES

    @property
    def is_standard_type_name(self) -> bool:
        """libc++ compares the addresses of type names, so all copies of this one must still merge."""
        is_copy = self.is_defined and self.linkage in ("linkonce_odr", "weak_odr")
        return is_copy and self.name.startswith("_ZTS") and own_names(self.name[4:]) == []

    def final(self) -> Symbol:
        """The symbol into which this one was finally merged, or itself if it was not merged."""
        symbol = self
        while symbol.merged_into is not None:
            symbol = symbol.merged_into
        return symbol

    def __repr__(self) -> str:
        return f"<{KIND_NAMES[self.kind]} @{self.name}>"


class SymbolTable:
    """What a descriptor chooses from. Iterating gives every named symbol, under its current name."""

    def __init__(self, units: Sequence[Unit], siblings: Siblings | None = None) -> None:
        self.spelling = Spelling(next((unit.mangling for unit in units if unit.mangling != "e"), "e"))
        self.everything: list[Symbol] = []
        self.external: dict[str, Symbol] = {}
        self.local: dict[str, dict[Unit, Symbol]] = {}
        self.mentioned: dict[Unit, list[Symbol]] = {}  # Parallel to each unit's `mentions`.
        self.sections: dict[str, tuple[Symbol, Symbol]] = {}  # The symbols at the start and end of each.
        self._index: TextIndex[Symbol] | None = None
        for unit in units:
            self._add_globals(unit)
        for unit in units:
            self._add_mentions(unit)
        for unit in units:
            self._add_implied(unit, siblings)
        for name in [name for name in self.external if name[0] == LITERAL_MARK]:
            twin = self.external.get(self.spelling.to_ir(name[1:]))
            if twin is not None and (twin.is_defined or self.external[name].is_defined):
                twin.is_defined = self.external[name].is_defined = True
        wanted = (PROVIDED_SYMBOLS - siblings.defined_names) if siblings else PROVIDED_SYMBOLS
        found = [self.external[name] for name in wanted if name in self.external]
        self.provided = {symbol for symbol in found if not symbol.is_defined}  # Those that the linker will define.

    def __iter__(self) -> Iterator[Symbol]:
        return iter(self.offered(TO_ALL))

    def offered(self, level: int) -> list[Symbol]:
        """The symbols that may be renamed: at level 0 by any descriptor, at 1 by `Prefix`, and at 2 by `Redefine`."""
        return [symbol for symbol in self.everything if symbol.offered <= level and symbol.merged_into is None]

    def named(self, name: str, level: int = TO_ALL) -> list[Symbol]:
        """The symbols that have this name. Several members of an archive can each have a local symbol of one name."""
        found = list(self.local[name].values()) if name in self.local else []
        external = self.external.get(name)
        return found if external is None or external.offered > level else [external, *found]

    def containing(self, text: str) -> list[Symbol]:
        """The symbols whose current name contains `text`."""
        candidates = self._index.candidates(text) if self._index else None
        symbols = self.everything if candidates is None else candidates
        return [each for each in symbols if text in each.name and each.offered == TO_ALL and each.merged_into is None]

    def from_linker_name(self, name: str) -> str:
        """The IR name that the linker sees as `name`."""
        return self.spelling.to_ir(name)

    def expect(self, texts: Sequence[str]) -> None:
        """Prepares for `containing` to be asked about each of these."""
        self._index = TextIndex.if_worthwhile(texts)
        if self._index:
            for symbol in self.everything:
                self._index.add(symbol.name, symbol)

    def release(self, symbol: Symbol) -> None:
        """Frees the symbol's name."""
        if symbol.linkage in LOCAL_LINKAGES:
            assert symbol.home is not None
            del self.local[symbol.name][symbol.home]
        else:
            del self.external[symbol.name]

    def holder(self, symbol: Symbol, name: str) -> Symbol | None:
        """The symbol that has `name` in the scope of `symbol`."""
        if symbol.linkage not in LOCAL_LINKAGES:
            return self.external.get(name)
        return self.local[name].get(symbol.home) if name in self.local and symbol.home else None

    def claim(self, symbol: Symbol, name: str) -> None:
        """Records a symbol's new name. The rewriter calls this; a descriptor only returns the names that it wants."""
        symbol.name = name
        if symbol.linkage in LOCAL_LINKAGES:
            assert symbol.home is not None
            self.local.setdefault(name, {})[symbol.home] = symbol
        else:
            self.external[name] = symbol
        if self._index:
            self._index.add(name, symbol)

    def _add(self, name: str, kind: str, linkage: str, home: Unit | None, offered: int) -> Symbol:
        symbol = Symbol(name, kind, linkage, offered)
        symbol.home = home
        symbol.is_defined = home is not None
        self.everything.append(symbol)
        self.claim(symbol, name)
        return symbol

    def _add_globals(self, unit: Unit) -> None:
        # A module declares what its own assembly defines, even if no other module can see that.
        labels = {self.spelling.to_ir(each.name) for each in unit.mentions if each.is_local} if unit.symbols else ()
        for listed in unit.symbols:
            name, linkage = listed.name, listed.linkage
            if not name:
                continue
            if labels and name in labels and listed.is_declaration:
                linkage = "internal"
            if linkage in LOCAL_LINKAGES:
                symbol = self._add(name, listed.kind, linkage, unit, TO_ALL)
            else:
                symbol = self.external.get(name) or self._add(name, listed.kind, linkage, None, TO_ALL)
                if not symbol.is_defined and not listed.is_declaration and linkage != "available_externally":
                    symbol.kind, symbol.linkage, symbol.is_defined, symbol.home = listed.kind, linkage, True, unit
            symbol.places.append((unit, listed))
            if unit.is_machine_code and (symbol.machine_code is None or unit.obstacle is not None):
                symbol.machine_code = unit

    def _add_mentions(self, unit: Unit) -> None:
        mentioned = self.mentioned[unit] = []
        for mention in unit.mentions:
            symbol = self._local_for(unit, mention) if mention.is_local or unit.symbols else None
            if symbol is None:
                symbol = self._external_for(mention.name)
            mentioned.append(symbol)
            defines = mention.is_defined
            while symbol is not None:
                if defines and not symbol.is_defined:
                    symbol.is_defined, symbol.home = True, unit
                    if mention.group and not mention.is_local and symbol.linkage == "external":
                        symbol.linkage = "weak_odr"
                    if mention.kind != "unknown" or not symbol.places:
                        symbol.kind = mention.kind
                elif symbol.kind == "unknown" and not symbol.is_defined and symbol.base is None:
                    symbol.kind = mention.kind
                if unit.is_machine_code and (symbol.machine_code is None or unit.obstacle is not None):
                    symbol.machine_code = unit
                defines = defines and symbol.decoration is not None and symbol.decoration.is_definition
                symbol = symbol.base

    def _local_for(self, unit: Unit, mention: ObjectSymbol) -> Symbol | None:
        name = self.spelling.to_ir(mention.name)
        for spelled in (name, LITERAL_MARK + mention.name):
            if spelled in self.local and unit in self.local[spelled]:
                return self.local[spelled][unit]
        return self._add(name, mention.kind, "internal", unit, TO_ALL) if mention.is_local else None

    def _external_for(self, linker_name: str, depth: int = 0) -> Symbol:
        name = self.spelling.to_ir(linker_name)
        symbol = self.external.get(name) or self.external.get(LITERAL_MARK + linker_name)
        if symbol is None:
            parts = self.spelling.undecorate(linker_name) if depth < _MOST_DECORATIONS else None
            offered = TO_ALL if parts is None and name not in LINKER_SYMBOLS else TO_REDEFINE
            symbol = self._add(name, "unknown", "external", None, offered)
            if parts is not None:
                symbol.decoration, symbol.base = parts[0], self._external_for(parts[1], depth + 1)
        return symbol

    def _add_implied(self, unit: Unit, siblings: Siblings | None) -> None:
        for name in unit.references:
            if name not in self.external and unit not in self.local.get(name, ()):
                self._add(name, "function", "external", None, TO_ALL)
        for name in unit.library_calls:
            if name not in self.external:
                is_real = siblings is not None and name in siblings.defined_names
                self._add(name, "function", "external", None, TO_ALL if is_real else TO_PREFIX)
        for section in unit.sections:
            if section not in self.sections:
                self._add_section(section, siblings is not None and section in siblings.walked_sections)

    def _add_section(self, section: str, is_walked: bool) -> None:
        """The linker defines the bounds for the input's sake, so they count as its own."""
        start, end = [
            self.external.get(name)
            or self._add(name, "variable", "external", None, TO_ALL if is_walked else TO_REDEFINE)
            for name in self.spelling.bounds(section)
        ]
        if not (start.is_defined or end.is_defined):
            self.sections[section] = start, end
            start.is_defined = end.is_defined = True
