"""What a rewrite reports, and what it is told about other inputs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ...errors import warn
from .linker_names import Spelling


class Rename(NamedTuple):
    """One symbol's name before and after. `merged` says that it joined a symbol that had the new name."""

    kind: str
    old: str
    new: str
    merged: bool = False


@dataclass(frozen=True)
class Result:
    """What a rewrite did. Each of `warnings` was also issued as a `pyir.InputWarning`.

    `external_names` has each external name that changed, as the IR spells it. `linker_names` has them as the linker
    does, with what followed them: all that a caller must change too.
    """

    renamed: list[Rename]
    warnings: list[str]
    external_names: dict[str, str]
    spelling: Spelling
    followers: dict[str, str]  # Comdat keys, type identifiers and the like, as the linker spells them.

    @property
    def linker_names(self) -> dict[str, str]:
        """Maps each external name that changed to its new name, both as the linker spells them."""
        spell = self.spelling.to_linker
        return {**{spell(old): spell(new) for old, new in self.external_names.items()}, **self.followers}

    def warn(self, message: str) -> None:
        """Adds a message to `warnings`, and issues it as a `pyir.InputWarning`."""
        self.warnings.append(message)
        warn(message)


@dataclass(frozen=True)
class Siblings:
    """The other inputs that are renamed alike. What they define counts as defined.

    With siblings a descriptor may match nothing in one input, so there is no warning of that.
    """

    defined_names: frozenset[str] = frozenset()
    walked_sections: frozenset[str] = frozenset()  # Those that one input has and one walks from start to end.
