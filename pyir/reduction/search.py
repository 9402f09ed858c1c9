"""Testing candidates, several at once. Only the test's answers decide which are accepted, and never their timing."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from ..errors import Refusal
from .passes import SWEEPS
from .schedule import Attempt, attempts
from .versions import Version

_SWEEP_RATIO = 3  # Sweep each time the module has shrunk by this factor...
_SWEEP_BYTES = 1 << 16  # ...while it is large enough for that to save time.
_FAILURES_BEFORE_DOUBT = 6
_SLOW_SECONDS = 0.1  # For making one candidate.


class Progress(NamedTuple):
    """The smallest interesting file so far: its `data`, and how many `functions` and `instructions` it defines.

    `step` names what was last reduced, and is "" for the input. `tests` counts the tests that have been started.
    """

    data: bytes
    functions: int
    instructions: int
    step: str
    tests: int


class Search:
    def __init__(
        self,
        first: Version,
        test: Callable[[bytes], bool],
        jobs: int,
        on_progress: Callable[[Progress], object] | None,
        thorough: bool,
    ) -> None:
        if jobs < 1:
            raise ValueError(f"jobs must be at least 1, not {jobs}")
        self._best = self._input = first
        self._test = test
        self._jobs = jobs
        self._on_progress = on_progress
        self._thorough = thorough
        self._pool = ThreadPoolExecutor(jobs)
        self._verdicts: dict[bytes, Future[bool]] = {}
        self._running: set[Future[bool]] = set()
        self._accepted: set[bytes] = set()  # None is taken again, so edits that undo each other cannot loop.
        self._swept_at = first.instructions
        self._failures = 0

    def run(self, cancel: Callable[[], object] | None) -> Version:
        try:
            if not self._start_test(self._input).result():
                raise Refusal("the test does not find the input interesting", path=self._input.name)
            self._accept(self._input, "")
            last = None
            while (last := self._try(attempts(self._best, last, self._thorough))) is not None:
                self._sweep()
            self._check_rewriting()
            return self._best
        finally:
            if cancel is not None:
                cancel()
            self._pool.shutdown(cancel_futures=True)

    def _sweep(self) -> None:
        if len(self._best.bitcode) > _SWEEP_BYTES and self._best.instructions < self._swept_at // _SWEEP_RATIO:
            for step in SWEEPS:
                if count := self._best.count(step):
                    self._try(iter([Attempt(step, 0, count)]))
            self._swept_at = self._best.instructions

    def _check_rewriting(self) -> None:
        """If nothing has passed yet, perhaps nothing that pyir writes can. Finding out costs a test at full size."""
        if self._best is not self._input:
            return
        same = self._input.rewritten()
        if not self._start_test(same).result():
            raise Refusal(
                "the input is interesting, but not once pyir has written the same module again",
                path=self._input.name,
                note="the test is flaky, or it depends on comments, on the order of uses or on how the file is encoded;"
                f" candidates are written for LLVM {self._input.dialect}, so if the test runs an older one on text,"
                " name that release as the dialect",
            )

    def _try(self, remaining: Iterator[Attempt]) -> Attempt | None:
        """Accepts the first that passes. Later ones are tested meanwhile, in case it does not."""
        base, upcoming = self._best, next(remaining, None)
        waiting: deque[tuple[Attempt, Version, Future[bool]]] = deque()
        while waiting or upcoming is not None:
            self._collect()
            if waiting and waiting[0][2].done():
                attempt, candidate, verdict = waiting.popleft()
                if verdict.result():
                    self._accept(candidate, attempt.step.name)
                    return attempt
                self._failures += 1
                if self._failures == _FAILURES_BEFORE_DOUBT:
                    self._check_rewriting()
            elif upcoming is not None and self._may_start(verdict for _, _, verdict in waiting):
                started = time.monotonic()
                made = base.edited(upcoming.step, upcoming.start, upcoming.end)
                if made is not None and made.digest not in self._accepted:
                    waiting.append((upcoming, made, self._start_test(made)))
                    if (seconds := time.monotonic() - started) > _SLOW_SECONDS:
                        wait([waiting[0][2]], seconds / 2)  # A quick test may show that the next one is not needed.
                upcoming = next(remaining, None)
            else:
                wait(self._running, return_when=FIRST_COMPLETED)
        return None

    def _may_start(self, waiting: Iterable[Future[bool]]) -> bool:
        """Nothing after a success can matter. The bound on those that wait is a bound on memory."""
        passed = [verdict.done() and verdict.result() for verdict in waiting]
        return len(self._running) < self._jobs and len(passed) < 4 * self._jobs and not any(passed)

    def _collect(self) -> None:
        for verdict in [each for each in self._running if each.done()]:
            self._running.remove(verdict)
            verdict.result()  # It raises what the test raised, even if the answer is no longer needed.

    def _start_test(self, candidate: Version) -> Future[bool]:
        verdict = self._verdicts.get(candidate.digest)
        if verdict is None:
            if self._jobs == 1:  # In the caller's thread, where Ctrl-C reaches it.
                verdict = Future()
                verdict.set_result(self._ask(candidate.data))
            else:
                verdict = self._pool.submit(self._ask, candidate.data)
            self._verdicts[candidate.digest] = verdict
            self._running.add(verdict)
        return verdict

    def _ask(self, data: bytes) -> bool:
        return bool(self._test(data))

    def _accept(self, version: Version, step: str) -> None:
        self._best = version
        self._accepted.add(version.digest)
        if self._on_progress is not None:
            self._on_progress(
                Progress(version.data, version.functions, version.instructions, step, len(self._verdicts))
            )
