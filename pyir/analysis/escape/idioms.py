"""The ways in which clang initialises a local struct without naming its fields."""

from __future__ import annotations

from typing import Any

from ...ir import Alloca, Call, Constant, ConstantInt, GetElementPtr, Store
from .library import block_operation, is_volatile
from .shapes import LEAF, UNBOUNDED, Shapes


def filled_length(gep: Any) -> int:
    """How many bytes a GEP's only user fills, as clang does to zero padding; 0 for any other use."""
    call = gep.only_user
    if not isinstance(call, Call) or not call.callee.name.startswith("llvm.") or call.arg_count < 4:
        return 0
    length = call.args[2]
    plain = block_operation(call.callee.name) == "fill" and not is_volatile(call)
    return length.unsigned if plain and isinstance(length, ConstantInt) else 0


def initialising_geps(first: GetElementPtr, shapes: Shapes) -> tuple[Alloca, dict[Any, int | None]] | None:
    """Recognises constants being stored in a local struct through the anonymous type of its initialiser.

    Gives the variable, and the offset of each GEP that is stored through; None for one that only leads to others.
    """
    alloca: Any = first.pointer
    for _ in range(2):  # With typed pointers it is cast to bytes, and from there to the anonymous type.
        if getattr(alloca, "opcode", None) == "bitcast":
            alloca = alloca.operands[0]
    if not isinstance(alloca, Alloca):
        return None
    shape = shapes.of(alloca.allocated_type)
    if shape is LEAF or shape.is_literal:
        return None
    held = shapes.structs_in(shape)
    found: dict[Any, int | None] = {}
    pending: list[tuple[Any, int]] = [(first, 0)]
    while pending:
        gep, at = pending.pop()
        type, indices, users = gep.source_type, gep.operands[1:], gep.users
        if not indices or not all(isinstance(each, ConstantInt) for each in indices) or indices[0].value:
            return None
        if shapes.size(type) >= UNBOUNDED or any(
            not each.is_literal and each not in held for each in shapes.structs_in(type)
        ):
            return None
        at += shapes.layout.offset_of(type, [each.signed for each in indices[1:]])
        if all(isinstance(user, GetElementPtr) for user in users):
            found[gep] = None
            pending += [(user, at) for user in users]
        elif all(isinstance(user, Store) and isinstance(user.value, Constant) for user in users):
            found[gep] = at
        else:
            return None
    return alloca, found
