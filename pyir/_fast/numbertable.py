"""A mapping from unsigned 64-bit numbers. `numbertable.pyx` is the compiled twin, which makes no object for a key."""

from __future__ import annotations

from typing import Any


def number_table() -> dict[int, Any]:
    """Compiled, it has only `get` (with no default), `setdefault`, `clear` and a length."""
    return {}
