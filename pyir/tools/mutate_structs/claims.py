"""Corrects what instructions and attributes claim about pointers: alignment, extent and TBAA."""

from __future__ import annotations

from typing import Any

from ...analysis.escape import LayoutFacts, Node, Route
from ...analysis.escape.library import alignment_operand
from ...ir import (
    AttributeSet,
    ConstantInt,
    Instruction,
    Load,
    MDTuple,
    MemoryAccess,
    StructType,
    ValueAsMetadata,
    const_int,
)
from .relayout import Relayout

_EXTENTS = ("dereferenceable", "dereferenceable_or_null")


def _field_alignment(struct: StructType, index: int, relayout: Relayout) -> int:
    return 1 if struct.packed else relayout.layout.align_of(relayout.old_fields(struct)[index])


def _leading_alignment(route: Route, relayout: Relayout) -> int:
    type: Any = route.struct
    align = relayout.layout.align_of(type)
    for _ in route.path:
        if isinstance(type, StructType):
            align, type = min(align, _field_alignment(type, 0, relayout)), relayout.old_fields(type)[0]
        else:
            type = type.element
    return align


def _alignments(facts: LayoutFacts, relayout: Relayout) -> dict[Node, int]:
    """For each class of memory that may have moved, the alignment that it is sure to have still."""
    layout = relayout.layout
    found: dict[Node, int] = {}
    pending = [
        (node, layout.align_of(node.shape))
        for node in facts.nodes
        if node.merged is None and relayout.affects(node.shape)
    ]
    pending += [
        (node, min(map(layout.align_of, kin)))
        for node in (facts.nodes if facts.families else ())
        if node.merged is None and any(map(relayout.affects, kin := facts.families.get(node.shape, ())))
    ]
    while pending:
        node, align = pending.pop()
        if align < found.get(node, align + 1):
            found[node] = align
            for key, member in (node.members or {}).items():
                if key in facts.families:
                    pending.append((member.find(), align))
                elif isinstance(key, tuple):
                    pending.append((member.find(), min(_field_alignment(key[0], key[1], relayout), align)))
    return found


def correct_claims(facts: LayoutFacts, relayout: Relayout) -> None:
    alignments = _alignments(facts, relayout)
    claims: dict[tuple[Any, int], dict[Node, None]] = {}
    for holder, index, pointer in facts.claims:
        claims.setdefault((holder, index), {})[pointer.node.find()] = None
    tags: dict[Any, MDTuple] = {}
    for (holder, index), nodes in claims.items():
        aligns = [alignments[node] for node in nodes if node in alignments]
        if not aligns or holder.is_erased:
            continue
        if route := facts.leading.get((holder, index)):
            aligns.append(_leading_alignment(route, relayout))
        if not isinstance(holder, MemoryAccess):
            shapes = {None if route else node.shape for node in nodes}
            _correct_attributes(holder, index, min(aligns), shapes.pop() if len(shapes) == 1 else None, relayout)
            if (position := alignment_operand(holder)) is not None:
                stated = holder.args[position]
                holder.set_operand(position, const_int(stated.type, min(stated.value, *aligns)))
        elif index < 0:
            for kind in ("align", *_EXTENTS):
                holder.metadata.pop(kind, None)
            continue
        elif not holder.ordering:
            holder.align = min(holder.align or 1, *aligns)
        elif holder.align:  # The analysis has seen to it that an atomic stays aligned to its size.
            value = holder if isinstance(holder, Load) else holder.operands[1 - index]
            holder.align = min(holder.align, relayout.layout.size_of(value.type))
        if isinstance(holder, Instruction) and holder.has_metadata:
            _correct_tbaa(holder, tags)


def _correct_attributes(holder: Any, index: int, align: int, shape: Any, relayout: Relayout) -> None:
    attributes = holder.attributes
    old = attributes.result if index < 0 else attributes.param(index)
    pairs: list[tuple[str, Any]] = []
    for name, value in old.stored:
        if isinstance(value, str):
            pairs.append((name, value))
        elif name in _EXTENTS:
            if isinstance(shape, StructType) and value == relayout.old_size(shape):
                pairs.append((name, relayout.layout.size_of(shape)))
        elif name == "align" and "byval" not in old:  # With byval it is the copy's, on which both sides must agree.
            pairs.append((name, min(value, align)))
        elif name != "initializes":
            pairs.append((name, value))
    new = AttributeSet.from_stored(pairs)
    holder.attributes = attributes.with_result(new) if index < 0 else attributes.with_param(index, new)


def _correct_tbaa(access: Any, tags: dict[Any, MDTuple]) -> None:
    """Keeps an access's type, and drops its path through the old layout."""
    access.metadata.pop("tbaa.struct", None)
    tag = access.metadata.pop("tbaa", None)
    if not isinstance(access, MemoryAccess) or not isinstance(tag, MDTuple) or len(tag) != 3:
        return
    type = tag[1]
    if isinstance(type, MDTuple) and isinstance(getattr(tag[2], "value", None), ConstantInt):
        if type not in tags:
            tags[type] = MDTuple([type, type, ValueAsMetadata(const_int(tag[2].value.type, 0))])
        access.metadata["tbaa"] = tags[type]
