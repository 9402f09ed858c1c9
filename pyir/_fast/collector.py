"""Keeps the cycle collector from scanning a module over and over while it is being built."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# New objects are promoted only after a big load: small modules are then collected as soon as ever.
_WORTH_PROMOTING = 50_000


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes very many objects and no garbage."""
    pauses = gc.isenabled() and hasattr(gc, "freeze")
    if pauses:
        gc.disable()
    try:
        yield
    finally:
        if pauses:
            if gc.get_count()[0] > _WORTH_PROMOTING and not gc.get_freeze_count():
                # This moves all objects to the oldest generation without a scan.
                gc.freeze()
                gc.unfreeze()
            gc.enable()
