"""What every command, and every save, owes its user."""

import os
import signal
import subprocess
import sys
import time

import pytest

import pyir
from pyir.cli.main import COMMANDS, main

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals, signals or links")
SOURCE = b"define i32 @main() {\n  ret i32 0\n}\n"
EXTRA = {
    "convert": ["--llvm", "14"],
    "rewrite": ["--prefix-symbols", "x", "-o", "out.bc"],
    "slice": ["-f", "main"],
    "extract": ["-o", "folder"],
    "fuzz": ["--seed", "1", "-o", "out.bc"],
}
SINGLE_INPUT = [command for command in COMMANDS if command not in ("replay", "shrink", "hunt", "reduce", "seed")]
PYIR = [sys.executable, "-m", "pyir"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command, capsys):
    assert main([command, "--help"]) == 0
    assert f"  pyir {command} " in capsys.readouterr().out.partition("\n\n")[2]


@pytest.mark.parametrize("command", SINGLE_INPUT)
def test_standard_input_is_read(command, cli):
    done = cli(command, "-", *EXTRA.get(command, []), input=pyir.dumps(pyir.loads(SOURCE), format="bitcode"))
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("contents", [None, b"BC\xc0\xde\x35\x14\0\0\xff", b"\x89PNG"], ids=["missing", "cut", "other"])
@pytest.mark.parametrize("command", SINGLE_INPUT)
def test_bad_input_gets_a_message_that_names_it(command, contents, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if contents:
        (tmp_path / "input.bc").write_bytes(contents)
    assert main([command, "input.bc", *EXTRA.get(command, [])]) == 1
    message = capsys.readouterr().err
    assert "input.bc" in message and "error:" in message and "fault in pyir" not in message


@pytest.mark.parametrize("arguments", [[], ["nope"], ["dis"], ["dis", "a", "--nope"], ["dis", "a", "-j", "-1"]])
def test_bad_usage_exits_with_2(arguments, capsys):
    assert main(arguments) == 2
    assert "usage:" in capsys.readouterr().err


def test_version_names_the_build(cli):
    build = "compiled" if pyir.COMPILED else "uncompiled"
    assert cli("--version").stdout.decode().strip() == f"pyir {pyir.__version__} ({build})"
    assert os.environ.get("PYIR_BUILD") != ("pure" if pyir.COMPILED else "compiled")


def on_terminal(arguments, folder, **environment):
    """The exit code, and all that the command showed."""
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    status = subprocess.run([*PYIR, *arguments], stdout=theirs, stderr=theirs, cwd=folder, env=environment).returncode
    shown = os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    return status, shown


@posix_only
def test_a_terminal_gets_colour_and_progress_but_no_bitcode(tmp_path):
    (tmp_path / "a.ll").write_bytes(SOURCE)
    status, shown = on_terminal(["as", "a.ll", "-o", "-"], tmp_path)
    assert status == 2 and b"BC\xc0" not in shown
    assert b"\x1b[" in on_terminal(["dis", "missing"], tmp_path)[1]
    assert b"\x1b[" not in on_terminal(["dis", "missing"], tmp_path, NO_COLOR="1")[1]
    assert b"] 1/2" in on_terminal(["verify", "a.ll", "a.ll"], tmp_path)[1]


@posix_only
def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "a.ll").write_text("".join(f"declare void @function_{n}()\n" for n in range(10_000)))
    with subprocess.Popen([*PYIR, "dis", "a.ll"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=tmp_path) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


@posix_only
def test_an_interrupt_is_quiet(tmp_path):
    os.mkfifo(tmp_path / "slow.ll")
    reset = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen([*PYIR, "dis", "slow.ll"], stderr=subprocess.PIPE, cwd=tmp_path, preexec_fn=reset) as run:
        with open(tmp_path / "slow.ll", "wb"):  # This returns once pyir is reading.
            time.sleep(0.05)
            run.send_signal(signal.SIGINT)
        assert (run.stderr.read(), run.wait()) == (b"", 130)


def test_a_failed_save_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    target = tmp_path / "out.bc"
    target.write_bytes(b"old")

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    with pytest.raises(OSError, match=r"out\.bc"):
        pyir.save(pyir.loads(SOURCE), target)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("out.bc", b"old")]


def test_a_file_of_many_pieces_is_saved_whole(tmp_path):
    module = pyir.loads(f'@a = constant [2000001 x i8] c"{"abc" * 666_667}"')
    pyir.save(module, tmp_path / "a.ll")
    assert (tmp_path / "a.ll").read_text() == pyir.dumps(module)


@posix_only
def test_a_save_follows_links_and_keeps_permissions(tmp_path):
    real, link = tmp_path / "real.ll", tmp_path / "link.ll"
    real.touch(0o600)
    link.symlink_to(real)
    pyir.save(pyir.loads(SOURCE), link)
    assert link.is_symlink() and "@main" in real.read_text() and real.stat().st_mode & 0o777 == 0o600


def test_a_users_pass_gets_an_orderly_exit(cli, tmp_path):
    (tmp_path / "counting.py").write_text(
        "import atexit\nlog = open('log.txt', 'w')\natexit.register(log.close)\n"
        "def count(module):\n    log.write(str(len(module.functions)))\n"
    )
    assert cli("opt", "-", "--passes", "counting:count", input=SOURCE).returncode == 0
    assert (tmp_path / "log.txt").read_text() == "1"


@posix_only
def test_the_path_of_standard_output_is_not_replaced(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(b"earlier")
    with log.open("ab") as output:
        subprocess.run([*PYIR, "as", "-", "-o", "/dev/stdout"], input=SOURCE, stdout=output, check=True)
    assert log.read_bytes().startswith(b"earlierBC")
