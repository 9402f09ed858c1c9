"""The instructions that compute and access memory. Each class says what its operands are.

Alignments are in bytes, with 0 for none. An `ordering` is "" unless the access is atomic, and a
`sync_scope` is "" for the whole system. A class with no constructor of its own has its base's, which
takes the opcode first.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .._fast.uses import WideOperands
from ..errors import IRError
from ..spec.keywords import ORDERINGS, PREDICATES, RMW_OPERATIONS
from ..spec.opcodes import CLEANUP, VOLATILE, Opcode
from .checks import checked_align, checked_text, checked_word
from .instruction import Instruction
from .operand import value_at
from .types import Type
from .values import Value

if TYPE_CHECKING:
    from .block import Block

_ALLOCA, _GEP, _PHI = Opcode.ALLOCA, Opcode.GETELEMENTPTR, Opcode.PHI
_FEW_ENTRIES = 16  # Up to this many, searching a phi's blocks beats an index of them.


class UnaryOp(Instruction):
    """`fneg` or `freeze`, applied to `source`."""

    __slots__ = ()
    __match_args__ = ("opcode", "source")
    source = value_at(0)


class BinaryOp(Instruction):
    """An arithmetic or bitwise operation on `left` and `right`, such as `add` or `fmul`. `opcode` says which."""

    __slots__ = ()
    __match_args__ = ("opcode", "left", "right")
    left = value_at(0)
    right = value_at(1)


class Cast(Instruction):
    """A conversion of `source` to the instruction's `type`, such as `zext` or `bitcast`. `opcode` says which."""

    __slots__ = ()
    __match_args__ = ("opcode", "source")
    source = value_at(0)


class Compare(Instruction):
    """`icmp` or `fcmp`, which compares `left` with `right` by its `predicate`."""

    __slots__ = ("_predicate",)
    __match_args__ = ("predicate", "left", "right")
    left = value_at(0)
    right = value_at(1)

    def __init__(self, opcode: Opcode, type: Type, operands: tuple[Value, ...], predicate: str, flags: int = 0) -> None:
        self._setup(opcode, type, operands, flags)
        self._predicate = predicate

    @property
    def predicate(self) -> str:
        """A keyword such as "eq", "slt" or "oeq"."""
        return self._predicate

    @predicate.setter
    def predicate(self, word: str) -> None:
        self._predicate = checked_word(word, PREDICATES[self.opcode], f"a predicate of {self.opcode}")


class Select(Instruction):
    """`select`, which gives `if_true` or `if_false` according to `condition`."""

    __slots__ = ()
    __match_args__ = ("condition", "if_true", "if_false")
    condition = value_at(0)
    if_true = value_at(1)
    if_false = value_at(2)


class Phi(Instruction):
    """`phi`, which gives a value according to the block from which control came.

    The operands are the incoming values. As in LLVM, a phi is not among the users of its blocks.
    """

    __slots__ = ("_blocks",)
    __match_args__ = ("incoming",)

    def __init__(self, type: Type, operands: tuple[Value, ...], blocks: list[Block], flags: int = 0) -> None:
        self._setup(_PHI, type, operands, flags)
        self._blocks = blocks

    @property
    def blocks(self) -> tuple[Block, ...]:
        """The incoming blocks, in the same order as the operands."""
        return tuple(self._blocks)

    @property
    def incoming(self) -> list[tuple[Value, Block]]:
        """The (value, block) pair of each entry."""
        return list(zip(self._operands, self._blocks))

    def entries_for(self, block: Block) -> list[int]:
        """The positions of a block's entries, one for each edge. It takes constant time on average."""
        if len(self._blocks) <= _FEW_ENTRIES:
            return [index for index, each in enumerate(self._blocks) if each is block]
        wide = self._widened()
        if wide.blocks is None:
            wide.blocks = WideOperands(self._blocks)
        return wide.blocks.positions(block)

    def value_from(self, block: Block) -> Value:
        """The value that comes from `block`. It raises `IRError` if the phi has no entry for that block."""
        entries = self.entries_for(block)
        if not entries:
            raise IRError(f"{self!r} has no entry for {block!r}")
        value: Value = self._operands[entries[0]]
        return value

    def add_incoming(self, value: Value, block: Block) -> None:
        """Adds an entry that gives `value` when control comes from `block`."""
        self._check_addition(value, self._type)
        self._check_addition(block, self._type.module.types.label)
        self._push_operand(value)
        self._blocks.append(block)
        self._put_block(len(self._blocks) - 1, block)

    def _put_block(self, index: int, block: Block) -> None:
        self._blocks[index] = block
        if isinstance(self._operands, WideOperands) and self._operands.blocks is not None:
            self._operands.blocks.put(index, block)

    def remove_incoming(self, *blocks: Block) -> None:
        """Removes every entry for these blocks."""
        gone = set(blocks)
        self._drop_operands([index for index, block in enumerate(self._blocks) if block in gone])
        self._blocks = [block for block in self._blocks if block not in gone]

    def block_at(self, index: int) -> Block:
        """As `blocks[index]`, in constant time."""
        return self._blocks[index]

    def replace_incoming_block(self, old: Block, new: Block) -> None:
        """Makes every entry for the block `old` an entry for `new`."""
        label = self._type.module.types.label
        self._check_addition(new, label)
        if getattr(old, "_type", None) is not label:
            raise IRError(f"expected a block of this module, not {old!r}")
        for index in self.entries_for(old):
            self._put_block(index, new)


