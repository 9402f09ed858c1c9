"""The records of the common instructions. `rare_instructions` has the rest."""

from __future__ import annotations

from typing import Any

from ...errors import BitcodeError
from ...ir import rules
from ...ir.attributes import AttributeList
from ...ir.block import Block
from ...ir.constants import ConstantInt
from ...ir.factory import (
    new_address,
    new_alloca,
    new_binary,
    new_branch,
    new_call,
    new_cast,
    new_compare,
    new_extraction,
    new_landing_pad,
    new_load,
    new_phi,
    new_return,
    new_select,
    new_store,
    new_switch,
    new_unreachable,
)
from ...ir.instruction import Instruction
from ...ir.instructions import (
    MemoryAccess,
)
from ...ir.rules import check_cast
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
from .expressions import comparison, operator
from .metadata import MetadataReader
from .operands import OperandReader
from .tables import Tables

_CALL, _INVOKE = Opcode.CALL, Opcode.INVOKE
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
        return new_load(self.loadable_types[ops[at]], pointer, ALIGNMENTS[ops[at + 1]], VOLATILE if ops[at + 2] else 0)

    def finish_load(self, pointer: Value, atomic: bool) -> Instruction:
        """Reads any load; `read_load` is a short cut for the usual one."""
        type = self.type() if self.cursor.count - self.at > (4 if atomic else 2) else self.pointee(pointer)
        self.check_access(pointer, type)
        if type.kind in VALUELESS_KINDS:
            raise BitcodeError(f"a value of type {type} cannot be loaded")
        return self._finish_access(new_load(type, pointer, 0, 0), atomic)

    def read_store(self) -> Instruction:
        pointer = self.typed()
        value = self.typed()
        at = self.at
        cursor = self.cursor
        if pointer._type is not self.plain_pointer or cursor.count != at + 2 or cursor.ops[at] >= len(ALIGNMENTS):
            return self.finish_store(pointer, value, False)
        self.at = at + 2
        return new_store(
            self.void_type, value, pointer, ALIGNMENTS[cursor.ops[at]], VOLATILE if cursor.ops[at + 1] else 0
        )

    def finish_store(self, pointer: Value, value: Value, atomic: bool) -> Instruction:
        self.check_access(pointer, value._type)
        return self._finish_access(new_store(self.void_type, value, pointer, 0, 0), atomic)

    def _finish_access(self, new: MemoryAccess, atomic: bool) -> Instruction:
        new._align = self.tables.alignment(self.number())
        new._flags = VOLATILE if self.number() else 0
        if atomic:
            new._ordering = self.ordering()
            new._sync_scope = self.sync_scope()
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
        align = self.tables.alignment(bits & 31 | bits >> 8 << 5)
        return new_alloca(
            type, count, allocated, align, (INALLOCA if bits & 32 else 0) | (SWIFTERROR if bits & 128 else 0)
        )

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
        return new_address(base._type if is_plain else rules.gep_type(source, operands), operands, source, flags)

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
        return new_binary(opcode, left, right, self.flags(table))

    def read_compare(self) -> Instruction:
        left = self.typed()
        type = left._type
        right = self.value(type)
        code = self.number()
        row = _COMPARISONS[code] if code < len(_COMPARISONS) and isinstance(type, (IntType, PointerType)) else None
        opcode, table, predicate = row or comparison(self.tables, type, code)
        result = rules.compare_type(type) if isinstance(type, VectorType) else self.boolean
        return new_compare(opcode, result, left, right, predicate, self.flags(table))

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
        return new_cast(opcode, type, source, self.flags(table))

    def read_select(self) -> Instruction:
        if_true = self.typed()
        if_false = self.value(if_true._type)
        condition = self.typed()
        if condition._type is not self.boolean and condition._type.scalar is not self.boolean:
            raise BitcodeError(f"a condition cannot have type {condition._type}")
        return new_select(condition, if_true, if_false, self.flags(FAST_MATH))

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
        return new_phi(type, tuple(operands), blocks, self.flags(FAST_MATH))

    def read_extract_value(self) -> Instruction:
        aggregate = self.typed()
        indices = self.indices()
        return new_extraction(rules.member_type(aggregate._type, indices), aggregate, indices)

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
        return new_branch(self.void_type, operands)

    def read_return(self) -> Instruction:
        return new_return(self.void_type, (self.typed(),) if self.cursor.count else ())

    def read_switch(self) -> Instruction:
        type = self.type()
        operands: list[Value] = [self.value(type), self.block()]
        while self.has_more():
            case = self.value_at(self.number(), type)
            if not isinstance(case, ConstantInt):
                raise BitcodeError("a case must be a constant integer")
            operands.append(case)
            operands.append(self.block())
        return new_switch(self.void_type, tuple(operands))

    def read_unreachable(self) -> Instruction:
        return new_unreachable(self.void_type)

    def read_landing_pad(self) -> Instruction:
        type = self.type()
        flags = CLEANUP if self.number() else 0
        return new_landing_pad(type, self.clauses(), flags)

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
        attributes = self.tables.attributes(self.number())
        bits = self.number()
        tail = (
            "notail"
            if bits & CALL_NOTAIL
            else "musttail"
            if bits & CALL_MUSTTAIL
            else "tail"
            if bits & CALL_TAIL
            else ""
        )
        flags = self.flags(FAST_MATH) if bits & CALL_FAST_MATH else 0
        return self.finish_call(_CALL, attributes, bits >> 1 & 1023, tail, bits & CALL_EXPLICIT_TYPE != 0, (), flags)

    def read_invoke(self) -> Instruction:
        attributes = self.tables.attributes(self.number())
        bits = self.number()
        targets = (self.block(), self.block())
        return self.finish_call(_INVOKE, attributes, bits & 1023, "", bits & INVOKE_EXPLICIT_TYPE != 0, targets, 0)

    def finish_call(
        self,
        opcode: Opcode,
        attributes: AttributeList,
        convention: int,
        tail: str,
        has_type: bool,
        targets: tuple[Block, ...],
        flags: int,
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
        count = len(operands)
        bundle_sizes: tuple[Any, ...] = ()
        if self.bundle_sizes:
            bundle_sizes = tuple(self.bundle_sizes)
            operands.extend(self.bundle_operands)
            self.bundle_sizes, self.bundle_operands = [], []
        if targets:
            operands.extend(targets)
        operands.append(callee)
        return new_call(opcode, signature, tuple(operands), count, attributes, convention, tail, bundle_sizes, flags)
