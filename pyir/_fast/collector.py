"""Keeps the cycle collector from scanning a module over and over, and makes up for that.

The collector is paused while a module is built. Python starts its deeper collections after so many shallow ones, and a
pause turns thousands of those into one, so on its own it would leave garbage uncollected for a hundred loads.

Compiled, a large module is then concealed until the host's next full collection. So shallow collections and the
interpreter's exit pass it by, while each full collection gives what it would have given. If it is dropped before that,
the next load frees it, several times faster than the collector would.
"""

from __future__ import annotations

import gc
import os
import sys
from _weakref import getweakrefcount
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ..tuples import NamedTuple
from .concealed import CAN_CONCEAL, Concealed

_CAN_PAUSE = sys.implementation.name == "cpython"
_LEAST_WORTH_COLLECTING = 100_000  # Objects, which take about 10 MB.
# A full collection scans the whole heap, so it waits until the new objects are this share of it, and stays linear.
_SHARE_OF_HEAP = 1 / 5

# The pause is a threshold that is never reached. `gc.disable` would not show if the host called it meanwhile.
_NEVER = (1 << 31) - 1

_LEAST_WORTH_CONCEALING = 20_000
_MOST_CONCEALED = 3  # So that modules cannot pile up if they never seem dropped.
_FULL_COLLECTION = 2


class _Entry(NamedTuple):
    objects: Concealed
    field_count: int
    parts: tuple[type, ...]

    def seems_dropped(self) -> bool:
        """It is only a guess: `free`, or else the collector, decides."""
        others = sys.getrefcount(self.objects.owner) - 2  # Less those of `objects` and of the call.
        return bool(others <= self.objects.owner._own_references())

    def has_guests(self) -> bool:
        """Whether the host has hung something on the module that may need the collector's care."""
        return len(vars(self.objects.owner)) > self.field_count or getweakrefcount(self.objects.owner) > 0


_entries: list[_Entry] = []
_is_collecting = False
_hosts_threshold = 0
_uncounted = 0  # Objects made during pauses, which brought no deeper collection nearer.


@contextmanager
def collector_paused() -> Iterator[int]:
    """For work that makes very many objects and no garbage. It gives the number of young objects at its start."""
    global _hosts_threshold, _uncounted
    threshold, young = (gc.get_threshold()[0], gc.get_count()[0]) if _CAN_PAUSE else (0, 0)
    if threshold in (0, _NEVER):
        yield young
        return
    try:
        _hosts_threshold = threshold
        gc.set_threshold(_NEVER)
        yield young
    finally:
        _uncounted += max(0, gc.get_count()[0] - threshold)
        _resume()


def _resume() -> None:
    if _CAN_PAUSE and gc.get_threshold()[0] == _NEVER:
        gc.set_threshold(_hosts_threshold)


def conceal(module: Any, kinds: tuple[type, ...], tables: tuple[type, ...], earlier: int) -> None:
    """Call it at the end of the pause that built the module, of many objects of these kinds and a few tables.

    `earlier` is what the pause gave. Amid a longer one, a small module must not pass for the owner of all that is new.
    """
    if CAN_CONCEAL and gc.isenabled() and gc.get_threshold()[0] == _NEVER:
        if gc.get_count()[0] - earlier > max(_LEAST_WORTH_CONCEALING, _hosts_threshold):
            objects = Concealed(module, gc.get_objects(0), kinds)
            _entries.append(_Entry(objects, len(vars(module)), kinds + tables))
            if _before_collection not in gc.callbacks:
                gc.callbacks.append(_before_collection)


def _before_collection(phase: str, details: dict[str, int]) -> None:
    if phase == "start" and details["generation"] == _FULL_COLLECTION and not _is_collecting:
        _remove(lambda entry: not sys.is_finalizing() or entry.has_guests())  # At the exit it can stay where it is.


def _remove(is_due: Callable[[_Entry], bool]) -> list[_Entry]:
    """The collector sees the modules again once the result is dropped."""
    removed = []
    for entry in [*filter(is_due, _entries)]:
        with suppress(ValueError):  # Another thread came first.
            _entries.remove(entry)
            removed.append(entry)
    return removed


def _free_dropped() -> int:
    """The result is how many objects it leaves to the collector."""
    oldest = _entries[:-_MOST_CONCEALED]
    dropped = _remove(lambda entry: entry in oldest or entry.seems_dropped())
    return sum(entry.objects.count for entry in dropped if entry.has_guests() or not entry.objects.free(entry.parts))


def collect_dropped() -> None:
    """Call it before building a module, which can then reuse the memory of dropped ones. It obeys `gc.disable`."""
    global _uncounted, _is_collecting
    if _CAN_PAUSE and gc.isenabled() and gc.get_threshold()[0]:
        try:
            _is_collecting = True
            with collector_paused():  # Or a shallow collection would scan what is revealed first.
                _uncounted += _free_dropped()
                new = _uncounted + gc.get_count()[0]
                if new > _LEAST_WORTH_COLLECTING and new > sys.getallocatedblocks() * _SHARE_OF_HEAP:
                    _uncounted = 0
                    gc.collect()
        finally:
            _is_collecting = False


if hasattr(os, "register_at_fork"):  # The thread that would end the pause may not exist in the child.
    os.register_at_fork(after_in_child=_resume)
