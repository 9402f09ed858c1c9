"""Dominators and post-dominators."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from ..ir import Block, CallBranch, Function, Instruction, Invoke, Phi, Use, Value
from ..spec.features import INDIRECT_OUTPUTS
from .cfg import ControlFlowGraph
from .graphs import depth_first, immediate_dominators, subtree_spans


class DominatorTree:
    """Which blocks and values lie on every path from the entry. The `dominates` queries take constant time.

    It stays right when instructions are inserted, moved or erased, but not when edges change. As in
    LLVM, everything dominates what is unreachable.
    """

    def __init__(self, source: Function | ControlFlowGraph) -> None:
        self.cfg = source if isinstance(source, ControlFlowGraph) else ControlFlowGraph(source)
        self._parents = immediate_dominators(self.cfg._parents, self.cfg.predecessors)
        self._spans = subtree_spans(self.cfg.entry, self._parents)
        self._ways_in: dict[Block, list[Block]] = {}

    def is_reachable(self, block: Block) -> bool:
        """Whether some path leads from the entry to the block."""
        return block in self._spans

    def immediate_dominator(self, block: Block) -> Block | None:
        """The block's parent in the tree. It is None for the entry and for an unreachable block."""
        return self._parents.get(block)

    @cached_property
    def _children(self) -> dict[Block, list[Block]]:
        children: dict[Block, list[Block]] = {}
        for block, parent in self._parents.items():
            children.setdefault(parent, []).append(block)
        return children

    def children(self, block: Block) -> list[Block]:
        """The blocks whose immediate dominator is `block`."""
        return list(self._children.get(block, ()))

    @property
    def preorder(self) -> list[Block]:
        """The reachable blocks, each followed at once by all that it dominates."""
        return sorted(self._spans, key=lambda block: self._spans[block].start)

    def dominates(self, above: Block, below: Block) -> bool:
        """Whether every path from the entry to `below` passes through `above`. A block dominates itself."""
        inner = self._spans.get(below)
        return inner is None or inner.start in self._spans.get(above, ())

    def strictly_dominates(self, above: Block, below: Block) -> bool:
        """Whether `above` dominates `below` and is not `below` itself."""
        return above is not below and self.dominates(above, below)

    def nearest_common_dominator(self, first: Block, second: Block) -> Block:
        """The deepest block that dominates both. If one is unreachable, it is the other."""
        if not self.is_reachable(first):
            return second
        while not self.dominates(first, second):
            first = self._parents[first]
        return first

    def edge_dominates(self, source: Block, target: Block, block: Block) -> bool:
        """Whether every path to `block` takes the one edge from `source` to `target`."""
        if block not in self._spans:
            return True
        if target not in self._ways_in:
            predecessors = self.cfg.predecessors.get(target, ())
            self._ways_in[target] = [each for each in predecessors if not self.dominates(target, each)]
        return self._ways_in[target] == [source] and self.dominates(target, block)

    def dominates_instruction(self, value: Value, user: Instruction) -> bool:
        """Whether `value` exists just before `user`. For a phi's operand, ask `dominates_use`."""
        if not isinstance(value, Instruction):
            return self._is_in_scope(value)
        block = user.parent
        if block not in self._spans:
            return True
        if value.block is block:
            return value.comes_before(user)
        return self._reaches(value, block)

    def dominates_edge(self, value: Value, source: Block, target: Block) -> bool:
        """Whether `value` exists on the way from `source` to `target`, where a phi would read it."""
        if not isinstance(value, Instruction):
            return self._is_in_scope(value)
        if source not in self._spans:
            return True
        if value.block is source:
            normal = _only_edge_with_result(value)
            return normal is None or normal is target
        return self._reaches(value, source)

    def dominates_use(self, value: Value, use: Use) -> bool:
        """Whether `value` could stand as this operand, whatever stands there now."""
        user = use.user
        if isinstance(user, Phi):
            return self.dominates_edge(value, user.block_at(use.index), user.parent)
        return self.dominates_instruction(value, user) if isinstance(user, Instruction) else value.function is None

    def _is_in_scope(self, value: Value) -> bool:
        return value.function is None or value.function is self.cfg.function

    def _reaches(self, value: Instruction, block: Block) -> bool:
        normal = _only_edge_with_result(value)
        if normal is None:
            return self.dominates(value.parent, block)
        return self.edge_dominates(value.parent, normal, block)

    def frontiers(self) -> dict[Block, list[Block]]:
        """For each reachable block, the blocks where its dominance ends: where its values need phis."""
        found: dict[Block, list[Block]] = {block: [] for block in self._spans}
        for block, stop in self._parents.items():
            for runner in self.cfg.predecessors[block]:
                while runner in self._parents and runner is not stop and found[runner][-1:] != [block]:
                    found[runner].append(block)
                    runner = self._parents[runner]
        return found

    def __repr__(self) -> str:
        return f"<DominatorTree of @{self.cfg.function.name}>"


def _only_edge_with_result(value: Instruction) -> Block | None:
    """The successor, for a terminator whose result exists on one edge only."""
    if isinstance(value, Invoke):
        return value.normal
    if isinstance(value, CallBranch) and not INDIRECT_OUTPUTS.exists_in(value.module.dialect):
        return next(iter(value.successors), None)
    return None


class PostDominatorTree:
    """Which blocks lie on every path out of the function. One that reaches no exit has only itself."""

    def __init__(self, source: Function | ControlFlowGraph) -> None:
        cfg = self.cfg = source if isinstance(source, ControlFlowGraph) else ControlFlowGraph(source)
        # The reversed graph is entered at None, which stands for the caller.
        exits = [block for block in cfg.blocks if not cfg.successors[block]]
        backward: dict[Any, Any] = {None: exits, **cfg.predecessors}
        forward: dict[Any, Any] = {block: targets or [None] for block, targets in cfg.successors.items()}
        self._parents: dict[Block | None, Block | None] = immediate_dominators(depth_first(None, backward)[0], forward)
        self._spans = subtree_spans(None, self._parents)

    def immediate_post_dominator(self, block: Block) -> Block | None:
        """The nearest other block on every path from `block` out of the function, or None."""
        return self._parents.get(block)

    def post_dominates(self, later: Block, earlier: Block) -> bool:
        """Whether every path from `earlier` out of the function passes through `later`."""
        inner = self._spans.get(earlier)
        return later is earlier or (inner is not None and inner.start in self._spans.get(later, ()))

    def __repr__(self) -> str:
        return f"<PostDominatorTree of @{self.cfg.function.name}>"
