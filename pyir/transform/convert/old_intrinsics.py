"""The ways with intrinsics that only releases before 14 need, gathered so that other conversions import none."""

from __future__ import annotations

from ...ir import Function
from ...ir.upgrade.retiring import Rewrite
from .cpu_intrinsics import cpu_expansion
from .float_expansions import float_expansion
from .hints import without_hint
from .reductions import is_foreign_reduction, reduction
from .reshaped import reshaped, runtime_call
from .shuffles import shuffle_expansion


def respelling(function: Function, name: str, release: int) -> Rewrite | None:
    """For an intrinsic that the release has in another form. `name` lacks its "llvm."."""
    if is_foreign_reduction(function, release):
        return reduction(function, release)
    return reshaped(function, name, release)


def old_expansion(function: Function, name: str, stem: str) -> Rewrite | None:
    """For an intrinsic that the release lacks. `stem` is the name less its suffixes."""
    for expand in (without_hint, float_expansion, shuffle_expansion, cpu_expansion):
        if rewrite := expand(function, stem):
            return rewrite
    return reduction(function, function.module.dialect) or runtime_call(function, name)
