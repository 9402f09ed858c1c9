"""Loop hints and branch weights, and the removal of debug info that is too old."""

from __future__ import annotations

from ...ir.constants import undef
from ...ir.control import Call
from ...ir.function import Function
from ...ir.globals import GlobalObject
from ...ir.instruction import Instruction
from ...ir.metadata import DILocation, MDNode, MDTuple
from ...ir.module import Module
from ...spec.opcodes import Opcode

_OLD_HINT = "llvm.vectorizer."


def upgrade_loop(loop: MDNode) -> None:
    """LLVM 3.5 renamed the vectoriser's hints."""
    for hint in loop.children:
        if isinstance(hint, MDTuple) and len(hint) and isinstance(hint[0], str) and hint[0].startswith(_OLD_HINT):
            name = hint[0].removeprefix(_OLD_HINT)
            hint.operands[0] = "llvm.loop.interleave.count" if name == "unroll" else f"llvm.loop.vectorize.{name}"


def has_wrong_weights(instruction: Instruction, profile: MDNode) -> bool:
    """Old passes left branch weights behind when they changed the number of targets."""
    if not isinstance(profile, MDTuple) or profile.operands[:1] != ["branch_weights"]:
        return False
    if instruction.opcode in (Opcode.BR, Opcode.SWITCH, Opcode.INDIRECTBR):
        return len(profile) - 1 != len(instruction.successors)
    expected = {Opcode.CALL: 1, Opcode.SELECT: 2}.get(instruction.opcode)
    return expected is not None and len(profile) - 1 != expected


def strip_module(module: Module) -> bool:
    """Removes the debug info that is outside of bodies, and says whether there was any."""
    names = [name for name in module._named_metadata if name.startswith("llvm.dbg.") or name == "llvm.gcov"]
    for name in names:
        del module._named_metadata[name]
    stripped = [_strip_symbol(symbol) for symbol in (*module.variables, *module.functions)]
    return bool(names) or any(stripped)


def _strip_symbol(symbol: GlobalObject) -> bool:
    count = len(symbol._metadata)
    symbol._metadata = [pair for pair in symbol._metadata if pair[0] != "dbg"]
    return len(symbol._metadata) < count


def strip_body(function: Function) -> bool:
    """Likewise for a body, whose locations were never read."""
    found = _strip_symbol(function)
    for instruction in function.instructions:
        if isinstance(instruction, Call) and instruction.callee.name.startswith("llvm.dbg."):
            if not instruction.type.is_void:
                instruction.replace_all_uses_with(undef(instruction.type))
            instruction.erase()
            found = True
        elif instruction._metadata:
            instruction._metadata.pop("heapallocsite", None)
            loop = instruction._metadata.get("llvm.loop")
            if isinstance(loop, MDTuple):
                loop.operands[:] = [operand for operand in loop if not isinstance(operand, DILocation)]
    return found
