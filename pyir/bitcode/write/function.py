"""Writes function blocks, in two passes: all of the module's metadata must have numbers before any body is written."""

from __future__ import annotations

from typing import Any

from ..._fast.bitwriter import BitWriter
from ...errors import IRError, Refusal
from ...ir.block import Block
from ...ir.constants import BlockAddress
from ...ir.control import CallBase, IndirectBranch
from ...ir.fields import check_debug_record
from ...ir.function import Function
from ...ir.instruction import Instruction
from ...ir.metadata import DebugRecord, DIArgList, DILocation, MetadataAsValue, ValueAsMetadata
from ...ir.values import LocalValue
from ...spec import codes, features
from ...spec.codes import (
    FUNC_DEBUG_LOC,
    FUNC_DEBUG_LOC_AGAIN,
    FUNC_DEBUG_RECORD_VALUE_SIMPLE,
    METADATA_ATTACHMENT,
    METADATA_VALUE,
)
from ...spec.opcodes import TERMINATORS
from .abbreviations import (
    DEBUG_DECLARE,
    DEBUG_VALUE,
    FUNCTION_WIDTH,
    LOCATION,
    LOCATION_WITH_ATOM,
    NAME_6,
    NAME_8,
    NAMES_WIDTH,
    SAME_LOCATION,
    SIMPLE_DEBUG_VALUE,
)
from .constants import ConstantPool
from .instructions import InstructionWriter
from .metadata import MetadataWriter
from .numbers import CHAR6_CHARACTERS

# Each kind of debug record: its code and abbreviation, and the order of its operands in bitcode.
_DEBUG_RECORDS = {
    "value": (codes.FUNC_DEBUG_RECORD_VALUE, DEBUG_VALUE, (1, 2, 0)),
    "declare": (codes.FUNC_DEBUG_RECORD_DECLARE, DEBUG_DECLARE, (1, 2, 0)),
    "declare_value": (codes.FUNC_DEBUG_RECORD_DECLARE_VALUE, codes.UNABBREV_RECORD, (1, 2, 0)),
    "assign": (codes.FUNC_DEBUG_RECORD_ASSIGN, codes.UNABBREV_RECORD, (1, 2, 0, 3, 5, 4)),
    "label": (codes.FUNC_DEBUG_RECORD_LABEL, codes.UNABBREV_RECORD, (0,)),
}


class Body:
    """What the first pass finds in a function. The dicts are ordered sets.

    `constants` are those that instructions use, other than by calling them, and `described` those in metadata.
    """

    def __init__(self, function: Function) -> None:
        self.function = function
        self.size = 0
        self.constants: dict[Any, None] = {}
        self.callees: dict[Any, None] = {}
        self.described: dict[Any, None] = {}
        self.jumps_indirectly = False
        self.metadata_arguments: list[MetadataAsValue] = []
        self.local_metadata: list[Any] = []
        self.debug_values: list[tuple[ValueAsMetadata, Instruction]] = []


