"""Who can call each function, and which functions are read afresh for each call."""

from __future__ import annotations

import re
from typing import Any

from ...ir import (
    Alias,
    Alloca,
    CallBase,
    Cast,
    ConstantExpr,
    ConstantInt,
    Function,
    GetElementPtr,
    GlobalValue,
    InlineAsm,
    Module,
    Variable,
)
from ...limits import MAX_HELPER_COPIES, MAX_HELPER_DEPTH, MAX_HELPER_SIZE
from .graph import Pointer
from .library import behaviour_of, block_operation
from .shapes import Shapes


class Frame:
    """One reading of a function: the only one, or that for `call` in the frame `caller`."""

    __slots__ = ("function", "call", "caller", "pointers", "result")

    def __init__(self, function: Function, call: Any = None, caller: Frame | None = None) -> None:
        self.function = function
        self.call = call
        self.caller = caller
        self.pointers: dict[Any, Pointer] = {}
        self.result: Pointer | None = None


def is_outside(symbol: GlobalValue) -> bool:
    return symbol.is_declaration or symbol.linkage == "available_externally"


def callee_of(call: Any) -> Function | None:
    callee = call._operands[-1]
    if isinstance(callee, Alias):
        callee = callee.aliasee
    if isinstance(callee, ConstantExpr) and callee.opcode == "bitcast":
        callee = callee._operands[0]
    return callee if isinstance(callee, Function) else None


class Program:
    def __init__(self, module: Module, shapes: Shapes, whole: bool) -> None:
        main = module.functions.get("main")
        loads_code = any(name in module.functions for name in ("dlopen", "dlsym", "GetProcAddress"))
        self.whole = whole or (main is not None and not main.is_declaration and not loads_code)
        self.bodies = {each: each._instructions() for each in module.functions if not is_outside(each)}
        self._shapes = shapes
        assembly = [module.asm]
        for body in self.bodies.values():
            callees = [each._operands[-1] for each in body if isinstance(each, CallBase)]
            assembly += [callee.text for callee in callees if isinstance(callee, InlineAsm)]
        words = re.findall(r"[\w.]+", "\n".join(assembly))
        self._in_assembly = {*words, *[word.removeprefix("_") for word in words]}
        self._calls: dict[Function, list[Any] | None] = {}
        self._printers: dict[Function, bool] = {}
        self.helpers = self._find_helpers()

    def exposure(self, symbol: GlobalValue) -> str:
        """How code that we cannot see may reach the symbol; "" if it cannot."""
        name = symbol.name
        if is_outside(symbol):
            return f"is shared with the external @{name}"
        if name in self._in_assembly:
            return f"is reached through @{name}, which assembly names"
        if isinstance(symbol, Variable) and (symbol.section or symbol.externally_initialized):
            return f"is in @{name}, which the linker or loader can reach"
        replaces_library = behaviour_of(name) is not None or block_operation(name)
        if symbol.is_local or (self.whole and not replaces_library and symbol.linkage != "appending"):
            return f"is exported from the library through @{name}" if symbol.dll_storage else ""
        return f"is visible outside the program through @{name}"

    def calls_to(self, function: Function) -> list[Any] | None:
        """Every call of the function, or None if there may be others."""
        if function not in self._calls:
            uses = function.uses
            direct = all(use.is_callee and use.user.called_function is function for use in uses)  # type: ignore[attr-defined]
            closed = direct and not self.exposure(function) and function.name != "main"
            self._calls[function] = [use.user for use in uses] if closed else None
        return self._calls[function]

    def _find_helpers(self) -> dict[Function, int]:
        """Small functions that name no struct, such as `xmalloc`, and so may serve several; each with its full size."""
        candidates = {each: body for each, body in self.bodies.items() if self._is_generic(each, body)}
        callees = {
            function: [
                callee for each in body if isinstance(each, CallBase) and (callee := callee_of(each)) in candidates
            ]
            for function, body in candidates.items()
        }
        helpers: dict[Any, int] = {}
        for _ in range(MAX_HELPER_DEPTH):  # Callees first, which leaves out any that recurse.
            ready = [each for each in candidates if each not in helpers and all(c in helpers for c in callees[each])]
            for function in ready:
                size = len(candidates[function]) + sum(helpers[callee] for callee in callees[function])
                if size <= MAX_HELPER_SIZE and size * len(self.calls_to(function) or ()) <= MAX_HELPER_COPIES:
                    helpers[function] = size
        return helpers

    def _is_generic(self, function: Function, body: list[Any]) -> bool:
        type = function.function_type
        kinds = [each.kind for each in (type.result, *type.params)]
        if len(body) > MAX_HELPER_SIZE or type.vararg or "pointer" not in kinds:
            return False
        for each in body:
            if isinstance(each, Alloca) and self._shapes.structs_in(each.allocated_type):
                return False
            if isinstance(each, GetElementPtr):
                last = each._operands[-1]
                may_be_field = (
                    self._shapes.size(each.source_type) == 1 and isinstance(last, ConstantInt) and last.value > 1
                )
                if may_be_field or self._shapes.structs_in(each.source_type):
                    return False
            for operand in each._operands:
                while isinstance(operand, ConstantExpr):
                    operand = operand._operands[0]
                if isinstance(operand, Variable) and self._shapes.structs_in(operand.value_type):
                    return False
        return bool(self.calls_to(function))

    def only_prints(self, function: Function) -> bool:
        """Whether a function's variable arguments go nowhere but to `vprintf` and its kin."""
        if function not in self._printers:
            calls = [each for each in self.bodies[function] if isinstance(each, CallBase)]
            starts = [each for each in calls if _name_called(each).startswith("llvm.va_start")]
            self._printers[function] = all(_is_only_printed(each.args[0]) for each in starts)
        return self._printers[function]


def _name_called(call: Any) -> str:
    callee = callee_of(call)
    return callee.name if callee is not None and callee.is_declaration else ""


def _is_only_printed(arguments: Any) -> bool:
    seen = set()
    while isinstance(arguments, (Cast, GetElementPtr)) and arguments not in seen:
        seen.add(arguments)
        arguments = arguments._operands[0]
    if not isinstance(arguments, Alloca):
        return False
    pending: list[Any] = [arguments]
    while pending:
        for use in pending.pop().uses:
            user = use.user
            if isinstance(user, (Cast, GetElementPtr)):
                pending.append(user)
                continue
            name = _name_called(user) if isinstance(user, CallBase) else ""
            behaviour = behaviour_of(name)
            printed = behaviour is not None and behaviour.role(use.index) == "v"
            if not printed and not name.startswith(("llvm.va_start", "llvm.va_end", "llvm.lifetime.")):
                return False
    return True
