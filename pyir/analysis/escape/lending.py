"""Objects that a library works on. Such an object keeps its own layout, but may move as a whole within its holder."""

from __future__ import annotations

import re
from typing import Any

from ...ir import Function, Module, StructType, Type
from ...spec.library_objects import OBJECT_PARAMETERS, is_method_of_closed_class
from ...spec.standard_library import is_standard
from .demands import Demands
from .graph import Graph, Pointer
from .program import Program

_TYPE_NAME = re.compile(r"(?:struct|union)\.(\w+)(?:\.\d+)*")


class Lending:
    def __init__(self, graph: Graph, demands: Demands, program: Program) -> None:
        self._graph = graph
        self._shapes = graph.shapes
        self._demands = demands
        self._extents: dict[Function, dict[int, tuple[int, int]]] = {}
        self._types: dict[str, list[StructType]] = {}
        # Each pointer that the C++ library is lent, with the call; and each that `enclose` cut off, with its stand-in.
        self.lent: list[tuple[Pointer, Any]] = []
        self.enclosed: list[tuple[Pointer, Pointer]] = []
        # An optimiser may have put the program's own code in one.
        self.closed_methods = {
            each for each in program.bodies if is_method_of_closed_class(each.name) and program.is_as_written(each)
        }

    def extents(self, function: Function) -> dict[int, tuple[int, int]]:
        """The size and alignment of the one object that the library finds at each parameter, where that is so."""
        if function not in self._extents:
            name, found = function.name, {}
            if name.startswith("_Z") and is_standard(name):
                for index in range(len(function.args)):
                    if (extent := self._reference(function, index)) is not None:
                        found[index] = extent
            elif len(names := OBJECT_PARAMETERS.get(name, ())) == len(function.args):
                for index, each in enumerate(names):
                    if types := self._types_named(function.module, each):
                        found[index] = max(map(self._shapes.size, types)), max(map(self._shapes.natural_align, types))
            self._extents[function] = found
        return self._extents[function]

    def _reference(self, function: Function, index: int) -> tuple[int, int] | None:
        """Clang gives a size to `this`, to a reference and to a result in memory, but never to a pointer."""
        attributes = function.attributes.param(index)
        result = attributes.get("sret")
        size = self._shapes.size(result) if isinstance(result, Type) else attributes.get("dereferenceable")
        align = attributes.get("align")
        return (size, align) if size and align else None

    def _types_named(self, module: Module, name: str) -> list[StructType]:
        if not self._types:
            for each in module.types:
                if (found := _TYPE_NAME.fullmatch(each.name)) and module.data_layout.is_sized(each):
                    self._types.setdefault(found[1], []).append(each)
        return self._types.get(name, [])

    def lend(self, pointer: Pointer, size: int, align: int, cause: str) -> None:
        """Gives up on all that the pointer leads to, but not on what holds that."""
        self._graph.taint(pointer.node, cause)
        if self._graph.site.callee.name.startswith("_Z"):
            self.lent.append((pointer, self._graph.site))
        self._demands.reach(pointer, size)
        self._demands.keep_aligned(pointer, align)

    def give_back(self, function: Function, lent: dict[int, Pointer], result: Pointer) -> None:
        """A reference that is returned may be one that was given, and the program may go on from there."""
        size = function.attributes.result.get("dereferenceable")
        result.sources += [pointer for index, pointer in lent.items() if self._extents[function][index][0] == size]

    def enclose(self, pointer: Pointer, type: Any) -> Pointer:
        """The pointer through which a closed class's own code finds a member. What befalls that stays in the class."""
        self._demands.keep_aligned(pointer, self._shapes.natural_align(type))
        self._graph.facts.need_alignment.setdefault(type, self._graph.site)
        inner = Pointer(pointer.node)
        self.enclosed.append((pointer, inner))
        return inner
