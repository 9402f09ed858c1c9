"""Runs the analysis."""

from __future__ import annotations

from typing import Any

from ..._fast.collector import collector_paused
from ...errors import Refusal
from ...ir import Alloca, ArrayType, GetElementPtr, Module, StructType
from ...limits import MAX_NESTING
from .bodies import Bodies
from .calls import Calls
from .facts import LayoutFacts, Reason
from .graph import Graph
from .program import Program
from .shapes import Shapes, element_of, is_union


def analyse_layouts(module: Module, *, whole_program: bool = False) -> LayoutFacts:
    """A module that defines `main` is taken as the whole program in any case."""
    module.materialize()
    _check_nesting(module)
    with collector_paused():
        facts = LayoutFacts(Shapes(module))
        program = Program(module, facts.shapes, whole_program)
        bodies = Bodies(Graph(facts), program)
        calls = Calls(bodies)
        _freeze_by_declaration(module, facts, _first_uses(module, program, facts.shapes))
        for symbol in module.globals:
            bodies.symbols.read(symbol)
        for function in program.bodies:
            if function not in program.helpers:
                calls.read_function(function)
        bodies.offsets.settle()
        bodies.overruns.judge()
        bodies.uses.judge()
        bodies.demands.settle()
    return facts


def _check_nesting(module: Module) -> None:
    """The work for each struct grows with the number that it holds."""
    level = dict.fromkeys(module.types)
    for _ in range(MAX_NESTING):
        members = [element_of(field) for struct in level for field in struct.fields]
        level = dict.fromkeys(each for each in members if isinstance(each, StructType))
    if level:
        raise Refusal(f"structs hold one another more than {MAX_NESTING} deep", path=module.name)


def _first_uses(module: Module, program: Program, shapes: Shapes) -> dict[StructType, Any]:
    """For each struct, a place to show when its declaration alone is at fault: best, a GEP into it."""
    geps: dict[Any, Any] = {}
    objects: dict[Any, Any] = {}
    for body in program.bodies.values():
        for each in body:
            if isinstance(each, GetElementPtr):
                geps.setdefault(each.source_type, each)
            elif isinstance(each, Alloca):
                objects.setdefault(each.allocated_type, each)
    for variable in module.variables:
        objects.setdefault(variable.value_type, variable)
    found: dict[StructType, Any] = {}
    for type, site in (*geps.items(), *objects.items()):
        found.setdefault(element_of(type), site)
    for type, site in (*geps.items(), *objects.items()):
        for struct in shapes.structs_in(type):
            found.setdefault(struct, site)
    return found


def _freeze_by_declaration(module: Module, facts: LayoutFacts, uses: dict[StructType, Any]) -> None:
    for struct in module.types:
        if struct.is_opaque:
            continue
        site = uses.get(struct)
        last = struct.fields[-1] if struct.fields else None
        if not module.data_layout.is_sized(struct):
            facts.freeze(struct, Reason("has no fixed size", site))
        elif is_union(struct):
            facts.frozen.setdefault(struct, []).insert(0, Reason("is a union", site))
            for field in struct.fields:
                facts.freeze(field, Reason(f"sits in the union %{struct.name}", site))
        elif isinstance(last, ArrayType) and not last.count:
            facts.freeze(struct, Reason("ends in a flexible array", site))
        elif struct.name.partition(".")[2].startswith(("std::", "__gnu_cxx::")):
            # The shared library may hold, or be bound to, the same inline functions.
            facts.freeze(struct, Reason("belongs to the C++ library", site))
