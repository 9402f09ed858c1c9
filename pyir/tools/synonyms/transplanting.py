"""Copying blocks into another function, for outlining, inlining and donation."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress

from ...errors import IRError
from ...ir import (
    Alloca,
    AttributeSet,
    Block,
    BlockAddress,
    Call,
    CallBase,
    Comdat,
    ConstantInt,
    DebugRecord,
    DILocation,
    Function,
    GlobalObject,
    GlobalValue,
    InlineAsm,
    Instruction,
    MDNode,
    Remapper,
    Value,
)
from ...ir.inserter import needed_location
from ...ir.nesting import inside_out
from ...spec.code_motion import (
    ENVIRONMENT_ATTRIBUTES,
    HINT_INTRINSICS,
    LOCAL_ATTACHMENTS,
    UNMOVABLE_CALL_ATTRIBUTES,
)
from .guards import constants_in, has_attribute, is_debug_call, is_movable_intrinsic, must_end_function, require
from .ids import NotApplicable

MAX_INSTRUCTIONS = 160
_MAX_FRAME_BYTES = 1024  # More might overflow the stack of a function that recurses deeply.


def environment(function: Function) -> AttributeSet:
    """The attributes that a function must share with one whose code it takes."""
    stored = function.attributes.function.stored
    return AttributeSet.from_stored(pair for pair in stored if ENVIRONMENT_ATTRIBUTES.fullmatch(pair[0]))


def check_movable(instructions: Iterable[Instruction]) -> None:
    """Each would mean the same in another function."""
    for each in instructions:
        require(each.opcode not in ("va_arg", "indirectbr", "callbr"), f"'{each.opcode}' belongs to its function")
        if each.is_terminator:
            is_named = any(isinstance(user, BlockAddress) for block in set(each.successors) for user in block.users)
            require(not is_named, "the address of a block is taken")
        if isinstance(each, CallBase) and not is_debug_call(each):
            callee = each.callee
            require(not isinstance(callee, InlineAsm), "assembly may depend on its function")
            require(not each.bundle_sizes and not must_end_function(each), "a call depends on its function")
            require(not any(has_attribute(each, name) for name in UNMOVABLE_CALL_ATTRIBUTES), "a call must stay")
            if callee.name.startswith("llvm."):
                require(is_movable_intrinsic(callee.name), "an intrinsic may depend on its function")


def check_references(instructions: Iterable[Instruction], comdat: Comdat | None) -> None:
    """What they name can also be named from another function, which is in `comdat`."""
    for operand in {operand for each in instructions for operand in each.operands}:
        for part in constants_in(operand):
            require(not isinstance(part, BlockAddress), "the code takes the address of a block")
            if isinstance(part, GlobalValue) and part.is_local:
                require(_comdats(part) <= {None, comdat}, "the linker may discard a local symbol along with its comdat")


def _comdats(symbol: Value) -> set[Comdat | None]:
    """Its own or, for an alias, those of the objects that it leads to."""
    behind = inside_out(symbol, lambda outer: () if isinstance(outer, GlobalObject) else outer.operands)
    return {each.comdat for each in (symbol, *behind) if isinstance(each, GlobalObject)}


def _is_hint(instruction: Instruction) -> bool:
    return is_debug_call(instruction) or (
        isinstance(instruction, Call) and instruction.callee.name.startswith(HINT_INTRINSICS)
    )


def check_body(function: Function) -> list[Instruction]:
    """The whole body could stand in another function. Gives it, without the hints that a copy leaves out."""
    require(len(function.instructions) <= 3 * MAX_INSTRUCTIONS, "the function is too large")
    body = [each for each in function.instructions if not _is_hint(each)]
    require(len(body) <= MAX_INSTRUCTIONS, "the function is too large")
    check_movable(body)
    frame = sum(_size(each) for each in body if isinstance(each, Alloca))
    require(frame <= _MAX_FRAME_BYTES, "the function's frame is too large")
    return body


def _size(slot: Alloca) -> int:
    count = slot.operand(0)
    if slot.parent.is_entry and not slot.flags and isinstance(count, ConstantInt):
        with suppress(IRError):
            return abs(count.value) * slot.module.data_layout.size_of(slot.allocated_type)
    raise NotApplicable("the function's frame is not fixed")


class Transplanter(Remapper):
    """Seed `values` with whatever the blocks use from outside them."""

    def shares(self, node: MDNode) -> bool:
        return True

    def record(self, record: DebugRecord) -> DebugRecord:
        return record

    def copy_blocks(
        self, blocks: Sequence[Block], function: Function, before: Block | None = None, at: DILocation | None = None
    ) -> list[Instruction]:
        """The copies get the location `at`, and lose whatever spoke of the function that they come from."""
        for block in blocks:
            self.values[block] = function.add_block(block.name, before=before)
        copies = []
        for block in blocks:
            kept = LOCAL_ATTACHMENTS if block.module is self.target else ()
            for original in block:
                if not _is_hint(original):
                    copies.append(copy := self.instruction(original))
                    self.value(block).append(copy)
                    copy.location = at or needed_location(copy)
                    copy.debug_records.clear()
                    for kind in [kind for kind, _ in copy.attachments if kind not in kept]:
                        del copy.metadata[kind]
                    if isinstance(copy, Call) and copy.tail == "tail":
                        copy.tail = ""  # It promises not to touch the frame, which is now another.
        self.finish()
        return copies
