"""Pointers that can only point into an object whose type the IR states."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...ir import (
    Alloca,
    Argument,
    CallBase,
    ConstantZero,
    Function,
    Load,
    Phi,
    PointerType,
    Poison,
    Return,
    Select,
    Store,
    Undef,
    Value,
    Variable,
)
from .evidence import object_type
from .members import Members
from .model import Evidence, Pointee
from .pointers import cast_source, gep_linear, gep_source


class _State(NamedTuple):
    pointee: Pointee
    array: tuple[int, int] | None = None  # The start and element size of an array at whose unknown element it points.


class _Input(NamedTuple):
    source: Any  # A value, or (function,) for its result, or (slot,) for what a slot holds.
    step: str = ""
    distance: int = 0
    stride: int = 0


def _direct_calls(function: Function) -> list[CallBase] | None:
    """Every call of a function that nothing else can call."""
    calls = []
    for use in function.uses:
        if not (isinstance(use.user, CallBase) and use.is_callee and use.user.called_function is function):
            return None
        calls.append(use.user)
    return calls if function.is_local else None


class Prover:
    def __init__(self, members: Members) -> None:
        self._members = members
        self._states: dict[Any, _State | None] = {}  # None: not provable. Absent once solved: only ever null.
        self._solved: set[Any] = set()

    def prove(self, value: Value) -> Pointee | None:
        if value not in self._solved:
            self._solve(value)
        state = self._states.get(value)
        return state.pointee if state else None

    def _solve(self, goal: Value) -> None:
        """Finds all that the goal depends on, then assumes the best of each cycle until shown otherwise."""
        states = self._states
        readers: dict[Any, list[tuple[Any, _Input]]] = {}
        pending: list[Any] = [goal]
        while pending:
            node = pending.pop()
            if node in self._solved:
                continue
            self._solved.add(node)
            found = self._object(node) or self._inputs(node)
            if isinstance(found, list):
                for each in found:
                    readers.setdefault(each.source, []).append((node, each))
                    pending.append(each.source)
            else:
                states[node] = found and _State(found)
        pending = [node for node in readers if node in states]
        while pending:
            node = pending.pop()
            for reader, edge in readers.get(node, ()):
                new = self._move(states[node], edge)
                if reader in states:
                    new = self._join(states[reader], new)
                    if new == states[reader]:
                        continue
                states[reader] = new
                pending.append(reader)

    def _object(self, node: Any) -> Pointee | None:
        if isinstance(node, Alloca):
            return Pointee(node.allocated_type, 0, Evidence.ALLOCA, node, is_proof=True)
        if isinstance(node, Variable) and not node.is_declaration:
            return Pointee(node.value_type, 0, Evidence.GLOBAL, node, is_proof=True)
        if isinstance(node, Argument) and (type := object_type(node)) is not None:
            return Pointee(type, 0, Evidence.ATTRIBUTE, node, is_proof=True)
        return None

    def _inputs(self, node: Any) -> list[_Input] | None:
        """All that a node's value can come from; None if that is not known."""
        if isinstance(node, tuple):
            return self._returned(node[0]) if isinstance(node[0], Function) else self._stored(node[0])
        if not isinstance(node.type, PointerType):
            return None
        if isinstance(node, (ConstantZero, Undef, Poison)):
            return []
        if (source := cast_source(node)) is not None:
            return [_Input(source)]
        if gep_source(node) is not None:
            offset = gep_linear(node, self._members)
            if offset is None or isinstance(node.operands[0], ConstantZero):
                return None
            return [_Input(node.operands[0], "index" if offset.terms else "", offset.constant, offset.stride)]
        if isinstance(node, Phi):
            return [_Input(operand, "phi") for operand in node.operands]
        if isinstance(node, Select):
            return [_Input(operand, "select") for operand in node.operands[1:]]
        if isinstance(node, Load) and isinstance(node.pointer, (Alloca, Variable)):
            return [_Input((node.pointer,), "memory")]
        if isinstance(node, Argument) and (calls := _direct_calls(node.function)) is not None:
            return [_Input(call.args[node.index], "call") for call in calls]
        if isinstance(node, CallBase) and (callee := node.called_function) is not None:
            return [_Input((callee,), "call")]
        return None

    def _returned(self, function: Function) -> list[_Input] | None:
        if not function.is_local or function.is_declaration or "naked" in function.attributes.function:
            return None
        ends = [block.terminator for block in function.blocks]
        return [_Input(end.operands[0]) for end in ends if isinstance(end, Return) and end.operands]

    def _stored(self, slot: Alloca | Variable) -> list[_Input] | None:
        """What a variable may hold, if nothing but whole loads and stores ever sees its address."""
        inputs = []
        if isinstance(slot, Variable):
            if not slot.is_local or slot.externally_initialized or slot.section or slot.initializer is None:
                return None
            inputs.append(_Input(slot.initializer))
        for user in slot.users:
            if isinstance(user, Store) and user.value is not slot and not user.is_volatile:
                inputs.append(_Input(user.value))
            elif isinstance(user, CallBase) and user.callee.name.startswith("llvm.lifetime."):
                continue
            elif not isinstance(user, Load) or user.is_volatile:
                return None
        return inputs

    def _move(self, state: _State | None, edge: _Input) -> _State | None:
        if state is None:
            return None
        pointee, array = state
        offset, size = pointee.offset + edge.distance, self._members.size(pointee.type)
        if edge.stride:
            around = self._array_around(pointee, offset, edge.stride)
            if around is None:
                return None
            array = around if array is None or around[1] <= array[1] else array
        if array is not None:
            offset = array[0] + (offset - array[0]) % array[1]
        elif edge.distance and not 0 <= offset < size:
            if self._array_around(pointee, 0, size) != (0, size):
                return None
            offset, array = offset % size, (0, size)
        return _State(pointee.moved(pointee.type, offset, edge.step), array)

    def _array_around(self, pointee: Pointee, offset: int, stride: int) -> tuple[int, int] | None:
        size, origin = self._members.size(pointee.type), pointee.origin
        is_many = isinstance(origin, Alloca) and getattr(origin.count, "value", 0) != 1
        if is_many and size and not stride % size:
            return 0, size
        return self._members.array_around(pointee.type, offset, stride)

    def _join(self, old: _State | None, new: _State | None) -> _State | None:
        if old is None or new is None or old.pointee.type is not new.pointee.type:
            return None
        one, other = old.pointee.offset, new.pointee.offset
        array = old.array or new.array
        if old.array and new.array and old.array != new.array:
            return None
        if one == other:
            return _State(old.pointee, array)
        around = self._array_around(old.pointee, one, other - one)
        if around is None or around != self._array_around(old.pointee, other, other - one):
            return None
        if array not in (None, around):
            return None
        return _State(old.pointee.moved(old.pointee.type, around[0] + (one - around[0]) % around[1]), around)
