"""Shows what RenderScript scripts export, as Android's bcinfo does.

examples:
  pyir bcinfo app.apk
  pyir bcinfo res/raw/*.bc --json
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from functools import partial

from .. import containers, files
from ..errors import Error
from ..tools.renderscript import PRECISIONS, Script, extract
from ..tools.renderscript.model import bit_names
from .batch import Report, add_inputs, run_batch
from .common import describe, read_input


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each script")
    parser.add_argument("--precision", choices=PRECISIONS, help="override the pragmas, as debug.rs.precision does")


def _signature(signature: int, input_count: int) -> str:
    bits = ", ".join(bit_names(signature)) or "none"
    return f"signature {signature:#04x} ({bits}), {input_count} input{'s' * (input_count != 1)}"


def _reductions(script: Script) -> Iterator[str]:
    for each in script.reductions:
        roles = ("initializer", "accumulator", "combiner", "outconverter", "halter")
        functions = ", ".join(f"{role} {getattr(each, role)}" for role in roles if getattr(each, role))
        yield f"{each.name}: {functions}; {each.accumulator_size} bytes; {_signature(each.signature, each.input_count)}"


def describe_script(script: Script, path: str) -> Iterator[str]:
    yield path
    facts = {
        "target API": script.target_api,
        "compiler version": script.compiler_version,
        "optimization level": script.optimization_level,
        "float precision": script.float_precision,
        "threadable": "yes" if script.threadable else "no",
        "debug info": "yes" if script.has_debug_info else "no",
        "build checksum": script.build_checksum or "none",
        "object slots": ", ".join(map(str, script.object_slots)) or "none",
    }
    yield from (f"  {label}: {value}" for label, value in facts.items())
    lists = {
        "pragmas": [f"{key}: {value}" if value else key for key, value in script.pragmas],
        "variables": [f"{each.name}: {each.type}" if each.type else each.name for each in script.variables],
        "functions": list(script.functions),
        "kernels": [f"{each.name}: {_signature(each.signature, each.input_count)}" for each in script.kernels],
        "reductions": list(_reductions(script)),
        "types": [
            f"{each.name} {{{', '.join(f'{field.name}: {field.type}' for field in each.fields)}}}"
            for each in script.types
        ],
    }
    for label, entries in lists.items():
        yield f"  {label}:" if entries else f"  {label}: none"
        yield from (f"    {entry}" for entry in entries)


def _visible(line: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


def _report(as_json: bool, precision: str | None, path: str) -> Report:
    """One bad script does not hide the others in its package."""
    data, name = read_input(path)
    members = [containers.Member("", data, True, name)]
    if files.is_bitcode(data) or containers.is_container(data):
        members = list(containers.find_modules(data, path=name))
    lines, errors = [], []
    for member in members:
        try:
            script = extract(member.data, precision=precision, name=member.path)
        except Error as error:
            errors.append(describe(error, member.path))
            continue
        if as_json:
            lines.append(json.dumps({"path": name, **script.to_json(), "member": member.name}))
        else:
            lines += map(_visible, describe_script(script, member.path))
    return Report("".join(f"{line}\n" for line in lines), tuple(errors), bool(errors))


def run(args: argparse.Namespace) -> int:
    return run_batch(args, partial(_report, args.json, args.precision))
