"""What a hunt keeps in its folder, so that a later one can go on: the seeds that are done, and the findings."""

from __future__ import annotations

import json
import os
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from typing import Any

from ... import files
from ...errors import Error
from ...running import Signature
from ...writing import write_atomically
from .log import read_json

FORMAT_VERSION = 2  # Version 1 has only the settings and `done`.


class Seeds:
    """A set of numbers, as the bounds of its ranges."""

    def __init__(self, spans: Iterable[list[int]] = ()) -> None:
        self._bounds: list[int] = []
        for start, end in sorted(spans):
            if not range(start, end):
                continue
            if self._bounds and start <= self._bounds[-1]:
                self._bounds[-1] = max(end, self._bounds[-1])
            else:
                self._bounds += start, end

    def __contains__(self, seed: int) -> bool:
        return bisect_right(self._bounds, seed) % 2 == 1

    def add(self, seed: int) -> None:
        if seed not in self:
            self._bounds = sorted({*self._bounds} ^ {seed, seed + 1})

    def spans(self) -> list[list[int]]:
        return [self._bounds[index : index + 2] for index in range(0, len(self._bounds), 2)]


@dataclass
class Record:
    """A finding that has a folder. `in_compiler` is as `Bench.is_in_compiler` says, and `repeats` have no folders."""

    folder: str
    input: str
    seed: int | None
    signature: Signature
    in_compiler: bool
    steps: int
    group: str
    repeats: int = 0
    is_shrunk: bool = False
    is_finished: bool = False
    is_flaky: bool = False

    @staticmethod
    def from_json(stored: dict[str, Any]) -> Record:
        record = Record(**{**stored, "signature": Signature(**stored["signature"])})
        names = {"int | None": ("int", "NoneType")}
        if (
            any(
                type(getattr(record, each.name)).__name__ not in names.get(str(each.type), (each.type,))
                for each in fields(record)
            )
            or not all(isinstance(each, str) for each in record.signature)
            or os.path.basename(record.folder) != record.folder
            or record.folder in ("", os.curdir, os.pardir)
        ):
            raise ValueError
        return record


class State:
    """`done` has the seeds of each input's digest, and `failed` the digests of the originals that are findings."""

    def __init__(self, folder: str, settings: dict[str, object]) -> None:
        self._path, self._settings = os.path.join(folder, "state.json"), settings
        self.done: defaultdict[str, Seeds] = defaultdict(Seeds)
        self.failed: list[str] = []
        self.records: list[Record] = []
        if os.path.exists(self._path):
            self._read(read_json(files.read_source(self._path)[0], self._path, "the state of a hunt", FORMAT_VERSION))
        # Deleting a finding's folder makes the hunt forget it.
        self.records = [each for each in self.records if os.path.isdir(os.path.join(folder, each.folder))]

    def _read(self, stored: dict[str, Any]) -> None:
        stored.setdefault("families", self._settings["families"])  # Version 1 had no choice.
        if any(stored.get(key) != value for key, value in self._settings.items()):
            message = "this folder holds a hunt with another command or number of steps, or other families"
            raise Error(message, path=self._path, note="give -o another folder")
        try:
            self.done.update({key: Seeds(spans) for key, spans in stored["done"].items()})
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Error("'done' must give ranges of seeds for each input", path=self._path) from None
        try:
            self.records = [Record.from_json(each) for each in stored.get("findings", [])]
            self.failed = [*map(str, stored.get("failed", []))]
        except (KeyError, TypeError, ValueError):
            raise Error("'findings' or 'failed' is not as a hunt writes it", path=self._path) from None

    def save(self) -> None:
        stored = {
            "format_version": FORMAT_VERSION,
            **self._settings,
            "done": {key: seeds.spans() for key, seeds in self.done.items()},
            "failed": self.failed,
            "findings": [{**asdict(each), "signature": each.signature._asdict()} for each in self.records],
        }
        write_atomically(self._path, json.dumps(stored).encode())
