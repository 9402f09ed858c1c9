"""The part of `DebugBuilder` that describes source types."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import IRError
from ..spec import older_debug
from ..spec.debug_nodes import DI_ENUMERATOR
from .checks import check_instance
from .constants import const_int
from .datalayout import DataLayout
from .metadata import DINode, MDTuple, ValueAsMetadata, debug_node
from .module import Module
from .types import StructType, Type, check_owner

Members = Mapping[str, DINode] | Iterable[tuple[str, DINode]]

_TYPES = ("DIBasicType", "DIDerivedType", "DICompositeType", "DISubroutineType", "DIStringType", "DISubrangeType",
          "DIFixedPointType")  # fmt: skip
_UNSIGNED = ("DW_ATE_unsigned", "DW_ATE_unsigned_char", "DW_ATE_boolean", "DW_ATE_UTF")
# Two layouts that common targets have. A type that they lay out alike needs no data layout to be described.
_COMMON_LAYOUTS = (DataLayout(""), DataLayout("i64:64-i128:128"))


class DebugTypes:
    def __init__(self, module: Module, unit: DINode) -> None:
        self.module = module
        self.unit = unit
        self._layouts: dict[DINode, Type] = {}  # The IR type of each struct and union.
        self._own_lists: set[MDTuple] = set()

    def basic_type(self, name: str, bits: int, encoding: str = "DW_ATE_signed") -> DINode:
        """A number. Other encodings are "DW_ATE_unsigned", "DW_ATE_float", "DW_ATE_boolean", "DW_ATE_signed_char"..."""
        check_instance(bits, int, "a size in bits")
        return debug_node("DIBasicType", name=name, size=bits, encoding=encoding)

    def pointer_type(self, pointee: DINode | None, address_space: int = 0) -> DINode:
        """A pointer, whose size is that of a pointer in this address space. None is `void`."""
        return self._derived("DW_TAG_pointer_type", pointee, size=self.module.data_layout.pointer_bits(address_space))

    def const_type(self, type: DINode | None) -> DINode:
        """The type, qualified with `const`."""
        return self._derived("DW_TAG_const_type", type)

    def volatile_type(self, type: DINode | None) -> DINode:
        """The type, qualified with `volatile`."""
        return self._derived("DW_TAG_volatile_type", type)

    def typedef(self, name: str, type: DINode | None, line: int = 0, *, file: DINode | None = None) -> DINode:
        """Another name for a type."""
        return self._derived("DW_TAG_typedef", type, name=name, file=self._file(file), line=line)

    def _derived(self, tag: str, base: DINode | None, **fields: Any) -> DINode:
        return debug_node("DIDerivedType", tag=tag, baseType=None if base is None else checked_type(base), **fields)

    def array_type(self, element: DINode, *counts: int | None, first_index: int = 0) -> DINode:
        """An array with one count for each dimension. None is a length that is not known, as in `int a[]`."""
        size, ranges = _size_of(checked_type(element)), []
        # The debugger would otherwise take the language's usual first index.
        is_one_based = str(self.unit["language"]).removeprefix("DW_LANG_").startswith(older_debug.ONE_BASED)
        for count in counts or (None,):
            if count is not None and not (isinstance(count, int) and count >= 0):
                raise IRError(f"{count!r} is not the length of an array")
            size *= count or 0
            lower = first_index if first_index or is_one_based else None
            ranges.append(debug_node("DISubrange", count=-1 if count is None else count, lowerBound=lower))
        return debug_node(
            "DICompositeType", tag="DW_TAG_array_type", baseType=element, size=size, elements=MDTuple(ranges)
        )

    def enum_type(
        self, name: str, base: DINode, values: Mapping[str, int], line: int = 0, *, file: DINode | None = None
    ) -> DINode:
        """An enumeration that is stored as the integer type `base`."""
        check_instance(values, Mapping, "a mapping from names to integers")
        size, release = _size_of(checked_type(base)), self.module.dialect
        is_unsigned = _unqualified(base).get("encoding") in _UNSIGNED
        lowest = 0 if is_unsigned else -(1 << size) // 2
        members = []
        for label, value in values.items():
            if not (isinstance(value, int) and lowest <= value < lowest + (1 << size)):
                raise IRError(f"the enumerator {label} = {value!r} does not fit in its type")
            if not older_debug.fits_a_word(value, is_unsigned):
                older_debug.WIDE_ENUMERATORS.require(release)
            if older_debug.has_name(DI_ENUMERATOR, "isUnsigned", release):
                members.append(debug_node("DIEnumerator", name=label, value=int(value), isUnsigned=is_unsigned))
            else:
                members.append(
                    debug_node("DIEnumerator", name=label, value=(value + (1 << 63)) % (1 << 64) - (1 << 63))
                )
        node = debug_node(
            "DICompositeType", tag="DW_TAG_enumeration_type", name=name, file=self._file(file), line=line,
            baseType=base, size=size, elements=MDTuple(members),
        )  # fmt: skip
        self._add_to(self.unit, "enums", node)
        return node

    def struct_type(
        self, name: str, layout: StructType | None, members: Members = (), line: int = 0, *, file: DINode | None = None
    ) -> DINode:
        """A struct whose size and offsets are those of the IR type `layout`, with a (name, type) for each field.

        For a struct that points to itself, make it with no members and then call `add_member`. If `layout` is None,
        the struct is only declared.
        """
        if layout is not None:
            check_instance(layout, StructType, "an IR struct type")
        return self._composite("DW_TAG_structure_type", name, layout, members, line, file)

    def union_type(
        self, name: str, layout: Type | None, members: Members = (), line: int = 0, *, file: DINode | None = None
    ) -> DINode:
        """As `struct_type`, but all members start at offset 0, and `layout` is any IR type of the union's size."""
        return self._composite("DW_TAG_union_type", name, layout, members, line, file)

    def _composite(
        self, tag: str, name: str, layout: Type | None, members: Members, line: int, file: DINode | None
    ) -> DINode:
        node = debug_node("DICompositeType", distinct=True, tag=tag, name=name, file=self._file(file), line=line)
        if layout is None:
            node["flags"] = "DIFlagFwdDecl"
        else:
            check_owner(layout, self.module)
            node["size"], node["elements"] = 8 * self._data_layout(layout).size_of(layout), MDTuple()
            self._layouts[node] = layout
        for member, type in members.items() if isinstance(members, Mapping) else members:
            self.add_member(node, member, type, line)
        return node

    def _data_layout(self, type: Type) -> DataLayout:
        layout = self.module.data_layout
        if not str(layout):
            measures = {
                (each.size_of(type), each.struct_layout(type).offsets if isinstance(type, StructType) else ())
                for each in _COMMON_LAYOUTS
            }
            if len(measures) > 1:
                raise IRError(f"the layout of {type} depends on the target: set `module.data_layout` first")
        return layout

    def add_member(
        self,
        owner: DINode,
        name: str,
        type: DINode,
        line: int = 0,
        *,
        offset: int | None = None,
        bits: int | None = None,
    ) -> DINode:
        """Adds a member to a struct or union that this builder made.

        A struct's n-th member is at its IR type's n-th field, unless you give an `offset` in bits. Give `bits` too for
        a bit field.
        """
        layout = self._layouts.get(owner) if isinstance(owner, DINode) else None
        if layout is None:
            raise IRError(f"expected a struct or union that this builder made with a layout, not {owner!r}")
        if offset is None and owner["tag"] == "DW_TAG_structure_type":
            assert isinstance(layout, StructType)
            offsets = self.module.data_layout.struct_layout(layout).offsets
            if len(owner["elements"]) >= len(offsets):
                raise IRError(f"{layout} has no field left for the member '{name}'")
            offset = 8 * offsets[len(owner["elements"])]
        size = _size_of(checked_type(type)) if bits is None else bits
        member = self._derived(
            "DW_TAG_member", type, name=name, scope=owner, file=owner["file"], line=line, size=size, offset=offset or 0
        )
        if member["offset"] + size > owner["size"]:
            raise IRError(f"the member '{name}' would end after the {owner['size']} bits of {layout}")
        if bits is not None:
            # The offset of the word that holds it, which only CodeView needs.
            word = member["offset"] - member["offset"] % (_size_of(type) or 8)
            member["flags"] = "DIFlagBitField"
            member["extraData"] = ValueAsMetadata(const_int(self.module.types.i64, word))
        owner["elements"].operands.append(member)
        return member

    def function_type(self, result: DINode | None, params: Iterable[DINode] = (), vararg: bool = False) -> DINode:
        """The type of a function. A result of None is `void`."""
        types = [None if result is None else checked_type(result), *map(checked_type, params), *[None] * bool(vararg)]
        return debug_node("DISubroutineType", types=MDTuple(types))

    def _add_to(self, owner: DINode, field: str, node: DINode) -> None:
        if owner[field] not in self._own_lists:  # One that was read from a file may have other owners.
            owner[field] = MDTuple(list(owner[field] or ()))
            self._own_lists.add(owner[field])
        owner[field].operands.append(node)

    def _file(self, file: DINode | None, scope: DINode | None = None) -> DINode:
        return checked_node(file or (scope and scope.get("file")) or self.unit["file"], ("DIFile",), "a DIFile")


def checked_node(node: Any, kinds: tuple[str, ...], wanted: str) -> DINode:
    if not isinstance(node, DINode) or node.kind_name not in kinds:
        raise IRError(f"expected {wanted}, not {node!r}")
    return node


def checked_type(node: Any) -> DINode:
    return checked_node(node, _TYPES, "a debug type, such as one from `basic_type`")


def _unqualified(type: DINode) -> DINode:
    """Without the typedefs and qualifiers, which have no size of their own."""
    seen = set()
    while type.kind_name == "DIDerivedType" and not type["size"] and type["baseType"] and type not in seen:
        seen.add(type)
        type = type["baseType"]
    return type


def _size_of(type: DINode) -> int:
    size = _unqualified(type).get("size", 0)
    return size if isinstance(size, int) else 0
