"""The answers that pointee inference gives."""

from __future__ import annotations

from enum import Enum
from typing import Any, NamedTuple

from ...ir import Type, Value

# A type, and the shape that the pointers in it point to if it is a pointer or an array of them.
Shape = tuple[Type, Any]


class Evidence(str, Enum):
    """The kind of fact from which a pointer's pointee was inferred. Each member equals its string."""

    ALLOCA = "alloca"
    GLOBAL = "global"
    ATTRIBUTE = "attribute"
    POINTER_TYPE = "pointer type"
    DEBUG_INFO = "debug info"
    GEP = "getelementptr"
    TBAA = "tbaa"
    ALLOCATION = "allocation"
    ACCESS = "access"

    __str__ = str.__str__


OBJECTS = (Evidence.ALLOCA, Evidence.GLOBAL, Evidence.ATTRIBUTE)


class Pointee(NamedTuple):
    """A pointer points `offset` bytes into a `type`. A variable array index counts as element 0.

    `origin` is the value that gave the evidence, and `through` the kinds of step ("phi", "select",
    "memory", "call", "index") that carried it here. `target` is the shape behind a pointer to pointers.

    `evidence` is the kind of fact that `origin` gave, and `is_proof` says whether the answer is certain.
    """

    type: Type
    offset: int
    evidence: Evidence
    origin: Value
    through: tuple[str, ...] = ()
    target: Shape | None = None
    is_proof: bool = False

    def moved(self, type: Type, offset: int, step: str = "") -> Pointee:
        """A copy with another type and offset, and with `step` added to `through`."""
        old_type, old_offset, evidence, origin, through, target, is_proof = self
        if step and step not in through:
            through += (step,)
        elif type is old_type and offset == old_offset:
            return self
        return tuple.__new__(Pointee, (type, offset, evidence, origin, through, target, is_proof))
