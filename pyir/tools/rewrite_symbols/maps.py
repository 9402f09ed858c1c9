"""Reads descriptors from LLVM's rewrite maps, and from objcopy's lists of names."""

from __future__ import annotations

import os
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ..._fast.collector import collector_paused
from ...errors import Error, ParseError, warn
from .descriptors import Descriptor, Literal, Pattern, Place, Redefine
from .regex import PatternError
from .yaml_nodes import Node, YamlError, compose

_LINE_BREAK = re.compile("\r\n?")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_NUL = re.compile("\0")
_WORD = re.compile("[^ \t]+")
_QUOTING_ADVICE = "put a name or pattern that has punctuation in single quotes"


class _Kind(NamedTuple):
    build: Callable[..., Descriptor]
    required: tuple[str, ...]
    optional: tuple[str, ...]


def _build_standard(kind: str, source: str, target: str = "", transform: str = "", naked: str = "") -> Descriptor:
    if bool(target) == bool(transform):
        raise Error(
            f"a descriptor needs exactly one of 'target' and 'transform', but has {'both' if target else 'neither'}"
        )
    if not source:
        raise Error("'source' is empty")
    if transform:
        return Pattern(kind, source, transform)
    return Literal(kind, source, target, naked=naked.lower() in ("true", "1"))


class MapReader:
    """Reads maps that hold LLVM's three kinds of descriptor, and any others registered with it."""

    def __init__(self) -> None:
        self._kinds: dict[str, _Kind] = {}
        for kind, extra in (("function", ["naked"]), ("global variable", []), ("global alias", [])):
            self.register(kind, partial(_build_standard, kind), ["source"], ["target", "transform", *extra])

    def register(
        self, kind: str, build: Callable[..., Descriptor], required: Iterable[str] = (), optional: Iterable[str] = ()
    ) -> None:
        """Adds a kind of descriptor that maps may hold.

        `build` gets a descriptor's keys as keyword arguments, all text. It may raise `pyir.Error`.
        """
        self._kinds[kind] = _Kind(build, tuple(required), tuple(optional))

    def read(self, path: str | os.PathLike[str]) -> list[Descriptor]:
        """The descriptors in a map file, in order."""
        return self.parse(_read_text(path), path=os.fspath(path))

    def parse(self, text: str, *, path: str = "<map>") -> list[Descriptor]:
        """The descriptors in the text of a map, in order. `path` names it in errors."""
        source = _Source(text.removeprefix("\ufeff"), path, _NOT_TEXT)
        try:
            with collector_paused():
                documents = compose(source.text)
        except YamlError as error:
            note = _QUOTING_ADVICE if error.wants_quotes else None
            raise source.place(error.offset).error(error.message, note) from None
        descriptors = []
        for document in documents:
            if document.kind not in ("mapping", "nothing"):
                raise source.error(document, "expected descriptors, such as 'function: {source: old, target: new}'")
            descriptors += [self._descriptor(key, value, source) for key, value in document.entries]
        if not descriptors:
            warn(f"{path}: the map holds no descriptors")
        return descriptors

    def _descriptor(self, kind_node: Node, node: Node, source: _Source) -> Descriptor:
        name = source.scalar(kind_node, "a descriptor's kind")
        kind = self._kinds.get(name)
        if kind is None:
            raise source.error(kind_node, f"unknown kind '{name}'", f"the kinds are {_listed(self._kinds)}")
        if node.kind != "mapping":
            raise source.error(node, f"'{name}' needs a mapping, such as {{source: old, target: new}}")
        fields, nodes = {}, {}
        for key_node, value in node.entries:
            key = source.scalar(key_node, "a key")
            if key not in kind.required and key not in kind.optional:
                note = f"its keys are {_listed(kind.required + kind.optional)}"
                raise source.error(key_node, f"unknown key '{key}' for '{name}'", note)
            fields[key], nodes[key] = source.scalar(value, f"the value of '{key}'"), value
        for key in kind.required:
            if key not in fields:
                raise source.error(kind_node, f"this descriptor has no '{key}'")
        try:
            descriptor = kind.build(**fields)
        except Error as error:
            at = nodes.get(error.field, kind_node) if isinstance(error, PatternError) else kind_node
            raise source.error(at, error.message, error.note) from None
        descriptor.place = source.place(kind_node.offset)
        return descriptor


def read_map(path: str | os.PathLike[str]) -> list[Descriptor]:
    """The descriptors of a map file, in order."""
    return MapReader().read(path)


def parse_map(text: str, *, path: str = "<map>") -> list[Descriptor]:
    """The descriptors in the text of a map that holds only LLVM's three kinds. `path` names it in errors."""
    return MapReader().parse(text, path=path)


def read_redefinitions(paths: Iterable[str | os.PathLike[str]], pairs: Iterable[tuple[str, str]] = ()) -> Redefine:
    """One descriptor for `pairs` and for files of `OLD NEW` lines, in which `#` starts a comment."""
    names: dict[str, str] = {}
    for old, new in pairs:
        if names.setdefault(old, new) != new:
            raise Error(f"'{old}' is redefined twice")
    expected = list(names)
    for path in paths:
        source = _Source(_read_text(path), os.fspath(path), _NUL)
        rows = [_names_of(line) for line in source.lines]
        if not any(rows):
            warn(f"{source.path}: the file holds no names")
        for number, (line, words) in enumerate(zip(source.lines, rows), 1):
            place = Place(source.path, number, 1, line)
            if len(words) not in (0, 2):
                raise place.error("expected an old name and a new name, with blanks between")
            if words and names.setdefault(words[0], words[1]) != words[1]:
                raise place.error(f"'{words[0]}' is redefined twice")
    return Redefine(names, expected)


def _names_of(line: str) -> list[str]:
    """`#` starts a comment, as in llvm-objcopy. Only GNU objcopy takes a line with one inside the old name."""
    words = _WORD.findall(line.partition("#")[0])
    if len(words) == 1 and (found := _WORD.search(line)) and found[0] != words[0]:
        return [found[0], *_WORD.findall(line[found.end() :].partition("#")[0])]
    return words


def _read_text(path: str | os.PathLike[str]) -> str:
    return Path(path).read_text(encoding="utf-8-sig", errors="surrogateescape")


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"'{name}'" for name in names)


class _Source:
    """A text file, for naming places in it."""

    def __init__(self, text: str, path: str, forbidden: re.Pattern[str]) -> None:
        self.text = _LINE_BREAK.sub("\n", text)
        self.path = path
        self.lines = self.text.split("\n")
        self._starts = list(accumulate((len(line) + 1 for line in self.lines), initial=0))
        if bad := forbidden.search(self.text):
            line = bisect_right(self._starts, bad.start())
            raise ParseError("this is not UTF-8 text", path=path, line=line, note="save the file as UTF-8")

    def place(self, offset: int) -> Place:
        line = bisect_right(self._starts, offset)
        return Place(self.path, line, offset - self._starts[line - 1] + 1, self.lines[line - 1])

    def error(self, node: Node, message: str, note: str | None = None) -> ParseError:
        return self.place(node.offset).error(message, note)

    def scalar(self, node: Node, what: str) -> str:
        if node.kind == "block":
            raise self.error(node, f"{what} must be plain or quoted, not a block of text")
        if node.kind == "nothing":
            raise self.error(node, f"{what} is missing")
        if node.kind != "scalar":
            raise self.error(node, f"{what} must be a scalar", "quote text that starts with '[' or '{'")
        if _NOT_TEXT.search(node.text):
            raise self.error(node, f"{what} holds a NUL or half a surrogate pair")
        return node.text
