"""The loop over instructions. `walk.pyx` is the compiled twin, since a compiled generator is no faster than this."""

from __future__ import annotations

from collections.abc import Iterator

from .instruction import Instruction


def still_in(members: list[Instruction], block: object) -> Iterator[Instruction]:
    """Each that is in `block` when its turn comes, or in any block if that is None."""
    for instruction in members:
        if instruction._block is not None if block is None else instruction._block is block:
            yield instruction
