"""The features that a piece of IR uses. The printer, the writer and the verifier require them of the dialect.

Each function looks at the object itself, and not at its operands or its type's parts.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from ..spec import features, packed_attributes
from ..spec.attributes import BY_NAME
from ..spec.keywords import ORDERINGS
from ..spec.opcodes import FAST, OPERATIONS
from ..spec.releases import Feature
from .constants import ConstantExpr, ConstantZero, DSOLocalEquivalent, InlineAsm, NoCFI, PtrAuth
from .control import CallBase
from .datalayout import DataLayout
from .function import Function
from .globals import GlobalObject, GlobalValue, IFunc, Variable
from .instruction import Instruction
from .instructions import Alloca, AtomicRMW, CmpXchg, Load, Store
from .metadata import DILocation, DINode, MetadataAsValue
from .module import Module
from .types import ArrayType, FloatType, PointerType, StructType, TargetType, Type, VectorType
from .values import Value

_TYPE_KINDS = {"x86_mmx": features.MMX, "x86_amx": features.AMX, "bfloat": features.BFLOAT, "byte": features.BYTE_TYPES}


def of_module(module: Module) -> Iterator[Feature]:
    yield from of_layout(module.data_layout)
    if module.asm_targets:
        yield features.ASM_TARGETS


def of_layout(layout: DataLayout) -> Iterator[Feature]:
    for item in layout.text.split("-"):
        if item == "ve":
            yield features.ELEMENT_ALIGNED_VECTORS
        elif item[:1] == "p":
            marks = "".join(item.partition(":")[0].partition("(")[:2])
            yield from (row for mark, row in features.POINTER_SPECIFIERS.items() if mark in marks)
            if any(bits.isdecimal() and int(bits[-3:]) % 8 for bits in item.split(":")[1:2]):
                yield features.ODD_POINTER_SIZES
        else:
            yield from (row for start, row in features.LAYOUT_ITEMS.items() if item.startswith(start))


def of_type(type: Type) -> Iterator[Feature]:
    if isinstance(type, PointerType):
        yield features.UNTYPED_POINTERS if type.pointee is None else features.TYPED_POINTERS
    elif isinstance(type, VectorType) and type.scalable:
        yield features.SCALABLE_VECTORS
    elif isinstance(type, TargetType):
        yield features.TARGET_TYPES
    elif type.kind in _TYPE_KINDS:
        yield _TYPE_KINDS[type.kind]


def of_attribute(name: str, value: Any) -> Iterator[Feature]:
    """For a built-in attribute."""
    yield BY_NAME[name]
    if name == "uwtable" and value == packed_attributes.UWTABLE_SYNC:
        yield features.UNWIND_TABLE_KINDS
    elif name == "align" and value > features.MAX_SMALL_ALIGNMENT:
        yield features.LARGE_ALIGNMENTS
    elif name == "dead_on_return" and value is not None:
        yield features.DEAD_BYTE_COUNTS
    elif name == "memory":
        access = packed_attributes.unpack_memory(value)
        yield from (row for location, row in features.MEMORY_LOCATIONS.items() if access[location] != access["other"])


def of_parameter(pairs: Iterable[tuple[str, Any]]) -> Iterator[Feature]:
    """For where its attributes stand; `of_attribute` has the rest."""
    for name, value in pairs:
        if name in features.PARAMETER_ATTRIBUTES and not isinstance(value, str):
            yield features.PARAMETER_ATTRIBUTES[name]


def of_symbol(symbol: GlobalValue) -> Iterator[Feature]:
    if symbol._dll_storage and symbol.is_local:
        yield features.LOCAL_DLL_STORAGE
    if symbol._partition:
        yield features.PARTITIONS
    if isinstance(symbol, GlobalObject) and symbol._align > features.MAX_SMALL_ALIGNMENT:
        yield features.LARGE_ALIGNMENTS
    if isinstance(symbol, Variable):
        if symbol._code_model:
            yield features.CODE_MODELS
        if symbol._sanitizers:
            yield features.SANITIZER_FLAGS
    elif isinstance(symbol, IFunc) and symbol.attachments:
        yield features.IFUNC_METADATA
    elif isinstance(symbol, Function):
        if symbol._preferred_align:
            yield features.PREFERRED_ALIGNMENTS
        if symbol.address_space:
            yield features.FUNCTION_ADDRESS_SPACES


def of_constant(value: Value) -> Iterator[Feature]:
    if isinstance(value, ConstantExpr):
        row = OPERATIONS[value.opcode]
        yield from row.features(value._flags)
        if row.as_constant is not None:
            yield row.as_constant
        if value.inrange is not None:
            yield features.INRANGE_INDEX if isinstance(value.inrange, int) else features.INRANGE_OFFSETS
        if isinstance(value.source_type, VectorType) and value.source_type.scalable:
            yield features.SCALABLE_CONSTANT_OFFSETS
    elif isinstance(value, PtrAuth):
        yield features.SIGNED_POINTERS
        if not all(isinstance(each, ConstantZero) for each in value._operands[4:]):
            yield features.DEACTIVATION_SYMBOLS
    elif isinstance(value, InlineAsm):
        if ",!" in f",{value.constraints}":
            yield features.LABEL_CONSTRAINTS
        if value.unwinds:
            yield features.UNWINDING_ASM
    elif isinstance(value, DSOLocalEquivalent):
        yield features.LOCAL_EQUIVALENTS
    elif isinstance(value, NoCFI):
        yield features.NO_CFI


def of_instruction(instruction: Instruction) -> Iterator[Feature]:
    """Hot loops ask only about one that is rare, has bundles, is a flagged aggregate, or is off the stack."""
    type = instruction._type
    yield from OPERATIONS[instruction.opcode].features(instruction._flags)
    if instruction._flags & FAST and isinstance(type, (StructType, ArrayType)):
        yield features.FAST_STRUCTS if isinstance(type, StructType) else features.FAST_ARRAYS
    if isinstance(instruction, (AtomicRMW, CmpXchg)):
        operand, layout = instruction._operands[1]._type, type.module.data_layout
        if layout.is_sized(operand) and 0 < instruction._align < layout.store_size_of(operand):
            yield features.UNALIGNED_ATOMICS
    if isinstance(instruction, AtomicRMW):
        if instruction._operation in features.ATOMIC_OPERATIONS:
            yield features.ATOMIC_OPERATIONS[instruction._operation]
        if isinstance(type, VectorType):
            yield (
                features.VECTOR_ATOMIC_INTEGERS if type.element.kind == "integer" else features.VECTOR_ATOMIC_ARITHMETIC
            )
        elif isinstance(type, PointerType):
            yield features.POINTER_EXCHANGE
        elif isinstance(type, FloatType) and instruction._operation == "xchg":
            yield features.FLOAT_EXCHANGE
    elif isinstance(instruction, CmpXchg):
        if ORDERINGS[instruction._failure_ordering] > ORDERINGS[instruction._ordering]:
            yield features.STRONG_FAILURES
    elif isinstance(instruction, (Load, Store)):
        accessed = type if isinstance(instruction, Load) else instruction._operands[0]._type
        if instruction._ordering and isinstance(accessed, VectorType):
            yield features.VECTOR_ATOMIC_ACCESS
    elif isinstance(instruction, Alloca):
        if isinstance(type, PointerType) and type.address_space != type.module.data_layout.alloca_address_space:
            yield features.ALLOCA_ADDRESS_SPACES
    elif isinstance(instruction, CallBase):
        if instruction.opcode == "callbr" and not type.is_void:
            yield features.CALLBR_RESULTS
        if any(isinstance(each, MetadataAsValue) for _, operands in instruction.bundles for each in operands):
            yield features.BUNDLE_METADATA


def of_debug_node(node: DINode | DILocation) -> Iterator[Feature]:
    if isinstance(node, DILocation):
        if node.atom_group or node.atom_rank:
            yield features.ATOMS
        if node.implicit:
            yield features.IMPLICIT_CODE
        return
    yield node.kind
    for position in node.kind.changing:
        field, value = node.kind.fields[position], node.fields[position]
        if value != field.default:
            yield field
            if field.is_size and not isinstance(value, int):
                yield features.SIZES_AS_METADATA
