"""Dominators, loops and components, against their definitions on random graphs."""

import random

import pytest

from pyir import ir
from pyir.analysis import ControlFlowGraph, DominatorTree, LoopForest, PostDominatorTree
from pyir.analysis.graphs import strong_components


def function_of(graph):
    module = ir.Module()
    types = module.types
    function = module.add_function("f", types.function(types.void, [types.ptr]))
    blocks = [function.add_block() for _ in graph]
    for block, targets in zip(blocks, graph):
        operands = (function.args[0], *[blocks[target] for target in targets])
        block.append(ir.IndirectBranch(ir.Opcode.INDIRECTBR, types.void, operands))
    return function, blocks


def random_graph(seed):
    rng = random.Random(seed)
    size = rng.randint(2, 14)
    return [[rng.randrange(1, size) for _ in range(rng.choice([0, 1, 1, 2, 2, 2, 3]))] for _ in range(size)]


def reach(graph, start, without=None):
    found = {start} - {without}
    pending = list(found)
    while pending:
        fresh = set(graph[pending.pop()]) - found - {without}
        found |= fresh
        pending += fresh
    return found


def test_dominators_match_the_definition():
    for seed in range(400):
        graph = random_graph(seed)
        function, blocks = function_of(graph)
        tree = DominatorTree(function)
        frontiers = tree.frontiers()
        live = reach(graph, 0)
        for above, block in enumerate(blocks):
            dominated = set(range(len(graph))) - reach(graph, 0, without=above)
            assert {n for n, below in enumerate(blocks) if tree.dominates(block, below)} == dominated
            if above in live:
                beyond = {target for n in dominated & live for target in graph[n]} - (dominated - {above})
                assert set(frontiers[block]) == {blocks[n] for n in beyond}
            for target in graph[above]:
                cut = [list(targets) for targets in graph]
                cut[above].remove(target)
                bypassed = {n for n, each in enumerate(blocks) if not tree.edge_dominates(block, blocks[target], each)}
                assert bypassed == reach(cut, 0)


def test_post_dominators_match_the_definition():
    for seed in range(100):
        graph = random_graph(seed)
        function, blocks = function_of(graph)
        tree = PostDominatorTree(function)
        exits = {n for n, targets in enumerate(graph) if not targets}
        for a, later in enumerate(blocks):
            for b, earlier in enumerate(blocks):
                expected = a == b or bool(reach(graph, b) & exits and not reach(graph, b, without=a) & exits)
                assert tree.post_dominates(later, earlier) == expected


def test_loops_match_the_definition():
    for seed in range(400):
        graph = random_graph(seed)
        function, blocks = function_of(graph)
        forest = LoopForest(function)
        live = reach(graph, 0)
        expected = {}
        for header in live:
            latches = {n for n in live - reach(graph, 0, without=header) if header in graph[n]}
            if latches:
                body = {header} | {n for n in live if reach(graph, n, without=header) & latches}
                expected[blocks[header]] = {blocks[n] for n in body}
        assert {loop.header: set(loop.blocks) for loop in forest} == expected
        for block in blocks:
            assert forest.depth_of(block) == sum(block in body for body in expected.values())
            assert all((block in loop) == (block in expected[loop.header]) for loop in forest)


def test_components_are_maximal_and_come_callees_first():
    for seed in range(200):
        graph = random_graph(seed)
        seen = set()
        for component in strong_components(range(len(graph)), graph):
            first = component[0]
            assert set(component) == {n for n in reach(graph, first) if first in reach(graph, n)}
            seen |= set(component)
            assert reach(graph, first) <= seen
        assert len(seen) == len(graph)


@pytest.mark.parametrize(("graph", "reducible"), [([[1], [2], [1]], True), ([[1, 2], [2], [1]], False)])
def test_a_cycle_with_two_entries_is_no_loop(graph, reducible):
    forest = LoopForest(function_of(graph)[0])
    assert forest.is_reducible == reducible
    assert len(forest) == reducible


def test_a_deep_nest_of_loops_needs_no_recursion():
    depth = 5000
    graph = [[n + 1] for n in range(depth + 1)] + [[depth - n, depth + n + 2] for n in range(depth)] + [[]]
    function, blocks = function_of(graph)
    forest = LoopForest(DominatorTree(ControlFlowGraph(function)))
    assert forest.depth_of(blocks[depth]) == depth
    (outer,) = forest.roots
    assert outer.preheader is blocks[0]
    assert outer.exit_edges == [(blocks[-2], blocks[-1])]
