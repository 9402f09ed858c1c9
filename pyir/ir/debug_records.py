"""Debug records as calls of `llvm.dbg.*`, which is how older dialects have them."""

from __future__ import annotations

from ..spec.features import VALUE_OFFSETS
from ..spec.opcodes import Opcode
from .constants import const_int
from .control import Call
from .metadata import DebugRecord, MetadataAsValue
from .module import Module
from .types import FunctionType, Type
from .values import Value

PREFIX = "llvm.dbg."
OPERAND_COUNTS = {"value": 3, "declare": 3, "declare_value": 3, "addr": 3, "assign": 6, "label": 1}


def _has_offset(kind: str, module: Module) -> bool:
    return kind == "value" and VALUE_OFFSETS.exists_in(module.dialect)


def intrinsic_type(kind: str, module: Module) -> FunctionType:
    parameters: list[Type] = [module.types.metadata] * OPERAND_COUNTS[kind]
    if _has_offset(kind, module):
        parameters.insert(1, module.types.i64)
    return module.types.function(module.types.void, parameters)


def as_call(record: DebugRecord, module: Module) -> Call:
    """A new call in no block. The intrinsic is declared if need be."""
    callee = module.declare(PREFIX + record.kind, intrinsic_type(record.kind, module))
    operands: list[Value] = [MetadataAsValue(module.types.metadata, each) for each in record.operands]
    if _has_offset(record.kind, module):
        operands.insert(1, const_int(module.types.i64, 0))
    call = Call(Opcode.CALL, callee.function_type, (*operands, callee), len(operands))
    call.location = record.location
    return call
