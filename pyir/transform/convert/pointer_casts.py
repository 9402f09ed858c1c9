"""The casts that make each use of a typed pointer agree with the type that its value was given."""

from __future__ import annotations

from typing import Any

from ...errors import Refusal
from ...ir import (
    Alias,
    ArrayType,
    Builder,
    Constant,
    ConstantAggregate,
    ConstantExpr,
    ConstantZero,
    Flag,
    GlobalValue,
    IFunc,
    Opcode,
    Poison,
    StructType,
    Undef,
    Variable,
    const_int,
    poison,
    undef,
    zero,
)
from ...ir.casting import constant_bitcast, is_zero_offset
from ...ir.control import CallBase, Return
from ...ir.function import Function
from ...ir.instruction import Instruction
from ...ir.instructions import Cast, Compare, GetElementPtr, Load, Phi, Store
from ...ir.rules import member_type
from ...ir.types import PointerType, Type
from ...ir.values import LocalValue, Value
from ...limits import MAX_RECAST_BYTES, MAX_RECURSION
from .places import place_on_normal_edge, room_for_operand
from .pointee_choice import required_pointee

_RARE = ("select", "freeze", "atomicrmw", "cmpxchg", "insertvalue", "extractelement", "insertelement", "shufflevector")


def pointing_to(pointer: Type, pointee: Type) -> Type:
    """The same pointer, or vector of pointers, with another pointee."""
    types = pointer.module.types
    if isinstance(pointer, PointerType):
        plain: PointerType = pointer
        return plain if plain.pointee is pointee else types.pointer(pointee, plain.address_space)
    return types.shaped_like(pointer, types.pointer(pointee, getattr(pointer.scalar, "address_space", 0)))


def cast_aggregate(type: Type, elements: list[Any]) -> Constant:
    members = type.subtypes if isinstance(type, StructType) else type.subtypes * len(elements)
    return ConstantAggregate(type, tuple([cast_constant(each, member) for each, member in zip(elements, members)]))


def cast_constant(value: Any, type: Type) -> Constant:
    """It is spelled as a compiler for typed pointers would spell it, since some tools match the text."""
    if isinstance(value, ConstantExpr) and value.opcode is Opcode.BITCAST and isinstance(type, PointerType):
        value = value.operands[0]
    if isinstance(value, ConstantExpr) and value.operands[0].type is type and is_zero_offset(value):
        value = value.operands[0]
    constant: Constant = value
    if constant.type is type:
        return constant
    if isinstance(constant, ConstantZero):
        return zero(type)
    if isinstance(constant, (Undef, Poison)):
        return undef(type) if isinstance(constant, Undef) else poison(type)
    if isinstance(constant, ConstantAggregate):
        return cast_aggregate(type, constant.elements)
    if isinstance(constant, ConstantExpr) and constant.opcode is Opcode.INTTOPTR:
        return ConstantExpr(Opcode.INTTOPTR, type, constant.operands)
    if isinstance(constant, Variable) and isinstance(constant.value_type, ArrayType):
        if type is pointing_to(constant.type, constant.value_type.element):
            first = const_int(type.module.types.i32, 0)
            operands = (constant, first, first)
            return ConstantExpr(Opcode.GETELEMENTPTR, type, operands, Flag.INBOUNDS, constant.value_type)
    return constant_bitcast(constant, type)


def mend_global(symbol: GlobalValue) -> None:
    types = symbol.module.types
    if isinstance(symbol, Variable) and symbol.operands:
        wanted = symbol.value_type
    elif isinstance(symbol, Alias):
        wanted = symbol.type
    elif isinstance(symbol, IFunc):
        wanted = pointing_to(symbol.resolver.type, types.function(types.pointer(symbol.value_type)))
    else:
        return
    symbol.set_operand(0, cast_constant(symbol.operands[0], wanted), any_type=True)


def _rare_types(user: Any) -> dict[int, Type]:
    """The type that each operand must have, for those that may hold pointers."""
    opcode, operands, type = user.opcode, user.operands, user.type
    if opcode == "select":
        return {1: type, 2: type}
    if opcode == "atomicrmw":
        return {0: pointing_to(operands[0].type, type), 1: type}
    if opcode == "cmpxchg":
        return {0: pointing_to(operands[0].type, type.fields[0]), 1: type.fields[0], 2: type.fields[0]}
    if opcode == "insertvalue":
        return {0: type, 1: member_type(type, user.indices)}
    if opcode == "insertelement":
        return {0: type, 1: type.scalar}
    if opcode == "freeze":
        return {0: type}
    vectors = operands[: 2 if opcode == "shufflevector" else 1]
    return {index: type.module.types.shaped_like(each.type, type.scalar) for index, each in enumerate(vectors)}