class Alloca(Instruction):
    """`alloca`, which reserves stack space for `count` values of `allocated_type`.

    `count` is `i32 1` if the text gives none.
    """

    __slots__ = ("_allocated_type", "_align")
    __match_args__ = ("allocated_type", "count")
    count = value_at(0)

    def __init__(
        self, type: Type, operands: tuple[Value, ...], allocated_type: Type, align: int = 0, flags: int = 0
    ) -> None:
        self._setup(_ALLOCA, type, operands, flags)
        self._allocated_type = allocated_type
        self._align = align

    @property
    def allocated_type(self) -> Type:
        """The type of each element."""
        return self._allocated_type

    @allocated_type.setter
    def allocated_type(self, type: Type) -> None:
        self._allocated_type = self._checked_type(type)

    @property
    def align(self) -> int:
        """The alignment in bytes, or 0 if none is stated."""
        return self._align

    @align.setter
    def align(self, align: int) -> None:
        self._align = checked_align(align)


class MemoryAccess(Instruction):
    """A load, store, `cmpxchg`, `atomicrmw` or `fence`."""

    __slots__ = ("_align", "_ordering", "_sync_scope")

    def __init__(
        self,
        opcode: Opcode,
        type: Type,
        operands: tuple[Value, ...],
        align: int = 0,
        ordering: str = "",
        sync_scope: str = "",
        flags: int = 0,
    ) -> None:
        self._setup(opcode, type, operands, flags)
        self._align = align
        self._ordering = ordering
        self._sync_scope = sync_scope

    @property
    def align(self) -> int:
        """The alignment in bytes, or 0 if none is stated."""
        return self._align

    @align.setter
    def align(self, align: int) -> None:
        self._align = checked_align(align)

    @property
    def ordering(self) -> str:
        """A keyword such as "acquire" or "seq_cst", or "" if the access is not atomic."""
        return self._ordering

    @ordering.setter
    def ordering(self, word: str) -> None:
        self._ordering = checked_word(word, ORDERINGS, "an ordering")

    @property
    def sync_scope(self) -> str:
        """The name of its synchronisation scope, such as "singlethread", or "" for the whole system."""
        return self._sync_scope

    @sync_scope.setter
    def sync_scope(self, text: str) -> None:
        self._sync_scope = checked_text(text, "a sync_scope")

    @property
    def is_volatile(self) -> bool:
        """Whether the access is marked `volatile`."""
        return bool(self._flags & VOLATILE)


class Load(MemoryAccess):
    """`load`, which reads a value of the instruction's `type` from `pointer`."""

    __slots__ = ()
    __match_args__ = ("pointer",)
    pointer = value_at(0)


class Store(MemoryAccess):
    """`store`, which writes `value` to memory at `pointer`."""

    __slots__ = ()
    __match_args__ = ("value", "pointer")
    value = value_at(0)
    pointer = value_at(1)


class Fence(MemoryAccess):
    """`fence`, which orders the memory accesses around it."""

    __slots__ = ()
    __match_args__ = ("ordering",)


class CmpXchg(MemoryAccess):
    """`cmpxchg`, which atomically stores `value` at `pointer` if memory there holds `expected`."""

    __slots__ = ("_failure_ordering",)
    __match_args__ = ("pointer", "expected", "value")
    pointer = value_at(0)
    expected = value_at(1)
    value = value_at(2)

    def __init__(
        self,
        type: Type,
        operands: tuple[Value, ...],
        align: int,
        ordering: str,
        failure_ordering: str,
        sync_scope: str = "",
        flags: int = 0,
    ) -> None:
        MemoryAccess.__init__(self, Opcode.CMPXCHG, type, operands, align, ordering, sync_scope, flags)
        self._failure_ordering = failure_ordering

    @property
    def failure_ordering(self) -> str:
        """The ordering if the comparison fails."""
        return self._failure_ordering

    @failure_ordering.setter
    def failure_ordering(self, word: str) -> None:
        self._failure_ordering = checked_word(word, ORDERINGS, "an ordering")


