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


def test_generated_programs_print_the_same(run):
    checker = Checker(run)
    assert [(seed, fault) for seed in range(1, 11) for fault in checker.faults(generate(seed), seed)] == []
    assert checker.tally["O0", "changed programs"] >= 5 and checker.tally["O2", "changed programs"] >= 1


@pytest.mark.parametrize("trap", ["hash", "container-of", "virtual-base"])
def test_trap_shows_if_the_analysis_ignores_it(run, monkeypatch, trap):
    monkeypatch.setattr(LayoutFacts, "freeze", lambda *_: None)
    assert "printed" in next(Checker(run).faults(generate(1, trap, alone=True)))
