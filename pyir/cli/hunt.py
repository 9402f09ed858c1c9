"""Fuzzes a compiler: runs COMMAND on programs and their variants, and makes a small bug report of each failure.

COMMAND compiles, and may run, the module whose path is its last argument. It runs with no shell, and its exit code and
standard output are compared. With no FILE, the hunt makes its own programs, which check their results. It goes on until
a limit or Ctrl-C; with the same -o, a later one resumes it.

example:
  pyir hunt --llvm 22 --time 600 -j 4 -- llc-22 -mtriple=aarch64
  pyir hunt programs/ --time 600 -j 4 -o findings -- ./optimise-and-run.sh
"""

from __future__ import annotations

import argparse
import os
import re
import sys
from contextlib import closing

from .. import files
from ..batches import core_count, find_files
from ..errors import Error
from ..spec.releases import DEFAULT, DIALECTS
from ..tools.synonyms import FAMILIES, Hunt
from ..transform.convert import convert
from .batch import Progress, add_inputs
from .common import UsageError, count, read_input, report, seconds
from .fuzz import add_step_options, find_donors, load_donors
from .outputs import with_suffix
from .running import add_limits, read_limits
from .seed import add_feature_options, read_features

TRAILING = "COMMAND"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser, required=False)
    parser.add_argument("-o", "--output", metavar="FOLDER", default="findings", help="(default: findings)")
    meaning = f"make or convert programs for this release (default: each FILE's own; the N of llc-N; or {DEFAULT})"
    parser.add_argument("--llvm", metavar="N", type=int, choices=DIALECTS, help=meaning)
    add_feature_options(parser)
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="the first seed")
    parser.add_argument("--steps", metavar="N", type=count, default=200, help="steps in a variant (default: 200)")
    add_step_options(parser)
    parser.add_argument("--runs", metavar="N", type=count, help="stop after N seeds for each file")
    parser.add_argument("--findings", metavar="N", type=count, help="stop after N findings, repeats included")
    parser.add_argument("--time", metavar="S", type=seconds, help="stop after S seconds")
    add_limits(parser)


def _release_in(program: str) -> int:
    return next((int(n) for n in re.findall(r"-(\d+)$", program) if int(n) in DIALECTS), DEFAULT)


def _read_for(path: str, release: int | None) -> tuple[bytes, str]:
    """An input of another release becomes bitcode, since text may fit several releases."""
    data, name = read_input(path)
    if release is None or (module := files.loads(data, name=name)).dialect == release:
        return data, name
    return files.encode(convert(module, release), "bitcode"), with_suffix(name, ".bc")


def _list_groups(hunt: Hunt) -> None:
    for group in sorted(hunt.groups, key=lambda each: -each.size):
        more = f", and {len(group.folders) - 1} more" if len(group.folders) > 1 else ""
        rest = "" if group.is_finished else " (not made small yet; run the hunt again to finish)"
        report(f"{group.size:5} x {group.signature}\n{'':8}{os.path.join(group.folders[0], 'report.md')}{more}{rest}")


def run(args: argparse.Namespace) -> int:
    if any(os.path.isdir(each) and os.path.realpath(each) == os.path.realpath(args.output) for each in args.inputs):
        raise UsageError("a later hunt would take the findings for inputs; give -o another folder, such as one inside")
    paths = find_files(args.inputs, skipping=args.output) if args.inputs else []
    inputs = [_read_for(path, args.llvm) for path in paths]
    if args.inputs and not inputs:
        raise Error("there is no module to make variants of", path=args.inputs[0])
    jobs = args.jobs or core_count()
    limits = read_limits(args, jobs)
    hunt = Hunt(
        args.trailing,
        args.output,
        args.steps,
        args.timeout or Hunt.timeout,
        jobs,
        limits.memory,
        None if args.families is FAMILIES else args.families,
        load_donors(find_donors(args, skipping=args.output)),
        read_features(args),
    )
    progress = Progress(sys.maxsize)

    def summary() -> str:
        return f"{hunt.variants_tried} variants tried, {hunt.found} found"

    findings = hunt.run(
        inputs,
        first_seed=args.seed,
        runs=args.runs,
        seconds=args.time,
        findings=args.findings,
        release=args.llvm or _release_in(args.trailing[0]),
        on_progress=lambda: progress.say(summary()),
    )
    try:
        with closing(findings):
            for finding in findings:
                progress.clear()
                what = f"seed {finding.seed}: {finding.kind}, {finding.steps} steps"
                if not os.path.exists(os.path.join(finding.folder, "log.json")):
                    what = f"{finding.kind} on the original"
                print(f"{finding.input}: {what}: {finding.folder}", flush=True)
    finally:
        progress.clear()
        _list_groups(hunt)
        report(summary())
    return 0
