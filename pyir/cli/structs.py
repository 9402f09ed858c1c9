"""Reports each struct's layout and whether it is safe to change, or changes it across the whole program.

examples:
  pyir structs *.bc --sort waste
  pyir structs *.bc --suggest
  pyir structs app.bc --pack --drop-dead -o packed.bc
  pyir structs app.bc --map struct.node=2,0,-1,1 -o changed.bc
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable
from typing import Any

from ..editing import load_member, modules_in
from ..errors import ParseError, Refusal, printable
from ..ir import Module
from ..tools import mutate_structs as tool
from ..tools.mutate_structs.suggestions import suggestions_in
from ..tools.mutate_structs.survey import Survey
from .common import UsageError, add_linked_inputs, load_linked, read_input, report
from .editing import Edit, add_output, edit_inputs
from .outputs import is_stdout, print_result

_STRUCT_KEYS: dict[str, Callable[[tool.Struct], Any]] = {
    "waste": lambda each: (-each.padding, each.packed_size - each.size),
    "size": lambda each: -each.size,
    "name": lambda each: each.name.split(".", 1)[-1],
}
_SUGGESTION_KEYS: dict[str, Callable[[tool.Suggestion], Any]] = {
    "waste": lambda each: -each.saved,
    "size": lambda each: -each.size,
    "name": lambda each: each.name,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_linked_inputs(parser)
    add_output(parser)
    order = parser.add_mutually_exclusive_group()
    order.add_argument("--pack", action="store_true", help="order fields for the least padding")
    order.add_argument("--shuffle", metavar="SEED", type=int, help="order fields at random")
    parser.add_argument("--drop-dead", action="store_true", help="delete the fields that are never read")
    meaning = "give each field of one struct its new slot, where -1 deletes; may be repeated"
    parser.add_argument("--map", metavar="NAME=SLOTS", action="append", default=[], help=meaning)
    parser.add_argument("--plan", metavar="YAML", help="a file of such maps")
    meaning = "nothing outside uses the exported symbols (implied by a main that needs only standard libraries)"
    parser.add_argument("--whole-program", action="store_true", help=meaning)
    meaning = "print as source the order that makes each struct smallest, whether or not it is safe to change"
    parser.add_argument("--suggest", action="store_true", help=meaning)
    parser.add_argument("--sort", choices=_STRUCT_KEYS, help="order the report by bytes wasted, by size or by name")
    parser.add_argument("--all", action="store_true", help="also show the structs of the standard and system libraries")
    meaning = "a function that acts as malloc does; its size is the product of these arguments, counted from 0"
    parser.add_argument("--allocator", metavar="NAME[:SIZE_ARGUMENT...]", action="append", default=[], help=meaning)
    meaning = "a function that acts as free does; NAME:POINTER[:SIZE...] says which arguments those are"
    parser.add_argument("--deallocator", metavar="NAME", action="append", default=[], help=meaning)
    parser.add_argument("--json", action="store_true", help="report as JSON")
    parser.add_argument("-q", "--quiet", action="store_true", help="do not list the structs changed and skipped")


def _knowledge(args: argparse.Namespace) -> dict[str, Any]:
    """What the user vouches for."""
    return {"whole_program": args.whole_program, "allocators": args.allocator, "deallocators": args.deallocator}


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


def _check_scope(args: argparse.Namespace, modules: int) -> None:
    if args.whole_program and modules > 1:
        raise Refusal(
            f"--whole-program needs one module, but this file holds {modules}, which may use each other's symbols",
            path=args.inputs[0],
            note="link them into one first, with 'pyir link'",
        )


def _describe(args: argparse.Namespace) -> None:
    members = [] if args.inputs[1:] else modules_in(*read_input(args.inputs[0]))
    _check_scope(args, len(members))
    for module in [load_linked(args.inputs)] if args.inputs[1:] else map(load_member, members):
        survey = Survey(module, **_knowledge(args))
        structs, suggestions = survey.structs, suggestions_in(survey) if args.suggest else None
        if args.sort:
            structs = sorted(structs, key=_STRUCT_KEYS[args.sort])
            suggestions = suggestions and sorted(suggestions, key=_SUGGESTION_KEYS[args.sort])
        title = f"{'// ' * args.suggest}{printable(module.name)}:\n" * (len(members) > 1)
        if args.json:
            print_result(json.dumps(tool.report_as_json(structs, module.name, suggestions=suggestions)) + "\n")
        elif suggestions is not None:
            print_result(title + tool.format_suggestions(suggestions, standard=args.all))
        else:
            print_result(title + tool.format_report(structs, standard=args.all))


def _change(args: argparse.Namespace, policy: tool.Policy | None, plan: dict[str, list[int]]) -> None:
    edit = edit_inputs(args, [args.plan])
    modules = len(edit.members) if isinstance(edit, Edit) else 1
    _check_scope(args, modules)
    reports: list[str] = []
    unseen = set(plan)

    def change(module: Module) -> None:
        if policy is not None:
            outcome = tool.apply_policy(module, policy, **_knowledge(args))
        else:
            # Each module takes the maps of its own structs, and the last is left to complain of those that none had.
            is_last = len(reports) == modules - 1
            own = {name: slots for name, slots in plan.items() if name in module.types or (is_last and name in unseen)}
            unseen.difference_update(own)
            outcome = tool.apply_plan(module, own, **_knowledge(args))
        if args.json:
            reports.append(json.dumps(tool.report_as_json(outcome.structs, module.name, outcome)) + "\n")
        else:
            reports.append(f"{module.name}:\n" * (modules > 1) + tool.format_outcome(outcome, standard=args.all))

    edit.run(change)
    if args.json:
        print_result("".join(reports))
    elif not args.quiet:
        report("\n".join(reports))


def run(args: argparse.Namespace) -> int:
    policy, plan = _policy(args), _plan(args)
    changes = policy is not None or plan is not None
    if policy is not None and plan is not None:
        raise UsageError("--map and --plan change exactly the structs named, so they go with no other policy")
    if args.output is not None and not changes:
        raise UsageError("-o needs a policy: --pack, --drop-dead, --shuffle, --map or --plan")
    if changes and (args.suggest or args.sort):
        raise UsageError("--suggest and --sort are for the report, so they go with no policy")
    if changes and args.json and is_stdout(args.output or "-"):
        raise UsageError("with --json the changed module needs a file: give -o OUT")
    if changes:
        _change(args, policy, plan or {})
    else:
        _describe(args)
    return 0
