"""Function bodies: blocks, debug locations and records, names, attachments and the order of uses."""

from __future__ import annotations

from sys import intern
from typing import Any

from ..._fast.cursor import BLOCK, END
from ...errors import BitcodeError
from ...ir.block import Block, new_block
from ...ir.function import Function
from ...ir.instruction import Instruction
from ...ir.metadata import DebugRecord, DILocation, MDNode, ValueAsMetadata
from ...ir.values import LocalValue
from ...spec import codes
from ...spec.codes import (
    BLOCK_CONSTANTS,
    BLOCK_METADATA,
    BLOCK_METADATA_ATTACHMENT,
    BLOCK_USELIST,
    BLOCK_VALUE_SYMTAB,
    FUNC_ALLOCA,
    FUNC_BINOP,
    FUNC_BR,
    FUNC_CALL,
    FUNC_CAST,
    FUNC_CMP2,
    FUNC_DEBUG_LOC,
    FUNC_DEBUG_LOC_AGAIN,
    FUNC_DEBUG_RECORD_ASSIGN,
    FUNC_DEBUG_RECORD_LABEL,
    FUNC_DEBUG_RECORD_VALUE_SIMPLE,
    FUNC_DECLAREBLOCKS,
    FUNC_EXTRACTVAL,
    FUNC_GEP,
    FUNC_INVOKE,
    FUNC_LANDINGPAD,
    FUNC_LOAD,
    FUNC_PHI,
    FUNC_RET,
    FUNC_STORE,
    FUNC_SWITCH,
    FUNC_UNREACHABLE,
    FUNC_VSELECT,
    METADATA_ATTACHMENT,
    USELIST_BB,
    VST_BBENTRY,
    VST_ENTRY,
)
from ...spec.opcodes import TERMINATORS
from .constants import ConstantReader
from .instructions import InstructionReader
from .metadata import MetadataReader
from .rare_instructions import READERS
from .tables import Tables

_DBG, _TBAA = intern("dbg"), intern("tbaa")  # As the kinds that are read are, so that `is` can compare them.
_DEBUG_RECORDS = {
    codes.FUNC_DEBUG_RECORD_VALUE: "value",
    codes.FUNC_DEBUG_RECORD_VALUE_SIMPLE: "value",
    codes.FUNC_DEBUG_RECORD_DECLARE: "declare",
    codes.FUNC_DEBUG_RECORD_DECLARE_VALUE: "declare_value",
    FUNC_DEBUG_RECORD_ASSIGN: "assign",
    codes.FUNC_DEBUG_RECORD_LABEL: "label",
}


