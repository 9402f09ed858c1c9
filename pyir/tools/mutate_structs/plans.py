"""Reads plans: `NAME=2,0,-1,1` from the command line, and YAML."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

from ...errors import ParseError

PLAN_VERSION = 1
_SLOT = re.compile(r"[-+]?[0-9]{1,9}")


def _name(text: str) -> str:
    """A struct's name, which may be spelled as the IR does."""
    name = text.strip().removeprefix("%")
    return name[1:-1] if len(name) > 1 and name[0] == name[-1] == '"' else name


def parse_map(text: str) -> tuple[str, list[int]]:
    """The struct's name and slots from text such as `struct.node=2,0,-1,1`."""
    name, _, listed = text.rpartition("=")
    slots = [each.strip() for each in listed.split(",")]
    if not _name(name) or not all(_SLOT.fullmatch(slot) for slot in slots):
        raise ParseError(f"'{text}' is not a name and slots, such as struct.node=2,0,-1,1")
    return _name(name), [int(slot) for slot in slots]


def read_plan(path: str | os.PathLike[str]) -> dict[str, list[int]]:
    """Reads a plan for `apply_plan` from a YAML file."""
    return parse_plan(Path(path).read_text(encoding="utf-8-sig", errors="surrogateescape"), path=os.fspath(path))


def parse_plan(text: str, *, path: str = "<plan>") -> dict[str, list[int]]:
    """Reads a plan for `apply_plan` from YAML text. `path` names it in errors."""
    import yaml

    reader = _PlanReader(text.removeprefix("\ufeff"), path)
    try:
        return reader.read()
    except yaml.MarkedYAMLError as error:
        raise reader.error(str(error.problem), error.problem_mark) from None
    except yaml.YAMLError:
        raise ParseError("a plan must be UTF-8 text with no control characters", path=path) from None


class _PlanReader:
    """Reads YAML's events, which keeps each fault's place and never recurses."""

    def __init__(self, text: str, path: str) -> None:
        import yaml

        self._lines = text.splitlines()
        self._path = path
        self._events = yaml.parse(text, yaml.SafeLoader)
        self._event: Any = None

    def error(self, message: str, mark: Any = None) -> ParseError:
        mark = mark or self._event.start_mark
        line = self._lines[mark.line] if mark.line < len(self._lines) else None
        return ParseError(message, path=self._path, line=mark.line + 1, column=mark.column + 1, source_line=line)

    def _next(self, wanted: str, *kinds: str) -> bool:
        """Reads an event of one of these kinds, and says whether it is of the first."""
        self._event = next(self._events)
        kind = type(self._event).__name__.removesuffix("Event")
        if kind not in kinds:
            raise self.error(f"expected {wanted}")
        return kind == kinds[0]

    def read(self) -> dict[str, list[int]]:
        for kind in ("StreamStart", "DocumentStart", "MappingStart"):
            self._next("a plan, with the keys 'format_version' and 'structs'", kind)
        found: dict[str, Any] = {}
        readers = {"format_version": self._version, "structs": self._structs}
        while self._next("a key", "Scalar", "MappingEnd"):
            key = self._event.value
            if key in found:
                raise self.error(f"'{key}' is given twice")
            if key not in readers:
                raise self.error(f"unknown key '{key}'; a plan has 'format_version' and 'structs'")
            found[key] = readers[key]()
        for kind in ("DocumentEnd", "StreamEnd"):
            self._next("the end of the file, since a plan is one document", kind)
        for key in readers:
            if key not in found:
                raise ParseError(f"the plan has no '{key}'", path=self._path)
        structs: dict[str, list[int]] = found["structs"]
        return structs

    def _version(self) -> int:
        self._next("a version number", "Scalar")
        if self._event.value != str(PLAN_VERSION):
            raise self.error(f"the plan has format_version {self._event.value}, and pyir reads {PLAN_VERSION}")
        return PLAN_VERSION

    def _structs(self) -> dict[str, list[int]]:
        structs: dict[str, list[int]] = {}
        self._next("names with their slots, such as 'struct.node: [2, 0, -1, 1]'", "MappingStart")
        while self._next("a struct's name", "Scalar", "MappingEnd"):
            name = _name(self._event.value)
            if name in structs:
                raise self.error(f"'{name}' is given twice")
            slots = structs[name] = []
            self._next("a list of slots, such as [2, 0, -1, 1]", "SequenceStart")
            while self._next("a slot", "Scalar", "SequenceEnd"):
                if not _SLOT.fullmatch(self._event.value):
                    raise self.error(f"a slot must be an integer, not '{self._event.value}'")
                slots.append(int(self._event.value))
        return structs
