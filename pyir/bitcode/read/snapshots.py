"""Calls as development snapshots of LLVM 14 and 15 wrote them, before those releases settled on their forms."""

from __future__ import annotations

from collections.abc import Iterable

from ...ir.constants import BlockAddress, InlineAsm
from ...ir.control import CallBase, CallBranch
from ...ir.instruction import Instruction

_LABEL_CONSTRAINTS_SINCE = 15
_EXCLUSIVE_ACCESS_TYPED_SINCE = 15
_EXCLUSIVE_LOADS = ("llvm.arm.ldrex.", "llvm.arm.ldaex.", "llvm.aarch64.ldxr.", "llvm.aarch64.ldaxr.")
_EXCLUSIVE_STORES = ("llvm.arm.strex.", "llvm.arm.stlex.", "llvm.aarch64.stxr.", "llvm.aarch64.stlxr.")


def upgrade_calls(instructions: Iterable[Instruction], dialect: int) -> None:
    for call in instructions:
        if not isinstance(call, CallBase):
            continue
        callee = call._operands[-1]
        if isinstance(callee, InlineAsm):
            constraints = callee.constraints.split(",")
            taking = [at for at, each in enumerate(constraints) if _takes_argument(each)]
            for index, at in enumerate(taking):
                if constraints[at].startswith(("*", "=*")):
                    _add_element_type(call, index)
            if isinstance(call, CallBranch) and dialect >= _LABEL_CONSTRAINTS_SINCE:
                _use_label_constraints(call, callee, constraints, taking)
        elif dialect >= _EXCLUSIVE_ACCESS_TYPED_SINCE and callee._name.startswith(_EXCLUSIVE_LOADS + _EXCLUSIVE_STORES):
            _add_element_type(call, int(callee._name.startswith(_EXCLUSIVE_STORES)))


def _takes_argument(constraint: str) -> bool:
    return constraint.startswith("=*") or constraint[:1] not in ("", "=", "~", "!")


def _add_element_type(call: CallBase, index: int) -> None:
    pointee = getattr(call._operands[index]._type, "pointee", None) if index < call.arg_count else None
    attributes = call.attributes.param(index)
    if pointee is not None and "elementtype" not in attributes:
        call.attributes = call.attributes.with_param(index, attributes.adding("elementtype", pointee))


def _use_label_constraints(call: CallBranch, asm: InlineAsm, constraints: list[str], taking: list[int]) -> None:
    """The last arguments used to be the addresses of the indirect targets."""
    kept = call.arg_count - (len(call.successors) - 1)
    if not 0 <= kept < call.arg_count or len(taking) != call.arg_count or "!" in asm.constraints:
        return
    addresses = call.args[kept:]
    for address, target in zip(addresses, call.successors[1:]):
        if not isinstance(address, BlockAddress) or address._operands[1] is not target:
            return
    for at in taking[kept:]:
        constraints[at] = "!" + constraints[at]
    old = call.function_type
    type = call.function_type = call.module.types.function(old.result, old.params[:kept], old.vararg)
    new = InlineAsm(type, asm.text, ",".join(constraints), asm.side_effects, asm.align_stack, asm.intel, asm.unwinds)
    call._replace_operand(len(call._operands) - 1, new)
    for _ in addresses:
        call._pop_operand(kept)
    call.arg_count = kept
