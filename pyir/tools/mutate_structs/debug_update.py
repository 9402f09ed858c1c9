"""Makes the locations in debug info follow the new layouts. One that cannot becomes "optimised out"."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...analysis.aggregates import innermost_element
from ...analysis.source_types import ARRAY
from ...ir import (
    Alloca,
    Cast,
    CompoundConstant,
    DebugRecord,
    DIArgList,
    DIExpression,
    DINode,
    GetElementPtr,
    MetadataAsValue,
    Module,
    ValueAsMetadata,
    Variable,
    undef,
)
from ...limits import MAX_POINTER_CHAIN
from ...spec import dwarf
from .debug_records import RecordUpdate
from .debug_types import DebugTypes, View, record_under, variable_uses
from .relayout import Relayout

_PLUS = dwarf.OPS.values["DW_OP_plus_uconst"]
_ARITHMETIC = frozenset(dwarf.OPS.values[f"DW_OP_{name}"] for name in ("plus_uconst", "plus", "minus"))


def _operations(expression: DIExpression) -> list[tuple[int, ...]]:
    found, at = [], 0
    while at < len(expression.numbers):
        end = at + 1 + dwarf.OP_ARGUMENTS.get(expression.numbers[at], 0)
        found.append(expression.numbers[at:end])
        at = end
    return found


def _piece_start(expression: DIExpression) -> int | None:
    """In bits, if the expression is for a fragment of a variable."""
    operations = _operations(expression)
    return operations[-1][1] if operations and operations[-1][0] == dwarf.OP_FRAGMENT else None


class DebugUpdate:
    def __init__(self, types: DebugTypes, relayout: Relayout, moves: Callable[[Variable], bool]) -> None:
        self._types = types
        self._relayout = relayout
        self._moves = moves
        self._records = RecordUpdate(types, relayout)
        self._changed = self._records.changed

    def run(self, module: Module) -> None:
        self._records.run()
        for node in self._types.nodes:
            if node.kind_name == "DIGlobalVariableExpression" and isinstance(node["expr"], DIExpression):
                expression = (
                    self._place_piece(node["var"], node["expr"]) if self._records.is_true(node["var"]) else None
                )
                node["expr"] = expression or self._orphan(module, node)
        for holder, operands in list(variable_uses(module)):
            if len(operands) >= 3 and isinstance(operands[2], DIExpression):
                self._update_location(holder, operands)

    def _place_piece(self, variable: Any, expression: DIExpression) -> DIExpression | None:
        """Moves a fragment of a variable to its new place; None if it has no single one."""
        operations = _operations(expression)
        record = record_under(variable.get("type")) if isinstance(variable, DINode) else None
        if record not in self._changed or not operations or operations[-1][0] != dwarf.OP_FRAGMENT:
            return expression
        relayout, struct = self._relayout, self._changed[record]
        _, start, size = operations[-1]
        element, inside = divmod(start // 8, relayout.old_size(struct) or 1)
        path, leaf, rest = relayout.old_path_at(struct, inside)
        followed = relayout.follow(struct, path)
        if followed is None or leaf.is_aggregate or 8 * rest + start % 8 + size > 8 * relayout.layout.size_of(leaf):
            return None
        new_size = relayout.layout.size_of(struct)
        moved = 8 * (element * new_size + relayout.layout.offset_of(struct, followed[0]) + rest) + start % 8
        if size == 8 * new_size and not self._is_longer_array(variable.get("type")):
            return DIExpression(expression.numbers[:-3])
        return DIExpression((*expression.numbers[:-2], moved, size))

    def _is_longer_array(self, node: Any) -> bool:
        record = record_under(node)
        while node is not record and node.number("tag") not in ARRAY:
            node = node["baseType"]
        return record is not None and node["size"] != record["size"]

    def _orphan(self, module: Module, node: DINode) -> DIExpression:
        if isinstance(node["var"], DINode) and "isLocal" in node["var"]:
            node["var"]["isLocal"] = True  # Or the debugger would find it by its symbol.
        for variable in module.variables:
            variable.metadata.set_pairs(each for each in variable.attachments if each[1] is not node)
        return DIExpression()

    def _is_stale(self, location: Any) -> bool:
        """Whether a location holds a constant that was built for an old layout."""
        parts = location.args if isinstance(location, DIArgList) else [location]
        pending = [each.value for each in parts if isinstance(each, ValueAsMetadata)]
        pending = [each for each in pending if isinstance(each, CompoundConstant)]
        while pending:
            value = pending.pop()
            if isinstance(value, Variable) and self._moves(value):
                return True
            if isinstance(value, CompoundConstant):
                if self._relayout.affects(value.type) or self._relayout.affects(getattr(value, "source_type", None)):
                    return True
                pending += value.operands
        return False

    def _may_point_into_changed(self, location: Any, expression: DIExpression) -> bool:
        """An offset that the optimiser salvaged from a GEP no longer says of which struct."""
        parts = location.args if isinstance(location, DIArgList) else [location]
        is_pointer = any(isinstance(each, ValueAsMetadata) and each.value.type.kind == "pointer" for each in parts)
        return is_pointer and any(each[0] in _ARITHMETIC for each in _operations(expression))

    def _changed_variable_under(self, location: Any) -> Alloca | None:
        value = location.value if isinstance(location, ValueAsMetadata) else None
        for _ in range(MAX_POINTER_CHAIN):
            if isinstance(value, (GetElementPtr, Cast)):
                value = value.operands[0]
        return value if isinstance(value, Alloca) and self._relayout.affects(value.allocated_type) else None

    def _is_all_of(self, alloca: Alloca, variable: Any) -> bool:
        record = record_under(variable.get("type")) if isinstance(variable, DINode) else None
        return View(record, innermost_element(alloca.allocated_type)) in self._types.views.get(variable, ())

    def _update_location(self, holder: Any, old: list[Any]) -> None:
        operands = list(old)
        expression = self._place_piece(operands[1], operands[2])
        is_lost = expression is None or not self._records.is_true(operands[1])
        operands[2] = expression or DIExpression()
        # A `dbg.assign` has a second location and expression, for the variable's address.
        for at, expression_at in ((0, 2), (4, 5))[: 1 + (len(operands) > 5)]:
            location, own = operands[at], operands[expression_at]
            if is_lost or self._is_stale(location) or self._may_point_into_changed(location, own):
                operands[at] = _unknown(location)
        start, address = _piece_start(operands[2]), 4 if len(operands) > 5 else 0
        if start is not None and not is_lost and (whole := self._changed_variable_under(old[address])) is not None:
            if address and self._is_all_of(whole, operands[1]):
                # The store to a first field named no more than the variable, and that field may have moved.
                operands[4:6] = ValueAsMetadata(whole), DIExpression((_PLUS, start // 8) if start else ())
            else:
                operands[0], operands[address] = _unknown(operands[0]), _unknown(operands[address])
        if isinstance(holder, DebugRecord):
            holder.operands[:] = operands
            return
        places = [index for index, each in enumerate(holder.args) if isinstance(each, MetadataAsValue)]
        for index, before, after in zip(places, old, operands):
            if before is not after:
                holder.set_operand(index, MetadataAsValue(holder.operands[index].type, after))


def _unknown(location: Any) -> Any:
    if isinstance(location, DIArgList):
        return DIArgList([ValueAsMetadata(undef(each.value.type)) for each in location.args])
    return ValueAsMetadata(undef(location.value.type)) if isinstance(location, ValueAsMetadata) else location
