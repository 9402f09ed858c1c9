"""Edits of a control-flow graph that leave a valid function. None adds a path, so values still dominate their uses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from ..ir import (
    Block,
    BlockAddress,
    Branch,
    Builder,
    Call,
    CatchReturn,
    CatchSwitch,
    CleanupReturn,
    ConstantExpr,
    Function,
    IndirectBranch,
    Instruction,
    Invoke,
    Opcode,
    Phi,
    Return,
    Switch,
    Value,
    const_int,
    erase_all,
    zero,
)
from ..spec.opcodes import PADS
from ..transform.slicing.needs import closure


def is_pad(block: Block) -> bool:
    phis = block.phis
    first = phis[-1].next if phis else block.first
    return first is not None and first.opcode in PADS


def _reached(roots: list[Block]) -> set[Block]:
    return closure(roots, lambda block: block.successors)


class Reshaping:
    """Within it edges may be removed. It then erases the blocks that were cut off, and mends the phis.

    Blocks that were unreachable before stay, since many bugs need one, unless they are `unwanted`.
    """

    def __init__(self, function: Function, unwanted: Collection[Block] = ()) -> None:
        self._function = function
        reached = _reached([function.entry])
        self._roots = [
            function.entry,
            *(each for each in function.blocks if each not in reached and each not in unwanted),
        ]

    def __enter__(self) -> None:
        pass

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is not None:
            return
        alive = _reached(self._roots)
        doomed = []
        for block in self._function.blocks:
            if block in alive:
                _mend_phis(block, alive)
            else:
                doomed.append(block)
                _forget_address(block)
        for block in doomed if len(self._roots) > 1 else ():  # Code that never runs may use a value from anywhere.
            for instruction in block:
                if instruction.is_used:
                    instruction.replace_all_uses_with(zero(instruction.type))
        self._function.erase_blocks(doomed)


def _mend_phis(block: Block, alive: set[Block]) -> None:
    phis = block.phis
    edges = Counter(each for each in block.predecessors if each in alive) if phis else Counter()
    for phi in phis:
        if not edges:
            phi.replace_with(zero(phi.type))
        elif Counter(phi.blocks) != edges:
            values = {source: value for value, source in phi.incoming}
            phi.remove_incoming(*values)
            for source, value in values.items():
                for _ in range(edges[source]):
                    phi.add_incoming(value, source)


def _forget_address(block: Block) -> None:
    for user in block.users:
        if isinstance(user, BlockAddress):
            user.replace_all_uses_with(
                ConstantExpr(Opcode.INTTOPTR, user.type, (const_int(block.module.types.i32, 1),))
            )
            erase_all([user])


def keep_edges(block: Block, kept: list[int]) -> None:
    """Removes the other edges, by their positions among the successors, if the terminator can do without them."""
    old, successors = block.terminator, block.successors
    assert old is not None and block.function is not None
    targets = [successors[index] for index in kept]
    if len(targets) == len(successors):
        return
    build, before = Builder(before=old, location=old.location), old.previous
    if isinstance(old, CatchSwitch):
        has_unwind = old.has_unwind and 0 in kept
        if len(targets) > has_unwind:
            old.replace_with(CatchSwitch(old.type, (old.parent_pad, *targets), has_unwind))
        return
    if len(targets) > 1 and isinstance(old, Switch):
        cases = old.cases
        build.switch(old.condition, targets[0], [cases[index - 1] for index in kept[1:]])
    elif len(targets) > 1 and isinstance(old, IndirectBranch):
        build.indirectbr(old.address, targets)
    elif len(targets) > 1 or any(map(is_pad, targets)):
        return
    else:
        if isinstance(old, Invoke):
            _call_instead(old)
        elif old.is_used:
            old.replace_all_uses_with(zero(old.type))
        result = block.function.function_type.result
        if targets:
            build.br(targets[0])
        elif isinstance(old, (CatchReturn, CleanupReturn)):
            build.unreachable()
        else:
            build.ret(None if result.is_void else _returned_next(block, old) or zero(result))
    _hand_over(old, block.first if before is None else before.next)


def _returned_next(block: Block, jump: Instruction) -> Value | None:
    """What the function returns, if the jump leads straight to that."""
    if not isinstance(jump, Branch) or jump.condition is not None:
        return None
    target = jump.successors[0]
    value = end.value if isinstance(end := target.first_insertion_point, Return) else None
    return value.value_from(block) if isinstance(value, Phi) and value.block is target else value


def _hand_over(old: Instruction, new: Instruction | None) -> None:
    """Erases a terminator. Its debug records would be lost, since nothing follows it."""
    assert new is not None
    new.debug_records[:] = old.debug_records
    old.debug_records.clear()
    old.erase()


def _call_instead(invoke: Invoke) -> None:
    operands = (*invoke.operands[:-3], invoke.callee)
    details = (invoke.arg_count, invoke.attributes, invoke.calling_convention, "", invoke.bundle_sizes)
    call: Instruction = Call(Opcode.CALL, invoke.function_type, operands, *details)
    call.location = invoke.location
    call.move_before(invoke)
    invoke.replace_all_uses_with(call)
