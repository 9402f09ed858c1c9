"""Runs the rules and the inference in turn, until neither finds anything new."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from ..._fast.collector import collector_paused
from ...analysis.pointee import Pointees
from ...analysis.pointee.catalog import Catalog
from ...ir import Module
from ...limits import MAX_RAISING_ROUNDS
from ...transform.peephole import Rule, run_peepholes
from . import addresses, allocas, casts, chains, integers
from .constants import raise_constants
from .planner import Planner
from .tracing import Rewrite, Tracer


def raise_module(
    module: Module, *, integers: bool = False, trace: Callable[[Rewrite], object] | None = None
) -> Counter[str]:
    """Raises the module in place, and returns how often each rule applied.

    With `integers`, integer arithmetic on addresses becomes `getelementptr` even where the result might point
    into another object than its base does, which can change what an optimiser may assume.
    """
    counts: Counter[str] = Counter()
    tracer = Tracer(module, trace) if trace else None
    with collector_paused():
        planner = Planner(Catalog(module), integers)
        rules = _rules(planner, integers)
        # Each typed address is new evidence, so a round may enable more.
        for _ in range(MAX_RAISING_ROUNDS):
            planner.pointees = Pointees(planner.catalog)
            found = raise_constants(module, planner, tracer.constant if tracer else None)
            found += run_peepholes(module.functions, rules, tracer.instruction if tracer else None)
            if not found:
                break
            counts += found
    return counts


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
