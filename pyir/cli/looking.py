"""Loading for the commands that write no module."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import InputWarning


@contextmanager
def only_looking() -> Iterator[None]:
    """Keeps quiet about a dropped LTO summary, which is lost only if the module is saved."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"(?s).*(dropped the LTO summary|ThinLTO summary was dropped)", InputWarning)
        yield
