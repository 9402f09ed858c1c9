"""The metadata that LLVM defines for instructions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...ir import CallBase, ConstantFloat, DINode, Function, Instruction, IntType, MDNode, MDTuple, Type
from ...limits import MAX_ALIGNMENT
from ...spec.packed_attributes import CAPTURE_COMPONENTS
from .context import Context, fail, require, require_debug
from .queries import callee_name, integer_in, is_integer, is_power_of_two, operands_of, value_in
from .tbaa import check_access_tag
from .type_facts import holds_floats

_CALLS = "call invoke callbr"
_ACCESSES = "load store atomicrmw cmpxchg"
_VTABLE_PROFILE = 2  # The last kind of value profile.
_SHORT_LIST = 8  # A longer one is checked once, however many instructions share it.
_FLOAT_INFINITY = 0x7F800000


def check_attachments(context: Context, instruction: Instruction) -> None:
    for kind, node in instruction.metadata.items():
        require(isinstance(kind, str) and isinstance(node, MDNode), "an attachment must be a name and a metadata node")
        require(kind != "dbg", "an instruction's !dbg belongs in its 'location'")
        since, opcodes, check = _KINDS.get(kind, (0, None, None))
        if context.dialect >= since:
            if opcodes and instruction.opcode not in opcodes:
                fail(f"'{instruction.opcode}' cannot have !{kind}")
            if check is None:
                continue
            if len(operands_of(node)) > _SHORT_LIST:
                context.once(check, instruction, kind, node, key=(kind, node, _shape(instruction)))
            else:
                check(context, instruction, kind, node)


def _shape(instruction: Instruction) -> object:
    """All that the check of a tuple asks of its instruction."""
    operands = instruction._operands
    return instruction.opcode, instruction._type, len(operands), operands[0]._type if operands else None


def check_ranges(node: MDNode, type: Type, kind: str) -> None:
    """Half-open intervals that may wrap: in order, and neither overlapping nor touching."""
    ends: list[Any] = [integer_in(operand) for operand in operands_of(node)]
    require(ends and len(ends) % 2 == 0 and None not in ends, f"!{kind} must hold pairs of integers")
    if not isinstance(type, IntType) or any(end._type is not type for end in ends):
        fail(f"the integers in !{kind} must have type {type}")
    size = 1 << type.bits
    ranges = [(low.signed, (high.signed - low.signed) % size) for low, high in zip(ends[::2], ends[1::2])]
    if kind == "absolute_symbol" and ranges == [(-1, 0)]:
        return  # This is how it says that any address will do.
    require(all(length for _, length in ranges), f"a range in !{kind} cannot be empty or full")
    if len(ranges) > 1:
        starts = [start for start, _ in ranges[1:]] + [ranges[0][0] + size]
        fits = all(start + length < following for (start, length), following in zip(ranges, starts))
        require(fits, f"the ranges in !{kind} must be in order, and neither overlap nor touch")


def _range(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    check_ranges(node, instruction._type.scalar if kind == "range" else context.module.types.i32, kind)


def _fpmath(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    require(holds_floats(instruction._type), "!fpmath needs a floating-point result")
    accuracy = value_in(operands_of(node)[0]) if len(operands_of(node)) == 1 else None
    fits = (
        isinstance(accuracy, ConstantFloat) and accuracy._type.kind == "float" and 0 < accuracy.bits < _FLOAT_INFINITY
    )
    require(fits, "!fpmath must hold one positive, finite float")


def _pointer_fact(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    require(instruction._type.kind == "pointer", f"!{kind} needs a pointer result")
    operands = operands_of(node)
    if kind in ("nonnull", "nofree"):
        require(context.dialect < 16 or not operands, f"!{kind} must be empty")
        return
    number: Any = integer_in(operands[0]) if len(operands) == 1 else None
    require(is_integer(number, 64), f"!{kind} must hold one i64")
    if kind == "align":
        fits = is_power_of_two(number.value) and number.value <= MAX_ALIGNMENT
        require(fits, f"!align must be a power of two up to {MAX_ALIGNMENT}")


def _tbaa(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    context.once(check_access_tag, node)


def _scopes(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    context.once(check_scope_list, node)


def _is_identified(node: Any, lengths: tuple[int, int]) -> bool:
    """Whether it starts with itself or a name, and has either no description or a string for one."""
    operands = operands_of(node)
    if len(operands) not in lengths or not (operands[0] is node or isinstance(operands[0], str)):
        return False
    return len(operands) == lengths[0] or isinstance(operands[-1], str)


def check_scope_list(context: Context, node: MDNode) -> None:
    for scope in operands_of(node):
        require(
            _is_identified(scope, (2, 3)), "an alias scope must hold itself or a name, a domain, and maybe a string"
        )
        require(_is_identified(scope[1], (1, 2)), "an alias domain must hold itself or a name, and maybe a string")


def _access_groups(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    for group in operands_of(node):
        fits = isinstance(group, MDTuple) and group.distinct and not group.operands
        require(fits, "an access group must be a distinct, empty node")


def _profile(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    operands = operands_of(node)
    require(len(operands) >= (1 if context.dialect >= 21 else 2), "!prof has too few operands")
    require(isinstance(operands[0], str), "!prof must start with a name")
    if operands[0] == "branch_weights":
        weights = operands[2:] if operands[1:2] == ["expected"] else operands[1:]
        counts = {"call": (1,), "select": (2,), "invoke": (1, 2)}.get(instruction.opcode)
        if counts is None:
            fits = instruction.opcode in ("br", "switch", "indirectbr", "callbr")
            require(fits, f"'{instruction.opcode}' cannot have branch weights")
            counts = (len(instruction.successors),)
        require(len(weights) in counts, f"this needs {counts[-1]} branch weights, not {len(weights)}")
        require(all(map(integer_in, weights)), "a branch weight must be a constant integer")
    elif operands[0] == "VP" and context.dialect >= 21:
        fits = len(operands) >= 3 and len(operands) % 2 == 1 and all(map(integer_in, operands[1:]))
        require(fits, "a value profile must hold a kind, a total, and pairs of value and count")
        require(0 <= operands[1].value.value <= _VTABLE_PROFILE, "the value profile has an unknown kind")
        fits = operands[1].value.value == _VTABLE_PROFILE or isinstance(instruction, CallBase)
        require(fits, "only a call can have this kind of value profile")
    elif operands[0] == "unknown" and context.dialect >= 22:
        fits = len(operands) == 2 and isinstance(operands[1], str) and operands[1] != ""
        require(fits, "an 'unknown' profile must name the pass that made it")
        fits = instruction.opcode in ("br", "switch", "indirectbr", "select") or isinstance(instruction, CallBase)
        require(fits, f"'{instruction.opcode}' cannot have an 'unknown' profile")
    else:
        require(context.dialect < 22, '!prof must start with "branch_weights", "VP" or "unknown"')


def _annotation(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    require(operands_of(node), "!annotation cannot be empty")
    for operand in operands_of(node):
        context.once(_check_annotation, operand)


def _check_annotation(context: Context, annotation: Any) -> None:
    parts = annotation.operands if isinstance(annotation, MDTuple) else [annotation]
    require(all(isinstance(part, str) for part in parts), "!annotation must hold strings or tuples of strings")


def _call_stack(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    fits = operands_of(node) and all(map(integer_in, operands_of(node)))
    require(fits, f"a call stack in !{kind} must hold one or more integers")


def _memory_profile(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    require(operands_of(node), "!memprof cannot be empty")
    for entry in map(operands_of, operands_of(node)):
        require(len(entry) >= 2 and isinstance(entry[1], str), "an entry of !memprof must hold a call stack and a name")
        context.once(_call_stack, instruction, kind, entry[0], key=(kind, entry[0]))
        for extra in entry[2:] if context.dialect >= 22 else ():
            fits = len(operands_of(extra)) == 2 and all(map(integer_in, extra))
            require(fits, "an entry of !memprof can go on only with pairs of integers")


def _is_memory_model_tag(node: Any) -> bool:
    return len(operands_of(node)) == 2 and all(isinstance(part, str) for part in node)


def _memory_model(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    fits = isinstance(node, MDTuple) and (_is_memory_model_tag(node) or all(map(_is_memory_model_tag, node)))
    require(fits, "!mmra must be a pair of strings, or a tuple of such pairs")


def _callee_types(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    for entry in map(operands_of, operands_of(node)):
        fits = len(entry) == 2 and isinstance(entry[1], str) and entry[1].endswith(".generalized")
        require(fits, "!callee_type must list generalized type identifiers")


def _captures(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    require(instruction._operands[0]._type.kind == "pointer", "!captures needs a store of a pointer")
    parts = operands_of(node)
    fits = parts and all(part in CAPTURE_COMPONENTS and part != "none" for part in parts)
    require(fits, "!captures must name one or more parts of a pointer")


def _alloc_token(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    operands = operands_of(node)
    fits = len(operands) == 2 and isinstance(operands[0], str) and integer_in(operands[1])
    require(fits, "!alloc_token must hold a name and an integer")


def _loop(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    for hint in map(operands_of, operands_of(node)):
        if hint[:1] == ["llvm.loop.estimated_trip_count"]:
            count = integer_in(hint[1]) if len(hint) == 2 else None
            fits = count is not None and getattr(count._type, "bits", 0) <= 32
            require(fits, "llvm.loop.estimated_trip_count must hold one integer of at most 32 bits")


def _assign_id(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    require_debug(isinstance(node, DINode) and node.kind.name == "DIAssignID", "!DIAssignID must be a DIAssignID")
    callee = instruction._operands[-1] if callee_name(instruction) else None
    fits = instruction.opcode in ("alloca", "store") or (isinstance(callee, Function) and callee.is_intrinsic)
    require_debug(fits, f"this '{instruction.opcode}' cannot have !DIAssignID")


_Check = Callable[[Context, Instruction, str, MDNode], None]


def _kind(check: _Check | None, on: str = "", since: int = 0) -> tuple[int, frozenset[str] | None, _Check | None]:
    """`on` lists the opcodes that may have it, and `since` is the first release that checks it."""
    return since, frozenset(on.split()), check


_KINDS = {
    "range": _kind(_range, on="load call invoke"),
    "noalias.addrspace": _kind(_range, on=f"{_ACCESSES} call", since=20),
    "fpmath": _kind(_fpmath),
    "nonnull": _kind(_pointer_fact, on="load"),
    "align": _kind(_pointer_fact, on="load"),
    "dereferenceable": _kind(_pointer_fact, on="load inttoptr"),
    "dereferenceable_or_null": _kind(_pointer_fact, on="load inttoptr"),
    "nofree": _kind(_pointer_fact, on="inttoptr", since=22),
    "invariant.group": _kind(None, on="load store"),
    "tbaa": _kind(_tbaa, on=f"{_ACCESSES} call va_arg"),
    "alias.scope": _kind(_scopes),
    "noalias": _kind(_scopes),
    "llvm.access.group": _kind(_access_groups, since=15),
    "llvm.loop": _kind(_loop, since=22),
    "prof": _kind(_profile),
    "annotation": _kind(_annotation),
    "memprof": _kind(_memory_profile, on=_CALLS, since=15),
    "callsite": _kind(_call_stack, on=_CALLS, since=15),
    "mmra": _kind(_memory_model, on=f"{_ACCESSES} fence {_CALLS}", since=19),
    "callee_type": _kind(_callee_types, on=_CALLS, since=22),
    "captures": _kind(_captures, on="store", since=22),
    "alloc_token": _kind(_alloc_token, on=_CALLS, since=22),
    "DIAssignID": _kind(_assign_id, since=16),
}
