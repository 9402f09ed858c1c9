"""Whether one instruction makes sense by itself: its operands' types, its result, its flags and orderings."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..errors import IRError
from ..spec.keywords import FLOAT_PREDICATES, INT_PREDICATES, ORDERINGS, RMW_OPERATIONS
from ..spec.opcodes import ELEMENTWISE, FAST, OPERATIONS, Flag
from . import rules
from .checks import checked_align
from .constants import Constant, ConstantInt
from .instruction import Instruction
from .types import ArrayType, IntType, PointerType, StructType, Type
from .values import Value

_NOT_DATA = frozenset(("void", "label", "metadata", "function", "token"))


def check_types(instruction: Instruction) -> None:
    """Raises `IRError` with the first fault found."""
    row = OPERATIONS[instruction.opcode]
    least, most, check = _CHECKS.get(instruction.opcode) or _CHECKS[row.group]
    if not least <= len(instruction._operands) <= most:
        raise IRError(f"'{instruction.opcode}' cannot have {len(instruction._operands)} operands")
    result = check(instruction, *instruction._operands)
    if result is not None and instruction._type is not result:
        raise IRError(f"this '{instruction.opcode}' gives {result}, not {instruction._type}")
    if flags := instruction._flags:
        if flags & ~row.allowed_flags:
            raise IRError(f"'{instruction.opcode}' cannot have the flags {Flag(flags & ~row.allowed_flags)!r}")
        if flags & FAST and row.group == "other":
            rules.check_fast_math(instruction._type)


def _need(user: Any, value: Value, holds: bool, wanted: object) -> None:
    if not holds:
        raise rules.unfit(user.opcode, value, wanted)


def _exactly(user: Any, value: Value, type: Type) -> None:
    if value._type is not type:
        raise rules.unfit(user.opcode, value, type)


def _blocks(user: Any, *values: Value) -> None:
    for value in values:
        _need(user, value, value._type.kind == "label", "a block")


def _void(user: Any, *_: Value) -> Type:
    void: Type = user._type.module.types.void
    return void


def _integer(user: Any, left: Value, right: Value) -> Type:
    return rules.arithmetic_type(user.opcode, left, right, False)


def _float(user: Any, left: Value, right: Value | None = None) -> Type:
    return rules.arithmetic_type(user.opcode, left, right or left, True)


def _cast(user: Any, source: Value) -> None:
    rules.check_cast(user.opcode, source._type, user._type)


def _compare(user: Any, left: Value, right: Value) -> Type:
    result = rules.comparison_type(user.opcode, left, right)
    _keyword(user, user.predicate, FLOAT_PREDICATES if user.opcode == "fcmp" else INT_PREDICATES, "predicate")
    return result


def _keyword(user: Any, word: str, known: Any, role: str) -> None:
    if word not in known:
        raise IRError(f"'{user.opcode}' cannot have the {role} {word!r}")


def _select(user: Any, condition: Value, if_true: Value, if_false: Value) -> Type:
    _need(user, if_true, if_true._type.kind not in _NOT_DATA, "data")
    return rules.select_type(condition, if_true, if_false)


def _phi(user: Any, *values: Value) -> None:
    if user._type.kind in _NOT_DATA:
        raise IRError(f"a phi cannot have type {user._type}")
    if len(values) != len(user._blocks):
        raise IRError("a phi needs one block for each value")
    for value in values:
        _exactly(user, value, user._type)
    _blocks(user, *user._blocks)


def _freeze(user: Any, source: Value) -> Type:
    _need(user, source, source._type.kind not in _NOT_DATA, "data")
    return source._type


def _storable(user: Any, type: Type) -> None:
    if type.kind in _NOT_DATA or (isinstance(type, StructType) and type.is_opaque):
        raise IRError(f"'{user.opcode}' needs a type that has a size, not {type}")


def _alloca(user: Any, count: Value) -> Type:
    _need(user, count, isinstance(count._type, IntType), "an integer count")
    _storable(user, user.allocated_type)
    checked_align(user.align)
    pointer: Type = user._type.module.types.pointer(user.allocated_type, getattr(user._type, "address_space", 0))
    return pointer


def _access(user: Any, pointer: Value, type: Type, *forbidden_orderings: str) -> None:
    held = pointer._type
    if not isinstance(held, PointerType) or (held.pointee is not None and held.pointee is not type):
        _need(user, pointer, False, f"a pointer to {type}")
    _storable(user, type)
    checked_align(user.align)
    _ordering(user, user.ordering, *forbidden_orderings)


def _ordering(user: Any, ordering: str, *forbidden: str) -> None:
    if ordering not in ORDERINGS or ordering in forbidden:
        raise IRError(f"'{user.opcode}' cannot have the ordering {ordering!r}")
    if user.sync_scope and not ordering:
        raise IRError(f"only an atomic '{user.opcode}' can have a synchronisation scope")


def _load(user: Any, pointer: Value) -> None:
    _access(user, pointer, user._type, "release", "acq_rel")


def _store(user: Any, value: Value, pointer: Value) -> Type:
    _access(user, pointer, value._type, "acquire", "acq_rel")
    return _void(user)


def _fence(user: Any) -> Type:
    _ordering(user, user.ordering, "", "unordered", "monotonic")
    return _void(user)


def _cmpxchg(user: Any, pointer: Value, expected: Value, value: Value) -> Type:
    _need(user, expected, isinstance(expected._type, (IntType, PointerType)), "an integer or a pointer")
    _exactly(user, value, expected._type)
    _access(user, pointer, value._type, "", "unordered")
    _ordering(user, user.failure_ordering, "", "unordered", "release", "acq_rel")
    types = value._type.module.types
    return types.struct((value._type, types.i1))


def _atomicrmw(user: Any, pointer: Value, value: Value) -> Type:
    _keyword(user, user.operation, RMW_OPERATIONS, "operation")
    type = value._type
    fits = rules.suits_atomic_operation(user.operation, type, bool(user._flags & ELEMENTWISE))
    wanted = "floating-point numbers" if user.operation[0] == "f" else "an integer"
    _need(user, value, fits, "a number or a pointer" if user.operation == "xchg" else wanted)
    _access(user, pointer, type, "", "unordered")
    return type


def _gep(user: Any, *operands: Value) -> Type:
    if len(operands) > 1:
        _storable(user, user.source_type)
    return rules.gep_type(user.source_type, operands)


def _indices(user: Any) -> tuple[int, ...]:
    indices: tuple[int, ...] = user.indices
    if not indices:
        raise IRError(f"'{user.opcode}' needs at least one index")
    return indices


def _extractvalue(user: Any, aggregate: Value) -> Type:
    return rules.member_type(aggregate._type, _indices(user))


def _insertvalue(user: Any, aggregate: Value, value: Value) -> Type:
    return rules.insertvalue_type(aggregate, value, _indices(user))


def _extractelement(user: Any, vector: Value, index: Value) -> Type:
    return rules.extractelement_type(vector, index)


def _insertelement(user: Any, vector: Value, value: Value, index: Value) -> Type:
    return rules.insertelement_type(vector, value, index)


def _shufflevector(user: Any, left: Value, right: Value, mask: Value) -> Type:
    return rules.shufflevector_type(left, right, mask)


def _va_arg(user: Any, pointer: Value) -> None:
    if user._type.kind in _NOT_DATA:
        raise IRError(f"'va_arg' cannot give {user._type}")


def _landingpad(user: Any, *clauses: Value) -> None:
    for clause in clauses:
        if not isinstance(clause, Constant):
            raise IRError("a landingpad's clauses must be constants")
        _need(user, clause, isinstance(clause._type, (PointerType, ArrayType)), "a pointer or an array")


def _pad(user: Any, parent: Value, *_: Value) -> Type:
    _need(user, parent, parent._type.kind == "token", "a pad or 'none'")
    return parent._type


def _catchswitch(user: Any, parent: Value, *targets: Value) -> Type:
    _blocks(user, *targets)
    return _pad(user, parent)


def _leave_pad(user: Any, pad: Value, *targets: Value) -> Type:
    _catchswitch(user, pad, *targets)
    return _void(user)


def _branch(user: Any, first: Value, *targets: Value) -> Type:
    if len(targets) == 1:
        raise IRError("a conditional branch needs two targets")
    if targets:
        _exactly(user, first, user._type.module.types.i1)
    _blocks(user, *(targets or (first,)))
    return _void(user)


def _switch(user: Any, *operands: Value) -> Type:
    condition, values = operands[0], operands[2::2]
    _need(user, condition, isinstance(condition._type, IntType), "an integer")
    if len(operands) % 2:
        raise IRError("each case of a switch needs a value and a block")
    _blocks(user, *operands[1::2])
    for value in values:
        _exactly(user, value, condition._type)
        if not isinstance(value, ConstantInt):
            raise IRError("the cases of a switch must be constant integers")
    if len(set(values)) < len(values):
        raise IRError("a switch has the same case twice")
    return _void(user)


def _indirectbr(user: Any, address: Value, *targets: Value) -> Type:
    _need(user, address, isinstance(address._type, PointerType), "a pointer")
    _blocks(user, *targets)
    return _void(user)


def _call(user: Any, *operands: Value) -> Type:
    signature, callee = user.function_type, operands[-1]
    pointer = callee._type
    if not isinstance(pointer, PointerType) or pointer.pointee not in (None, signature):
        _need(user, callee, False, f"a pointer to {signature}")
    wanted, given = len(signature.params), user.arg_count
    if given < wanted or (given > wanted and not signature.vararg) or given >= len(operands):
        raise IRError(
            f"the callee takes {'at least ' * signature.vararg}{wanted} argument{'s' * (wanted != 1)}, not {given}"
        )
    for argument, param in zip(operands, signature.params):
        _exactly(user, argument, param)
    for argument in operands[wanted:given]:
        _need(user, argument, not argument._type.is_void, "a value")
    targets = operands[user._first_target() : -1]
    if len(targets) != {"call": 0, "invoke": 2}.get(user.opcode, len(targets) or 1):
        raise IRError(f"'{user.opcode}' cannot have {len(targets)} targets")
    _blocks(user, *targets)
    result: Type = signature.result
    return result


_ANY = 1 << 62
# By opcode or group: the least and most operands, and a check that gives the result type if that is fixed.
_CHECKS: dict[str, tuple[int, int, Callable[..., Type | None]]] = {
    "integer": (2, 2, _integer),
    "float": (2, 2, _float),
    "unary": (1, 1, _float),
    "cast": (1, 1, _cast),
    "compare": (2, 2, _compare),
    "select": (3, 3, _select),
    "phi": (0, _ANY, _phi),
    "freeze": (1, 1, _freeze),
    "alloca": (1, 1, _alloca),
    "load": (1, 1, _load),
    "store": (2, 2, _store),
    "fence": (0, 0, _fence),
    "cmpxchg": (3, 3, _cmpxchg),
    "atomicrmw": (2, 2, _atomicrmw),
    "getelementptr": (1, _ANY, _gep),
    "extractvalue": (1, 1, _extractvalue),
    "insertvalue": (2, 2, _insertvalue),
    "extractelement": (2, 2, _extractelement),
    "insertelement": (3, 3, _insertelement),
    "shufflevector": (3, 3, _shufflevector),
    "va_arg": (1, 1, _va_arg),
    "landingpad": (0, _ANY, _landingpad),
    "pad": (1, _ANY, _pad),
    "catchswitch": (1, _ANY, _catchswitch),
    "catchret": (2, 2, _leave_pad),
    "cleanupret": (1, 2, _leave_pad),
    "ret": (0, 1, _void),
    "resume": (1, 1, _void),
    "unreachable": (0, 0, _void),
    "br": (1, 3, _branch),
    "switch": (2, _ANY, _switch),
    "indirectbr": (1, _ANY, _indirectbr),
    "call": (1, _ANY, _call),
    "invoke": (3, _ANY, _call),
    "callbr": (2, _ANY, _call),
}
