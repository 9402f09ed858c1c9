"""A position in the tokens, and what they have shown so far about the text's dialect."""

from __future__ import annotations

from typing import Any

from ..._fast.tokentable import token_table
from ...limits import MAX_NESTING
from ...spec.releases import BASELINE, NEWEST, Feature
from .faults import END, Fault, expected
from .literals import decode, identifier, integer_value, unescape


class Cursor:
    """The base of the parser's layers. `tokens` must end in several `END`s, so that looking ahead needs no check."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.pos = 0
        self.depth = 0
        self.since = BASELINE
        self.since_at = 0
        self.until = NEWEST
        self.until_at = 0
        # The last release for each spelling that later ones still read, but as something else.
        self.respelled_after: set[int] = set()
        self.numbers: dict[str, int] = token_table()
        self.identifiers: dict[str, tuple[str, str, int]] = token_table("%")
        self.labels: dict[str, tuple[str, str, int]] = token_table(":")

    def require(self, feature: Feature) -> None:
        """Notes that the last token needs a release that reads the feature."""
        self.narrow(feature.since, NEWEST if feature.is_upgraded else feature.until)

    def narrow(self, since: int, until: int) -> None:
        if since > self.since:
            self.since = since
            self.since_at = self.pos - 1
        if until < self.until:
            self.until = until
            self.until_at = self.pos - 1

    def expected(self, what: str) -> Any:
        return expected(self.tokens, self.pos, what)

    def peek(self) -> str:
        return self.tokens[self.pos]

    def accept(self, token: str) -> bool:
        found = self.tokens[self.pos]
        if found != token:
            return False
        self.pos += 1
        return True

    def expect(self, token: str) -> None:
        found = self.tokens[self.pos]
        if found != token:
            raise self.expected(repr(token))
        self.pos += 1

    def accept_any(self, choices: Any) -> str:
        """The next token if it is one of `choices`, or else ""."""
        token = self.tokens[self.pos]
        if token not in choices:
            return ""
        self.pos += 1
        return token

    def expect_any(self, choices: Any, what: str) -> str:
        token = self.tokens[self.pos]
        if token not in choices:
            raise self.expected(what)
        self.pos += 1
        return token

    def accept_comma(self) -> bool:
        """Takes a comma, unless it starts the metadata attachments."""
        token = self.tokens[self.pos]
        if token != ",":
            return False
        token = self.tokens[self.pos + 1]
        if token[0] == "!":
            return False
        self.pos += 1
        return True

    def descend(self) -> None:
        """Counts a level of nesting; the caller takes it off `depth` again."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise Fault(
                f"this is nested too deeply: the limit is {MAX_NESTING} here, or half that for debug info", self.pos
            )

    def skip_parentheses(self) -> None:
        self.expect("(")
        depth = 1
        while depth:
            token = self.tokens[self.pos]
            if token == "(":
                depth += 1
            elif token == ")":
                depth -= 1
            elif token == END:
                raise self.expected("')'")
            self.pos += 1

    def at_integer(self) -> bool:
        token = self.tokens[self.pos]
        return token in self.numbers or token.isdigit() or (token[0] != "!" and integer_value(token) is not None)

    def read_integer(self) -> int:
        token = self.tokens[self.pos]
        number = self.numbers.get(token)
        if number is None:
            number = int(token) if len(token) < 20 and token.isdigit() else integer_value(token)
            if number is None:
                raise self.expected("an integer")
            self.numbers[token] = number
        self.pos += 1
        return number

    def read_unsigned(self, limit: int) -> int:
        number = self.read_integer()
        if number < 0 or number > limit:
            self.pos -= 1
            raise self.expected(f"an integer from 0 to {limit}")
        return number

    def at_string(self) -> bool:
        token = self.tokens[self.pos]
        return token[0] == '"' and token[-1] == '"'

    def _read_quoted(self) -> str:
        token = self.tokens[self.pos]
        if token[0] != '"' or token[-1] != '"':
            raise self.expected("a string")
        self.pos += 1
        return token[1:-1]

    def read_string(self) -> str:
        text = self._read_quoted()
        return text if text.isascii() and "\\" not in text else decode(text)

    def read_bytes(self) -> bytes:
        return unescape(self._read_quoted())

    def identify(self, at: int) -> tuple[str, str, int]:
        """The key, name and number (or -1) of the name or label at `at`. All spellings of a name have one key."""
        token = self.tokens[at]
        known = self.labels if token[-1] == ":" else self.identifiers
        found = known.get(token)
        if found is None:
            digits = token[:-1] if known is self.labels else token[1:]
            if token[0] != "$" and len(digits) < 10 and digits.isdigit() and digits[0] != "0":
                found = ("%" + digits if known is self.labels else token, "", int(digits))
            else:
                found = identifier(token)
            if found is None:
                raise expected(self.tokens, at, "a name")
            known.setdefault(token, found)
        return found

    def read_identifier(self, sigil: str) -> tuple[str, str, int]:
        token = self.tokens[self.pos]
        if token[0] != sigil[0] or token[-1] == ":":
            raise self.expected(f"a name that starts with '{sigil}'")
        self.pos += 1
        return self.identify(self.pos - 1)
