"""What is known to be equal to what."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...analysis.dominators import DominatorTree
from ...errors import IRError
from ...ir import ArrayType, Block, Function, Instruction, Module, StructType, Type, Value, Variable, VectorType
from .ids import Ids, NotApplicable


class DataDescriptor(NamedTuple):
    """A value, or the part of it that a path of indices leads to."""

    value: Value
    path: tuple[int, ...] = ()

    @property
    def type(self) -> Type:
        """The type of the part. It raises `NotApplicable` if the path leads to no member."""
        type = self.value.type
        for index in self.path:
            if not 0 <= index < member_count(type):
                raise NotApplicable(f"{type} has no member {index}")
            type = type.subtypes[index if isinstance(type, StructType) else 0]
        return type


def member_count(type: Type) -> int:
    """How many members have a constant index: none in a scalar or a scalable vector."""
    if isinstance(type, StructType):
        return len(type.fields)
    return type.count if isinstance(type, ArrayType) or (isinstance(type, VectorType) and not type.scalable) else 0


class _Class:
    """Equal data: whole values, and the member `index` of each class in `containers`.

    Members are made on demand and merged along with their containers, which closes the facts under taking components.
    """

    __slots__ = ("merged_into", "values", "containers", "members")

    def __init__(self) -> None:
        self.merged_into: _Class | None = None
        self.values: list[Value] = []
        self.containers: list[tuple[_Class, int]] = []
        self.members: dict[int, _Class] = {}

    def root(self) -> _Class:
        root = self
        while root.merged_into is not None:
            root = root.merged_into
        return root


class FactManager:
    """The synonyms known in one module, with the ids and analyses that transformations share.

    A function's dominator tree is kept until a step that changes an edge calls `forget_analyses`.
    """

    def __init__(self, module: Module) -> None:
        self.module = module
        self.ids = Ids(module)
        self.opaque_zero: Variable | None = None
        self.dead_blocks: set[Block] = set()
        self.obstacles: dict[Function, str] = {}  # Why each function's blocks may not be rearranged, or "".
        self._classes: dict[Value, _Class] = {}
        self._trees: dict[Function, DominatorTree] = {}

    def _class_of(self, descriptor: DataDescriptor) -> _Class:
        found = self._classes.get(descriptor.value)
        if found is None:
            found = self._classes[descriptor.value] = _Class()
            found.values.append(descriptor.value)
        found = found.root()
        for index in descriptor.path:
            if index not in found.members:
                found.members[index] = _Class()
                found.members[index].containers.append((found, index))
            found = found.members[index].root()
        return found

    def add_synonym(self, first: DataDescriptor, second: DataDescriptor) -> None:
        """Records that two values, or parts of values, are always equal. They must have the same type."""
        if first.type is not second.type:
            raise IRError(f"a {first.type} cannot be a synonym of a {second.type}")
        pending = [(self._class_of(first), self._class_of(second))]
        while pending:
            kept, merged = (each.root() for each in pending.pop())
            if kept is merged:
                continue
            if len(kept.values) + len(kept.containers) < len(merged.values) + len(merged.containers):
                kept, merged = merged, kept
            merged.merged_into = kept
            kept.values += merged.values
            kept.containers += merged.containers
            pending += [(kept.members.setdefault(index, member), member) for index, member in merged.members.items()]

    def are_synonyms(self, first: DataDescriptor, second: DataDescriptor) -> bool:
        """Whether the recorded facts show that the two are always equal."""
        return self._class_of(first) is self._class_of(second)

    def synonyms(self, descriptor: DataDescriptor) -> Iterator[DataDescriptor]:
        """All that is known to equal the descriptor, itself included, in an order fixed by the facts added."""
        pending: list[tuple[_Class, tuple[int, ...]]] = [(self._class_of(descriptor), ())]
        while pending:
            found, path = pending.pop()
            for value in reversed(found.values):
                yield DataDescriptor(value, path)
            containers = dict.fromkeys((container.root(), index) for container, index in found.containers)
            pending += [(container, (index, *path)) for container, index in containers]

    def pass_on(self, old: Value, new: Value) -> None:
        """Gives `new` the id and the synonyms of `old`. Call it before you erase `old`."""
        self.ids.pass_on(old, new)
        if (found := self._classes.pop(old, None)) is not None:
            self._classes[new] = found
            values = found.root().values
            values[values.index(old)] = new

    def is_dead(self, instruction: Instruction) -> bool:
        """Whether the instruction never runs, because every path to it goes through one of `dead_blocks`."""
        tree, block = self.dominators(instruction), instruction.block
        while block is not None and block not in self.dead_blocks:
            block = tree.immediate_dominator(block)
        return block is not None

    def dominators(self, instruction: Instruction) -> DominatorTree:
        """The dominator tree of the instruction's function."""
        function = instruction.function
        assert function is not None
        if function not in self._trees:
            self._trees[function] = DominatorTree(function)
        return self._trees[function]

    def forget_analyses(self, function: Function) -> None:
        """Discards the function's dominator tree. Call it after changing an edge."""
        self._trees.pop(function, None)
