"""Use-lists: who uses what, kept in step with the operands."""

from __future__ import annotations

from typing import Any

_SHORT = 16  # Up to this length, searching or copying a sequence beats the alternatives.


class UseNode:
    """A node of the use graph.

    `_operands` is a tuple, or a list once a wide node has been edited. `_users` has an entry for
    each use, in the order added, in the cheapest form that will do: None, one user, a list, or a
    dict of counts from the first removal out of a long list. It is False for a node that keeps no
    list (a plain constant), and True for one that was erased.
    """

    __slots__ = ("_users", "_operands")

    def __init__(self) -> None:
        self._users: Any = None
        self._operands: Any = ()

    def _link(self, operands: Any) -> None:
        """Gives a node with no operands this tuple of them."""
        self._operands = operands
        for operand in operands:
            users = operand._users
            if users is None:
                operand._users = self
            elif users is not False:
                operand._add_user(self)

    def _unlink(self) -> None:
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

    def _distinct_users(self) -> list[Any]:
        users = self._users
        if type(users) is list or type(users) is dict:
            return list(dict.fromkeys(users))
        return self._user_list()

    def _replace_operand(self, index: int, new: UseNode) -> None:
        operands = self._operands
        operands[index]._remove_user(self)
        new._add_user(self)
        if type(operands) is list:
            operands[index] = new
        else:
            edited = list(operands)
            edited[index] = new
            self._operands = edited if len(edited) > _SHORT else tuple(edited)

    def _push_operand(self, new: UseNode) -> None:
        if type(self._operands) is not list:
            self._operands = list(self._operands)
        self._operands.append(new)
        new._add_user(self)

    def _pop_operand(self, index: int) -> None:
        if type(self._operands) is not list:
            self._operands = list(self._operands)
        self._operands.pop(index)._remove_user(self)

    def _move_uses(self, new: UseNode) -> None:
        users = self._distinct_users()
        self._users = None
        for user in users:
            edited = list(user._operands)
            for index in range(len(edited)):
                if edited[index] is self:
                    edited[index] = new
                    new._add_user(user)
            user._operands = tuple(edited)
