"""Instructions: their flags and bundles, and the few forms that older releases lack."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...analysis import DominatorTree
from ...errors import Refusal
from ...ir import (
    ArrayType,
    Builder,
    CallBase,
    CallBranch,
    Cast,
    ConstantInt,
    Function,
    Module,
    Opcode,
    Phi,
    StructType,
    Value,
    constant,
)
from ...ir.picking import with_attachment, with_flag
from ...spec import conversions, features
from ...spec import verifier_rules as rules
from ...spec.attributes import BY_NAME
from ...spec.keywords import CALLING_CONVENTION_BY_KEYWORD
from ...spec.opcodes import FAST, OPERATIONS
from ...spec.releases import lacks
from .asm_labels import convert_labels
from .attachments import convert_attachments, convert_entry_count, kinds_gained


def convert_instructions(module: Module, source: int) -> None:
    release = module.dialect
    allowed = {opcode: row.flags_in(release) for opcode, row in OPERATIONS.items()}
    always_allowed = {opcode: int(flags) & ~FAST for opcode, flags in allowed.items()}  # Whatever the type.
    gained = kinds_gained(source, release)
    for function in module.functions:
        _check_convention(function.calling_convention, source, release)
        convert_entry_count(function, release)
        for instruction in with_flag(function, always_allowed):
            instruction.flag_bits &= allowed[instruction.opcode]
            if isinstance(instruction.type, StructType) and not features.FAST_STRUCTS.exists_in(release):
                instruction.flag_bits &= ~FAST
            if isinstance(instruction.type, ArrayType) and not features.FAST_ARRAYS.exists_in(release):
                instruction.flag_bits &= ~FAST
        for instruction in with_attachment(function, ignored=("tbaa",)) if source != release else ():
            convert_attachments(instruction, source, release, gained)
        for instruction in function.instructions_of(CallBase, Cast):
            if isinstance(instruction, CallBase):
                _convert_call(instruction, source, release)
            elif instruction.opcode is Opcode.PTRTOADDR and release < OPERATIONS[Opcode.PTRTOADDR].since:
                instruction.replace_with(Cast(Opcode.PTRTOINT, instruction.type, instruction.operands))


def _check_convention(word: str, source: int, release: int) -> None:
    row = CALLING_CONVENTION_BY_KEYWORD.get(word)
    if row is not None and not row.exists_in(release) and source != release:
        raise Refusal(f"it has no calling convention '{row.keyword}'")


def _convert_call(call: CallBase, source: int, release: int) -> None:
    _check_convention(call.calling_convention, source, release)
    if (
        isinstance(call, CallBranch)
        and features.INDIRECT_OUTPUTS.is_lost(source, release)
        and _has_indirect_outputs(call)
    ):
        raise Refusal("its 'callbr' has outputs only where the assembly falls through")
    for tag, _ in call.bundle_sizes if release != source else ():
        if lacks(release, conversions.BUNDLES.get(tag)) and call.callee.name != "llvm.assume":
            raise Refusal(f"it has no operand bundle '{tag}'")
    if call.bundle_sizes and rules.CONVERGENT_TOKENS.exists_in(release) and not _is_convergent(call):
        call.bundles = [bundle for bundle in call.bundles if bundle[0] != "convergencectrl"]
    if call.bundle_sizes and call.callee.name == "llvm.assume" and source != release:
        _convert_assumption(call, release)
    if isinstance(call, CallBranch) and features.LABEL_CONSTRAINTS.parts(source, release):
        convert_labels(call)


def _convert_assumption(call: CallBase, release: int) -> None:
    """What the release cannot be told, it need not know."""
    call.bundles = [bundle for bundle in call.bundles if _can_assume(*bundle, release)]
    if call.bundle_sizes and rules.PLAIN_ASSUMPTIONS.exists_in(release) and getattr(call.args[0], "value", 0) != 1:
        Builder(before=call).call(call.callee, call.args)
        call.set_operand(0, constant(call.args[0].type, 1))


def _can_assume(tag: str, values: Sequence[Value], release: int) -> bool:
    if tag == "separate_storage":
        return not rules.SHARED_STORAGE.exists_in(release)
    if rules.KNOWN_ASSUMPTIONS.exists_in(release):
        kinds = " ".join(each.type.kind for each in values)
        is_narrow = all(getattr(each.type, "bits", 0) <= 64 for each in values[1:])
        return tag in rules.ASSUMPTIONS and is_narrow and re.fullmatch(rules.ASSUMPTIONS[tag], kinds) is not None
    if tag == "dereferenceable_or_null" or (tag == "dereferenceable" and rules.CONSTANT_EXTENTS.exists_in(release)):
        return isinstance(values[-1] if values else None, ConstantInt)
    return not lacks(release, BY_NAME.get(tag))


def _is_convergent(call: CallBase) -> bool:
    """An intrinsic may be without saying so."""
    callee = call.callee
    is_declared = isinstance(callee, Function) and (callee.is_intrinsic or "convergent" in callee.attributes.function)
    return is_declared or "convergent" in call.attributes.function


def _has_indirect_outputs(call: CallBranch) -> bool:
    if not call.is_used:
        return False
    assert call.function is not None
    tree, (onward, *labels) = DominatorTree(call.function), call.successors
    if onward in labels:
        return True
    is_only_way = onward.predecessors == [call.block]
    for use in call.uses:
        user = use.user
        block = user.block_at(use.index) if isinstance(user, Phi) else getattr(user, "block", None)
        is_on_edge = isinstance(user, Phi) and block is call.block and user.block is onward
        if block and not is_on_edge and not (is_only_way and tree.dominates(onward, block)):
            return True
    return False
