"""The intrinsics of garbage collection: roots, barriers and statepoints."""

from __future__ import annotations

from typing import Any

from ...ir import Alloca, Constant, ConstantInt, ConstantZero, FunctionType, Invoke, LandingPad, Poison, Undef
from ...spec import verifier_rules as rules
from ...spec.packed_attributes import pack_memory
from .context import Context, fail, require
from .queries import bundles_tagged, callee_name, strip_casts

_GC = "llvm.experimental.gc."
_ALL_MEMORY = pack_memory("readwrite")
_FIRST_ARGUMENT = 5  # After the ID, the patch size, the target, the argument count and the flags.


def _needs_collector(context: Context, call: Any, name: str) -> None:
    require(call.function.gc, f"llvm.{name} needs a function with a 'gc'")


def _root(context: Context, call: Any, name: str) -> None:
    slot, description = strip_casts(context, call.args[0]), call.args[1]
    if not isinstance(slot, Alloca):
        fail("a root must be an alloca")
    require(isinstance(description, Constant), "a root's description must be a constant")
    fits = slot.allocated_type.kind == "pointer" or not isinstance(description, ConstantZero)
    require(fits, "a root that is not a pointer needs a description")
    _needs_collector(context, call, name)


def _target_type(statepoint: Any) -> FunctionType:
    type = statepoint.attributes.param(2).get("elementtype") or statepoint.args[2].type.pointee
    if not isinstance(type, FunctionType):
        fail("a statepoint's target needs an 'elementtype' that is a function type")
    return type


def _statepoint(context: Context, call: Any, name: str) -> None:
    _needs_collector(context, call, name)
    held = call.attributes.function
    is_limited = any(each in held for each in ("readnone", "readonly", "argmemonly"))
    require(not is_limited and held.packed("memory", _ALL_MEMORY) == _ALL_MEMORY, "a statepoint must access all memory")
    args, target = call.args, _target_type(call)
    count, fixed = args[3].value, len(target.params)
    require(args[1].value >= 0, "a statepoint's patch size cannot be negative")
    require(
        count == fixed or (target.vararg and count > fixed), "the statepoint's argument count does not fit its target"
    )
    require(not target.vararg or target.result.is_void, "a statepoint's variadic target must return void")
    require(args[4].unsigned < 4, "the statepoint has unknown flags")
    passed, rest = args[_FIRST_ARGUMENT : _FIRST_ARGUMENT + fixed], args[_FIRST_ARGUMENT + count :]
    require(tuple([each.type for each in passed]) == target.params, "the statepoint's arguments do not fit its target")
    fits = len(rest) == 2 and all(isinstance(each, ConstantInt) and not each.value for each in rest)
    require(fits, "a statepoint's arguments must end in two zeros")
    for user in call.users:
        fits = callee_name(user).startswith((f"{_GC}result", f"{_GC}relocate")) and user.operands[0] is call
        require(fits, "only gc.result and gc.relocate can use a statepoint")


def _statepoint_of(call: Any) -> Any:
    """None if an optimisation has removed it."""
    token: Any = call.args[0]
    if isinstance(token, (Undef, Poison)):
        return None
    if isinstance(token, LandingPad):
        sources = token.parent.predecessors
        token = sources[0].last if len(sources) == 1 and isinstance(sources[0].last, Invoke) else None
    require(callee_name(token).startswith(f"{_GC}statepoint"), "the token must come from a statepoint")
    return token


def _result(context: Context, call: Any, name: str) -> None:
    _needs_collector(context, call, name)
    statepoint = _statepoint_of(call)
    context.enforce(rules.LIVE_STATEPOINTS, statepoint is not None)
    if statepoint is not None:
        require(_target_type(statepoint).result is call.type, "gc.result must have the type that the target returns")


def _relocate(context: Context, call: Any, name: str) -> None:
    require(call.type.scalar.kind == "pointer", "gc.relocate must give pointers")
    if (statepoint := _statepoint_of(call)) is None:
        return
    live = next(iter(bundles_tagged(statepoint, "gc-live")), statepoint.args)
    base, derived = call.args[1].unsigned, call.args[2].unsigned
    require(max(base, derived) < len(live), "an index of gc.relocate is out of range")
    type = live[derived].type
    fits = type.kind == call.type.kind and getattr(type.scalar, "address_space", None) == call.type.scalar.address_space
    require(fits, "gc.relocate must give the kind of pointer that it relocates")


def _base(context: Context, call: Any, name: str) -> None:
    require(call.type is call.args[0].type, "a base pointer must have the type of the derived one")


RULES = {
    "experimental.gc.get.pointer.base": _base,
    "gcroot": _root,
    "gcread": _needs_collector,
    "gcwrite": _needs_collector,
    "experimental.gc.statepoint": _statepoint,
    "experimental.gc.result": _result,
    "experimental.gc.relocate": _relocate,
}
