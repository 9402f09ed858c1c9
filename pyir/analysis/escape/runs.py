"""The copies of several neighbouring fields at once, which clang writes for a class's copy, move and assignment."""

from __future__ import annotations

from typing import Any

from ...ir import ConstantInt, GetElementPtr, StructType
from ...ir.casting import strip
from .bodies import Bodies
from .library import is_volatile
from .program import Frame
from .shapes import Shapes


def last_field_copied(call: Any, shapes: Shapes) -> int | None:
    """If a `memcpy` goes from one field of a struct to the same of another, and ends just where a later field does."""
    if call.arg_count != 4 or not call.function.name.startswith("_Z") or call.opcode != "call":
        return None
    target, source, length, _ = map(strip, call.args)
    if not (_names_field(target) and _names_field(source) and isinstance(length, ConstantInt)):
        return None
    struct, first = target.source_type, target.operands[2].value
    if source.source_type is not struct or source.operands[2].value != first or shapes.of(struct) is not struct:
        return None
    if not call.callee.name.startswith("llvm.memcpy.p") or is_volatile(call):
        return None
    layout = shapes.layout.struct_layout(struct)
    end = layout.offsets[first] + length.unsigned
    last = layout.field_at(end - 1)
    return last if last is not None and last > first and layout.offsets[last] + layout.sizes[last] == end else None


def _names_field(gep: Any) -> bool:
    is_field = isinstance(gep, GetElementPtr) and isinstance(gep.source_type, StructType) and len(gep.operands) == 3
    return is_field and getattr(gep.operands[1], "value", None) == 0


def read_run(bodies: Bodies, call: Any, last: int, frame: Frame) -> None:
    """It is read as a copy of each field, and is split into those if the struct changes."""
    graph, geps = bodies.graph, [strip(each) for each in call.args[:2]]
    struct, numbers = geps[0].source_type, range(geps[0].operands[2].value, last + 1)
    graph.facts.runs[call] = struct, numbers, geps
    graph.facts.claims += [(call, index, bodies.operand(call, index, frame)) for index in (0, 1)]
    target, source = (graph.view(bodies.operand(gep, 0, frame).node, struct) for gep in geps)
    for number in numbers:
        graph.unify(graph.field(target, struct, number), graph.field(source, struct, number))
