"""Removing metadata and debug info."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from ..ir import (
    Call,
    CallBase,
    DebugRecord,
    DILocation,
    DINode,
    Function,
    GlobalObject,
    Instruction,
    MDNode,
    MDTuple,
    MetadataAsValue,
    Module,
)
from ..ir.scopes import subprogram_of
from ..ir.stripping import strip_debug, strip_loop
from .parts import Edit, by_kind, definitions, grouped, instructions

_UNITS = "llvm.dbg.cu"
_VERSION = "Debug Info Version"
_UNIT_LISTS = ("enums", "retainedTypes", "globals", "imports", "macros")
_LISTS = (*_UNIT_LISTS, "retainedNodes", "elements", "templateParams", "thrownTypes", "annotations", "types", "nodes")
# The fields that no rule ties to another. They go in this order, from the end.
_OPTIONAL = (
    "linkageName", "identifier", "producer", "splitDebugFilename", "sysroot", "sdk", "source", "extraData",
    "vtableHolder", "containingType", "baseType", "type", "scope", "declaration", "variables", *_LISTS,
)  # fmt: skip
# Without a reference in these, the node is invalid, or LLVM crashes on it.
_NEEDED = {
    "scope": ("DILocalVariable", "DILabel", "DILexicalBlock", "DILexicalBlockFile", "DIImportedEntity"),
    "type": ("DIGlobalVariable", "DISubprogram"),
    "types": ("DISubroutineType",),
}


def debug_info(module: Module) -> list[Edit]:
    has_some = _UNITS in module.named_metadata or any(each.subprogram for each in module.functions)
    return [partial(strip_debug, module)] * has_some


def unit_lists(module: Module) -> list[Edit]:
    """These keep most types of a program, however little of its code is left."""
    units = [unit for unit in module.named_metadata.get(_UNITS, ()) if isinstance(unit, DINode)]
    return [partial(unit.__setitem__, name, None) for unit in units for name in _UNIT_LISTS if unit.get(name)]


def named(module: Module) -> list[Edit]:
    found: list[Edit] = []
    lists = module.named_metadata
    described = {each.subprogram.get("unit") for each in module.functions if isinstance(each.subprogram, DINode)}
    for name, nodes in lists.items():
        kept = {node for node in nodes if node in described or (_UNITS in lists and _VERSION in node.slots)}
        found += [partial(_unlist, lists, name, node) for node in nodes if node not in kept]
        found += [partial(lists.pop, name)] * (not nodes)
    return found


def _unlist(lists: dict[str, list[MDNode]], name: str, node: MDNode) -> None:
    lists[name].remove(node)
    if not lists[name]:
        del lists[name]


def _owners(module: Module) -> list[GlobalObject | Instruction]:
    return [*(each for each in module.globals if isinstance(each, GlobalObject)), *instructions(module)]


def attachments(module: Module) -> list[Edit]:
    return by_kind(
        (kind, partial(_detach, owner, kind, node))
        for owner in _owners(module)
        for kind, node in owner.attachments
        if kind != "dbg" or not isinstance(owner, Function) or owner.is_declaration
    )


def _detach(owner: GlobalObject | Instruction, kind: str, node: MDNode) -> None:
    owner.metadata.set_pairs([pair for pair in owner.attachments if pair != (kind, node)])


def records(module: Module) -> list[tuple[Instruction, DebugRecord]]:
    return [(each, record) for each in instructions(module) if each.has_debug_records for record in each.debug_records]


def remove_records(_: Module, records: list[tuple[Instruction, DebugRecord]]) -> None:
    for instruction, chosen in grouped(records).items():
        gone = set(chosen)
        instruction.debug_records[:] = [each for each in instruction.debug_records if each not in gone]


def subprograms(module: Module) -> list[Edit]:
    return [partial(undescribe, function) for function in definitions(module) if function.subprogram]


def _is_debug_call(instruction: Instruction) -> bool:
    return isinstance(instruction, Call) and instruction.callee.name.startswith("llvm.dbg.")


def undescribe(function: Function) -> None:
    function.set_metadata("dbg", None)
    for instruction in function.instructions:
        instruction.location = None
        instruction.debug_records.clear()
        if _is_debug_call(instruction):
            instruction.erase()
        elif isinstance(loop := instruction.get_metadata("llvm.loop"), MDTuple) and not strip_loop(loop):
            del instruction.metadata["llvm.loop"]


def locations(module: Module) -> list[Edit]:
    def is_needed(each: Instruction) -> bool:
        callee = each.called_function if isinstance(each, CallBase) else None
        return _is_debug_call(each) or (callee is not None and callee.subprogram is not None)

    located = [each for each in instructions(module) if each.location and not is_needed(each)]
    return [partial(setattr, each, "location", None) for each in located]


def _roots(module: Module) -> Iterator[Any]:
    for nodes in module.named_metadata.values():
        yield from nodes
    for owner in _owners(module):
        yield from (node for _, node in owner.attachments)
        if isinstance(owner, Instruction):
            yield owner.location
            yield from (each.metadata for each in owner.operands if isinstance(each, MetadataAsValue))
            for record in owner.debug_records if owner.has_debug_records else ():
                yield from (record.location, *record.operands)


def _nodes(module: Module) -> list[MDNode]:
    """All that are in use, with the nearest to the code last, since those are tried first."""
    order = list(dict.fromkeys(each for each in _roots(module) if isinstance(each, MDNode)))
    seen = set(order)
    for node in order:  # It grows.
        for child in node.children:
            if child not in seen:
                seen.add(child)
                order.append(child)
    return order[::-1]


def scopes(module: Module) -> list[Edit]:
    """Moves locations and variables out of their lexical blocks."""
    found: list[Edit] = []
    for node in _nodes(module):
        scope = node.scope if isinstance(node, DILocation) else node.get("scope") if isinstance(node, DINode) else None
        if (subprogram := subprogram_of(scope)) is not None and subprogram is not scope:
            setter = node.__setitem__ if isinstance(node, DINode) else partial(setattr, node)
            found.append(partial(setter, "scope", subprogram))
    return found


def fields(module: Module) -> list[Edit]:
    nodes = [node for node in _nodes(module) if isinstance(node, DINode)]
    return [
        partial(node.fields.__setitem__, index, node.kind.defaults[index])
        for name in _OPTIONAL
        for node in nodes
        if (index := node.kind.index.get(name)) is not None and node.kind_name not in _NEEDED.get(name, ())
        if isinstance(node.fields[index], (MDNode, str)) and node.fields[index] != node.kind.defaults[index]
        if not (name == "baseType" and node.get("tag") == "DW_TAG_array_type")
    ]


def list_elements(module: Module) -> list[tuple[MDTuple, int]]:
    """Those of tuples that are mere lists: in debug info, and the properties of loops. Other tuples have a shape."""
    firsts: dict[MDTuple, int] = {}
    for node in _nodes(module):
        if isinstance(node, DINode):
            firsts.update((held, 0) for name in _LISTS if isinstance(held := node.get(name), MDTuple))
    for instruction in instructions(module):
        for kind, node in instruction.attachments:
            if kind in ("llvm.loop", "alias.scope", "noalias") and isinstance(node, MDTuple):
                firsts[node] = int(kind == "llvm.loop")  # A loop starts with itself.
    return [(node, index) for node, first in firsts.items() for index in range(first, len(node))]


def remove_list_elements(_: Module, elements: list[tuple[MDTuple, int]]) -> None:
    for node, indices in grouped(elements).items():
        gone = set(indices)
        node.operands = [each for index, each in enumerate(node) if index not in gone]
