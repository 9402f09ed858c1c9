"""Which functions call which."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..errors import IRError
from ..ir import Alias, BlockAddress, CallBase, ConstantExpr, Function, InlineAsm, Module, Value
from ..ir.casting import is_pointer_cast, strip
from .graphs import strong_components

if TYPE_CHECKING:
    from .dot import Dot


def _is_another_name(value: Value) -> bool:
    """Whether the value is its first operand, under another name or type."""
    if isinstance(value, ConstantExpr):
        return is_pointer_cast(value)
    return isinstance(value, Alias) and bool(value.operands)


class CallGraph:
    """A snapshot of a module's calls, seen through aliases and constant casts.

    A call of anything else but inline assembly is indirect, and is no edge. Lists are in file order.
    In Jupyter the graph draws itself, where Graphviz is installed.
    """

    def __init__(self, module: Module) -> None:
        module.materialize()
        self.module = module
        self.functions = list(module.functions)
        self._callees: dict[Function, dict[Function, list[CallBase]]] = {each: {} for each in self.functions}
        self._callers: dict[Function, dict[Function, list[CallBase]]] = {each: {} for each in self.functions}
        self._indirect: dict[Function, list[CallBase]] = {}
        self._resolved: dict[Value, Value] = {}
        for caller in self.functions:
            for call in caller.instructions:
                if isinstance(call, CallBase):
                    callee = self.callee_of(call)
                    if callee is not None:
                        sites = self._callers[callee][caller] = self._callees[caller].setdefault(callee, [])
                        sites.append(call)
                    elif not isinstance(call.callee, InlineAsm):
                        self._indirect.setdefault(caller, []).append(call)

    @property
    def edges(self) -> list[tuple[Function, Function]]:
        """Each (caller, callee) once, however many calls there are. `networkx.DiGraph` takes the list as it is."""
        return [(caller, callee) for caller, callees in self._callees.items() for callee in callees]

    def callee_of(self, call: CallBase) -> Function | None:
        """The function that a call reaches, or None for an indirect call or inline assembly."""
        target = strip(call.operand(-1), _is_another_name, self._resolved)
        return target if isinstance(target, Function) and target in self._callees else None

    def callees(self, function: Function) -> list[Function]:
        """The functions that `function` calls directly, each once."""
        return list(self._callees[function])

    def callers(self, function: Function) -> list[Function]:
        """The functions that call `function` directly, each once."""
        return list(self._callers[function])

    def calls(self, caller: Function, callee: Function) -> list[CallBase]:
        """The instructions in `caller` that call `callee`."""
        return list(self._callees[caller].get(callee, ()))

    def calls_to(self, callee: Function) -> list[CallBase]:
        """The instructions anywhere in the module that call `callee` directly."""
        return [call for sites in self._callers[callee].values() for call in sites]

    def indirect_calls(self, function: Function) -> list[CallBase]:
        """The instructions in `function` that call through a pointer."""
        return list(self._indirect.get(function, ()))

    def is_address_taken(self, function: Function) -> bool:
        """Whether it is used other than as a callee, or through an alias that other modules see."""
        pending: list[Value] = [function]
        while pending:
            for use in pending.pop().uses:
                user = use.user
                if _is_another_name(user) and (not isinstance(user, Alias) or user.is_local):
                    pending.append(user)
                elif not use.is_callee and not isinstance(user, BlockAddress):
                    return True
        return False

    def reachable_from(self, *roots: Function, depth: int | None = None) -> list[Function]:
        """The roots and all that they call, nearest first. With `depth`, only what is that many calls away or fewer."""
        distances = dict.fromkeys(roots, 0)
        found = list(distances)
        for function in found:
            if depth is None or distances[function] < depth:
                fresh = [callee for callee in self._callees[function] if callee not in distances]
                distances.update(dict.fromkeys(fresh, distances[function] + 1))
                found.extend(fresh)
        return found

    @cached_property
    def components(self) -> list[list[Function]]:
        """The groups of functions that call each other, callees before their callers."""
        return strong_components(self.functions, self._callees)

    @cached_property
    def _in_cycles(self) -> set[Function]:
        return {function for component in self.components if len(component) > 1 for function in component}

    def is_recursive(self, function: Function) -> bool:
        """Whether a chain of direct calls leads from the function back to itself."""
        return function in self._callees[function] or function in self._in_cycles

    def to_dot(
        self, *roots: Function, depth: int | None = None, intrinsics: bool = False, demangle: bool = False
    ) -> Dot:
        """The graph in Graphviz's DOT language, as `pyir callgraph` writes it.

        With `roots` it shows only those functions and what they call, at most `depth` calls away. `intrinsics`
        shows the `llvm.*` functions too, and `demangle` shows demangled names.
        """
        from .drawing import draw_calls

        if depth is not None and (depth < 0 or not roots):
            raise ValueError("depth is a number of calls, counted from the functions that are given")
        for root in roots:
            if root not in self._callees:
                raise IRError(f"{root!r} is not a function of this call graph")
        functions = self.reachable_from(*roots, depth=depth) if roots else self.functions
        shown = [function for function in functions if intrinsics or not function.is_intrinsic or function in roots]
        return draw_calls(self, shown, demangle=demangle)

    def _repr_svg_(self) -> str | None:
        from ..demangling import can_demangle

        return self.to_dot(demangle=can_demangle())._repr_svg_()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        from .drawing import outline_calls

        printer.text(outline_calls(self))

    def __repr__(self) -> str:
        return f"<CallGraph of {self.module.name!r}: {len(self.functions)} functions>"
