"""The tools that run on modules. None imports another, and each is imported on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..imports import lazy_exports

__all__ = ["level_raise", "mutate_structs", "renderscript", "rewrite_symbols", "synonyms"]

if TYPE_CHECKING:
    from . import level_raise, mutate_structs, renderscript, rewrite_symbols, synonyms
else:
    __getattr__, __dir__ = lazy_exports(__name__, {})
