"""Where there is room for new instructions."""

from __future__ import annotations

from ...errors import Refusal
from ...ir import CallBase, Instruction, split_edge
from ...ir.operand_places import reading_point, tied_operands
from ...spec.opcodes import PADS


def room_for_operand(user: Instruction, index: int) -> tuple[Instruction, list[int]]:
    """Where to compute an operand, and the operands that must then change together."""
    place = reading_point(user, index)
    if place.opcode in PADS:
        raise Refusal(f"there is no room before {place!r} to compute its operand")
    return place, tied_operands(user, index)


def place_on_normal_edge(call: CallBase) -> Instruction | None:
    """Where the result of a call that ends its block is first there. The edge gets a block if it needs one."""
    source, target = call.block, call.successors[0]
    assert source is not None
    if not target.phis and target.predecessors == [source]:
        return target.first_insertion_point
    return split_edge(source, 0).terminator
