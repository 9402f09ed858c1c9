"""Module-level assembly, whose lines may each be meant for a processor and features of their own."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING

from ..tuples import NamedTuple

if TYPE_CHECKING:
    from .module import Module

PROPERTIES = ("target_features", "target_cpu")


class AsmTarget(NamedTuple):
    """What some lines of `module.asm`, counted from 0, are assembled for."""

    lines: range
    features: str
    cpu: str


class Fragment(NamedTuple):
    """Whole lines, and the value of each of the PROPERTIES."""

    text: str
    properties: tuple[str, ...] = ("", "")


def append_asm(module: Module, fragments: Iterable[Fragment]) -> None:
    texts, targets = [module.asm], list(module.asm_targets)
    end = module.asm.count("\n")
    for text, properties in fragments:
        texts.append(text if text.endswith("\n") or not text else text + "\n")
        start, end = end, end + texts[-1].count("\n")
        if any(properties) and text:
            targets.append(AsmTarget(range(start, end), *properties))
    module.asm, module.asm_targets = "".join(texts), tuple(targets)


def asm_fragments(module: Module) -> list[Fragment]:
    """The longest runs of lines that have the same properties."""
    if not module.asm_targets:
        return [Fragment(module.asm)] if module.asm else []
    lines = module.asm.removesuffix("\n").split("\n") if module.asm else []
    by_line = {at: target[1:] for target in module.asm_targets for at in target.lines[: len(lines)]}
    runs = groupby(range(len(lines)), lambda at: by_line.get(at, ("", "")))
    return [Fragment("".join(f"{lines[at]}\n" for at in run), properties) for properties, run in runs]
