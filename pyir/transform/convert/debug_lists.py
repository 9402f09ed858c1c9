"""What is local to a function was once listed by the compile unit, and is now retained by the subprogram."""

from __future__ import annotations

from typing import Any

from ...ir import DINode, MDTuple
from ...spec import debug_rules, dwarf

_BLOCKS = ("DILexicalBlock", "DILexicalBlockFile")
_ENUMERATION = dwarf.TAGS.values["DW_TAG_enumeration_type"]
_LISTS = {"DIImportedEntity": "imports", "DIGlobalVariableExpression": "globals"}


def convert_lists(nodes: list[DINode], release: int) -> None:
    added: dict[tuple[DINode, str], list[Any]] = {}
    for node in nodes:
        if node.kind_name == "DISubprogram":
            _limit_retained(node, release, added)
        elif node.kind_name == "DICompileUnit" and debug_rules.GLOBAL_LISTS.exists_in(release):
            _limit_unit(node, added)
    for (owner, field), members in added.items():
        owner[field] = MDTuple(dict.fromkeys([*_members(owner, field), *members]))


def _members(owner: DINode, field: str) -> list[Any]:
    return owner[field].operands if isinstance(owner[field], MDTuple) else []


def _keep(owner: DINode, field: str, kept: list[Any]) -> None:
    if len(kept) < len(_members(owner, field)):
        owner[field] = MDTuple(kept) if kept else None


def _subprogram_of(entity: Any) -> DINode | None:
    entity = entity.get("var", entity) if isinstance(entity, DINode) else None
    return subprogram_around(entity.get("scope") if isinstance(entity, DINode) else None)


def subprogram_around(scope: Any) -> DINode | None:
    seen = set()
    while isinstance(scope, DINode) and scope.kind_name in _BLOCKS and scope not in seen:
        seen.add(scope)
        scope = scope["scope"]
    return scope if isinstance(scope, DINode) and scope.kind_name == "DISubprogram" else None


def _limit_retained(subprogram: DINode, release: int, added: dict[tuple[DINode, str], list[Any]]) -> None:
    """No list held a local type, unless it was an enumeration."""
    kept = []
    for each in _members(subprogram, "retainedNodes"):
        kind = each.kind_name if isinstance(each, DINode) else ""
        rule = debug_rules.LATER_RETAINED.get("type" if kind.endswith("Type") else kind)
        if rule is not None and rule.exists_in(release):
            field = "enums" if each.number("tag") == _ENUMERATION else _LISTS.get(kind)
            if field and isinstance(subprogram["unit"], DINode) and subprogram["unit"].kind_name == "DICompileUnit":
                added.setdefault((subprogram["unit"], field), []).append(each)
        elif not debug_rules.OWN_RETAINED.exists_in(release) or _subprogram_of(each) is subprogram:
            kept.append(each)
    _keep(subprogram, "retainedNodes", kept)


def _limit_unit(unit: DINode, added: dict[tuple[DINode, str], list[Any]]) -> None:
    for field in ("globals", "imports", "enums"):
        kept: list[Any] = []
        for each in _members(unit, field):
            owner = _subprogram_of(each)
            (kept if owner is None else added.setdefault((owner, "retainedNodes"), [])).append(each)
        _keep(unit, field, kept)
