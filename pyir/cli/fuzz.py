"""Makes a variant of a module that must behave the same, by many small random steps.

example:
  pyir fuzz app.bc --seed 7 --steps 200 --log steps.json -o variant.bc
"""

from __future__ import annotations

import argparse

from .. import files
from ..batches import find_files
from ..editing import modules_in
from ..errors import Error, warn
from ..ir import Module
from ..tools.synonyms import FAMILIES, Log, digest, fuzz
from ..tools.synonyms.fuzzer import check_families
from ..tools.synonyms.log import Steps
from .common import UsageError, add_input, count, read_input
from .editing import Edit, add_output


def _families(text: str) -> tuple[str, ...]:
    try:
        return check_families(name.strip() for name in text.split(","))
    except Error as error:
        raise argparse.ArgumentTypeError(f"{error.message}; choose from {', '.join(FAMILIES)}") from None


def add_step_options(parser: argparse.ArgumentParser) -> None:
    meaning = f"use only these families of steps, out of {', '.join(FAMILIES)}"
    parser.add_argument("--families", metavar="A,B", type=_families, default=FAMILIES, help=meaning)
    meaning = "a file, or a folder of files, whose code fills dead blocks; may be repeated"
    parser.add_argument("--donor", metavar="PATH", action="append", default=[], help=meaning)


def find_donors(args: argparse.Namespace, skipping: str | None = None) -> list[str]:
    paths = find_files(args.donor, skipping=skipping)
    if args.donor and not paths:
        raise UsageError(f"there is no module to donate in {', '.join(args.donor)}")
    return paths


def load_donors(paths: list[str], *, lazy: bool = False) -> list[Module]:
    members = [each for path in paths for each in modules_in(*read_input(path))]
    return [files.loads(each.data, lazy=lazy, name=each.path) for each in members]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    add_output(parser)
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="the same seed gives the same variant")
    parser.add_argument("--steps", metavar="N", type=count, default=200, help="how many steps to apply (default: 200)")
    add_step_options(parser)
    parser.add_argument("--log", metavar="LOG", help="write the steps as JSON, for replay and shrink")


def run(args: argparse.Namespace) -> int:
    paths = find_donors(args)
    edit, donors = Edit(args, paths), load_donors(paths, lazy=True)
    if args.log:
        edit.outputs.claim(args.log, "the log")
    logs: list[Steps] = []

    def change(module: Module) -> None:
        logs.append(tuple(fuzz(module, args.seed, args.steps, families=args.families, donors=donors)))
        if len(logs[-1]) < args.steps:
            warn(f"{module.name}: only {len(logs[-1])} of {args.steps} steps found anything to change")

    edit.run(change, args.log and (args.log, lambda: Log.of_modules(digest(edit.data), logs, args.seed).dumps()))
    return 0
