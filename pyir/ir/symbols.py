"""`module.functions` and its kin."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Generic, TypeVar

from .._fast.names import NameTable
from .globals import GlobalValue

_G = TypeVar("_G", bound=GlobalValue)


class SymbolList(Generic[_G]):
    """One kind of global, in file order. Index it by name or position. Editing while iterating is safe."""

    __slots__ = ("_names", "_lock", "_members", "_snapshot")

    def __init__(self, names: NameTable, lock: AbstractContextManager[object]) -> None:
        self._names = names
        self._lock = lock
        self._members: dict[_G, None] = {}
        self._snapshot: tuple[_G, ...] | None = None

    def _append(self, symbol: _G) -> None:
        symbol._list = self
        self._members[symbol] = None
        self._note_edit(symbol)

    def _note_edit(self, symbol: _G) -> None:
        self._snapshot = None
        if not symbol._name:
            symbol._type.module._numbers = None

    def _remove(self, symbol: _G) -> None:
        self._names.release(symbol._name, symbol)
        symbol._list = None
        del self._members[symbol]
        self._note_edit(symbol)

    def _all(self) -> tuple[_G, ...]:
        snapshot = self._snapshot
        if snapshot is None:
            with self._lock:  # Reading a body of old bitcode can add and drop declarations.
                snapshot = self._snapshot = tuple(self._members)
        return snapshot

    def get(self, name: str) -> _G | None:
        found: _G | None = self._names.lookup(name)
        return found if found in self._members else None

    def __getitem__(self, key: str | int) -> _G:
        if not isinstance(key, str):
            return self._all()[key]
        found = self.get(key)
        if found is None:
            raise KeyError(key)
        return found

    def __contains__(self, key: object) -> bool:
        return self.get(key) is not None if isinstance(key, str) else key in self._members

    def __iter__(self) -> Iterator[_G]:
        return (symbol for symbol in self._all() if symbol._list is self)

    def __len__(self) -> int:
        return len(self._members)

    def __repr__(self) -> str:
        names = [f"@{symbol._name}" for symbol in self._all()[:8]] + ["..."] * (len(self) > 8)
        return f"<SymbolList of {len(self)}: {', '.join(names)}>"