def _recast(build: Builder, value: Value, type: Type, depth: int = 0) -> Value:
    """An aggregate cannot be cast, so it is taken apart as far as the types differ."""
    if value.type is type:
        return value
    if not type.is_aggregate:
        return build.bitcast(value, type)
    if depth > MAX_RECURSION or type.module.data_layout.size_of(type) > MAX_RECAST_BYTES:
        raise Refusal(f"a value of type {value.type} is too large to be rebuilt as {type}")
    whole: Value = undef(type)
    for index in range(type.count if isinstance(type, ArrayType) else len(type.subtypes)):
        member = _recast(build, build.extractvalue(value, index), member_type(type, (index,)), depth + 1)
        whole = build.insertvalue(whole, member, index)
    return whole


class Caster:
    """Casts stand straight after what they cast, where they dominate every use, and are shared."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self._casts: dict[tuple[Value, Type], Value] = {}

    def mend(self) -> None:
        idle = []
        user: Any
        for user in self._function.instructions:
            if isinstance(user, Load):
                self._want_address(user, 0, user.type)
            elif isinstance(user, GetElementPtr):
                self._want_address(user, 0, user.source_type)
            elif isinstance(user, Store):
                self._mend_store(user)
            elif isinstance(user, CallBase):
                self._mend_call(user)
            elif isinstance(user, Phi):
                for index in range(len(user.operands)):
                    self._want(user, index, user.type)
            elif isinstance(user, Compare):
                left, right = user.operands
                if left.type is not right.type:
                    index = 0 if isinstance(left, Constant) else 1
                    self._want(user, index, user.operand(1 - index).type)
            elif isinstance(user, Return):
                if user.operands:
                    self._want(user, 0, self._function.function_type.result)
            elif isinstance(user, Cast):
                if user.source.type is user.type and isinstance(user.type, PointerType):
                    idle.append(user)
            elif user.opcode in _RARE:
                for index, type in _rare_types(user).items():
                    self._want(user, index, type)
        for user in idle:
            if user.source is not user:
                user.replace_with(user.source)

    def _mend_store(self, store: Instruction) -> None:
        value, address = store.operands
        type, held = value.type, address.type.pointee  # type: ignore[attr-defined]
        if isinstance(type, PointerType) and isinstance(held, PointerType) and held.address_space == type.address_space:
            self._want(store, 0, held)
        else:
            self._want_address(store, 1, type)

    def _mend_call(self, call: CallBase) -> None:
        params = call.function_type.params
        for index in range(call.arg_count):
            if index < len(params):
                self._want(call, index, params[index])
            elif (pointee := required_pointee(call.attributes.param(index), call.module)) is not None:
                self._want_address(call, index, pointee)
        self._want_address(call, len(call.operands) - 1, call.function_type)

    def _want_address(self, user: Instruction, index: int, pointee: Type) -> None:
        self._want(user, index, pointing_to(user.operand(index).type, pointee))

    def _want(self, user: Instruction, index: int, type: Type) -> None:
        operand = user.operand(index)
        if operand.type is type:
            return
        if isinstance(operand, Phi) and operand.parent.first_insertion_point is None:
            place, slots = room_for_operand(user, index)
            cast = _recast(Builder(before=place), operand, type)
            for slot in slots:
                user.set_operand(slot, cast, any_type=True)
        else:
            user.set_operand(index, self._cast(operand, type), any_type=True)

    def _cast(self, value: Value, type: Type) -> Value:
        if not isinstance(value, LocalValue):
            return cast_constant(value, type)
        key = (value, type)
        cast: Any = self._casts.get(key)
        if cast is None:
            place = self._place_after(value)
            if isinstance(type, PointerType):
                cast = Cast(Opcode.BITCAST, type, (value,))
                cast.location = getattr(value, "location", None)
                cast.move_before(place)
            else:
                cast = _recast(Builder(before=place), value, type)
            self._casts[key] = cast
        result: Value = cast
        return result

    def _place_after(self, value: Value) -> Instruction:
        place: Instruction | None
        if isinstance(value, CallBase) and value.is_terminator:
            place = place_on_normal_edge(value)
        elif isinstance(value, Instruction) and value.block is not None:
            place = value.block.first_insertion_point if isinstance(value, Phi) else value.next
        else:
            place = self._function.entry.first_insertion_point
        if place is None:
            raise Refusal(f"there is no room after {value!r} to cast it")
        return place
