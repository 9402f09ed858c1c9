"""Checks that modules are valid, as LLVM's verifier does. Valid ones print nothing.

examples:
  pyir verify app.bc
  pyir verify build/ -j 4 --json
"""

from __future__ import annotations

import argparse
from functools import partial
from typing import TYPE_CHECKING

from .. import files
from ..analysis.verify import verify
from .batch import Report, add_inputs, run_batch
from .common import UsageError, read_input

if TYPE_CHECKING:
    from ..analysis.verify import Diagnostic

_FORMAT_VERSION = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    meaning = "faults to show for each module; 0 is all (default: 20)"
    parser.add_argument("--max-errors", metavar="N", type=int, default=20, help=meaning)
    parser.add_argument("--json", action="store_true", help="write one JSON object for each module")


def _as_json(fault: Diagnostic) -> dict[str, object]:
    return {
        "message": fault.message,
        "function": None if fault.function is None else fault.function.name,
        "excerpt": fault.excerpt,
        "is_debug_info": fault.is_debug_info,
    }


def _verify(limit: int, as_json: bool, path: str) -> Report:
    data, name = read_input(path)
    output, failed = "", False
    messages: list[str] = []
    for module in files.loads_all(data, name=name):
        faults = verify(module)
        shown = faults[: limit or None]
        failed = failed or bool(faults)
        if as_json:
            import json

            head = {"format_version": _FORMAT_VERSION, "path": module.name, "valid": not faults}
            output += json.dumps({**head, "fault_count": len(faults), "faults": [*map(_as_json, shown)]}) + "\n"
        else:
            messages.extend(map(str, shown))
            if len(shown) < len(faults):
                messages.append(f"{module.name}: note: {len(faults) - len(shown)} more; --max-errors 0 shows all")
    return Report(output, tuple(messages), failed)


def run(args: argparse.Namespace) -> int:
    if args.max_errors < 0:
        raise UsageError("--max-errors takes a number of faults, or 0 for all")
    return run_batch(args, partial(_verify, args.max_errors, args.json))
