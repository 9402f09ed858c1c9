"""fuzz, replay, shrink and hunt."""

import hashlib
import json
import random
import shutil
import sys
from pathlib import Path

import programs
import pytest

import pyir
from pyir.tools import synonyms

HERE = Path(__file__).resolve().parent
EXAMPLE = HERE.parents[1] / "docs" / "examples" / "shapes.bc"
PROGRAM = """
int printf(const char *, ...);
typedef int four __attribute__((vector_size(16)));
struct pair { double real; long whole; };
static struct pair make(int n) { return (struct pair){n / 3.0, n * 7L}; }
__attribute__((const, noinline)) static int fold(four v) { return v[0] ^ v[1] * v[2] - v[3]; }
int main(int argc, char **argv) {
  four v = {argc, 2, 3, 4};
  for (int i = 0; i < 9 + argc; i++) {
    struct pair p = make(i);
    v = v * 3 + i;
    switch (i % 4) { case 1: case 2: v[1] -= p.whole; break; default: printf("%g ", p.real); }
  }
  printf("%d\\n", fold(v));
}
"""


@pytest.fixture
def example(tmp_path):
    return shutil.copy(EXAMPLE, tmp_path / "app.bc")


@pytest.mark.parametrize("release", programs.RELEASES)
@pytest.mark.parametrize("level", programs.LEVELS)
def test_variants_print_the_same(llvm, release, level):
    llvm(f"lli-{release}", "--version")
    bitcode = programs.compile_c(PROGRAM, release, level)
    expected = programs.run(bitcode, release)
    for seed in (0, 2):  # Seed 1 gives valid IR that crashes the instruction selector of LLVM 14.
        programs.check(bitcode, expected, lambda module: synonyms.fuzz(module, seed, 400), release, optimise=True)  # noqa: B023


def test_any_part_of_a_log_leaves_the_module_valid():
    steps = synonyms.fuzz(pyir.load(EXAMPLE), 3, 300)
    assert len(steps) == 300
    for seed in range(5):
        module, chosen = pyir.load(EXAMPLE), random.Random(seed).sample(steps, 200)
        assert synonyms.replay(module, sorted(chosen, key=steps.index) if seed else chosen)
        assert pyir.verify(module) == []


def test_a_seed_gives_the_same_steps_everywhere_and_stored_logs_still_replay(cli, example, tmp_path):
    """stored-v1.json is `pyir fuzz docs/examples/shapes.bc --seed 7 --steps 60 --log stored-v1.json`."""
    options = ("--seed", 7, "--steps", 60, "--families", "synonyms")
    assert cli("fuzz", "app.bc", *options, "--log", "log.json", "-o", "a.bc").returncode == 0
    assert (tmp_path / "log.json").read_bytes() == (HERE / "stored-v1.json").read_bytes()
    done = cli("replay", "app.bc", HERE / "stored-v1.json", "-o", "b.bc")
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / "a.bc").read_bytes() == (tmp_path / "b.bc").read_bytes()


def test_replay_refuses_another_module_but_not_other_line_endings(cli, tmp_path):
    text = pyir.dumps(pyir.load(EXAMPLE))
    (tmp_path / "a.ll").write_text(text, newline="\n")
    (tmp_path / "b.ll").write_text(text, newline="\r\n", encoding="utf-8-sig")
    (tmp_path / "c.ll").write_text(text.replace("i32 noundef 2", "i32 noundef 0"), newline="\n")
    cli("fuzz", "a.ll", "--log", "log.json", "-o", "out.ll")
    assert cli("replay", "b.ll", "log.json").returncode == 0
    refused = cli("replay", "c.ll", "log.json", "-o", "none.ll")
    assert refused.returncode == 1 and b"another module" in refused.stderr and not (tmp_path / "none.ll").exists()


@pytest.mark.parametrize(
    "steps, message",
    [
        ("[1]", "step 1: unknown kind"),
        ('[{"kind": "copy"}]', "needs the field 'value'"),
        ('[{"kind": "copy", "value": 1}]', "'value' must be str"),
        ('[{"kind": "extract", "path": [true]}]', "'path' must be"),
        ('[{"kind": "copy", "colour": 1}]', "no field 'colour'"),
        ("[\n,]", ":2:1: error: not JSON"),
        ('[], "format_version": 3', "format_version is 3"),
        ('[], "later_modules": [[1]]', "module 2, step 1: unknown kind"),
    ],
)
def test_a_bad_log_is_explained(steps, message):
    with pytest.raises(pyir.Error, match=message):
        synonyms.Log.loads(
            f'{{"format_version": 1, "input_digest": "", "transformations": {steps}}}'.encode(), name="x"
        )


