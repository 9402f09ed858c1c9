"""Renaming in the IR."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ...errors import Refusal, printable
from .descriptors import Descriptor
from .planner import plan
from .results import Result
from .symbols import Unit

if TYPE_CHECKING:
    from ...ir import Comdat, GlobalValue, Module


class _Listed(NamedTuple):
    name: str
    kind: str
    linkage: str
    is_declaration: bool
    comdat: Comdat | None


def rewrite_module(
    module: Module, descriptors: Iterable[Descriptor], *, defined_only: bool = False, dry_run: bool = False
) -> Result:
    """Applies descriptors in order. On an error, or with `dry_run`, the module is left as it was.

    With `defined_only`, only symbols that the module defines are renamed.
    """
    unit = list_module(module)
    result = plan([unit], descriptors, defined_only=defined_only)
    apply(unit, module, dry_run=dry_run)
    return result


def list_module(module: Module) -> Unit:
    kinds: dict[str, Iterable[GlobalValue]] = {
        "variable": module.variables,
        "function": module.functions,
        "alias": module.aliases,
        "ifunc": module.ifuncs,
    }
    symbols = [
        _Listed(value.name, kind, value.linkage, value.is_declaration, getattr(value, "comdat", None))
        for kind, values in kinds.items()
        for value in values
    ]
    return Unit(module.name, symbols, list(module.comdats.values()), module.asm, str(module.data_layout))


def apply(unit: Unit, module: Module, *, dry_run: bool = False) -> None:
    """Makes the changes planned for `unit` in its module, once it has checked them all."""
    merges = [(_find(module, old), _find(module, kept)) for old, kept in unit.merges.items()]
    new_names = {_find(module, old): new for old, new in unit.new_names.items()}
    for declaration, keeper in merges:
        _check_merge(declaration, keeper)
    if dry_run:
        return
    if merges:
        module.materialize()
    for declaration, keeper in merges:
        _merge(declaration, keeper)
    module.rename(new_names)
    comdats = list(module.comdats.values())
    module.comdats.clear()
    for comdat in comdats:
        comdat.name = unit.new_comdat_names.get(comdat.name, comdat.name)
        module.comdats[comdat.name] = comdat


def _find(module: Module, name: str) -> GlobalValue:
    value = module.get(name)
    if value is None:
        raise Refusal(f"cannot rename @{printable(name)}: loading this old bitcode replaces it", path=module.name)
    return value


def _check_merge(declaration: GlobalValue, keeper: GlobalValue) -> None:
    if declaration.address_space != keeper.address_space:
        reason = "they are in different address spaces"
    elif bool(declaration.thread_local) != bool(keeper.thread_local):
        reason = "only one of them is thread-local"
    else:
        return
    names = f"@{printable(declaration.name)} with @{printable(keeper.name)}"
    raise Refusal(f"cannot merge {names}: {reason}", path=keeper.module.name)


def _merge(declaration: GlobalValue, keeper: GlobalValue) -> None:
    from ...ir import ConstantExpr, Opcode  # Renaming bitcode in place never loads the IR's classes.

    if keeper.linkage == "extern_weak":  # it may be missing only if both could be
        keeper.linkage = declaration.linkage
    same_type = keeper.type is declaration.type
    declaration.replace_all_uses_with(
        keeper if same_type else ConstantExpr(Opcode.BITCAST, declaration.type, (keeper,))
    )
    declaration.erase()
