"""Where a function's blocks may be cut, and the regions that lie between two cuts."""

from __future__ import annotations

from collections.abc import Iterator

from ...ir import Alloca, Block, Builder, CallBase, CallBranch, Function, Instruction
from ...spec.code_motion import ANCHORED_INTRINSICS, FIXED_SHAPE_ATTRIBUTES
from .facts import FactManager
from .guards import check_insertion_point, check_reachable, has_attribute, is_promised_tail_call, require

_MAX_BLOCKS = 40


def _obstacle(function: Function) -> str:
    if function.gc or any(name.startswith(FIXED_SHAPE_ATTRIBUTES) for name, _ in function.attributes.function):
        return "the function's attributes have rules for its shape"
    for each in function.instructions:
        if each.type.kind == "token" or isinstance(each, CallBranch):
            return "the function has a token or a callbr, which ties its blocks together"
        if isinstance(each, CallBase):
            if each.callee.name.startswith(ANCHORED_INTRINSICS):
                return "the function calls an intrinsic that must stay where it is"
            if has_attribute(each, "returns_twice"):
                return "the function has an edge that its blocks do not show, since a call returns twice"
            if has_attribute(each, "convergent"):
                return "the function has a convergent call, which may not come to depend on a new condition"
            if is_promised_tail_call(each):
                return "the function has a call that must stay a tail call"
    return ""


def check_reshapable(facts: FactManager, instruction: Instruction) -> Function:
    """Blocks may be added and joined around the instruction. Gives its function."""
    function = instruction.function
    assert function is not None
    if function not in facts.obstacles:
        facts.obstacles[function] = _obstacle(function)
    require(not facts.obstacles[function], facts.obstacles[function])
    check_reachable(facts, instruction)
    return function


def onwards(first: Instruction | None, end: Instruction | None = None) -> Iterator[Instruction]:
    """From `first` up to `end`, or to the end of its block."""
    while first is not None and first is not end:
        yield first
        first = first.next


def check_cut(facts: FactManager, before: Instruction) -> Function:
    function = check_reshapable(facts, before)
    check_insertion_point(facts, before)
    if before.parent.is_entry:
        require(not any(isinstance(each, Alloca) for each in onwards(before)), "an alloca would leave the entry block")
    return function


def cut(facts: FactManager, before: Instruction) -> tuple[Block, Block]:
    """Splits the instruction's block, and gives both halves."""
    head = before.parent
    assert head.function is not None
    facts.forget_analyses(head.function)
    return head, head.split(before)


def reopen(block: Block) -> Builder:
    """Takes away the branch that `cut` made, and gives a builder for another."""
    branch = block.instructions[-1]
    location = branch.location
    branch.erase()
    return Builder(block, location=location)


def substitute(facts: FactManager, old: Instruction, new: Instruction) -> None:
    """`new` takes over the uses, the id and the synonyms of `old`, which is erased."""
    facts.pass_on(old, new)
    if new.type is old.type:
        old.replace_all_uses_with(new)
    if old.is_terminator:
        new.debug_records.extend(old.debug_records)
        old.debug_records.clear()
    old.erase()


class Region:
    """The code from `start` to just before `end`. Control comes in only at the one, and goes on only at the other."""

    def __init__(self, facts: FactManager, start: Instruction, end: Instruction) -> None:
        self.function = check_cut(facts, start)
        require(check_cut(facts, end) is self.function, "the ends of the region are in different functions")
        self._facts, self._start, self._end = facts, start, end
        self._later = [] if start.block is end.block else self._later_blocks()
        require(self._later or start.comes_before(end), "the region is empty")

    def _later_blocks(self) -> list[Block]:
        first, last, graph = self._start.parent, self._end.parent, self._facts.dominators(self._start).cfg
        found = [first]
        for block in found:
            require(len(found) <= _MAX_BLOCKS, "the region is too large")
            if block is not last:
                following = graph.successors[block]
                require(following or block.instructions[-1].opcode == "unreachable", "the region leaves the function")
                require(first not in following, "the region is left by a loop")
                found += [each for each in dict.fromkeys(following) if each not in found]
        require(last in found, "the region does not reach its end")
        ways_in = [source for block in found[1:] for source in graph.predecessors[block]]
        require(all(each in found and each is not last for each in ways_in), "the region has a second way in")
        return [*(each for each in found[1:] if each is not last), last]

    @property
    def instructions(self) -> list[Instruction]:
        starts = [self._start, *(block.first for block in self._later)]
        return [each for first in starts for each in onwards(first, self._end)]

    def isolate(self) -> tuple[Block, list[Block], Block]:
        """Cuts at both ends. Gives the block before, the region's blocks with its way out last, and the block after."""
        before, first = cut(self._facts, self._start)
        return before, [first, *self._later], cut(self._facts, self._end)[1]