class BodyReader(InstructionReader):
    """`current` is the block being filled, and `instructions` has those read so far, which attachments index."""

    def __init__(self, tables: Tables, metadata: MetadataReader, constants: ConstantReader) -> None:
        InstructionReader.__init__(self, tables, metadata)
        self.constants = constants
        self.function: Function | None = None
        self.instructions: list[Instruction] = []
        self.current: Block | None = None
        self.finished_blocks = 0
        self.access_tags: dict[MDNode, dict[str, MDNode]] = {}

    def read_body(self, function: Function) -> None:
        """Reads the block that the cursor has entered."""
        values = self.values
        first = len(values)
        values.extend(function.args)
        self.function = function
        self.blocks = []
        self.instructions = []
        self.current = None
        self.finished_blocks = 0
        self._read_records()
        if self.current is not None or not self.blocks:
            raise BitcodeError("the body ends before its last block does")
        if self.bundle_sizes:
            raise BitcodeError("an operand bundle has no call")
        if self.forward:
            self.settle_values()
        function._defer_joining()
        self.metadata.end_function()
        del values[first:]

    def _read_records(self) -> None:
        cursor, metadata = self.cursor, self.metadata
        location: DILocation | None = None
        new: Instruction | None = None
        while True:
            code = cursor.advance()
            self.at = 0
            if code == FUNC_DEBUG_LOC or code == FUNC_DEBUG_LOC_AGAIN:
                if new is None:
                    raise BitcodeError("a location has no instruction")
                if code == FUNC_DEBUG_LOC:
                    location = metadata.instruction_location(cursor)
                new._location = location
                continue
            if code == FUNC_LOAD:
                new = self.read_load()
            elif code == FUNC_GEP:
                new = self.read_gep()
            elif code == FUNC_BR:
                new = self.read_branch()
            elif code == FUNC_STORE:
                new = self.read_store()
            elif code == FUNC_CALL:
                new = self.read_call()
            elif code == FUNC_CMP2:
                new = self.read_compare()
            elif code == FUNC_BINOP:
                new = self.read_binary()
            elif code == FUNC_ALLOCA:
                new = self.read_alloca()
            elif code == FUNC_CAST:
                new = self.read_cast()
            elif code == FUNC_PHI:
                new = self.read_phi()
            elif code == END:
                return
            elif code == BLOCK:
                self.read_subblock(cursor.next_block)
                continue
            else:
                other = self.read_other(code)
                if other is None:
                    continue
                new = other
            self.add(new)
            if self.at < cursor.count:
                self.tables.check_surplus(self.at)

    def add(self, new: Instruction) -> None:
        """Appends an instruction to the current block, and numbers its result."""
        if self.current is None:
            raise BitcodeError("an instruction is in no block")
        self.current._append(new)
        self.instructions.append(new)
        if new._type is not self.void_type:
            self.values.append(new)
        if new.opcode in TERMINATORS:
            self._end_block()

    def _end_block(self) -> None:
        self.finished_blocks += 1
        self.current = self.blocks[self.finished_blocks] if self.finished_blocks < len(self.blocks) else None

    def read_other(self, code: int) -> Instruction | None:
        """Reads any less frequent record, and returns its instruction if it is one."""
        if code in _DEBUG_RECORDS:
            self._read_debug_record(code)
        elif code == FUNC_RET:
            return self.read_return()
        elif code == FUNC_VSELECT:
            return self.read_select()
        elif code == FUNC_INVOKE:
            return self.read_invoke()
        elif code == FUNC_EXTRACTVAL:
            return self.read_extract_value()
        elif code == FUNC_SWITCH:
            return self.read_switch()
        elif code == FUNC_LANDINGPAD:
            return self.read_landing_pad()
        elif code == FUNC_UNREACHABLE:
            return self.read_unreachable()
        elif code == FUNC_DECLAREBLOCKS:
            self._declare_blocks(self.number())
        elif code == codes.FUNC_OPERAND_BUNDLE:
            self.read_bundle()
        elif code != codes.FUNC_BLOCKADDR_USERS:
            rare: Instruction = self.tables.choose(READERS, code, "instruction record")(self)
            return rare
        return None

    def _declare_blocks(self, count: int) -> None:
        cursor, function = self.cursor, self.function
        assert function is not None
        room = max(0, cursor.block_end - cursor.position) // cursor.width
        if self.blocks or not 0 < count <= room:
            raise BitcodeError(f"the body cannot have {count} blocks")
        blocks = self.blocks
        for _ in range(count):
            blocks.append(new_block(self.label, ""))
        if function in self.tables.reserved_blocks:
            for index, reserved in self.tables.reserved_blocks.pop(function).items():
                if not 0 < index < count:
                    raise BitcodeError(f"a blockaddress names block {index}, which is the entry or does not exist")
                blocks[index] = reserved
        previous = None
        for block in blocks:
            block._function = function
            if previous is not None:
                previous._next = block
                block._prev = previous
            previous = block
        function._first, function._last = blocks[0], previous
        self.tables.blocks[function] = blocks
        self.current = blocks[0]

    def _read_debug_record(self, code: int) -> None:
        metadata = self.metadata
        if not self.instructions:
            raise BitcodeError("a debug record has no instruction")
        record: DebugRecord = DebugRecord.__new__(DebugRecord)
        record.kind = _DEBUG_RECORDS[code]
        record.location = metadata.node(self.number())
        variable = metadata.node(self.number())
        if code == FUNC_DEBUG_RECORD_LABEL:
            record.operands = [variable]
        else:
            expression = metadata.node(self.number())
            is_simple = code == FUNC_DEBUG_RECORD_VALUE_SIMPLE
            value = ValueAsMetadata(self.typed()) if is_simple else metadata.get(self.number())
            record.operands = [value, variable, expression]
            if code == FUNC_DEBUG_RECORD_ASSIGN:
                assignment = metadata.node(self.number())
                expression = metadata.node(self.number())
                record.operands += [assignment, metadata.get(self.number()), expression]
        # In bitcode a record follows the instruction that it stands before.
        owner = self.instructions[-1]
        if owner._records is None:
            owner._records = [record]
        else:
            owner._records.append(record)

    def read_subblock(self, block: int) -> None:
        self.cursor.enter()
        if block == BLOCK_METADATA:
            self.metadata.read_block()
        elif block == BLOCK_METADATA_ATTACHMENT:
            self.read_attachments()
        elif block == BLOCK_CONSTANTS:
            self.constants.read_block()
        elif block == BLOCK_VALUE_SYMTAB:
            self.read_names()
        elif block == BLOCK_USELIST:
            self._read_use_orders()
        else:
            raise self.tables.unknown("block", block)

    def read_attachments(self) -> None:
        tables, cursor, metadata = self.tables, self.cursor, self.metadata
        kinds, slots, instructions = tables.metadata_kinds, metadata.slots, self.instructions
        kind, kind_number = None, 0  # Nearly all are of the same kind as the one before.
        while (code := cursor.advance()) != END:
            if code != METADATA_ATTACHMENT:
                raise BitcodeError("expected an attachment")
            ops, count = cursor.ops, cursor.count
            if not count & 1:
                metadata.attach_to_global(self.function, cursor.operands())
                continue
            if ops[0] >= len(instructions):
                raise BitcodeError(f"instruction {ops[0]} is not defined")
            owner = instructions[ops[0]]
            at = 1
            while at < count:
                if kind is None or ops[at] != kind_number:
                    kind_number = ops[at]
                    kind = tables.choose(kinds, kind_number, "metadata kind")
                number = ops[at + 1]
                at += 2
                node = slots[number] if number < len(slots) else None
                if not isinstance(node, MDNode):
                    node = metadata.node(number)
                if kind is _DBG and isinstance(node, DILocation):
                    owner._location = node
                elif owner._metadata is not None:
                    if _TBAA in owner._metadata and owner._metadata is self.access_tags.get(owner._metadata[_TBAA]):
                        owner._metadata = dict(owner._metadata)
                    owner._metadata[kind] = node
                elif count == 3 and kind is _TBAA:
                    shared = self.access_tags.get(node)
                    owner._metadata = self._share_access_tag(node) if shared is None else shared
                else:
                    owner._metadata = {kind: node}

    def _share_access_tag(self, node: MDNode) -> dict[str, MDNode]:
        """Most loads and stores of optimised code have only this, and a dict each would double their size."""
        attachments = self.access_tags[node] = {"tbaa": node}
        return attachments

    def read_names(self) -> None:
        tables, cursor = self.tables, self.cursor
        taken = set()
        while tables.next_record() >= 0:
            tables.need(1)
            if cursor.code != VST_ENTRY and cursor.code != VST_BBENTRY:
                raise tables.unknown("symbol table record", cursor.code)
            named = tables.pick(self.values if cursor.code == VST_ENTRY else self.blocks, cursor.ops[0], "value")
            name = tables.text(1)
            if not isinstance(named, LocalValue) or "\0" in name or name in taken:
                raise BitcodeError(f"the name {name!r} is invalid, is taken, or is given to a constant")
            if name:
                taken.add(name)
            value = named
            value._name = name

    def _read_use_orders(self) -> None:
        """Applies the orders of blocks, which show in `; preds`. The IR promises no order for other uses."""
        tables, cursor = self.tables, self.cursor
        while tables.next_record() >= 0:
            if cursor.code != USELIST_BB or cursor.count < 3:
                continue
            last = cursor.count - 2
            block: Block = tables.pick(self.blocks, cursor.ops[last + 1], "block")
            users = block._user_list()
            if len(users) != last + 1:
                continue
            # LLVM's lists have the newest use first, and ours have it last.
            ordered: list[Any] = [None] * len(users)
            for at in range(last + 1):
                if cursor.ops[at] > last or ordered[last - cursor.ops[at]] is not None:
                    raise BitcodeError("a use-list order is not a permutation")
                ordered[last - cursor.ops[at]] = users[last - at]
            block._users = ordered
