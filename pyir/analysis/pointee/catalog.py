"""All that a module says about its types, apart from how its code uses them."""

from __future__ import annotations

from typing import Any

from ...ir import Call, DINode, Function, MDTuple, MetadataAsValue, Module
from .debug_types import DebugTypes, signature
from .members import Members
from .records import Records
from .tbaa import AliasTypes


class Catalog:
    """It stays valid while code is edited, so that several inferences can share it."""

    def __init__(self, module: Module, rebuild: bool = True) -> None:
        module.materialize()
        self.module = module
        self.members = Members(module.data_layout)
        records = Records(module, self.members, rebuild)
        self.debug = DebugTypes(module, self.members, records)
        self.alias = AliasTypes(module, self.members, records, self.debug)
        types: list[Any] = [global_debug_type(variable) for variable in module.variables]
        for unit in module.named_metadata.get("llvm.dbg.cu", ()):
            retained = unit.get("retainedTypes") if isinstance(unit, DINode) else None
            types.extend(retained if isinstance(retained, MDTuple) else ())
        tags: dict[Any, None] = {}
        variables: dict[Any, None] = {}
        for function in module.functions:
            types.extend(signature(function.subprogram))
            _gather(function, tags, variables)
        self.debug.index(types + [each.get("type") for each in variables if isinstance(each, DINode)])
        self.alias.index(tags)


def _gather(function: Function, tags: dict[Any, None], variables: dict[Any, None]) -> None:
    for instruction in function.instructions:
        if instruction.has_metadata:
            tags[instruction.get_metadata("tbaa")] = None
        if instruction.has_debug_records:
            for record in instruction.debug_records:
                variables[record.variable] = None
        if type(instruction) is Call and instruction.arg_count >= 3:
            # The variable comes second, or after the offset that `llvm.dbg.value` had in LLVM 5.
            for operand in instruction.operands[1:3]:
                if isinstance(operand, MetadataAsValue):
                    variables[operand.metadata] = None


def global_debug_type(variable: Any) -> Any:
    """The declared type of a global, unless the global is only a piece of what was declared."""
    node = variable.get_metadata("dbg")
    if not isinstance(node, DINode) or getattr(node.get("expr"), "elements", None):
        return None
    declared = node.get("var", node)
    return declared.get("type") if isinstance(declared, DINode) else None
