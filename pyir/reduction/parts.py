"""What the passes share in listing the parts of a module."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from ..ir import Alloca, Argument, Function, Instruction, Module, Type, Value
from ..spec.opcodes import SWIFTERROR

Edit = Callable[[], object]
_K = TypeVar("_K")
_V = TypeVar("_V")


def definitions(module: Module) -> list[Function]:
    return [function for function in module.functions if not function.is_declaration]


def instructions(module: Module) -> list[Instruction]:
    return [instruction for function in module.functions for instruction in function.instructions]


def grouped(pairs: Iterable[tuple[_K, _V]]) -> dict[_K, list[_V]]:
    groups: dict[_K, list[_V]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def by_kind(parts: Iterable[tuple[object, _V]]) -> list[_V]:
    """Puts like with like, since a test that needs one `nsw` or `!tbaa` seldom needs anything of another kind."""
    return [part for group in grouped(parts).values() for part in group]


def resets(owner: Any, defaults: dict[str, Any]) -> list[tuple[str, Edit]]:
    """An edit for each of these fields that the owner has, and that is not at its default."""
    changed = [(field, value) for field, value in defaults.items() if getattr(owner, field, value) != value]
    return [(field, partial(setattr, owner, field, value)) for field, value in changed]


def is_ordinary(type: Type) -> bool:
    """Whether any value of the type can stand for any other."""
    return type.kind not in ("void", "label", "metadata", "token", "x86_amx")


def is_swifterror(value: Value) -> bool:
    """Such a value may only be loaded, stored to, and passed as what it is."""
    if isinstance(value, Alloca):
        return bool(value.flag_bits & SWIFTERROR)
    return isinstance(value, Argument) and "swifterror" in value.attributes
