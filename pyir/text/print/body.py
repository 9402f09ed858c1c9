"""Blocks and the common instructions. `rare_instructions` has the others."""

from __future__ import annotations

from functools import partial
from sys import intern
from typing import Any

from ..._fast.tables import number_table
from ..._fast.textbuffer import Memo, TextBuffer
from ...ir import needs
from ...ir.attributes import AttributeList
from ...ir.block import Block
from ...ir.constants import InlineAsm
from ...ir.control import Branch, Call, CallBase, CallBranch, Invoke, Return, Switch
from ...ir.fields import (
    check_align,
    check_attachment,
    check_call,
    check_debug_record,
    check_indices,
    check_word,
    reject,
)
from ...ir.function import Function
from ...ir.instruction import Instruction
from ...ir.instructions import (
    Alloca,
    BinaryOp,
    Cast,
    Compare,
    ExtractValue,
    GetElementPtr,
    InsertValue,
    LandingPad,
    Load,
    MemoryAccess,
    Phi,
    Select,
    Store,
)
from ...ir.metadata import DebugRecord, MDNode, ValueAsMetadata
from ...ir.types import ArrayType, PointerType, StructType
from ...ir.values import Value
from ...spec import features
from ...spec.argument_comments import COMMENTED_INTRINSICS
from ...spec.keywords import FLOAT_PREDICATES, INT_PREDICATES, TAIL_KINDS
from ...spec.opcodes import TERMINATORS, Opcode
from . import rare_instructions
from .dialect import Dialect
from .operands import OperandPrinter, metadata_name

_COMMENT_COLUMN = 50
_PADDING = tuple(" " * width for width in range(_COMMENT_COLUMN + 1))
_VOID = intern("void")  # As every kind of type is, so that `is` can compare it.
_ICMP = Opcode.ICMP


def _alignment(dialect: Dialect, align: int) -> str:
    check_align(align)
    if align > features.MAX_SMALL_ALIGNMENT:
        dialect.require(features.LARGE_ALIGNMENTS)
    return f", align {align:d}" if align else ""


def _head(dialect: Dialect, flags: int, opcode: str) -> str:
    return dialect.operation(opcode, flags) + " "


def _attachment_lead(kind: str) -> str:
    return f", !{metadata_name(kind)} "


