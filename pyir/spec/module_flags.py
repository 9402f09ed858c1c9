"""How module flags merge when modules are linked."""

from __future__ import annotations

from .conversions import LEAST_PIC_LEVEL
from .old_conversions import GREATEST_DWARF_VERSION
from .verifier_rules import NO_MINIMUM_FLAGS

BEHAVIORS = {"error": 1, "warning": 2, "require": 3, "override": 4, "append": 5, "append_unique": 6, "max": 7, "min": 8}
BEHAVIOR_NAMES = {number: word for word, number in BEHAVIORS.items()}
DWARF_VERSIONS = range(2, 6)


def usual_behavior(name: str, release: int) -> str:
    """What the release's own front ends give a flag. Two modules link only if they give it the same."""
    if name == "Dwarf Version":
        return "max" if GREATEST_DWARF_VERSION.exists_in(release) else "warning"
    if name == "PIC Level":
        return "min" if LEAST_PIC_LEVEL.exists_in(release) else "max"
    if name in ("Debug Info Version", "CodeView", "CodeViewGHash", "SDK Version", "cfguard"):
        return "warning"
    return "max" if name in ("PIE Level", "uwtable", "frame-pointer", "DWARF64") else "error"


def upgraded_behavior(name: str, behavior: str, release: int) -> str:
    """What the release makes of a behaviour that older front ends gave the flag."""
    if name in ("PIC Level", "PIE Level") and behavior in ("error", "max"):
        return usual_behavior(name, release)
    if name.startswith(("branch-target-enforcement", "sign-return-address")) and behavior == "error":
        return behavior if NO_MINIMUM_FLAGS.exists_in(release) else "min"
    return behavior
