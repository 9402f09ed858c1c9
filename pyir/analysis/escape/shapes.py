"""Types as the analysis sees them: an array is its element, and all but a struct is one kind of leaf."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...ir import ArrayType, Module, StructType, Type
from ...limits import MAX_STRUCT_NESTING
from ..aggregates import innermost_element, is_union

LEAF = "leaf"
UNBOUNDED = 1 << 80

FieldKey = tuple[StructType, int]


def is_from_c(struct: StructType) -> bool:
    """Whether clang named it, so that a pointer to one of its arrays may not leave that array."""
    return struct.name.startswith(("struct.", "class."))


def is_filler(type: Type) -> bool:
    """Whether it is of the types that clang writes padding as."""
    return innermost_element(type) is type.module.types.i8


def is_slots(type: Any) -> bool:
    """Whether it is an array of unions, as a pool's storage is."""
    return isinstance(type, ArrayType) and is_union(type.element)


def fields_on(type: Any, path: Iterable[Any]) -> list[FieldKey]:
    """The struct fields that these indices, integers or operands, pass through."""
    found = []
    for index in path:
        if isinstance(type, StructType):
            number = index if isinstance(index, int) else index.value
            found.append((type, number))
            type = type.fields[number]
        else:
            type = type.element
    return found


class Shapes:
    """Answers about the types of a module, valid until a struct's body changes."""

    def __init__(self, module: Module) -> None:
        self.layout = module.data_layout
        self._shapes: dict[Type, Any] = {}
        self._sizes: dict[Type, int] = {}
        self._leading: dict[Any, list[Any]] = {LEAF: []}
        self._within: dict[Type, dict[StructType, None]] = {}
        self._depths: dict[Type, int] = {}
        self._natural: dict[Type, int] = {}
        self._module = module
        self._loose: set[StructType] | None = None

    def of(self, type: Type) -> Any:
        """The struct that memory of this type repeats, or LEAF. A union is a leaf."""
        shape = self._shapes.get(type)
        if shape is None:
            shape = innermost_element(type)
            if not isinstance(shape, StructType) or is_union(shape) or not self.layout.is_sized(shape):
                shape = LEAF
            self._shapes[type] = shape
        return shape

    def size(self, type: Type) -> int:
        size = self._sizes.get(type)
        if size is None:
            size = self._sizes[type] = self.layout.size_of(type) if self.layout.is_sized(type) else UNBOUNDED
        return size

    def leading(self, shape: Any) -> list[Any]:
        """The shapes that start where this one does, outermost first."""
        found = self._leading.get(shape)
        if found is None:
            found = self._leading[shape] = []
            while shape is not LEAF and shape.fields:
                shape = self.of(shape.fields[0])
                found.append(shape)
        return found

    def leading_path(self, outer: Any, inner: Any) -> tuple[list[int], Type]:
        """The indices from a struct to a shape that leads it, and the type of the last field on the way."""
        path: list[int] = []
        field = outer
        while outer is not inner:
            path.append(0)
            member = field = outer.fields[0]
            while isinstance(member, ArrayType):
                path.append(0)
                member = member.element
            outer = self.of(member)
        return path, field

    def structs_in(self, type: Type) -> dict[StructType, None]:
        """Each struct that the type is or holds by value."""
        found = self._within.get(type)
        if found is None:
            found = self._within[type] = {}
            pending = [type]
            while pending:
                each = innermost_element(pending.pop())
                if isinstance(each, StructType) and each not in found:
                    found[each] = None
                    pending.extend(each.fields)
        return found

    def natural_align(self, type: Type) -> int:
        """Whether it is packed or not, since clang packs a class so that others can use the padding at its end."""
        if type not in self._natural:
            parts = [type, *[field for each in self.structs_in(type) for field in each.fields]]
            self._natural[type] = max(self.layout.align_of(each) for each in parts)
        return self._natural[type]

    def is_loose(self, struct: StructType) -> bool:
        """Whether it and all that hold it have each field aligned, so that nothing moves if it is no longer packed."""
        if self._loose is None:
            types = [*self._module.types, *[each.value_type for each in self._module.variables]]
            sized = [each for each in types if self.layout.is_sized(each) and not self.is_too_deep(each)]
            structs = {struct for each in sized for struct in self.structs_in(each)}
            tight = [each for each in structs if not self._is_natural(each)]
            self._loose = structs.difference(*map(self.structs_in, tight))
        return struct in self._loose and not struct.is_literal

    def _is_natural(self, struct: StructType) -> bool:
        layout = self.layout.struct_layout(struct)
        places = [*zip(struct.fields, layout.offsets), (struct, layout.size)]
        return all(offset % self.natural_align(type) == 0 for type, offset in places)

    def is_too_deep(self, type: Type) -> bool:
        depths = self._depths
        pending = [(type, False)]
        while pending:
            each, ready = pending.pop()
            members = each.subtypes if each.is_aggregate else ()
            if ready:
                depths[each] = 1 + max([depths[member] for member in members], default=-1)
            elif each not in depths:
                depths[each] = 0
                pending += [(each, True), *[(member, False) for member in members]]
        return depths[type] > MAX_STRUCT_NESTING

    def too_deep(self) -> list[Type]:
        """Those among all the types that were asked about."""
        return [each for each in {**self._shapes, **self._sizes} if self.is_too_deep(each)]

    def may_continue_previous(self, struct: StructType, index: int) -> bool:
        """Whether a pointer to the start of an array field may be one past the end of what comes before it."""
        element, last = innermost_element(struct.fields[index]), innermost_element(struct.fields[index - 1])
        while last is not element and isinstance(last, StructType) and last.fields and not is_union(last):
            last = innermost_element(last.fields[-1])
        return index == 0 or last is element or is_union(last)

    def ends_in_array(self, struct: Any) -> bool:
        """A union may, since its type shows only one member."""
        while isinstance(struct, StructType) and struct.fields and not is_union(struct):
            struct = struct.fields[-1]
        return isinstance(struct, ArrayType) or is_union(struct)

    def is_bounded_array(self, struct: StructType, index: int) -> bool:
        """Whether a field is an array that means its length: an empty one, or a last one of 1, stands for any."""
        field = struct.fields[index]
        return isinstance(field, ArrayType) and field.count > (index == len(struct.fields) - 1)
