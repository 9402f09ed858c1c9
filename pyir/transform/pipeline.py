"""Running passes in order."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..errors import Error
from ..ir import Module

Pass = Callable[[Module], object]
"""A function that edits a module in place, or returns another module to go on with. Any other result is ignored."""

_FAULTS_SHOWN = 5


class PassTiming(NamedTuple):
    """The `name` of a pass that ran, and the `seconds` that it took."""

    name: str
    seconds: float


def run_passes(
    module: Module,
    passes: Iterable[Pass | tuple[str, Pass]],
    *,
    verify_each: bool = False,
    on_timing: Callable[[PassTiming], object] | None = None,
) -> Module:
    """Runs each pass, or (name, pass) pair, and returns the final module.

    With `verify_each`, an invalid module raises an `Error` that names the pass that left it so.
    """
    if verify_each:
        _check(module, "the input is invalid")
    for entry in passes:
        name, run = entry if isinstance(entry, tuple) else (getattr(entry, "__name__", repr(entry)), entry)
        start = time.perf_counter()
        result = run(module)
        if on_timing:
            on_timing(PassTiming(name, time.perf_counter() - start))
        if isinstance(result, Module):
            module = result
        if verify_each:
            _check(module, f"pass '{name}' left the module invalid")
    return module


def _check(module: Module, headline: str) -> None:
    from ..analysis.verify import verify

    if faults := verify(module):
        raise Error("\n".join([headline, *map(str, faults[:_FAULTS_SHOWN])]), path=module.name)
