"""The data layout: it becomes the release's own, and everything in memory stays where it was."""

from __future__ import annotations

import re
from functools import cache
from typing import Literal

from ...errors import Refusal
from ...ir import (
    Alloca,
    ArrayType,
    AttributeList,
    CallBase,
    CompoundConstant,
    ConstantAggregate,
    ConstantInt,
    DataLayout,
    Function,
    InlineAsm,
    IntType,
    Module,
    PointerType,
    Poison,
    Remapper,
    StructType,
    Type,
    Undef,
    Value,
    constant,
    poison,
    undef,
    zero,
)
from ...ir.cloning import clone_module
from ...spec.code_generators import ADDRESS_SPACES, ALIGNED_I128, LAYOUTS, SYSTEMZ_VECTOR_LAYOUT
from ...spec.features import ALLOCA_ADDRESS_SPACES, ELEMENT_ALIGNED_VECTORS, LAYOUT_ITEMS, POINTER_SPECIFIERS
from ...spec.verifier_rules import NATURAL_BYTES
from .boundaries import leaves_of
from .opaque_pointers import Untyper, with_opaque_pointers
from .processors import has_feature

_ACCESSES = ("load", "store", "atomicrmw", "va_arg")


def layout_for(module: Module, source: int, release: int) -> DataLayout:
    changes = list(LAYOUTS)
    if not any(has_feature(function, "vector") for function in module.functions):
        changes.append(SYSTEMZ_VECTOR_LAYOUT)
    text = f"^{module.data_layout.text}$"
    for triple, since, before, after in changes if source < release else reversed(changes):
        if re.match(triple, module.triple) and (source < since) != (release < since):
            text = text.replace(before, after) if source < since else text.replace(after, before)
    for row in ALIGNED_I128 if source < release else ():
        if row.parts(module.triple, source, release) and "-i128:" not in text:
            text = text.replace("-i64:64:64", "-i64:64")  # The reader would add its item in the middle of this one.
            text = re.sub(row.touches, r"\g<0>-i128:128", text)
    if NATURAL_BYTES.exists_in(release):  # DXIL aligned them further.
        text = re.sub(r"(?<=-i8:)(16|32|64)(?=[-$])", "8", text)
    items = [_older_item(item, release) for item in text[1:-1].split("-")]
    return DataLayout("-".join(filter(None, items)))


def _older_item(item: str, release: int) -> str:
    """Less what the release can do without. What then moves in memory is refused later."""
    if item[:1] in ("P", "F", "G") and not LAYOUT_ITEMS[item[0]].exists_in(release):
        return ""
    if item == "ve" and not ELEMENT_ALIGNED_VECTORS.exists_in(release):
        return ""
    for mark, pattern in (("z", r"^(p[ue]*)z"), ("(", r"^(p[a-z]*\d*)\([^)]*\)")):
        if not POINTER_SPECIFIERS[mark].exists_in(release):
            item = re.sub(pattern, r"\1", item)
    return item


def convert_data_layout(module: Module, source: int) -> None:
    for row in ADDRESS_SPACES:
        is_used = any(re.fullmatch(row.touches, str(getattr(each, "address_space", ""))) for each in all_types(module))
        if is_used and row.parts(module.triple, source, module.dialect):
            for space in sorted(_address_spaces(module)):
                if re.fullmatch(row.touches, str(space)):
                    raise Refusal(f"it {row.what}, and the module uses address space {space}")
    old, new = module.data_layout, layout_for(module, source, module.dialect)
    if not ALLOCA_ADDRESS_SPACES.exists_in(module.dialect) and not re.search(r"(^|-)A", new.text):
        new = _with_stack_space(module, new)
    if new != old:
        for type in _moved_types(module, new):
            change = (
                f"move the fields of {type} or change its size" if isinstance(type, StructType) else f"resize {type}"
            )
            raise Refusal(f"its data layout would {change}")
        _keep_alignments(module, old, new)
        module.data_layout = new


def _address_spaces(module: Module) -> set[int]:
    """Those of the pointers to data that the module handles."""
    types = {variable.type for variable in module.variables}
    for function in module.functions:
        types.update(function.function_type.subtypes)
        for each in function.instructions:
            types.update(
                [value.type for value in (each, *each.operands) if not isinstance(value, (Function, InlineAsm))]
            )
    return {
        leaf.scalar.address_space for type in types for leaf in leaves_of(type) if isinstance(leaf.scalar, PointerType)
    }


def _with_stack_space(module: Module, layout: DataLayout) -> DataLayout:
    """Only the layout can say where slots are, which will do if all are in one address space."""
    slots = (each for function in module.functions for each in function.instructions_of(Alloca))
    spaces = {getattr(slot.type, "address_space", 0) for slot in slots}
    return DataLayout(f"{layout.text}-A{spaces.pop()}".lstrip("-")) if len(spaces) == 1 and any(spaces) else layout


def all_types(module: Module) -> list[Type]:
    return module.types.all()


def _moved_types(module: Module, new: DataLayout) -> list[Type]:
    """Those in memory whose size or fields the new layout changes. A type that is only in registers has neither."""
    old = module.data_layout

    def places(layout: DataLayout, type: Type) -> tuple[int, ...]:
        if not isinstance(type, StructType):
            return (layout.size_of(type),)
        return (layout.size_of(type), *layout.struct_layout(type).offsets)

    moved = [type for type in all_types(module) if old.is_sized(type) and places(old, type) != places(new, type)]
    stored = _types_in_memory(module) if moved else set()
    return [type for type in moved if type in stored]


