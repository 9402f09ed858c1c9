"""Constants, wherever they are used."""

from __future__ import annotations

from typing import Any

from ...ir import needs
from ...ir.block import Block
from ...ir.constants import (
    BlockAddress,
    CompoundConstant,
    Constant,
    ConstantAggregate,
    ConstantData,
    ConstantExpr,
    ConstantSplat,
    ConstantZero,
    DSOLocalEquivalent,
    NoCFI,
    PtrAuth,
)
from ...ir.function import Function
from ...ir.globals import GlobalValue
from ...ir.rules import cast_is_valid, gep_type
from ...ir.types import ArrayType, FunctionType, PointerType, StructType, TargetType, VectorType
from ...ir.values import Value
from ...spec.opcodes import OPERATIONS
from .context import Context, fail, require
from .queries import check_address_width, check_indexed_lanes, is_integer, is_zero


def check_constant(context: Context, root: Value) -> None:
    """Checks each constant once, so a faulty one is reported at its first use."""
    seen = context.seen_constants
    pending = [root]
    while pending:
        value = pending.pop()
        if value in seen:
            continue
        require(isinstance(value, Constant), "a constant is needed here")
        require(not value.is_erased, "an operand has been erased")
        require(value.type.module is context.module, "an operand belongs to another module")
        if isinstance(value, GlobalValue):
            require(value.is_in_module, f"@{value.name} has not been added to the module")
        seen.add(value)
        context.seen_types.add(value.type)
        if isinstance(value, BlockAddress):
            _check_block_address(value)
        elif isinstance(value, CompoundConstant):
            _check_compound(context, value)
            context.need(*needs.of_constant(value))
            pending.extend(value.operands)
        elif isinstance(value, ConstantZero) and isinstance(value.type, TargetType):
            require(context.types.is_target_for("zero", value.type), "this target type has no zeroinitializer")
        elif isinstance(value, ConstantData):
            sequence: Any = value.type
            require(len(value.data) * 8 == sequence.count * sequence.element.bits, "constant data has the wrong length")


def _check_block_address(address: BlockAddress) -> None:
    function, block = address.operands
    require(isinstance(function, Function) and isinstance(block, Block), "blockaddress needs a function and a block")
    require(block.function is function, "blockaddress names a block that is not in its function")
    require(isinstance(block, Block) and not block.is_entry, "blockaddress cannot name the entry block")


def _check_compound(context: Context, value: CompoundConstant) -> None:
    operands, type = value.operands, value.type
    if isinstance(value, ConstantExpr):
        _check_expression(context, value)
    elif isinstance(value, ConstantAggregate):
        if isinstance(type, StructType):
            fits = tuple([operand.type for operand in operands]) == type.fields
        else:
            fits = isinstance(type, (ArrayType, VectorType)) and len(operands) == type.count
            fits = fits and all(operand.type is type.subtypes[0] for operand in operands)
        if not fits:
            fail(f"the elements of a constant do not fit its type {type}")
    elif isinstance(value, ConstantSplat):
        require(isinstance(type, VectorType) and operands[0].type is type.element, "a splat has the wrong element type")
    elif isinstance(value, (DSOLocalEquivalent, NoCFI)):
        require(isinstance(operands[0], GlobalValue), "dso_local_equivalent and no_cfi need a global")
        fits = isinstance(value, NoCFI) or isinstance(getattr(operands[0], "value_type", None), FunctionType)
        require(fits, "dso_local_equivalent needs a function, or an alias or ifunc of one")
    elif isinstance(value, PtrAuth):
        require(isinstance(type, PointerType) and operands[0].type is type, "ptrauth must sign a pointer of its type")
        require(is_integer(operands[1], 32), "a ptrauth key must be an i32 constant")
        require(is_integer(operands[2], 64), "a ptrauth discriminator must be an i64 constant")
        require(all(each.type.kind == "pointer" for each in operands[3:]), "ptrauth's last operands must be pointers")
        fits = all(isinstance(each, GlobalValue) or is_zero(each) for each in operands[4:])
        require(fits, "a ptrauth's deactivation symbol must be a global or null")


def _check_expression(context: Context, value: ConstantExpr) -> None:
    operands, type = value.operands, value.type
    row = OPERATIONS[value.opcode]
    require(row.as_constant, f"'{value.opcode}' cannot be a constant expression")
    if row.group == "cast":
        if not cast_is_valid(value.opcode, operands[0].type, type):
            fail(f"a constant '{value.opcode}' cannot turn {operands[0].type} into {type}")
        if value.opcode == "ptrtoaddr":
            check_address_width(context, value)
    elif row.group in ("integer", "float"):
        fits = len(operands) == 2 and operands[0].type is operands[1].type is type
        require(fits, "a constant operation's operands must have the type of its result")
    elif value.source_type is not None:
        require(gep_type(value.source_type, operands) is type, "a constant getelementptr has the wrong type")
        check_indexed_lanes(context, value.source_type, operands)
