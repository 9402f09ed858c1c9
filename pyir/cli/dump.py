"""Shows the blocks and records of bitcode, as llvm-bcanalyzer -dump does.

examples:
  pyir dump app.bc
"""

from __future__ import annotations

import argparse
import sys

from ..bitstream.dump import dump_lines
from ..containers import find_entries, is_container
from ..errors import ContainerError
from .common import read_input


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="FILE", help="bitcode, or a container of it; - is standard input")


def run(args: argparse.Namespace) -> int:
    data, name = read_input(args.input)
    if not is_container(data):
        _show(data, name)
        return 0
    entries = [entry for entry in find_entries(data, path=name) if entry.kind == "bitcode"]
    if not entries:
        raise ContainerError("it holds no bitcode", path=name)
    for entry in entries:
        print(f"; {entry.path!a}")
        _show(entry.data, entry.path)
    return 0


def _show(bitcode: bytes, name: str) -> None:
    try:
        sys.stdout.writelines(f"{line}\n" for line in dump_lines(bitcode, name=name))
    finally:
        sys.stdout.flush()
