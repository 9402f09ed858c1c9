"""A live, read-only view of a linked list: a block's instructions or a function's blocks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

if TYPE_CHECKING:
    from .instruction import Instruction

_T = TypeVar("_T")


class View:
    """The part of `Chain` that every loop pays for, apart so that it can be compiled: a generic class cannot be."""

    __slots__ = ("_owner",)

    def __init__(self, owner: Any) -> None:
        self._owner = owner

    def __iter__(self) -> Iterator[Any]:
        members: Iterator[Any] = self._owner._visit(self._owner._members())
        return members


class Chain(View, Generic[_T]):
    """Index it by position or name. Editing while iterating is safe.

    A loop visits those members that were there when it began and still are when their turn comes.
    """

    __slots__ = ()

    if TYPE_CHECKING:

        def __iter__(self) -> Iterator[_T]: ...

    def __reversed__(self) -> Iterator[_T]:
        members: Iterator[_T] = self._owner._visit(self._owner._members()[::-1])
        return members

    def _listed(self) -> list[_T]:
        members: list[_T] | None = self._owner._listed
        if members is None:
            members = self._owner._listed = self._owner._members()
        return members

    def __len__(self) -> int:
        return len(self._listed())

    def __bool__(self) -> bool:
        return self._owner._first is not None

    def __contains__(self, member: object) -> bool:
        return bool(self._owner._holds(member))

    @overload
    def __getitem__(self, key: int | str) -> _T: ...
    @overload
    def __getitem__(self, key: slice) -> list[_T]: ...
    def __getitem__(self, key: int | str | slice) -> Any:
        if isinstance(key, str):
            function = self._owner if self._owner._type.kind != "label" else self._owner.function
            found: list[Any] = [function.get(key)] if function is not None else self._listed()
            for member in found:
                if key and member in self and member._name == key:
                    return member
            raise KeyError(key)
        if self and key in (0, -1):
            return self._owner._first if key == 0 else self._owner._last
        return self._listed()[key]

    def __repr__(self) -> str:
        return repr(self._owner._members())


class InstructionList(View):
    """All the instructions of a function, as a live view. Index it by position or name, as a `Chain`.

    `next(function.instructions)` gives the first.
    """

    __slots__ = ("_cursor",)

    def __iter__(self) -> Iterator[Instruction]:
        members: Iterator[Instruction] | None = getattr(self, "_cursor", None)
        return members or self._owner._visit_code(self._owner._instructions())

    def __next__(self) -> Instruction:
        self._cursor = iter(self)
        return next(self._cursor)

    def __reversed__(self) -> Iterator[Instruction]:
        members: Iterator[Instruction] = self._owner._visit_code(self._owner._instructions()[::-1])
        return members

    def _listed(self) -> list[Instruction]:
        members: list[Instruction] | None = self._owner._code
        if members is None:
            members = self._owner._code = self._owner._instructions()
        return members

    def __len__(self) -> int:
        return len(self._listed())

    def __contains__(self, member: Any) -> bool:
        return hasattr(member, "_home") and member.function is self._owner

    @overload
    def __getitem__(self, key: int | str) -> Instruction: ...
    @overload
    def __getitem__(self, key: slice) -> list[Instruction]: ...
    def __getitem__(self, key: int | str | slice) -> Any:
        if not isinstance(key, str):
            return self._listed()[key]
        found = self._owner.get(key)
        if found not in self:
            raise KeyError(key)
        return found

    def __repr__(self) -> str:
        return repr(self._listed())
