"""Random choices and numbers, which a seed determines on every platform."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from typing import Any, TypeVar

from ....ir import IntType, Type
from .lanes import rounded

_T = TypeVar("_T")

_POWERS = (1, 3, 7, 8, 15, 16, 23, 24, 31, 32, 53, 63, 64)
_EDGE_FLOATS = (0.0, 0.0, 1.0, 1.0, 2.0, 0.5, 1.5, 2.5, 0.1, 255.0, 65504.0, 1e-40, 1e30, 1e300, math.inf)


class Dice:
    def __init__(self, seed: int) -> None:
        self.restart(seed)

    def restart(self, seed: int) -> None:
        # Only `random()` is promised to give the same numbers in every Python.
        self._random = random.Random(f"pyir program {seed}").random

    def chance(self, share: float) -> bool:
        return self._random() < share

    def below(self, bound: int) -> int:
        return int(self._random() * bound)

    def between(self, low: int, high: int) -> int:
        """Both ends are included."""
        return low + self.below(high - low + 1)

    def pick(self, choices: Sequence[_T]) -> _T:
        return choices[self.below(len(choices))]

    def some(self, choices: Sequence[_T], most: int) -> list[_T]:
        """At least one. They may repeat."""
        return [self.pick(choices) for _ in range(self.between(1, most))]

    def bits(self, count: int) -> int:
        number = 0
        for _ in range(0, count, 32):
            number = number << 32 | self.below(1 << 32)
        return number % (1 << count)

    def number(self, type: Type) -> Any:
        """An unsigned integer, or a float that is no NaN. Values at which operations change their ways are common."""
        if not isinstance(type, IntType):
            whole = self.bits(self.pick((3, 6, 8, 14, 24, 52)))
            sizes = (self.pick(_EDGE_FLOATS), whole, math.ldexp(whole, -self.below(12)), 1 << self.pick(_POWERS))
            return rounded(type.kind, float(self.pick(sizes)) * self.pick((1, 1, -1)))
        width, way = type.bits, self.below(8)
        if way < 2:
            return self.bits(width)
        if way < 4:
            number = self.bits(self.pick((1, 2, 4, 7)))
        elif way < 7:
            power = self.pick((width - 1, width // 2, 7, 8, 16, 32, self.below(width), self.below(width)))
            number = (1 << power % width) + self.pick((-1, -1, 0, 0, 1))
        else:
            number = self.bits(self.between(1, width)) << self.pick((0, self.below(width)))
        return (-number if self.chance(0.25) else number) % (1 << width)
