"""Operations that the release's code generator gets wrong or cannot compile: written out, or refused."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from ...errors import Refusal
from ...ir import (
    BinaryOp,
    Builder,
    Call,
    Cast,
    Compare,
    Function,
    Instruction,
    Module,
    Opcode,
    Type,
    Value,
    poison,
)
from ...ir.picking import by_types
from ...ir.upgrade.retiring import declare, mangle
from ...spec import code_generators as rows
from .boundaries import Signatures
from .expansions import everywhere, extreme, lane_by_lane, last_active_element, library_call, library_expansion
from .processors import has_feature

# Builds what stands for the instruction and returns it: the instruction itself if it can stay, and None if nothing can.
Remedy = Callable[[Builder, Instruction], Value | None]

_RUNTIME_LETTERS = {"float": "sf", "double": "df", "x86_fp80": "xf", "fp128": "tf"}
_WITHOUT_CX16 = (None, "x86-64", "generic", "k8", "opteron", "athlon64", "athlon-fx")


def convert_operations(module: Module, source: int) -> None:
    signatures, release = Signatures(), module.dialect
    changes = [row for row in rows.OPERATIONS if row.is_undone(module.triple, source, release)]
    atomics = [row for row in rows.WIDE_ATOMICS if row.is_undone(module.triple, source, release)]

    @cache
    def changes_to(name: str, *types: Type) -> list[rows.Change]:
        text = " ".join([name, *map(signatures.of_type, types)])
        return [row for row in changes if re.match(row.touches, text)]

    def change_to(instruction: Instruction) -> list[rows.Change]:
        for row in atomics if getattr(instruction, "ordering", None) else ():
            _check_atomic(instruction, row)
        return changes_to(_name_of(instruction), instruction.type, *[each.type for each in instruction.operands])

    verdicts: dict[object, bool] = {}
    for function in module.functions if changes or atomics else ():
        pending = by_types(function, lambda each: getattr(each, "ordering", None) or change_to(each), verdicts)
        while pending:
            instruction = pending.pop()
            for row in change_to(instruction)[:1]:
                pending += _remedy(instruction, row)


def _remedy(instruction: Instruction, row: rows.Change) -> list[Instruction]:
    """Returns what it built, which another change may touch."""
    previous, block, function = instruction.previous, instruction.block, instruction.function
    assert block is not None and function is not None
    result = _REMEDIES[row](Builder(before=instruction), instruction) if row in _REMEDIES else None
    if result is None:
        name = instruction.callee.name if isinstance(instruction, Call) else instruction.opcode
        types = dict.fromkeys(str(each.type) for each in (instruction, *instruction.operands[:1]))
        raise Refusal(f"@{function.name} has '{name}' of {' and '.join(types)}, and its code generator {row.what}")
    if result is instruction:
        return []
    built, each = [], instruction.previous
    while each is not previous and each is not None:
        built.append(each)
        each = each.previous
    callee = instruction.callee if isinstance(instruction, Call) else None
    instruction.replace_with(result)
    if isinstance(callee, Function) and not callee.is_used:
        callee.erase()
    return built


def _name_of(instruction: Instruction) -> str:
    if isinstance(instruction, Call) and instruction.callee.name.startswith("llvm."):
        return instruction.callee.name.removeprefix("llvm.")
    return instruction.opcode


def _check_atomic(access: Instruction, row: rows.Change) -> None:
    function, layout, bits = access.function, access.module.data_layout, rows.WIDE_ATOMICS[row]
    assert function is not None
    is_native = has_feature(function, "cx16")
    if is_native is None and bits == 128:
        is_native = function.attributes.function.get("target-cpu") not in _WITHOUT_CX16
    types = [each.type for each in (access, *access.operands) if not each.type.is_aggregate and not each.type.is_void]
    if not is_native and any(layout.bits_of(type) == bits for type in types):
        raise Refusal(
            f"@{function.name} has an atomic '{access.opcode}' of {bits} bits, and its code generator {row.what}"
        )


def _quad_math(build: Builder, instruction: Instruction) -> Value | None:
    if instruction.opcode is Opcode.FREM:
        return lane_by_lane(
            build, instruction.type, instruction.operands, lambda args: library_call(build, "fmodf128", args)
        )
    assert isinstance(instruction, Call) and isinstance(instruction.callee, Function)
    rewrite = library_expansion(instruction.callee, _name_of(instruction).split(".")[0])
    return rewrite and rewrite(build, instruction)


def _extreme(build: Builder, call: Instruction) -> Value | None:
    assert isinstance(call, Call)
    stem = _name_of(call).split(".")[0]
    return extreme(build, call.args[0], call.args[1], stem.startswith("max"), prefers_nan=not stem.endswith("num"))


def _last_active(build: Builder, call: Instruction) -> Value:
    assert isinstance(call, Call)
    return last_active_element(build, call)


def _overflowing_product(build: Builder, call: Instruction) -> Value:
    left, right = call.operands[:2]
    wide = build.module.types.int(256)
    product = build.mul(build.sext(left, wide), build.sext(right, wide))
    low = build.trunc(product, left.type)
    overflows = build.icmp("ne", build.sext(low, wide), product)
    return build.insertvalue(build.insertvalue(poison(call.type), low, 0), overflows, 1)


def _widened_bfloat(build: Builder, instruction: Instruction) -> Value | None:
    """A `bfloat` is the upper half of a `float`."""
    source, types = instruction.operands[0], build.module.types
    if instruction.opcode is not Opcode.FPEXT or getattr(source.type, "scalable", False):
        return None
    half, whole, single = (types.shaped_like(source.type, each) for each in (types.i16, types.i32, types.float))
    result = build.bitcast(build.shl(build.zext(build.bitcast(source, half), whole), everywhere(whole, 16)), single)
    return result if single is instruction.type else build.fpext(result, instruction.type)


def _half_by_runtime(build: Builder, instruction: Instruction) -> Value | None:
    """Computes in `float`, as newer code generators do, and converts by calling what they would call."""
    function, types, opcode = build.block.function, build.module.types, instruction.opcode
    assert function is not None
    source = instruction.operands[0]
    narrows_much = "fptrunc" in _name_of(instruction) and source.type.scalar is not types.float
    if has_feature(function, "avx512fp16") or (has_feature(function, "f16c") and not narrows_much):
        return instruction
    if any(getattr(each.type, "scalable", False) for each in instruction.operands):
        return None

    if _name_of(instruction).split(".")[0] in ("fneg", "fabs", "copysign"):
        return _with_new_sign(build, instruction)

    def wide(type: Type) -> Type:
        return types.shaped_like(type, types.float) if type.scalar is types.half else type

    def converted(value: Value, type: Type) -> Value:
        if value.type is type:
            return value
        narrows = type.scalar is types.half
        name = f"__trunc{_RUNTIME_LETTERS[value.type.scalar.kind]}hf2" if narrows else "__extendhfsf2"
        return lane_by_lane(build, type, [value], lambda args: library_call(build, name, args, type.scalar))

    def widened(value: Value) -> Value:
        return converted(value, wide(value.type))

    result: Value
    if opcode is Opcode.FPTRUNC:
        return converted(source, instruction.type) if source.type.scalar.kind in _RUNTIME_LETTERS else None
    if isinstance(instruction, Cast):
        result, type = widened(source), wide(instruction.type)
        result = result if result.type is type else build.cast(opcode, result, type)
    elif isinstance(instruction, Compare):
        result = build.fcmp(instruction.predicate, widened(source), widened(instruction.operands[1]))
    elif isinstance(instruction, BinaryOp):
        result = build.binary(opcode, widened(source), widened(instruction.operands[1]))
    elif isinstance(instruction, Call) and not re.match(r"experimental|vector|frexp|fma\.", _name_of(instruction)):
        args = [widened(each) for each in instruction.args]
        name = mangle(re.sub(r"(?<=[.\d])f16", "f32", _name_of(instruction)))
        result = build.call(declare(build.module, name, wide(instruction.type), [each.type for each in args]), args)
    else:
        return None
    return converted(result, instruction.type)


def _with_new_sign(build: Builder, instruction: Instruction) -> Value:
    """For `fneg`, `fabs` and `copysign` of `half`, which change one bit."""
    integer = build.module.types.shaped_like(instruction.type, build.module.types.i16)
    sign, rest = everywhere(integer, 0x8000), everywhere(integer, 0x7FFF)
    bits = build.bitcast(instruction.operands[0], integer)
    result = build.xor(bits, sign) if instruction.opcode is Opcode.FNEG else build.and_(bits, rest)
    if _name_of(instruction).startswith("copysign"):
        result = build.or_(result, build.and_(build.bitcast(instruction.operands[1], integer), sign))
    return build.bitcast(result, instruction.type)


_REMEDIES: dict[rows.Change, Remedy] = {
    **dict.fromkeys(rows.QUAD_MATH, _quad_math),
    **dict.fromkeys(rows.EXTREMES, _extreme),
    **dict.fromkeys(rows.LAST_ACTIVE_LANE, _last_active),
    **dict.fromkeys(rows.BFLOAT_ARITHMETIC, _widened_bfloat),
    rows.HALF_RUNTIME: _half_by_runtime,
    rows.OVERFLOW_RUNTIME: _overflowing_product,
}
