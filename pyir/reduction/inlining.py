"""Moving a function into its only call."""

from __future__ import annotations

from functools import partial

from ..ir import Alloca, Builder, Call, Constant, Function, Module, Return, zero
from .control import join_blocks
from .metadata import undescribe
from .parts import Edit, definitions


def inlinable(module: Module) -> list[Edit]:
    return [partial(_inline, function) for function in definitions(module) if _only_call(function)]


def _only_call(function: Function) -> Call | None:
    """With several returns the code would not get shorter."""
    call = function.only_user
    if not isinstance(call, Call) or call.called_function is not function or call.function is function:
        return None
    is_plain = not function.function_type.vararg and function not in call.args
    return call if is_plain and len(list(function.instructions_of(Return))) < 2 else None


def _inline(function: Function) -> None:
    if (call := _only_call(function)) is None:
        return
    caller, head = call.function, call.parent
    assert caller is not None
    undescribe(function)
    caller.personality = caller.personality or function.personality
    tail = head.split(call)
    homes = {block: caller.add_block(block.name, before=tail) for block in function.blocks}
    entry, code = homes[function.entry], [(each, homes[each.parent]) for each in function.instructions]
    for each, _ in code:
        each.detach()
    for old, new in (*homes.items(), *zip(function.args, call.args)):
        old.replace_all_uses_with(new)
    assert head.last is not None
    head.last.set_operand(0, entry)
    for each, home in code:
        each.location = call.location
        if isinstance(each, Alloca) and home is entry and isinstance(each.operand(0), Constant):
            caller.entry.insert(each, caller.entry.first)  # Only there can it be promoted.
        else:
            home.append(each)
    for block, home in homes.items():
        for phi in (phi for successor in dict.fromkeys(home.successors) for phi in successor.phis):
            phi.replace_incoming_block(block, home)
    for end in (each for each, _ in code if isinstance(each, Return)):
        if end.value is not None:
            call.replace_all_uses_with(end.value)
        Builder(before=end).br(tail)
        end.erase()
    if call.is_used:
        call.replace_all_uses_with(zero(call.type))
    call.erase()
    function.erase()
    join_blocks(caller.module, [entry, tail])
