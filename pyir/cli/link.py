"""Links modules and archives into one module, as llvm-link does. Modules of different LLVM releases may be mixed.

examples:
  pyir link *.bc libfoo.a -o app.bc
  pyir link app.bc runtime.bc --only-needed --internalize -o whole.bc
  pyir link app.bc --override patch.ll --llvm 19 -o patched.bc
"""

from __future__ import annotations

import argparse
from collections import deque

from .. import files
from .._fast.collector import collector_paused
from ..errors import Error
from ..ir import Module
from ..linking import link_units, read_unit
from ..spec.releases import DIALECTS, NEWEST, OLDEST
from .common import UsageError, read_input, report
from .outputs import Outputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", metavar="FILE", nargs="+", help="bitcode, text, an archive or an object; - is standard input")
    add("-o", "--output", metavar="OUT", help="text if .ll, else bitcode (default: text on standard output)")
    add("--only-needed", action="store_true", help="take from each file after the first only what is used before it")
    add("--internalize", action="store_true", help="give internal linkage to what the files after the first define")
    meaning = "link this file last, and let its definitions replace others; may be repeated"
    add("--override", metavar="FILE", action="append", default=[], help=meaning)
    meaning = f"the release to write for, from {OLDEST} to {NEWEST} (default: the newest of the inputs')"
    add("--llvm", metavar="N", type=int, choices=DIALECTS, help=meaning)
    add("--no-verify", action="store_true", help="write the result even if it is invalid")


def _verify(module: Module) -> None:
    from ..analysis.verify import verify

    if faults := verify(module):
        report("\n".join(map(str, faults)))
        note = "'pyir verify' shows whether an input is to blame, and --no-verify writes the result all the same"
        raise Error("the linked module is invalid", note=note)


def run(args: argparse.Namespace) -> int:
    paths, target = [*args.inputs, *args.override], args.output or "-"
    if paths.count("-") > 1:
        raise UsageError("only one input can be standard input")
    outputs = Outputs(paths)
    outputs.claim(target, "the output")
    format = "text" if target == "-" else files.format_of(target)
    with collector_paused():
        units = deque(read_unit(*read_input(path)) for path in paths)
        options = {"only_needed": args.only_needed, "internalize": args.internalize, "dialect": args.llvm}
        module = link_units(units, len(args.override), **options)
        if not args.no_verify:
            _verify(module)
        with outputs:
            contents = files.text_pieces(module) if format == "text" else files.encode(module, format)
            outputs.write(target, contents, binary=format != "text")
    return 0
