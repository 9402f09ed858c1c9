"""Uses of pointers as some type. They are judged last, once each class of memory has its final shape."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ...ir import ConstantInt, StructType, Type
from ..aggregates import innermost_element, is_union
from .demands import BACK, SUBTRACT, WALK, Demands
from .facts import Operand, Reason, Route
from .graph import Graph, Node, Pointer
from .integers import Integers
from .program import Frame
from .shapes import LEAF

AS_BYTES = "is addressed as bytes or as an array of another type"
_SUBTRACTED = "has its address in a pointer difference"
_PARTLY = "is partly copied or cleared, or by a length that is not known to be a multiple of its size"
_ODD_SIZE = "is allocated with a size that is not known to be a multiple of its own"


class Extent(NamedTuple):
    """Memory that a call allocates, frees, copies or fills. Its length is the product of the `lengths` operands."""

    call: Any
    frame: Frame
    pointer: Pointer
    lengths: list[int]
    pointers: list[int]  # Empty for a whole allocation.


_Length = tuple[Any, int, Frame]
# An extent, its struct, the operands that could scale it, and those of them that are multiples of the struct's size.
_Judged = tuple[Extent, StructType | None, list[_Length], list[_Length]]


def _first_call(extent: Extent) -> Any:
    """An allocation's size is decided by the caller of its wrappers, and not by the line that they all share."""
    call, frame = extent.call, extent.frame
    while frame.caller is not None and not extent.pointers and frame.call.type.kind == "pointer":
        if not any(each.type.kind == "integer" for each in frame.call.args):
            break
        call, frame = frame.call, frame.caller
    return call


