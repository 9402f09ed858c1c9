"""Blocks and the common instructions. `rare_instructions` has the others."""

from __future__ import annotations

from typing import Any

from ..._fast.textbuffer import TextBuffer
from ...ir.attributes import AttributeList
from ...ir.block import Block
from ...ir.control import Branch, Call, CallBase, Invoke, Return
from ...ir.function import Function
from ...ir.instruction import Instruction
from ...ir.instructions import Alloca, BinaryOp, Cast, Compare, GetElementPtr, Load, MemoryAccess, Phi, Select, Store
from ...ir.metadata import DebugRecord
from ...ir.values import Value
from ...spec.opcodes import TERMINATORS
from ...spec.releases import DEBUG_RECORDS_SINCE
from . import rare_instructions
from .operands import OperandPrinter

_COMMENT_COLUMN = 50
_RECORD_SINCE = {"declare_value": 22}


class BodyPrinter:
    def __init__(self, operands: OperandPrinter) -> None:
        self._operands = operands
        self._unplaced_structs = operands.structs.unplaced
        self._plain_heads: dict[Any, str] = {}
        self._flagged_heads: dict[Any, str] = {}
        self._alignments: dict[int, str] = {0: ""}
        self._record_heads: dict[str, str] = {}
        self._has_program_space = operands.module is not None and operands.module.data_layout.program_address_space != 0

    def enter(self, function: Function | None) -> None:
        """Names a function's values ahead of printing it, which is quicker than naming them as they are met."""
        self._operands._locals = {} if function is None else self._operands.name_locals(function)

    def write_blocks(self, function: Function, out: TextBuffer) -> None:
        block = function._first
        while block is not None:
            self.write_block(block, block is function._first, out)
            block = block._next

    def write_block(self, block: Block, is_entry: bool, out: TextBuffer) -> None:
        out.write(self._label(block, is_entry))
        instruction = block._first
        while instruction is not None:
            if instruction._records:
                self._write_records(instruction._records, out)
            out.write(self.line(instruction))
            if self._unplaced_structs:
                self._operands.structs.visit_instruction(instruction)
            instruction = instruction._next
        if block._trailing:
            self._write_records(block._trailing, out)

    def _label(self, block: Block, is_entry: bool) -> str:
        operands = self._operands
        label = operands.value(block).removeprefix("%") + ":"
        if is_entry:
            return f"\n{label}\n" if block._name else "\n"
        predecessors = []
        for user in reversed(block._user_list()):
            if isinstance(user, Instruction):
                terminator = user
                if terminator._block is not None and terminator.opcode in TERMINATORS:
                    predecessors.append(operands.value(terminator._block))
        padding = " " * max(_COMMENT_COLUMN - len(label), 1)
        if predecessors:
            return f"\n{label}{padding}; preds = {', '.join(predecessors)}\n"
        return f"\n{label}{padding}; No predecessors!\n"

    def _write_records(self, records: list[DebugRecord], out: TextBuffer) -> None:
        for record in records:
            out.write(f"    {self.record(record)}\n")

    def record(self, record: DebugRecord) -> str:
        operands = self._operands
        head = self._record_heads.get(record.kind)
        if head is None:
            head = self._record_heads[record.kind] = f"#dbg_{record.kind}"
            operands.dialect.require(_RECORD_SINCE.get(record.kind, DEBUG_RECORDS_SINCE), f"a {head} record")
        parts = ", ".join([operands.metadata(each) for each in record.operands])
        return f"{head}({parts}, {operands.metadata(record.location)})"

    def line(self, instruction: Instruction) -> str:
        """An instruction, indented, with its result, attachments and line break."""
        operands = self._operands
        comment = ""
        try:
            if isinstance(instruction, CallBase):
                text = self._call(instruction)
                callee = instruction._operands[-1]
                if callee._name.startswith("llvm.experimental.gc.relocate"):
                    comment = rare_instructions.relocation_comment(operands, instruction)
            else:
                text = self._operation(instruction)
        except (AttributeError, IndexError, TypeError, ValueError):  # Half built, or erased.
            text = f"{instruction.opcode!s} {operands.typed_list(instruction._operands)}".rstrip()
        if instruction.location is not None:
            text = f"{text}, !dbg {operands.metadata(instruction.location)}"
        if instruction._metadata:
            text += operands.attachments(instruction._metadata.items(), ", ")
        if instruction._type.kind == "void":
            return f"  {text}{comment}\n"
        return f"  {operands.value(instruction)} = {text}{comment}\n"

    def head(self, instruction: Instruction) -> str:
        """The opcode and flags."""
        key: Any
        if instruction._flags:
            heads, key = self._flagged_heads, (instruction.opcode, instruction._flags)
        else:
            heads, key = self._plain_heads, instruction.opcode
        text = heads.get(key)
        if text is None:
            text = heads[key] = self._operands.dialect.operation(instruction.opcode, instruction._flags)
        return text

    def _operation(self, instruction: Any) -> str:
        operands, kind = self._operands, type(instruction)
        base: Instruction = instruction
        values = base._operands
        if kind is Load or kind is Store:
            access: MemoryAccess = instruction
            if not (access.ordering or access._flags):
                align = self._alignments.get(access.align)
                if align is None:
                    align = self._alignments[access.align] = f", align {access.align}"
                if kind is Load:
                    return f"load {operands.type(base._type)}, {operands.typed(values[0])}{align}"
                return f"store {operands.typed(values[0])}, {operands.typed(values[1])}{align}"
        elif kind is GetElementPtr:
            element: GetElementPtr = instruction
            return f"{self.head(base)} {operands.type(element.source_type)}, {operands.typed_list(values)}"
        elif kind is Branch or kind is Select:
            return f"{self.head(base)} {operands.typed_list(values)}"
        elif kind is Compare:
            compare: Compare = instruction
            return f"{self.head(base)} {compare.predicate} {self._pair(values[0], values[1])}"
        elif kind is BinaryOp:
            return f"{self.head(base)} {self._pair(values[0], values[1])}"
        elif kind is Cast:
            return f"{self.head(base)} {operands.typed(values[0])} to {operands.type(base._type)}"
        elif kind is Phi:
            return self._phi(instruction)
        elif kind is Alloca:
            return self._alloca(instruction)
        elif kind is Return:
            return "ret " + operands.typed_list(values) if values else "ret void"
        return rare_instructions.spell(operands, instruction, self.head(base))

    def _pair(self, left: Value, right: Value) -> str:
        operands = self._operands
        return (
            f"{operands.typed(left)}, {operands.value(right) if left._type is right._type else operands.typed(right)}"
        )

    def _phi(self, phi: Phi) -> str:
        operands, values, blocks = self._operands, phi._operands, phi._blocks
        entries = [f"[ {operands.value(values[at])}, {operands.value(blocks[at])} ]" for at in range(len(values))]
        return f"{self.head(phi)} {operands.type(phi._type)} {', '.join(entries)}"

    def _alloca(self, alloca: Alloca) -> str:
        operands = self._operands
        text = f"{self.head(alloca)} {operands.type(alloca.allocated_type)}"
        count = operands.typed(alloca._operands[0])
        if count != "i32 1":
            text = f"{text}, {count}"
        if alloca.align:
            text = f"{text}, align {alloca.align}"
        pointer: Any = alloca._type
        return f"{text}, addrspace({pointer.address_space})" if pointer.address_space else text

    def _call(self, call: CallBase) -> str:
        operands, values, attributes = self._operands, call._operands, call.attributes
        head = f"{call.tail} {self.head(call)}" if call.tail else self.head(call)
        if call.calling_convention:
            head = f"{head} {operands.dialect.calling_convention(call.calling_convention)}"
        head += operands.attributes(attributes.result)
        callee: Value = values[-1]
        if callee._type.kind == "pointer":
            pointer: Any = callee._type
            if (pointer.address_space or self._has_program_space) and isinstance(call, (Call, Invoke)):
                head = f"{head} addrspace({pointer.address_space})"
        signature = call.function_type
        shown_type = operands.type(signature if signature.vararg else signature.result)
        arguments = self.parameters(values, call.arg_count, attributes)
        if call.tail == "musttail" and call.function is not None and call.function.function_type.vararg:
            arguments.append("...")
        text = (
            f"{head} {shown_type} {operands.value(callee)}({', '.join(arguments)}){operands.group(attributes.function)}"
        )
        if call.bundle_sizes or type(call) is not Call:
            text += rare_instructions.bundles_and_targets(operands, call)
        return text

    def parameters(self, values: Any, count: int, attributes: AttributeList) -> list[str]:
        """The first `count` values, each with its type and attributes."""
        operands, params = self._operands, attributes.params
        texts = []
        for index in range(count):
            value = values[index]
            if index < len(params):
                texts.append(
                    f"{operands.type(value._type)}{operands.attributes(params[index])} {operands.value(value)}"
                )
            else:
                texts.append(operands.typed(value))
        return texts
