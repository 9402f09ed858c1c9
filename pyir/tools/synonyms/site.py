"""What a proposer is told, and its source of random numbers."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

from ...ir import Value
from .facts import FactManager
from .transformation import Transformation

_T = TypeVar("_T")

OPAQUE_SHARE = 0.6


class Site:
    """A use that is about to be replaced, as a proposer sees it.

    `value` is the operand or one of its synonyms, and `id` names it. `before` names an instruction that the value
    dominates, and `fresh` is an id for whatever the proposed step makes.
    """

    def __init__(self, facts: FactManager, seed: int) -> None:
        self.facts = facts
        # Only `random()` is promised to give the same numbers in every Python.
        self.random = random.Random(f"pyir {seed}").random
        self.value: Value
        self.id = self.before = self.fresh = ""
        self.neighbours: list[str] = []

    def below(self, bound: int) -> int:
        """A random integer from 0 to `bound - 1`, which the seed determines."""
        return int(self.random() * bound)

    def pick(self, choices: Sequence[_T]) -> _T:
        """A random one of the choices, which the seed determines."""
        return choices[self.below(len(choices))]


Proposer = Callable[[Site], Transformation | None]
"""A function that proposes a `Transformation` for a `Site`, or returns None if it has none."""
