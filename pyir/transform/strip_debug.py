"""Removing debug info. The work is in `ir`, since readers need it too."""

from ..ir.stripping import strip_debug

__all__ = ["strip_debug"]
