"""The step that all others prepare for: one use of a value becomes a use of its synonym."""

from __future__ import annotations

from dataclasses import dataclass

from ...ir import Builder, Use, Value, VectorType
from ...ir.operand_places import reading_point, tied_operands
from .composites import extract
from .facts import DataDescriptor, FactManager, member_count
from .guards import check_available, check_copyable, check_insertion_point, check_reachable, check_replaceable, require
from .transformation import Edit, Transformation


@dataclass(frozen=True)
class ReplaceUse(Transformation):
    """Replaces `value`, as operand `operand` of `user`, by `synonym` or by the part of it that `path` leads to.

    With `lanes`, the part is that many lanes from there on. A part needs a fresh `temporary`, and a whole value none.
    """

    kind = "replace-use"
    value: str
    user: str
    operand: int
    synonym: str
    path: tuple[int, ...] = ()
    lanes: int = 0
    temporary: str | None = None

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the synonym can stand in for the operand, and returns the edit that replaces it."""
        value, user = facts.ids.value(self.value), facts.ids.instruction(self.user)
        synonym = DataDescriptor(facts.ids.value(self.synonym), self.path)
        operands = user.operands
        require(
            0 <= self.operand < len(operands) and operands[self.operand] is value, "the use does not hold the value"
        )
        require(synonym.value is not user, "the synonym is defined by the using instruction")
        require(synonym != DataDescriptor(value), "the synonym is the value itself")
        self._check_fact(facts, value, synonym)
        check_replaceable(user, self.operand)
        check_reachable(facts, user)
        require((self.temporary is None) == (not self.path), "a part needs a temporary, and a whole value has none")
        place = reading_point(user, self.operand)
        if self.temporary is None:
            check_reachable(facts, place)
            check_copyable(synonym.value)
            dominates = facts.dominators(user).dominates_use(synonym.value, Use(user, self.operand))
            require(dominates, "the synonym does not dominate the use")
        else:
            facts.ids.check_fresh(self.temporary)
            check_insertion_point(facts, place)
            check_available(facts, synonym.value, place)

        def edit() -> None:
            new = synonym.value
            if self.temporary is not None:
                new = extract(Builder(before=place), synonym, self.lanes)
                facts.ids.bind(self.temporary, new)
                facts.add_synonym(DataDescriptor(value), DataDescriptor(new))
            for index in tied_operands(user, self.operand):
                user.set_operand(index, new)

        return edit

    def _check_fact(self, facts: FactManager, value: Value, synonym: DataDescriptor) -> None:
        pairs = [(DataDescriptor(value), synonym)]
        if self.lanes:
            source, path = synonym
            in_vector = path and isinstance(DataDescriptor(source, path[:-1]).type, VectorType)
            is_vector = isinstance(value.type, VectorType) and member_count(value.type) == self.lanes
            require(in_vector and is_vector, "a run of lanes must lie in a vector, and replace one of its length")
            pairs = [
                (DataDescriptor(value, (lane,)), DataDescriptor(source, (*path[:-1], path[-1] + lane)))
                for lane in range(self.lanes)
            ]
        for ours, theirs in pairs:
            require(ours.type is theirs.type and facts.are_synonyms(ours, theirs), "they are not known to be synonyms")
