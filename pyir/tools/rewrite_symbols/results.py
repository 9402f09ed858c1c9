"""What a rewrite reports, and what it is told about other inputs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ...errors import warn


class Rename(NamedTuple):
    """One symbol's name before and after. `merged` says that it joined a symbol that had the new name."""

    kind: str
    old: str
    new: str
    merged: bool = False


@dataclass(frozen=True)
class Result:
    """What a rewrite did. Each of `warnings` was also issued as a `pyir.InputWarning`.

    For an input with `Siblings`, the warnings about descriptors are in `unmatched` instead, and are not issued.
    """

    renamed: list[Rename]
    warnings: list[str]
    unmatched: list[str]

    def warn(self, message: str) -> None:
        self.warnings.append(message)
        warn(message)


@dataclass(frozen=True)
class Siblings:
    """The other inputs that are renamed alike. What they define counts as defined."""

    defined_names: frozenset[str] = frozenset()
