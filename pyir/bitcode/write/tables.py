"""The module's tables. Each numbers an entry when it is first looked up, and is written once all else has been."""

from __future__ import annotations

from collections.abc import Iterable, Sized
from typing import Any

from ..._fast.bitwriter import BitWriter
from ..._fast.cursor import FIXED, VBR
from ...errors import IRError, Refusal
from ...ir import needs
from ...ir.allowance import Allowance
from ...ir.attributes import EMPTY_ATTRIBUTE_LIST, AttributeList, AttributeSet, check_attribute
from ...ir.module import Module
from ...ir.types import (
    ArrayType,
    ByteType,
    FunctionType,
    IntType,
    PointerType,
    StructType,
    TargetType,
    Type,
    VectorType,
)
from ...limits import MAX_UNCOUNTED_LENGTH
from ...spec import attributes, codes, features, keywords, packed_attributes
from ...spec.releases import lacks
from .abbreviations import array
from .dialect import FlagBits, SubCodes, require
from .numbers import ALIGNMENTS, SMALL_ALIGNMENTS, U64, encode, integer_range

_PLAIN_TYPES = {
    "void": codes.TYPE_VOID,
    "half": codes.TYPE_HALF,
    "bfloat": codes.TYPE_BFLOAT,
    "float": codes.TYPE_FLOAT,
    "double": codes.TYPE_DOUBLE,
    "x86_fp80": codes.TYPE_X86_FP80,
    "fp128": codes.TYPE_FP128,
    "ppc_fp128": codes.TYPE_PPC_FP128,
    "label": codes.TYPE_LABEL,
    "metadata": codes.TYPE_METADATA,
    "token": codes.TYPE_TOKEN,
    "x86_mmx": codes.TYPE_X86_MMX,
    "x86_amx": codes.TYPE_X86_AMX,
}

_FUNCTION_SLOT = 0xFFFFFFFF
_PLAIN, _INT, _STRING, _STRING_WITH_VALUE, _TYPE_MISSING, _TYPE, _RANGE, _RANGE_LIST = 0, 1, 3, 4, 5, 6, 7, 8
_BYTES_PER_OPERAND = 64  # The most that one takes on its way into the file.


def count_record(allowance: Allowance, operands: Sized) -> None:
    """For records that can be far longer than their source: splats, wide integers, and copies of shared things."""
    if len(operands) > MAX_UNCOUNTED_LENGTH:
        allowance.spend(len(operands) * _BYTES_PER_OPERAND)


class Numbering(dict[Any, int]):
    """Numbers its keys in the order that they are first looked up."""

    def __init__(self, start: int = 0, known: Iterable[Any] = ()) -> None:
        super().__init__((key, number) for number, key in enumerate(dict.fromkeys(known), start))
        self.start = start

    def __missing__(self, key: Any) -> int:
        number = self[key] = self.start + len(self)
        return number


class TypeIds(dict[Type, int]):
    """A type follows its parts. Only an identified struct may be mentioned ahead of its record, which breaks cycles."""

    def __init__(self, module: Module) -> None:
        self.module = module

    def __missing__(self, root: Type) -> int:
        if root.module is not self.module:
            raise IRError(f"the type {root} belongs to another module")
        started = {root}
        stack = [(root, iter(root.subtypes))]
        while stack:
            type, parts = stack[-1]
            for part in parts:
                is_identified = isinstance(part, StructType) and not part.is_literal
                if part not in self and not (is_identified and part in started):
                    started.add(part)
                    stack.append((part, iter(part.subtypes)))
                    break
            else:
                stack.pop()
                self.setdefault(type, len(self))
        return self[root]

    def write(self, out: BitWriter) -> None:
        out.enter(codes.BLOCK_TYPE, 3)
        name = out.define(array(codes.TYPE_STRUCT_NAME, (FIXED, 8)))
        out.record(codes.TYPE_NUMENTRY, [len(self)])
        for type in self:
            if isinstance(type, (StructType, TargetType)) and type.name:
                out.record(codes.TYPE_STRUCT_NAME, encode(type.name), name)
            out.record(*self._record(type))
        out.leave()

    def _record(self, type: Type) -> tuple[int, list[int]]:
        require(self.module.dialect, needs.of_type(type))
        parts = [self[part] for part in type.subtypes]
        if isinstance(type, IntType):
            return codes.TYPE_INTEGER, [type.bits]
        if isinstance(type, ByteType):
            return codes.TYPE_BYTE, [type.bits]
        if isinstance(type, PointerType):
            return codes.TYPE_POINTER if parts else codes.TYPE_OPAQUE_POINTER, [*parts, type.address_space]
        if isinstance(type, FunctionType):
            return codes.TYPE_FUNCTION, [type.vararg, *parts]
        if isinstance(type, StructType):
            if type.is_opaque:
                return codes.TYPE_OPAQUE, [0]
            return codes.TYPE_STRUCT_ANON if type.is_literal else codes.TYPE_STRUCT_NAMED, [type.packed, *parts]
        if isinstance(type, ArrayType):
            return codes.TYPE_ARRAY, [type.count, *parts]
        if isinstance(type, VectorType):
            return codes.TYPE_VECTOR, [type.count, *parts, 1] if type.scalable else [type.count, *parts]
        if isinstance(type, TargetType):
            return codes.TYPE_TARGET_TYPE, [len(parts), *parts, *type.ints]
        return _PLAIN_TYPES[type.kind], []


