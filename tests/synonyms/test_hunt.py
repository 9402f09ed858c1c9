"""hunt, with shell scripts for compilers. The modules are text, so that `grep` can plant the faults."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from oracles import find_tool

import pyir
from pyir.cli.main import main
from pyir.tools import synonyms
from pyir.tools.synonyms.seeds import DEFAULT_FEATURES
from pyir.tools.synonyms.shrinking import shrink_further

STORED = Path(__file__).with_name("stored-hunt-v1")
PROGRAM = """
define i32 @main(i32 %a) {
  %b = udiv i32 %a, 7
  ret i32 %b
}
"""
ASSERTS = 'echo "cc: Fold.cpp:$$: void fold(): Assertion \\`isSimple()\' failed." >&2; kill -ABRT $$'
STUCK = "echo \"1.\tRunning pass 'Folder' on function '@f$$'\" >&2"


@pytest.fixture
def hunt(tmp_path, monkeypatch, capsys):
    """Runs `pyir hunt` with a script for its command, and gives the exit code, the output and the messages."""
    monkeypatch.chdir(tmp_path)
    Path("app.ll").write_text(PROGRAM)

    def run(script, *options, inputs=("app.ll",)):
        Path("my cc").write_text(f"#!/bin/sh\n{script}\nexit 0\n")
        Path("my cc").chmod(0o755)
        status = main(["hunt", *inputs, "--steps", "8", "--families", "synonyms", *map(str, options), "--", "./my cc"])
        return status, *capsys.readouterr()

    return run


def folders():
    return sorted(path for path in Path("findings").iterdir() if path.is_dir())


def repeat(folder):
    line = re.search(r"```sh\n(.*)\n```", (folder / "report.md").read_text())[1]
    return subprocess.run(line, shell=True, cwd=folder, capture_output=True)


def test_a_crash_is_reduced_and_reported_once_however_often_it_is_found(hunt):
    script = f'if grep -q volatile "$1"; then {ASSERTS}; fi'
    status, output, messages = hunt(script, "--findings", 2)
    (folder,) = folders()
    assert status == 0 and output.endswith(f"steps: {folder}\n") and messages.endswith(" 2 found\n")
    assert "2 x crash SIGABRT: assertion isSimple() in fold" in messages
    reduced = (folder / "reduced.ll").read_text()
    assert "volatile" in reduced and "udiv" not in reduced and reduced.strip() in (folder / "report.md").read_text()
    assert b"isSimple" in repeat(folder).stderr
    _, output, messages = hunt(script, "--findings", 1)
    assert (output, folders()) == ("", [folder]) and "3 x crash" in messages


def test_shrinking_and_reducing_do_not_slide_to_another_crash(hunt):
    script = f'grep -q volatile "$1" || exit 0\nif grep -q udiv "$1"; then {ASSERTS}; fi\nkill -SEGV $$'
    hunt(script, "--findings", 1)
    assert "udiv" in (folders()[0] / "reduced.ll").read_text()


def test_a_crash_that_comes_and_goes_is_still_reduced(hunt):
    flaky = "[ -e odd ] && rm odd && exit 0; touch odd"
    hunt(f'grep -q volatile "$1" || exit 0; {flaky}; {STUCK}; kill -SEGV $$', "--findings", 1)
    assert (folders()[0] / "reduced.ll").exists() and "on every run" in (folders()[0] / "report.md").read_text()


def test_every_wrong_output_is_kept_and_none_is_reduced(hunt):
    _, output, messages = hunt('grep -q volatile "$1" && echo wrong', "--findings", 2)
    assert len(folders()) == output.count(": output, ") == 2 and "x output after " in messages
    for folder in folders():
        assert not list(folder.glob("reduced.*")) and repeat(folder).stdout == b"wrong\n"


def test_a_crash_of_the_program_is_not_reduced(hunt):
    hunt('grep -q volatile "$1" && ! grep -q pyir.main "$1" && kill -SEGV $$', "--findings", 1)
    assert {path.name for path in folders()[0].glob("*.ll")} == {"original.ll", "variant.ll", "small.ll"}
    assert (folders()[0] / "report.md").read_text().startswith("# `my cc` gives a program that crashes")


def test_a_finding_counts_though_time_runs_out_and_a_later_hunt_finishes_it(hunt, monkeypatch):
    monkeypatch.setattr(synonyms.hunting, "time", SimpleNamespace(monotonic=lambda: 9 * Path("late").exists()))
    slow = "[ -e seen ] && [ ! -e quick ] && touch late && sleep 60; touch seen"
    script = f'if grep -q volatile "$1"; then {slow}; {STUCK}; kill -SEGV $$; fi'
    _, output, messages = hunt(script, "--time", 1)
    (folder,) = folders()
    assert ": crash, 8 steps" in output and messages.endswith(" 1 found\n") and "again to finish" in messages
    Path("quick").touch()
    assert repeat(folder).returncode != 0
    _, output, messages = hunt(script, "--runs", 0)
    assert str(folder) in output and "again to finish" not in messages and (folder / "reduced.ll").exists()


def test_an_original_that_crashes_is_a_finding_once(hunt):
    script = f'if grep -q udiv "$1"; then {ASSERTS}; fi'
    status, output, _ = hunt(script)
    assert (
        status == 0
        and "crash on the original" in output
        and "ret i32 %" not in (folders()[0] / "reduced.ll").read_text()
    )
    status, output, messages = hunt(script)
    assert (status, output) == (0, "") and "1 x crash" in messages
    shutil.rmtree(folders()[0])
    assert "crash on the original" in hunt(script)[1]


def test_other_inputs_give_their_code_whatever_their_order(hunt):
    Path("other.ll").write_text(PROGRAM.replace("udiv i32 %a, 7", "srem i32 %a, 12345"))
    for inputs in (["app.ll", "other.ll"], ["other.ll", "app.ll"]):
        script = f'grep -q udiv "$1" && grep -q 12345 "$1" && cksum < "$1" >> {inputs[0]}.seen'
        hunt(script, "--families", "blocks,dead-code", "--runs", 2, "-o", f"{inputs[0]}.found", inputs=inputs)
    first, second = (sorted(Path(name).read_text().splitlines()) for name in ("app.ll.seen", "other.ll.seen"))
    assert first == second != []


def test_running_out_of_memory_is_a_finding_whose_report_keeps_the_limit(hunt):
    script = f'if grep -q udiv "$1"; then {STUCK}; echo "LLVM ERROR: out of memory" >&2; exit 1; fi'
    _, _, messages = hunt(script, "--memory", "300M")
    assert "1 x memory in 'Folder'" in messages and "ulimit -d 307200" in (folders()[0] / "report.md").read_text()
    assert b"out of memory" in repeat(folders()[0]).stderr


def test_a_timeout_that_does_not_happen_again_is_no_finding(hunt):
    script = 'if grep -q volatile "$1" && [ ! -e seen ]; then touch seen; sleep 60; fi'
    assert hunt(script, "--runs", 3, "--timeout", 0.2)[2] == "3 variants tried, 0 found\n" and Path("seen").exists()


def test_a_program_that_hangs_is_shrunk_and_not_reduced(hunt):
    script = 'grep -q volatile "$1" && ! grep -q pyir.main "$1" && sleep 60'
    _, output, _ = hunt(script, "--findings", 1, "--timeout", 0.1)
    assert ": timeout, " in output and [path.name for path in folders()[0].glob("[rs]*.ll")] == ["small.ll"]


@pytest.mark.parametrize("inputs", [["app.ll"], []])
@pytest.mark.parametrize("script", ["echo Unknown option >&2; exit 1", "no-such-tool; exit", "kill -SEGV $$"])
def test_a_command_that_fails_on_everything_is_an_error(hunt, script, inputs):
    status, _, messages = hunt(script, inputs=inputs)
    assert status == 1 and "error: " in messages and not Path("findings").exists()


def test_a_command_that_prints_the_code_is_judged_by_its_failures_alone(hunt):
    _, _, messages = hunt('cat "$1"', "--runs", 3)
    assert "only its failures count" in messages and messages.endswith("3 variants tried, 0 found\n")


def test_with_no_input_each_seed_gives_a_program_for_the_release(hunt):
    assert hunt('cp "$1" "seen-$(cksum < "$1").bc"', "--llvm", 9, "--runs", 2, inputs=())[0] == 0
    seen = [path.read_bytes() for path in Path().glob("seen-*")]
    assert {pyir.loads(each).dialect for each in seen} == {9} and len(seen) == 4
    assert {pyir.dumps(synonyms.make_program(seed, 9), format="bitcode") for seed in (0, 1)} < set(seen)


def test_a_program_that_fails_its_own_check_is_a_finding(hunt):
    Path("bad.bc").write_bytes(pyir.dumps(synonyms.make_program(1), format="bitcode"))
    _, output, _ = hunt('cmp -s "$1" bad.bc && exit 42', "--runs", 2, inputs=())
    assert (
        "status on the original" in output
        and (folders()[0] / "original.bc").read_bytes() == Path("bad.bc").read_bytes()
    )


def test_wrong_results_of_own_programs_are_cut_down_and_grouped(hunt, require):
    dis, lli = (require(find_tool(name), name) for name in ("llvm-dis-22", "lli-22"))
    script = f'{dis} "$1" -o - | sed "s/ = xor / = or /" | {lli} -O0'
    _, _, messages = hunt(f"{script} || exit", "--findings", 1, "--without", ",".join(DEFAULT_FEATURES), inputs=())
    (folder,) = folders()
    assert "1 x status 42 with xor\n" in messages and "gives a wrong result" in (folder / "report.md").read_text()
    assert len(pyir.load(folder / "reduced.ll").functions["f0"].instructions) == 2
    assert subprocess.run([lli, folder / "reduced.bc"]).returncode == 0


def test_a_hunt_of_version_1_resumes_and_loses_nothing(tmp_path, monkeypatch):
    """The pyir that wrote this folder finished the finding of seed 0, and ran out of time on that of seed 1."""
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "old"))
    before = {path: path.read_bytes() for path in Path("findings").glob("*/*")}
    hunt = synonyms.Hunt(["sh", "compiler.sh"], "findings", steps=6)
    ((_, seed, kind, steps, folder),) = hunt.run([(Path("sum.ll").read_bytes(), "sum.ll")], runs=2)
    assert (
        (seed, kind, hunt.variants_tried) == (1, "crash", 0)
        and 0 < steps < 6
        and os.path.exists(f"{folder}/small.json")
    )
    assert {path: path.read_bytes() for path in before} == before
    assert [group[:2] for group in hunt.groups] == [("crash SIGSEGV", 2)]
    assert all(repeat(each).returncode != 0 for each in folders())
    assert [*json.loads(Path("findings/state.json").read_text())["done"].values()] == [[[0, 2]]]


@pytest.mark.parametrize("change", [{"folder": ".."}, {"repeats": "1"}, {"signature": []}, {"colour": 1}])
def test_a_damaged_state_is_an_error(hunt, change):
    signature = {"kind": "crash"}
    record = {
        "folder": "a",
        "input": "",
        "seed": 0,
        "signature": signature,
        "in_compiler": True,
        "steps": 0,
        "group": "",
    }
    hunt("", "--runs", 1)
    path = Path("findings/state.json")
    state = json.loads(path.read_text())
    for findings, status in (([record], 0), ([record | change], 1)):
        path.write_text(json.dumps(state | {"findings": findings}))
        assert hunt("", "--runs", 1)[0] == status


def test_a_real_crash_is_reduced(tmp_path, llvm):
    """The global instruction selector of LLVM 14 crashes on a wide multiplication by one."""
    llvm("llc-14", "--version")
    text = """
    define i128 @e(i128 %a, i32* %p) {
      store volatile i32 0, i32* %p
      %wide = shl i128 %a, 0
      %odd = or i128 %wide, %a
      %same = mul i128 %odd, 1
      ret i128 %same
    }"""
    command = [find_tool("llc-14"), "-mtriple=aarch64", "-global-isel", "-global-isel-abort=0"]
    hunt = synonyms.Hunt(command, str(tmp_path))
    (finding,) = hunt.run([(text.encode(), "wide.ll")])
    assert hunt.groups[0].signature.startswith("crash SIGSEGV in 'AArch64PreLegalizerCombiner'")
    assert "volatile" not in Path(finding.folder, "reduced.ll").read_text()
    assert b"AArch64PreLegalizerCombiner" in repeat(Path(finding.folder)).stderr


def test_a_step_that_only_gives_another_its_place_is_shrunk_away():
    steps = (synonyms.CopyValue("0:a0", "0:1", "t0", "select"), synonyms.CopyValue("0:0", "t0", "t1", "stack"))
    shorter = []
    shrink_further(lambda: pyir.loads(PROGRAM), steps, lambda module: "alloca" in str(module), shorter.append)
    assert shorter == [(synonyms.CopyValue("0:0", "0:1", "t1", "stack"),)]
