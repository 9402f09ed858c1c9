"""Descriptors: each chooses symbols and their new names."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ...errors import Error, ParseError, printable
from .regex import Substitution
from .symbols import KIND_NAMES, LITERAL_MARK, Symbol, SymbolTable

_INSTEAD_OF_ESCAPES = {
    "d": "[[:digit:]]",
    "D": "[^[:digit:]]",
    "w": "[[:alnum:]_]",
    "W": "[^[:alnum:]_]",
    "s": "[[:space:]]",
    "S": "[^[:space:]]",
    "b": "[[:<:]] or [[:>:]]",
}
_NAMES_SHOWN = 5


class Place(NamedTuple):
    """Where something stands in a map. Lines and columns count from 1."""

    path: str
    line: int
    column: int
    source_line: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"

    def error(self, message: str, note: str | None = None) -> ParseError:
        return ParseError(
            message, path=self.path, line=self.line, column=self.column, source_line=self.source_line, note=note
        )


class Descriptor(ABC):
    """The base of all descriptors. A subclass need only define `renames`."""

    place: Place | None = None  # set for one that came from a map
    required_text = ""  # what `renames` will pass to `symbols.containing`, if known
    renames_keyless_comdats = False  # whether `rename_comdat` is asked about comdats that no symbol keys

    @abstractmethod
    def renames(self, symbols: SymbolTable) -> Iterable[tuple[Symbol, str]]:
        """Each chosen symbol with its new name. They all change at once, after this returns."""

    def rename_comdat(self, name: str) -> str:
        return name

    def warnings(self, symbols: SymbolTable, chosen: list[tuple[Symbol, str]]) -> Iterator[str]:
        """What looks like a mistake, given what `renames` chose."""
        if not chosen:
            yield f"{self} matches nothing"

    def __str__(self) -> str:
        return type(self).__name__


def _checked_kind(kind: str) -> str:
    for short, long in KIND_NAMES.items():
        if kind in (short, long) and short != "unknown":
            return short
    raise Error(f"'{kind}' is no kind of symbol", note="the kinds are function, variable, alias and ifunc")


class Literal(Descriptor):
    """Renames the one symbol of a kind that is called `source`."""

    def __init__(self, kind: str, source: str, target: str, *, naked: bool = False) -> None:
        self.kind = _checked_kind(kind)
        if naked and self.kind != "function":
            raise Error("'naked' is for functions only")
        self.source = LITERAL_MARK + source if naked else source
        self.target = target

    def renames(self, symbols: SymbolTable) -> list[tuple[Symbol, str]]:
        return [
            (symbol, self.target)
            for symbol in symbols.named(self.source)
            if symbol.kind in (self.kind, "unknown") and not (self.kind == "variable" and symbol.is_local)
        ]

    def warnings(self, symbols: SymbolTable, chosen: list[tuple[Symbol, str]]) -> Iterator[str]:
        if chosen:
            return
        others = symbols.named(self.source)
        if not others:
            yield f"{self} matches nothing"
        elif others[0].kind == self.kind:
            yield f"{self} matches nothing: a literal source skips local variables, but a pattern does not"
        else:
            yield f"{self} matches nothing: it is the name of {with_article(others[0].kind)}"

    def __str__(self) -> str:
        return f"{KIND_NAMES[self.kind]} '{printable(self.source)}'"


class Pattern(Descriptor):
    """Replaces the first match of `source` in the name of each symbol of a kind, except `llvm.*`."""

    def __init__(self, kind: str, source: str, transform: str) -> None:
        self.kind = _checked_kind(kind)
        self.source = source
        self.transform = transform
        self._substitution = Substitution(source, transform)
        self.required_text = self._substitution.required_text

    def renames(self, symbols: SymbolTable) -> list[tuple[Symbol, str]]:
        kinds = (self.kind, "unknown")
        candidates = [
            symbol
            for symbol in symbols.containing(self.required_text)
            if symbol.kind in kinds and not symbol.name.startswith("llvm.")
        ]
        names = self._substitution.apply_all([symbol.name for symbol in candidates])
        return [(symbol, name) for symbol, name in zip(candidates, names) if name is not None]

    def warnings(self, symbols: SymbolTable, chosen: list[tuple[Symbol, str]]) -> Iterator[str]:
        for letter in dict.fromkeys(self._substitution.escaped_letters):
            advice = f"; did you mean {_INSTEAD_OF_ESCAPES[letter]}?" if letter in _INSTEAD_OF_ESCAPES else ""
            yield f"\\{letter} matches a plain '{letter}' in a POSIX pattern{advice}"
        yield from super().warnings(symbols, chosen)

    def __str__(self) -> str:
        return f"{KIND_NAMES[self.kind]} pattern '{printable(self.source)}'"


class Redefine(Descriptor):
    """objcopy's `--redefine-sym`: renames symbols of any kind, all at once.

    Names are the linker's, as `pyir nm` shows them (`_main` on Mach-O), or failing that the IR's.
    """

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = dict(names)

    def renames(self, symbols: SymbolTable) -> list[tuple[Symbol, str]]:
        return [pair for old, new in self.names.items() for pair in self._renames_of(symbols, old, new)]

    @staticmethod
    def _renames_of(symbols: SymbolTable, old: str, new: str) -> list[tuple[Symbol, str]]:
        spellings = {symbols.from_linker_name(old): symbols.from_linker_name(new)}
        spellings.setdefault(LITERAL_MARK + old, LITERAL_MARK + new)
        found = [(symbol, target) for name, target in spellings.items() for symbol in symbols.named(name)]
        return found or [(symbol, new) for symbol in symbols.named(old)]

    def warnings(self, symbols: SymbolTable, chosen: list[tuple[Symbol, str]]) -> Iterator[str]:
        for old in self.names:
            if not self._renames_of(symbols, old, old):
                yield f"no symbol to redefine is called '{printable(old)}'"

    def __str__(self) -> str:
        return "the list of names to redefine"


class Prefix(Descriptor):
    """objcopy's `--prefix-symbols`: puts `prefix` before every name that reaches an object's symbol table."""

    renames_keyless_comdats = True

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix

    def renames(self, symbols: SymbolTable) -> Iterator[tuple[Symbol, str]]:
        for symbol in symbols:
            name = symbol.name
            if name.startswith("llvm.") or (symbol.linkage == "private" and not _keys_comdat(symbol)):
                continue
            if name[0] != LITERAL_MARK:
                yield symbol, self.prefix + name
            else:
                # `\01_f` and `f` are one symbol on Mach-O, and must stay one.
                kept = 2 if symbols.from_linker_name(name[1:]) == name[2:] else 1
                yield symbol, name[:kept] + self.prefix + name[kept:]

    def rename_comdat(self, name: str) -> str:
        return self.prefix + name

    def __str__(self) -> str:
        return f"the prefix '{printable(self.prefix)}'"


def _keys_comdat(symbol: Symbol) -> bool:
    listed = symbol.places[0][1]
    return listed.comdat is not None and listed.comdat.name == listed.name


def with_article(kind: str) -> str:
    return f"{'an' if kind == 'ifunc' else 'a'} {KIND_NAMES[kind]}"


def some_of(names: list[str]) -> str:
    shown = ", ".join(f"'{printable(name)}'" for name in names[:_NAMES_SHOWN])
    return shown if len(names) <= _NAMES_SHOWN else f"{shown} and {len(names) - _NAMES_SHOWN} more"
