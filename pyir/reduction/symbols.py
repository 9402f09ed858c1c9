"""Removing globals, their bodies and their initialisers."""

from __future__ import annotations

from functools import partial

from ..ir import (
    Alias,
    BlockAddress,
    ConstantAggregate,
    ConstantData,
    ConstantZero,
    Function,
    GlobalValue,
    Module,
    Value,
    Variable,
    zero,
)
from ..ir.stripping import forget_body
from ..transform.link.symbols import Aliasees, drop_definition
from ..transform.slicing.needs import Needs, closure, is_list
from .parts import Edit, definitions, grouped


def initialized(module: Module) -> list[GlobalValue]:
    return [symbol for symbol in module.globals if not isinstance(symbol, Function) and not symbol.is_declaration]


def unused(module: Module) -> list[GlobalValue]:
    module.materialize()
    needed = closure(definitions(module), Needs(module).mentions)
    return [symbol for symbol in module.globals if symbol not in needed]


def unreached(module: Module) -> list[GlobalValue]:
    """What a run of the program cannot get to. These can go together even if the test needs all that is called."""
    main = module.functions.get("main")
    if main is None or main.is_declaration:
        return []
    module.materialize()
    needed = closure([main, *filter(is_list, module.variables)], Needs(module).mentions)
    return [symbol for symbol in module.globals if symbol not in needed]


def drop(module: Module, symbols: list[GlobalValue]) -> None:
    """Leaves declarations of those that the rest still uses."""
    for symbol in symbols:  # First, so that these bodies are never read.
        if isinstance(symbol, Function) and not symbol.is_declaration:
            if not any(isinstance(user, BlockAddress) for user in symbol.constant_users):
                forget_body(symbol)
        elif isinstance(symbol, Variable) and not symbol.is_declaration:
            symbol.initializer, symbol.linkage, symbol.comdat = None, "external", None
    for symbol in symbols:
        if not symbol.is_declaration:
            drop_definition(symbol)
    for indirect in (module.ifuncs, module.aliases):  # An alias may be of an ifunc.
        aliasees = Aliasees()
        targets = [(symbol, aliasees.object_of(symbol.operand(0))) for symbol in indirect]
        for symbol, target in targets:
            if target is not None and target.is_declaration:
                drop_definition(symbol)
    for symbol in symbols:
        if not symbol.is_erased and not symbol.is_used:
            symbol.erase()


def aliases(module: Module) -> list[Edit]:
    return [partial(_resolve, alias) for alias in module.aliases]


def _resolve(alias: Alias) -> None:
    alias.replace_all_uses_with(alias.aliasee)
    alias.erase()


def list_entries(module: Module) -> list[tuple[Variable, int]]:
    """Those of `llvm.used`, `llvm.global_ctors` and their kin."""
    lists = [(each, each.initializer) for each in module.variables if is_list(each)]
    return [(each, index) for each, array in lists if array is not None for index in range(len(array.operands))]


def remove_list_entries(module: Module, entries: list[tuple[Variable, int]]) -> None:
    for old, indices in grouped(entries).items():
        gone = set(indices)
        kept = tuple(value for index, value in enumerate(old.operand(0).operands) if index not in gone)
        name = old.name
        old.erase()
        if kept:
            array = ConstantAggregate(module.types.array(kept[0].type, len(kept)), kept)
            new = module.add_variable(name, array.type, array, linkage=old.linkage, address_space=old.address_space)
            new.section = old.section


def elements(module: Module) -> list[Edit]:
    """Makes zeros of initialisers, and of their parts, from the outside in."""
    found: list[Edit] = []
    holders: list[Value] = [each for each in module.variables if not is_list(each)]
    seen = set(holders)
    for holder in holders:  # It grows.
        for index, value in enumerate(holder.operands):
            is_zero = value is zero(value.type) or isinstance(value, ConstantZero)
            if not is_zero and not (isinstance(value, ConstantData) and not any(value.data)):
                found.append(partial(holder.set_operand, index, zero(value.type)))
            if isinstance(value, ConstantAggregate) and value not in seen:
                seen.add(value)
                holders.append(value)
    return found
