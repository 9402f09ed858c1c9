"""NVPTX's fences and atomics, for the code generators that had them only as intrinsics."""

from __future__ import annotations

import re

from ...ir import AtomicRMW, Builder, CmpXchg, Fence, Function, Instruction, Load, Store, Value, poison
from ...ir.upgrade.retiring import declare, mangle
from ...spec import conversions as rows
from ...spec.availability import has_intrinsic
from ...spec.features import ATOMIC_OPERATIONS
from ...spec.opcodes import VOLATILE

_RELEASING, _ACQUIRING = ("release", "acq_rel", "seq_cst"), ("acquire", "acq_rel", "seq_cst")


def convert_ptx_atomics(function: Function, source: int) -> None:
    release = function.module.dialect
    loses_fences = rows.PTX_FENCES.is_lost(source, release)
    for access in list(function.instructions_of(AtomicRMW, CmpXchg, Fence, Load, Store)) if release < source else ():
        if isinstance(access, AtomicRMW):
            row = ATOMIC_OPERATIONS.get(access.operation)
            if row is not None and row.is_lost(source, release):
                _call_operation(access)
        elif isinstance(access, CmpXchg):
            if rows.PTX_ORDERED_SWAPS.is_lost(source, release):
                _surround(access, {access.ordering, access.failure_ordering}, access.sync_scope)
            if rows.PTX_SYSTEM_SWAPS.is_lost(source, release) and not access.sync_scope:
                _swap_across_system(access, function)
        elif isinstance(access, Fence) and loses_fences:
            _barrier(access, access.sync_scope)
            access.erase()
        elif isinstance(access, (Load, Store)) and access.ordering and loses_fences:
            _surround(access, {access.ordering}, access.sync_scope)
            access.ordering, access.sync_scope = "", ""
            access.flags |= VOLATILE  # PTX takes that as relaxed.


def _call(before: Instruction, name: str, result_of: Value | None, *args: Value) -> Value:
    module = before.module
    result = module.types.void if result_of is None else result_of.type
    return Builder(before=before).call(declare(module, name, result, [each.type for each in args]), args)


def _barrier(before: Instruction, scope: str) -> None:
    _call(before, f"llvm.nvvm.membar.{rows.PTX_BARRIER_LEVELS.get(scope, 'sys')}", None)


def _surround(access: Instruction, orderings: set[str], scope: str) -> None:
    if orderings.intersection(_RELEASING):
        _barrier(access, scope)
    if orderings.intersection(_ACQUIRING) and not isinstance(access, Store) and access.next is not None:
        _barrier(access.next, scope)


def _call_operation(access: AtomicRMW) -> None:
    """One instruction of PTX does what would otherwise be a loop. Neither is given any ordering."""
    stem = rows.PTX_ATOMICS.get((access.operation, str(access.type)))
    if stem and has_intrinsic(name := mangle(stem, access.operands[0].type), access.module.dialect):
        access.replace_with(_call(access, name, access, *access.operands))


def _swap_across_system(swap: CmpXchg, function: Function) -> None:
    """Otherwise it would be atomic only among the threads of one device."""
    pointer, expected, _ = swap.operands
    processor = re.match(r"sm_(\d+)", function.attributes.function.get("target-cpu") or "")
    has_scopes = processor is not None and int(processor[1]) >= rows.PTX_SCOPES_PROCESSOR
    if has_scopes and str(expected.type) in ("i32", "i64") and getattr(pointer.type, "address_space", 0) <= 1:
        name, build = mangle("nvvm.atomic.cas.gen.i.sys", expected.type, pointer.type), Builder(before=swap)
        found = _call(swap, name, expected, *swap.operands)
        pair = build.insertvalue(poison(swap.type), found, 0)
        swap.replace_with(build.insertvalue(pair, build.icmp("eq", found, expected), 1))
