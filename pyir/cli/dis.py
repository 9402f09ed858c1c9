"""Prints modules as textual IR, as llvm-dis does.

examples:
  pyir dis app.bc -o app.ll
  pyir dis build/ -j 4 -o text/
"""

from __future__ import annotations

import argparse
import os
from functools import partial

from .. import files
from .batch import Report, add_inputs, is_batch, output_paths, run_batch
from .common import read_input, save_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    meaning = "a file, which gets bitcode if it ends in .bc, or for many inputs a folder (default: standard output)"
    parser.add_argument("-o", "--output", metavar="OUT", default="-", help=meaning)


def _disassemble(targets: dict[str, str], path: str) -> Report:
    data, name = read_input(path)
    target = targets.get(path, "-")
    if target == "-":
        return Report(b"".join(files.encode(module, "text") for module in files.loads_all(data, name=name)))
    module = files.loads(data, name=name)
    if target.endswith(".bc"):
        save_output(module, target)
    else:
        files.write_atomically(target, files.encode(module, "text"))
    return Report()


def run(args: argparse.Namespace) -> int:
    targets = {args.inputs[0]: args.output}
    if args.output != "-" and (is_batch(args) or os.path.isdir(args.output)):
        targets = output_paths(args, args.output, ".ll")
        for target in targets.values():
            os.makedirs(os.path.dirname(target), exist_ok=True)
    return run_batch(args, partial(_disassemble, targets))
