"""Everything that pyir raises or warns about."""

from __future__ import annotations

import warnings

_EXCERPT_WIDTH = 160


class Error(Exception):
    """The base of all that bad input raises.

    `message` says what is wrong, `path` names the input, and `note` adds advice.
    """

    def __init__(self, message: str, *, path: str | None = None, note: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.path = path
        self.note = note

    def _place(self) -> str:
        return self.path or ""

    def _details(self) -> list[str]:
        return [f"  note: {self.note}"] if self.note else []

    def __str__(self) -> str:
        place = self._place()
        headline = f"{place}: error: {self.message}" if place else f"error: {self.message}"
        return "\n".join([headline, *self._details()])

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.message,), self.__dict__


class ParseError(Error):
    """A fault in a text input: IR, a map, a plan. Lines and columns count from 1.

    `line` and `column` give the place, `source_line` is that line's text, and `length` is the width of the fault.
    """

    def __init__(
        self,
        message: str,
        *,
        path: str | None = None,
        line: int | None = None,
        column: int | None = None,
        source_line: str | None = None,
        length: int = 1,
        note: str | None = None,
    ) -> None:
        super().__init__(message, path=path, note=note)
        self.line = line
        self.column = column
        self.source_line = source_line
        self.length = length

    def _place(self) -> str:
        return ":".join(str(part) for part in (self.path, self.line, self.column) if part)

    def _details(self) -> list[str]:
        if self.source_line is None:
            return super()._details()
        column = (self.column or 1) - 1
        start = max(0, column - _EXCERPT_WIDTH * 3 // 4)
        excerpt = self.source_line[start : start + _EXCERPT_WIDTH]
        lines = ["".join(char if char.isprintable() else " " for char in excerpt).rstrip()]
        if self.column:
            width = min(self.length, len(excerpt) - (column - start))
            lines.append(" " * (column - start) + "^" + "~" * (width - 1))
        return lines + super()._details()


class BitcodeError(Error):
    """A fault in bitcode, with as much of its place as is known.

    `bit_offset`, `block`, `record` and `function` give that place.
    """

    def __init__(
        self,
        message: str,
        *,
        path: str | None = None,
        bit_offset: int | None = None,
        block: str | None = None,
        record: str | None = None,
        function: str | None = None,
        note: str | None = None,
    ) -> None:
        super().__init__(message, path=path, note=note)
        self.bit_offset = bit_offset
        self.block = block
        self.record = record
        self.function = function

    def _place(self) -> str:
        parts = []
        if self.bit_offset is not None:
            parts.append(f"bit {self.bit_offset} (byte {self.bit_offset // 8:#x})")
        if self.block:
            parts.append(f"block {self.block}")
        if self.record:
            parts.append(f"record {self.record}")
        if self.function:
            parts.append(f"in @{self.function}")
        return ": ".join(part for part in (self.path, ", ".join(parts)) if part)


class ContainerError(Error):
    """A fault in an archive, object file or other container, or one that holds no bitcode."""


class IRError(Error, ValueError):
    """A misuse of the IR, such as erasing a used value. The module is left as it was."""


class Refusal(Error):
    """Valid input that pyir cannot represent, or cannot prove safe to change."""


class LinkError(Error):
    """Modules cannot be linked, as when two define the same symbol. The message names the files."""


class InputWarning(UserWarning):
    """Something in the input was dropped or looks like a mistake, and work went on."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=3)


def printable(text: str) -> str:
    """Spells control characters, and bytes that are not UTF-8, as IR text does."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() else "".join(f"\\{byte:02X}" for byte in char.encode(errors="surrogateescape"))
        for char in text
    )
