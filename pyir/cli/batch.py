"""Commands that take many files and folders."""

from __future__ import annotations

import argparse
import os
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..batches import find_files, map_files
from ..errors import InputWarning
from .common import UsageError, count, describe, report, write_output

_BAR_WIDTH = 30
_REDRAW_SECONDS = 0.1


class Report(NamedTuple):
    """What a job has to say about one file: results for standard output, and messages for standard error."""

    output: str | bytes = ""
    messages: tuple[str, ...] = ()
    failed: bool = False
    if_unanimous: tuple[str, ...] = ()  # Warnings that are shown only if every file that succeeds gives them.


def add_inputs(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    meaning = "files, or folders to search; - is standard input"
    parser.add_argument("inputs", metavar="FILE", nargs="+" if required else "*", help=meaning)
    parser.add_argument("-j", "--jobs", metavar="N", type=count, default=1, help="processes to use; 0 is one per core")


def is_batch(args: argparse.Namespace) -> bool:
    return len(args.inputs) > 1 or os.path.isdir(args.inputs[0])


def output_paths(args: argparse.Namespace, folder: str, suffix: str | None = None) -> dict[str, str]:
    """Where in `folder` each input's output goes: at its path below the folder that was named, or at its own name."""
    targets: dict[str, str] = {}
    for named in args.inputs:
        for path in find_files([named]):
            relative = os.path.relpath(path, named) if path != named else os.path.basename(path)
            if suffix is not None and not relative.endswith(suffix):
                relative = relative.removesuffix(".bc") + suffix
            targets[path] = os.path.join(folder, relative)
    sources: dict[str, str] = {}
    for path, target in targets.items():
        if sources.setdefault(target, path) != path:
            raise UsageError(f"both {sources[target]} and {path} would be written to {target}")
    return targets


def _collect(job: Callable[[str], Report], path: str) -> Report:
    """Keeps a job's warnings with its results, so that both come out in input order."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", InputWarning)
        try:
            result = job(path)
        except UsageError:
            raise
        except Exception as error:
            result = Report(messages=(describe(error, path),), failed=True)
    return result._replace(messages=(*(f"warning: {each.message}" for each in caught), *result.messages))


class Progress:
    """A bar on standard error, drawn only on a terminal."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._enabled = total > 1 and sys.stderr.isatty()
        self._width = 0
        self._drawn_at = 0.0

    def show(self, done: int) -> None:
        self.say(f"[{'#' * (_BAR_WIDTH * done // self._total):{_BAR_WIDTH}}] {done}/{self._total}")

    def say(self, line: str) -> None:
        if self._enabled and (not self._width or time.monotonic() - self._drawn_at > _REDRAW_SECONDS):
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            self._width, self._drawn_at = len(line), time.monotonic()

    def clear(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0


def run_batch(args: argparse.Namespace, job: Callable[[str], Report]) -> int:
    """Runs a picklable job (a module-level function, or a `partial` of one) on each input, and gives the exit code."""
    paths = find_files(args.inputs)
    if not paths:
        report(f"error: no bitcode, text or container files in {', '.join(args.inputs)}")
        return 1
    jobs = 1 if "-" in paths else args.jobs  # Workers have no standard input.
    progress, failures = Progress(len(paths)), 0
    unanimous: list[str] | None = None
    try:
        for done, outcome in enumerate(map_files(partial(_collect, job), paths, jobs=jobs), 1):
            if isinstance(outcome.error, UsageError):
                raise outcome.error
            result = outcome.value or Report("", (describe(outcome.error or Exception(), outcome.path),), True)
            if result.messages or result.output:
                progress.clear()
            for message in result.messages:
                report(message)
            if output := result.output:
                write_output("-", output.encode(errors="surrogateescape") if isinstance(output, str) else output)
            failures += result.failed
            if not result.failed:
                given = dict.fromkeys(result.if_unanimous)
                unanimous = [each for each in (given if unanimous is None else unanimous) if each in given]
            progress.show(done)
    finally:
        progress.clear()
    for message in unanimous or ():
        report(f"warning: {message}")
    if is_batch(args):
        report(f"{len(paths)} file{'s' * (len(paths) != 1)}: {len(paths) - failures} succeeded, {failures} failed")
    return 1 if failures else 0