class AttributeIds(dict[AttributeList, int]):
    """A list is made of groups, and a group is a set of attributes in one slot: function, result or a parameter."""

    def __init__(self, dialect: int, types: TypeIds, allowance: Allowance) -> None:
        super().__init__({EMPTY_ATTRIBUTE_LIST: 0})
        self.allowance = allowance
        self.dialect = dialect
        self.types = types
        self.lists: list[list[int]] = []
        self.groups: dict[tuple[int, AttributeSet], list[int]] = {}
        self.encoded: dict[AttributeSet, list[int]] = {}
        self.by_attribute: dict[tuple[Any, ...], list[int]] = {}

    def __missing__(self, attribute_list: AttributeList) -> int:
        sets = (attribute_list.function, attribute_list.result, *attribute_list.params)
        if not features.ELEMENT_TYPES.exists_in(self.dialect):
            from ...ir.old_spellings import spelled_attributes

            sets = tuple([AttributeSet.from_stored(spelled_attributes(each.stored, self.dialect)) for each in sets])
            if not any(sets):
                return self.setdefault(attribute_list, 0)
        self.lists.append([self._group(slot, each) for slot, each in enumerate(sets, -1) if each.stored])
        number = self[attribute_list] = len(self.lists)
        return number

    def _group(self, slot: int, attribute_set: AttributeSet) -> int:
        record = self.groups.get((slot, attribute_set))
        if record is None:
            if slot >= 0:
                require(self.dialect, needs.of_parameter(attribute_set.stored))
            if attribute_set not in self.encoded:
                self.encoded[attribute_set] = [each for pair in attribute_set.stored for each in self._operands(*pair)]
            record = [len(self.groups) + 1, slot & _FUNCTION_SLOT, *self.encoded[attribute_set]]
            count_record(self.allowance, record)
            self.groups[slot, attribute_set] = record
        return record[0]

    def _operands(self, name: str, value: Any) -> list[int]:
        key = name, value, type(value)  # 8.0 equals 8.
        if key not in self.by_attribute:
            self.by_attribute[key] = self._encode(name, value)
        return self.by_attribute[key]

    def _encode(self, name: str, value: Any) -> list[int]:
        check_attribute(name, value)
        if isinstance(value, str):
            if "\0" in name + value:
                raise Refusal(f"bitcode cannot express the NUL in the attribute {name!r}")
            return [_STRING_WITH_VALUE, *encode(name), 0, *encode(value), 0] if value else [_STRING, *encode(name), 0]
        row = attributes.BY_NAME[name]
        require(self.dialect, needs.of_attribute(name, value))
        if name == "uwtable" and not features.UNWIND_TABLE_KINDS.exists_in(self.dialect):
            value = None
        elif name == "dead_on_return" and value is None and features.DEAD_BYTE_COUNTS.exists_in(self.dialect):
            value = packed_attributes.DEAD_WHOLE
        if row.kind == attributes.TYPE and not lacks(self.dialect, features.TYPED_ATTRIBUTES.get(name)):
            return [_TYPE_MISSING, row.code] if value is None else [_TYPE, row.code, self.types[value]]
        if value is None:
            return [_PLAIN, row.code]
        if row.kind == attributes.RANGE:
            type, low, high = value
            return [_RANGE, row.code, type.bits, *integer_range(type.bits, low, high)]
        if row.kind == attributes.RANGE_LIST:
            return [_RANGE_LIST, row.code, len(value), 64, *(end for ends in value for end in integer_range(64, *ends))]
        if name == "memory":
            value = packed_attributes.memory_to_bitcode(value, self.dialect)
        return [_INT, row.code, value & U64]

    def write(self, out: BitWriter) -> None:
        if not self.lists:
            return
        out.enter(codes.BLOCK_PARAMATTR_GROUP, 3)
        group = out.define(array(codes.PARAMATTR_GROUP_ENTRY, (VBR, 8)))
        for record in self.groups.values():
            out.record(codes.PARAMATTR_GROUP_ENTRY, record, group)
        out.leave()
        _write_records(out, codes.BLOCK_PARAMATTR, codes.PARAMATTR_ENTRY, self.lists)


class Tables:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.dialect = module.dialect
        self.types = TypeIds(module)
        if module.typed_pointers and features.OPAQUE_POINTERS.exists_in(module.dialect):
            self.types[module.types.ptr]  # Such a reader goes by the first pointer in the table.
        self.allowance = Allowance(module)
        self.attributes = AttributeIds(module.dialect, self.types, self.allowance)
        self.metadata_kinds = Numbering(known=module.metadata_kinds)
        self.bundle_tags = Numbering()
        self.sync_scopes = Numbering(known=keywords.FIXED_SYNC_SCOPES)
        self.alignments = ALIGNMENTS if features.LARGE_ALIGNMENTS.exists_in(module.dialect) else SMALL_ALIGNMENTS
        self.sub_codes = SubCodes(module.dialect)
        self.flags = FlagBits(module.dialect)

    def write(self, out: BitWriter) -> None:
        self.types.write(out)
        self.attributes.write(out)
        kinds = [[number, *encode(kind)] for kind, number in self.metadata_kinds.items()]
        _write_records(out, codes.BLOCK_METADATA_KIND, codes.METADATA_KIND, kinds)
        for block, code, names in (
            (codes.BLOCK_OPERAND_BUNDLE_TAGS, codes.OPERAND_BUNDLE_TAG, self.bundle_tags),
            (codes.BLOCK_SYNC_SCOPE_NAMES, codes.SYNC_SCOPE_NAME, self.sync_scopes),
        ):
            _write_records(out, block, code, [list(encode(name)) for name in names])


def _write_records(out: BitWriter, block: int, code: int, records: list[list[int]]) -> None:
    if records:
        out.enter(block, 3)
        abbreviation = out.define(array(code, (VBR, 8)))
        for record in records:
            out.record(code, record, abbreviation)
        out.leave()
