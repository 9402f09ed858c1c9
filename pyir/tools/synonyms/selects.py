"""Steps that turn a `select` into branches, and branches into a `select`."""

from __future__ import annotations

from dataclasses import dataclass

from ...ir import Block, Branch, Builder, Instruction, Phi, Select, Value
from ...spec.code_motion import SELECT_LIKE_BRANCH
from ...spec.opcodes import OPERATIONS, PURE, Opcode
from .facts import FactManager
from .guards import DIVISIONS, constants_in, is_debug_call, is_plain_data, require
from .regions import check_cut, check_reshapable, cut, reopen, substitute
from .transformation import Edit, Transformation

_MAX_HOISTED = 24


@dataclass(frozen=True)
class SelectToBranches(Transformation):
    """Replaces a `select` by a branch and a phi. `fresh` names the branch.

    There is a block for each outcome or, unless `diamond`, only for the true one. The condition is frozen, since a
    branch on poison is undefined behaviour where a `select` on it is not.
    """

    kind = "select-to-branches"
    select: str
    fresh: str
    diamond: bool = True

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the `select` has a scalar condition, and returns the edit that replaces it."""
        facts.ids.check_fresh(self.fresh)
        select, module = facts.ids.instruction(self.select), facts.module
        require(isinstance(select, Select) and select.operand(0).type is module.types.i1, "it is not a scalar select")
        require(is_plain_data(select.type), "the value is not plain data")
        require(OPERATIONS[Opcode.FREEZE].exists_in(module.dialect), "this release cannot freeze the condition")
        function = check_cut(facts, select)

        def edit() -> None:
            condition, if_true, if_false = select.operands
            head, tail = cut(facts, select)
            arms = [function.add_block(before=tail) for _ in range(1 + self.diamond)]
            for arm in arms:
                Builder(arm, location=select.location).br(tail)
            build = reopen(head)
            facts.ids.bind(self.fresh, build.cond_br(build.freeze(condition), *[*arms, tail][:2]))
            incoming = list(zip((if_true, if_false), (*arms, head)))
            substitute(facts, select, Builder(before=select).phi(select.type, incoming))

        return edit


def _may_trap(value: Value) -> bool:
    return any(getattr(each, "opcode", None) in DIVISIONS for each in constants_in(value))


def _is_harmless(instruction: Instruction) -> bool:
    """Whether it may run when its result is not wanted."""
    is_pure = OPERATIONS[instruction.opcode].effects == PURE and not isinstance(instruction, Phi)
    return is_pure and instruction.opcode not in DIVISIONS and not any(map(_may_trap, instruction.operands))


def _passage(block: Block) -> Block:
    """Where a block leads, if it has one way in and a plain branch out, and otherwise the block itself."""
    last = block.instructions[-1]
    return last.successors[0] if len(block.uses) == 1 and last.opcode == "br" and len(last.operands) == 1 else block


@dataclass(frozen=True)
class BranchesToSelect(Transformation):
    """Replaces a conditional `branch` whose two sides meet at once by the code of both, and a `select` for each phi."""

    kind = "branches-to-select"
    branch: str
    fresh: str

    def plan(self, facts: FactManager) -> Edit:
        """Checks that both sides can run whatever the condition is, and returns the edit that merges them."""
        facts.ids.check_fresh(self.fresh)
        branch = facts.ids.instruction(self.branch)
        require(isinstance(branch, Branch) and branch.condition is not None, "the branch is not a conditional one")
        head, sides = branch.parent, branch.successors
        join = next(
            (each for each in (*sides, _passage(sides[0])) if all(each in (s, _passage(s)) for s in sides)), None
        )
        require(join is not None and sides[0] is not sides[1] and head not in sides, "the sides do not meet at once")
        assert join is not None
        function = check_reshapable(facts, branch)
        arms = [side for side in sides if side is not join]
        sources = [head if side is join else side for side in sides]
        hoisted = [each for arm in arms for each in arm if not each.is_terminator and not is_debug_call(each)]
        require(len(hoisted) <= _MAX_HOISTED and all(map(_is_harmless, hoisted)), "a side may have an effect")
        choices = {phi: [phi.value_from(source) for source in sources] for phi in join.phis}
        is_exact = not choices or SELECT_LIKE_BRANCH.exists_in(facts.module.dialect)
        require(is_exact, "in this release a select may be undefined where a phi is not")
        require(all(is_plain_data(phi.type) for phi in choices), "a phi is not plain data")
        require(not any(_may_trap(each) for pair in choices.values() for each in pair), "a constant may trap")

        def edit() -> None:
            for each in hoisted:
                each.move_before(branch)
            build = Builder(before=branch)
            selects = [build.select(branch.operand(0), one, other) for one, other in choices.values()]
            for phi, select in zip(choices, selects):
                phi.remove_incoming(*sources)
                phi.add_incoming(select, head)
            facts.ids.bind(self.fresh, jump := build.br(join))
            facts.ids.bind_parts(self.fresh, selects)
            substitute(facts, branch, jump)
            function.erase_blocks(arms)
            facts.forget_analyses(function)

        return edit
