"""Type-based alias analysis: access tags, and the type nodes that they lead through.

A type node in the usual format is a name, then a type and an offset for each field; a scalar has one
field, its parent. In the sized format it is a parent, a size and a name, then a type, an offset and a
size for each field.
"""

from __future__ import annotations

from bisect import bisect_right
from typing import Any

from ...ir.metadata import MDNode
from ...spec import verifier_rules as rules
from .context import Context, fail, require
from .queries import integer_in, operands_of, same_metadata, value_in


def _is_root(node: Any) -> bool:
    return len(operands_of(node)) < 2


def _is_scalar(context: Context, node: Any) -> bool:
    """Whether it and all its parents are scalar type nodes, up to a root."""
    known = context.memo(_is_scalar)
    path = []
    while node not in known:
        known[node] = False  # Stands if this is malformed, or if the chain comes back here.
        path.append(node)
        name, parent, *rest = operands_of(node) if not _is_root(node) else (None, None)
        offsets = [getattr(integer_in(each), "value", None) for each in rest]
        if isinstance(name, str) and isinstance(parent, MDNode) and offsets in ([], [0]):
            if _is_root(parent):
                known[node] = True
            else:
                node = parent
    known.update(dict.fromkeys(path, known[node]))
    return bool(known[node])


def _fields(context: Context, node: Any, is_sized: bool) -> tuple[list[Any], list[int], Any]:
    """The types and offsets of a node's fields, and the offsets' type."""
    known = context.memo((_fields, is_sized))
    if node not in known:
        known[node] = _read_fields(context, node, is_sized)
    found: tuple[list[Any], list[int], Any] = known[node]
    return found


def _read_fields(context: Context, node: Any, is_sized: bool) -> tuple[list[Any], list[int], Any]:
    operands = operands_of(node)
    if len(operands) == 2:
        require(_is_scalar(context, node), "a TBAA scalar type must hold a name and a parent")
        return [operands[1]], [0], None
    if is_sized:
        fits = len(operands) % 3 == 0 and all(map(value_in, [operands[1], *operands[5::3]]))
        require(fits, "a sized TBAA type must hold a parent, a size, a name, and three operands for each field")
        types, places = operands[3::3], operands[4::3]
        if not types:
            return [operands[0]], [0], None
    else:
        fits = len(operands) % 2 == 1 and isinstance(operands[0], str)
        require(fits, "a TBAA struct type must hold a name, and a type and an offset for each field")
        types, places = operands[1::2], operands[2::2]
    numbers: list[Any] = [integer_in(place) for place in places]
    require(all(isinstance(each, MDNode) for each in types), "a field of a TBAA type must be a type node")
    fits = None not in numbers and len({number.type for number in numbers}) == 1
    require(fits, "the offsets in a TBAA type must be integers of one width")
    offsets = [number.unsigned for number in numbers]
    require(offsets == sorted(offsets), "the offsets in a TBAA type must not decrease")
    return types, offsets, numbers[0].type


def check_access_tag(context: Context, tag: MDNode) -> None:
    operands = operands_of(tag)
    require(operands, "!tbaa cannot be empty")
    if len(operands) < 3 or not isinstance(operands[0], MDNode):
        # LLVM reads this old form as an access to the type that the tag itself describes.
        require(len(operands) == 3 or _is_scalar(context, tag), "a scalar !tbaa tag must hold a name and a parent")
        return
    base, access, place = operands[:3]
    require(isinstance(access, MDNode), "!tbaa must start with a base type and an access type")
    is_sized = len(operands_of(access)) >= 3 and isinstance(access[0], MDNode)
    context.enforce(rules.UNSIZED_TAGS, not is_sized)
    length = 4 if is_sized else 3
    require(len(operands) in (length, length + 1), f"this !tbaa tag must have {length} or {length + 1} operands")
    require(not is_sized or value_in(operands[3]), "the size in !tbaa must be a constant")
    if len(operands) > length:
        require(getattr(integer_in(operands[-1]), "value", None) in (0, 1), "the last flag of !tbaa must be 0 or 1")
    require(is_sized or _is_scalar(context, access), "the access type of !tbaa must be a scalar type")
    number = integer_in(place)
    if number is None:
        fail("the offset in !tbaa must be a constant integer")
    offset = number.unsigned
    path: set[Any] = set()
    while isinstance(base, MDNode) and not _is_root(base):
        require(base not in path, "the types in !tbaa form a cycle")
        path.add(base)
        types, offsets, offset_type = _fields(context, base, is_sized)
        is_access = same_metadata(base, access)
        require(not offset or not (is_access or _is_scalar(context, base)), "!tbaa leads into the middle of a scalar")
        require(offset_type in (None, number.type), "the offsets in !tbaa and in its types must have one width")
        if is_access:
            return
        field = bisect_right(offsets, offset) - 1
        require(field >= 0, "the offset in !tbaa lies before the first field")
        base, offset = types[field], offset - offsets[field]
    fail("the base type and offset of !tbaa do not lead to its access type")
