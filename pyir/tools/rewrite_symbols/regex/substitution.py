"""A pattern with the transform that replaces its first match."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from .... import limits
from ....errors import Refusal
from . import shortcuts, syntax
from .backreferences import Program
from .positions import Subject, TooManySteps
from .syntax import Part, PatternError

# Compiling for `re` costs about as much as the general matcher does on this many names.
_WORTH_COMPILING = 4
_ESCAPE = re.compile(rb"\\(?:g<([0-9]+)>|([0-9]+)|(.?))", re.DOTALL)
_CONTROLS = {b"n": b"\n", b"t": b"\t"}


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


class Substitution:
    """Raises `PatternError` if the pattern or the transform is not valid."""

    def __init__(self, source: str, transform: str) -> None:
        self.source = source
        self._transform = transform
        try:
            self._pattern = syntax.parse(_encode(source))
        except PatternError as error:
            raise PatternError(f"invalid regular expression: {error.message}") from None
        self._pieces = _parse_transform(_encode(transform), self._pattern.groups)
        self.escaped_letters = self._pattern.escaped_letters
        self.required_text = shortcuts.required_text(self._pattern.parts)

    def __reduce__(self) -> tuple[type[Substitution], tuple[str, str]]:
        return Substitution, (self.source, self._transform)  # Parts are compared by identity.

    def apply(self, name: str) -> str | None:
        """The name with its first match replaced, or None if nothing matches."""
        if self.required_text not in name:
            return None
        text = _encode(name)
        try:
            if self._pattern.referenced:
                slots = self._program.match(Subject(text))
            else:
                slots = Subject(text).match(self._expanded, self._pattern.groups)
        except TooManySteps:
            raise Refusal(
                f"the pattern '{self.source}' needs more than {limits.MAX_MATCH_STEPS} steps on @{name[:200]}",
                note="back-references and nested repetitions are what cost most",
            ) from None
        if slots is None:
            return None
        pieces = [
            text[slots[2 * piece] : slots[2 * piece + 1]] if isinstance(piece, int) else piece for piece in self._pieces
        ]
        return _decode(b"".join([text[: slots[0]], *pieces, text[slots[1] :]]))

    def apply_all(self, names: Sequence[str]) -> list[str | None]:
        """`apply` for each name, through `re` wherever that is proved to give the same answer quickly."""
        translation = shortcuts.translate(self._pattern.parts) if len(names) > _WORTH_COMPILING else None
        if translation is None:
            return [self.apply(name) for name in names]
        search = re.compile(translation.source, re.ASCII | re.DOTALL).search
        fill = "".join(
            f"{{{piece}}}" if isinstance(piece, int) else _decode(piece).replace("{", "{{").replace("}", "}}")
            for piece in self._pieces
        ).format
        longest = translation.longest_name
        results: list[str | None] = []
        for name in names:
            if len(name) > longest or not name.isascii():
                results.append(self.apply(name))
            elif found := search(name):
                start, end = found.span()
                results.append(name[:start] + fill(found[0], *found.groups("")) + name[end:])
            else:
                results.append(None)
        return results

    @cached_property
    def _expanded(self) -> list[Part]:
        return syntax.expand(self._pattern.parts)

    @cached_property
    def _program(self) -> Program:
        return Program(self._expanded, self._pattern.groups, self._pattern.referenced)


def _parse_transform(transform: bytes, groups: int) -> list[bytes | int]:
    """Literal text and group numbers, in order."""
    pieces: list[bytes | int] = []
    at = 0
    for escape in _ESCAPE.finditer(transform):
        pieces.append(transform[at : escape.start()])
        at = escape.end()
        if digits := escape[1] or escape[2]:
            number = int(digits.lstrip(b"0")[:9] or b"0")
            if number > groups:
                raise _transform_error(
                    f"the transform uses {escape[0].decode()}, but the pattern has {groups} group{'s' * (groups != 1)}",
                    note="write \\g<1>0 for group 1 and then a digit" if escape[2] and len(digits) > 1 else None,
                )
            pieces.append(number)
        elif escape[3]:
            pieces.append(_CONTROLS.get(escape[3], escape[3]))
        else:
            raise _transform_error("the transform ends in a backslash")
    pieces.append(transform[at:])
    return pieces


def _transform_error(message: str, note: str | None = None) -> PatternError:
    error = PatternError(message, note=note)
    error.field = "transform"
    return error
