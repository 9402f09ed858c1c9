"""Runs the functions of a program, to learn their results and what each instruction meets on the way.

A scalar or a vector is a tuple of lanes, and an aggregate is a list of its members. A pointer's lane is a `Place`,
and a lane that is poison is None.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

from ....ir import Block, Constant, Function, Instruction, IntType, PointerType, Poison, Type, Undef, Value, Variable
from ....spec.availability import intrinsic_stem
from . import lanes
from .lanes import Operation, demand, lane_count, signed, width

Lanes = tuple[Any, ...]


class Place(NamedTuple):
    """`cells[at]`, which holds a value of `type`."""

    cells: list[Any]
    at: int
    type: Any

    def moved(self, count: int) -> Place:
        demand(0 <= self.at + count < len(self.cells))
        return Place(self.cells, self.at + count, self.type)

    def run(self, count: int) -> slice:
        demand(self.at + count <= len(self.cells))
        return slice(self.at, self.at + count)


def _member(type: Any, index: int) -> Type:
    member: Type = type.subtypes[0 if type.kind == "array" else index]
    return member


def _blank(type: Any) -> Any:
    if not type.is_aggregate:
        return (None,) * lane_count(type)
    return [_blank(_member(type, n)) for n in range(type.count if type.kind == "array" else len(type.fields))]


def _copy(value: Any) -> Any:
    return list(map(_copy, value)) if isinstance(value, list) else value


def _lanes_of(constant: Constant) -> Any:
    type: Any = constant.type
    if isinstance(constant, Undef | Poison):
        return _blank(type)
    if type.kind == "array":
        return [_lane(type.element, each) for each in constant.to_python()]
    if type.kind != "vector":
        return _lane(type, constant.to_python())
    return tuple(_lane(type.element, each)[0] for each in constant.to_python())


def _lane(type: Type, number: Any) -> Lanes:
    if isinstance(number, Value):
        return (None,)
    return (number % (1 << type.bits) if isinstance(type, IntType) else number,)


class Machine:
    """`seen` lists the operands and the result of each run of an instruction, and of each call of a function."""

    def __init__(self, is_big_endian: bool = False) -> None:
        self._order = -1 if is_big_endian else 1
        self.seen: dict[Value, list[tuple[Sequence[Any], Any]]] = defaultdict(list)
        self.steps = 0
        self._constants: dict[Value, Any] = {}
        self._operations: dict[Instruction, Operation] = {}

    def constant(self, value: Any) -> Any:
        if value not in self._constants:
            if isinstance(value, Variable):
                assert value.initializer is not None
                self._constants[value] = (Place([_lanes_of(value.initializer)], 0, value.value_type),)
            else:
                self._constants[value] = None if isinstance(value, Function) else _lanes_of(value)
        return self._constants[value]

    def contents(self, variable: Variable) -> list[Lanes]:
        """The elements of an array, which the caller may change."""
        elements: list[Lanes] = self.constant(variable)[0].cells[0]
        return elements

    def call(self, function: Function, args: Sequence[Any]) -> Any:
        """It raises `Undefined` unless there is just one right outcome."""
        values: dict[Value, Any] = dict(zip(function.args, args))

        def read(value: Value) -> Any:
            return values[value] if value in values else self.constant(value)

        block, previous = function.entry, None
        while True:
            values.update({phi: read(phi.operand(phi.blocks.index(previous))) for phi in block.phis})
            self.on_block(block, previous, values)
            each: Any
            for each in block:
                if each.opcode != "phi" and not each.is_terminator:
                    operands = list(map(read, each.operands))
                    step = self._operations.get(each) or self._operations.setdefault(each, self._step(each))
                    values[each] = result = step(*operands)
                    self.on_result(each, operands, result)
            if each.opcode == "ret":
                self.seen[function].append((args, read(each.value)))
                return read(each.value)
            if each.opcode == "switch":
                targets = (target for case, target in each.cases if read(case) == read(each.condition))
                block, previous = next(targets, each.default), block
            else:
                block, previous = each.successors[bool(each.condition) and not read(each.condition)[0]], block

    def on_block(self, block: Block, previous: Block | None, values: dict[Value, Any]) -> None:
        """It is called once the block's phis have their values."""

    def on_result(self, each: Instruction, operands: Sequence[Any], result: Any) -> None:
        self.steps += 1
        self.seen[each].append((operands, result))

    def _step(self, each: Any) -> Operation:
        type, source = each.type, each.operand(0).type
        match each.opcode:
            case "call" if not each.callee.is_intrinsic:
                return lambda *operands: self.call(each.callee, operands[:-1])
            case "call":
                intrinsic = _intrinsic(intrinsic_stem(each.callee.name, each.module.dialect), each)
                return lambda *operands: intrinsic(*operands[:-1])
            case "icmp" | "fcmp":
                return _lanewise(lanes.comparison(each.predicate, source.scalar))
            case "select":
                if source.kind != "vector":
                    return lambda condition, yes, no: yes if condition[0] else no
                return _lanewise(lambda condition, yes, no: yes if condition else no)
            case "freeze":
                return lambda value: value
            case "bitcast":
                if isinstance(type, PointerType):
                    return lambda value: value
                return lambda value: lanes.reinterpreted(value[:: self._order], source, type)[:: self._order]
            case "extractelement":
                return lambda vector, at: demand(at[0] < len(vector)) and (vector[at[0]],)
            case "insertelement":
                return lambda old, new, at: demand(at[0] < len(old)) and old[: at[0]] + new + old[at[0] + 1 :]
            case "shufflevector":
                return lambda left, right, mask: tuple(None if at is None else (left + right)[at] for at in mask)
            case "extractvalue":
                return lambda aggregate: reduce(list.__getitem__, each.indices, aggregate)
            case "insertvalue":
                return lambda aggregate, member: _inserted(aggregate, member, each.indices)
            case "alloca":
                return lambda _: (Place([_blank(each.allocated_type)], 0, each.allocated_type),)
            case "getelementptr":
                widths = [width(index.type) for index in each.indices]
                return lambda *operands: _addresses(operands, widths, lane_count(type))
            case "load":
                return lambda pointer: _load(pointer[0], type)
            case "store":
                return lambda value, pointer: _store(value, pointer[0], source)
        operation = lanes.operation(each.opcode.value, source.scalar, type.scalar)
        if each.opcode in lanes.CARRY_POISON and type.kind == "vector":
            return _lanewise(lambda a, b: None if a is None or b is None else operation(a, b))
        return _lanewise(operation)


