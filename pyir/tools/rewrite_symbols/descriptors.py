"""Descriptors: each chooses symbols and their new names."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from ...errors import Error, ParseError, Refusal, printable
from ...spec.symbol_references import LINKER_SYMBOLS, PROGRAM_WIDE_PREFIXES, PROGRAM_WIDE_SYMBOLS
from .linker_names import LITERAL_MARK, Decoration, section_bounded_by
from .regex import Substitution
from .symbols import KIND_NAMES, TO_PREFIX, TO_REDEFINE, Symbol, SymbolTable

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
_NEVER_PREFIXED = LINKER_SYMBOLS | PROGRAM_WIDE_SYMBOLS
_NEVER_PREFIXED_STARTS = ("llvm.", *PROGRAM_WIDE_PREFIXES)
_AROUND_CORE = re.compile(r"^[\x01_@#]*(?:imp_(?:aux_)?[_@#]*)?|@+\d+$")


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
    kind = ""  # the only kind of symbol that it renames, if it has one; an unknown one is then taken to be of it
    only_name = ""  # the one name that it can rename, if it has one
    required_text = ""  # what `renames` will pass to `symbols.containing`, if known
    renames_keyless_comdats = False  # whether `rename_comdat` is asked about comdats that no symbol keys

    @abstractmethod
    def renames(self, symbols: SymbolTable) -> Iterable[tuple[Symbol, str]]:
        """Each chosen symbol with its new name. They all change at once, after this returns."""

    def rename_comdat(self, name: str) -> str:
        """The new name of a comdat that no symbol is named after.

        It is asked only if `renames_keyless_comdats` is set.
        """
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
        self.source = self.only_name = LITERAL_MARK + source if naked else source
        self.target = target

    def renames(self, symbols: SymbolTable) -> list[tuple[Symbol, str]]:
        """The symbol called `source`, paired with `target`. A local variable is skipped."""
        return [
            (symbol, self.target)
            for symbol in symbols.named(self.source)
            if symbol.kind in (self.kind, "unknown") and not (self.kind == "variable" and symbol.is_local)
        ]

    def warnings(self, symbols: SymbolTable, chosen: list[tuple[Symbol, str]]) -> Iterator[str]:
        """Says why nothing matched, if nothing did."""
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
        """Each symbol that the pattern matches, paired with its new name."""
        kinds = (self.kind, "unknown")
        candidates = [
            symbol
            for symbol in symbols.containing(self.required_text)
            if symbol.kind in kinds and not symbol.name.startswith("llvm.")
        ]
        names = self._substitution.apply_all([symbol.name for symbol in candidates])
        return [(symbol, name) for symbol, name in zip(candidates, names) if name is not None]

    def warnings(self, symbols: SymbolTable, chosen: list[tuple[Symbol, str]]) -> Iterator[str]:
        """Reports a pattern that matches nothing, and escapes such as `\\d` that POSIX patterns lack."""
        for letter in dict.fromkeys(self._substitution.escaped_letters):
            advice = f"; did you mean {_INSTEAD_OF_ESCAPES[letter]}?" if letter in _INSTEAD_OF_ESCAPES else ""
            yield f"\\{letter} matches a plain '{letter}' in a POSIX pattern{advice}"
        yield from super().warnings(symbols, chosen)

    def __str__(self) -> str:
        return f"{KIND_NAMES[self.kind]} pattern '{printable(self.source)}'"


class Redefine(Descriptor):
    """objcopy's `--redefine-sym`: renames symbols of any kind, all at once.

    Names are the linker's, as `pyir nm` shows them (`_main` on Mach-O), or failing that the IR's. Each of
    `expected`, which by default is all, gives a warning if it is missing. A library's list has more than callers use.
    """

    def __init__(self, names: Mapping[str, str], expected: Iterable[str] | None = None) -> None:
        self.names = dict(names)
        self.expected = list(self.names if expected is None else expected)

    @cached_property
    def _by_core(self) -> dict[str, list[str]]:
        """The old names, under what all spellings of a name share."""
        found: dict[str, list[str]] = {}
        for old in self.names:
            found.setdefault(_AROUND_CORE.sub("", old), []).append(old)
        return found

    def renames(self, symbols: SymbolTable) -> list[tuple[Symbol, str]]:
        """Each symbol that `names` lists, paired with its new name."""
        olds: Iterable[str] = self.names
        if len(self.names) > 2 * len(symbols.everything):  # One file of many must not cost the whole list.
            cores = dict.fromkeys(_AROUND_CORE.sub("", symbol.name) for symbol in symbols.everything)
            olds = [old for core in cores for old in self._by_core.get(core, ())]
        return [pair for old in olds for pair in _redefined(symbols, old, self.names[old])]

    def warnings(self, symbols: SymbolTable, chosen: list[tuple[Symbol, str]]) -> Iterator[str]:
        """Reports each expected name that no symbol has."""
        if self.names and not self.expected:
            yield from super().warnings(symbols, chosen)
        for old in self.expected:
            if not _redefined(symbols, old, old):
                yield f"no symbol to redefine is called '{printable(old)}'"

    def __str__(self) -> str:
        return "the list of names to redefine"


def _spelled(symbols: SymbolTable, old: str, new: str) -> list[tuple[Symbol, str]]:
    """The symbols that the linker knows as `old`, each with the IR's name for `new`."""
    name, literal = symbols.from_linker_name(old), LITERAL_MARK + old
    found = [(symbol, symbols.from_linker_name(new)) for symbol in symbols.named(name, TO_REDEFINE)]
    if literal != name and (literal in symbols.external or literal in symbols.local):
        found += [(symbol, LITERAL_MARK + new) for symbol in symbols.named(literal, TO_REDEFINE)]
    return found


