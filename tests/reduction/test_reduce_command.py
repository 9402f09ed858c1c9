"""`pyir reduce` as a user meets it."""

import os
import signal
import subprocess
import sys
import time

import pytest

import pyir
from pyir.cli.main import main
from pyir.cli.running import _Patience
from pyir.running import Behaviour

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the tests are shell commands")
SOURCE = "define i8 @f(i8 %x) {\n  %y = mul i8 %x, 3\n  %z = xor i8 %y, 5\n  ret i8 %z\n}\n"
SMALL = "define void @f() {\n  %1 = mul i8 0, 0\n  ret void\n}\n"


@pytest.fixture
def reduce(tmp_path, monkeypatch, capsys):
    """Runs the command on `in.ll` with a shell command as its test, and gives its exit code and its messages."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.ll").write_text(SOURCE)

    def run(script, *options, source="in.ll"):
        status = main(["reduce", source, *(options or ("-o", "out.ll")), "--", "sh", "-c", script, "sh"])
        assert (tmp_path / "in.ll").read_text() == SOURCE
        return status, capsys.readouterr().err

    return run


@pytest.mark.parametrize("after", ['; s=$?; rm "$1"; exit $s', '; s=$?; echo x > "$1"; exit $s'])
def test_the_test_may_do_anything_to_its_file(reduce, tmp_path, after):
    status, messages = reduce('grep -q mul "$1"' + after)
    assert status == 0 and "reduced to 1 function, 2 instructions" in messages
    assert (tmp_path / "out.ll").read_text() == SMALL


def test_the_input_is_never_the_output(reduce):
    status, messages = reduce("true", "-o", "in.ll")
    assert status == 2 and "would replace the input" in messages


def test_an_uninteresting_input_leaves_no_output(reduce, tmp_path):
    status, messages = reduce("false")
    assert status == 1 and "not interesting" in messages and not (tmp_path / "out.ll").exists()


def test_a_test_that_fails_at_once_has_its_say(reduce):
    assert "no such flag" in reduce("echo no such flag >&2; false")[1]
    assert "a file of text" in reduce("false")[1]


def test_a_failure_that_is_known_by_its_exit_code_alone_is_pointed_out(reduce):
    messages = reduce("echo no such flag >&2; exit 3", "-o", "out.ll", "--same-failure")[1]
    assert "any exit with 3 counts as the same; its messages end with:\n    no such flag" in messages
    assert "any exit" not in reduce("echo error: bad >&2; exit 3", "-o", "out.ll", "--same-failure")[1]


def test_a_test_that_is_found_on_the_path_is_never_the_output(tmp_path, monkeypatch, capsys):
    (tmp_path / "in.ll").write_text(SOURCE)
    (script := tmp_path / "check").write_text("#!/bin/sh\n")
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    assert main(["reduce", str(tmp_path / "in.ll"), "-o", str(script), "--", "check"]) == 2
    assert "would replace" in capsys.readouterr().err and script.read_text() == "#!/bin/sh\n"


def test_the_default_time_limit_falls_with_each_timeout_but_not_below_what_has_passed():
    patience, hang = _Patience(0.01), Behaviour(None, b"", b"", exceeded="timeout")
    assert [patience.after(hang) for _ in range(6)] == [2.5, 1.25, 0.625, 0.3125, 0.25, 0.25]
    assert patience.after(Behaviour(0, b"", b"", seconds=0.2)) == 0.8


def test_a_test_that_accepts_anything_is_pointed_out(reduce, tmp_path):
    status, messages = reduce("true")
    assert status == 0 and "even an empty module" in messages and (tmp_path / "out.ll").read_text() == ""


def test_a_flaky_test_is_pointed_out(reduce):
    status, messages = reduce('grep -q mul "$1" && mkdir "seen $(cksum < "$1")"')
    assert status == 1 and "flaky" in messages


def test_the_last_advance_before_a_lucky_run_is_kept(reduce, tmp_path):
    status, messages = reduce('grep -q mul "$1" && { grep -q "i8 %x" "$1" || mkdir "seen $(cksum < "$1")"; }')
    assert status == 1 and "out.1.ll (1 function, 2 instructions" in messages
    assert (tmp_path / "out.ll").read_text() == SMALL
    assert "i8 %x" in (tmp_path / "out.1.ll").read_text()


def test_a_result_that_is_interesting_in_one_format_only_is_kept_in_it(reduce, tmp_path):
    (tmp_path / "out.ll").write_text("mine")
    status, messages = reduce('grep -q mul "$1"', "-o", "out.bc")
    assert status == 0 and "only as text" in messages
    assert [(tmp_path / name).read_text() for name in ("out.ll", "out.1.ll")] == ["mine", SMALL]
    assert "mul" in str(pyir.load(tmp_path / "out.bc"))


def test_a_file_of_several_modules_is_refused(reduce, tmp_path, llvm):
    pyir.save(pyir.loads(SOURCE), tmp_path / "a.bc")
    llvm("llvm-ar-22", "qc", "two.a", "a.bc", "a.bc", cwd=tmp_path)
    status, messages = reduce("true", source="two.a")
    assert status == 1 and "holds 2 modules" in messages


def test_the_best_so_far_survives_an_interrupt(tmp_path):
    (tmp_path / "in.ll").write_text(SOURCE)
    script = 'grep -qs mul out.ll && ! grep -q xor out.ll && touch stuck && sleep 60; grep -q mul "$1"'
    command = [sys.executable, "-m", "pyir", "reduce", "in.ll", "-o", "out.ll", "-j", "2", "--timeout", "99"]
    with subprocess.Popen([*command, "--", "sh", "-c", script, "sh"], cwd=tmp_path, stderr=subprocess.PIPE) as process:
        while not (tmp_path / "stuck").exists():
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert b"interrupted" in process.communicate(timeout=30)[1] and process.returncode == 130
    assert [each.opcode for each in pyir.load(tmp_path / "out.ll").functions[0].instructions] == ["mul", "ret"]
    assert sorted(os.listdir(tmp_path)) == ["in.ll", "out.ll", "stuck"]
