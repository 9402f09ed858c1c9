"""From typed pointers to opaque ones, and the names of intrinsics when their pointers change."""

from __future__ import annotations

import re

from ...ir import CallBase, Cast, ConstantExpr, Function, Module, Opcode, Remapper, Value
from ...ir.cloning import clone_module
from ...ir.upgrade.retiring import type_suffix
from .intrinsics import rename_intrinsic

# Intrinsics that went by a pointee, and now need it as `elementtype`; with the argument that takes it.
_ELEMENT_TYPES = (
    (r"llvm\.(arm\.ld[ar]ex|aarch64\.lda?xr|preserve\.(array|struct)\.access\.index)\.", 0),
    (r"llvm\.(arm\.st[lr]ex|aarch64\.stl?xr)\.", 1),
    (r"llvm\.experimental\.gc\.statepoint\.", 2),
)


class Untyper(Remapper):
    def new_constant(self, value: Value) -> Value:
        copy = super().new_constant(value)
        is_idle = (
            isinstance(copy, ConstantExpr) and copy.opcode is Opcode.BITCAST and copy.operands[0].type is copy.type
        )
        return copy.operands[0] if is_idle else copy


def with_opaque_pointers(module: Module, mapper: Untyper) -> Module:
    copy = clone_module(module, mapper)
    _keep_element_types(module, mapper)
    for function in copy.functions:
        for cast in function.instructions_of(Cast):
            if cast.source.type is cast.type and cast.source is not cast:
                cast.replace_with(cast.source)
    remangle_intrinsics(module, copy)
    return copy


def _keep_element_types(module: Module, mapper: Remapper) -> None:
    for function in module.functions:
        for pattern, index in _ELEMENT_TYPES if function.is_intrinsic else ():
            if re.match(pattern, function.name) and index < len(function.args):
                for pointee in function.args[index].type.subtypes:
                    for call in mapper.value(function).users:
                        if isinstance(call, CallBase):
                            added = call.attributes.param(index).adding("elementtype", mapper.type(pointee))
                            call.attributes = call.attributes.with_param(index, added)


def remangle_intrinsics(module: Module, copy: Module) -> None:
    pairs = [
        (old, new) for old, new in zip(module.functions, copy.functions) if old.is_intrinsic and old.is_declaration
    ]
    names = [remangled(old, new) for old, new in pairs]
    for _, new in pairs:
        new.name = ""
    for (_, new), name in zip(pairs, names):
        rename_intrinsic(new, name)


def remangled(old: Function, new: Function) -> str:
    """The overloaded types end the name, in the order in which the signature first has them."""

    def overloadable(function: Function) -> list[str]:
        result, *params = function.function_type.subtypes
        return [type_suffix(type) for type in (*(result.subtypes if result.kind == "struct" else [result]), *params)]

    done, rest = "", f"{old.name}."
    for before, after in zip(overloadable(old), overloadable(new)):
        head, found, tail = rest.partition(f".{before}.")
        if found and before != after:
            done, rest = f"{done}{head}.{after}", f".{tail}"
    return (done + rest)[:-1]
