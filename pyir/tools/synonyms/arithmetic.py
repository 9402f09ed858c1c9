"""Steps that compute an integer operation in another type. Each reads the operands once, as the operation did."""

from __future__ import annotations

from dataclasses import dataclass

from ...ir import BinaryOp, Builder, Compare, Instruction, IntType, Value, constant
from .facts import FactManager
from .guards import DIVISIONS, check_insertion_point, is_plain_data, require
from .opaque_zero import load_zero
from .regions import substitute
from .transformation import Edit, Transformation

LANE_BITS = (8, 16, 32, 64, 128)
_MAX_LANES = 16
_MAX_BITS = 256
_MAX_DIVISION_BITS = 64  # A wider division needs a helper that the program may not be linked with.


def operand_bits(instruction: Value) -> int:
    """The width of the operands or their lanes, if it is integer arithmetic or a comparison, and otherwise 0."""
    type = instruction.operand(0).type.scalar if isinstance(instruction, (BinaryOp, Compare)) else None
    return type.bits if isinstance(type, IntType) else 0


def _check_operation(facts: FactManager, id: str, fresh: str) -> Instruction:
    facts.ids.check_fresh(fresh)
    operation = facts.ids.instruction(id)
    require(operand_bits(operation) and is_plain_data(operation.type), "it is not an operation on integers")
    check_insertion_point(facts, operation)
    return operation


def _repeat(build: Builder, operation: Instruction, left: Value, right: Value) -> Instruction:
    """The same operation on other operands, without the flags that could make its result poison."""
    if isinstance(operation, Compare):
        return build.icmp(operation.predicate, left, right)
    return build.binary(operation.opcode, left, right)


@dataclass(frozen=True)
class ComputeInLane(Transformation):
    """Replaces a scalar `operation` by the same on vectors of `lanes` elements, of which only `lane` matters.

    `fresh` names the vector operation. With `opaque`, the lane's number is hidden from the optimiser.
    """

    kind = "compute-in-lane"
    operation: str
    fresh: str
    lanes: int = 4
    lane: int = 0
    opaque: bool = False

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the operands can be lanes, and returns the edit that replaces the operation."""
        operation, types = _check_operation(facts, self.operation, self.fresh), facts.module.types
        type = operation.operand(0).type
        require(isinstance(type, IntType) and type.bits in LANE_BITS, "the operands cannot be lanes")
        require(0 <= self.lane < self.lanes <= _MAX_LANES, "there is no such lane")

        def edit() -> None:
            build = Builder(before=operation)
            lane = build.add(load_zero(facts, build, types.i32), self.lane) if self.opaque else self.lane
            filler = constant(types.vector(type, self.lanes), range(1, self.lanes + 1))  # Safe to divide by.
            left, right = (build.insertelement(filler, each, lane) for each in operation.operands)
            facts.ids.bind(self.fresh, vector := _repeat(build, operation, left, right))
            substitute(facts, operation, build.extractelement(vector, lane))

        return edit


@dataclass(frozen=True)
class ComputeWider(Transformation):
    """Replaces an `operation` on integers, or on vectors of them, by the same with `bits` bits. `fresh` names that."""

    kind = "compute-wider"
    operation: str
    fresh: str
    bits: int = 64

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the width is a greater one, and returns the edit that replaces the operation."""
        operation, types = _check_operation(facts, self.operation, self.fresh), facts.module.types
        limit = _MAX_DIVISION_BITS if operation.opcode in DIVISIONS else _MAX_BITS
        require(operand_bits(operation) < self.bits <= limit, f"the width must be greater, and at most {limit}")

        def edit() -> None:
            build, wide = Builder(before=operation), types.shaped_like(operation.type, types.int(self.bits))
            word = operation.predicate if isinstance(operation, Compare) else operation.opcode
            is_unsigned = word.startswith("u") or word in ("lshr", "shl")
            # A shift by a negative amount is poison in either width.
            left, right = (build.cast("zext" if is_unsigned else "sext", each, wide) for each in operation.operands)
            facts.ids.bind(self.fresh, result := _repeat(build, operation, left, right))
            substitute(
                facts, operation, result if result.type is operation.type else build.trunc(result, operation.type)
            )

        return edit
