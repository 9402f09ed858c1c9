"""The records of the common instructions. An operand is how many values ago it was defined."""

from __future__ import annotations

from typing import Any

from ..._fast.bitwriter import BitWriter
from ..._fast.tables import Marks
from ...errors import IRError
from ...ir import needs
from ...ir.attributes import AttributeList
from ...ir.constants import InlineAsm
from ...ir.control import Branch, Call, CallBase, Invoke, Return
from ...ir.fields import check_call, check_indices, reject
from ...ir.instruction import Instruction
from ...ir.instructions import (
    Alloca,
    BinaryOp,
    Cast,
    Compare,
    ExtractValue,
    GetElementPtr,
    Load,
    MemoryAccess,
    Phi,
    Select,
    Store,
)
from ...ir.types import ArrayType, StructType
from ...spec.codes import (
    CALL_EXPLICIT_TYPE,
    CALL_FAST_MATH,
    FUNC_ALLOCA,
    FUNC_BINOP,
    FUNC_BR,
    FUNC_CALL,
    FUNC_CAST,
    FUNC_CMP2,
    FUNC_EXTRACTVAL,
    FUNC_GEP,
    FUNC_INVOKE,
    FUNC_LOAD,
    FUNC_LOADATOMIC,
    FUNC_PHI,
    FUNC_RET,
    FUNC_STORE,
    FUNC_STOREATOMIC,
    FUNC_VSELECT,
    INVOKE_EXPLICIT_TYPE,
    UNABBREV_RECORD,
)
from ...spec.features import ASM_ELEMENT_TYPES
from ...spec.keywords import FLOAT_PREDICATES, INT_PREDICATES, ORDERINGS, TAIL_KINDS
from ...spec.opcodes import INALLOCA, SWIFTERROR, VOLATILE, Opcode
from .abbreviations import (
    ALLOCA,
    BINARY,
    BINARY_WITH_FLAGS,
    BRANCH,
    CALL,
    CAST,
    CAST_WITH_FLAGS,
    COMPARE,
    EXTRACT_VALUE,
    GEP,
    JUMP,
    LOAD,
    PHI,
    RETURN,
    SELECT,
    STORE,
)
from .dialect import require
from .rare_instructions import write_bundles, write_rare
from .tables import Tables

_U32 = 0xFFFFFFFF
_ICMP = Opcode.ICMP


