"""Runs descriptors over lists of symbols and records what each module must change. It changes no module."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..._fast.collector import collector_paused
from ...errors import Error, warn
from .descriptors import Descriptor
from .moves import Planner
from .results import Result, Siblings
from .symbols import MachineName, SymbolTable, Unit


def plan(
    units: Sequence[Unit],
    descriptors: Iterable[Descriptor],
    *,
    defined_only: bool = False,
    bitcode_only: bool = False,
    machine_names: Iterable[MachineName] = (),
    siblings: Siblings | None = None,
) -> Result:
    """Fills in each unit's changes, or raises `Refusal`."""
    descriptors = list(descriptors)
    with collector_paused():
        planner = Planner(units, SymbolTable(units, machine_names), defined_only, bitcode_only, siblings)
        planner.table.expect([descriptor.required_text for descriptor in descriptors if descriptor.required_text])
        for descriptor in descriptors:
            try:
                planner.run(descriptor)
            except Error as error:
                if descriptor.place and not error.path:
                    error.path = str(descriptor.place)
                raise
        result = planner.finish()
    for message in result.warnings:
        warn(message)
    return result
