"""Carries the types of given signatures into the code, so that a value has the type that its users want."""

from __future__ import annotations

from collections import deque
from typing import Any

from ...analysis.pointee.members import has_fields
from ...ir import (
    Alloca,
    Argument,
    CallBase,
    Constant,
    ConstantAggregate,
    Flag,
    Function,
    GetElementPtr,
    GlobalValue,
    Instruction,
    Load,
    Module,
    PointerType,
    Return,
    Store,
    StructType,
    Type,
    Value,
    Variable,
)
from ...ir.casting import is_bitcast, is_zero_offset, strip
from ...limits import MAX_RECURSION
from .pointee_choice import PointeeChoice, field_of, required_pointee
from .signatures import is_same_but_for_pointees

# A pointer, or (function,) for its result, or (struct, index) for the pointer in a field.
Node = Any


def flow_from(
    module: Module, given: dict[GlobalValue, Type], shared: dict[StructType, StructType], choice: PointeeChoice
) -> dict[Node, Type]:
    """The pointee of each node that a given type reaches; the nearest wins. `shared` are structs with given fields."""
    flow = _Flow(choice, given)
    for function in module.functions:
        for instruction in function.instructions:
            flow.read(instruction)
    for symbol, type in given.items():
        flow.settle(symbol, type)
    for struct, model in shared.items():
        for index, field in enumerate(model.fields):
            flow.offer_pointer((struct, index), field)
    return flow.spread()


def _is_vague(pointee: Type) -> bool:
    while isinstance(pointee, PointerType) and pointee.pointee is not None:
        pointee = pointee.pointee
    return pointee is pointee.module.types.i8


def _bare(value: Value) -> Any:
    """The global under a constant that only gives it another type."""
    return strip(value, lambda each: is_bitcast(each) or is_zero_offset(each)) if isinstance(value, Constant) else value


def _pointer_type(node: Node) -> Any:
    if not isinstance(node, tuple):
        return node.type
    return node[0].function_type.result if len(node) == 1 else node[0].fields[node[1]]


class _Flow:
    def __init__(self, choice: PointeeChoice, given: dict[GlobalValue, Type]) -> None:
        self._choice = choice
        self._given = given
        self._copies: dict[Node, list[Node]] = {}
        self._contents: dict[Node, list[Node]] = {}  # What is loaded from an address, or stored there.
        self._addresses: dict[Node, list[Node]] = {}
        self._pointees: dict[Node, Type] = {}
        self._pending: deque[Node] = deque()

    def read(self, instruction: Instruction) -> None:
        operands = instruction.operands
        if isinstance(instruction, Load):
            self._hold(instruction.pointer, instruction)
        elif isinstance(instruction, Store):
            self._hold(instruction.pointer, instruction.value)
        elif isinstance(instruction, GetElementPtr):
            if (field := field_of(instruction)) is not None:
                self._hold(instruction, field)
            elif isinstance(instruction.source_type, PointerType):
                self._copy(instruction, operands[0])
        elif isinstance(instruction, Return) and operands:
            self._copy((instruction.function,), operands[0])
        elif isinstance(instruction, CallBase) and (callee := instruction.called_function) is not None:
            self._copy((callee,), instruction)
            for parameter, argument in zip(callee.args, operands):
                self._copy(parameter, _bare(argument))
        elif instruction.opcode in ("phi", "select", "freeze", "bitcast", "addrspacecast"):
            for operand in operands:
                self._copy(instruction, operand)

    def _copy(self, one: Node, other: Node) -> None:
        if self._is_node(one) and self._is_node(other):
            self._copies.setdefault(one, []).append(other)
            self._copies.setdefault(other, []).append(one)

    def _hold(self, address: Value, held: Node) -> None:
        if self._is_node(address) and self._is_node(held):
            self._contents.setdefault(address, []).append(held)
            self._addresses.setdefault(held, []).append(address)

    @staticmethod
    def _is_node(node: Node) -> bool:
        """Other constants take any type at no cost."""
        is_plain = isinstance(node, Constant) and not isinstance(node, (Function, Variable))
        return not is_plain and isinstance(_pointer_type(node), PointerType)

    def settle(self, node: Node, pointee: Type) -> None:
        self._pointees[node] = pointee
        self._pending.append(node)
        if isinstance(node, Function):
            for place, type in zip(((node,), *node.args), pointee.subtypes):
                if isinstance(type, PointerType):
                    self.settle(place, type.subtypes[0])

    def offer_pointer(self, node: Node, pointer: Type) -> None:
        if isinstance(pointer, PointerType) and pointer.address_space == _pointer_type(node).address_space:
            self._offer(node, pointer.subtypes[0])

    def _offer(self, node: Node, pointee: Type) -> None:
        if node not in self._pointees and not _is_vague(pointee) and self._can_take(node, pointee):
            self.settle(node, pointee)

    def _can_take(self, node: Node, pointee: Type) -> bool:
        """What other modules define stays as it is, and so does what the code itself knows to be a struct."""
        owner = node[0] if isinstance(node, tuple) else node.function if isinstance(node, Argument) else node
        if isinstance(owner, GlobalValue) and (owner.is_declaration or owner.name == "main" or owner in self._given):
            return False
        for argument in node.args if isinstance(node, Function) else [node] * isinstance(node, Argument):
            if "swifterror" in argument.attributes or required_pointee(argument.attributes, argument.module):
                return False
        if isinstance(node, Alloca) and node.flags & Flag.SWIFTERROR:
            return False
        if isinstance(node, (Alloca, GlobalValue, GetElementPtr)):
            own = _own_type(node)
            if not isinstance(node, GetElementPtr) or isinstance(own, PointerType):
                return not has_fields(own) and is_same_but_for_pointees(own, pointee)
        if (stated := _pointer_type(node).pointee) is not None:
            return _is_vague(stated)
        inferred = None if isinstance(node, tuple) else self._choice.of(node)
        return inferred is None or not has_fields(inferred)

    def spread(self) -> dict[Node, Type]:
        while self._pending:
            node = self._pending.popleft()
            pointee = self._pointees[node]
            for other in self._copies.get(node, ()):
                self._offer(other, pointee)
            for held in self._contents.get(node, ()):
                self.offer_pointer(held, pointee)
            for address in self._addresses.get(node, ()) if pointee.depth < MAX_RECURSION else ():
                self._offer(address, pointee.module.types.pointer(pointee, _pointer_type(node).address_space))
            if isinstance(node, Variable) and node.initializer is not None:
                self._initialise(node.initializer, pointee)
        return self._pointees

    def _initialise(self, initializer: Value, type: Type) -> None:
        """The functions in a table take the types of its entries."""
        seen, pending = set(), [(initializer, type)]
        while pending:
            value, type = pair = pending.pop()
            if pair not in seen:
                seen.add(pair)
                if isinstance(value, ConstantAggregate):
                    repeats = 1 if isinstance(type, StructType) else len(value.operands)
                    pending.extend(zip(value.operands, type.subtypes * repeats))
                elif self._is_node(symbol := _bare(value)):
                    self.offer_pointer(symbol, type)


def _own_type(node: Alloca | GlobalValue | GetElementPtr) -> Type:
    if isinstance(node, GlobalValue):
        return node.value_type
    return node.allocated_type if isinstance(node, Alloca) else node.source_type
