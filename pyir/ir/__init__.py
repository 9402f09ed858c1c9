"""The mutable IR: types, values, instructions, metadata and the module that owns them."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from ..spec.opcodes import Flag, Opcode
from .attributes import EMPTY_ATTRIBUTE_LIST, NO_ATTRIBUTES, AttributeList, AttributeSet
from .block import Block
from .constants import (
    BlockAddress,
    CompoundConstant,
    Constant,
    ConstantAggregate,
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
    const_float_bits,
    const_int,
    poison,
    undef,
    zero,
)
from .control import (
    Branch,
    Call,
    CallBase,
    CallBranch,
    CatchReturn,
    CatchSwitch,
    CleanupReturn,
    IndirectBranch,
    Invoke,
    Resume,
    Return,
    Switch,
    Unreachable,
)
from .datalayout import DataLayout
from .function import Argument, Function
from .globals import Alias, Comdat, GlobalObject, GlobalValue, IFunc, Variable
from .instruction import Instruction
from .instructions import (
    Alloca,
    AtomicRMW,
    BinaryOp,
    Cast,
    CmpXchg,
    Compare,
    ExtractElement,
    ExtractValue,
    Fence,
    FuncletPad,
    GetElementPtr,
    InsertElement,
    InsertValue,
    LandingPad,
    Load,
    MemoryAccess,
    Phi,
    Select,
    ShuffleVector,
    Store,
    UnaryOp,
    VAArg,
)
from .metadata import (
    DebugRecord,
    DIArgList,
    DIExpression,
    DILocation,
    DINode,
    MDNode,
    MDTuple,
    MetadataAsValue,
    ValueAsMetadata,
    debug_node,
)
from .module import Module, Wrapper
from .module_asm import AsmTarget
from .type_table import TypeTable
from .types import (
    ArrayType,
    ByteType,
    FloatType,
    FunctionType,
    IntType,
    PointerType,
    StructType,
    TargetType,
    Type,
    VectorType,
)
from .values import Use, Value, erase_all

if TYPE_CHECKING:
    from .builder import Builder
    from .cloning import clone_function
    from .importing import copy_function
    from .module_flags import ModuleFlags
    from .python_values import constant, to_python
    from .remap import Remapper
    from .signatures import NewParameter, change_signature
else:
    # Editing is imported on first use, so that a program that only reads starts sooner.
    _EDITING = {
        "Builder": "builder",
        "change_signature": "signatures",
        "NewParameter": "signatures",
        "clone_function": "cloning",
        "copy_function": "importing",
        "constant": "python_values",
        "to_python": "python_values",
        "Remapper": "remap",
        "ModuleFlags": "module_flags",
    }

    def __getattr__(name):
        if name not in _EDITING:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_EDITING[name]}", __name__), name)


__all__ = [
    "Alias",
    "Alloca",
    "Argument",
    "ArrayType",
    "AsmTarget",
    "ByteType",
    "AtomicRMW",
    "AttributeList",
    "AttributeSet",
    "BinaryOp",
    "Block",
    "BlockAddress",
    "Branch",
    "Builder",
    "Call",
    "CallBase",
    "CallBranch",
    "Cast",
    "CatchReturn",
    "CatchSwitch",
    "CleanupReturn",
    "CmpXchg",
    "Comdat",
    "Compare",
    "CompoundConstant",
    "Constant",
    "ConstantAggregate",
    "ConstantData",
    "ConstantExpr",
    "ConstantFloat",
    "ConstantInt",
    "ConstantSplat",
    "ConstantZero",
    "DIArgList",
    "DIExpression",
    "DILocation",
    "DINode",
    "DSOLocalEquivalent",
    "DataLayout",
    "DebugRecord",
    "EMPTY_ATTRIBUTE_LIST",
    "ExtractElement",
    "ExtractValue",
    "Fence",
    "Flag",
    "FloatType",
    "FuncletPad",
    "Function",
    "FunctionType",
    "GetElementPtr",
    "GlobalObject",
    "GlobalValue",
    "IFunc",
    "IndirectBranch",
    "InlineAsm",
    "InsertElement",
    "InsertValue",
    "Instruction",
    "IntType",
    "Invoke",
    "LandingPad",
    "Load",
    "MDNode",
    "MDTuple",
    "MemoryAccess",
    "MetadataAsValue",
    "Module",
    "ModuleFlags",
    "NO_ATTRIBUTES",
    "NewParameter",
    "NoCFI",
    "Opcode",
    "Phi",
    "PointerType",
    "Poison",
    "PtrAuth",
    "Remapper",
    "Resume",
    "Return",
    "Select",
    "ShuffleVector",
    "Store",
    "StructType",
    "Switch",
    "TargetType",
    "Type",
    "TypeTable",
    "UnaryOp",
    "Undef",
    "Unreachable",
    "Use",
    "VAArg",
    "Value",
    "ValueAsMetadata",
    "Variable",
    "erase_all",
    "VectorType",
    "Wrapper",
    "change_signature",
    "clone_function",
    "const_float_bits",
    "const_int",
    "constant",
    "copy_function",
    "debug_node",
    "poison",
    "to_python",
    "undef",
    "zero",
]
