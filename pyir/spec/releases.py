"""The LLVM releases whose dialects pyir holds, and the gate that says which of them have something."""

from __future__ import annotations

from ..errors import Refusal

OLDEST = 5
BASELINE = 14  # Earlier bitcode needs the legacy reader. What names no release from OLDEST on is brought up to this.
NEWEST = 23
DEFAULT = 22  # For a new module, and for input that names no release and fits this one.
DIALECTS = range(OLDEST, NEWEST + 1)
STILL = 1000  # For `until`: no release has dropped it.


class Feature:
    """Something that the releases from `since` to `until` have. A `since` of 0 is as far back as pyir writes.

    `example` is a small module that uses it, which the tests give to every release. One that lacks the feature must
    reject the example, or print it without the text in `shows`. If `is_upgraded`, later releases still read the
    feature, as whatever replaced it.
    """

    __slots__ = ("what", "since", "until", "is_upgraded", "example", "shows")

    def __init__(
        self,
        what: str,
        *,
        since: int = 0,
        until: int = STILL,
        is_upgraded: bool = False,
        example: str = "",
        shows: str = "",
    ) -> None:
        self.what = what
        self.since = since
        self.until = until
        self.is_upgraded = is_upgraded
        self.example = example
        self.shows = shows

    def exists_in(self, release: int) -> bool:
        return self.since <= release <= self.until

    def is_read_by(self, release: int) -> bool:
        return self.since <= release and (release <= self.until or self.is_upgraded)

    def parts(self, one: int, other: int) -> bool:
        """Whether just one of the two releases has it."""
        return self.exists_in(one) != self.exists_in(other)

    def is_lost(self, source: int, release: int) -> bool:
        return self.exists_in(source) and not self.exists_in(release)

    def absence(self, release: int) -> str:
        """Why the release cannot have this."""
        if release < self.since:
            return f"LLVM {release} cannot express {self.what}, which came with LLVM {self.since}"
        return f"LLVM {release} cannot express {self.what}, which LLVM {self.until} was the last to have"

    def require(self, release: int) -> None:
        if not self.is_read_by(release):
            raise Refusal(self.absence(release))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.what}>"


def lacks(release: int, feature: Feature | None) -> bool:
    """For a look-up in a table of features, where no row means that every release has the thing."""
    return feature is not None and not feature.exists_in(release)
