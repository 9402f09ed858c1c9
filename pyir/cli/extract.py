"""Writes out each module in an archive, object, shader or zip as a bitcode file of its own.

examples:
  pyir extract libfoo.a -o modules/
  pyir extract app.apk --list
"""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Iterable, Iterator

from .. import containers, files
from ..errors import printable
from .common import UsageError, read_input, write_output

_LONGEST_STEM = 120
_UNSAFE = re.compile(r"[^A-Za-z0-9_.+-]+")
_KNOWN_SUFFIX = re.compile(r"\.(bc|o|obj|air)(?=/|$)")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="FILE", help="a container; - is standard input")
    meaning = "the folder to write to (default: the current one), or - to send a lone module to standard output"
    parser.add_argument("-o", "--output", metavar="FOLDER", default=".", help=meaning)
    parser.add_argument("-l", "--list", action="store_true", help="only show each module's size and name")


def _file_names(members: Iterable[containers.Member], input_stem: str) -> Iterator[str]:
    """A distinct name for each, which on every system is a plain file directly inside the folder."""
    taken: dict[str, int] = {}
    for member in members:
        stem = _UNSAFE.sub("_", _KNOWN_SUFFIX.sub("", member.name or input_stem))[-_LONGEST_STEM:].strip("._-")
        stem = f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem or "module"
        number = taken[stem.lower()] = taken.get(stem.lower(), 0) + 1
        yield f"{stem}.bc" if number == 1 else f"{stem}@{number}.bc"


def run(args: argparse.Namespace) -> int:
    data, name = read_input(args.input)
    if args.output == "-" and not args.list:
        write_output("-", containers.main_module(data, path=name).data, binary=True)
        return 0
    members = list(containers.find_modules(data, path=name))
    if args.list:
        for member in members:
            print(f"{len(member.data):10} {printable(member.name or name)}")
        return 0
    names = _file_names(members, os.path.basename(name))
    targets = [os.path.join(args.output, file_name) for file_name in names]
    for target in targets:
        if os.path.isfile(target) and os.path.isfile(args.input) and os.path.samefile(target, args.input):
            raise UsageError(f"{target} would replace the input; give another folder with -o")
    os.makedirs(args.output, exist_ok=True)
    for member, target in zip(members, targets):
        if os.path.islink(target):
            os.remove(target)  # Writing through it could leave the folder.
        files.write_atomically(target, member.data)
        print(target)
    return 0
