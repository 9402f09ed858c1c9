"""Which globals `copy_function` has brought from one module into another."""

from __future__ import annotations

from .globals import GlobalValue
from .module import Module


def note_copy(symbol: GlobalValue, copy: GlobalValue) -> None:
    copy.module._copies[symbol.module._copy_tokens.setdefault(symbol, object())] = copy


def earlier_copy(symbol: GlobalValue, target: Module) -> GlobalValue | None:
    """The copy that `target` still has, if any."""
    copy = target._copies.get(symbol.module._copy_tokens.get(symbol))
    return None if copy is None or copy.is_erased else copy
