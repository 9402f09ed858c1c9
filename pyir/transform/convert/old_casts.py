"""Casts between integers and non-integral pointers, which old verifiers reject."""

from __future__ import annotations

from ...ir import CompoundConstant, Module, Opcode, Value
from ...spec.old_conversions import NON_INTEGRAL_CASTS


def check_casts(module: Module) -> None:
    spaces = module.data_layout.non_integral_address_spaces
    pending: list[Value] = [*module.globals, *[each for function in module.functions for each in function.instructions]]
    seen: set[Value] = set()
    while pending:
        value = pending.pop()
        if getattr(value, "opcode", None) in (Opcode.PTRTOINT, Opcode.INTTOPTR):
            if any(getattr(each.type.scalar, "address_space", None) in spaces for each in (value, *value.operands)):
                NON_INTEGRAL_CASTS.require(module.dialect)
        fresh = {each for each in value.operands if isinstance(each, CompoundConstant)} - seen
        seen |= fresh
        pending += fresh
