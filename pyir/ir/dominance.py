"""Dominators, by Lengauer and Tarjan's algorithm. A vertex holds all that is known of it, so nothing is looked up."""

from __future__ import annotations

from typing import Any


class Vertex:
    """`number` is its place in a depth-first search, or -1 if that did not reach it."""

    __slots__ = (
        "item", "successors", "predecessors", "number", "dominator", "start", "size",
        "_ancestor", "_least", "_semi", "_waiting", "_next_waiting", "_edges_followed",
    )  # fmt: skip

    def __init__(self, item: Any) -> None:
        self.successors: list[Vertex] = []
        self.predecessors: list[Vertex] = []
        self.reset(item)

    def reset(self, item: Any) -> None:
        """Makes it new again, which also breaks its cycles."""
        self.item = item
        del self.successors[:]
        del self.predecessors[:]
        self.number = self.start = -1
        self.size = self._edges_followed = 0
        self.dominator: Any = None
        self._ancestor: Any = None
        self._least: Any = None  # The vertex of least semidominator on the compressed path.
        self._semi: Any = None
        self._waiting: Any = None
        self._next_waiting: Any = None

    def reach(self, number: int, parent: Vertex) -> None:
        self.number, self.size = number, 1
        self._ancestor = parent
        self._least = self._semi = self

    def dominates(self, other: Vertex) -> bool:
        """After `span_dominators`. Anything dominates what cannot be reached."""
        return other.number < 0 or self.start <= other.start < self.start + self.size


def search(root: Vertex) -> list[Vertex]:
    """The vertices that the root reaches, in preorder."""
    root.reach(0, root)
    order, vertex = [root], root
    while vertex is not root or vertex._edges_followed < len(vertex.successors):
        if vertex._edges_followed == len(vertex.successors):
            vertex = vertex._ancestor
            continue
        successor = vertex.successors[vertex._edges_followed]
        vertex._edges_followed += 1
        if successor.number < 0:
            successor.reach(len(order), vertex)
            order.append(successor)
            vertex = successor
    return order


def _least_above(vertex: Vertex, done_above: int) -> Vertex:
    """The algorithm's EVAL, which compresses the path that it follows."""
    if vertex._ancestor.number > done_above:
        path = []
        top = vertex
        while top._ancestor.number > done_above:
            path.append(top)
            top = top._ancestor
        for below in reversed(path):
            if top._least._semi.number < below._least._semi.number:
                below._least = top._least
            below._ancestor = top._ancestor
            top = below
    least: Vertex = vertex._least
    return least


def link_dominators(order: list[Vertex]) -> None:
    """Gives each vertex of a search but the root its immediate `dominator`."""
    for number in range(len(order) - 1, 0, -1):
        vertex = order[number]
        waiting = vertex._waiting
        while waiting is not None:
            found = _least_above(waiting, number)
            waiting.dominator = found if found._semi.number < number else vertex
            waiting = waiting._next_waiting
        lowest = parent = vertex._ancestor
        for candidate in vertex.predecessors:
            if candidate.number > number:
                candidate = _least_above(candidate, number)._semi
            if 0 <= candidate.number < lowest.number:
                lowest = candidate
        vertex._semi = lowest
        if lowest is parent:
            vertex.dominator = parent
        else:
            vertex._next_waiting, lowest._waiting = lowest._waiting, vertex
    root = order[0]
    waiting = root._waiting
    while waiting is not None:
        waiting.dominator, waiting = root, waiting._next_waiting
    for number in range(1, len(order)):
        vertex = order[number]
        if vertex.dominator is not vertex._semi:
            vertex.dominator = vertex.dominator.dominator


def span_dominators(order: list[Vertex]) -> None:
    """Numbers the tree, so that the `size` numbers from a vertex's `start` are those of what it dominates."""
    for number in range(len(order) - 1, 0, -1):
        vertex = order[number]
        vertex.start = vertex.dominator.size  # For now, from its dominator's.
        vertex.dominator.size += vertex.size
    vertex = order[0]
    vertex.start = 0
    for number in range(1, len(order)):
        vertex = order[number]
        vertex.start += vertex.dominator.start
