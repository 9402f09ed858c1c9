"""Bringing a module into the dialect of the one that it is linked with."""

from __future__ import annotations

from ...ir import Module
from ...spec.features import OPAQUE_POINTERS


def in_dialect(module: Module, release: int, typed_pointers: bool) -> Module:
    """The module itself if it fits, and otherwise a converted copy."""
    if (module.dialect, module.typed_pointers) == (release, typed_pointers):
        return module
    from ..convert import convert
    from ..convert.opaque_pointers import Untyper, with_opaque_pointers

    # A few releases have both kinds of pointer. Conversion alone gives the release's usual kind, or keeps typed ones.
    if typed_pointers and not module.typed_pointers and OPAQUE_POINTERS.exists_in(release):
        module = convert(module, OPAQUE_POINTERS.since - 1)
    module = convert(module, release)
    if module.typed_pointers and not typed_pointers:
        return with_opaque_pointers(module, Untyper(Module(module.name, dialect=release, typed_pointers=False)))
    return module
