"""The metadata that LLVM defines for instructions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...ir.constants import ConstantFloat
from ...ir.control import CallBase
from ...ir.function import Function
from ...ir.instruction import Instruction
from ...ir.metadata import DINode, MDNode, MDTuple
from ...ir.types import IntType, Type
from ...limits import MAX_ALIGNMENT
from ...spec import verifier_rules as rules
from ...spec.debug_nodes import NODES
from ...spec.packed_attributes import CAPTURE_COMPONENTS, FP_CLASSES, unpack_memory
from ...spec.releases import Feature
from .context import Context, fail, require, require_debug
from .queries import (
    callee_name,
    check_large_alignment,
    integer_in,
    is_integer,
    is_power_of_two,
    operands_of,
    strip_casts,
    value_in,
)
from .tbaa import check_access_tag
from .type_facts import holds_floats

_CALLS = "call invoke callbr"
_ACCESSES = "load store atomicrmw cmpxchg"
_VTABLE_PROFILE = 2  # The last kind of value profile.
_SHORT_LIST = 8  # A longer one is checked once, however many instructions share it.
_FLOAT_INFINITY = 0x7F800000


def check_attachments(context: Context, instruction: Instruction) -> None:
    if instruction.get_metadata("memprof") is not None:
        context.enforce(rules.PROFILED_CALL_SITES, instruction.get_metadata("callsite") is not None)
    for kind, node in instruction.attachments:
        require(isinstance(kind, str) and isinstance(node, MDNode), "an attachment must be a name and a metadata node")
        require_debug(kind != "dbg", "an instruction's !dbg must be a location")
        check_attachment(context, instruction, kind, node)


def check_attachment(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    if kind not in _KINDS or (kind in _GATES and not context.has(_GATES[kind])):
        return
    opcodes, check = _KINDS[kind]
    if opcodes and instruction.opcode not in opcodes:
        fail(f"'{instruction.opcode}' cannot have !{kind}")
    if check is not None and len(operands_of(node)) > _SHORT_LIST:
        context.once(check, instruction, kind, node, key=(kind, node, _shape(instruction)))
    elif check is not None:
        check(context, instruction, kind, node)


def _shape(instruction: Instruction) -> object:
    """All that the check of a tuple asks of its instruction."""
    operands = instruction.operands
    return instruction.opcode, instruction.type, len(operands), operands[0].type if operands else None


def check_ranges(node: MDNode, type: Type, kind: str) -> None:
    """Half-open intervals that may wrap: in order, and neither overlapping nor touching."""
    ends: list[Any] = [integer_in(operand) for operand in operands_of(node)]
    require(ends and len(ends) % 2 == 0 and None not in ends, f"!{kind} must hold pairs of integers")
    if not isinstance(type, IntType) or any(end.type is not type for end in ends):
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
    context.enforce(rules.SCALAR_RANGES, kind != "range" or instruction.type.kind != "vector")
    check_ranges(node, instruction.type.scalar if kind == "range" else context.module.types.i32, kind)


def _fpmath(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    require(holds_floats(instruction.type), rules.PLAIN_ACCURACY.what)
    context.enforce(rules.PLAIN_ACCURACY, not instruction.type.is_aggregate)
    accuracy = value_in(operands_of(node)[0]) if len(operands_of(node)) == 1 else None
    fits = isinstance(accuracy, ConstantFloat) and accuracy.type.kind == "float" and 0 < accuracy.bits < _FLOAT_INFINITY
    require(fits, "!fpmath must hold one positive, finite float")


def _pointer_fact(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    require(instruction.type.kind == "pointer", f"!{kind} needs a pointer result")
    operands = operands_of(node)
    if kind in ("nonnull", "nofree"):
        require(not operands or not context.has(rules.EMPTY_NONNULL), f"!{kind} must be empty")
        return
    number: Any = integer_in(operands[0]) if len(operands) == 1 else None
    require(is_integer(number, 64), f"!{kind} must hold one i64")
    context.enforce(rules.LOADED_EXTENTS, instruction.opcode == "load")
    if kind == "align":
        fits = is_power_of_two(number.value) and number.value <= MAX_ALIGNMENT
        require(fits, f"!align must be a power of two up to {MAX_ALIGNMENT}")
        check_large_alignment(context, number.value)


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
    passed = context.memo(_is_identified)
    for scope in operands_of(node):
        if scope not in passed:
            fits = _is_identified(scope, (2, 3))
            require(fits, "an alias scope must hold itself or a name, a domain, and maybe a string")
            require(_is_identified(scope[1], (1, 2)), "an alias domain must hold itself or a name, and maybe a string")
            passed[scope] = True


def _access_groups(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    for group in operands_of(node):
        fits = isinstance(group, MDTuple) and group.distinct and not group.operands
        require(fits, f"an access group in !{kind} must be a distinct, empty node")


def _profile(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    operands = operands_of(node)
    require(operands, rules.LONG_PROFILES.what)
    context.enforce(rules.LONG_PROFILES, len(operands) >= 2)
    require(isinstance(operands[0], str), "!prof must start with a name")
    if operands[0] == "branch_weights":
        context.enforce(rules.UNMARKED_WEIGHTS, operands[1:2] != ["expected"])
        weights = operands[2:] if operands[1:2] == ["expected"] else operands[1:]
        counts = {"call": (1,), "select": (2,), "invoke": (1, 2)}.get(instruction.opcode)
        if counts is None:
            fits = instruction.opcode in ("br", "switch", "indirectbr", "callbr")
            require(fits, f"'{instruction.opcode}' cannot have branch weights")
            counts = (len(instruction.successors),)
        require(len(weights) in counts, f"this needs {counts[-1]} branch weights, not {len(weights)}")
        require(all(map(integer_in, weights)), "a branch weight must be a constant integer")
    elif operands[0] == "VP" and context.has(rules.VALUE_PROFILES):
        fits = len(operands) >= 3 and len(operands) % 2 == 1 and all(map(integer_in, operands[1:]))
        require(fits, rules.VALUE_PROFILES.what)
        require(0 <= operands[1].value.value <= _VTABLE_PROFILE, "the value profile has an unknown kind")
        fits = operands[1].value.value == _VTABLE_PROFILE or isinstance(instruction, CallBase)
        require(fits, "only a call can have this kind of value profile")
        values = [each.value.unsigned for each in operands[3::2]]
        context.enforce(rules.DISTINCT_VALUES, len(set(values)) == len(values))
    elif operands[0] == "unknown" and context.has(rules.KNOWN_PROFILES):
        context.enforce(rules.NAMED_PASSES, len(operands) == 2 and isinstance(operands[1], str) and operands[1])
        fits = instruction.opcode in ("br", "switch", "indirectbr", "select") or isinstance(instruction, CallBase)
        require(fits, f"'{instruction.opcode}' cannot have an 'unknown' profile")
    else:
        context.enforce(rules.KNOWN_PROFILES, False)


def _annotation(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    require(operands_of(node), "!annotation cannot be empty")
    for operand in operands_of(node):
        context.once(_check_annotation, operand)


def _check_annotation(context: Context, annotation: Any) -> None:
    context.enforce(rules.FLAT_ANNOTATIONS, isinstance(annotation, str))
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
        for extra in entry[2:]:
            context.enforce(rules.CONTEXT_SIZES, len(operands_of(extra)) == 2 and all(map(integer_in, extra)))


def _is_memory_model_tag(node: Any) -> bool:
    return len(operands_of(node)) == 2 and all(isinstance(part, str) for part in node)


def _memory_model(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    fits = isinstance(node, MDTuple) and (_is_memory_model_tag(node) or all(map(_is_memory_model_tag, node)))
    require(fits, "!mmra must be a pair of strings, or a tuple of such pairs")


def _callee_types(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    for entry in map(operands_of, operands_of(node)):
        fits = len(entry) == (1 if context.has(rules.BARE_CALLEE_TYPES) else 2) and isinstance(entry[-1], str)
        require(fits and entry[-1].endswith(".generalized"), rules.BARE_CALLEE_TYPES.what)


def _captures(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    require(instruction.operands[0].type.kind == "pointer", "!captures needs a store of a pointer")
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
            fits = count is not None and getattr(count.type, "bits", 0) <= 32
            require(fits, rules.TRIP_COUNTS.what)


def _empty(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    require(not operands_of(node), f"!{kind} must be empty")


def _one_number(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    number: Any = integer_in(operands_of(node)[0]) if len(operands_of(node)) == 1 else None
    require(is_integer(number, 32), f"!{kind} must hold one i32")
    if kind == "nofpclass":
        require(holds_floats(instruction.type), "!nofpclass needs a floating-point result")
        require(0 < number.value <= FP_CLASSES["all"], "!nofpclass has an invalid mask")


def _intrinsic_access(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    fits = not isinstance(instruction, CallBase) or callee_name(instruction).startswith("llvm.")
    require(fits, f"only a call of an intrinsic can have !{kind}")


def _invariant(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    _intrinsic_access(context, instruction, kind, node)
    callee = instruction.operands[-1]
    if isinstance(instruction, CallBase) and isinstance(callee, Function):
        # Text may leave an intrinsic's attributes out.
        stated = [memory for each in (instruction, callee) if (memory := each.attributes.function.packed("memory"))]
        only_reads = any(all("write" not in access for access in unpack_memory(each).values()) for each in stated)
        require(only_reads or not stated, f"an intrinsic that writes cannot have !{kind}")


def _inline_history(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    for value in map(value_in, filter(lambda each: each is not None, operands_of(node))):
        fits = value is not None and isinstance(strip_casts(context, value, aliases=True), Function)
        require(fits, f"!{kind} must list functions")


def _cache_hints(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    _intrinsic_access(context, instruction, kind, node)
    operands, last = operands_of(node), -1
    values = instruction.args if isinstance(instruction, CallBase) else instruction.operands
    require(len(operands) % 2 == 0, f"!{kind} must hold pairs of an operand's number and its hints")
    for number, hints in zip(map(integer_in, operands[::2]), operands[1::2]):
        if number is None or not last < number.signed < len(values) or not isinstance(hints, MDTuple):
            fail(f"!{kind} must give hints for operands that exist, in their order")
        last = number.signed
        require(values[last].type.scalar.kind == "pointer", f"!{kind} can name only pointers")
        keys, settings = hints.operands[::2], hints.operands[1::2]
        fits = all(isinstance(key, str) for key in keys) and len(set(keys)) == len(keys) == len(settings)
        fits = fits and all(isinstance(each, str) or integer_in(each) for each in settings)
        require(fits, f"the hints in !{kind} must be pairs of a distinct name and a string or an integer")


def _assign_id(context: Context, instruction: Instruction, kind: str, node: MDNode) -> None:
    require_debug(isinstance(node, DINode) and node.kind.name == "DIAssignID", "!DIAssignID must be a DIAssignID")
    callee = instruction.operands[-1] if callee_name(instruction) else None
    fits = instruction.opcode in ("alloca", "store") or (isinstance(callee, Function) and callee.is_intrinsic)
    require_debug(fits, f"this '{instruction.opcode}' cannot have !DIAssignID")


_Check = Callable[[Context, Instruction, str, MDNode], None]


def _kind(check: _Check | None, on: str = "") -> tuple[frozenset[str], _Check | None]:
    """`on` lists the opcodes that may have it."""
    return frozenset(on.split()), check


_KINDS = {
    "range": _kind(_range, on="load call invoke"),
    "noalias.addrspace": _kind(_range, on=f"{_ACCESSES} call"),
    "fpmath": _kind(_fpmath),
    "nonnull": _kind(_pointer_fact, on="load"),
    "align": _kind(_pointer_fact, on="load"),
    "dereferenceable": _kind(_pointer_fact, on="load inttoptr"),
    "dereferenceable_or_null": _kind(_pointer_fact, on="load inttoptr"),
    "nofree": _kind(_pointer_fact, on="inttoptr"),
    "invariant.group": _kind(None, on="load store"),
    "tbaa": _kind(_tbaa, on=f"{_ACCESSES} call va_arg"),
    "alias.scope": _kind(_scopes),
    "noalias": _kind(_scopes),
    "llvm.access.group": _kind(_access_groups),
    "llvm.loop": _kind(_loop),
    "prof": _kind(_profile),
    "annotation": _kind(_annotation),
    "memprof": _kind(_memory_profile, on=_CALLS),
    "callsite": _kind(_call_stack, on=_CALLS),
    "mmra": _kind(_memory_model, on=f"{_ACCESSES} fence {_CALLS}"),
    "callee_type": _kind(_callee_types, on=_CALLS),
    "captures": _kind(_captures, on="store"),
    "alloc_token": _kind(_alloc_token, on=_CALLS),
    "nofpclass": _kind(_one_number, on="load"),
    "noundef": _kind(_empty, on="load"),
    "invariant.load": _kind(_invariant, on="load call"),
    "inline_history": _kind(_inline_history, on=_CALLS),
    "mem.cache_hint": _kind(_cache_hints, on=f"{_ACCESSES} fence va_arg {_CALLS}"),
    "amdgpu.expected.active.lanes": _kind(_one_number),
    "DIAssignID": _kind(_assign_id),
}
_GATES: dict[str, Feature] = {
    **rules.CHECKED_ATTACHMENTS,
    "llvm.loop": rules.TRIP_COUNTS,
    "DIAssignID": NODES["DIAssignID"],
}
