"""The base of all transformations, and their JSON form."""

from __future__ import annotations

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from ...errors import Error, IRError
from ...ir import Module
from .facts import FactManager
from .ids import NotApplicable

Edit = Callable[[], None]

_SCALARS: dict[str, tuple[type, ...]] = {"str": (str,), "int": (int,), "bool": (bool,), "str | None": (str, type(None))}
_TUPLES = {"tuple[int, ...]": int, "tuple[str, ...]": str}


@dataclasses.dataclass(frozen=True)
class Transformation(ABC):
    """One step. A subclass is a frozen dataclass of JSON values, with a `kind` of its own and a `plan`."""

    kind: ClassVar[str]

    @abstractmethod
    def plan(self, facts: FactManager) -> Edit:
        """Checks every condition, raising `NotApplicable`, and returns what makes the change. It changes nothing."""

    def _plan(self, module: Module, facts: FactManager) -> Edit:
        if facts.module is not module:
            raise IRError("the facts are about another module")
        return self.plan(facts)

    def why_not(self, module: Module, facts: FactManager) -> str | None:
        """The reason that the step cannot be applied now, or None if it can."""
        try:
            self._plan(module, facts)
        except NotApplicable as reason:
            return str(reason)
        return None

    def is_applicable(self, module: Module, facts: FactManager) -> bool:
        """Whether the step can be applied now. `why_not` gives the reason if it cannot."""
        return self.why_not(module, facts) is None

    def apply(self, module: Module, facts: FactManager) -> bool:
        """Makes the change if it is applicable, and says whether it was."""
        try:
            edit = self._plan(module, facts)
        except NotApplicable:
            return False
        edit()
        return True

    def to_json(self) -> dict[str, Any]:
        """The step's `kind` and fields, as data for `json.dumps`."""
        values = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        return {"kind": self.kind} | {
            name: list(each) if isinstance(each, tuple) else each for name, each in values.items()
        }

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Transformation:
        """Makes a step of this class from what `to_json` gave. A bad field raises `pyir.Error`."""
        fields = {field.name: field for field in dataclasses.fields(cls)}
        values = {
            name: tuple(each) if isinstance(each, list) else each for name, each in record.items() if name != "kind"
        }
        for name, value in values.items():
            if name not in fields:
                raise Error(f"'{cls.kind}' has no field {name!r}")
            declared = fields[name].type
            spelled = declared.__name__ if declared in (str, int, bool) else str(declared)
            if not _fits(value, spelled):
                raise Error(f"the field {name!r} must be {spelled}, not {record[name]!r}")
        for name, field in fields.items():
            if name not in values and field.default is field.default_factory:
                raise Error(f"'{cls.kind}' needs the field {name!r}")
        return cls(**values)


def _fits(value: Any, spelled: str) -> bool:
    if spelled in _TUPLES:
        return isinstance(value, tuple) and all(type(each) is _TUPLES[spelled] for each in value)
    return spelled not in _SCALARS or type(value) in _SCALARS[spelled]
