"""Fuzzing a compiler: make variants, compare how they behave, and shrink and save each that differs."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import count
from threading import Event
from typing import NamedTuple

from ... import files
from ...errors import Error, Refusal, warn
from ...ir import Module
from ...writing import write_atomically
from .fuzzer import fuzz
from .log import Log, Steps, digest, read_json
from .running import Behaviour, Stopped, encode_like, run_on, suffix_of
from .shrinking import shrink

FORMAT_VERSION = 1


def load_valid(data: bytes, name: str) -> Module:
    """A variant of an invalid module would prove nothing."""
    from ...analysis.verify import verify

    module = files.loads(data, name=name)
    if faults := verify(module):
        raise Refusal(f"the module is invalid, so it has no synonyms\n{faults[0]}", path=name)
    return module


class Finding(NamedTuple):
    """A variant of `input`, made from `seed`, on which the command behaved differently.

    `kind` is "output", "status", "crash" or "timeout". `folder` holds the logs, the variants and their output.
    """

    input: str
    seed: int
    kind: str
    steps: int
    folder: str


class _Subject(NamedTuple):
    name: str
    data: bytes
    digest: str
    expected: Behaviour

    def load(self) -> Module:
        return files.loads(self.data, name=self.name)


def _difference(expected: Behaviour, actual: Behaviour) -> str | None:
    if actual.status == expected.status:
        return None if actual.output == expected.output else "output"
    return "timeout" if actual.status is None else "crash" if actual.status < 0 else "status"


@dataclass
class Hunt:
    """A search for variants of a module on which a command, such as a compiler, behaves differently.

    `command` gets a module's path as its last argument; its exit code and standard output are compared. `folder` keeps
    the findings, and which seeds are done, so that a later hunt goes on from there.
    """

    command: Sequence[str]
    folder: str
    steps: int = 200
    timeout: float = 60
    jobs: int = 1
    variants_tried: int = field(default=0, init=False)
    _stop: Event = field(default_factory=Event, init=False, repr=False)

    def run(
        self,
        inputs: Sequence[tuple[bytes, str]],
        *,
        first_seed: int = 0,
        runs: int | None = None,
        seconds: float | None = None,
        on_progress: Callable[[], object] | None = None,
    ) -> Generator[Finding, None, None]:
        """Tries each seed on each (contents, name), for `runs` seeds or `seconds` if either is given."""
        deadline = None if seconds is None else time.monotonic() + seconds
        self._stop.clear()
        subjects = [subject for data, name in inputs if (subject := self._subject(data, name))]
        if not subjects:
            raise Error("no input can be compared with its variants")
        os.makedirs(self.folder, exist_ok=True)
        done = self._read_state()
        seeds = count(first_seed) if runs is None else range(first_seed, first_seed + runs)
        trials = (
            (each, seed) for seed in seeds for each in subjects if seed not in done.setdefault(each.digest, set())
        )
        running: dict[Future[Finding | None], tuple[_Subject, int]] = {}
        with ThreadPoolExecutor(self.jobs) as pool:
            try:
                while deadline is None or time.monotonic() < deadline:
                    for _, trial in zip(range(self.jobs - len(running)), trials):
                        running[pool.submit(self._try, *trial)] = trial
                    if not running:
                        break
                    for future in wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done:
                        subject, seed = running.pop(future)
                        finding = future.result()
                        done[subject.digest].add(seed)
                        self._write_state(done)
                        self.variants_tried += 1
                        if finding:
                            yield finding
                    if on_progress:
                        on_progress()
            finally:
                self._stop.set()

    def _behaviour(self, data: bytes) -> Behaviour:
        return run_on(self.command, data, self.timeout, self._stop)

    def _subject(self, data: bytes, name: str) -> _Subject | None:
        original = encode_like(load_valid(data, name), data)
        expected = self._behaviour(original)
        if expected.status is None:
            warn(f"{name}: skipped, since the command took more than {self.timeout:g} seconds on the original")
        elif _difference(expected, self._behaviour(original)):
            warn(f"{name}: skipped, since the command behaves differently on two runs of the original")
        else:
            if expected.status:
                said = expected.messages.decode(errors="replace").strip()[-300:]
                warn(f"{name}: the command exits with {expected.status} on the original{': ' if said else ''}{said}")
            return _Subject(name, data, digest(data), expected)
        return None

    def _try(self, subject: _Subject, seed: int) -> Finding | None:
        module = subject.load()
        steps = tuple(fuzz(module, seed, self.steps))
        variant = encode_like(module, subject.data)
        actual = self._behaviour(variant)
        kind = _difference(subject.expected, actual)
        if kind is None:
            return None
        stem = "".join(char if char.isalnum() or char in "-_" else "_" for char in os.path.basename(subject.name))
        folder = os.path.join(self.folder, f"{stem[:60]}-{subject.digest[7:15]}-{seed}")
        os.makedirs(folder, exist_ok=True)

        def save(name: str, contents: bytes) -> None:
            write_atomically(os.path.join(folder, name), contents)

        def still_differs(candidate: Module) -> bool:
            encoded = encode_like(candidate, subject.data)
            behaviour = self._behaviour(encoded)
            if behaviour.status != actual.status or not _difference(subject.expected, behaviour):
                return False
            save(f"small{suffix}", encoded)
            return True

        def save_small(small: Steps) -> None:
            save("small.json", Log(subject.digest, small, seed).dumps())

        suffix = suffix_of(variant)
        save("original" + os.path.splitext(subject.name)[1], subject.data)
        save(f"variant{suffix}", variant)
        save("log.json", Log(subject.digest, steps, seed).dumps())
        save("expected.txt", subject.expected.output)
        save("actual.txt", actual.output)
        save("messages.txt", actual.messages)
        try:
            steps = shrink(subject.load, steps, still_differs, on_progress=save_small)
        except Refusal:
            warn(f"{folder}: the variant did not misbehave a second time, so its log is not shrunk")
        except Stopped:
            warn(f"{folder}: a difference is saved, but the hunt ended while shrinking it; run it again to finish")
            raise
        save_small(steps)
        return Finding(subject.name, seed, kind, len(steps), folder)

    def _settings(self) -> dict[str, object]:
        return {"format_version": FORMAT_VERSION, "command": list(self.command), "steps": self.steps}

    def _read_state(self) -> dict[str, set[int]]:
        path = os.path.join(self.folder, "state.json")
        if not os.path.exists(path):
            return {}
        state = read_json(files.read_source(path)[0], path, "the state of a hunt", FORMAT_VERSION)
        if any(state.get(key) != value for key, value in self._settings().items()):
            raise Error("this folder holds a hunt with another command or number of steps", path=path)
        try:
            return {key: {seed for span in spans for seed in range(*span)} for key, spans in state["done"].items()}
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Error("'done' must give ranges of seeds for each input", path=path) from None

    def _write_state(self, done: dict[str, set[int]]) -> None:
        spans = {
            key: list(
                zip(sorted(n for n in seeds if n - 1 not in seeds), sorted(n + 1 for n in seeds if n + 1 not in seeds))
            )
            for key, seeds in done.items()
        }
        write_atomically(
            os.path.join(self.folder, "state.json"), json.dumps({**self._settings(), "done": spans}).encode()
        )
