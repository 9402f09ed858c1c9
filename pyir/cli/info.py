"""Shows a module's producer, target, counts and largest functions.

examples:
  pyir info app.bc
  pyir info build/ --json
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from functools import partial
from typing import Any

from .. import files
from ..demangling import demangle
from ..errors import printable
from ..ir import MDTuple, Module
from .batch import Report, add_inputs, is_batch, run_batch
from .common import UsageError, read_input
from .lookup import add_demangle, check_demangle

_FORMAT_VERSION = 1
_OPCODES_SHOWN = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument("--top", metavar="N", type=int, default=10, help="largest functions to list (default: 10)")
    add_demangle(parser)
    parser.add_argument("--json", action="store_true", help="write one JSON object for each module")


def _summarise(module: Module, top: int, demangled: bool) -> dict[str, Any]:
    opcodes: Counter[str] = Counter()
    bodies: list[dict[str, Any]] = []
    for function in module.functions:
        if not function.is_declaration:
            used = [instruction.opcode for instruction in function.instructions]
            opcodes.update(used)
            bodies.append({"name": function.name, "blocks": len(function.blocks), "instructions": len(used)})
    largest = sorted(bodies, key=lambda body: -body["instructions"])[:top]
    if demangled:
        largest = [{**body, "demangled": demangle(body["name"])} for body in largest]
    idents = [
        each for node in module.named_metadata.get("llvm.ident", ()) if isinstance(node, MDTuple) for each in node
    ]
    return {
        "format_version": _FORMAT_VERSION,
        "path": module.name,
        "producer": module.producer,
        "compilers": list(dict.fromkeys(each for each in idents if isinstance(each, str))),
        "dialect": module.dialect,
        "typed_pointers": module.typed_pointers,
        "source_filename": module.source_filename,
        "triple": module.triple,
        "data_layout": str(module.data_layout),
        "has_debug_info": bool(module.named_metadata.get("llvm.dbg.cu")),
        "counts": {
            "functions": len(bodies),
            "declarations": len(module.functions) - len(bodies),
            "variables": len(module.variables),
            "aliases": len(module.aliases),
            "ifuncs": len(module.ifuncs),
            "comdats": len(module.comdats),
            "structs": len(list(module.types)),
            "blocks": sum(body["blocks"] for body in bodies),
            "instructions": sum(opcodes.values()),
        },
        "opcodes": {str(opcode): count for opcode, count in opcodes.most_common()},
        "largest_functions": largest,
    }


def _as_text(summary: dict[str, Any]) -> str:
    commonest = list(summary["opcodes"].items())[:_OPCODES_SHOWN]
    rows = {
        "producer": summary["producer"],
        "compiler": "; ".join(summary["compilers"]),
        "dialect": f"LLVM {summary['dialect']}, {'typed' if summary['typed_pointers'] else 'opaque'} pointers",
        "source": summary["source_filename"],
        "target": summary["triple"],
        "data layout": summary["data_layout"],
        "debug info": "yes" if summary["has_debug_info"] else "no",
        **{name: f"{count:,}" for name, count in summary["counts"].items() if count or name == "functions"},
        "commonest": ", ".join(f"{opcode} {count:,}" for opcode, count in commonest),
    }
    lines = [summary["path"], *(f"  {name:14}{value}" for name, value in rows.items() if value)]
    if summary["largest_functions"]:
        lines += ["", "  instructions  blocks  function"]
        for body in summary["largest_functions"]:
            shown = body.get("demangled", body["name"]) or "(unnamed)"
            lines.append(f"  {body['instructions']:12,}  {body['blocks']:6,}  {shown}")
    return "".join(f"{printable(line)}\n" for line in lines)


def _describe(top: int, demangled: bool, as_json: bool, ending: str, path: str) -> Report:
    data, name = read_input(path)
    summaries = [_summarise(module, top, demangled) for module in files.loads_all(data, name=name)]
    if as_json:
        return Report("".join(json.dumps(summary) + "\n" for summary in summaries))
    return Report("\n".join(map(_as_text, summaries)) + ending)


def run(args: argparse.Namespace) -> int:
    if args.top < 0:
        raise UsageError("--top takes a number of functions")
    check_demangle(args)
    return run_batch(args, partial(_describe, args.top, args.demangle, args.json, "\n" * is_batch(args)))
