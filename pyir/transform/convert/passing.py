"""Keeps arguments and results where the source release puts them, as code that is already compiled expects."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import dropwhile

from ...errors import Refusal
from ...ir import ArrayType, CallBase, Function, IntType, Module, StructType, Type, VectorType
from ...limits import MAX_RECURSION
from ...spec import code_generators as rows
from ...spec.availability import family_of
from .boundaries import (
    Boundary,
    Signatures,
    boundaries,
    callee_of,
    holder_of,
    is_sealed,
    leaves_of,
    place_of,
)
from .carriers import Carrier, Plan, carry_out, in_full_register, in_halves, on_stack, promoted, recast
from .data_layout import all_types
from .processors import features_of, has_feature, loses_narrow_avx512

_UNCHANGED = Plan({})
_ARGUMENT_REGISTERS, _RESULT_REGISTERS = 6, 2  # Of x86-64's System V ABI, for integers.
_NOT_SYSTEM_V = ("win64cc", "x86_vectorcallcc", "x86_regcallcc", "ghccc", "anyregcc", "intel_ocl_bicc")
_IN_NO_ARGUMENT_REGISTER = ("byval", "nest", "swiftself", "swifterror", "swiftasync")
_MOST_MEMBERS = 16


def convert_conventions(module: Module, source: int) -> None:
    """A convention that only saves registers gives way to C's where it did not work, if nothing outside can tell."""
    changes = [row for row in rows.CONVENTIONS if row.is_undone(module.triple, source, module.dialect)]
    signature, sealed = Signatures(), cache(is_sealed)
    for boundary in boundaries(module) if changes else ():
        for row in changes if boundary.calling_convention != "ccc" else ():
            if not re.search(row.touches, signature(boundary)):
                continue
            if sealed(callee_of(boundary)):
                boundary.calling_convention = "ccc"
            elif _is_definition(boundary) or (isinstance(boundary, CallBase) and row is not rows.PRESERVED_RESULTS):
                raise Refusal(
                    f"{place_of(boundary)} uses '{boundary.calling_convention}', and its code generator {row.what}",
                    note="the convention can be replaced only in a local function whose address is not taken",
                )


def _is_definition(boundary: Boundary) -> bool:
    return isinstance(boundary, Function) and not boundary.is_declaration


def check_mmx(module: Module, release: int) -> None:
    """For the source module, as the copy has lost the type."""
    row = rows.MMX_IS_A_VECTOR
    if module.dialect < release and row.parts(module.triple, module.dialect, release):
        _convert(module, row, lambda boundary: None)


def check_references(module: Module, release: int) -> None:
    """WebAssembly's references were pointers into address spaces that are now ordinary."""
    if rows.REFERENCE_TYPES.parts(module.triple, module.dialect, release):
        module.materialize()
        for type in all_types(module):
            if type.kind in ("pointer", "target") and re.search(rows.REFERENCE_TYPES.touches, str(type)):
                raise Refusal(f"it spells {rows.REFERENCE_TYPES.what} in another way, and the module has {type}")


def convert_passing(module: Module, source: int) -> None:
    changes = [row for row in rows.PASSING if row.parts(module.triple, source, module.dialect)]
    if rows.WIDE_INTEGER_UNSPLIT in changes and rows.WIDE_INTEGER_SPARES_REGISTER in changes:
        changes.remove(rows.WIDE_INTEGER_SPARES_REGISTER)  # One plan spans both.
    if rows.QUAD_WITHOUT_MMX in changes and module.dialect < source:
        _turn_mmx_on(module)
    present = set(map(Signatures(), boundaries(module))) if changes else set()
    for row in dropwhile(lambda each: not any(map(re.compile(each.touches).search, present)), changes):
        _convert(module, row, partial(_PLANNERS.get(row, lambda source, boundary: None), source))
    if rows.NATIVE_THREAD_LOCALS.parts(module.triple, source, module.dialect):
        for variable in module.variables:
            if variable.thread_local and not variable.is_local and (variable.is_used or not variable.is_declaration):
                raise Refusal(
                    f"it keeps thread-local variables in another way, and other code may use @{variable.name}"
                )
    narrow = {function for function in module.functions if loses_narrow_avx512(function, source)}
    if narrow:
        _convert(
            module, rows.EVEX512, lambda each: None if holder_of(each) in narrow and _has_zmm(each) else _UNCHANGED
        )


