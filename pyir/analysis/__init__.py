"""Analyses of the IR. Each is imported on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..imports import lazy_exports

_HOMES = {
    "CallGraph": "callgraph",
    "ControlFlowGraph": "cfg",
    "Diagnostic": "verify.diagnostic",
    "DominatorTree": "dominators",
    "Dot": "dot",
    "Loop": "loops",
    "LoopForest": "loops",
    "PostDominatorTree": "dominators",
    "Evidence": "pointee",
    "Pointee": "pointee",
    "Pointees": "pointee",
    "infer_pointees": "pointee",
}

if TYPE_CHECKING:
    from .callgraph import CallGraph
    from .cfg import ControlFlowGraph
    from .dominators import DominatorTree, PostDominatorTree
    from .dot import Dot
    from .loops import Loop, LoopForest
    from .pointee import Evidence, Pointee, Pointees, infer_pointees
    from .verify.diagnostic import Diagnostic
else:
    __getattr__, __dir__ = lazy_exports(__name__, _HOMES)


__all__ = [
    "CallGraph",
    "ControlFlowGraph",
    "Diagnostic",
    "DominatorTree",
    "Dot",
    "Loop",
    "LoopForest",
    "PostDominatorTree",
    "Evidence",
    "Pointee",
    "Pointees",
    "infer_pointees",
]
