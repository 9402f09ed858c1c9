"""The less common values of debug-info fields, and the rules that tie the fields of a node together."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ...ir.constants import const_int
from ...ir.metadata import DIExpression, DINode, MDNode, ValueAsMetadata
from ...spec import debug_nodes as spec
from ...spec import dwarf, features
from ...spec.debug_nodes import Field, Node
from ...spec.releases import BASELINE, NEWEST
from . import old_debug_info
from .faults import Fault, about
from .keywords import U32, U64

if TYPE_CHECKING:
    from .metadata import MetadataParser

_Older = dict[str, Any] | None
_BOOLEANS = ("true", "false")


def read_field(p: MetadataParser, field: Field) -> Any:
    kind = field.kind
    if kind == spec.BOOL:
        return p.expect_any(_BOOLEANS, "'true' or 'false'") == "true"
    if kind == spec.FLAGS:
        flags = _read_named(p, field)
        while p.accept("|"):
            flags |= _read_named(p, field)
        return flags
    if kind == spec.ENUM:
        return _read_named(p, field)
    if kind == spec.REF_LIST:
        return tuple(p.read_operand_list())
    if kind == spec.STRING:
        return p.read_string()
    if kind == spec.UINT or (kind == spec.SIZE and p.at_integer()):
        return p.read_unsigned(field.limit or U64)
    if kind == spec.INT:
        return p.read_integer() if field.limit is None else _read_signed(p, 32)
    if (kind != spec.REF or field.takes_number) and p.at_integer():
        number = _read_signed(p, 64)
        return ValueAsMetadata(const_int(p.types.i64, number)) if kind == spec.REF else number
    found = p.read_nullable()
    if kind == spec.SIZE:
        p.require(features.SIZES_AS_METADATA)
        return 0 if found is None else found
    return found


def _read_signed(p: MetadataParser, bits: int) -> int:
    number = p.read_integer()
    if not -(1 << bits - 1) <= number < 1 << bits - 1:
        raise about(p.tokens, p.pos - 1, "does not fit in {} bits", bits)
    return number


def _read_named(p: MetadataParser, field: Field) -> int:
    assert field.names is not None
    if word := p.accept_any(field.names.values):
        value = field.names.values[word]
        p.narrow(field.names.since.get(value, BASELINE), NEWEST)
        return value
    if p.at_integer():
        return p.read_unsigned(field.limit or U32)
    if word := p.accept_any(field.names.former):
        value, until = field.names.former[word]
        p.narrow(BASELINE, until)
        return value
    if field.names is dwarf.DI_FLAGS and p.peek() in old_debug_info.FLAGS and p.old.allows(p):
        return old_debug_info.read_flag(p)
    raise about(p.tokens, p.pos, "is not a value that '{}' can have", field.name)


def read_operations(p: MetadataParser, node: DIExpression) -> tuple[int, ...]:
    """The elements of a DIExpression, and its `)`."""
    start = p.pos
    elements: list[int] = []
    while not elements or p.accept(","):
        token = p.peek()
        number = dwarf.OPS.values.get(token) or dwarf.ENCODINGS.values.get(token)
        if number is not None:
            p.pos += 1
        elif p.at_integer():
            number = p.read_unsigned(U64)
        else:
            raise p.expected("a DWARF operation or an unsigned integer")
        elements.append(number)
    p.expect(")")
    if p.old.is_possible:
        p.old.expressions.append((node, old_debug_info.has_old_operations(p.tokens[start : p.pos])))
    return tuple(elements)


def read_older_field(p: MetadataParser, row: Node, node: MDNode, older: _Older) -> _Older:
    """Reads a field that the node no longer has. Those that LLVM still accepts go in `older`, which is returned."""
    label = p.peek()
    if not label.endswith(":"):
        raise p.expected("the name of a field, such as 'line:'")
    name = label[:-1]
    if name in row.legacy:
        values = older = older or {}
        field = row.legacy[name]
    elif (row.name, name) in old_debug_info.FIELDS and isinstance(node, DINode) and p.old.allows(p):
        values = p.old.retired_fields.setdefault(node, {})
        field = old_debug_info.FIELDS[row.name, name]
    else:
        raise about(p.tokens, p.pos, "is not a field of {}", row.name)
    if name in values:
        raise about(p.tokens, p.pos, "is given twice")
    p.pos += 1
    values[name] = read_field(p, field)
    return older


def check_missing(p: MetadataParser, row: Node, missing: int, at: int) -> None:
    name = next(field.name for index, field in enumerate(row.fields) if missing >> index & 1)
    if not ((row.name, name) in old_debug_info.ONCE_OPTIONAL and p.old.allows(p)):
        raise about(p.tokens, at, "needs the field '{}'", name)


def _has(row: Node, given: int, name: str) -> bool:
    return bool(given >> row.index[name] & 1)


def _need_distinct(p: MetadataParser, node: DINode, at: int) -> None:
    if not node.distinct:
        p.old.unless_old(Fault(f"this {node.kind.name} must be 'distinct'", at))
        node.distinct = True


def _finish_subprogram(p: MetadataParser, node: DINode, fields: list[Any], given: int, older: _Older, at: int) -> None:
    if older and not given & _SP_FLAGS_BIT:
        fields[_SP_FLAGS] = spec.subprogram_flags(older)
    if not node.distinct and fields[_SP_FLAGS] & dwarf.SP_DEFINITION:
        _need_distinct(p, node, at)


def _finish_unit(p: MetadataParser, node: DINode, fields: list[Any], given: int, older: _Older, at: int) -> None:
    _need_distinct(p, node, at)
    row = node.kind
    if _has(row, given, "language") == _has(row, given, "sourceLanguageName"):
        raise Fault("a DICompileUnit needs exactly one of 'language' and 'sourceLanguageName'", at)
    if _has(row, given, "sourceLanguageVersion") and _has(row, given, "language"):
        raise Fault("'sourceLanguageVersion' needs 'sourceLanguageName'", at)
    if fields[row.index["file"]] is None:
        raise Fault("the file of a DICompileUnit cannot be null", at)


def _finish_file(p: MetadataParser, node: DINode, fields: list[Any], given: int, older: _Older, at: int) -> None:
    if _has(node.kind, given, "checksumkind") != _has(node.kind, given, "checksum"):
        raise Fault("'checksumkind' and 'checksum' must be given together", at)


def _finish_enumerator(p: MetadataParser, node: DINode, fields: list[Any], given: int, older: _Older, at: int) -> None:
    index = node.kind.index
    if fields[index["isUnsigned"]] and fields[index["value"]] < 0:
        raise Fault("an unsigned enumerator cannot be negative", at)


def _finish_subrange(p: MetadataParser, node: DINode, fields: list[Any], given: int, older: _Older, at: int) -> None:
    count = fields[node.kind.index["count"]]
    if _has(node.kind, given, "count") and (count is None or (isinstance(count, int) and count < -1)):
        raise Fault("the count of a DISubrange cannot be null or below -1", at)


def _finish_variable(p: MetadataParser, node: DINode, fields: list[Any], given: int, older: _Older, at: int) -> None:
    if _has(node.kind, given, "name") and not fields[node.kind.index["name"]]:
        raise Fault("the name of a DIGlobalVariable cannot be empty; leave it out", at)


def _finish_new_kind(p: MetadataParser, node: DINode, fields: list[Any], given: int, older: _Older, at: int) -> None:
    p.require(node.kind)
    if node.kind.always_distinct and not node.distinct:
        raise Fault(f"this {node.kind.name} must be 'distinct'", at)


_SP_FLAGS = spec.DI_SUBPROGRAM.index["spFlags"]
_SP_FLAGS_BIT = 1 << _SP_FLAGS

# The kinds whose scope cannot be null.
SCOPED = ("DILocation", "DILexicalBlock", "DILexicalBlockFile", "DILocalVariable", "DILabel")
# What runs once a node's fields are read. `given` has a bit for each field that the text gave.
FINISHERS: dict[str, Callable[[MetadataParser, Any, list[Any], int, _Older, int], None]] = {
    **{row.name: _finish_new_kind for row in spec.ALL_NODES if row.since},
    "DISubprogram": _finish_subprogram,
    "DICompileUnit": _finish_unit,
    "DISubrange": _finish_subrange,
    "DIGlobalVariable": _finish_variable,
    "DIFile": _finish_file,
    "DIEnumerator": _finish_enumerator,
}
