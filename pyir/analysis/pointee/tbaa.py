"""IR types from type-based alias analysis tags, in both of LLVM's struct-path formats."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from ...demangling import can_demangle, type_name
from ...ir import ConstantInt, MDTuple, Module, StructType, Type, ValueAsMetadata
from ...limits import MAX_SOURCE_TYPE_DEPTH
from .debug_types import DebugTypes
from .members import Members, Place, is_bytes
from .model import Shape
from .records import Field, Records

_CHAR = "omnipotent char"
_POINTER = re.compile(r"p([1-9]) (.*)|any (?:p\d+ )?pointer|vtable pointer", re.S)
_IDENTIFIER = re.compile(r"\d{1,9}")
_AFTER_ARGUMENTS = re.compile(r"E\d")


class Tag(NamedTuple):
    """What a tag says: where in which struct the access is, and what an accessed pointer points to."""

    place: Place | None
    target: Shape | None
    is_char: bool


class _Node(NamedTuple):
    name: str
    members: list[tuple[int, MDTuple]]
    size: int  # Only the newer format has it.


def _number(operand: Any) -> int:
    value = operand.value if isinstance(operand, ValueAsMetadata) else None
    return value.value if isinstance(value, ConstantInt) and 0 <= value.value < 1 << 60 else 0


def _read(node: Any) -> _Node:
    operands = node.operands if isinstance(node, MDTuple) else []
    if len(operands) >= 3 and isinstance(operands[2], str):
        name, size, pairs = operands[2], _number(operands[1]), zip(operands[4::3], operands[3::3])
    elif operands and isinstance(operands[0], str):
        name, size, pairs = operands[0], 0, zip(operands[2::2], operands[1::2])
    else:
        return _Node("", [], 0)
    return _Node(name, [(_number(offset), type) for offset, type in pairs if isinstance(type, MDTuple)], size)


def source_name(name: str) -> str:
    """`ns::node` for `_ZTSN2ns4nodeE`, as far as the first template argument. Other names stay as they are."""
    if not name.startswith("_ZTS"):
        return name.replace("\0", "")
    at = 5 if name.startswith("_ZTSN") else 4
    parts = []
    if name.startswith("St", at):
        parts.append("std")
        at += 2
    while length := _IDENTIFIER.match(name, at):
        at = length.end() + int(length[0])
        part = name[length.end() : at]
        parts.append("(anonymous namespace)" if part.startswith("_GLOBAL__N") else part)
    # A member of a template, or a name that uses substitutions, would get its parent's name.
    whole = parts and parts != ["std"] and (name[at:] in ("", "E") or name[at] == "I")
    nested_in_template = name.startswith("_ZTSN") and name[at:] not in ("", "E") and not name.endswith("EE")
    return ("::".join(parts) if whole and not nested_in_template else name).replace("\0", "")


def _title(mangled: str, name: str) -> str:
    """A better name than `source_name` found, where it may have stopped short and the demangler is installed."""
    if not mangled.startswith("_ZTS") or (name != mangled and not _AFTER_ARGUMENTS.search(mangled)):
        return ""
    plain = type_name(mangled).replace("\0", "") if can_demangle() else ""
    return f"struct.{plain}" if plain and plain != name else ""


class AliasTypes:
    def __init__(self, module: Module, members: Members, records: Records, debug: DebugTypes) -> None:
        self._types = types = module.types
        self._members = members
        self._records = records
        self._debug = debug
        debug.described_elsewhere = self._identified
        self._tags: dict[Any, Tag] = {}
        self._structs: dict[MDTuple, StructType | None] = {}
        self._nodes: dict[MDTuple, _Node] = {}
        self._by_name: dict[str, list[MDTuple]] = {}
        long_bits = 32 if "windows" in module.triple else min(64, max(32, module.data_layout.pointer_bits()))
        self._scalars: dict[str, Type] = {
            **dict.fromkeys((_CHAR, "_Bool", "bool"), types.i8),
            **dict.fromkeys(("short", "char16_t"), types.i16),
            **dict.fromkeys(("int", "char32_t"), types.i32),
            "long": types.int(long_bits),
            "long long": types.i64,
            "__int128": types.int(128),
            "_Float16": types.half,
            "float": types.float,
            "double": types.double,
        }

    def index(self, tags: Iterable[Any]) -> None:
        """Finds the structs that these tags mention, so that pointer tags can refer to them by name."""
        pending = [tag[0] for tag in tags if isinstance(tag, MDTuple) and len(tag) >= 3]
        while pending:
            node = pending.pop()
            if isinstance(node, MDTuple) and node not in self._nodes:
                self._nodes[node] = read = _read(node)
                self._by_name.setdefault(read.name, []).append(node)
                pending.extend(member for _, member in read.members)

    def tag(self, node: Any) -> Tag:
        found = self._tags.get(node)
        if found is None:
            found = self._tags[node] = self._read_tag(node)
        return found

    def _read_tag(self, node: Any) -> Tag:
        if not isinstance(node, MDTuple) or len(node) < 3 or not isinstance(node[0], MDTuple):
            return Tag(None, None, False)
        struct = None if node[0] is node[1] else self._struct(node[0], 0)
        accessed = _read(node[1]).name
        return Tag((struct, _number(node[2])) if struct else None, self._target(accessed), accessed == _CHAR)

    def _target(self, name: str) -> Shape | None:
        """From a name such as `p2 _ZTS4node`: two pointers away from a `struct node`."""
        match = _POINTER.fullmatch(name)
        if not match or not match[1]:
            return None
        type = self._scalars.get(match[2]) or self._named(match[2])
        shape: Shape | None = (type, None) if type else None
        for _ in range(int(match[1]) - 1):
            shape = (self._types.ptr, shape)
        return shape

    def _named(self, mangled: str) -> StructType | None:
        name = source_name(mangled)
        nodes = self._by_name.get(mangled) or self._by_name.get(name, [])
        found: set[StructType | None] = {self._struct(node, 0) for node in nodes}
        if not found:
            found.update(self._debug.named(mangled) or self._debug.named(name) or self._in_module(name))
        return found.pop() if len(found) == 1 else None

    def _identified(self, identifier: str, depth: int) -> StructType | None:
        nodes = self._by_name.get(identifier, ())
        return self._struct(nodes[0], depth) if len(nodes) == 1 else None

    def _in_module(self, name: str) -> list[StructType]:
        return self._records.named(f"struct.{name}", f"class.{name}")

    def _struct(self, node: MDTuple, depth: int) -> StructType | None:
        if node not in self._structs and depth < MAX_SOURCE_TYPE_DEPTH:
            self._structs[node] = None  # Stays so for a type that contains itself.
            self._structs[node] = self._convert(_read(node), depth + 1)
        return self._structs.get(node)

    def _convert(self, node: _Node, depth: int) -> StructType | None:
        if not node.members:
            return None
        name = source_name(node.name) or "anon"
        for candidates in (self._debug.named(node.name, depth), self._in_module(name)):
            fitting = [each for each in candidates if self._describes(node, each)]
            if fitting:
                # Anonymous records of one layout cannot be told apart, unless all are named alike.
                alike = node.name or all(each.name.startswith("struct.anon") for each in fitting)
                return fitting[0] if alike or len(fitting) == 1 else None
        fields = self._fields(node, depth)
        end = fields[-1][0] + self._members.size(fields[-1][1])
        align = max(self._members.layout.align_of(type) for _, type in fields)
        title = _title(node.name, name) if self._records.rebuilds else ""
        size = node.size or end + -end % align
        return self._records.with_layout(f"struct.{name}", fields, size, tuple(fields), title=title)

    def _describes(self, node: _Node, struct: StructType) -> bool:
        """Whether each member that the node lists starts a field of its kind, allowing for bit-fields."""
        offsets = [offset for offset, _ in node.members]
        fields = self._members.layout.struct_layout(struct)
        listed = set(offsets)
        if any(
            offset not in listed and not is_bytes(type) for offset, type in zip(fields.offsets[1:], struct.fields[1:])
        ):
            # Only a record with a name may have more: TBAA leaves out base classes and flexible arrays.
            if not node.name:
                return False
        for offset, member in node.members:
            scalar = self._scalar(_read(member).name)
            if offset > fields.size:
                return False
            if scalar is not None and scalar.kind != "integer":
                here = self._members.nested(struct, offset)[-1]
                if here[0].kind != scalar.kind or here[1]:
                    return False
        return True

    def _scalar(self, name: str) -> Type | None:
        return self._types.ptr if _POINTER.fullmatch(name) else self._scalars.get(name)

    def _fields(self, node: _Node, depth: int) -> list[Field]:
        """Arrays and unions are listed as `char`, so a `char` gets all the bytes up to the next member."""
        by_offset = dict(reversed(node.members))
        starts = sorted(by_offset)
        fields: list[Field] = []
        for start, end in zip(starts, [*starts[1:], node.size]):
            member = _read(by_offset[start])
            type = self._scalar(member.name)
            # An enumeration or unknown scalar looks like a struct with one `char`.
            if type is None and [_read(each).name for _, each in member.members] != [_CHAR]:
                type = self._struct(by_offset[start], depth)
            if type is None or type is self._types.i8:
                type = self._records.bytes(max(1, end - start))
            fields.append((start, type))
        return fields
