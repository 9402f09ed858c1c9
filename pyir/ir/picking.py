"""Finding the few instructions that a pass must look at. Compiled, this is many times quicker than the pass's loop."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any

from .control import CallBase
from .function import Function
from .instruction import Instruction
from .instructions import MemoryAccess
from .metadata import MDNode, MDTuple, MetadataAsValue
from .values import Value


def _body(function: Function) -> list[Instruction]:
    function.materialize()
    return function._instructions()


def with_operand(function: Function, kind: type[Value]) -> list[Instruction]:
    """Those that have an operand of the class."""
    found = []
    for instruction in _body(function):
        for operand in instruction._operands:
            if isinstance(operand, kind):
                found.append(instruction)
                break
    return found


def with_attachment(function: Function, ignored: Collection[str]) -> list[Instruction]:
    """Those that have metadata of any other kind."""
    found = []
    for instruction in _body(function):
        for kind in instruction._metadata or ():
            if kind not in ignored:
                found.append(instruction)
                break
    return found


def with_flag(function: Function, ignored: Mapping[Any, int]) -> list[Instruction]:
    """Those that have any other flag than those given for their opcode."""
    found = []
    for instruction in _body(function):
        if instruction._flags and instruction._flags & ~ignored[instruction.opcode]:
            found.append(instruction)
    return found


def by_types(function: Function, test: Callable[[Any], object], verdicts: dict[Any, bool]) -> list[Instruction]:
    """Those that pass a test which sees only the opcode, the callee's name, the ordering and the types.

    It is asked once for all that agree in those, and `verdicts` keeps the answers for the next function.
    """
    found = []
    for instruction in _body(function):
        traits: list[Any] = [instruction.opcode, instruction._type]
        for operand in instruction._operands:
            traits.append(operand._type)
        if isinstance(instruction, CallBase):
            traits.append(instruction._operands[-1]._name)
        elif isinstance(instruction, MemoryAccess):
            traits.append(instruction._ordering)
        key = tuple(traits)
        verdict = verdicts.get(key)
        if verdict is None:
            verdict = verdicts[key] = bool(test(instruction))
        if verdict:
            found.append(instruction)
    return found


def has_debug_nodes(module: Any) -> bool:
    """Whether any of its metadata is more than a tuple, or it has a debug record."""
    module.materialize()
    pending: list[Any] = [node for nodes in module.named_metadata.values() for node in nodes]
    pending += [node for symbol in module.globals for _, node in getattr(symbol, "attachments", ())]
    for function in module.functions:
        for instruction in _body(function):
            if instruction._location is not None or instruction._records:
                return True
            if instruction._metadata:
                pending.extend(instruction._metadata.values())
            if isinstance(instruction, CallBase):
                pending += [each.metadata for each in instruction._operands if isinstance(each, MetadataAsValue)]
    seen = set()
    while pending:
        node = pending.pop()
        if isinstance(node, MDNode) and node not in seen:
            if not isinstance(node, MDTuple):
                return True
            seen.add(node)
            pending += node.operands
    return False
