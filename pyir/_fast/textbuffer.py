"""The printer's kernel: collects, remembers and escapes text. `textbuffer.pyx` is its compiled twin."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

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
    """

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[Any], str]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> str:
        text = self[key] = self._make(key)
        return text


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
