"""The records of the less common constants. Their operands already have numbers."""

from __future__ import annotations

import struct
from typing import Any

from ...errors import IRError, Refusal
from ...ir import needs
from ...ir.constants import (
    BlockAddress,
    ConstantData,
    ConstantExpr,
    ConstantFloat,
    ConstantInt,
    ConstantSplat,
    ConstantZero,
    DSOLocalEquivalent,
    InlineAsm,
    NoCFI,
    Poison,
    PtrAuth,
    Undef,
    const_int,
    poison,
    zero,
)
from ...ir.fields import check_expression
from ...limits import MAX_EXPANDED_PARTS
from ...spec import codes, features
from ...spec.keywords import PREDICATES
from ...spec.opcodes import OPERATIONS
from .dialect import require
from .numbers import U64, encode, integer_range, wide_words

Record = tuple[int, Any]
_ELEMENT_FORMATS = {8: "B", 16: "H", 32: "I", 64: "Q"}


def record_of(pool: Any, constant: Any) -> Record:
    """The code and operands of a constant. `pool` is the `ConstantPool` that it goes into."""
    type = constant._type
    if isinstance(constant, ConstantExpr):
        check_expression(constant)
    require(pool.tables.dialect, needs.of_constant(constant))
    if isinstance(constant, ConstantExpr):
        return _expression(pool, constant)
    if isinstance(constant, Poison) and features.POISON.exists_in(pool.tables.dialect):
        return codes.CST_POISON, ()
    if isinstance(constant, (Undef, Poison)):
        return codes.CST_UNDEF, ()
    if isinstance(constant, ConstantFloat):
        return _float(constant)
    if isinstance(constant, ConstantInt):
        return codes.CST_WIDE_BYTE if type.kind == "byte" else codes.CST_WIDE_INTEGER, wide_words(
            constant.value, type.bits
        )
    if isinstance(constant, ConstantData):
        bits = type.element.bits
        return codes.CST_DATA, struct.unpack(
            f"<{len(constant.data) * 8 // bits}{_ELEMENT_FORMATS[bits]}", constant.data
        )
    if isinstance(constant, ConstantSplat):
        return _splat(pool, constant)
    if isinstance(constant, BlockAddress):
        return codes.CST_BLOCKADDRESS, [*_typed(pool, constant.target), pool.block_number(constant)]
    if isinstance(constant, DSOLocalEquivalent):
        return codes.CST_DSO_LOCAL_EQUIVALENT, _typed(pool, constant._operands[0])
    if isinstance(constant, NoCFI):
        return codes.CST_NO_CFI_VALUE, _typed(pool, constant._operands[0])
    if isinstance(constant, PtrAuth):
        return _ptrauth(pool, constant)
    if isinstance(constant, InlineAsm):
        traits = (constant.side_effects, constant.align_stack, constant.intel, constant.unwinds)
        flags = sum(1 << bit for bit, trait in enumerate(traits) if trait)
        text, constraints = encode(constant.text), encode(constant.constraints)
        record = [flags, len(text), *text, len(constraints), *constraints]
        if features.TYPED_ASM_RECORDS.exists_in(pool.tables.dialect):
            return codes.CST_INLINEASM, [pool.types[constant.function_type], *record]
        may_unwind = features.UNWINDING_ASM.exists_in(pool.tables.dialect)
        return codes.CST_INLINEASM_OLD3 if may_unwind else codes.CST_INLINEASM_OLD2, record
    raise IRError(f"{constant!r} is used, but is not in this function or module")


def _typed(pool: Any, value: Any) -> list[int]:
    return [pool.types[value._type], pool.add(value)]


def _float(constant: ConstantFloat) -> Record:
    bits, kind = constant.bits, constant._type.kind
    if not bits:
        return codes.CST_NULL, ()
    if kind == "x86_fp80":
        return codes.CST_FLOAT, [bits >> 16, bits & 0xFFFF]
    return codes.CST_FLOAT, [bits & U64, bits >> 64] if kind in ("fp128", "ppc_fp128") else [bits]


