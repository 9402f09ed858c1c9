"""Reads instructions into the graph. One that has no rule here lets its pointers escape."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...ir import ArrayType, CompoundConstant, ConstantInt, ConstantZero, StructType, Type
from ...ir.picking import with_operand
from ...ir.values import LocalValue
from ...spec.opcodes import VOLATILE as VOLATILE_FLAG
from ..aggregates import innermost_element, is_union
from .demands import BACK, EQUATE, ORDER, VOLATILE, WALK, Demands
from .facts import Reason
from .graph import Graph, Node, Origin, Pointer
from .idioms import initialising_geps
from .integers import Integers
from .lending import Lending
from .offsets import Offset, Offsets, is_accessed
from .overruns import Overruns
from .program import Frame, Program
from .shapes import LEAF, UNBOUNDED, is_from_c
from .symbols import Symbols
from .uses import Uses

TRACKED = ("pointer", "struct", "array")
RESULT = -1


def _decays(array: Any) -> bool:
    """Whether an array is used for its elements. The address of a first field itself may be cast back to the struct."""
    return all(user.opcode == "getelementptr" for user in array.users)


class Bodies:
    def __init__(self, graph: Graph, program: Program) -> None:
        self.graph = graph
        self.facts = graph.facts
        self.shapes = graph.shapes
        self.program = program
        self.demands = Demands(graph)
        self.integers = Integers(program)
        self.lending = Lending(graph, self.demands, program)
        self.uses = Uses(graph, self.demands, self.integers)
        self.overruns = Overruns(graph, self.demands, self.integers)
        self.offsets = Offsets(graph, self.demands, self.uses)
        self.symbols = Symbols(graph, self.demands, self.offsets, program)
        # The pointers for operands that are read more than once, since each reading of a constant makes a new one.
        self.kept: dict[tuple[Any, int, Frame], Pointer] = {}
        self.rules: dict[str, Callable[[Any, Frame], None]] = {
            "alloca": self._alloca,
            "load": self._load,
            "store": self._store,
            "atomicrmw": self._exchange,
            "cmpxchg": self._exchange,
            "getelementptr": self._gep,
            "bitcast": self._copy,
            "freeze": self._copy,
            "phi": self._copy,
            "select": self._copy,
            "icmp": self._compare,
            "ptrtoint": self._to_integer,
            "inttoptr": self._from_integer,
            "extractvalue": self._extract,
            "insertvalue": self._insert,
        }

    def read(self, frame: Frame) -> None:
        graph, rules, unknown = self.graph, self.rules, self.unknown
        self.facts.pointers.append(frame.pointers)
        with_constants = set(with_operand(frame.function, CompoundConstant))
        for instruction in self.program.bodies[frame.function]:
            graph.site = instruction
            for operand in instruction.operands if instruction in with_constants else ():
                if isinstance(operand, CompoundConstant) and operand.type.kind != "pointer":
                    self.symbols.escape(operand, "has its address or layout used in a constant expression")
            rules.get(instruction.opcode, unknown)(instruction, frame)

    def operand(self, user: Any, index: int, frame: Frame) -> Pointer:
        value = user.operands[index]
        pointer = frame.pointers.get(value)
        if pointer is not None:
            return pointer
        if isinstance(value, LocalValue):
            pointer = frame.pointers[value] = self.fresh(value.type)
            return pointer
        if value.type.kind == "pointer":
            kept = self.kept.get((user, index, frame))
            return kept or self.symbols.pointer(value, (user, index), self.program.is_as_written(frame.function))
        pointer = self.fresh(value.type)
        if value.operands:
            self.facts.aggregates[user, index] = None
            if any(each.kind == "pointer" for each in self._leaf_types(value.type)):
                self.graph.taint(pointer.node, "has its address in an aggregate constant")
        return pointer

    def _leaf_types(self, type: Type) -> list[Type]:
        structs = self.shapes.structs_in(type)
        return [innermost_element(each) for each in (type, *[field for struct in structs for field in struct.fields])]

    def fresh(self, type: Type) -> Pointer:
        return self.graph.pointer(None if type.kind == "pointer" else self.shapes.of(type))

    def define(self, value: Any, pointer: Pointer, frame: Frame) -> None:
        known = frame.pointers.setdefault(value, pointer)
        if known is not pointer:
            self.graph.flow(pointer, known)

    def get(self, node: Node, type: Type) -> Pointer | None:
        """The value that memory of this type holds, if it is a pointer or an aggregate."""
        if type.kind == "pointer":
            return self.graph.content(node.find())
        if self.shapes.of(type) is LEAF and innermost_element(type).kind != "pointer":
            node.find().as_number = self.graph.site
        return Pointer(node) if type.is_aggregate else None

    def put(self, node: Node, user: Any, index: int, frame: Frame) -> None:
        """Stores an operand."""
        value = user.operands[index]
        held = self.get(node, value.type)
        if held is None or isinstance(value, ConstantZero):
            return
        if value.type.kind == "pointer":
            self.graph.flow(self.operand(user, index, frame), held)
        else:
            self.graph.unify(self.operand(user, index, frame).node, node)

    def unknown(self, instruction: Any, frame: Frame, cause: str = "") -> None:
        for index, operand in enumerate(instruction.operands):
            if operand.type.kind in TRACKED:
                self.escape(instruction, index, frame, cause or f"is used by '{instruction.opcode}'")
        if instruction.type.kind in TRACKED:
            self.foreign(instruction, frame, cause or f"comes from '{instruction.opcode}'")

    def escape(self, user: Any, index: int, frame: Frame, cause: str) -> None:
        self.demands.escape(self.operand(user, index, frame), cause)

    def foreign(self, value: Any, frame: Frame, cause: str) -> None:
        pointer = self.fresh(value.type)
        self.graph.taint(pointer.node, cause)
        self.define(value, pointer, frame)

    def _alloca(self, alloca: Any, frame: Frame) -> None:
        self.define(alloca, self.graph.pointer(self.shapes.of(alloca.allocated_type)), frame)

    def access(self, access: Any, index: int, type: Type, frame: Frame) -> Node:
        pointer = self.operand(access, index, frame)
        if getattr(access.operands[index], "allocated_type", None) is type and not type.is_aggregate:
            return self.graph.view(pointer.node, LEAF)
        layout = self.shapes.layout
        size = self.shapes.size(type)
        self.demands.reach(pointer, layout.store_size_of(type) if size < UNBOUNDED else size)
        self.facts.claims.append((access, index, pointer))
        if access.flag_bits & VOLATILE_FLAG:
            self.keep_volatile(pointer)
        elif access.ordering:
            self.demands.keep_aligned(pointer, min(size, access.align or size))
            self.uses.pin(pointer, "starts with an atomic field that is reached without a GEP")
        return self.uses.typed(pointer, type, access, index, frame)

    def keep_volatile(self, pointer: Pointer) -> None:
        self.demands.add(pointer, VOLATILE)
        self.uses.pin(pointer, "is accessed volatile")

    def _load(self, load: Any, frame: Frame) -> None:
        held = self.get(self.access(load, 0, load.type, frame), load.type)
        if held is not None:
            self.define(load, held, frame)
            if load.has_metadata:
                self.facts.claims.append((load, RESULT, held))

    def _store(self, store: Any, frame: Frame) -> None:
        self.put(self.access(store, 1, store.operands[0].type, frame), store, 0, frame)

    def _exchange(self, instruction: Any, frame: Frame) -> None:
        type = instruction.operands[1].type
        self.access(instruction, 0, type, frame).as_number = instruction
        if type.kind == "pointer":
            for index in range(1, len(instruction.operands)):
                self.escape(instruction, index, frame, "has its address exchanged atomically")
        if instruction.type.kind in TRACKED:
            self.foreign(instruction, frame, "has its address exchanged atomically")

    def _copy(self, instruction: Any, frame: Frame) -> None:
        indices = range(instruction.opcode == "select", len(instruction.operands))
        if instruction.type.kind not in TRACKED or any(
            instruction.operands[index].type.kind not in TRACKED for index in indices
        ):
            self.unknown(instruction, frame)
        elif len(indices) == 1:
            self.define(instruction, self.operand(instruction, indices[0], frame), frame)
        else:
            result = self.fresh(instruction.type)
            self.define(instruction, result, frame)
            for index in indices:
                self.graph.flow(self.operand(instruction, index, frame), result)

    def _compare(self, compare: Any, frame: Frame) -> None:
        if compare.operands[0].type.kind != "pointer":
            return
        left, right = self.operand(compare, 0, frame), self.operand(compare, 1, frame)
        if not any(isinstance(each, ConstantZero) for each in compare.operands):
            self.graph.unify(left.node, right.node)
            for pointer in (left, right):
                self.demands.add(pointer, EQUATE if compare.predicate in ("eq", "ne") else ORDER)

    def _to_integer(self, cast: Any, frame: Frame) -> None:
        users = cast.users
        subtracted = all(
            user.opcode == "sub" and all(getattr(each, "opcode", "") == "ptrtoint" for each in user.operands)
            for user in users
        )
        if not subtracted or cast.operands[0].type.kind != "pointer":
            self.unknown(cast, frame, "has its address turned into an integer")
            return
        pointer = self.operand(cast, 0, frame)
        self.uses.subtract(pointer, users)
        # The difference may lead from either to the other. Each cast meets the other at the subtraction.
        for user in users:
            self.graph.unify(pointer.node, frame.pointers.setdefault(user, pointer).node)

    def _from_integer(self, cast: Any, frame: Frame) -> None:
        self.graph.has_made_pointer = True
        self.unknown(cast, frame)

    def _member_of(self, instruction: Any, frame: Frame) -> tuple[Pointer, Node, Type]:
        aggregate = self.operand(instruction, 0, frame)
        node, type = aggregate.node, instruction.operands[0].type
        self.facts.indexers[instruction] = None
        for index in instruction.indices:
            if isinstance(type, ArrayType):
                type = type.element
                continue
            if self.shapes.of(type) is LEAF:
                self.graph.taint(node, "sits in a union")
            node, type = self.graph.field(node, type, index), type.fields[index]
        return aggregate, node, type

    def _extract(self, instruction: Any, frame: Frame) -> None:
        _, node, type = self._member_of(instruction, frame)
        held = self.get(node, type)
        if held is not None:
            self.define(instruction, held, frame)

    def _insert(self, instruction: Any, frame: Frame) -> None:
        aggregate, node, _ = self._member_of(instruction, frame)
        self.put(node, instruction, 1, frame)
        self.define(instruction, aggregate, frame)

    def _gep(self, gep: Any, frame: Frame) -> None:
        type, operands = gep.source_type, gep.operands
        size = self.shapes.size(type)
        if gep.type.kind != "pointer" or size >= UNBOUNDED:
            cause = "is addressed through a vector of pointers, or by a scalable type"
            self.facts.freeze(type, Reason(cause, gep))
            self.unknown(gep, frame, cause)
            return
        if self._initialises(gep, frame):
            return
        pointer = self.operand(gep, 0, frame)
        count = 0 if len(operands) == 1 else operands[1].signed if isinstance(operands[1], ConstantInt) else None
        if count != 0:
            base, pointer = pointer, self.graph.pointer()
            self.overruns.indexed.append((base, operands[1], size, gep, frame))
            if count is not None and len(operands) == 2 and type is type.module.types.i8:
                self.offsets.pending.append(Offset(base, count, pointer, gep, shared=frame.shared))
            else:
                self.uses.step(base, pointer, type, count, len(operands) > 2 or is_accessed(gep))
                if count is None:
                    self.demands.reach(base, self.integers.loop_count(operands[1], gep, frame) * size)
        if len(operands) > 2:
            self.demands.reach(pointer, size)
            if count == 0 and isinstance(type, StructType):
                node = self.uses.typed(pointer, type, gep, 0, frame)
                if frame.function in self.lending.closed_methods:
                    pointer = self.lending.enclose(pointer, type)
            else:
                node = self.uses.exact(pointer, self.shapes.of(type))
            pointer = self._index(gep, pointer, node, frame)
        self.define(gep, pointer, frame)

    def _initialises(self, gep: Any, frame: Frame) -> bool:
        if gep in self.facts.initialisers:
            return True
        shape = self.shapes.of(gep.source_type)
        found = None if shape is LEAF or not shape.is_literal else initialising_geps(gep, self.shapes)
        if found is None or found[0] not in frame.pointers:
            return False
        alloca, offsets = found
        if any(each in self.facts.indexers or each in frame.pointers for each in offsets):
            return False
        for each, at in offsets.items():
            self.facts.initialisers[each] = alloca
            if at is not None:
                result = frame.pointers[each] = self.graph.pointer()
                self.offsets.pending.append(Offset(frame.pointers[alloca], at, result, each))
        return True

    def _index(self, gep: Any, pointer: Pointer, node: Node, frame: Frame) -> Pointer:
        """Follows a GEP's indices after the first."""
        type, operands = gep.source_type, gep.operands
        as_written = self.program.is_as_written(frame.function)
        may_leave = False
        for position in range(2, len(operands)):
            index = operands[position]
            if isinstance(type, StructType) and not is_union(type):
                self.facts.indexers[gep] = None
                number = index.value
                field = type.fields[number]
                named = as_written and len(operands) == 3 and is_from_c(type)
                # An optimiser may spell a byte offset, or the end of the field before, as the start of this one.
                may_leave = not as_written and (
                    self.shapes.size(innermost_element(field)) == 1 or self.shapes.may_continue_previous(type, number)
                )
                walkable = named and self.shapes.is_bounded_array(type, number) and (number > 0 or _decays(gep))
                textual = walkable or (named and is_union(field))
                node = self.graph.field(node, type, number)
                origin = Origin(pointer, [(type, number)], self.shapes.size(field), walkable, textual, not as_written)
                pointer = Pointer(node, origin)
                type = field
                continue
            base, pointer = pointer, Pointer(node)
            pointer.sources.append(base)
            if isinstance(type, StructType):
                self.graph.taint(node, "sits in a union")
                pointer.shift = self.shapes.layout.struct_layout(type).offsets[index.value]
                type = type.fields[index.value]
                continue
            count, type = type.count, type.element
            node.find().stepped = True
            if not isinstance(index, ConstantInt):
                self.overruns.indexed.append((base, index, self.shapes.size(type), gep, frame))
                self.demands.reach(base, self.integers.loop_count(index, gep, frame) * self.shapes.size(type))
                if count <= 1 or may_leave:
                    self.demands.add(base, WALK)
            elif index.signed < 0:
                self.demands.add(base, BACK)
            else:
                pointer.shift = index.signed * self.shapes.size(type)
            pointer.moved = not isinstance(index, ConstantInt) or index.value != 0
        return pointer
