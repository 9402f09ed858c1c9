"""Who can call each function, and which functions are read afresh for each call."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Any

from ...ir import (
    Alias,
    Alloca,
    Argument,
    CallBase,
    Cast,
    ConstantExpr,
    ConstantInt,
    Function,
    GetElementPtr,
    InlineAsm,
    Load,
    Module,
    Store,
    StructType,
    Variable,
)
from ...limits import MAX_HELPER_COPIES, MAX_HELPER_DEPTH, MAX_HELPER_SIZE
from .exposure import Exposure, is_outside
from .graph import Pointer
from .library import Behaviour, behaviour_of
from .shapes import LEAF, Shapes
from .wrappers import find_wrappers, ignores_pointers

_OPTIMISERS_MARK = "local_unnamed_addr"  # No front end writes this.


class Frame:
    """One reading of a function: that for `call` in the frame `caller`, or that for all other callers.

    It is `shared` if the function may have other readings, with which it must agree on any change.
    """

    __slots__ = ("function", "call", "caller", "shared", "pointers", "result")

    def __init__(self, function: Function, call: Any = None, caller: Frame | None = None, shared: bool = False) -> None:
        self.function = function
        self.call = call
        self.caller = caller
        self.shared = shared or call is not None
        self.pointers: dict[Any, Pointer] = {}
        self.result: Pointer | None = None

    def functions(self) -> list[Function]:
        """Its own, and those of the frames that lead to it."""
        found, frame = [self.function], self.caller
        while frame is not None:
            found.append(frame.function)
            frame = frame.caller
        return found


def callee_of(call: Any) -> Function | None:
    callee = call.operands[-1]
    if isinstance(callee, Alias):
        callee = callee.aliasee
    if isinstance(callee, ConstantExpr) and callee.opcode == "bitcast":
        callee = callee.operands[0]
    return callee if isinstance(callee, Function) else None


class Program:
    def __init__(self, module: Module, shapes: Shapes, whole: bool, named: dict[Function, Behaviour]) -> None:
        self.functions = list(module.functions)
        self.named = named
        # The functions that allocate or free: the library's, and those that the user named.
        self.allocators = {each: found for each in self.functions if (found := _library_allocator(each))} | named
        # What each indirect call leads to, or None if it is not read for each callee apart.
        self.targets: dict[Any, dict[Function, None] | None] = {}
        self.bodies = {each: list(each.instructions) for each in module.functions if not is_outside(each)}
        self._shapes = shapes
        self.size = sum(map(len, self.bodies.values()))
        callees = [each.operands[-1] for each in self.all_of(CallBase)]
        self.exposure = Exposure(module, [each.text for each in callees if isinstance(each, InlineAsm)], whole).of
        marked = any(each.unnamed_addr == _OPTIMISERS_MARK for each in module.globals)
        self.is_optimised = marked or any(map(_is_rebuilt_gep, self.all_of(GetElementPtr)))
        self._calls: dict[Function, list[Any] | None] = {}
        self._formats: dict[Function, int | None] = {}
        self.helpers = self._find_helpers()

    def all_of(self, kind: Any) -> Iterator[Any]:
        """The instructions of one class, in all the bodies."""
        return chain.from_iterable(function.instructions_of(kind) for function in self.bodies)

    def is_as_written(self, function: Function) -> bool:
        """Whether its addresses are those of the source. An optimiser turns byte offsets into fields, and back."""
        if not self.is_optimised:
            return True
        return function.unnamed_addr != _OPTIMISERS_MARK and "optnone" in function.attributes.function

    def calls_to(self, function: Function) -> list[Any] | None:
        """Every call of the function, or None if there may be others."""
        if function not in self._calls:
            uses = function.uses
            direct = all(use.is_callee and use.user.called_function is function for use in uses)  # type: ignore[attr-defined]
            closed = direct and not self.exposure(function) and function.name != "main"
            self._calls[function] = [use.user for use in uses] if closed else None
        return self._calls[function]

    def is_address_taken(self, function: Function) -> bool:
        return any(not use.is_callee for use in function.uses)

    def _find_helpers(self) -> dict[Function, int]:
        """Small functions that may serve several structs, such as `xmalloc`; each with its full size.

        They either name no struct, or wrap an allocator or a callback.
        """
        calls = {
            function: [each for each in body if isinstance(each, CallBase)]
            for function, body in self.bodies.items()
            if self._is_small(function, body)
        }
        wrappers = find_wrappers(calls, self._is_wrapped, callee_of)
        # Any other callback is read once, since a reading with no callers would disagree with those that have some.
        useful = [each for each in calls if each in wrappers or self.calls_to(each) or ignores_pointers(each)]
        pending = {each: None for each in useful if self._is_generic(self.bodies[each], each in wrappers)}
        callees = {each: [callee_of(call) for call in calls[each]] for each in pending}
        helpers: dict[Any, int] = {}
        depths: dict[Any, int] = {}
        budget = max(MAX_HELPER_COPIES, self.size // 4)  # For all the wrappers together.
        for _ in range(3 * MAX_HELPER_DEPTH):  # Callees first, which leaves out any that recurse.
            ready = [each for each in pending if not any(callee in pending for callee in callees[each])]
            if not ready:  # A wrapper in a cycle need not hold up the plain functions that call it.
                pending = {each: None for each in pending if self._is_generic(self.bodies[each], False)}
            for function in ready:
                del pending[function]
                size = len(self.bodies[function]) + sum(helpers.get(each, 0) for each in callees[function])
                depth = 1 + max([depths.get(each, 0) for each in callees[function]], default=0)
                cost = size * len(function.users)
                if size > MAX_HELPER_SIZE or depth > MAX_HELPER_DEPTH or cost > MAX_HELPER_COPIES:
                    continue
                if function in wrappers and not self._is_generic(self.bodies[function], False):
                    if cost > budget:
                        continue
                    budget -= cost
                helpers[function], depths[function] = size, depth
        return helpers

    def _is_wrapped(self, call: Any) -> bool:
        callee = callee_of(call)
        return callee in self.allocators if callee is not None else not isinstance(call.operands[-1], InlineAsm)

    def _is_small(self, function: Function, body: list[Any]) -> bool:
        type = function.function_type
        kinds = [each.kind for each in (type.result, *type.params)]
        if len(body) > MAX_HELPER_SIZE or type.vararg or "pointer" not in kinds or function in self.named:
            return False
        return function.is_used and function.name != "main" and not self.exposure(function)

    def _is_generic(self, body: list[Any], may_name_structs: bool) -> bool:
        """A byte offset or an anonymous type is rewritten to suit one struct, and so cannot serve several."""
        for each in body:
            if isinstance(each, GetElementPtr):
                last, shape = each.operands[-1], self._shapes.of(each.source_type)
                if self._shapes.size(each.source_type) == 1 and isinstance(last, ConstantInt) and last.value > 1:
                    return False
                if self._shapes.structs_in(each.source_type) and not may_name_structs:
                    return False
                if shape is not LEAF and shape.is_literal:
                    return False
            if may_name_structs:
                continue
            if isinstance(each, Alloca) and self._shapes.structs_in(each.allocated_type):
                return False
            for operand in each.operands:
                while isinstance(operand, ConstantExpr):
                    operand = operand.operands[0]
                if isinstance(operand, Variable) and self._shapes.structs_in(operand.value_type):
                    return False
        return True

    def format_parameter(self, function: Function) -> int | None:
        """Which parameter is the format, if a function's variable arguments go nowhere but to `vprintf` and its kin."""
        if function not in self._formats:
            calls = [each for each in self.bodies[function] if isinstance(each, CallBase)]
            starts = [each for each in calls if _name_called(each).startswith("llvm.va_start")]
            indices = {_parameter_in(format) for each in starts for format in _formats_of(each.args[0])}
            self._formats[function] = indices.pop() if len(indices) == 1 else None
        return self._formats[function]


