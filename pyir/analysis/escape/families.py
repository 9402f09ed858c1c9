"""Memory that may hold objects of several classes with virtual functions, as what a pointer to their base leads to.

Each such class keeps its base or its vtable pointer first, so that they all still start at one address, and C++ lets
code name the other fields only of a class that the object has. The node's shape is then an empty struct that stands
for the family. Whatever does not know of families finds no field and no size in it, and freezes it, and so all of them.
"""

from __future__ import annotations

from typing import Any

from ...ir import Alloca, ConstantInt, GetElementPtr, StructType
from ...ir.casting import strip
from .classes import VTABLE_POINTER
from .facts import Reason
from .graph import Graph, Node
from .library import behaviour_of, block_operation
from .pools import is_slot_address
from .program import callee_of
from .shapes import LEAF, is_filler
from .uses import Extent, Uses

_TWIN = "is a base whose padding at the end a derived class may use, or has two types in the IR"


class Families:
    def __init__(self, graph: Graph, uses: Uses) -> None:
        self._graph = graph
        self._facts = graph.facts
        self._shapes = graph.shapes
        self._uses = uses
        self._kin = graph.facts.families

    def _nodes(self) -> list[Node]:
        return [each for each in dict.fromkeys(map(Node.find, self._graph.family_nodes)) if each.shape in self._kin]

    def follow(self) -> bool:
        """Merges what is one memory, or must have one size, and says whether there was any."""
        if not self._kin:
            return False
        graph = self._graph
        pairs = []
        for node in self._nodes():
            for first, second in self._twins(self._kin[node.shape]):
                count = min(len(first.fields), len(second.fields))
                pairs += [(graph.field(node, first, i), graph.field(node, second, i)) for i in range(1, count)]
                for each in (first, second):
                    self._facts.freeze(each, Reason(_TWIN, self._facts.sites.get(each)))
        sized = [each for each in self._uses.extents if _constant_length(each)]
        nodes = {each.call: each.pointer.node for each in sized if each.pointer.node.find().shape in self._kin}
        pairs += [(nodes[each.call], each.pointer.node) for each in sized if each.call in nodes]
        pairs = [(first, second) for first, second in pairs if first.find() is not second.find()]
        for pair in pairs:
            graph.unify(*pair)
        return bool(pairs)

    def _twins(self, kin: dict[StructType, None]) -> list[tuple[StructType, StructType]]:
        """Two types for one class: with and without its last padding, or two that linking did not merge."""
        shapes = self._shapes
        bases = {each.fields[0] for each in kin}
        alike: dict[tuple[int, ...], list[StructType]] = {}
        for each in kin:
            alike.setdefault(tuple(shapes.layout.struct_layout(each).offsets), []).append(each)
        found = []
        for offsets, structs in alike.items():
            is_cut = any(shapes.size(each) % shapes.natural_align(each) for each in structs)
            if len(offsets) > 1 and (is_cut or structs[0].module.typed_pointers or any(map(_has_suffix, structs))):
                found += [(structs[0], each) for each in structs[1:]]
            shorter = [each for each in alike.get(offsets[:-1], ()) if each in bases]
            padded = [each for each in structs if is_filler(each.fields[-1]) and each.fields[0] not in shorter]
            if shorter and padded:
                found += [(padded[0], each) for each in (*shorter, *padded[1:])]
        return found

    def judge(self, vtables: set[Node], pooled: set[Node]) -> None:
        """Takes over the uses of each family that it can answer for."""
        graph, uses = self._graph, self._uses
        for pointer, graph.site in uses.vtable_reads:
            node = pointer.node.find()
            if node.shape not in self._kin and node.shape not in self._facts.polymorphic:
                graph.taint(node, "is given to dynamic_cast")
        if not self._kin:
            return
        virtual = set()
        for node in self._nodes():
            kin = self._kin[node.shape]
            largest = max(kin, key=lambda each: len(self._shapes.leading(each)))
            leaf = graph.view(node, LEAF)
            first = (leaf.members or {}).get(VTABLE_POINTER, leaf).find().content
            graph.site = self._facts.sites.get(largest)
            if first is not None and first.node.find() in vtables and not node.clashed:
                virtual.add(node)
            elif node.clashed or node in pooled or len(kin) > len(self._shapes.leading(largest)):
                graph.taint(node, "is used as more than one type")
        virtual -= pooled
        uses.excuse(lambda node, shape, site: self._is_element(node, shape, site, node in virtual))
        uses.excuse(lambda node, shape, site: node in pooled and shape is LEAF and is_slot_address(site))
        for node in pooled:
            node.stepped = False  # Any step but from slot to slot has given it up.
        uses.extents[:] = [each for each in uses.extents if not self._measure(each)]

    def _is_element(self, node: Node, shape: Any, site: Any, is_virtual: bool) -> bool:
        """C++ lets code step only through an array of the very class that it names. One of its size would work too."""
        is_named = isinstance(site, GetElementPtr) and self._shapes.of(site.source_type) is shape
        if not (is_virtual and is_named and shape is not LEAF):
            return False
        size = self._shapes.size(shape)
        return [each for each in self._kin[node.shape] if self._shapes.size(each) == size] == [shape]

    def _measure(self, extent: Extent) -> bool:
        """The size of one object becomes that of the largest class which fitted in it, whichever it is for."""
        node, size = extent.pointer.node.find(), _constant_length(extent)
        if node.shape not in self._kin or not size:
            return False
        kin = self._kin[node.shape]
        fitting = [each for each in kin if self._shapes.size(each) <= size]
        if extent.pointers:
            target = strip(extent.call.args[0])
            if isinstance(target, Alloca) and target.allocated_type in kin:
                fitting = [target.allocated_type]
                if self._shapes.size(target.allocated_type) != size:
                    return False
            elif node.stepped or _allocated_size(target) != size:
                return False
        elif node.stepped:
            return False
        if size not in map(self._shapes.size, fitting) and any(map(self._shapes.ends_in_array, fitting)):
            return False
        self._facts.object_sizes[extent.call, extent.lengths[0]] = fitting
        return True

    def freeze(self) -> None:
        """Passes on to the classes what froze the struct that stands for them."""
        for family, kin in self._kin.items():
            for reason in self._facts.frozen.get(family, ()):
                for each in kin:
                    self._facts.freeze(each, reason)


def _has_suffix(struct: StructType) -> bool:
    return struct.name.rpartition(".")[2].isdigit()


def _name_called(call: Any) -> str:
    callee = callee_of(call) if hasattr(call, "arg_count") else None
    return callee.name if callee is not None and callee.is_declaration else ""


def _constant_length(extent: Extent) -> int:
    """That of a fill, or of what the library allocates or frees; 0 for anything else."""
    name, length = _name_called(extent.call), extent.call.operands[extent.lengths[0]]
    known = block_operation(name) == "fill" if extent.pointers else behaviour_of(name) is not None
    return length.unsigned if known and len(extent.lengths) == 1 and isinstance(length, ConstantInt) else 0


def _allocated_size(call: Any) -> int | None:
    behaviour = behaviour_of(_name_called(call))
    is_plain = behaviour is not None and behaviour.result == "new" and behaviour.params in ("n", "n-")
    return call.args[0].unsigned if is_plain and isinstance(call.args[0], ConstantInt) else None
