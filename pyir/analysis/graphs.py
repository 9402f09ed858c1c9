"""Algorithms on any directed graph, given as a mapping from each node to its successors. None recurses."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from ..ir.dominance import Vertex, link_dominators

_N = TypeVar("_N")


def depth_first(root: _N, successors: Mapping[_N, Sequence[_N]]) -> tuple[dict[_N, _N], list[_N]]:
    """Each reachable node's parent in the search, in preorder (the root is its own), and the postorder."""
    parents = {root: root}
    postorder = []
    path = [(root, iter(successors[root]))]
    while path:
        node, rest = path[-1]
        for successor in rest:
            if successor not in parents:
                parents[successor] = node
                path.append((successor, iter(successors[successor])))
                break
        else:
            postorder.append(path.pop()[0])
    return parents, postorder


def immediate_dominators(parents: Mapping[_N, _N], predecessors: Mapping[_N, Sequence[_N]]) -> dict[_N, _N]:
    """Given the `parents` from `depth_first`. The result is in preorder, without the root."""
    vertices = {node: Vertex(node) for node in parents}
    order = list(vertices.values())
    for number, vertex in enumerate(order):
        vertex.reach(number, vertices[parents[vertex.item]])
        if number:
            vertex.predecessors.extend([vertices[each] for each in predecessors[vertex.item] if each in vertices])
    link_dominators(order)
    dominators = {vertex.item: vertex.dominator.item for vertex in order[1:]}
    for vertex in order:
        vertex.reset(None)
    return dominators


def subtree_spans(root: _N, parents: Mapping[_N, _N]) -> dict[_N, range]:
    """Numbers a tree so that a node's span starts with its own number and covers its descendants'.

    In `parents`, a node must come after its parent.
    """
    sizes = dict.fromkeys(parents, 1)
    sizes[root] = 1
    for node, parent in reversed(list(parents.items())):
        sizes[parent] += sizes[node]
    spans = {root: range(sizes[root])}
    free = {root: 1}
    for node, parent in parents.items():
        start = free[parent]
        free[parent] = end = start + sizes[node]
        free[node] = start + 1
        spans[node] = range(start, end)
    return spans


def strong_components(nodes: Iterable[_N], successors: Mapping[_N, Iterable[_N]]) -> list[list[_N]]:
    """Tarjan's strongly connected components, each after all those that it reaches."""
    components = []
    low: dict[_N, int] = {}
    finished: set[_N] = set()
    unplaced: list[_N] = []
    for root in nodes:
        if root in low:
            continue
        low[root] = 0
        unplaced.append(root)
        path = [(root, 0, iter(successors[root]))]
        while path:
            node, position, rest = path[-1]
            for successor in rest:
                if successor not in low:
                    low[successor] = len(unplaced)
                    path.append((successor, len(unplaced), iter(successors[successor])))
                    unplaced.append(successor)
                    break
                if successor not in finished:
                    low[node] = min(low[node], low[successor])
            else:
                path.pop()
                if low[node] == position:
                    components.append(unplaced[position:])
                    finished.update(components[-1])
                    del unplaced[position:]
                else:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
    return components
