"""The parser's own exception, and the wording of the faults that compiled code finds."""

from __future__ import annotations

from .source import readable

END = "\0"  # The token after the last.
_SHOWN_LENGTH = 60


class Fault(Exception):
    """A fault at the token of index `at`. It becomes a `ParseError` once that token's place is known."""

    def __init__(self, message: str, at: int) -> None:
        super().__init__(message)
        self.message = message
        self.at = at


def quoted(token: str) -> str:
    if token == END:
        return "the end of the file"
    text = readable(token[:_SHOWN_LENGTH]) + "..." * (len(token) > _SHOWN_LENGTH)
    return "'" + "".join(char if char.isprintable() else " " for char in text) + "'"


def expected(tokens: list[str], at: int, what: str) -> Fault:
    return Fault(f"expected {what}, found {quoted(tokens[at])}", at)


def about(tokens: list[str], at: int, complaint: str, *details: object) -> Fault:
    """A fault that starts with the token, such as "'%x' is already defined"."""
    return Fault(f"{quoted(tokens[at])} {complaint.format(*details)}", at)


def fault(at: int, message: str, *details: object) -> Fault:
    return Fault(message.format(*details), at)


def wrong_type(tokens: list[str], at: int, found: object, needed: object) -> Fault:
    return about(tokens, at, "has type {}, but {} is needed", found, needed)
