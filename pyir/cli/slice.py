"""Keeps some functions and variables of a module, and declares what they use, as llvm-extract does.

examples:
  pyir slice app.bc -f parse lex -o parser.bc
  pyir slice app.bc -f main --recursive -o needed.bc
  pyir slice app.bc --rfunc '^test_' --delete -o shipped.bc
"""

from __future__ import annotations

import argparse
import re

from ..ir import FunctionType, GlobalValue, Module
from ..transform.slicing import slice_module
from ..transform.slicing.names import find_definitions
from .common import UsageError, add_linked_inputs
from .editing import LinkedEdit
from .lookup import add_demangle, check_demangle, find_functions

_KINDS = {  # The options that take names, and the one that takes a pattern.
    "function": (("-f", "--function", "--func"), "--rfunc"),
    "variable": (("-g", "--variable", "--glob"), "--rglob"),
    "alias": (("-a", "--alias"), "--ralias"),
}


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except (re.error, OverflowError, RecursionError) as error:
        raise argparse.ArgumentTypeError(f"'{text}' is not a regular expression: {error}") from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_linked_inputs(parser)
    add("-o", "--output", metavar="OUT", help="text if .ll, else bitcode (default: text on standard output)")
    for kind, (by_name, by_pattern) in _KINDS.items():
        add(*by_name, dest=kind, metavar="NAME", nargs="+", action="extend", default=[], help=f"each {kind} to keep")
        meaning = f"keep each {kind} whose name has a match; may be repeated"
        add(by_pattern, dest=kind, metavar="REGEX", type=_pattern, action="append", help=meaning)
    add("-r", "--recursive", action="store_true", help="also keep all that they need in order to run")
    add("--callees", action="store_true", help="also keep the functions that they reach by direct calls")
    add("--keep-const-init", action="store_true", help="keep the initialisers of the constants that are used")
    add("--delete", action="store_true", help="keep the rest of the module instead")
    add_demangle(parser, "accept demangled names for -f")


def _named(module: Module, args: argparse.Namespace) -> list[GlobalValue]:
    callable = [symbol for symbol in module.globals if isinstance(symbol.value_type, FunctionType)]
    functions = list(args.function)
    if args.demangle:
        names = [each for each in functions if isinstance(each, str) and module.get(each) is None]
        functions = [each for each in functions if each not in names]
        for matches in find_functions(module, names, demangle=True):
            functions += [each for each in matches if not each.is_declaration] or matches
    return [
        *find_definitions(module, functions, callable, "function"),
        *find_definitions(module, args.variable, module.variables, "variable"),
        *find_definitions(module, args.alias, module.aliases, "alias"),
    ]


def run(args: argparse.Namespace) -> int:
    if not any(getattr(args, kind) for kind in _KINDS):
        raise UsageError("name something to keep, such as -f main")
    check_demangle(args)
    options = {name: getattr(args, name) for name in ("recursive", "callees", "delete")}
    LinkedEdit(args, lazy=True).run(
        lambda module: slice_module(module, _named(module, args), keep_constants=args.keep_const_init, **options)
    )
    return 0
