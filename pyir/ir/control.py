"""The instructions that transfer control: terminators and calls. Each class says what its operands are."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..errors import IRError
from ..spec.keywords import TAIL_KINDS, spell_convention
from ..spec.opcodes import Opcode
from .attributes import EMPTY_ATTRIBUTE_LIST, AttributeList
from .checks import checked, checked_name, checked_word, convention_number
from .instruction import Instruction
from .operand import block_at, value_at
from .types import FunctionType, Type
from .values import Value, check_value

if TYPE_CHECKING:
    from .block import Block
    from .constants import ConstantInt
    from .function import Function


class Return(Instruction):
    """`ret`. Its one operand is the value returned, and `ret void` has none."""

    __slots__ = ()
    __match_args__ = ("value",)

    @property
    def value(self) -> Value | None:
        """The value returned, or None for `ret void`."""
        return self._operands[0] if self._operands else None


class Branch(Instruction):
    """`br`. Its operands are either the target alone, or the condition, the target if true and the target if false."""

    __slots__ = ()
    __match_args__ = ("condition", "successors")

    @property
    def condition(self) -> Value | None:
        """The `i1` that chooses the target, or None if the branch is unconditional."""
        return self._operands[0] if len(self._operands) == 3 else None


class Switch(Instruction):
    """`switch`. Its operands are `condition` and the `default` block, then a constant and a block for each case."""

    __slots__ = ()
    __match_args__ = ("condition", "default", "cases")
    condition = value_at(0)
    default = block_at(1)

    @property
    def cases(self) -> list[tuple[ConstantInt, Block]]:
        """The (constant, block) pair of each case. The default is not among them."""
        return list(zip(self._operands[2::2], self._operands[3::2]))

    def add_case(self, value: ConstantInt, block: Block) -> None:
        """Adds a case. `value` must be a constant integer of the condition's type."""
        from .constants import ConstantInt

        self._check_addition(value, self._operands[0]._type)
        self._check_addition(block, self._operands[1]._type)
        if not isinstance(value, ConstantInt):
            raise IRError(f"a case must be a constant integer, not {value!r}")
        self._push_operand(value)
        self._push_operand(block)

    def remove_case(self, value: ConstantInt) -> None:
        """Removes the case for `value`. Phis in its target block are not changed."""
        values = self._operands[2::2]
        if value not in values:
            raise IRError(f"the switch has no case {value!r}")
        index = 2 + 2 * values.index(value)
        self._drop_operands((index, index + 1))


class IndirectBranch(Instruction):
    """`indirectbr`. Its operands are the `address` to jump to, then the possible targets."""

    __slots__ = ()
    __match_args__ = ("address", "successors")
    address = value_at(0)


class Resume(Instruction):
    """`resume`, which goes on unwinding with the exception `value`."""

    __slots__ = ()
    __match_args__ = ("value",)
    value = value_at(0)


class Unreachable(Instruction):
    """`unreachable`, a terminator that control never gets to."""

    __slots__ = ()


class CleanupReturn(Instruction):
    """`cleanupret`. Its operands are the `pad` that it ends, then the unwind block unless it unwinds to the caller."""

    __slots__ = ()
    __match_args__ = ("pad", "unwind")
    pad = value_at(0)

    @property
    def unwind(self) -> Block | None:
        """The block to which it unwinds, or None for the caller."""
        return self._operands[1] if len(self._operands) > 1 else None


class CatchReturn(Instruction):
    """`catchret`, which ends the handler that `pad` began and goes on at the block `target`."""

    __slots__ = ()
    __match_args__ = ("pad", "target")
    pad = value_at(0)
    target = block_at(1)


class CatchSwitch(Instruction):
    """`catchswitch`. Its operands are `parent_pad`, the unwind block if `has_unwind`, and then the handlers."""

    __slots__ = ("has_unwind",)
    __match_args__ = ("parent_pad", "handlers", "unwind")
    parent_pad = value_at(0)

    def __init__(self, type: Type, operands: tuple[Value, ...], has_unwind: bool) -> None:
        self._setup(Opcode.CATCHSWITCH, type, operands, 0)
        self.has_unwind = bool(has_unwind)

    @property
    def unwind(self) -> Block | None:
        """The block to which it unwinds if no handler matches, or None for the caller."""
        return self._operands[1] if self.has_unwind else None

    @property
    def handlers(self) -> tuple[Block, ...]:
        """The blocks that may handle the exception, each of which starts with a `catchpad`."""
        return tuple(self._operands[1 + self.has_unwind :])

    def add_handler(self, block: Block) -> None:
        """Adds a handler after the others."""
        self._check_addition(block, self._type.module.types.label)
        self._push_operand(block)


