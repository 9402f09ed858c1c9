"""Recipes for memory and aggregates. Memory is read as the type that it was written as, so byte order cannot show."""

from __future__ import annotations

from typing import Any

from ....ir import AttributeSet, Builder, ConstantInt, Type, Value, VectorType
from ....spec.intrinsic_changes import MASKED_ALIGN_ATTRIBUTES, MEMORY_ALIGN_ATTRIBUTES
from .body import Body, Counter, is_integer, without_nan
from .lanes import lane_count, width
from .plan import MACHINE_WIDTHS, constant_of


def pointer_to(build: Builder, pointer: Value, type: Type) -> Value:
    wanted = build.module.types.pointer(type)
    return pointer if pointer.type is wanted else build.bitcast(pointer, wanted)


def _array(body: Body, element: Type | None = None) -> tuple[Value, Any]:
    """One of these elements if there is any. It may be a choice between two, made at run time."""
    pointer, type = body.dice.pick([each for each in body.arrays if each[1].element is element] or body.arrays)
    others = [other for other, alike in body.arrays if alike is type and other is not pointer]
    if others and body.dice.chance(0.07):
        pointer = body.build.select(body.leaf(body.types.i1), pointer, body.dice.pick(others))
    return pointer, type


def _address(body: Body, array: tuple[Value, Any], span: int = 1) -> Value:
    """Of the first of `span` elements. In a loop it mostly follows the counter."""
    (pointer, type), dice, build = array, body.dice, body.build
    room = type.count - span + 1
    counters = [each for each in body.counters if each.bound <= room]
    if counters and dice.chance(0.9):
        index, bound = dice.pick(counters + counters[-1:] * 2)
        stride = dice.pick([each for each in (1, 1, 1, 2, 3, 4, span) if (bound - 1) * each < room])
        offset = min(dice.pick((0, 0, 0, 1, 2, 3, 8)), room - 1 - (bound - 1) * stride)
        if isinstance(index, ConstantInt):
            index = constant_of(index.type, index.unsigned * stride + offset)
        else:
            index = build.mul(index, stride) if stride > 1 else index
            index = build.add(index, offset) if offset else index
            index = build.sub(room - 1, index) if dice.chance(0.1) else index
            if width(index.type) < 64 and dice.chance(0.7):
                index = build.cast(dice.pick(("zext", "sext")), index, body.types.i64)
    else:
        index = body.index(room)
    return build.gep(type, pointer, [0, index])


def _access_type(body: Body, model: Type, array: Any) -> Type | None:
    return body.types.shaped_like(model, array.element) if lane_count(model) <= array.count else None


def _align(body: Body, type: Type) -> int:
    return 1 if body.dice.chance(0.1) else width(type) // 8


def load(body: Body, type: Type) -> Value | None:
    array = _array(body, type.scalar)
    if (loaded := _access_type(body, type, array[1])) is None:
        return None
    pointer = pointer_to(body.build, _address(body, array, lane_count(type)), loaded)
    is_volatile = not body.is_plain and body.dice.chance(0.05)
    return body.convert(body.build.load(loaded, pointer, align=_align(body, loaded), volatile=is_volatile), type)


def store(body: Body, _: Type) -> Value | None:
    array, build = _array(body), body.build
    element = array[1].element
    is_vector = body.plan.lengths and not body.is_plain and body.dice.chance(0.6)
    if (type := _access_type(body, body.plan.vector_type(element) if is_vector else element, array[1])) is None:
        return None
    pointer, align = pointer_to(build, _address(body, array, lane_count(type)), type), _align(body, type)
    value = body.value(type)
    if body.dice.chance(0.4):
        name = body.dice.pick(("add", "sub", "xor", "or") if is_integer(type) else ("fadd", "fsub"))
        value = build.binary(name, build.load(type, pointer, align=align), value)
    value = without_nan(build, value)
    if "branches" in body.plan and body.dice.chance(0.3):
        with build.if_then(body.condition()):
            return build.store(value, pointer, align=align)
    return build.store(value, pointer, align=align)


def unrolled(body: Body, _: Type) -> Value | None:
    """The same code for each of several neighbouring elements, as the SLP vectoriser and the merging of stores like."""
    if body.counters or body.is_plain:
        return None
    count, dice, seed = body.dice.pick((2, 2, 3, 4, 4, 8)), body.dice, body.dice.bits(32)
    fuel, odd_one = body.fuel, dice.below(3 * count)
    for lane in range(count):
        with body.scope():
            dice.restart(seed)
            body.fuel, body.is_plain = 1 + (count < 8) + (lane == odd_one), True
            body.counters.append(Counter(constant_of(body.types.i64, lane), count))
            for __ in range(2):
                body.keep(load(body, body.dice.pick(body.arrays)[1].element) or body.pool[0])
            made = store(body, body.types.void)
    body.fuel = fuel - count
    return made


