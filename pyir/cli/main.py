"""Finds the subcommand, runs it, and turns what goes wrong into a message and an exit code."""

from __future__ import annotations

import argparse
import sys
import warnings
from functools import partial
from importlib import import_module
from typing import NoReturn

from .. import __version__
from ..errors import Error, InputWarning
from ..writing import blaming
from .common import UsageError, describe, report
from .process import leave_process, prepare_process

# The command, its file, and its line in `pyir --help`.
COMMANDS = {
    "dis": ("dis", "print a module as text"),
    "as": ("assemble", "write a module as bitcode"),
    "convert": ("convert", "move a module to another LLVM release's dialect"),
    "link": ("link", "link modules and archives into one module"),
    "verify": ("verify", "check that modules are valid"),
    "info": ("info", "show producer, target, counts and largest functions"),
    "nm": ("nm", "list symbols"),
    "cfg": ("cfg", "draw control-flow graphs as DOT"),
    "callgraph": ("callgraph", "draw the call graph as DOT"),
    "dump": ("dump", "show the blocks and records of bitcode"),
    "extract": ("extract", "write out the modules in a container"),
    "slice": ("slice", "keep or delete some functions and variables"),
    "opt": ("opt", "run a pipeline of passes"),
    "rewrite": ("rewrite", "rename symbols in modules, objects and archives"),
    "bcinfo": ("bcinfo", "show RenderScript metadata"),
    "raise": ("level_raise", "raise byte arithmetic to typed access"),
    "structs": ("structs", "report, pack, shuffle or trim struct layouts"),
    "reduce": ("reduce", "cut a module down to what a test needs"),
    "fuzz": ("fuzz", "make a variant that must behave the same"),
    "replay": ("replay", "make a variant again from its log"),
    "shrink": ("shrink", "cut a log down to the steps that matter"),
    "seed": ("seed", "write a small program that checks itself"),
    "hunt": ("hunt", "fuzz a compiler until a variant misbehaves"),
}
# Without a width, argparse imports `shutil` and three compressors on every run to ask for the terminal's.
_FORMATTER = partial(argparse.RawDescriptionHelpFormatter, width=78)
_OUTPUT_OPTIONS = ("output", "log", "emit_header", "emit_syms")
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # What a shell reports for SIGINT and SIGPIPE.


def _top_level(arguments: list[str]) -> NoReturn:
    """Answers whatever does not begin with a command."""
    from .._fast.build import COMPILED

    listing = "\n".join(f"  {name:10} {summary}" for name, (_, summary) in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="pyir",
        description=f"LLVM IR tools that need no LLVM.\n\ncommands:\n{listing}",
        epilog="example:\n  pyir rewrite app.bc -m renames.yaml -o app.ll\n\n'pyir COMMAND --help' explains a command.",
        formatter_class=_FORMATTER,
    )
    build = "compiled" if COMPILED else "uncompiled"
    parser.add_argument("--version", action="version", version=f"pyir {__version__} ({build})")
    parser.add_argument("command", metavar="COMMAND", choices=COMMANDS, help=argparse.SUPPRESS)
    parser.usage = "pyir [--version] COMMAND ..."
    parser.parse_args(arguments[:1])
    parser.error("the command must come first")


def _parse(parser: argparse.ArgumentParser, arguments: list[str], trailing: str | None) -> argparse.Namespace:
    """`trailing` names the outside command that some of ours take after `--`."""
    if trailing is None:
        # Files may stand on both sides of an option. That way of parsing is slower, and loses a `--`.
        args, rest = parser.parse_known_args(arguments)
        if rest:
            args = parser.parse_args(arguments) if "--" in arguments else parser.parse_intermixed_args(arguments)
        return args
    parser.usage = f"{parser.format_usage().removeprefix('usage: ').rstrip()} -- {trailing}..."
    split = arguments.index("--") if "--" in arguments else len(arguments)
    args, unknown = parser.parse_known_intermixed_args(arguments[:split])
    args.trailing = arguments[split + 1 :]
    faults = [f"unrecognized arguments: {' '.join(unknown)}"] * bool(unknown)
    if faults := faults + [f"give the {trailing} to run after --"] * (not args.trailing):
        parser.error("; ".join(faults))
    return args


def _dispatch(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in COMMANDS:
        _top_level(arguments)
    command = import_module(f".{COMMANDS[arguments[0]][0]}", __package__)
    parser = argparse.ArgumentParser(
        prog=f"pyir {arguments[0]}", description=command.__doc__, formatter_class=_FORMATTER
    )
    command.add_arguments(parser)
    try:
        args = _parse(parser, arguments[1:], getattr(command, "TRAILING", None))
        if "" in (getattr(args, name, None) for name in _OUTPUT_OPTIONS):  # What an unset variable of a shell gives.
            raise UsageError("the name of an output is empty")
        status: int = command.run(args)
    except UsageError as error:
        parser.error(str(error))
    return status


def main(arguments: list[str] | None = None) -> int:
    """Runs a command line. The result is 0 for success, 1 for bad input and 2 for bad usage."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", InputWarning)
        warnings.showwarning = lambda message, *_, **__: report(f"warning: {message}")
        try:
            try:
                return _dispatch(sys.argv[1:] if arguments is None else arguments)
            finally:
                with blaming("<stdout>"):
                    sys.stdout.flush()
        except SystemExit as request:
            if not isinstance(request.code, int | None):  # A user's pass gave up with a message.
                report(str(request.code))
                return 1
            return request.code or 0
        except KeyboardInterrupt:
            return _INTERRUPTED
        except BrokenPipeError:
            return _PIPE_CLOSED
        except (Error, OSError, MemoryError) as error:
            report(describe(error))
            return 1


def run_and_exit() -> NoReturn:
    """The entry point."""
    prepare_process()
    status = main()
    # A user's pass may have left files to flush, and either it or `multiprocessing` exit handlers.
    has_users_pass = sys.argv[1:2] == ["opt"] and any(":" in argument for argument in sys.argv[2:])
    leave_process(status, orderly=has_users_pass or "multiprocessing" in sys.modules)
