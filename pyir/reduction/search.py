"""Which candidates are tried, and in what order. Only the test's answers decide that, and never their timing."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import cycle
from typing import NamedTuple

from ..errors import Refusal
from .passes import PASSES, SWEEPS, Pass
from .versions import Version

# Each test reads the whole module, so trying every part of a large one is quadratic. Chunks of one size are only
# sampled once the failures in a row have come to this many bytes of bitcode.
_PATIENCE_BYTES = 32 << 20
_LEAST_PATIENCE = 8
_SWEEP_RATIO = 3  # Sweep each time the module has shrunk by this factor...
_SWEEP_BYTES = 1 << 16  # ...while it is large enough for that to save time.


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
        self._swept_at = len(first.bitcode)

    def run(self, cancel: Callable[[], object] | None) -> Version:
        try:
            if not self._start_test(self._input).result():
                raise Refusal("the test does not find the input interesting", path=self._input.name)
            self._accept(self._input, "")
            idle = 0
            for step in cycle(PASSES):
                before = self._best
                self._run_pass(step)
                idle = idle + 1 if self._best is before else 0
                if idle == len(PASSES):
                    break
            self._check_rewriting()
            return self._best
        finally:
            if cancel is not None:
                cancel()
            self._pool.shutdown(cancel_futures=True)

    def _run_pass(self, step: Pass) -> None:
        """Tries to be rid of all the parts at once, then of halves, and so on down to single ones."""
        count = self._best.count(step)
        if count == 0 or self._try(step, [(0, count)]) is not None:
            return
        size = count
        while size > 1 and (count := self._best.count(step)) > 1:
            size = 1 if count == 3 else (min(size, count) + 1) // 2
            # From the end, so that users go before what they use, and the parts still to come keep their numbers.
            end = count
            while (start := self._try(step, self._chunks(end, size))) is not None:
                self._sweep()
                end = min(start, self._best.count(step))
            if count > 2 * size:
                self._check_rewriting()

    def _chunks(self, end: int, size: int) -> Iterator[tuple[int, int]]:
        ends = range(end, 0, -size)
        patience = len(ends) if self._thorough else max(_LEAST_PATIENCE, _PATIENCE_BYTES // len(self._best.bitcode))
        near, far = ends[:patience], ends[patience:]
        for each in (*near, *far[:: len(far) // max(patience, 1) + 1]):
            yield max(0, each - size), each

    def _sweep(self) -> None:
        if _SWEEP_BYTES < len(self._best.bitcode) < self._swept_at // _SWEEP_RATIO:
            for step in SWEEPS:
                if count := self._best.count(step):
                    self._try(step, [(0, count)])
            self._swept_at = len(self._best.bitcode)

    def _check_rewriting(self) -> None:
        """If nothing has passed yet, perhaps nothing that pyir writes can. Finding out costs a test at full size."""
        if self._best is not self._input or (same := self._input.rewritten()).digest == self._input.digest:
            return
        if not self._start_test(same).result():
            raise Refusal(
                "the input is interesting, but not once pyir has written the same module again",
                path=self._input.name,
                note="the test is flaky, or it depends on comments, on the order of uses or on how the file is encoded;"
                " if it runs an older LLVM than the text suggests, name that release as the dialect",
            )
        self._accept(same, "encoding")

    def _try(self, step: Pass, chunks: Iterable[tuple[int, int]]) -> int | None:
        """Accepts the first chunk that can go, and gives its start. Later ones are tested meanwhile, in case not."""
        waiting: deque[tuple[int, Version, Future[bool]]] = deque()
        remaining: Iterator[tuple[int, int]] | None = iter(chunks)
        while waiting or remaining is not None:
            self._collect()
            if waiting and waiting[0][2].done():
                start, candidate, verdict = waiting.popleft()
                if verdict.result():
                    self._accept(candidate, step.name)
                    return start
            elif remaining is not None and self._may_start(verdict for _, _, verdict in waiting):
                if (chunk := next(remaining, None)) is None:
                    remaining = None
                elif (made := self._best.edited(step, *chunk)) and made.digest not in self._accepted:
                    waiting.append((chunk[0], made, self._start_test(made)))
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
