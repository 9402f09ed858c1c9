"""The barriers and atomics of GPUs, where more than the name changed."""

from __future__ import annotations

import re

from ...ir import Builder, Call, ConstantInt, Function, InlineAsm, Value, const_int, poison, zero
from ...ir.upgrade.retiring import Rewrite, declare, immediate, mangle, resize, shape_of
from ...spec.availability import has_intrinsic
from ...spec.features import ATOMIC_OPERATIONS
from ...spec.intrinsic_changes import OVERLOADED_REFLECTION, PTX_INSTRUCTIONS, PTX_MATCHES, WIDE_MATCH_MASKS

_FIRST_BARRIER, _ANY_BARRIER = "llvm.nvvm.barrier0", "llvm.nvvm.barrier.cta.sync.aligned.all"
_OPERATIONS = {"exch": "xchg", "inc": "uinc_wrap", "dec": "udec_wrap"}
_ORDERINGS = {2: "monotonic", 4: "acquire", 5: "release", 6: "acq_rel"}
_SCOPES = {"cta": "block", "sys": ""}


def gpu_rewrite(function: Function, release: int) -> Rewrite | None:
    """For an intrinsic that the release lacks, or gives another type."""
    name, shape = function.name, shape_of(function.function_type)
    if name == "llvm.nvvm.reflect" and shape == "ip" and OVERLOADED_REFLECTION.exists_in(release):
        return lambda build, call: _call(build, mangle("nvvm.reflect", call.args[0].type), call, [call.args[0]])
    if name in PTX_MATCHES and shape in ("iii", "sii"):
        return _match(function, release) if has_intrinsic(name, release) else None
    if not name.startswith(("llvm.nvvm.", "llvm.amdgcn.ds.")) or has_intrinsic(name, release):
        return None
    for pattern, (text, constraints) in PTX_INSTRUCTIONS.items():
        if found := re.fullmatch(pattern, name.removeprefix("llvm.")):
            return _assembly(InlineAsm(function.function_type, text.format(found[1]), constraints, side_effects=True))
    if re.match(r"llvm\.nvvm\.atomic\.load\.add\.f(32|64)", name) and shape == "fpf":
        return _atomic("fadd", "seq_cst", "", release)
    if (local := re.match(r"llvm\.amdgcn\.ds\.(fadd|fmin|fmax)", name)) and shape in ("fpfiii", "vpviii"):
        return lambda build, call: _local_atomic(build, call, local[1])
    if (name, shape) == (_FIRST_BARRIER, "-"):
        return lambda build, call: _call(build, _ANY_BARRIER, call, [const_int(build.module.types.i32, 0)])
    if (name, shape) == (_ANY_BARRIER, "-i") and _waits_at_first_barrier(function):
        return lambda build, call: _call(build, _FIRST_BARRIER, call, [])
    if (old := re.fullmatch(r"llvm\.nvvm\.barrier0\.(and|or|popc)", name)) and shape == "ii":
        return lambda build, call: _numbered_vote(build, call, old[1])
    new = re.fullmatch(r"llvm\.nvvm\.barrier\.cta\.red\.(and|or|popc)\.aligned\.all", name)
    if new and shape == "iii" and _waits_at_first_barrier(function):
        return lambda build, call: _first_vote(build, call, new[1])
    if (wrapping := re.match(r"llvm\.nvvm\.atomic\.load\.(inc|dec)\.32", name)) and shape == "ipi":
        return _atomic(_OPERATIONS[wrapping[1]], "seq_cst", "", release)
    if scoped := re.match(
        r"llvm\.nvvm\.atomic\.(add|and|or|xor|max|min|exch|inc|dec|cas)\.gen\.([if])\.(cta|sys)", name
    ):
        operation, scope = _OPERATIONS.get(scoped[1], scoped[1]), _SCOPES[scoped[3]]
        if (operation, shape) == ("cas", "ipii"):
            return lambda build, call: _compare_and_swap(build, call, scope)
        if operation != "cas" and shape == f"{scoped[2]}p{scoped[2]}":
            return _atomic("fadd" if shape == "fpf" else operation, "monotonic", scope, release)
    return None


