"""Setting up the process of the `pyir` command, and leaving it."""

from __future__ import annotations

import gc
import io
import os
import sys
from typing import TYPE_CHECKING, NoReturn

from ..writing import Descriptor

if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # `signal` adds only enumerations, which are slow to make.

# Each load collects the modules before it, and nothing else makes much garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000_000


def _is_open(number: int) -> bool:
    try:
        os.fstat(number)
    except OSError:
        return False
    return True


def _leave(number: int, _: object) -> NoReturn:
    raise SystemExit(128 + number)


def prepare_process() -> None:
    # A closed stream's number would go to the next file opened. Its stand-in fails when used, but for messages.
    for number, access in enumerate((os.O_WRONLY, os.O_RDONLY, os.O_WRONLY)):
        if not _is_open(number):
            os.set_inheritable(os.open(os.devnull, access), True)
    # Python's own streams lose the rest of a short write under PYTHONUNBUFFERED, and of any if they do not block.
    sys.stdin = _stream(0, sys.stdin, "surrogateescape")
    sys.stdout = _stream(1, sys.stdout, "surrogateescape")
    sys.stderr = _stream(2, sys.stderr, "backslashreplace")
    for name in ("SIGTERM", "SIGHUP"):  # These too must remove the drafts.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _leave)
    if sys.implementation.name == "cpython":
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _stream(number: int, old: object, errors: str) -> io.TextIOWrapper:
    if isinstance(old, io.TextIOWrapper) and old.isatty():  # Windows' console needs Python's own.
        old.reconfigure(encoding="utf-8", errors=errors)
        return old
    buffer = io.BufferedWriter(Descriptor(number, "w")) if number else io.BufferedReader(Descriptor(number, "r"))
    return io.TextIOWrapper(buffer, "utf-8", errors, line_buffering=number == 2)


def leave_process(status: int, *, orderly: bool) -> NoReturn:
    """Unless it must be `orderly`, it leaves without freeing the modules, which takes as long as loading them."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # It has been reported, and Python would try again on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    if orderly:
        sys.exit(status)
    os._exit(status)
