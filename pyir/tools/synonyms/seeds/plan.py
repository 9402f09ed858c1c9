"""What one program is made of. Each seed takes only some features and types, so that those meet often."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from ....ir import Constant, Function, Module, Type, Value, Variable, constant, poison, undef
from ....ir.upgrade.retiring import type_suffix
from ....spec.compiled_operations import is_compiled
from ....spec.features import POISON
from .dice import Dice
from .lanes import lane_count, width

# The share of programs that have each.
FEATURES = {
    "odd-integers": 0.4,
    "wide-integers": 0.35,
    "vectors": 0.6,
    "odd-vectors": 0.4,
    "compress": 0.25,
    "floats": 0.3,
    "half": 0.4,
    "libm": 0.5,
    "intrinsics": 0.7,
    "division": 0.5,
    "aggregates": 0.25,
    "arrays": 0.55,
    "masked": 0.4,
    "stack": 0.3,
    "branches": 0.4,
    "switches": 0.25,
    "loops": 0.45,
    "loop-hints": 0.5,
    "calls": 0.3,
    "flags": 0.6,
    "attributes": 0.5,
}
# The others need more at link time than `puts` and what every C compiler's runtime has.
DEFAULT_FEATURES = tuple(name for name in FEATURES if name not in ("half", "libm"))

MACHINE_WIDTHS = (8, 16, 32, 64)
_ODD_WIDTHS = (1, 1, 2, 3, 4, 5, 7, 9, 12, 15, 17, 24, 24, 31, 33, 40, 48, 56, 63)
_WIDE_WIDTHS = (128, 128, 128, 128, 65, 72, 80, 96, 127, 129, 192, 256)
_LENGTHS = (2, 2, 4, 4, 4, 8, 8, 16, 16, 32)
_ODD_LENGTHS = (1, 1, 3, 3, 5, 6, 7, 9, 12, 15, 17)
_MOST_VECTOR_BITS = 1024


class Plan:
    def __init__(self, seed: int, release: int, allowed: Collection[str]) -> None:
        self.module = Module(f"seed-{seed}", dialect=release)
        self.types = types = self.module.types
        self.seed = seed
        self.dice = dice = Dice(seed)
        self.features = {name for name, share in FEATURES.items() if dice.chance(share) and name in allowed}

        widths = dice.some(MACHINE_WIDTHS, 3)
        kinds = dice.some(("float", "double"), 2)
        if "half" in self and self.can("fadd", types.by_keyword["half"]):
            kinds.append("half")
        self.floats = [types.by_keyword[kind] for kind in kinds] if "floats" in self else []
        elements = [*map(types.int, widths), *self.floats]
        widths += dice.some(_ODD_WIDTHS, 2) if "odd-integers" in self else []
        widths += dice.some(_WIDE_WIDTHS, 2) if "wide-integers" in self else []
        self.widest = max(_WIDE_WIDTHS if "wide-integers" in self else MACHINE_WIDTHS)
        self.integers: list[Type] = list(map(types.int, widths))
        self.lengths: list[int] = []
        if "vectors" in self:
            self.lengths = dice.some(_LENGTHS, 2) + (dice.some(_ODD_LENGTHS, 2) if "odd-vectors" in self else [])

        self.array_length = dice.pick((20, 24, 36, 40, 68))
        self.arrays: list[Variable] = []
        for element in dice.some(elements, 2) if "arrays" in self else ():
            for _ in range(dice.between(1, 2)):
                numbers = [dice.number(element) for _ in range(self.array_length)]
                self.arrays.append(add_array(self.module, f"a{len(self.arrays)}", element, numbers))
        # The functions either name the arrays, or all take them as their first arguments.
        self.passes_arrays = dice.chance(0.6)
        self.arrays_overlap = dice.chance(0.3)
        self.functions: list[Function] = []

    def __contains__(self, feature: str) -> bool:
        return feature in self.features

    def can(self, operation: str, result: Type, source: Type | None = None) -> bool:
        """Whether the release has the opcode or intrinsic, and its usual code generators take it at these types."""
        return is_compiled(operation, type_suffix(result), type_suffix(source or result), self.module.dialect)

    def scalar_type(self, lanes: int = 1, *, integer: bool = False) -> Type:
        choices = self.integers + ([] if integer else self.floats * 2)
        return self.dice.pick([each for each in choices if width(each) * lanes <= _MOST_VECTOR_BITS] or [self.types.i8])

    def type_like(self, model: Type, *, integer: bool = False) -> Type:
        return self.types.shaped_like(model, self.scalar_type(lane_count(model), integer=integer))

    def vector_type(self, element: Type) -> Type:
        lengths = [each for each in self.lengths if width(element) * each <= _MOST_VECTOR_BITS]
        return self.types.vector(element, self.dice.pick(lengths or [2]))

    def any_type(self) -> Type:
        scalar = self.types.i1 if self.dice.chance(0.06) else self.scalar_type()
        return self.vector_type(scalar) if self.lengths and self.dice.chance(0.65) else scalar

    def blank(self, type: Type) -> Value:
        """What a vector or an aggregate is built on."""
        return poison(type) if POISON.exists_in(self.module.dialect) else undef(type)


def add_array(module: Module, name: str, element: Type, numbers: list[Any]) -> Variable:
    type = module.types.array(element, len(numbers))
    variable = module.add_variable(name, type, constant(type, numbers))
    variable.align = 16
    return variable


def constant_of(type: Type, lanes: Any) -> Constant:
    """From one number for all lanes, or a list with one for each. Integers are wrapped."""
    numbers = lanes if isinstance(lanes, list) else [lanes] * lane_count(type)
    if type.scalar.kind == "integer":
        numbers = [number % (1 << width(type)) for number in numbers]
    return constant(type, numbers if type.kind == "vector" else numbers[0])
