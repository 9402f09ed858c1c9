"""Finds the structs that are aligned more strictly than their types say, as by `_Alignas`.

IR has no word for that. It shows only in the alignment of variables and accesses, and in padding fields.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...ir import Alloca, ArrayType, ConstantInt, GetElementPtr, MemoryAccess, Module, StructType, Type
from ...limits import MAX_MERGED_LINKS
from ..aggregates import innermost_element
from .facts import LayoutFacts, Reason
from .graph import Pointer
from .library import alignment_operand
from .program import Program
from .shapes import FieldKey, fields_on

OVER_ALIGNED = "is aligned more strictly than its fields' types ask, as by _Alignas"

# Compilers give so much to plain arrays and to what they vectorise, and less than this to structs of bit-fields.
_CUSTOMARY = 16


class Alignments:
    def __init__(self, module: Module, program: Program, facts: LayoutFacts) -> None:
        self._module = module
        self._program = program
        self._facts = facts
        self._shapes = facts.shapes
        self._addressed: set[FieldKey] = set()

    def over_aligned(self) -> dict[StructType, Reason]:
        for each in self._facts.indexers:
            if isinstance(each, GetElementPtr):
                self._addressed.update(fields_on(each.source_type, each.operands[2:]))
        for route in (*self._facts.byte_offsets.values(), *[each.route for each in self._facts.addresses.values()]):
            self._addressed.update(fields_on(route.struct, route.path))
        found: dict[StructType, Reason] = {}
        for struct, align, declared, site in (*self._objects(), *self._accesses()):
            if not isinstance(struct, StructType) or struct in found or align <= self._shapes.natural_align(struct):
                continue
            if align > _CUSTOMARY or declared or self._is_padded_to(struct, align):
                found[struct] = Reason(OVER_ALIGNED, site)
        return found

    def keep_needed(self) -> None:
        """Sees to it that each struct which must be aligned still is, wherever the structs that hold it put it."""
        facts, shapes = self._facts, self._shapes
        needed = {each: facts.sites.get(each) for each in self._module.types if each in facts.polymorphic}
        needed |= facts.need_alignment
        if not needed:
            return
        holders: dict[Type, list[FieldKey]] = {}
        for struct in self._module.types:
            for index, field in enumerate(struct.fields if self._module.data_layout.is_sized(struct) else ()):
                holders.setdefault(innermost_element(field), []).append((struct, index))
        stepped = {each.shape for each in facts.nodes if each.stepped and each.merged is None}
        stepped.update(*[kin for family, kin in facts.families.items() if family in stepped])
        # A struct is weak if its type will not ask for the alignment that it needs.
        pending = [(struct, site, False) for struct, site in needed.items() if shapes.natural_align(struct) > 1]
        seen = {(struct, False) for struct in needed}
        for struct, site, is_weak in pending:
            reason = Reason("is packed, or holds a packed struct, and has a member that must stay aligned", site)
            if struct.packed and shapes.is_loose(struct):
                facts.unpacked.add(struct)
            elif struct.packed:
                is_weak = True
                facts.freeze(struct, reason)
            if is_weak and struct in stepped:
                facts.freeze(struct, reason)
            for holder, index in holders.get(struct, ()):
                if is_weak and (index or holder not in facts.polymorphic):
                    facts.freeze(holder, reason)
                if (holder, is_weak) not in seen:
                    seen.add((holder, is_weak))
                    pending.append((holder, site, is_weak))

    def _objects(self) -> Iterator[tuple[Any, int, bool, Any]]:
        """Each much aligned variable, and whether only its declaration can have made it so."""
        for variable in self._module.variables:
            if (variable.align or 0) >= _CUSTOMARY:
                retyped = self._facts.retyped.get(variable)
                type = variable.value_type if retyped is None else retyped.type
                declared = not self._program.is_optimised and not isinstance(type, ArrayType)
                yield self._shapes.of(type), variable.align or 0, declared, variable
        for function, body in self._program.bodies.items():
            for each in body:
                if isinstance(each, Alloca) and (each.align or 0) >= _CUSTOMARY:
                    single = isinstance(each.count, ConstantInt) and not isinstance(each.allocated_type, ArrayType)
                    declared = single and self._program.is_as_written(function)
                    yield self._shapes.of(each.allocated_type), each.align or 0, declared, each

    def _accesses(self) -> Iterator[tuple[Any, int, bool, Any]]:
        for holder, index, pointer in self._facts.claims:
            if index >= 0:
                is_access = isinstance(holder, MemoryAccess)
                align = (holder.align if is_access else holder.attributes.param(index).get("align")) or 0
                if (position := alignment_operand(holder)) is not None:
                    align = max(align, holder.args[position].value)
                if align >= _CUSTOMARY:
                    yield _struct_behind(pointer), align, False, holder

    def _is_padded_to(self, struct: StructType, align: int) -> bool:
        """Whether unused bytes lead up to a multiple of `align`, further than any field's type asks."""
        layout, natural = self._shapes.layout.struct_layout(struct), self._shapes.natural_align(struct)
        return layout.size % align == 0 and any(
            _is_bytes(field) and natural <= size < align and (start + size) % align == 0
            for index, (field, start, size) in enumerate(zip(struct.fields, layout.offsets, layout.sizes))
            if (struct, index) not in self._addressed
        )


def _is_bytes(type: Type) -> bool:
    return isinstance(type, ArrayType) and type.element is type.module.types.i8


def _struct_behind(pointer: Pointer) -> Any:
    """The struct that a pointer is to, or plainly is into."""
    for _ in range(MAX_MERGED_LINKS):
        if pointer.origin is not None:
            return pointer.origin.fields[0][0]
        if len(pointer.sources) != 1 or pointer.sources[0].node.find() is not pointer.node.find():
            break
        pointer = pointer.sources[0]
    return pointer.node.find().shape
