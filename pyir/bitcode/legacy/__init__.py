"""Reads bitcode from before LLVM 14: from 5 on in its own dialect, and the rest, with vendors' forks, in LLVM 14's.

Each reader here extends its namesake in `read` with the records that have since been retired. The other modules
bring what was read up to date, one body at a time, so that a lazy load works too.
"""

from __future__ import annotations

from ..._fast.cursor import BLOCK, END
from ...bitstream.framing import Framing, ModuleExtent
from ...spec import codes
from ...spec.features import MIXED_POINTERS
from ..read.module import ModuleReader, release_of
from ..read.types import TypeReader


class _OpaqueTypeReader(TypeReader):
    def _choose_pointers(self, typed: bool) -> None:
        super()._choose_pointers(False)


class _MixedModuleReader(ModuleReader):
    """LLVM 13 let `ptr` stand beside typed pointers. Later releases read them all as opaque, and so does this."""

    type_reader = _OpaqueTypeReader


def choose_reader(framing: Framing, extent: ModuleExtent) -> type[ModuleReader]:
    """The reader for a module that does not name LLVM 14 or later. A vendor's release shows in its pointers."""
    if _has_opaque_pointers(framing, extent):
        may_mix = MIXED_POINTERS.exists_in(release_of(framing.identification(extent)[0]))
        return _MixedModuleReader if may_mix else ModuleReader
    from .module import LegacyModuleReader

    return LegacyModuleReader


def _has_opaque_pointers(framing: Framing, extent: ModuleExtent) -> bool:
    cursor = framing.enter(extent.module)
    while (code := cursor.advance()) != END:
        if code == BLOCK and cursor.next_block == codes.BLOCK_TYPE:
            cursor.enter()
            while (code := cursor.advance()) >= 0:
                if code == codes.TYPE_OPAQUE_POINTER:
                    return True
            return False
        if code == BLOCK:
            cursor.skip()
    return False
