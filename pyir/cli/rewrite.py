"""Renames symbols in a module, an object or an archive. Maps apply first, then redefinitions, then the prefix.

examples:
  pyir rewrite app.bc -m renames.yaml -o app.ll
  pyir rewrite libfoo.a --prefix-symbols v1_ --defined-only -o libfoo_v1.a
"""

from __future__ import annotations

import argparse

from .. import containers, files
from ..errors import printable
from ..tools.rewrite_symbols import Descriptor, Prefix, read_map, read_redefinitions, rewrite_bytes
from ..tools.rewrite_symbols.inputs import format_for
from .common import UsageError, add_input, read_input, write_output


def _pair(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    if not old or not new:
        raise argparse.ArgumentTypeError(f"expected OLD=NEW, not {text!r}")
    return old, new


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    add = parser.add_argument
    meaning = "rewrite maps, as opt takes them, applied in order"
    add("-m", "--map", dest="maps", metavar="MAP", nargs="+", action="extend", default=[], help=meaning)
    add(
        "-rewrite-map-file",
        "--rewrite-map-file",
        dest="maps",
        metavar="MAP",
        action="append",
        help="opt's spelling of -m",
    )
    add("--redefine-sym", metavar="OLD=NEW", type=_pair, action="append", default=[], help="rename one symbol")
    add("--redefine-syms", metavar="FILE", action="append", default=[], help="rename by a file of 'OLD NEW' lines")
    add("--prefix-symbols", metavar="PREFIX", help="put PREFIX before every name")
    add("--defined-only", action="store_true", help="rename only what the input defines")
    add("--dry-run", action="store_true", help="list the renames and write nothing")
    meaning = "a .ll file gets text, any other bitcode or the input's container, and - the input's format"
    add("-o", "--output", metavar="OUT", help=meaning)


def _descriptors(args: argparse.Namespace) -> list[Descriptor]:
    descriptors = [descriptor for path in args.maps for descriptor in read_map(path)]
    if args.redefine_sym or args.redefine_syms:
        descriptors.append(read_redefinitions(args.redefine_syms, args.redefine_sym))
    if args.prefix_symbols:
        descriptors.append(Prefix(args.prefix_symbols))
    return descriptors


def run(args: argparse.Namespace) -> int:
    if not (args.maps or args.redefine_sym or args.redefine_syms or args.prefix_symbols):
        raise UsageError("nothing to rename: give -m, --redefine-sym, --redefine-syms or --prefix-symbols")
    if args.output is None and not args.dry_run:
        raise UsageError("give -o OUT, or --dry-run")
    descriptors = _descriptors(args)
    data, name = read_input(args.input)
    format = None if args.output in (None, "-") else format_for(args.output, data)
    output, result = rewrite_bytes(data, descriptors, name=name, format=format, defined_only=args.defined_only)
    if args.dry_run:
        for kind, old, new, merged in result.renamed:
            print(f"{kind} {printable(old)} -> {printable(new)}{' (merged)' * merged}")
    else:
        write_output(args.output, output, binary=files.is_bitcode(output) or containers.is_container(output))
    return 0
