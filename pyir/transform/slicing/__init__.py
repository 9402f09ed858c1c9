"""Cutting a module down to some of its definitions."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..._fast.collector import collector_paused
from ...errors import IRError
from ...ir import GlobalValue, Module
from .copying import copy_selection
from .names import find_definitions
from .selection import select

__all__ = ["slice_module"]


def slice_module(
    module: Module,
    symbols: Iterable[str | re.Pattern[str] | GlobalValue],
    *,
    recursive: bool = False,
    callees: bool = False,
    delete: bool = False,
    keep_constants: bool = False,
) -> Module:
    """A new module that defines only these functions, variables and aliases, and declares whatever they use.

    Give each by its name, by a compiled regular expression, or as the global itself. `module` stays as it is.

    With `recursive`, the slice also defines everything that they need, directly or not. With `callees`, it also defines
    the functions that they reach by direct calls. With `keep_constants`, the constant variables that it uses keep their
    initialisers. With `delete`, the result is the rest of the module instead, and the symbols become declarations.
    """
    if not isinstance(module, Module):
        raise IRError(f"expected a module, not {module!r}")
    named = find_definitions(module, [symbols] if isinstance(symbols, (str, re.Pattern, GlobalValue)) else symbols)
    with collector_paused():
        return copy_selection(select(module, named, recursive, callees, delete, keep_constants))