def _convert(module: Module, row: rows.Change, planner: Callable[[Boundary], Plan | None]) -> None:
    """The planner returns None where it has no exact translation."""
    signature, sealed, touches = Signatures(), cache(is_sealed), cache(re.compile(row.touches).search)
    touched = [each for each in boundaries(module) if touches(signature(each)) and not sealed(callee_of(each))]
    for boundary in touched:
        plan = planner(boundary)
        if plan == _UNCHANGED:
            continue
        if plan is not None and not module.typed_pointers:
            carry_out(boundary, plan)
        elif isinstance(boundary, CallBase) or _is_definition(boundary):
            raise Refusal(
                f"it passes {row.what} in another way, which would change {place_of(boundary)}",
                note="pass a pointer instead, or make the function local and call it only directly",
            )


def _types_of(boundary: Boundary) -> list[Type]:
    return [boundary.function_type.result, *(argument.type for argument in boundary.args)]


def _has_zmm(boundary: Boundary) -> bool:
    leaves = (leaf for type in _types_of(boundary) for leaf in leaves_of(type))
    return any(isinstance(leaf, VectorType) and boundary.module.data_layout.bits_of(leaf) > 256 for leaf in leaves)


def _recasting(boundary: Boundary, replacement: Callable[[Type], Type | None]) -> Plan | None:
    """Replaces each scalar or vector, also inside aggregates."""
    types = boundary.module.types

    def replaced(type: Type, depth: int = 0) -> Type | None:
        if all(replacement(leaf) is leaf for leaf in leaves_of(type)):
            return type
        if not isinstance(type, (ArrayType, StructType)):
            return replacement(type)
        if depth >= MAX_RECURSION:
            return None
        members = [new for member in type.subtypes if (new := replaced(member, depth + 1)) is not None]
        if len(members) < len(type.subtypes) or len(leaves_of(type)) > _MOST_MEMBERS:
            return None
        return types.array(members[0], type.count) if isinstance(type, ArrayType) else types.struct(members)

    carriers = {}
    for index, old in enumerate(_types_of(boundary), -1):
        if (new := replaced(old)) is None:
            return None
        if new is not old:
            carriers[index] = recast(old, new)
    result = carriers.pop(-1, None)
    # A result of more parts goes through memory, where a wider member would move the others.
    return None if result and len(leaves_of(result.types[0])) > _RESULT_REGISTERS else Plan(carriers, result)


def _half_on_x86_64(source: int, boundary: Boundary) -> Plan | None:
    """It was an `i16`, unless the processor could compute with it. Now it is the low bits of a vector register."""
    holder, types = holder_of(boundary), boundary.module.types
    if source < rows.HALF_AS_BITS.release:
        return _half_as_bits(source, boundary)
    is_native = has_feature(holder, "avx512fp16") and source >= rows.NATIVE_HALF.release
    if is_native and boundary.module.dialect >= rows.NATIVE_HALF.release:
        return _UNCHANGED
    if has_feature(holder, "sse2") is False or has_feature(holder, "sse") is False or has_feature(holder, "soft-float"):
        return None

    def replacement(type: Type) -> Type | None:
        if type.scalar.kind != "half":
            return type
        if source < rows.HALF_IN_VECTOR_REGISTERS.release and not is_native:
            return None if isinstance(type, VectorType) else types.i16
        if isinstance(type, VectorType):
            return types.vector(types.i16, type.count) if type.count in (2, 4, 8, 16, 32) else None
        return types.float

    return _recasting(boundary, replacement)


def _native_half(source: int, boundary: Boundary) -> Plan | None:
    if source < rows.NATIVE_HALF.release or not has_feature(holder_of(boundary), "avx512fp16"):
        return _UNCHANGED
    return _half_on_x86_64(source, boundary) if boundary.module.data_layout.pointer_bits() == 64 else None


def _one_by_one(boundary: Boundary, row: rows.Change, carrier: Callable[[Type], Carrier | None]) -> Plan | None:
    """Gives a carrier to each argument or result that the change touches."""
    signatures, carriers = Signatures(), {}
    for index, type in enumerate(_types_of(boundary), -1):
        if re.search(row.touches, signatures.of_type(type)):
            if (found := carrier(type)) is None:
                return None
            carriers[index] = found
    result = carriers.pop(-1, None)
    return Plan(carriers, result)


def _half_as_bits(source: int, boundary: Boundary) -> Plan | None:
    """Its bits are now those of an `i16` on x86, and the low ones of a `float` on Arm."""
    types = boundary.module.types
    if source < rows.HALF_AS_BITS.release:
        if has_feature(holder_of(boundary), "fullfp16"):
            return None
        widened = promoted(types.half, types.float)
        return _one_by_one(boundary, rows.HALF_AS_BITS, lambda type: widened if type is types.half else None)
    bits = types.float if family_of(boundary.module.triple) == "arm" else types.i16
    return _recasting(
        boundary, lambda type: bits if type is types.half else None if type.scalar is types.half else type
    )


