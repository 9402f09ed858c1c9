"""The quick way to find that a body is valid: the rules see only what the sieve picks."""

from __future__ import annotations

from typing import Any

from ...ir.control import CallBase
from ...ir.function import Function
from ...ir.instruction import Instruction
from ...ir.metadata import DebugRecord, DIExpression, DILocation, DINode
from ...ir.sieve import Doubt, Sieve
from ...spec import dwarf
from ...spec.opcodes import OPERATIONS, TERMINATORS
from .attachments import check_attachment
from .bodies import BodyChecker
from .calls import has_notable_arguments
from .constants import check_constant
from .context import Context
from .convergence import controls_convergence
from .exceptions import EXCEPTION_OPCODES
from .intrinsic_calls import looks_at_values
from .metadata import check_node

# The shape of one of these is all that its rules see.
_PLAIN_OPCODES = frozenset(
    [row.opcode for row in OPERATIONS.values() if row.group in ("unary", "integer", "float", "cast", "compare")]
    + "alloca load store getelementptr select phi freeze extractvalue insertvalue extractelement insertelement".split()
    + "br ret resume unreachable".split()
)
_DETACHED_ATTACHMENTS = frozenset(("tbaa", "tbaa.struct", "alias.scope", "noalias", "noundef"))
_RICH_ATTACHMENTS = ("llvm.loop", "memprof", "mem.cache_hint")
_RICH_NODES = ("DIFile", "DICompileUnit", "DIGlobalVariableExpression", "DISubrange", "DIFixedPointType")


def new_sieve(context: Context) -> Sieve:
    return Sieve(lambda subject: _is_typical(context, subject), frozenset(EXCEPTION_OPCODES), _DETACHED_ATTACHMENTS)


def _is_typical(context: Context, subject: Any) -> bool:
    if isinstance(subject, CallBase):
        is_plain = subject.opcode != "callbr" and subject.tail != "musttail" and not subject.bundle_sizes
        return is_plain and not looks_at_values(context, subject) and not has_notable_arguments(context, subject)
    if isinstance(subject, Instruction):
        return subject.opcode in _PLAIN_OPCODES and not (subject.opcode == "alloca" and subject.flag_bits)
    if isinstance(subject, DINode):
        is_set = subject.number("tag") == dwarf.TAGS.values["DW_TAG_set_type"]
        return subject.kind.name not in _RICH_NODES and not is_set and not len(subject.get("retainedNodes") or ())
    if isinstance(subject, DebugRecord):
        expressions = [each for each in subject.operands if isinstance(each, DIExpression)]
        return not any(dwarf.OP_ENTRY_VALUE in each.numbers for each in expressions)
    return subject not in _RICH_ATTACHMENTS


def sift_body(context: Context, function: Function, sieve: Sieve) -> None:
    """It raises unless the body is valid."""
    sieve.sift(function)
    checker = BodyChecker(context, function)
    for constant in sieve.constants:
        check_constant(context, constant)
    for node in sieve.nodes:
        check_node(context, node, allow_locations=isinstance(node, DILocation))
    for instruction in sieve.users:
        checker.check_operands(instruction)
    for instruction in sieve.instructions:
        if instruction.next is None and instruction.opcode not in TERMINATORS:
            raise Doubt
        checker.check_instruction(instruction)
    for instruction in sieve.annotated:
        checker.check_attachments(instruction)
        checker.debug_info.check_loop(instruction)
    for instruction, kind, node in sieve.attached:
        check_attachment(context, instruction, kind, node)
    for node in sieve.attached_nodes:
        check_node(context, node, allow_locations=False)
    for instruction, record in sieve.records:
        checker.debug_info.check_record(instruction, record)
    checker.exception_handling = sieve.exceptional
    if any(map(controls_convergence, checker.calls)):
        checker.calls = [each for each in function.instructions if isinstance(each, CallBase)]
    checker.check_whole()
