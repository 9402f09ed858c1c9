"""A zero that an optimiser cannot see through: a volatile load from a global that nothing writes."""

from __future__ import annotations

from functools import cache

from ...ir import AttributeList, Builder, CallBase, InlineAsm, IntType, Module, Value, zero
from .facts import FactManager

# Promises that a volatile load would break, in its own function and in all that may call it.
_PROMISES = (
    "memory", "readnone", "readonly", "writeonly", "argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly",
    "nosync", "speculatable",
)  # fmt: skip


def load_zero(facts: FactManager, build: Builder, type: IntType) -> Value:
    module, byte = facts.module, facts.module.types.i8
    if facts.opaque_zero is None:
        _withdraw_promises(module)
        facts.opaque_zero = module.add_variable(module.unique_name("pyir.zero"), byte, zero(byte), linkage="internal")
    loaded = build.load(byte, facts.opaque_zero, volatile=True)
    return loaded if type is byte else build.cast("zext" if type.bits > 8 else "trunc", loaded, type)


def _withdraw_promises(module: Module) -> None:
    """Any function may call back into any other, so only intrinsics and assembly keep theirs."""

    @cache
    def weakened(attributes: AttributeList) -> AttributeList:
        return attributes.with_function(attributes.function.removing(*_PROMISES))

    for function in module.functions:
        if not function.is_intrinsic:
            function.attributes = weakened(function.attributes)
        for call in [each for each in function.instructions if isinstance(each, CallBase)]:
            callee = call.operands[-1]
            if not callee.name.startswith("llvm.") and not isinstance(callee, InlineAsm):
                call.attributes = weakened(call.attributes)