def joined_elements(body: Body, type: Type) -> Value | None:
    """A number put together from neighbouring elements, in either order, which may become one load."""
    array, build = _array(body, body.types.i8), body.build
    element = array[1].element
    count = width(type) // width(element)
    if type.kind != "integer" or not is_integer(element) or not 2 <= count <= 8:
        return None
    first, order = _address(body, array, count), body.dice.pick((1, -1))
    whole: Value | None = None
    for place, offset in enumerate(range(count)[::order]):
        part: Value = build.load(element, build.gep(element, first, [offset]), align=width(element) // 8)
        part = build.zext(part, type)
        whole = part if whole is None else build.or_(whole, build.shl(part, place * width(element)))
    return whole


def _masked(body: Body, name: str, type: Type, array: tuple[Value, Any]) -> Value:
    build, align, is_store = body.build, width(type) // 8, name in ("store", "scatter", "compressstore")
    if name in ("gather", "scatter"):
        indices = body.below(array[1].count, body.types.shaped_like(type, body.types.int(body.dice.pick((32, 64)))))
        pointer: Value = build.gep(type.scalar, build.gep(array[1], array[0], [0, 0]), [indices])
    else:
        pointer = _address(body, array, lane_count(type))
        pointer = pointer_to(build, pointer, type) if name in ("load", "store") else pointer
    is_old = name in ("load", "store", "gather", "scatter") and not MASKED_ALIGN_ATTRIBUTES.exists_in(
        build.module.dialect
    )
    args = [pointer, *[align] * is_old, body.condition(type)]
    args = [without_nan(build, body.value(type)), *args] if is_store else [*args, body.value(type)]
    call = build.intrinsic(f"masked.{name}", args, result=None if is_store else type)
    if MASKED_ALIGN_ATTRIBUTES.exists_in(build.module.dialect):
        call.attributes = call.attributes.with_param(int(is_store), AttributeSet([("align", align)]))
    return call


def masked_load(body: Body, type: Type) -> Value | None:
    array, name = _array(body, type.scalar), body.dice.pick(("load", "load", "gather", "expandload"))
    loaded = _access_type(body, type, array[1])
    if not isinstance(loaded, VectorType) or not body.plan.can(f"llvm.masked.{name}", loaded):
        return None
    return body.convert(_masked(body, name, loaded, array), type)


def masked_store(body: Body, _: Type) -> Value | None:
    array, name = _array(body), body.dice.pick(("store", "store", "scatter", "compressstore"))
    type = _access_type(body, body.plan.vector_type(array[1].element), array[1])
    if type is None or body.is_plain or not body.plan.can(f"llvm.masked.{name}", type):
        return None
    return _masked(body, name, type, array)


def _fill(body: Body, name: str, target: Value, source: Value, size: Value | int) -> Value:
    build, i8 = body.build, body.types.i8
    size = constant_of(body.types.i32, size) if isinstance(size, int) else size
    align = [] if MEMORY_ALIGN_ATTRIBUTES.exists_in(build.module.dialect) else [1]
    source = source if name == "memset" else pointer_to(build, source, i8)
    return build.intrinsic(name, [pointer_to(build, target, i8), source, size, *align, 0])


def block_write(body: Body, _: Type) -> Value | None:
    if body.is_plain:
        return None
    target, dice = _array(body), body.dice
    element, count = target[1].element, dice.between(1, 16)
    step = width(element) // 8
    size = body.build.mul(body.below(count + 1, body.types.i32), step) if dice.chance(0.2) else count * step
    if is_integer(element) and dice.chance(0.4):
        byte = body.operand(body.types.i8, constants=0.5, is_new=False)
        return _fill(body, "memset", _address(body, target, count), byte, size)
    return _fill(body, "memmove", _address(body, target, count), _address(body, _array(body, element), count), size)


def _alloca(body: Body, type: Type) -> Value:
    entry = body.function.entry
    return (Builder(before=entry.first) if entry.first else Builder(entry)).alloca(type, align=16)


def stack_array(body: Body, type: Type) -> Value | None:
    """A copy of an array on the stack, which later code uses like any other."""
    if body.counters or body.is_plain:
        return None
    source, array = _array(body, type.scalar)
    copy = _alloca(body, array)
    first, start = (body.build.gep(array, each, [0, 0]) for each in (copy, source))
    _fill(body, "memcpy", first, start, array.count * width(array.element) // 8)
    body.arrays += [(copy, array)] * 3
    store(body, type)
    return load(body, type) or body.leaf(type)


def spill(body: Body, type: Type) -> Value | None:
    """Through a variable, which is the only way that types of odd sizes get into memory."""
    build, align, is_volatile = body.build, body.dice.pick((1, 4, 16)), body.dice.chance(0.4)
    if body.is_plain:
        return None
    slot = _alloca(body, type)
    build.store(body.value(type), slot, align=align, volatile=is_volatile)
    if "branches" in body.plan and body.dice.chance(0.5):
        with build.if_then(body.condition()), body.scope():
            build.store(body.value(type), slot, align=align)
    return build.load(type, slot, align=align, volatile=is_volatile)


def aggregate(body: Body, type: Type) -> Value | None:
    """Builds a struct that holds an array, perhaps passes it through memory, and takes a member out."""
    if body.is_plain:
        return None
    build, types, dice, other = body.build, body.types, body.dice, body.plan.scalar_type()
    # A packed struct of these has one layout, whichever target each tool assumes.
    is_portable = all(each.kind != "vector" and width(each) in MACHINE_WIDTHS for each in (type, other))
    struct = types.struct([other, types.array(type, 2)], packed=is_portable)
    whole = build.insertvalue(body.plan.blank(struct), body.leaf(other), 0)
    whole = build.insertvalue(build.insertvalue(whole, body.value(type), (1, 0)), body.leaf(type), (1, 1))
    chosen: Value = whole
    if dice.chance(0.5):
        chosen = build.select(body.condition(), whole, build.insertvalue(whole, body.value(type), (1, dice.below(2))))
    if is_portable and "stack" in body.plan:
        slot = _alloca(body, struct)
        build.store(chosen, slot, align=16)
        build.store(body.leaf(type), build.gep(struct, slot, [0, 1, body.index(2)]), align=1)
        chosen = build.load(struct, slot, align=16)
    body.keep(build.extractvalue(chosen, 0))
    return build.extractvalue(chosen, (1, dice.below(2)))
