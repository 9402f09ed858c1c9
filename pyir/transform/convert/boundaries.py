"""The places where a calling convention matters: functions, and the calls that reach them."""

from __future__ import annotations

from collections.abc import Iterator

from ...ir import (
    ArrayType,
    BlockAddress,
    CallBase,
    Function,
    InlineAsm,
    Module,
    Type,
    Value,
)
from ...ir.nesting import inside_out
from ...ir.upgrade.retiring import type_suffix

Boundary = Function | CallBase

_MORE_THAN_ANY_REGISTERS = 64


def is_sealed(function: Value) -> bool:
    """Whether one code generator will make the function and all its calls, so that any convention serves.

    A variadic or naked function finds its arguments by itself, and so relies on where they are.
    """
    return (
        isinstance(function, Function)
        and function.is_local
        and not function.function_type.vararg
        and "naked" not in function.attributes.function
        and all(
            isinstance(use.user, BlockAddress)
            or (isinstance(use.user, CallBase) and use.is_callee and use.user.called_function is function)
            for use in function.uses
        )
    )


def boundaries(module: Module) -> Iterator[Boundary]:
    for function in module.functions:
        if not function.is_intrinsic:
            yield function
        for call in function.instructions_of(CallBase):
            callee = call.callee
            if not (callee.is_intrinsic if isinstance(callee, Function) else isinstance(callee, InlineAsm)):
                yield call


def callee_of(boundary: Boundary) -> Value:
    return boundary if isinstance(boundary, Function) else boundary.callee


def holder_of(boundary: Boundary) -> Function:
    """The function whose processor decides how the boundary is compiled."""
    holder = boundary if isinstance(boundary, Function) else boundary.function
    assert holder is not None
    return holder


def place_of(boundary: Boundary) -> str:
    if isinstance(boundary, Function):
        return f"@{boundary.name}"
    callee = f"to @{boundary.callee.name}" if isinstance(boundary.callee, Function) else "through a pointer"
    return f"the call {callee} in @{holder_of(boundary).name}"


def leaves_of(type: Type) -> list[Type]:
    """The scalars and vectors that it is passed as. Of a great many, each further kind is listed only once."""
    if not type.is_aggregate:
        return [type] * (not type.is_void)
    leaves: dict[Type, list[Type]] = {}
    for each in (*inside_out(type, lambda outer: outer.subtypes if outer.is_aggregate else ()), type):
        found = [leaf for member in each.subtypes for leaf in leaves.get(member, ())] if each.is_aggregate else [each]
        if isinstance(each, ArrayType):
            found *= min(each.count, _MORE_THAN_ANY_REGISTERS)
        leaves[each] = [*found[:_MORE_THAN_ANY_REGISTERS], *dict.fromkeys(found[_MORE_THAN_ANY_REGISTERS:])]
    return leaves[type]


class Signatures:
    """Writes a boundary's signature as the rows of `spec.code_generators` expect it."""

    def __init__(self) -> None:
        self._words: dict[Type, str] = {}
        self._signatures: dict[tuple[str, Type], str] = {}

    def of_type(self, type: Type) -> str:
        if type not in self._words:
            self._words[type] = " ".join(map(_word, leaves_of(type)))
        return self._words[type]

    def __call__(self, boundary: Boundary) -> str:
        type = boundary.function_type
        key = (boundary.calling_convention, type)
        if type.vararg or key not in self._signatures:
            arguments = " ".join([self.of_type(argument.type) for argument in boundary.args])
            self._signatures[key] = f"{boundary.calling_convention} ({arguments}) {self.of_type(type.result)}"
        return self._signatures[key]


def _word(leaf: Type) -> str:
    return "p0" if leaf.scalar.kind == "pointer" else type_suffix(leaf)
