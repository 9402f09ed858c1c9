"""Carries what is done with a pointer back to the fields that it may come from, and spreads what escapes."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from typing import Any

from ...ir import ArrayType
from ...limits import MAX_MERGED_LINKS
from ..aggregates import innermost_element, is_union
from .facts import Reason
from .graph import Graph, Node, Origin, Pointer
from .overlays import overlaid_pointers
from .shapes import UNBOUNDED, is_slots

ESCAPE, WALK, BACK, TEXT, FREE, VOLATILE, ORDER, EQUATE, SUBTRACT = (1 << bit for bit in range(9))
# A distance depends on the pointer's place; it is used as bytes among structs; it is freed after a move.
DISTANCE, BYTES, MOVE_AND_FREE = (1 << bit for bit in range(9, 12))
AS_STRUCT = 1 << 12  # It is used as a struct where there may be bytes. After a move, that may be a header before them.
ALIGNED = 1 << 13  # Times the alignment.

_LEAVES_FIELD = "has a field whose address is used to walk beyond it"
_CAUSES = {
    WALK: _LEAVES_FIELD,
    BACK: "has a field whose address is moved backwards, as container_of does",
    TEXT: "is used as a string from an address that may mean the whole struct, or from a field that is no array",
    FREE: "is freed through the address of a field",
    VOLATILE: "is accessed volatile",
    ALIGNED: "has a field that must keep its alignment, for an atomic access or a copy by the ABI",
    ORDER: "has a field whose address is compared for order",
    EQUATE: "has fields whose addresses are compared",
    SUBTRACT: "has a field whose address is in a pointer difference",
}
_BY_FIELD = "a pointer to one of its fields"
_BY_POINTER = "memory or a function that holds a pointer to it"


def _has_elements(field: Any) -> bool:
    return isinstance(field, ArrayType) or is_union(field)


def _is_text(origin: Origin) -> bool:
    """Whether it is an array of bytes that the source names."""
    struct, index = origin.fields[-1]
    return origin.walkable and innermost_element(struct.fields[index]) is struct.module.types.i8


def _first_cause(field: Pointer, reason: Reason) -> Reason:
    """What is done with the address of a field that is mixed up with other types may be meant for any of them."""
    clash = field.node.find().clashed
    return reason if clash is None else clash.through(_BY_FIELD)


def _is_only_slots(struct: Any) -> bool:
    """Its first slot is then the struct itself, under any policy."""
    return len(struct.fields) == 1 and is_slots(struct.fields[0])


class Demands:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._pending: list[tuple[Pointer, int, Reason]] = []
        self._reaches: list[tuple[int, Pointer, Any]] = []
        self._texts: list[tuple[int, Pointer, Any]] = []
        self._compared: dict[Node, list[tuple[Origin, int, Reason]]] = {}

    def add(self, pointer: Pointer, demand: int) -> None:
        self._pending.append((pointer, demand, Reason(_CAUSES[demand], self._graph.site)))

    def keep_aligned(self, pointer: Pointer, align: int) -> None:
        """The pointer must stay a multiple of `align`, or of the power of two below it."""
        if align > 1:
            self._pending.append(
                (pointer, ALIGNED << align.bit_length() - 1, Reason(_CAUSES[ALIGNED], self._graph.site))
            )

    def text(self, pointer: Pointer, limit: int | None) -> None:
        """Notes that a string starts at the pointer, of which no more than `limit` bytes are accessed."""
        if limit is None:
            self.add(pointer, TEXT)
        else:
            self._texts.append((limit, pointer, self._graph.site))

    def escape(self, pointer: Pointer, cause: str) -> None:
        """Gives up on all that the pointer leads to, and on whatever holds that."""
        self._pending.append((pointer, ESCAPE, Reason(cause, self._graph.site)))

    def escape_late(self, pointers: list[Pointer], cause: str) -> None:
        """As `escape`, once all else is settled."""
        for pointer in pointers:
            self.escape(pointer, cause)
        self._drain()

    def misuse(self, pointer: Pointer, reason: Reason, as_bytes: bool) -> None:
        """Gives up on a pointer that is used as another shape than its class has. A byte array can bear bytes."""
        self._pending.append((pointer, BYTES if as_bytes else ESCAPE, reason))

    def view_among_bytes(self, pointer: Pointer, reason: Reason) -> None:
        """Notes that a pointer is used as a struct, though its class has other shapes too."""
        self._pending.append((pointer, AS_STRUCT, reason))

    def reach(self, pointer: Pointer, size: int) -> None:
        """Notes that so many bytes are accessed from the pointer on."""
        self._reaches.append((size, pointer, self._graph.site))

    def settle(self) -> None:
        """Draws every consequence. Nothing may be unified afterwards."""
        overlaid = overlaid_pointers(self._graph)
        self._reaches.sort(key=lambda each: -each[0])
        for size, pointer, site in self._reaches:
            if size > pointer.reach:
                self._spread_reach(pointer, size, site)
        self._spread_texts()
        for node in self._graph.facts.nodes:
            if node.content is not None and node.as_number is not None:
                reason = Reason("has its address kept where it is also accessed as a number", node.as_number)
                self._pending.append((node.content, ESCAPE, reason))
                self._graph.has_made_pointer = True
        self._graph.has_made_pointer |= bool(self._graph.mixed)
        for node, reason in self._graph.mixed:
            self._taint(node, reason, explains=False)
        self._pending += [(pointer, ESCAPE, reason.through(_BY_POINTER)) for pointer, reason in overlaid]
        self._drain()
        self._judge_comparisons()
        self._drain()

    def _judge_comparisons(self) -> None:
        """The end of an array is the start of whichever field comes next."""
        for node, origins in self._compared.items():
            fields = {each.fields[-1] for each, _, _ in origins}
            counts = Counter([struct for struct, _ in fields])
            with_arrays = {struct for struct, index in fields if _has_elements(struct.fields[index])}
            for origin, demand, reason in origins:
                struct = origin.fields[-1][0]
                is_lone = bool(with_arrays) and struct not in self._with_neighbours
                meets = struct in with_arrays and counts[struct] > 1 if is_lone else with_arrays and len(fields) > 1
                if meets or (origin.maybe_end and node.stepped):
                    self._pending.append((origin.parent, ESCAPE, reason))
                elif demand == SUBTRACT and not is_lone:
                    self._graph.facts.freeze(struct, reason)
                    self._pending.append((origin.parent, DISTANCE, reason))
                elif with_arrays and not is_lone and self._graph.shapes.size(struct) == origin.room:
                    # The array fills its struct, so it ends where the same array of a neighbouring struct may start.
                    self._pending.append((origin.parent, DISTANCE, reason))

    @cached_property
    def _with_neighbours(self) -> set[Any]:
        """The structs that are ever an element or a member. Nothing lies at a fixed distance from any other."""
        facts = self._graph.facts
        routes = (*facts.byte_offsets.values(), *[each.route for each in facts.addresses.values()])
        found: set[Any] = {each.struct for each in routes if each.element}
        # A base is no member of a family's node, but has its derived class's fields after it.
        found |= facts.polymorphic
        for node in facts.nodes:
            if node.stepped:
                found.add(node.shape)
            for key in node.members or ():
                if isinstance(key, tuple):
                    found.add(facts.shapes.of(key[0].fields[key[1]]))
        return found.union(*[facts.families.get(each, ()) for each in found])

    def _spread_texts(self) -> None:
        seen: set[Pointer] = set()
        for limit, start, site in sorted(self._texts, key=lambda each: -each[0]):
            pending = [start]
            while pending:
                pointer = pending.pop()
                if pointer not in seen:
                    seen.add(pointer)
                    if pointer.shift or (pointer.origin is not None and limit > pointer.origin.room):
                        self._pending.append((pointer, TEXT, Reason(_CAUSES[TEXT], site)))
                    pending += pointer.sources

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
                self._pending.append((origin.parent, ESCAPE, _first_cause(pointer, reason)))
            pending.extend([(source, min(size + pointer.shift, UNBOUNDED)) for source in pointer.sources])

    def _drain(self) -> None:
        # In order of discovery, so that a struct's first reason is a direct one.
        while self._pending or self._graph.taints:
            pending, self._pending = self._pending, []
            taints, self._graph.taints = self._graph.taints, []
            for pointer, demand, reason in pending:
                if demand & (ESCAPE | BYTES):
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
                if demand == FREE and pointer.moved:
                    self._pending.append((pointer, MOVE_AND_FREE, reason))
                elif demand == AS_STRUCT and pointer.moved:
                    self._pending.append((pointer, ESCAPE, reason))
                elif demand != BACK or not pointer.moved:
                    pending.extend(pointer.sources)

    def _judge(self, pointer: Pointer, origin: Origin, demand: int, reason: Reason) -> None:
        """Decides whether a field can bear what is done with its address."""
        node = pointer.node.find()
        if demand >= ALIGNED and self._keeps_alignment(origin, demand // ALIGNED, reason.site):
            self._pending.append((origin.parent, demand, reason))
        elif demand == VOLATILE or demand >= ALIGNED:
            self._graph.facts.freeze(origin.fields[0][0], reason)
            self._pending.append((origin.parent, VOLATILE, reason))
        elif demand in (FREE, MOVE_AND_FREE) and len(origin.fields) == 1 and _is_only_slots(origin.fields[0][0]):
            self._pending.append((origin.parent, demand, reason))
        elif demand == EQUATE or (demand & (ORDER | SUBTRACT) and origin.walkable):
            self._compared.setdefault(node, []).append((origin, demand, reason))
        elif not (
            (demand == WALK and origin.walkable and not node.clashed)
            or (demand & (WALK | BYTES) and _is_text(origin))
            or demand == AS_STRUCT
            or (demand == FREE and self._is_small_buffer(origin))
            or (demand == MOVE_AND_FREE and self._is_small_buffer(origin) and self._stays_within(node, origin))
            or (demand == TEXT and origin.textual)
            or (demand == BACK and not origin.at_start)
        ):
            self._pending.append(
                (
                    origin.parent,
                    ESCAPE,
                    reason.through(_BY_FIELD) if demand == ESCAPE else _first_cause(pointer, reason),
                )
            )

    def _keeps_alignment(self, origin: Origin, align: int, site: Any) -> bool:
        """A struct that is packed though its fields are aligned, as clang's classes are, need not stay packed."""
        shapes, (struct, index) = self._graph.shapes, origin.fields[-1]
        field = struct.fields[index]
        needed = [each for each, _ in origin.fields]
        if self._alignment_of(origin) < align:
            needed += shapes.structs_in(field)
            if shapes.natural_align(field) < align or not all(shapes.is_loose(each) for each in needed if each.packed):
                return False
        self._graph.facts.need_alignment.update(dict.fromkeys(needed, site))
        return True

    def _is_small_buffer(self, origin: Origin) -> bool:
        """An array that is not at the start of its struct starts no allocation, so it is never what is freed."""
        struct, index = origin.fields[-1]
        return origin.walkable and self._graph.shapes.layout.struct_layout(struct).offsets[index] > 0

    def _stays_within(self, node: Node, origin: Origin) -> bool:
        """For a pointer into an array of a struct that is frozen anyway: whether nothing shows it to leave.

        As a number it could be moved anywhere, and then be made a pointer again, or be used to load one.
        """
        is_plain = node.content is None and not node.clashed and not self._graph.has_made_pointer
        return is_plain and origin.walkable and origin.parent.node.find().clashed is not None

    def _alignment_of(self, origin: Origin) -> int:
        """What the field's offset is a multiple of in any order of fields."""
        struct, index = origin.fields[-1]
        packed = any(each.packed for each, _ in origin.fields)
        return 1 if packed else self._graph.shapes.layout.align_of(struct.fields[index])

    def _taint(self, start: Node, reason: Reason, explains: bool = True) -> None:
        """A struct that is frozen already gains the reason only if it `explains` something, and is not a mere echo."""
        if explains and not start.find().clashed:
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
