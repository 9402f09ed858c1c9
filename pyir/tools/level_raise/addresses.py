"""Rules that give a `getelementptr` of bytes the indices of fields and elements."""

from __future__ import annotations

from typing import Any

from ...analysis.pointee.members import has_fields, is_bytes
from ...ir import Builder, ConstantInt, GetElementPtr, Opcode, PointerType, Value
from ...transform.peephole import rule
from .emit import build_plan
from .offsets import Offset
from .planner import Plan, Planner
from .usage import usage_of


def plan_gep(planner: Planner, gep: Any) -> Plan | None:
    """The typed form of an instruction or constant that names no struct.

    One that already counts in wider units, such as `i32`, changes only if a struct explains it.
    """
    source, operands = gep.source_type, gep._operands
    if type(gep._type) is not PointerType or len(operands) < 2 or has_fields(source):
        return None
    counts_bytes = len(operands) == 2 and is_bytes(source)
    offset: Offset | None
    if (
        counts_bytes
        and not source.is_aggregate
        and type(operands[1]) is ConstantInt
        and abs(operands[1].value) < 1 << 14
    ):
        offset = Offset(operands[1].signed, (), gep._flags)
    else:
        offset = Offset(0, (), gep._flags).after(gep, planner.members)
    if offset is None:
        return None
    usage = usage_of(gep, planner.catalog)
    if not counts_bytes and usage.type is None:
        usage = usage._replace(type=source)
    return planner.plan(operands[0], offset, usage, only_fields=not counts_bytes)


def _is_constant(gep: GetElementPtr) -> bool:
    operands = gep._operands
    return type(operands[-1]) is ConstantInt and (len(operands) == 2 or type(operands[1]) is ConstantInt)


@rule("field-offset", on=Opcode.GETELEMENTPTR)
def raise_constant_offset(planner: Planner, gep: GetElementPtr, build: Builder) -> Value | None:
    """The indices add up to the same offset by the data layout, so the address is the same whatever the type is."""
    plan = plan_gep(planner, gep) if gep.source_type.kind != "struct" and _is_constant(gep) else None
    return plan and build_plan(build, plan, gep._type)


@rule("array-index", on=Opcode.GETELEMENTPTR)
def raise_scaled_offset(planner: Planner, gep: GetElementPtr, build: Builder) -> Value | None:
    """An index is scaled in the same width as the `mul` or `shl` was, so the two wrap alike."""
    plan = None if gep.source_type.kind == "struct" or _is_constant(gep) else plan_gep(planner, gep)
    return plan and build_plan(build, plan, gep._type)
