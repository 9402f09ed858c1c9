"""Atomic operations that the release lacks, and atomic arithmetic that must be converted like any other."""

from __future__ import annotations

import re

from ...errors import Refusal
from ...ir import (
    AtomicRMW,
    Builder,
    CmpXchg,
    Instruction,
    Load,
    Module,
    PointerType,
    Store,
    Type,
    Value,
    VectorType,
    needs,
    poison,
    zero,
)
from ...ir.casting import bitcast
from ...ir.upgrade.retiring import declare, mangle
from ...spec import features
from ...spec.code_generators import FLOAT_ATOMICS, OPERATIONS
from ...spec.opcodes import ELEMENTWISE, VOLATILE
from ...spec.releases import BASELINE
from .boundaries import Signatures
from .expansions import everywhere

# The intrinsic that computes what an operation stores.
_INTRINSICS = {
    "fmax": "maxnum",
    "fmin": "minnum",
    **{f"f{name}": name for name in ("maximum", "minimum", "maximumnum", "minimumnum")},
    "max": "smax",
    "min": "smin",
    "umax": "umax",
    "umin": "umin",
    "usub_sat": "usub.sat",
}
_MOVES = (features.POINTER_EXCHANGE, features.FLOAT_EXCHANGE, features.VECTOR_ATOMIC_ACCESS)


def convert_atomics(module: Module, source: int) -> None:
    release, signatures = module.dialect, Signatures()
    changes = [row for row in (*OPERATIONS, FLOAT_ATOMICS) if row.is_undone(module.triple, source, release)]

    def is_miscompiled(access: AtomicRMW) -> bool:
        type, operation = signatures.of_type(access.type), access.operation
        name = f"{_INTRINSICS[operation]}.{type}" if operation in _INTRINSICS else operation
        return operation[0] == "f" and any(re.match(row.touches, f"{name} {type}") for row in changes)

    for function in module.functions if release < source or release < BASELINE else ():
        pending: list[Instruction] = [
            each for each in function.instructions_of(Load, Store, AtomicRMW, CmpXchg) if getattr(each, "ordering", "")
        ]
        while pending:
            access = pending.pop()
            missing = [row for row in needs.of_instruction(access) if not row.exists_in(release)]
            if features.UNALIGNED_ATOMICS in missing:
                raise Refusal(
                    f"it has no '{access.opcode}' that is aligned to less than its size, as in @{function.name}"
                )
            if isinstance(access, CmpXchg) and missing:
                access.ordering = "seq_cst" if access.failure_ordering == "seq_cst" else "acquire"
            elif isinstance(access, AtomicRMW) and missing and access.flag_bits & ELEMENTWISE:
                pending += _lane_by_lane(access)
            elif any(row in _MOVES for row in missing):
                _as_integer(access)
            elif isinstance(access, AtomicRMW) and (missing or is_miscompiled(access)):
                _as_loop(access)


def _integer_like(type: Type) -> Type:
    return type.module.types.int(type.module.data_layout.bits_of(type))


def _pointer_to(build: Builder, pointer: Value, type: Type) -> Value:
    return bitcast(build, pointer, build.module.types.pointer(type, getattr(pointer.type, "address_space", 0)))


def _lane_by_lane(access: AtomicRMW) -> list[Instruction]:
    type, build = access.type, Builder(before=access)
    assert isinstance(type, VectorType)
    size, made = build.module.data_layout.store_size_of(type.element), []
    if 8 * size != build.module.data_layout.bits_of(type.element):
        raise Refusal(f"it has no 'atomicrmw elementwise', and the lanes of {type} are not whole bytes")
    result: Value = poison(type)
    for lane in range(type.count):
        pointer, offsets = (
            build.gep(build.module.types.i8, access.pointer, [lane * size]),
            (access.align or size) | lane * size,
        )
        one = access.remade(type.element, (pointer, build.extractelement(access.value, lane)))
        one.flag_bits &= ~ELEMENTWISE
        one.align = offsets & -offsets
        one.metadata.update(access.metadata)
        result = build.insertelement(result, build.insert(one), lane)
        made.append(one)
    access.replace_with(result)
    return made


def _as_integer(access: Instruction) -> None:
    """A load, store or exchange, which only moves the bits."""
    assert isinstance(access, (Load, Store, AtomicRMW))
    build, type = Builder(before=access), access.operands[0].type if isinstance(access, Store) else access.type
    bits, has_pointers = _integer_like(type), isinstance(type.scalar, PointerType)
    numbers = build.module.types.shaped_like(type, _integer_like(type.scalar)) if has_pointers else type
    operands = [_pointer_to(build, access.pointer, bits)]
    if not isinstance(access, Load):
        value = build.ptrtoint(access.value, numbers) if has_pointers else access.value
        operands.insert(not isinstance(access, Store), bitcast(build, value, bits))
    result: Value = build.insert(access.remade(access.type if isinstance(access, Store) else bits, tuple(operands)))
    if not isinstance(access, Store):
        result = bitcast(build, result, numbers)
        result = build.inttoptr(result, type) if has_pointers else result
    access.replace_with(result)


def _stored(build: Builder, operation: str, old: Value, value: Value) -> Value:
    type = old.type
    if operation in _INTRINSICS:
        return build.call(declare(build.module, mangle(_INTRINSICS[operation], type), type, [type, type]), [old, value])
    if operation == "nand":
        return build.xor(build.and_(old, value), everywhere(type, -1))
    if operation == "uinc_wrap":
        return build.select(build.icmp("uge", old, value), zero(type), build.add(old, everywhere(type, 1)))
    if operation == "udec_wrap":
        wraps = build.or_(build.icmp("eq", old, zero(type)), build.icmp("ugt", old, value))
        return build.select(wraps, value, build.sub(old, everywhere(type, 1)))
    if operation == "usub_cond":
        return build.select(build.icmp("uge", old, value), build.sub(old, value), old)
    return value if operation == "xchg" else build.binary(operation, old, value)


def _as_loop(access: AtomicRMW) -> None:
    before, type, bits = access.block, access.type, _integer_like(access.type)
    assert before is not None and before.function is not None
    align, scope, volatile = access.align or 0, access.sync_scope, bool(access.flag_bits & VOLATILE)
    after = before.split(access)
    loop = before.function.add_block(after=before)
    assert before.terminator is not None
    before.terminator.erase()
    build = Builder(before=access)
    build.move_to(before)
    pointer = _pointer_to(build, access.pointer, bits)
    first = build.load(bits, pointer, align=align, volatile=volatile, ordering="monotonic", sync_scope=scope)
    build.br(loop)
    build.move_to(loop)
    expected = build.phi(bits, [(first, before)])
    old = bitcast(build, expected, type)
    exchange = build.cmpxchg(
        pointer,
        expected,
        bitcast(build, _stored(build, access.operation, old, access.value), bits),
        ordering=access.ordering,
        failure_ordering="monotonic",
        align=align,
        volatile=volatile,
        sync_scope=scope,
    )
    expected.add_incoming(build.extractvalue(exchange, 0), loop)
    build.cond_br(build.extractvalue(exchange, 1), after, loop)
    access.replace_with(old)
