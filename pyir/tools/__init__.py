"""The tools that run on modules. None imports another, and each is imported on first use."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["level_raise", "mutate_structs", "renderscript", "rewrite_symbols", "synonyms"]

if TYPE_CHECKING:
    from . import level_raise, mutate_structs, renderscript, rewrite_symbols, synonyms
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f".{name}", __name__)