class AtomicRMW(MemoryAccess):
    """`atomicrmw`, which atomically combines `value` with the memory at `pointer`, and gives the old content."""

    __slots__ = ("_operation",)
    __match_args__ = ("operation", "pointer", "value")
    pointer = value_at(0)
    value = value_at(1)

    def __init__(
        self,
        type: Type,
        operands: tuple[Value, ...],
        operation: str,
        align: int,
        ordering: str,
        sync_scope: str = "",
        flags: int = 0,
    ) -> None:
        MemoryAccess.__init__(self, Opcode.ATOMICRMW, type, operands, align, ordering, sync_scope, flags)
        self._operation = operation

    @property
    def operation(self) -> str:
        """A keyword such as "xchg" or "add"."""
        return self._operation

    @operation.setter
    def operation(self, word: str) -> None:
        self._operation = checked_word(word, RMW_OPERATIONS, "an operation of atomicrmw")


class GetElementPtr(Instruction):
    """`getelementptr`, which computes an address from `pointer` and indices into `source_type`. It reads no memory."""

    __slots__ = ("_source_type",)
    __match_args__ = ("source_type", "pointer", "indices")
    pointer = value_at(0)

    def __init__(self, type: Type, operands: tuple[Value, ...], source_type: Type, flags: int = 0) -> None:
        self._setup(_GEP, type, operands, flags)
        self._source_type = source_type

    @property
    def source_type(self) -> Type:
        """The type that the first index steps over."""
        return self._source_type

    @source_type.setter
    def source_type(self, type: Type) -> None:
        self._source_type = self._checked_type(type)

    @property
    def indices(self) -> tuple[Value, ...]:
        """The operands after the pointer."""
        return tuple(self._operands[1:])

    def set_indices(self, source_type: Type, indices: Iterable[Value]) -> None:
        """Spells the address another way. The result's type stays, and nothing is checked."""
        operands = (self._operands[0], *indices)
        if any(index._users is not False for index in (*self._operands[1:], *operands[1:])):
            self._unlink()
            self._link(operands)
        self._source_type, self._operands = source_type, operands


class ExtractValue(Instruction):
    """`extractvalue`, which reads the member of `aggregate` that the integers in `indices` lead to."""

    __slots__ = ("indices",)
    __match_args__ = ("aggregate", "indices")
    aggregate = value_at(0)

    def __init__(self, type: Type, operands: tuple[Value, ...], indices: tuple[int, ...]) -> None:
        self._setup(Opcode.EXTRACTVALUE, type, operands, 0)
        self.indices = indices


class InsertValue(Instruction):
    """`insertvalue`, which gives a copy of `aggregate` with `value` as the member that `indices` lead to."""

    __slots__ = ("indices",)
    __match_args__ = ("aggregate", "value", "indices")
    aggregate = value_at(0)
    value = value_at(1)

    def __init__(self, type: Type, operands: tuple[Value, ...], indices: tuple[int, ...]) -> None:
        self._setup(Opcode.INSERTVALUE, type, operands, 0)
        self.indices = indices


class ExtractElement(Instruction):
    """`extractelement`, which reads the element of `vector` at `index`."""

    __slots__ = ()
    __match_args__ = ("vector", "index")
    vector = value_at(0)
    index = value_at(1)


class InsertElement(Instruction):
    """`insertelement`, which gives a copy of `vector` with `value` at `index`."""

    __slots__ = ()
    __match_args__ = ("vector", "value", "index")
    vector = value_at(0)
    value = value_at(1)
    index = value_at(2)


class ShuffleVector(Instruction):
    """`shufflevector`, which picks elements from the vectors `left` and `right` by the constant `mask`."""

    __slots__ = ()
    __match_args__ = ("left", "right", "mask")
    left = value_at(0)
    right = value_at(1)
    mask = value_at(2)


class VAArg(Instruction):
    """`va_arg`, which reads the next variadic argument from the `va_list` at `pointer`."""

    __slots__ = ()
    __match_args__ = ("pointer",)
    pointer = value_at(0)


class LandingPad(Instruction):
    """`landingpad`. Its operands are the clauses: an array is a `filter`, and anything else a `catch`."""

    __slots__ = ()
    __match_args__ = ("operands",)

    @property
    def is_cleanup(self) -> bool:
        """Whether the pad is marked `cleanup`, and so is entered for every exception."""
        return bool(self._flags & CLEANUP)


class FuncletPad(Instruction):
    """`cleanuppad` or `catchpad`. Its operands are `parent_pad` and then the arguments."""

    __slots__ = ()
    __match_args__ = ("opcode", "parent_pad", "args")
    parent_pad = value_at(0)

    @property
    def args(self) -> tuple[Any, ...]:
        """The operands after the parent pad."""
        return tuple(self._operands[1:])
