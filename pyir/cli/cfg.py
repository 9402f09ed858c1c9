"""Writes control-flow graphs as DOT, for Graphviz to draw.

examples:
  pyir cfg app.bc -f main | dot -Tsvg -o main.svg
  pyir cfg app.bc -C -f 'Shape::area' -o area.dot
  pyir cfg app.bc --names-only -o app.dot
"""

from __future__ import annotations

import argparse

from ..analysis import ControlFlowGraph
from ..analysis.drawing import draw_flow
from ..errors import Error
from .common import add_input, load_input
from .lookup import add_demangle, check_demangle, find_functions
from .pictures import add_output, write_graph


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    meaning = "draw this function; may be repeated (default: all)"
    parser.add_argument("-f", "--function", metavar="NAME", action="append", default=[], help=meaning)
    parser.add_argument("--names-only", action="store_true", help="leave out the instructions")
    add_demangle(parser, "show demangled names, and accept them for -f")
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    check_demangle(args)
    module = load_input(args.input, lazy=bool(args.function))
    named = find_functions(module, args.function, demangle=args.demangle)
    for name, matches in zip(args.function, named):
        if all(function.is_declaration for function in matches):
            raise Error(f"@{name.removeprefix('@')} is only declared here, so it has no blocks", path=module.name)
    functions = dict.fromkeys(function for matches in named for function in matches) or module.functions
    graphs = (ControlFlowGraph(function) for function in functions if not function.is_declaration)
    text = draw_flow(module, graphs, names_only=args.names_only, demangle=args.demangle)
    write_graph(text, [args.input], args.output)
    return 0
