"""The order of a module's type definitions, which is the order that LLVM's walk of a module meets them in."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...ir.attributes import AttributeList
from ...ir.constants import Constant, ConstantExpr
from ...ir.control import CallBase
from ...ir.function import Function
from ...ir.globals import GlobalValue, IFunc
from ...ir.instruction import Instruction
from ...ir.instructions import Alloca, GetElementPtr
from ...ir.metadata import DIArgList, DINode, MDNode, MetadataAsValue, ValueAsMetadata
from ...ir.module import Module
from ...ir.types import StructType, Type
from ...spec.attributes import PRINT_ORDER


class StructOrder:
    """Collects identified structs in `placed`.

    Walking a whole module is slow, so the printer puts each struct it meets in `unplaced`, and asks
    for a visit only of the symbols and instructions that it prints while that is not empty.
    """

    def __init__(self) -> None:
        self.placed: dict[StructType, None] = {}
        self.unplaced: dict[StructType, None] = {}
        self._seen: set[Any] = set()

    def visit_module(self, module: Module, attachment_order: dict[str, int]) -> None:
        for symbols in (module.variables, module.aliases, module.ifuncs):
            for symbol in symbols:
                self.visit_symbol(symbol)
        for function in module.functions:
            self.visit_symbol(function)
            for instruction in function.instructions:
                self.visit_instruction(instruction, attachment_order)
        for nodes in module.named_metadata.values():
            self._visit_operands(nodes)

    def visit_symbol(self, symbol: GlobalValue) -> None:
        self.visit_type(symbol.value_type)
        if isinstance(symbol, Function):
            self._visit_attributes(symbol._attributes)
            self._visit_operands((symbol.personality, symbol.prefix, symbol.prologue))
        elif not isinstance(symbol, IFunc):
            self._visit_operands(symbol._operands)

    def visit_instruction(self, instruction: Instruction, attachment_order: dict[str, int] | None = None) -> None:
        """Metadata nodes are entered only if there is an `attachment_order`."""
        self.visit_type(instruction._type)
        self._visit_operands(instruction._operands, attachment_order is not None)
        if isinstance(instruction, GetElementPtr):
            self.visit_type(instruction._source_type)
        elif isinstance(instruction, Alloca):
            self.visit_type(instruction._allocated_type)
        elif isinstance(instruction, CallBase):
            self._visit_attributes(instruction._attributes)
        if attachment_order is not None and instruction._metadata:
            kinds = sorted(instruction._metadata, key=lambda kind: attachment_order.get(kind, len(attachment_order)))
            self._visit_operands(instruction._metadata[kind] for kind in kinds)
        for record in instruction._records or ():
            self._visit_operands(record.operands, enter_nodes=False)

    def visit_type(self, type: Any) -> None:
        seen = self._seen
        if type in seen or not isinstance(type, Type):
            return
        seen.add(type)
        pending = [type]
        while pending:
            type = pending.pop()
            if isinstance(type, StructType) and not type.is_literal:
                self.placed[type] = None
                self.unplaced.pop(type, None)
            for subtype in reversed(type.subtypes):
                if subtype not in seen:
                    seen.add(subtype)
                    pending.append(subtype)

    def _visit_attributes(self, attributes: AttributeList) -> None:
        for group in (attributes.function, attributes.result, *attributes.params):
            typed = [pair for pair in group.stored if isinstance(pair[1], Type)]
            for _, type in sorted(typed, key=lambda pair: PRINT_ORDER.get(pair[0], 0)):
                self.visit_type(type)

    def _visit_operands(self, operands: Iterable[Any], enter_nodes: bool = True) -> None:
        pending = list(operands)[::-1]
        while pending:
            item = pending.pop()
            if isinstance(item, Constant):
                if item not in self._seen and not isinstance(item, GlobalValue):
                    self._seen.add(item)
                    self.visit_type(item._type)
                    if isinstance(item, ConstantExpr):
                        self.visit_type(item.source_type)
                    pending += item._operands[::-1]
            elif isinstance(item, MetadataAsValue):
                pending.append(item.metadata)
            elif isinstance(item, ValueAsMetadata):
                pending += item._operands
            elif isinstance(item, DIArgList):
                pending += item.args[::-1]
            elif isinstance(item, tuple):
                pending += item[::-1]
            elif enter_nodes and isinstance(item, MDNode) and item not in self._seen:
                self._seen.add(item)
                slots = [item.fields[at] for at in item.kind.operands] if isinstance(item, DINode) else item.slots
                pending += slots[::-1]
