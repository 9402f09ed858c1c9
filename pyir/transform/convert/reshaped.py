"""Intrinsics that gained or lost arguments, and those that were once ordinary functions."""

from __future__ import annotations

import re

from ...ir import AttributeList, Builder, Call, Function, MDTuple, Module, Value, const_int, zero
from ...ir.upgrade.retiring import Rewrite, declare, immediate, shape_of
from ...spec import intrinsic_changes as changes

_ARC_USE, _ARC_MARKER = "clang.arc.use", "clang.arc.retainAutoreleasedReturnValueMarker"


def reshaped(function: Function, name: str, release: int) -> Rewrite | None:
    """None if the release takes these arguments. `name` is the release's, less its "llvm."."""
    shape = shape_of(function.function_type)
    if re.match(r"mem(cpy|move|set)\.p", name) and re.fullmatch(r"-p[pi]iii?", shape):
        is_native = (len(function.args) == 4) == changes.MEMORY_ALIGN_ATTRIBUTES.exists_in(release)
        return None if is_native else _memory(function)
    for stem, (row, older_count) in changes.LAST_ARGUMENTS.items():
        count = older_count + row.exists_in(release)
        if f"{name}.".startswith(f"{stem}.") and count != len(function.args) >= 2:
            return _last_arguments(function, name, count)
    return None


def _remade(build: Builder, old: Call, callee: Value, args: list[Value]) -> Call:
    made = build.call(callee, args, bundles=old.bundles, tail=old.tail)
    made.metadata.update(old.metadata)
    made.attributes = AttributeList(old.attributes.function, old.attributes.result, old.attributes.params[:3])
    return made


def _memory(old: Function) -> Rewrite:
    """One argument gave the alignment of both pointers. Now each has an attribute."""
    module, name, params = old.module, old.name, old.function_type.params
    pointers = (0,) if name.startswith("llvm.memset") else (0, 1)
    more = [module.types.i32] * (len(params) == 4)
    old.name = ""
    new = declare(module, name, module.types.void, [*params[:3], *more, params[-1]], old)

    def rewrite(build: Builder, call: Call) -> None:
        align = min(call.attributes.param(each).get("align", 1) for each in pointers) if more else immediate(call, 3)
        middle = [const_int(type, min(align, 1 << 29)) for type in more]
        made = _remade(build, call, new, [*call.args[:3], *middle, call.args[-1]])
        for index in pointers:
            param = made.attributes.param(index).removing("align")
            made.attributes = made.attributes.with_param(
                index, param if more or not align else param.adding("align", align & -align)
            )

    return rewrite


def _last_arguments(old: Function, name: str, count: int) -> Rewrite:
    """A newer argument asks for nothing if it is zero, and is only a wish otherwise."""
    types, type = old.module.types, old.function_type
    added = types.i1 if name.startswith("objectsize") else type.params[1]
    more = [zero(added)] * (count - len(type.params))
    old.name = ""
    params = [*type.params[:count], *(each.type for each in more)]
    new = declare(old.module, f"llvm.{name}", type.result, params, old)
    return lambda build, call: _remade(build, call, new, [*call.args[:count], *more])


def runtime_call(function: Function, name: str) -> Rewrite | None:
    """For Objective-C's reference counting, which called the run-time library by name."""
    stem, module = name.removeprefix("objc."), function.module
    if stem == name or changes.OBJC_INTRINSICS.exists_in(module.dialect) or stem == "clang.arc.noop.use":
        return None
    type = function.function_type
    plain = stem if stem == _ARC_USE else f"objc_{stem.replace('.', '_')}"
    callee = module.declare(plain, type) if type.vararg else declare(module, plain, type.result, type.params)
    return lambda build, call: _remade(build, call, callee, list(call.args))


def convert_reference_counting(module: Module, source: int) -> None:
    """Going up, calls to the run-time library may stay as they are, but no library has `clang.arc.use`."""
    use, name = module.functions.get(_ARC_USE), f"llvm.objc.{_ARC_USE}"
    if changes.OBJC_INTRINSICS.is_lost(module.dialect, source):
        if use is not None and use.is_declaration and module.get(name) is None:
            use.name = name
    if changes.ARC_MARKER_FLAG.is_lost(module.dialect, source) and _ARC_MARKER in module.named_metadata:
        from ...ir.upgrade.objective_c import RuntimeUpgrade

        upgrade = RuntimeUpgrade(module)
        upgrade.rewrite_calls()
        upgrade.drop_unused_declarations()
    elif changes.ARC_MARKER_FLAG.is_lost(source, module.dialect) and isinstance(module.flags.get(_ARC_MARKER), str):
        module.named_metadata[_ARC_MARKER] = [MDTuple([module.flags.pop(_ARC_MARKER)])]
