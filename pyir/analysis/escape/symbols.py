"""Pointers that are constants: globals, addresses within them, and those in initialisers."""

from __future__ import annotations

from typing import Any

from ...ir import (
    Alias,
    ArrayType,
    ConstantExpr,
    ConstantInt,
    ConstantZero,
    Function,
    GlobalValue,
    Module,
    Poison,
    StructType,
    Type,
    Undef,
    Variable,
)
from ...ir.casting import strip
from .classes import HEADER_SLOTS, plain_vtables, polymorphic_structs
from .demands import FREE, Demands
from .exposure import is_outside
from .facts import Operand, Reason
from .graph import Graph, Node, Pointer
from .initializers import leaves
from .offsets import Offset, Offsets, Span
from .program import Program
from .shapes import LEAF, UNBOUNDED

_IN_CONSTANT = "has its address or layout used in a constant expression"


class Symbols:
    def __init__(self, graph: Graph, demands: Demands, offsets: Offsets, program: Program) -> None:
        self._graph = graph
        self._shapes = graph.shapes
        self._demands = demands
        self._offsets = offsets
        self._program = program
        self._roots: dict[GlobalValue, Pointer] = {}
        graph.facts.pointers.append(self._roots)
        self.copies: list[tuple[Function, Pointer]] = []  # For each use of the address of a library's allocator.
        self._mentioned: set[Type] = set()
        self.vtables: dict[Variable, list[Any]] = {}

    def find_classes(self, module: Module) -> None:
        self.vtables = plain_vtables(module)
        self._graph.facts.polymorphic.update(polymorphic_structs(self._program, self._shapes, self.vtables))

    def root(self, symbol: GlobalValue) -> Pointer:
        pointer = self._roots.get(symbol)
        if pointer is None:
            graph = self._graph
            is_data = isinstance(symbol, Variable) and symbol not in self.vtables
            anonymous = is_data and self._is_anonymous(symbol)
            has_shape = is_data and not anonymous
            pointer = self._roots[symbol] = graph.pointer(self._shapes.of(symbol.value_type) if has_shape else None)
            if isinstance(symbol, Variable) and anonymous:
                self._offsets.untyped[symbol] = pointer
        return pointer

    def functions_by_class(self) -> dict[Node, dict[Function, None]]:
        """What a pointer of each class may call, as things stand."""
        classes: dict[Node, dict[Function, None]] = {}
        for function, pointer in (*[(each, self.root(each)) for each in self._program.functions], *self.copies):
            classes.setdefault(pointer.node.find(), {})[function] = None
        return classes

    def _is_anonymous(self, variable: GlobalValue) -> bool:
        shape = self._shapes.of(variable.value_type)
        return shape is not LEAF and shape.is_literal and self._shapes.size(shape) < UNBOUNDED

    def read(self, symbol: GlobalValue) -> None:
        """Takes in what a global says outside any function body."""
        graph, root = self._graph, self.root(symbol)
        graph.site = symbol
        exposure = self._program.exposure(symbol)
        if isinstance(symbol, Function) and symbol in self._program.allocators:
            self._read_allocator(symbol, root, exposure)
        elif exposure:
            self._demands.escape(root, exposure)
            self.mention(symbol.value_type, exposure)
        if isinstance(symbol, Variable):
            if symbol.initializer is not None and symbol not in self.vtables:
                self._read_initializer(symbol, root)
        elif isinstance(symbol, Alias) and isinstance(symbol.aliasee, Function):
            graph.flow(self.root(symbol.aliasee), root)
        else:
            for operand in symbol.operands:
                self.escape(operand, f"is reached through @{symbol.name}")
            if not isinstance(symbol, Function):
                self._demands.escape(root, f"is reached through @{symbol.name}")

    def _read_allocator(self, function: Function, root: Pointer, exposure: str) -> None:
        """A call that is known to be of an allocator leaves its slots alone. What any other passes there is lost."""
        behaviour, type = self._program.allocators[function], function.function_type
        if function.name == "free" and is_outside(function):
            self._demands.add(self._graph.content(self._graph.member(root.node, 0, LEAF)), FREE)
            return
        cause = f"is managed by @{function.name}, or reaches it by a pointer that may also lead to other functions"
        for index, each in enumerate((type.result, *type.params), -1):
            if each.kind == "pointer" and (behaviour.result if index < 0 else behaviour.role(index) == "f"):
                self._graph.taint(self._graph.member(root.node, index, LEAF), cause)
            elif exposure:
                self._graph.taint(self._graph.member(root.node, index, self._shapes.of(each)), exposure)
        if exposure:
            self.mention(function.value_type, exposure)

    def _read_initializer(self, variable: Variable, root: Pointer) -> None:
        graph = self._graph
        if self._shapes.size(variable.value_type) >= UNBOUNDED:
            self._demands.escape(root, "is in a variable of no fixed size")
            self.escape(variable.initializer, "is in a variable of no fixed size")
            return
        if self._shapes.is_too_deep(variable.value_type):
            self._demands.escape(root, "is reached from a variable whose type is nested too deeply")
            self.escape(variable.initializer, "is reached from a variable whose type is nested too deeply")
            return
        for at, leaf in leaves(variable.initializer, self._shapes):
            if leaf.type.kind == "pointer":
                place = self._within(variable, at, None, None)
                graph.flow(self.pointer(leaf, (variable, at), False), graph.content(graph.view(place.node, LEAF)))
            elif leaf.operands:
                self.escape(leaf, _IN_CONSTANT)

    def _within(self, variable: Variable, at: int, operand: Operand | None, named: Span | None) -> Pointer:
        root = self.root(variable)
        if self._shapes.of(variable.value_type) is LEAF:
            return root
        result = self._graph.pointer()
        self._offsets.pending.append(Offset(root, at, result, self._graph.site, variable, operand, named))
        return result

    def pointer(self, constant: Any, operand: Operand, as_written: bool) -> Pointer:
        """The pointer for one use of a constant."""
        if isinstance(constant, (ConstantZero, Undef, Poison)):
            return self._graph.pointer()
        base, geps = self._flatten(constant)
        types = [each.source_type for each in geps]
        if base in self.vtables:
            if self._place(geps)[0] != HEADER_SLOTS * self._shapes.size(constant.type):
                self._demands.escape(self.root(base), "has a vtable that is read other than by a virtual call")
            return self.root(base)
        if isinstance(base, Variable):
            if types:
                spellings = self._offsets.spellings.setdefault(base, {})
                for type in types:
                    spellings.setdefault(type, self._graph.site)
            at, named = self._place(geps)
            return self._within(base, at, operand, named if as_written else None)
        if base in self._program.allocators and is_outside(base) and base not in self._program.named and not types:
            # It has no body to share, so two hooks that both start as `malloc` can stay apart.
            pointer = self._graph.pointer()
            self._read_allocator(base, pointer, self._program.exposure(base))
            self.copies.append((base, pointer))
            return pointer
        if isinstance(base, GlobalValue) and not types:
            return self.root(base)
        self.escape(constant, _IN_CONSTANT)
        pointer = self._graph.pointer()
        self._graph.taint(pointer.node, "is at an address made from an integer")
        return pointer

    def _flatten(self, constant: Any) -> tuple[Any, list[Any]]:
        """A constant's base, and the GEPs that lead on from it by fixed offsets, first one first."""
        geps = []
        while isinstance(constant := strip(constant), ConstantExpr) and constant.opcode == "getelementptr":
            type: Any = constant.source_type
            indices = constant.operands[1:]
            if self._shapes.size(type) >= UNBOUNDED or not all(isinstance(each, ConstantInt) for each in indices):
                break
            geps.append(constant)
            constant = constant.operands[0]
        return constant, geps[::-1]

    def _place(self, geps: list[Any]) -> tuple[int, Span | None]:
        """The offset that GEPs lead to, and the last field or array that they name, if it holds that offset."""
        at, named = 0, None
        for gep in geps:
            type = gep.source_type
            # With typed pointers, a cast is folded into a GEP to the first field.
            zero_is_named = not type.module.typed_pointers
            first, *numbers = [each.signed for each in gep.operands[1:]] or [0]
            at += first * self._shapes.size(type)
            if numbers and isinstance(type, ArrayType) and zero_is_named:
                named = Span(at, at + self._shapes.size(type))
            for number in numbers:
                at += self._shapes.layout.offset_of(type, [number])
                is_field = isinstance(type, StructType)
                type = type.fields[number] if is_field else type.element
                if is_field and (number or zero_is_named):
                    named = Span(at, at + self._shapes.size(type))
        return at, named if named is not None and named.start <= at < named.end else None

    def escape(self, constant: Any, cause: str) -> None:
        """Gives up on each global and each layout that a constant depends on."""
        pending, seen = [constant], {constant}
        while pending:
            each = pending.pop()
            if isinstance(each, GlobalValue):
                self._demands.escape(self.root(each), cause)
                continue
            if isinstance(each, ConstantExpr):
                reason = Reason(cause, self._graph.site)
                for type in (each.source_type, *[operand.type for operand in each.operands]):
                    self._graph.facts.freeze(type, reason)
            if each.type.kind != "label":
                fresh = [operand for operand in each.operands if operand not in seen]
                seen.update(fresh)
                pending += fresh

    def mention(self, type: Type, cause: str) -> None:
        """Freezes the structs that an outside symbol's type names, even those that the program never looks into."""
        pending = [type]
        while pending:
            each = pending.pop()
            if each not in self._mentioned:
                self._mentioned.add(each)
                if isinstance(each, StructType):
                    self._graph.facts.freeze(each, Reason(cause, self._graph.site))
                pending.extend(each.subtypes)
