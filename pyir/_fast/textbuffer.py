"""The printer's kernel: collects text, and escapes strings and names. `textbuffer.pyx` is its compiled twin."""

from __future__ import annotations

import re

_ESCAPES = [chr(byte) if 32 <= byte < 127 else f"\\{byte:02X}" for byte in range(256)]
_ESCAPES[ord('"')] = "\\22"
_ESCAPES[ord("\\")] = "\\\\"
_is_bare_name = re.compile(r"[-A-Za-z._][-A-Za-z._0-9]*").fullmatch


class TextBuffer:
    __slots__ = ("_parts", "write")

    def __init__(self) -> None:
        self._parts: list[str] = []
        self.write = self._parts.append

    def prepend(self, text: str) -> None:
        self._parts.insert(0, text)

    def to_text(self) -> str:
        return "".join(self._parts)

    def to_bytes(self) -> bytes:
        return self.to_text().encode("utf-8", "surrogateescape")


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
