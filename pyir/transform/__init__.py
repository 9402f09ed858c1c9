"""Passes that any tool may need, and the pipeline that runs them."""

from typing import TYPE_CHECKING

from ..imports import lazy_exports
from .dead_code import erase_if_dead, is_dead, remove_dead_code
from .pipeline import Pass, PassTiming, run_passes
from .strip_debug import strip_debug

if TYPE_CHECKING:
    from .slicing import slice_module
    from .ssa import mem2reg
else:
    __getattr__, __dir__ = lazy_exports(__name__, {"mem2reg": "ssa", "slice_module": "slicing"})

__all__ = [
    "Pass", "PassTiming", "erase_if_dead", "is_dead", "mem2reg", "remove_dead_code", "run_passes", "slice_module",
    "strip_debug",
]  # fmt: skip
