"""Attributes, as immutable sets: to change one, assign an edited copy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import IRError
from ..limits import MAX_ALIGNMENT, MAX_ATTRIBUTES
from ..spec import attributes as spec
from ..spec import packed_attributes
from ..spec.debug_fields import U64
from .checks import are_integers, check_instance, encoded, suggestion
from .display import pack_attribute, show, sketch, spell_attribute
from .types import IntType, Type

_PACKED_BITS = {
    "memory": packed_attributes.pack_memory("readwrite"),
    "captures": packed_attributes.pack_captures(15, 15),
    "denormal_fpenv": 0xFF,
    "nofpclass": packed_attributes.FP_CLASSES["all"],
    "allockind": sum(packed_attributes.ALLOC_KINDS.values()),
}
_WANTED = {
    spec.PLAIN: "no value",
    spec.TYPE: "a type",
    spec.INT: "a positive number of bytes",
    spec.RANGE: "(integer type, low, high)",
    spec.RANGE_LIST: "a tuple of (low, high) pairs",
}


class StringValue(str):
    """The value of a string attribute that is named like a built-in one with a value, such as `"uwtable"="true"`."""

    __slots__ = ()


class AttributeSet:
    """The attributes of one function, result, parameter or variable. Iterating gives (name, value) pairs.

    A string attribute's value is a `str`. A built-in attribute's is None if it has none; a number for `align`,
    `dereferenceable` and other sizes; a type for `byval` and its kin; `(type, low, high)` for `range`; and pairs of
    offsets for `initializes`. For `memory`, `captures`, `nofpclass`, `uwtable`, `allockind`, `allocsize`,
    `vscale_range` and `denormal_fpenv` it is the text that LLVM puts in the parentheses, such as "argmem: read".

    `stored` has the same pairs, but with those eight packed in integers, as in bitcode.
    """

    __slots__ = ("stored", "_key")

    def __init__(self, pairs: Iterable[tuple[str, Any]] = ()) -> None:
        self._store([_stored_pair(pair) for pair in pairs])

    @staticmethod
    def from_stored(pairs: Iterable[tuple[str, Any]]) -> AttributeSet:
        """Makes a set from pairs as `stored` has them. It is quick, and checks nothing."""
        made: AttributeSet = AttributeSet.__new__(AttributeSet)
        AttributeSet._store(made, pairs)
        return made

    def _store(self, pairs: Any) -> None:
        # A string attribute may share its name with a built-in one.
        unique = {(name, isinstance(value, str)): (name, value) for name, value in pairs}
        if len(unique) > MAX_ATTRIBUTES:
            raise IRError(f"there are more than {MAX_ATTRIBUTES} attributes in one place")
        self.stored: tuple[tuple[str, Any], ...] = tuple(unique.values())
        self._key = frozenset(self.stored)

    @property
    def pairs(self) -> tuple[tuple[str, Any], ...]:
        """Each attribute as (name, value)."""
        return tuple([(name, _spelled(name, value)) for name, value in self.stored])

    def __contains__(self, name: object) -> bool:
        for each, _ in self.stored:
            if each == name:
                return True
        return False

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        return self.get(name)

    def get(self, name: str, default: Any = None) -> Any:
        """The value of an attribute, or `default` if it is absent. Use `in` to test for one that has no value."""
        for each, value in self.stored:
            if each == name:
                return _spelled(name, value)
        return default

    def packed(self, name: str, default: Any = None) -> Any:
        """The value of a built-in attribute as `stored` has it, or `default` if the set lacks the attribute."""
        for each, value in self.stored:
            if each == name and not isinstance(value, str):
                return value
        return default

    def adding(self, name: str, value: Any = None) -> AttributeSet:
        """A copy with this attribute: `adding("cold")`, `adding("align", 8)` or `adding("memory", "read")`."""
        return AttributeSet.from_stored((*self.stored, _stored_pair((name, value))))

    def removing(self, *names: str) -> AttributeSet:
        """A new set without the named attributes."""
        return AttributeSet.from_stored([pair for pair in self.stored if pair[0] not in names])

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return iter(self.pairs)

    def __len__(self) -> int:
        return len(self.stored)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AttributeSet) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __str__(self) -> str:
        return show("attributes", self)

    def __repr__(self) -> str:
        return f"<AttributeSet {sketch(self)}>"


def _takes_value(name: str) -> bool:
    return name in spec.BY_NAME and spec.BY_NAME[name].kind != spec.PLAIN


def _spelled(name: str, value: Any) -> Any:
    if isinstance(value, str):
        return StringValue(value) if _takes_value(name) else value
    return spell_attribute(name, value) if name in packed_attributes.SPELLED else value


def _stored_pair(pair: Any) -> tuple[str, Any]:
    if not isinstance(pair, (tuple, list)) or len(pair) != 2:
        raise IRError(f"expected an attribute as a pair of name and value, such as ('cold', None), not {pair!r}")
    name, value = pair
    check_instance(name, str, "the name of an attribute")
    if isinstance(value, StringValue) or (isinstance(value, str) and not _takes_value(name)):
        encoded(name + value)
        return str(name), str(value)
    if name == "uwtable" and value is None:
        return name, packed_attributes.UWTABLE_ASYNC
    if name in packed_attributes.SPELLED:
        return name, pack_attribute(name, ",".join(map(str, value)) if isinstance(value, tuple) else str(value))
    if isinstance(value, (str, bool)) or (value == 0 and name in spec.ABSENT_AT_ZERO):
        _check_known(name)
        raise _misfit(name, value)
    check_attribute(name, value)
    return name, value


def _check_known(name: str) -> None:
    if name not in spec.BY_NAME:
        hint = suggestion(name, spec.BY_NAME)
        raise IRError(f"there is no built-in attribute '{name}'{hint}; a string attribute needs a string value")


def _misfit(name: str, value: Any) -> IRError:
    wanted = "a power of two" if name in ("align", "alignstack") else _WANTED[spec.BY_NAME[name].kind]
    if name in packed_attributes.SPELLED:
        wanted = f"text such as {packed_attributes.SPELLED[name]!r}"
    return IRError(f"the value of the attribute '{name}' cannot be {value!r}: expected {wanted}")


def check_attribute(name: Any, value: Any) -> None:
    """For a pair as it is stored."""
    check_instance(name, str, "the name of an attribute")
    if isinstance(value, str):
        return
    _check_known(name)
    row = spec.BY_NAME[name]
    if value is None:  # Old input leaves a type out.
        fits = row.kind in (spec.PLAIN, spec.TYPE) or name in spec.VALUE_OPTIONAL
    elif row.kind == spec.RANGE:
        fits = isinstance(value, tuple) and are_integers(value[1:], 2) and isinstance(value[0], IntType)
    elif row.kind == spec.RANGE_LIST:
        fits = isinstance(value, tuple) and all(are_integers(ends, 2) for ends in value)
    elif row.kind != spec.INT:
        fits = row.kind == spec.TYPE and isinstance(value, Type)
    elif not isinstance(value, int) or value & ~_PACKED_BITS.get(name, U64):
        fits = False
    elif name in ("align", "alignstack"):
        fits = 0 < value <= MAX_ALIGNMENT and not value & value - 1
    else:
        fits = name != "uwtable" or value in packed_attributes.UWTABLE_KINDS.values()
    if not fits:
        raise _misfit(name, value)


NO_ATTRIBUTES = AttributeSet()
"""The empty `AttributeSet`."""


class AttributeList:
    """The attributes of a function or a call. It is immutable: the `with_` methods return a new list.

    `function` and `result` are each an `AttributeSet`, and `params` has one for each parameter, up to the last that has
    any attributes.
    """

    __slots__ = ("function", "result", "params", "_hash")
    __match_args__ = ("function", "result", "params")

    def __init__(
        self,
        function: AttributeSet = NO_ATTRIBUTES,
        result: AttributeSet = NO_ATTRIBUTES,
        params: Iterable[AttributeSet] = (),
    ) -> None:
        kept = list(params)
        for each in (function, result, *kept):
            if not isinstance(each, AttributeSet):
                raise IRError(f"expected an AttributeSet, not {each!r}")
        while kept and not kept[-1].stored:
            kept.pop()
        self.function = function
        self.result = result
        self.params: tuple[AttributeSet, ...] = tuple(kept)
        self._hash = hash((function, result, self.params))

    def param(self, index: int) -> AttributeSet:
        """The attributes of the parameter at `index`, counted from 0. The set is empty if it has none."""
        return self.params[index] if 0 <= index < len(self.params) else NO_ATTRIBUTES

    def with_function(self, attributes: AttributeSet) -> AttributeList:
        """A new list in which the function's own attributes are replaced."""
        return AttributeList(attributes, self.result, self.params)

    def with_result(self, attributes: AttributeSet) -> AttributeList:
        """A new list in which the result's attributes are replaced."""
        return AttributeList(self.function, attributes, self.params)

    def with_param(self, index: int, attributes: AttributeSet) -> AttributeList:
        """A new list in which the attributes of the parameter at `index` are replaced."""
        check_instance(attributes, AttributeSet, "an AttributeSet")
        if index < 0:
            raise IRError(f"there is no parameter {index}")
        params = [self.param(each) for each in range(max(index + 1, len(self.params)))]
        params[index] = attributes
        return AttributeList(self.function, self.result, params)

    def __bool__(self) -> bool:
        return bool(self.function.stored or self.result.stored or self.params)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, AttributeList):
            return False
        return self.function == other.function and self.result == other.result and self.params == other.params

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        params = [sketch(each) for each in self.params]
        return f"<AttributeList function={sketch(self.function)!r} result={sketch(self.result)!r} params={params}>"


EMPTY_ATTRIBUTE_LIST = AttributeList()
"""The `AttributeList` that has no attributes."""
