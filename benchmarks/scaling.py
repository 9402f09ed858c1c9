"""Does ten times as much cost about ten times the time and memory?

python -m benchmarks.scaling               each dimension of a module, through load, print, write and verify
python -m benchmarks.scaling --large FILE  a module beside ten renamed copies of it, joined by llvm-link
python -m benchmarks.scaling --link FILE   linking 2, 5 and 10 renamed copies of a module, beside llvm-link
"""

import argparse
import gc
import sys
import tempfile
import time
import tracemalloc
from collections import defaultdict
from pathlib import Path
from statistics import median, median_low

import pyir

from .jobs import EXAMPLE, LINK, LLVM_LINK, Usage, renamed_copies, run, spelled

LIMIT, LARGE_LIMIT = 13, 12
# Tables double as they grow, and small sets quadruple, so at one size a linear cost shows as 4, 8 or 16 times.
# Each cell is therefore the total over these multiples of the size.
WITHIN_ONE_GROWTH = [4 ** (step / 4) for step in range(4)]


def lines(template: str, count: int) -> str:
    return "".join(template.format(n=n, next=n + 1) + "\n" for n in range(count))


def function(body: str) -> str:
    return f"define void @f(i32 %v0) {{\n{body}ret void\n}}\n"


def wide_phi(count: int) -> str:
    chain = lines("b{n}: br i1 true, label %join, label %b{next}", count)
    inputs = ", ".join(f"[ {n}, %b{n} ]" for n in range(count + 1))
    return function(f"{chain}b{count}: br label %join\njoin: %p = phi i32 {inputs}\n")


DIMENSIONS = {
    "functions": lambda count: lines("define i32 @f{n}(i32 %a) {{ ret i32 %a }}", count),
    "blocks": lambda count: function(lines("b{n}: br label %b{next}", count) + f"b{count}: "),
    "instructions": lambda count: function(lines("%v{next} = add i32 %v{n}, 1", count)),
    "phi inputs": wide_phi,
    "uses": lambda count: function(lines("%v{next} = add i32 %v0, %v0", count)),
    "metadata nodes": lambda count: "!all = !{!0}\n" + lines("!{n} = !{{!{next}}}", count) + f"!{count} = !{{}}",
    "named types": lambda count: (
        lines("%t{n} = type {{ i32, %t{next} }}", count) + f"%t{count} = type {{ i8 }}\n@g = external global %t0"
    ),
}


def steps(text: str) -> dict:
    module = pyir.loads(text)
    bitcode = pyir.dumps(module, format="bitcode")
    return {
        "parse": lambda: pyir.loads(text),
        "load": lambda: pyir.loads(bitcode),
        "print": lambda: pyir.dumps(module),
        "write": lambda: pyir.dumps(module, format="bitcode"),
        "verify": lambda: pyir.verify(module),
    }


def seconds(step, repeats: int) -> float:
    """All results are kept, so that ten small runs touch as much fresh memory as one large one."""
    gc.collect()
    start = time.process_time()
    kept = [step() for _ in range(repeats)]
    return (time.process_time() - start) / len(kept)


def peak_bytes(step) -> int:
    gc.collect()
    tracemalloc.start()
    step()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def costs(small, large, rounds: int) -> tuple[float, float, int, int]:
    turns = [(seconds(small, 10), seconds(large, 1)) for _ in range(rounds)]
    return *map(median, zip(*turns)), peak_bytes(small), peak_bytes(large)


def dimensions(names: list[str], count: int, rounds: int) -> bool:
    print(f"time and memory, for {10 * count:,} and up beside {count:,} and up; ! is over {LIMIT}")
    within = True
    for name in names:
        measured = defaultdict(list)
        for size in (round(count * factor) for factor in WITHIN_ONE_GROWTH):
            small, large = steps(DIMENSIONS[name](size)), steps(DIMENSIONS[name](10 * size))
            for step in small:
                measured[step].append(costs(small[step], large[step], rounds))
        cells = []
        for step, rows in measured.items():
            small_time, large_time, small_peak, large_peak = map(sum, zip(*rows))
            slower, larger = large_time / small_time, large_peak / small_peak
            over = max(slower, larger) > LIMIT
            within &= not over
            cells.append(f"{step} {slower:4.1f} {larger:4.1f}{'!' if over else ' '}")
        print(f"{name:15}", " ".join(cells), flush=True)
    return within


def timed_inside(job: str, path: Path) -> Usage:
    """Start-up is left out, since it does not grow."""
    worker = Path(__file__).with_name("worker.py")
    usage = run([sys.executable, worker, job, path, EXAMPLE], Path(pyir.__file__).parent.parent)
    return usage._replace(seconds=float(usage.output))


def large_module(path: Path, rounds: int) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        linked = Path(folder, "large.bc")
        run(["llvm-link-22", *renamed_copies(path, Path(folder), 10), "-o", linked])
        jobs = (("load", path), ("load", linked), ("lazy", linked))
        turns = [[timed_inside(job, source) for job, source in jobs] for _ in range(rounds)]
    one, large, lazy = (median_low(column) for column in zip(*turns))
    slower, larger = large.seconds / one.seconds, large.peak_kib / one.peak_kib
    print(f"ten copies: {slower:.1f} times the time, {larger:.1f} times the memory")
    print(f"one function, lazily: {lazy.seconds / large.seconds:.1%} of the time of the full load")
    return max(slower, larger) <= LARGE_LIMIT


def linking(path: Path, rounds: int) -> bool:
    costs = {}
    with tempfile.TemporaryDirectory() as folder:
        for count in (2, 5, 10):
            commands = [spelled(each, path.with_suffix(""), Path(folder), count) for each in (LINK, LLVM_LINK)]
            turns = [[run(command, Path(pyir.__file__).parent.parent) for command in commands] for _ in range(rounds)]
            ours, theirs = (median_low(column) for column in zip(*turns))
            cells = [f"{each.seconds:.1f} s, {each.peak_kib // 1024} MiB" for each in (ours, theirs)]
            print(f"{count:2} copies: pyir {cells[0]}; llvm-link {cells[1]}", flush=True)
            costs[count] = ours
    return max(costs[10].seconds / costs[2].seconds, costs[10].peak_kib / costs[2].peak_kib) <= LARGE_LIMIT / 2


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--large", type=Path, metavar="FILE")
    parser.add_argument("--link", type=Path, metavar="FILE")
    parser.add_argument("--only", nargs="+", choices=DIMENSIONS, default=list(DIMENSIONS))
    parser.add_argument("--count", type=int, default=5_000, help="the smaller size")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    if args.link:
        return not linking(args.link.resolve(), args.rounds)
    if args.large:
        return not large_module(args.large.resolve(), args.rounds)
    return not dimensions(args.only, args.count, args.rounds)


if __name__ == "__main__":
    sys.exit(main())