class FunctionWriter:
    def __init__(self, out: BitWriter, pool: ConstantPool, metadata: MetadataWriter) -> None:
        self.out = out
        self.module_pool = pool
        self.pool = pool  # That of the function being written.
        self.metadata = metadata
        self.instructions = InstructionWriter(out, pool.tables)
        self._dialect = pool.tables.dialect
        self._record_forms: dict[str, tuple[int, int, tuple[int, ...]]] = {}
        self._void = pool.tables.module.types.void
        self._local_metadata: dict[Any, int] = {}

    def survey(self, function: Function) -> Body:
        body = Body(function)
        constants, metadata, known = body.constants, self.metadata, self.metadata.ids
        previous = None
        block = function._first
        while block is not None:
            if block._last is None or block._last.opcode not in TERMINATORS:
                raise IRError(f"{block!r} does not end in a terminator")
            if block._trailing:
                raise Refusal(f"bitcode cannot express debug records after the terminator of {block!r}")
            body.jumps_indirectly |= isinstance(block._last, IndirectBranch)
            instruction = block._first
            while instruction is not None:
                body.size += 1
                operands = tuple(instruction._operands)
                for at in range(len(operands)):
                    operand = operands[at]
                    if isinstance(operand, LocalValue):
                        continue
                    if type(operand) is MetadataAsValue:
                        body.metadata_arguments.append(operand)
                        self._survey_metadata(body, operand.metadata)
                    elif at == len(operands) - 1 and isinstance(instruction, CallBase):
                        body.callees[operand] = None
                    else:
                        constants[operand] = None
                if instruction._location is not previous and instruction._location is not None:
                    previous = location = instruction._location
                    if not known.holds(location._scope):
                        metadata.visit(location._scope)
                    if location._inlined_at is not None and not known.holds(location._inlined_at):
                        metadata.visit(location._inlined_at)
                if instruction._metadata:
                    for node in instruction._metadata.values():
                        if not known.holds(node):
                            metadata.visit(node)
                if instruction._records:
                    for record in instruction._records:
                        self._survey_record(body, record, instruction)
                instruction = instruction._next
            block = block._next
        return body

    def _survey_record(self, body: Body, record: DebugRecord, instruction: Instruction) -> None:
        check_debug_record(record)
        known = self.metadata.ids
        if not known.holds(record.location):
            self.metadata.visit(record.location)
        for operand in record.operands:
            if isinstance(operand, ValueAsMetadata) and record.kind == "value":
                wrapper = operand
                if isinstance(wrapper._operands[0], LocalValue):
                    body.debug_values.append((wrapper, instruction))
                else:
                    body.described[wrapper._operands[0]] = None
            elif not known.holds(operand):
                self._survey_metadata(body, operand)

    def _survey_metadata(self, body: Body, operand: Any) -> None:
        """Values as metadata, and lists of them, belong to the function; all else belongs to the module."""
        if isinstance(operand, ValueAsMetadata):
            wrapper = operand
            body.local_metadata.append(wrapper)
            if not isinstance(wrapper._operands[0], LocalValue):
                body.described[wrapper._operands[0]] = None
        elif isinstance(operand, DIArgList):
            features.ARGUMENT_LISTS.require(self._dialect)
            for argument in operand.args:
                if not isinstance(argument, ValueAsMetadata):
                    raise IRError(f"{argument!r} cannot stand in a DIArgList")
                self._survey_metadata(body, argument)
            body.local_metadata.append(operand)
        elif not self.metadata.ids.holds(operand):
            self.metadata.visit(operand)

    def write(self, body: Body) -> None:
        function, out = body.function, self.out
        pool = self.pool = ConstantPool(self.module_pool.tables, self.module_pool)
        self.instructions.ids = pool.ids
        named = []
        for argument in function.args:
            pool.declare(argument)
            if argument._name:
                named.append(argument)
        pool.add_all(body.constants | body.callees | body.described)
        out.enter(codes.BLOCK_FUNCTION, FUNCTION_WIDTH)
        out.record(codes.FUNC_DECLAREBLOCKS, (self._number(body, named),))
        pool.write(out)
        self._write_local_metadata(body)
        attached = self._write_instructions(function)
        if features.BLOCK_ADDRESS_USERS.exists_in(self._dialect):
            self._write_block_address_users(function)
        if named:
            self._write_names(named)
        if attached or function._metadata:
            self._write_attachments(function, attached)
        out.leave()
        pool.ids.clear()

    def release(self) -> None:
        """Gives up the marks on the IR."""
        for marks in (self.pool.ids, self.module_pool.ids, self.metadata.ids, self.instructions.entries):
            marks.clear()

    def _number(self, body: Body, named: list[Any]) -> int:
        """Numbers blocks and instructions, lists those with names, and returns how many blocks there are."""
        ids, void, debug_values = self.pool.ids, self._void, body.debug_values
        number, blocks, seen = self.pool.count, 0, 0
        # A debug value is written as a plain operand if its value is defined by then, and otherwise as metadata.
        waiting = debug_values[0][1] if debug_values else None
        block = body.function._first
        while block is not None:
            ids.put(block, blocks)
            blocks += 1
            if block._name:
                named.append(block)
            instruction = block._first
            while instruction is not None:
                if instruction._type is not void:
                    ids.put(instruction, number)
                    number += 1
                    if instruction._name:
                        named.append(instruction)
                while instruction is waiting:
                    wrapper = debug_values[seen][0]
                    if not ids.holds(wrapper._operands[0]):
                        body.local_metadata.append(wrapper)
                    seen += 1
                    waiting = debug_values[seen][1] if seen < len(debug_values) else None
                instruction = instruction._next
            block = block._next
        return blocks

    def _write_local_metadata(self, body: Body) -> None:
        out, ids = self.out, self.pool.ids
        local = self._local_metadata = {}
        if body.local_metadata:
            out.enter(codes.BLOCK_METADATA, 2)
            for operand in body.local_metadata:
                if isinstance(operand, ValueAsMetadata):
                    wrapper = operand
                    value = wrapper._operands[0]
                    if value not in local:
                        out.push(self.pool.types[value._type])
                        out.push(ids.of(value))
                        out.emit(METADATA_VALUE)
                        local[value] = self.metadata.count + len(local)
                elif operand not in local:
                    out.record(codes.METADATA_ARG_LIST, [self._metadata_id(argument) for argument in operand.args])
                    local[operand] = self.metadata.count + len(local)
            out.leave()
        for argument in body.metadata_arguments:
            ids.put(argument, self._metadata_id(argument.metadata))

    def _metadata_id(self, operand: Any) -> int:
        number = self.metadata.ids.get(operand, 0)
        if number:
            return number - 1
        if isinstance(operand, ValueAsMetadata):
            wrapper = operand
            return self._local_metadata[wrapper._operands[0]]
        return self._local_metadata[operand]

    def _write_instructions(self, function: Function) -> list[tuple[int, Instruction]]:
        """Returns those with metadata attachments, each with its position."""
        out, writer, void = self.out, self.instructions, self._void
        attached = []
        writer.next = self.pool.count
        previous = None
        index = 0
        block = function._first
        while block is not None:
            instruction = block._first
            while instruction is not None:
                writer.write(instruction)
                if instruction._type is not void:
                    writer.next += 1
                location = instruction._location
                if location is not None:
                    if location is previous:
                        out.emit(FUNC_DEBUG_LOC_AGAIN, SAME_LOCATION)
                    else:
                        previous = location
                        self._write_location(location)
                if instruction._records:
                    for record in instruction._records:
                        self._write_debug_record(record)
                if instruction._metadata:
                    attached.append((index, instruction))
                index += 1
                instruction = instruction._next
            block = block._next
        return attached

    def _write_location(self, location: DILocation) -> None:
        out, ids = self.out, self.metadata.ids
        self.metadata.check_location(location)
        out.push(location._line)
        out.push(location._column)
        out.push(ids.of(location._scope))
        out.push(0 if location._inlined_at is None else ids.of(location._inlined_at))
        out.push(1 if location.implicit else 0)
        if location.atom_group or location.atom_rank:
            self.metadata.push_atom(out, location)
            out.emit(FUNC_DEBUG_LOC, LOCATION_WITH_ATOM)
        else:
            out.emit(FUNC_DEBUG_LOC, LOCATION)

    def _write_debug_record(self, record: DebugRecord) -> None:
        if record.kind not in self._record_forms:
            features.RECORD_KINDS[record.kind].require(self._dialect)
            self._record_forms[record.kind] = _DEBUG_RECORDS[record.kind]
        code, abbreviation, order = self._record_forms[record.kind]
        out, operands = self.out, record.operands
        out.push(self._metadata_id(record.location))
        if record.kind == "value" and isinstance(operands[0], ValueAsMetadata):
            wrapper = operands[0]
            number = self.pool.ids.of(wrapper._operands[0])
            if number < self.instructions.next:
                out.push(self._metadata_id(operands[1]))
                out.push(self._metadata_id(operands[2]))
                out.push(self.instructions.next - number)
                out.emit(FUNC_DEBUG_RECORD_VALUE_SIMPLE, SIMPLE_DEBUG_VALUE)
                return
        for position in order:
            out.push(self._metadata_id(operands[position]))
        out.emit(code, abbreviation)

    def _write_attachments(self, function: Function, attached: list[tuple[int, Any]]) -> None:
        out = self.out
        out.enter(codes.BLOCK_METADATA_ATTACHMENT, 2)
        if function._metadata:
            for kind, node in function._metadata:
                self.metadata.push_attachment(out, kind, node)
            out.emit(METADATA_ATTACHMENT)
        for index, instruction in attached:
            out.push(index)
            for kind, node in instruction._metadata.items():
                self.metadata.push_attachment(out, kind, node)
            out.emit(METADATA_ATTACHMENT)
        out.leave()

    def _write_block_address_users(self, function: Function) -> None:
        """Lists the other functions that take a block's address, which a lazy reader must load along with this one."""
        numbers = set()
        for address in function.constant_users:
            if isinstance(address, BlockAddress):
                for user in address._above():
                    if (
                        isinstance(user, Instruction)
                        and user.function is not function
                        and user.function in self.module_pool.ids
                    ):
                        numbers.add(self.module_pool.ids.of(user.function))
        if numbers:
            self.out.record(codes.FUNC_BLOCKADDR_USERS, sorted(numbers))

    def _write_names(self, named: list[Any]) -> None:
        out, ids = self.out, self.pool.ids
        value_code, block_code = codes.VST_ENTRY, codes.VST_BBENTRY
        out.enter(codes.BLOCK_VALUE_SYMTAB, NAMES_WIDTH)
        for value in named:
            name = value._name.encode("utf-8", "surrogateescape")
            code = block_code if isinstance(value, Block) else value_code
            out.record(code, [ids.of(value), *name], NAME_8 if name.strip(CHAR6_CHARACTERS) else NAME_6)
        out.leave()
