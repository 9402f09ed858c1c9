"""Globals with appending linkage, such as `@llvm.global_ctors`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from ...errors import LinkError, printable
from ...ir import (
    ArrayType,
    Constant,
    ConstantAggregate,
    ConstantData,
    ConstantZero,
    GlobalValue,
    Poison,
    Remapper,
    StructType,
    Type,
    Undef,
    Variable,
    constant,
    poison,
    undef,
    zero,
)
from ...limits import MAX_PARTS
from ...spec.linking import STRUCTOR_LISTS
from .origins import Origins, conflict
from .symbols import replace_symbol

_FILLERS: dict[type, Callable[[Type], Constant]] = {ConstantZero: zero, Undef: undef, Poison: poison}
_MUST_AGREE = {
    "linkage": "linkages",
    "is_constant": "constness",
    "align": "alignments",
    "visibility": "visibilities",
    "section": "sections",
    "address_space": "address spaces",
}


def array_type(symbol: GlobalValue) -> ArrayType:
    if not (isinstance(symbol, Variable) and isinstance(symbol.value_type, ArrayType)):
        raise LinkError(f"@{printable(symbol.name)} has appending linkage, but is not an array")
    return symbol.value_type


def elements_of(value: Constant | None) -> list[Constant]:
    """Those of a constant array or struct."""
    if isinstance(value, (ConstantAggregate, ConstantData)):
        return value.elements
    if value is None:
        return []
    type = value.type
    make = _FILLERS.get(value.__class__)
    if make is None:
        raise LinkError(f"an appending global must list its elements, but has {value!r}")
    if not isinstance(type, ArrayType):
        return [make(field) for field in type.subtypes]
    if type.count > MAX_PARTS:
        raise LinkError(f"an appending array has more than {MAX_PARTS} elements")
    return [make(type.element)] * type.count


class _Piece(NamedTuple):
    variable: Variable
    skipped: Collection[int]  # The positions of elements that were not linked.


class AppendedLists:
    """Each module's array stays a variable of its own until `join`, so that the work is linear."""

    def __init__(self) -> None:
        self._pieces: dict[GlobalValue, list[_Piece]] = {}  # By the first, which has the name.

    def add(self, first: GlobalValue, variable: Variable, skipped: Collection[int]) -> None:
        self._pieces.setdefault(first, []).append(_Piece(variable, skipped))

    def join(self, origins: Origins) -> None:
        for first, pieces in self._pieces.items():
            assert isinstance(first, Variable)
            if len(pieces) == 1 and not pieces[0].skipped:
                continue
            name, module = first.name, first.module
            element = max((array_type(each.variable).element for each in pieces), key=lambda t: len(t.subtypes))
            elements = list(_kept_elements(pieces, element))
            mapper = Remapper(module)
            mapper.types[first.value_type] = module.types.array(element, len(elements))
            joined = mapper.declare(first, "")
            joined.initializer, joined.comdat = constant(joined.value_type, elements), first.comdat
            for piece in pieces:
                replace_symbol(piece.variable, joined)
            joined.name, origins[joined] = name, origins[first]


def _kept_elements(pieces: list[_Piece], type: Type) -> Iterator[Constant]:
    for variable, skipped in pieces:
        for position, element in enumerate(elements_of(variable.initializer)):
            if position not in skipped:
                is_keyless = element.type is not type
                yield constant(type, [*elements_of(element), zero(type.subtypes[-1])]) if is_keyless else element


def check_appendable(old: GlobalValue, new: GlobalValue, files: tuple[str, str]) -> None:
    """Both are definitions in the target, and at least one has appending linkage."""
    subject = f"the appending global @{printable(old.name)}"
    for field, what in _MUST_AGREE.items():
        if getattr(old, field, None) != getattr(new, field, None):
            raise conflict(subject, what, *files)
    if (old.unnamed_addr == "unnamed_addr") != (new.unnamed_addr == "unnamed_addr"):
        raise conflict(subject, "kinds of unnamed_addr", *files)
    short, long = sorted((array_type(old).element, array_type(new).element), key=lambda type: len(type.subtypes))
    # The oldest releases allow an entry without a key.
    lacks_key = old.name in STRUCTOR_LISTS and isinstance(short, StructType) and short.fields == long.subtypes[:-1]
    if short is not long and not lacks_key:
        raise conflict(subject, f"element types ({short} and {long})", *files)
