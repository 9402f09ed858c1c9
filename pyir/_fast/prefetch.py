"""Brings objects into the processor's cache before they are needed. Only the compiled twin, `prefetch.pyx`, can."""

PREFETCHES = False  # Whether the prefetching functions are worth calling.


def prefetch(item: object) -> None:
    """Starts to fetch what an object or a list points at."""


def prefetch_younger(item: object) -> None:
    """Likewise for the objects of its size that were made a little after it."""