def _short_vectors_on_x86(source: int, boundary: Boundary) -> Plan | None:
    row, has_sse2 = rows.PACKED_SHORT_VECTORS, has_feature(holder_of(boundary), "sse2")
    if has_sse2 is False or has_feature(holder_of(boundary), "sse") is False:
        return _UNCHANGED
    if has_sse2 is None and not re.match(rows.QUAD_WITHOUT_MMX.target, boundary.module.triple):
        return None

    def carrier(type: Type) -> Carrier | None:
        is_regular = isinstance(type, VectorType) and type.count in (2, 4, 8)
        return in_full_register(type, source < row.release) if is_regular and isinstance(type, VectorType) else None

    return _one_by_one(boundary, row, carrier)


def _byte_vectors_on_x86(source: int, boundary: Boundary) -> Plan | None:
    holder = holder_of(boundary)
    return None if has_feature(holder, "avx512f") and not has_feature(holder, "avx512bw") else _UNCHANGED


def _odd_vectors_on_arm(source: int, boundary: Boundary) -> Plan | None:
    """Nothing changes if each is in registers, or at a multiple of 16 bytes anyway."""
    layout, result = boundary.module.data_layout, boundary.function_type.result
    types = [argument.type for argument in boundary.args]
    if any(each.is_aggregate or layout.size_of(each) > 16 for each in (*types, result) if not each.is_void):
        return None
    if any("byval" in each for each in boundary.attributes.params):
        return None
    if any(isinstance(each, VectorType) and layout.bits_of(each.element) < 8 for each in types):
        return None
    convention = boundary.calling_convention
    is_hard = convention == "arm_aapcs_vfpcc" or (convention != "arm_aapcscc" and boundary.module.triple.endswith("hf"))
    if is_hard or convention not in ("ccc", "arm_aapcscc"):
        return _UNCHANGED if is_hard and sum(each.kind not in ("integer", "pointer") for each in types) <= 4 else None
    offset = 0  # The four registers count as the start of the stack.
    for type in types:
        size = max(layout.size_of(type), 8 if isinstance(type, VectorType) else 4)
        offset += -offset % min(size, 8)
        if size == 16 and getattr(type, "count", 1).bit_count() > 1 and offset > 16 and offset % 16:
            return None
        offset += size
    return _UNCHANGED


def _has_mmx(function: Function) -> bool:
    stated = has_feature(function, "mmx")
    return function.attributes.function.get("target-cpu", "generic") != "generic" if stated is None else stated


def _turn_mmx_on(module: Module) -> None:
    """Only then does an `fp128` go in a vector register, which the runtime library's arithmetic expects too."""
    signatures, row = Signatures(), rows.QUAD_WITHOUT_MMX
    for function in module.functions:
        if function.is_declaration or _has_mmx(function):
            continue
        types = {value.type for each in function.instructions for value in (each, *each.operands)}
        types.update(function.function_type.subtypes)
        if any(re.search(row.touches, signatures.of_type(type)) for type in types if module.data_layout.is_sized(type)):
            if has_feature(function, "mmx") is False:
                raise Refusal(f"it passes {row.what} in another way, which would change @{function.name}")
            attributes = function.attributes.function
            attributes = attributes.adding("target-features", ",".join([*features_of(attributes), "+mmx"]))
            function.attributes = function.attributes.with_function(attributes)


def _bfloat_on_aarch64(source: int, boundary: Boundary) -> Plan | None:
    """Without the feature, each lane had a register to itself."""
    if has_feature(holder_of(boundary), "bf16"):
        return _UNCHANGED
    if source < rows.BFLOAT_VECTORS_WHOLE.release:
        return None
    types = boundary.module.types

    def replacement(type: Type) -> Type | None:
        if not isinstance(type, VectorType) or type.element.kind != "bfloat":
            return type
        return types.vector(types.i16, type.count) if type.count in (4, 8) and not type.scalable else None

    return _recasting(boundary, replacement)


