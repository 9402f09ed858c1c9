"""The record layouts that the rows of `debug_nodes` cannot express, and those of older releases."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..errors import BitcodeError
from ..limits import MAX_INTEGER_BITS
from . import dwarf
from .debug_fields import U32, U64, Fields, Node, Record

Lookup = Callable[[int], Any]
Number = Callable[[Any], int]


def _get(record: Record, at: int, missing: int = 0) -> int:
    return record[at] if at < len(record) else missing


def _signed(value: int, bits: int = 64) -> int:
    value &= (1 << bits) - 1
    return value - (1 << bits) if value >> (bits - 1) else value


def _unrotate(value: int) -> int:
    """Undo the older of the two sign encodings, which complements a negative number."""
    return ~(value >> 1) if value & 1 else value >> 1


def _read_wide(words: Record, bits: int, unsigned: bool) -> int:
    if not 0 < bits <= MAX_INTEGER_BITS:
        raise BitcodeError(f"a debug-info integer is {bits} bits wide")
    plain = ((-(word >> 1) or 1 << 63) & U64 if word & 1 else word >> 1 for word in words)
    value = int.from_bytes(b"".join(word.to_bytes(8, "little") for word in plain), "little")
    return value & ((1 << bits) - 1) if unsigned else _signed(value, bits)


def _write_wide(value: int, unsigned: bool, bits: int = 0) -> tuple[int, Record]:
    """The width, which is `bits` if that is enough, and the words of an integer of any size."""
    needed = max(1, (~value if value < 0 else value).bit_length() + (not unsigned))
    count = (max(needed, bits) + 63) // 64
    bits = bits if bits >= needed else 64 * count
    data = (value & (1 << bits) - 1).to_bytes(8 * count, "little")
    words = (int.from_bytes(data[at : at + 8], "little", signed=True) for at in range(0, len(data), 8))
    return bits, [word << 1 if word >= 0 else (-word << 1 | 1) & U64 for word in words]


def read_generic(node: Node, record: Record, fields: Fields, lookup: Lookup) -> None:
    if record[2]:
        raise BitcodeError(f"GenericDINode has unknown version {record[2]}")
    fields[node.index["operands"]] = tuple(lookup(number) for number in record[4:])


def write_generic(node: Node, record: Record, fields: Fields, number: Number, dialect: int) -> None:
    record.extend(number(operand) for operand in fields[node.index["operands"]])


def upgrade_subrange(record: Record) -> Record:
    """Before LLVM 11 the lower bound was a number, and before 7 the count too. They move behind the operands."""
    if record[0] >> 1 > 1:
        raise BitcodeError("a DISubrange record is too short")
    return [record[0], record[1] if record[0] & 2 else 0, 0, 0, 0, record[1], record[2]]


def read_subrange(node: Node, record: Record, fields: Fields, lookup: Lookup) -> None:
    version = record[0] >> 1
    if version == 0:
        fields[node.index["count"]] = _signed(record[5])
    if version <= 1:
        fields[node.index["lowerBound"]] = _unrotate(record[6])


_UNSIGNED, _WIDE = 2, 4


def upgrade_enumerator(record: Record) -> Record:
    """Before LLVM 11 the value was 64 bits wide, and stood where the width does now."""
    bits, words = _write_wide(_unrotate(record[1]), False)
    return [record[0] | _WIDE, bits, record[2], *words]


def read_enumerator(node: Node, record: Record, fields: Fields, lookup: Lookup) -> None:
    unsigned = fields[node.index["isUnsigned"]] = bool(record[0] & _UNSIGNED)
    fields[node.index["value"]] = _read_wide(record[3:], record[1], unsigned)
    fields[node.index["bit width"]] = record[1]


def write_enumerator(node: Node, record: Record, fields: Fields, number: Number, dialect: int) -> None:
    unsigned = fields[node.index["isUnsigned"]]
    record[0] |= _UNSIGNED if unsigned else 0
    record[1], words = _write_wide(fields[node.index["value"]], unsigned, fields[node.index["bit width"]])
    record.extend(words)


def read_fixed_point(node: Node, record: Record, fields: Fields, lookup: Lookup) -> None:
    unsigned = fields[node.index["encoding"]] != dwarf.ENCODINGS.values["DW_ATE_signed_fixed"]
    at = 9
    for name in ("numerator", "denominator"):
        shape = _get(record, at)
        end = at + 1 + (shape >> 32)
        if end > len(record):
            raise BitcodeError("a DIFixedPointType record is too short")
        fields[node.index[name]] = _read_wide(record[at + 1 : end], shape & U32, unsigned)
        at = end
    if len(record) > at + 2:
        fields[node.index["file"]], fields[node.index["scope"]] = lookup(record[at]), lookup(record[at + 2])
        fields[node.index["line"]] = record[at + 1] & U32


def write_fixed_point(node: Node, record: Record, fields: Fields, number: Number, dialect: int) -> None:
    for name in ("numerator", "denominator"):
        bits, words = _write_wide(fields[node.index[name]], False)
        record += [len(words) << 32 | bits, *words]
    if node.fields[node.index["file"]].exists_in(dialect):
        file, scope = (fields[node.index[name]] for name in ("file", "scope"))
        record += [
            0 if file is None else number(file),
            fields[node.index["line"]],
            0 if scope is None else number(scope),
        ]


def read_file(node: Node, record: Record, fields: Fields, lookup: Lookup) -> None:
    if not (_get(record, 3) and _get(record, 4)):
        fields[node.index["checksumkind"]] = 0
        fields[node.index["checksum"]] = ""
    if len(record) > 5:
        fields[node.index["source"]] = lookup(record[5]) or ""


def write_file(node: Node, record: Record, fields: Fields, number: Number, dialect: int) -> None:
    source = fields[node.index["source"]]
    if source is not None:
        record.append(number(source))


def upgrade_string_type(record: Record) -> Record:
    """LLVM 14 put stringLocationExpression in the middle."""
    return [*record[:5], 0, *record[5:]]


# Name, shift and mask of each field in the pointer-authentication word. A mask of 1 is a bool.
_PTRAUTH = (
    ("ptrAuthKey", 0, 0xF),
    ("ptrAuthIsAddressDiscriminated", 4, 1),
    ("ptrAuthExtraDiscriminator", 5, 0xFFFF),
    ("ptrAuthIsaPointer", 21, 1),
    ("ptrAuthAuthenticatesNullValues", 22, 1),
)
_ADDRESS_SPACE_AT, _PTRAUTH_AT = 12, 14
PLAIN_DERIVED_TYPE = {_ADDRESS_SPACE_AT: 0, _PTRAUTH_AT: 0}


def read_derived_type(node: Node, record: Record, fields: Fields, lookup: Lookup) -> None:
    length = len(record)
    if length > _ADDRESS_SPACE_AT and record[_ADDRESS_SPACE_AT]:
        fields[node.index["dwarfAddressSpace"]] = record[_ADDRESS_SPACE_AT] - 1
    if length > _PTRAUTH_AT and record[_PTRAUTH_AT]:
        for name, shift, mask in _PTRAUTH:
            part = record[_PTRAUTH_AT] >> shift & mask
            fields[node.index[name]] = bool(part) if mask == 1 else part


def write_derived_type(node: Node, record: Record, fields: Fields, number: Number, dialect: int) -> None:
    space = fields[node.index["dwarfAddressSpace"]]
    if len(record) == _ADDRESS_SPACE_AT:  # No field follows it before LLVM 14.
        record.append(0)
    if space is not None:
        record[_ADDRESS_SPACE_AT] = space + 1
    first = node.index["ptrAuthKey"]
    if dialect >= node.fields[first].since:
        record.append(0)
        if any(fields[first:]):
            for name, shift, mask in _PTRAUTH:
                record[_PTRAUTH_AT] |= (fields[node.index[name]] & mask) << shift


_ENUM_KIND_AT = 24
PLAIN_COMPOSITE_TYPE = {_ENUM_KIND_AT: U32}


def read_composite_type(node: Node, record: Record, fields: Fields, lookup: Lookup) -> None:
    if _get(record, _ENUM_KIND_AT, U32) != U32:
        fields[node.index["enumKind"]] = record[_ENUM_KIND_AT]


def write_composite_type(node: Node, record: Record, fields: Fields, number: Number, dialect: int) -> None:
    if len(record) > _ENUM_KIND_AT:
        kind = fields[node.index["enumKind"]]
        record[_ENUM_KIND_AT] = U32 if kind is None else kind


_VERSIONED_LANGUAGE = 1 << 63


def read_compile_unit(node: Node, record: Record, fields: Fields, lookup: Lookup) -> None:
    name = "sourceLanguageName" if record[1] & _VERSIONED_LANGUAGE else "language"
    fields[node.index[name]] = record[1] & ~_VERSIONED_LANGUAGE


def write_compile_unit(node: Node, record: Record, fields: Fields, number: Number, dialect: int) -> None:
    name = fields[node.index["sourceLanguageName"]]
    record[1] = fields[node.index["language"]] if name is None else name | _VERSIONED_LANGUAGE


def subprogram_flags(given: dict[str, Any]) -> int:
    """The spFlags that a DISubprogram's legacy fields stand for."""
    return int(
        given.get("virtuality", 0) & dwarf.SP_VIRTUALITY
        | (dwarf.SP_LOCAL_TO_UNIT if given.get("isLocal") else 0)
        | (dwarf.SP_DEFINITION if given.get("isDefinition", True) else 0)
        | (dwarf.SP_OPTIMIZED if given.get("isOptimized") else 0)
    )


