"""Simplifying single operands, which leaves their old values free to go."""

from __future__ import annotations

from functools import partial

from ..ir import (
    Alloca,
    Argument,
    CallBase,
    CompoundConstant,
    Constant,
    ConstantData,
    ConstantZero,
    FloatType,
    Function,
    GetElementPtr,
    GlobalValue,
    InlineAsm,
    Instruction,
    IntType,
    LandingPad,
    MemoryAccess,
    Module,
    Opcode,
    Phi,
    Poison,
    Return,
    Store,
    Switch,
    Type,
    Undef,
    Use,
    Value,
    constant,
    zero,
)
from ..ir.intrinsics import look_up
from ..transform.slicing.needs import symbols_in
from .parts import Edit, by_kind, grouped, instructions, is_ordinary, is_swifterror
from .signatures import argument_of_type, arguments_for

_DIVISIONS = (Opcode.UDIV, Opcode.SDIV, Opcode.UREM, Opcode.SREM)


def _free_uses(module: Module) -> list[Use]:
    """The operands for which any value of the type would be valid."""
    return by_kind(
        ((user.opcode, index), Use(user, index))
        for user in instructions(module)
        for index in _free_positions(user)
        if is_ordinary(user.operand(index).type) and not is_swifterror(user.operand(index))
    )


def _free_positions(user: Instruction) -> list[int]:
    operands = user.operands
    if isinstance(user, CallBase):
        return _free_arguments(user)
    if isinstance(user, GetElementPtr):  # An index of a field is a constant.
        return [index for index, each in enumerate(operands) if index < 2 or not isinstance(each, Constant)]
    if isinstance(user, Phi):  # Entries for one block must agree, so the others follow the first.
        return [indices[0] for indices in grouped((block, at) for at, block in enumerate(user.blocks)).values()]
    before = user.previous
    if isinstance(user, LandingPad) or (isinstance(user, Return) and getattr(before, "tail", "") == "musttail"):
        return []
    return list(range(1 if isinstance(user, Switch) else len(operands)))


def _free_arguments(call: CallBase) -> list[int]:
    callee, positions = call.callee, range(call.arg_count)
    variable = [index for index in positions if not isinstance(call.operand(index), Constant)]
    if isinstance(callee, InlineAsm):
        return variable
    if not (isinstance(callee, Function) and callee.is_intrinsic):
        return [*positions] + [len(call.operands) - 1] * isinstance(callee, Instruction)
    # Intrinsics have rules of their own, above all for their constants and pointers, and older releases mark none.
    known = look_up(callee.name, callee.function_type, call.module.dialect)
    if known is None or known.immediates is None:
        return variable
    return [
        index
        for index in positions
        if index not in known.immediates and "immarg" not in callee.attributes.param(index)
        if index in variable or call.operand(index).type is call.type or _is_pointer(call.operand(index).type)
    ]


def _is_pointer(type: Type) -> bool:
    return type.scalar.kind == "pointer"


def _put(use: Use, value: Value) -> None:
    user = use.user
    for index in user.entries_for(user.block_at(use.index)) if isinstance(user, Phi) else [use.index]:
        user.set_operand(index, value)


def addresses(module: Module) -> list[Use]:
    """The uses of globals, and the null and undefined pointers that make code undefined."""
    return [use for use in _free_uses(module) if _is_bad_pointer(use) or _is_symbolic(use.value)]


def _is_symbolic(value: Value) -> bool:
    return isinstance(value, GlobalValue) or (isinstance(value, CompoundConstant) and bool(symbols_in([value])))


def _is_bad_pointer(use: Use) -> bool:
    user, value = use.user, use.value
    if not _is_pointer(value.type) or not isinstance(value, (ConstantZero, Undef, Poison)):
        return False
    is_accessed = isinstance(user, (MemoryAccess, GetElementPtr)) and use.index == isinstance(user, Store)
    return is_accessed or isinstance(user, CallBase) or not isinstance(value, ConstantZero)


def replace_by_arguments(_: Module, uses: list[Use]) -> None:
    for function, chosen in grouped((use.user.function, use) for use in uses).items():
        assert function is not None
        by_value = grouped((use.value, use) for use in chosen)
        # A null takes any argument, since a new parameter can put another null in each caller.
        found = {old: None if _is_symbolic(old) else argument_of_type(function, old.type) for old in by_value}
        lacking = [old for old, new in found.items() if new is None]
        # A recursive call is changed in place, which keeps the positions of all but its extra arguments.
        added = dict(zip(lacking, arguments_for(function, [old.type for old in lacking])))
        for old, places in by_value.items():
            if isinstance(new := found[old] or added[old], Argument):
                for use in places:
                    if use.value is old:
                        _put(use, new)


def _is_zero(value: Value) -> bool:
    return value is zero(value.type) or (isinstance(value, ConstantData) and not any(value.data))


def _must_not_be_zero(use: Use) -> bool:
    user = use.user
    return isinstance(user, Alloca) or (isinstance(user, Instruction) and user.opcode in _DIVISIONS and use.index == 1)


def to_zero(module: Module) -> list[Edit]:
    uses = [use for use in _free_uses(module) if not _is_pointer(use.value.type) and not _must_not_be_zero(use)]
    return [partial(_put, use, zero(use.value.type)) for use in uses if not _is_zero(use.value)]


def to_one(module: Module) -> list[Edit]:
    uses = [use for use in _free_uses(module) if isinstance(use.value.type, (IntType, FloatType))]
    ones = [(use, constant(use.value.type, 1)) for use in uses if not _is_zero(use.value)]
    return [partial(_put, use, one) for use, one in ones if use.value is not one]
