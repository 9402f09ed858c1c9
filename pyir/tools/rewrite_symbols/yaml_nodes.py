"""Reads YAML as PyYAML's nodes, which keep repeated keys, their order, and every scalar as text."""

from __future__ import annotations

from typing import Any

import yaml
from yaml.composer import Composer, ComposerError
from yaml.parser import Parser
from yaml.reader import Reader
from yaml.resolver import BaseResolver
from yaml.scanner import Scanner

# A map, a descriptor and a value; one more level is read so that the caller can say what is wrong with it.
_MAX_DEPTH = 4
_BLANKS = " \t\r\n\0"


class _ShallowComposer(Composer, BaseResolver):
    """Composes in Python even over libyaml's parser, since libyaml's composer recurses without limit."""

    def __init__(self) -> None:
        Composer.__init__(self)
        BaseResolver.__init__(self)
        self._depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self._depth == _MAX_DEPTH:
            raise ComposerError(None, None, "a descriptor's values must be scalars", parent.start_mark)
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node


class _LenientLoader(Reader, Scanner, Parser, _ShallowComposer):
    """Also takes what LLVM's YAML does: tabs as blanks, control characters, and `?` inside `{...}`."""

    def __init__(self, text: str) -> None:
        Reader.__init__(self, text)
        Scanner.__init__(self)
        Parser.__init__(self)
        _ShallowComposer.__init__(self)

    def check_printable(self, data: str) -> None:
        pass

    def peek(self, index: int = 0) -> str:
        # The scanner decides by `peek` and copies text by `prefix`, so the scalars stay as written.
        at = self.pointer + index
        char: str = self.buffer[at]
        if char == "\t":
            return " "
        if char == "?" and not (self.buffer[at - 1] in _BLANKS and self.buffer[at + 1] in _BLANKS):
            return "q"
        return char


def _documents(loader: Any) -> list[yaml.Node]:
    documents = []
    while loader.check_node():
        documents.append(loader.get_node())
    return documents


def compose(text: str) -> list[yaml.Node]:
    """The root of each document. Raises `yaml.MarkedYAMLError`."""
    if yaml.__with_libyaml__:
        from yaml._yaml import CParser

        # Several times faster, and stricter: the lenient loader has the last word on what it rejects.
        class StrictLoader(_ShallowComposer, CParser):
            def __init__(self) -> None:
                CParser.__init__(self, text)
                _ShallowComposer.__init__(self)

        try:
            return _documents(StrictLoader())
        except yaml.YAMLError:
            pass
    loader = _LenientLoader(text)
    try:
        return _documents(loader)
    except (ValueError, OverflowError):  # PyYAML passes any \U escape to `chr`
        raise yaml.MarkedYAMLError(None, None, "this escape is no character", loader.get_mark()) from None
