"""The names in a string table."""

from __future__ import annotations

from .._fast.tables import number_table


class NameDecoder:
    """Decodes each name once: a comdat and its key share one, and in C++ it is long."""

    def __init__(self, strtab: bytes) -> None:
        self._strtab = strtab
        self._known: dict[int, str] = number_table()

    def at(self, offset: int, size: int) -> str:
        """The caller has checked that the name lies inside the table."""
        place = offset << 32 | size
        name = None if len(self._strtab) >> 31 else self._known.get(place)  # In a larger table, places may collide.
        if name is None:
            name = self._strtab[offset : offset + size].decode("utf-8", "surrogateescape")
            self._known.setdefault(place, name)
        return name
