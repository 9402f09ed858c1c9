"""How readers make the common instructions: with no checks, and compiled, with no call through Python.

These do not join their operands' lists of users, so a reader ends each body with `function._defer_joining()`.
"""

from __future__ import annotations

from typing import Any

from ..spec.opcodes import Opcode
from .attributes import AttributeList
from .control import Branch, Call, CallBase, CallBranch, Invoke, Return, Switch, Unreachable
from .instructions import (
    Alloca,
    BinaryOp,
    Cast,
    Compare,
    ExtractValue,
    GetElementPtr,
    LandingPad,
    Load,
    Phi,
    Select,
    Store,
)
from .types import FunctionType, Type
from .values import Value

Operands = tuple[Value, ...]

_LOAD, _STORE, _ALLOCA, _GEP = Opcode.LOAD, Opcode.STORE, Opcode.ALLOCA, Opcode.GETELEMENTPTR
_BR, _RET, _SWITCH, _UNREACHABLE = Opcode.BR, Opcode.RET, Opcode.SWITCH, Opcode.UNREACHABLE
_PHI, _SELECT, _EXTRACTVALUE, _LANDINGPAD = Opcode.PHI, Opcode.SELECT, Opcode.EXTRACTVALUE, Opcode.LANDINGPAD
_CALL, _INVOKE = Opcode.CALL, Opcode.INVOKE


def new_load(type: Type, pointer: Value, align: int, flags: int) -> Load:
    new: Load = Load.__new__(Load)
    new._fill(_LOAD, type, (pointer,), flags)
    new._align = align
    new._ordering = new._sync_scope = ""
    return new


def new_store(void_type: Type, value: Value, pointer: Value, align: int, flags: int) -> Store:
    new: Store = Store.__new__(Store)
    new._fill(_STORE, void_type, (value, pointer), flags)
    new._align = align
    new._ordering = new._sync_scope = ""
    return new


def new_alloca(type: Type, count: Value, allocated_type: Type, align: int, flags: int) -> Alloca:
    new: Alloca = Alloca.__new__(Alloca)
    new._fill(_ALLOCA, type, (count,), flags)
    new._allocated_type = allocated_type
    new._align = align
    return new


def new_address(type: Type, operands: Operands, source_type: Type, flags: int) -> GetElementPtr:
    new: GetElementPtr = GetElementPtr.__new__(GetElementPtr)
    new._fill(_GEP, type, operands, flags)
    new._source_type = source_type
    return new


def new_binary(opcode: Opcode, left: Value, right: Value, flags: int) -> BinaryOp:
    new: BinaryOp = BinaryOp.__new__(BinaryOp)
    new._fill(opcode, left._type, (left, right), flags)
    return new


def new_compare(opcode: Opcode, type: Type, left: Value, right: Value, predicate: str, flags: int) -> Compare:
    new: Compare = Compare.__new__(Compare)
    new._fill(opcode, type, (left, right), flags)
    new._predicate = predicate
    return new


def new_cast(opcode: Opcode, type: Type, source: Value, flags: int) -> Cast:
    new: Cast = Cast.__new__(Cast)
    new._fill(opcode, type, (source,), flags)
    return new


def new_select(condition: Value, if_true: Value, if_false: Value, flags: int) -> Select:
    new: Select = Select.__new__(Select)
    new._fill(_SELECT, if_true._type, (condition, if_true, if_false), flags)
    return new


def new_phi(type: Type, operands: Operands, blocks: list[Any], flags: int) -> Phi:
    new: Phi = Phi.__new__(Phi)
    new._fill(_PHI, type, operands, flags)
    new._blocks = blocks
    return new


def new_extraction(type: Type, aggregate: Value, indices: tuple[int, ...]) -> ExtractValue:
    new: ExtractValue = ExtractValue.__new__(ExtractValue)
    new._fill(_EXTRACTVALUE, type, (aggregate,), 0)
    new.indices = indices
    return new


def new_landing_pad(type: Type, operands: Operands, flags: int) -> LandingPad:
    new: LandingPad = LandingPad.__new__(LandingPad)
    new._fill(_LANDINGPAD, type, operands, flags)
    return new


def new_branch(void_type: Type, operands: Operands) -> Branch:
    new: Branch = Branch.__new__(Branch)
    new._fill(_BR, void_type, operands, 0)
    return new


def new_switch(void_type: Type, operands: Operands) -> Switch:
    new: Switch = Switch.__new__(Switch)
    new._fill(_SWITCH, void_type, operands, 0)
    return new


def new_return(void_type: Type, operands: Operands) -> Return:
    new: Return = Return.__new__(Return)
    new._fill(_RET, void_type, operands, 0)
    return new


def new_unreachable(void_type: Type) -> Unreachable:
    new: Unreachable = Unreachable.__new__(Unreachable)
    new._fill(_UNREACHABLE, void_type, (), 0)
    return new


def new_call(
    opcode: Opcode,
    signature: FunctionType,
    operands: Operands,
    arg_count: int,
    attributes: AttributeList,
    convention: int,
    tail: str,
    bundle_sizes: tuple[Any, ...],
    flags: int,
) -> CallBase:
    new: CallBase
    if opcode is _CALL:
        new = Call.__new__(Call)
    else:
        new = Invoke.__new__(Invoke) if opcode is _INVOKE else CallBranch.__new__(CallBranch)
    new._fill(opcode, signature.result, operands, flags)
    new.function_type = signature
    new.arg_count = arg_count
    new._attributes = attributes
    new._convention = convention
    new._tail = tail
    new.bundle_sizes = bundle_sizes
    return new