def _assembly(code: InlineAsm) -> Rewrite:
    def rewrite(build: Builder, call: Call) -> Value:
        made = build.call(code, call.args, type=code.function_type)
        made.attributes = made.attributes.with_function(made.attributes.function.adding("convergent"))
        return made

    return rewrite


def _match(old: Function, release: int) -> Rewrite | None:
    """The mask has a bit for each of a warp's 32 threads, and once had the width of what was compared."""
    types, name, signature = old.module.types, old.name, old.function_type
    mask = types.i64 if WIDE_MATCH_MASKS.exists_in(release) else types.i32
    result = types.struct([mask, types.i1]) if signature.result.is_aggregate else mask
    if result is signature.result:
        return None
    if mask is types.i64:
        return _assembly(InlineAsm(signature, *PTX_MATCHES[name], side_effects=True))
    old.name = ""
    new = declare(old.module, name, result, signature.params, old)

    def rewrite(build: Builder, call: Call) -> Value:
        made = build.call(new, call.args)
        if result is mask:
            return resize(build, made, call.type)
        first = build.insertvalue(
            poison(call.type), resize(build, build.extractvalue(made, 0), call.type.subtypes[0]), 0
        )
        return build.insertvalue(first, build.extractvalue(made, 1), 1)

    return rewrite


def _waits_at_first_barrier(function: Function) -> bool:
    numbers = [call.args[0] if isinstance(call, Call) and call.args else None for call in function.users]
    return all(isinstance(number, ConstantInt) and number.value == 0 for number in numbers)


def _call(build: Builder, name: str, old: Call, args: list[Value], bits: int = 0) -> Value:
    """The result is an integer of so many bits, or like the old call's."""
    result = build.module.types.int(bits) if bits else old.type
    return build.call(declare(build.module, name, result, [each.type for each in args], old.called_function), args)


def _numbered_vote(build: Builder, call: Call, operation: str) -> Value:
    first, name = zero(call.type), f"llvm.nvvm.barrier.cta.red.{operation}.aligned.all"
    vote = _call(build, name, call, [first, build.icmp("ne", call.args[0], first)], int(operation != "popc"))
    return vote if vote.type is call.type else build.zext(vote, call.type)


def _first_vote(build: Builder, call: Call, operation: str) -> Value:
    i32 = build.module.types.i32
    vote = _call(build, f"{_FIRST_BARRIER}.{operation}", call, [build.zext(call.args[1], i32)], i32.bits)
    return vote if call.type is i32 else build.icmp("ne", vote, 0)


def _atomic(operation: str, ordering: str, scope: str, release: int) -> Rewrite | None:
    if operation in ATOMIC_OPERATIONS and not ATOMIC_OPERATIONS[operation].exists_in(release):
        return None
    return lambda build, call: build.atomicrmw(
        operation, call.args[0], call.args[1], ordering=ordering, sync_scope=scope
    )


def _local_atomic(build: Builder, call: Call, operation: str) -> Value:
    """Its scope argument never worked, so it gets the widest that keeps the instruction."""
    ordering, volatile = _ORDERINGS.get(immediate(call, 2), "seq_cst"), bool(immediate(call, 4))
    return build.atomicrmw(
        operation, call.args[0], call.args[1], ordering=ordering, volatile=volatile, sync_scope="agent"
    )


def _compare_and_swap(build: Builder, call: Call, scope: str) -> Value:
    pointer, expected, value = call.args
    pair = build.cmpxchg(pointer, expected, value, ordering="monotonic", failure_ordering="monotonic", sync_scope=scope)
    return build.extractvalue(pair, 0)
