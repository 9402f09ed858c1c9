"""Removing debug info, and bodies that need not be read."""

from __future__ import annotations

from .control import Call
from .function import Function
from .globals import GlobalObject
from .metadata import DILocation, MDNode, MDTuple
from .module import Module

_ATTACHMENTS = ("DIAssignID", "heapallocsite", "dbg")  # A faulty file may have a !dbg that is no location.


def strip_debug(module: Module) -> None:
    """Removes locations, debug records and intrinsics, and the nodes that describe the source."""
    module.materialize()
    for name in [name for name in module.named_metadata if name.startswith("llvm.dbg.") or name == "llvm.gcov"]:
        del module.named_metadata[name]
    loops: dict[MDNode, MDNode | None] = {}
    for function in module.functions:
        for instruction in function.instructions:
            instruction.location = instruction._records = None
            if isinstance(instruction, Call) and instruction.callee.name.startswith("llvm.dbg."):
                instruction.erase()
            elif attachments := instruction._metadata:
                for kind in _ATTACHMENTS:
                    attachments.pop(kind, None)
                if isinstance(loop := attachments.pop("llvm.loop", None), MDTuple):
                    if loop not in loops:
                        loops[loop] = strip_loop(loop)
                    if kept := loops[loop]:
                        attachments["llvm.loop"] = kept
    for symbol in module.globals:
        if symbol.name.startswith("llvm.dbg.") and not symbol.is_used:
            symbol.erase()
        elif isinstance(symbol, GlobalObject):
            symbol.set_metadata("dbg", None)


def forget_body(function: Function) -> None:
    """As `delete_body`, but an unread body stays unread. Nothing may take the address of one of its blocks."""
    function.module._load_metadata()
    function._lazy = None
    function.delete_body()


def strip_loop(loop: MDTuple) -> MDTuple | None:
    """Takes the locations out of a loop's properties, follow-up loops included. None if that leaves no property."""
    seen, pending = {loop}, [loop]
    while pending:
        node = pending.pop()
        node.operands = [operand for operand in node.operands if not isinstance(operand, DILocation)]
        fresh = {operand for operand in node.operands if isinstance(operand, MDTuple)} - seen
        seen |= fresh
        pending.extend(fresh)
    return loop if any(operand is not loop for operand in loop.operands) else None
