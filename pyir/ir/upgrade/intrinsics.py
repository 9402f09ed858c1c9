"""Intrinsics whose name or signature changed before LLVM 14, or that gave way to instructions.

Where LLVM 14 has the same upgrade, the result is the same as its own, down to the order of declarations.
"""

from __future__ import annotations

import re

from ...errors import IRError
from ...limits import MAX_ALIGNMENT
from ..attributes import AttributeSet
from ..builder import Builder
from ..constants import ConstantInt, const_int, zero
from ..control import Call
from ..function import Function
from ..module import Module
from ..values import Value
from . import target_intrinsics
from .retiring import Rewrite, Rule, declare, immediate, mangle, resize, shape_of, with_more_arguments

Match = re.Match[str]


def upgrade_intrinsics(module: Module) -> None:
    IntrinsicUpgrade(module).rewrite_calls()


class IntrinsicUpgrade:
    """Replaces the declarations at once. The calls can follow later, as the bodies of a lazy module arrive."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.retired: dict[Function, Rewrite] = {}
        for function in module.functions:
            if function.is_intrinsic and function.is_declaration:
                self._upgrade(function)

    def _upgrade(self, function: Function) -> None:
        module, shape = self.module, shape_of(function.function_type)
        for rule in _RULES:
            match = re.fullmatch(rule.name, function.name[5:])
            if match is None or not re.fullmatch(rule.shape, shape):
                continue
            module._names.release(function._name, function)  # The new declaration may need the same name.
            plan = rule.plan(function, match)
            if callable(plan):
                self._retire(function, plan)
            elif plan and plan != function.name and (twin := module.get(plan)):
                self._retire(function, lambda build, call: build.call(twin, call.args))
            elif plan and plan != function.name:
                self.module.functions._remove(function)
                function._name = plan
                module.add(function)
            else:
                module._names.claim(function._name, function)
            return

    def _retire(self, function: Function, rewrite: Rewrite) -> None:
        self.module.functions._remove(function)
        self.retired[function] = rewrite

    def rewrite_calls(self) -> None:
        """Rewrites the calls read so far. A declaration that is used in some other way comes back."""
        for old, rewrite in self.retired.items():
            for user in old._distinct_users():
                if isinstance(user, Call) and user.called_function is old:
                    replace_call(user, rewrite)
            if old._list is None and old._distinct_users():
                old._name = self.module.unique_name(old._name)
                self.module.add(old)


def replace_call(call: Call, rewrite: Rewrite) -> None:
    result, name = rewrite(Builder(before=call), call), call.name
    if result is not None and not call.type.is_void:
        call.replace_all_uses_with(result)
    call.erase()
    if name and result is not None and result.function is not None and not result.name:
        result.name = name


def _memory(old: Function, match: Match) -> Rewrite | None:
    """Alignment was an argument until LLVM 7, and `volatile` was missing until 2.8."""
    types = old.module.types
    if old.function_type.params[3] is types.i1:
        return None
    params = old.function_type.params[:3]
    pointers = (0,) if match[1] == "memset" else (0, 1)
    name = mangle(match[1], *(params[index] for index in (*pointers, 2)))
    new = declare(old.module, name, types.void, [*params, types.i1], old)

    def rewrite(build: Builder, call: Call) -> None:
        align = immediate(call, 3) if isinstance(call.args[3], ConstantInt) else 0
        if align & align - 1 or align > MAX_ALIGNMENT:
            raise IRError(f"{align} is not a valid alignment")
        made = build.call(new, [*call.args[:3], *(call.args[4:] or [zero(types.i1)])])
        for index in pointers if align else ():
            made.attributes = made.attributes.with_param(index, AttributeSet([("align", align)]))

    return rewrite


def _count_bits(old: Function, match: Match) -> Rewrite | None:
    """LLVM 3.1 added "zero is undefined". Before 2.1 the result was an i32, whatever the argument."""
    result, source = old.function_type.subtypes
    more = [] if match[1] == "ctpop" else [zero(old.module.types.i1)]
    if result is source and not more:
        return None
    new = declare(old.module, mangle(match[1], source), source, [source, *(value.type for value in more)], old)

    def rewrite(build: Builder, call: Call) -> Value:
        count = build.call(new, [*call.args, *more])
        return count if result is source else resize(build, count, result)

    return rewrite


def _object_size(old: Function, match: Match) -> Rewrite:
    type = old.function_type
    more = [zero(old.module.types.i1)] * (4 - len(type.params))
    return with_more_arguments(old, mangle("objectsize", type.result, type.params[0]), *more)


def _debug_value(old: Function, match: Match) -> Rewrite:
    """The offset went in LLVM 6. What had one cannot be said any more."""
    types = old.module.types
    new = declare(old.module, old.name, types.void, [types.metadata] * 3, old)

    def rewrite(build: Builder, call: Call) -> None:
        value, offset, *rest = call.args
        if offset is zero(offset.type):
            build.call(new, [value, *rest])

    return rewrite


def _annotation(old: Function, match: Match) -> Rewrite:
    return with_more_arguments(old, old.name, zero(old.module.types.ptr))


def _prefetch(old: Function, match: Match) -> Rewrite:
    data_cache = const_int(old.module.types.i32, 1)
    return with_more_arguments(old, mangle("prefetch", old.function_type.params[0]), data_cache)


def _trampoline(old: Function, match: Match) -> Rewrite:
    """LLVM 3.0 split off the step that makes the address callable."""
    module, type = old.module, old.function_type
    initialize = declare(module, old.name, module.types.void, type.params, old)
    adjust = declare(module, "llvm.adjust.trampoline", type.result, type.params[:1], old)

    def rewrite(build: Builder, call: Call) -> Value:
        build.call(initialize, call.args)
        return build.call(adjust, call.args[:1])

    return rewrite


def _atomic(old: Function, match: Match) -> Rewrite:
    """These were not ordered among other accesses; `llvm.memory.barrier` did that."""
    operation = {"swap": "xchg", "las": "add", "lss": "sub"}.get(match[1], match[1].removeprefix("load."))
    return lambda build, call: build.atomicrmw(
        operation, call.args[0], call.args[1], ordering="monotonic", volatile=True
    )


def _compare_and_swap(build: Builder, call: Call) -> Value:
    pointer, expected, value = call.args
    pair = build.cmpxchg(pointer, expected, value, ordering="monotonic", failure_ordering="monotonic", volatile=True)
    return build.extractvalue(pair, 0)


def _barrier(build: Builder, call: Call) -> None:
    """Only `seq_cst` keeps an earlier store before a later load."""
    orders_store_before_load = call.args[2] is not zero(call.args[2].type)
    build.fence("seq_cst" if orders_store_before_load else "acq_rel")


def _overloaded(name: str, shape: str, *positions: int, new_name: str = r"\1") -> Rule:
    """An intrinsic whose name now spells these of its types: 0 is the result, and parameters count from 1."""

    def plan(old: Function, match: Match) -> str:
        return mangle(match.expand(new_name), *(old.function_type.subtypes[position] for position in positions))

    return Rule(rf"(?:{name})(?:\..*)?", shape, plan)


_RULES = (
    Rule(r"(memcpy|memmove)\.[ip].*", "-ppiii?", _memory),
    Rule(r"(memset)\.[ip].*", "-piiii?", _memory),
    Rule(r"(ctlz|cttz|ctpop)\..*", "ii|vv", _count_bits),
    Rule(r"objectsize\..*", "ipii?", _object_size),
    Rule(r"dbg\.value", "-mimm", _debug_value),
    Rule(r"var\.annotation|ptr\.annotation\..*", "[-p]pppi", _annotation),
    Rule(r"prefetch", "-pii", _prefetch),
    Rule(r"init\.trampoline", "pppp", _trampoline),
    Rule(r"stackprotectorcheck", "-p", lambda old, match: lambda build, call: None),
    Rule(r"atomic\.(?:cmp\.swap|lcs)\..*", "ipii", lambda old, match: _compare_and_swap),
    Rule(r"atomic\.(swap|las|lss|load\.(?:add|sub|and|nand|or|xor|u?max|u?min))\..*", "ipi", _atomic),
    Rule(r"memory\.barrier", "-iiiii", lambda old, match: _barrier),
    Rule(r"eh\.typeid\.for\.i32", "ip", lambda old, match: "llvm.eh.typeid.for"),
    Rule(r"(?:arm|aarch64)\.thread\.pointer", "p", lambda old, match: "llvm.thread.pointer"),
    Rule(r"x86\.seh\.recoverfp", "ppp", lambda old, match: "llvm.eh.recoverfp"),
    _overloaded(r"(bswap)", "ii", 0),
    _overloaded(r"(?:arm|aarch64)\.rbit", "ii", 0, new_name="bitreverse"),
    _overloaded(r"(lifetime\.start|lifetime\.end|invariant\.start)", "[-p]ip", 2),
    _overloaded(r"(invariant\.end)", "-pip", 3),
    _overloaded(r"invariant\.group\.barrier", "pp", 1, new_name="launder.invariant.group"),
    _overloaded(r"(prefetch)", "-piii", 1),
    _overloaded(r"(frameaddress|addressofreturnaddress|sponentry)", "pi?", 0),
    _overloaded(r"(powi)", "[fv]{2}i", 0, 2),
    _overloaded(r"(masked\.load|masked\.gather)", "v[pv]ivv", 0, 1),
    _overloaded(r"(masked\.store|masked\.scatter)", "-v[pv]iv", 1, 2),
    _overloaded(r"experimental\.(vector\.reduce\.(?:add|mul|and|or|xor|[suf]max|[suf]min))", "[if]v", 1),
    _overloaded(r"experimental\.vector\.reduce\.v2\.(fadd|fmul)", "ffv", 2, new_name=r"vector.reduce.\1"),
    *target_intrinsics.RULES,
)
