"""Compares the installed pyir with LLVM's tools on the four large modules.

python -m benchmarks INPUTS --save run.json --publish
python -m benchmarks INPUTS --against run.json
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from . import report
from .builds import search_paths
from .jobs import JOBS, MODULES, Bench, measure

FORMAT_VERSION = 1
RETRIES = 2


def run_all(args: argparse.Namespace, saved: dict) -> dict:
    """A ratio that seems to have grown is measured again, and counts at its least: noise passes, a regression stays."""
    run: dict = {}
    with tempfile.TemporaryDirectory() as scratch:
        bench, builds = Bench(Path(scratch)), search_paths(Path(scratch))
        builds = {name: folder for name, folder in builds.items() if name in args.builds}
        for name in args.jobs:
            for module in args.modules:
                path = (args.inputs / module).resolve().with_suffix(JOBS[name].suffix)
                ratios = measure(bench, JOBS[name], path, builds, args.rounds)
                for _ in range(RETRIES):
                    cell = {name: {build: {module: ratio} for build, ratio in ratios.items()}}
                    if regressions(cell, saved, args.tolerance):
                        again = measure(bench, JOBS[name], path, builds, args.rounds)
                        ratios = {build: min(ratio, again[build]) for build, ratio in ratios.items()}
                for build, ratio in ratios.items():
                    run.setdefault(name, {}).setdefault(build, {})[module] = round(ratio, 4)
                    print(f"{name:9} {module:12} {build:11} {ratio:6.3f}", file=sys.stderr)
    return run


def regressions(run: dict, saved: dict, tolerance: float) -> list[str]:
    return [
        f"{job}, {build}, {module}: {before:.3f} -> {ratio:.3f} ({ratio / before - 1:+.0%})"
        for job, builds in run.items()
        for build, modules in builds.items()
        for module, ratio in modules.items()
        if (before := saved.get(job, {}).get(build, {}).get(module)) and ratio > before * (1 + tolerance)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("inputs", type=Path, help="the folder that holds the modules, as .bc and .ll")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--modules", nargs="+", default=MODULES)
    parser.add_argument("--builds", nargs="+", choices=report.BUILDS, default=report.BUILDS)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--save", type=Path, help="write the ratios as JSON")
    parser.add_argument("--against", type=Path, help="fail if a ratio has grown since this saved run")
    parser.add_argument("--tolerance", type=float, default=0.15, help="the growth that counts as noise")
    parser.add_argument("--publish", action="store_true", help="write the table and chart into the manual")
    args = parser.parse_args()
    saved = json.loads(args.against.read_text())["ratios"] if args.against else {}
    run = run_all(args, saved)
    print(report.table(run))
    if args.save:
        args.save.write_text(json.dumps({"format_version": FORMAT_VERSION, "ratios": run}, indent=1) + "\n")
    if args.publish:
        report.publish(run, Path(__file__).parent.parent)
    slower = regressions(run, saved, args.tolerance)
    for line in slower:
        print(f"slower: {line}")
    return 1 if slower else 0


if __name__ == "__main__":
    sys.exit(main())
