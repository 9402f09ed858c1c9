"""Intrinsics that only inform the optimiser, for releases that lack them."""

from __future__ import annotations

from ...ir import Builder, Call, ConstantFloat, ConstantInt, Function, InlineAsm, constant
from ...ir.upgrade.retiring import Rewrite, declare


def without_hint(function: Function, stem: str) -> Rewrite | None:
    """`stem` has neither "llvm." nor suffixes. The attachments that rely on these are dropped with the other hints."""
    if stem in ("expect.with.probability", "launder.invariant.group", "strip.invariant.group", "ssa.copy"):
        return lambda build, call: call.args[0]
    if stem == "is.constant":
        return lambda build, call: constant(call.type, int(isinstance(call.args[0], (ConstantInt, ConstantFloat))))
    if stem == "experimental.widenable.condition":
        return lambda build, call: constant(call.type, 1)
    if stem == "ubsantrap":
        return _trap
    if stem == "sideeffect":
        return _empty_assembly
    return (lambda build, call: None) if stem in ("pseudoprobe", "experimental.noalias.scope.decl") else None


def _trap(build: Builder, call: Call) -> None:
    """A handler that is named by "trap-func-name" takes the kind of check."""
    handler, types = call.attributes.function.get("trap-func-name"), build.module.types
    if handler:
        build.call(declare(build.module, handler, types.void, [types.i32]), [build.zext(call.args[0], types.i32)])
    else:
        build.call(declare(build.module, "llvm.trap", types.void, []), [])


def _empty_assembly(build: Builder, call: Call) -> None:
    """It keeps an endless loop from being removed, too."""
    build.call(InlineAsm(call.function_type, "", "", side_effects=True), [], type=call.function_type)
