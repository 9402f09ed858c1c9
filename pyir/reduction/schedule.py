"""Which candidates are tried, and in what order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .passes import PASSES, Pass
from .versions import Version

# Each test reads the whole module, so trying every part of a large one is quadratic. Two bounds prevent that. No pass
# splits its parts into more than so many chunks, and so each success takes a share of them away.
_MOST_CHUNKS = 512
# And chunks of one size are only sampled once the failures in a row have come to this many bytes of bitcode.
_PATIENCE_BYTES = 1 << 20
_LEAST_PATIENCE = 10


class Attempt(NamedTuple):
    """A pass, and the run of its parts to do without. `turn` is its place among the passes.

    `size` is that of the chunks into which the parts were split, or 0 if they were not.
    """

    step: Pass
    start: int
    end: int
    turn: int = 0
    size: int = 0


def attempts(version: Version, last: Attempt | None, thorough: bool) -> Iterator[Attempt]:
    """All that follow the `last` success, if each of them fails. They end with a whole round of the passes.

    A pass tries all its parts at once, then halves, and so on down to single parts.
    """
    patience = None if thorough else _PATIENCE_BYTES // len(version.bitcode)
    if last is not None and last.size:
        count = version.count(last.step)
        yield from _chunks(last.turn, min(last.start, count), last.size, patience)
        yield from _smaller_chunks(last.turn, count, last.size, patience)
    for offset in range(len(PASSES)):
        turn = offset if last is None else (last.turn + 1 + offset) % len(PASSES)
        if count := version.count(PASSES[turn]):
            yield Attempt(PASSES[turn], 0, count, turn)
            yield from _smaller_chunks(turn, count, count, patience)


def _smaller_chunks(turn: int, count: int, size: int, patience: int | None) -> Iterator[Attempt]:
    least = 1 if patience is None else max(1, (count + _MOST_CHUNKS - 1) // _MOST_CHUNKS)
    while (size := min(size, count)) > least:
        size = 1 if count == 3 else max(least, (size + 1) // 2)
        yield from _chunks(turn, count, size, patience)


def _chunks(turn: int, end: int, size: int, patience: int | None) -> Iterator[Attempt]:
    """From the end, so that users go before what they use, and the parts still to come keep their numbers."""
    ends: Sequence[int] = range(end, 0, -size)
    if patience is not None:
        # Larger chunks are mostly a short cut, so they get less of it.
        near = max(_LEAST_PATIENCE, patience if size == 1 else patience // 8)
        ends = [*ends[:near], *ends[near :: len(ends) // near + 1]]
    for each in ends:
        yield Attempt(PASSES[turn], max(0, each - size), each, turn, size)
