"""Writes a module as bitcode, in its own dialect. Like llvm-as, it first checks that the module is valid.

example:
  pyir as app.ll -o app.bc
"""

from __future__ import annotations

import argparse

from .common import add_input, load_input, report, save_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    meaning = "a .ll file gets text and any other bitcode (default: FILE with the suffix .bc)"
    parser.add_argument("-o", "--output", metavar="OUT", help=meaning)
    parser.add_argument("--no-verify", action="store_true", help="write the module even if it is invalid")


def run(args: argparse.Namespace) -> int:
    module = load_input(args.input)
    if not args.no_verify:
        from ..analysis.verify import verify

        if faults := verify(module):
            report("\n".join(map(str, faults)))
            report(f"{module.name}: error: the module is invalid; --no-verify writes it all the same")
            return 1
    default = "-" if args.input == "-" else args.input.removesuffix(".ll") + ".bc"
    save_output(module, args.output or default, on_stdout="bitcode")
    return 0
