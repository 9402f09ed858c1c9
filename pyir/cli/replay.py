"""Makes a variant again from its log. Steps that no longer apply are skipped.

example:
  pyir replay app.bc steps.json -o variant.bc
"""

from __future__ import annotations

import argparse

from .. import files
from ..tools.synonyms import Log, replay
from .common import add_input, add_output, read_input, report, save_output


def add_log(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument("log", metavar="LOG", help="a log that was made from this very FILE")


def read_input_and_log(args: argparse.Namespace) -> tuple[bytes, str, Log]:
    data, name = read_input(args.input)
    text, log_name = read_input(args.log)
    log = Log.loads(text, name=log_name)
    log.check_input(data, name)
    return data, name, log


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_log(parser)
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    data, name, log = read_input_and_log(args)
    module = files.loads(data, name=name)
    if skipped := len(log.transformations) - len(replay(module, log.transformations)):
        report(f"note: {skipped} of {len(log.transformations)} steps did not apply, and were skipped")
    save_output(module, args.output)
    return 0