def _splat(pool: Any, constant: Any) -> Record:
    type, element = constant._type, constant._operands[0]
    if element is zero(type.element):
        return codes.CST_NULL, ()
    if isinstance(element, (Undef, Poison)):
        return record_of(pool, element)
    if not type.scalable:
        if type.count > MAX_EXPANDED_PARTS:
            raise Refusal(f"bitcode lists every lane of a splat, and {type} has more than {MAX_EXPANDED_PARTS}")
        return codes.CST_AGGREGATE, [pool.ids[element]] * type.count
    # LLVM's own form of a scalable splat: fill lane 0, and shuffle it into every lane.
    types = type.module.types
    nothing, lane = pool.add(poison(type)), pool.add(const_int(types.i64, 0))
    filled = pool.intern(type, codes.CST_CE_INSERTELT, [nothing, pool.ids[element], pool.types[types.i64], lane])
    return codes.CST_CE_SHUFFLEVEC, [filled, nothing, pool.add(zero(types.vector(types.i32, type.count, True)))]


def _ptrauth(pool: Any, constant: PtrAuth) -> Record:
    operands = [pool.ids[operand] for operand in constant._operands]
    if len(operands) == 4 or isinstance(constant._operands[4], ConstantZero):
        return codes.CST_PTRAUTH, operands[:4]
    return codes.CST_PTRAUTH2, operands


def _expression(pool: Any, constant: ConstantExpr) -> Record:
    opcode, values = constant.opcode, constant._operands
    if opcode == "getelementptr":
        return _gep(pool, constant)
    group = OPERATIONS[opcode].group
    operands = [pool.ids[value] for value in values]
    first_type = pool.types[values[0]._type]
    flags = [pool.tables.flags[opcode, constant._flags]] if constant._flags else []
    if group in ("integer", "float"):
        return codes.CST_CE_BINOP, [pool.tables.sub_codes[opcode], *operands, *flags]
    if flags:
        raise Refusal(f"bitcode cannot express flags on a constant '{opcode}'")
    if group == "cast":
        return codes.CST_CE_CAST, [pool.tables.sub_codes[opcode], first_type, *operands]
    if group == "unary":
        return codes.CST_CE_UNOP, [pool.tables.sub_codes[opcode], *operands]
    if group == "compare":
        return codes.CST_CE_CMP, [first_type, *operands, PREDICATES[opcode][constant.predicate]]
    if opcode == "select":
        return codes.CST_CE_SELECT, operands
    if opcode == "extractelement":
        return codes.CST_CE_EXTRACTELT, [first_type, operands[0], *_typed(pool, values[1])]
    if opcode == "insertelement":
        return codes.CST_CE_INSERTELT, [*operands[:2], *_typed(pool, values[2])]
    if opcode == "shufflevector":
        if constant._type is values[0]._type:
            return codes.CST_CE_SHUFFLEVEC, operands
        return codes.CST_CE_SHUFVEC_EX, [first_type, *operands]
    raise Refusal(f"bitcode cannot express a constant '{opcode}'")


def _gep(pool: Any, constant: Any) -> Record:
    tables, inrange = pool.tables, constant.inrange
    source = pool.types[constant.source_type]
    flags = tables.flags[constant.opcode, constant._flags]
    operands = [number for value in constant._operands for number in _typed(pool, value)]
    if isinstance(inrange, int):
        if flags not in (0, 1, 3):
            raise Refusal("bitcode cannot express 'nusw' or 'nuw' together with an 'inrange' index")
        return codes.CST_CE_GEP_WITH_INRANGE_INDEX_OLD, [source, inrange << 1 | flags & 1, *operands]
    if inrange is not None:
        bits = tables.module.data_layout.index_bits(constant._type.scalar.address_space)
        return codes.CST_CE_GEP_WITH_INRANGE, [source, flags, bits, *integer_range(bits, *inrange), *operands]
    if features.GEP_FLAG_BITS.exists_in(tables.dialect):
        return codes.CST_CE_GEP, [source, flags, *operands]
    return codes.CST_CE_INBOUNDS_GEP if flags else codes.CST_CE_GEP_OLD, [source, *operands]
