"""Runs the analysis."""

from __future__ import annotations

from ..._fast.collector import collector_paused
from ...errors import Refusal
from ...ir import ArrayType, Module, StructType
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
        _freeze_by_declaration(module, facts)
        for symbol in module.globals:
            bodies.symbols.read(symbol)
        for function in program.bodies:
            if function not in program.helpers:
                calls.read_function(function)
        bodies.offsets.settle()
        calls.judge_counts()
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


def _freeze_by_declaration(module: Module, facts: LayoutFacts) -> None:
    for struct in module.types:
        if struct.is_opaque:
            continue
        last = struct.fields[-1] if struct.fields else None
        if not module.data_layout.is_sized(struct):
            facts.freeze(struct, Reason("has no fixed size"))
        elif is_union(struct):
            facts.frozen.setdefault(struct, []).insert(0, Reason("is a union"))
            for field in struct.fields:
                facts.freeze(field, Reason(f"sits in the union %{struct.name}"))
        elif isinstance(last, ArrayType) and not last.count:
            facts.freeze(struct, Reason("ends in a flexible array"))
        elif struct.name.partition(".")[2].startswith(("std::", "__gnu_cxx::")):
            # The shared library may hold, or be bound to, the same inline functions.
            facts.freeze(struct, Reason("belongs to the C++ library"))
