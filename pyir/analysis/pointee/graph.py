"""The claims and flows of a whole module, kept by function so that an edit costs only its own."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...ir import Function, Value
from .catalog import Catalog
from .evidence import Claim, Edge, Node, Survey


class Graph:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._globals = Survey(catalog)
        self._globals.read_globals()
        self._bodies: dict[Function, Survey] = {}
        self.untyped = self._globals.untyped
        self.claims: dict[Node, dict[Claim, Value]] = {}
        self.edges: dict[Node, list[Edge]] = {}
        self.allocations: list[Value] = []

    def read(self, functions: Iterable[Function]) -> None:
        """Reads these bodies, afresh if it has before."""
        for function in functions:
            survey = self._bodies[function] = Survey(self.catalog)
            survey.read_body(function)
        surveys = [self._globals, *self._bodies.values()]
        self.claims = _merge([survey.claims for survey in surveys], dict.update)
        self.edges = _merge([survey.edges for survey in surveys], list.extend)
        self.allocations = [each for survey in surveys for each in survey.allocations]


def _merge(parts: list[dict[Node, Any]], extend: Any) -> dict[Node, Any]:
    """Most nodes belong to one function, and their entries are shared with it instead of copied."""
    merged: dict[Node, Any] = {}
    combined: dict[Node, Any] = {}
    for part in parts:
        for node in filter(merged.__contains__, part):
            if node not in combined:
                combined[node] = merged[node].copy()
            extend(combined[node], part[node])
        merged.update(part)
    merged.update(combined)
    return merged
