"""What the commands share: reading an input, types of arguments, and messages."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections import deque
from contextlib import suppress
from typing import IO, TYPE_CHECKING

from .. import files
from ..errors import Error
from ..writing import blaming

if TYPE_CHECKING:
    from ..ir import Module

_COLOURS = {"error": "31", "warning": "35", "note": "36"}


class UsageError(Exception):
    """The command line is wrong in a way that argparse cannot see. The command exits with 2."""


def wants_colour(stream: IO[str]) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def report(message: str) -> None:
    """Writes a message to standard error. Control characters from the input never reach the terminal."""
    message = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: f"\\{ord(found[0]):02X}", message)
    if wants_colour(sys.stderr):
        message = re.sub(
            r"\b(error|warning|note):", lambda found: f"\x1b[1;{_COLOURS[found[1]]}m{found[0]}\x1b[0m", message
        )
    with suppress(OSError):  # There is nowhere left to complain.
        print(message, file=sys.stderr, flush=True)


def describe(error: BaseException, path: str | None = None) -> str:
    """An exception as a message for people. `path` names the input if the exception does not."""
    if isinstance(error, Error):
        error.path = error.path or path
        return str(error)
    if isinstance(error, OSError):
        return str(Error(error.strerror or str(error), path=str(error.filename or path or "")))
    if isinstance(error, MemoryError):
        return str(Error("out of memory", path=path))
    return str(Error(f"{type(error).__name__}: {error}", path=path, note="this is a fault in pyir"))


def read_input(path: str) -> tuple[bytes, str]:
    """The contents of a file or of standard input, and the name to show for it."""
    if path == "-":
        with blaming("<stdin>"):
            data, name = sys.stdin.buffer.read(), "<stdin>"
    else:
        data, name = files.read_source(path)
    files.check_contents(data, name)
    return data, name


def load_input(path: str, *, lazy: bool = False) -> Module:
    data, name = read_input(path)
    return files.loads(data, lazy=lazy, name=name)


def load_linked(paths: list[str], *, lazy: bool = False) -> Module:
    """The one module that the inputs hold, or all of them linked. Pair it with `add_linked_inputs`."""
    if paths.count("-") > 1:
        raise UsageError("only one input can be standard input")
    from ..editing import modules_in

    inputs = list(map(read_input, paths))
    if len(inputs) == 1 and len(modules_in(*inputs[0])) == 1:
        return files.loads(inputs[0][0], lazy=lazy, name=inputs[0][1])
    from ..linking import link_units, read_unit

    return link_units(deque(read_unit(*each) for each in inputs))


def count(text: str) -> int:
    """An argument type: a whole number that is not negative."""
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def seconds(text: str) -> float:
    """An argument type: a positive time."""
    if not float(text) > 0:
        raise ValueError(text)
    return float(text)


def add_input(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="FILE", help="bitcode, text or a container; - is standard input")


def add_linked_inputs(parser: argparse.ArgumentParser) -> None:
    meaning = "bitcode, text or a container; several are linked first; - is standard input"
    parser.add_argument("inputs", metavar="FILE", nargs="+", help=meaning)
