"""The record of a fuzzing run, and replaying it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ... import files
from ..._fast.collector import collector_paused
from ...errors import Error, ParseError
from ...ir import Module
from .arithmetic import ComputeInLane, ComputeWider
from .blocks import LoopOnce, MoveBlock, SplitBlock
from .calls import Inline, Outline
from .composites import Construct, Extract, Shuffle
from .copies import CopyValue, IntegerIdentity, PhiCopy
from .dead_code import DeadBlock, DeadBranch
from .donation import Donate
from .facts import FactManager
from .parameters import AddParameter, PermuteParameters
from .replacement import ReplaceUse
from .selects import BranchesToSelect, SelectToBranches
from .transformation import Transformation

Steps = tuple[Transformation, ...]

FORMAT_VERSION = 2  # The log of one module is written as version 1, which has no other kind.
_BUILT_IN: tuple[type[Transformation], ...] = (
    ReplaceUse, CopyValue, PhiCopy, IntegerIdentity, Construct, Extract, Shuffle,
    SplitBlock, MoveBlock, LoopOnce, DeadBlock, DeadBranch, Donate, SelectToBranches, BranchesToSelect,
    Outline, Inline, AddParameter, PermuteParameters, ComputeInLane, ComputeWider,
)  # fmt: skip


def digest(data: bytes) -> str:
    """Identifies an input file. Text gives the same digest whatever its line endings."""
    if not files.is_bitcode(data):
        data = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    return "sha256:" + hashlib.sha256(data).hexdigest()


def read_json(data: bytes, name: str | None, what: str, version: int) -> dict[str, Any]:
    """A stored object whose `format_version` is one that this release reads."""
    try:
        stored = json.loads(data)
    except json.JSONDecodeError as error:
        raise ParseError(f"not JSON: {error.msg}", path=name, line=error.lineno, column=error.colno) from None
    except (ValueError, RecursionError) as error:
        raise Error(f"not JSON: {error}", path=name) from None
    if not isinstance(stored, dict) or "format_version" not in stored:
        raise Error(f"not {what}: it has no format_version", path=name)
    found = stored["format_version"]
    if found not in range(1, version + 1):
        raise Error(f"the format_version is {found!r}, but this pyir reads up to {version}", path=name)
    return stored


def _dump_steps(steps: Steps) -> str:
    return "[\n" + ",\n".join(f" {json.dumps(step.to_json())}" for step in steps) + "\n]"


def _load_steps(records: list[Any], known: dict[str, type[Transformation]], place: str, name: str | None) -> Steps:
    steps = []
    for number, record in enumerate(records, 1):
        kind = record.get("kind") if isinstance(record, dict) else None
        if not isinstance(kind, str) or kind not in known:
            raise Error(f"{place}step {number}: unknown kind {kind!r}", path=name, note=f"known: {', '.join(known)}")
        try:
            steps.append(known[kind].from_json(record))
        except Error as error:
            raise Error(f"{place}step {number}: {error.message}", path=name) from None
    return tuple(steps)


class Log(NamedTuple):
    """The steps that made a variant, from which it can be made again. `input_digest` identifies the input.

    `transformations` are the steps of the input's first module, and `later_modules` those of any others.
    """

    input_digest: str
    transformations: Steps
    seed: int | None = None
    later_modules: tuple[Steps, ...] = ()

    @staticmethod
    def of_modules(input_digest: str, modules: Sequence[Steps], seed: int | None) -> Log:
        """Makes a log from the steps of each module of the input."""
        return Log(input_digest, modules[0], seed, tuple(modules[1:]))

    @property
    def modules(self) -> tuple[Steps, ...]:
        """The steps of each module of the input, the first included."""
        return (self.transformations, *self.later_modules)

    def dumps(self) -> bytes:
        """The log as JSON text, with one step on each line."""
        version = FORMAT_VERSION if self.later_modules else 1
        text = json.dumps({"format_version": version, "input_digest": self.input_digest, "seed": self.seed})[:-1]
        text += f', "transformations": {_dump_steps(self.transformations)}'
        if self.later_modules:
            text += f', "later_modules": [{", ".join(map(_dump_steps, self.later_modules))}]'
        return f"{text}}}\n".encode()

    @staticmethod
    def loads(data: bytes, *, name: str | None = None, kinds: Iterable[type[Transformation]] = ()) -> Log:
        """Reads a log from JSON text. `kinds` are your own transformations, if the log may hold any."""
        stored = read_json(data, name, "a log of transformations", FORMAT_VERSION)
        later = stored.get("later_modules", [])
        lists = [stored.get("transformations"), *(later if isinstance(later, list) else [None])]
        if not isinstance(stored.get("input_digest"), str) or not all(isinstance(each, list) for each in lists):
            raise Error("a log needs an input_digest and a list of transformations for each module", path=name)
        known = {each.kind: each for each in (*_BUILT_IN, *kinds)}
        modules = [
            _load_steps(records or [], known, f"module {number}, " if later else "", name)
            for number, records in enumerate(lists, 1)
        ]
        return Log.of_modules(stored["input_digest"], modules, stored.get("seed"))

    def check_input(self, data: bytes, name: str) -> None:
        """Raises `pyir.Error` unless `data` is the input for which the log was made."""
        if digest(data) != self.input_digest:
            note = f"the log's input had {self.input_digest[:23]}..., and this file has {digest(data)[:23]}..."
            raise Error("the log was made for another module", path=name, note=note)


def replay(module: Module, transformations: Iterable[Transformation]) -> list[Transformation]:
    """Applies, in place, those steps that are applicable, and returns them."""
    facts = FactManager(module)
    with collector_paused():
        return [step for step in transformations if step.apply(module, facts)]
