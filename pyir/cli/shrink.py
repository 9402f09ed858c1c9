"""Cuts a log down to the steps that keep its variant interesting.

TEST runs with no shell, and gets the variant's path as its last argument: text if FILE is text, and otherwise
bitcode. Exit code 0 means still interesting, as with llvm-reduce.

example:
  pyir shrink app.bc steps.json -o small.json -- ./still-crashes.sh
"""

from __future__ import annotations

import argparse

from .. import files
from ..ir import Module
from ..tools.synonyms import shrink
from ..tools.synonyms.running import encode_like, run_on
from ..tools.synonyms.shrinking import Steps
from .common import report, seconds, write_output
from .replay import add_log, read_input_and_log

TRAILING = "TEST"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_log(parser)
    meaning = "the shrunk log, rewritten at each advance (default: standard output)"
    parser.add_argument("-o", "--output", metavar="SMALL_LOG", default="-", help=meaning)
    parser.add_argument("--timeout", metavar="S", type=seconds, help="a test that takes longer is not interesting")


def run(args: argparse.Namespace) -> int:
    data, name, log = read_input_and_log(args)

    def is_interesting(module: Module) -> bool:
        return run_on(args.trailing, encode_like(module, data), args.timeout).status == 0

    def save(steps: Steps) -> None:
        write_output(args.output, log._replace(transformations=steps).dumps())

    def on_progress(steps: Steps) -> None:
        report(f"{len(steps)} steps left")
        if args.output != "-":
            save(steps)

    small = shrink(lambda: files.loads(data, name=name), log.transformations, is_interesting, on_progress=on_progress)
    save(small)
    report(f"shrunk from {len(log.transformations)} steps to {len(small)}")
    return 0
