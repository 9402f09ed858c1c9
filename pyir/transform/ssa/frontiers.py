"""Iterated dominance frontiers, for many variables of one function.

A list for each block takes quadratic space where loops nest deeply. Here a frontier is an immutable leftist heap,
with the deepest block on top, and shares most of its nodes with the frontiers that it was merged from.
"""

from __future__ import annotations

from collections.abc import Iterable

from ...analysis.dominators import DominatorTree
from ...ir import Block, Function


class Place:
    """A reachable block in the dominator tree. It dominates those whose `start` is in `range(start, stop)`."""

    __slots__ = ("block", "parent", "jump", "depth", "start", "stop", "frontier")

    def __init__(self, block: Block, parent: Place | None, start: int) -> None:
        self.block = block
        self.start, self.stop = start, start + 1
        self.frontier: _Heap | None = None
        self.parent: Place = parent or self
        self.depth: int = parent.depth + 1 if parent else 0
        self.jump: Place = self.parent  # A higher ancestor, so that a climb takes logarithmic time.
        if parent and parent.depth - parent.jump.depth == parent.jump.depth - parent.jump.jump.depth:
            self.jump = parent.jump.jump


class _Heap:
    __slots__ = ("place", "left", "right", "rank")

    def __init__(self, place: Place, left: _Heap | None = None, right: _Heap | None = None) -> None:
        if right and (not left or left.rank < right.rank):
            left, right = right, left
        self.place, self.left, self.right = place, left, right
        self.rank: int = right.rank + 1 if right else 1


def _merge(one: _Heap | None, other: _Heap | None) -> _Heap | None:
    """It recurses only down the right spines, whose length is logarithmic."""
    if not one or not other:
        return one or other
    if one.place is other.place and not (one.left and other.left):  # Many edges often lead to one block.
        return one if one.left else other
    if (one.place.depth, one.place.start) < (other.place.depth, other.place.start):
        one, other = other, one
    return _Heap(one.place, one.left, _merge(one.right, other))


class Frontiers:
    def __init__(self, function: Function) -> None:
        tree = DominatorTree(function)
        self.predecessors = tree.cfg.predecessors
        self.places: dict[Block, Place] = {}
        for start, block in enumerate(tree.preorder):
            above = tree.immediate_dominator(block)
            self.places[block] = Place(block, None if above is None else self.places[above], start)
        for place in reversed(self.places.values()):
            heap = place.frontier
            while heap and heap.place.depth > place.depth:
                heap = _merge(heap.left, heap.right)
            for successor in dict.fromkeys(tree.cfg.successors[place.block]):
                if self.places[successor].depth <= place.depth:
                    heap = _merge(heap, _Heap(self.places[successor]))
            place.frontier = heap
            if place.depth:
                place.parent.frontier = _merge(place.parent.frontier, heap)
                place.parent.stop = max(place.parent.stop, place.stop)

    @staticmethod
    def common_dominator(first: Place, last: Place) -> Place:
        """The nearest one of these two, and so of all that lie between them by `start`."""
        while first.stop <= last.start:
            first = first.jump if first.jump.stop <= last.start else first.parent
        return first

    @staticmethod
    def iterated(places: Iterable[Place], top: Place) -> set[Place]:
        """The part of their iterated frontier that `top` strictly dominates. It must dominate them all."""
        found: set[Place] = set()
        seen: set[_Heap] = set()
        pending = [place.frontier for place in places]
        while pending:
            heap = pending.pop()
            if heap and heap.place.depth > top.depth and heap not in seen:
                seen.add(heap)
                found.add(heap.place)
                pending += (heap.left, heap.right, heap.place.frontier)
        return found
