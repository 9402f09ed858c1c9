"""The `mem2reg` pass."""

from __future__ import annotations

from collections.abc import Collection

from ..._fast.collector import collector_paused
from ...errors import IRError
from ...ir import Alloca, DebugRecord, Function, Instruction, Module, Phi, Store, Value, poison
from ...ir.casting import strip
from .descriptions import Descriptions, Tenant
from .frontiers import Frontiers, Place
from .reaching import Incoming, Reaching
from .slots import Slot, find_slot, keeps_address


def mem2reg(target: Module | Function) -> int:
    """Turns local variables into SSA values, in a whole module or in one function, and counts the allocas removed.

    An alloca is promoted if it is only loaded and stored whole, and never by a volatile access. Each load gives way to
    the value that was stored, with a phi where several stores meet. Debug info follows the values. Unlike LLVM's pass,
    this one also promotes in `optnone` functions and outside the entry block.
    """
    if not isinstance(target, (Module, Function)):
        raise IRError(f"expected a module or a function, not {target!r}")
    with collector_paused():
        return sum(map(_promote_all, target.functions if isinstance(target, Module) else [target]))


def _promote_all(function: Function) -> int:
    slots = [slot for alloca in function.instructions_of(Alloca) if (slot := find_slot(alloca))]
    if not slots:
        return 0
    positions = {instruction: position for position, instruction in enumerate(function.instructions)}
    frontiers, descriptions = Frontiers(function), Descriptions(function, positions)
    promoted = 0
    while slots:
        promoted += len(slots)
        for slot in slots:
            slot.accesses.sort(key=positions.__getitem__)
        stored = _Round(frontiers, descriptions).promote(slots)
        # An alloca whose address was kept in a promoted one may now be loaded and stored directly.
        known: dict[Value, Value] = {}
        freed = dict.fromkeys(strip(value, keeps_address, known) for value in stored)
        slots = [slot for each in freed if isinstance(each, Alloca) and (slot := find_slot(each))]
    descriptions.finish()
    return promoted


class _Round:
    """Promotes slots together, so that a value that is copied from one to the next has its uses moved only once."""

    def __init__(self, frontiers: Frontiers, descriptions: Descriptions) -> None:
        self._frontiers = frontiers
        self._descriptions = descriptions
        self._replaced: dict[Value, Value] = {}

    def promote(self, slots: list[Slot]) -> list[Value]:
        """Gives the values that were stored in them."""
        phis: dict[Place, list[tuple[Phi, Incoming, str, list[Tenant]]]] = {}
        for slot in slots:
            reaching, tenants = Reaching(slot, self._frontiers), self._descriptions.evict(slot)
            for load, value in reaching.values.items():
                self._replace(load, value)
            for number, place in enumerate(sorted(reaching.phis, key=lambda place: place.start)):
                name = slot.alloca.name and f"{slot.alloca.name}.{number}"
                phis.setdefault(place, []).append((*reaching.phis[place], name, tenants))
        places = sorted(phis, key=lambda place: place.start)
        self._fold({phi: incoming for place in places for phi, incoming, _, _ in phis[place]})
        for place in places:
            self._insert(place, phis[place])
        for old in list(self._replaced):
            old.replace_all_uses_with(self._final(old))
        stored = [each.value for slot in slots for each in slot.accesses if isinstance(each, Store)]
        for slot in slots:
            slot.drop_assumptions()
        _erase(dict.fromkeys(each for slot in slots for each in (*slot.accesses, *slot.markers)))
        _erase(dict.fromkeys(each for slot in slots for each in reversed(slot.addresses)))
        return stored

    def _final(self, value: Value) -> Value:
        replaced, final = self._replaced, value
        while final in replaced:
            final = replaced[final]
        while value is not final:
            replaced[value], value = final, replaced[value]
        return final

    def _replace(self, old: Value, new: Value) -> None:
        new = self._final(new)
        self._replaced[old] = poison(old.type) if new is old else new  # Only an invalid module has such a cycle.

    def _fold(self, phis: dict[Phi, Incoming]) -> None:
        """Replaces each phi that has only one value besides itself.

        A phi that has two is looked at again only when one of those is replaced.
        """
        distinct = {phi: [value for value in incoming if value is not None] for phi, incoming in phis.items()}
        watchers: dict[Value, list[Phi]] = {}
        pending = list(reversed(phis))
        while pending:
            phi = pending.pop()
            if phi in self._replaced:
                continue
            rest, found = distinct[phi], list[Value]()
            while rest and len(found) < 2:
                value = self._final(rest.pop())
                if value is not phi and value not in found:
                    found.append(value)
            if len(found) < 2:
                self._replace(phi, found[0] if found else phi)
                pending += dict.fromkeys(watchers.pop(phi, ()))
            else:
                rest += found
                for value in found:
                    watchers.setdefault(value, []).append(phi)

    def _insert(self, place: Place, phis: list[tuple[Phi, Incoming, str, list[Tenant]]]) -> None:
        block, first = place.block, place.block.first
        for phi, incoming, name, _ in phis:
            if phi not in self._replaced:
                phi.name = name
                block.insert(phi, first)
                for value, source in zip(incoming, self._frontiers.predecessors[block]):
                    phi.add_incoming(poison(phi.type) if value is None else self._final(value), source)
        if (point := block.first_insertion_point) is not None:  # A `catchswitch` leaves none.
            values = [(tenant, self._final(phi)) for phi, _, _, tenants in phis for tenant in tenants]
            self._descriptions.describe(values, point, first=True)


def _erase(doomed: Collection[Instruction]) -> None:
    """Debug records pass over a whole run of erased instructions at once, since one step at a time is quadratic."""
    for first in doomed:
        if first.previous not in doomed:
            records: list[DebugRecord] = []
            instruction = first
            while instruction in doomed and instruction.next is not None:
                if instruction.has_debug_records:
                    records += instruction.debug_records
                    instruction.debug_records.clear()
                instruction = instruction.next
            if records:
                instruction.debug_records[:0] = records
    for instruction in doomed:
        instruction.erase()
