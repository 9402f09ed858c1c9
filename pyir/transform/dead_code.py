"""Removing what can never run, and what nothing needs."""

from __future__ import annotations

from collections.abc import Iterable

from ..ir import BlockAddress, Call, Function, GlobalValue, InlineAsm, Instruction, Load, Module, Value, erase_all
from ..ir.constants import CompoundConstant
from ..spec.opcodes import ALLOCATES, INALLOCA, OPERATIONS, PURE
from ..spec.packed_attributes import may_write


def is_dead(instruction: Instruction) -> bool:
    """Whether nothing uses it and running it has no effect."""
    return instruction.block is not None and not instruction.is_used and _is_removable(instruction)


def _is_removable(instruction: Instruction) -> bool:
    effects = OPERATIONS[instruction.opcode].effects
    if effects == PURE:
        return True
    if isinstance(instruction, Load):
        return not instruction.is_volatile and instruction.ordering in ("", "unordered")
    if isinstance(instruction, Call):
        return _is_pure_call(instruction)
    return effects == ALLOCATES and not instruction.flag_bits & INALLOCA


def _is_pure_call(call: Call) -> bool:
    callee = call.called_function
    # A call with no result, such as `llvm.dbg.value`, is there for something that attributes do not show.
    if callee is None or call.type.kind in ("void", "token") or call.bundle_sizes or call.tail == "musttail":
        return False
    known = dict((*callee.attributes.function.stored, *call.attributes.function.stored))
    known = {name: value for name, value in known.items() if not isinstance(value, str)}
    only_reads = "readnone" in known or "readonly" in known or not may_write(known.get("memory", -1))
    return only_reads and "nounwind" in known and "willreturn" in known and "strictfp" not in known


def erase_if_dead(values: Iterable[Value]) -> int:
    """Erases those that are dead instructions, then whatever that leaves dead, and counts them."""
    pending, erased = list(values), 0
    while pending:
        value = pending.pop()
        if isinstance(value, Instruction) and is_dead(value):
            pending.extend(value.operands)
            value.erase()
            erased += 1
    return erased


def remove_dead_code(module: Module) -> int:
    """Removes unreachable blocks, needless instructions (cycles too) and unused local globals, and counts them."""
    removed = 0
    for function in module.functions:
        if not function.is_declaration:
            removed += _remove_unreachable_blocks(function) + _remove_needless_instructions(function)
    return removed + _remove_unused_globals(module)


def _remove_unreachable_blocks(function: Function) -> int:
    pending = [function.entry, *(user.block for user in function.users if isinstance(user, BlockAddress))]
    reached = set(pending)
    while pending:
        fresh = set(pending.pop().successors) - reached
        reached |= fresh
        pending.extend(fresh)
    doomed = [block for block in function.blocks if block not in reached]
    # A block kept only for its address may use values from anywhere, since it can never run.
    for block in reached if doomed else ():
        for instruction in block:
            if instruction.opcode != "phi" and any(
                isinstance(operand, Instruction) and operand.block not in reached for operand in instruction.operands
            ):
                return 0
    function.erase_blocks(doomed)
    return len(doomed)


def _remove_needless_instructions(function: Function) -> int:
    instructions = list(function.instructions)
    pending: list[Value] = [instruction for instruction in instructions if not _is_removable(instruction)]
    needed = set(pending)
    while pending:
        for operand in pending.pop().operands:
            if isinstance(operand, Instruction) and operand not in needed:
                needed.add(operand)
                pending.append(operand)
    doomed = [instruction for instruction in instructions if instruction not in needed]
    erase_all(doomed)
    return len(doomed)


def _remove_unused_globals(module: Module) -> int:
    module.materialize()
    needed: set[Value] = set()
    _mark([symbol for symbol in module.globals if _must_stay(symbol)], needed)
    # Assembly names symbols as text. Searching it is slow, so that comes last.
    unreached = [symbol for symbol in module.globals if symbol not in needed]
    if unreached and (assembly := _assembly_in(module)):
        _mark([symbol for symbol in unreached if symbol.name.lstrip("\x01") in assembly], needed)
    doomed = [symbol for symbol in unreached if symbol not in needed]
    erase_all(doomed)
    return len(doomed)


def _must_stay(symbol: GlobalValue) -> bool:
    """The linker keeps a comdat whole, and metadata may need its symbol."""
    if not symbol.is_local or getattr(symbol, "comdat", None) is not None:
        return True
    return any(not isinstance(user, Value) for user in symbol.referrers)


def _assembly_in(module: Module) -> str:
    """All of it, or "" if there is none. Inline assembly counts even if its text is empty."""
    texts = {module.asm} - {""}
    for function in module.functions:
        operands = (operand for instruction in function.instructions for operand in instruction.operands)
        texts.update(operand.text for operand in operands if isinstance(operand, InlineAsm))
    return "".join(f"{text}\0" for text in texts)


def _mark(pending: list[Value], needed: set[Value]) -> None:
    """Adds these globals, and all that they lead to."""
    needed.update(pending)
    while pending:
        value = pending.pop()
        for user in (value, *value.instructions) if isinstance(value, Function) else (value,):
            for operand in user.operands:
                if isinstance(operand, (GlobalValue, CompoundConstant)) and operand not in needed:
                    needed.add(operand)
                    pending.append(operand)
