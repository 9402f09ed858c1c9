"""The records of debug nodes in releases before the baseline, made from today's. Their readers check each length."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...spec import debug_nodes as nodes
from ...spec import dwarf, older_debug
from ...spec.debug_fields import U64, Fields, Node, Record
from ...spec.older_debug import has_name

Hook = Callable[[Node, Record, Fields, Callable[[Any], int], int], None]


def older_hook(kind: Node) -> Hook | None:
    """What takes the place of `kind.write`, if those releases need more."""
    return _write if kind in _REARRANGERS or kind in (nodes.DI_FILE, nodes.DI_COMPILE_UNIT) else None


def _write(kind: Node, record: Record, fields: Fields, number: Callable[[Any], int], release: int) -> None:
    for feature in older_debug.features_of(kind, fields):
        feature.require(release)
    if kind.write is not None:
        kind.write(kind, record, fields, number, release)
    if kind in _REARRANGERS:
        record[:] = _REARRANGERS[kind](record, fields, release)


def _rotated(value: int) -> int:
    """The older of the two sign encodings, which complements a negative number."""
    value &= U64
    return (~value << 1 | 1) & U64 if value >> 63 else value << 1


def _subrange(record: Record, fields: Fields, release: int) -> Record:
    if older_debug.COMPUTED_BOUNDS.exists_in(release):
        return record
    count, lower = fields[:2]
    if older_debug.VARIABLE_COUNTS.exists_in(release):
        return [record[0] & 1 | 2, record[1], _rotated(lower or 0)]
    return [record[0] & 1, count & U64, _rotated(lower or 0)]


def _enumerator(record: Record, fields: Fields, release: int) -> Record:
    if older_debug.WIDE_ENUMERATORS.exists_in(release):
        return record
    return [record[0] & 3, _rotated(fields[nodes.DI_ENUMERATOR.index["value"]]), record[2]]


def _string_type(record: Record, fields: Fields, release: int) -> Record:
    return record[:5] + record[6:]


def _subprogram(record: Record, fields: Fields, release: int) -> Record:
    record[11], record[9] = older_debug.subprogram_flags_in(release, record[11], record[9])
    if older_debug.PACKED_FLAGS.exists_in(release):
        return record
    header, *place, scope_line, containing_type, packed, virtual_index, flags = record[:12]
    is_local, is_definition, is_optimized = (
        int(packed & bit != 0) for bit in (dwarf.SP_LOCAL_TO_UNIT, dwarf.SP_DEFINITION, dwarf.SP_OPTIMIZED)
    )
    first = [header & 3, *place, is_local, is_definition, scope_line, containing_type]
    return [*first, packed & dwarf.SP_VIRTUALITY, virtual_index, flags, is_optimized, *record[12:]]


def _module(record: Record, fields: Fields, release: int) -> Record:
    return record if has_name(nodes.DI_MODULE, "file", release) else [record[0], *record[2:]]


def _template_value(record: Record, fields: Fields, release: int) -> Record:
    return record if has_name(nodes.DI_TEMPLATE_VALUE_PARAMETER, "defaulted", release) else record[:4] + record[5:]


def _global_variable(record: Record, fields: Fields, release: int) -> Record:
    if has_name(nodes.DI_GLOBAL_VARIABLE, "templateParams", release):
        return record
    return [record[0] & 1 | 2, *record[1:9], 0, record[9], record[11]]


_REARRANGERS: dict[Node, Callable[[Record, Fields, int], Record]] = {
    nodes.DI_SUBRANGE: _subrange,
    nodes.DI_ENUMERATOR: _enumerator,
    nodes.DI_STRING_TYPE: _string_type,
    nodes.DI_SUBPROGRAM: _subprogram,
    nodes.DI_MODULE: _module,
    nodes.DI_TEMPLATE_VALUE_PARAMETER: _template_value,
    nodes.DI_GLOBAL_VARIABLE: _global_variable,
}
