"""Natural loops: cycles that are entered only through their header."""

from __future__ import annotations

from collections.abc import Iterator

from ..ir import Block, Function
from .dominators import DominatorTree
from .graphs import subtree_spans


class Loop:
    """A natural loop, as found by a `LoopForest`.

    `header` is the block through which it is entered, and `latches` are the blocks that branch back to the header.
    `parent` is the loop around it, or None, and `children` are the loops directly inside it. An outermost loop has
    `depth` 1.
    """

    def __init__(self, forest: LoopForest, header: Block, latches: list[Block]) -> None:
        self._forest = forest
        self._own_blocks = [header]
        self.header = header
        self.latches = latches
        self.parent: Loop | None = None
        self.children: list[Loop] = []
        self.depth = 1

    def __contains__(self, block: Block) -> bool:
        spans = self._forest._spans
        return spans[self._forest.loop_of(block)].start in spans[self]

    @property
    def blocks(self) -> list[Block]:
        """The loop's blocks, with the header first. Those of inner loops are included."""
        found = []
        pending = [self]
        while pending:
            loop = pending.pop()
            found.extend(loop._own_blocks)
            pending.extend(reversed(loop.children))
        return found

    @property
    def exit_edges(self) -> list[tuple[Block, Block]]:
        """Each edge that leaves the loop, as (block inside, block outside)."""
        successors = self._forest.cfg.successors
        return [(block, target) for block in self.blocks for target in successors[block] if target not in self]

    @property
    def preheader(self) -> Block | None:
        """The one block that enters the loop, if it goes nowhere else."""
        cfg = self._forest.cfg
        outside = [block for block in cfg.predecessors[self.header] if block not in self]
        return outside[0] if len(outside) == 1 and len(cfg.successors[outside[0]]) == 1 else None

    def __repr__(self) -> str:
        return f"<Loop at {self.header!r}, depth {self.depth}>"


class LoopForest:
    """A function's loops. Iterating gives every loop, each before those inside it; `roots` are the outermost."""

    def __init__(self, source: Function | DominatorTree) -> None:
        tree = self.dominators = source if isinstance(source, DominatorTree) else DominatorTree(source)
        cfg = self.cfg = tree.cfg
        self._innermost: dict[Block, Loop] = {}
        self._loops: list[Loop] = []
        merged_into: dict[Block, Block] = {}
        for header in cfg.postorder:  # Inner headers come first.
            sources = dict.fromkeys(cfg.predecessors[header])
            latches = [block for block in sources if tree.is_reachable(block) and tree.dominates(header, block)]
            if latches:
                self._discover(Loop(self, header, latches), merged_into)
        self._loops.reverse()
        self.roots = [loop for loop in self._loops if loop.parent is None]
        for loop in self._loops:
            if loop.parent is not None:
                loop.parent.children.append(loop)
                loop.depth = loop.parent.depth + 1
        for block in cfg.reverse_postorder:
            owner = self._innermost.get(block)
            if owner is not None and owner.header is not block:
                owner._own_blocks.append(block)
        parents: dict[Loop | None, Loop | None] = {loop: loop.parent for loop in self._loops}
        self._spans = subtree_spans(None, parents)

    def _discover(self, loop: Loop, merged_into: dict[Block, Block]) -> None:
        """Walks back from the latches, stepping over each inner loop to its header."""
        self._loops.append(loop)
        self._innermost[loop.header] = loop
        pending = list(loop.latches)
        while pending:
            block = pending.pop()
            while block in merged_into:
                following = merged_into[block]
                merged_into[block] = loop.header
                block = following
            if block is loop.header or not self.cfg.is_reachable(block):
                continue
            merged_into[block] = loop.header
            inner = self._innermost.setdefault(block, loop)
            if inner is not loop:
                inner.parent = loop
            pending.extend(self.cfg.predecessors[block])

    def loop_of(self, block: Block) -> Loop | None:
        """The innermost loop that holds the block."""
        return self._innermost.get(block)

    def depth_of(self, block: Block) -> int:
        """The number of loops that contain the block, which is 0 outside all loops."""
        loop = self._innermost.get(block)
        return 0 if loop is None else loop.depth

    @property
    def is_reducible(self) -> bool:
        """False if some cycle has several entries. Such a cycle is not a loop."""
        finished = {block: position for position, block in enumerate(self.cfg.postorder)}
        return all(
            finished[target] < position or self.dominators.dominates(target, block)
            for block, position in finished.items()
            for target in self.cfg.successors[block]
        )

    def __iter__(self) -> Iterator[Loop]:
        return iter(self._loops)

    def __len__(self) -> int:
        return len(self._loops)

    def __repr__(self) -> str:
        return f"<LoopForest of @{self.cfg.function.name}: {len(self)} loops>"