def test_shrink_finds_the_one_step_that_matters(cli, example, tmp_path):
    cli("fuzz", "app.bc", "--families", "synonyms", "--log", "log.json", "-o", "variant.bc")
    test = "import sys, pyir; sys.exit('insertelement' not in str(pyir.load(sys.argv[1])))"
    done = cli("shrink", "app.bc", "log.json", "-o", "small.json", "--", sys.executable, "-c", test)
    assert done.returncode == 0, done.stderr
    steps = json.loads((tmp_path / "small.json").read_text())["transformations"]
    assert len(steps) <= 3 and steps[-1]["shape"] == "vector"
    dull = cli("shrink", "app.bc", "log.json", "--", sys.executable, "-c", "exit(1)")
    assert dull.returncode == 1 and b"not interesting" in dull.stderr


MISCOMPILER = """
import subprocess, sys
import pyir
from pyir import ir

module = pyir.load(sys.argv[1])
for function in module.functions:
    for select in function.instructions:
        # The planted fault: a condition that is truncated from a load is taken to be true.
        if isinstance(select, ir.Select) and isinstance(select.condition, ir.Cast) and select.type is module.types.i32:
            select.replace_with(select.if_true)
sys.exit(subprocess.run(["lli-22", "-O0"], input=pyir.dumps(module, format="bitcode")).returncode)
"""


def test_hunt_finds_a_planted_miscompilation_and_resumes(cli, llvm, example, tmp_path):
    llvm("lli-22", "--version")
    (tmp_path / "compiler.py").write_text(MISCOMPILER)
    command = ["--", sys.executable, "compiler.py"]
    done = cli("hunt", "app.bc", "--runs", 20, "--findings", 1, "-o", "found", *command)
    assert done.returncode == 0, done.stderr
    folder = tmp_path / done.stdout.decode().split()[-1]
    full, small = (json.loads((folder / name).read_text())["transformations"] for name in ("log.json", "small.json"))
    assert len(full) == 200 and 0 < len(small) <= 5
    assert cli("replay", "app.bc", folder / "small.json", "-o", "again.bc").returncode == 0
    assert (tmp_path / "again.bc").read_bytes() == (folder / "small.bc").read_bytes()
    state = json.loads((tmp_path / "found" / "state.json").read_text())
    ((first, end),) = state["done"]["sha256:" + hashlib.sha256(EXAMPLE.read_bytes()).hexdigest()]
    resumed = cli("hunt", "app.bc", "--runs", end, "-o", "found", *command)
    assert first == 0 and resumed.stderr.endswith(b"0 variants tried, 0 found\n")


def test_hunt_in_parallel_finds_nothing_in_a_sound_command(tmp_path):
    hunt = synonyms.Hunt([sys.executable, "-c", "import sys; print(sys.argv)"], str(tmp_path), steps=5, jobs=2)
    assert list(hunt.run([(EXAMPLE.read_bytes(), "app.bc")], runs=4)) == [] and hunt.variants_tried == 4


def test_hunt_skips_an_original_that_hangs(tmp_path):
    hunt = synonyms.Hunt([sys.executable, "-c", "import time; time.sleep(60)"], str(tmp_path), timeout=0.2)
    with pytest.warns(pyir.InputWarning, match="more than 0.2 seconds"), pytest.raises(pyir.Error, match="no input"):
        list(hunt.run([(EXAMPLE.read_bytes(), "app.bc")], runs=1))


def test_an_edited_log_cannot_mix_functions():
    text = "define i32 @f(i32 %a) {\n%x = add i32 %a, 1\nret i32 %x\n}\ndefine i32 @g(i32 %b) {\nret i32 %b\n}"
    steps = [synonyms.CopyValue(value, "1:0", "t") for value in ("0:a0", "0:0")]
    assert synonyms.replay(pyir.loads(text), steps) == []
