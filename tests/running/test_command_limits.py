"""A command is held to its limits, and nothing that it starts outlives it."""

import argparse
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from threading import Event, Timer

import pytest

import pyir
from pyir.cli.running import size
from pyir.running import Limits, SameFailure, Stopped, budget, commands, run_on, warden

MB = 1 << 20
PYTHON = f"{sys.executable} -I -S -c"
# Each child writes its number in the file $0, and the last line waits for all five.
CHILDREN = """
child='echo $$ >> "$0"; exec sleep 60'
sh -c "$child" "$0" &
timeout 60 sh -c "$child" "$0" &
setsid sh -c "$child" "$0" &
(env -i setsid /bin/sh -c "$child" "$0" > /dev/null 2>&1 &)
(trap '' TERM HUP INT; sh -c "$child" "$0" &)
until [ -e "$0" ] && [ $(wc -l < "$0") = 5 ]; do sleep 0.01; done
"""


def shell(script, limits=Limits(30), name="sh", **options):  # noqa: B008
    return run_on(["sh", "-c", script, name], b"text", limits, **options)


def alive(path):
    return [pid for pid in path.read_text().split() if os.path.exists(f"/proc/{pid}")]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_command_gets_the_file_and_the_present_folder_and_environment(tmp_path, monkeypatch):
    shell("")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GREETING", "hello")
    run = shell('cat - "$1"; echo " $GREETING $1 $(pwd)"; yes | head -1 >&2; exit 3')
    assert (run.status, run.output, run.messages) == (3, f"text hello ./variant.ll {tmp_path}\n".encode(), b"y\n")


def test_a_runaway_is_ended_within_the_limit(tmp_path):
    grow = "import os, sys\nheld = []\nwhile True: held.append(b'x' * 2**20); os.write(1, b'.')"
    run = shell(f'{PYTHON} "{grow}"; true', Limits(30, 300 * MB))
    assert run.signature.kind == "memory" and 200 < len(run.output) <= 300


def test_the_memory_of_children_adds_up_but_what_they_share_counts_once():
    hold = f"{PYTHON} \"import time; held = b'x' * 40 * 2**20; time.sleep(60)\""
    assert shell(f"{hold} & setsid {hold} & {hold}", Limits(30, 100 * MB)).exceeded == "memory"
    forks = "import os, time; held = b'x' * 40 * 2**20; os.fork(); os.fork(); time.sleep(0.2)"
    assert shell(f'{PYTHON} "{forks}"', Limits(30, 100 * MB)).status == 0


def test_address_space_that_is_only_reserved_is_free():
    reserve = "import mmap; mmap.mmap(-1, 2**32, prot=0)"
    assert shell(f'{PYTHON} "{reserve}"', Limits(30, 50 * MB)).status == 0


@pytest.mark.parametrize("ending, exceeded", [("exit 0", None), ("sleep 60", "timeout")])
def test_children_end_with_the_command(tmp_path, ending, exceeded):
    bystander = subprocess.Popen(["sleep", "60"])
    assert shell(CHILDREN + ending, Limits(1), tmp_path / "pids").exceeded == exceeded
    assert len((tmp_path / "pids").read_text().split()) == 5 and alive(tmp_path / "pids") == []
    assert bystander.poll() is None
    bystander.kill()
    bystander.wait()


IN_A_WORKER = """
import sys
from functools import partial
from pyir.running import Limits, pool, run_on

with pool.Pool(2) as workers:
    workers.submit(partial(run_on, sys.argv[1:], b"", Limits())).result()
"""


@pytest.mark.parametrize(
    "number, program",
    [
        (signal.SIGTERM, ["-m", "pyir", "hunt", "a.ll", "--"]),
        (signal.SIGINT, ["-c", IN_A_WORKER]),
        (signal.SIGKILL, ["-c", IN_A_WORKER]),
    ],
    ids=["terminated", "interrupted", "killed"],
)
def test_children_end_with_pyir(tmp_path, number, program):
    (tmp_path / "a.ll").write_text("define void @f() {\n ret void\n}")
    pids, scratch = tmp_path / "pids", tmp_path / "tmp"
    scratch.mkdir()
    hunt = subprocess.Popen(
        [sys.executable, *program, "sh", "-c", CHILDREN + "sleep 60", pids],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: pids.exists() and len(alive(pids)) == 5)
    hunt.send_signal(number)
    assert hunt.wait(30) in (128 + number, -number)
    if number == signal.SIGKILL:
        wait_until(lambda: not alive(pids) and not os.listdir(scratch))
    assert alive(pids) == os.listdir(scratch) == []


