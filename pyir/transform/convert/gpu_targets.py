"""What a module says of the GPU that it is for, and of how its kernels are launched."""

from __future__ import annotations

import re

from ...errors import Refusal
from ...ir import CallBase, Function, MDTuple, Module, ValueAsMetadata, const_int
from ...spec import availability, conversions

_AXES = "xyz"


def convert_gpu_target(module: Module, source: int) -> None:
    if conversions.AMDGPU_TRIPLES.is_lost(source, module.dialect):
        _name_amdgcn(module)
    if module.triple.startswith("nvptx"):
        from .gpu_atomics import convert_ptx_atomics

        for function in list(module.functions):
            _annotate(function, source)
            convert_ptx_atomics(function, source)
    if conversions.HIDDEN_ARGUMENTS.is_lost(source, module.dialect) and _reads_moved_arguments(module):
        raise Refusal(f"it has no {conversions.HIDDEN_ARGUMENTS.what}", note="compile with -mcode-object-version=4")


def _reads_moved_arguments(module: Module) -> bool:
    reader = module.functions.get("llvm.amdgcn.implicitarg.ptr")
    if reader is None or not reader.is_used:
        return False
    versions = map(module.flags.get, ("amdhsa_code_object_version", "amdgpu_code_object_version"))
    return any(isinstance(each, int) and each >= conversions.HIDDEN_ARGUMENTS_VERSION for each in versions)


def _name_amdgcn(module: Module) -> None:
    """The processor moves from the triple to the functions."""
    match = re.fullmatch(r"amdgpu(\d*)\.?(\w*)(-.*|)", module.triple)
    if match is None:
        return
    major, minor, rest = match.groups()
    processor = f"gfx{major}{minor}" if len(minor) > 1 else "-".join(filter(None, (f"gfx{major}", minor, "generic")))
    for function in module.functions if major else ():
        attributes = function.attributes.function
        if not function.is_declaration and "target-cpu" not in attributes:
            if processor not in availability.processor_spans("amdgcn"):
                raise Refusal(f"it has no triple '{module.triple}', and @{function.name} names no processor")
            function.attributes = function.attributes.with_function(attributes.adding("target-cpu", processor))
    module.triple = f"amdgcn{rest}"


def _annotate(function: Function, source: int) -> None:
    """Attributes that the release would ignore go to `nvvm.annotations`. Later releases read those too."""
    module, attributes = function.module, function.attributes

    def number(value: int) -> ValueAsMetadata:
        return ValueAsMetadata(const_int(module.types.i32, value))

    def add(key: str, value: ValueAsMetadata | MDTuple) -> None:
        module.named_metadata.setdefault("nvvm.annotations", []).append(
            MDTuple([ValueAsMetadata(function), key, value])
        )

    is_kernel = function.calling_convention == "ptx_kernel"
    if is_kernel and module.dialect < source and not conversions.KERNEL_CONVENTION.exists_in(module.dialect):
        for each in (function, *function.users):
            if each is function or (isinstance(each, CallBase) and each.callee is function):
                each.calling_convention = "ccc"
        add("kernel", number(1))
    for name, key in (
        conversions.LAUNCH_BOUNDS.items() if conversions.LAUNCH_ATTRIBUTES.is_lost(source, module.dialect) else ()
    ):
        text = attributes.function.get(name)
        if isinstance(text, str):
            if not re.fullmatch(r"[0-9]{1,9}(,[0-9]{1,9}){0,2}", text):
                raise Refusal(f'"{name}" of @{function.name} is not a list of numbers')
            for axis, value in zip(_AXES, text.split(",")):
                add(key.format(axis), number(int(value)))
            attributes = attributes.with_function(attributes.function.removing(name))
    if conversions.GRID_CONSTANT_ATTRIBUTES.is_lost(source, module.dialect):
        constants = [index for index, param in enumerate(attributes.params) if "nvvm.grid_constant" in param]
        for index in constants:
            attributes = attributes.with_param(index, attributes.param(index).removing("nvvm.grid_constant"))
        if constants:
            add("grid_constant", MDTuple([number(index + 1) for index in constants]))
    function.attributes = attributes
