"""The inference as one function's rules see it."""

from __future__ import annotations

from ...analysis.pointee import Pointee, Pointees
from ...ir import Value


class Advice:
    """Remembers its answers, since a function needs another look only if it or one of them has changed."""

    def __init__(self, pointees: Pointees) -> None:
        self._pointees = pointees
        self._answers: dict[Value, tuple[Pointee | None, bool]] = {}
        self._proofs: dict[Value, Pointee | None] = {}

    def _ask(self, value: Value) -> tuple[Pointee | None, bool]:
        pointee = self._pointees.likely(value)
        return pointee, pointee is None and self._pointees.rivals(value) == []

    def about(self, value: Value) -> tuple[Pointee | None, bool]:
        """The likely pointee, and whether the value is raw memory that is used as several types."""
        answer = self._answers.get(value)
        if answer is None:
            answer = self._answers[value] = self._ask(value)
        return answer

    def likely(self, value: Value) -> Pointee | None:
        return self.about(value)[0]

    def proven(self, value: Value) -> Pointee | None:
        proof = self._proofs[value] = self._pointees.proven(value)
        return proof

    def still_holds(self) -> bool:
        return all(self._ask(value) == answer for value, answer in self._answers.items()) and all(
            self._pointees.proven(value) == proof for value, proof in self._proofs.items()
        )
