"""The part of `Builder` that knows where instructions go, and checks each before it is inserted."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import IRError
from ..spec.opcodes import FAST, INBOUNDS, NUSW, OPERATIONS, PADS, Flag
from .block import Block
from .checks import check_instance
from .instruction import Instruction
from .instructions import Phi
from .metadata import DILocation
from .python_values import constant
from .typecheck import check_types
from .types import PointerType, Type, check_owner
from .values import Value, check_value

if TYPE_CHECKING:
    from .module import Module

_I = TypeVar("_I", bound=Instruction)

# A Python number stands for a constant wherever the type is known from the other operands, and None for `null`.
Operand = Value | int | float | None


class Inserter:
    def __init__(
        self, block: Block | None = None, *, before: Instruction | None = None, after: Instruction | None = None
    ) -> None:
        """Builds at the end of `block`, or before or after an instruction, whose source location it then takes."""
        self.location: DILocation | None = None
        self.move_to(block, before=before, after=after)

    def move_to(
        self, block: Block | None = None, *, before: Instruction | None = None, after: Instruction | None = None
    ) -> None:
        anchor = after if before is None else before
        if [block, before, after].count(None) != 2 or not (isinstance(block, Block) or isinstance(anchor, Instruction)):
            raise IRError("give either a block, or an instruction as `before` or as `after`")
        if anchor is not None:
            block = anchor.parent
            self.location = anchor.location
        assert block is not None
        self._block = block
        self._before = before if after is None else after.next

    @property
    def block(self) -> Block:
        return self._block if self._before is None else self._before.parent

    @property
    def module(self) -> Module:
        return self._block.module

    def _value(self, operand: Any, type: Type | None = None) -> Value:
        # A look-up that found nothing must not pass for a zero.
        if (
            type is not None
            and not isinstance(operand, Value)
            and (operand is not None or isinstance(type, PointerType))
        ):
            return constant(type, operand)
        check_value(operand)
        if operand.module is not self.module:
            raise IRError(f"{operand!r} belongs to another module")
        value: Value = operand
        return value

    def _values(self, *operands: Any) -> tuple[Value, ...]:
        return tuple(self._value(operand) for operand in operands)

    def _pair(self, left: Operand, right: Operand) -> tuple[Value, Value]:
        type = self._value(left if isinstance(left, Value) else right).type
        return self._value(left, type), self._value(right, type)

    def _type(self, type: Type) -> Type:
        check_owner(type, self.module)
        return type

    def insert(self, instruction: _I, name: str = "") -> _I:
        """Checks an instruction that is in no block and inserts it. A name in use gets a suffix."""
        check_instance(instruction, Instruction, "an instruction")
        if instruction._home is not None:
            raise IRError(f"{instruction!r} is already in a block")
        if instruction._flags & INBOUNDS:
            instruction._flags &= ~NUSW
        check_types(instruction)
        self._check_dialect(instruction)
        self._check_place(instruction)
        if name:
            instruction.name = name
        self.block.insert(instruction, self._before)
        instruction.location = instruction.location or self.location
        return instruction

    def insert_unchecked(self, instruction: _I) -> _I:
        """For a pass that has made sure of what `insert` checks. The instruction must be new, and have no name."""
        instruction.location = self.location
        self.block._splice(instruction, self._before)
        return instruction

    def _emit(self, instruction: _I, name: str = "", flags: int = 0) -> _I:
        try:
            if flags != 0:
                instruction.flags = flags
            return self.insert(instruction, name)
        except BaseException:
            instruction._unlink()
            raise

    def _check_dialect(self, instruction: Instruction) -> None:
        row, dialect = OPERATIONS[instruction.opcode], self.module.dialect
        if row.since > dialect and instruction.opcode not in ("fneg", "freeze"):  # `convert` lowers these.
            raise IRError(f"LLVM {dialect} has no '{instruction.opcode}'")
        if instruction._flags and (newer := instruction._flags & ~row.flags_in(dialect)):
            shown = "fast-math flags" if newer & FAST else repr(Flag(newer))
            raise IRError(f"LLVM {dialect} does not allow {shown} on '{instruction.opcode}'")

    def _check_place(self, instruction: Instruction) -> None:
        following = self._before
        previous = self.block._last if following is None else following._prev
        if previous is not None and previous.is_terminator:
            raise IRError(f"the block already ends with {previous!r}")
        if isinstance(instruction, Phi) or instruction.opcode in PADS:
            if previous is not None and not isinstance(previous, Phi):
                raise IRError(f"only phis may stand before a '{instruction.opcode}'")
        if following is not None and not isinstance(instruction, Phi):
            if isinstance(following, Phi) or following.opcode in PADS:
                raise IRError(f"'{instruction.opcode}' cannot stand before {following!r}")
