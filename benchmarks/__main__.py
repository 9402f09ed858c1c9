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
from .jobs import JOBS, MODULES, measure

FORMAT_VERSION = 2


def run_all(args: argparse.Namespace) -> dict:
    run: dict = {}
    with tempfile.TemporaryDirectory() as scratch:
        builds = {name: folder for name, folder in search_paths(Path(scratch)).items() if name in args.builds}
        for name in args.jobs:
            for module in [each for each in args.modules if each in JOBS[name].modules or each not in MODULES]:
                ratios = measure(JOBS[name], (args.inputs / module).resolve(), Path(scratch), builds, args.rounds)
                for build, ratio in ratios.items():
                    run.setdefault(name, {}).setdefault(build, {})[module] = round(ratio, 4)
                    print(f"{name:11} {module:12} {build:11} {ratio:6.3f}", file=sys.stderr)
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
    saved = json.loads(args.against.read_text()) if args.against else {"format_version": FORMAT_VERSION, "ratios": {}}
    if saved["format_version"] != FORMAT_VERSION:
        parser.error(f"{args.against} was measured by another method; save a new run")
    run = run_all(args)
    print(report.table(run))
    if args.save:
        args.save.write_text(json.dumps({"format_version": FORMAT_VERSION, "ratios": run}, indent=1) + "\n")
    if args.publish:
        report.publish(run, Path(__file__).parent.parent)
    slower = regressions(run, saved["ratios"], args.tolerance)
    for line in slower:
        print(f"slower: {line}")
    return 1 if slower else 0


if __name__ == "__main__":
    sys.exit(main())
