"""Finding an intrinsic by its name, and matching its type against the table of signatures."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from ..spec.intrinsic_signatures import SIGNATURES
from ..tuples import NamedTuple
from .rules import same_shape
from .types import FloatType, FunctionType, IntType, PointerType, StructType, Type, VectorType

_MOST_NAME_PARTS = 8
OVERLOADED = ("Int", "Float", "Ptr", "Vector", "Any")


class Intrinsic(NamedTuple):
    """`name` has neither `llvm.` nor type suffixes. `immediates` is None if the function's type fits no signature."""

    name: str
    immediates: tuple[int, ...] | None = None
    overloads: tuple[Type, ...] = ()  # The types that its full name spells.


@cache
def signatures() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for entry in re.split(r"\n(?! )", SIGNATURES.strip()):
        signature, names = entry.split(":")
        for name in names.split():
            table.setdefault(name, []).append(signature)
    return table


def look_up(full_name: str, type: FunctionType, dialect: int) -> Intrinsic | None:
    """None if the table has no such intrinsic."""
    parts = full_name.split(".", _MOST_NAME_PARTS)[1:]
    for length in range(len(parts), 0, -1):
        name = ".".join(parts[:length])
        known = signatures().get(name)
        if known is None:
            continue
        if length < len(parts) and not any(word in each for each in known for word in OVERLOADED):
            return None
        matches = [found for signature in known if (found := match_signature(name, signature, type, dialect))]
        # Releases have only ever added overloads, so the match that has most is the newest.
        return max(matches, key=lambda found: len(found.overloads), default=Intrinsic(name))
    return None


def match_signature(name: str, signature: str, type: FunctionType, dialect: int) -> Intrinsic | None:
    results, params, releases = [part.split() for part in re.split(r"[()]@?", signature)]
    is_variadic = params[-1:] == ["..."]
    params = params[: len(params) - is_variadic]
    given = type.result.fields if len(results) > 1 and isinstance(type.result, StructType) else (type.result,)
    if (len(given), len(type.params), type.vararg) != (len(results), len(params), is_variadic):
        return None
    pairs = [(word.partition("!")[0], each) for word, each in zip(results + params, given + type.params)]
    overloads = [each for word, each in pairs if word.endswith(OVERLOADED)]
    first, _, last = "".join(releases).partition("-")
    if not int(first or 0) <= dialect <= int(last or dialect) or not all(
        _fits(word, each, overloads) for word, each in pairs
    ):
        return None
    marks = [word.partition("!")[1:] for word in params]
    immediates = [position for position, (mark, first) in enumerate(marks) if mark and dialect >= int(first or 0)]
    return Intrinsic(name, tuple(immediates), tuple(overloads))


def _fits(word: str, type: Type, overloads: list[Type]) -> bool:
    if word[0] == "$":
        model: Any = overloads[int(word[1])]
        detail = word[3:]
        if not detail:
            return type is model
        if detail == "element":
            return isinstance(model, VectorType) and type is model.element
        if detail.isdigit():
            if not (isinstance(type, VectorType) and isinstance(model, VectorType)):
                return False
            return (type.element, type.count * int(detail), type.scalable) == (
                model.element,
                model.count,
                model.scalable,
            )
        return same_shape(type, model) and _fits(detail, type.scalar, overloads)
    if word in ("Int", "Float"):
        return isinstance(type.scalar, IntType if word == "Int" else FloatType)
    if word in ("Ptr", "ptr"):
        return isinstance(type, PointerType)
    if isinstance(type, IntType) and word == f"i{type.bits}":
        return True
    return word == "Any" or word.lower() == type.kind
