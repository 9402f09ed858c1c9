"""Globals and module-level assembly: the properties and attachments that only some releases have."""

from __future__ import annotations

from typing import Any

from ...errors import Refusal
from ...ir import (
    ConstantAggregate,
    ConstantExpr,
    ConstantInt,
    GlobalObject,
    GlobalValue,
    IFunc,
    MDTuple,
    Module,
    Opcode,
    PtrAuth,
    Value,
    ValueAsMetadata,
    const_int,
    zero,
)
from ...spec import conversions, features
from ...spec.code_generators import ANY_THREAD_MODEL, THREAD_LOCALS
from ...spec.releases import lacks
from ...spec.verifier_rules import BARE_CALLEE_TYPES, NEAR_RESOLVERS, UNSIGNED_CONSTRUCTORS
from .module_flags import drop_flags, flags_set

_SIGNED, _DIVERSE = "ptrauth-init-fini", "ptrauth-init-fini-address-discrimination"


def convert_symbols(module: Module, source: int) -> None:
    release = module.dialect
    if lacks(release, features.ASM_TARGETS):
        _drop_asm_targets(module)
    for function in module.functions if lacks(release, features.PREFERRED_ALIGNMENTS) else ():
        if function.preferred_align and not function.is_declaration:
            function.align = max(function.align or 0, function.preferred_align)
        function.preferred_align = 0
    for symbol in module.globals:
        if isinstance(symbol, IFunc) and symbol.address_space and NEAR_RESOLVERS.exists_in(release):
            # Its text and its bitcode ask for resolvers of different types.
            raise Refusal(f"it has no ifunc outside address space 0, such as @{symbol.name}")
        if symbol.thread_local:
            _convert_thread_local(symbol, source)
        for kind, _ in symbol.attachments if isinstance(symbol, GlobalObject) else ():
            if kind in conversions.DEMANDING_ATTACHMENTS and conversions.DEMANDING_ATTACHMENTS[kind].is_lost(
                source, release
            ):
                raise Refusal(f"it would ignore !{kind} on @{symbol.name}")
    if BARE_CALLEE_TYPES.parts(source, release):
        _convert_call_graph_types(module)
    if UNSIGNED_CONSTRUCTORS.parts(source, release):
        (_sign_constructors if release < source else _flag_constructors)(module)


def _convert_thread_local(symbol: GlobalValue, source: int) -> None:
    triple, release = symbol.module.triple, symbol.module.dialect
    if THREAD_LOCALS.is_undone(triple, source, release):
        raise Refusal(f"@{symbol.name} is thread-local, and its code generator {THREAD_LOCALS.what}")
    if ANY_THREAD_MODEL.is_undone(triple, source, release):
        symbol.thread_local = "localexec"


def _drop_asm_targets(module: Module) -> None:
    """The assembly is then read for the code generator's own processor, so a missing feature is an error there."""
    other_mode = "-thumb-mode" if module.triple.startswith("thumb") else "+thumb-mode"
    if any(other_mode in target.features.split(",") for target in module.asm_targets):
        raise Refusal(f"it would ignore '{other_mode}' on module-level assembly")
    module.asm_targets = ()


def _convert_call_graph_types(module: Module) -> None:
    """A type's identifier stood after an offset, and was a `!type` of its function."""
    is_upward = BARE_CALLEE_TYPES.exists_in(module.dialect)
    offset, has_calls = ValueAsMetadata(zero(module.types.i64)), False

    def respelled(node: Any) -> Any:
        name = node.operands[-1] if isinstance(node, MDTuple) and node.operands else None
        if isinstance(name, str) and name.endswith(".generalized"):
            return MDTuple([name] if is_upward else [offset, name])
        return None

    for function in module.functions:
        for call in function.instructions:
            if isinstance(types := call.get_metadata("callee_type"), MDTuple):
                call.metadata["callee_type"], has_calls = MDTuple(respelled(each) or each for each in types), True
    for function in module.functions if has_calls or not is_upward else ():
        found = [respelled(node) for node in function.metadata.get_all("type" if is_upward else "callgraph")]
        function.metadata.pop("callgraph", None)
        for node in [*filter(None, found)][:1]:
            function.metadata.add("callgraph" if is_upward else "type", node)


def _constructors(module: Module) -> list[ConstantAggregate]:
    lists = (module.variables.get(name) for name in ("llvm.global_ctors", "llvm.global_dtors"))
    entries = [entry for each in lists if each and each.initializer for entry in each.initializer.operands]
    return [entry for entry in entries if isinstance(entry, ConstantAggregate) and len(entry.operands) > 1]


def _sign_constructors(module: Module) -> None:
    flags, types = flags_set(module), module.types
    for entry in _constructors(module) if _SIGNED in flags else ():
        address: Value = zero(types.ptr)
        if _DIVERSE in flags:
            address = ConstantExpr(Opcode.INTTOPTR, types.ptr, (const_int(types.i64, 1),))
        signing = (zero(types.i32), const_int(types.i64, conversions.CONSTRUCTOR_DISCRIMINATOR), address)
        entry.set_operand(1, PtrAuth(entry.operands[1].type, (entry.operands[1], *signing)), any_type=True)
    drop_flags(module, _SIGNED, _DIVERSE)


def _flag_constructors(module: Module) -> None:
    entries = _constructors(module)
    pointers = [entry.operands[1] for entry in entries]
    if not any(isinstance(pointer, PtrAuth) for pointer in pointers):
        return
    ways = set()
    for pointer in pointers:
        match pointer.operands if isinstance(pointer, PtrAuth) else ():
            case [_, ConstantInt(0), ConstantInt(conversions.CONSTRUCTOR_DISCRIMINATOR), address, *_]:
                ways.add(address is not zero(address.type))
            case _:
                ways |= {False, True}
    if len(ways) > 1:
        raise Refusal("it signs all constructors and destructors in one way, which these do not have")
    for entry, pointer in zip(entries, pointers):
        entry.set_operand(1, pointer.operands[0], any_type=True)
    drop_flags(module, _SIGNED, _DIVERSE)
    module.flags[_SIGNED] = 1
    module.flags[_DIVERSE] = int(ways.pop())
