"""Where the commands that draw graphs write."""

from __future__ import annotations

import argparse
import os

from .common import UsageError
from .outputs import Outputs

_PICTURE_SUFFIXES = (".svg", ".png", ".pdf")


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="OUT", default="-", help="the DOT file (default: standard output)")


def write_graph(text: str, inputs: list[str], output: str) -> None:
    suffix = os.path.splitext(output)[1].lower()
    if suffix in _PICTURE_SUFFIXES:
        raise UsageError(f"this command writes DOT; for a picture, pipe it to: dot -T{suffix[1:]} -o {output}")
    with Outputs(inputs) as outputs:
        if len(inputs) == 1:
            output = outputs.claim_for(inputs[0], output, ".dot")
        else:  # There is no one name to take in a folder.
            outputs.claim(output, "the output")
        outputs.write(output, text.encode())
