"""Passing a value as others that land in the same registers or stack slots in every release."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...errors import Refusal
from ...ir import (
    Argument,
    AttributeList,
    AttributeSet,
    Builder,
    CallBase,
    Function,
    Instruction,
    Invoke,
    Return,
    Type,
    Value,
    VectorType,
    poison,
)
from .boundaries import Boundary, place_of
from .places import place_on_normal_edge

_NONE = AttributeSet()
# A function that gains an argument in memory reads memory, and `allocsize` names parameters by position.
_OUTDATED = ("memory", "readnone", "writeonly", "inaccessiblememonly", "speculatable", "allocsize")


class Carrier(NamedTuple):
    """What is passed in place of one value, with how to make it and how to get the value back."""

    types: tuple[Type, ...]
    attributes: tuple[AttributeSet, ...]
    pack: Callable[[Builder, Value], Sequence[Value]]
    unpack: Callable[[Builder, Sequence[Value]], Value]


class Plan(NamedTuple):
    """The carriers of a boundary's arguments, by position, and of its result."""

    arguments: dict[int, Carrier]
    result: Carrier | None = None


def recast(old: Type, new: Type) -> Carrier:
    """The same bits as the low ones of another type, or of each of its members."""
    return Carrier(
        (new,),
        (_NONE,),
        lambda build, value: [_recast(build, value, new)],
        lambda build, values: _recast(build, values[0], old),
    )


def _recast(build: Builder, value: Value, type: Type) -> Value:
    if value.type is type:
        return value
    if type.is_aggregate:
        whole: Value = poison(type)
        for index, member in enumerate(type.subtypes * getattr(type, "count", 1)):
            whole = build.insertvalue(whole, _recast(build, build.extractvalue(value, index), member), index)
        return whole
    before, after = (build.module.data_layout.bits_of(each) for each in (value.type, type))
    if before != after:
        integer = build.module.types.int
        value = build.cast("zext" if before < after else "trunc", build.bitcast(value, integer(before)), integer(after))
    return build.bitcast(value, type)


def promoted(old: Type, new: Type) -> Carrier:
    """The same number in a wider floating-point type."""
    return Carrier(
        (new,),
        (_NONE,),
        lambda build, value: [build.fpext(value, new)],
        lambda build, values: build.fptrunc(values[0], old),
    )