def _library_allocator(function: Function) -> Behaviour | None:
    behaviour = behaviour_of(function.name) if is_outside(function) else None
    if behaviour is None or not (behaviour.result in ("new", "copy") or behaviour.role(0) == "f"):
        return None
    return None if function.function_type.vararg else behaviour


def _is_rebuilt_gep(gep: Any) -> bool:
    """Front ends reach a field by `i32 0, i32 n`, and an optimiser widens the first of those."""
    if not isinstance(gep, GetElementPtr) or len(gep.operands) < 3 or not isinstance(gep.source_type, StructType):
        return False
    return gep.operands[1].type is not gep.operands[2].type


def _parameter_in(value: Any) -> int | None:
    """The index of the parameter that a value is, or that the variable it is loaded from always holds."""
    if isinstance(value, Load) and isinstance(value.pointer, Alloca):
        others = [each for each in value.pointer.users if not isinstance(each, Load)]
        value = others[0].value if len(others) == 1 and isinstance(others[0], Store) else None
    return value.index if isinstance(value, Argument) else None


def _name_called(call: Any) -> str:
    callee = callee_of(call)
    return callee.name if callee is not None and callee.is_declaration else ""


def _formats_of(arguments: Any) -> list[Any]:
    """The formats that a `va_list` is printed by, with None for any other use of it."""
    seen = set()
    while isinstance(arguments, (Cast, GetElementPtr)) and arguments not in seen:
        seen.add(arguments)
        arguments = arguments.operands[0]
    if not isinstance(arguments, Alloca):
        return [None]
    formats = []
    pending: list[Any] = [arguments]
    while pending:
        for use in pending.pop().uses:
            user = use.user
            if isinstance(user, (Cast, GetElementPtr)):
                pending.append(user)
                continue
            name = _name_called(user) if isinstance(user, CallBase) else ""
            behaviour = behaviour_of(name)
            if behaviour is not None and behaviour.role(use.index) == "v":
                formats.append(user.operands[use.index - 1])
            elif not name.startswith(("llvm.va_start", "llvm.va_end", "llvm.lifetime.")):
                return [None]
    return formats
