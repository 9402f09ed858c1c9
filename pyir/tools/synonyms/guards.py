"""Where code may be inserted, what may be copied, and which operands may be run-time values.

Each check raises `NotApplicable` with its reason, and denies whatever it does not know to be safe.
"""

from __future__ import annotations

from ...ir import (
    Alloca,
    Argument,
    Block,
    Call,
    CallBase,
    CompoundConstant,
    ConstantFloat,
    ConstantInt,
    ConstantZero,
    Flag,
    FloatType,
    Function,
    GetElementPtr,
    GlobalValue,
    InlineAsm,
    Instruction,
    IntType,
    Phi,
    PointerType,
    StructType,
    Type,
    Value,
)
from ...ir.casting import is_pointer_cast, strip
from ...ir.nesting import inside_out
from ...ir.rules import gep_element_type
from ...spec.code_motion import MOVABLE_INTRINSICS, PLAIN_INTRINSICS, TAIL_CALL_CONVENTIONS
from ...spec.opcodes import PADS
from .facts import FactManager, member_count
from .ids import NotApplicable

# Bounds the stack and the compile time that one copy can cost.
_MAX_SCALARS = 64
DIVISIONS = ("udiv", "sdiv", "urem", "srem")
_OBJECT_ITSELF = ("immarg", "inalloca", "preallocated", "swifterror", "elementtype")
_CALLED_BY_NAME = ("returns_twice", "convergent", "noduplicate", "alwaysinline", "naked", "strictfp")
_ABI_ATTRIBUTES = ("signext", "zeroext", "inreg", "byval", "byref", "sret", "nest", "swiftself", "swiftasync")
PLAIN_CONVENTIONS = ("ccc", "fastcc", "coldcc")
_STARTS_ITS_BLOCK = ("llvm.experimental.convergence.", "llvm.callbr.landingpad")
_ONLY_FIRST_OPERANDS = {"switch": 1, "shufflevector": 2, "alloca": 0, "catchret": 0, "cleanupret": 0}


def require(holds: object, reason: str) -> None:
    if not holds:
        raise NotApplicable(reason)


def is_plain_data(type: Type) -> bool:
    """Whether it is a number, a pointer, or a small composite of those."""
    pending, left = [type], _MAX_SCALARS
    while pending:
        type = pending.pop()
        if not isinstance(type, (IntType, FloatType, PointerType)):
            count = member_count(type)
            left -= count
            if not count or left < 0:
                return False
            pending += type.subtypes if isinstance(type, StructType) else type.subtypes * count
    return True


def constants_in(value: Value) -> list[Value]:
    """A constant with all that it is made of, or nothing for a value that belongs to a function."""
    if value.function is not None:
        return []
    return [value, *inside_out(value, lambda outer: outer.operands if isinstance(outer, CompoundConstant) else ())]


def is_debug_call(instruction: Instruction) -> bool:
    return isinstance(instruction, Call) and instruction.callee.name.startswith("llvm.dbg.")


def has_attribute(call: CallBase, name: str) -> bool:
    """Whether the call or its callee has this function attribute."""
    callee = strip(call.callee)
    return name in call.attributes.function or (isinstance(callee, Function) and name in callee.attributes.function)


def check_copyable(value: Value) -> None:
    require(is_plain_data(value.type), "the value is not plain data")
    if isinstance(value, Alloca):
        require(not value.flags & (Flag.SWIFTERROR | Flag.INALLOCA), "the slot must be used directly")
    elif isinstance(value, Argument):
        require("swifterror" not in value.attributes, "a swifterror argument must be used directly")
    elif isinstance(value, GlobalValue):
        require(not value.name.startswith("llvm.") and not value.thread_local, "the global's address is not plain")
        require(getattr(value, "calling_convention", "ccc") in PLAIN_CONVENTIONS, "the function's address is not plain")
    elif not isinstance(value, Instruction):
        # `undef` differs at each use, and before LLVM 15 an expression could trap where it is moved to.
        require(isinstance(value, (ConstantInt, ConstantFloat, ConstantZero)), "the constant is not a plain one")


def must_end_function(instruction: Instruction | None) -> bool:
    """Whether it is a call that only a cast and the return may follow."""
    if not isinstance(instruction, Call):
        return False
    return instruction.tail == "musttail" or instruction.callee.name.startswith("llvm.experimental.deoptimize")


