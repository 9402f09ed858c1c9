"""Reads bitcode into IR.

`module` walks a module's block and hands each part to a reader of its own: `types`, `attributes`, `symbols`,
`constants`, `metadata` and `body`. They share the numbering of types and values through `tables`.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ...bitstream.framing import Framing, ModuleExtent, read_framing
from ...errors import BitcodeError
from ...ir.module import Module
from ...spec.releases import BASELINE
from .module import ModuleReader, release_of

__all__ = ["read_module", "read_modules"]


def read_module(data: bytes, *, name: str = "", lazy: bool = False) -> Module:
    """The only module in a bitcode file. With `lazy`, bodies and metadata are read on first use."""
    framing = _frame(data, name)
    if len(framing.modules) > 1:
        note = "use pyir.load_all, or take them apart with 'pyir extract'"
        raise BitcodeError(f"the file holds {len(framing.modules)} modules", path=name, note=note)
    return _reader(framing, framing.modules[0], name).read(lazy)


def read_modules(data: bytes, *, name: str = "", lazy: bool = False) -> Iterator[Module]:
    """Each module in a bitcode file."""
    framing = _frame(data, name)
    for extent in framing.modules:
        yield _reader(framing, extent, name).read(lazy)


def _reader(framing: Framing, extent: ModuleExtent, name: str) -> ModuleReader:
    with suppress(BitcodeError):  # The reader meets the fault again, and gives it a place.
        if release_of(framing.identification(extent)[0]) < BASELINE:
            from ..legacy import choose_reader

            return choose_reader(framing, extent)(framing, extent, name)
    return ModuleReader(framing, extent, name)


def _frame(data: bytes, name: str) -> Framing:
    framing = read_framing(bytes(data), name=name)
    if not framing.modules:
        raise BitcodeError("the bitcode holds no module", path=name)
    return framing
