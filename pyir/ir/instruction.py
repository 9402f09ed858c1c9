"""What all instructions share: a place in a block, flags, metadata and debug records."""

from __future__ import annotations

from sys import intern
from typing import TYPE_CHECKING, Any

from .._fast.build import COMPILED
from ..errors import IRError
from ..spec.opcodes import TERMINATORS, Flag, Opcode
from .checks import check_instance, checked, checked_flags
from .metadata import Attachments, DebugRecord, DILocation, MDNode
from .types import Type, check_owner
from .values import LocalValue, Placeholder, Value, check_value

if TYPE_CHECKING:
    from .block import Block
    from .function import Function

_FIELDS_START_EMPTY = COMPILED  # A new compiled object holds None and 0, where Python's slots are unset.
_LABEL = intern("label")  # As every kind of type is, so that `is` can compare it.


class Home(LocalValue):
    """What instructions point to. That is their block, unless it has an `_heir`, which then is.

    So a split can hand the longer part of a block to another without visiting it.
    """

    __slots__ = ("_function", "_heir")

    def __init__(self, heir: Home) -> None:
        self._start_value(heir._type, "")
        self._function: Any = None
        self._heir: Home | None = heir


class Instruction(LocalValue):
    """The base of all instructions. An instruction is also the value that it computes, and `opcode` is its keyword.

    Make instructions with a `Builder`, which checks them. The constructors of these classes check nothing.
    """

    __slots__ = (
        "opcode", "_location", "_flags", "_is_joined", "_home", "_prev", "_next", "_order", "_metadata", "_records",
    )  # fmt: skip
    __match_args__: Any = ("opcode", "operands")

    def __init__(self, opcode: Opcode, type: Type, operands: tuple[Value, ...], flags: int = 0) -> None:
        self._setup(opcode, type, operands, flags)

    def _setup(self, opcode: Opcode, type: Type, operands: tuple[Value, ...], flags: int) -> None:
        self._fill(opcode, type, operands, flags)
        self._join()

    def _fill(self, opcode: Opcode, type: Type, operands: tuple[Value, ...], flags: int) -> None:
        """The first thing done to a new object. It joins only the lists that printing and reading need."""
        self.opcode = opcode
        self._type = type
        self._name = ""
        self._flags = flags
        self._operands = operands
        if not _FIELDS_START_EMPTY:
            self._location: DILocation | None = None
            self._users = None
            self._is_joined = False
            self._home: Home | None = None
            self._prev: Instruction | None = None
            self._next: Instruction | None = None
            self._order = 0
            self._metadata: dict[str, MDNode] | None = None
            self._records: list[DebugRecord] | None = None
        for operand in operands:
            if operand._type.kind is _LABEL or isinstance(operand, Placeholder):
                operand._add_user(self)

    def _waits_to_join(self, operand: Any) -> bool:
        value: Value = operand
        return not (self._is_joined or value._type.kind is _LABEL or isinstance(value, Placeholder))

    def _join(self) -> None:
        if not self._is_joined:
            for operand in self._operands:
                if operand._users is not False and self._waits_to_join(operand):
                    operand._add_user(self)
            self._is_joined = True

    def _gather(self) -> None:
        block = self._holder()
        if block is not None and block._function is not None:
            block._function._join_body()

    def _holder(self) -> Any:
        home = self._home
        return home if home is None or home._heir is None else home._heir

    @property
    def location(self) -> DILocation | None:
        """Its `!dbg` location in the source, or None."""
        return self._location

    @location.setter
    def location(self, location: DILocation | None) -> None:
        self._location = checked(location, (DILocation, type(None)), "a DILocation or None")

    @property
    def block(self) -> Block | None:
        """The block that holds the instruction, or None if it is in none."""
        block: Block | None = self._holder()
        return block

    @property
    def function(self) -> Function | None:
        """The function that holds the instruction, or None if it is in none."""
        block = self._holder()
        function: Function | None = None if block is None else block._function
        return function

    @property
    def previous(self) -> Instruction | None:
        """The instruction before this one in its block, or None."""
        return self._prev

    @property
    def next(self) -> Instruction | None:
        """The instruction after this one in its block, or None."""
        return self._next

    @property
    def flags(self) -> Flag:
        """The keywords that qualify the instruction, such as `Flag.NSW` or `Flag.VOLATILE`."""
        return Flag(self._flags)

    @flags.setter
    def flags(self, flags: int | str) -> None:
        self._flags = checked_flags(self.opcode, flags)

    @property
    def flag_bits(self) -> int:
        """`flags` as a plain integer, which is much quicker to test."""
        return self._flags

    @flag_bits.setter
    def flag_bits(self, flags: int) -> None:
        self._flags = checked_flags(self.opcode, flags)

    @property
    def has_metadata(self) -> bool:
        """Whether it has any attachment. This, `get_metadata` and `attachments` are quicker than `metadata`."""
        return bool(self._metadata)

    def get_metadata(self, kind: str) -> MDNode | None:
        """The node attached under `kind`, such as "tbaa", or None."""
        return None if self._metadata is None else self._metadata.get(kind)

    @property
    def attachments(self) -> list[tuple[str, MDNode]]:
        """A new list of the (kind, node) pairs in `metadata`."""
        return [] if self._metadata is None else list(self._metadata.items())

    @property
    def has_debug_records(self) -> bool:
        """Whether any debug record stands before the instruction."""
        return bool(self._records)

    @property
    def metadata(self) -> Attachments:
        """The attachments by kind, such as "tbaa"; edit it in place. `!dbg` is `location`."""
        return Attachments(self)

    def _set_attachments(self, pairs: list[tuple[str, MDNode]]) -> None:
        """Always a new dict, since a reader gives one to many instructions."""
        attached = dict(pairs)
        if len(attached) < len(pairs):
            raise IRError("an instruction can have only one attachment of each kind")
        if "dbg" in attached and attached["dbg"] is not self.get_metadata("dbg"):
            raise IRError("an instruction's !dbg is its `location`: assign to that")
        self._metadata = attached or None

    @property
    def debug_records(self) -> list[DebugRecord]:
        """The records that stand before this instruction; edit it in place."""
        if self._records is None:
            with self._type.module._lock:
                if self._records is None:
                    self._records = []
        return self._records

    @property
    def is_terminator(self) -> bool:
        """Whether this is a kind of instruction that ends a block, such as `br` or `ret`."""
        return self.opcode in TERMINATORS

    @property
    def successors(self) -> list[Block]:
        """The blocks that a terminator may go to, one for each edge."""
        if self.opcode not in TERMINATORS:
            return []
        return [operand for operand in self._operands if operand._type.kind == "label"]

    def _check_operand(self, new: Value) -> None:
        ours, theirs = self.function, new.function
        if ours is not None and theirs is not None and ours is not theirs:
            raise IRError(f"{new!r} belongs to @{theirs._name}, not to @{ours._name}")

    def _checked_type(self, type: Type) -> Type:
        check_owner(type, self._type.module)
        return type

    def _check_addition(self, new: Value, type: Type | None) -> None:
        check_value(self)
        check_value(new, type)
        self._check_operand(new)

    @property
    def parent(self) -> Block:
        """The block that holds the instruction. Unlike `block`, it raises `IRError` if there is none."""
        if self._home is None:
            raise IRError(f"{self!r} is not in a block")
        block: Block = self._holder()
        return block

    def comes_before(self, other: Instruction) -> bool:
        """Whether this stands before `other` in their block, in constant time on average."""
        check_instance(other, Instruction, "an instruction")
        block = self.parent
        if block is not other._holder():
            raise IRError("the instructions are in different blocks")
        block._number()
        return self._order < other._order

    def move_before(self, other: Instruction) -> None:
        """Inserts this instruction, or moves it, to stand before `other`."""
        check_instance(other, Instruction, "an instruction")
        other.parent.insert(self, other)

    def move_after(self, other: Instruction) -> None:
        """Moves the instruction to just after `other`, which may be in another block."""
        check_instance(other, Instruction, "an instruction")
        if other is not self:
            other.parent.insert(self, other._next)

    def detach(self) -> None:
        """Takes it out of its block, with operands and uses intact. Its debug records stay behind."""
        self.parent._remove(self)

    def erase(self) -> None:
        """Removes the instruction for good. It must be unused."""
        if self._users is True:
            raise IRError("the instruction is already erased")
        self._gather()
        if self._users is not None and self.users != [self]:
            self._check_unused()
        self._leave()
        self._retire()

    def _leave(self) -> None:
        if self._home is not None:
            self._holder()._remove(self)

    def replace_with(self, new: Value) -> None:
        """Moves the uses to `new` and erases this. A `new` in no block takes this one's place, name and location."""
        check_value(self)
        check_value(new, self._type)
        if new is self:
            return
        if self in new._operands:
            raise IRError(f"{new!r} uses the instruction that it would replace")
        name = ""
        if isinstance(new, Instruction) and new._home is None:
            new.move_before(self)
            new.location = new.location or self._location
            name = "" if new._name else self._name
        self.replace_all_uses_with(new)
        self.erase()
        if name:
            new.name = name

    def clone(self) -> Any:
        """A copy with the same operands, in no block and without name or debug records."""
        check_value(self)
        copy = self.remade(self._type, tuple(self._operands))
        copy._location = self._location
        copy._metadata = dict(self._metadata) if self._metadata else None
        return copy

    def remade(self, type: Type, operands: tuple[Value, ...]) -> Any:
        """A new instruction with this one's opcode, flags and the fields of its subclass. It is not checked."""
        kind: Any = self.__class__
        copy = kind.__new__(kind)
        copy._setup(self.opcode, type, operands, self._flags)
        for field in own_fields(kind):
            value = getattr(self, field)
            setattr(copy, field, list(value) if isinstance(value, list) else value)
        return copy


def own_fields(kind: Any) -> tuple[str, ...]:
    """The fields that a class of instructions adds to those that all have."""
    bases = kind.__mro__[: kind.__mro__.index(Instruction)]
    return tuple([field for base in bases for field in base.__dict__.get("__slots__", ())])