class CallBase(Instruction):
    """A `call`, `invoke` or `callbr`.

    The operands are `arg_count` arguments, the operands of each bundle, any target blocks, and last
    the callee. `bundle_sizes` has a (tag, operand count) pair for each bundle.

    `callee` is the value called, which need not be a function, and `function_type` is the type by which it is called.
    """

    __slots__ = ("function_type", "arg_count", "_attributes", "_convention", "_tail", "bundle_sizes")
    __match_args__ = ("callee", "args")
    callee = value_at(-1)

    def __init__(
        self,
        opcode: Opcode,
        function_type: FunctionType,
        operands: tuple[Value, ...],
        arg_count: int,
        attributes: AttributeList = EMPTY_ATTRIBUTE_LIST,
        calling_convention: str = "ccc",
        tail: str = "",
        bundle_sizes: tuple[tuple[str, int], ...] = (),
        flags: int = 0,
    ) -> None:
        self._convention = convention_number(calling_convention)
        self._setup(opcode, function_type.result, operands, flags)
        self.function_type = function_type
        self.arg_count = arg_count
        self._attributes = attributes
        self._tail = tail
        self.bundle_sizes = bundle_sizes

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
    def tail(self) -> str:
        """One of "tail", "musttail" and "notail", or ""."""
        return self._tail

    @tail.setter
    def tail(self, word: str) -> None:
        self._tail = checked_word(word, TAIL_KINDS, "a kind of tail call")

    @property
    def calling_convention(self) -> str:
        """LLVM's keyword, such as "ccc" or "fastcc", or "cc 200" for a convention that has none."""
        return spell_convention(self._convention)

    @calling_convention.setter
    def calling_convention(self, word: str) -> None:
        self._convention = convention_number(word)

    @property
    def args(self) -> tuple[Value, ...]:
        """The arguments, without the callee or the operands of bundles."""
        return tuple(self._operands[: self.arg_count])

    @property
    def called_function(self) -> Function | None:
        """The callee, if it is a function of the call's own type."""
        callee: Any = self._operands[-1]
        return callee if getattr(callee, "value_type", None) is self.function_type and hasattr(callee, "args") else None

    @property
    def bundles(self) -> list[tuple[str, tuple[Value, ...]]]:
        """Each operand bundle's tag and operands. Assign a new list to change them."""
        found = []
        start = self.arg_count
        for tag, size in self.bundle_sizes:
            found.append((tag, tuple(self._operands[start : start + size])))
            start += size
        return found

    @bundles.setter
    def bundles(self, bundles: list[tuple[str, tuple[Value, ...]]]) -> None:
        check_value(self)
        bundles = [(checked_name(tag), tuple(values)) for tag, values in bundles]
        inputs = [value for _, values in bundles for value in values]
        for value in inputs:
            self._check_addition(value, None)
            if value.module is not self.module:
                raise IRError(f"{value!r} belongs to another module")
        operands = (*self.args, *inputs, *self._operands[self._first_target() :])
        self._unlink()
        self._link(operands)
        self.bundle_sizes = tuple([(tag, len(values)) for tag, values in bundles])

    def _first_target(self) -> int:
        index = self.arg_count
        for _, size in self.bundle_sizes:
            index += size
        return index

    @property
    def successors(self) -> list[Block]:
        """The blocks at which an `invoke` or `callbr` may go on. A `call` has none."""
        return list(self._operands[self._first_target() : -1])


class Call(CallBase):
    """`call`. Its callee, arguments and attributes are described under `CallBase`."""

    __slots__ = ()


class Invoke(CallBase):
    """`invoke`: a call that goes on at the block `normal` if it returns, and at `unwind` if it throws."""

    __slots__ = ()
    normal = block_at(-3)
    unwind = block_at(-2)


class CallBranch(CallBase):
    """`callbr`. The first target is the fall-through block, and the rest are indirect."""

    __slots__ = ()
