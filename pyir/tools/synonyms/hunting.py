"""Fuzzing a compiler: hand out the trials, and save, group and finish what they find."""

from __future__ import annotations

import math
import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from threading import Event
from typing import Any, NamedTuple

from ... import files
from ...errors import Error, warn
from ...ir import Module
from ...running import Limits, Signature, default_memory
from ...running.commands import find_program
from ...running.pool import Pool
from ...spec.releases import DEFAULT
from ...writing import write_atomically
from .findings import finish, recognise, steps_left, write_first_report
from .log import digest
from .seeds import DEFAULT_FEATURES
from .state import Record, State
from .trials import Bench, Sighting, Subject

_TRIES_OF_A_FLAKY_FAILURE = 3
_GONE = Signature("output", detail="the command no longer fails on this variant")

# A job for a worker, and what to do with its result.
_Task = tuple[Callable[[Event], Any], Callable[[Any], None]]


class Finding(NamedTuple):
    """A variant of `input`, made from `seed`, on which the command behaved differently.

    `kind` is "output", "status", "crash", "timeout" or "memory". `folder` holds the report, the logs, the variants and
    their output. If the command fails on the input itself, `steps` is 0.
    """

    input: str
    seed: int
    kind: str
    steps: int
    folder: str


class Group(NamedTuple):
    """The findings that have one `signature`. `size` counts them, and `folders` hold those that were saved.

    `is_finished` is false if a later hunt has yet to make one of them small.
    """

    signature: str
    size: int
    folders: list[str]
    is_finished: bool


@dataclass
class Hunt:
    """A search for variants of a module on which a command, such as a compiler, behaves differently.

    `command` gets a module's path as its last argument; its exit code and standard output are compared. `folder` keeps
    the findings, and which seeds are done, so that a later hunt goes on from there.

    One run may take `timeout` seconds and `memory` bytes, where 0 is the default and None is no limit. `families` and
    `donors` are as for `fuzz`, but by default they vary with the seed. `features` are as for `make_program`.
    `variants_tried` and `found` count the work of this object, with repeated findings.
    """

    command: Sequence[str]
    folder: str
    steps: int = 200
    timeout: float = 60
    jobs: int = 1
    memory: int | None = 0
    families: Sequence[str] | None = None
    donors: Sequence[Module] = ()
    features: Sequence[str] = DEFAULT_FEATURES
    variants_tried: int = field(default=0, init=False)
    found: int = field(default=0, init=False)
    _records: list[Record] = field(default_factory=list, init=False, repr=False)

    @property
    def groups(self) -> list[Group]:
        """The folder's findings by signature, those of earlier hunts included, once `run` has begun."""
        members: dict[str, list[Record]] = {}
        for record in self._records:
            members.setdefault(record.group, []).append(record)
        return [
            Group(
                signature,
                sum(1 + each.repeats for each in records),
                [os.path.join(self.folder, each.folder) for each in records],
                all(each.is_finished for each in records),
            )
            for signature, records in members.items()
        ]

    def run(
        self,
        inputs: Sequence[tuple[bytes, str]] = (),
        *,
        first_seed: int = 0,
        runs: int | None = None,
        seconds: float | None = None,
        findings: int | None = None,
        release: int = DEFAULT,
        on_progress: Callable[[], object] | None = None,
    ) -> Generator[Finding, None, None]:
        """Tries each seed on each (contents, name), until it has done `runs` seeds, `seconds` or `findings`.

        With no inputs, it makes a program for LLVM `release` from each seed. It yields each finding that gets a folder,
        when that is finished or the time is up.
        """
        seeds = count(first_seed) if runs is None else range(first_seed, first_seed + runs)
        with Pool(self.jobs) as pool:
            search = _Search(self, pool, seconds, findings, on_progress)
            self._records = search.state.records
            yield from search.run(inputs, seeds, release)
        for record in search.unfinished:
            record.steps = steps_left(Path(self.folder, record.folder), record)
            yield search.finding(record)


def _pick(donors: list[bytes], seed: int) -> bytes | None:
    return donors[int(Random(f"donor {seed}").random() * len(donors))] if donors else None


