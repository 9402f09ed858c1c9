"""The records of the common instructions. An operand is how many values ago it was defined."""

from __future__ import annotations

from typing import Any

from ..._fast.bitwriter import BitWriter
from ...errors import IRError
from ...ir.control import Branch, Call, CallBase, Invoke, Return
from ...ir.instruction import Instruction
from ...ir.instructions import Alloca, BinaryOp, Cast, Compare, ExtractValue, GetElementPtr, Load, Phi, Select, Store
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
)
from ...spec.keywords import FLOAT_PREDICATES, INT_PREDICATES, ORDERINGS, TAIL_KINDS
from ...spec.opcodes import INALLOCA, SWIFTERROR, VOLATILE
from .abbreviations import BY_SHAPE, CALL, GEP, LENGTH_STEP, PHI
from .constants import ConstantPool
from .dialect import require
from .numbers import ALIGNMENTS
from .rare_instructions import check_convention, write_bundles, write_rare

_U32 = 0xFFFFFFFF
_ALLOCA_ADDRESS_SPACE_SINCE = 15


class InstructionWriter:
    """`next` is the number that the instruction being written has, or would have if it were not void."""

    def __init__(self, out: BitWriter, pool: ConstantPool) -> None:
        self.out = out
        self.ids = pool.ids
        self.tables = pool.tables
        self.types = pool.types
        self.next = 0
        self._attributes = pool.tables.attributes
        self._sub_codes = pool.tables.sub_codes
        self._flags = pool.tables.flags
        self._stack_space = pool.tables.module.data_layout.alloca_address_space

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
            self.check_last(instruction)
            self.emit(FUNC_RET, self.typed(instruction._operands[0]) if instruction._operands else [])
        elif kind is Invoke:
            self._invoke(instruction)
        elif kind is Select:
            self._select(instruction)
        elif kind is ExtractValue:
            self.emit(FUNC_EXTRACTVAL, [*self.typed(instruction._operands[0]), *instruction.indices])
        else:
            write_rare(self, instruction)

    def emit(self, code: int, record: list[Any]) -> None:
        self.out.record(code, record, BY_SHAPE.get(code + LENGTH_STEP * len(record), 3))

    def typed(self, value: Any) -> list[Any]:
        """An operand whose type the reader cannot infer: a forward reference is followed by its type."""
        distance = self.next - self.ids[value]
        return [distance] if distance > 0 else [distance & _U32, self.types[value._type]]

    def relative(self, value: Any) -> int:
        distance = self.next - self.ids[value]
        return distance & _U32

    def check_last(self, terminator: Instruction) -> None:
        """Bitcode ends a block at its first terminator, so one elsewhere would shift every later block."""
        if terminator._next is not None:
            raise IRError(f"{terminator!r} is not the last instruction of its block")

    def add_callee_and_arguments(self, record: list[Any], call: CallBase) -> None:
        ids, operands, count = self.ids, call._operands, call.arg_count
        params = call.function_type.params
        fixed = len(params)
        if count != fixed and (count < fixed or not call.function_type.vararg):
            raise IRError(f"{call!r} has {count} arguments for {fixed} parameters")
        if call.bundle_sizes:
            write_bundles(self, call)
        record.append(self.types[call.function_type])
        record += self.typed(operands[-1])
        for index in range(fixed):
            param = params[index]
            number = ids[operands[index]]
            record.append(number if param.kind == "label" else (self.next - number) & _U32)
        for index in range(fixed, count):
            record += self.typed(operands[index])

    def _with_flags(self, code: int, record: list[Any], instruction: Instruction) -> None:
        if instruction._flags:
            record.append(self._flags[instruction.opcode, instruction._flags])
        self.out.record(code, record, BY_SHAPE.get(code + LENGTH_STEP * len(record), 3))

    def _access(self, code: int, atomic_code: int, record: list[Any], access: Any) -> None:
        record.append(ALIGNMENTS[access.align])
        record.append(1 if access._flags & VOLATILE else 0)
        if access.ordering:
            self.emit(atomic_code, [*record, ORDERINGS[access.ordering], self.tables.sync_scopes[access.sync_scope]])
        else:
            self.out.record(code, record, BY_SHAPE.get(code + LENGTH_STEP * len(record), 3))

    def _load(self, load: Load) -> None:
        record = self.typed(load._operands[0])
        record.append(self.types[load._type])
        self._access(FUNC_LOAD, FUNC_LOADATOMIC, record, load)

    def _store(self, store: Store) -> None:
        record = self.typed(store._operands[1])
        record += self.typed(store._operands[0])
        self._access(FUNC_STORE, FUNC_STOREATOMIC, record, store)

    def _gep(self, gep: GetElementPtr) -> None:
        record = [self._flags[gep.opcode, gep._flags], self.types[gep.source_type]]
        for operand in gep._operands:
            record += self.typed(operand)
        self.out.record(FUNC_GEP, record, GEP)

    def _call(self, call: Call) -> None:
        convention = check_convention(call) if call.calling_convention else 0
        marks = convention << 1 | CALL_EXPLICIT_TYPE | TAIL_KINDS[call.tail]
        if call._flags:
            record = [self._attributes[call.attributes], marks | CALL_FAST_MATH, self._flags[call.opcode, call._flags]]
        else:
            record = [self._attributes[call.attributes], marks]
        self.add_callee_and_arguments(record, call)
        self.out.record(FUNC_CALL, record, CALL)

    def _invoke(self, invoke: Invoke) -> None:
        self.check_last(invoke)
        normal, unwind = self.ids[invoke._operands[-3]], self.ids[invoke._operands[-2]]
        record = [self._attributes[invoke.attributes], check_convention(invoke) | INVOKE_EXPLICIT_TYPE, normal, unwind]
        self.add_callee_and_arguments(record, invoke)
        self.out.record(FUNC_INVOKE, record)

    def _branch(self, branch: Branch) -> None:
        if branch._next is not None:
            self.check_last(branch)
        ids, operands = self.ids, branch._operands
        if len(operands) == 1:
            self.emit(FUNC_BR, [ids[operands[0]]])
        else:
            self.emit(FUNC_BR, [ids[operands[1]], ids[operands[2]], self.relative(operands[0])])

    def _compare(self, compare: Compare) -> None:
        record = self.typed(compare._operands[0])
        record.append(self.relative(compare._operands[1]))
        record.append((INT_PREDICATES if compare.opcode == "icmp" else FLOAT_PREDICATES)[compare.predicate])
        self._with_flags(FUNC_CMP2, record, compare)

    def _binary(self, operation: BinaryOp) -> None:
        record = self.typed(operation._operands[0])
        record.append(self.relative(operation._operands[1]))
        record.append(self._sub_codes[operation.opcode])
        self._with_flags(FUNC_BINOP, record, operation)

    def _cast(self, cast: Cast) -> None:
        record = self.typed(cast._operands[0])
        record.append(self.types[cast._type])
        record.append(self._sub_codes[cast.opcode])
        self._with_flags(FUNC_CAST, record, cast)

    def _select(self, select: Select) -> None:
        record = self.typed(select._operands[1])
        record.append(self.relative(select._operands[2]))
        record += self.typed(select._operands[0])
        self._with_flags(FUNC_VSELECT, record, select)

    def _phi(self, phi: Phi) -> None:
        ids, operands, blocks = self.ids, phi._operands, phi._blocks
        record = [self.types[phi._type]]
        for index in range(len(blocks)):
            distance = self.next - ids[operands[index]]
            record.append(distance << 1 if distance >= 0 else -distance << 1 | 1)
            record.append(ids[blocks[index]])
        if phi._flags:
            record.append(self._flags[phi.opcode, phi._flags])
        self.out.record(FUNC_PHI, record, PHI)

    def _alloca(self, alloca: Alloca) -> None:
        count = alloca._operands[0]
        pointer: Any = alloca._type
        align = ALIGNMENTS[alloca.align]
        # From the lowest bit: five of the alignment, inalloca, "the type is explicit", swifterror, the rest.
        bits = align & 31 | 64 | align >> 5 << 8
        if alloca._flags:
            bits |= (32 if alloca._flags & INALLOCA else 0) | (128 if alloca._flags & SWIFTERROR else 0)
        record = [self.types[alloca.allocated_type], self.types[count._type], self.ids[count], bits]
        space = pointer.address_space
        if space != self._stack_space:
            require(self.tables.dialect, _ALLOCA_ADDRESS_SPACE_SINCE, "an 'alloca' outside the stack's address space")
            record.append(space)
        self.emit(FUNC_ALLOCA, record)
