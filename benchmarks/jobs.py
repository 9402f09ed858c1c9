"""What is compared with what, and how one run of each side is measured."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

MODULES = ("sqlite-O2", "sqlite-g", "templates-g", "rust-std")
EXAMPLE = Path(__file__).parent.parent / "docs" / "examples" / "hello.bc"
RENAME_MAP = "function: {source: '^(.*)$', transform: 'v2_\\1'}\n"


class Usage(NamedTuple):
    seconds: float
    peak_kib: int
    output: bytes


def run(command: list, search_path: Path | None = None) -> Usage:
    """Runs a process to its end. Seconds are CPU time, user and system."""
    environment = {**os.environ, "PYTHONPATH": str(search_path or ""), "PYTHONWARNINGS": "ignore"}
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, env=environment, cwd=os.sep)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, output)


class Bench:
    """A scratch folder, and the ways to measure one run."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        (scratch / "map.yaml").write_text(RENAME_MAP)
        (scratch / "warm.bc").write_bytes(EXAMPLE.read_bytes())
        run(["llvm-dis-22", EXAMPLE, "-o", scratch / "warm.ll"])

    def work(self, job: str, path: Path, build: Path | None) -> Usage:
        worker = Path(__file__).with_name("worker.py")
        usage = run([sys.executable, worker, job, path, self.scratch / f"warm{path.suffix}", self.scratch], build)
        return usage._replace(seconds=float(usage.output))

    def opt(self, path: Path) -> Usage:
        return run(["opt-22", "-disable-verify", "-disable-output", path])

    def tool(self, *command: object) -> float:
        return run([*command, "-o", self.scratch / "peer.out"]).seconds


class Job(NamedTuple):
    title: str
    peer_title: str
    suffix: str
    ours: Callable[[Bench, Path, Path], float]
    peer: Callable[[Bench, Path], float]
    targets: dict[str, float]


def _in_process(job: str) -> Callable[[Bench, Path, Path], float]:
    return lambda bench, path, build: bench.work(job, path, build).seconds


def _targets(compiled: float, uncompiled: float) -> dict[str, float]:
    return {"compiled": compiled, "uncompiled": uncompiled}


JOBS = {
    "load": Job(
        "Load bitcode", "opt", ".bc", _in_process("load"), lambda bench, path: bench.opt(path).seconds, _targets(0.6, 6)
    ),
    "print": Job(
        "Load bitcode and print",
        "llvm-dis",
        ".bc",
        _in_process("print"),
        lambda bench, path: bench.tool("llvm-dis-22", path),
        _targets(0.7, 6),
    ),
    "parse": Job(
        "Parse text", "opt", ".ll", _in_process("load"), lambda bench, path: bench.opt(path).seconds, _targets(1.0, 6)
    ),
    "assemble": Job(
        "Parse text and write bitcode",
        "llvm-as",
        ".ll",
        _in_process("write"),
        lambda bench, path: bench.tool("llvm-as-22", "-disable-verify", path),
        _targets(1.0, 6),
    ),
    "visit": Job(
        "Load and visit every operand",
        "llvmlite",
        ".bc",
        _in_process("visit"),
        lambda bench, path: bench.work("llvmlite", path, None).seconds,
        _targets(0.1, 0.8),
    ),
    "rename": Job(
        "Rename every function",
        "opt",
        ".bc",
        _in_process("rename"),
        # opt renames `llvm.*` too, and its verifier would then reject the result.
        lambda bench, path: bench.tool(
            "opt-22",
            "-disable-verify",
            "-passes=rewrite-symbols",
            f"-rewrite-map-file={bench.scratch / 'map.yaml'}",
            path,
        ),
        _targets(0.1, 0.8),
    ),
    "memory": Job(
        "Peak memory, loading bitcode",
        "opt",
        ".bc",
        lambda bench, path, build: bench.work("load", path, build).peak_kib,
        lambda bench, path: bench.opt(path).peak_kib,
        _targets(1.2, 2),
    ),
    "dis": Job(
        "The whole `pyir dis` process",
        "llvm-dis",
        ".bc",
        lambda bench, path, build: (
            run([sys.executable, "-m", "pyir", "dis", path, "-o", bench.scratch / "out.ll"], build).seconds
        ),
        lambda bench, path: bench.tool("llvm-dis-22", path),
        {"compiled": 1.0},
    ),
}


def measure(bench: Bench, job: Job, path: Path, builds: dict[str, Path], rounds: int) -> dict[str, float]:
    """Each build's least cost over the peer's least. The sides take turns, so that both meet the same noise."""
    builds = {name: folder for name, folder in builds.items() if name in job.targets}
    peer, ours = [], {name: [] for name in builds}
    for _ in range(rounds):
        peer.append(job.peer(bench, path))
        for name, folder in builds.items():
            ours[name].append(job.ours(bench, path, folder))
    return {name: min(costs) / min(peer) for name, costs in ours.items()}
