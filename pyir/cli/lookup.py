"""The option `-C`, and finding the functions that a command line names."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from .. import demangling
from ..errors import Error, printable

if TYPE_CHECKING:
    from ..ir import Function, Module

_LONGEST_SUGGESTION = 200  # Comparing two names takes quadratic time.


def add_demangle(parser: argparse.ArgumentParser, meaning: str = "show demangled names") -> None:
    parser.add_argument("-C", "--demangle", action="store_true", help=f"{meaning} (needs the 'demangle' extra)")


def check_demangle(args: argparse.Namespace) -> None:
    """Fails once and before any work, whether or not the input holds a mangled name."""
    if args.demangle:
        demangling.require_demangler()


def _key(name: str) -> str:
    """People and demanglers place spaces differently."""
    return name.replace(" ", "")


def _with_source_name(module: Module, name: str) -> list[Function]:
    """A whole name wins over a short one, so `a::f()` does not bring `a::f() const` along."""
    key, words = _key(name), re.findall(r"\w+", name)
    plain = {function: _key(demangling.demangle(function.name)) for function in module.functions if function.name}
    return [function for function, whole in plain.items() if whole == key] or [
        function
        for function, whole in plain.items()
        if all(word in whole for word in words)  # This spares parsing most names again.
        and key in map(_key, demangling.short_names(function.name))
    ]


def _not_found(module: Module, name: str, demangle: bool) -> Error:
    from difflib import get_close_matches

    symbols = [function.name for function in module.functions]
    if demangle:
        known = {each for symbol in symbols for each in (demangling.demangle(symbol), *demangling.short_names(symbol))}
    else:
        name, known = f"@{name}", {f"@{symbol}" for symbol in symbols}
    close = get_close_matches(name, [each for each in known if len(each) <= _LONGEST_SUGGESTION], n=1)
    note = f"did you mean {printable(close[0])}?" if close else None
    if not demangle and any(map(demangling.looks_mangled, symbols)):
        note = f"{note} Or give -C and a demangled name." if note else "give -C to use a demangled name"
    return Error(f"there is no function {name}", path=module.name, note=note)


def find_functions(module: Module, names: Iterable[str], *, demangle: bool = False) -> list[list[Function]]:
    """The functions that each name stands for: the one with that symbol, or else all with that demangled name."""
    found = []
    for name in names:
        function = module.functions.get(name) or module.functions.get(name := name.removeprefix("@"))
        matches = [function] if function is not None else _with_source_name(module, name) if demangle else []
        if not matches:
            raise _not_found(module, name, demangle)
        found.append(matches)
    return found
