"""A function's control-flow graph."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..ir import Block, Function
from .graphs import depth_first

if TYPE_CHECKING:
    from .dot import Dot


class ControlFlowGraph:
    """A function's blocks and the edges between them. Make a new one after changing blocks or terminators.

    `successors` and `predecessors` map each block to a list with one entry for each edge. `preorder`,
    `postorder` and `reverse_postorder` hold only the blocks that the entry reaches. In Jupyter the graph draws
    itself, where Graphviz is installed.
    """

    def __init__(self, function: Function) -> None:
        self.function = function
        self.entry = function.entry
        self.blocks = list(function.blocks)
        self.successors: dict[Block, list[Block]] = {}
        self.predecessors: dict[Block, list[Block]] = {block: [] for block in self.blocks}
        predecessors = self.predecessors
        for block in self.blocks:
            # An edge out of the function is a fault for the verifier to report.
            targets = self.successors[block] = [target for target in block.successors if target in predecessors]
            for target in targets:
                predecessors[target].append(block)
        self._parents, self.postorder = depth_first(self.entry, self.successors)

    @property
    def preorder(self) -> list[Block]:
        """The reachable blocks, in the order that a depth-first search from the entry first visits them."""
        return list(self._parents)

    @property
    def reverse_postorder(self) -> list[Block]:
        """The reachable blocks, each before its successors except along edges that close a cycle."""
        return self.postorder[::-1]

    @property
    def edges(self) -> list[tuple[Block, Block]]:
        """Each edge as (source, target), which `networkx.DiGraph` takes as it is. Parallel edges repeat."""
        return [(source, target) for source, targets in self.successors.items() for target in targets]

    def is_reachable(self, block: Block) -> bool:
        """Whether some path leads from the entry to the block."""
        return block in self._parents

    def to_dot(self, *, names_only: bool = False, demangle: bool = False) -> Dot:
        """The graph in Graphviz's DOT language, as `pyir cfg` writes it.

        `names_only` leaves out the instructions, and `demangle` shows the demangled names of symbols.
        """
        from .drawing import draw_flow

        return draw_flow(self.function.module, [self], names_only=names_only, demangle=demangle)

    def _repr_svg_(self) -> str | None:
        from ..demangling import can_demangle

        return self.to_dot(demangle=can_demangle())._repr_svg_()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        from .drawing import outline_flow

        printer.text(outline_flow(self))

    def __repr__(self) -> str:
        return f"<ControlFlowGraph of @{self.function.name}: {len(self.blocks)} blocks, {len(self.edges)} edges>"
