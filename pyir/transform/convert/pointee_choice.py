"""What each opaque pointer will point to. Any choice is correct, since casts make up the difference."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ...analysis.pointee import infer_pointees
from ...ir import (
    Alloca,
    AttributeList,
    AttributeSet,
    Flag,
    Function,
    FunctionType,
    GetElementPtr,
    Load,
    Module,
    PointerType,
    Return,
    StructType,
    Type,
    Value,
    VectorType,
)
from ...ir.rules import constant_index, gep_element_type
from ...spec.availability import intrinsic_pointees, target_of

TYPED_ATTRIBUTES = ("byval", "sret", "byref", "inalloca", "preallocated", "elementtype")
# Intrinsics with pointers that are not `i8*`. By position (0 is the result): what each points to, which is
# "ptr", "{}", or the type at another position.
_INTRINSIC_POINTEES: dict[str, dict[int, int | str]] = {
    r"(masked|vp)\.(load|expandload|gather)|matrix\.column\.major\.load": {1: 0},
    r"(masked|vp)\.(store|compressstore|scatter)|matrix\.column\.major\.store": {2: 1},
    r"invariant\.start": {0: "{}"},
    r"invariant\.end": {1: "{}"},
    r"stackprotector|gcread": {2: "ptr"},
    r"gcwrite": {3: "ptr"},
    r"gcroot|objc\.(destroyWeak|initWeak|loadWeak|loadWeakRetained|storeStrong|storeWeak)": {1: "ptr"},
    r"objc\.((copy|move)Weak|arc\.annotation)": {1: "ptr", 2: "ptr"},
    r"swift\.async\.context\.addr": {0: "ptr"},
}
_POINTS_TO_AN_ELEMENT = ("expandload", "compressstore", "gather", "scatter", "matrix")


def required_pointee(attributes: AttributeSet, module: Module) -> Type | None:
    for name, value in attributes.stored:
        if name in TYPED_ATTRIBUTES and isinstance(value, Type):
            return value
        if name == "swifterror" and not module.typed_pointers:
            return module.types.ptr
    return None


def with_pointees(attributes: AttributeList, signature: FunctionType) -> AttributeList:
    """Each attribute that repeats a parameter's pointee gets the one that the signature has."""
    for index, (param, held) in enumerate(zip(signature.params, attributes.params)):
        for name, value in held.stored:
            if name in TYPED_ATTRIBUTES and isinstance(value, Type):
                attributes = attributes.with_param(index, attributes.param(index).adding(name, param.subtypes[0]))
    return attributes


def field_of(gep: GetElementPtr) -> tuple[StructType, int] | None:
    """The struct and the index of the field whose address it gives."""
    operands = gep.operands
    holder = gep_element_type(gep.source_type, operands[:-1]) if len(operands) > 2 else None
    return (holder, constant_index(operands[-1]) or 0) if isinstance(holder, StructType) else None


class PointeeChoice:
    """None leaves a pointer as it is, and makes an opaque one `i8*`. This choice leaves them all."""

    def of(self, value: Value) -> Type | None:
        return None

    def held_at(self, *addresses: Value) -> Type | None:
        """For the pointer that a slot, a variable or a field holds."""
        return None

    def of_field(self, struct: StructType, index: int) -> Type | None:
        return None

    def of_signature(self, function: Function) -> list[Type | None]:
        """For the result, then for each parameter."""
        return [None] * len(function.function_type.subtypes)


class InferredChoice(PointeeChoice):
    """For a module with opaque pointers. All types are that module's."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._inferred = infer_pointees(module, rebuild=False)
        self._field_addresses: dict[tuple[Type, int], list[Value]] = {}
        for function in module.functions:
            for gep in function.instructions_of(GetElementPtr):
                if (field := field_of(gep)) is not None:
                    self._field_addresses.setdefault(field, []).append(gep)

    def of(self, value: Value) -> Type | None:
        return self._inferred.target_type(value, prove=False) if isinstance(value.type, PointerType) else None

    def _agreed(self, values: Iterable[Value]) -> Type | None:
        known = {self.of(value) for value in values} - {None}
        return known.pop() if len(known) == 1 else None

    def held_at(self, *addresses: Value) -> Type | None:
        if any(isinstance(each, Alloca) and each.flags & Flag.SWIFTERROR for each in addresses):
            return None
        return self._agreed(user for each in addresses for user in each.users if isinstance(user, Load))

    def of_field(self, struct: StructType, index: int) -> Type | None:
        if not isinstance(struct.fields[index], PointerType):
            return None
        return self.held_at(*self._field_addresses.get((struct, index), ()))

    def of_signature(self, function: Function) -> list[Type | None]:
        types = function.function_type.subtypes
        chosen: list[Type | None] = [None] * len(types)
        if function.is_intrinsic:
            self._choose_for_intrinsic(function.name.removeprefix("llvm."), types, chosen)
            if target_of(function.name):
                self._choose_for_target(function.name, types, chosen)
        elif function.name == "main":
            chosen[1:] = [self._module.types.ptr] * len(function.args)
        elif not function.is_declaration:
            returned = function.instructions_of(Return)
            chosen = [self._agreed(value for each in returned for value in each.operands), *map(self.of, function.args)]
        for argument in function.args:
            chosen[argument.index + 1] = (
                required_pointee(argument.attributes, self._module) or chosen[argument.index + 1]
            )
        return chosen

    def _choose_for_target(self, name: str, types: tuple[Type, ...], chosen: list[Type | None]) -> None:
        table = self._module.types
        members = (member for type in types for member in (type.fields if isinstance(type, StructType) else (type,)))
        data = next((each for each in members if not each.is_void and not isinstance(each, PointerType)), table.i8)
        named = {"data": data, "element": data.scalar, "{}": table.struct([]), "x86_mmx": table.x86_mmx}
        for position, pointee in intrinsic_pointees(name, self._module.dialect).items():
            if integer := re.fullmatch(r"(?:<(\d+) x )?i(\d+)>?", pointee):
                lane = table.int(int(integer[2]))
                named[pointee] = table.vector(lane, int(integer[1])) if integer[1] else lane
            if position < len(types):
                chosen[position] = named.get(pointee)

    def _choose_for_intrinsic(self, name: str, types: tuple[Type, ...], chosen: list[Type | None]) -> None:
        named: dict[int | str, Type] = {"ptr": self._module.types.ptr, "{}": self._module.types.struct([])}
        named |= dict(enumerate(types))
        by_element = any(word in name for word in _POINTS_TO_AN_ELEMENT)
        for pattern, pointees in _INTRINSIC_POINTEES.items():
            for position, which in pointees.items() if re.match(rf"(?:{pattern})(\.|$)", name) else ():
                if position < len(types):
                    type = named[which]
                    chosen[position] = type.element if by_element and isinstance(type, VectorType) else type