def _lanewise(operation: Operation) -> Operation:
    return lambda *operands: tuple(map(operation, *operands))


def _inserted(aggregate: Any, member: Any, path: Sequence[int]) -> Any:
    aggregate = _copy(aggregate)
    reduce(list.__getitem__, path[:-1], aggregate)[path[-1]] = member
    return aggregate


def _addresses(operands: Sequence[Lanes], widths: list[int], count: int) -> Lanes:
    places = []
    for lane in range(count):
        place, *indices = (each[lane % len(each)] for each in operands)
        first, *rest = map(signed, widths, indices)
        place = place.moved(first)
        for index in rest:
            place = Place(place.cells[place.at], 0, _member(place.type, index)).moved(index)
        places.append(place)
    return tuple(places)


def _load(place: Place, type: Type) -> Any:
    """A vector may lie over the elements of an array."""
    if type is place.type:
        return _copy(place.cells[place.at])
    return tuple(cell[0] for cell in place.cells[place.run(lane_count(type))])


def _store(value: Any, place: Place, type: Type) -> None:
    if place.type.kind == "array" and not type.is_aggregate:  # An array's address is that of its first element.
        place = Place(place.cells[place.at], 0, place.type.element)
    if type is place.type:
        place.cells[place.at] = _copy(value)
    else:
        place.cells[place.run(len(value))] = [(lane,) for lane in value]


def _intrinsic(name: str, call: Any) -> Operation:
    source: Type = call.args[0].type
    scalar, bits = source.scalar, width(source)
    if name.startswith("masked."):
        return _masked(name.removeprefix("masked."))
    if name in ("memcpy", "memmove", "memset"):
        return lambda target, value, size, *_: _fill(target[0], value[0], size[0])
    if name.endswith(".with.overflow"):
        wrapped = _lanewise(lanes.operation(name[1:4], scalar, scalar))
        overflows = _lanewise(lambda a, b: int(lanes.wraps(name[1:4], bits, name[0] == "s", a, b)))
        return lambda left, right: [wrapped(left, right), overflows(left, right)]
    if name.startswith("vector.reduce."):
        step = name.rpartition(".")[2]
        combine = lanes.operation(step.removeprefix("f") if step.endswith("imum") else step, scalar, scalar)
        return lambda *operands: (reduce(combine, sum(operands, ())),)
    match name:
        case "assume":
            return lambda condition: demand(condition[0])
        case "vector.reverse":
            return lambda vector: vector[::-1]
        case "experimental.vector.compress":
            return _compress
        case "experimental.cttz.elts":
            return lambda vector, _: ((*vector, 1).index(1),)
        case "get.active.lane.mask":
            count = lane_count(call.type)
            return lambda base, end: demand(end[0]) and tuple(int(base[0] + n < end[0]) for n in range(count))
        case "is.fpclass":
            return lambda value, mask: tuple(int(lanes.float_class(scalar.kind, a) & mask[0] > 0) for a in value)
    operation = _lanewise(lanes.operation(name, scalar, call.type.scalar))
    return (lambda *operands: operation(*operands[:-1])) if name in lanes.WITH_OPTION else operation


def _compress(vector: Lanes, mask: Lanes, rest: Lanes) -> Lanes:
    chosen = tuple(lane for lane, is_on in zip(vector, mask) if is_on)
    return chosen + rest[len(chosen) :]


def _fill(target: Place, source: Place | int, size: int) -> None:
    step = width(target.type) // 8
    if isinstance(source, Place):
        target.cells[target.run(size // step)] = source.cells[source.run(size // step)]
    else:
        target.cells[target.run(size // step)] = [(int.from_bytes(bytes([source]) * step, "big"),)] * (size // step)


def _masked(name: str) -> Operation:
    """Older releases have an alignment before the mask, so the last operands are counted from the end."""

    def places(pointers: Lanes, mask: Lanes) -> list[Place | None]:
        if name in ("gather", "scatter"):
            return [place if is_on else None for place, is_on in zip(pointers, mask)]
        offsets = range(len(mask)) if name in ("load", "store") else [sum(mask[:n]) for n in range(len(mask))]
        return [pointers[0].moved(offset) if is_on else None for offset, is_on in zip(offsets, mask)]

    def load(pointers: Lanes, *rest: Lanes) -> Lanes:
        found = places(pointers, rest[-2])
        return tuple(place.cells[place.at][0] if place else other for place, other in zip(found, rest[-1]))

    def store(value: Lanes, pointers: Lanes, *rest: Lanes) -> None:
        for lane, place in zip(value, places(pointers, rest[-1])):
            if place:
                place.cells[place.at] = (lane,)

    return load if name in ("load", "gather", "expandload") else store
