"""Which definitions of a module go into the result."""

from __future__ import annotations

from collections.abc import Iterable

from ...errors import printable
from ...ir import Comdat, GlobalObject, GlobalValue, Module, Remapper, Variable
from ...spec.linking import DISCARDABLE, LINKONCE, REPLACEABLE, UNNAMED_ADDRS, VISIBILITIES, WEAK
from .comdats import Winner, choose_comdat, drop_comdats, size_of
from .origins import Origins, clash
from .symbols import Aliasees


class Selection:
    """`namesakes` pairs globals of the source with the target's that they replace, or that stand for them.

    `chosen` has the definitions that are wanted whether or not anything uses them. It may grow when `takes` is asked.
    """

    def __init__(self, namesakes: dict[GlobalValue, GlobalValue], chosen: Iterable[GlobalValue] = ()) -> None:
        self.namesakes = namesakes
        self.chosen = list(chosen)
        self._chosen = set(self.chosen)

    def takes(self, symbol: GlobalValue) -> bool:
        """Whether the definition is wanted, given that something uses the global."""
        return symbol in self._chosen or symbol.is_local


def _is_missing(symbol: GlobalValue) -> bool:
    """Whether an object file would leave it undefined."""
    return symbol.is_declaration or symbol.linkage == "available_externally"


class Resolution(Selection):
    """The choices of llvm-link. Making this changes the globals of both modules where they must agree."""

    def __init__(
        self, target: Module, source: Module, origins: tuple[Origins, Origins], only_needed: bool, overrides: bool
    ) -> None:
        super().__init__({})
        self._origins, self._only_needed, self._overrides = origins, only_needed, overrides
        self._aliasees = Aliasees()
        self._winners = self._choose_comdats(target, source)
        # Those of the target that keep their members, and may gain some.
        self.shared_comdats = {target.comdats[each.name] for each, winner in self._winners.items() if winner != "new"}
        self._lazy_members: dict[Comdat | None, list[GlobalValue]] = {}
        symbols = list(source.globals)
        for symbol in symbols:
            namesake = None if symbol.is_local else target.get(symbol.name)
            if namesake is not None and not namesake.is_local:
                self.namesakes[symbol] = namesake
            if symbol.linkage in LINKONCE and (comdat := self._aliasees.comdat_of(symbol)):
                self._lazy_members.setdefault(comdat, []).append(symbol)
        for symbol in symbols:
            self._consider(symbol)
        for symbol in self.chosen:
            self._choose_comdat_of(symbol)

    def _choose_comdats(self, target: Module, source: Module) -> dict[Comdat, Winner]:
        winners: dict[Comdat, Winner] = {}
        for name, comdat in source.comdats.items():
            if name in target.comdats:
                files = self._origins[0][target.comdats[name]], self._origins[1][comdat]
                winners[comdat] = choose_comdat(name, target, source, files)
        if replaced := {target.comdats[comdat.name] for comdat, winner in winners.items() if winner == "new"}:
            drop_comdats(target, replaced)
        # What is still linked may use a private member of a comdat that lost. It must not be emitted twice.
        aliased = set(map(self._aliasees.object_of, source.aliases))
        for symbol in source.globals:
            if symbol.linkage == "private" and isinstance(symbol, GlobalObject) and symbol not in aliased:
                if symbol.comdat is not None and winners.get(symbol.comdat) == "old":
                    symbol.linkage, symbol.comdat = "available_externally", None
        return winners

    def _choose(self, symbol: GlobalValue) -> None:
        if symbol not in self._chosen:
            self._chosen.add(symbol)
            self.chosen.append(symbol)

    def _choose_comdat_of(self, symbol: GlobalValue) -> None:
        for member in self._lazy_members.pop(self._aliasees.comdat_of(symbol), ()):
            if member not in self.namesakes or self._prevails(member, self.namesakes[member]):
                self._choose(member)

    def _consider(self, symbol: GlobalValue) -> None:
        old = self.namesakes.get(symbol)
        if symbol.linkage != "appending":
            if self._only_needed and (old is None or not old.is_declaration):
                return
            if old is not None:
                _reconcile(old, symbol)
        if symbol.is_declaration or (old is None and symbol.linkage in DISCARDABLE and not self._overrides):
            return
        comdat = self._aliasees.comdat_of(symbol)
        winner = None if comdat is None else self._winners.get(comdat)
        if winner == "old":
            return
        prevails = old is None or self._prevails(symbol, old)
        if old is not None and winner == "both" and not old.is_declaration:
            self._keep_contents(old, symbol, prevails)
        if prevails:
            self._choose(symbol)

    def _keep_contents(self, old: GlobalValue, new: GlobalValue, prevails: bool) -> None:
        """Other members of a 'nodeduplicate' comdat may count on the bytes of the variable that loses its name."""
        loser = old if prevails else new
        if not isinstance(loser, Variable):
            problem = "is not a variable, and is defined in a 'nodeduplicate' comdat"
            raise clash(f"@{printable(new.name)}", problem, self._origins[0][old], self._origins[1][new])
        twin = Remapper(loser.module).declare(loser, "")
        twin.linkage, twin.visibility, twin.dll_storage, twin.dso_local = "private", "", "", True
        twin.initializer, twin.comdat = loser.initializer, loser.comdat
        if loser is new:
            self._choose(twin)

    def _prevails(self, new: GlobalValue, old: GlobalValue) -> bool:
        if self._overrides or "appending" in (old.linkage, new.linkage):
            return True
        if _is_missing(new):
            if new.dll_storage == "dllimport":
                return _is_missing(old)
            return old.is_declaration
        if _is_missing(old):
            return True
        if new.linkage == "common":
            if old.linkage == "common" and isinstance(old, Variable) and isinstance(new, Variable):
                return size_of(new) > size_of(old)
            return old.linkage in REPLACEABLE
        if new.linkage in REPLACEABLE:
            return old.linkage in LINKONCE and new.linkage in WEAK
        if old.linkage in REPLACEABLE:
            return True
        note = "to let one file's definitions replace the others, give it as an override"
        raise clash(f"@{printable(new.name)}", "is defined", self._origins[0][old], self._origins[1][new], note)

    def takes(self, symbol: GlobalValue) -> bool:
        if super().takes(symbol):
            return True
        old = self.namesakes.get(symbol)
        if symbol.is_declaration or (old is not None and not _is_missing(old)):
            return False
        if symbol.linkage not in DISCARDABLE and not self._only_needed:
            return False
        self._choose(symbol)
        self._choose_comdat_of(symbol)
        return True


def _reconcile(old: GlobalValue, new: GlobalValue) -> None:
    """Whichever of the two is kept may promise only what both do."""
    if isinstance(old, Variable) and isinstance(new, Variable):
        if old.is_declaration and new.is_declaration:
            old.is_constant = new.is_constant = old.is_constant and new.is_constant
        if old.linkage == new.linkage == "common":
            old.align = new.align = max(old.align, new.align)
    old.unnamed_addr = new.unnamed_addr = min(old.unnamed_addr, new.unnamed_addr, key=UNNAMED_ADDRS.index)
    old.visibility = new.visibility = min(old.visibility, new.visibility, key=VISIBILITIES.index)
    for symbol in (old, new):
        if symbol.visibility and symbol.linkage != "extern_weak":
            symbol.dso_local = True
