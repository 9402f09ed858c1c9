"""Objective-C's reference counting, whose run-time calls became intrinsics in LLVM 8."""

from __future__ import annotations

from functools import partial

from ..builder import Builder
from ..casting import bitcast
from ..control import Call
from ..function import Function
from ..metadata import MDTuple
from ..module import Module
from ..rules import cast_is_valid
from ..values import Value
from .intrinsics import replace_call
from .module_flags import ERROR, add_flag

_MARKER = "clang.arc.retainAutoreleasedReturnValueMarker"

# The result and the parameters: `-` is void, `i` i32, `o` an object and `r` a pointer to one.
_RUNTIME = {
    "autorelease": "oo", "autoreleasePoolPop": "-o", "autoreleasePoolPush": "o", "autoreleaseReturnValue": "oo",
    "copyWeak": "-rr", "destroyWeak": "-r", "initWeak": "oro", "loadWeak": "or", "loadWeakRetained": "or",
    "moveWeak": "-rr", "release": "-o", "retain": "oo", "retainAutorelease": "oo",
    "retainAutoreleaseReturnValue": "oo", "retainAutoreleasedReturnValue": "oo", "retainBlock": "oo",
    "storeStrong": "-ro", "storeWeak": "oro", "unsafeClaimAutoreleasedReturnValue": "oo", "retainedObject": "oo",
    "unretainedObject": "oo", "unretainedPointer": "oo", "retain_autorelease": "oo", "sync_enter": "io",
    "sync_exit": "io", "arc_annotation_topdown_bbstart": "-rr", "arc_annotation_topdown_bbend": "-rr",
    "arc_annotation_bottomup_bbstart": "-rr", "arc_annotation_bottomup_bbend": "-rr",
}  # fmt: skip


class RuntimeUpgrade:
    """Only a module with the marker as named metadata is known to be old and to count references automatically."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.intrinsics: dict[Function, Function] = {}
        self._declare("clang.arc.use", "clang.arc.use", "-", vararg=True)
        if self._move_marker():
            for name, shape in _RUNTIME.items():
                self._declare(f"objc_{name}", name.replace("_", "."), shape)

    def _move_marker(self) -> bool:
        named = self.module._named_metadata
        node = next(iter(named.get(_MARKER, ())), None)
        if not isinstance(node, MDTuple) or not len(node) or not isinstance(node[0], str):
            return False
        add_flag(self.module, ERROR, _MARKER, node[0].replace("#", ";") if node[0].count("#") == 1 else node[0])
        del named[_MARKER]
        return True

    def _declare(self, old_name: str, name: str, shape: str, vararg: bool = False) -> None:
        old, types = self.module.functions.get(old_name), self.module.types
        if old is not None:
            letters = {"-": types.void, "i": types.i32, "o": types.ptr, "r": types.pointer(types.ptr)}
            result, *params = (letters[letter] for letter in shape)
            self.intrinsics[old] = self.module.declare(f"llvm.objc.{name}", types.function(result, params, vararg))

    def rewrite_calls(self) -> None:
        for old, new in self.intrinsics.items():
            if _fits(old, new):
                for user in old._distinct_users():
                    if isinstance(user, Call) and user.called_function is old:
                        replace_call(user, partial(_call, new))

    def drop_unused_declarations(self) -> None:
        for old in self.intrinsics:
            if old._list is not None and old.is_declaration and not old._distinct_users():
                self.module.functions._remove(old)


def _fits(old: Function, new: Function) -> bool:
    ours, theirs = old.function_type.subtypes, new.function_type.subtypes
    if len(ours) != len(theirs) and not new.function_type.vararg:
        return False
    return all(one is other or cast_is_valid("bitcast", one, other) for one, other in zip(ours, theirs))


def _call(intrinsic: Function, build: Builder, call: Call) -> Value:
    params = intrinsic.function_type.params
    fixed = [bitcast(build, argument, type) for argument, type in zip(call.args, params)]
    new = build.call(intrinsic, [*fixed, *call.args[len(params) :]])
    new.tail = call.tail
    name, call.name = call.name, ""
    new.name = name
    return bitcast(build, new, call.type)
