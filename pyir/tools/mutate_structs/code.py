"""Rewrites instructions: indices, offsets, sizes and the writes to deleted fields."""

from __future__ import annotations

from typing import Any

from ...analysis.escape import FieldReads, LayoutFacts, Route
from ...ir import Builder, ConstantInt, GetElementPtr, InsertValue, Value, const_int, poison
from ...ir.casting import as_type
from .constants import indices_of
from .relayout import Relayout


def rewrite_lifetimes(facts: LayoutFacts, relayout: Relayout) -> None:
    for call, alloca in facts.lifetimes.items():
        type = alloca.allocated_type
        if relayout.affects(type):
            last = call.arg_count - 1
            if getattr(call.args[last], "opcode", "") != "bitcast" or call.args[last].source is not alloca:
                call.set_operand(last, as_type(Builder(before=call), alloca, call.args[last].type))
            if last and isinstance(call.args[0], ConstantInt) and call.args[0].value > 0:
                count = alloca.count.value if isinstance(alloca.count, ConstantInt) else None
                size = -1 if count is None else count * relayout.layout.size_of(type)
                call.set_operand(0, const_int(call.module.types.i64, size))


def erase_dead_writes(facts: LayoutFacts, reads: FieldReads, relayout: Relayout) -> None:
    doomed: dict[Any, None] = {}
    for struct, slots in relayout.slots.items():
        for index, slot in enumerate(slots):
            if slot < 0:
                doomed.update(dict.fromkeys(reads.writers.get((struct, index), ())))
    for gep, struct in facts.padding.items():
        if relayout.affects(struct):
            doomed.update(dict.fromkeys([gep, *gep.users]))
    for each in doomed:
        if isinstance(each, InsertValue):
            each.replace_all_uses_with(each.aggregate)
        elif each.is_used:
            each.replace_all_uses_with(poison(each.type))
        each.erase()


def rewrite_indices(facts: LayoutFacts, relayout: Relayout) -> None:
    for each in facts.indexers:
        is_gep = isinstance(each, GetElementPtr)
        if each.is_erased or not relayout.affects(each.source_type if is_gep else each.aggregate.type):
            continue
        followed = (
            relayout.follow(each.source_type, each.operands[2:])
            if is_gep
            else relayout.follow(each.aggregate.type, each.indices)
        )
        assert followed is not None
        if not is_gep:
            each.indices = tuple(followed[0])
            continue
        for position, (index, is_field) in enumerate(zip(followed[0], followed[1]), 2):
            if is_field:
                each.set_operand(position, const_int(each.operands[position].type, index))
    for gep, route in facts.byte_offsets.items():
        if not gep.is_erased and relayout.affects(route.struct) and gep not in facts.initialisers:
            offset = relayout.offset(route)
            assert offset is not None
            types = gep.module.types
            narrow = offset.bit_length() >= gep.operands[1].type.bits
            gep.set_operand(1, const_int(types.i64 if narrow else gep.operands[1].type, offset), any_type=True)


def rewrite_initialisers(facts: LayoutFacts, relayout: Relayout) -> None:
    for gep, alloca in reversed(facts.initialisers.items()):
        if not gep.is_erased and relayout.affects(alloca.allocated_type):
            if gep in facts.byte_offsets:
                gep.replace_all_uses_with(_along(facts.byte_offsets[gep], alloca, gep.type, gep, relayout))
            gep.erase()


def rewrite_leading(facts: LayoutFacts, relayout: Relayout) -> None:
    """Adds the GEP that an access to a first field did without."""
    for (user, index), route in facts.leading.items():
        if not user.is_erased and relayout.affects(route.struct) and relayout.offset(route):
            old = user.operands[index]
            user.set_operand(index, _along(route, old, old.type, user, relayout))


def _along(route: Route, base: Value, type: Any, before: Any, relayout: Relayout) -> Value:
    found = indices_of(route, relayout)
    assert found is not None
    build, types = Builder(before=before), before.module.types
    pointer = build.gep(route.struct, as_type(build, base, types.pointer(route.struct, type.address_space)), found[0])
    if route.rest:
        pointer = build.gep(
            types.i8, as_type(build, pointer, types.pointer(types.i8, type.address_space)), [route.rest]
        )
    return as_type(build, pointer, type)


def split_runs(facts: LayoutFacts, relayout: Relayout) -> None:
    """Copies one by one the fields that were copied together."""
    for call, (struct, numbers, geps) in facts.runs.items():
        if not call.is_erased and relayout.affects(struct):
            build = Builder(before=call)
            for slot in [slot for number in numbers if (slot := relayout.slot(struct, number)) >= 0]:
                places = [build.gep(struct, each.pointer, [0, slot]) for each in geps]
                size = const_int(call.args[2].type, relayout.layout.size_of(struct.fields[slot]))
                pointers = [as_type(build, place, old.type) for place, old in zip(places, call.args)]
                build.call(call.callee, [*pointers, size, call.args[3]])
            call.erase()


def rewrite_sizes(facts: LayoutFacts, relayout: Relayout) -> None:
    """Scales each length where it is used, so that the same number stays as it was for any other purpose."""
    for (user, index), struct in facts.sizes.items():
        if not user.is_erased and relayout.affects(struct):
            old, new = relayout.old_size(struct), relayout.layout.size_of(struct)
            if old != new:
                length = user.operands[index]
                user.set_operand(index, _scaled(length, old, new, Builder(before=user)))
                if getattr(length, "opcode", "") == "mul" and hasattr(length, "erase") and not length.is_used:
                    length.erase()
    for (user, index), classes in facts.object_sizes.items():
        if not user.is_erased and any(map(relayout.affects, classes)):
            user.set_operand(index, const_int(user.operands[index].type, max(map(relayout.layout.size_of, classes))))


def _scaled(length: Any, old: int, new: int, build: Builder) -> Value:
    if isinstance(length, ConstantInt):
        type: Any = length.type
        return const_int(type, min(length.unsigned // old * new, (1 << type.bits) - 1))
    if new > old:
        # A length that no longer fits becomes the largest, so that the allocation fails instead of being short.
        count, largest = build.udiv(length, old), const_int(length.type, -1)
        return build.select(build.icmp("ugt", count, largest.unsigned // new), largest, build.mul(count, new))
    if getattr(length, "opcode", "") == "mul":
        for count, size in (length.operands, length.operands[::-1]):
            if isinstance(size, ConstantInt) and size.value > 0 and size.value % old == 0:
                return build.mul(count, size.value // old * new)
    return build.mul(build.udiv(length, old), new)
