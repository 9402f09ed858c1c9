"""Removing blocks and branches."""

from __future__ import annotations

from ..ir import Block, BlockAddress, Branch, Function, Module, Return, Unreachable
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
        if any(isinstance(user, BlockAddress) for user in block.users):
            continue
        if source := _sole_source(block):
            _append(block, source)
        elif _is_bare(block):
            key = (block.function, last.opcode, last.operands)
            target = block.successors[0] if isinstance(last, Branch) else exits.setdefault(key, block)
            if target is not block:
                _skip(block, target)


def _sole_source(block: Block) -> Block | None:
    sources = block.predecessors
    if len(sources) != 1 or sources[0] is block:
        return None
    jump = sources[0].last
    return sources[0] if isinstance(jump, Branch) and jump.condition is None else None


def _is_bare(block: Block) -> bool:
    only = block.first
    is_jump = isinstance(only, Branch) and only.condition is None
    return not block.is_entry and (is_jump or isinstance(only, (Return, Unreachable)))


def _append(block: Block, source: Block) -> None:
    for phi in block.phis:
        phi.replace_with(phi.operand(0))
    for successor in dict.fromkeys(block.successors):
        for phi in successor.phis:
            phi.replace_incoming_block(block, source)
    assert source.last is not None
    source.last.erase()
    for instruction in block:
        records = list(instruction.debug_records)
        instruction.debug_records.clear()  # They would stay behind.
        source.append(instruction)
        instruction.debug_records.extend(records)
    block.erase()


def _skip(block: Block, target: Block) -> None:
    for phi in target.phis:
        for source in block.predecessors:
            phi.add_incoming(phi.value_from(source if phi.entries_for(source) else block), source)
    block.replace_all_uses_with(target)
    block.erase()
