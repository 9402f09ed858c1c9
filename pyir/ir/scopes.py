"""Which function a debug scope or a location is in."""

from __future__ import annotations

from typing import Any

from .metadata import DILocation, DINode


def subprogram_of(scope: Any) -> DINode | None:
    """The subprogram that a scope is, or that it is a lexical block of."""
    seen = set()
    while isinstance(scope, DINode) and scope.kind_name.startswith("DILexicalBlock") and scope not in seen:
        seen.add(scope)
        scope = scope["scope"]
    return scope if isinstance(scope, DINode) and scope.kind_name == "DISubprogram" else None


def owner_of(location: DILocation) -> DINode | None:
    """The subprogram of the function whose code may have this location: the one that it was last inlined into."""
    seen = set()
    while isinstance(location.inlined_at, DILocation) and location not in seen:
        seen.add(location)
        location = location.inlined_at
    return subprogram_of(location.scope)
