"""Function bodies in their earlier encodings."""

from __future__ import annotations

from ...errors import BitcodeError
from ...ir import rules
from ...ir.constants import undef
from ...ir.control import Call, Return
from ...ir.function import Function
from ...ir.instruction import Instruction
from ...ir.instructions import Alloca, Cast, InsertValue, Phi
from ...ir.metadata import DILocation, MDNode, ValueAsMetadata
from ...ir.types import Type
from ...ir.values import Value, check_value
from ...spec import codes
from ...spec.opcodes import Opcode
from ..read.body import BodyReader
from ..read.constants import ConstantReader
from ..read.metadata import MetadataReader
from ..read.tables import Tables
from . import retired
from .instructions import READERS, read_switch_of_ranges
from .metadata import LegacyMetadataReader
from .symbols import crosses_address_spaces

_BITCAST = codes.CASTS.index("bitcast")
_U32 = 0xFFFFFFFF


class LegacyBodyReader(BodyReader):
    """`unwinds` collects the `resume` instructions that stand for `unwind`."""

    def __init__(self, tables: Tables, metadata: MetadataReader, constants: ConstantReader) -> None:
        super().__init__(tables, metadata, constants)
        self.module = tables.module
        assert isinstance(metadata, LegacyMetadataReader)
        self.old_metadata = metadata
        self.unwinds: list[Instruction] = []

    def add(self, new: Instruction) -> None:
        new._join()  # Upgrades look at uses before the body is whole.
        super().add(new)

    def add_step(self, new: Instruction) -> Instruction:
        """Appends an instruction that the file did not have, and so did not count."""
        if self.current is None:
            raise BitcodeError("an instruction is in no block")
        self.current._append(new)
        return new

    def is_last_forward_reference(self) -> bool:
        at = self.at
        is_forward = self.value_number() >= len(self.values)
        is_last = not self.has_more()
        self.at = at
        return is_forward and is_last

    def read_other(self, code: int) -> Instruction | None:
        if code in READERS:
            return READERS[code](self)
        if code == retired.FUNC_DEBUG_LOC_2_7:
            self.old_metadata.has_dropped_location = True
            return None
        return super().read_other(code)

    def read_cast(self) -> Instruction:
        source, type = self.typed(), self.type()
        if self.number() != _BITCAST or not crosses_address_spaces(source.type, type):
            self.at = 0
            return super().read_cast()
        types = self.module.types
        number = self.add_step(Cast(Opcode.PTRTOINT, types.shaped_like(type, types.i64), (source,)))
        return Cast(Opcode.INTTOPTR, type, (number,))

    def read_switch(self) -> Instruction:
        has_ranges = self.number() >> 16 == retired.SWITCH_RANGES
        self.at = 0
        return read_switch_of_ranges(self) if has_ranges else super().read_switch()

    def read_attachments(self) -> None:
        tables, metadata = self.tables, self.old_metadata
        while (code := tables.next_record()) >= 0:
            if code not in (codes.METADATA_ATTACHMENT, retired.METADATA_ATTACHMENT_2_7):
                raise tables.unknown("attachment record", code)
            record = tables.cursor.operands()
            if len(record) % 2 == 0:
                metadata.attach_to_global(self.function, record)
                continue
            owner: Instruction = tables.pick(self.instructions, record[0], "instruction")
            for number, reference in zip(record[1::2], record[2::2]):
                self._attach(owner, tables.choose(tables.metadata_kinds, number, "metadata kind"), reference)

    def _attach(self, owner: Instruction, kind: str, reference: int) -> None:
        metadata = self.old_metadata
        if kind == "dbg" and metadata.drops_debug_info:
            metadata.has_dropped_location = True
            return
        node = metadata.get(reference)
        if isinstance(node, ValueAsMetadata):  # It was a function-local node, which can no longer be attached.
            return
        if not isinstance(node, DILocation if kind == "dbg" else MDNode):
            raise BitcodeError(f"an instruction's !{kind} is the wrong kind of metadata")
        if isinstance(node, DILocation) and kind == "dbg":
            owner.location = node
        elif owner._metadata is None:
            owner._metadata = {kind: node}
        else:
            owner._metadata[kind] = node


class AbsoluteBodyReader(LegacyBodyReader):
    """Up to LLVM 3.2 an operand was the value's own number, not its distance."""

    def value_number(self) -> int:
        return self.number() & _U32

    def typed(self) -> Value:
        number = self.value_number()
        return self.values[number] if number < len(self.values) else self.value_at(number, self.type())

    def value(self, type: Type) -> Value:
        return self.value_at(self.value_number(), type)

    def read_phi(self) -> Instruction:
        type = self.type()
        operands, blocks = [], []
        while self.has_more():
            operands.append(self.value(type))
            blocks.append(self.block())
        return Phi(type, tuple(operands), blocks)

    def read_alloca(self) -> Instruction:
        """Before LLVM 2.8 the count was always an i32."""
        if self.cursor.count != 3:
            return super().read_alloca()
        type, count = self.type(), self.value(self.module.types.i32)
        allocated = self.pointee(undef(type))
        return Alloca(self.module.types.pointer(allocated), (count,), allocated, self.tables.alignment(self.number()))

    def read_return(self) -> Instruction:
        """Before LLVM 2.4 a struct was returned as its fields."""
        assert self.function is not None
        type = self.function.function_type.result
        values = []
        while self.has_more():
            values.append(self.typed())
        if len(values) > 1 or (values and type.kind == "struct" and values[0].type is not type):
            whole: Value = undef(type)
            for index, value in enumerate(values):
                check_value(value, rules.member_type(type, (index,)))
                whole = self.add_step(InsertValue(type, (whole, value), (index,)))
            values = [whole]
        return Return(Opcode.RET, self.module.types.void, tuple(values))

    def read_call(self) -> Instruction:
        """Leaves unread the arguments of a debug intrinsic that will be dropped: Android's writers misnumber them."""
        record = self.cursor.operands()
        if self.old_metadata.drops_debug_info and len(record) > 2 and not record[1] & codes.CALL_EXPLICIT_TYPE:
            callee = self.values[record[2]] if record[2] < len(self.values) else None
            if isinstance(callee, Function) and callee.name.startswith("llvm.dbg."):
                self.at = len(record)
                return Call(Opcode.CALL, callee.function_type, (callee,), 0)
        return super().read_call()