def in_full_register(type: VectorType, is_spread: bool) -> Carrier:
    """A short vector of integers in 128 bits, with its lanes either spread over them or at the low end."""
    types, bits = type.module.types, type.module.data_layout.bits_of(type.element)
    if is_spread:
        spread = types.vector(types.int(128 // type.count), type.count)
        return Carrier(
            (spread,),
            (_NONE,),
            lambda build, value: [build.zext(value, spread)],
            lambda build, values: build.trunc(values[0], type),
        )
    lanes = list(range(type.count))
    return Carrier(
        (types.vector(type.element, 128 // bits),),
        (_NONE,),
        lambda build, value: [build.shufflevector(value, None, [*lanes, *[None] * (128 // bits - type.count)])],
        lambda build, values: build.shufflevector(values[0], None, lanes),
    )


def in_halves(type: Type, is_signed: bool) -> Carrier:
    """An integer of up to 128 bits as two of 64, the low one first."""
    i64 = type.module.types.i64

    def pack(build: Builder, value: Value) -> list[Value]:
        high = build.binary("ashr" if is_signed else "lshr", value, 64)
        return [build.trunc(value, i64), build.trunc(high, i64)]

    def unpack(build: Builder, values: Sequence[Value]) -> Value:
        low, high = (build.zext(value, type) for value in values)
        return build.or_(low, build.shl(high, 64))

    return Carrier((i64, i64), (_NONE, _NONE), pack, unpack)


def on_stack(type: Type, align: int, *, after_register: bool = False) -> Carrier:
    """A value of up to 16 bytes in a slot of its own. `after_register` first uses up a 64-bit register."""
    types = type.module.types
    padding = (types.i64,) * after_register
    held = AttributeSet([("byval", types.array(types.i8, 16)), ("align", align)])

    def pack(build: Builder, value: Value) -> list[Value]:
        assert build.block.function is not None
        slot = Builder(before=build.block.function.entry.instructions[0]).alloca(types.array(types.i8, 16), align=16)
        build.store(value, slot, align=16)
        return [*map(poison, padding), slot]

    def unpack(build: Builder, values: Sequence[Value]) -> Value:
        return build.load(type, values[-1], align=align)

    return Carrier((*padding, types.ptr), (_NONE,) * after_register + (held,), pack, unpack)


def carry_out(boundary: Boundary, plan: Plan) -> None:
    calls = [boundary] if isinstance(boundary, CallBase) else boundary.instructions
    if any(isinstance(call, CallBase) and call.tail == "musttail" for call in calls):
        raise Refusal(f"{place_of(boundary)} needs another signature there, which 'musttail' does not allow")
    old, types = boundary.function_type, boundary.module.types
    params = [
        type
        for index, param in enumerate(old.params)
        for type in (plan.arguments[index].types if index in plan.arguments else (param,))
    ]
    signature = types.function(plan.result.types[0] if plan.result else old.result, params, old.vararg)
    attributes = _attributes(boundary, plan)
    if isinstance(boundary, Function):
        boundary.value_type, boundary.attributes = signature, attributes
        _receive(boundary, plan)
        return
    build = Builder(before=boundary)
    passed = [
        value
        for index, argument in enumerate(boundary.args)
        for value in (plan.arguments[index].pack(build, argument) if index in plan.arguments else (argument,))
    ]
    call: CallBase
    if isinstance(boundary, Invoke):
        targets = (boundary.normal, boundary.unwind)
        call = build.invoke(boundary.callee, passed, *targets, type=signature, bundles=boundary.bundles)
    else:
        tail = "notail" if boundary.tail == "notail" else ""
        call = build.call(boundary.callee, passed, type=signature, bundles=boundary.bundles, tail=tail)
    call.attributes, call.calling_convention = attributes, boundary.calling_convention
    result: Value = call
    if plan.result is None:
        call.metadata.update(boundary.metadata)
    else:
        # The old call's users wait on a stand-in, as the block must have one end before its edge is split.
        result = Builder(before=call).freeze(poison(boundary.type))
    boundary.replace_with(result)
    if plan.result and isinstance(result, Instruction):
        place = place_on_normal_edge(call) if call.is_terminator else call.next
        result.replace_with(plan.result.unpack(Builder(before=place), [call]))


def _attributes(boundary: Boundary, plan: Plan) -> AttributeList:
    old = boundary.attributes
    params: list[AttributeSet] = []
    for index in range(len(boundary.args)):
        kept = old.param(index).removing("returned") if plan.result else old.param(index)
        params += plan.arguments[index].attributes if index in plan.arguments else [kept]
    return AttributeList(old.function.removing(*_OUTDATED), _NONE if plan.result else old.result, params)


def _receive(function: Function, plan: Plan) -> None:
    """Gives the function the arguments and returns of its new type."""
    arguments: list[Argument] = []
    carried = []
    for index, old in enumerate(function.args):
        if carrier := plan.arguments.get(index):
            new = [Argument(type, function, 0) for type in carrier.types]
            carried.append((old, carrier, new))
        arguments += new if carrier else [old]
    function.args = tuple(arguments)
    for index, argument in enumerate(arguments):
        argument.index = index
    function.set_metadata("callback", None)
    if function.is_declaration:
        return
    build = Builder(before=function.entry.instructions[0])
    for old, carrier, new in carried:
        value, name = carrier.unpack(build, new), old.name
        old.replace_all_uses_with(value)
        old.name, value.name = "", name
    for end in function.instructions:
        if plan.result and isinstance(end, Return) and end.value is not None:
            build = Builder(before=end)
            build.ret(plan.result.pack(build, end.value)[0])
            end.erase()
