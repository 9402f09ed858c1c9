"""Delta debugging on a list of steps."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache

from ...errors import Refusal
from ...ir import Module
from .log import replay
from .transformation import Transformation

Steps = tuple[Transformation, ...]


def shrink(
    load: Callable[[], Module],
    transformations: Iterable[Transformation],
    is_interesting: Callable[[Module], bool],
    *,
    on_progress: Callable[[Steps], object] | None = None,
) -> Steps:
    """Steps whose variant is still interesting, and from which no single one can be left out.

    `load` gives a fresh copy of the original. `on_progress` hears of each shorter list.
    """
    verdicts: dict[Steps, bool] = {}

    @cache
    def attempt(steps: Steps) -> Steps | None:
        """The steps that still apply, if their variant is interesting."""
        module = load()
        applied = tuple(replay(module, steps))
        if applied not in verdicts:
            verdicts[applied] = is_interesting(module)
        return applied if verdicts[applied] else None

    best = attempt(tuple(transformations))
    if best is None:
        raise Refusal("the variant of the whole log is not interesting, so there is nothing to shrink")
    size = len(best)
    while best:
        shrunk = False
        # From the end: late steps depend on early ones, never the reverse.
        end = len(best)
        while end > 0:
            start = max(0, end - size)
            smaller = attempt(best[:start] + best[end:])
            if smaller is not None:
                best, shrunk = smaller, True
                if on_progress:
                    on_progress(best)
            end = min(start, len(best))
        if size == 1 and not shrunk:
            break
        size = max(1, min(size, len(best)) // 2)
    return best
