"""Checks on the arguments of public methods, so that a misuse raises alike in both builds, before any edit."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from sys import intern
from typing import Any, TypeVar

from ..errors import IRError
from ..limits import MAX_ALIGNMENT
from ..spec.keywords import CALLING_CONVENTION_BY_KEYWORD, MAX_CALLING_CONVENTION
from ..spec.opcodes import FLAGS_BY_WORD, OPERATIONS, Flag
from ..spec.releases import DIALECTS, NEWEST, OLDEST

_T = TypeVar("_T")


def check_instance(value: object, kind: Any, wanted: str) -> None:
    if not isinstance(value, kind):
        raise IRError(f"expected {wanted}, not {value!r}")


def checked(value: _T, kind: Any, wanted: str) -> _T:
    check_instance(value, kind, wanted)
    return value


def check_keyword(word: object, known: Collection[str], role: str) -> None:
    if not isinstance(word, str) or word not in known:
        raise IRError(f"{word!r} is not {role}: expected one of {', '.join(map(repr, known))}")


def checked_word(word: str, known: Collection[str], role: str) -> str:
    check_keyword(word, known, role)
    return intern(str(word))


def checked_text(text: str, role: str) -> str:
    check_instance(text, str, f"a string for {role}")
    encoded(text)
    return str(text)


def checked_number(number: int, bits: int, role: str) -> int:
    if not isinstance(number, int) or number >> bits:
        raise IRError(f"{role} must be a number from 0 to {(1 << bits) - 1}, not {number!r}")
    return int(number)


def checked_align(align: int) -> int:
    if type(align) is not int or align & align - 1 or not 0 <= align <= MAX_ALIGNMENT:
        raise IRError(f"an alignment must be a power of two up to 2**32, or 0 for none, not {align!r}")
    return align


def checked_dialect(release: int) -> int:
    if type(release) is not int or release not in DIALECTS:
        raise IRError(f"the dialect must be an LLVM release from {OLDEST} to {NEWEST}, not {release!r}")
    return release


def are_integers(numbers: Any, count: int) -> bool:
    return isinstance(numbers, tuple) and len(numbers) == count and all(isinstance(each, int) for each in numbers)


def suggestion(word: object, known: Iterable[str]) -> str:
    """The end of a message about a word that may be misspelled."""
    from difflib import get_close_matches

    close = get_close_matches(word, list(known), 1) if isinstance(word, str) else []
    return f" (did you mean {close[0]!r}?)" if close else ""


def checked_name(name: object) -> str:
    """The name as a plain `str`, if a file can hold it."""
    if not isinstance(name, str) or b"\0" in encoded(name):
        raise IRError(f"{name!r} is not a valid name")
    return str(name)


def encoded(text: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        raise IRError(f"{text!r} holds a lone surrogate, which no file can") from None


def convention_number(word: object) -> int:
    """The number of a calling convention that is given as its keyword, as "cc N", or as N."""
    number = word
    if isinstance(word, str):
        if word in CALLING_CONVENTION_BY_KEYWORD:
            return CALLING_CONVENTION_BY_KEYWORD[word].number
        digits = word[2:].lstrip(" ")
        if word.startswith("cc") and digits.isdecimal() and len(digits) < 8:
            number = int(digits)
    if type(number) is not int or not 0 <= number <= MAX_CALLING_CONVENTION:
        wanted = f"a keyword such as 'fastcc', or 'cc N' with N up to {MAX_CALLING_CONVENTION}"
        raise IRError(f"{word!r} is not a calling convention: expected {wanted}")
    return number


def checked_flags(opcode: str, flags: int | str) -> int:
    if isinstance(flags, str):
        words, flags = flags.split(), 0
        for word in words:
            check_keyword(word, FLAGS_BY_WORD, "a flag")
            flags |= FLAGS_BY_WORD[word]
    check_instance(flags, int, "a combination of `Flag`s, or text such as 'nuw nsw'")
    if int(flags) & ~OPERATIONS[opcode].allowed_flags:
        raise IRError(f"'{opcode}' cannot have the flags {Flag(flags)!r}")
    return int(flags)
