"""Lists symbols as llvm-nm does, without loading function bodies.

examples:
  pyir nm --defined-only --extern-only libfoo.a
  pyir nm -C app.bc
  pyir nm --json app.bc
"""

from __future__ import annotations

import argparse
import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from .. import containers, files
from ..bitcode import patch
from ..containers.formats import Format, identify
from ..demangling import demangle
from ..errors import Refusal, warn
from .batch import Report, add_inputs, is_batch, run_batch
from .common import read_input
from .lookup import add_demangle, check_demangle

FORMAT_VERSION = 1

Symbol = patch.LinkerSymbol | containers.MachineSymbol

# Linkers can use the bitcode in these sections instead of the machine code, so llvm-nm lists that. Not so `.llvmbc`.
_LINKABLE_SECTION = r"(?:^|/)(?:\.llvm\.lto|__LLVM,__bitcode)(?:/\d+)?$"


class _Member(NamedTuple):
    entry: containers.Entry
    symbols: list[Symbol]
    is_macho: bool = False


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("-U", "--defined-only", action="store_true", help="only symbols that the file defines")
    which.add_argument("-u", "--undefined-only", action="store_true", help="only symbols that it needs from elsewhere")
    parser.add_argument("-g", "--extern-only", action="store_true", help="only symbols that other files can see")
    parser.add_argument("-p", "--no-sort", action="store_true", help="keep the file's order")
    parser.add_argument("-A", "--print-file-name", action="store_true", help="start each line with its file and member")
    add_demangle(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each input")


def _members(data: bytes, path: str) -> Iterator[_Member]:
    if not files.is_bitcode(data) and not containers.is_container(data):
        data = files.encode(files.loads(data, name=path), "bitcode")
    listed: list[tuple[containers.Entry, list[containers.Entry]]] = []
    for entry in containers.find_entries(data, path=path, payloads=False):
        if not entry.embedded:
            listed.append((entry, [entry] if entry.kind == "bitcode" else []))
        elif re.search(_LINKABLE_SECTION, entry.name):
            listed[-1][1].append(entry)
    for entry, bitcode in listed:
        if bitcode:
            yield _Member(entry, [row for each in bitcode for row in patch.linker_symbols(each.data, path=each.path)])
        elif entry.kind == "object":
            try:
                yield _Member(entry, list(containers.machine_symbols(entry)), identify(entry.data) is Format.MACHO)
            except Refusal as refusal:
                if not entry.name:
                    raise
                warn(f"{entry.path}: {refusal.message}")


def _select(symbols: list[Symbol], args: argparse.Namespace) -> list[Symbol]:
    unwanted = True if args.undefined_only else False if args.defined_only else None
    chosen = [each for each in symbols if each.defined is not unwanted and (each.external or not args.extern_only)]
    if not args.no_sort:
        chosen.sort(key=lambda symbol: (symbol.name.encode(errors="surrogateescape"), _value(symbol) or 0))
    return chosen


def _value(symbol: Symbol) -> int | None:
    if isinstance(symbol, containers.MachineSymbol) and symbol.defined and not symbol.stands_for:
        return symbol.value
    return None


def _line(symbol: Symbol, name: str) -> str:
    digits, value = symbol.address_bits // 4, _value(symbol)
    if isinstance(symbol, containers.MachineSymbol) and symbol.stands_for:
        return f"{' ' * digits} {symbol.letter} {name} (indirect for {symbol.stands_for})\n"
    address = f"{value:0{digits}x}" if value is not None else ("-" if symbol.defined else " ") * digits
    return f"{address} {symbol.letter} {name}\n"


def _as_json(symbol: Symbol, demangled: bool) -> dict[str, Any]:
    return {
        "name": symbol.name,
        **({"demangled": demangle(symbol.name)} if demangled else {}),
        "type": symbol.letter,
        "defined": symbol.defined,
        "external": symbol.external,
        "value": _value(symbol),
    }


def _text(members: list[_Member], path: str, is_fat: bool, args: argparse.Namespace) -> Iterator[str]:
    has_several_slices = is_fat and len({member.entry.slice for member in members}) > 1
    for entry, symbols, is_macho in members:
        name = entry.name.removeprefix(entry.slice).removeprefix("/") if is_fat else entry.name
        architecture = f"(for architecture {entry.slice})" if has_several_slices else ""
        start = ""
        if args.print_file_name:
            start = ":".join(filter(None, (architecture, path, name))) + ": "
        elif is_fat:
            yield f"\n{f'{path}({name})' if name else path}{architecture and ' '}{architecture}:\n"
        elif name or is_batch(args):
            yield f"\n{name or path}:\n"
        for symbol in symbols:
            shown = demangle(symbol.name) if args.demangle else symbol.name
            yield start + (f"{shown}\n" if is_macho and args.undefined_only else _line(symbol, shown))


def _list(args: argparse.Namespace, path: str) -> Report:
    data, name = read_input(path)
    listed = list(_members(data, name))
    members = [member._replace(symbols=_select(member.symbols, args)) for member in listed]
    if not members:
        warn(f"{name}: it holds neither bitcode nor machine code")
    elif [member.entry.name for member in listed] == [""] and not listed[0].symbols:
        warn(f"{name}: no symbols")
    if args.json:
        rows = [
            {"name": member.entry.name, "symbols": [_as_json(each, args.demangle) for each in member.symbols]}
            for member in members
        ]
        return Report(json.dumps({"format_version": FORMAT_VERSION, "path": name, "members": rows}) + "\n")
    return Report("".join(_text(members, name, identify(data) is Format.FAT, args)))


def run(args: argparse.Namespace) -> int:
    check_demangle(args)
    return run_batch(args, partial(_list, args))
