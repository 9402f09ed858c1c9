"""IR types from debug info."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from ...ir import ConstantInt, DINode, MDTuple, Module, StructType, Type, ValueAsMetadata
from ...limits import MAX_SOURCE_TYPE_DEPTH
from ...spec import dwarf
from ..aggregates import innermost_element, is_union
from ..source_types import ALIASES, ARRAY, POINTERS, TYPEDEF, members_of, tags, unalias
from .members import Members
from .model import Shape
from .records import Field, Records, last_word, tidy, without_number
from .rust_types import RustTypes, has_rust, has_rust_identifier

_INTEGERS = tags("base_type enumeration_type")
_KEYWORDS = {
    dwarf.TAGS.values[f"DW_TAG_{tag}_type"]: keyword
    for tag, keyword in (("structure", "struct"), ("class", "class"), ("union", "union"))
}
_FLOAT, _COMPLEX = (dwarf.ENCODINGS.values[f"DW_ATE_{name}"] for name in ("float", "complex_float"))
BIT_FIELD, _VIRTUAL, _DECLARATION, _VECTOR = (
    dwarf.DI_FLAGS.values[f"DIFlag{name}"] for name in ("BitField", "Virtual", "FwdDecl", "Vector")
)
BASE, _VARIANTS = tags("inheritance"), tags("variant_part")
_MAX_BITS = 1 << 64


def number(field: Any) -> int:
    """A size, offset or count, or 0 if it is not a usable constant."""
    if isinstance(field, ValueAsMetadata) and isinstance(field.value, ConstantInt):
        field = field.value.value
    return field if isinstance(field, int) and 0 <= field < _MAX_BITS else 0


def items(field: Any) -> list[Any]:
    return field.operands if isinstance(field, MDTuple) else []


def is_pointer(node: Any) -> bool:
    plain = unalias(node)
    return plain is not None and plain.number("tag") in POINTERS


def signature(subprogram: Any) -> list[Any]:
    """The result type and then the parameter types; empty if the optimiser has changed them."""
    type = subprogram.get("type") if isinstance(subprogram, DINode) else None
    if not isinstance(type, DINode) or type.number("cc") == dwarf.CALLING_CONVENTIONS.values["DW_CC_nocall"]:
        return []
    return items(type.get("types"))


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
        self._record_nodes: dict[Type, DINode] = {}
        self._by_own_name: dict[str, list[DINode]] | None = None
        self._empty: dict[DINode, bool] = {}
        self._rust = RustTypes(module, members) if has_rust(module) else None
        # Gives the struct for a class that debug info only declares, from its identifier and the depth so far.
        self.described_elsewhere: Callable[[str, int], StructType | None] = lambda identifier, depth: None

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

    def named(self, name: str, depth: int = 0) -> list[StructType]:
        """The structs with this name or mangled identifier; "" gives the anonymous ones."""
        shapes = [self.shape(node, depth) for node in self._definitions.get(name, ())]
        return list(dict.fromkeys(shape[0] for shape in shapes if shape and isinstance(shape[0], StructType)))

    @property
    def has_records(self) -> bool:
        return bool(self._definitions)

    def record_of(self, struct: Type) -> DINode | None:
        """The definition that a struct of the module stands for."""
        if self._by_own_name is None:
            self._by_own_name = {}
            for node in chain.from_iterable(self._definitions.values()):
                self._by_own_name.setdefault(last_word(self.own_name(node)) or "anon", []).append(node)
        if struct not in self._record_nodes and isinstance(struct, StructType):
            for node in self._by_own_name.pop(last_word(without_number(struct.name)), ()):
                self.shape(node)
        return self._record_nodes.get(struct)

    def pointed_to(self, node: Any) -> Shape | None:
        """What a pointer type points to, or the pointers in an array."""
        shape = self.shape(node)
        target: Shape | None = shape[1] if shape else None
        return target

    def field_target(self, struct: Type, offset: int) -> Shape | None:
        node = self._field_nodes.get((struct, offset))
        for _ in range(MAX_SOURCE_TYPE_DEPTH if self._rust else 0):  # To rustc, a wrapper of a pointer is a pointer.
            record = unalias(node)
            inner = [each for each in members_of(record) if number(each.get("size"))] if record else []
            if len(inner) != 1:
                break
            node = inner[0].get("baseType")
        return self.pointed_to(node)

    def points_to_record(self, node: Any) -> bool:
        """Whether it is a pointer to a record with something in it, even if debug info does not say what."""
        pointer = unalias(node)
        record = unalias(pointer.get("baseType")) if pointer else None
        return record is not None and record.number("tag") in _KEYWORDS and not self.is_empty(record)

    def definition(self, node: Any) -> DINode | None:
        """The type under any aliases, with a declaration replaced by its definition if there is just one."""
        plain = unalias(node)
        if plain is not None and plain.number("tag") in _KEYWORDS and plain.number("flags", 0) & _DECLARATION:
            definitions = self._definitions.get(plain.get("identifier") or plain.get("name", ""), ())
            return definitions[0] if len(definitions) == 1 else plain
        return plain

    def is_empty(self, node: Any, depth: int = 0) -> bool:
        """Whether it is a class with no data, such as `std::allocator`, which may share any object's address."""
        record = self.definition(node)
        if record is None or record.number("tag") not in _KEYWORDS or number(record.get("size")) > 8:
            return False
        if record not in self._empty and depth < MAX_SOURCE_TYPE_DEPTH:
            self._empty[record] = False  # Stays so for a class that derives from itself.
            elements = items(record.get("elements"))
            if record.number("flags", 0) & _DECLARATION:
                self._empty[record] = number(record.get("size")) == 8
            elif not any(isinstance(each, DINode) and each.number("tag") in _VARIANTS for each in elements):
                self._empty[record] = all(
                    not each.number("flags", 0) & _VIRTUAL and self.is_empty(each.get("baseType"), depth + 1)
                    for each in members_of(record)
                )
        return self._empty.get(record, False)

    def stored_members(self, record: DINode) -> list[DINode]:
        """The members that have bytes of their own at a fixed offset."""
        members = _members_of(record)
        full = [each for each in members if not self.is_empty(each.get("baseType"))]
        if len(full) == len(members):
            return members
        taken, kept = {number(each.get("offset")) for each in full}, set(full)
        return [
            each
            for each in members
            if each in kept or (each.number("tag") not in BASE and number(each.get("offset")) not in taken)
        ]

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
            return self._types.ptr, None if self.is_empty(base) else self.shape(base, depth)
        if tag in ARRAY:
            return self._array(node, depth)
        type: Type | None = None
        if tag in _INTEGERS:
            type = self._scalar(number(node.get("size")), node.number("encoding"), node.get("name"))
        elif tag in _KEYWORDS and node.number("flags", 0) & _DECLARATION:
            if (definition := self.definition(node)) is not node:
                return self.shape(definition, depth)
            type = self._declared(node, _KEYWORDS[tag], depth)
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
        ranges = items(node.get("elements"))
        if element is None or not 0 < len(ranges) < MAX_SOURCE_TYPE_DEPTH - depth:
            return None
        type = element[0]
        for each in reversed(ranges):
            count = number(each.get("count")) if isinstance(each, DINode) else 0
            if self._members.size(type) * count >= _MAX_BITS or type.depth > MAX_SOURCE_TYPE_DEPTH:
                return None
            if node.number("flags", 0) & _VECTOR and 0 < count < 1 << 32 and hasattr(type, "bits"):
                type = self._types.vector(type, count)
            else:
                type = self._types.array(type, count)
        return type, element[1]

    def _declared(self, node: DINode, keyword: str, depth: int) -> Type | None:
        """Clang defines a class only where its constructor or vtable is, and elsewhere gives just its size."""
        size, identifier = number(node.get("size")) // 8, node.get("identifier")
        if not size or not identifier:
            return None
        struct = self._as_members.get(node) or self.described_elsewhere(identifier, depth)
        return struct if struct is not None and self._members.size(struct) == size else None

    def _record(self, node: DINode, keyword: str, depth: int) -> StructType | None:
        size = number(node.get("size")) // 8
        members = self.stored_members(node)
        if not size:
            return None
        name = f"{keyword}.{self._name(node)}"
        identity = (node.get("name"), *[member.get("name") for member in members])
        known = self._as_members.get(node)
        rust = self._rust if self._is_rust(node) else None
        if rust is not None:
            name = self._name(node)
            known = known or rust.named(name, size)
            name = f"union.{name}" if keyword == "union" else name
        likely = [known] if known else self._records.available(name, size, identity)
        if len(likely) == 1 and (known or not name.endswith(".anon")):
            self._pair_members(members, likely[0])
        fields = self._fields(members, depth)
        if keyword == "union" and fields:
            layout = self._members.layout
            fields = [max(fields, key=lambda field: (layout.align_of(field[1]), layout.size_of(field[1])))]
        if rust is not None and known is None and name.startswith("("):
            known = rust.literal(fields, size)
        struct = self._records.with_layout(name, fields, size, identity, known)
        if struct is not None:
            self._record_nodes.setdefault(struct, node)
        if struct is not None and keyword == "union":
            self._union_nodes.setdefault(struct, members)
        elif struct is not None:
            for member in members:
                self._field_nodes.setdefault((struct, number(member.get("offset")) // 8), member.get("baseType"))
        return struct

    def _pair_members(self, members: list[DINode], struct: Type) -> None:
        """Notes which of the module's structs each nested record is. Of a union's members, the IR keeps one."""
        if not isinstance(struct, StructType) or not self._members.size(struct):
            return
        offsets = self._members.layout.struct_layout(struct).offsets
        fields = {at: innermost_element(type) for at, type in zip(offsets, struct.fields) if self._members.size(type)}
        pairs = []
        for member in members:
            record, field = unalias(member.get("baseType")), fields.get(number(member.get("offset")) // 8)
            if record is not None and record.number("tag") in ARRAY:
                record = unalias(record.get("baseType"))
            if record is not None and record.number("tag") in _KEYWORDS and isinstance(field, StructType):
                if self._members.size(field) * 8 == number(record.get("size")) and self._may_be(record, field):
                    pairs.append((record, field))
        if not is_union(struct) or len(pairs) == 1:
            for record, field in pairs:
                self._as_members.setdefault(record, field)

    def _may_be(self, record: DINode, struct: StructType) -> bool:
        """Only the last part of a name is compared, as the IR leaves default template arguments out of the rest."""
        if self._is_rust(record):
            return not struct.is_literal
        keyword, _, name = without_number(struct.name).partition(".")
        own = last_word(self.own_name(record)) or "anon"
        return keyword == _KEYWORDS[record.number("tag")] and last_word(name) == own

    def _fields(self, members: list[DINode], depth: int) -> list[Field]:
        fields: list[Field] = []
        runs: list[list[int]] = []  # The first and last bit of each run of adjacent bit-fields.
        for member in members:
            start, bits, base = number(member.get("offset")), number(member.get("size")), member.get("baseType")
            if member.number("flags", 0) & BIT_FIELD:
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

    def _is_rust(self, record: DINode) -> bool:
        return self._rust is not None and has_rust_identifier(record)

    def own_name(self, record: DINode) -> str:
        """The record's name or else that of its typedef, without any scope."""
        name: str = record.get("name") or self._typedef_names.get(record, "")
        return name

    def _name(self, node: DINode) -> str:
        """Qualified. Clang leaves out the record's own template arguments, and rustc does not."""
        own = self.own_name(node) if self._is_rust(node) else self.own_name(node).partition("<")[0]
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
        return tidy("::".join(reversed(parts)).replace("\0", ""))
