"""The verifier: whether LLVM, in the release that is the module's dialect, would accept a module."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ... import analysis
from ..._fast.collector import collector_paused
from ...errors import Error
from ...imports import lazy_exports
from ...ir import Function, GlobalObject, MDNode, Module, needs
from ...ir.display import unchanging
from ...ir.sieve import Doubt
from ...spec import verifier_rules as rules
from .bodies import BodyChecker
from .context import Context, require
from .data_layout import check_data_layout
from .debug_info import check_compile_units, check_function_debug_info, check_variable_debug_info
from .functions import check_function, check_intrinsic_uses
from .intrinsic_calls import check_frame_escapes, check_signature, has_wrong_signature
from .metadata import visit_metadata
from .named_metadata import check_named_metadata, integer_flag
from .sifting import new_sieve, sift_body
from .symbols import check_aliases, check_comdat, check_ifunc, check_symbol, check_variable

if TYPE_CHECKING:
    from .diagnostic import Diagnostic
else:
    # A valid module needs no `Diagnostic`, and `dataclasses` is slow to import.
    __getattr__, __dir__ = lazy_exports(__name__, {"Diagnostic": "diagnostic"})


__all__ = ["Diagnostic", "verify"]

_DEBUG_INFO_VERSION = 3


def verify(module: Module) -> list[analysis.Diagnostic]:
    """Every fault found, or an empty list if the module is valid. A lazy module is read in full."""
    try:
        module.materialize()
    except Error as error:
        context = Context(module)
        context.add_diagnostic(error.message, None, False)
        return context.diagnostics
    with unchanging(), collector_paused():
        return [] if is_plainly_valid(module) else all_faults(module)


def is_plainly_valid(module: Module) -> bool:
    """The quick pass, which gives up at the first sign of a fault."""
    context = Context(module)
    context.sieve = new_sieve(context)
    try:
        context.run(_check_module, None)
    except Doubt:
        return False
    finally:
        context.sieve.release()
        context.sieve = None  # They refer to each other.
    return True


def all_faults(module: Module) -> list[Diagnostic]:
    context = Context(module)
    context.run(_check_module, None)
    return context.diagnostics


def _check_module(context: Context, _: None) -> None:
    module = context.module
    for field in ("source_filename", "triple", "asm"):
        require(isinstance(getattr(module, field), str), f"the module's '{field}' must be a string")
    for struct in module.types:
        if context.has(rules.FINITE_STRUCTS) and context.types.contains_itself(struct):
            context.report(rules.FINITE_STRUCTS.what, struct)
    for type in module.types.all():
        if fault := context.types.shape_fault(type):
            context.report(fault, type)
    context.run(check_data_layout, None)
    named = module.named_metadata
    for name in named:
        if not str(name).startswith("llvm.dbg."):
            context.run(_visit_named, name, named[name])
    check_named_metadata(context)
    # Unless the module states the current version, LLVM drops the debug info of code without looking at it.
    context.checks_debug_info = integer_flag(context, "Debug Info Version") == _DEBUG_INFO_VERSION
    for name in named:
        if str(name).startswith("llvm.dbg."):
            context.run(_visit_named, name, named[name])
    for symbol in module.globals:
        context.function = symbol if isinstance(symbol, Function) else None
        context.run(check_symbol, symbol)
        context.seen_types.add(symbol.value_type)
        if isinstance(symbol, GlobalObject):
            context.run(_visit_attachments, symbol)
        if isinstance(symbol, Function):
            _check_function(context, symbol)
    context.function = None
    for variable in module.variables:
        context.run(check_variable, variable)
        context.run(check_variable_debug_info, variable)
    for ifunc in module.ifuncs:
        context.run(check_ifunc, ifunc)
    for name in module.comdats:
        context.run(check_comdat, name)
    check_aliases(context)
    check_frame_escapes(context)
    check_compile_units(context)
    context.run(lambda context, module: context.need(*needs.of_module(module)), module)
    _check_used_types(context)


def _check_used_types(context: Context) -> None:
    seen = context.seen_types
    pending = list(seen)
    faults: set[str] = set()
    while pending:
        type = pending.pop()
        for feature in needs.of_type(type):
            if not feature.is_read_by(context.dialect):
                faults.add(feature.absence(context.dialect))
        parts = set(type.subtypes) - seen
        seen |= parts
        pending += parts
    for message in sorted(faults):
        context.report(message, None)


def _visit_named(context: Context, name: str, nodes: list[Any]) -> None:
    require(isinstance(name, str) and name, "named metadata needs a name")
    for node in nodes:
        require(isinstance(node, MDNode), "named metadata can list only nodes")
        visit_metadata(context, node)


def _visit_attachments(context: Context, symbol: GlobalObject) -> None:
    for kind, node in symbol.attachments:
        if isinstance(node, MDNode):
            visit_metadata(context, node, allow_locations=kind == "dbg")


def _check_function(context: Context, function: Function) -> None:
    context.run(check_function, function)
    context.run(check_function_debug_info, function)
    if function.is_intrinsic:
        context.run(check_intrinsic_uses, function)
        if context.has(rules.UNUSED_SIGNATURES) and has_wrong_signature(context, function) and not function.is_used:
            context.run(check_signature, function)
    if not function.is_declaration:
        context.run(_check_body, function)


def _check_body(context: Context, function: Function) -> None:
    if context.sieve is None:
        BodyChecker(context, function).check()
    else:
        sift_body(context, function, context.sieve)
