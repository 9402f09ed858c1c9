"""Tables for the busiest look-ups. Here they are dicts; their twins in `tables.pyx` make no objects."""

from __future__ import annotations

from typing import Any


def number_table() -> dict[int, Any]:
    """A mapping from unsigned 64-bit numbers. Compiled, it has only `get`, `setdefault`, `clear` and a length."""
    return {}


class Marked:
    """The base of values, types and metadata. Compiled, each has room for its number in one table of `Marks`."""

    __slots__ = ()


class Marks(dict[Any, int]):
    """Gives keys numbers that are not negative. Call `clear` when done, so that another table can use the keys' room.

    A key may get the number that it has in `outer`. Compiled, the table does not keep its keys alive, and has only the
    methods below, `get` with a default, `in`, and getting an item.
    """

    __slots__ = ()

    def __init__(self, outer: Marks | None = None) -> None:
        pass

    of: Any = dict.__getitem__
    put: Any = dict.__setitem__
    holds: Any = dict.__contains__


class Shapes:
    """Remembers a verdict on each shape, which is a sequence of parts. Build one, and then call `recall`.

    Compiled, `add` compares parts by identity, which can only tell more shapes apart; `add_equal` compares by value.
    """

    __slots__ = ("add", "add_equal", "add_number", "_parts", "_latest", "_verdicts")

    def __init__(self) -> None:
        self._parts: list[Any] = []
        self._latest: tuple[Any, ...] = ()
        self._verdicts: dict[tuple[Any, ...], int] = {}
        self.add = self.add_equal = self.add_number = self._parts.append

    def recall(self) -> int:
        """Ends the shape. The result is its verdict, or -1 if it is new."""
        self._latest = tuple(self._parts)
        self._parts.clear()
        return self._verdicts.get(self._latest, -1)

    def remember(self, verdict: bool) -> None:
        """For the new shape that was just recalled."""
        self._verdicts[self._latest] = verdict
