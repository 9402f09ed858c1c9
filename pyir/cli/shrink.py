"""Cuts a log down to the steps that keep its variant interesting.

TEST runs with no shell, and gets the variant's path as its last argument: text if FILE is text, a container if
it holds several modules, and otherwise bitcode. Exit code 0 means still interesting, as with llvm-reduce.

example:
  pyir shrink app.bc steps.json -o small.json -- ./still-crashes.sh
  pyir shrink app.bc steps.json -o small.json --same-failure -- llc -O2
"""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from functools import partial

from ..editing import Contents, modules_in
from ..tools.synonyms import Log
from ..tools.synonyms.log import Steps
from ..tools.synonyms.probes import format_like
from ..tools.synonyms.shrinking import shrink_file, variant_file
from .common import read_input, report
from .outputs import Outputs, is_stdout
from .replay import add_log, read_log
from .running import Test, add_test_options, files_of_test

TRAILING = "TEST"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_log(parser)
    meaning = "the shrunk log, rewritten at each advance (default: standard output)"
    parser.add_argument("-o", "--output", metavar="SMALL_LOG", default="-", help=meaning)
    add_test_options(parser)


def run(args: argparse.Namespace) -> int:
    outputs = Outputs([args.input, args.log, *files_of_test(args)])
    target = outputs.claim_for(args.log, args.output, edits=True)
    data, name = read_input(args.input)
    count = len(modules_in(data, name))
    log = read_log(args.log, data, name, count)
    contents = Contents(data, name, format_like(data) if count == 1 else None)
    test = Test(args, suffix=None if count == 1 else os.path.splitext(name)[1])

    def save(modules: Sequence[Steps]) -> None:
        with outputs:
            outputs.write(target, Log.of_modules(log.input_digest, modules, log.seed).dumps())

    def on_progress(modules: Sequence[Steps]) -> None:
        report(f"{sum(map(len, modules))} steps left")
        if not is_stdout(target):
            save(modules)

    small = test.settle(partial(shrink_file, contents, log.modules, test, on_progress), partial(variant_file, contents))
    save(small)
    report(f"shrunk from {sum(map(len, log.modules))} steps to {sum(map(len, small))}")
    return 0
