"""Gives up on what may be read as something else, where a class of memory has several shapes.

Structs that each start a heap block, and are never walked, overlap only at equal offsets. So the fields with which they
all begin are the same memory with the same type, and what those point to is still understood.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from ...limits import MAX_OVERLAID_POINTERS
from .facts import Reason
from .graph import Graph, Node, Pointer


class _Cell(NamedTuple):
    """A pointer that is kept somewhere in a field of `struct`, which runs from `start` to `end`."""

    content: Pointer
    struct: Any
    start: int
    end: int


def overlaid_pointers(graph: Graph) -> list[tuple[Pointer, Reason]]:
    """The pointers that lie where another struct has something else. Adds to `graph.mixed` where it cannot tell."""
    common: dict[Node, dict[Any, int]] = {}
    for (node, *shapes), count in graph.overlays.items():
        fewest = common.setdefault(node.find(), {})
        for shape in shapes:
            fewest[shape] = min(count, fewest.get(shape, count))
    found = []
    for node, fewest in common.items():
        assert node.clashed is not None
        cells = None if node.exact or node.stepped or not all(fewest.values()) else _cells(graph, node, fewest)
        if cells is None or len(cells) > MAX_OVERLAID_POINTERS:
            graph.mixed.append((node, node.clashed))
            continue
        for cell in cells:
            # Whatever is done with one of them may be done with those that it lies over.
            cell.content.sources += [
                each.content
                for each in cells
                if each.struct is not cell.struct and each.start < cell.end and cell.start < each.end
            ]
            found.append((cell.content, node.clashed))
    return found


def _cells(graph: Graph, node: Node, common: dict[Any, int]) -> list[_Cell] | None:
    cells = []
    for key, member in (node.members or {}).items():
        if not isinstance(key, tuple):
            return None
        struct, index = key
        if index < common.get(struct, 0):
            continue
        start = graph.shapes.layout.struct_layout(struct).offsets[index]
        # A last array may run on, and whatever lies there has been given up with the index that leaves it.
        end = start + max(graph.shapes.size(struct.fields[index]), 1)
        within = [member.find()]
        seen = set(within)
        for each in within:
            if each.content is not None:
                cells.append(_Cell(each.content, struct, start, end))
            fresh = [inner.find() for inner in (each.members or {}).values() if inner.find() not in seen]
            seen.update(fresh)
            within += fresh
    return cells
