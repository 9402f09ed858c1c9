"""Promoting stack slots to SSA values."""

from .promotion import mem2reg

__all__ = ["mem2reg"]
