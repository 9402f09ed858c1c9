"""Real programs print the same after raising, and get their fields back."""

import itertools
import json
import shutil
import subprocess
import sys

import programs
import pytest

import pyir
from pyir.tools.level_raise import raise_module


@pytest.fixture
def tools(require):
    for tool, release in itertools.product(("clang", "opt", "lli"), programs.RELEASES):
        require(shutil.which(f"{tool}-{release}"), f"{tool}-{release}")


def check(source, release, level, expected=None):
    bitcode = programs.compile_c(source, release, level)
    expected = expected or programs.run(bitcode, release)
    return programs.check(bitcode, expected, raise_module, release, optimise=True, idempotent=True)


@pytest.mark.parametrize(("release", "level"), list(itertools.product(programs.RELEASES, programs.LEVELS)))
@pytest.mark.parametrize("name", ["raise-bytes", "raise-nested", "trap-container-of"])
def test_programs_print_the_same(tools, shared, name, release, level):
    check(shared / "cases" / "programs" / f"{name}.c", release, level)


def test_random_programs_print_the_same(tools, require):
    require(shutil.which("csmith"), "csmith")
    for source, expected in itertools.islice(programs.csmith_programs(), 2):
        for release, level in itertools.product(programs.RELEASES, programs.LEVELS):
            check(source, release, level, expected)


def test_the_harness_notices_a_change(tools):
    def miscount(module):
        module.variables["n"].initializer = pyir.ir.const_int(module.types.i32, 2)

    bitcode = programs.compile_c('int printf(const char *, ...); int n = 1; int main() { printf("%d", n); }', 22, "O0")
    with pytest.raises(AssertionError, match="the output changed"):
        programs.check(bitcode, b"1", miscount, 22)


def test_only_what_is_known_is_raised(tools, shared):
    module = pyir.loads(programs.compile_c(shared / "cases" / "programs" / "raise-bytes.c", 22, "O2"))
    places = {each.location for each in module.functions["bychar"].instructions}
    rewrites = []
    raise_module(module, trace=rewrites.append)
    assert {rewrite.function for rewrite in rewrites} == {"bychar", "byint", "scaled"}
    assert {each.location for each in module.functions["bychar"].instructions} == places


@pytest.mark.parametrize(("options", "precision", "recall"), [((), 0.97, 0.85), (("--no-types",), 0.90, 0.60)])
def test_score(tools, shared, options, precision, recall):
    sources = sorted((shared / "cases" / "programs").glob("raise-*.c"))
    done = subprocess.run([sys.executable, shared / "raise-score", *options, *sources], capture_output=True, check=True)
    score = json.loads(done.stdout.splitlines()[-1])
    assert score["precision"] >= precision and score["recall"] >= recall
