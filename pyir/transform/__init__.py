"""Passes that any tool may need, and the pipeline that runs them."""

from .dead_code import erase_if_dead, is_dead, remove_dead_code
from .pipeline import Pass, PassTiming, run_passes
from .strip_debug import strip_debug

__all__ = ["Pass", "PassTiming", "erase_if_dead", "is_dead", "remove_dead_code", "run_passes", "strip_debug"]
