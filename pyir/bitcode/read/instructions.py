"""The records of the common instructions. `rare_instructions` has the rest."""

from __future__ import annotations

from typing import Any

from ...errors import BitcodeError
from ...ir import rules
from ...ir.block import Block
from ...ir.constants import ConstantInt
from ...ir.control import Branch, Call, CallBase, Invoke, Return, Switch, Unreachable
from ...ir.instruction import Instruction
from ...ir.instructions import (
    Alloca,
    BinaryOp,
    Cast,
    Compare,
    ExtractValue,
    GetElementPtr,
    LandingPad,
    Load,
    MemoryAccess,
    Phi,
    Select,
    Store,
)
from ...ir.types import VALUELESS_KINDS, ArrayType, FunctionType, IntType, PointerType, StructType, Type, VectorType
from ...ir.values import Value
from ...spec.codes import (
    BUNDLE_METADATA,
    CALL_EXPLICIT_TYPE,
    CALL_FAST_MATH,
    CALL_MUSTTAIL,
    CALL_NOTAIL,
    CALL_TAIL,
    INVOKE_EXPLICIT_TYPE,
)
from ...spec.opcodes import CLEANUP, INALLOCA, SWIFTERROR, VOLATILE, Opcode
from .encodings import ALIGNMENTS, CASTS, FAST_MATH, GEP_FLAGS, INTEGER_COMPARISONS, INTEGER_OPERATORS, ORDERINGS
from .expressions import check_cast, comparison, operator
from .metadata import MetadataReader
from .operands import OperandReader
from .tables import Tables

_ALLOCA, _LOAD, _STORE, _GEP = Opcode.ALLOCA, Opcode.LOAD, Opcode.STORE, Opcode.GETELEMENTPTR
_BR, _RET, _SWITCH, _CALL, _INVOKE = Opcode.BR, Opcode.RET, Opcode.SWITCH, Opcode.CALL, Opcode.INVOKE
_PHI, _SELECT, _EXTRACTVALUE = Opcode.PHI, Opcode.SELECT, Opcode.EXTRACTVALUE
_LANDINGPAD, _UNREACHABLE = Opcode.LANDINGPAD, Opcode.UNREACHABLE
# Compiled, indexing a tuple is much quicker than hashing a number.
_OPERATORS = tuple(map(INTEGER_OPERATORS.get, range(max(INTEGER_OPERATORS) + 1)))
_COMPARISONS = tuple(map(INTEGER_COMPARISONS.get, range(max(INTEGER_COMPARISONS) + 1)))