def _integer_registers(type: Type) -> int:
    """At most how many it takes."""
    count = 0
    for leaf in leaves_of(type):
        lanes, bits = getattr(leaf, "count", 1), leaf.scalar.bits if isinstance(leaf.scalar, IntType) else 0
        if bits > 64:
            count += lanes << ((bits - 1) // 64).bit_length()
        elif (bits or leaf.scalar.kind == "pointer") and (lanes == 1 or lanes & lanes - 1 or bits == 1):
            count += lanes
    return count


def _wide_integer_rule(release: int, bits: int) -> str:
    """What becomes of an integer for which too few registers are left.

    "split" uses the last register and stack slots of 8 bytes. The others put it in an aligned slot, and then "waste"
    or "spare" the last register.
    """
    if release < rows.WIDE_INTEGER_UNSPLIT.release:
        return "split"
    if release < rows.WIDE_INTEGER_SPARES_REGISTER.release:
        return "waste"
    return "spare" if bits == 128 else "split"


def _wide_integers_on_x86_64(source: int, boundary: Boundary) -> Plan | None:
    module, convention = boundary.module, boundary.calling_convention
    if convention in _NOT_SYSTEM_V or (re.match(rows.WINDOWS, module.triple) and convention != "x86_64_sysvcc"):
        return _UNCHANGED
    result = boundary.function_type.result
    may_return_in_memory = max(_integer_registers(result), len(leaves_of(result))) > _RESULT_REGISTERS
    free, is_exact, carriers = _ARGUMENT_REGISTERS - may_return_in_memory, not may_return_in_memory, {}
    is_exact &= convention != "preserve_nonecc"
    for index, argument in enumerate(boundary.args):
        type, attributes = argument.type, boundary.attributes.param(index)
        if any(name in attributes for name in _IN_NO_ARGUMENT_REGISTER):
            continue
        needed = _integer_registers(type)
        leaves = leaves_of(type)
        bits = max((leaf.scalar.bits for leaf in leaves if isinstance(leaf.scalar, IntType)), default=0)
        old, new = _wide_integer_rule(source, bits), _wide_integer_rule(module.dialect, bits)
        if index >= len(boundary.function_type.params) and bits == 128:
            old = "spare"  # That is where `va_arg` has always looked.
        if bits <= 64 or needed <= free:
            free = max(free - needed, 0)
            is_exact &= not (needed and any(isinstance(leaf, VectorType) for leaf in leaves))
            is_exact &= not ("sret" in attributes and convention.startswith("swift"))
            continue
        if old != new and (free or "split" in (old, new)):
            if not (is_exact and isinstance(type, IntType) and bits <= 128):
                return None
            if old == "split":
                carriers[index] = in_halves(type, "signext" in attributes)
            elif bits == 128:
                carriers[index] = on_stack(type, 16, after_register=old == "waste" and free > 0)
            else:
                return None
        free = free if old == "spare" else 0
    return Plan(carriers)


def _wide_arguments_on_i386(source: int, boundary: Boundary) -> Plan | None:
    has_registers = any("inreg" in attributes for attributes in boundary.attributes.params)
    if has_registers or boundary.calling_convention not in ("ccc", "x86_stdcallcc"):
        return None
    align, carriers = 4 if source < rows.I386_ALIGNS_WIDE_ARGUMENTS.release else 16, {}
    wide = (boundary.module.types.int(128), boundary.module.types.fp128)
    for index, argument in enumerate(boundary.args):
        if argument.type in wide:
            carriers[index] = on_stack(argument.type, align)
        elif any(leaf.scalar in wide for leaf in leaves_of(argument.type)):
            return None
    return Plan(carriers)


def _multivalue(source: int, boundary: Boundary) -> Plan | None:
    """Going down, the feature is taken away instead."""
    leaves = leaves_of(boundary.function_type.result)
    is_one_vector = (
        len(leaves) == 1 and isinstance(leaves[0], VectorType) and has_feature(holder_of(boundary), "simd128")
    )
    was_direct = source < rows.MULTIVALUE_KEEPS_ABI.release and has_feature(holder_of(boundary), "multivalue")
    return None if was_direct and not is_one_vector else _UNCHANGED


_PLANNERS: dict[rows.Change, Callable[[int, Boundary], Plan | None]] = {
    rows.HALF_IN_VECTOR_REGISTERS: _half_on_x86_64,
    rows.ODD_VECTORS_ON_STACK: _odd_vectors_on_arm,
    rows.NATIVE_HALF: _native_half,
    rows.HALF_AS_BITS: _half_as_bits,
    rows.PACKED_SHORT_VECTORS: _short_vectors_on_x86,
    rows.WHOLE_BYTE_VECTORS: _byte_vectors_on_x86,
    rows.QUAD_WITHOUT_MMX: lambda source, boundary: _UNCHANGED if _has_mmx(holder_of(boundary)) else None,
    rows.WIDE_INTEGER_UNSPLIT: _wide_integers_on_x86_64,
    rows.WIDE_INTEGER_SPARES_REGISTER: _wide_integers_on_x86_64,
    rows.I386_ALIGNS_WIDE_ARGUMENTS: _wide_arguments_on_i386,
    rows.BFLOAT_VECTORS_WHOLE: _bfloat_on_aarch64,
    rows.MULTIVALUE_KEEPS_ABI: _multivalue,
}
