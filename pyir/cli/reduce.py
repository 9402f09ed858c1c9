"""Cuts a module down to what a test needs, as llvm-reduce does, for any release.

TEST runs with no shell, and gets a candidate's path as its last argument. Each candidate is valid, and has the
dialect and the format of FILE. Exit code 0 means still interesting.

examples:
  pyir reduce app.bc -o small.ll -- ./still-miscompiles.sh
  pyir reduce app.bc -o small.ll --same-failure -- llc -O2 -o /dev/null
"""

from __future__ import annotations

import argparse
import itertools
import os
import time
from bisect import bisect_left

from .. import files
from ..batches import core_count
from ..errors import Error, warn
from ..reduction import Progress, reduce_file
from ..reduction.versions import encode_bare
from ..running.commands import suffix_of
from ..spec.releases import DIALECTS
from .common import add_input, count, read_input, report
from .outputs import Outputs, is_stdout
from .running import Test, add_test_options, files_of_test

TRAILING = "TEST"
_SECONDS_BETWEEN_LINES = 1
_MANY_INSTRUCTIONS = 100
_BYTES_OF_HISTORY = 64 << 20
_LAST_TESTS, _TESTS_TO_BE_STEADY = 3, 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_input(parser)
    meaning = "text if .ll, else bitcode; rewritten at each advance (default: text on standard output)"
    add("-o", "--output", metavar="OUT", default="-", help=meaning)
    add("-j", "--jobs", metavar="N", type=count, default=0, help="tests to run at once (default: one per core)")
    add("--dialect", metavar="N", type=int, choices=DIALECTS, help="the LLVM release of text (default: inferred)")
    add("--thorough", action="store_true", help="try every part, even while the module is large")
    add("-q", "--quiet", action="store_true", help="show no progress")
    add_test_options(parser)


class _Result:
    """Keeps the output at the best so far."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._outputs = Outputs([args.input, *files_of_test(args)])
        self.target = self._outputs.claim_for(args.input, args.output)
        self._is_stream = is_stdout(self.target) or (os.path.exists(self.target) and not os.path.isfile(self.target))
        self._format: files.Format = "text" if self.target == "-" else files.format_of(self.target)
        self._is_quiet, self._next_line = args.quiet, 0.0
        self._dialect = args.dialect
        self.steps: list[Progress] = []  # The first, and the latest.

    def advance(self, progress: Progress) -> None:
        self.steps.append(progress)
        while sum(len(each.data) for each in self.steps[1:-1]) > _BYTES_OF_HISTORY:
            del self.steps[1]
        if self._dialect is None and not files.is_bitcode(progress.data) and self._format != "text":
            self._dialect = files.loads(progress.data).dialect  # Less text could be taken for another release.
        if not self._is_stream:
            self.write(self.target, self.converted(progress.data))
        if not self._is_quiet and time.monotonic() >= self._next_line:
            self._next_line = time.monotonic() + _SECONDS_BETWEEN_LINES
            report(f"{progress.step or 'input'}: {_size(progress)}")

    def converted(self, data: bytes) -> bytes:
        if files.is_bitcode(data) == (self._format == "bitcode"):
            return data
        return encode_bare(files.loads(data, dialect=self._dialect), self._format)

    def write(self, target: str, data: bytes) -> None:
        with self._outputs:
            self._outputs.write(target, data, binary=files.is_bitcode(data))

    def flush(self) -> None:
        if self._is_stream and self.steps:
            self.write(self.target, self.converted(self.steps[-1].data))

    def keep_beside(self, data: bytes) -> str:
        """Writes it as it was tested, and gives the free name that it took."""
        stem = "reduced" if self._is_stream else os.path.splitext(self.target)[0]
        names = (f"{stem}{f'.{number}' if number else ''}{suffix_of(data)}" for number in itertools.count())
        name = next(each for each in names if not os.path.lexists(each))
        self.write(name, data)
        return name


def _size(progress: Progress) -> str:
    counts = {"function": progress.functions, "instruction": progress.instructions, "byte": len(progress.data)}
    return ", ".join(f"{number:,} {noun}{'s' * (number != 1)}" for noun, number in counts.items())


def _passes(test: Test, data: bytes, times: int) -> bool:
    return all(test(data) for _ in range(times))


def _advice_on_chance(result: _Result, test: Test) -> str:
    """One lucky run lets in a program that depends on chance, and all later ones do too. It keeps the one before."""
    steps = result.steps
    unsteady = bisect_left(
        steps, True, 1, max(1, len(steps) - 1), key=lambda each: not _passes(test, each.data, _TESTS_TO_BE_STEADY)
    )
    advice = "it is flaky, or the program has come to depend on chance, as on an address or on unset memory"
    if unsteady == 1:
        return f"{advice}; let the test try several times"
    steady = steps[unsteady - 1]
    return (
        f"{advice}; {result.keep_beside(steady.data)} ({_size(steady)}) passed {_TESTS_TO_BE_STEADY} more times,"
        " so go on from that, with a test that must succeed several times"
    )


def run(args: argparse.Namespace) -> int:
    result, jobs = _Result(args), args.jobs or core_count()
    data, name = read_input(args.input)
    test = Test(args, jobs)

    def reduce() -> bytes:
        options = {"name": name, "jobs": jobs, "dialect": args.dialect, "thorough": args.thorough}
        small = reduce_file(data, test, on_progress=result.advance, cancel=test.stop.set, **options)
        test.stop.clear()
        return small

    try:
        small = test.settle(reduce, lambda small: small)
    except KeyboardInterrupt:
        if result.steps:
            report(f"interrupted; the best so far has {_size(result.steps[-1])}")
        raise
    finally:
        result.flush()
    if not _passes(test, small, _LAST_TESTS):
        note = _advice_on_chance(result, test)
        raise Error("the test accepted the result once, and has now refused it", path=name, note=note)
    if result.target != os.devnull and (converted := result.converted(small)) != small and not test(converted):
        format = "bitcode" if files.is_bitcode(small) else "text"
        warn(f"the test accepts the result only as {format}, so that is kept too, in {result.keep_beside(small)}")
    module = files.loads(small, dialect=args.dialect)
    if not any(module.globals) and not (
        module.named_metadata or module.asm or module.triple or str(module.data_layout)
    ):
        warn("the test accepts even an empty module; check that it reads the file whose path is its last argument")
    if not args.quiet:
        report(f"reduced to {_size(result.steps[-1])}, from {_size(result.steps[0])}")
        if result.steps[-1].instructions > _MANY_INSTRUCTIONS and not args.thorough:
            report("note: in so large a module not every part is tried; --thorough tries them all")
    return 0
