"""Which file each part of a linked module came from, so that a clash can name both."""

from __future__ import annotations

from ...errors import LinkError


class Origins(dict[object, str]):
    """By global, comdat or module flag. What is not listed comes from the file called `name`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def __missing__(self, part: object) -> str:
        return self.name


def clash(subject: str, problem: str, first: str, second: str, note: str | None = None) -> LinkError:
    return LinkError(f"{subject} {problem} in both {first} and {second}", note=note)


def conflict(subject: str, what: str, first: str, second: str) -> LinkError:
    return LinkError(f"{subject} has different {what} in {first} and {second}")
