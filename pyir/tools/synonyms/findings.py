"""The work on a saved finding: shrinking its log, reducing its module, and writing its report.

All of it starts from the finding's folder, so that a later hunt can finish what an earlier one began.
"""

from __future__ import annotations

import os
import time
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import TypeVar

from ... import files
from ...errors import Error, Refusal, warn
from ...ir import Module
from ...reduction import Progress, reduce_file
from ...reduction.versions import encode_bare
from ...running import Behaviour, SameFailure, run_on
from ...running.commands import suffix_of
from ...running.failures import EXHAUSTION, limits_after
from ...writing import write_atomically
from . import probes
from .log import Log, Steps, digest, replay
from .probes import encode_like
from .reports import make_report
from .seeds import cut_program, operations_in
from .shrinking import shrink_further
from .state import Record
from .trials import Bench, Sighting, Subject

_T = TypeVar("_T")
_SECONDS_FOR_EXHAUSTION = 300  # Each candidate that is kept costs a run up to the limit.


class _OutOfTime(Exception):
    pass


def _find(folder: Path, stem: str) -> Path | None:
    """Bitcode comes before its copy as text."""
    return min((each for each in folder.iterdir() if each.stem == stem and each.suffix != ".json"), default=None)


def _original(folder: Path) -> Path:
    if (found := _find(folder, "original")) is None:
        raise Error("the finding has lost its original", path=str(folder), note="delete the folder to forget it")
    return found


def _read_log(path: Path) -> Log:
    return Log.loads(path.read_bytes(), name=str(path))


def _remembering(test: Callable[[bytes], bool], last: bytes) -> Callable[[bytes], bool]:
    """Each search begins by testing where the one before it ended, and must not give up if a failure is flaky."""
    known = {digest(last)}

    def fails(data: bytes) -> bool:
        if (key := digest(data)) not in known and test(data):
            known.add(key)
        return key in known

    return fails


def steps_left(folder: Path, record: Record) -> int:
    return len(_read_log(folder / "small.json").transformations) if (folder / "small.json").exists() else record.steps


def write_first_report(bench: Bench, folder: Path, record: Record) -> None:
    file, messages = _find(folder, "variant") or _original(folder), folder / "messages.txt"
    run = Behaviour(None, b"", messages.read_bytes() if messages.exists() else b"")
    write_atomically(folder / "report.md", make_report(record, bench.command, bench.limits, file.name, None, run))


def recognise(bench: Bench, folder: Path, stop: Event) -> Sighting | None:
    """The failure in a folder that the state does not list, as those of version 1 are not."""
    log, original, variant = _read_log(folder / "log.json"), _original(folder), _find(folder, "variant")
    if variant is None:
        return None
    data = original.read_bytes()
    subject = Subject(str(original), data, bench.run(encode_like(files.loads(data), data), stop))
    signature = subject.failure(bench.run(variant.read_bytes(), stop))
    if signature is None:
        return None
    in_compiler = bench.is_in_compiler(signature, variant.read_bytes(), stop)
    return Sighting(subject.name, log.input_digest, log.seed, signature, in_compiler, len(log.transformations), {})


def finish(bench: Bench, folder: Path, record: Record, reduces: bool, stop: Event) -> Record:
    """The result is the record as it is afterwards."""
    return _Work(bench, folder, replace(record), stop).finish(reduces)


