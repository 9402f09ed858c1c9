"""Runs the rules and the inference in turn, until neither finds anything new."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from ..._fast.collector import collector_paused
from ...analysis.pointee import infer_pointees
from ...ir import Function, Module
from ...limits import MAX_RAISING_ROUNDS
from ...transform.peephole import Peepholes, Rule
from . import addresses, allocas, casts, chains, integers
from .advice import Advice
from .constants import raise_constants
from .naming import name_raised, unnamed_addresses
from .planner import Planner
from .tracing import Rewrite, Tracer


def raise_module(
    module: Module, *, integers: bool = False, trace: Callable[[Rewrite], object] | None = None
) -> Counter[str]:
    """Raises the module in place, and returns how often each rule applied.

    Where debug info has the field, a raised address that had no name is named after it, as in `%node.next`.

    With `integers`, integer arithmetic on addresses becomes `getelementptr` even where the result might point
    into another object than its base does, which can change what an optimiser may assume.
    """
    with collector_paused():
        pointees = infer_pointees(module)
        planner = Planner(pointees, integers)
        tracer = Tracer(module, trace) if trace else None
        peepholes = Peepholes(_rules(planner, integers), tracer)
        functions = [function for function in module.functions if not function.is_declaration]
        described = functions if pointees.catalog.debug.has_records else []
        addresses_before = unnamed_addresses(described)
        settled: dict[Function, Advice] = {}
        # Each typed address is new evidence, so a round may enable more.
        for _ in range(MAX_RAISING_ROUNDS):
            planner.advice = Advice(pointees)
            constants = raise_constants(module, planner, tracer.constant if tracer else None)
            peepholes.counts += constants
            if constants:
                settled.clear()
            changed = []
            for function in functions:
                advice = settled.pop(function, None)
                if advice is None or not advice.still_holds():
                    advice = planner.advice = Advice(pointees)
                    if peepholes.run(function):
                        changed.append(function)
                        continue
                settled[function] = advice
            if not constants and not changed:
                break
            pointees.refresh(functions if constants else changed)
        name_raised(described, addresses_before, pointees)
    return peepholes.counts


def _rules(planner: Planner, any_integers: bool) -> list[Rule]:
    return [
        casts.drop_same_type,
        casts.fold_pair,
        casts.push_into_expression,
        (integers.raise_any if any_integers else integers.raise_certain).given(planner),
        allocas.type_byte_alloca.given(planner),
        addresses.raise_constant_offset.given(planner),
        addresses.raise_scaled_offset.given(planner),
        chains.access_first_field.given(planner),
        chains.merge_chain.given(planner),
    ]
