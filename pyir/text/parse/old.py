"""Text from LLVM 3.7 to 13, which is read as LLVM 14's until `old_dialect` has seen it.

The parser comes here only where current text would be at fault, so current text pays nothing.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...ir.attributes import AttributeList, AttributeSet
from ...ir.constants import InlineAsm
from ...ir.control import CallBase
from ...ir.metadata import DIExpression, DINode
from ...ir.module import Module
from ...ir.stripping import strip_debug
from ...ir.types import PointerType, Type
from ...spec.releases import BASELINE
from . import old_debug_info
from .faults import Fault

if TYPE_CHECKING:
    from .metadata import MetadataParser

_POINTEE_ATTRIBUTES = ("byval", "sret", "inalloca")


class OldText:
    """What a text has shown of being old, and what must be upgraded once all of it has been read."""

    def __init__(self) -> None:
        self.is_possible = False  # No old text has `ptr`.
        self.is_old = False
        self.has_untyped_attributes = False
        self.has_indirect_constraints = False
        self.reassigned_flags: set[str] = set()
        self.retired_fields: dict[DINode, dict[str, Any]] = {}
        self.expressions: list[tuple[DIExpression, bool]] = []  # Each with whether it has an old operation.
        self._fault: Fault | None = None

    def allows(self, p: MetadataParser) -> bool:
        """Says whether the spelling at hand, which only old releases had, may be read, and notes it if so."""
        if self.is_possible:
            self.is_old = True
            p.narrow(BASELINE, BASELINE)
        return self.is_possible

    def unless_old(self, fault: Fault) -> None:
        """Notes what old releases allowed, but is no sign of one: it is a fault unless there is another."""
        self._fault = self._fault or fault

    def read_untyped_alias(self, p: MetadataParser, start: int) -> None:
        """Goes back to the target of an alias that names no type, as in LLVM 3.7."""
        if not self.allows(p):
            raise p.expected("a type and ','")
        p.pos = start

    def finish(self, p: MetadataParser) -> None:
        if self._fault is not None and not self.is_old:
            raise self._fault
        if not p.typed_pointers and self.is_old:
            return  # The text is read again, with typed pointers.
        if p.typed_pointers and (self.has_untyped_attributes or self.has_indirect_constraints):
            _name_pointees(p.module)
        if self.is_old:
            old_debug_info.upgrade(p.module, self, p.numbered_nodes)
            if any(map(old_debug_info.lacks_unit, p.numbered_nodes)):
                strip_debug(p.module)
                p.warnings.append("the debug info was dropped: it has a function that is in no compile unit")


def _name_pointees(module: Module) -> None:
    """Gives `byval` and its kin their types, and the memory operands of inline assembly an `elementtype`."""
    for function in module.functions:
        function._attributes = _with_pointees(function._attributes, list(function.function_type.params), set())
        for call in function.instructions:
            if isinstance(call, CallBase):
                indirect = _indirect_arguments(call.callee) if isinstance(call.callee, InlineAsm) else set()
                call._attributes = _with_pointees(call._attributes, [arg.type for arg in call.args], indirect)


def _indirect_arguments(asm: InlineAsm) -> set[int]:
    passed = [each for each in asm.constraints.split(",") if each.startswith("=*") or each[:1] not in "=~!"]
    return {index for index, constraint in enumerate(passed) if constraint.startswith(("=*", "*"))}


def _with_pointees(attributes: AttributeList, types: list[Type], indirect: set[int]) -> AttributeList:
    if not attributes.params and not indirect:
        return attributes
    params: list[AttributeSet] = []
    for index, type in enumerate(types):
        param = attributes.param(index)
        untyped = [name for name, value in param if value is None and name in _POINTEE_ATTRIBUTES]
        if index in indirect and "elementtype" not in param and isinstance(type, PointerType):
            untyped.append("elementtype")
        for name in untyped:
            param = param.adding(name, type.pointee if isinstance(type, PointerType) else type)
        params.append(param)
    return AttributeList(attributes.function, attributes.result, params)