_HAS_UNIT, _HAS_SP_FLAGS = 2, 4
OLD_MAIN_FLAG = 1 << 21


def upgrade_subprogram(record: Record) -> Record:
    """Before LLVM 8 each of the spFlags had a slot; LLVM 8 still kept "main" among the other flags."""
    if record[0] & _HAS_SP_FLAGS:
        new = list(record)
    else:
        old = {"isLocal": record[7], "isDefinition": record[8], "virtuality": record[11], "isOptimized": record[14]}
        # Slot 15 is the unit or, up to LLVM 3.7, the function. LLVM 3.8 has no such slot.
        unit = record[15] if record[0] & _HAS_UNIT else 0
        rest = record[16:] if len(record) >= 19 else record[15:]
        new = [*record[:7], record[9], record[10], subprogram_flags(old), record[12], record[13], unit, *rest]
    if new[11] & OLD_MAIN_FLAG:
        new[11] ^= OLD_MAIN_FLAG
        new[9] |= dwarf.SP_MAIN
    if new[9] & dwarf.SP_DEFINITION:
        new[0] |= 1
    return new


def upgrade_namespace(record: Record) -> Record:
    """Before LLVM 5 a namespace had a file before its name, and a line after it."""
    return [record[0], record[1], record[3]] if len(record) == 5 else record


