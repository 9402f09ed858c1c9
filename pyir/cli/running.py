"""What the commands that run a user's command share: its limits, and what makes a file interesting."""

from __future__ import annotations

import argparse
import math
import shutil
from collections.abc import Callable
from threading import Event, Lock
from typing import TypeVar

from ..errors import Refusal, warn
from ..running import Behaviour, Limits, SameFailure, default_memory, run_on
from ..running.budget import parse_size, show_size
from ..running.commands import dismiss_wardens
from ..running.failures import EXHAUSTION
from ..spec.magic import is_bitcode
from .common import report, seconds

_T = TypeVar("_T")
_LEAST_MEMORY = 1 << 20
_SECONDS, _LEAST_SECONDS = 60, 5
_LEAST_SECONDS_AFTER_TIMEOUTS = 0.25
_LINES_SHOWN, _COLUMNS_SHOWN = 5, 200


def size(text: str) -> float:
    """An argument type: an amount of memory, which is infinite for "none"."""
    if text.strip().lower() in ("none", "unlimited"):
        return math.inf
    if (found := parse_size(text)) < _LEAST_MEMORY:
        raise argparse.ArgumentTypeError(f"{text} is only {found} bytes; give a size such as 512M or 4G, or none")
    return found


def add_limits(parser: argparse.ArgumentParser, timeout: str = f"{_SECONDS}") -> None:
    """Adds `--timeout` and `--memory`. `timeout` describes the default."""
    parser.add_argument("--timeout", metavar="S", type=seconds, help=f"seconds for one run (default: {timeout})")
    meaning = "for one run with all its children, such as 512M or none (default: 2G, or less on a small machine)"
    parser.add_argument("--memory", metavar="SIZE", type=size, help=meaning)


def read_limits(args: argparse.Namespace, jobs: int = 1, timeout: float | None = _SECONDS) -> Limits:
    memory = args.memory or default_memory(jobs)
    return Limits(args.timeout or timeout, None if memory == math.inf else memory)


def add_test_options(parser: argparse.ArgumentParser) -> None:
    """Adds the options that `Test` reads."""
    meaning = "TEST is the failing command itself, and a file is interesting if it fails with the same signature"
    parser.add_argument("--same-failure", action="store_true", help=meaning)
    add_limits(parser, f"ten times the first run, and at least {_LEAST_SECONDS} until runs time out")


def files_of_test(args: argparse.Namespace) -> list[str]:
    """What no output may replace: the program, wherever it is found, and any file that its arguments name."""
    return [*args.trailing, *filter(None, [shutil.which(args.trailing[0])])]


class _Patience:
    """The default time limit. It halves at each timeout, since cutting a program down makes many endless loops."""

    def __init__(self, first_seconds: float) -> None:
        self._most = self._granted = max(_LEAST_SECONDS, 10 * first_seconds)
        self._least = max(_LEAST_SECONDS_AFTER_TIMEOUTS, 10 * first_seconds)
        self._lock = Lock()

    def after(self, run: Behaviour) -> float:
        with self._lock:
            if run.exceeded == "timeout":
                self._granted /= 2
            elif run.status == 0:  # What has passed must pass again.
                self._least = max(self._least, min(self._most, 4 * run.seconds))
            return max(self._least, self._granted)


def _last_words(run: Behaviour, data: bytes) -> str:
    """Why a test may have failed, to follow a note."""
    if lines := run.messages.decode(errors="replace").strip().splitlines()[-_LINES_SHOWN:]:
        return "".join(["; its messages end with:", *(f"\n    {line[:_COLUMNS_SHOWN]}" for line in lines)])
    return "" if run.exceeded else f"; its last argument was a file of {'bitcode' if is_bitcode(data) else 'text'}"


class Test:
    """Whether a file is interesting to the TEST of a command line. The first call must be for the whole input.

    Any thread may call it. Setting `stop` ends the runs that are under way.
    """

    def __init__(self, args: argparse.Namespace, jobs: int = 1, suffix: str | None = None) -> None:
        self._command, self._suffix, self._keeps_signature = args.trailing, suffix, args.same_failure
        self._limits = read_limits(args, jobs, _SECONDS if args.same_failure else None)
        self._test: Callable[[bytes], bool] | None = None
        self._first, self._warned = Lock(), set[str]()
        self._patience: _Patience | None = None
        self.stop = Event()

    def __call__(self, data: bytes) -> bool:
        with self._first:
            if self._test is None:
                self._test = self._begin(data)
                return True
        return self._test(data)

    def _begin(self, data: bytes) -> Callable[[bytes], bool]:
        if self._keeps_signature:
            same = SameFailure(self._command, data, self._limits, self.stop, self._suffix)
            report(f"keeping: {same.signature}")
            if same.signature.kind == "status" and not same.signature.detail:
                said = _last_words(same.run(data), data)
                warn(f"the command names no error, so any exit with {same.signature.signal} counts as the same{said}")
            return same
        first = run_on(self._command, data, self._limits, self.stop, self._suffix)
        if first.status != 0:
            note = self._explain(first) + _last_words(first, data)
            raise Refusal("the input is not interesting to begin with", note=note)
        if self._limits.seconds is None:
            self._patience = _Patience(first.seconds)
            self._limits = self._limits._replace(seconds=self._patience.after(first))
        return self._exits_well

    def _explain(self, run: Behaviour) -> str:
        if run.exceeded == "timeout":
            return f"the test took more than {self._limits.seconds:g} seconds; --timeout changes that limit"
        if run.exceeded:
            return f"the test needed more than {show_size(self._limits.memory or 0)}; --memory changes that limit"
        return f"the test must exit with 0, but gave {run.signature}; --same-failure keeps that failure instead"

    def _exits_well(self, data: bytes) -> bool:
        run = run_on(self._command, data, self._limits, self.stop, self._suffix)
        if run.exceeded and run.exceeded not in self._warned:
            self._warned.add(run.exceeded)
            warn(f"a candidate counts as not interesting, since {self._explain(run)}")
        if self._patience is not None:
            self._limits = self._limits._replace(seconds=self._patience.after(run))
        return run.status == 0

    def settle(self, work: Callable[[], _T], file_of: Callable[[_T], bytes]) -> _T:
        """The result of `work`, which is done again under the full limits if lower ones have misled it."""
        result, same = work(), self._test
        if isinstance(same, SameFailure) and same.signature.kind in EXHAUSTION:
            if not same.confirm(file_of(result)) and same.tighten():
                report("note: the result does not reach the full limit, so the search starts again, more slowly")
                result = work()
        dismiss_wardens()
        return result
