"""Choosing the steps that change the shape of a program. Each reshaper yields steps until one does not apply."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from ...ir import Block, Branch, Call, ConstantInt, Function, Instruction, Module, Select, Value, VectorType
from .arithmetic import LANE_BITS, ComputeInLane, ComputeWider, operand_bits
from .blocks import COUNTER_BITS, LoopOnce, MoveBlock, SplitBlock
from .calls import Inline, Outline
from .dead_code import DeadBlock, DeadBranch
from .donation import Donate, donated_code, read_code, type_in
from .guards import check_replaceable, is_plain_data, require
from .ids import NotApplicable
from .parameters import AddParameter, PermuteParameters
from .regions import Region, onwards
from .replacement import ReplaceUse
from .selects import BranchesToSelect, SelectToBranches
from .site import OPAQUE_SHARE, Site
from .transformation import Transformation

_Steps = Iterator[Transformation]

_INSTRUCTIONS_SEARCHED = 120
_ATTEMPTS = 6
_VALUES_OFFERED = 24


class Scene:
    """The instructions of one function that have ids, with those that steps have moved out of it."""

    def __init__(self, site: Site, users: list[Instruction], donors: Sequence[Module]) -> None:
        self.site, self.facts, self.donors = site, site.facts, donors
        self._users = users

    def chance(self, share: float) -> bool:
        return self.site.random() < share

    def id(self, value: Value) -> str:
        return self.facts.ids.of(value) or ""

    def each(self, wanted: Callable[[Instruction], object]) -> Iterator[Instruction]:
        """Those that a search from a random place comes across."""
        start, count = self.site.below(len(self._users)), len(self._users)
        for offset in range(min(count, _INSTRUCTIONS_SEARCHED)):
            found = self.facts.ids.heir(self._users[(start + offset) % count])
            if isinstance(found, Instruction) and not found.is_erased and wanted(found):
                yield found

    def one(self, wanted: Callable[[Instruction], object] = lambda each: each.opcode != "phi") -> Instruction:
        for found in self.each(wanted):
            return found
        raise NotApplicable("there is no such instruction")

    def first_applicable(self, steps: _Steps) -> _Steps:
        applicable = (step for step in islice(steps, _ATTEMPTS) if step.is_applicable(self.facts.module, self.facts))
        return islice(applicable, 1)

    def named(self, first: Instruction | None, count: int) -> list[Instruction]:
        """From `first` on, the first few instructions of its block that have ids."""
        return list(islice(filter(self.id, onwards(first)), count))

    def region(self) -> tuple[str, str]:
        """The ends of a region, which spans blocks if one of those that the start dominates closes it."""
        start = self.one()
        tree, block = self.facts.dominators(start), start.parent
        ends = [self.site.pick(self.named(start.next, 10) or [start])]
        for _ in range(self.site.pick((0, 2, 4, 6))):
            if below := tree.children(block):
                block = max(below, key=lambda each: (len(tree.cfg.predecessors[each]) > 1, self.site.random()))
                ends += self.named(block.first_insertion_point, 3)[-1:]
        for end in reversed(ends):
            try:
                Region(self.facts, start, end)
            except NotApplicable:
                continue
            return self.id(start), self.id(end)
        raise NotApplicable("no region starts there")

    def above(self, block: Block | None) -> Iterator[Block]:
        """The block and its dominators, the nearest first."""
        while block is not None:
            yield block
            block = self.facts.dominators(block.instructions[0]).immediate_dominator(block)


Reshaper = Callable[[Scene], _Steps]


def _split(scene: Scene) -> _Steps:
    yield SplitBlock(scene.id(scene.one()), scene.site.fresh)


def _move(scene: Scene) -> _Steps:
    moved = scene.one(lambda each: not each.parent.is_entry)
    after = scene.one(lambda each: each.function is moved.function and each.block is not moved.block)
    yield MoveBlock(scene.id(moved), scene.id(after))


def _loop(scene: Scene) -> _Steps:
    yield LoopOnce(*scene.region(), scene.site.fresh, scene.site.pick(COUNTER_BITS), scene.chance(OPAQUE_SHARE))


def _dead_edge(scene: Scene, branch: Instruction) -> _Steps:
    tree = scene.facts.dominators(branch)
    blocks = [each for block in islice(scene.above(branch.block), 6) for each in tree.children(block)]
    targets = [each for block in blocks for each in scene.named(block.first, 1)] or [branch]
    return scene.first_applicable(
        DeadBranch(scene.id(branch), scene.id(scene.site.pick(targets)), scene.chance(0.5)) for _ in targets
    )


def _dead_branch(scene: Scene) -> _Steps:
    yield from _dead_edge(scene, scene.one(lambda each: isinstance(each, Branch) and each.condition is None))


def _code(scene: Scene) -> str:
    for _ in range(_ATTEMPTS):
        defined = [each for each in scene.site.pick(scene.donors).functions if not each.is_declaration]
        try:
            require(defined, "the donor has no code")
            return donated_code(scene.site.pick(defined), scene.facts.module)
        except NotApplicable:
            continue
    raise NotApplicable("the donors have no code to give")


def _dead_block(scene: Scene) -> _Steps:
    site, dead = scene.site, scene.site.fresh
    yield DeadBlock(scene.id(scene.one()), dead, scene.chance(0.5))
    place = scene.facts.ids.instruction(dead)
    if scene.chance(0.6):
        code = _code(scene)
        assert place.function is not None
        earlier = (each for block in scene.above(place.block) for each in reversed(list(block)[:-1]))
        offered = [*place.function.args, *islice(earlier, _VALUES_OFFERED)]
        offered = [each for each in offered if is_plain_data(each.type) and scene.id(each)]
        types = [type_in(place.module, each.type) for each in read_code(code, place.module).args]
        choices = [["", *(scene.id(each) for each in offered if each.type is type)] for type in types]
        yield Donate(dead, call := site.fresh, tuple(map(site.pick, choices)), code)
        if scene.chance(0.6):
            yield Inline(call, site.fresh)
    if scene.chance(0.4):
        yield from _dead_edge(scene, place)


def _to_branches(scene: Scene) -> _Steps:
    selects = scene.each(lambda each: isinstance(each, Select))
    return scene.first_applicable(
        SelectToBranches(scene.id(each), scene.site.fresh, scene.chance(0.5)) for each in selects
    )


def _to_select(scene: Scene) -> _Steps:
    branches = scene.each(lambda each: isinstance(each, Branch) and each.condition is not None)
    return scene.first_applicable(BranchesToSelect(scene.id(each), scene.site.fresh) for each in branches)


def _outline(scene: Scene) -> _Steps:
    yield Outline(*scene.region(), scene.site.fresh)


def _inline(scene: Scene) -> _Steps:
    calls = scene.each(lambda each: isinstance(each, Call) and not getattr(each.callee, "is_declaration", True))
    return scene.first_applicable(Inline(scene.id(each), scene.site.fresh) for each in calls)


def _local_function(instruction: Instruction) -> Function | None:
    function = instruction.function
    return function if function is not None and function.is_local else None


def _add_parameter(scene: Scene) -> _Steps:
    site = scene.site
    user = scene.one(lambda each: _local_function(each) and any(isinstance(op, ConstantInt) for op in each.operands))
    index = site.pick([n for n, each in enumerate(user.operands) if isinstance(each, ConstantInt)])
    check_replaceable(user, index)
    value, parameter = scene.facts.ids.of_operand(user, index) or "", site.fresh
    yield AddParameter(scene.id(user), value, site.below(8), parameter)
    # A recursive call has just gained an operand.
    index = user.operands.index(scene.facts.ids.value(value)) if user.opcode in ("call", "invoke") else index
    yield ReplaceUse(value, scene.id(user), index, parameter)


def _permute(scene: Scene) -> _Steps:
    within = scene.one(lambda each: (function := _local_function(each)) and len(function.args) > 1)
    assert within.function is not None
    order = sorted(range(len(within.function.args)), key=lambda _: scene.site.random())
    yield PermuteParameters(scene.id(within), tuple(order))


def _in_lane(scene: Scene) -> _Steps:
    site, lanes = scene.site, scene.site.pick((1, 2, 2, 3, 4, 4, 8, 16))
    yield ComputeInLane(scene.id(scene.one(operand_bits)), site.fresh, lanes, site.below(lanes), scene.chance(0.5))


def _wider(scene: Scene) -> _Steps:
    operation = scene.one(operand_bits)
    bits = operand_bits(operation)
    widths = [bits + 1, bits + 8, *[max(8, 1 << bits.bit_length())] * 2, 128]
    if isinstance(operation.type, VectorType):
        # Code generators often misplace lanes that are not whole bytes, and a hunt would find little else.
        widths = [each for each in widths if each in LANE_BITS]
    yield ComputeWider(scene.id(operation), scene.site.fresh, scene.site.pick(widths))


RESHAPERS: dict[str, tuple[Reshaper, ...]] = {
    "blocks": (_split, _move),
    "dead-code": (_dead_block, _dead_branch),
    "loops": (_loop,),
    "selects": (_to_branches, _to_select),
    "calls": (_outline, _inline),
    "parameters": (_add_parameter, _permute),
    "arithmetic": (_in_lane, _wider),
}
