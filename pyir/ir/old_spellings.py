"""What the printer and the writer leave out for a release that has no way to say it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..spec import features
from ..spec.opcodes import AFN, FAST, REASSOC
from ..spec.releases import lacks
from .attributes import AttributeList


def spelled_attributes(pairs: Iterable[tuple[str, Any]], release: int) -> list[tuple[str, Any]]:
    """Such a release takes the types from the pointers."""
    spelled: list[tuple[str, Any]] = []
    for name, value in pairs:
        if isinstance(value, str):
            spelled.append((name, value))
        elif name != "elementtype" or features.ELEMENT_TYPES.exists_in(release):
            spelled.append((name, None if lacks(release, features.TYPED_ATTRIBUTES.get(name)) else value))
    return spelled


def without_element_types(attributes: AttributeList) -> AttributeList:
    params = [each.removing("elementtype") for each in attributes.params]
    return AttributeList(attributes.function, attributes.result, params)


def all_or_exact_math(flags: int) -> int:
    """Without `SEPARATE_FAST_MATH`, only `fast` lets arithmetic be rearranged or approximated."""
    return flags if flags & FAST == FAST else flags & ~(REASSOC | AFN)
