"""What is compared with what, and how one run of each side is measured."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

from pyir.tools.rewrite_symbols import Prefix, rewrite_file

MODULES = ("sqlite-O2", "sqlite-g", "templates-g", "rust-std")
EXAMPLE = Path(__file__).parent.parent / "docs" / "examples" / "hello.bc"
RENAME_MAP = "function: {source: '^([^l].*)$', transform: 'v2_\\1'}\n"  # opt would rename `llvm.*` too.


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


class Job(NamedTuple):
    """Each command is a list of words, in which `{bc}`, `{ll}` and `{scratch}` stand for paths.

    The word `{copies}` stands for ten copies of the module, whose symbols have different names.
    """

    title: str
    peer_title: str
    ours: list[str]
    peer: list[str]
    targets: dict[str, float]
    measure: str = "seconds"  # A field of `Usage`.
    repeats: int = 1  # How many times pyir does what the peer does once.
    modules: tuple[str, ...] = MODULES


def _script(*lines: str) -> list[str]:
    return [sys.executable, "-c", "\n".join(lines), "{bc}", "{scratch}/out.bc"]


_PYIR = [sys.executable, "-m", "pyir"]
_LOAD = "import sys, pyir; module = pyir.load(sys.argv[1])"
_LOAD_IN_LLVMLITE = "import sys, llvmlite.binding as b; module = b.parse_bitcode(open(sys.argv[1], 'rb').read())"
_VISIT = "sum(1 for f in module.functions for b in f.blocks for i in b.instructions for _ in i.operands)"
_LOOP = _script("import sys, pyir", "for _ in range(10): module = pyir.load(sys.argv[1])")
_READ = ["opt-22", "-disable-verify", "-disable-output", "{bc}"]
_TO_BITCODE, _TO_TEXT = ["-o", "{scratch}/out.bc"], ["-o", "{scratch}/out.ll"]
_DIS, _LLVM_DIS = [*_PYIR, "dis", "{bc}", *_TO_TEXT], ["llvm-dis-22", "{bc}", *_TO_TEXT]
LINK, LLVM_LINK = [*_PYIR, "link", "{copies}", *_TO_BITCODE], ["llvm-link-22", "{copies}", *_TO_BITCODE]

JOBS = {
    "load": Job("A script that loads bitcode", "opt", _script(_LOAD), _READ, {"compiled": 1.5, "uncompiled": 7}),
    "loop": Job("Each of ten loads in a loop", "opt", _LOOP, _READ, {"compiled": 1.3}, repeats=10),
    "loop-memory": Job("The loop's peak memory", "opt", _LOOP, _READ, {"compiled": 2.5, "uncompiled": 2.5}, "peak_kib"),
    "edit": Job(
        "Load, visit every operand and save",
        "opt",
        _script(_LOAD, _VISIT, "pyir.save(module, sys.argv[2])"),
        ["opt-22", "-disable-verify", "{bc}", *_TO_BITCODE],
        {"compiled": 1.2},
    ),
    "visit": Job(
        "Load and visit every operand",
        "llvmlite",
        _script(_LOAD, _VISIT),
        _script(_LOAD_IN_LLVMLITE, _VISIT),
        {"compiled": 0.2},
    ),
    "dis": Job("`pyir dis`", "llvm-dis", _DIS, _LLVM_DIS, {"compiled": 0.7, "uncompiled": 5}),
    "dis-memory": Job("Peak memory of `pyir dis`", "llvm-dis", _DIS, _LLVM_DIS, {"compiled": 0.8}, "peak_kib"),
    "as": Job(
        "`pyir as`",
        "llvm-as",
        [*_PYIR, "as", "{ll}", *_TO_BITCODE],
        ["llvm-as-22", "{ll}", *_TO_BITCODE],
        {"compiled": 1.0},
    ),
    "verify": Job(
        "`pyir verify`", "opt", [*_PYIR, "verify", "{bc}"], ["opt-22", "-disable-output", "{bc}"], {"compiled": 1.3}
    ),
    "convert": Job(
        "`pyir convert --llvm 7`",
        "llvm-as",
        [*_PYIR, "convert", "{bc}", "--llvm", "7", *_TO_BITCODE],
        ["llvm-as-22", "{ll}", *_TO_BITCODE],
        {"compiled": 5},
        modules=MODULES[:3],  # LLVM 7 cannot probe the stack as Rust's library asks.
    ),
    "rename": Job(
        "`pyir rewrite` of the functions' names",
        "opt",
        [*_PYIR, "rewrite", "{bc}", "-m", "{scratch}/map.yaml", *_TO_BITCODE],
        ["opt-22", "-passes=rewrite-symbols", "-rewrite-map-file={scratch}/map.yaml", "{bc}", *_TO_BITCODE],
        {"compiled": 0.2},
    ),
    "link": Job("`pyir link` of ten copies", "llvm-link", LINK, LLVM_LINK, {"compiled": 1.5}, modules=("sqlite-g",)),
    "link-memory": Job(
        "Peak memory of `pyir link`", "llvm-link", LINK, LLVM_LINK, {"compiled": 1.5}, "peak_kib", modules=("sqlite-g",)
    ),
    "small": Job(
        "`pyir dis` of a tiny file",
        "bare Python",
        [*_PYIR, "dis", str(EXAMPLE), *_TO_TEXT],
        [sys.executable, "-c", "pass"],
        {"compiled": 5.5},
    ),
}


def renamed_copies(path: Path, folder: Path, count: int) -> list[Path]:
    """They are made once for each folder."""
    copies = [folder / f"{path.stem}-{n}.bc" for n in range(count)]
    for n, copy in enumerate(copies):
        if not copy.exists():
            rewrite_file(path, copy, descriptors=[Prefix(f"copy{n}_")], defined_only=True)
    return copies


def spelled(command: list[str], module: Path, scratch: Path, copies: int = 10) -> list[str]:
    """`module` is a path without its suffix."""
    (scratch / "map.yaml").write_text(RENAME_MAP)
    if "{copies}" in command:
        at, paths = command.index("{copies}"), renamed_copies(Path(f"{module}.bc"), scratch, copies)
        command = [*command[:at], *map(str, paths), *command[at + 1 :]]
    return [word.format(bc=f"{module}.bc", ll=f"{module}.ll", scratch=scratch) for word in command]


def measure(job: Job, module: Path, scratch: Path, builds: dict[str, Path], rounds: int) -> dict[str, float]:
    """For each build, the median of its cost over the peer's. They take turns, so that all meet the same noise."""
    ratios: dict[str, list[float]] = {name: [] for name in builds if name in job.targets}
    rounds = rounds if job.measure == "seconds" else 1  # Memory hardly varies.
    for _ in range(rounds if ratios else 0):
        peer = getattr(run(spelled(job.peer, module, scratch)), job.measure) * job.repeats
        for name, found in ratios.items():
            found.append(getattr(run(spelled(job.ours, module, scratch), builds[name]), job.measure) / peer)
    return {name: median(found) for name, found in ratios.items()}