class InstructionReader(OperandReader):
    def __init__(self, tables: Tables, metadata: MetadataReader) -> None:
        OperandReader.__init__(self, tables, metadata)
        module = tables.module
        self.stack_space = module.data_layout.alloca_address_space
        self.stack_pointer: Type | None = (
            None if module.typed_pointers else module.types.pointer(None, self.stack_space)
        )
        self.plain_pointer: Type | None = None if module.typed_pointers else module.types.ptr
        self.loadable_types: list[Any] = [None if type.kind in VALUELESS_KINDS else type for type in tables.types]
        self.index_type: Type = module.types.i32
        self.valid_casts: dict[tuple[int, Type, Type], tuple[Opcode, tuple[int, ...]]] = {}
        # Operand bundles precede their call.
        self.bundle_sizes: list[tuple[str, int]] = []
        self.bundle_operands: list[Value] = []

    def pointee(self, pointer: Value) -> Type:
        """What a typed pointer points to, for records that do not say."""
        type: Type | None = getattr(pointer._type.scalar, "pointee", None)
        if type is None:
            raise BitcodeError(f"expected a typed pointer, not {pointer._type}")
        return type

    def check_access(self, pointer: Value, type: Type) -> None:
        shape = pointer._type
        if not isinstance(shape, PointerType):
            raise BitcodeError(f"expected a pointer, not {shape}")
        typed = shape
        if typed.pointee is not None and typed.pointee is not type:
            raise BitcodeError(f"expected a pointer to {type}, not {shape}")

    def ordering(self) -> str:
        ordering: str = self.tables.choose(ORDERINGS, self.number(), "ordering")
        if not ordering:
            raise BitcodeError("an atomic instruction lacks its ordering")
        return ordering

    def sync_scope(self) -> str:
        scope: str = self.tables.pick(self.tables.sync_scopes, self.number(), "synchronisation scope")
        return scope

    def read_load(self) -> Instruction:
        pointer = self.typed()
        at = self.at
        cursor = self.cursor
        ops = cursor.ops
        if pointer._type is not self.plain_pointer or cursor.count != at + 3 or ops[at + 1] >= len(ALIGNMENTS):
            return self.finish_load(pointer, False)
        if ops[at] >= len(self.loadable_types) or self.loadable_types[ops[at]] is None:
            return self.finish_load(pointer, False)
        self.at = at + 3
        new: Load = Load.__new__(Load)
        new.align = ALIGNMENTS[ops[at + 1]]
        new.ordering = new.sync_scope = ""
        new._setup(_LOAD, self.loadable_types[ops[at]], (pointer,), VOLATILE if ops[at + 2] else 0)
        return new

    def finish_load(self, pointer: Value, atomic: bool) -> Instruction:
        """Reads any load; `read_load` is a short cut for the usual one."""
        type = self.type() if self.cursor.count - self.at > (4 if atomic else 2) else self.pointee(pointer)
        self.check_access(pointer, type)
        if type.kind in VALUELESS_KINDS:
            raise BitcodeError(f"a value of type {type} cannot be loaded")
        return self._access(Load.__new__(Load), _LOAD, type, (pointer,), atomic)

    def read_store(self) -> Instruction:
        pointer = self.typed()
        value = self.typed()
        at = self.at
        cursor = self.cursor
        if pointer._type is not self.plain_pointer or cursor.count != at + 2 or cursor.ops[at] >= len(ALIGNMENTS):
            return self.finish_store(pointer, value, False)
        self.at = at + 2
        new: Store = Store.__new__(Store)
        new.align = ALIGNMENTS[cursor.ops[at]]
        new.ordering = new.sync_scope = ""
        new._setup(_STORE, self.void_type, (value, pointer), VOLATILE if cursor.ops[at + 1] else 0)
        return new

    def finish_store(self, pointer: Value, value: Value, atomic: bool) -> Instruction:
        self.check_access(pointer, value._type)
        return self._access(Store.__new__(Store), _STORE, self.void_type, (value, pointer), atomic)

    def _access(self, new: MemoryAccess, opcode: Opcode, type: Type, operands: Any, atomic: bool) -> Instruction:
        new.align = self.tables.alignment(self.number())
        flags = VOLATILE if self.number() else 0
        new.ordering = self.ordering() if atomic else ""
        new.sync_scope = self.sync_scope() if atomic else ""
        new._setup(opcode, type, operands, flags)
        return new

    def read_alloca(self) -> Instruction:
        allocated = self.type()
        count_type = self.type()
        count = self.value_at(self.number(), count_type)
        bits = self.number()
        type = self.stack_pointer
        if not bits & 64:
            pointee = getattr(allocated, "pointee", None)
            if pointee is None:
                raise BitcodeError(f"expected a typed pointer, not {allocated}")
            allocated = pointee
        if type is None or self.has_more():
            space = self.number() if self.has_more() else self.stack_space
            type = self.tables.module.types.pointer(allocated, space)
        new: Alloca = Alloca.__new__(Alloca)
        new.allocated_type = allocated
        new.align = self.tables.alignment(bits & 31 | bits >> 8 << 5)
        new._setup(_ALLOCA, type, (count,), (INALLOCA if bits & 32 else 0) | (SWIFTERROR if bits & 128 else 0))
        return new

    def read_gep(self) -> Instruction:
        flags = self.flags(GEP_FLAGS)
        source = self.type()
        cursor = self.cursor
        operands: tuple[Value, ...]
        base = self.typed()
        index = self.typed() if self.at < cursor.count else None
        if index is not None and self.at == cursor.count:
            operands = (base, index)
            is_plain = base._type is self.plain_pointer and type(index._type) is IntType
        else:
            operands = (base,) if index is None else (base, index, self.typed())
            if self.at < cursor.count:
                collected = list(operands)
                while self.at < cursor.count:
                    collected.append(self.typed())
                operands = tuple(collected)
            is_plain = base._type is self.plain_pointer and self._has_plain_indices(source, operands)
        new: GetElementPtr = GetElementPtr.__new__(GetElementPtr)
        new.source_type = source
        new._setup(_GEP, base._type if is_plain else rules.gep_type(source, operands), operands, flags)
        return new

    def _has_plain_indices(self, current: Type, operands: tuple[Value, ...]) -> bool:
        """Whether all are valid scalars. If not, the rules decide."""
        for position in range(1, len(operands)):
            index = operands[position]
            if not isinstance(index._type, IntType):
                return False
            if position == 1:
                continue
            if isinstance(current, StructType) and isinstance(index, ConstantInt):
                struct, constant = current, index
                if index._type is not self.index_type or not 0 <= constant.value < len(struct.fields):
                    return False
                current = struct.fields[constant.value]
            elif isinstance(current, ArrayType):
                array = current
                current = array.element
            else:
                return False
        return True

    def read_binary(self) -> Instruction:
        left = self.typed()
        type = left._type
        right = self.value(type)
        code = self.number()
        row = _OPERATORS[code] if code < len(_OPERATORS) and isinstance(type, IntType) else None
        opcode, table = row or operator(self.tables, type, code)
        new: BinaryOp = BinaryOp.__new__(BinaryOp)
        new._setup(opcode, type, (left, right), self.flags(table))
        return new

    def read_compare(self) -> Instruction:
        left = self.typed()
        type = left._type
        right = self.value(type)
        code = self.number()
        row = _COMPARISONS[code] if code < len(_COMPARISONS) and isinstance(type, (IntType, PointerType)) else None
        opcode, table, predicate = row or comparison(self.tables, type, code)
        result = rules.compare_type(type) if isinstance(type, VectorType) else self.boolean
        new: Compare = Compare.__new__(Compare)
        new.predicate = predicate
        new._setup(opcode, result, (left, right), self.flags(table) if self.at < self.cursor.count else 0)
        return new

    def read_cast(self) -> Instruction:
        source = self.typed()
        type = self.type()
        key = self.number(), source._type, type
        row = self.valid_casts.get(key)
        if row is None:
            row = self.tables.choose(CASTS, key[0], "cast")
            check_cast(row[0], source._type, type)
            self.valid_casts[key] = row
        opcode, table = row
        new: Cast = Cast.__new__(Cast)
        new._setup(opcode, type, (source,), self.flags(table))
        return new

    def read_select(self) -> Instruction:
        if_true = self.typed()
        if_false = self.value(if_true._type)
        condition = self.typed()
        if condition._type is not self.boolean and condition._type.scalar is not self.boolean:
            raise BitcodeError(f"a condition cannot have type {condition._type}")
        new: Select = Select.__new__(Select)
        new._setup(_SELECT, if_true._type, (condition, if_true, if_false), self.flags(FAST_MATH))
        return new

    def read_phi(self) -> Instruction:
        type = self.type()
        operands = []
        blocks = []
        size = len(self.values)
        cursor = self.cursor
        while self.at + 1 < cursor.count:
            word = cursor.ops[self.at]  # Unlike other distances, these have a sign.
            self.at += 1
            distance = word >> 1
            if not word & 1 and distance > size:
                raise BitcodeError("a phi refers to a value before the first")
            operands.append(self.value_at(size + distance if word & 1 else size - distance, type))
            blocks.append(self.block())
        new: Phi = Phi.__new__(Phi)
        new._blocks = blocks
        new._setup(_PHI, type, tuple(operands), self.flags(FAST_MATH))
        return new

    def read_extract_value(self) -> Instruction:
        aggregate = self.typed()
        indices = self.indices()
        new: ExtractValue = ExtractValue.__new__(ExtractValue)
        new.indices = indices
        new._setup(_EXTRACTVALUE, rules.member_type(aggregate._type, indices), (aggregate,), 0)
        return new

    def indices(self) -> tuple[int, ...]:
        indices = [self.number()]
        while self.has_more():
            indices.append(self.number())
        return tuple(indices)

    def read_branch(self) -> Instruction:
        target = self.block()
        operands: tuple[Value, ...]
        if self.cursor.count == 1:
            operands = (target,)
        else:
            otherwise = self.block()
            operands = (self.value(self.boolean), target, otherwise)
        new: Branch = Branch.__new__(Branch)
        new._setup(_BR, self.void_type, operands, 0)
        return new

    def read_return(self) -> Instruction:
        new: Return = Return.__new__(Return)
        new._setup(_RET, self.void_type, (self.typed(),) if self.cursor.count else (), 0)
        return new

    def read_switch(self) -> Instruction:
        type = self.type()
        operands: list[Value] = [self.value(type), self.block()]
        while self.has_more():
            case = self.value_at(self.number(), type)
            if not isinstance(case, ConstantInt):
                raise BitcodeError("a case must be a constant integer")
            operands.append(case)
            operands.append(self.block())
        return Switch(_SWITCH, self.void_type, tuple(operands))

    def read_unreachable(self) -> Instruction:
        new: Unreachable = Unreachable.__new__(Unreachable)
        new._setup(_UNREACHABLE, self.void_type, (), 0)
        return new

    def read_landing_pad(self) -> Instruction:
        type = self.type()
        flags = CLEANUP if self.number() else 0
        new: LandingPad = LandingPad.__new__(LandingPad)
        new._setup(_LANDINGPAD, type, self.clauses(), flags)
        return new

    def clauses(self) -> tuple[Value, ...]:
        clauses = []
        for _ in range(self.number()):
            is_filter, clause = self.number() != 0, self.typed()
            if is_filter != isinstance(clause._type, ArrayType):
                raise BitcodeError("a filter must be an array, and a catch must not")
            clauses.append(clause)
        return tuple(clauses)

    def read_bundle(self) -> None:
        tag = self.tables.pick(self.tables.bundle_tags, self.number(), "operand bundle tag")
        before = len(self.bundle_operands)
        while self.has_more():
            if self.cursor.ops[self.at] == BUNDLE_METADATA:
                self.at += 1
                self.bundle_operands.append(self.value(self.metadata_type))
            else:
                self.bundle_operands.append(self.typed())
        self.bundle_sizes.append((tag, len(self.bundle_operands) - before))

    def read_call(self) -> Instruction:
        new: Call = Call.__new__(Call)
        new.attributes = self.tables.attributes(self.number())
        bits = self.number()
        new.calling_convention = bits >> 1 & 1023
        if bits & CALL_NOTAIL:
            new.tail = "notail"
        else:
            new.tail = "musttail" if bits & CALL_MUSTTAIL else "tail" if bits & CALL_TAIL else ""
        flags = self.flags(FAST_MATH) if bits & CALL_FAST_MATH else 0
        return self.finish_call(new, _CALL, bits & CALL_EXPLICIT_TYPE != 0, (), flags)

    def read_invoke(self) -> Instruction:
        new: Invoke = Invoke.__new__(Invoke)
        new.attributes = self.tables.attributes(self.number())
        bits = self.number()
        new.calling_convention = bits & 1023
        new.tail = ""
        return self.finish_call(new, _INVOKE, bits & INVOKE_EXPLICIT_TYPE != 0, (self.block(), self.block()), 0)

    def finish_call(
        self, new: CallBase, opcode: Opcode, has_type: bool, targets: tuple[Block, ...], flags: int
    ) -> Instruction:
        """Reads the callee and the arguments."""
        type = self.type() if has_type else self.void_type
        callee = self.typed()
        if not has_type:
            type = self.pointee(callee)
        if not isinstance(type, FunctionType):
            raise BitcodeError(f"a call needs a function type, not {type}")
        if callee._type is not self.plain_pointer:
            self.check_access(callee, type)
        signature = type
        operands: list[Value] = []
        for param in signature.params:
            operands.append(self.block() if param is self.label else self.value(param))
        while signature.vararg and self.has_more():
            operands.append(self.typed())
        if self.at < self.cursor.count:
            raise BitcodeError("a call has too many arguments")
        new.function_type = signature
        new.arg_count = len(operands)
        new.bundle_sizes = ()
        if self.bundle_sizes:
            new.bundle_sizes = tuple(self.bundle_sizes)
            operands.extend(self.bundle_operands)
            self.bundle_sizes, self.bundle_operands = [], []
        if targets:
            operands.extend(targets)
        operands.append(callee)
        new._setup(opcode, signature.result, tuple(operands), flags)
        return new
