"""The types that debug info describes: their kinds, and what lies under their names and qualifiers."""

from __future__ import annotations

from typing import Any

from ..ir import DINode, MDTuple
from ..limits import MAX_SOURCE_TYPE_DEPTH
from ..spec import dwarf


def tags(names: str) -> frozenset[int]:
    return frozenset(dwarf.TAGS.values[f"DW_TAG_{name}"] for name in names.split())


TYPEDEF = tags("typedef")
ALIASES = tags("typedef const_type volatile_type restrict_type atomic_type immutable_type template_alias")
POINTERS = tags("pointer_type reference_type rvalue_reference_type")
ARRAY = tags("array_type")
_MEMBERS = tags("member inheritance")
_STATIC = dwarf.DI_FLAGS.values["DIFlagStaticMember"]


def unalias(node: Any, through: frozenset[int] = ALIASES) -> DINode | None:
    """The first type under `node` that has none of these tags. None for `void`, and for a chain with no end."""
    for _ in range(MAX_SOURCE_TYPE_DEPTH):
        if not isinstance(node, DINode):
            break
        if node.number("tag") not in through:
            return node
        node = node.get("baseType")
    return None


def members_of(record: DINode) -> list[DINode]:
    """The fields and base classes, without the static members."""
    elements = record.get("elements")
    return [
        each
        for each in (elements.operands if isinstance(elements, MDTuple) else ())
        if isinstance(each, DINode) and each.number("tag") in _MEMBERS and not each.number("flags", 0) & _STATIC
    ]
