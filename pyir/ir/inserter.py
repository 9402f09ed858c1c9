"""The part of `Builder` that knows where instructions go, and checks each before it is inserted."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import IRError
from ..spec.features import LINE_ZERO_PROLOGUES, RECORD_KINDS
from ..spec.opcodes import FAST, INBOUNDS, NUSW, OPERATIONS, PADS, Flag
from .block import Block
from .checks import check_instance
from .control import CallBase
from .instruction import Instruction
from .instructions import Phi
from .metadata import DebugRecord, DILocation
from .python_values import constant
from .scopes import owner_of
from .typecheck import check_types
from .types import PointerType, Type, check_owner
from .values import Value, check_value

if TYPE_CHECKING:
    from .function import Function
    from .module import Module

_I = TypeVar("_I", bound=Instruction)

# A Python number stands for a constant wherever the type is known from the other operands, and None for `null`.
Operand = Value | int | float | None


class Inserter:
    def __init__(
        self,
        block: Block | None = None,
        *,
        before: Instruction | None = None,
        after: Instruction | None = None,
        location: DILocation | None = None,
    ) -> None:
        """Starts at the end of `block`, or before or after an instruction, as `move_to` describes."""
        self.location: DILocation | None = None
        self._function: Function | None = None
        self.move_to(block, before=before, after=after, location=location)

    def move_to(
        self,
        block: Block | None = None,
        *,
        before: Instruction | None = None,
        after: Instruction | None = None,
        location: DILocation | None = None,
    ) -> None:
        """Goes on at the end of `block`, or before or after an instruction.

        Unless `location` is given, the builder takes that instruction's source location. At a block it keeps the
        location that it has, if that is in the block's function. Otherwise, in a function with debug info, it takes
        that of the block's last instruction, or line 0, which stands for code that has no line of its own.
        """
        anchor = after if before is None else before
        if [block, before, after].count(None) != 2 or not (isinstance(block, Block) or isinstance(anchor, Instruction)):
            raise IRError("give either a block, or an instruction as `before` or as `after`")
        if location is not None:
            check_instance(location, DILocation, "a DILocation")
        if anchor is not None:
            block = anchor.parent
        assert block is not None
        self.location = location or (self._location_at(block) if anchor is None else anchor.location)
        self._block, self._function = block, block._function
        self._before = before if after is None else after.next
        self._is_before_records = after is not None
        self._last_record: DebugRecord | None = None  # One that it inserted, and no instruction since.

    def _location_at(self, block: Block) -> DILocation | None:
        function, location = block._function, self.location
        subprogram = None if function is None else function.subprogram
        if location is not None:
            if function is self._function or (subprogram is not None and owner_of(location) is subprogram):
                return location
        if subprogram is None:
            return None
        if block._last is not None and block._last.location is not None:
            return block._last.location
        if block.is_entry and not LINE_ZERO_PROLOGUES.exists_in(block.module.dialect):
            return None  # A debugger would stop before the arguments are stored.
        return DILocation(0, 0, subprogram)

    @property
    def block(self) -> Block:
        """The block into which the builder inserts."""
        return self._block if self._before is None else self._before.parent

    @property
    def module(self) -> Module:
        """The module in which the builder builds."""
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
        instruction.location = instruction.location or self.location or needed_location(instruction)
        if self._last_record is not None and (records := self._take_records()):
            instruction.debug_records[:0] = records
        return instruction

    def insert_record(self, record: DebugRecord) -> DebugRecord:
        """Inserts a debug record, which comes before whatever is built next. `DebugBuilder` makes them for you."""
        check_instance(record, DebugRecord, "a debug record")
        feature = RECORD_KINDS.get(record.kind)
        if feature is None:
            raise IRError(f"{record.kind!r} is not a kind of debug record")
        if not feature.exists_in(self.module.dialect):
            raise IRError(feature.absence(self.module.dialect))
        self._check_room("a debug record")
        records = self._records_here()
        if not self._is_before_records:
            records.append(record)
        else:
            records.insert(records.index(self._last_record) + 1 if self._last_record in records else 0, record)
        self._last_record = record
        return record

    def _records_here(self) -> list[DebugRecord]:
        if self._before is not None:
            return self._before.debug_records
        if self._block._trailing is None:
            self._block._trailing = []
        return self._block._trailing

    def _take_records(self) -> list[DebugRecord]:
        """Those that must come before the next new instruction. At the end of a block, the block sees to that."""
        last, self._last_record = self._last_record, None
        if last is None or self._before is None or last not in (records := self._before.debug_records):
            return []
        taken = records[: records.index(last) + 1]
        del records[: len(taken)]
        return taken

    def insert_unchecked(self, instruction: _I) -> _I:
        """For a pass that has made sure of what `insert` checks. The instruction must be new, and have no name."""
        instruction.location = self.location
        self.block._splice(instruction, self._before)
        return instruction

    def _emit(self, instruction: _I, name: str = "", flags: int | str = 0) -> _I:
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

    def _previous(self) -> Instruction | None:
        return self._block._last if self._before is None else self._before._prev

    def _check_place(self, instruction: Instruction) -> None:
        self._check_room("" if isinstance(instruction, Phi) else f"'{instruction.opcode}'")
        if isinstance(instruction, Phi) or instruction.opcode in PADS:
            previous = self._previous()
            if self._last_record is not None or (previous is not None and not isinstance(previous, Phi)):
                raise IRError(f"only phis may stand before a '{instruction.opcode}'")

    def _check_room(self, what: str) -> None:
        """`what` is empty for a phi."""
        previous, following = self._previous(), self._before
        if previous is not None and previous.is_terminator:
            raise IRError(f"the block already ends with {previous!r}")
        if what and following is not None and (isinstance(following, Phi) or following.opcode in PADS):
            raise IRError(f"{what} cannot stand before {following!r}")


def needed_location(instruction: Instruction) -> DILocation | None:
    """LLVM drops all debug info if a call that it could inline has none, and linking can make any call such a one."""
    if isinstance(instruction, CallBase) and not instruction.callee.name.startswith("llvm."):
        function = instruction.function
        if function is not None and (subprogram := function.subprogram) is not None:
            return DILocation(0, 0, subprogram)
    return None
