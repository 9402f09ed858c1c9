"""`pyir.link`: reading the inputs, choosing the dialect, and handing the modules to the linker."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from . import containers, files
from .containers.formats import Format, identify
from .errors import LinkError
from .ir import Module
from .ir.checks import checked_dialect
from .spec.features import BOTH_POINTERS, OPAQUE_POINTERS
from .spec.linking import ARCHIVE_NOTES
from .transform.link.linker import Linker
from .transform.link.origins import Origins

Input = Module | files.Source

_NAME = "pyir-link"


class Unit(NamedTuple):
    """One input's modules, which the linker may take apart. Several, as in an archive, are first linked together."""

    name: str
    modules: list[Module]


def link(
    inputs: Iterable[Input],
    *,
    only_needed: bool = False,
    internalize: bool = False,
    override: Iterable[Input] = (),
    dialect: int | None = None,
) -> Module:
    """Links modules into a new one, as llvm-link does. The inputs are left as they were.

    Each input is a module, a path or an open file. A file may be bitcode, text, an archive or an object with bitcode.
    With `only_needed`, the inputs after the first supply only what those before them use. With `internalize`, what
    they supply gets internal linkage. The inputs in `override` come last, and their definitions replace any others.
    The result is in the newest of the inputs' dialects, unless `dialect` names a release.

    A symbol that is defined twice, or any other clash, raises `LinkError` and names both files.
    """
    given, overriding = _listed(inputs), _listed(override)
    units = deque(_unit(each, number) for number, each in enumerate(given + overriding, 1))
    return link_units(units, len(overriding), only_needed=only_needed, internalize=internalize, dialect=dialect)


def _listed(inputs: Iterable[Input]) -> list[Input]:
    if isinstance(inputs, (str, bytes, os.PathLike, Module)) or hasattr(inputs, "read"):
        raise TypeError(f"expected a list of modules or paths, not one {type(inputs).__name__}")
    return list(inputs)


def _unit(source: Input, number: int) -> Unit:
    if not isinstance(source, Module):
        return read_unit(*files.read_source(source))
    copy = source.clone()
    if not copy.name or copy.name.startswith("<"):
        copy.name = f"<input {number}>"
    return Unit(copy.name, [copy])


def read_unit(data: bytes, name: str) -> Unit:
    """Bitcode is loaded lazily, so that a body which is not linked is never read."""
    files.check_contents(data, name)
    format = identify(data)
    if format is Format.ARCHIVE and not _check_members(data, name):
        return Unit(name, [])
    if format in (Format.ARCHIVE, Format.BITCODE):
        modules = list(files.loads_all(data, lazy=True, name=name))
    else:
        modules = [files.loads(data, lazy=True, name=name)]
    return Unit(name, modules)


def _check_members(data: bytes, name: str) -> bool:
    """Whether the archive has any. It refuses what is not bitcode, since that would be missing from the result."""
    entries = list(containers.find_entries(data, path=name, payloads=False))
    for entry, following in zip(entries, [*entries[1:], None]):
        if entry.kind == "other" and not entry.name.endswith(ARCHIVE_NOTES):
            note = "it may be damaged; if it is text IR, give it as an input of its own"
            raise LinkError("this member is not bitcode", path=entry.path, note=note)
        if entry.kind == "object" and not (following and following.embedded):
            if any(symbol.defined and symbol.external for symbol in containers.machine_symbols(entry)):
                note = "compile it with -flto or -emit-llvm, or leave it to the system's linker"
                raise LinkError("this member is machine code, and holds no bitcode", path=entry.path, note=note)
    return bool(entries)


def link_units(
    units: deque[Unit],
    overriding: int = 0,
    *,
    only_needed: bool = False,
    internalize: bool = False,
    dialect: int | None = None,
) -> Module:
    """As `link`, with so many `overriding` units at the end. It empties `units`, to free each when it is done."""
    if len(units) == overriding:
        raise LinkError("there is nothing to link")
    dialect = None if dialect is None else checked_dialect(dialect)
    linker = _linker_for([module for unit in units for module in unit.modules], dialect)
    for count, overrides in ((len(units) - overriding, False), (overriding, True)):
        for position in range(count):
            # As in llvm-link, the first input and the first override are linked whole.
            flags = {"only_needed": only_needed, "internalizes": internalize} if position else {}
            source, origins = _as_one(units.popleft(), linker.module)
            linker.add(source, origins, overrides=overrides, **flags)
    module = linker.finish()
    if dialect is None or dialect == module.dialect:
        return module
    from .transform.convert import convert

    return convert(module, dialect)


def _linker_for(modules: list[Module], dialect: int | None) -> Linker:
    """If every module is newer than `dialect`, they are linked first, so that conversion sees the whole program."""
    for module in modules:
        if module.typed_pointers or module.producer.endswith("git"):
            module.materialize()  # Reading an old or unreleased format may change the globals or the dialect.
    releases = [module.dialect for module in modules] or [dialect or Module().dialect]
    release = max(releases) if dialect is None or dialect < min(releases) else dialect
    typed = not OPAQUE_POINTERS.exists_in(release)
    if own := [module.typed_pointers for module in modules if module.dialect == release]:
        typed = all(own) and (typed or BOTH_POINTERS.exists_in(release) or len(own) == len(modules))
    linker = Linker(_NAME, release, typed)
    result = linker.module
    result.source_filename = _NAME
    result.is_dialect_guessed = dialect is None and all(module.is_dialect_guessed for module in modules)
    result.had_old_spellings = result.is_dialect_guessed and any(module.had_old_spellings for module in modules)
    limits = [module.expansion_limit for module in modules]
    result.expansion_limit = None if None in limits else sum(filter(None, limits)) or None
    return linker


def _as_one(unit: Unit, like: Module) -> tuple[Module, Origins]:
    if len(unit.modules) == 1:
        return unit.modules[0], Origins(unit.modules[0].name)
    linker = Linker(unit.name, like.dialect, like.typed_pointers)
    unit.modules.reverse()
    while unit.modules:
        member = unit.modules.pop()
        linker.add(member, Origins(member.name))
    return linker.finish(), linker.origins
