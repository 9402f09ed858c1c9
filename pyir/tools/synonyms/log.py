"""The record of a fuzzing run, and replaying it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from ... import files
from ..._fast.collector import collector_paused
from ...errors import Error, ParseError
from ...ir import Module
from .composites import Construct, Extract, Shuffle
from .copies import CopyValue, IntegerIdentity, PhiCopy
from .facts import FactManager
from .replacement import ReplaceUse
from .transformation import Transformation

FORMAT_VERSION = 1
_BUILT_IN: tuple[type[Transformation], ...] = (
    ReplaceUse,
    CopyValue,
    PhiCopy,
    IntegerIdentity,
    Construct,
    Extract,
    Shuffle,
)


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
    if stored["format_version"] != version:
        raise Error(f"the format_version is {stored['format_version']!r}, but this pyir reads {version}", path=name)
    return stored


class Log(NamedTuple):
    input_digest: str
    transformations: tuple[Transformation, ...]
    seed: int | None = None

    def dumps(self) -> bytes:
        """JSON, with one step on each line."""
        head = json.dumps({"format_version": FORMAT_VERSION, "input_digest": self.input_digest, "seed": self.seed})
        steps = ",\n".join(f" {json.dumps(step.to_json())}" for step in self.transformations)
        return f'{head[:-1]}, "transformations": [\n{steps}\n]}}\n'.encode()

    @staticmethod
    def loads(data: bytes, *, name: str | None = None, kinds: Iterable[type[Transformation]] = ()) -> Log:
        """`kinds` are your own transformations, if the log may hold any."""
        stored = read_json(data, name, "a log of transformations", FORMAT_VERSION)
        if not isinstance(stored.get("input_digest"), str) or not isinstance(stored.get("transformations"), list):
            raise Error("a log needs an input_digest and a list of transformations", path=name)
        known = {each.kind: each for each in (*_BUILT_IN, *kinds)}
        steps = []
        for number, record in enumerate(stored["transformations"], 1):
            kind = record.get("kind") if isinstance(record, dict) else None
            if not isinstance(kind, str) or kind not in known:
                raise Error(f"step {number}: unknown kind {kind!r}", path=name, note=f"known: {', '.join(known)}")
            try:
                steps.append(known[kind].from_json(record))
            except Error as error:
                raise Error(f"step {number}: {error.message}", path=name) from None
        return Log(stored["input_digest"], tuple(steps), stored.get("seed"))

    def check_input(self, data: bytes, name: str) -> None:
        if digest(data) != self.input_digest:
            note = f"the log's input had {self.input_digest[:23]}..., and this file has {digest(data)[:23]}..."
            raise Error("the log was made for another module", path=name, note=note)


def replay(module: Module, transformations: Iterable[Transformation]) -> list[Transformation]:
    """Applies, in place, those steps that are applicable, and returns them."""
    facts = FactManager(module)
    with collector_paused():
        return [step for step in transformations if step.apply(module, facts)]
