"""Intrinsics that a release gave another name, or other suffixes."""

from __future__ import annotations

from ...ir import Function
from ...ir.upgrade.retiring import mangle
from ...spec.availability import has_intrinsic, intrinsic_stem
from ...spec.intrinsic_changes import OVERLOADINGS, RENAMINGS


def intrinsic_name(name: str, release: int) -> str:
    """The release's spelling of a name, which lacks its "llvm."."""
    stem = intrinsic_stem(f"llvm.{name}", release)
    for since, before, after in RENAMINGS:
        old, new = (after, before) if release < since else (before, after)
        if old in (name, f"{stem}*"):
            return new.removesuffix("*") + name.removeprefix(old.removesuffix("*"))
    return name


def overloaded_name(function: Function, release: int) -> str | None:
    """For one of the OVERLOADINGS, with the suffixes that the release gives it."""
    name, types = function.name.removeprefix("llvm."), function.function_type.subtypes
    for stem, (since, older_suffixes, positions) in OVERLOADINGS.items():
        if f"{name}.".startswith(f"{stem}.") and max(positions) < len(types):
            older = ".".join([stem, *name.removeprefix(stem).split(".")[1 : 1 + older_suffixes]])
            return mangle(older, *(types[n] for n in positions if release >= since)).removeprefix("llvm.")
    return None


def is_overloaded_in_vain(function: Function, release: int) -> bool:
    """Whether the release lacks one of the OVERLOADINGS, or has it only for the first address space."""
    stem, types = intrinsic_stem(function.name, release), function.function_type.subtypes
    if stem not in OVERLOADINGS or release >= OVERLOADINGS[stem].release:
        return False
    return not has_intrinsic(f"llvm.{overloaded_name(function, release)}", release) or any(
        getattr(types[position], "address_space", 0) for position in OVERLOADINGS[stem].positions
    )
