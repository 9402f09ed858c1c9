"""How the debug nodes of releases before the baseline differ, beyond the fields that they lack.

Nodes are held with today's fields. The printer and the writer respell them, and refuse the values in `features_of`.
"""

from __future__ import annotations

from collections.abc import Iterator

from . import debug_nodes as nodes
from . import dwarf
from .debug_fields import Fields, Node
from .debug_hooks import OLD_MAIN_FLAG
from .features import with_debug_info
from .releases import Feature


def _since(release: int, what: str, node: str) -> Feature:
    return Feature(what, since=release, example=with_debug_info("", f"!a = !{{!6}}\n!6 = {node}"))


def _in_unit(release: int, what: str, fields: str) -> Feature:
    return Feature(what, since=release, example=with_debug_info("").replace("emissionKind: FullDebug", fields))


VARIABLE_COUNTS = _since(7, "a subrange whose count is a variable", "!DISubrange(count: !4)")
COMPUTED_BOUNDS = _since(11, "a subrange with computed bounds", "!DISubrange(count: 1, lowerBound: !4)")
WIDE_ENUMERATORS = _since(11, "an enumerator of more than 64 bits", f'!DIEnumerator(name: "a", value: {1 << 64})')
LONG_CHECKSUMS = _since(
    11, "a SHA-256 checksum", f'!DIFile(filename: "a", directory: "", checksumkind: CSK_SHA256, checksum: "{0:064}")'
)
PACKED_FLAGS = _since(8, "this one of a subprogram's 'spFlags'", "!DISubprogram(spFlags: 32)")
DIRECTIVES_ONLY = _in_unit(8, "the emission kind 'DebugDirectivesOnly'", "emissionKind: DebugDirectivesOnly")
NAME_TABLE_KINDS = _in_unit(8, "this kind of name table", "nameTableKind: None")

# What the code generator makes of them.
DWARF_5 = Feature("DWARF 5 that debuggers can read", since=8)
OLDER_DWARF = 4
COMPILED_LABELS = Feature("a label that does not crash the optimising code generator", since=8)
# The languages in which an array starts at 1. Before `COMPUTED_BOUNDS`, a subrange with no lower bound started at 0.
ONE_BASED = ("Ada", "Cobol", "Fortran", "Julia", "Modula", "Pascal", "PLI")

# Spellings and layouts.
MAIN_AMONG_FLAGS = dwarf.DI_FLAGS.retired["DIFlagMainSubprogram"][1]
SYSTEM_ROOTS = {  # Later releases read the slot as 'apinotes'.
    "isysroot": Feature("the field 'isysroot' of !DIModule", until=9),
    "sysroot": Feature("the field 'sysroot' of !DIModule", since=10, until=10),
}

UNPACKED_FLAGS = dwarf.SP_VIRTUALITY | dwarf.SP_LOCAL_TO_UNIT | dwarf.SP_DEFINITION | dwarf.SP_OPTIMIZED | dwarf.SP_MAIN
GNU_NAME_TABLE = dwarf.NAME_TABLE_KINDS.values["GNU"]


def fits_a_word(value: int, is_unsigned: bool) -> bool:
    return 0 <= value < 1 << 64 if is_unsigned else -(1 << 63) <= value < 1 << 63


def features_of(kind: Node, fields: Fields) -> Iterator[Feature]:
    """Those that the values of a node's fields need."""
    at = kind.index
    if kind is nodes.DI_SUBRANGE:
        count, lower = fields[at["count"]], fields[at["lowerBound"]]
        if count is None or not isinstance(lower, int | None):
            yield COMPUTED_BOUNDS
        elif not isinstance(count, int):
            yield VARIABLE_COUNTS
    elif kind is nodes.DI_ENUMERATOR and not fits_a_word(fields[at["value"]], fields[at["isUnsigned"]]):
        yield WIDE_ENUMERATORS
    elif kind is nodes.DI_FILE and fields[at["checksumkind"]] == dwarf.CHECKSUM_KINDS.values["CSK_SHA256"]:
        yield LONG_CHECKSUMS
    elif kind is nodes.DI_SUBPROGRAM and fields[at["spFlags"]] & ~UNPACKED_FLAGS:
        yield PACKED_FLAGS
    elif kind is nodes.DI_COMPILE_UNIT:
        if fields[at["emissionKind"]] == dwarf.EMISSION_KINDS.values["DebugDirectivesOnly"]:
            yield DIRECTIVES_ONLY
        if fields[at["nameTableKind"]] > GNU_NAME_TABLE:
            yield NAME_TABLE_KINDS


def subprogram_flags_in(release: int, flags: int, packed: int) -> tuple[int, int]:
    """A subprogram's `flags` and `spFlags`, as the release shares the bits between them."""
    if packed & dwarf.SP_MAIN and MAIN_AMONG_FLAGS.exists_in(release):
        return flags | OLD_MAIN_FLAG, packed ^ dwarf.SP_MAIN
    return flags, packed


def has_name(kind: Node, field: str, release: int) -> bool:
    return kind.fields[kind.index[field]].named_since <= release
