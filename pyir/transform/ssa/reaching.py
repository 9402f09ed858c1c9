"""Which store reaches each load of a slot, and the phis that this takes."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator

from ...ir import Load, Phi, Store, Value, poison, undef
from .frontiers import Frontiers, Place
from .slots import Slot

# For each edge into a phi's block: the value that comes along it, or None if the edge can never be taken.
Incoming = list[Value | None]


class Reaching:
    """`values` has the value of each load. `phis` are still empty and in no block, and each is needed by some load.

    The slot's accesses must be in their order within each block.
    """

    def __init__(self, slot: Slot, frontiers: Frontiers) -> None:
        self.values: dict[Load, Value] = {}
        self.phis: dict[Place, tuple[Phi, Incoming]] = {}
        self._type = slot.alloca.allocated_type
        self._frontiers = frontiers
        self._stored: dict[Place, Value] = {}  # The last in each block.
        self._exposed: list[tuple[Load, Place]] = []  # Those with no store before them in their block.
        for access in slot.accesses:
            place = frontiers.places.get(access.parent)
            if isinstance(access, Store):
                if place:
                    self._stored[place] = access.value
            elif not place:
                self.values[access] = poison(self._type)
            elif place in self._stored:
                self.values[access] = self._stored[place]
            else:
                self._exposed.append((access, place))
        if self._exposed:
            # Most variables get their value within the code that uses them, so the rest need not be looked at.
            touched = sorted({*self._stored, *(place for _, place in self._exposed)}, key=lambda place: place.start)
            top = frontiers.common_dominator(touched[0], touched[-1])
            home = frontiers.places.get(slot.alloca.parent, top)
            if not self._solve(top) and home.depth < top.depth:
                self._solve(home)

    def _solve(self, top: Place) -> bool:
        """Takes the slot to be undefined on entering `top`, and says whether no load depends on that."""
        joins = self._frontiers.iterated(self._stored, top)
        nearest = _nearest_among({*joins, *self._stored})
        unfilled: list[Place] = []
        is_closed = True
        self.phis = {}

        def value_at(place: Place, is_end: bool) -> Value:
            nonlocal is_closed
            source: Place | None = place
            if is_end or place not in joins:
                source = nearest(place if is_end else place.parent) if is_end or place is not top else None
                if source in self._stored:
                    return self._stored[source]
            if source is None:
                is_closed = False
                return undef(self._type)
            if source not in self.phis:
                self.phis[source] = Phi(self._type, (), []), []
                unfilled.append(source)
            return self.phis[source][0]

        for load, place in self._exposed:
            self.values[load] = value_at(place, False)
        while unfilled:
            place = unfilled.pop()
            sources = map(self._frontiers.places.get, self._frontiers.predecessors[place.block])
            self.phis[place][1].extend([value_at(source, True) if source else None for source in sources])
        return is_closed


def _nearest_among(places: Iterable[Place]) -> Callable[[Place], Place | None]:
    """A function that gives the nearest of these that dominates a place."""
    starts, owners = zip(*_stretches(places))
    return lambda place: owners[bisect_right(starts, place.start) - 1]


def _stretches(places: Iterable[Place]) -> Iterator[tuple[int, Place | None]]:
    """Each point of the tree's preorder from which another of them is the nearest."""
    around: list[Place] = []
    yield 0, None
    for place in (*sorted(places, key=lambda place: place.start), None):
        while around and (place is None or around[-1].stop <= place.start):
            yield around.pop().stop, around[-1] if around else None
        if place:
            around.append(place)
            yield place.start, place
