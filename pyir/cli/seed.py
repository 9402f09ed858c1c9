"""Writes a small program that checks its own results, for testing a compiler. It exits with 0 only if all are right.

examples:
  pyir seed 7 --llvm 19 -o seven.ll
  pyir seed 7 --with libm,half --without vectors,stack | lli-22
"""

from __future__ import annotations

import argparse

from .. import files
from ..spec.releases import DEFAULT, DIALECTS, NEWEST, OLDEST
from ..tools.synonyms.seeds import DEFAULT_FEATURES, FEATURES, make_program
from .outputs import Outputs


def _names(text: str) -> list[str]:
    for name in text.split(","):
        if name not in FEATURES:
            raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(FEATURES)}")
    return text.split(",")


def add_feature_options(parser: argparse.ArgumentParser) -> None:
    optional = [name for name in FEATURES if name not in DEFAULT_FEATURES]
    for option, meaning in (
        ("with", f"features that generated programs may also have: {', '.join(optional)}"),
        ("without", f"features that they must not have: {', '.join(DEFAULT_FEATURES)}"),
    ):
        parser.add_argument(
            f"--{option}",
            dest=f"{option}_features",
            metavar="A,B",
            type=_names,
            action="extend",
            default=[],
            help=meaning,
        )


def read_features(args: argparse.Namespace) -> list[str]:
    wanted = (*DEFAULT_FEATURES, *args.with_features)
    return [name for name in FEATURES if name in wanted and name not in args.without_features]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("seed", metavar="SEED", type=int, help="a number; the same one gives the same program")
    meaning = f"the release, from {OLDEST} to {NEWEST} (default: {DEFAULT})"
    parser.add_argument("--llvm", metavar="N", type=int, choices=DIALECTS, default=DEFAULT, help=meaning)
    add_feature_options(parser)
    meaning = "text if .ll, else bitcode (default: text on standard output)"
    parser.add_argument("-o", "--output", metavar="OUT", default="-", help=meaning)


def run(args: argparse.Namespace) -> int:
    outputs = Outputs([])
    outputs.claim(args.output, "the output")
    format = "text" if args.output == "-" else files.format_of(args.output)
    data = files.encode(make_program(args.seed, args.llvm, features=read_features(args)), format)
    with outputs:
        outputs.write(args.output, data, binary=format != "text")
    return 0
