"""Makes a variant of a module that must behave the same, by replacing values with their synonyms.

example:
  pyir fuzz app.bc --seed 7 --steps 200 --log steps.json -o variant.bc
"""

from __future__ import annotations

import argparse

from .. import files
from ..errors import warn
from ..tools.synonyms import Log, digest, fuzz
from .common import UsageError, add_input, add_output, count, read_input, save_output, write_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    add_output(parser)
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="the same seed gives the same variant")
    parser.add_argument("--steps", metavar="N", type=count, default=200, help="how many steps to apply (default: 200)")
    parser.add_argument("--log", metavar="LOG", help="write the steps as JSON, for replay and shrink")


def run(args: argparse.Namespace) -> int:
    if args.log == args.output:
        raise UsageError("the log and the variant cannot go to the same place")
    data, name = read_input(args.input)
    module = files.loads(data, name=name)
    steps = fuzz(module, args.seed, args.steps)
    if len(steps) < args.steps:
        warn(f"{name}: only {len(steps)} of {args.steps} steps found anything to change")
    save_output(module, args.output)
    if args.log:
        write_output(args.log, Log(digest(data), tuple(steps), args.seed).dumps())
    return 0
