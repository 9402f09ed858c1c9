"""Globals and parameters with properties that a release before 14 lacks, or took for granted."""

from __future__ import annotations

import re
from functools import cache

from ...errors import Refusal
from ...ir import CallBase, GlobalObject, IFunc, InlineAsm, Module
from ...ir.upgrade.symbols import upgrade_interrupt, upgrade_marker_comment, upgrade_strictfp, upgrade_variables
from ...spec import features
from ...spec import old_conversions as rows
from ...spec import verifier_rules as rules
from ...spec.attributes import BY_NAME
from ...spec.code_generators import APPLE, WINDOWS
from .boundaries import Boundary, boundaries, callee_of, is_sealed, place_of


def with_interrupt_frames(module: Module, release: int) -> Module:
    """The module, or a copy whose handlers name their frames' types, which only its pointees can tell."""
    if module.dialect < release and rules.INTERRUPT_FRAMES.parts(module.dialect, release):
        if any(function.calling_convention == "x86_intrcc" for function in module.functions):
            module = module.clone()
            for function in module.functions:
                upgrade_interrupt(function)
    return module


def upgrade_symbols(module: Module, source: int) -> None:
    if rules.CONSTRUCTOR_DATA.parts(source, module.dialect):
        upgrade_variables(module)
    for function in module.functions:
        for call in function.instructions_of(CallBase):
            if rows.STRICT_CALLERS.parts(source, module.dialect):
                upgrade_strictfp(call, function)
            if isinstance(call.callee, InlineAsm):
                upgrade_marker_comment(call.callee)


def check_libraries(module: Module, source: int) -> None:
    if rows.DEPENDENT_LIBRARIES.is_lost(source, module.dialect) and module.named_metadata.get(
        "llvm.dependent-libraries"
    ):
        raise Refusal("it would ignore !llvm.dependent-libraries")


def lower_symbols(module: Module, source: int) -> None:
    release = module.dialect
    check_libraries(module, source)
    is_elf = bool(module.triple) and not re.match(f"{APPLE}|{WINDOWS}", module.triple)
    for symbol in module.globals:
        if isinstance(symbol, GlobalObject) and symbol.comdat is not None:
            if is_elf and symbol.comdat.kind == "nodeduplicate" and rows.KEPT_ELF_GROUPS.is_lost(source, release):
                raise Refusal(f"it cannot compile {rows.KEPT_ELF_GROUPS.what}, as that of @{symbol.name}")
        if (symbol.linkage, symbol.dll_storage) == ("extern_weak", "dllimport"):
            rows.WEAK_IMPORTS.require(release)
        if isinstance(symbol, IFunc) and not rows.LOCAL_IFUNCS.exists_in(release):
            symbol.dso_local = False
        if symbol.linkage == "private" and symbol.name in module.comdats and rules.NAMED_COMDATS.exists_in(release):
            symbol.linkage = "internal"
    places = cache(lambda attributes: any("byref" in each or "alignstack" in each for each in attributes.params))
    for boundary in boundaries(module):
        if places(boundary.attributes):
            _check_parameters(boundary)


def _check_parameters(boundary: Boundary) -> None:
    """These attributes will be dropped, which must not move an argument."""
    release, layout = boundary.module.dialect, boundary.module.data_layout
    for argument, attributes in zip(boundary.args, boundary.attributes.params):
        if "byref" in attributes and not BY_NAME["byref"].exists_in(release):
            if boundary.calling_convention in ("amdgpu_kernel", "spir_kernel"):
                raise Refusal(f"it has no attribute 'byref', which places an argument of {place_of(boundary)}")
        if "alignstack" in attributes and not features.PARAMETER_ATTRIBUTES["alignstack"].exists_in(release):
            has_slots = re.match(rows.WORD_SLOTS, boundary.module.triple)
            usual = max(layout.align_of(argument.type), 8 if has_slots else 1)
            if attributes["alignstack"] > usual and not is_sealed(callee_of(boundary)):
                raise Refusal(f"it has no 'alignstack' on a parameter, which places one of {place_of(boundary)}")
