"""The blocks behind `Builder.if_then` and `Builder.if_else`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..errors import IRError
from ..spec.opcodes import INALLOCA, LOOP_HEART, PINNED_INTRINSICS
from .block import Block
from .checks import checked_name
from .constants import ConstantInt, const_int
from .control import Call
from .instruction import Instruction
from .instructions import Alloca
from .metadata import MDTuple, ValueAsMetadata
from .values import Value

if TYPE_CHECKING:
    from .builder import Builder

_LIKELY_WEIGHTS = (2000, 1)  # What LLVM makes of `__builtin_expect`.


class Arm:
    """One side of `Builder.if_else`. Within `with arm:`, the builder builds that side.

    `block` is its first block. `end` is the block in which it ended, which is the one that a phi after it must name.
    """

    def __init__(self, build: Builder, block: Block, join: Block) -> None:
        self.block = self.end = block
        self._build, self._join, self._location = build, join, build.location

    def __enter__(self) -> Block:
        if self.block.terminator is not None:
            raise IRError(f"{self.block!r} has already been built")
        self._build.move_to(self.block, location=self._location)
        return self.block

    def __exit__(self, *_: object) -> None:
        self.end = self._build.block
        if self.end.terminator is None:
            self._build.move_to(self.end)
            self._build.br(self._join)


@contextmanager
def branching(
    build: Builder, condition: Value, name: str, sides: tuple[str, ...], likely: bool | None
) -> Iterator[list[Arm]]:
    head, types, name = build.block, build.module.types, checked_name(name)
    function, location, previous = head._placed(), build.location, build._previous()
    if build._value(condition).type is not types.i1:
        raise IRError(f"a condition must be i1, not {condition.type}")
    if condition.function not in (None, function):
        raise IRError(f"{condition!r} is not in @{function.name}")
    build._check_room("a branch")
    if isinstance(previous, Call) and previous.tail == "musttail":
        raise IRError("nothing may come between a 'musttail' call and its 'ret'")

    records, following = build._take_records(), build._before
    if following is not None and (head.is_entry or build.module.get(LOOP_HEART) is not None):
        following = _keep_pinned(following, head.is_entry)
    if following is None:
        join = function.add_block(name and f"{name}.end", after=head)
    else:
        join = head.split(following, name and f"{name}.end")
        assert head.last is not None
        head.last.erase()
    arms = [Arm(build, function.add_block(name and f"{name}.{side}", before=join), join) for side in sides]
    build.move_to(head, location=location)
    branch = build.cond_br(condition, arms[0].block, arms[1].block if len(arms) > 1 else join)
    if records:
        branch.debug_records[:0] = records
    if likely is not None:
        weights = [ValueAsMetadata(const_int(types.i32, each)) for each in _LIKELY_WEIGHTS]
        branch.metadata["prof"] = MDTuple(["branch_weights", *(weights if likely else weights[::-1])])
    try:
        yield arms
    finally:
        for arm in arms:
            if arm.block.first is None and arm.block.function is not None:
                with arm:
                    pass
        if join.first is None:
            build.move_to(join)
        else:
            build.move_to(before=join.first)
        build.location = location


def _is_pinned(instruction: Instruction, is_entry: bool) -> bool:
    """Outside the entry block an alloca would be dynamic, and `mem2reg` would pass it over."""
    if isinstance(instruction, Alloca):
        return is_entry and isinstance(instruction.operand(0), ConstantInt) and not instruction.flag_bits & INALLOCA
    return isinstance(instruction, Call) and instruction.callee.name in PINNED_INTRINSICS


def _keep_pinned(at: Instruction, is_entry: bool) -> Instruction | None:
    """Moves what must stay in the block before `at`, and returns the first instruction that is left from there on."""
    first: Instruction | None = None
    instruction: Instruction | None = at
    while instruction is not None:
        following = instruction.next
        if not _is_pinned(instruction, is_entry):
            first = first or instruction
        elif first is not None:
            instruction.move_before(first)
        instruction = following
    return first
