"""Steps that add edges which are never taken, behind a condition that an optimiser cannot see through."""

from __future__ import annotations

from dataclasses import dataclass

from ...ir import Block, Branch, Builder, Instruction, zero
from ...spec.opcodes import PADS
from .facts import FactManager
from .guards import is_plain_data, require
from .opaque_zero import load_zero
from .regions import check_cut, check_reshapable, cut, reopen, substitute
from .transformation import Edit, Transformation


def _branch(facts: FactManager, build: Builder, never: Block, always: Block, inverted: bool) -> Instruction:
    hidden = load_zero(facts, build, facts.module.types.i8)
    if inverted:
        return build.cond_br(build.icmp("eq", hidden, 0), always, never)
    return build.cond_br(build.icmp("ne", hidden, 0), never, always)


@dataclass(frozen=True)
class DeadBlock(Transformation):
    """Adds an empty block that never runs, just before the instruction `before`. `fresh` names its terminator.

    The block is the target of a false condition or, with `inverted`, the alternative to a true one.
    """

    kind = "dead-block"
    before: str
    fresh: str
    inverted: bool = False

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the block can be cut there, and returns the edit that adds the dead block."""
        facts.ids.check_fresh(self.fresh)
        function = check_cut(facts, place := facts.ids.instruction(self.before))

        def edit() -> None:
            head, tail = cut(facts, place)
            facts.dead_blocks.add(dead := function.add_block(after=head))
            facts.ids.bind(self.fresh, Builder(dead, location=place.location).br(tail))
            facts.ids.bind_parts(self.fresh, [_branch(facts, reopen(head), dead, tail, self.inverted)])

        return edit


@dataclass(frozen=True)
class DeadBranch(Transformation):
    """Gives an unconditional `branch` a second edge, which is never taken, to the block of the instruction `target`.

    The edge may leave a loop, enter one from the side, or close a new one. `inverted` is as for `DeadBlock`.
    """

    kind = "dead-branch"
    branch: str
    target: str
    inverted: bool = False

    def plan(self, facts: FactManager) -> Edit:
        """Checks that every value would still dominate its uses, and returns the edit that adds the edge."""
        branch, target = facts.ids.instruction(self.branch), facts.ids.instruction(self.target).parent
        require(isinstance(branch, Branch) and branch.condition is None, "the branch is not an unconditional one")
        function, tree, source = check_reshapable(facts, branch), facts.dominators(branch), branch.parent
        above = tree.immediate_dominator(target)
        require(above and target not in branch.successors, "the target is an entry, unreachable, or reached already")
        assert above is not None
        # The result of an invoke exists on one of its edges only.
        is_bypassed = not tree.dominates(above, source) or above.instructions[-1].opcode == "invoke"
        require(not is_bypassed or tree.dominates(target, source), "the edge would go round a definition")
        require(target.instructions[len(target.phis)].opcode not in PADS, "only an exception may reach the target")
        require(all(is_plain_data(phi.type) for phi in target.phis), "a phi of the target is not plain data")

        def edit() -> None:
            (live,) = branch.successors
            for phi in target.phis:
                phi.add_incoming(zero(phi.type), source)
            substitute(facts, branch, _branch(facts, Builder(before=branch), target, live, self.inverted))
            facts.forget_analyses(function)

        return edit
