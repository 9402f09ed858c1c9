"""The rules of a data layout beyond its syntax, which `DataLayout` has checked."""

from __future__ import annotations

from .context import Context, fail
from .queries import is_power_of_two

_MANGLINGS = frozenset("elomxwa")


def check_data_layout(context: Context, _: None) -> None:
    for item in filter(None, context.layout.text.split("-")):
        if not _is_sound(item, context.dialect):
            fail(f"the data layout cannot have the item '{item}'")


def _is_alignment(bits: int) -> bool:
    return bits == 0 or (bits >= 8 and is_power_of_two(bits))


def _is_sound(item: str, dialect: int) -> bool:
    letter, (head, *rest) = item[0], item[1:].split(":")
    if letter == "m":
        return rest[0] in _MANGLINGS
    if letter == "n":
        return all(map(int, rest if head == "i" else (head, *rest)))
    if letter in "SF":
        bits = int(head.lstrip("in"))
        return _is_alignment(bits) and (bits > 0 or dialect < 20)
    if letter == "p":
        size, *numbers = map(int, rest)
        return _are_ordered(numbers[:2]) and (dialect < 18 or all(0 < index <= size for index in numbers[2:]))
    if letter in "ifva":
        alignments = list(map(int, rest))
        return _are_ordered(alignments) and (dialect < 16 or item[:3] != "i8:" or alignments[0] == 8)
    return True


def _are_ordered(alignments: list[int]) -> bool:
    """The ABI's alignment, and then perhaps a preferred one that is no smaller."""
    return alignments == sorted(alignments)
