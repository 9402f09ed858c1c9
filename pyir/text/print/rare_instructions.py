"""The instructions that are too rare to be worth compiling."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._fast.textbuffer import escape
from ...ir import control, instructions, needs
from ...ir.constants import ConstantInt
from ...ir.fields import check_atomic
from ...ir.types import ArrayType
from ...spec.argument_comments import comments_of
from ...spec.features import ATOMIC_ALIGNMENTS
from .attributes import spell_float_classes
from .operands import OperandPrinter

_CONTINUATION = "\n          "


def spell(printer: OperandPrinter, instruction: Any, head: str) -> str:
    """`head` is the opcode and flags."""
    speller = _SPELLERS.get(type(instruction))
    if speller is not None:
        return speller(printer, instruction, head)
    return f"{head} {printer.typed_list(instruction._operands)}" if instruction._operands else head


def _memory_access(printer: OperandPrinter, access: instructions.MemoryAccess, head: str) -> str:
    check_atomic(access)
    printer.dialect.require(*needs.of_instruction(access))
    parts = [printer.typed(operand) for operand in access._operands]
    if isinstance(access, (instructions.Load, instructions.Store)) and access._ordering:
        head = head.replace(access.opcode, f"{access.opcode!s} atomic")
    if isinstance(access, instructions.Load):
        parts.insert(0, printer.type(access._type))
    elif isinstance(access, instructions.AtomicRMW):
        head += f" {access._operation}"
    text = f"{head} {', '.join(parts)}" if parts else head
    if access._ordering:
        text += f' syncscope("{escape(printer.counted(access._sync_scope))}")' if access._sync_scope else ""
        text += f" {access._ordering}"
    if isinstance(access, instructions.CmpXchg):
        text += f" {access._failure_ordering}"
    if isinstance(access, (instructions.CmpXchg, instructions.AtomicRMW)) and not printer.dialect.has(
        ATOMIC_ALIGNMENTS
    ):
        return text
    return f"{text}, align {access._align:d}" if access._align else text


def _indirect_branch(printer: OperandPrinter, branch: control.IndirectBranch, head: str) -> str:
    return f"{head} {printer.typed(branch.address)}, [{printer.typed_list(branch._operands[1:])}]"


def _shuffle(printer: OperandPrinter, shuffle: instructions.ShuffleVector, head: str) -> str:
    return f"{head} {printer.typed_list(shuffle._operands[:2])}, {printer.masks[shuffle.mask]}"


def _va_arg(printer: OperandPrinter, read: instructions.VAArg, head: str) -> str:
    return f"{head} {printer.typed(read.pointer)}, {printer.type(read._type)}"


def _landing_pad(printer: OperandPrinter, pad: instructions.LandingPad, head: str) -> str:
    lines = [f"landingpad {printer.type(pad._type)}"] + ["cleanup"] * pad.is_cleanup
    for clause in pad._operands:
        lines.append(f"{'filter' if isinstance(clause._type, ArrayType) else 'catch'} {printer.typed(clause)}")
    return _CONTINUATION.join(lines)


def _funclet_pad(printer: OperandPrinter, pad: instructions.FuncletPad, head: str) -> str:
    return f"{head} within {printer.value(pad.parent_pad)} [{printer.typed_list(pad.args)}]"


def _unwind(printer: OperandPrinter, block: Any) -> str:
    return "unwind to caller" if block is None else f"unwind {printer.typed(block)}"


def _catch_switch(printer: OperandPrinter, switch: control.CatchSwitch, head: str) -> str:
    handlers = printer.typed_list(switch.handlers)
    return f"{head} within {printer.value(switch.parent_pad)} [{handlers}] {_unwind(printer, switch.unwind)}"


def _catch_return(printer: OperandPrinter, exit: control.CatchReturn, head: str) -> str:
    return f"{head} from {printer.value(exit.pad)} to {printer.typed(exit.target)}"


def _cleanup_return(printer: OperandPrinter, exit: control.CleanupReturn, head: str) -> str:
    return f"{head} from {printer.value(exit.pad)} {_unwind(printer, exit.unwind)}"


_SPELLERS: dict[type, Callable[[OperandPrinter, Any, str], str]] = {
    instructions.Load: _memory_access,
    instructions.Store: _memory_access,
    instructions.Fence: _memory_access,
    instructions.CmpXchg: _memory_access,
    instructions.AtomicRMW: _memory_access,
    instructions.ShuffleVector: _shuffle,
    instructions.VAArg: _va_arg,
    instructions.LandingPad: _landing_pad,
    instructions.FuncletPad: _funclet_pad,
    control.IndirectBranch: _indirect_branch,
    control.CatchSwitch: _catch_switch,
    control.CatchReturn: _catch_return,
    control.CleanupReturn: _cleanup_return,
}


def bundles_and_targets(printer: OperandPrinter, call: control.CallBase) -> str:
    """What follows a call's attributes."""
    text = ""
    if call.bundle_sizes:
        bundles = [f'"{escape(printer.counted(tag))}"({printer.typed_list(values)})' for tag, values in call.bundles]
        text = f" [ {', '.join(bundles)} ]"
    if isinstance(call, control.Invoke):
        normal, unwind = call._operands[-3:-1]
        return f"{text}{_CONTINUATION}to {printer.typed(normal)} unwind {printer.typed(unwind)}"
    if isinstance(call, control.CallBranch):
        default, *indirect = call.successors
        return f"{text}{_CONTINUATION}to {printer.typed(default)} [{printer.typed_list(indirect)}]"
    return text


def commented_arguments(printer: OperandPrinter, call: control.CallBase) -> str:
    """An intrinsic's arguments, with LLVM's comment before each number that stands for a word."""
    texts = [
        f"{printer.type(value._type)}{printer.attributes(call._attributes.param(at))} {printer.value(value)}"
        for at, value in enumerate(call.args)
    ]
    for at, label, words in comments_of(call.callee._name, printer.dialect.release):
        if -at <= len(texts) and isinstance(number := call.args[at], ConstantInt):
            word = f"({spell_float_classes(number.unsigned)})" if words is None else words.get(number.unsigned, "")
            texts[at] = f"/* {label}{word} */ {texts[at]}"
    return ", ".join(texts)


def relocation_comment(printer: OperandPrinter, relocate: Any) -> str:
    """The base and derived pointers of a `gc.relocate`, or nothing if it is malformed."""
    try:
        statepoint, *indices = relocate.args
        if isinstance(statepoint, instructions.LandingPad):
            statepoint = relocate.args[0].block._user_list()[0]
        if not isinstance(statepoint, control.CallBase):
            return " ; (undef, undef)"
        live = dict(statepoint.bundles).get("gc-live", statepoint.args)
        return f" ; ({', '.join(printer.value(live[index.unsigned]) for index in indices)})"
    except (AttributeError, IndexError, ValueError):
        return ""
