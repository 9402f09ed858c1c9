"""Changing a function's parameters and result, with all its calls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..errors import IRError
from .attributes import NO_ATTRIBUTES, AttributeList
from .checks import check_instance, checked_name
from .constants import BlockAddress
from .control import CallBase, Return
from .function import Argument, Function
from .python_values import constant
from .types import Type, check_owner
from .values import Value, check_value


class NewParameter(NamedTuple):
    """A parameter for `change_signature` to add, with its `type` and `name`.

    `passed` is what calls give it: a constant, a Python value for one, or a function from the call to a value.
    """

    type: Type
    passed: Value | int | float | Callable[[CallBase], Value] | None = None
    name: str = ""


def change_signature(
    function: Function, params: Sequence[Argument | NewParameter], *, drop_result: bool = False
) -> None:
    """Keeps, reorders, drops and adds parameters in place, and mends every call.

    What is dropped must be unused, and the function must be used only as the callee of plain calls.
    """
    check_value(function)
    check_instance(function, Function, "a function")
    params = list(params)
    calls = plain_calls(function)
    _check_plan(function, params, calls, drop_result)
    types, old = function.module.types, function.function_type
    signature = types.function(types.void if drop_result else old.result, [param.type for param in params], old.vararg)
    arguments = [[_passed(param, call) for param in params] for call in calls]
    sources = [param.index if isinstance(param, Argument) else -1 for param in params]

    def rearranged(attributes: AttributeList) -> AttributeList:
        sets = [attributes.param(index) for index in sources] + list(attributes.params[len(old.params) :])
        if drop_result:
            sets = [each.removing("returned") for each in sets]
        # `allocsize` names parameters by position, and is only a hint.
        result = NO_ATTRIBUTES if drop_result else attributes.result
        return AttributeList(attributes.function.removing("allocsize"), result, sets)

    for call, passed in zip(calls, arguments):
        operands = (*passed, *call.operands[len(old.params) :])
        call._unlink()
        call._link(operands)
        call.arg_count += len(params) - len(old.params)
        call.function_type, call.attributes = signature, rearranged(call.attributes)
        if drop_result:
            _drop_call_result(call)
    if drop_result:
        for instruction in function.instructions:
            if isinstance(instruction, Return):
                instruction._unlink()
    function.attributes = rearranged(function.attributes)
    function.value_type, function._type = signature, types.pointer(signature, function.address_space)
    _replace_arguments(function, params)


def plain_calls(function: Function) -> list[CallBase]:
    """The function's calls. It raises `IRError` if anything else depends on the signature."""
    calls = []
    for use in function.uses:
        user = use.user
        if isinstance(user, CallBase) and use.is_callee and user.called_function and user.tail != "musttail":
            calls.append(user)
        elif not isinstance(user, BlockAddress):
            raise IRError(f"cannot change the signature of @{function.name}: it is used by {user!r}")
    if any(isinstance(each, CallBase) and each.tail == "musttail" for each in function.instructions):
        raise IRError(f"cannot change the signature of @{function.name}: it makes a musttail call")
    return calls


def _check_plan(
    function: Function, params: Sequence[Argument | NewParameter], calls: list[CallBase], drop_result: bool
) -> None:
    kept = [param for param in params if isinstance(param, Argument)]
    if len(set(kept)) < len(kept) or not set(kept) <= set(function.args):
        raise IRError(f"each argument must belong to @{function.name}, and be listed once")
    for param in params:
        check_instance(param, (Argument, NewParameter), "an argument or a NewParameter")
        checked_name(param.name)
        check_owner(param.type, function.module)
    dropped = [argument for argument in function.args if argument not in kept]
    for value in (*dropped, *(calls if drop_result else ())):
        if value.is_used:
            raise IRError(f"cannot drop {value!r}: it is used by {value.users[0]!r}")


def _passed(param: Argument | NewParameter, call: CallBase) -> Value:
    if isinstance(param, Argument):
        return call.operands[param.index]
    value = param.passed(call) if callable(param.passed) else param.passed
    if not isinstance(value, Value):
        return constant(param.type, value)
    call._check_addition(value, param.type)
    return value


def _drop_call_result(call: CallBase) -> None:
    call.name = ""
    call._forget_metadata_uses()
    call._type = call.module.types.void
    call._flags = 0
    if call.function is not None:
        call.function._numbers = None
    call.metadata.pop("range", None)


def _replace_arguments(function: Function, params: Sequence[Argument | NewParameter]) -> None:
    for argument in function.args:
        if argument not in params:
            function._release_name(argument)
            argument._retire()
    arguments = [param if isinstance(param, Argument) else Argument(param.type, function, 0) for param in params]
    function.args, function._numbers = tuple(arguments), None
    for index, (argument, param) in enumerate(zip(arguments, params)):
        argument.index = index
        if argument is not param and param.name:
            argument.name = function.unique_name(param.name)
