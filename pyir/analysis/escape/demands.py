"""Carries what is done with a pointer back to the fields that it may come from, and spreads what escapes."""

from __future__ import annotations

from typing import Any

from ...limits import MAX_MERGED_LINKS
from .facts import Reason
from .graph import Graph, Node, Origin, Pointer
from .shapes import UNBOUNDED

ESCAPE, WALK, BACK, TEXT, FREE, VOLATILE, ALIGNED, ORDER, EQUATE, SUBTRACT = (1 << bit for bit in range(10))

_LEAVES_FIELD = "has a field whose address is used to walk beyond it"
_CAUSES = {
    WALK: _LEAVES_FIELD,
    BACK: "has a field whose address is moved backwards, as container_of does",
    TEXT: "has a field that is used as a string but may not hold all of it",
    FREE: "is freed through the address of a field",
    VOLATILE: "is accessed volatile",
    ALIGNED: "has a field that must keep its alignment, for an atomic access or a copy by the ABI",
    ORDER: "has a field whose address is compared for order",
    EQUATE: "has fields whose addresses are compared",
    SUBTRACT: "has a field whose address is in a pointer difference",
}
_BY_FIELD = "a pointer to one of its fields"
_BY_POINTER = "memory or a function that holds a pointer to it"


class Demands:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._pending: list[tuple[Pointer, int, Reason]] = []
        self._reaches: list[tuple[int, Pointer, Any]] = []
        self._compared: dict[Node, list[tuple[Origin, Reason]]] = {}

    def add(self, pointer: Pointer, demand: int) -> None:
        self._pending.append((pointer, demand, Reason(_CAUSES[demand], self._graph.site)))

    def keep_aligned(self, pointer: Pointer, natural: bool) -> None:
        """The pointer must stay as aligned as it is. Only a packed struct could break a `natural` alignment."""
        self._pending.append((pointer, ALIGNED if natural else VOLATILE, Reason(_CAUSES[ALIGNED], self._graph.site)))

    def escape(self, pointer: Pointer, cause: str) -> None:
        """Gives up on all that the pointer leads to, and on whatever holds that."""
        self._pending.append((pointer, ESCAPE, Reason(cause, self._graph.site)))

    def reach(self, pointer: Pointer, size: int) -> None:
        """Notes that so many bytes are accessed from the pointer on."""
        self._reaches.append((size, pointer, self._graph.site))

    def settle(self) -> None:
        """Draws every consequence. Nothing may be unified afterwards."""
        self._reaches.sort(key=lambda each: -each[0])
        for size, pointer, site in self._reaches:
            if size > pointer.reach:
                self._spread_reach(pointer, size, site)
        for node in self._graph.facts.nodes:
            if node.content is not None and node.as_number is not None:
                reason = Reason("has its address kept where it is also accessed as a number", node.as_number)
                self._pending.append((node.content, ESCAPE, reason))
        self._drain()
        for origins in self._compared.values():
            # The end of an array is the start of whichever field comes next.
            if len({each.fields[-1] for each, _ in origins}) > 1 and any(each.textual for each, _ in origins):
                for origin, reason in origins:
                    self._graph.facts.freeze(origin.fields[0][0], reason)

    def _spread_reach(self, start: Pointer, start_size: int, site: Any) -> None:
        pending = [(start, start_size)]
        while pending:
            pointer, size = pending.pop()
            if size <= pointer.reach:
                continue
            pointer.growths += 1
            pointer.reach = size = size if pointer.growths < 2 * MAX_MERGED_LINKS else UNBOUNDED
            origin = pointer.origin
            if origin is not None and size > origin.room:
                reason = Reason("has an access that runs past the end of a field", site)
                self._pending.append((origin.parent, ESCAPE, reason))
            pending.extend([(source, min(size + pointer.shift, UNBOUNDED)) for source in pointer.sources])

    def _drain(self) -> None:
        # In order of discovery, so that a struct's first reason is a direct one.
        while self._pending or self._graph.taints:
            pending, self._pending = self._pending, []
            taints, self._graph.taints = self._graph.taints, []
            for pointer, demand, reason in pending:
                if demand == ESCAPE:
                    self._taint(pointer.node, reason)
                self._spread(pointer, demand, reason)
            for node, reason in taints:
                self._taint(node, reason)

    def _spread(self, start: Pointer, demand: int, reason: Reason) -> None:
        pending = [start]
        while pending:
            pointer = pending.pop()
            if not pointer.demands & demand:
                pointer.demands |= demand
                if pointer.origin is not None:
                    self._judge(pointer, pointer.origin, demand, reason)
                if demand != BACK or not pointer.moved:
                    pending.extend(pointer.sources)

    def _judge(self, pointer: Pointer, origin: Origin, demand: int, reason: Reason) -> None:
        """Decides whether a field can bear what is done with its address."""
        node = pointer.node.find()
        if demand == ALIGNED and not any(struct.packed for struct, _ in origin.fields):
            self._pending.append((origin.parent, ALIGNED, reason))
        elif demand in (VOLATILE, ALIGNED):
            self._graph.facts.freeze(origin.fields[0][0], reason)
            self._pending.append((origin.parent, VOLATILE, reason))
        elif demand == EQUATE or (demand == ORDER and origin.walkable):
            self._compared.setdefault(node, []).append((origin, reason))
        elif not (
            (demand == WALK and origin.walkable and not node.clashed)
            or (demand == TEXT and origin.textual)
            or (demand == BACK and not origin.at_start)
        ):
            self._pending.append((origin.parent, ESCAPE, reason.through(_BY_FIELD) if demand == ESCAPE else reason))

    def _taint(self, start: Node, reason: Reason) -> None:
        self._graph.facts.freeze(start.find().shape, reason)
        pending = [start]
        while pending:
            node = pending.pop().find()
            if node.tainted:
                continue
            node.tainted = True
            if node.shape not in self._graph.facts.frozen:
                self._graph.facts.freeze(node.shape, reason)
            if node.members is not None:
                pending.extend(node.members.values())
            if node.content is not None:
                self._pending.append((node.content, ESCAPE, Reason(reason.cause, reason.site, _BY_POINTER)))
