"""Named operands, such as `store.pointer`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from .block import Block
    from .values import Value

_T = TypeVar("_T")


class Operand(Generic[_T]):
    """Reads, and with a type check replaces, the operand at a fixed index."""

    __slots__ = ("index",)

    def __init__(self, index: int) -> None:
        self.index = index

    def __get__(self, user: Any, owner: Any = None) -> _T:
        try:
            operand: _T = self if user is None else user._operands[self.index]  # type: ignore[assignment]
        except IndexError:
            raise AttributeError("the value has been erased, or lacks this operand") from None
        return operand

    def __set__(self, user: Any, new: _T) -> None:
        user.set_operand(self.index, new)


def value_at(index: int) -> Operand[Value]:
    return Operand(index)


def block_at(index: int) -> Operand[Block]:
    return Operand(index)
