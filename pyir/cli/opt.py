"""Runs a pipeline of passes on each module of a file, or on several files linked into one.

passes:
  dce                       remove unreachable blocks, needless instructions and unused local globals
  mem2reg                   turn local variables into SSA values, keeping debug info
  strip-debug               remove debug info
  verify                    stop unless the module is valid
  rewrite=MAP               rename symbols by a YAML map
  raise[=integers]          raise byte arithmetic to typed access
  structs=pack|drop-dead|SEED  pack, trim or shuffle the structs that are safe to change
  fuzz=SEED[:STEPS]         replace values with their synonyms
  convert=RELEASE           move to another LLVM release's dialect
  bcinfo                    show RenderScript metadata on standard error
  MODULE:FUNCTION           your own function of a module, imported from the current folder or the Python path

examples:
  pyir opt *.bc -p mem2reg -o app.bc
  pyir opt app.bc --passes strip-debug,dce,mypasses:instrument --verify-each -o out.bc
"""

from __future__ import annotations

import argparse

from ..transform import PassTiming, run_passes
from .common import add_linked_inputs, report
from .editing import add_output, edit_inputs
from .passes import file_read_by, find_pass


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_linked_inputs(parser)
    add_output(parser)
    parser.add_argument("-p", "--passes", metavar="A,B,C", action="append", default=[], help="the passes, in order")
    parser.add_argument("--verify-each", action="store_true", help="verify the input, and the result of each pass")
    parser.add_argument("--time-passes", action="store_true", help="show how long each pass took")


def _show(timing: PassTiming) -> None:
    report(f"{timing.seconds:9.3f} s  {timing.name}")


def run(args: argparse.Namespace) -> int:
    names = [name.strip() for name in ",".join(args.passes).split(",") if name.strip()]
    passes = [(name, find_pass(name)) for name in names]
    on_timing = _show if args.time_passes else None
    edit = edit_inputs(args, map(file_read_by, names))
    edit.run(lambda module: run_passes(module, passes, verify_each=args.verify_each, on_timing=on_timing))
    return 0
