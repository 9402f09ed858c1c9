"""Use-lists: who uses what, kept in step with the operands."""

from __future__ import annotations

from typing import Any

from .tables import Marked

_SHORT = 16  # Up to this length, searching or copying a sequence beats the alternatives.


class WideOperands(list[Any]):
    """The operands of a node that has many and is edited or searched. Each step then takes constant time."""

    __slots__ = ("_places", "_snapshot", "blocks")

    def __init__(self, operands: Any) -> None:
        list.__init__(self, operands)
        self._places: dict[Any, set[int]] | None = None
        self._snapshot = operands if type(operands) is tuple else None
        self.blocks: WideOperands | None = None  # For a phi, a copy of its blocks to search.

    def as_tuple(self) -> tuple[Any, ...]:
        if self._snapshot is None:
            self._snapshot = tuple(self)
        return self._snapshot

    def positions(self, operand: Any) -> list[int]:
        if self._places is None:
            places: dict[Any, set[int]] = {}
            for index, each in enumerate(self):
                places.setdefault(each, set()).add(index)
            self._places = places
        return sorted(self._places.get(operand, ()))

    def put(self, index: int, new: Any) -> None:
        """Replaces an operand, or adds one at the end."""
        if index == len(self):
            self.append(new)
        if self._places is not None:
            self._places.get(self[index], set()).discard(index)
            self._places.setdefault(new, set()).add(index)
        self[index] = new
        self._snapshot = None


class UseNode(Marked):
    """A node of the use graph.

    `_operands` is a tuple or a `WideOperands`. `_users` has an entry for each use, in the cheapest form that will do:
    None, one user, a list, or a dict of counts from the first removal out of a long list. It is False for a node that
    keeps no list (a plain constant), and True for one that was erased.

    An instruction from a reader is not on its operands' lists until somebody needs them: see `_join` and `_gather`.
    """

    __slots__ = ("_users", "_operands")

    def __init__(self) -> None:
        self._users: Any = None
        self._operands: Any = ()

    def _join(self) -> None:
        """Puts this node on its operands' lists, if it is not yet. Each edit of the operands starts with this."""

    def _waits_to_join(self, operand: Any) -> bool:
        return False

    def _gather(self) -> None:
        """Makes all that use this node join its list. Each look at the list starts with this."""

    def _link(self, operands: Any) -> None:
        """Gives a node with no operands this tuple of them."""
        self._operands = operands
        for operand in operands:
            operand._add_user(self)

    def _unlink(self) -> None:
        self._join()
        for operand in self._operands:
            operand._remove_user(self)
        self._operands = ()

    def _add_user(self, user: UseNode) -> None:
        users = self._users
        if type(users) is list:
            users.append(user)
        elif users is None:
            self._users = user
        elif type(users) is dict:
            users[user] = users.get(user, 0) + 1
        elif users is not False and users is not True:
            self._users = [users, user]

    def _remove_user(self, user: UseNode) -> None:
        users = self._users
        if users is user:
            self._users = None
            return
        if type(users) is list:
            if len(users) <= _SHORT:
                users.remove(user)
                if not users:
                    self._users = None
                return
            counts: dict[UseNode, int] = {}
            for each in users:
                counts[each] = counts.get(each, 0) + 1
            users = self._users = counts
        if type(users) is dict:
            if users[user] > 1:
                users[user] -= 1
            else:
                del users[user]
                if not users:
                    self._users = None

    def _user_list(self) -> list[Any]:
        """A new list with one entry for each use."""
        self._gather()
        users = self._users
        if type(users) is list:
            return list(users)
        if type(users) is dict:
            found = []
            for user, count in users.items():
                found.extend([user] * count)
            return found
        if users is None or users is False or users is True:
            return []
        return [users]

    def _joined_users(self) -> Any:
        """Those that are on the list already, which all but instructions are."""
        users = self._users
        return users if type(users) is list or type(users) is dict else [users] * isinstance(users, UseNode)

    def _distinct_users(self) -> list[Any]:
        self._gather()
        users = self._users
        if type(users) is list or type(users) is dict:
            return list(dict.fromkeys(users))
        return self._user_list()

    def _widened(self) -> WideOperands:
        if type(self._operands) is tuple:
            self._operands = WideOperands(self._operands)
        wide: WideOperands = self._operands
        return wide

    def _positions(self, operand: UseNode) -> list[int]:
        operands = self._operands
        if len(operands) > _SHORT:
            return self._widened().positions(operand)
        found = []
        for index in range(len(operands)):
            if operands[index] is operand:
                found.append(index)
        return found

    def _put(self, index: int, new: UseNode) -> None:
        """Stores an operand, and leaves the lists to the caller."""
        if len(self._operands) > _SHORT:
            self._widened().put(index % len(self._operands), new)
        else:
            edited = list(self._operands)
            edited[index] = new
            self._operands = tuple(edited)

    def _replace_operand(self, index: int, new: UseNode) -> None:
        self._join()
        self._operands[index]._remove_user(self)
        new._add_user(self)
        self._put(index, new)

    def _push_operand(self, new: UseNode) -> None:
        self._join()
        if len(self._operands) > _SHORT:
            self._widened().put(len(self._operands), new)
        else:
            self._operands = (*self._operands, new)
        new._add_user(self)

    def _drop_operands(self, indices: Any) -> None:
        self._join()
        gone = set(indices)
        for index in sorted(gone, reverse=True):
            self._operands[index]._remove_user(self)
        self._operands = tuple([operand for index, operand in enumerate(self._operands) if index not in gone])

    def _move_uses(self, new: UseNode) -> None:
        users = self._distinct_users()
        self._users = None
        for user in users:
            user._join()
            for index in user._positions(self):
                user._put(index, new)
                new._add_user(user)