class InstructionWriter:
    """`next` is the number that the instruction being written has, or would have if it were not void."""

    def __init__(self, out: BitWriter, tables: Tables) -> None:
        self.out = out
        self.tables = tables
        self.types = tables.types
        self.ids = Marks()
        self.next = 0
        self._attributes = tables.attributes
        self._sub_codes = tables.sub_codes
        self._flags = tables.flags
        self.entries = Marks()  # What those tables have answered, since this is much quicker to ask.
        self._gep_bits: dict[int, int] = {}
        self._alignments = tables.alignments
        self._types_asm_operands = ASM_ELEMENT_TYPES.exists_in(tables.dialect)
        self._label = tables.module.types.label
        self._stack_space = tables.module.data_layout.alloca_address_space

    def write(self, instruction: Any) -> None:
        kind = type(instruction)
        if kind is Load:
            self._load(instruction)
        elif kind is Call:
            self._call(instruction)
        elif kind is GetElementPtr:
            self._gep(instruction)
        elif kind is Branch:
            self._branch(instruction)
        elif kind is Store:
            self._store(instruction)
        elif kind is Compare:
            self._compare(instruction)
        elif kind is BinaryOp:
            self._binary(instruction)
        elif kind is Cast:
            self._cast(instruction)
        elif kind is Phi:
            self._phi(instruction)
        elif kind is Alloca:
            self._alloca(instruction)
        elif kind is Return:
            self._return(instruction)
        elif kind is Invoke:
            self._invoke(instruction)
        elif kind is Select:
            self._select(instruction)
        elif kind is ExtractValue:
            self._extract_value(instruction)
        else:
            write_rare(self, instruction)

    def typed(self, value: Any) -> list[int]:
        """An operand whose type the reader cannot infer: a forward reference is followed by its type."""
        distance = self.next - self.ids.of(value)
        return [distance] if distance > 0 else [distance & _U32, self.types[value._type]]

    def relative(self, value: Any) -> int:
        number: int = self.ids.of(value)
        return (self.next - number) & _U32

    def check_last(self, terminator: Instruction) -> None:
        """Bitcode ends a block at its first terminator, so one elsewhere would shift every later block."""
        if terminator._next is not None:
            raise IRError(f"{terminator!r} is not the last instruction of its block")

    def emit_call(self, call: CallBase, code: int, abbreviation: int) -> None:
        """Ends the record of a call of any kind with the signature, the callee and the arguments."""
        out, ids, operands, count = self.out, self.ids, call._operands, call.arg_count
        if count != len(operands) - (1 if type(call) is Call else 3) or call.bundle_sizes != ():
            check_call(call)
        params = call.function_type.params
        fixed = len(params)
        if count != fixed and (count < fixed or not call.function_type.vararg):
            raise IRError(f"{call!r} has {count} arguments for {fixed} parameters")
        if call.bundle_sizes:
            write_bundles(self, call)
        self._push_entry(self.types, call.function_type)
        self._push_typed(operands[-1])
        for index in range(fixed):
            param = params[index]
            number = ids.of(operands[index])
            out.push(number if param is self._label else (self.next - number) & _U32)
        for index in range(fixed, count):
            self._push_typed(operands[index])
        out.emit(code, abbreviation)

    def _push_typed(self, value: Any) -> None:
        number = self.ids.of(value)
        if number < self.next:
            self.out.push(self.next - number)
        else:
            self.out.push((self.next - number) & _U32)
            self._push_entry(self.types, value._type)

    def _push_entry(self, table: Any, key: Any) -> None:
        number = self.entries.get(key, -1)
        if number < 0:
            number = table[key]
            self.entries.put(key, number)
        self.out.push(number)

    def push_attributes(self, call: CallBase) -> None:
        attributes: Any = call._attributes
        if not isinstance(attributes, AttributeList):  # `entries` could answer for a type.
            reject("a call's attributes", attributes)
        if not self._types_asm_operands and isinstance(call._operands[-1], InlineAsm):
            from ...ir.old_spellings import without_element_types

            attributes = without_element_types(attributes)
        self._push_entry(self._attributes, attributes)

    def _push_flags(self, instruction: Instruction) -> None:
        if isinstance(instruction._type, (StructType, ArrayType)):
            require(self.tables.dialect, needs.of_instruction(instruction))
        self._push_entry(self._flags, (instruction.opcode, instruction._flags))

    def _emit_with_flags(self, instruction: Instruction, code: int, plain: int, flagged: int) -> None:
        if instruction._flags:
            self._push_flags(instruction)
        self.out.emit(code, flagged if instruction._flags else plain)

    def _emit_access(self, access: MemoryAccess, code: int, abbreviation: int, atomic_code: int) -> None:
        out = self.out
        out.push(self._alignments[access._align])
        out.push(1 if access._flags & VOLATILE else 0)
        if access._ordering:
            require(self.tables.dialect, needs.of_instruction(access))
            out.push(ORDERINGS[access._ordering])
            out.push(self.tables.sync_scopes[access._sync_scope])
            out.emit(atomic_code)
        else:
            out.emit(code, abbreviation)

    def _load(self, load: Load) -> None:
        out = self.out
        number = self.ids.of(load._operands[0])
        type = self.entries.get(load._type, -1)
        if number < self.next and type >= 0 and not load._ordering and not load._flags:
            out.push(self.next - number)
            out.push(type)
            out.push(self._alignments[load._align])
            out.push(0)
            out.emit(FUNC_LOAD, LOAD)
            return
        self._push_typed(load._operands[0])
        self._push_entry(self.types, load._type)
        self._emit_access(load, FUNC_LOAD, LOAD, FUNC_LOADATOMIC)

    def _store(self, store: Store) -> None:
        self._push_typed(store._operands[1])
        self._push_typed(store._operands[0])
        self._emit_access(store, FUNC_STORE, STORE, FUNC_STOREATOMIC)

    def _gep(self, gep: GetElementPtr) -> None:
        bits = self._gep_bits.get(gep._flags)
        if bits is None:
            bits = self._gep_bits[gep._flags] = self._flags[gep.opcode, gep._flags]
        self.out.push(bits)
        self._push_entry(self.types, gep._source_type)
        for operand in gep._operands:
            number = self.ids.of(operand)
            if number < self.next:
                self.out.push(self.next - number)
            else:
                self._push_typed(operand)
        self.out.emit(FUNC_GEP, GEP)

    def _call(self, call: Call) -> None:
        marks = CALL_EXPLICIT_TYPE
        if call._convention:
            marks |= call._convention << 1
        if call._tail:
            marks |= TAIL_KINDS[call._tail]
        self.push_attributes(call)
        if call._flags:
            self.out.push(marks | CALL_FAST_MATH)
            self._push_flags(call)
        else:
            self.out.push(marks)
        self.emit_call(call, FUNC_CALL, CALL)

    def _invoke(self, invoke: Invoke) -> None:
        self.check_last(invoke)
        self.push_attributes(invoke)
        self.out.push(invoke._convention | INVOKE_EXPLICIT_TYPE)
        self.out.push(self.ids.of(invoke._operands[-3]))
        self.out.push(self.ids.of(invoke._operands[-2]))
        self.emit_call(invoke, FUNC_INVOKE, UNABBREV_RECORD)

    def _return(self, instruction: Return) -> None:
        self.check_last(instruction)
        for operand in instruction._operands:
            self._push_typed(operand)
        self.out.emit(FUNC_RET, RETURN)

    def _branch(self, branch: Branch) -> None:
        if branch._next is not None:
            self.check_last(branch)
        out, ids, operands = self.out, self.ids, branch._operands
        if len(operands) == 1:
            out.push(ids.of(operands[0]))
            out.emit(FUNC_BR, JUMP)
        else:
            out.push(ids.of(operands[1]))
            out.push(ids.of(operands[2]))
            out.push(self.relative(operands[0]))
            out.emit(FUNC_BR, BRANCH)

    def _compare(self, compare: Compare) -> None:
        self._push_typed(compare._operands[0])
        self.out.push(self.relative(compare._operands[1]))
        self.out.push((INT_PREDICATES if compare.opcode is _ICMP else FLOAT_PREDICATES)[compare._predicate])
        self._emit_with_flags(compare, FUNC_CMP2, COMPARE, UNABBREV_RECORD)

    def _binary(self, operation: BinaryOp) -> None:
        self._push_typed(operation._operands[0])
        self.out.push(self.relative(operation._operands[1]))
        self._push_entry(self._sub_codes, operation.opcode)
        self._emit_with_flags(operation, FUNC_BINOP, BINARY, BINARY_WITH_FLAGS)

    def _cast(self, cast: Cast) -> None:
        self._push_typed(cast._operands[0])
        self._push_entry(self.types, cast._type)
        self._push_entry(self._sub_codes, cast.opcode)
        self._emit_with_flags(cast, FUNC_CAST, CAST, CAST_WITH_FLAGS)

    def _select(self, select: Select) -> None:
        self._push_typed(select._operands[1])
        self.out.push(self.relative(select._operands[2]))
        self._push_typed(select._operands[0])
        self._emit_with_flags(select, FUNC_VSELECT, SELECT, UNABBREV_RECORD)

    def _extract_value(self, extract: ExtractValue) -> None:
        self._push_typed(extract._operands[0])
        check_indices(extract.indices)
        for index in extract.indices:
            self.out.push(index)
        self.out.emit(FUNC_EXTRACTVAL, EXTRACT_VALUE)

    def _phi(self, phi: Phi) -> None:
        out, ids, operands, blocks = self.out, self.ids, phi._operands, phi._blocks
        self._push_entry(self.types, phi._type)
        for index in range(len(blocks)):
            number = ids.of(operands[index])
            out.push((self.next - number) << 1 if number <= self.next else (number - self.next) << 1 | 1)
            out.push(ids.of(blocks[index]))
        self._emit_with_flags(phi, FUNC_PHI, PHI, PHI)

    def _alloca(self, alloca: Alloca) -> None:
        count = alloca._operands[0]
        pointer: Any = alloca._type
        align = self._alignments[alloca._align]
        # From the lowest bit: five of the alignment, inalloca, "the type is explicit", swifterror, the rest.
        bits = align & 31 | 64 | align >> 5 << 8
        if alloca._flags:
            bits |= (32 if alloca._flags & INALLOCA else 0) | (128 if alloca._flags & SWIFTERROR else 0)
        self._push_entry(self.types, alloca._allocated_type)
        self._push_entry(self.types, count._type)
        self.out.push(self.ids.of(count))
        self.out.push(bits)
        if pointer.address_space != self._stack_space:
            require(self.tables.dialect, needs.of_instruction(alloca))
            self.out.push(pointer.address_space)
        self.out.emit(FUNC_ALLOCA, ALLOCA)
