"""The printer's kernel: collects, remembers and escapes text. `textbuffer.pyx` is its compiled twin."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from ..limits import MAX_UNCOUNTED_LENGTH

_ESCAPES = [chr(byte) if 32 <= byte < 127 else f"\\{byte:02X}" for byte in range(256)]
_ESCAPES[ord('"')] = "\\22"
_ESCAPES[ord("\\")] = "\\\\"
_is_bare_name = re.compile(r"[-A-Za-z._][-A-Za-z._0-9]*").fullmatch


class TextBuffer:
    __slots__ = ("_parts", "write")

    def __init__(self) -> None:
        self._parts: list[str] = []
        self.write = self._parts.append

    def put(self, *parts: str) -> None:
        """Writes from two to ten parts."""
        self._parts += parts

    def prepend(self, text: str) -> None:
        self._parts.insert(0, text)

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
    """

    __slots__ = ("_make", "_spend", "_long")

    def __init__(self, make: Callable[[Any], str], spend: Callable[[int], None] | None = None) -> None:
        self._make = make
        self._spend = spend
        self._long: dict[Any, str] = {}  # Kept apart, so that each look-up comes to `__missing__`.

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

    def holds(self, key: Any) -> bool:
        """Unlike `in`, this sees long texts too."""
        return key in self or key in self._long

    def clear(self) -> None:
        super().clear()
        self._long.clear()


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
