"""Raises byte arithmetic to typed access, without changing any address."""

from .driver import raise_module
from .tracing import Rewrite

__all__ = ["Rewrite", "raise_module"]