def is_promised_tail_call(instruction: Instruction | None) -> bool:
    """Whether its convention makes it a jump, for as long as nothing but the return follows it."""
    is_tail = isinstance(instruction, Call) and instruction.tail == "tail"
    return is_tail and getattr(instruction, "calling_convention", "") in TAIL_CALL_CONVENTIONS


def _follows_tail_call(instruction: Instruction) -> bool:
    previous = instruction.previous
    return previous is not None and (must_end_function(previous) or must_end_function(previous.previous))


def check_insertion_point(facts: FactManager, before: Instruction) -> None:
    require(not isinstance(before, Phi) and before.opcode not in PADS, "only phis may stand before this instruction")
    require(not _follows_tail_call(before), "nothing may stand between a tail call and its return")
    if isinstance(before, Call):
        require(not before.callee.name.startswith(_STARTS_ITS_BLOCK), "the call must start its block")
    check_reachable(facts, before)


def check_reachable(facts: FactManager, instruction: Instruction) -> None:
    block, function = instruction.block, instruction.function
    assert block is not None and function is not None
    require("naked" not in function.attributes.function, "a naked function holds only assembly")
    require(facts.dominators(instruction).is_reachable(block), "the block is unreachable")


def check_available(facts: FactManager, value: Value, before: Instruction) -> None:
    """The value may be copied, and exists before the instruction."""
    check_copyable(value)
    require(facts.dominators(before).dominates_instruction(value, before), "the value does not dominate that place")


def leads_to_object(value: Value) -> bool:
    """Whether it is an address through which LLVM must see the object itself, as for `llvm.lifetime.start`."""

    def is_address(each: Value) -> bool:
        return is_pointer_cast(each) or isinstance(each, GetElementPtr)

    if not is_address(value):
        return False
    users = inside_out(value, lambda each: each.users if is_address(each) else ())
    names = [each.callee.name for each in users if isinstance(each, CallBase)]
    return any(name.startswith("llvm.") and not is_movable_intrinsic(name) for name in names)


def is_movable_intrinsic(name: str) -> bool:
    return bool(PLAIN_INTRINSICS.match(name) or MOVABLE_INTRINSICS.match(name))


def check_replaceable(user: Instruction, index: int) -> None:
    require(not isinstance(user.operands[index], Block), "the operand is a block")
    require(is_plain_data(user.operands[index].type), "the operand is not plain data")
    require(user.opcode not in PADS, "a pad's operands are read by the unwinder")
    require(index < _ONLY_FIRST_OPERANDS.get(user.opcode, index + 1), "the operand must stay as it is")
    require(not _follows_tail_call(user), "a tail call's result must be returned as it is")
    if isinstance(user, GetElementPtr) and index > 1:
        indexed = gep_element_type(user.source_type, user.operands[:index])
        require(not isinstance(indexed, StructType), "an index into a struct must be a constant")
    elif isinstance(user, CallBase):
        require(not isinstance(user.callee, InlineAsm), "assembly may need its operands as they are")
        if index == len(user.operands) - 1:
            _check_callee(user)
        else:
            _check_argument(user, index)


def _check_argument(call: CallBase, index: int) -> None:
    require(index < call.arg_count, "an operand of a bundle must stay as it is")
    callee = call.callee
    attributes = [call.attributes.param(index)]
    if isinstance(callee, Function):
        attributes.append(callee.attributes.param(index))
        if callee.is_intrinsic:
            is_flag = call.operands[index].type is call.module.types.i1
            is_old_alignment = call.arg_count == 5 and index == 3
            plain = PLAIN_INTRINSICS.match(callee.name) and not is_flag and not is_old_alignment
            require(plain, "the intrinsic may need a constant, or the object itself")
    require(not any(name in each for each in attributes for name in _OBJECT_ITSELF), "the argument must stay as it is")


def _check_callee(call: CallBase) -> None:
    plain = call.calling_convention in PLAIN_CONVENTIONS and call.tail != "musttail" and not call.bundle_sizes
    require(plain, "the call may have to be direct")
    callee = call.callee
    if not isinstance(callee, (Instruction, Argument)):
        require(call.called_function and not callee.name.startswith("llvm."), "the callee must be called directly")
        assert isinstance(callee, Function)
        declared, given = callee.attributes, call.attributes
        require(not any(name in declared.function for name in _CALLED_BY_NAME), "the callee must be called directly")
        pairs = [(declared.result, given.result), *((each, given.param(n)) for n, each in enumerate(declared.params))]
        agree = all(name in ours for theirs, ours in pairs for name, _ in theirs if name in _ABI_ATTRIBUTES)
        require(agree, "only the callee's declaration says how to pass its arguments")
