"""Finding the definitions that a user names."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from ...errors import Error, IRError, printable
from ...ir import GlobalValue, Module

_SUGGESTIONS = 3
_LONGEST_SUGGESTION = 200  # Comparing two names takes quadratic time.


def find_definitions(
    module: Module, wanted: Iterable[Any], among: Iterable[GlobalValue] | None = None, what: str = "symbol"
) -> list[GlobalValue]:
    """Each of `wanted` is a name, a pattern or a global, and must stand for at least one definition."""
    candidates = dict.fromkeys(module.globals if among is None else among)
    found: list[GlobalValue] = []
    for each in wanted:
        if isinstance(each, re.Pattern):
            matches = [symbol for symbol in candidates if not symbol.is_declaration and each.search(symbol.name)]
            if not matches:
                raise Error(f"no {what} that is defined here matches '{printable(each.pattern)}'", path=module.name)
            found += matches
            continue
        symbol = (module.get(each) or module.get(each.removeprefix("@"))) if isinstance(each, str) else each
        if isinstance(each, str) and symbol not in candidates:
            note = f"there is {_kind(symbol)} of that name" if symbol else _suggestion(each, candidates)
            raise Error(f"there is no {what} @{printable(each.removeprefix('@'))}", path=module.name, note=note)
        if not isinstance(symbol, GlobalValue) or symbol not in candidates:
            raise IRError(f"expected a name, a compiled pattern or a global of this module, not {each!r}")
        if symbol.is_declaration:
            raise Error(f"@{printable(symbol.name)} is only declared here, not defined", path=module.name)
        found.append(symbol)
    return found


def _kind(symbol: GlobalValue) -> str:
    kind = type(symbol).__name__.lower()
    return f"an {kind}" if kind[0] in "ai" else f"a {kind}"


def _suggestion(name: str, candidates: Iterable[GlobalValue]) -> str | None:
    """A mangled name is not close to its source name, but contains it."""
    name = name.removeprefix("@")
    names = [each.name for each in candidates if not each.is_declaration and 0 < len(each.name) <= _LONGEST_SUGGESTION]
    near = get_close_matches(name, names, _SUGGESTIONS) or sorted((each for each in names if name in each), key=len)
    return f"did you mean {' or '.join(f'@{printable(each)}' for each in near[:_SUGGESTIONS])}?" if near else None
