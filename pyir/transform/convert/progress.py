"""Functions that may never return, for releases that delete any unused call to a function that writes nothing."""

from __future__ import annotations

from ...analysis import ControlFlowGraph
from ...ir import Alloca, AttributeList, Builder, CallBase, Function, Instruction, MDTuple, Module, Store, zero
from ...ir.casting import strip
from ...spec.opcodes import VOLATILE
from ...spec.packed_attributes import unpack_memory

_MEMORY = ("readnone", "readonly", "memory")
_ENDS = ("willreturn", "mustprogress")


def keep_endless_calls(module: Module) -> None:
    """A function loses its promise to write nothing, and one that loops gets a write, so that none is inferred."""
    for function in module.functions:
        for call in function.instructions_of(CallBase):
            if _has_any(call.attributes, _MEMORY) and _may_not_end(call):
                _allow_writes(call)
        if _may_not_end(function):
            _allow_writes(function)
            if not function.is_declaration and _may_spin_unseen(function):
                build = Builder(before=function.entry.first)
                build.store(zero(module.types.i8), build.alloca(module.types.i8), volatile=True)


def _has_any(attributes: AttributeList, names: tuple[str, ...]) -> bool:
    return any(name in attributes.function for name in names)


def _may_not_end(holder: Function | CallBase) -> bool:
    callee = holder if isinstance(holder, Function) else holder.callee
    if isinstance(callee, Function) and (callee.is_intrinsic or _has_any(callee.attributes, _ENDS)):
        return False
    return not _has_any(holder.attributes, _ENDS)


def _allow_writes(holder: Function | CallBase) -> None:
    kept = holder.attributes.function.removing("readnone", "readonly")
    if kept.packed("memory") and not any("write" in access for access in unpack_memory(kept.packed("memory")).values()):
        kept = kept.removing("memory")
    holder.attributes = holder.attributes.with_function(kept)


def _may_spin_unseen(function: Function) -> bool:
    if _has_any(function.attributes, ("optnone", "naked")) or any(map(_surely_writes, function.instructions)):
        return False
    order = {block: number for number, block in enumerate(ControlFlowGraph(function).reverse_postorder)}
    latches = [block for block in order if any(order[each] <= order[block] for each in block.successors)]
    return any(latch.terminator and not _must_progress(latch.terminator) for latch in latches)


def _surely_writes(instruction: Instruction) -> bool:
    if instruction.flag_bits & VOLATILE:
        return True
    if not isinstance(instruction, Store):
        return False
    base = strip(instruction.pointer, lambda each: getattr(each, "opcode", "") in ("bitcast", "getelementptr"))
    return not isinstance(base, Alloca)


def _must_progress(branch: Instruction) -> bool:
    loop = branch.get_metadata("llvm.loop")
    hints = loop.operands if isinstance(loop, MDTuple) else []
    return any(isinstance(hint, MDTuple) and hint.operands[:1] == ["llvm.loop.mustprogress"] for hint in hints)
