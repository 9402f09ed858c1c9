"""What can be proved about a pattern to spare it the general matcher."""

from __future__ import annotations

import re
import sys
from itertools import pairwise
from typing import NamedTuple

from .syntax import ANY, Anchor, Chars, Choice, Mark, Part, Repeat, single_chars

# The most backtracking that `re` may do on one name, in the worst case: some tens of milliseconds.
_BACKTRACKING_BUDGET = 10_000_000
_MOST_PARTS = 512
_ANCHORS = {"^": r"\A", "$": r"\Z", "<": r"\b(?=\w)", ">": r"\b(?<=\w)"}


class Translation(NamedTuple):
    """The pattern for Python's `re`, for use on ASCII names up to a length."""

    source: str
    longest_name: int


def required_text(parts: list[Part]) -> str:
    """The longest ASCII text that every match holds."""
    runs = [""]
    for part in parts:
        if isinstance(part, Chars) and len(part.members) == 1 and (byte := min(part.members)) < 128:
            runs[-1] += chr(byte)
        elif not isinstance(part, Mark):
            runs.append("")
    return max(runs, key=len)


def translate(parts: list[Part]) -> Translation | None:
    """Translates the patterns for which the greedy match of `re` is also the longest.

    That holds when only single bytes are repeated: of two matches from one start, taking the later
    boundary between each two parts gives a match too, and the greedy search finds the latest of all.
    A choice of words of which none starts another keeps that proof if its place is fixed.
    And if every match ends where the name does, any words will do, optional or not, tried longest first.
    """
    if len(parts) > _MOST_PARTS:
        return None
    solid: list[Part] = [part for part in parts if not isinstance(part, Mark)]
    end_is_fixed = bool(solid) and (_is_anchor(solid[-1], "$") or _is_any_run(solid[-1]))
    place_is_fixed = True
    outcomes = 1  # of all the choices together, at one place
    pieces = []
    for part in parts:
        if isinstance(part, Repeat) and (chars := single_chars(part.body)):
            pieces.append(f"{_spell(chars)}{{{part.least},{'' if part.most is None else part.most}}}")
            place_is_fixed &= part.least == part.most
            continue
        inner = [part]
        if isinstance(part, Repeat) and (part.least, part.most) == (0, 1) and end_is_fixed:
            inner = part.body
            if sum(isinstance(each, Choice) for each in inner) > 1:
                return None
            outcomes *= 2
        spelled = ""
        for each in inner:
            if isinstance(each, Chars):
                spelled += _spell(each)
            elif isinstance(each, Mark):
                spelled += "()"[each.slot % 2]
            elif isinstance(each, Anchor):
                spelled += _ANCHORS[each.place]
            elif isinstance(each, Choice) and (words := _words(each)):
                overlaps = sum(later.startswith(earlier) for earlier, later in pairwise(sorted(words)))
                if not end_is_fixed and (overlaps or not place_is_fixed):
                    return None
                outcomes *= overlaps + 1
                spelled += f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"
            else:
                return None
        pieces.append(f"(?:{spelled})?" if isinstance(part, Repeat) else spelled)
    # A match of `.*x` anywhere is also one from the start.
    starts_at_zero = bool(solid) and (_is_anchor(solid[0], "^") or _is_any_run(solid[0]))
    source = r"\A" * starts_at_zero + "".join(pieces)
    return Translation(source, _longest_safe_name(solid, starts_at_zero, outcomes * (1 + len(source) // 4)))


def _longest_safe_name(solid: list[Part], starts_at_zero: bool, work: int) -> int:
    """Each repetition that can give bytes back to what follows multiplies `work`, that of one attempt, by its range."""
    while solid and isinstance(solid[-1], Repeat) and solid[-1].least == 0:
        solid = solid[:-1]  # it cannot fail, so it causes no backtracking
    if len(solid) > 1 and _is_any_run(solid[-2]) and _is_anchor(solid[-1], "$"):
        solid = solid[:-2]
    degree = 0 if starts_at_zero else 1
    scans = False  # whether the innermost attempt itself crosses the name
    for part, following in pairwise([*solid, None]):
        if not isinstance(part, Repeat) or not single_chars(part.body):
            continue
        if following is None or _stops(part, following):
            scans = True
        elif part.most is None:
            degree += 1
            scans = False
        else:
            work *= part.most - part.least + 1
            scans = True
    degree += scans
    if work > _BACKTRACKING_BUDGET:
        return -1
    return int((_BACKTRACKING_BUDGET / work) ** (1 / degree)) if degree else sys.maxsize


def _stops(run: Repeat, following: Part) -> bool:
    """Whether `following` fails at once on any byte that `run` gives back."""
    if isinstance(following, Repeat) and following.least:
        following = following.body[0]
    chars = single_chars(run.body) or ANY
    return following.members.isdisjoint(chars.members) if isinstance(following, Chars) else _is_anchor(following, "$")


def _is_anchor(part: Part, place: str) -> bool:
    return isinstance(part, Anchor) and part.place == place


def _is_any_run(part: Part) -> bool:
    return isinstance(part, Repeat) and part.most is None and single_chars(part.body) is ANY


def _words(choice: Choice) -> list[str] | None:
    """The branches as text, if each is plain ASCII."""
    words = [required_text(branch) for branch in choice.branches]
    return words if all(len(word) == len(branch) for word, branch in zip(words, choice.branches)) else None


def _spell(chars: Chars) -> str:
    if chars is ANY:
        return "."
    escapes = "".join(f"\\x{byte:02x}" for byte in sorted(chars.members) if byte < 128)
    return escapes if len(escapes) == 4 else f"[{escapes}\\x80]"  # no name has \x80, but a class may not be empty
