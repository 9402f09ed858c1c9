"""Moves a module to the dialect of another LLVM release, up or down. LLVM 14 and earlier get typed pointers.

examples:
  pyir convert app.bc --llvm 14 -o app14.bc
  pyir convert libfoo.a --llvm 19 -o libfoo19.a
  pyir convert kernel.bc --llvm 7 --signatures libdevice.10.bc -o kernel7.bc
"""

from __future__ import annotations

import argparse
from functools import partial

from ..editing import load_member, modules_in
from ..files import loads
from ..spec.releases import DIALECTS, NEWEST, OLDEST
from ..transform.convert import convert_spending
from .common import UsageError, add_input, read_input
from .editing import Edit, add_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    meaning = f"the release, from {OLDEST} to {NEWEST}"
    parser.add_argument("--llvm", metavar="N", type=int, choices=DIALECTS, required=True, help=meaning)
    meaning = "give functions and variables the pointee types of their namesakes in this module; may be repeated"
    parser.add_argument("--signatures", metavar="FILE", action="append", default=[], help=meaning)
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    if [args.input, *args.signatures].count("-") > 1:
        raise UsageError("only one input can be standard input")
    edit = Edit(args, args.signatures)
    signatures = []
    for path in args.signatures:
        data, name = read_input(path)
        signatures += [loads(each.data, lazy=True, name=each.path) for each in modules_in(data, name)]
    members = iter(edit.members)
    edit.run(lambda module: convert_spending(module, partial(load_member, next(members)), args.llvm, signatures))
    return 0