def _redefined(symbols: SymbolTable, old: str, new: str) -> list[tuple[Symbol, str]]:
    found = _spelled(symbols, old, new)
    if symbols.spelling.is_windows:
        found = _undecorated(symbols, old, new, bool(found)) or found
    return found or [(symbol, new) for symbol in symbols.named(old, TO_REDEFINE)]


def _undecorated(symbols: SymbolTable, old: str, new: str, is_spelled: bool) -> list[tuple[Symbol, str]]:
    """On Windows `_f@8` and `__imp_f` are what the IR calls `f`, so with the same decoration `f` is renamed."""
    parts, new_parts = symbols.spelling.undecorate(old), symbols.spelling.undecorate(new)
    if parts is None or any(symbol.base is None for symbol, _ in _spelled(symbols, old, new)):
        return []
    decoration, base = parts
    is_alike = new_parts is not None and new_parts[0] == decoration
    inner = new_parts[1] if new_parts and is_alike else base
    found = _undecorated(symbols, base, inner, is_spelled) or _spelled(symbols, base, inner)
    decorated = [symbol for symbol, _ in found if _is_decorated_so(symbol, decoration)]
    if is_alike:
        return found if is_spelled or decorated else []
    if decorated and not decoration.after:
        note = f"give the new name the same '{decoration.before}', or rename '{printable(base)}' itself"
        raise Refusal(f"cannot rename '{printable(old)}' to '{printable(new)}' in bitcode", note=note)
    # A literal name gets no decoration.
    return [*_spelled(symbols, old, new), *((symbol, LITERAL_MARK + new) for symbol in decorated)]


def _is_decorated_so(symbol: Symbol, decoration: Decoration) -> bool:
    return any(each.calling_convention if decoration.after else each.is_imported for _, each in symbol.places)


class Prefix(Descriptor):
    """objcopy's `--prefix-symbols`: puts `prefix` before every name that reaches an object's symbol table."""

    renames_keyless_comdats = True

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix

    def renames(self, symbols: SymbolTable) -> Iterator[tuple[Symbol, str]]:
        """Each symbol that takes the prefix, paired with its new name."""
        for symbol in symbols.offered(TO_PREFIX):
            name = symbol.name
            if name in _NEVER_PREFIXED or name.startswith(_NEVER_PREFIXED_STARTS) or symbol in symbols.provided:
                continue
            if symbol.is_standard_type_name or (symbol.linkage == "private" and not _keys_comdat(symbol)):
                continue
            kept = 0
            if symbol.home is None and (section := section_bounded_by(name)):
                kept = len(name) - len(section.rpartition(",")[2])
            elif name[0] == LITERAL_MARK:
                # `\01_f` and `f` are one symbol on Mach-O, and must stay one. So must `\01@f@8` and `f` on Windows.
                kept = 2 if symbols.spelling.underscore and name.startswith(("_", "@"), 1) else 1
            yield symbol, name[:kept] + self.prefix + name[kept:]

    def rename_comdat(self, name: str) -> str:
        """The comdat's name with the prefix before it."""
        return self.prefix + name

    def __str__(self) -> str:
        return f"the prefix '{printable(self.prefix)}'"


def may_rename_types(descriptors: Iterable[Descriptor]) -> bool:
    """Whether any could turn the mangled name of a C++ type into that of another."""
    return any(each.kind in ("", "variable") and not isinstance(each, Prefix) for each in descriptors)


def _keys_comdat(symbol: Symbol) -> bool:
    listed = symbol.places[0][1]
    return listed.comdat is not None and listed.comdat.name == listed.name


def with_article(kind: str) -> str:
    return f"{'an' if kind == 'ifunc' else 'a'} {KIND_NAMES[kind]}"


def some_of(names: list[str]) -> str:
    shown = ", ".join(f"'{printable(name)}'" for name in names[:_NAMES_SHOWN])
    return shown if len(names) <= _NAMES_SHOWN else f"{shown} and {len(names) - _NAMES_SHOWN} more"
