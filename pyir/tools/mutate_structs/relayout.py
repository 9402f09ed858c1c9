"""Changes the bodies of structs, and translates between the old layouts and the new."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from ...analysis.escape import Route, Shapes
from ...ir import ArrayType, DataLayout, Module, StructType, Type


class Relayout:
    """Each struct keeps its identity, so no type that mentions one needs replacing."""

    def __init__(
        self, module: Module, slots: Mapping[StructType, Sequence[int]], shapes: Shapes, loose: Collection[StructType]
    ) -> None:
        self.slots = slots
        self.layout = module.data_layout
        self._shapes = shapes
        self._affected: dict[Type, bool] = {}
        self._old_fields = {struct: struct.fields for struct in slots}
        self._old_layout = DataLayout(module.data_layout.text)
        # Twins with the old bodies answer for the old layouts. They belong to no table, so they are never written.
        structs = [each for each in module.types if self.affects(each)]
        self._twins: dict[Type, Type] = {each: StructType(module, None, False) for each in structs}
        for struct in structs:
            self._twin(struct).set_body([self._twin(field) for field in struct.fields], struct.packed)
        # One that was packed only in name would put its fields anywhere, once they or it had moved.
        unpacked = {each for struct in structs for each in shapes.structs_in(struct) if each in loose}
        for struct in unpacked.union(slots):
            struct.set_body(self.arrange(struct, struct.fields), struct.packed and struct not in unpacked)

    def _twin(self, type: Any) -> Any:
        if type not in self._twins and self.affects(type):
            types = type.module.types
            if isinstance(type, ArrayType):
                self._twins[type] = types.array(self._twin(type.element), type.count)
            else:
                self._twins[type] = types.struct(map(self._twin, type.fields), type.packed)
        return self._twins.get(type, type)

    def affects(self, type: Any) -> bool:
        """Whether the type is, or held, a struct that changes."""
        found = self._affected.get(type)
        if found is None:
            # All that a type too deep holds is unsafe.
            held = (
                self._shapes.structs_in(type) if isinstance(type, Type) and not self._shapes.is_too_deep(type) else {}
            )
            found = self._affected[type] = any(each in self.slots for each in held)
        return found

    def arrange(self, struct: Any, items: Iterable[Any]) -> list[Any]:
        """One item for each old field, in the new order and without those deleted."""
        if struct not in self.slots:
            return list(items)
        placed = {slot: item for slot, item in zip(self.slots[struct], items) if slot >= 0}
        return [placed[slot] for slot in range(len(placed))]

    def slot(self, struct: StructType, index: int) -> int:
        return self.slots[struct][index] if struct in self.slots else index

    def old_fields(self, struct: StructType) -> tuple[Type, ...]:
        return self._old_fields.get(struct, struct.fields)

    def old_size(self, type: Type) -> int:
        return self._old_layout.size_of(self._twin(type))

    def old_offsets(self, struct: StructType) -> tuple[int, ...]:
        return self._old_layout.struct_layout(self._twin(struct)).offsets

    def old_path_at(self, type: Type, offset: int) -> tuple[list[int], Type, int]:
        return self._old_layout.path_at(self._twin(type), offset)

    def follow(self, type: Any, path: Iterable[Any]) -> tuple[list[Any], list[bool], Type] | None:
        """The new indices for an old path, which of them name fields, and the member's type. None if it is deleted.

        An array's index may be anything, and is kept.
        """
        indices, in_struct = [], []
        for index in path:
            in_struct.append(isinstance(type, StructType))
            if isinstance(type, StructType):
                number = index if isinstance(index, int) else index.value
                type, index = self.old_fields(type)[number], self.slot(type, number)
                if index < 0:
                    return None
            else:
                type = type.element
            indices.append(index)
        return indices, in_struct, type

    def offset(self, route: Route) -> int | None:
        """Where a route now leads, in bytes."""
        followed = self.follow(route.struct, route.path)
        if followed is None:
            return None
        start = route.element * self.layout.size_of(route.struct)
        return start + self.layout.offset_of(route.struct, followed[0]) + route.rest
