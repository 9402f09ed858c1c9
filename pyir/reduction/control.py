"""Removing blocks and branches."""

from __future__ import annotations

from ..ir import Block, BlockAddress, Branch, Builder, Function, Instruction, Module, Phi, Return, Unreachable, Value
from .code import is_removable, replace_by_arguments
from .graphs import Reshaping, is_pad, keep_edges
from .parts import definitions, grouped


def blocks(module: Module) -> list[Block]:
    return [block for function in definitions(module) if len(function.blocks) > 1 for block in function.blocks]


def remove_blocks(module: Module, blocks: list[Block]) -> None:
    """Of these blocks it leaves only the branches by which the others are reached.

    So one block among thousands is found by halving, however deep it lies.
    """
    for function, chosen in grouped((block.function, block) for block in blocks).items():
        assert function is not None
        unwanted = set(chosen)
        leading_on, leading_back = _paths_from_entry(function, unwanted), _paths_back(function, unwanted)
        with Reshaping(function, unwanted):
            for block in chosen:
                keep_edges(block, sorted(leading_on.get(block) or leading_back.get(block, [])))
        left = [block for block in chosen if not block.is_erased]
        replace_by_arguments(module, [each for block in left for each in block if is_removable(each)])
        for block in left:
            for instruction in block:
                instruction.debug_records.clear()
        join_blocks(module, left)


def bodies(module: Module) -> list[Function]:
    return [function for function in definitions(module) if len(function.instructions) > 1]


def empty_bodies(module: Module, functions: list[Function]) -> None:
    """A test that links or runs the module cannot do without their definitions."""
    remove_blocks(module, [block for function in functions for block in function.blocks])


def _paths_from_entry(function: Function, unwanted: set[Block]) -> dict[Block, list[int]]:
    """The edges of a tree that reaches each wanted block by a shortest path."""
    order, parents = [function.entry], dict[Block, tuple[Block, int]]()
    for block in order:  # It grows.
        for index, successor in enumerate(block.successors):
            if successor not in parents:
                parents[successor] = block, index
                order.append(successor)
    edges: dict[Block, list[int]] = {}
    for block in reversed(order[1:]):
        if block in edges or block not in unwanted:
            edges.setdefault(parents[block][0], []).append(parents[block][1])
    return edges


def _paths_back(function: Function, unwanted: set[Block]) -> dict[Block, list[int]]:
    """For each unwanted block, the edge towards the nearest wanted one. That keeps loops closed."""
    order = [block for block in function.blocks if block not in unwanted]
    edges: dict[Block, list[int]] = {}
    for block in order:  # It grows.
        for source in () if is_pad(block) else block.predecessors:
            if source in unwanted and source not in edges:
                edges[source] = [source.successors.index(block)]
                order.append(source)
    return edges


def edges(module: Module) -> list[tuple[Block, int]]:
    return [(block, index) for block in blocks(module) for index in range(len(block.successors))]


def remove_edges(_: Module, edges: list[tuple[Block, int]]) -> None:
    for function, chosen in grouped((block.function, (block, index)) for block, index in edges).items():
        assert function is not None
        with Reshaping(function):
            for block, indices in grouped(chosen).items():
                keep_edges(block, sorted(set(range(len(block.successors))) - set(indices)))


def joinable(module: Module) -> list[Block]:
    return [block for block in blocks(module) if _sole_source(block) or _is_bare(block)]


def join_blocks(_: Module, blocks: list[Block]) -> None:
    """Appends each to the block that jumps to it, or lets its predecessors go straight to where it leads."""
    exits: dict[object, Block] = {}
    for block in blocks:
        last = block.last
        assert last is not None
        if _has_address(block):
            continue
        if source := _sole_source(block):
            _append(block, source)
        elif _is_bare(block):
            key = (block.function, last.opcode, last.operands)
            target = block.successors[0] if isinstance(last, Branch) else exits.setdefault(key, block)
            if target is not block:
                _skip(block, target)


def _has_address(block: Block) -> bool:
    return any(isinstance(user, BlockAddress) for user in block.users)


def _is_jump(instruction: Instruction | None) -> bool:
    return isinstance(instruction, Branch) and instruction.condition is None


def _sole_source(block: Block) -> Block | None:
    sources = block.predecessors
    return sources[0] if len(sources) == 1 and sources[0] is not block and _is_jump(sources[0].last) else None


def _is_bare(block: Block) -> bool:
    return not block.is_entry and (_is_jump(block.first) or isinstance(block.first, (Return, Unreachable)))


def _append(block: Block, source: Block) -> None:
    for successor in dict.fromkeys(block.successors):
        for phi in successor.phis:
            phi.replace_incoming_block(block, source)
    assert source.last is not None
    source.last.erase()
    _move(list(block), source)
    block.erase()


def _move(code: list[Instruction], source: Block) -> None:
    """Appends code to the only predecessor of its block."""
    for instruction in code:
        if isinstance(instruction, Phi):
            instruction.replace_with(instruction.operand(0))
        else:
            records = list(instruction.debug_records)
            instruction.debug_records.clear()  # They would stay behind.
            source.append(instruction)
            instruction.debug_records.extend(records)


def _skip(block: Block, target: Block) -> None:
    for phi in target.phis:
        for source in block.predecessors:
            phi.add_incoming(phi.value_from(source if phi.entries_for(source) else block), source)
    block.replace_all_uses_with(target)
    block.erase()


def forks(module: Module) -> list[Block]:
    """Those that branch two ways, which meet again or leave the function after one block at most."""
    return [block for block in blocks(module) if _arms(block)]


def _arms(block: Block) -> list[Block]:
    """The blocks at which the two ways end. A way with no block of its own ends at this one."""
    if not isinstance(block.last, Branch) or len(set(block.successors)) != 2:
        return []
    arms = [each if _is_arm(each) else block for each in block.successors]
    one, other = ([each] if arm is block else arm.successors for arm, each in zip(arms, block.successors))
    return arms if one == other else []


def _is_arm(block: Block) -> bool:
    is_straight = _is_jump(block.last) or isinstance(block.last, (Return, Unreachable))
    return is_straight and isinstance(block.only_user, Branch)


def flatten_forks(module: Module, chosen: list[Block]) -> None:
    """Runs the code of both ways, and selects among their values."""
    joins = [
        join for block in chosen if not block.is_erased and (arms := _arms(block)) for join in _flatten(block, arms)
    ]
    join_blocks(module, [each for each in dict.fromkeys(joins) if not each.is_erased])


def _flatten(block: Block, arms: list[Block]) -> list[Block]:
    branch, own, build = block.last, [arm for arm in arms if arm is not block], Builder(block)
    assert branch is not None
    condition, joins = branch.operand(0), own[0].successors
    branch.erase()
    for arm in own:
        _move(list(arm)[:-1], block)

    def merged(values: list[Value]) -> Value:
        return values[0] if values[0] is values[-1] else build.select(condition, values[0], values[1])

    if joins:
        for phi in joins[0].phis:
            value = merged([phi.value_from(arm) for arm in arms])
            phi.remove_incoming(*arms)
            phi.add_incoming(value, block)
        build.br(joins[0])
    elif ends := [arm.last for arm in own if isinstance(arm.last, Return)]:
        results = [value for end in ends for value in end.operands]
        build.ret(merged(results) if results else None)
    else:
        build.unreachable()
    for arm in own:
        arm.erase()
    return joins
