"""Keeps the output of a small file from filling the memory."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import Refusal

if TYPE_CHECKING:
    from .module import Module


class Allowance:
    """What one printing or writing may spend on long things that the input holds once and the output repeats."""

    def __init__(self, module: Module | None, limit: int | None = None) -> None:
        self._limit = limit or (None if module is None else module.expansion_limit)
        self._path = None if module is None else module.name
        self._spent = 0

    def spend(self, size: int) -> None:
        self._spent += size
        if self._limit is not None and self._spent > self._limit:
            message = f"written out, the module's long names, types and constants take over {self._limit >> 20} MiB"
            raise Refusal(message, path=self._path, note="in Python, `module.expansion_limit = None` lifts the limit")
