"""The printer's kernel: collects, remembers and escapes text. `textbuffer.pyx` is its compiled twin."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import compress
from operator import is_not
from typing import Any

from ..limits import MAX_UNCOUNTED_LENGTH

_ESCAPES = [chr(byte) if 32 <= byte < 127 else f"\\{byte:02X}" for byte in range(256)]
_ESCAPES[ord('"')] = "\\22"
_ESCAPES[ord("\\")] = "\\\\"
_MOST_WORTH_KEEPING = 5000
_PARTS_IN_A_PIECE = 10_000
_is_bare_name = re.compile(r"[-A-Za-z._][-A-Za-z._0-9]*").fullmatch


class TextBuffer:
    __slots__ = ("_parts", "_types", "_values", "write")

    def __init__(self, types: Memo | None = None, values: Memo | None = None) -> None:
        """The memos are for `typed`."""
        self._types: Any = types
        self._values: Any = values
        self._parts: list[str] = []
        self.write = self._parts.append

    def put(self, *parts: str) -> None:
        """Writes from two to ten parts."""
        self._parts += parts

    def look_up(self, before: str, memo: Memo, key: Any, after: str = "") -> None:
        self._parts.append(f"{before}{memo[key]}{after}")

    def typed(self, before: str, value_type: Any, value: Any, after: str = "") -> None:
        self._parts.append(f"{before}{self._types[value_type]} {self._values[value]}{after}")

    def label(self, before: str, memo: Memo, key: Any, after: str) -> int:
        """As `look_up`, less a leading `%`. Returns the length of what stands between `before` and `after`."""
        text = memo[key].removeprefix("%")
        self._parts.append(f"{before}{text}{after}")
        return len(text)

    def number(self, before: str, number: int, after: str = "") -> None:
        """From 0 to 2**32 - 1."""
        if number >> 32:
            raise OverflowError(f"{number} is negative or too large")
        self._parts.append(f"{before}{+number}{after}")

    def is_full(self) -> bool:
        """Whether it holds enough to be worth taking, as one piece of a long text."""
        return len(self._parts) > _PARTS_IN_A_PIECE

    def take_text(self) -> str:
        """Leaves the buffer empty, as `take_bytes` does."""
        text = "".join(self._parts)
        self._parts.clear()
        return text

    def take_bytes(self) -> bytes:
        return self.take_text().encode("utf-8", "surrogateescape")


class Memo(dict[Any, str]):
    """`memo[key]` is `make(key)`, worked out once.

    The compiled twin compares keys by identity, so `make` must give equal keys the same text.
    Each look-up of a long text passes its length to `spend`. Enter one that may be long with `store`.
    `make` may be a longer-lived memo, which must not be cleared before this one is.
    With `marks`, the compiled twin keeps numbers in the keys themselves, as `Marks` does, until it is cleared.
    """

    __slots__ = ("_make", "_spend", "_long", "_sigil", "_numbers")

    def __init__(
        self,
        make: Callable[[Any], str] | Memo,
        spend: Callable[[int], None] | None = None,
        sigil: str = "%",
        marks: bool = False,
    ) -> None:
        self._make = make.__getitem__ if isinstance(make, Memo) else make
        self._sigil = sigil
        self._numbers: list[str] = []
        self._spend = spend
        self._long: dict[Any, str] = {}  # Kept apart, so that each look-up comes to `__missing__`.

    # Compiled, these are quicker than `in` and `[]`.
    has: Any = dict.__contains__
    text: Any = dict.__getitem__

    def __missing__(self, key: Any) -> str:
        text = self._long[key] if key in self._long else self._make(key)
        if len(text) <= MAX_UNCOUNTED_LENGTH:
            self[key] = text
        else:
            self._long[key] = text
            if self._spend is not None:
                self._spend(len(text))
        return text

    def store(self, key: Any, text: str) -> None:
        (self if len(text) <= MAX_UNCOUNTED_LENGTH else self._long)[key] = text

    def number(self, key: Any, number: int) -> None:
        """Its text is the sigil and the number. The caller keeps the key alive."""
        self[key] = f"{self._sigil}{number}"

    def number_all(self, keys: list[Any]) -> None:
        """Counts from 0."""
        numbers = self._numbers
        numbers += [f"{self._sigil}{number}" for number in range(len(numbers), len(keys))]
        self.update(zip(keys, numbers))

    def holds(self, key: Any) -> bool:
        """Unlike `in`, this sees long texts too."""
        return key in self or key in self._long

    def prune(self) -> None:
        """Clears the memo if that makes later look-ups faster."""
        if len(self) > _MOST_WORTH_KEEPING:
            self.clear()

    def clear(self) -> None:
        super().clear()
        self._long.clear()


def where_different(choices: list[Any], values: list[Any], defaults: list[Any]) -> Iterable[Any]:
    """The choices whose value is not the very object that is their default."""
    if len(values) < len(choices) or len(defaults) < len(choices):
        raise IndexError("too few values")
    return compress(choices, map(is_not, values, defaults))


def escape_bytes(data: bytes) -> str:
    """What stands between the quotes of a string literal."""
    return data.decode("latin-1").translate(_ESCAPES)


def escape(text: str) -> str:
    if text.isascii() and text.isprintable() and '"' not in text and "\\" not in text:
        return text
    return escape_bytes(text.encode("utf-8", "surrogateescape"))


def quote_name(name: str) -> str:
    """What follows the `%`, `@` or `$`."""
    return name if _is_bare_name(name) else f'"{escape(name)}"'