def test_a_run_can_be_called_off():
    stop = Event()
    Timer(0.05, stop.set).start()
    with pytest.raises(Stopped):
        shell("sleep 60", stop=stop)


def test_endless_output_keeps_only_its_ends():
    run = shell("echo first; head -c 30000000 /dev/zero; echo last")
    assert len(run.output) == MB and run.output.startswith(b"first") and run.output.endswith(b"last\n")
    assert shell("yes", Limits(0.1)).exceeded == "timeout"


def test_time_in_the_queue_for_a_core_does_not_count():
    family = warden.Family(0)
    family._threads = {"1": (2 * 10**9, 7 * 10**9)}
    assert family.own_time(10) == 3


def test_ps_finds_the_family_where_there_is_no_proc(require):
    require(os.path.exists("/bin/ps"), "ps")
    with subprocess.Popen(
        ["sh", "-c", "setsid sleep 60 & echo $!; wait"], stdout=subprocess.PIPE, start_new_session=True
    ) as leader:
        child, family = int(leader.stdout.readline()), warden.ListedFamily(leader.pid)
        family.look()
        os.kill(child, signal.SIGKILL)
    assert set(family.memory) == {leader.pid, child} and 0 < family.used(10**9) < 50 * MB


def test_without_a_warden_a_memory_limit_is_refused():
    with pytest.raises(pyir.Error, match="--memory none"):
        commands._run_unwatched(["true"], Limits(), None)
    assert commands._run_unwatched(["echo", "x"], Limits(30, None), None)[:2] == (0, b"x\n")


def test_a_command_that_cannot_run_is_explained(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("plain").write_text("exit 0\n")
    Path("bare").write_text("exit 0\n")
    Path("bare").chmod(0o755)
    for name, message in (("llc -O2", "no such"), ("./plain", "not executable"), ("bare", "./bare"), ("./bare", "#!")):
        with pytest.raises(pyir.Error, match=message):
            run_on([name], b"", Limits())


def test_sizes_are_read_as_people_write_them():
    assert {size(each) for each in ("2G", "2g", "2GiB", "2 GB", "2048M", "2097152k", "2147483648")} == {2 << 30}
    assert size("1.5G") == 1536 * MB and size("none") == float("inf")
    for bad in ("", "512", "0", "-1G", "2X", "G", "1e9"):
        with pytest.raises((ValueError, argparse.ArgumentTypeError)):
            size(bad)


def test_the_default_leaves_half_of_a_small_machine(monkeypatch):
    monkeypatch.setattr(budget, "machine_memory", lambda: 8 << 30)
    assert [budget.default_memory(jobs) // MB for jobs in (1, 2, 8, 64)] == [2048, 2048, 512, 256]


def test_a_hang_is_told_by_its_pass():
    script = (
        """trap 'echo "1.\tRunning pass \\"$(cat "$1")\\" on function \\"f\\"" >&2; exit' ABRT; while :; do :; done"""
    )
    same = SameFailure(["sh", "-c", script, "sh"], b"licm", Limits(0.05))
    assert str(same.signature) == "timeout in 'licm'" and same(b"licm") and not same(b"gvn")


def test_the_file_goes_even_if_pyir_is_killed_just_after_a_run(tmp_path):
    script = """
import os, shutil
from pyir.running import Limits, run_on
shutil.rmtree = lambda *_, **__: os.kill(os.getpid(), 9)
run_on(["true"], b"", Limits())
"""
    # The warden shares the stream of messages, so this waits for its end too.
    done = subprocess.run(
        [sys.executable, "-c", script], env={**os.environ, "TMPDIR": str(tmp_path)}, capture_output=True
    )
    assert (done.returncode, os.listdir(tmp_path)) == (-9, [])


def test_an_endless_loop_that_leaks_is_confirmed_by_either_limit_in_its_pass():
    script = """
    read name rest < "$1"
    echo "1.\tRunning pass '$name' on function '@f'" >&2
    [ "$rest" = leaks ] && echo 'LLVM ERROR: out of memory' >&2 && exit 1
    [ "$rest" = ends ] || sleep 60"""
    same = SameFailure(["sh", "-c", script, "sh"], b"Legalizer leaks", Limits(0.3))
    assert str(same.signature) == "memory in 'Legalizer'" and not same(b"Legalizer spins")
    assert [same.confirm(each) for each in (b"Legalizer spins", b"Folder spins", b"Legalizer ends")] == [
        True,
        False,
        False,
    ]
