"""Decides what a slice defines and declares."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...ir import Comdat, GlobalValue, Module, Variable
from .needs import ASSEMBLY, Entry, Needs, closure, is_list


class Selection(NamedTuple):
    module: Module
    defined: set[GlobalValue]
    present: set[GlobalValue]  # Defined or declared.
    exposed: set[GlobalValue]  # The definitions that another module must be able to link to.
    entries: list[Entry]
    split_comdats: list[Comdat]
    has_assembly: bool
    is_rest: bool  # It is all but what was named, so what nothing refers to stays too.


def select(
    module: Module, named: list[GlobalValue], recursive: bool, callees: bool, delete: bool, keep_constants: bool
) -> Selection:
    needs = Needs(module)
    chosen = closure(named, needs.callees) if callees else set(named)
    if delete:
        spared = {symbol for symbol in module.variables if keep_constants and symbol.is_constant}
        exposed = kept = _rest(needs, chosen, recursive, spared)
    elif recursive:
        exposed, kept = chosen, closure(chosen, needs.everything)
    else:
        exposed = closure(chosen, lambda symbol: _inseparable(needs, symbol))
        kept = closure(exposed, lambda symbol: _with_constants(needs, symbol)) if keep_constants else exposed
    symbols = {each for each in kept if isinstance(each, GlobalValue)}
    defined = {symbol for symbol in symbols if not symbol.is_declaration and not is_list(symbol)}
    present = defined.union(*map(needs.mentions, defined))

    def stays(entry: Entry) -> bool:
        subject = entry.subject
        is_foreign = subject is None or subject.is_declaration
        if delete:
            return entry.owner not in chosen and (is_foreign or subject in defined)
        return entry in kept or entry.owner in kept or subject in (present if is_foreign else defined)

    entries = list(filter(stays, needs.entries))
    present = present.union(*map(needs.mentions, entries))
    split = [comdat for comdat, members in needs.members.items() if not defined.issuperset(members)]
    return Selection(module, defined, present, exposed, entries, split, delete or ASSEMBLY in kept, delete)


def _inseparable(needs: Needs, symbol: GlobalValue) -> Iterator[GlobalValue]:
    """A function and the table for its computed `goto` can only be in one module."""
    yield from needs.ties(symbol)
    yield from (each for each in needs.mentions(symbol) if isinstance(each, Variable) and symbol in needs.ties(each))


def _with_constants(needs: Needs, symbol: GlobalValue) -> Iterator[GlobalValue]:
    yield from needs.ties(symbol)
    yield from (each for each in needs.mentions(symbol) if isinstance(each, Variable) and each.is_constant)


def _rest(needs: Needs, chosen: set[GlobalValue], recursive: bool, spared: set[Variable]) -> set[Any]:
    needs.module.materialize()
    symbols = {symbol for symbol in needs.module.globals if not symbol.is_declaration and not is_list(symbol)}
    tied: dict[GlobalValue, list[GlobalValue]] = {}
    for symbol in symbols:
        for each in needs.ties(symbol):
            tied.setdefault(each, []).append(symbol)

    def without(doomed: set[Any]) -> set[GlobalValue]:
        return symbols - closure(doomed - spared, lambda symbol: tied.get(symbol, ()))

    rest = without(chosen)
    if not recursive:
        return rest
    gone = symbols - rest
    others = {ASSEMBLY, *(rest - closure(gone, needs.everything))}
    return without(symbols - closure(others, lambda node: set(needs.everything(node)) - gone))
