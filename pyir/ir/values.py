"""Values and their uses."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .._fast.uses import UseNode
from ..errors import IRError
from .checks import checked_name
from .display import brief, show
from .types import Type, check_owner

if TYPE_CHECKING:
    from .function import Function
    from .module import Module


class Value(UseNode):
    """Anything that can be an operand. Values compare and hash by identity."""

    __slots__ = ("_type", "_name")

    def __init__(self, type: Type, name: str = "") -> None:
        self._start_value(type, name)

    def _start_value(self, type: Type, name: str) -> None:
        """For subclasses: compiled, this can be called from C, and `__init__` cannot."""
        self._users = None
        self._operands = ()
        self._type = type
        self._name = name

    @property
    def type(self) -> Type:
        """The value's type. That of a global is a pointer, and that of an instruction with no result is `void`."""
        return self._type

    @property
    def module(self) -> Module:
        """The module to which the value belongs."""
        return self._type.module

    @property
    def function(self) -> Function | None:
        """The function that an argument, block or instruction is in; otherwise None."""
        return None

    @property
    def name(self) -> str:
        """The name without its sigil, or "". Assigning one that is taken raises."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self._set_name(name)

    @property
    def ref(self) -> str:
        """How the printed module refers to it: `%4`, `%len`, `@f`, or for a constant its text, such as `null`.

        It is "" for an instruction with no result, and `<badref>` for an unnamed value in no function or module.
        An edit can change the numbers of unnamed values.
        """
        return "" if self._type.kind == "void" else show("operand", self)

    def _set_name(self, name: str) -> None:
        name = checked_name(name)
        if name != self._name:
            check_value(self)
            self._rename(name)

    def _rename(self, name: str) -> None:
        raise IRError(f"{self!r} cannot have a name")

    @property
    def operands(self) -> tuple[Value, ...]:
        """The values that this one uses, in order. Change one with `set_operand`."""
        operands: tuple[Value, ...] = self._operands if type(self._operands) is tuple else self._operands.as_tuple()
        return operands

    def operand(self, index: int) -> Value:
        """As `operands[index]`, but in constant time also between edits of a very wide value."""
        operand: Value = self._operands[index]
        return operand

    def set_operand(self, index: int, new: Value, *, any_type: bool = False) -> None:
        """Replaces one operand by a value of the same type. With `any_type`, the caller makes the types agree again."""
        if not -len(self._operands) <= index < len(self._operands):
            raise IRError(f"{self!r} has no operand {index}")
        check_value(new, None if any_type else self._operands[index]._type)
        check_owner(new._type, self._type.module)
        self._check_operand(new)
        self._replace_operand(index, new)

    def _check_operand(self, new: Value) -> None:
        """Raises unless this value may refer to `new`."""

    def _load_uses(self) -> None:
        """Loads whatever a lazy module may hold uses in."""

    def _is_live(self) -> bool:
        return True

    @property
    def users(self) -> list[Value]:
        """Each value that has this one as an operand. Metadata and unused constants do not count."""
        self._load_uses()
        return [user for user in self._distinct_users() if isinstance(user, Value) and user._is_live()]

    @property
    def uses(self) -> list[Use]:
        """Each use by one of `users`, as a new list: editing while iterating is safe."""
        return [Use(user, index) for user in self.users for index in user._positions(self)]

    @property
    def only_user(self) -> Value | None:
        """The user, if there is exactly one use, and none in metadata."""
        self._load_uses()
        self._gather()
        users = self._users
        if (type(users) is list or type(users) is dict) and len(users) == 1:
            users, *others = self._user_list()
            if others:
                return None
        return users if isinstance(users, Value) else None

    @property
    def keeps_uses(self) -> bool:
        """False for a plain constant, such as a number, which is shared by too many to list them."""
        return self._users is not False

    @property
    def referrers(self) -> list[Any]:
        """As `users`, with the `ValueAsMetadata` wrappers and the unused constants too."""
        self._load_uses()
        return self._distinct_users()

    @property
    def is_used(self) -> bool:
        """Whether another value has this one as an operand. A mention in metadata does not count."""
        self._load_uses()
        self._gather()
        users = self._users
        if users is None or users is False or users is True:
            return False
        for user in users if isinstance(users, (list, dict)) else (users,):
            if isinstance(user, Value) and user._is_live():
                return True
        return False

    def replace_all_uses_with(self, new: Value) -> None:
        """Makes every use, in metadata too, refer to `new`, which must have the same type."""
        check_value(self)
        check_value(new, self._type)
        if self._users is False:
            raise IRError(f"{self!r} is a plain constant, which keeps no list of its uses")
        if new is self:
            return
        self._load_uses()
        dead = []
        for user in self._distinct_users():
            if not isinstance(user, Value):
                continue
            try:
                user._check_operand(new)
            except IRError:
                if user._is_live():
                    raise
                dead.append(user)
        for user in dead:
            user._unlink()
            user._users = True
        self._move_uses(new)

    def _final_users(self) -> list[Value]:
        """The instructions and globals that use it, directly or through compound constants."""
        return self.users

    def _clear(self) -> None:
        """Gives up all that it uses."""
        self._unlink()

    def _leave(self) -> None:
        """Takes it out of its block or module."""

    def _check_unused(self) -> None:
        if self.is_used:
            raise IRError(f"cannot erase {self!r}: it is used by {self.users[0]!r}")

    def _forget_metadata_uses(self) -> None:
        """Makes metadata that mentions this otherwise unused value mention poison."""
        self._gather()
        if self._users is not None and self._users is not True:
            from .constants import poison

            self._move_uses(poison(self._type))

    def _retire(self) -> None:
        self._forget_metadata_uses()
        self._unlink()
        self._users = True

    @property
    def is_erased(self) -> bool:
        """Whether the value has been erased, after which it cannot be used."""
        return self._users is True

    def __str__(self) -> str:
        return show("value", self)

    def __repr__(self) -> str:
        return f"<{self.__class__.__name__} (erased)>" if self._users is True else brief(self)

    def __reduce__(self) -> Any:
        raise TypeError("pickle or copy the whole module, not a value in it")


def check_value(value: object, type: Type | None = None) -> None:
    """Raises unless `value` is a value that still exists, of `type` if one is given."""
    if not isinstance(value, Value):
        raise IRError(f"expected a value, not {value!r}")
    if value._users is True:
        raise IRError("the value has been erased")
    if type is not None and value._type is not type:
        if value._type.module is not type.module:
            raise IRError(f"{value!r} belongs to another module")
        raise IRError(f"{value!r} has type {value._type}, but {type} is needed")


def erase_all(values: Iterable[Value]) -> None:
    """Erases instructions, globals and compound constants that may use each other. Nothing else may use them."""
    doomed = dict.fromkeys(values)
    for value in doomed:
        check_value(value)
        for user in value._final_users():
            if user not in doomed and user.function not in doomed:
                raise IRError(f"cannot erase {value!r}: it is used by {user!r}")
    for value in doomed:
        value._clear()
    for value in doomed:
        value._leave()
        value._retire()


class Use:
    """A view of one operand slot: operand `index` of `user`."""

    __slots__ = ("user", "index")
    __match_args__ = ("user", "index")

    def __init__(self, user: Value, index: int) -> None:
        self.user = user
        self.index = index

    @property
    def value(self) -> Value:
        """The value that the operand now holds."""
        if self.index >= len(self.user._operands):
            raise IRError("the use no longer exists")
        value: Value = self.user._operands[self.index]
        return value

    def set(self, new: Value) -> None:
        """Replaces this one operand with `new`."""
        self.user.set_operand(self.index, new)

    @property
    def is_callee(self) -> bool:
        """Whether the user is a call and this operand is what it calls, as opposed to an argument."""
        return self.index == len(self.user._operands) - 1 and hasattr(self.user, "callee")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Use) and self.user is other.user and self.index == other.index

    def __hash__(self) -> int:
        return hash((self.user, self.index))

    def __repr__(self) -> str:
        return f"<Use: operand {self.index} of {self.user!r}>"


class LocalValue(Value):
    """An argument, block or instruction: a value whose name belongs to a function."""

    __slots__ = ()

    def _rename(self, name: str) -> None:
        if name and self._type.kind == "void":
            raise IRError("an instruction with no result cannot have a name")
        function = self.function
        if function is not None:
            names = function._local_names()
            if not names.claim(name, self):
                raise IRError(f"another value in @{function._name} is named %{name}")
            names.release(self._name, self)
            if not (name and self._name):
                function._numbers = None
        self._name = name


class Placeholder(Value):
    """Stands for a value that a reader has not met yet. Set `target`, then call `settle`."""

    __slots__ = ("target",)

    def __init__(self, type: Type, name: str = "") -> None:
        self._start(type, name)

    def _start(self, type: Type, name: str) -> None:
        self._start_value(type, name)
        self.target: Value | None = None


def new_placeholder(type: Type, name: str) -> Placeholder:
    """Compiled, this is much quicker than calling the class."""
    placeholder: Placeholder = Placeholder.__new__(Placeholder)
    placeholder._start(type, name)
    return placeholder


def settle(placeholders: Iterable[Placeholder]) -> None:
    """Replaces each placeholder that has a target, in time linear in the operands of their users."""
    users: dict[UseNode, None] = {}
    for placeholder in placeholders:
        if placeholder.target is not None:
            for user in placeholder._user_list():
                users[user] = None
            placeholder._users = None
    for user in users:
        operands = list(user._operands)
        for index in range(len(operands)):
            if isinstance(operands[index], Placeholder):
                placeholder = operands[index]
                target = placeholder.target
                if placeholder._users is None and target is not None:
                    operands[index] = target
                    if not user._waits_to_join(target):
                        target._add_user(user)
        user._operands = tuple(operands)
