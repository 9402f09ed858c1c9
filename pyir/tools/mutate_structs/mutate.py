"""Checks a whole plan, then carries it out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..._fast.collector import collector_paused
from ...analysis.escape import Reason
from ...errors import Refusal
from ...ir import Module
from . import code
from .claims import correct_claims
from .constants import Constants
from .debug_update import DebugUpdate
from .model import Struct
from .policies import Policy
from .relayout import Relayout
from .survey import Survey


class Change(NamedTuple):
    """One struct that was changed. `struct` describes it as it was, and `new_size` is its size now.

    `slots` has the new position of each field, or -1 for one that was dropped. They are in order if only a struct
    within it changed.
    """

    struct: Struct
    slots: tuple[int, ...]
    new_size: int


class Outcome(NamedTuple):
    """What a plan or policy did: the structs that it `changed`, and those `skipped` as unsafe.

    `structs` has all, as they were.
    """

    structs: list[Struct]
    changed: list[Change]
    skipped: list[Struct]


def apply_policy(
    module: Module,
    policy: Policy,
    *,
    whole_program: bool = False,
    allocators: Iterable[str] = (),
    deallocators: Iterable[str] = (),
) -> Outcome:
    """Changes each safe struct in place as the policy says, and skips the unsafe."""
    survey = Survey(module, whole_program, allocators, deallocators)
    wanted = [(struct, policy(struct)) for struct in survey.structs if struct.safe]
    changed = _mutate(survey, [(struct, _fixed_first(struct, slots)) for struct, slots in wanted if slots is not None])
    return Outcome(survey.structs, changed, [struct for struct in survey.structs if not struct.safe])


def apply_plan(
    module: Module,
    plan: Mapping[str, Sequence[int]],
    *,
    whole_program: bool = False,
    allocators: Iterable[str] = (),
    deallocators: Iterable[str] = (),
) -> Outcome:
    """Changes exactly the structs named. If any cannot change so, raises `Refusal` and changes nothing."""
    survey = Survey(module, whole_program, allocators, deallocators)
    structs = {struct.name: struct for struct in survey.structs}
    for name in plan:
        if name not in structs:
            from difflib import get_close_matches

            close = get_close_matches(f"struct.{name}", structs, 1) or get_close_matches(name, structs, 1)
            note = f"did you mean '{close[0]}'?" if close else None
            raise Refusal(f"there is no struct named '{name}' with a body", path=module.name, note=note)
        if not structs[name].safe:
            first, *others = map(str, structs[name].reasons)
            note = f"it also {others[0]}" if others else None
            raise Refusal(f"cannot change %{name}: it {first}", path=module.name, note=note)
    return Outcome(survey.structs, _mutate(survey, [(structs[name], slots) for name, slots in plan.items()]), [])


def _fixed_first(struct: Struct, slots: Sequence[int]) -> Sequence[int]:
    """A policy need not know of fixed fields. The others keep the order that it gave them."""
    is_order = len(slots) == len(struct.fields) and all(type(slot) is int for slot in slots)
    if not is_order or not slots or not struct.fields[0].fixed or slots[0] <= 0:
        return slots
    return [0, *[slot + (0 <= slot < slots[0]) for slot in slots[1:]]]


def _fault(survey: Survey, struct: Struct, slots: Sequence[int]) -> str:
    if len(slots) != len(struct.fields):
        return f"it has {len(struct.fields)} fields, but {len(slots)} slots are given"
    if any(type(slot) is not int for slot in slots):
        return f"the slots must be integers, not {list(slots)}"
    kept = sorted(slot for slot in slots if slot >= 0)
    if kept != list(range(len(kept))):
        return f"the slots {list(slots)} must hold each of 0 to {len(kept) - 1} once, besides any negative ones"
    if struct.fields and struct.fields[0].fixed and slots[0] != 0:
        return "field 0 is its base class or its vtable pointer, which must stay first"
    for field, slot in zip(struct.fields, slots):
        if slot < 0 and not field.dead:
            named = f" ({field.name})" if field.name else ""
            cause = f"field {field.number}{named} cannot be deleted, since it is read or its address is used"
            return str(survey.obstacle(Reason(cause, survey.reads.readers[struct.type, field.number])))
    if struct.size and not any(field.size for field, slot in zip(struct.fields, slots) if slot >= 0):
        return "one field must stay, or different objects could get one address"
    return ""


def _mutate(survey: Survey, wanted: list[tuple[Struct, Sequence[int]]]) -> list[Change]:
    module, facts = survey.module, survey.facts
    for struct, order in wanted:
        if fault := _fault(survey, struct, order):
            raise Refusal(f"cannot change %{struct.name}: {fault}", path=module.name)
    slots = {struct.type: tuple(order) for struct, order in wanted if list(order) != list(range(len(order)))}
    if not slots:
        return []
    with collector_paused():
        relayout = Relayout(module, slots, facts.shapes, facts.unpacked)
        constants = Constants(module, facts, relayout)
        code.rewrite_lifetimes(facts, relayout)
        code.erase_dead_writes(facts, survey.reads, relayout)
        code.rewrite_indices(facts, relayout)
        code.rewrite_initialisers(facts, relayout)
        constants.rewrite()
        code.rewrite_leading(facts, relayout)
        code.rewrite_sizes(facts, relayout)
        code.split_runs(facts, relayout)
        correct_claims(facts, relayout)
        DebugUpdate(survey.debug_types, relayout, constants.moves).run(module)
    return [
        Change(each, slots.get(each.type, tuple(range(len(each.fields)))), module.data_layout.size_of(each.type))
        for each in survey.structs
        if relayout.affects(each.type)
    ]
