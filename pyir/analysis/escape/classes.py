"""Finds the C++ classes that have virtual functions, and their vtables, as the Itanium ABI lays them out."""

from __future__ import annotations

import re
from typing import Any

from ...ir import (
    Alloca,
    Argument,
    CallBase,
    ConstantAggregate,
    ConstantExpr,
    ConstantInt,
    ConstantZero,
    Function,
    GetElementPtr,
    GlobalValue,
    Load,
    Module,
    Store,
    StructType,
    Variable,
)
from ...ir.casting import strip
from ...limits import MAX_STRUCT_NESTING
from ...spec.standard_library import is_standard
from .exposure import is_outside
from .program import Program, callee_of
from .shapes import LEAF, Shapes, fields_on, is_filler

# A vtable starts with the offset to the top of the object and its type info. Objects point just past those.
HEADER_SLOTS = 2
VTABLE_POINTER = "vtable pointer"  # Its key among the members of the leaf whose place it has.
_PUBLIC_BASE = 2  # The other bits of its word in the type info are its offset, and whether it is virtual.


def vtable_under(constant: Any) -> Variable | None:
    while isinstance(constant, ConstantExpr):
        constant = constant.operands[0]
    return constant if isinstance(constant, Variable) and constant.name.startswith("_ZTV") else None


def is_vtable_of(variable: Variable | None, struct: StructType) -> bool:
    return variable is not None and variable.name == _vtable_name(struct)


def _vtable_name(struct: StructType) -> str:
    """It is right only for a class that is no template and is not local to a function."""
    scopes = struct.name.partition(".")[2].replace("(anonymous namespace)", "_GLOBAL__N_1").split("::")
    parts = [f"{len(each)}{each}" for each in scopes]
    return "_ZTV" + (f"N{''.join(parts)}E" if parts[1:] else parts[0])


def plain_vtables(module: Module) -> dict[Variable, list[Any]]:
    """The slots of each vtable that is for a class with single inheritance and no virtual base."""
    found = {}
    for variable in module.variables:
        group = variable.initializer if variable.name.startswith("_ZTV") and not is_outside(variable) else None
        if variable.is_constant and isinstance(group, ConstantAggregate) and len(group.operands) == 1:
            slots = [strip(each) for each in group.operands[0].operands]
            named = all(isinstance(each, (GlobalValue, ConstantZero)) and each.type.kind == "pointer" for each in slots)
            # A virtual base would put more offsets first, where the first function is otherwise.
            if named and len(slots) > HEADER_SLOTS and isinstance(slots[0], ConstantZero):
                if isinstance(slots[1], Variable):
                    is_plain = _has_bases_first(slots[1])
                else:
                    is_plain = not isinstance(slots[2], (Variable, ConstantZero))
                if is_plain:
                    found[variable] = slots
    return found


def _has_bases_first(type_info: Variable) -> bool:
    """Whether every base starts where the class does. `dynamic_cast` adds the offsets that the type info has."""
    pending = [type_info]
    for each in pending:
        if is_outside(each):
            if not is_standard(each.name):
                return False
            continue
        # After its own vtable and its name come either one base, or flags, a count, and each base with its offset.
        parts = [strip(part) for part in getattr(each.initializer, "operands", ())[2:]]
        for base, place in zip(parts[2::2], parts[3::2]):
            if not isinstance(place, ConstantInt) or place.value & ~_PUBLIC_BASE or not isinstance(base, Variable):
                return False
        pending += [part for part in parts if isinstance(part, Variable)]
        if len(pending) > MAX_STRUCT_NESTING:
            return False
    return True


def polymorphic_structs(program: Program, shapes: Shapes, vtables: dict[Variable, list[Any]]) -> set[StructType]:
    """The structs that have a vtable of their name, or that a method of theirs takes `this` for; and their bases."""
    if not vtables or program.is_optimised:  # An optimiser may reach one class's field through the type of another.
        return set()
    virtual = {each for slots in vtables.values() for each in slots}
    names = {each.name for each in vtables}
    types = next(iter(vtables)).module.types
    found: set[Any] = {each for each in types if shapes.of(each) is each and _vtable_name(each) in names}
    builders = set()
    for function, body in program.bodies.items():
        if function.name.startswith("_Z"):
            if any(isinstance(each, Store) and vtable_under(each.value) in vtables for each in body):
                builders.add(function)
            if function in builders or function in virtual:
                geps = [each for each in body if isinstance(each, GetElementPtr)]
                found.update(each.source_type for each in geps if _addresses_own_class(each, function, shapes))
    for struct in list(found):
        found.update(shapes.leading(struct))
    # A class that adds no field is named only by its variables.
    for body in program.bodies.values() if builders else ():
        for each in body:
            if isinstance(each, CallBase) and each.arg_count and callee_of(each) in builders:
                struct = declared_struct(each.args[0], shapes)
                if struct is not LEAF and _adds_nothing(struct, shapes):
                    found.update((struct, *shapes.leading(struct)))
    return {each for each in found if each is not LEAF and _starts_with_pointer(each)}


def _addresses_own_class(gep: GetElementPtr, function: Function, shapes: Shapes) -> bool:
    struct, pointer = gep.source_type, gep.pointer
    if not isinstance(struct, StructType) or shapes.of(struct) is LEAF:
        return False
    if isinstance(pointer, Load) and isinstance(pointer.pointer, Alloca):
        stores = [each for each in pointer.pointer.users if isinstance(each, Store)]
        pointer = stores[0].value if len(stores) == 1 else pointer
    if not isinstance(pointer, Argument) or pointer.index != ("sret" in function.attributes.param(0)):
        return False
    size = function.attributes.param(pointer.index).get("dereferenceable", 0)
    name = short_name(struct)
    is_named = re.search(rf"{len(name)}{re.escape(name)}(?:[BI\d]|[CD]\d|(?:cl|ix|aS)E)", function.name) is not None
    return is_named and size <= shapes.size(struct)


def short_name(struct: StructType) -> str:
    """A class's name without its scopes and template arguments."""
    return re.sub(r"^\w+\.|(\.\d+)+$", "", struct.name).partition("<")[0].rpartition("::")[2]


def declared_struct(pointer: Any, shapes: Shapes) -> Any:
    if isinstance(pointer, GetElementPtr) and (fields := fields_on(pointer.source_type, pointer.operands[2:])):
        return shapes.of(fields[-1][0].fields[fields[-1][1]])
    type = getattr(pointer, "allocated_type", getattr(pointer, "value_type", None))
    return LEAF if type is None else shapes.of(type)


def _adds_nothing(struct: StructType, shapes: Shapes) -> bool:
    rest = struct.fields[1:]
    return not rest or (len(rest) == 1 and is_filler(rest[0]) and shapes.size(rest[0]) < shapes.natural_align(struct))


def _starts_with_pointer(struct: Any) -> bool:
    while isinstance(struct, StructType) and struct.fields and not struct.is_literal:
        struct = struct.fields[0]
    return bool(struct.kind == "pointer")
