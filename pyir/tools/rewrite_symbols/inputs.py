"""Renaming in whole files. Bitcode is patched, not rebuilt, unless two of its symbols merge."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from ... import containers, files
from ..._fast.collector import collector_paused
from ...errors import Refusal
from .descriptors import Descriptor, printable
from .maps import read_map
from .modules import apply, rewrite_module
from .planner import Result, plan
from .symbols import MachineName, Unit

if TYPE_CHECKING:
    from ...bitcode.patch import BitcodeFile

_KIND_BY_NM_LETTER = {"T": "function", **dict.fromkeys("BCDGRSV", "variable")}


def rewrite_file(
    source: files.Source,
    target: files.Path,
    map_paths: files.Path | Iterable[files.Path] = (),
    *,
    descriptors: Iterable[Descriptor] = (),
    defined_only: bool = False,
    dry_run: bool = False,
) -> Result:
    """Applies the maps and then `descriptors` to a module or container. `target` may be `source`.

    A `.ll` target gets text, and any other bitcode or the source's container. It is replaced atomically.
    """
    paths = [map_paths] if isinstance(map_paths, (str, os.PathLike)) else map_paths
    from_maps = [descriptor for path in paths for descriptor in read_map(path)]
    data, name = files.read_source(source)
    output, result = rewrite_bytes(
        data, [*from_maps, *descriptors], name=name, format=files.format_of(target), defined_only=defined_only
    )
    if not dry_run:
        files.write_atomically(target, output)
    return result


def rewrite_bytes(
    data: bytes,
    descriptors: Iterable[Descriptor],
    *,
    name: str = "<input>",
    format: files.Format | None = None,
    defined_only: bool = False,
) -> tuple[bytes, Result]:
    """As `rewrite_file`, in memory. The format is the input's unless given; "bitcode" keeps a container."""
    with collector_paused():
        if format != "text" and (files.is_bitcode(data) or containers.is_container(data)):
            return _rewrite_bitcode(data, descriptors, name, defined_only)
        module = files.loads(data, name=name)
        result = rewrite_module(module, descriptors, defined_only=defined_only)
        return files.encode(module, format or "text"), result


def _rewrite_bitcode(
    data: bytes, descriptors: Iterable[Descriptor], name: str, defined_only: bool
) -> tuple[bytes, Result]:
    from ...bitcode import patch

    entries = list(containers.find_entries(data, path=name))
    scanned = {entry.index: patch.scan(entry.data, path=entry.path) for entry in entries if entry.kind == "bitcode"}
    if not scanned:
        containers.main_module(data, path=name)  # raises, saying why there is none
    units = {
        index: [Unit(file.path, each.symbols, each.comdats, each.module_asm, each.data_layout) for each in file.modules]
        for index, file in scanned.items()
    }
    every_unit = [unit for each in units.values() for unit in each]
    result = plan(every_unit, descriptors, defined_only=defined_only, machine_names=_machine_names(entries))
    replacements = {
        index: _rewritten(scanned[index], each) for index, each in units.items() if any(u.is_changed for u in each)
    }
    return containers.rebuild(data, replacements, path=name, index_symbols=patch.index_symbols), result


def _machine_names(entries: Sequence[containers.Entry]) -> Iterator[MachineName]:
    for entry in entries:
        if entry.kind == "object":
            for symbol in containers.machine_symbols(entry):
                if symbol.external:
                    kind = _KIND_BY_NM_LETTER.get(symbol.letter, "unknown")
                    yield MachineName(entry.path, symbol.name, kind, symbol.defined)


def _rewritten(file: BitcodeFile, units: list[Unit]) -> bytes:
    if merges := [pair for unit in units for pair in unit.merges.items()]:
        if len(units) > 1:
            names = " with ".join(f"@{printable(each)}" for each in merges[0])
            note = "'pyir extract' writes the modules out, to be changed one by one"
            raise Refusal(f"cannot merge {names} in a file of several modules", path=file.path, note=note)
        module = files.loads(file.data, name=file.path)
        apply(units[0], module)
        return files.encode(module, "bitcode")
    for unit, listing in zip(units, file.modules):
        for symbol in listing.symbols:
            symbol.name = unit.new_names.get(symbol.name, symbol.name)
        for comdat in listing.comdats:
            comdat.name = unit.new_comdat_names.get(comdat.name, comdat.name)
    return file.to_bytes()
