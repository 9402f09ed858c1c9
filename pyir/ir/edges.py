"""Putting a block on an edge of the control-flow graph."""

from __future__ import annotations

from ..errors import IRError, Refusal
from ..spec.opcodes import PADS
from .block import Block
from .builder import Builder
from .checks import check_instance, checked_name
from .constants import BlockAddress, InlineAsm
from .control import CallBranch, IndirectBranch
from .instruction import Instruction
from .instructions import LandingPad


def split_edge(source: Block, target: Block | int, name: str = "") -> Block:
    """Puts a new block between `source` and a successor, updates the successor's phis, and returns the new block.

    Code before the new block's terminator runs exactly when that edge is taken. If `target` is a block that `source`
    reaches by several edges, as a `switch` may, they all go through the new block. To split just one, give its index
    in `source.successors`.

    An `invoke` must unwind to a `landingpad`, so the new block of an unwind edge gets that instruction. If other
    invokes unwind to the same block, they get a second new block with a copy of it, and a phi joins the two.

    It raises `Refusal` for an edge that cannot have a block: one out of an `indirectbr`, one into a `catchswitch`,
    `catchpad` or `cleanuppad`, and one that a `callbr` takes by a block's address.
    """
    check_instance(source, Block, "a block")
    name = checked_name(name)
    function, terminator = source._placed(), source.terminator
    successors = source.successors
    if isinstance(target, int):
        chosen = [target] if 0 <= target < len(successors) else []
    else:
        chosen = [index for index, block in enumerate(successors) if block is target]
    if terminator is None or not chosen:
        raise IRError(f"{source!r} has no successor {target!r}")
    target = successors[chosen[0]]
    phis = target.phis
    first = phis[-1].next if phis else target.first
    pad = first if first is not None and first.opcode in PADS else None
    _check_edge(terminator, target, pad, is_first_only=chosen == [0])

    between = function.add_block(name, after=source)
    positions = [index for index, operand in enumerate(terminator.operands) if isinstance(operand, Block)]
    del positions[: -len(successors)]  # A call may also have a label as an argument.
    for index in chosen:
        terminator.set_operand(positions[index], between)
    for phi in phis:
        entries = phi.entries_for(source)
        if len(chosen) > 1 and entries:
            value = phi.operand(entries[0])
            phi.remove_incoming(source)
            phi.add_incoming(value, between)
        elif entries:
            phi._put_block(entries[0], between)
    branch = Builder(between, location=terminator.location).br(target)
    if (hints := terminator.get_metadata("llvm.loop")) is not None:
        branch.metadata["llvm.loop"] = hints  # LLVM looks for them on whichever branch closes the loop.
    if pad is not None:
        _move_landing(pad, between)
    return between


def _check_edge(terminator: Instruction, target: Block, pad: Instruction | None, is_first_only: bool) -> None:
    if isinstance(terminator, IndirectBranch):
        raise Refusal("cannot split an edge out of an 'indirectbr', which jumps to the target's own address")
    if pad is not None and not isinstance(pad, LandingPad):
        raise Refusal(f"cannot split an edge into a '{pad.opcode}', which a branch may not reach")
    if pad is not None and pad.type.kind == "token" and len(target.predecessors) > 1:
        raise Refusal("cannot split an edge into a shared 'landingpad' of a token, which no phi can join")
    if isinstance(terminator, CallBranch) and not is_first_only:
        if not isinstance(terminator.callee, InlineAsm):
            raise Refusal(f"cannot split an indirect edge of a 'callbr' of @{terminator.callee.name}")
        if any(isinstance(each, BlockAddress) and target in each.operands for each in terminator.args):
            raise Refusal("cannot split an edge out of a 'callbr' that jumps to the target's own address")


def _move_landing(pad: Instruction, between: Block) -> None:
    """Makes the pad's block an ordinary one, now that `between` branches to it."""
    target = pad.parent
    others = [block for block in target.predecessors if block is not between]
    if not others:
        between.insert(pad, between.first)
        return
    rest = target._placed().add_block(target.name and f"{target.name}.rest", before=target)
    build = Builder(rest, location=pad.location)
    for phi in target.phis:
        joined = build.phi(phi.type, [pair for pair in phi.incoming if pair[1] is not between])
        phi.remove_incoming(*others)
        phi.add_incoming(joined, rest)
    for invoke in filter(None, (block.terminator for block in others)):
        invoke.set_operand(len(invoke.operands) - 2, rest)
    build.br(target)
    copies = [(pad.clone(), block) for block in (between, rest)]
    for copy, block in copies:
        block.insert(copy, block.terminator)
    name = pad.name
    joined = Builder(before=pad).phi(pad.type, copies)
    pad.replace_with(joined)
    joined.name = name
