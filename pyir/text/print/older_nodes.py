"""The spelling of debug nodes in releases before the baseline: a row of the fields they had, and how to fill it."""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from ...ir.fields import check_debug_field
from ...spec import debug_nodes as nodes
from ...spec import dwarf, older_debug
from ...spec.debug_fields import BOOL, ENUM, FLAGS, INT, REF, STRING, UINT, Field, Fields, Node
from ...spec.older_debug import has_name

Respell = Callable[[Fields], Fields]
_Source = tuple[Field, Callable[[Fields], Any]]  # An old field, and its value given today's fields.
_CHECKED = (nodes.DI_SUBRANGE, nodes.DI_ENUMERATOR, nodes.DI_FILE, nodes.DI_SUBPROGRAM, nodes.DI_COMPILE_UNIT)


def older_form(kind: Node, release: int) -> tuple[Node, Respell | None]:
    if kind not in _CHECKED and kind is not nodes.DI_MODULE:
        return kind, None
    sources = _sources(kind, release)
    fields = tuple(field for field, _ in sources)
    row = Node(kind.name, code=kind.code, fields=(), operands="", min_length=0)
    row.fields, row.index = fields, {field.name: at for at, field in enumerate(fields)}
    numbers = [(at, field) for at, field in enumerate(kind.fields) if field.kind in (INT, ENUM, FLAGS)]

    def respell(held: Fields) -> Fields:
        for at, field in numbers:
            if type(held[at]) is not int and held[at] is not field.default:
                check_debug_field(field, held[at])
        for feature in older_debug.features_of(kind, held):
            feature.require(release)
        return [value_of(held) for _, value_of in sources]

    return row, respell


def _sources(kind: Node, release: int) -> list[_Source]:
    same = {field.name: (field, itemgetter(at)) for at, field in enumerate(kind.fields)}
    sources: dict[str, _Source] = dict(same)

    def rename(name: str, former: str, field_kind: int) -> None:
        if not has_name(kind, name, release):
            sources[name] = Field(former, field_kind, None), same[name][1]

    if kind is nodes.DI_SUBRANGE and not older_debug.COMPUTED_BOUNDS.exists_in(release):
        sources["lowerBound"] = same["lowerBound"][0], lambda held: same["lowerBound"][1](held) or None
    elif kind is nodes.DI_COMPILE_UNIT and kind.fields[kind.index["nameTableKind"]].exists_in(release):
        if not has_name(kind, "nameTableKind", release):
            sources["nameTableKind"] = (
                Field("gnuPubnames", BOOL, None),
                lambda held: bool(same["nameTableKind"][1](held)),
            )
    elif kind is nodes.DI_MODULE:
        for former, row in older_debug.SYSTEM_ROOTS.items():
            if row.exists_in(release):
                rename("apinotes", former, STRING)
    elif kind is nodes.DI_SUBPROGRAM:
        rename("retainedNodes", "variables", REF)
        return _subprogram_sources(sources, release)
    return list(sources.values())


def _subprogram_sources(sources: dict[str, _Source], release: int) -> list[_Source]:
    flags, packed, index = (nodes.DI_SUBPROGRAM.index[name] for name in ("flags", "spFlags", "virtualIndex"))

    def words(held: Fields) -> tuple[int, int]:
        return older_debug.subprogram_flags_in(release, held[flags], held[packed])

    sources["flags"] = sources["flags"][0], lambda held: words(held)[0]
    sources["spFlags"] = sources["spFlags"][0], lambda held: words(held)[1]
    if older_debug.PACKED_FLAGS.exists_in(release):
        return list(sources.values())

    def bit(name: str, mask: int) -> _Source:
        return Field(name, BOOL, None, always=True), lambda held: bool(held[packed] & mask)

    def virtual_index(held: Fields) -> int | None:
        return held[index] if held[index] or held[packed] & dwarf.SP_VIRTUALITY else None

    sources["spFlags"] = bit("isOptimized", dwarf.SP_OPTIMIZED)
    sources["virtualIndex"] = Field("virtualIndex", UINT, None, default=None), virtual_index
    virtuality = nodes.DI_SUBPROGRAM.legacy["virtuality"], lambda held: held[packed] & dwarf.SP_VIRTUALITY
    before: dict[str, list[_Source]] = {
        "scopeLine": [bit("isLocal", dwarf.SP_LOCAL_TO_UNIT), bit("isDefinition", dwarf.SP_DEFINITION)],
        "virtualIndex": [virtuality],
    }
    return [each for name, source in sources.items() for each in (*before.get(name, ()), source)]
