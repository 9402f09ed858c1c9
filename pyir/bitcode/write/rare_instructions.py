"""The records of the less common instructions. `writer` is the function's `InstructionWriter`."""

from __future__ import annotations

from typing import Any

from ...errors import IRError
from ...ir import needs
from ...ir.fields import check_atomic, check_indices
from ...ir.metadata import MetadataAsValue
from ...spec import codes, features, keywords
from ...spec.opcodes import CLEANUP, ELEMENTWISE, TERMINATORS, VOLATILE, WEAK
from .dialect import require

Record = tuple[int, list[int]]


def write_bundles(writer: Any, call: Any) -> None:
    require(writer.tables.dialect, needs.of_instruction(call))
    for tag, operands in call.bundles:
        record = [writer.tables.bundle_tags[tag]]
        for operand in operands:
            if isinstance(operand, MetadataAsValue):
                record += [codes.BUNDLE_METADATA, writer.relative(operand)]
            else:
                record += writer.typed(operand)
        writer.out.record(codes.FUNC_OPERAND_BUNDLE, record)


def write_rare(writer: Any, instruction: Any) -> None:
    if instruction.opcode == "callbr":
        _write_callbr(writer, instruction)
    elif instruction.opcode in TERMINATORS:
        writer.check_last(instruction)
        writer.out.record(*_terminator(writer, instruction))
    elif instruction.opcode in ("fence", "cmpxchg", "atomicrmw"):
        writer.out.record(*_atomic(writer, instruction))
    else:
        writer.out.record(*_other(writer, instruction))


def _write_callbr(writer: Any, call: Any) -> None:
    writer.check_last(call)
    require(writer.tables.dialect, needs.of_instruction(call))
    default, *indirect = (writer.ids[block] for block in call.successors)
    marks = call._convention << 1 | codes.CALL_EXPLICIT_TYPE
    writer.push_attributes(call)
    for operand in (marks, default, len(indirect), *indirect):
        writer.out.push(operand)
    writer.emit_call(call, codes.FUNC_CALLBR, codes.UNABBREV_RECORD)


def _terminator(writer: Any, instruction: Any) -> Record:
    opcode, operands, ids = instruction.opcode, instruction._operands, writer.ids
    if opcode == "unreachable":
        return codes.FUNC_UNREACHABLE, []
    if opcode == "resume":
        return codes.FUNC_RESUME, writer.typed(operands[0])
    first, rest = writer.relative(operands[0]), [ids[operand] for operand in operands[1:]]
    if opcode in ("switch", "indirectbr"):
        code = codes.FUNC_SWITCH if opcode == "switch" else codes.FUNC_INDIRECTBR
        return code, [writer.types[operands[0]._type], first, *rest]
    if opcode == "catchswitch":
        unwind, handlers = (rest[:1], rest[1:]) if instruction.has_unwind else ([], rest)
        return codes.FUNC_CATCHSWITCH, [first, len(handlers), *handlers, *unwind]
    return {"cleanupret": codes.FUNC_CLEANUPRET, "catchret": codes.FUNC_CATCHRET}[opcode], [first, *rest]


def _atomic(writer: Any, instruction: Any) -> Record:
    check_atomic(instruction)
    require(writer.tables.dialect, needs.of_instruction(instruction))
    order = [keywords.ORDERINGS[instruction._ordering], writer.tables.sync_scopes[instruction._sync_scope]]
    if instruction.opcode == "fence":
        return codes.FUNC_FENCE, order
    operands, flags = instruction._operands, instruction._flags
    head = [*writer.typed(operands[0]), *writer.typed(operands[1])]
    volatile, dialect = bool(flags & VOLATILE), writer.tables.dialect
    align = [writer.tables.alignments[instruction._align]] if features.ATOMIC_ALIGNMENTS.exists_in(dialect) else []
    if instruction.opcode == "cmpxchg":
        failure = keywords.ORDERINGS[instruction._failure_ordering]
        return codes.FUNC_CMPXCHG, [
            *head,
            writer.relative(operands[2]),
            volatile,
            *order,
            failure,
            bool(flags & WEAK),
            *align,
        ]
    operation = keywords.RMW_OPERATIONS[instruction._operation] | (codes.RMW_ELEMENTWISE if flags & ELEMENTWISE else 0)
    if not features.TYPED_ATOMIC_RECORDS.exists_in(dialect):
        head = [*writer.typed(operands[0]), writer.relative(operands[1])]
        return codes.FUNC_ATOMICRMW_OLD, [*head, operation, volatile, *order]
    return codes.FUNC_ATOMICRMW, [*head, operation, volatile, *order, *align]


def _other(writer: Any, instruction: Any) -> Record:
    opcode, operands, flags = instruction.opcode, instruction._operands, instruction._flags
    typed, relative, types = writer.typed, writer.relative, writer.types
    if opcode == "landingpad":
        record = [types[instruction._type], bool(flags & CLEANUP), len(operands)]
        for clause in operands:
            record += [clause._type.kind == "array", *typed(clause)]
        return codes.FUNC_LANDINGPAD, record
    if opcode == "insertvalue":
        check_indices(instruction.indices)
        return codes.FUNC_INSERTVAL, [*typed(operands[0]), *typed(operands[1]), *instruction.indices]
    if opcode == "freeze":
        require(writer.tables.dialect, needs.of_instruction(instruction))
        return codes.FUNC_FREEZE, typed(operands[0])
    if opcode == "fneg":
        extra = [writer.tables.flags[opcode, flags]] if flags else []
        return codes.FUNC_UNOP, [*typed(operands[0]), writer.tables.sub_codes[opcode], *extra]
    if opcode == "extractelement":
        return codes.FUNC_EXTRACTELT, [*typed(operands[0]), *typed(operands[1])]
    if opcode in ("insertelement", "shufflevector"):
        code = codes.FUNC_INSERTELT if opcode == "insertelement" else codes.FUNC_SHUFFLEVEC
        return code, [*typed(operands[0]), relative(operands[1]), *typed(operands[2])]
    if opcode == "va_arg":
        return codes.FUNC_VAARG, [types[operands[0]._type], relative(operands[0]), types[instruction._type]]
    if opcode in ("cleanuppad", "catchpad"):
        code = codes.FUNC_CLEANUPPAD if opcode == "cleanuppad" else codes.FUNC_CATCHPAD
        return code, [relative(operands[0]), len(operands) - 1, *(each for arg in operands[1:] for each in typed(arg))]
    raise IRError(f"an instruction of class {type(instruction).__name__} cannot be a '{opcode}'")
