"""Printing, parsing and pickling for IR objects. Their upward imports are made when asked for."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..errors import IRError

if TYPE_CHECKING:
    from ..text.print import Formatter
    from .module import Module

# Within `unchanging`, the printer keeps here the numbers of each module's unnamed structs.
STRUCT_NUMBERS: ContextVar[dict[Module, dict[Any, str]] | None] = ContextVar("struct_numbers", default=None)


@contextmanager
def unchanging() -> Iterator[None]:
    """For work that edits nothing: otherwise each message that names an unnamed struct would walk the module."""
    token = STRUCT_NUMBERS.set({})
    try:
        yield
    finally:
        STRUCT_NUMBERS.reset(token)


def show(kind: str, subject: object) -> str:
    from ..text import print as printer

    text: str = getattr(printer, f"format_{kind}")(subject)
    return text


def sketch(subject: object) -> str:
    """As `str`, but what is too broken to print gets a stand-in. Only for a `repr` or a message."""
    try:
        return str(subject)
    except IRError:
        return show("stand_in", subject)


def brief(subject: object) -> str:
    """A `repr`: the class, and the start of the text."""
    try:
        text = next(line for line in sketch(subject).splitlines() if line and line[0] != ";")
    except Exception:  # Half-built IR must still have a repr, or it could not be debugged.
        text = "?"
    text = text.strip().removesuffix(" {")
    return f"<{type(subject).__name__} {text if len(text) <= 100 else text[:97] + '...'}>"


def new_formatter(module: Module | None) -> Formatter:
    """For printing many parts of a module, which `str()` would number anew for each."""
    from ..text.print import Formatter

    return Formatter(module, module_numbers=False)


@lru_cache(256)
def spell_attribute(name: str, value: int) -> str:
    from ..text.print.attributes import spell_packed

    return spell_packed(name, value)


@lru_cache(256)
def pack_attribute(name: str, text: str) -> int:
    from ..text.parse import parse_packed

    return parse_packed(name, text)


def show_module(module: Module) -> str:
    from ..text.print import print_module

    return print_module(module)


def reduce_module(module: Module) -> tuple[Any, ...]:
    """A module pickles as bitcode: the default would overflow the stack on one ordinary block."""
    from ..files import dumps, loads

    kept = ["name", "container", "member", "lto_summary", "producer"]
    kept += ["dialect", "is_dialect_guessed", "had_old_spellings"]
    return loads, (dumps(module, format="bitcode"),), {key: getattr(module, key) for key in kept}
