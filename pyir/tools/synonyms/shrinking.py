"""Delta debugging on a list of steps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from ...editing import Contents, load_member
from ...errors import Refusal
from ...ir import Module
from .log import Steps, replay
from .transformation import Transformation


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


def _moved(steps: Steps) -> Iterator[Steps]:
    """The steps with one of them placed where the step stands whose value was its place."""
    places: dict[str, str] = {}
    for index, step in enumerate(steps):
        fields = vars(step)
        place = fields.get("before") or fields.get("user")
        if fields.get("before") in places:
            place = places[fields["before"]]
            yield (*steps[:index], type(step)(**fields | {"before": place}), *steps[index + 1 :])
        if place and (made := fields.get("fresh") or fields.get("temporary")):
            places[made] = places.get(place, place)


def shrink_further(
    load: Callable[[], Module],
    steps: Steps,
    is_interesting: Callable[[Module], bool],
    on_progress: Callable[[Steps], object],
) -> None:
    """As `shrink`, but it also moves steps, since many are needed only to give a later one its place."""

    def holds(candidate: Steps) -> bool:
        module = load()
        return len(replay(module, candidate)) == len(candidate) and is_interesting(module)

    moved = steps = shrink(load, steps, is_interesting, on_progress=on_progress)
    while further := next(filter(holds, _moved(moved)), None):
        moved = further
    if moved != steps:
        shrink(load, moved, is_interesting, on_progress=on_progress)


def _variant(contents: Contents, index: int, steps: Steps) -> bytes:
    module = load_member(contents.members[index])
    replay(module, steps)
    return contents.encode(module)


def variant_file(contents: Contents, modules: Sequence[Steps]) -> bytes:
    return contents.assemble([_variant(contents, *each) for each in enumerate(modules)])


def shrink_file(
    contents: Contents,
    modules: Sequence[Steps],
    is_interesting: Callable[[bytes], bool],
    on_progress: Callable[[Sequence[Steps]], object],
) -> list[Steps]:
    """As `shrink`, for the steps of each module in a file. `is_interesting` gets the whole variant file."""
    best = list(modules)

    def holds_with(index: int, module: Module) -> bool:
        return is_interesting(contents.assemble([*encoded[:index], contents.encode(module), *encoded[index + 1 :]]))

    def advance(index: int, steps: Steps) -> None:
        best[index] = steps
        on_progress(best)

    encoded = [_variant(contents, *each) for each in enumerate(best)]
    index = settled = 0  # Fewer steps in one module may make a step in another needless.
    while settled < len(best):
        before, load = best[index], partial(load_member, contents.members[index])
        best[index] = shrink(load, before, partial(holds_with, index), on_progress=partial(advance, index))
        settled = settled + 1 if best[index] == before else 1
        encoded[index] = _variant(contents, index, best[index])
        index = (index + 1) % len(best)
    return best
