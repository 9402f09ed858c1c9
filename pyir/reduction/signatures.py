"""Adding and removing parameters, results and the arguments of calls."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ..ir import (
    NO_ATTRIBUTES,
    Argument,
    AttributeList,
    BlockAddress,
    Builder,
    CallBase,
    Function,
    InlineAsm,
    Instruction,
    Module,
    NewParameter,
    Phi,
    Return,
    Type,
    Use,
    Value,
    change_signature,
    zero,
)
from ..transform.link.symbols import replace_symbol
from .graphs import Reshaping
from .parts import Edit, definitions, grouped, instructions, is_ordinary, is_swifterror


def _is_plain_call(use: Use) -> bool:
    return isinstance(use.user, CallBase) and use.is_callee and use.user.called_function is not None


def _is_changeable(function: Function) -> bool:
    if function.is_intrinsic or "naked" in function.attributes.function:
        return False
    calls = (*function.users, *function.instructions_of(CallBase))
    return not any(isinstance(call, CallBase) and call.tail == "musttail" for call in calls)


def _change(function: Function, params: Sequence[Argument | NewParameter], drop_result: bool = False) -> None:
    """As `change_signature`, but the function's address may be taken."""
    others = [use for use in function.uses if not _is_plain_call(use) and not isinstance(use.user, BlockAddress)]
    stand_in = function.module.add_function("", function.function_type, address_space=function.address_space)
    for use in others:
        use.set(stand_in)
    change_signature(function, params, drop_result=drop_result)
    replace_symbol(stand_in, function)


def arguments_for(function: Function, types: list[Type]) -> list[Value]:
    """A different unused argument for each type, added if need be. If none can be added, it gives zeros."""
    if not types or not _is_changeable(function):
        return list(map(zero, types))
    spare = grouped((each.type, each) for each in reversed(function.args) if not each.is_used and not each.attributes)
    found = [spare[type].pop() if spare.get(type) else None for type in types]
    count = len(function.args)
    new = [NewParameter(type, partial(_passed, type)) for type, each in zip(types, found) if each is None]
    if new:
        _change(function, [*function.args, *new])
    added = iter(function.args[count:])
    return [each or next(added) for each in found]


def argument_of_type(function: Function | None, type: Type) -> Argument | None:
    arguments = function.args if function else ()
    return next((each for each in arguments if each.type is type and not is_swifterror(each)), None)


def _passed(type: Type, call: CallBase) -> Value:
    return argument_of_type(call.function, type) or zero(type)


def unused_parameters(module: Module) -> list[Argument]:
    functions = [function for function in module.functions if function.args and _is_changeable(function)]
    return [argument for function in functions for argument in function.args if not argument.is_used]


def drop_parameters(_: Module, arguments: list[Argument]) -> None:
    doomed = set(arguments)
    for function in dict.fromkeys(argument.function for argument in arguments):
        _change(function, [argument for argument in function.args if argument not in doomed])


def twins(module: Module) -> list[Edit]:
    """Lets the first argument of each type serve for the others."""
    found: list[Edit] = []
    for function in definitions(module):
        used = (each for each in function.args if each.is_used and not is_swifterror(each))
        for first, *others in grouped((each.type, each) for each in used if is_ordinary(each.type)).values():
            found += [partial(each.replace_all_uses_with, first) for each in others]
    return found


def results(module: Module) -> list[Edit]:
    """Makes functions return nothing, if no call uses what they return."""
    return [
        partial(_drop_result, function)
        for function in module.functions
        if not function.function_type.result.is_void
        and _is_changeable(function)
        and not any(use.user.is_used for use in function.uses if _is_plain_call(use))
    ]


def _drop_result(function: Function) -> None:
    for call in function.users:
        if isinstance(call, CallBase):
            call.metadata.clear()  # Much of it describes the result.
    _change(function, function.args, drop_result=True)


def early_returns(module: Module) -> list[Instruction]:
    """The values that a function could return in place of all that follows them."""
    return [
        instruction
        for function in definitions(module)
        if not function.is_used and _is_changeable(function) and _may_return(function)
        for instruction in function.instructions
        if is_ordinary(instruction.type) and not instruction.is_terminator and instruction.is_used
        if not isinstance(instruction.next, (Return, Phi))
    ]


def _may_return(function: Function) -> bool:
    return "kernel" not in function.calling_convention and not any("sret" in each.attributes for each in function.args)


def return_early(module: Module, values: list[Instruction]) -> None:
    for function, (value, *_) in grouped((each.function, each) for each in values).items():
        assert function is not None
        old = function.function_type
        with Reshaping(function):
            block = value.parent
            assert value.next is not None
            block.split(value.next)
            assert block.terminator is not None
            block.terminator.erase()
            if value.type is not old.result:
                function.value_type = module.types.function(value.type, old.params, old.vararg)
                function.retype(module.types.pointer(function.value_type, function.address_space))
                params = [each.removing("returned") for each in function.attributes.params]
                function.attributes = AttributeList(function.attributes.function, NO_ATTRIBUTES, params)
                for each in function.instructions_of(Return):
                    Builder(before=each).ret(zero(value.type))
                    each.erase()
            Builder(block).ret(value)


def call_extras(module: Module) -> list[Edit]:
    """Removes operand bundles, and the arguments that no parameter of the callee stands for."""
    found: list[Edit] = []
    for call in instructions(module):
        if isinstance(call, CallBase):
            found += [partial(_drop_bundle, call, bundle) for bundle in call.bundles]
            if isinstance(call.callee, InlineAsm) or call.callee.name.startswith("llvm.") or call.tail == "musttail":
                continue
            is_free = call.called_function is None and not module.typed_pointers
            first = 0 if is_free else len(call.function_type.params)
            held = [call]  # Each edit makes a new call. They count from the end, which the earlier ones leave alone.
            found += [partial(_drop_argument, held, index - call.arg_count) for index in range(first, call.arg_count)]
    return found


def _drop_bundle(call: CallBase, bundle: tuple[str, tuple[Value, ...]]) -> None:
    call.bundles = [each for each in call.bundles if each != bundle]


def _drop_argument(held: list[CallBase], from_end: int) -> None:
    call = held[0]
    index, old = call.arg_count + from_end, call.function_type
    new = held[0] = call.remade(call.type, (*call.operands[:index], *call.operands[index + 1 :]))
    new.arg_count -= 1
    new.function_type = call.module.types.function(old.result, old.params[:index] + old.params[index + 1 :], old.vararg)
    sets = call.attributes.params
    new.attributes = AttributeList(call.attributes.function, call.attributes.result, sets[:index] + sets[index + 1 :])
    call.replace_with(new)
