"""Turns mangled symbol names back into their source language's, with the optional `demangle` package."""

from __future__ import annotations

import re
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from .errors import Error

# Only the prefix may choose a scheme: left to guess, the library reads plain C names as Ada or as early C++.
# `\01` tells LLVM to use a name as it is, Mach-O adds an underscore, and XCOFF puts a dot before an entry point.
_MANGLED = re.compile(
    r"""\x01?(?:
        (?P<msvc>\.?\?.*)
      | (?:(?P<dot>\.)|_|__(?=_Z))??(?:
            (?P<legacy_rust>_ZN\d[\w$.]*17h[0-9a-f]{16}E)(?=\.|\Z)
          | (?P<rust>_R[A-Z]\w*)(?=\.|\Z)
          | (?P<itanium>____?Z.*_block_invoke.*|_Z.*)
          | (?P<d>_D(?:\d.*|main))
          | (?P<swift>\$[sSe].*)
        )
    )""",
    re.VERBOSE | re.DOTALL,
)
_NAME_TOKEN = re.compile(r"\boperator(?:<=>|<<=?|>>=?|[<>]=?)|->| [<>]+=? |\w+|.", re.DOTALL)


def can_demangle() -> bool:
    """Whether the `demangle` extra is installed."""
    return find_spec("demangle") is not None


def require_demangler() -> Any:
    """The library, or an error that says how to get it."""
    try:
        return import_module("demangle")
    except ImportError:
        note = "run 'pip install demangle', or install llvm-pyir[demangle]; it needs Python 3.11 or later"
        raise Error("demangling needs the 'demangle' package", note=note) from None


@cache
def _keeping_hashes() -> Any:
    """As in LLVM. Only its hash tells one instance of a generic function from another in Rust's legacy scheme."""
    return require_demangler().style("llvm", rust={"keep_hash": True})


def looks_mangled(name: str) -> bool:
    return _MANGLED.match(name) is not None


def demangle(name: str) -> str:
    """The name as C++, Rust, D or Swift source spells it, or `name` itself if it is not a valid mangled name.

    A suffix that LLVM added comes last, in brackets: `_Z1fv.12` gives `f() (.12)`. A mangled name needs the
    `demangle` extra, and raises `pyir.Error` without it.
    """
    found = _MANGLED.match(name)
    if found is None:
        return name
    scheme = str(found.lastgroup)
    mangled, suffix = found[scheme], name[found.end() :]
    options = {"language": "rust", "style": _keeping_hashes()} if scheme == "legacy_rust" else {"language": scheme}
    plain: str = require_demangler().demangle(mangled, **options)
    if plain == mangled:
        return name
    return (found["dot"] or "") + plain + (suffix and f" ({suffix})")


def short_names(name: str) -> list[str]:
    """What else a person may call a mangled function: `a::f<int>(int)`, `a::f<int>` or `a::f`."""
    found = _MANGLED.match(name)
    if found is None:
        return []
    library, scheme = require_demangler(), str(found.lastgroup)
    try:
        parts = library.signature(found[scheme], language=scheme.removeprefix("legacy_"))
    except library.DemanglingError:
        return []
    if parts.special:  # A thunk is not the function that it leads to.
        return []
    names = [parts.qualified_name, _bare(parts.qualified_name)]
    if parts.parameters is not None:
        names += [f"{each}({', '.join(parts.parameters)})" for each in names]
    return names


def type_name(mangled: str) -> str:
    """The type that a `_ZTS` symbol stands for, without template arguments; "" if it is not a valid name."""
    plain = demangle(mangled)
    return "" if plain == mangled else _elide(plain.removeprefix("typeinfo name for "), 0).replace("<...>", "")


def _bare(name: str) -> str:
    """Without template arguments or ABI tags, and with Rust's `<Type>::method` as `Type::method`."""
    name = re.sub(r"(?:::)?<\.\.\.>|\[abi:\w+\]", "", _elide(name, 0))
    return re.sub(r"^<([\w:]+)>", r"\1", name)


def _elide(name: str, levels: int) -> str:
    """Puts `...` for the template arguments that are nested more than `levels` deep."""
    kept: list[str] = []
    depth = 0
    for token in _NAME_TOKEN.findall(name):
        if token == ">" and depth:
            depth -= 1
        if depth <= levels:
            kept.append(token)
        if token == "<" and len(kept) > 1:  # A leading one opens Rust's `<Type as Trait>`.
            depth += 1
            if depth == levels + 1:
                kept.append("...")
    return "".join(kept)


def abridge(plain: str, width: int) -> str:
    """Leaves out template arguments to bring a demangled name nearer to `width`, since its end says the most."""
    for levels in (1, 0):
        if len(plain) > width:
            plain = _elide(plain, levels)
    return plain
