"""Commands that take many files and folders."""

from __future__ import annotations

import argparse
import os
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

from ..batches import SUFFIXES, find_files, map_files
from ..errors import InputWarning
from ..tuples import NamedTuple
from ..writing import Contents, identity, joined, names_folder
from .common import UsageError, count, describe, report
from .outputs import Outputs, print_result, with_suffix

_BAR_WIDTH = 30
_REDRAW_SECONDS = 0.1


class Written(NamedTuple):
    """Jobs write no file themselves, so a worker that is stopped leaves nothing behind."""

    path: str
    data: Contents
    is_binary: bool = False


class Report(NamedTuple):
    """What a job made of one file: results for standard output, messages for standard error, and files to write."""

    output: str | bytes = ""
    messages: tuple[str, ...] = ()
    failed: bool = False
    files: tuple[Written, ...] = ()
    value: Any = None  # For whatever finishes the batch.


def add_inputs(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    meaning = "files, or folders to search; - is standard input"
    parser.add_argument("inputs", metavar="FILE", nargs="+" if required else "*", help=meaning)
    parser.add_argument("-j", "--jobs", metavar="N", type=count, default=1, help="processes to use; 0 is one per core")


def is_batch(args: argparse.Namespace) -> bool:
    return len(args.inputs) > 1 or os.path.isdir(args.inputs[0])


class Plan:
    """Each file that a batch reads, once, with the file that it writes. In a folder that may take a new `suffix`."""

    def __init__(self, args: argparse.Namespace, suffix: str | None = None, also_reads: Iterable[str] = ()) -> None:
        self.into_folder = args.output != "-" and (is_batch(args) or names_folder(args.output))
        if not is_batch(args):
            self.outputs = Outputs([*args.inputs, *also_reads])
            self.targets = {args.inputs[0]: self.outputs.claim_for(args.inputs[0], args.output, suffix, edits=True)}
            return
        if "-" in (args.output, *args.inputs):
            raise UsageError("many inputs must be files, and -o must name a folder for them")
        if not names_folder(args.output) and (os.path.exists(args.output) or args.output.lower().endswith(SUFFIXES)):
            raise UsageError(f"for many inputs -o names a folder, not a file such as {args.output}")
        self.targets = dict(_targets_in_folder(args.inputs, args.output, suffix))
        self.outputs = Outputs([*self.targets, *also_reads])
        for source, target in self.targets.items():
            self.outputs.claim(target, source, edits=source, make_folder=True)


def _targets_in_folder(inputs: list[str], folder: str, suffix: str | None) -> Iterator[tuple[str, str]]:
    """Each input goes to its path below the folder that was named, or to its own name."""
    seen: set[tuple[str, ...]] = set()
    for named in inputs:
        for path in find_files([named], skipping=folder):
            relative = os.path.relpath(path, named) if path != named else os.path.basename(path)
            target = os.path.join(folder, relative if suffix is None else with_suffix(relative, suffix))
            twin = with_suffix(path, suffix) if suffix else path
            if suffix and twin != path != named and os.path.isfile(twin) and identity(twin) != identity(target):
                target = os.path.join(folder, relative + suffix)  # `a.ll` beside `a.bc` takes its own name.
            entry = (os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path)),)
            job = os.path.realpath(path), os.path.realpath(target)  # In place, a link and its file are one job.
            if entry not in seen and job not in seen:
                seen.update((entry, job))
                yield path, target


def _collect(job: Callable[[str], Report], is_sent: bool, path: str) -> Report:
    """Keeps a job's warnings with its results, so that both come out in input order."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", InputWarning)
        try:
            result = job(path)
            if is_sent:  # From a worker, so no piece can be left to make.
                result = result._replace(files=tuple(each._replace(data=joined(each.data)) for each in result.files))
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


def _write_files(result: Report, source: str, plan: Plan, when_done: bool) -> Report:
    try:
        for path, _, _ in result.files:
            if path != plan.targets[source]:
                plan.outputs.claim(path, source, make_folder=True, follow_link=False)
        for path, data, is_binary in result.files:
            plan.outputs.write(path, data, binary=is_binary, when_done=when_done)
    except UsageError:
        raise
    except Exception as error:  # The last pieces of a text are printed only now.
        return Report(messages=(*result.messages, describe(error, source)), failed=True)
    return result


def run_batch(
    args: argparse.Namespace,
    job: Callable[[str], Report],
    plan: Plan | None = None,
    finish: Callable[[list[Any]], None] | None = None,
) -> int:
    """Runs a picklable job (a module-level function, or a `partial` of one) on each input, and gives the exit code.

    `finish` gets the values of the jobs that succeeded, if any did. If it fails, no file is written.
    """
    paths = find_files(args.inputs) if plan is None else list(plan.targets)
    if not paths:
        report(f"error: no bitcode, text or container files in {', '.join(args.inputs)}")
        return 1
    jobs = 1 if "-" in paths else args.jobs  # Workers have no standard input.
    progress, failures = Progress(len(paths)), 0
    values = []
    with ExitStack() as stack:
        if plan is not None:
            stack.enter_context(plan.outputs)
        stack.callback(progress.clear)
        collect = partial(_collect, job, jobs != 1 and len(paths) > 1)
        outcomes = stack.enter_context(closing(map_files(collect, paths, jobs=jobs, hurried=True)))
        for done, outcome in enumerate(outcomes, 1):
            if isinstance(outcome.error, UsageError):
                raise outcome.error
            result = outcome.value or Report("", (describe(outcome.error or Exception(), outcome.path),), True)
            if plan is not None:
                result = _write_files(result, outcome.path, plan, finish is not None)
            if result.messages or result.output:
                progress.clear()
            for message in result.messages:
                report(message)
            if result.output:
                print_result(result.output)
            failures += result.failed
            if finish and not result.failed:
                values.append(result.value)
            progress.show(done)
        if finish and values:
            progress.clear()
            finish(values)
    if is_batch(args):
        report(f"{len(paths)} file{'s' * (len(paths) != 1)}: {len(paths) - failures} succeeded, {failures} failed")
    return 1 if failures else 0
