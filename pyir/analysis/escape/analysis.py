"""Runs the analysis."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..._fast.collector import collector_paused
from ...ir import Alloca, ArrayType, GetElementPtr, Module, StructType
from ...limits import MAX_STRUCT_NESTING
from ..aggregates import innermost_element, is_union
from .alignment import Alignments
from .allocators import named_behaviours
from .bodies import Bodies
from .calls import Calls
from .facts import LayoutFacts, Reason
from .families import Families
from .graph import Graph
from .placement import judge_placements
from .pools import Pools
from .program import Program
from .returns import follow_returns, judge_returns
from .shapes import Shapes
from .vtables import Vtables

_TOO_DEEP = f"is in a type that is nested more than {MAX_STRUCT_NESTING} deep"


def analyse_layouts(
    module: Module, *, whole_program: bool = False, allocators: Iterable[str] = (), deallocators: Iterable[str] = ()
) -> LayoutFacts:
    """A module is the whole program in any case if it defines `main` and needs only the standard libraries."""
    module.materialize()
    with collector_paused():
        facts = LayoutFacts(Shapes(module))
        program = Program(module, facts.shapes, whole_program, named_behaviours(module, allocators, deallocators))
        bodies = Bodies(Graph(facts), program)
        calls = Calls(bodies)
        bodies.symbols.find_classes(module)
        vtables, families = Vtables(bodies, list(module.variables)), Families(bodies.graph, bodies.uses)
        facts.sites = _first_uses(module, program)
        _freeze_by_declaration(module, facts)
        for symbol in module.globals:
            bodies.symbols.read(symbol)
        for function in program.bodies:
            if function not in program.helpers or program.calls_to(function) is None:
                calls.read_function(function)
        while vtables.follow() or families.follow():
            pass
        bodies.offsets.settle(
            lambda: vtables.follow() or families.follow() or calls.indirect.follow() or vtables.rejoin()
        )
        pools = Pools(bodies.graph, vtables.builders)
        families.judge(vtables.judge(), pools.judge())
        judge_placements(bodies, pools)
        bodies.overruns.judge()
        bodies.uses.judge()
        follow_returns(bodies)
        bodies.demands.settle()
        judge_returns(bodies)
        families.freeze()
        calls.causes.reword()
        alignments = Alignments(module, program, facts)
        alignments.keep_needed()
        facts.freeze_with_holders(module, alignments.over_aligned())
        for type in facts.shapes.too_deep():
            facts.freeze(type, Reason(_TOO_DEEP, facts.sites.get(innermost_element(type))))
    return facts


def _first_uses(module: Module, program: Program) -> dict[StructType, Any]:
    """Best, a GEP into each struct."""
    geps: dict[Any, Any] = {}
    objects: dict[Any, Any] = {}
    for each in program.all_of(GetElementPtr):
        geps.setdefault(each.source_type, each)
    for each in program.all_of(Alloca):
        objects.setdefault(each.allocated_type, each)
    for variable in module.variables:
        objects.setdefault(variable.value_type, variable)
    found: dict[Any, Any] = {}
    for type, site in (*geps.items(), *objects.items()):
        found.setdefault(innermost_element(type), site)
    pending = list(reversed(found.items()))
    while pending:
        type, site = pending.pop()
        for member in map(innermost_element, type.fields if isinstance(type, StructType) else ()):
            if member not in found:
                found[member] = site
                pending.append((member, site))
    return found


def _freeze_by_declaration(module: Module, facts: LayoutFacts) -> None:
    for struct in module.types:
        if struct.is_opaque:
            continue
        site = facts.sites.get(struct)
        last = struct.fields[-1] if struct.fields else None
        if not module.data_layout.is_sized(struct):
            facts.freeze(struct, Reason("has no fixed size", site))
        elif facts.shapes.is_too_deep(struct):
            facts.freeze(struct, Reason(_TOO_DEEP, site))
        elif is_union(struct):
            facts.frozen.setdefault(struct, []).insert(0, Reason("is a union", site))
            for field in struct.fields:
                facts.freeze(field, Reason(f"sits in the union %{struct.name}", site))
        elif isinstance(last, ArrayType) and not last.count:
            facts.freeze(struct, Reason("ends in a flexible array", site))
        elif struct.name.partition(".")[2].startswith(("std::", "__gnu_cxx::")):
            # The shared library may hold, or be bound to, the same inline functions.
            facts.freeze(struct, Reason("belongs to the C++ library", site))