class BodyPrinter:
    """Parts go straight to the buffer, since joining them first would double the compiled time."""

    def __init__(self, operands: OperandPrinter, out: TextBuffer) -> None:
        self._operands = operands
        self._out = out
        self._types = operands.types
        self._values = operands.values
        self._references = operands.references
        self._kinds = Memo(_attachment_lead, operands.spend)
        self._unplaced_structs = operands.structs.unplaced
        self._plain_heads = Memo(partial(_head, operands.dialect, 0))
        self._flagged_heads: dict[int, Memo] = number_table()
        self._alignments = Memo(partial(_alignment, operands.dialect))
        self._record_heads: dict[str, str] = {}
        self._has_program_space = operands.module is not None and operands.module.data_layout.program_address_space != 0
        self._has_program_space &= operands.dialect.has(features.FUNCTION_ADDRESS_SPACES)
        self._numbers_labels = operands.dialect.has(features.NUMBERED_LABELS)
        self._types_asm_operands = operands.dialect.has(features.ASM_ELEMENT_TYPES)

    def write_blocks(self, function: Function) -> None:
        block = function._first
        while block is not None:
            self.write_block(block, block is function._first)
            block = block._next

    def write_block(self, block: Block, is_entry: bool) -> None:
        if not is_entry:
            self._label(block)
        elif block._name:
            self._out.label("\n", self._values, block, ":")
        instruction = block._first
        while instruction is not None:
            if instruction._records is not None:
                for record in instruction._records:
                    self.write_record(record)
            self.write_instruction(instruction)
            if self._unplaced_structs:
                self._operands.structs.visit_instruction(instruction)
            instruction = instruction._next
        if block._trailing is not None:
            for record in block._trailing:
                self.write_record(record)
        self._out.write("\n")

    def _label(self, block: Block) -> None:
        out = self._out
        if self._numbers_labels or block._name:
            width = out.label("\n", self._values, block, ":")
        else:
            width = out.label("\n; <label>:", self._values, block, ":") + len("; <label>:")
        out.write(_PADDING[_COMMENT_COLUMN - width - 1] if width < _COMMENT_COLUMN - 1 else " ")
        users = block._users if type(block._users) is list else block._user_list()
        is_first = True
        for user in reversed(users):
            if isinstance(user, Instruction):
                terminator = user
                if terminator._home is not None and (type(user) is Branch or terminator.opcode in TERMINATORS):
                    out.look_up("; preds = " if is_first else ", ", self._values, terminator._holder())
                    is_first = False
        if is_first:
            out.write("; No predecessors!")

    def write_record(self, record: DebugRecord) -> None:
        """After a line break, as `write_instruction` writes."""
        check_debug_record(record)
        out, references = self._out, self._references
        head = self._record_heads.get(record.kind)
        if head is None:
            self._operands.dialect.require(features.RECORD_KINDS.get(record.kind, features.DEBUG_RECORDS))
            head = self._record_heads[record.kind] = f"\n    #dbg_{record.kind}("
        for item in record.operands:
            if isinstance(item, ValueAsMetadata):
                wrapper = item
                value = wrapper._operands[0]
                out.typed(head, value._type, value)
            else:
                out.look_up(head, references, item)
            head = ", "
        if not references.has(record.location):
            self._operands.meet_location(record.location)
        out.look_up(head, references, record.location, ")")

    def write_instruction(self, instruction: Instruction) -> None:
        out = self._out
        if instruction._type.kind is _VOID:
            out.write("\n  ")
        else:
            out.look_up("\n  ", self._values, instruction, " = ")
        comment = ""
        flags = instruction._flags
        heads = self._flagged_heads.get(flags) if flags else self._plain_heads
        if heads is None:
            heads = self._flagged_heads.setdefault(flags, Memo(partial(_head, self._operands.dialect, flags)))
        head = heads.text(instruction.opcode)
        if flags and isinstance(instruction._type, (StructType, ArrayType)):
            self._operands.dialect.require(*needs.of_instruction(instruction))
        if isinstance(instruction, CallBase):
            comment = self._call(instruction, head)
        else:
            self._operation(instruction, head)
        location = instruction._location
        if location is not None:
            if not isinstance(location, MDNode):
                reject("a location", location)
            if not self._references.has(location):
                self._operands.meet_location(location)
            out.look_up(", !dbg ", self._references, location)
        if instruction._metadata:
            self._attachments(instruction._metadata)
        if comment:
            out.write(comment)

    def _attachments(self, attachments: dict[str, Any]) -> None:
        out, operands = self._out, self._operands
        if len(attachments) > 1 and not self._are_in_order(attachments):
            attachments = dict(operands.in_kind_order(attachments.items()))
        for kind, node in attachments.items():
            if not isinstance(node, MDNode):
                check_attachment(kind, node)
            out.look_up(self._kinds.text(kind), self._references, node)

    def _are_in_order(self, attachments: dict[str, Any]) -> bool:
        last = -1
        for kind in attachments:
            rank = self._operands.kind_order.get(kind, -1)
            if rank <= last:
                return False
            last = rank
        return True

    def _operation(self, subject: Any, head: str) -> None:
        """`head` is the opcode, its flags and a space."""
        out, kind = self._out, type(subject)
        instruction: Instruction = subject
        values = tuple(instruction._operands)
        if kind is Load or kind is Store:
            access: MemoryAccess = subject
            first, align = values[0], self._alignments.text(access._align)
            if access._ordering:
                out.write(rare_instructions.spell(self._operands, access, head[:-1]))
            elif kind is Load:
                first_type = first._type
                out.look_up(head, self._types, access._type)
                out.typed(", ", first_type, first, align)
            else:
                second = values[1]
                first_type, second_type = first._type, second._type
                out.typed(head, first_type, first)
                out.typed(", ", second_type, second, align)
        elif kind is GetElementPtr:
            element: GetElementPtr = subject
            out.look_up(head, self._types, element._source_type)
            for first in values:
                out.typed(", ", first._type, first)
        elif (kind is Branch or kind is Select or kind is Return) and values:
            for first in values:
                out.typed(head, first._type, first)
                head = ", "
        elif kind is Compare or kind is BinaryOp:
            first, second = values
            if kind is Compare:
                compare: Compare = subject
                if compare._predicate not in (INT_PREDICATES if compare.opcode is _ICMP else FLOAT_PREDICATES):
                    reject("a predicate", compare._predicate)
                out.put(head, compare._predicate)
                head = " "
            if first._type is second._type:
                out.typed(head, first._type, first)
                out.look_up(", ", self._values, second)
            else:
                self._typed_list(head, values)
        elif kind is Cast:
            first = values[0]
            out.typed(head, first._type, first)
            out.look_up(" to ", self._types, instruction._type)
        elif kind is Phi:
            self._phi(subject, head)
        elif kind is Alloca:
            self._alloca(subject, head)
        elif kind is ExtractValue or kind is InsertValue:
            out.write(head[:-1])
            self._typed_list(" ", values)
            check_indices(subject.indices)
            for index in subject.indices:
                out.number(", ", index)
        elif kind is Switch:
            out.write(head[:-1])
            self._typed_list(" ", values[:2])
            out.write(" [")
            for at in range(2, len(values), 2):
                self._typed_list("\n    ", values[at : at + 2])
            out.write("\n  ]")
        elif kind is LandingPad and not values and subject.is_cleanup:
            out.look_up("landingpad ", self._types, instruction._type, "\n          cleanup")
        elif kind is Return:
            out.write("ret void")
        else:
            out.write(rare_instructions.spell(self._operands, instruction, head[:-1]))

    def _typed_list(self, separator: str, values: Any) -> None:
        """`separator` comes before the first."""
        for value in values:
            self._out.typed(separator, value._type, value)
            separator = ", "

    def _phi(self, phi: Phi, head: str) -> None:
        out, names, values, blocks = self._out, self._values, tuple(phi._operands), phi._blocks
        out.look_up(head, self._types, phi._type, " ")
        for at in range(len(values)):
            block = blocks[at]
            out.look_up(", [ " if at else "[ ", names, values[at])
            out.look_up(", ", names, block, " ]")

    def _alloca(self, alloca: Alloca, head: str) -> None:
        out, count = self._out, alloca._operands[0]
        out.look_up(head, self._types, alloca._allocated_type)
        if self._values[count] != "1" or self._types[count._type] != "i32":
            self._typed_list(", ", alloca._operands)
        out.write(self._alignments.text(alloca._align))
        pointer: Any = alloca._type
        if pointer.address_space:
            self._operands.dialect.require(*needs.of_instruction(alloca))
            out.write(f", addrspace({pointer.address_space})")

    def _call(self, call: CallBase, head: str) -> str:
        """Returns the comment that ends the line, if it has one."""
        out, operands, values, attributes = self._out, self._operands, tuple(call._operands), call._attributes
        callee: Value = values[-1]
        if call.arg_count != len(values) - (1 if type(call) is Call else 3) or call.bundle_sizes != ():
            check_call(call)
        if not self._types_asm_operands and isinstance(callee, InlineAsm):
            from ...ir.old_spellings import without_element_types

            attributes = without_element_types(attributes)
        if call._tail:
            check_word(call._tail, TAIL_KINDS if type(call) is Call else {}, "this call's tail")
            out.put(call._tail, " ")
        out.write(head)
        if call._convention:
            out.look_up("", operands.conventions, call._convention, " ")
        words = operands.attribute_texts.text(attributes.result._key)
        if words:
            out.put(words[1:], " ")
        if isinstance(callee._type, PointerType):
            pointer: Any = callee._type
            if (pointer.address_space or self._has_program_space) and not isinstance(call, CallBranch):
                self._operands.dialect.require(features.FUNCTION_ADDRESS_SPACES)
                out.write(f"addrspace({pointer.address_space}) ")
        signature = call.function_type
        out.typed("", signature if signature.vararg else signature.result, callee, "(")
        is_intrinsic = callee._name.startswith("llvm.")
        if is_intrinsic and callee._name.startswith(COMMENTED_INTRINSICS):
            out.write(rare_instructions.commented_arguments(operands, call))
        else:
            self.write_parameters(values, call.arg_count, attributes)
        if call._tail == "musttail" and call.function is not None and call.function.function_type.vararg:
            out.write(", ..." if call.arg_count else "...")
        out.look_up(")", operands.group_numbers, attributes.function._key)
        if type(call) is Invoke and not call.bundle_sizes:
            out.put("\n          to label ", self._values[values[-3]], " unwind label ", self._values[values[-2]])
        elif call.bundle_sizes or type(call) is not Call:
            operands.dialect.require(*needs.of_instruction(call))
            out.write(rare_instructions.bundles_and_targets(operands, call))
        if is_intrinsic and callee._name.startswith("llvm.experimental.gc.relocate"):
            return rare_instructions.relocation_comment(operands, call)
        return ""

    def write_parameters(self, values: Any, count: int, attributes: AttributeList) -> None:
        """The first `count` values, each with its type and attributes."""
        params, texts = attributes.params, self._operands.attribute_texts
        for index in range(count):
            value, words = values[index], ""
            if index < len(params):
                param = params[index]
                words = texts.text(param._key)
            if words:
                self._out.look_up(", " if index else "", self._types, value._type, words)
                self._out.look_up(" ", self._values, value)
            else:
                self._out.typed(", " if index else "", value._type, value)
