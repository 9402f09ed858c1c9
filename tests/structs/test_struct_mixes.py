"""Generated programs print the same after each policy. `tests/layouts.py` checks thousands more."""

from pathlib import Path

import pytest
from layouts import Checker, jit
from mixer import generate
from oracles import find_tool

from pyir.analysis.escape import LayoutFacts


@pytest.fixture(scope="module")
def run(require, llvm):
    require(find_tool("clang-22"), "clang-22")
    require(Path(llvm("llvm-config-22", "--includedir").decode().strip(), "llvm-c").is_dir(), "llvm-22-dev")
    with jit() as run:
        yield run


@pytest.mark.parametrize("seed", range(1, 7))
def test_generated_program_prints_the_same(run, seed):
    assert list(Checker(run).faults(generate(seed), seed)) == []


@pytest.mark.parametrize("idiom", ["hook-with-count", "qsort", "thread", "lone-virtual"])
def test_idiom_changes_and_prints_the_same(run, idiom):
    checker = Checker(run)
    assert list(checker.faults(generate(1, idiom, alone=True))) == []
    assert checker.tally["O0", "--shuffle"] == checker.tally["O0", "structs"] > 0


@pytest.mark.parametrize(
    ("trap", "seed"), [("header-before-text", 1), ("header-before-text", 3), ("stride-of-objects", 1)]
)
def test_trap_prints_the_same(run, trap, seed):
    assert list(Checker(run).faults(generate(seed, trap, alone=True), seed)) == []


@pytest.mark.parametrize(
    ("trap", "seed"),
    [
        ("replaced-by-sibling", 1),
        ("replaced-by-sibling", 2),
        ("replaced-by-result", 1),
        ("owner-of-stream-buffer", 1),
        ("owner-of-deleter", 1),
        ("owner-of-short-text", 1),
        ("searched-by-stored-stride", 1),
    ],
)
def test_way_out_of_an_object_prints_the_same(run, trap, seed):
    assert list(Checker(run).faults(generate(seed, trap, alone=True), seed)) == []


@pytest.mark.parametrize("trap", ["hash", "container-of", "virtual-base"])
def test_trap_shows_if_the_analysis_ignores_it(run, monkeypatch, trap):
    monkeypatch.setattr(LayoutFacts, "freeze", lambda *_: None)
    assert "printed" in next(Checker(run).faults(generate(1, trap, alone=True)))
