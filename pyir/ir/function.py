"""Functions and their arguments."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from .._fast.names import NameTable
from ..errors import IRError
from ..spec.keywords import spell_convention
from .attributes import EMPTY_ATTRIBUTE_LIST, AttributeList, AttributeSet
from .block import Block
from .chain import Chain, InstructionList
from .checks import check_instance, checked, checked_align, checked_name, checked_text, convention_number
from .constants import Constant
from .display import show
from .globals import GlobalObject
from .instruction import Instruction
from .types import FunctionType, Type
from .values import LocalValue, Value, check_value

_I = TypeVar("_I", bound=Instruction)


class Argument(LocalValue):
    """A parameter of a function, as a value that its body can use. `index` is its position, counted from 0."""

    __slots__ = ("_function", "index")
    __match_args__ = ("index",)

    def __init__(self, type: Type, function: Function, index: int) -> None:
        self._start(type, function, index)

    def _start(self, type: Type, function: Function, index: int) -> None:
        self._start_value(type, "")
        self._function = function
        self.index = index

    @property
    def function(self) -> Function:
        """The function whose parameter this is."""
        return self._function

    @property
    def name(self) -> str:
        """The name without its `%`, or "" if it has none. Reading it loads the function's body."""
        self._function.materialize()  # Bitcode keeps argument names with the body.
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self._function.materialize()
        self._set_name(name)

    @property
    def attributes(self) -> AttributeSet:
        """The parameter's attributes, which are part of `function.attributes`."""
        return self._function.attributes.param(self.index)

    @attributes.setter
    def attributes(self, attributes: AttributeSet) -> None:
        self._function.attributes = self._function.attributes.with_param(self.index, attributes)

    @property
    def ref(self) -> str:
        """How the printed function refers to it: `%0` or `%len`."""
        self._function.materialize()
        return show("operand", self)

    def __repr__(self) -> str:
        return f"<Argument {self._type} {self.ref} of {self._function.ref}>"

    def _load_uses(self) -> None:
        self._function.materialize()

    def _gather(self) -> None:
        self._function._join_body()