def read_namespace(node: Node, record: Record, fields: Fields, lookup: Lookup) -> None:
    fields[node.index["exportSymbols"]] = bool(record[0] & 2)


def write_namespace(node: Node, record: Record, fields: Fields, number: Number, dialect: int) -> None:
    record[0] |= 2 if fields[node.index["exportSymbols"]] else 0


def upgrade_module(record: Record) -> Record:
    """LLVM 11 put the file first."""
    return [record[0], 0, *record[1:6]]


def upgrade_template_value(record: Record) -> Record:
    """LLVM 11 put `defaulted` before the value."""
    return [*record[:4], 0, record[4]]


def upgrade_global_variable(record: Record) -> Record:
    """Before LLVM 8, slot 9 was the variable, its expression or nothing, and the declaration followed it."""
    return [*record[:9], record[10], 0, _get(record, 11)]


def upgrade_local_variable(record: Record) -> Record:
    """Up to LLVM 3.7 a tag came first, and an inlinedAt could follow the flags."""
    return [record[0], *record[2:9]] if len(record) > 8 else record


def read_label(node: Node, record: Record, fields: Fields, lookup: Lookup) -> None:
    fields[node.index["isArtificial"]] = bool(record[0] & 2)
    if _get(record, 6, U64) != U64:
        fields[node.index["coroSuspendIdx"]] = record[6]


def write_label(node: Node, record: Record, fields: Fields, number: Number, dialect: int) -> None:
    at = node.index["coroSuspendIdx"]
    if dialect >= node.fields[at].since:
        record[0] |= 2 if fields[node.index["isArtificial"]] else 0
        record.append(U64 if fields[at] is None else fields[at])


def upgrade_imported_entity(record: Record) -> Record:
    """Before LLVM 5 there was no file, without which the line means nothing."""
    return [*record[:4], 0, record[5]]
