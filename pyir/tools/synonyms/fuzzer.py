"""Choosing steps at random. All randomness is spent here, before a transformation is made."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from ..._fast.collector import collector_paused
from ...errors import Error
from ...ir import Function, Instruction, IntType, Module, PointerType, Value, VectorType
from ...ir.operand_places import reading_point
from .composites import SHAPES, Construct, Extract, Shuffle
from .copies import IDENTITIES, CopyValue, IntegerIdentity, PhiCopy
from .facts import DataDescriptor, FactManager, member_count
from .guards import check_copyable, check_replaceable, is_promised_tail_call, leads_to_object
from .ids import NotApplicable
from .replacement import ReplaceUse
from .reshaping import RESHAPERS, Reshaper, Scene
from .site import OPAQUE_SHARE, Proposer, Site
from .transformation import Transformation

FAMILIES = ("synonyms", *RESHAPERS)
"""The names of the families of steps, from which `fuzz` can be told to choose."""

_USES_PER_VISIT = 8  # Staying in a function for a while lets steps build on one another.
_FAILURES_BEFORE_GIVING_UP = 2000
_SYNONYMS_CONSIDERED = 8
_RESHAPING_SHARE = 0.55
_OWN_WEIGHT = 4  # Or the other families would crowd out a user's proposers.


def _copy(site: Site) -> Transformation:
    ways = ("select", "stack", "gep", "gep") if isinstance(site.value.type, PointerType) else ("select", "stack")
    return CopyValue(site.id, site.before, site.fresh, site.pick(ways), site.random() < OPAQUE_SHARE)


def _phi(site: Site) -> Transformation:
    return PhiCopy(site.id, site.before, site.fresh)


def _by_type(site: Site) -> Transformation:
    type, count = site.value.type, member_count(site.value.type)
    if isinstance(type, IntType):
        return IntegerIdentity(site.id, site.before, site.fresh, site.pick(IDENTITIES), site.random() < OPAQUE_SHARE)
    if isinstance(type, VectorType) and site.random() < 0.7:
        padding = [tuple(site.below(2 * count) for _ in range(site.below(3))) for _ in range(2)]
        return Shuffle(site.id, site.id, (*padding[0], *range(count), *padding[1]), site.before, site.fresh)
    return Extract(site.id, (site.below(count),), site.before, site.fresh) if count else _copy(site)


def _construct(site: Site) -> Transformation:
    shape = site.pick(SHAPES)
    others = [id for id in site.neighbours if shape == "struct" or site.facts.ids.value(id).type is site.value.type]
    parts = [site.pick(others or [site.id]) for _ in range(site.pick((1, 1, 2, 3, 3)))]
    parts.insert(site.below(len(parts) + 1), site.id)
    return Construct(tuple(parts), site.before, site.fresh, shape)


PROPOSERS: tuple[Proposer, ...] = (_copy, _copy, _phi, _by_type, _by_type, _by_type, _construct, _construct)


def fuzz(
    module: Module,
    seed: int = 0,
    steps: int = 200,
    *,
    families: Iterable[str] | None = None,
    donors: Iterable[Module] = (),
    proposers: Iterable[Proposer] = (),
) -> list[Transformation]:
    """Applies `steps` transformations in place and returns them; fewer only if the module has nothing to change.

    The module must be valid. `families` are those of `FAMILIES` to use, by default all. Dead blocks are filled with
    code from `donors`, which are left unchanged, or else from the module itself. Each of `proposers` joins the built-in
    ways to make a synonym.
    """
    chosen = check_families(FAMILIES if families is None else families)
    reshapers = [each for family, members in RESHAPERS.items() if family in chosen for each in members]
    synonyms = [*PROPOSERS] * ("synonyms" in chosen) + [*proposers] * (_OWN_WEIGHT if reshapers else 1)
    fuzzer = _Fuzzer(module, seed, steps, synonyms, reshapers, list(donors) or [module])
    with collector_paused():
        fuzzer.run()
    return fuzzer.applied


def check_families(families: Iterable[str]) -> tuple[str, ...]:
    """The families in their usual order, each once."""
    chosen = [families] if isinstance(families, str) else list(families)
    for name in chosen:
        if name not in FAMILIES:
            raise Error(f"there is no family of steps named {name!r}", note=f"known: {', '.join(FAMILIES)}")
    return tuple(name for name in FAMILIES if name in chosen)


class _Fuzzer:
    def __init__(
        self,
        module: Module,
        seed: int,
        steps: int,
        proposers: Sequence[Proposer],
        reshapers: Sequence[Reshaper],
        donors: Sequence[Module],
    ) -> None:
        self.facts = FactManager(module)
        self.site = Site(self.facts, seed)
        self.steps = steps
        self.proposers = proposers
        self.reshapers = reshapers
        self.donors = donors
        self.applied: list[Transformation] = []
        self.users: dict[Function, list[Instruction]] = {}

    def run(self) -> None:
        functions = [function for function in self.facts.module.functions if not function.is_declaration]
        failures = 0
        while functions and len(self.applied) < self.steps and failures < _FAILURES_BEFORE_GIVING_UP:
            function = self.site.pick(functions)
            if function not in self.users:
                self.users[function] = list(self.facts.ids.originals(function))
            users = self.users[function]
            for _ in range(min(_USES_PER_VISIT, len(users))):
                done = len(self.applied)
                if self.reshapers and (not self.proposers or self.site.random() < _RESHAPING_SHARE):
                    self._reshape(users)
                elif self.proposers and not (user := self.facts.ids.heir(self.site.pick(users))).is_erased:
                    assert isinstance(user, Instruction)
                    self._vary_a_use(user, users)
                failures = failures + 1 if len(self.applied) == done else 0
            failures += not users

    def _try(self, step: Transformation | None) -> bool:
        if step is None or len(self.applied) == self.steps or not step.apply(self.facts.module, self.facts):
            return False
        self.applied.append(step)
        return True

    def _reshape(self, users: list[Instruction]) -> None:
        site = self.site
        site.fresh = f"t{len(self.applied)}"
        with suppress(NotApplicable):
            for step in site.pick(self.reshapers)(Scene(site, users, self.donors)):
                if not self._try(step):
                    break
                users += [each for each in self.facts.ids.made_by(site.fresh) if isinstance(each, Instruction)]
                site.fresh = f"t{len(self.applied)}"

    def _vary_a_use(self, user: Instruction, users: list[Instruction]) -> None:
        site, ids, operands = self.site, self.facts.ids, user.operands
        if not operands or leads_to_object(user) or is_promised_tail_call(user.previous):
            return
        index = site.below(len(operands))
        try:
            check_replaceable(user, index)
            check_copyable(operands[index])
        except NotApplicable:
            return
        value_id = ids.of_operand(user, index)
        if value_id is None:
            return
        site.value, site.id, site.before = (
            operands[index],
            value_id,
            self._place(reading_point(user, index), operands[index]),
        )
        site.neighbours = [id for n in range(min(len(operands), 4)) if (id := ids.of_operand(user, n))]
        # Each synonym is the source of the next, so chains form: a copy of a struct that holds a sum.
        for _ in range(site.pick((0, 1, 1, 1, 2, 3))):
            site.fresh = f"t{len(self.applied)}"
            if self._try(site.pick(self.proposers)(site)):
                self._follow(users)
        self._replace(user, index, value_id)

    def _follow(self, users: list[Instruction]) -> None:
        try:
            made = self.facts.ids.instruction(self.site.fresh)
        except NotApplicable:  # A user's step need not make anything.
            return
        self.site.value, self.site.id = made, self.site.fresh
        users.append(made)

    def _place(self, latest: Instruction, value: Value) -> str:
        """An instruction between the value and its use: the latest, or one a little further up."""
        tree, place = self.facts.dominators(latest), latest
        for _ in range(self.site.pick((0, 0, 1, 3, 8))):
            assert place.block is not None
            above = tree.immediate_dominator(place.block)
            earlier = place.previous or (above.terminator if above else None)
            if earlier is None or not tree.dominates_instruction(value, earlier):
                break
            place = earlier
        return self.facts.ids.of(place) or self.facts.ids.of(latest) or ""

    def _replace(self, user: Instruction, index: int, value_id: str) -> None:
        facts, value = self.facts, user.operands[index]
        choices = [(each, 0) for each in islice(facts.synonyms(DataDescriptor(value)), _SYNONYMS_CONSIDERED)]
        if isinstance(value.type, VectorType):
            first_lanes = islice(facts.synonyms(DataDescriptor(value, (0,))), _SYNONYMS_CONSIDERED)
            choices += [(each, value.type.count) for each in first_lanes]
        choices = [choice for choice in choices if choice[0].value is not value]
        # What was just made comes first, or it might be left unused.
        choices.sort(key=lambda choice: (choice[0].value is not self.site.value, self.site.random()))
        for (synonym, path), lanes in choices:
            user_id, synonym_id = facts.ids.of(user), facts.ids.of(synonym)
            temporary = f"t{len(self.applied)}" if path else None
            if (
                user_id
                and synonym_id
                and self._try(ReplaceUse(value_id, user_id, index, synonym_id, path, lanes, temporary))
            ):
                return
