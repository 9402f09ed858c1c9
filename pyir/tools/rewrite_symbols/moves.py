"""Works out, a descriptor at a time, which names and comdats move, and which symbols merge."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ... import limits
from ...errors import Refusal, printable
from ...spec.keywords import LOCAL_LINKAGES
from .descriptors import Descriptor, some_of, with_article
from .results import Rename, Result, Siblings
from .symbols import LITERAL_MARK, Named, Symbol, SymbolTable, Unit

_ASM_WORD = re.compile(r'[\w.$]+|"[^"\n]*"')
_KINDS_THAT_CLASH = ({"function", "variable"}, {"ifunc", "variable"})
_WARNINGS_SHOWN = 5  # for each descriptor


def _cannot(symbol: Symbol, name: str, reason: str, note: str | None = None) -> Refusal:
    return Refusal(f"cannot rename @{printable(symbol.name)} to @{printable(name[:1000])}: {reason}", note=note)


def _has_body(symbol: Symbol) -> bool:
    return symbol.is_defined or any(not listed.is_declaration for _, listed in symbol.places)


def _home(symbol: Symbol) -> str:
    """The file that defines it."""
    paths = (unit.path for unit, listed in symbol.places if not listed.is_declaration)
    return next(paths, symbol.machine_code.path if symbol.machine_code else "")


class Planner:
    def __init__(
        self,
        units: Sequence[Unit],
        table: SymbolTable,
        defined_only: bool,
        bitcode_only: bool,
        siblings: Siblings | None,
    ) -> None:
        self.units = units
        self.table = table
        self.defined_only = defined_only
        self.bitcode_only = bitcode_only
        self.siblings = siblings
        self.warnings: list[str] = []
        self.unmatched: list[str] = []
        self.left_alone: dict[str, None] = {}
        self.renamed: dict[Symbol, bool] = {}  # and whether it merged
        self.comdats = {unit: {comdat.name: comdat for comdat in unit.comdats} for unit in units}  # by current name

    def choose(self, descriptor: Descriptor) -> dict[Symbol, str]:
        chosen = list(descriptor.renames(self.table))
        messages = list(descriptor.warnings(self.table, chosen))
        moves = {symbol: name for symbol, name in chosen if name != symbol.name}
        if self.defined_only and moves:
            elsewhere = self.siblings.defined_names if self.siblings else ()
            moves = {each: name for each, name in moves.items() if each.is_defined or each.original_name in elsewhere}
            if not moves:
                messages.append(f"{descriptor} matches only names that the input does not define")
        if self.bitcode_only:
            fixed = [symbol for symbol in moves if symbol.is_in_machine_code]
            for symbol in fixed:
                del moves[symbol]
            self.left_alone.update([(symbol.name, None) for symbol in fixed if not symbol.is_local])
        if not self.siblings and (more := len(messages) - _WARNINGS_SHOWN) > 1:
            messages[_WARNINGS_SHOWN:] = [f"{descriptor} has {more} more such warnings"]
        placed = [f"{descriptor.place}: {each}" if descriptor.place else each for each in messages]
        (self.unmatched if self.siblings else self.warnings).extend(placed)
        return moves

    def run(self, descriptor: Descriptor) -> None:
        moves = self.choose(descriptor)
        for symbol, name in moves.items():
            self.check(symbol, name)
            self.table.release(symbol)
        self.move_comdats(moves, descriptor)
        for symbol, name in moves.items():
            self.renamed.setdefault(symbol, False)
            if holders := self.table.holders(symbol, name):
                self.merge(symbol, name, holders)
            if symbol.merged_into is None:
                self.table.claim(symbol, name)

    def check(self, symbol: Symbol, name: str) -> None:
        if machine := symbol.machine_code:
            raise _cannot(
                symbol,
                name,
                f"machine code in {machine.path} {'defines' if machine.is_defined else 'uses'} it",
                note="pyir renames only in bitcode. Build that file with -flto (rustc: -C linker-plugin-lto), "
                "or leave such names alone with --bitcode-only",
            )
        if not name or name == LITERAL_MARK:
            raise Refusal(f"cannot rename @{printable(symbol.name)}: the new name is empty")
        if "\0" in name:
            raise _cannot(symbol, name, "a name may not hold a NUL")
        if len(name) > limits.MAX_RENAMED_LENGTH:
            raise _cannot(symbol, name[:40] + "...", f"it is longer than {limits.MAX_RENAMED_LENGTH} characters")
        if name.startswith("llvm.") and not symbol.name.startswith("llvm.") and _has_body(symbol):
            raise _cannot(symbol, name, "names that start with 'llvm.' are reserved")

    def move_comdats(self, moves: dict[Symbol, str], descriptor: Descriptor) -> None:
        leaving: list[tuple[Symbol, Unit, Named, str]] = []
        for symbol, name in moves.items():
            for unit, listed in symbol.places:
                comdats = self.comdats[unit]
                comdat = comdats.get(symbol.name)
                # An alias is in the comdat of what it points to.
                if comdat is not None and (comdat is listed.comdat or listed.kind == "alias"):
                    del comdats[symbol.name]
                    leaving.append((symbol, unit, comdat, name))
        if descriptor.renames_keyless_comdats:
            for symbol in moves:
                for unit, listed in symbol.places:
                    if (comdat := listed.comdat) is None:
                        continue
                    current = unit.new_comdat_names.get(comdat.name, comdat.name)
                    if current in self.comdats[unit] and not self.table.named(current):
                        del self.comdats[unit][current]
                        leaving.append((symbol, unit, comdat, descriptor.rename_comdat(current)))
        for symbol, unit, comdat, name in leaving:
            if name in self.comdats[unit]:
                raise _cannot(symbol, moves[symbol], f"its comdat must follow it, and ${printable(name)} exists")
            self.comdats[unit][name] = comdat
            unit.new_comdat_names[comdat.name] = name

    def merge(self, symbol: Symbol, name: str, holders: list[Symbol]) -> None:
        """Settles who keeps `name`. It is left to `symbol` unless that is merged away whole."""
        for holder in holders:
            if {symbol.kind, holder.kind} in _KINDS_THAT_CLASH:
                raise _cannot(symbol, name, f"{with_article(holder.kind)} has that name")
            if _has_body(symbol) and _has_body(holder):
                first, second = _home(symbol), _home(holder)
                where = f", in {first} and {second}" if first != second else ""
                raise _cannot(symbol, name, f"both are defined{where}")
        self.renamed[symbol] = True
        for holder in holders:
            if not _has_body(symbol):
                self.absorb(holder, symbol)
                if symbol.merged_into:
                    break
            else:
                self.absorb(symbol, holder)
                if holder.merged_into:
                    self.table.release(holder)

    @staticmethod
    def absorb(keeper: Symbol, declaration: Symbol) -> None:
        """A local keeper takes over the declaration in its own module only."""
        kept = dict(keeper.places)
        elsewhere = []
        for unit, listed in declaration.places:
            if unit in kept:
                unit.merges[listed.name] = kept[unit].name
            else:
                elsewhere.append((unit, listed))
        if keeper.is_local and (elsewhere or declaration.machine_code):
            declaration.places = elsewhere
        else:
            keeper.places += elsewhere
            keeper.machine_code = keeper.machine_code or declaration.machine_code
            declaration.merged_into = keeper

    def finish(self) -> Result:
        renamed = []
        for symbol, merged in self.renamed.items():
            final = symbol
            while final.merged_into:
                final = final.merged_into
            name = final.name
            if name != symbol.original_name or merged:
                renamed.append(Rename(symbol.kind, symbol.original_name, name, merged))
            for unit, listed in final.places:
                if name != listed.name:
                    unit.new_names[listed.name] = name
        for unit in self.units:
            if unit.asm:
                self.warn_about_asm(unit)
        self.warn_about_comdats()
        if self.left_alone:
            self.warnings.append(f"machine code has these names, so they stay: {some_of(list(self.left_alone))}")
        return Result(renamed, self.warnings, self.unmatched)

    def warn_about_asm(self, unit: Unit) -> None:
        words = {word.strip('"') for word in _ASM_WORD.findall(unit.asm)}
        words |= {word.lstrip("$") for word in words}  # AT&T syntax marks an immediate with `$`
        mentioned = words | {self.table.from_linker_name(word) for word in words} | {LITERAL_MARK + w for w in words}
        final_names = dict(unit.new_names)
        for old, kept in reversed(unit.merges.items()):
            final_names[old] = final_names.get(kept, kept)
        for old, new in final_names.items():
            if old in mentioned and old != new:
                where = f"{unit.path}: " if unit.path else ""
                self.warnings.append(
                    f"{where}module-level asm mentions '{printable(old)}', which is now '{printable(new)}'; "
                    "the asm is unchanged"
                )

    def warn_about_comdats(self) -> None:
        """The linker keeps one comdat of each name, so it would drop these members beside an unrenamed copy."""
        left_behind = {
            listed.comdat.name: None
            for unit in self.units
            if unit.comdats and unit.new_names
            for listed in unit.symbols
            if listed.comdat is not None
            and listed.comdat.name not in unit.new_comdat_names
            and listed.name in unit.new_names
            and listed.linkage not in LOCAL_LINKAGES
        }
        if left_behind:
            self.warnings.append(
                f"these comdats keep their names though members were renamed: {some_of(list(left_behind))}; "
                "linked with an unrenamed copy, only one of the two is kept"
            )