class Function(GlobalObject):
    """A function. Make one with `module.add_function`. It is a declaration until it has a block.

    `args` has an `Argument` for each parameter. Its operands are the personality, the prefix data and the prologue
    data, where it has them.
    """

    __slots__ = (
        "args",
        "_attributes",
        "_convention",
        "_gc",
        "_preferred_align",
        "_roles",
        "_first",
        "_last",
        "_names",
        "_lazy",
        "_is_joined",
        "_listed",
        "_code",
        "_numbers",
    )

    def __init__(self, value_type: FunctionType, name: str = "", address_space: int = 0) -> None:
        self._start(value_type, name, address_space)

    def _start(self, value_type: Any, name: str, address_space: int) -> None:
        GlobalObject._start(self, value_type, name, address_space)
        signature: FunctionType = value_type
        args: list[Argument] = []
        for param in signature.params:
            argument: Argument = Argument.__new__(Argument)
            argument._start(param, self, len(args))
            args.append(argument)
        self.args = tuple(args)
        self._attributes = EMPTY_ATTRIBUTE_LIST
        self._convention = 0
        self._gc = ""
        self._preferred_align = 0
        self._roles: tuple[str, ...] = ()
        self._first: Block | None = None
        self._last: Block | None = None
        self._names: NameTable | None = None
        self._lazy: Any = None
        self._is_joined = True
        # For indexing, and for printing the unnamed values. They last until the next edit.
        self._listed: list[Block] | None = None
        self._code: list[Instruction] | None = None
        self._numbers: dict[Value, int] | None = None

    @property
    def attributes(self) -> AttributeList:
        """The attributes of the function, its result and its parameters. Assign an edited copy to change them."""
        return self._attributes

    @attributes.setter
    def attributes(self, attributes: AttributeList) -> None:
        self._attributes = checked(
            attributes, AttributeList, "an AttributeList, such as `attributes.with_function(...)` gives"
        )

    @property
    def gc(self) -> str:
        """The name of its garbage collection strategy, or ""."""
        return self._gc

    @gc.setter
    def gc(self, text: str) -> None:
        self._gc = checked_text(text, "a collector's name")

    @property
    def preferred_align(self) -> int:
        """The alignment in bytes that it prefers but does not need, or 0."""
        return self._preferred_align

    @preferred_align.setter
    def preferred_align(self, align: int) -> None:
        self._preferred_align = checked_align(align)

    @property
    def calling_convention(self) -> str:
        """LLVM's keyword, such as "ccc" or "fastcc", or "cc 200" for a convention that has none."""
        return spell_convention(self._convention)

    @calling_convention.setter
    def calling_convention(self, word: str) -> None:
        self._convention = convention_number(word)

    @property
    def function_type(self) -> FunctionType:
        """The function's signature. Its `type` is a pointer, as for every global."""
        assert isinstance(self.value_type, FunctionType)
        return self.value_type

    @property
    def is_declaration(self) -> bool:
        """Whether the function has no body. Asking does not load the body."""
        return self._lazy is None and self._first is None  # In this order, as another thread may be reading the body.

    @property
    def is_intrinsic(self) -> bool:
        """Whether the name starts with `llvm.`."""
        return self._name.startswith("llvm.")

    @property
    def is_loaded(self) -> bool:
        """False while the body is still unread in the bitcode. It is read when it is first needed."""
        return self._lazy is None

    def materialize(self) -> None:
        """Reads the body now, if the module was loaded lazily and it has not been read."""
        if self._lazy is not None:
            self._type.module._load_body(self)

    def _defer_joining(self) -> None:
        """For a reader that has filled the body from `factory`."""
        self._is_joined = False
        self._type.module._unjoined.append(self)

    def _forget_body(self, place: Any) -> None:
        """Takes apart a body that was read from `place` and never joined, so that it is freed and unread again."""
        for argument in self.args:
            argument._users = None
        block = self._first
        self._first = self._last = self._names = self._listed = self._code = self._numbers = None
        while block is not None:
            instruction, following = block._first, block._next
            block._users = block._first = block._last = block._prev = block._next = None
            while instruction is not None:
                successor = instruction._next
                instruction._operands = instruction._users = instruction._prev = instruction._next = None
                instruction._home = instruction._records = None
                instruction = successor
            block = following
        self._lazy = place

    def _join_body(self) -> None:
        if not self._is_joined:
            with self._type.module._lock:
                for instruction in self._instructions():
                    instruction._join()
                self._is_joined = True

    def _local_numbers(self) -> dict[Value, int]:
        numbers = self._numbers
        if numbers is None:
            self.materialize()
            values: list[Value] = list(self.args)
            for block in self._members():
                values += [block, *block._members()]
            unnamed = [value for value in values if not value._name and value._type.kind != "void"]
            numbers = self._numbers = {value: number for number, value in enumerate(unnamed)}
        return numbers

    def _load_attachments(self) -> None:
        self._type.module._load_metadata()
        self.materialize()

    @property
    def subprogram(self) -> Any:
        """The `!dbg` attachment, or None."""
        return self.get_metadata("dbg")

    def _role(self, role: str) -> Constant | None:
        return self._operands[self._roles.index(role)] if role in self._roles else None

    def _set_role(self, role: str, value: Value | None) -> None:
        """Sets personality, prefix or prologue with no checks."""
        held = dict(zip(self._roles, self._operands))
        held.pop(role, None)
        if value is not None:
            held[role] = value
        self._unlink()
        self._link(tuple(held.values()))
        self._roles = tuple(held)

    def _assign_role(self, role: str, value: Constant | None) -> None:
        check_value(self)
        if value is not None:
            check_value(value)
            self._check_operand(value)
            if value.module is not self.module:
                raise IRError(f"{value!r} belongs to another module")
        self._set_role(role, value)

    @property
    def personality(self) -> Constant | None:
        """The routine that handles exceptions for this function, or None."""
        return self._role("personality")

    @personality.setter
    def personality(self, value: Constant | None) -> None:
        self._assign_role("personality", value)

    @property
    def prefix(self) -> Constant | None:
        """The constant that is placed just before the function's entry point, or None."""
        return self._role("prefix")

    @prefix.setter
    def prefix(self, value: Constant | None) -> None:
        self._assign_role("prefix", value)

    @property
    def prologue(self) -> Constant | None:
        """The constant that is placed at the function's entry point, before its code, or None."""
        return self._role("prologue")

    @prologue.setter
    def prologue(self, value: Constant | None) -> None:
        self._assign_role("prologue", value)

    @property
    def blocks(self) -> Chain[Block]:
        """A live view of the blocks, in order. It is empty for a declaration."""
        self.materialize()
        return Chain(self)

    @property
    def entry(self) -> Block:
        """The first block. A declaration raises `IRError`."""
        self.materialize()
        if self._first is None:
            raise IRError(f"@{self._name} has no body")
        return self._first

    @property
    def instructions(self) -> InstructionList:
        """Every instruction, block by block. It has a length and can be indexed. Editing while iterating is safe."""
        self.materialize()
        return InstructionList(self)

    def _visit_code(self, instructions: list[Instruction]) -> Iterator[Instruction]:
        return _still_placed(instructions)

    def instructions_of(self, *kinds: type[_I]) -> Iterator[_I]:
        """As `instructions`, but only those of these classes. It is much quicker than a loop that tests each."""
        self.materialize()
        found: list[Any] = []
        verdicts: dict[Any, bool] = {}  # A failing `isinstance` is slow.
        for instruction in self._instructions():
            kind = type(instruction)
            verdict = verdicts.get(kind)
            if verdict is None:
                verdict = verdicts[kind] = issubclass(kind, kinds)
            if verdict:
                found.append(instruction)
        return _still_placed(found)

    def _instructions(self) -> list[Instruction]:
        found: list[Instruction] = []
        block = self._first
        while block is not None:
            instruction = block._first
            while instruction is not None:
                found.append(instruction)
                instruction = instruction._next
            block = block._next
        return found

    def _members(self) -> list[Block]:
        members = []
        block = self._first
        while block is not None:
            members.append(block)
            block = block._next
        return members

    def _visit(self, members: list[Block]) -> Iterator[Block]:
        for block in members:
            if block._function is self:
                yield block

    def _holds(self, member: object) -> bool:
        return isinstance(member, Block) and member._function is self

    def _local_names(self) -> NameTable:
        """Built on first use, so that loading and printing never pay for it."""
        if self._names is None:
            self.materialize()
            with self._type.module._lock:
                if self._names is None:
                    names = NameTable()
                    for value in (*self.args, *self._members(), *self._instructions()):
                        names.claim(value._name, value)
                    self._names = names
        return self._names

    def _adopt_name(self, value: Value) -> None:
        """Registers the name of a value that has just arrived, with a suffix if it is taken."""
        name, value._name = value._name, ""
        names = self._local_names()
        value._name = names.unique(name)
        names.claim(value._name, value)

    def _release_name(self, value: Value) -> None:
        if self._names is not None:
            self._names.release(value._name, value)

    def get(self, name: str) -> Value | None:
        """The argument, block or instruction with this name."""
        found: Value | None = self._local_names().lookup(name)
        return found

    def unique_name(self, name: str) -> str:
        """`name` if no argument, block or instruction here has it, and otherwise `name` with a number after it."""
        return self._local_names().unique(name)

    def add_block(self, name: str = "", *, after: Block | None = None, before: Block | None = None) -> Block:
        """A new empty block, at the end unless a place is given. A name in use gets a suffix."""
        check_value(self)
        name = checked_name(name)
        self.materialize()
        if after is not None and before is not None:
            raise IRError("give either `after` or `before`, not both")
        if after is not None or before is not None:
            self._check_member(before if after is None else after)
        block = Block(self._type.module.types.label, name)
        self._insert_block(block, before if after is None else after._next)
        if name:
            self._adopt_name(block)
        return block

    def _check_member(self, block: Any) -> None:
        check_instance(block, Block, "a block")
        if block._function is not self:
            raise IRError(f"{block!r} is not in @{self._name}")

    def _insert_block(self, block: Block, before: Block | None) -> None:
        """Links a block in with no checks; at the end if `before` is None."""
        self._listed = self._code = self._numbers = None
        after = self._last if before is None else before._prev
        block._function = self
        block._prev = after
        block._next = before
        if after is None:
            self._first = block
        else:
            after._next = block
        if before is None:
            self._last = block
        else:
            before._prev = block

    def _remove_block(self, block: Block) -> None:
        self._listed = self._code = self._numbers = None
        if block._prev is None:
            self._first = block._next
        else:
            block._prev._next = block._next
        if block._next is None:
            self._last = block._prev
        else:
            block._next._prev = block._prev
        block._function = block._prev = block._next = None

    def erase_blocks(self, blocks: Iterable[Block]) -> None:
        """Removes blocks that may use each other, and their entries in phis. Nothing else may use them."""
        doomed = dict.fromkeys(blocks)
        for block in doomed:
            self._check_member(block)
            for value in (block, *block._members()):
                for use in value.uses:
                    user: Any = use.user
                    through = user._blocks[use.index] if hasattr(user, "_blocks") else None
                    if (
                        user._holder() if isinstance(user, Instruction) else None
                    ) not in doomed and through not in doomed:
                        raise IRError(f"cannot erase {value!r}: it is used by {user!r}")
        for successor in dict.fromkeys([each for block in doomed for each in block.successors if each not in doomed]):
            for phi in successor.phis:
                phi.remove_incoming(*[block for block in phi._blocks if block in doomed])
        self._discard(list(doomed))

    def _discard(self, blocks: list[Block]) -> None:
        instructions = [instruction for block in blocks for instruction in block._members()]
        for instruction in instructions:
            instruction._unlink()
        for instruction in instructions:
            instruction._records = None
            instruction._holder()._remove(instruction)
            instruction._retire()
        for block in blocks:
            self._release_name(block)
            self._remove_block(block)
            block._retire()

    def delete_body(self) -> None:
        """Makes the function an external declaration."""
        self.erase_blocks(self.blocks)
        self._unlink()
        self._roles = ()
        self._metadata = []
        self._linkage = "external"
        self.comdat = None

    def _clear(self) -> None:
        self._discard(self._members())
        self._unlink()
        self._roles = ()


def _still_placed(instructions: list[_I]) -> Iterator[_I]:
    for instruction in instructions:
        if instruction._home is not None:
            yield instruction
