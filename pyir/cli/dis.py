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
from ..writing import identity, joined
from .batch import Plan, Report, Written, add_inputs, run_batch
from .common import read_input
from .outputs import Outputs, is_stdout


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    meaning = "a file, which gets bitcode if it ends in .bc, or a folder (default: standard output)"
    parser.add_argument("-o", "--output", metavar="OUT", default="-", help=meaning)


def _print(path: str) -> Report:
    data, name = read_input(path)
    modules = files.loads_all(data, lazy=True, name=name)
    return Report(b"".join(piece for module in modules for piece in files.text_pieces(module, in_passing=True)))


def _converted(data: bytes, name: str, target: str) -> Written:
    if target.lower().endswith(".bc"):
        return Written(target, files.encode(files.loads(data, name=name), "bitcode"), True)
    return Written(target, files.text_pieces(files.loads(data, lazy=True, name=name), in_passing=True))


def _write(targets: dict[str, str], into_folder: bool, path: str) -> Report:
    data, name = read_input(path)
    target = targets[path]
    if not files.is_bare_module(data):
        return _write_members(data, name, path, target, into_folder)
    written = _converted(data, name, target)
    if into_folder and not files.is_bitcode(data) and identity(target) == identity(path):
        return Report()  # It is text already, and would only lose its comments.
    return Report(files=(written,))


def _write_members(data: bytes, name: str, path: str, target: str, into_folder: bool) -> Report:
    from ..containers import main_module
    from ..editing import modules_in
    from .member_names import file_stems

    members = modules_in(data, name)
    Outputs.spare(data, path, target, "text")
    if len(members) == 1:
        return Report(files=(_converted(members[0].data, members[0].path, target),))
    if not into_folder:
        main_module(data, path=name)  # It raises, listing them.
    folder = target.removesuffix(".ll") + ".modules"
    paths = [os.path.join(folder, f"{stem}.ll") for stem in file_stems(members, "")]
    written = (_converted(each.data, each.path, at) for at, each in zip(paths, members))
    return Report(files=tuple(each._replace(data=joined(each.data)) for each in written))  # One module at a time.


def run(args: argparse.Namespace) -> int:
    if is_stdout(args.output):
        return run_batch(args, _print)
    plan = Plan(args, ".ll")
    return run_batch(args, partial(_write, plan.targets, plan.into_folder), plan)
