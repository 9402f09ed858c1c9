"""Small questions about values and metadata that several checks ask."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...ir.casting import is_pointer_cast, is_zero_offset, strip
from ...ir.constants import (
    CompoundConstant,
    ConstantAggregate,
    ConstantData,
    ConstantExpr,
    ConstantFloat,
    ConstantInt,
    ConstantSplat,
    ConstantZero,
)
from ...ir.control import CallBase
from ...ir.function import Function
from ...ir.globals import Alias, GlobalValue
from ...ir.instruction import Instruction
from ...ir.instructions import Phi
from ...ir.metadata import MDNode, MDTuple, MetadataAsValue, ValueAsMetadata
from ...ir.nesting import inside_out
from ...ir.rules import gep_element_type
from ...ir.types import Type, VectorType
from ...ir.values import Value
from ...limits import MAX_ALIGNMENT
from ...spec import verifier_rules as rules
from ...spec.features import LARGE_ALIGNMENTS, MAX_SMALL_ALIGNMENT
from ...spec.verifier_rules import CONFINED_TILES
from .context import Context, fail, require

_LISTS = (ConstantAggregate, ConstantSplat)

INTERPOSABLE_LINKAGES = frozenset(("weak", "linkonce", "common", "extern_weak"))


def is_power_of_two(number: int) -> bool:
    return number > 0 and not number & number - 1


def check_alignment(align: int) -> None:
    if align != 0 and not (isinstance(align, int) and is_power_of_two(align) and align <= MAX_ALIGNMENT):
        fail(f"an alignment must be a power of two up to {MAX_ALIGNMENT}, not {align!r}")


def check_large_alignment(context: Context, align: int) -> None:
    if align > MAX_SMALL_ALIGNMENT:
        context.need(LARGE_ALIGNMENTS)


def check_keyword(keyword: str, known: Any, what: str) -> None:
    if keyword not in known:
        fail(f"{keyword!r} is not a valid {what}")


def is_integer(value: Any, bits: int) -> bool:
    """Whether this is an integer constant of that width."""
    return isinstance(value, ConstantInt) and getattr(value.type, "bits", 0) == bits


def is_zero(value: Value) -> bool:
    if isinstance(value, (ConstantAggregate, ConstantSplat)):
        whole: Value = value
        parts = inside_out(whole, lambda outer: outer.operands if isinstance(outer, _LISTS) else ())
        return all(isinstance(part, _LISTS) or is_zero(part) for part in parts)
    if isinstance(value, ConstantData):
        return not any(value.data)
    if isinstance(value, ConstantFloat):
        return not value.bits
    return isinstance(value, ConstantZero) or (isinstance(value, ConstantInt) and not value.value)


def is_external_to_linker(symbol: GlobalValue) -> bool:
    return symbol.is_declaration or symbol.linkage == "available_externally"


def strip_casts(context: Context, value: Value, *, aliases: bool = False, offsets: bool = False) -> Value:
    """What a pointer was made from by casts and zero offsets, and if asked by aliases and any offsets."""

    def through(step: Value) -> bool:
        if getattr(step, "opcode", None) == "getelementptr":
            return offsets or is_zero_offset(step)
        return is_pointer_cast(step) or (aliases and isinstance(step, Alias))

    source: Value = strip(value, through, context.memo((strip_casts, aliases, offsets)))
    return source


def follows_phis(instruction: Instruction) -> bool:
    return instruction.previous is None or isinstance(instruction.previous, Phi)


def callee_name(value: Any) -> str:
    """The name of the function that a call calls directly; "" for anything else."""
    callee = value.operands[-1] if isinstance(value, CallBase) else None
    return callee.name if isinstance(callee, Function) else ""


def has_function_attribute(call: CallBase, name: str) -> bool:
    callee = call.operands[-1]
    return name in call.attributes.function or (isinstance(callee, Function) and name in callee.attributes.function)


def has_param_attribute(call: CallBase, index: int, name: str) -> bool:
    callee = call.operands[-1]
    return name in call.attributes.param(index) or (
        isinstance(callee, Function) and name in callee.attributes.param(index)
    )


def bundles_tagged(call: CallBase, tag: str) -> list[tuple[Value, ...]]:
    return [values for each, values in call.bundles if each == tag] if call.bundle_sizes else []


def metadata_of(value: Value) -> Any:
    return value.metadata if isinstance(value, MetadataAsValue) else None


def value_in(metadata: Any) -> Value | None:
    return metadata.value if isinstance(metadata, ValueAsMetadata) else None


def is_confined_tile(context: Context, type: Type) -> bool:
    return type.kind == "x86_amx" and context.has(CONFINED_TILES)


def integer_in(metadata: Any) -> ConstantInt | None:
    value = value_in(metadata)
    return value if isinstance(value, ConstantInt) else None


def operands_of(node: Any) -> list[Any]:
    """A tuple's operands. Anything else has none."""
    return node.operands if isinstance(node, MDTuple) else []


def same_metadata(first: Any, second: Any) -> bool:
    """Whether LLVM would merge the two, as it does equal tuples that are not distinct."""
    seen = set()
    pending = [(first, second)]
    while pending:
        left, right = pair = pending.pop()
        if left == right or pair in seen:
            continue
        seen.add(pair)
        if isinstance(left, MDTuple) and isinstance(right, MDTuple):
            if left.distinct or right.distinct or len(left) != len(right):
                return False
            pending.extend(zip(left.operands, right.operands))
        elif isinstance(left, MDNode) or value_in(left) is None or not same_value(value_in(left), value_in(right)):
            return False
    return True


def same_value(first: Any, second: Any) -> bool:
    """Whether they are one value. Unlike LLVM, the IR may hold one compound constant twice."""
    if first is second:
        return True
    pairs = inside_out((first, second), _operand_pairs)
    return _same_but_for_operands(first, second) and all(a is b or _same_but_for_operands(a, b) for a, b in pairs)


def _operand_pairs(pair: tuple[Any, Any]) -> Iterable[tuple[Any, Any]]:
    first, second = pair
    return zip(first.operands, second.operands) if first is not second and isinstance(first, CompoundConstant) else ()


def _same_but_for_operands(first: Any, second: Any) -> bool:
    if type(first) is not type(second) or first.type is not second.type:
        return False
    if isinstance(first, ConstantData):
        return bool(first.data == second.data)
    if not isinstance(first, CompoundConstant) or len(first.operands) != len(second.operands):
        return False
    details = ("opcode", "flag_bits", "source_type", "predicate", "indices")
    return not isinstance(first, ConstantExpr) or all(getattr(first, name) == getattr(second, name) for name in details)


def check_address_width(context: Context, cast: Any) -> None:
    """For `ptrtoaddr`, as an instruction or a constant."""
    bits = context.layout.index_bits(cast.operands[0].type.scalar.address_space)
    require(cast.type.scalar.bits == bits, f"'ptrtoaddr' must give the address's width, i{bits}")


def check_indexed_lanes(context: Context, source: Type, operands: tuple[Value, ...]) -> None:
    """For `getelementptr`, as an instruction or a constant."""
    if len(operands) > 2 and context.has(rules.ADDRESSABLE_LANES):
        outer = gep_element_type(source, operands[:-1])
        context.enforce(
            rules.ADDRESSABLE_LANES, not (isinstance(outer, VectorType) and getattr(outer.element, "bits", 0) % 8)
        )


def is_amdgpu(context: Context) -> bool:
    return context.module.triple.startswith(("amdgcn", "amdgpu"))