class Uses:
    def __init__(self, graph: Graph, demands: Demands, integers: Integers) -> None:
        self._graph = graph
        self._facts = graph.facts
        self._shapes = graph.shapes
        self._demands = demands
        self._integers = integers
        self._typed: list[tuple[Pointer, Type, Any, int, bool]] = []
        self._exact: list[tuple[Pointer, Any, str, Any]] = []
        self._pinned: list[tuple[Pointer, Reason]] = []
        self._divisions: list[tuple[Pointer, Any]] = []
        self._seen_as: dict[Operand, Any] = {}
        self.extents: list[Extent] = []
        # Each value that is used as a struct, where its class has other shapes too.
        self.clashing: list[tuple[Any, Any]] = []
        # Each pointer whose vtable the library looks for, with the call.
        self.vtable_reads: list[tuple[Pointer, Any]] = []

    def typed(self, pointer: Pointer, type: Type, user: Any, index: int, frame: Frame) -> Node:
        """An operand is used as a `type`, which may be what leads a struct. Gives the node of that type."""
        self._typed.append((pointer, type, user, index, frame.shared))
        return self._graph.view(pointer.node, self._shapes.of(type))

    def exact(self, pointer: Pointer, shape: Any, cause: str = AS_BYTES) -> Node:
        """The pointer is used in a way that is right only if it points to just this shape."""
        self._exact.append((pointer, shape, cause, self._graph.site))
        return self._graph.view(pointer.node, shape)

    def pin(self, pointer: Pointer, cause: str) -> None:
        """Keeps the layout of what the pointer points to, though its contents are understood."""
        self._pinned.append((pointer, Reason(cause, self._graph.site)))

    def subtract(self, pointer: Pointer, differences: list[Any]) -> None:
        """The distance between two structs is harmless if it is only divided by their size, which can be scaled."""
        self._demands.add(pointer, SUBTRACT)
        divisions = [user for each in differences for user in each.users]
        if not all(each.opcode == "sdiv" and isinstance(each.operands[1], ConstantInt) for each in divisions):
            self.pin(pointer, _SUBTRACTED)
        else:
            self._divisions += [(pointer, each) for each in divisions]

    def step(self, base: Pointer, result: Pointer, type: Type, count: int | None, accessed: bool) -> None:
        """`result` is `count` elements on from `base`."""
        self.exact(base, self._shapes.of(type)).stepped = True
        self._demands.add(base, WALK)
        if count is not None and count < 0:
            self._demands.add(base, BACK)
        elif count is not None:
            self._demands.reach(base, (count + accessed) * self._shapes.size(type))
        result.moved = True
        result.advance = (count or 0) * self._shapes.size(type)
        self._graph.flow(base, result)

    def excuse(self, is_right: Callable[[Node, Any, Any], bool]) -> None:
        """Drops the exact uses that are right though the node has another shape. It is given node, shape and site."""
        self._exact = [each for each in self._exact if not is_right(each[0].node.find(), each[1], each[3])]

    def judge(self) -> None:
        graph = self._graph
        for pointer, shape, cause, site in self._exact:
            graph.site = site
            node = pointer.node.find()
            if node.shape is not shape:
                self._demands.misuse(pointer, node.clashed or Reason(cause, site), as_bytes=shape is LEAF)
            elif node.clashed and shape is not LEAF:
                self._demands.view_among_bytes(pointer, node.clashed)
        for pointer, reason in self._pinned:
            node = pointer.node.find()
            if not node.clashed:  # Its structs are frozen, and which of them is meant here is not known.
                self._facts.freeze(node.shape, reason)
        for pointer, type, user, index, shared in self._typed:
            node = pointer.node.find()
            shape = self._shapes.of(type)
            kin = self._facts.families.get(node.shape)
            if shared:
                self._agree(user, index, LEAF if kin or node.shape in self._facts.polymorphic else node.shape)
            if node.clashed and shape is type:
                self.clashing.append((user.operands[index], shape))
                self._demands.view_among_bytes(pointer, node.clashed)
            elif node.clashed:
                graph.mixed.append((node, node.clashed))
            elif kin:
                if shape not in kin and type.kind != "pointer":
                    graph.site = user
                    graph.taint(node, "is read or written as another type")
            elif node.shape is not shape:
                graph.site = user
                self._lead(node, type, user, index)
        self._judge_extents()
        self._judge_divisions()

    def _judge_divisions(self) -> None:
        for pointer, division in self._divisions:
            node = pointer.node.find()
            self._agree(division, 1, node.shape)
            if isinstance(node.shape, StructType) and not node.clashed:
                size, divisor = self._shapes.size(node.shape), division.operands[1].value
                if 0 < size <= divisor and divisor % size == 0:
                    self._facts.sizes[division, 1] = node.shape
                else:
                    self._facts.freeze(node.shape, Reason(_SUBTRACTED, division))

    def _agree(self, user: Any, index: int, shape: Any) -> None:
        """A helper has one body, so an operand that needs adjusting must need the same for every caller."""
        other = self._seen_as.setdefault((user, index), shape)
        if other is not shape:
            for each in (shape, other):
                self._facts.freeze(each, Reason("is accessed by a function that is also given other types", user))

    def _lead(self, node: Node, type: Type, user: Any, index: int) -> None:
        shape = self._shapes.of(type)
        path, field = self._shapes.leading_path(node.shape, shape)
        size, leaf = self._shapes.layout.store_size_of, innermost_element(field)
        if self._shapes.size(type) > self._shapes.size(field) and not (
            self._shapes.layout.is_sized(type) and size(type) <= self._shapes.size(field)
        ):
            self._graph.taint(node, "has several fields accessed as one value, as when the ABI passes it in registers")
        elif shape is LEAF and not is_union(leaf) and size(type) < size(leaf):
            self._graph.taint(node, "is read or written as another type")
        else:
            self._facts.leading[user, index] = Route(node.shape, 0, path)

    def _judge_extents(self) -> None:
        chosen: dict[Operand, StructType] = {}
        judged: list[_Judged] = []
        for extent in self.extents:
            self._graph.site = extent.call
            struct = self._unit(extent)
            if struct is None and not extent.frame.shared:
                judged.append((extent, None, [], []))
                continue
            operands = [
                each
                for index in extent.lengths
                for each in self._integers.length_operands(extent.call, index, extent.frame)
            ]
            fitting = [] if struct is None else [each for each in operands if self._counts(each, struct)]
            if extent.pointers and len(operands) > 1 and self._may_be_one_byte(extent):
                fitting = [each for each in fitting if self._is_never_none(each)]
            judged.append((extent, struct, operands, fitting))
            if struct is None:
                continue
            if fitting:
                # The outermost call is the one least likely to be shared with other types.
                user, index, _ = min(reversed(fitting), key=lambda each: each[2].shared)
                chosen.setdefault((user, index), struct)
                self._check_tail(extent, struct, fitting)
            elif not extent.pointer.node.find().clashed:
                self._facts.freeze(struct, Reason(_PARTLY if extent.pointers else _ODD_SIZE, _first_call(extent)))
        self._check_agreement(judged, chosen)
        self._facts.sizes = chosen
        for (user, index), struct in chosen.items():
            for call in self._integers.calls_trusted(user, index):
                if call in self._graph.callees:  # If it may also call unknown code, that would see the size.
                    self._graph.attach(self._graph.callees[call]).node.shape = struct

    def _check_agreement(self, judged: list[_Judged], chosen: dict[Operand, StructType]) -> None:
        """Each length that is scaled must be so for every reading of it, and only once."""
        scaled = [[each for each in operands if each[:2] in chosen] for _, _, operands, _ in judged]
        # Memory that nothing looks into, as in a reading with no callers, can bear any size if all its sizes agree.
        unused: dict[Node, set[StructType | None]] = {}
        for (extent, *_), operands in zip(judged, scaled):
            if (node := extent.pointer.node.find()).shape is None:
                is_whole = len(operands) == 1 and self._counts(operands[0], chosen[operands[0][:2]])
                unused.setdefault(node, set()).add(chosen[operands[0][:2]] if is_whole else None)
        for (extent, struct, _, fitting), operands in zip(judged, scaled):
            node, units = extent.pointer.node.find(), [chosen[each[:2]] for each in operands]
            if units and unused.get(node) == {units[0]}:
                self._graph.attach(node).node.shape = units[0]
            elif units and (units != [struct] or operands[0] not in fitting):
                for each in units if node.clashed else (struct, *units):
                    self._facts.freeze(each, Reason("has a size that also measures something else", extent.call))

    def _counts(self, operand: tuple[Any, int, Frame], struct: StructType) -> bool:
        user, index, frame = operand
        size = self._shapes.size(struct)
        return size > 0 and self._integers.divisor(user.operands[index], frame) % size == 0

    def _may_be_one_byte(self, extent: Extent) -> bool:
        """One byte in place of none is harmless to allocate, but to copy or fill it is to use the first field."""
        return 1 in self._integers.constants(extent.call.operands[2], extent.frame)[0]

    def _is_never_none(self, operand: tuple[Any, int, Frame]) -> bool:
        user, index, frame = operand
        lengths, known = self._integers.constants(user.operands[index], frame)
        return known and 0 not in lengths

    def _check_tail(self, extent: Extent, struct: StructType, fitting: list[tuple[Any, int, Frame]]) -> None:
        """Room for several, where only one is used, may be room for its last field to run on."""
        if extent.pointer.node.find().stepped or extent.pointers or not self._shapes.ends_in_array(struct):
            return
        one = ({self._shapes.size(struct)}, True)
        if all(self._integers.constants(user.operands[index], frame) != one for user, index, frame in fitting):
            self._facts.freeze(struct, Reason("ends in an array that may run on into extra room", extent.call))

    def _unit(self, extent: Extent) -> StructType | None:
        """The struct that the length must be a multiple of. A short copy or fill may be of a leading member."""
        node = extent.pointer.node.find()
        outer = node.shape
        if extent.frame.shared and extent.pointers:
            lengths, known = self._integers.constants(extent.call.operands[2], extent.frame)
            short = isinstance(outer, StructType) and known and max(lengths) < self._shapes.size(outer)
            self._agree(extent.call, 0, outer if short else None)
        if not isinstance(outer, StructType):
            return None
        lengths, known = self._integers.constants(extent.call.operands[extent.lengths[0]], extent.frame)
        if not extent.pointers or not known or len(lengths) > 1 or not 0 < max(lengths) < self._shapes.size(outer):
            return outer
        (length,) = lengths
        for shape in self._shapes.leading(outer):
            path, field = self._shapes.leading_path(outer, shape)
            if length <= self._shapes.size(field) and length % (self._shapes.size(innermost_element(field)) or 1) == 0:
                for index in extent.pointers:
                    self._facts.leading[extent.call, index] = Route(outer, 0, path)
                return None if shape is LEAF else shape
        return outer
