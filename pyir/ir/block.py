"""Basic blocks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..errors import IRError
from ..spec.opcodes import PADS, TERMINATORS, Opcode
from .chain import Chain
from .checks import check_instance
from .control import Branch
from .instruction import Home, Instruction
from .instructions import Phi
from .types import Type
from .values import Value, check_value

if TYPE_CHECKING:
    from .function import Function
    from .metadata import DebugRecord

_SPACING = 1 << 20  # Room for twenty insertions at one spot before a block is numbered again.


class Block(Home):
    """A basic block: a list of instructions that ends in a terminator. Make one with `function.add_block`.

    A block is also a value of type `label`, and the branches to it are among its users.
    """

    __slots__ = ("_first", "_last", "_prev", "_next", "_numbered", "_trailing", "_stand_in", "_listed")
    __match_args__ = ("name",)

    def __init__(self, type: Type, name: str = "") -> None:
        self._start(type, name)

    def _start(self, type: Type, name: str) -> None:
        self._start_value(type, name)
        self._function = self._heir = None
        self._stand_in: Home | None = None  # What its instructions point to, if not to the block.
        self._listed: list[Instruction] | None = None  # For indexing, until the next edit.
        self._first: Instruction | None = None
        self._last: Instruction | None = None
        self._prev: Block | None = None
        self._next: Block | None = None
        self._numbered = False
        self._trailing: list[DebugRecord] | None = None  # Records whose instruction was the last, and left.

    @property
    def function(self) -> Function | None:
        """The function that holds the block, or None if it is in none."""
        function: Function | None = self._function
        return function

    @property
    def instructions(self) -> Chain[Instruction]:
        """A live view of the block's instructions, in order."""
        return Chain(self)

    def __iter__(self) -> Iterator[Instruction]:
        return self._visit(self._members())

    def __repr__(self) -> str:
        if self._users is True:
            return "<Block (erased)>"
        return f"<Block {self.ref}{'' if self._function is None else ' in ' + self._function.ref}>"

    def _members(self) -> list[Instruction]:
        members = []
        instruction = self._first
        while instruction is not None:
            members.append(instruction)
            instruction = instruction._next
        return members

    def _visit(self, members: list[Instruction]) -> Iterator[Instruction]:
        for instruction in members:
            if instruction._home is (self if self._stand_in is None else self._stand_in):
                yield instruction

    def _holds(self, member: object) -> bool:
        return isinstance(member, Instruction) and member._holder() is self

    def _note_edit(self, instruction: Instruction) -> None:
        self._listed = None
        if self._function is not None:
            self._function._code = None
            if not instruction._name and instruction._type.kind != "void":
                self._function._numbers = None

    @property
    def first(self) -> Instruction | None:
        """The first instruction, or None if the block is empty."""
        return self._first

    @property
    def last(self) -> Instruction | None:
        """The last instruction, or None if the block is empty."""
        return self._last

    @property
    def is_entry(self) -> bool:
        """Whether this is the first block of its function."""
        return self._function is not None and self._prev is None

    @property
    def terminator(self) -> Instruction | None:
        """The last instruction if it is a terminator, or None while the block is unfinished."""
        last = self._last
        return last if last is not None and last.opcode in TERMINATORS else None

    @property
    def phis(self) -> list[Phi]:
        """The phis at the start of the block."""
        found = []
        instruction = self._first
        while isinstance(instruction, Phi):
            found.append(instruction)
            instruction = instruction._next
        return found

    @property
    def first_insertion_point(self) -> Instruction | None:
        """The first instruction that is neither a phi nor a pad: new code can stand before it."""
        instruction = self._first
        while instruction is not None and (isinstance(instruction, Phi) or instruction.opcode in PADS):
            instruction = instruction._next
        return instruction

    @property
    def successors(self) -> list[Block]:
        """The blocks to which the terminator may go, with one entry for each edge."""
        return [] if self._last is None else self._last.successors

    @property
    def predecessors(self) -> list[Block]:
        """The blocks that branch here, one for each edge, in the order of LLVM's `; preds` comment."""
        found = []
        for user in reversed(self._user_list()):
            if isinstance(user, Instruction) and user._home is not None and user.opcode in TERMINATORS:
                found.append(user._holder())
        return found

    def _append(self, instruction: Instruction) -> None:
        """Appends a new instruction with no checks, for readers."""
        last = self._last
        instruction._home = self if self._stand_in is None else self._stand_in
        instruction._prev = last
        if last is None:
            self._first = instruction
        else:
            last._next = instruction
        self._last = instruction

    def append(self, instruction: Instruction) -> None:
        """Puts an instruction at the end of the block, as `insert(instruction, None)` does."""
        self.insert(instruction, None)

    def insert(self, instruction: Instruction, before: Instruction | None) -> None:
        """Puts or moves an instruction before another, or at the end. If its name is taken, it gets a suffix."""
        self._check_insertion(instruction, before)
        if instruction is before:
            return
        if instruction._home is not None:
            instruction._holder()._remove(instruction)
        self._splice(instruction, before)
        if instruction._name and self._function is not None:
            self._function._adopt_name(instruction)

    def _check_insertion(self, instruction: Instruction, before: Instruction | None) -> None:
        check_value(self)
        check_value(instruction)
        if not isinstance(instruction, Instruction):
            raise IRError(f"expected an instruction, not {instruction!r}")
        if instruction._type.module is not self._type.module:
            raise IRError(f"{instruction!r} belongs to another module")
        if before is not None and not self._holds(before):
            raise IRError(f"{before!r} is not in this block")
        if self._function is not None and instruction.function is not self._function:
            for other in (*instruction._operands, *instruction.users):
                owner = other.function
                if owner is not None and owner is not self._function and other is not instruction:
                    raise IRError(f"{instruction!r} is tied to {other!r} in @{owner._name}")

    def _splice(self, instruction: Instruction, before: Instruction | None) -> None:
        self._note_edit(instruction)
        after = self._last if before is None else before._prev
        instruction._home = self if self._stand_in is None else self._stand_in
        instruction._prev = after
        instruction._next = before
        if after is None:
            self._first = instruction
        else:
            after._next = instruction
        if before is None:
            self._last = instruction
            if self._trailing:
                instruction._records = self._trailing + (instruction._records or [])
                self._trailing = None
        else:
            before._prev = instruction
        if self._numbered:
            low = 0 if after is None else after._order
            high = low + 2 * _SPACING if before is None else before._order
            instruction._order = (low + high) // 2
            self._numbered = high - low > 1

    def _remove(self, instruction: Instruction) -> None:
        instruction._gather()  # Once it is out, neither it nor its users could be found.
        self._note_edit(instruction)
        after, before = instruction._prev, instruction._next
        if after is None:
            self._first = before
        else:
            after._next = before
        if before is None:
            self._last = after
        else:
            before._prev = after
        if instruction._records:
            if before is None:
                self._trailing = instruction._records + (self._trailing or [])
            else:
                before._records = instruction._records + (before._records or [])
        instruction._records = instruction._home = instruction._prev = instruction._next = None
        if instruction._name and self._function is not None:
            self._function._release_name(instruction)

    def _number(self) -> None:
        if not self._numbered:
            order = 0
            instruction = self._first
            while instruction is not None:
                order += _SPACING
                instruction._order = order
                instruction = instruction._next
            self._numbered = True

    def _placed(self) -> Function:
        if self._function is None:
            raise IRError("the block is not in a function")
        function: Function = self._function
        return function

    def split(self, at: Instruction, name: str = "") -> Block:
        """Moves `at` and all after it to a new block, branches there, and returns that block."""
        if not self._holds(at):
            raise IRError(f"{at!r} is not in this block")
        if isinstance(at, Phi) or at.opcode in PADS:
            raise IRError("a block cannot be split at a phi or a pad")
        tail: Block = self._placed().add_block(name, after=self)
        tail._first, tail._last = at, self._last
        self._last = at._prev
        if at._prev is None:
            self._first = None
        else:
            at._prev._next = None
        at._prev = None
        self._share_home(tail)
        for successor in dict.fromkeys(tail.successors):
            for phi in successor.phis:
                phi.replace_incoming_block(self, tail)
        branch = Branch(Opcode.BR, self._type.module.types.void, (tail,))
        branch.location = at.location
        self._splice(branch, None)
        return tail

    def _share_home(self, tail: Block) -> None:
        """After a split, points the instructions of the shorter part elsewhere."""
        ours, theirs = self._first, tail._first
        while ours is not None and theirs is not None:
            ours, theirs = ours._next, theirs._next
        moved, home = tail, tail
        if theirs is not None:
            tail._stand_in = self if self._stand_in is None else self._stand_in
            tail._stand_in._heir = tail
            moved, home = self, Home(self)  # type: ignore[assignment]
            self._stand_in = home
        for instruction in moved._members():
            instruction._home = home

    def move_after(self, other: Block) -> None:
        """Moves the block to just after `other`, in the same function. No branch changes."""
        check_instance(other, Block, "a block")
        self._move(other, other._next)

    def move_before(self, other: Block) -> None:
        """Moves the block to just before `other`, in the same function. No branch changes."""
        check_instance(other, Block, "a block")
        self._move(other, other)

    def _move(self, other: Block, before: Block | None) -> None:
        function = self._placed()
        if other._function is not function:
            raise IRError("a block can move only within its function")
        if other is not self and before is not self:
            function._remove_block(self)
            function._insert_block(self, before)

    def replace_all_uses_with(self, new: Value) -> None:
        """Sends every edge into this block to `new`. Phis are left for the caller."""
        if not isinstance(new, Block):
            raise IRError(f"a block can be replaced only by a block, not by {new!r}")
        Value.replace_all_uses_with(self, new)

    def _load_uses(self) -> None:
        self._type.module.materialize()  # Any body may take this block's address.

    def erase(self) -> None:
        """Removes the block, its instructions, and its entries in its successors' phis."""
        self._placed().erase_blocks([self])


def new_block(type: Type, name: str) -> Block:
    """Compiled, this is much quicker than calling the class."""
    block: Block = Block.__new__(Block)
    block._start(type, name)
    return block
