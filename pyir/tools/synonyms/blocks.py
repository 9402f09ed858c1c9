"""Steps that split, reorder and loop over blocks."""

from __future__ import annotations

from dataclasses import dataclass

from ...ir import Builder, zero
from .facts import DataDescriptor, FactManager
from .guards import require
from .opaque_zero import load_zero
from .regions import Region, check_cut, check_reshapable, cut, reopen
from .transformation import Edit, Transformation

COUNTER_BITS = (8, 16, 32, 64)


@dataclass(frozen=True)
class SplitBlock(Transformation):
    """Starts a new block at the instruction `before`. `fresh` names the branch that joins the two halves."""

    kind = "split-block"
    before: str
    fresh: str

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the block can be cut there, and returns the edit that cuts it."""
        facts.ids.check_fresh(self.fresh)
        check_cut(facts, place := facts.ids.instruction(self.before))
        return lambda: facts.ids.bind(self.fresh, cut(facts, place)[0].instructions[-1])


@dataclass(frozen=True)
class MoveBlock(Transformation):
    """Lists the block of the instruction `moved` just after that of the instruction `after`. No branch changes."""

    kind = "move-block"
    moved: str
    after: str

    def plan(self, facts: FactManager) -> Edit:
        """Checks that these are two blocks of one function, and returns the edit that moves the first."""
        moved, after = facts.ids.instruction(self.moved), facts.ids.instruction(self.after)
        function = check_reshapable(facts, moved)
        require(after.function is function and after.block is not moved.block, "these are not two blocks of a function")
        require(not moved.parent.is_entry, "the entry block must come first")

        def edit() -> None:
            moved.parent.move_after(after.parent)
            facts.forget_analyses(function)

        return edit


@dataclass(frozen=True)
class LoopOnce(Transformation):
    """Makes the code from `start` up to `end` the body of a loop that runs once.

    `fresh` names the counter, which has `bits` bits and is a synonym of 0. With `opaque`, the bound is hidden.
    """

    kind = "loop-once"
    start: str
    end: str
    fresh: str
    bits: int = 32
    opaque: bool = False

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the region has one way in and one way out, and returns the edit that adds the loop."""
        facts.ids.check_fresh(self.fresh)
        require(self.bits in COUNTER_BITS, "the counter must have 8, 16, 32 or 64 bits")
        region = Region(facts, facts.ids.instruction(self.start), facts.ids.instruction(self.end))

        def edit() -> None:
            type = facts.module.types.int(self.bits)
            before, body, after = region.isolate()
            build = Builder(before=before.terminator)
            bound = build.add(load_zero(facts, build, type), 1) if self.opaque else 1
            counter = Builder(before=body[0].first).phi(type, [(0, before)])
            build = reopen(body[-1])
            counter.add_incoming(following := build.add(counter, 1), body[-1])
            build.cond_br(build.icmp("ult", following, bound), body[0], after)
            facts.ids.bind(self.fresh, counter)
            facts.add_synonym(DataDescriptor(zero(type)), DataDescriptor(counter))

        return edit
