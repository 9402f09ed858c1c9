"""Calls as development snapshots of LLVM 14 wrote them, before that release required `elementtype`."""

from __future__ import annotations

from collections.abc import Iterable

from ...ir.constants import InlineAsm
from ...ir.control import CallBase
from ...ir.instruction import Instruction


def upgrade_calls(instructions: Iterable[Instruction]) -> None:
    """Gives each argument for an indirect asm constraint the type that it points to."""
    for call in instructions:
        if not isinstance(call, CallBase) or not isinstance(asm := call._operands[-1], InlineAsm):
            continue
        constraints = [each for each in asm.constraints.split(",") if _takes_argument(each)]
        for index, (constraint, argument) in enumerate(zip(constraints, call.args)):
            pointee = getattr(argument._type, "pointee", None)
            attributes = call._attributes.param(index)
            if constraint.startswith(("*", "=*")) and pointee is not None and "elementtype" not in attributes:
                call._attributes = call._attributes.with_param(index, attributes.adding("elementtype", pointee))


def _takes_argument(constraint: str) -> bool:
    return constraint.startswith("=*") or constraint[:1] not in ("", "=", "~")
