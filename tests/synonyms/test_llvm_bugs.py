"""Bugs of LLVM that `hunt` and `fuzz` found, as pyir reduced them. They are LLVM's only while these tests hold.

A line such as `; crash: llc-22 -mtriple=aarch64` says what a command does on its file. The programs that are `right` or
`wrong` check their own results, so that those which only another processor gets wrong can still be shown to be sound.
"""

import platform
import re
from pathlib import Path

import pytest
from oracles import find_tool

import pyir
from pyir.running import Limits, run_on
from pyir.tools.synonyms.seeds import WRONG_RESULT

FILES = sorted(Path(__file__).with_name("llvm-bugs").glob("*.ll"))
CLAIMS = [
    pytest.param(path, outcome, command.split(), id=f"{path.stem} {command}")
    for path in FILES
    for outcome, command in re.findall(r"^; (\w+): (.*)", path.read_text(), re.MULTILINE)
]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_module_is_valid(path, llvm):
    assert not pyir.verify(pyir.load(path))
    llvm(f"llvm-as-{14 if '-14 ' in path.read_text() else 22}", "-disable-output", path)


@pytest.mark.parametrize("path, outcome, command", CLAIMS)
def test_the_command_does_what_the_file_says(path, outcome, command, require):
    tool, runs = require(find_tool(command[0]), command[0]), outcome in ("right", "wrong")
    require(not runs or platform.machine() == "x86_64", "an x86-64 processor")
    limits = Limits(seconds=1 if outcome == "timeout" else 60, memory=300 << 20 if outcome == "memory" else 2 << 30)
    run = run_on([tool, *command[1:]], path.read_bytes(), limits, for_signature=True)
    if runs:
        assert run.status == (0 if outcome == "right" else WRONG_RESULT)
    else:
        assert run.signature.kind == outcome
