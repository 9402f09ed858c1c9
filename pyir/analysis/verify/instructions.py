"""The rules of single instructions that go beyond their operands' types."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...ir import (
    Alloca,
    AtomicRMW,
    CallBase,
    CmpXchg,
    ConstantInt,
    GetElementPtr,
    Instruction,
    Load,
    MemoryAccess,
    PointerType,
    Return,
    Store,
    StructType,
    TargetType,
    Type,
    Value,
    VectorType,
    needs,
)
from ...ir.rules import gep_element_type
from ...spec import verifier_rules as rules
from ...spec.opcodes import ELEMENTWISE, SWIFTERROR
from .context import Context, fail, require
from .named_metadata import integer_flag
from .queries import (
    check_address_width,
    check_indexed_lanes,
    check_large_alignment,
    has_param_attribute,
    is_amdgpu,
    is_confined_tile,
    is_power_of_two,
)


def _check_return(context: Context, instruction: Return) -> None:
    assert context.function is not None
    result = context.function.function_type.result
    given = instruction.operands[0].type if instruction.operands else context.module.types.void
    if given is not result:
        fail(f"this returns {given}, but the function returns {result}")


def _check_physical(context: Context) -> None:
    if context.has(rules.LOGICAL_POINTERS):
        context.enforce(rules.LOGICAL_POINTERS, not integer_flag(context, "require-logical-pointer"))


def _check_alloca(context: Context, alloca: Alloca) -> None:
    type = alloca.allocated_type
    require(type.module is context.module, "the allocated type belongs to another module")
    context.seen_types.add(type)
    require(context.types.is_sized(type), "an allocated type must have a size")
    check_large_alignment(context, alloca.align)
    if getattr(alloca.type, "address_space", 0):
        context.need(*needs.of_instruction(alloca))
    require(not is_confined_tile(context, type), "an x86_amx cannot be allocated")
    require(context.types.can_be_local(type), "this target type cannot be allocated")
    context.enforce(rules.AMDGPU_STACK, not is_amdgpu(context) or getattr(alloca.type, "address_space", 0) == 5)
    _check_physical(context)
    if alloca.flag_bits & SWIFTERROR:
        count = alloca.operands[0]
        fits = isinstance(type, PointerType) and isinstance(count, ConstantInt) and count.value == 1
        context.enforce(rules.SWIFT_ERROR_SLOTS, fits)
        check_swifterror_uses(context, alloca)


def check_swifterror_uses(context: Context, value: Value) -> None:
    for use in value.uses:
        user = use.user
        if isinstance(user, CallBase):
            fits = use.index >= user.arg_count or has_param_attribute(user, use.index, "swifterror")
        else:
            fits = isinstance(user, Load) or (isinstance(user, Store) and use.index == 1)
        require(fits, "a swifterror value can only be loaded from, stored to, or passed as a 'swifterror' argument")


def _check_access(context: Context, access: MemoryAccess, type: Type) -> None:
    if not context.types.is_sized(type):
        fail(f"'{access.opcode}' needs a type that has a size, not {type}")
    check_large_alignment(context, access.align)
    if not access.ordering:
        return
    context.need(*needs.of_instruction(access))
    require(isinstance(access.sync_scope, str), "a sync scope must be a string")
    lanes = type.count if isinstance(type, VectorType) else 1
    bits = context.layout.bits_of(type.scalar) * lanes if context.layout.is_sized(type.scalar) else 0
    require(bits >= 8 and is_power_of_two(bits), "an atomic access must cover a whole power of two of bytes")


def _check_load(context: Context, load: Load) -> None:
    _check_access(context, load, load.type)
    if load.ordering:
        _check_atomic_value(context, load.type)


def _check_store(context: Context, store: Store) -> None:
    _check_access(context, store, store.operands[0].type)
    if store.ordering:
        _check_atomic_value(context, store.operands[0].type)


def _check_atomic_value(context: Context, type: Type) -> None:
    scalar = type.scalar
    if not (hasattr(scalar, "bits") or isinstance(scalar, PointerType)):
        fail(f"an atomic load or store needs an integer, pointer or float, not {type}")


def _check_exchange(context: Context, exchange: CmpXchg | AtomicRMW) -> None:
    _check_access(context, exchange, exchange.operands[1].type)
    fits = not exchange.flag_bits & ELEMENTWISE or exchange.ordering != "seq_cst"
    require(fits, "an elementwise 'atomicrmw' cannot be seq_cst")


def _check_gep(context: Context, gep: GetElementPtr) -> None:
    type = gep.source_type
    require(type.module is context.module, "the source type belongs to another module")
    context.seen_types.add(type)
    require(context.types.is_sized(type), "getelementptr needs a source type that has a size")
    _check_physical(context)
    check_indexed_lanes(context, type, gep.operands)
    if isinstance(type, StructType):
        require(not context.types.is_scalable(type), "getelementptr cannot index a struct of scalable types")
    if context.types.is_scalable(gep.type):
        for end in range(2, len(gep.operands)):
            into_struct = isinstance(gep_element_type(type, gep.operands[:end]), StructType)
            fits = not (into_struct and context.types.is_scalable(gep.operands[end].type))
            require(fits, "a scalable vector cannot index a struct")


def check_choice(context: Context, choice: Instruction) -> None:
    if isinstance(choice.type, TargetType) and context.types.is_target_for("token", choice.type):
        fail(f"'{choice.opcode}' cannot choose between values of this target type")


INSTRUCTION_CHECKS: dict[str, Callable[[Context, Any], None]] = {
    "ret": _check_return,
    "alloca": _check_alloca,
    "load": _check_load,
    "store": _check_store,
    "cmpxchg": _check_exchange,
    "atomicrmw": _check_exchange,
    "getelementptr": _check_gep,
    "select": check_choice,
    "ptrtoaddr": check_address_width,
}
