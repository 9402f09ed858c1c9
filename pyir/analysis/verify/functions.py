"""What a function declares: its signature, calling convention and attachments."""

from __future__ import annotations

import math
import re
from typing import Any

from ...ir.constants import ConstantExpr
from ...ir.function import Function
from ...ir.instruction import Instruction
from ...ir.types import FunctionType, Type
from ...spec import keywords
from ...spec import verifier_rules as rules
from ...spec.packed_attributes import ALLOC_KINDS
from .attributes import built_ins, check_attributes
from .context import Context, fail, require
from .intrinsics import find_intrinsic
from .queries import integer_in, is_amdgpu, is_confined_tile, is_integer, operands_of, value_in


def conventions(names: str) -> frozenset[str]:
    return frozenset(keywords.CALLING_CONVENTION_BY_KEYWORD[name].keyword for name in names.split())


_KERNELS = conventions("amdgpu_kernel spir_kernel amdgpu_cs_chain amdgpu_cs_chain_preserve")
_SHADERS = _KERNELS | conventions("amdgpu_vs amdgpu_hs amdgpu_gs amdgpu_ps amdgpu_cs")
_NO_VARARGS = _SHADERS | conventions("fastcc coldcc intel_ocl_bicc ptx_kernel ptx_device amdgpu_gfx_whole_wave")
_SPIR_KERNEL, _X86_INTERRUPT = conventions("spir_kernel"), conventions("x86_intrcc")
_WHOLE_WAVE = conventions("amdgpu_gfx_whole_wave")


def is_for_intrinsics(context: Context, type: Type) -> bool:
    is_token = type.kind == "token" or context.types.is_target_for("token", type)
    return is_token or type.kind == "metadata" or is_confined_tile(context, type)


def check_function(context: Context, function: Function) -> None:
    type = function.value_type
    if not isinstance(type, FunctionType):
        fail(f"a function cannot have type {type}")
    require(tuple([each.type for each in function.args]) == type.params, "the arguments do not fit the function's type")
    require(isinstance(function.gc, str), "a collector's name must be a string")
    require(not function.thread_local, "a function cannot be thread-local")
    # Of the function itself, these rules see no more than the key holds.
    key = (type, function.attributes, function.calling_convention, function.unnamed_addr, function.is_declaration)
    if function.is_intrinsic or "naked" in function.attributes.function:
        _check_signature(context, function, type)
    else:
        context.once(_check_signature, function, type, key=key)
    if function.is_declaration:
        require(function.personality is None, "a declaration cannot have a personality")
    _check_attachments(context, function)


def _check_signature(context: Context, function: Function, type: FunctionType) -> None:
    takes_label = any(param.kind == "label" for param in type.params)
    context.enforce(rules.NO_LABEL_PARAMETERS, not takes_label)
    takes_opaque = any(param.kind == "struct" and getattr(param, "is_opaque", False) for param in type.params)
    context.enforce(rules.NO_OPAQUE_PARAMETERS, not takes_opaque)
    if function.is_intrinsic:
        require(function.is_declaration, "an intrinsic cannot be defined")
    else:
        for each in (type.result, *type.params):
            if is_for_intrinsics(context, each):
                fail(f"only an intrinsic can take or return {each}")
    if find_intrinsic(context, function) is None:  # LLVM replaces the attributes of the intrinsics that it knows.
        _check_own_attributes(context, function, type)
    _check_convention(context, function, type)


def _check_own_attributes(context: Context, function: Function, type: FunctionType) -> None:
    attributes = function.attributes
    context.once(check_attributes, attributes, type, len(type.params))
    names = built_ins(attributes.function)
    require("builtin" not in names, "'builtin' can stand only on a call")
    context.enforce(rules.UNDEFINED_ZT0, "aarch64_zt0_undef" not in attributes.function)
    require("jumptable" not in names or function.unnamed_addr == "unnamed_addr", "'jumptable' needs 'unnamed_addr'")
    for held in attributes.params:
        param = built_ins(held)
        require("elementtype" not in param, "'elementtype' can stand only on a call")
        require("immarg" not in param or function.is_intrinsic, "'immarg' can stand only on an intrinsic")
        require("sret" not in param or type.result.is_void, "a function with an 'sret' parameter must return void")
    if "naked" in names:
        context.enforce(rules.NAKED_ARGUMENTS, not any(each.is_used for each in function.args))
    variant = context.module.functions.get(attributes.function.get("alloc-variant-zeroed") or "")
    if variant is not None:
        family, theirs = attributes.function.get("alloc-family"), variant.attributes.function
        fits = variant.value_type is type and family in (None, theirs.get("alloc-family"))
        context.enforce(rules.ZEROED_VARIANTS, fits and theirs.packed("allockind", 0) & ALLOC_KINDS["zeroed"])
        context.enforce(rules.ZEROED_CONVENTIONS, variant.calling_convention == function.calling_convention)
    if "modular-format" in attributes.function and context.has(rules.FORMAT_ARGUMENTS):
        _, string, first, *implementation = attributes.function["modular-format"].split(",")
        context.enforce(rules.FORMAT_ARGUMENTS, len(first) < 10 and int(first) <= len(type.params) + type.vararg)
        context.enforce(rules.FIRST_FORMAT_ARGUMENTS, int(first))
        fits = re.fullmatch("[0-9]{1,9}", string) is not None and 0 < int(string) <= len(type.params) + type.vararg
        context.enforce(rules.FORMAT_STRINGS, fits and all(implementation[:2]))


