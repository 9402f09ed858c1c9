"""Writes the call graph as DOT, for Graphviz to draw.

examples:
  pyir callgraph app.bc | dot -Tsvg -o calls.svg
  pyir callgraph app.bc -f main --depth 2 -o calls.dot
  pyir callgraph *.bc libfoo.a -C -f 'Shape::area'
"""

from __future__ import annotations

import argparse

from ..analysis import CallGraph
from .common import UsageError, add_linked_inputs, load_linked
from .lookup import add_demangle, check_demangle, find_functions
from .pictures import add_output, write_graph


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_linked_inputs(parser)
    meaning = "draw only this function and what it calls; may be repeated"
    parser.add_argument("-f", "--function", metavar="NAME", action="append", default=[], help=meaning)
    parser.add_argument("--depth", metavar="N", type=int, help="with -f, follow at most N calls")
    parser.add_argument("--intrinsics", action="store_true", help="draw llvm.* functions too")
    add_demangle(parser, "show demangled names, and accept them for -f")
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    if args.depth is not None and (args.depth < 0 or not args.function):
        raise UsageError("--depth takes a number of calls, counted from the functions that -f names")
    check_demangle(args)
    module = load_linked(args.inputs)
    roots = [each for matches in find_functions(module, args.function, demangle=args.demangle) for each in matches]
    text = CallGraph(module).to_dot(*roots, depth=args.depth, intrinsics=args.intrinsics, demangle=args.demangle)
    write_graph(text, args.inputs, args.output)
    return 0
