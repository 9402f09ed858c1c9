"""Graphviz's DOT language: writing it, and showing it in a notebook."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ..errors import printable

_LINE_WIDTH = 100
_TOOLTIP_WIDTH = 1000  # Graphviz refuses very long strings.
# Graphviz gives `\` and `&` meanings of their own inside a quoted label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
# It reads the backslashes of a tooltip twice.
_TOOLTIP_ESCAPES = {**_ESCAPES, ord("\\"): "\\" * 4}
# Laying out a large graph can take hours, and a notebook draws without being asked to.
_MOST_STATEMENTS, _MOST_SECONDS = 3000, 10
FONT = 'fontname="monospace", fontsize=10'


def has_graphviz() -> bool:
    import shutil

    return shutil.which("dot") is not None


class Dot(str):
    """A graph as DOT text. It is an ordinary string, except that Jupyter draws it where Graphviz is installed."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        import subprocess

        if not has_graphviz():
            return None
        if self.count("\n") <= _MOST_STATEMENTS:
            with suppress(subprocess.TimeoutExpired):
                done = subprocess.run(["dot", "-Tsvg"], input=self.encode(), capture_output=True, timeout=_MOST_SECONDS)
                if done.returncode == 0:
                    return done.stdout.decode()
                warnings.warn(f"Graphviz failed: {done.stderr.decode(errors='replace').strip()}", stacklevel=2)
                return None
        warnings.warn("the graph is too large to draw here; save its to_dot() and run Graphviz on that", stacklevel=2)
        return None

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def digraph(statements: Iterable[str]) -> Dot:
    return Dot("digraph {\n" + "".join(f"  {line}\n" for line in statements) + "}\n")


def shorten(text: str, width: int = _LINE_WIDTH) -> str:
    return printable(text if len(text) <= width else text[: width - 3] + "...")


def label(text: str) -> str:
    return f'label="{shorten(text).translate(_ESCAPES)}"'


def title(name: str, short: str) -> str:
    """A label for a function. If it cannot show the whole name, a tooltip does."""
    if short == name and len(name) <= _LINE_WIDTH:
        return label(name)
    return f'{label(short)} tooltip="{shorten(name, _TOOLTIP_WIDTH).translate(_TOOLTIP_ESCAPES)}"'


def listing(lines: list[str]) -> str:
    """A label of many lines, flush left."""
    return 'label="' + "".join(f"{shorten(line).translate(_ESCAPES)}\\l" for line in lines) + '"'
