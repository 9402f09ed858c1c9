"""Name tables: one name, one owner."""

from __future__ import annotations

from typing import Any


class NameTable:
    __slots__ = ("owners", "_suffixes")

    def __init__(self) -> None:
        self.owners: dict[str, Any] = {}
        self._suffixes: dict[str, int] = {}

    def lookup(self, name: str) -> Any:
        return self.owners.get(name)

    def claim(self, name: str, owner: object) -> bool:
        """Gives `owner` the name, unless another has it. The empty name is everyone's."""
        return not name or self.owners.setdefault(name, owner) is owner

    def release(self, name: str, owner: object) -> None:
        if self.owners.get(name) is owner:
            del self.owners[name]

    def unique(self, name: str) -> str:
        """The name if it is free, or else the name with a number after it."""
        if name not in self.owners:
            return name
        suffix = self._suffixes.get(name, 0) + 1
        while f"{name}.{suffix}" in self.owners:
            suffix += 1
        self._suffixes[name] = suffix
        return f"{name}.{suffix}"
