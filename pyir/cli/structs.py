"""Reports each struct's layout and whether it is safe to change, or changes it across the whole program.

examples:
  pyir structs app.bc
  pyir structs app.bc --pack --drop-dead -o packed.bc
  pyir structs app.bc --map struct.node=2,0,-1,1 -o changed.bc
"""

from __future__ import annotations

import argparse
import json

from ..errors import ParseError
from ..tools import mutate_structs as tool
from .common import UsageError, add_input, load_input, report, save_output, write_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    meaning = "for the changed module: a .ll file gets text and any other bitcode (default: text on standard output)"
    parser.add_argument("-o", "--output", metavar="OUT", help=meaning)
    order = parser.add_mutually_exclusive_group()
    order.add_argument("--pack", action="store_true", help="order fields for the least padding")
    order.add_argument("--shuffle", metavar="SEED", type=int, help="order fields at random")
    parser.add_argument("--drop-dead", action="store_true", help="delete the fields that are never read")
    meaning = "give each field of one struct its new slot, where -1 deletes; may be repeated"
    parser.add_argument("--map", metavar="NAME=SLOTS", action="append", default=[], help=meaning)
    parser.add_argument("--plan", metavar="YAML", help="a file of such maps")
    meaning = "nothing outside uses the exported symbols (implied if the module defines main)"
    parser.add_argument("--whole-program", action="store_true", help=meaning)
    parser.add_argument("--json", action="store_true", help="report as JSON")
    parser.add_argument("-q", "--quiet", action="store_true", help="do not list the structs changed and skipped")


def _policy(args: argparse.Namespace) -> tool.Policy | None:
    order = tool.pack if args.pack else None if args.shuffle is None else tool.shuffle(args.shuffle)
    if not args.drop_dead:
        return order
    return tool.drop_dead_then(order) if order else tool.drop_dead


def _plan(args: argparse.Namespace) -> dict[str, list[int]] | None:
    if args.plan is None and not args.map:
        return None
    plan = {} if args.plan is None else tool.read_plan(args.plan)
    for text in args.map:
        try:
            name, slots = tool.parse_map(text)
        except ParseError as error:
            raise UsageError(error.message) from None
        if plan.setdefault(name, slots) != slots:
            raise UsageError(f"'{name}' is given two different maps")
    return plan


def _print(text: str) -> None:
    write_output("-", text.encode())


def run(args: argparse.Namespace) -> int:
    policy, plan = _policy(args), _plan(args)
    changes = policy is not None or plan is not None
    if policy is not None and plan is not None:
        raise UsageError("--map and --plan change exactly the structs named, so they go with no other policy")
    if args.output is not None and not changes:
        raise UsageError("-o needs a policy: --pack, --drop-dead, --shuffle, --map or --plan")
    if changes and args.json and args.output in (None, "-"):
        raise UsageError("with --json the changed module needs a file: give -o OUT")
    module = load_input(args.input)
    if not changes:
        structs = tool.describe_structs(module, whole_program=args.whole_program)
        _print(
            json.dumps(tool.report_as_json(structs, module.name)) + "\n" if args.json else tool.format_report(structs)
        )
        return 0
    if policy is not None:
        outcome = tool.apply_policy(module, policy, whole_program=args.whole_program)
    else:
        outcome = tool.apply_plan(module, plan or {}, whole_program=args.whole_program)
    save_output(module, args.output or "-")
    if args.json:
        _print(json.dumps(tool.report_as_json(outcome.structs, module.name, outcome)) + "\n")
    elif not args.quiet:
        report(tool.format_outcome(outcome))
    return 0
