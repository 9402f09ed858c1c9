"""IR types from debug info."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...ir import ConstantInt, DINode, MDTuple, Module, StructType, Type, ValueAsMetadata
from ...limits import MAX_SOURCE_TYPE_DEPTH
from ...spec import dwarf
from ..aggregates import innermost_element, is_union
from ..source_types import ALIASES, ARRAY, POINTERS, TYPEDEF, members_of, tags, unalias
from .members import Members
from .model import Shape
from .records import Field, Records

_INTEGERS = tags("base_type enumeration_type")
_KEYWORDS = {
    dwarf.TAGS.values[f"DW_TAG_{tag}_type"]: keyword
    for tag, keyword in (("structure", "struct"), ("class", "class"), ("union", "union"))
}
_FLOAT, _COMPLEX = (dwarf.ENCODINGS.values[f"DW_ATE_{name}"] for name in ("float", "complex_float"))
_BIT_FIELD, _VIRTUAL, _DECLARATION, _VECTOR = (
    dwarf.DI_FLAGS.values[f"DIFlag{name}"] for name in ("BitField", "Virtual", "FwdDecl", "Vector")
)
_MAX_BITS = 1 << 64


def _number(field: Any) -> int:
    """A size, offset or count, or 0 if it is not a usable constant."""
    if isinstance(field, ValueAsMetadata) and isinstance(field.value, ConstantInt):
        field = field.value.value
    return field if isinstance(field, int) and 0 <= field < _MAX_BITS else 0


def _items(field: Any) -> list[Any]:
    return field.operands if isinstance(field, MDTuple) else []


def is_pointer(node: Any) -> bool:
    plain = unalias(node)
    return plain is not None and plain.number("tag") in POINTERS


def signature(subprogram: Any) -> list[Any]:
    """The result type and then the parameter types; empty if the optimiser has changed them."""
    type = subprogram.get("type") if isinstance(subprogram, DINode) else None
    if not isinstance(type, DINode) or type.number("cc") == dwarf.CALLING_CONVENTIONS.values["DW_CC_nocall"]:
        return []
    return _items(type.get("types"))


def _members_of(record: DINode) -> list[DINode]:
    """A virtual base has no fixed offset."""
    return [each for each in members_of(record) if not each.number("flags", 0) & _VIRTUAL]


class DebugTypes:
    def __init__(self, module: Module, members: Members, records: Records) -> None:
        self._module = module
        self._types = module.types
        self._members = members
        self._records = records
        self._shapes: dict[DINode, Shape | None] = {}
        self._as_members: dict[DINode, Type] = {}
        self._seen: set[DINode] = set()
        self._typedef_names: dict[DINode, str] = {}
        self._definitions: dict[str, list[DINode]] = {}
        self._field_nodes: dict[tuple[Type, int], Any] = {}
        self._union_nodes: dict[Type, list[DINode]] = {}

    def index(self, roots: Iterable[Any]) -> None:
        """Finds the records that these types lead to, so that declarations and TBAA can refer to them by name."""
        pending = list(roots)
        while pending:
            node = pending.pop()
            if not isinstance(node, DINode) or node in self._seen:
                continue
            self._seen.add(node)
            tag, base = node.number("tag"), node.get("baseType")
            pending.append(base)
            if tag in TYPEDEF and isinstance(base, DINode):
                self._typedef_names.setdefault(base, node.get("name", ""))
            elif tag in _KEYWORDS and not node.number("flags", 0) & _DECLARATION:
                self._definitions.setdefault(node.get("identifier") or node.get("name", ""), []).append(node)
                pending.extend(_members_of(node))

    def named(self, name: str) -> list[StructType]:
        """The structs with this name or mangled identifier; "" gives the anonymous ones."""
        shapes = [self.shape(node) for node in self._definitions.get(name, ())]
        return list(dict.fromkeys(shape[0] for shape in shapes if shape and isinstance(shape[0], StructType)))

    def pointed_to(self, node: Any) -> Shape | None:
        """What a pointer type points to, or the pointers in an array."""
        shape = self.shape(node)
        target: Shape | None = shape[1] if shape else None
        return target

    def field_target(self, struct: Type, offset: int) -> Shape | None:
        return self.pointed_to(self._field_nodes.get((struct, offset)))

    def alternatives(self, union: Type) -> list[Type]:
        """The types of a union's members. Anonymous structs that are alike count once."""
        shapes = [self.shape(member.get("baseType")) for member in self._union_nodes.get(union, ())]
        found: dict[object, Type] = {}
        for type in (shape[0] for shape in shapes if shape):
            is_anonymous = type in self._records.named("struct.anon")
            found.setdefault(type.subtypes if is_anonymous else type, type)
        return list(found.values())

    def shape(self, node: Any, depth: int = 0) -> Shape | None:
        if not isinstance(node, DINode):
            return None
        if node not in self._shapes and depth < MAX_SOURCE_TYPE_DEPTH and not node.get("name"):
            scope = node.get("scope")
            if node.number("tag") in _KEYWORDS and isinstance(scope, DINode) and scope.number("tag") in _KEYWORDS:
                self.shape(scope, depth + 1)  # Only its place in its parent tells which struct an anonymous one is.
        if node not in self._shapes and depth < MAX_SOURCE_TYPE_DEPTH:
            self._shapes[node] = None  # Stays so for a type that contains itself.
            self._shapes[node] = self._convert(node, depth + 1)
        return self._shapes.get(node)

    def _convert(self, node: DINode, depth: int) -> Shape | None:
        tag, base = node.number("tag"), node.get("baseType")
        if tag in ALIASES:
            return self.shape(base, depth)
        if tag in POINTERS:
            return self._types.ptr, self.shape(base, depth)
        if tag in ARRAY:
            return self._array(node, depth)
        type: Type | None = None
        if tag in _INTEGERS:
            type = self._scalar(_number(node.get("size")), node.number("encoding"), node.get("name"))
        elif tag in _KEYWORDS and node.number("flags", 0) & _DECLARATION:
            definitions = self._definitions.get(node.get("identifier") or node.get("name", ""), ())
            return self.shape(definitions[0], depth) if len(definitions) == 1 else None
        elif tag in _KEYWORDS:
            type = self._record(node, _KEYWORDS[tag], depth)
        return None if type is None else (type, None)

    def _scalar(self, bits: int, encoding: int, name: str) -> Type | None:
        types = self._types
        if encoding == _COMPLEX:
            part = self._scalar(bits // 2, _FLOAT, name)
            return part and types.struct((part, part))
        if encoding != _FLOAT:
            return types.int(bits) if bits in (8, 16, 32, 64, 128) else None
        if bits > 64 and name == "long double" and self._module.triple.startswith(("x86", "i386", "i686")):
            return types.x86_fp80
        return {16: types.half, 32: types.float, 64: types.double, 128: types.fp128}.get(bits)

    def _array(self, node: DINode, depth: int) -> Shape | None:
        element = self.shape(node.get("baseType"), depth)
        ranges = _items(node.get("elements"))
        if element is None or not 0 < len(ranges) < MAX_SOURCE_TYPE_DEPTH - depth:
            return None
        type = element[0]
        for each in reversed(ranges):
            count = _number(each.get("count")) if isinstance(each, DINode) else 0
            if self._members.size(type) * count >= _MAX_BITS or type.depth > MAX_SOURCE_TYPE_DEPTH:
                return None
            if node.number("flags", 0) & _VECTOR and 0 < count < 1 << 32 and hasattr(type, "bits"):
                type = self._types.vector(type, count)
            else:
                type = self._types.array(type, count)
        return type, element[1]

    def _record(self, node: DINode, keyword: str, depth: int) -> StructType | None:
        size = _number(node.get("size")) // 8
        members = _members_of(node)
        if not size:
            return None
        name = f"{keyword}.{self._name(node)}"
        identity = (node.get("name"), *[member.get("name") for member in members])
        known = self._as_members.get(node)
        likely = [known] if known else self._records.available(name, size, identity)
        if len(likely) == 1 and (known or not name.endswith(".anon")):
            self._pair_members(members, likely[0])
        fields = self._fields(members, depth)
        if keyword == "union" and fields:
            layout = self._members.layout
            fields = [max(fields, key=lambda field: (layout.align_of(field[1]), layout.size_of(field[1])))]
        struct = self._records.with_layout(name, fields, size, identity, known)
        if struct is not None and keyword == "union":
            self._union_nodes.setdefault(struct, members)
        elif struct is not None:
            for member in members:
                self._field_nodes.setdefault((struct, _number(member.get("offset")) // 8), member.get("baseType"))
        return struct

    def _pair_members(self, members: list[DINode], struct: Type) -> None:
        """Notes which of the module's structs each nested record is. Of a union's members, the IR keeps one."""
        if not isinstance(struct, StructType) or not self._members.size(struct):
            return
        offsets = self._members.layout.struct_layout(struct).offsets
        fields = dict(zip(offsets, map(innermost_element, struct.fields)))
        pairs = []
        for member in members:
            record, field = unalias(member.get("baseType")), fields.get(_number(member.get("offset")) // 8)
            if record is not None and record.number("tag") in ARRAY:
                record = unalias(record.get("baseType"))
            if record is not None and record.number("tag") in _KEYWORDS and isinstance(field, StructType):
                if field in self._records.named(f"{_KEYWORDS[record.number('tag')]}.{self._name(record)}"):
                    if self._members.size(field) * 8 == _number(record.get("size")):
                        pairs.append((record, field))
        if not is_union(struct) or len(pairs) == 1:
            for record, field in pairs:
                self._as_members.setdefault(record, field)

    def _fields(self, members: list[DINode], depth: int) -> list[Field]:
        fields: list[Field] = []
        runs: list[list[int]] = []  # The first and last bit of each run of adjacent bit-fields.
        for member in members:
            start, bits, base = _number(member.get("offset")), _number(member.get("size")), member.get("baseType")
            if member.number("flags", 0) & _BIT_FIELD:
                if runs and runs[-1][0] <= start <= runs[-1][1] + -runs[-1][1] % 8:
                    runs[-1][1] = max(runs[-1][1], start + bits)
                else:
                    runs.append([start, start + bits])
            elif is_pointer(base):  # Its target waits until it is needed, as it may be this very record.
                fields.append((start // 8, self._types.ptr))
            elif shape := self.shape(base, depth):
                fields.append((start // 8, shape[0]))
            elif bits >= 8:
                fields.append((start // 8, self._records.bytes(bits // 8)))
        for start, end in runs:
            count = (end + 7) // 8 - start // 8
            whole = count in (2, 4, 8) and not start // 8 % count
            fields.append((start // 8, self._types.int(count * 8) if whole else self._records.bytes(count)))
        return fields

    def _name(self, node: DINode) -> str:
        """As clang has it: qualified, without the record's own template arguments."""
        own = (node.get("name") or self._typedef_names.get(node, "")).partition("<")[0]
        parts = [own or "anon"]
        scope = node.get("scope") if own else None
        while isinstance(scope, DINode) and len(parts) < MAX_SOURCE_TYPE_DEPTH:
            if scope.kind_name == "DINamespace":
                parts.append(scope["name"] or "(anonymous namespace)")
            elif scope.get("identifier") and scope.get("name"):
                parts.append(scope["name"])
            else:
                break
            scope = scope.get("scope")
        return "::".join(reversed(parts)).replace("\0", "")
