"""Analyses of the IR. Each is imported on first use."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "CallGraph": "callgraph",
    "ControlFlowGraph": "cfg",
    "DominatorTree": "dominators",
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
    from .loops import Loop, LoopForest
    from .pointee import Evidence, Pointee, Pointees, infer_pointees
else:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)


__all__ = [
    "CallGraph",
    "ControlFlowGraph",
    "DominatorTree",
    "Loop",
    "LoopForest",
    "PostDominatorTree",
    "Evidence",
    "Pointee",
    "Pointees",
    "infer_pointees",
]
