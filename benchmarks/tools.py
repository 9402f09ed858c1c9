"""The tools beside their yardsticks, in CPU time: `python -m benchmarks.tools INPUTS`."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import pyir
from pyir.tools import synonyms

from .jobs import run


def command(*arguments: object) -> float:
    return run([sys.executable, "-m", "pyir", *arguments], Path(pyir.__file__).parent.parent).seconds


def fuzzing_and_load(path: Path) -> tuple[float, float]:
    start = time.process_time()
    module = pyir.load(path)
    loaded = time.process_time()
    synonyms.fuzz(module, seed=1, steps=1000)
    return time.process_time() - loaded, loaded - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    optimised, debug = (args.inputs.resolve() / name for name in ("sqlite-O2.bc", "sqlite-g.bc"))
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "out.bc")
        comparisons = {
            "pyir raise / opt -passes=instcombine, on sqlite-O2": lambda: (
                command("raise", optimised, "-o", out),
                run(["opt-22", "-passes=instcombine<no-verify-fixpoint>", optimised, "-o", out]).seconds,
            ),
            "pyir structs / llvm-dis, on sqlite-g": lambda: (
                command("structs", debug),
                run(["llvm-dis-22", debug, "-o", out]).seconds,
            ),
            "1,000 fuzzing steps / the load, on sqlite-O2": lambda: fuzzing_and_load(optimised),
        }
        for title, both in comparisons.items():
            ours, theirs = zip(*(both() for _ in range(args.rounds)))
            print(f"{min(ours) / min(theirs):6.2f}  {title}", flush=True)


if __name__ == "__main__":
    main()