def _check_convention(context: Context, function: Function, type: FunctionType) -> None:
    name = function.calling_convention
    if name == "ccc":
        return
    require(name not in _KERNELS or type.result.is_void, f"a '{name}' function must return void")
    require(name not in _NO_VARARGS or not type.vararg, f"a '{name}' function cannot be variadic")
    if name in _X86_INTERRUPT and type.params:
        context.enforce(rules.INTERRUPT_FRAMES, "byval" in function.attributes.param(0))
    if name in _WHOLE_WAVE:
        fits = type.params[:1] == (context.module.types.i1,) and "inreg" not in function.attributes.param(0)
        require(fits, f"the first parameter of a '{name}' function must be an i1 that is not 'inreg'")
    if name in _SHADERS:
        for held, param in zip(function.attributes.params, type.params):
            is_lenient = name in _SPIR_KERNEL or not context.has(rules.SHADER_ARGUMENTS)
            banned = ["sret"] if is_lenient else ["sret", "byval", "preallocated", "inalloca"]
            if name not in _SPIR_KERNEL and getattr(param, "address_space", None) == _stack_space(context):
                banned.append("byref")
            for each in banned:
                require(each not in held, f"a '{name}' function cannot have a '{each}' parameter here")


def _stack_space(context: Context) -> int:
    # LLVM gives an AMDGPU module with no data layout the target's own.
    is_implied = not context.layout.text and is_amdgpu(context)
    return 5 if is_implied else context.layout.alloca_address_space


def _check_attachments(context: Context, function: Function) -> None:
    kinds = [kind for kind, _ in function.attachments]
    require(kinds.count("prof") < 2, "a function can have only one !prof attachment")
    for kind, node in function.attachments:
        operands = operands_of(node)
        if kind == "prof":
            require(not function.is_declaration, "a declaration cannot have a !prof attachment")
            if operands[:1] == ["unknown"]:
                context.enforce(rules.KNOWN_ENTRY_COUNTS, False)
                require(len(operands) == 2 and isinstance(operands[1], str) and operands[1], rules.NAMED_PASSES.what)
                continue
            counts = ("function_entry_count", "synthetic_function_entry_count")
            fits = len(operands) >= 2 and operands[0] in counts and value_in(operands[1]) is not None
            require(fits, 'a function\'s !prof must hold "function_entry_count" and a constant')
            context.enforce(rules.REAL_ENTRY_COUNTS, operands[0] == counts[0])
        elif kind == "kcfi_type":
            fits = len(operands) == 1 and is_integer(integer_in(operands[0]), 32)
            context.enforce(rules.KCFI_TYPES, fits and kinds.count(kind) == 1)
        elif kind == "reqd_work_group_size":
            _check_work_group(context, function, list(map(integer_in, operands)))


def _check_work_group(context: Context, function: Function, sizes: list[Any]) -> None:
    numbers = [size.unsigned for size in sizes if size is not None]
    product = math.prod(numbers[:3])
    context.enforce(rules.WORK_GROUP_SIZES, len(numbers) == len(sizes) == 3 and not max(product, *numbers) >> 64)
    if is_amdgpu(context):
        flat = function.attributes.function.get("amdgpu-flat-work-group-size", "")
        context.enforce(
            rules.FLAT_WORK_GROUPS, [each.strip() for each in flat.split(",")] == [str(product % (1 << 64))] * 2
        )


def check_intrinsic_uses(context: Context, intrinsic: Function) -> None:
    """Finds the intrinsic's address in constants. Instructions report their own misuse."""
    for user in intrinsic.users if intrinsic.constant_users else ():
        if isinstance(user, ConstantExpr) and user.opcode == "bitcast":
            is_misused = not all(use.is_callee for use in user.uses)
        else:
            is_misused = not isinstance(user, Instruction)
        context.enforce(rules.CALLED_INTRINSICS, not is_misused)
