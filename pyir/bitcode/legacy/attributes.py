"""Attributes as bit sets, attributes that were strings, and those that once took their type from a pointer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...errors import BitcodeError
from ...ir.attributes import EMPTY_ATTRIBUTE_LIST, NO_ATTRIBUTES, AttributeList, AttributeSet
from ...ir.constants import InlineAsm
from ...ir.control import CallBase
from ...ir.function import Function
from ...ir.types import Type
from ...spec import attributes as spec
from ...spec import codes
from ...spec.packed_attributes import UWTABLE_ASYNC
from ..read.attributes import FUNCTION_INDEX, AttributeReader

# Up to LLVM 3.2. The gaps are the alignment, in bytes, and the stack's alignment, as its logarithm plus one.
_BITS = {
    0: "zeroext", 1: "signext", 2: "noreturn", 3: "inreg", 4: "sret", 5: "nounwind", 6: "noalias", 7: "byval",
    8: "nest", 9: "readnone", 10: "readonly", 11: "noinline", 12: "alwaysinline", 13: "optsize", 14: "ssp",
    15: "sspreq", 32: "nocapture", 33: "noredzone", 34: "noimplicitfloat", 35: "naked", 36: "inlinehint",
    40: "returns_twice", 41: "uwtable", 42: "nonlazybind", 43: "sanitize_address", 44: "minsize", 45: "noduplicate",
    46: "sspstrong", 47: "sanitize_thread", 48: "sanitize_memory", 49: "nobuiltin", 50: "returned", 51: "cold",
}  # fmt: skip
_ONCE_ON_THE_RESULT = 1 << 2 | 1 << 5 | 1 << 9 | 1 << 10
_UNTYPED = ("byval", "sret", "inalloca")
_FOR_INTEGERS = ("signext", "zeroext")
_FOR_POINTERS = (
    *_UNTYPED, "nest", "noalias", "nocapture", "nonnull", "readnone", "readonly", "swifterror", "dereferenceable",
    "dereferenceable_or_null", "preallocated", "byref", "elementtype",
)  # fmt: skip
_WITH_ELEMENT_TYPE = ("llvm.preserve.array.access.index", "llvm.preserve.struct.access.index")


class LegacyAttributeReader(AttributeReader):
    lacks_groups = False

    def read_groups(self) -> None:
        super().read_groups()
        for number, (index, group) in () if self.tables.keeps_old_forms else self.groups.items():
            self.groups[number] = index, from_strings(group)

    def read_list(self, code: int, record: list[int]) -> AttributeList:
        if code == codes.PARAMATTR_ENTRY and not self.groups:  # One of Android's compilers forgot to write them.
            self.lacks_groups = True
            return EMPTY_ATTRIBUTE_LIST
        if code != codes.PARAMATTR_ENTRY_OLD:
            return super().read_list(code, record)
        if len(record) % 2:
            raise BitcodeError("the record is too short")
        words = {index & FUNCTION_INDEX: word for index, word in zip(record[::2], record[1::2])}
        if not words.get(FUNCTION_INDEX) and 0 in words:  # Before LLVM 2.4, index 0 served the function too.
            words[FUNCTION_INDEX] = words[0] & _ONCE_ON_THE_RESULT
            words[0] &= ~_ONCE_ON_THE_RESULT
        return self.make_list({index: self._from_bits(word) for index, word in words.items()})

    def _from_bits(self, word: int) -> AttributeSet:
        if word >> max(_BITS) + 1:
            raise self.tables.unknown("attribute bits", word)
        pairs = [(name, UWTABLE_ASYNC if name == "uwtable" else None) for bit, name in _BITS.items() if word >> bit & 1]
        if align := word >> 16 & 0xFFFF:
            if align & align - 1:
                raise BitcodeError(f"{align} is not a valid alignment")
            pairs.append(("align", align))
        if stack := word >> 37 & 7:
            pairs.append(("alignstack", 1 << stack - 1))
        return AttributeSet.from_stored(pairs)

    def missing_value(self, row: spec.Attribute) -> Any:
        return None if row.name in _UNTYPED else super().missing_value(row)

    def make_list(self, sets: dict[int, AttributeSet]) -> AttributeList:
        for name, value in (*sets.get(FUNCTION_INDEX, ()), *sets.get(0, ())):
            if name in _UNTYPED and value is None:
                raise BitcodeError(f"the attribute '{name}' is not on a parameter")
        return super().make_list(sets)


def from_strings(group: AttributeSet) -> AttributeSet:
    frame_pointer = ""
    if "no-frame-pointer-elim" in group:
        frame_pointer = "all" if group["no-frame-pointer-elim"] == "true" else "none"
    if "no-frame-pointer-elim-non-leaf" in group and frame_pointer != "all":
        frame_pointer = "non-leaf"
    if frame_pointer:
        group = group.adding("frame-pointer", frame_pointer)
    if group.get("null-pointer-is-valid") == "true":
        group = group.adding("null_pointer_is_valid")
    return group.removing("no-frame-pointer-elim", "no-frame-pointer-elim-non-leaf", "null-pointer-is-valid")


class AttributeFitter:
    """Fits attributes to the types that they stand on: names pointees, and drops what was once tolerated."""

    def __init__(self) -> None:
        self.fitted: dict[tuple[Any, ...], AttributeList] = {}

    def fit_function(self, function: Function) -> None:
        type = function.function_type
        function.attributes = self._fit(function.attributes, type.result, type.params, {})

    def fit_call(self, call: CallBase) -> None:
        callee = call._operands[-1]
        implied = {}
        if isinstance(callee, InlineAsm):
            implied = dict.fromkeys(_indirect_arguments(callee), "elementtype")
        elif callee._name.startswith(_WITH_ELEMENT_TYPE):
            implied = {0: "elementtype"}
        elif not call.attributes:
            return
        call.attributes = self._fit(call.attributes, call._type, [argument._type for argument in call.args], implied)

    def _fit(self, old: AttributeList, result: Type, types: Sequence[Type], implied: dict[int, str]) -> AttributeList:
        key = (old, result, *types, *implied.items())
        new = self.fitted.get(key)
        if new is None:
            params = [_fit_set(old.param(index), type, implied.get(index)) for index, type in enumerate(types)]
            new = self.fitted[key] = AttributeList(old.function, _fit_set(old.result, result, None), params)
        return new


def _fit_set(attributes: AttributeSet, type: Type, implied: str | None) -> AttributeSet:
    if implied and implied not in attributes:
        attributes = attributes.adding(implied)
    pairs = []
    for name, value in attributes.stored:
        if isinstance(value, str) or _suits(name, type):
            if value is None and (name in _UNTYPED or name == implied):
                value = getattr(type, "pointee", None)
                if value is None:
                    raise BitcodeError(f"the attribute '{name}' lacks its type")
            pairs.append((name, value))
    return AttributeSet.from_stored(pairs) if pairs else NO_ATTRIBUTES


def _suits(name: str, type: Type) -> bool:
    if name in _FOR_INTEGERS:
        return type.kind == "integer"
    if name in _FOR_POINTERS:
        return type.kind == "pointer"
    if name == "align":
        return type.scalar.kind == "pointer"
    return name != "noundef" or not type.is_void


def _indirect_arguments(asm: InlineAsm) -> list[int]:
    passed = [each for each in asm.constraints.split(",") if each.startswith("=*") or each[:1] not in "=~!"]
    return [index for index, constraint in enumerate(passed) if constraint.startswith(("=*", "*"))]
