"""Each way to make a module smaller, in the order in which they are tried: those that take most away come first."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ..ir import Module
from . import code, control, details, folding, inlining, metadata, operands, signatures, symbols
from .parts import Edit, definitions


def _make_edits(_: Module, edits: list[Edit]) -> None:
    for edit in edits:
        edit()


class Pass(NamedTuple):
    """`find` lists parts of a module, always in one order, and `apply` removes or simplifies any run of them.

    A result that is invalid is never tested, but it wastes the attempt on the whole run.
    """

    name: str
    find: Callable[[Module], list[Any]]
    apply: Callable[[Module, list[Any]], None] = _make_edits
    is_lazy: bool = False  # It has no need to read all bodies.


_UNUSED = Pass("unused globals", symbols.unused, symbols.drop)
_DEBUG_INFO = Pass("debug info", metadata.debug_info)
_PARAMETERS = Pass("parameters", signatures.unused_parameters, signatures.drop_parameters)

# One attempt at each of these now and then makes all later tests of a large module quicker.
SWEEPS = (_UNUSED, _DEBUG_INFO, Pass("debug lists", metadata.unit_lists))
PASSES = (
    Pass("functions", definitions, symbols.drop, is_lazy=True),
    *SWEEPS,
    Pass("unused globals", symbols.unreached, symbols.drop),
    Pass("bodies", control.bodies, control.empty_bodies),
    Pass("initializers", symbols.initialized, symbols.drop),
    Pass("allocas", code.promotable),  # Early, before arguments have taken their place.
    Pass("blocks", control.blocks, control.remove_blocks),
    Pass("dead code", code.dead, code.replace_by_arguments),
    Pass("instructions", code.kinds, code.remove_kinds),
    Pass("instructions", code.removable, code.replace_by_arguments),
    Pass("branches", control.edges, control.remove_edges),
    Pass("jumps", control.joinable, control.join_blocks),
    _UNUSED,
    _PARAMETERS,
    Pass("named metadata", metadata.named),
    Pass("attachments", metadata.attachments),
    Pass("debug records", metadata.records, metadata.remove_records),
    Pass("header", details.header),
    Pass("attributes", details.attributes),
    Pass("linkage", details.symbol_properties),
    Pass("flags", details.flags),
    Pass("constants", folding.constant_arguments),
    Pass("constants", folding.constants),
    Pass("instructions", code.repeated),
    Pass("instructions", code.bypassable),
    Pass("instructions", code.still_used, code.replace_by_zeros),
    Pass("calls", inlining.inlinable),
    Pass("branches", control.forks, control.flatten_forks),
    Pass("functions", definitions, symbols.drop),  # An unread body may hide that it takes the address of a block.
    Pass("aliases", symbols.aliases),
    Pass("initializers", symbols.list_entries, symbols.remove_list_entries),
    Pass("initializers", symbols.elements),
    Pass("returns", signatures.early_returns, signatures.return_early),
    Pass("returns", signatures.results),
    Pass("operands", operands.addresses, operands.replace_by_arguments),
    Pass("operands", operands.to_zero),
    Pass("operands", operands.to_one),
    Pass("idioms", folding.idioms),
    Pass("parameters", signatures.twins),
    _PARAMETERS,
    Pass("calls", signatures.call_extras),
    Pass("debug info", metadata.subprograms),
    Pass("debug info", metadata.scopes),
    Pass("debug info", metadata.fields),
    Pass("debug info", metadata.locations),
    Pass("metadata", metadata.list_elements, metadata.remove_list_elements),
    Pass("target features", details.target_features),
    Pass("module asm", details.assembly_lines, details.remove_assembly_lines),
    Pass("types", details.types),
    Pass("names", details.names),
)