def _types_in_memory(module: Module) -> set[Type]:
    found: list[object] = [variable.value_type for variable in module.variables]
    users: list[Value] = list(module.globals)
    for function in module.functions:
        for each in (function, *function.instructions):
            found += [
                value for param in getattr(each, "attributes", AttributeList()).params for _, value in param.stored
            ]
            found.append(getattr(each, "allocated_type", None))
            if getattr(each, "opcode", "") in _ACCESSES:
                # An integer is read and written without its padding.
                found += [value.type for value in (each, *each.operands) if value.type.is_aggregate]
            users.append(each)
    seen: set[Value] = set()
    while users:
        user = users.pop()
        found.append(getattr(user, "source_type", None))
        fresh = {operand for operand in user.operands if isinstance(operand, CompoundConstant)} - seen
        seen |= fresh
        users += fresh
    types = {each for each in found if isinstance(each, Type)}
    pending = list(types)
    while pending:
        type = pending.pop()
        members = set(type.subtypes if type.is_aggregate else ()) - types
        types |= members
        pending += members
    return types


def with_aligned_fields(module: Module, release: int) -> Module:
    """The module, or a copy in which wide integer fields have types that the release aligns as they were aligned.

    Going down that is `<1 x i128>`, and going up an array of words. The fields keep their numbers. A struct that is
    also a value in registers is left as it is, as its fields' types then show.
    """
    new = layout_for(module, module.dialect, release)
    if new == module.data_layout or not _moved_types(module, new):
        return module
    if module.typed_pointers:
        module = with_opaque_pointers(module, Untyper(Module(module.name, dialect=module.dialect)))
    return clone_module(module, _FieldAligner(module, new))


class _FieldAligner(Remapper):
    def __init__(self, module: Module, new: DataLayout) -> None:
        super().__init__(Module(module.name, dialect=module.dialect))
        self._old, self._new = module.data_layout, new
        self._values: set[Type] = set()
        pending = [type for function in module.functions for type in function.function_type.subtypes]
        for function in module.functions:
            pending += [value.type for each in function.instructions for value in (each, *each.operands)]
        while pending:
            if (type := pending.pop()).is_aggregate and type not in self._values:
                self._values.add(type)
                pending += type.subtypes

    def type(self, type: Type) -> Type:
        if isinstance(type, StructType) and type.is_literal and type not in self.types:
            self.types[type] = self.target.types.struct(self.new_fields(type), type.packed)
        mapped: Type = super().type(type)
        return mapped

    def new_fields(self, struct: StructType) -> list[Type]:
        fields = super().new_fields(struct)
        return fields if struct.packed or struct in self._values else [self._aligned(field) for field in fields]

    def new_constant(self, value: Value) -> Value:
        if isinstance(value, ConstantAggregate) and isinstance(value.type, StructType):
            type = self.type(value.type)
            return ConstantAggregate(type, tuple(map(self._as_field, map(self.value, value.operands), type.subtypes)))
        return super().new_constant(value)

    def _aligned(self, field: Type) -> Type:
        types = field.module.types
        if isinstance(field, ArrayType):
            return types.array(self._aligned(field.element), field.count)
        if not isinstance(field, IntType) or field.bits <= 64:
            return field
        old, new = self._old.align_of(field), self._new.align_of(field)
        if old < new:
            return types.array(types.int(8 * old), self._old.size_of(field) // old)
        return types.vector(field, 1) if old > new and field.bits == 128 else field

    def _as_field(self, value: Value, type: Type) -> Value:
        if value.type is type:
            return value
        if isinstance(value, (Undef, Poison)):
            return poison(type) if isinstance(value, Poison) else undef(type)
        if value is zero(value.type):
            return zero(type)
        if isinstance(value.type, IntType) and isinstance(type, ArrayType):
            return self._in_words(value, type)
        members = value.operands if isinstance(type, ArrayType) else (value,)
        return ConstantAggregate(type, tuple(self._as_field(member, type.subtypes[0]) for member in members))

    def _in_words(self, value: Value, type: ArrayType) -> Value:
        if not isinstance(value, ConstantInt):
            raise Refusal(f"its data layout would move a field of type {value.type} that holds an address")
        order: Literal["big", "little"] = "big" if self._old.big_endian else "little"
        data = value.unsigned.to_bytes(self._old.store_size_of(value.type), order).ljust(self._old.size_of(type), b"\0")
        step = self._old.size_of(type.element)
        return constant(type, [int.from_bytes(data[at : at + step], order) for at in range(0, len(data), step)])


def _keep_alignments(module: Module, old: DataLayout, new: DataLayout) -> None:
    """States each alignment that was left to the layout and would change with it."""

    def changes(type: object) -> bool:
        return isinstance(type, Type) and old.is_sized(type) and old.align_of(type) != new.align_of(type)

    @cache
    def kept(attributes: AttributeList) -> AttributeList:
        for index, param in enumerate(attributes.params):
            if changes(param.get("byval")) and "align" not in param:
                attributes = attributes.with_param(index, param.adding("align", old.align_of(param["byval"])))
        return attributes

    for variable in module.variables:
        if not variable.align and changes(variable.value_type):
            variable.align = old.preferred_align_of(variable.value_type)
    for function in module.functions:
        function.attributes = kept(function.attributes)
        for call in function.instructions_of(CallBase):
            call.attributes = kept(call.attributes)