class _Search:
    """One call of `Hunt.run`."""

    def __init__(
        self, hunt: Hunt, pool: Pool, seconds: float | None, most: int | None, on_progress: Callable[[], object] | None
    ) -> None:
        self.hunt, self.pool, self.on_progress = hunt, pool, on_progress
        self.deadline = math.inf if seconds is None else time.monotonic() + seconds
        self.enough = hunt.found + most if most else math.inf
        command = [os.fspath(word) for word in hunt.command]
        families = None if hunt.families is None else sorted(hunt.families)
        find_program(command[0])
        limits = Limits(hunt.timeout, default_memory(hunt.jobs) if hunt.memory == 0 else hunt.memory)
        self.bench = Bench(command, limits, hunt.steps, families, tuple(hunt.features))
        self.state = State(hunt.folder, {"command": command, "steps": hunt.steps, "families": families})
        self.urgent: deque[_Task] = deque()
        self.unfinished: list[Record] = []
        self.finished: deque[Record] = deque()

    def run(self, inputs: Sequence[tuple[bytes, str]], seeds: Iterable[int], release: int) -> Iterator[Finding]:
        bench, donors = self.bench, [files.encode(each, "bitcode") for each in self.hunt.donors]
        distinct = list({digest(data): (data, name) for data, name in reversed(inputs)}.values())[::-1]
        jobs: list[Callable[[Event], Any]] = [partial(bench.examine, *each) for each in distinct]
        jobs = jobs or [partial(bench.examine_own, release)]
        results: dict[int, Any] = {}
        yield from self._work((job, partial(results.__setitem__, index)) for index, job in enumerate(jobs))
        if len(results) < len(jobs):
            warn("the time was up before the command had been tried on every original")
        elif inputs and not any(results.values()):
            raise Error("no input can be compared with its variants")
        os.makedirs(self.hunt.folder, exist_ok=True)
        for record in self.state.records:
            if not record.is_finished:
                self._finish(record, counts=True)
        yield from self._work(self._strays())
        examined = [results[index] for index in sorted(results)]
        for sighting in examined:
            if isinstance(sighting, Sighting):
                self._on_failed_original(sighting)
        subjects = [each for each in examined if isinstance(each, Subject)]
        if inputs or not examined:
            yield from self._work(self._variants(subjects, seeds, donors))
        else:
            yield from self._work(self._own_programs(release, examined[0], seeds, donors))

    def _work(self, tasks: Iterator[_Task]) -> Iterator[Finding]:
        """Does the tasks, and before them any that become urgent."""
        running: dict[Future[Any], Callable[[Any], None]] = {}
        while time.monotonic() < self.deadline and (self.hunt.found < self.enough or self.unfinished):
            while len(running) < self.hunt.jobs:
                more = self.hunt.found < self.enough
                if (task := self.urgent.popleft() if self.urgent else next(tasks, None) if more else None) is None:
                    break
                running[self.pool.submit(task[0])] = task[1]
            if not running:
                break
            for future in wait(running, timeout=0.1, return_when=FIRST_COMPLETED).done:
                running.pop(future)(future.result())
            while self.finished:
                yield self.finding(self.finished.popleft())
            if self.on_progress:
                self.on_progress()

    def _variants(self, subjects: list[Subject], seeds: Iterable[int], donors: list[bytes]) -> Iterator[_Task]:
        keys = [digest(each.data) for each in subjects]
        by_key = [subject.data for _, subject in sorted(zip(keys, subjects))]
        for seed in seeds if subjects else ():
            for key, subject in zip(keys, subjects):
                if seed not in self.state.done[key]:
                    donor = _pick(donors or [each for each in by_key if each is not subject.data], seed)
                    yield partial(self.bench.try_variant, subject, donor, seed), partial(self._on_trial, key, seed)

    def _own_programs(self, release: int, compares: bool, seeds: Iterable[int], donors: list[bytes]) -> Iterator[_Task]:
        changes = sorted({*self.bench.features} ^ {*DEFAULT_FEATURES})
        key = " ".join([f"llvm-{release}", *changes])
        for seed in seeds:
            if seed not in self.state.done[key]:
                job = partial(self.bench.try_own, release, compares, _pick(donors, seed), seed)
                yield job, partial(self._on_trial, key, seed)

    def _strays(self) -> Iterator[_Task]:
        known = {record.folder for record in self.state.records}
        for log in sorted(Path(self.hunt.folder).glob("*/log.json")):
            if log.parent.name not in known:
                yield partial(recognise, self.bench, log.parent), partial(self._on_stray, log.parent.name)

    def _on_stray(self, name: str, sighting: Sighting | None) -> None:
        if sighting is None:
            warn(f"{os.path.join(self.hunt.folder, name)}: {_GONE.detail}")
            self.state.records.append(Record(name, name, None, _GONE, False, 0, _GONE.detail, 0, True, True, True))
        else:
            done = self.state.done[sighting.digest]
            record = self._add_record(name, sighting)
            record.is_shrunk = sighting.seed is not None and sighting.seed in done
            if sighting.seed is not None:
                done.add(sighting.seed)
            self._finish(record, counts=not record.is_shrunk)
        self.state.save()

    def _on_failed_original(self, sighting: Sighting) -> None:
        if sighting.digest in self.state.failed and self._like(sighting.signature):
            warn(f"{sighting.input}: skipped, since the original is a finding already")
        elif self.hunt.found < self.enough:
            self.state.failed = sorted({*self.state.failed, sighting.digest})
            self._on_sighting(sighting)
            self.state.save()

    def _on_trial(self, key: str, seed: int, sighting: Sighting | None) -> None:
        if self.hunt.found < self.enough:
            if sighting:
                self._on_sighting(sighting)
            self.hunt.variants_tried += 1
            self.state.done[key].add(seed)
            self.state.save()

    def _like(self, signature: Signature) -> list[Record]:
        return [each for each in self.state.records if each.in_compiler and each.signature == signature]

    def _on_sighting(self, sighting: Sighting) -> None:
        earlier = self._like(sighting.signature) if sighting.in_compiler else []
        if len(earlier) >= _TRIES_OF_A_FLAKY_FAILURE or not all(each.is_flaky for each in earlier):
            earlier[0].repeats += 1
            self.hunt.found += 1
            return
        stem = "".join(char if char.isalnum() or char in "-_" else "_" for char in os.path.basename(sighting.input))
        stem = f"{stem[:60]}-{sighting.digest[7:15]}-{'original' if sighting.seed is None else sighting.seed}"
        names = (f"{stem}.{number}" if number > 1 else stem for number in count(1))
        folder = next(path for name in names if not os.path.lexists(path := Path(self.hunt.folder, name)))
        folder.mkdir()
        for name, contents in sighting.files.items():
            write_atomically(folder / name, contents)
        self._finish(self._add_record(folder.name, sighting), counts=True)

    def _add_record(self, name: str, sighting: Sighting) -> Record:
        signature = sighting.signature
        record = Record(
            name, sighting.input, sighting.seed, signature, sighting.in_compiler, sighting.steps, str(signature)
        )
        write_first_report(self.bench, Path(self.hunt.folder, name), record)
        self.state.records.append(record)
        return record

    def _finish(self, record: Record, counts: bool) -> None:
        def on_finished(result: Record) -> None:
            vars(record).update(vars(result), repeats=record.repeats)
            self.state.save()
            if counts:
                self.unfinished.remove(record)
                self.finished.append(record)

        if counts:
            self.hunt.found += 1
            self.unfinished.append(record)
        reduces = next((each for each in self._like(record.signature) if not each.is_flaky), None) is record
        job = partial(finish, self.bench, Path(self.hunt.folder, record.folder), record, reduces)
        self.urgent.append((job, on_finished))

    def finding(self, record: Record) -> Finding:
        folder = os.path.join(self.hunt.folder, record.folder)
        return Finding(record.input, record.seed or 0, record.signature.kind, record.steps, folder)
