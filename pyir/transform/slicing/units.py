"""A compile unit lists the variables, types and imports of a whole source file. A slice takes only its own."""

from __future__ import annotations

from typing import Any

from ...ir import DINode, GlobalObject, MDNode, MDTuple, Module, Remapper
from .selection import Selection

UNITS = "llvm.dbg.cu"
_LISTS = ("enums", "retainedTypes", "globals", "imports")


class Units:
    """Make it before `mapper` copies any metadata, so that the units are copied without their lists."""

    def __init__(self, module: Module, mapper: Remapper) -> None:
        self._mapper = mapper
        self._copies: dict[DINode, DINode] = {}
        for unit in module.named_metadata.get(UNITS, ()):
            if isinstance(unit, DINode) and unit.kind_name == "DICompileUnit":
                bare = DINode(unit.kind, list(unit.fields), unit.distinct)
                for name in _LISTS:
                    bare[name] = None
                mapper.nodes[unit] = self._copies[unit] = mapper.metadata(bare)

    def finish(self, selection: Selection) -> None:
        """Lists what the slice has come to refer to, and keeps the units that are then of use."""
        mapper = self._mapper
        gone = {
            node
            for symbol in (selection.module.globals if selection.is_rest else ())
            if isinstance(symbol, GlobalObject) and symbol not in selection.defined and not symbol.is_declaration
            for node in symbol.metadata.get_all("dbg")
        }
        reached = set(mapper.nodes)

        def is_wanted(node: Any) -> bool:
            if node in reached:
                return True
            if not isinstance(node, DINode):
                return False
            if selection.is_rest:
                return node not in gone and node.get("scope") not in gone
            return node.get("entity") in reached and node.get("scope") in reached

        for unit, copy in self._copies.items():
            for name in _LISTS:
                if isinstance(unit[name], MDTuple) and (wanted := list(filter(is_wanted, unit[name]))):
                    copy[name] = MDTuple([mapper.metadata(each) for each in wanted])
        mapper.finish()
        used = {child for node in mapper.nodes.values() for child in node.children}
        used.update(*mapper.target.named_metadata.values())
        units: list[MDNode] = [copy for copy in self._copies.values() if copy in used or copy["globals"]]
        if units:
            mapper.target.named_metadata[UNITS] = units
        else:
            mapper.target.named_metadata.pop(UNITS, None)
