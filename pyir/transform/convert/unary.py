"""`fneg` and `freeze`, for the releases that lack them."""

from __future__ import annotations

from ...ir import (
    Argument,
    BinaryOp,
    Builder,
    CallBase,
    Cast,
    Compare,
    ConstantAggregate,
    ConstantData,
    ConstantFloat,
    ConstantInt,
    ConstantZero,
    Function,
    GlobalValue,
    Instruction,
    IntType,
    Module,
    Opcode,
    Poison,
    Select,
    Type,
    UnaryOp,
    Undef,
    Value,
    VectorType,
    constant,
    poison,
    zero,
)
from ...ir.nesting import Nested, run_nested
from ...spec.opcodes import NNAN, OPERATIONS
from .boundaries import leaves_of
from .expansions import everywhere

_SHIFTS = (Opcode.SHL, Opcode.LSHR, Opcode.ASHR)
_MOST_STEPS = 32


def lower_unary(module: Module) -> None:
    """It must run while the module still has its `noundef` promises."""
    lacking = [each for each in (Opcode.FNEG, Opcode.FREEZE) if not OPERATIONS[each].exists_in(module.dialect)]
    for function in module.functions if lacking else ():
        slots: dict[Type, Value] = {}
        for instruction in [each for each in function.instructions_of(UnaryOp) if each.opcode in lacking]:
            build, source = Builder(before=instruction), instruction.operands[0]
            if instruction.opcode is Opcode.FNEG:
                result = _negated(build, source, instruction.flag_bits)
            elif isinstance(source, (Undef, Poison)) or source is instruction:
                result = zero(source.type)
            else:
                result = source if _is_defined(source) else run_nested(_frozen(build, source, function, slots))
            instruction.replace_with(result)


def _negated(build: Builder, value: Value, flags: int) -> Value:
    """These releases compile a subtraction from -0.0 as a change of sign, which keeps a NaN's other bits.

    They would widen a `half` first, and so make a signalling NaN quiet.
    """
    type, types = value.type, build.module.types
    if type.scalar is types.half and not flags & NNAN:
        integer = types.shaped_like(type, types.i16)
        return build.bitcast(build.xor(build.bitcast(value, integer), everywhere(integer, 0x8000)), type)
    minus_zero = constant(type, [-0.0] * type.count if isinstance(type, VectorType) else -0.0)
    return build.binary(Opcode.FSUB, minus_zero, value, flags=flags)


def _is_defined(value: Value) -> bool:
    """Whether a short search shows that it is neither undef nor poison."""
    pending = [value]
    for _ in range(_MOST_STEPS):
        value = pending.pop()
        if _only_passes_poison_on(value):
            pending += value.operands
        elif not _is_promised(value):
            return False
        if not pending:
            return True
    return False


def _only_passes_poison_on(value: Value) -> bool:
    if not isinstance(value, (BinaryOp, Cast, Compare, Select)) or value.flag_bits:
        return isinstance(value, ConstantAggregate)
    if value.opcode in _SHIFTS:
        count = value.operands[1]
        return isinstance(count, ConstantInt) and count.unsigned < getattr(count.type, "bits", 0)
    return value.opcode not in (Opcode.FPTOSI, Opcode.FPTOUI)


def _is_promised(value: Value) -> bool:
    if isinstance(value, Argument):
        return "noundef" in value.attributes
    if isinstance(value, CallBase):
        return "noundef" in value.attributes.result
    if isinstance(value, Instruction):
        return value.opcode is Opcode.LOAD and value.get_metadata("noundef") is not None
    return isinstance(value, (ConstantInt, ConstantFloat, ConstantZero, ConstantData, GlobalValue))


def _has_spare_bits(type: Type) -> bool:
    return isinstance(type.scalar, IntType) and type.scalar.bits % 8 != 0


def _frozen(build: Builder, value: Value, function: Function, slots: dict[Type, Value]) -> Nested[Value]:
    """The value after a trip through a volatile slot. No optimiser sees through that, so all uses agree on it.

    The store of an undefined value may be left out, so what is loaded must have no bits that it takes to be zero.
    """
    type = value.type
    if type.is_aggregate and any(map(_has_spare_bits, leaves_of(type))):
        whole: Value = poison(type)
        for index in range(getattr(type, "count", len(type.subtypes))):
            member = yield _frozen(build, build.extractvalue(value, index), function, slots)
            whole = build.insertvalue(whole, member, index)
        return whole
    if _has_spare_bits(type):
        types = build.module.types
        wide = types.shaped_like(type, types.int(8 * build.module.data_layout.store_size_of(type.scalar)))
        return build.trunc((yield _frozen(build, build.zext(value, wide), function, slots)), type)
    if type not in slots:
        slots[type] = Builder(before=function.entry.first).alloca(type)
    build.store(value, slots[type], volatile=True)
    return build.load(type, slots[type], volatile=True)
