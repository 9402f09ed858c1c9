"""A quick, seeded run of the fuzzer, proof that it can see each kind of fault, and the faults that it has found."""

import os
import signal

import pytest
from extreme_records import indexed_value
from fuzz_pyir import Campaign
from fuzz_records import encode
from fuzz_sandbox import Result, Sandbox
from fuzz_seeds import KINDS, ROOT, WRAPPINGS, Seeds
from fuzz_steps import run_command, use_module

import pyir
from pyir import bitstream

BITCODE = (ROOT / "tests/read/current.bc").read_bytes()


def fuzz(folders, seed, count, tmp_path):
    with Sandbox(seconds=60) as sandbox:
        campaign = Campaign(sandbox, tmp_path).run(Seeds(folders), seed, count)
    assert not campaign.faults, f"the inputs are in {tmp_path}"
    assert all(campaign.outcomes[kind, outcome] for kind in KINDS for outcome in ("refused", "valid"))


def test_damaged_fixtures(tmp_path):
    fuzz([], 1, 300, tmp_path)


def test_a_damaged_corpus(shared, tmp_path):
    fuzz([shared / "corpus", shared / "cases"], 2, 300, tmp_path)


def test_the_inputs_depend_only_on_the_seed():
    first, second = ([Seeds().damaged(seed, 3) for seed in (0, 1)] for _ in range(2))
    assert first == second and first[0] != first[1]


@pytest.mark.parametrize("lazy", [False, True])
def test_undamaged_records_and_wrappings_give_the_same_module(lazy):
    expected = pyir.dumps(pyir.loads(BITCODE)).partition("\n")[2]
    for data in (encode(bitstream.scan_blocks(BITCODE)), *(wrap(BITCODE) for wrap in WRAPPINGS[:-1])):
        assert pyir.dumps(pyir.loads(data, lazy=lazy)).partition("\n")[2] == expected


def spin():
    while True:
        pass


def test_the_sandbox_reports_exceptions_crashes_and_hangs_and_goes_on():
    if not hasattr(os, "uname") or os.uname().sysname != "Linux":
        pytest.skip("the cap on memory needs Linux")
    with Sandbox(seconds=0.5) as sandbox:
        assert sandbox.call(int, "x").fault.startswith("ValueError")
        assert sandbox.call(bytearray, 3 << 30).fault.startswith("MemoryError")
        assert sandbox.call(signal.raise_signal, signal.SIGSEGV).fault.startswith("crash")
        assert sandbox.call(spin).fault.startswith("timeout")
        assert sandbox.call(int, "7").value == 7


def test_a_failing_input_is_saved(tmp_path):
    class Failing:
        def call(self, *_):
            return Result(fault="crash")

    Campaign(Failing(), tmp_path).feed("1-2", "text", b"data")
    assert (tmp_path / "1-2.text").read_bytes() == b"data"


def test_an_exception_that_a_command_reports_as_its_own_fault_is_seen(monkeypatch):
    monkeypatch.setattr(pyir.files, "text_pieces", lambda *_, **__: [][0])
    with pytest.raises(AssertionError, match="IndexError"):
        run_command("dis", str(ROOT / "tests/read/current.bc"))


@pytest.mark.parametrize("damage", [lambda data: data[:1000], lambda data: b"\xff" + data, lambda data: b"!<arch>\nx"])
def test_the_command_shows_a_message_and_no_traceback(damage, cli):
    done = cli("dis", "-", input=damage(BITCODE))
    assert done.returncode == 1 and done.stderr.startswith(b"<stdin>") and b"Traceback" not in done.stderr


@pytest.mark.parametrize("lazy", [False, True])
def test_named_metadata_cannot_hold_a_value_that_is_not_defined(lazy):
    assert "!0 = !{i8 1}" in pyir.dumps(pyir.loads(indexed_value(0), lazy=lazy))
    with pytest.raises(pyir.Error, match="value 1 is not defined"):
        pyir.loads(indexed_value(1), lazy=lazy).materialize()


def test_an_alias_of_type_void_is_invalid():
    module = pyir.loads("@g = global i8 0\n@a = alias i8, ptr @g")
    module.aliases["a"].value_type = module.types.void
    assert [fault.message for fault in pyir.verify(module)] == ["an alias cannot have type void"]


FOUND = {
    "a string type has no flags to check": ('!all = !{!0}\n!0 = !DIStringType(name: "s")', "valid"),
    "a message names an unnamed struct while nodes are unfinished": (
        "%0 = type {}\ndefine void @f() { ret void, !k !0 }\n@g = global %0 1\n!0 = !{}",
        "refused",
    ),
}


@pytest.mark.parametrize("name", FOUND)
def test_what_the_fuzzer_found(name):
    text, outcome = FOUND[name]
    assert use_module(text.encode()) == outcome