class _Work:
    def __init__(self, bench: Bench, folder: Path, record: Record, stop: Event) -> None:
        self.bench, self.folder, self.record, self.stop = bench, folder, record, stop
        self.original = _original(folder)
        self.data = self.original.read_bytes()
        self.suffix = suffix_of(self.encode(self.load()))
        self.is_costly = record.signature.kind in EXHAUSTION
        self.same: SameFailure | None = None
        self.deadline = 0.0

    def load(self) -> Module:
        return files.loads(self.data, name=self.record.input)

    def encode(self, module: Module) -> bytes:
        return encode_like(module, self.data)

    def variant(self, steps: Steps) -> Module:
        module = self.load()
        replay(module, steps)
        return module

    def save(self, name: str, contents: bytes) -> None:
        write_atomically(self.folder / name, contents)

    def finish(self, reduces: bool) -> Record:
        record = self.record
        log = _read_log(self.folder / "log.json") if (self.folder / "log.json").exists() else None
        steps = log.transformations if log else ()
        file, module = (_find(self.folder, "variant") or self.original).name, self.variant(steps)
        try:
            fails = _remembering(self._make_test(start := self.encode(module), is_variant=log is not None), start)
            if log:
                small = self._shrink(log, fails)
                if small is not None:
                    file, module, record.steps = f"small{self.suffix}", self.variant(small), len(small)
                if small is not None and not record.in_compiler:
                    # The kinds of steps that it takes are all that tells one wrong result from another.
                    kinds = ", ".join(sorted({step.kind for step in small})) or "no step"
                    record.group = f"{record.signature} after {kinds}"
            if reduces and record.in_compiler and record.signature.kind != "status":
                file, module = f"reduced{self.suffix}", self._reduce(module, fails)
            elif not (log or record.in_compiler or record.seed is None) and (cut := self._cut(fails)):
                file, module = f"reduced{self.suffix}", cut
                record.group = f"{record.signature} with {', '.join(operations_in(cut)) or 'no operation'}"
        except Refusal:
            warn(f"{self.folder}: the command did not fail in the same way a second time, so nothing is made smaller")
            record.is_flaky = True
        record.is_shrunk = record.is_finished = True
        self._report(file, module)
        return record

    def _make_test(self, failing: bytes, is_variant: bool) -> Callable[[bytes], bool]:
        bench, signature = self.bench, self.record.signature
        healthy = bench.run(self.encode(self.load()), self.stop) if is_variant else None
        if healthy is None or self.is_costly or self.record.in_compiler:
            self.same = SameFailure(
                bench.command, failing, bench.limits, self.stop, signature=signature, healthy=healthy
            )
            return self.same
        subject, limits = Subject("", b"", healthy, signature.kind == "output"), limits_after(bench.limits, healthy)

        def fails(data: bytes) -> bool:
            return subject.failure(run_on(bench.command, data, limits, self.stop, for_signature=True)) == signature

        if not fails(failing):
            raise Refusal("it behaves as the original does")
        return fails

    def _search(self, history: list[_T], search: Callable[[], object], file_of: Callable[[_T], bytes]) -> _T:
        """Runs a search that adds each smaller candidate to `history`. The result is the last that really fails."""
        self.deadline = time.monotonic() + _SECONDS_FOR_EXHAUSTION
        with suppress(_OutOfTime):
            search()
        same = self.same
        if same is None or not self.is_costly or len(history) == 1 or same.confirm(file_of(history[-1])):
            return history[-1]
        return history[
            bisect_left(history, True, 1, len(history) - 1, key=lambda each: not same.confirm(file_of(each))) - 1
        ]

    def _in_time(self) -> bool:
        if self.is_costly and time.monotonic() > self.deadline:
            raise _OutOfTime
        return True

    def _shrink(self, log: Log, fails: Callable[[bytes], bool]) -> Steps | None:
        """The result is None if the folder's shrunk log must be kept, but is of another failure."""
        history = [log.transformations]

        def file_of(steps: Steps) -> bytes:
            return self.encode(self.variant(steps))

        def advance(steps: Steps) -> None:
            history.append(steps)
            self.save(f"small{self.suffix}", file_of(steps))
            self.save("small.json", Log(log.input_digest, steps, log.seed).dumps())

        if (self.folder / "small.json").exists():
            earlier = _read_log(self.folder / "small.json").transformations
            if fails(file_of(earlier)):
                history.append(earlier)
            if self.record.is_shrunk:
                return earlier if len(history) > 1 else None

        def search() -> None:
            shrink_further(self.load, history[-1], lambda each: self._in_time() and fails(self.encode(each)), advance)

        advance(small := self._search(history, search, file_of))
        return small

    def _reduce(self, module: Module, fails: Callable[[bytes], bool]) -> Module:
        history, name = [self.encode(module)], f"reduced{self.suffix}"
        if (self.folder / name).exists() and fails(earlier := (self.folder / name).read_bytes()):
            history.append(earlier)

        def load(data: bytes) -> Module:
            return files.loads(data, name=name, dialect=module.dialect)

        def is_interesting(data: bytes) -> bool:
            if not (self._in_time() and fails(data)):
                return False
            # A candidate may have undefined behaviour, and must not be kept for what it does when it runs.
            if self.record.signature.stage or not probes.has_main(candidate := load(data)):
                return True
            return fails(self.encode(probes.disarmed(candidate)))

        def advance(progress: Progress) -> None:
            history.append(progress.data)
            self.save(name, progress.data)

        def search() -> None:
            reduce_file(history[-1], is_interesting, name=name, dialect=module.dialect, on_progress=advance)

        self.save(name, best := self._search(history, search, lambda data: data))
        return load(best)

    def _cut(self, fails: Callable[[bytes], bool]) -> Module | None:
        """For a wrong result of one of the hunt's own programs. The result is None if no part of it fails alone."""
        history = [self.data]

        def is_interesting(candidate: Module) -> bool:
            if verdict := self._in_time() and fails(data := self.encode(candidate)):
                history.append(data)
            return verdict

        best = self._search(history, lambda: cut_program(self.data, is_interesting), lambda data: data)
        if best is self.data:
            return None
        self.save(f"reduced{self.suffix}", best)
        return files.loads(best)

    def _report(self, file: str, module: Module) -> None:
        bench, record, as_text = self.bench, self.record, f"{os.path.splitext(file)[0]}.ll"
        if as_text != file:
            self.save(as_text, encode_bare(module, "text"))
        text = (self.folder / as_text).read_bytes()
        if self.same and as_text != file and not record.is_flaky and self.same(text):
            file = as_text
        data = (self.folder / file).read_bytes()
        if self.is_costly and self.same:
            run = self.same.run(data)
        else:  # This once, with the symbolizer.
            record.is_flaky |= self.same is not None and not (self.same(data) and self.same(data))
            run = run_on(bench.command, data, bench.limits, self.stop)
        shown = as_text, text.decode(errors="surrogateescape")
        self.save("report.md", make_report(record, bench.command, bench.limits, file, shown, run))
