"""`pyir reduce` beside `llvm-reduce-22`, on five tests: `python -m benchmarks.reduce INPUTS`.

Both get the same test and the same -j. It fails if pyir leaves over 1.5 times the instructions, or takes over twice
the time. Times are by the clock, so the machine must be quiet.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import pyir

MOST_INSTRUCTIONS, MOST_TIME = 1.5, 2.0
TESTS = {
    "call": ("sqlite-O2", 'llvm-dis-22 "$1" -o - | grep -q "call i32 @llvm.bswap.i32(i32 %"'),
    "loops": ("sqlite-O2", 'opt-22 -passes="print<loops>" -disable-output "$1" 2>&1 | grep -q "Loop at depth 3"'),
    "llc": ("sqlite-O2", 'llc-22 -O0 "$1" -o - 2>/dev/null | grep -q cvttsd2si'),
    "recursion": (
        "templates-g",
        'opt-22 -passes=print-callgraph-sccs -disable-output "$1" 2>&1 | grep -q "^SCC #[0-9]*: _Z[^ ]*, _Z"',
    ),
    "invoke": (
        "templates-g",
        'llvm-dis-22 "$1" -o - | awk "/invoke void @__cxa_throw/ {a=1} /#dbg_declare/ {b=1} END {exit !(a && b)}"',
    ),
}


class Run(NamedTuple):
    instructions: int
    tests: int
    seconds: float


def measure(command: list, script: Path, output: Path, tally: Path) -> Run:
    tally.write_text("")
    start = time.monotonic()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    seconds, tests = time.monotonic() - start, len(tally.read_text())
    subprocess.run([script, output], check=True)
    return Run(sum(len(function.instructions) for function in pyir.load(output).functions), tests, seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", type=Path)
    parser.add_argument("--tests", nargs="+", choices=TESTS, default=list(TESTS))
    parser.add_argument("-j", "--jobs", type=int, default=1)
    args = parser.parse_args()
    is_good = True
    print("| Test | Module | Instructions left | Tests run | Seconds | Time ratio |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        script, output, tally = (Path(scratch, name) for name in ("test.sh", "out.bc", "tally"))
        for name in args.tests:
            module, line = TESTS[name]
            script.write_text(f'#!/bin/sh\necho >> "{tally}"\n{line}\n')
            script.chmod(0o755)
            common = [args.inputs / f"{module}.bc", "-j", args.jobs, "-o", output]
            ours = measure([sys.executable, "-m", "pyir", "reduce", *common, "--", script], script, output, tally)
            theirs = measure(["llvm-reduce-22", *common, "--test", script], script, output, tally)
            pairs = " | ".join(f"{one:.0f} / {other:.0f}" for one, other in zip(ours, theirs))
            print(f"| `{name}` | {module} | {pairs} | {ours.seconds / theirs.seconds:.2f} |", flush=True)
            is_good &= ours.instructions <= MOST_INSTRUCTIONS * theirs.instructions
            is_good &= ours.seconds <= MOST_TIME * theirs.seconds
    return 0 if is_good else 1


if __name__ == "__main__":
    sys.exit(main())
