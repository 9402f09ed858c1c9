"""Pools that build classes with virtual functions in the slots of an array of unions, and link the slots that are free.

The classes that are built there keep their layout, since a slot keeps its size. But nothing is lost of what they point
to if the pool sees no more of a slot than its link, which is not the vtable pointer whose place it takes.
"""

from __future__ import annotations

import re
from typing import Any

from ...ir import Alloca, ArrayType, GetElementPtr, Load, Store, Variable
from ...ir.casting import strip
from ..aggregates import is_union
from .facts import Reason
from .graph import Graph, Node, Pointer
from .shapes import LEAF, UNBOUNDED, fields_on, is_slots

_CONSTRUCTOR = re.compile(r"C[12][EI]")
_DESTRUCTOR = re.compile(r"D[012]Ev$")
_IN_POOL = "may be built in a slot of a pool, whose size is fixed"
_SPANS = "shares a pointer with a class that may be built across several slots of a pool"
_NO_POOL = "shares memory or pointers with plain data"


class Pools:
    def __init__(self, graph: Graph, builders: list[tuple[Pointer, Any]]) -> None:
        """`builders` has each store of a vtable pointer, with its object."""
        self._graph = graph
        self._facts = graph.facts
        self._shapes = graph.shapes
        self._builders = builders
        self._limits: dict[Node, int] = {}

    def judge(self) -> set[Node]:
        """Gives the families that lie in pools. One that shares memory with any other plain data is given up."""
        graph = self._graph
        nodes = {node.find(): site for node, site in graph.pooled if node.find().shape in self._facts.families}
        if not nodes:
            return set()
        links = {graph.view(node, LEAF): node for node in nodes}
        slots: dict[Node, set[int]] = {node: set() for node in nodes}
        wrong = self._misplaced(slots, links)
        for link, node in links.items():
            is_called = any(not isinstance(key, tuple) and key is not node.shape for key in node.members or ())
            if is_called or not slots[node] or (link.content is not None and link.content.node.find() is not node):
                wrong.add(node)
        for node, graph.site in nodes.items():
            if node in wrong:
                graph.taint(node, _NO_POOL)
                continue
            limit = max(slots[node])
            kin = self._facts.families[node.shape]
            padded = limit + max(map(self._shapes.natural_align, kin)) - 1
            fitting = [each for each in kin if self._shapes.size(each) <= padded]
            if self._largest_built(node) > limit or any(self._hides_link(node, each, slots[node]) for each in fitting):
                graph.taint(node, _SPANS)
                wrong.add(node)
                continue
            self._limits[node] = limit
            for each in sorted(kin, key=self._shapes.size):
                if each in fitting or not self._keep_room(each, padded):
                    self._facts.freeze(each, Reason(_IN_POOL, graph.site))
        return nodes.keys() - wrong

    def fits(self, node: Node, constructor: Any) -> bool:
        """Whether it builds a class that stays as it is, in a family whose other classes all keep room for that."""
        return _size_built(constructor) <= self._limits.get(node, 0)

    def _hides_link(self, node: Node, struct: Any, slots: set[int]) -> bool:
        """Whether, built across smaller slots, it would have a pointer to something else where one has its link."""
        layout = self._shapes.layout.struct_layout(struct)
        for index in range(1, len(struct.fields)):  # The first is the vtable pointer, or a base that is judged too.
            start, size = layout.offsets[index], layout.sizes[index]
            if any(slot and -start % slot < size for slot in slots):
                member = self._graph.field(node, struct, index)
                if member.shape is not LEAF or (member.content is not None and member.content.node.find() is not node):
                    return True
        return False

    def _keep_room(self, struct: Any, size: int) -> bool:
        """A larger class may be given to the pool too, so it keeps enough fields to hold whatever is built there."""
        for index, field in enumerate(struct.fields):
            shape = self._shapes.of(field)
            if size > 0 and (shape is LEAF or shape in self._facts.frozen):
                self._facts.kept_fields[struct, index] = self._graph.site
                size -= self._shapes.size(field)
        return size <= 0

    def _misplaced(self, slots: dict[Node, set[int]], links: dict[Node, Node]) -> set[Node]:
        """The families that also lie in something that is neither a class nor a slot. Notes the sizes of slots."""
        facts, wrong = self._facts, set()
        places: list[tuple[Node, Any]] = []
        for pointers in facts.pointers:
            places += [(pointers[each].node, each.allocated_type) for each in pointers if isinstance(each, Alloca)]
            places += [(pointers[each].node, each.value_type) for each in pointers if isinstance(each, Variable)]
        routes = (*facts.byte_offsets.values(), *[each.route for each in facts.addresses.values()])
        entered = {field for each in routes if each.rest for field in fields_on(each.struct, each.path)}
        for holder in facts.nodes:
            for key, member in (holder.members or {}).items():
                if key is not holder.shape:
                    is_whole = isinstance(key, tuple) and key not in entered
                    places.append((member, key[0].fields[key[1]] if is_whole else None))
        for place, type in places:
            node = place.find()
            if node in links:
                wrong.add(links[node])
            elif node in slots and is_slots(type):
                slots[node].add(self._shapes.size(type.element))
            elif node in slots and type not in facts.families[node.shape]:
                wrong.add(node)
        return wrong

    def _largest_built(self, node: Node) -> int:
        """The size of the largest class built in a slot. Clang gives it to `this`, short of any last padding."""
        sized = [
            (_size_built(store.function), pointer)
            for pointer, store in self._builders
            if pointer.node.find() is node and not _DESTRUCTOR.search(store.function.name)
        ]
        seen: set[Pointer] = set()
        for size, start in sorted(sized, key=lambda each: -each[0]):
            pending = [start]
            while pending:
                pointer = pending.pop()
                if pointer.origin is not None and is_slots(_field_of(pointer.origin.fields[-1])):
                    return size
                fresh = set(pointer.sources) - seen
                seen |= fresh
                pending += fresh
        return 0


def _size_built(function: Any) -> int:
    size = function.attributes.param(0).get("dereferenceable") if _CONSTRUCTOR.search(function.name) else None
    return size or UNBOUNDED


def _field_of(key: Any) -> Any:
    return key[0].fields[key[1]]


def is_slot_address(gep: Any) -> bool:
    """Whether a GEP finds an element of a field that is an array of unions, straight from that field."""
    if not isinstance(gep, GetElementPtr):
        return False
    if is_union(gep.source_type) and len(gep.operands) == 2:
        union, gep = gep.source_type, strip(gep.pointer)
        if isinstance(gep, Load) and isinstance(gep.pointer, Alloca):
            others = [each for each in gep.pointer.users if not isinstance(each, Load)]
            gep = others[0].value if len(others) == 1 and isinstance(others[0], Store) else None
        if not isinstance(gep, GetElementPtr) or not isinstance(gep.source_type, ArrayType):
            return False
        if gep.source_type.element is not union:
            return False
    field = gep.pointer
    fields = fields_on(field.source_type, field.operands[2:]) if isinstance(field, GetElementPtr) else []
    is_element = len(gep.operands) == 3 and is_slots(gep.source_type)
    return is_element and len(fields) == 1 and _field_of(fields[0]) is gep.source_type
