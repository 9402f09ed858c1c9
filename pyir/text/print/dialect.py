"""What the release being printed for can express."""

from __future__ import annotations

from functools import cache
from typing import Any

from ...spec.attributes import print_order
from ...spec.features import FLOAT_LITERALS, SEPARATE_FAST_MATH
from ...spec.keywords import CALLING_CONVENTION_BY_NUMBER
from ...spec.opcodes import OPERATIONS, flag_words
from ...spec.releases import Feature
from .numbers import format_float, format_float_as_double

_attribute_order = cache(print_order)


class Dialect:
    """Only a `strict` one refuses: `str()` of an object shows it in any release."""

    def __init__(self, release: int, strict: bool) -> None:
        self.release = release
        self.strict = strict
        self.attribute_words: tuple[dict[Any, str], ...] = ({}, {})  # Outside a group, and in one.
        self.attribute_order = _attribute_order(release)
        self.format_float = format_float if self.has(FLOAT_LITERALS) else format_float_as_double
        self._operations: dict[tuple[str, int], str] = {}

    def has(self, feature: Feature) -> bool:
        return feature.exists_in(self.release)

    def require(self, *features: Feature) -> None:
        for feature in features if self.strict else ():
            feature.require(self.release)

    def operation(self, opcode: str, flags: int) -> str:
        """The opcode and its flags, such as `add nuw nsw`."""
        text = self._operations.get((opcode, flags))
        if text is None:
            text = self._operations[opcode, flags] = self._spell_operation(opcode, flags)
        return text

    def _spell_operation(self, opcode: str, flags: int) -> str:
        self.require(*OPERATIONS[opcode].features(flags))
        if not self.has(SEPARATE_FAST_MATH):
            from ...ir.old_spellings import all_or_exact_math

            flags = all_or_exact_math(flags)
        return " ".join([str(opcode), *flag_words(flags)])

    def calling_convention(self, number: int) -> str:
        row = CALLING_CONVENTION_BY_NUMBER.get(number)
        if row is None or not row.exists_in(self.release):
            return f"cc{number:d}"
        return row.keyword + " " if row.keyword.startswith("avr_") else row.keyword  # As LLVM spaces them.
