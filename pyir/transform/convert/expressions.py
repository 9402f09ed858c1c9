"""Constant expressions: those that the release has retired become instructions where they are used."""

from __future__ import annotations

from ...errors import Refusal
from ...ir import (
    Builder,
    CompoundConstant,
    ConstantAggregate,
    ConstantExpr,
    ConstantSplat,
    Module,
    Opcode,
    Value,
    ValueAsMetadata,
    VectorType,
    needs,
    poison,
    zero,
)
from ...ir.nesting import Nested, inner_constants, run_nested
from ...ir.picking import with_operand
from ...spec import conversions, features
from ...spec.opcodes import OPERATIONS
from .places import room_for_operand


def convert_expressions(module: Module) -> None:
    release = module.dialect
    shuffles_are_retired = not conversions.SCALABLE_CONSTANT_SHUFFLES.exists_in(release)
    retired: dict[Value, bool] = {}

    def is_retired(value: Value) -> bool:
        if value not in retired:
            for each in (*inner_constants(value, retired.__contains__), value):
                retired[each] = judge(each)
        return retired[value]

    def judge(value: Value) -> bool:
        """Whether it, or anything inside it, must become an instruction. Its hints are dropped on the way."""
        if isinstance(value, ConstantExpr):
            row = OPERATIONS[value.opcode]
            value.flag_bits &= row.flags_in(release)
            if isinstance(value.inrange, tuple) != features.INRANGE_OFFSETS.exists_in(release):
                value.inrange = None
            if not all(feature.exists_in(release) for feature in needs.of_constant(value)):
                return True
        if shuffles_are_retired and getattr(value.type, "scalable", False):
            if isinstance(value, ConstantSplat) or getattr(value, "opcode", None) is Opcode.SHUFFLEVECTOR:
                return True
        return any(retired[each] for each in value.operands if isinstance(each, CompoundConstant))

    def expanded(value: Value, build: Builder, made: dict[Value, Value]) -> Nested[Value]:
        if not isinstance(value, CompoundConstant) or not is_retired(value):
            return value
        if value not in made:
            operands = []
            for operand in value.operands:
                operands.append((yield expanded(operand, build, made)))
            made[value] = _as_instruction(value, operands, build)
        return made[value]

    if release < OPERATIONS[Opcode.PTRTOADDR].since:
        _replace_addresses(module)
    for symbol in module.globals:
        if any(isinstance(operand, CompoundConstant) and is_retired(operand) for operand in symbol.operands):
            raise Refusal(f"@{symbol.name} needs a constant expression that it no longer has")
    for function in module.functions:
        for instruction in with_operand(function, CompoundConstant):
            for index, operand in enumerate(instruction.operands):
                if (
                    isinstance(operand, CompoundConstant)
                    and instruction.operand(index) is operand
                    and is_retired(operand)
                ):
                    place, slots = room_for_operand(instruction, index)
                    value = run_nested(expanded(operand, Builder(before=place), {}))
                    for slot in slots:
                        instruction.set_operand(slot, value)
    for symbol in module.globals:
        for direct in symbol.referrers:
            for user in direct.dependents if isinstance(direct, CompoundConstant) else ():
                if isinstance(user, ValueAsMetadata) and is_retired(user.value):
                    user.value = poison(user.value.type)


def _replace_addresses(module: Module) -> None:
    """`ptrtoint` gives the same number as `ptrtoaddr`, and only promises less."""
    for symbol in module.globals:
        for direct in symbol.referrers:
            for user in direct.dependents if isinstance(direct, CompoundConstant) else ():
                if isinstance(user, ConstantExpr) and user.opcode is Opcode.PTRTOADDR and user.is_used:
                    user.replace_all_uses_with(ConstantExpr(Opcode.PTRTOINT, user.type, user.operands))


def _as_instruction(constant: CompoundConstant, operands: list[Value], build: Builder) -> Value:
    if isinstance(constant, ConstantAggregate):
        insert = build.insertelement if isinstance(constant.type, VectorType) else build.insertvalue
        whole: Value = poison(constant.type)
        for index, operand in enumerate(operands):
            whole = insert(whole, operand, index)
        return whole
    if isinstance(constant, ConstantSplat):
        first = build.insertelement(poison(constant.type), operands[0], 0)
        types = build.module.types
        return build.shufflevector(first, poison(constant.type), zero(types.shaped_like(constant.type, types.i32)))
    if not isinstance(constant, ConstantExpr):
        raise Refusal(f"{constant!r} holds a constant expression that it no longer has")
    opcode, group = constant.opcode, OPERATIONS[constant.opcode].group
    if group == "cast":
        return build.cast(opcode, operands[0], constant.type)
    if group in ("integer", "float"):
        return build.binary(opcode, operands[0], operands[1], flags=constant.flags)
    if opcode is Opcode.GETELEMENTPTR and constant.source_type is not None:
        return build.gep(constant.source_type, operands[0], operands[1:], flags=constant.flags)
    before = (constant.predicate,) if group == "compare" else ()
    after = (constant.indices,) if constant.indices else ()
    made: Value = getattr(build, opcode)(*before, *operands, *after)
    return made
