"""POSIX extended regular expressions as LLVM runs them: on bytes, unanchored, leftmost-longest."""

from .substitution import Substitution
from .syntax import PatternError

__all__ = ["PatternError", "Substitution"]
