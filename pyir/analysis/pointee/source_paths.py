"""Writes an address as the source would: `p->items[i].key`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...ir import BinaryOp, CallBase, Cast, ConstantInt, DINode, Function, Load, Opcode, StructType, Type, Value
from ...ir import Variable as GlobalVariable
from ...ir.rules import gep_element_type
from ...limits import MAX_SOURCE_PATH_STEPS
from ..aggregates import innermost_element, is_union
from ..source_types import POINTERS, tags
from .catalog import Catalog, global_debug_type
from .members import has_fields
from .pointers import cast_source, gep_source
from .source_members import Descent, Member, SourceMembers, SourceType, Subscript
from .source_variables import Binding, SourceVariables

_UNKNOWN = "?"
_POINTER = tags("pointer_type")
_OPERATORS = {Opcode.ADD: "+", Opcode.SUB: "-", Opcode.MUL: "*", Opcode.SHL: "<<", Opcode.AND: "&"}
_RESIZES = (Opcode.SEXT, Opcode.ZEXT, Opcode.TRUNC)
_DESCRIPTIONS = {"{": "bitfields", "(": "tuple"}  # For names that begin so.
_TARGET = Subscript(of_pointer=True)


class _Address(NamedTuple):
    """The address of a place, as a pointer to the type with this name if there is one."""

    place: _Place | None
    cast: str = ""


class _Place(NamedTuple):
    """Some memory. The variables of its subscripts are pairs of an index and the instruction that uses it."""

    root: str | _Place | _Address
    steps: tuple[Member | Subscript, ...]
    type: SourceType | None

    def then(self, descent: Descent) -> _Place:
        return _Place(self.root, self.steps + descent.steps, descent.type)


class SourcePaths:
    """It describes the code as it stood when each function was first asked about."""

    def __init__(self, catalog: Catalog) -> None:
        self._debug = catalog.debug
        self._members = catalog.members
        self._source = SourceMembers(catalog.debug, catalog.members)
        self._variables: dict[Function, SourceVariables] = {}
        self._budget = 0  # Bounds the work for one answer, and with it the depth of recursion.

    def path(self, pointer: Value, used: Type | None) -> str | None:
        place = self._find(pointer, used)
        return place and self._spell(place)

    def field(self, pointer: Value, used: Type | None) -> str | None:
        """The innermost record that has a name, and the fields that lead from it to the address."""
        place = self._find(pointer, used)
        names: list[str] = []
        for step in place.steps if place else ():
            if isinstance(step, Member):
                names = [step.owner, step.name] if step.owner else [*names, step.name]
        return ".".join(_DESCRIPTIONS.get(name[0]) or name.partition("<")[0] for name in names if name) or None

    def _find(self, pointer: Value, used: Type | None) -> _Place | None:
        self._budget = MAX_SOURCE_PATH_STEPS
        address = cast_source(pointer) or pointer
        place = self._element(address, used) if gep_source(address) is not None else None
        return place or next(self._places(pointer, pointer), None)

    def _bindings(self, value: Value, user: Value) -> tuple[list[Binding], list[Binding]]:
        function = getattr(value, "function", None)
        if not isinstance(function, Function):
            return [], []
        if function not in self._variables:
            self._variables[function] = SourceVariables(function)
        return self._variables[function].holding(value, user)

    def _places(self, pointer: Any, user: Value) -> Iterator[_Place]:
        """The ways to say what a pointer points to, best first."""
        self._budget -= 1
        if self._budget < 0:
            return
        now, elsewhere = self._bindings(pointer, user)
        yield from filter(None, map(self._of_variable, now))
        place = None
        if gep_source(pointer) is not None:
            place = self._element(pointer, None)
        elif (source := cast_source(pointer)) is not None:
            yield from self._places(source, user)
        elif isinstance(pointer, Load):
            if holder := self._loaded(pointer):
                place = self._target(holder, holder.type)
        elif isinstance(pointer, GlobalVariable):
            if type := self._source.type_of(global_debug_type(pointer)):
                node: Any = pointer.get_metadata("dbg")
                place = _Place(node.get("var", node).get("name") or pointer.name, (), type)
        elif isinstance(pointer, CallBase) and isinstance(callee := pointer.callee, Function):
            if callee.name.startswith("llvm.threadlocal.address") and pointer.arg_count:
                yield from self._places(pointer.operands[0], user)
        if place is not None:
            yield place
        yield from filter(None, map(self._of_variable, elsewhere))

    def _of_variable(self, binding: Binding) -> _Place | None:
        name, type = binding.variable["name"], self._source.type_of(binding.variable.get("type"))
        return _Place(name, (), type) if binding.is_address else self._target(name, type)

    def _target(self, holder: str | _Place, type: SourceType | None) -> _Place | None:
        """What the pointer or reference in `holder` leads to."""
        if type is None or (tag := type.node.number("tag")) not in POINTERS:
            return None
        return _Place(holder, (_TARGET,) if tag in _POINTER else (), self._source.type_of(type.node.get("baseType")))

    def _loaded(self, load: Load) -> _Place | None:
        for place in self._places(load.pointer, load):
            if place.type and (descent := self._source.descend(place.type, 0, (), load.type, -1)):
                return place.then(descent)
        return None

    def _as_struct(self, pointer: Value, user: Value, struct: Type) -> _Place | None:
        """The base of a `getelementptr`. Its own type comes before the struct's name, which a linker may change."""
        places = []
        for place in self._places(pointer, user):
            if place.type and (descent := self._source.narrow(place.type, struct, True)):
                return place.then(descent)
            places.append(place)
        for place in places:
            if place.type and (descent := self._source.narrow(place.type, struct, False)):
                return place.then(descent)
        record: DINode | None = self._debug.record_of(struct)
        if record is None:
            return None
        cast = _Address(places[0] if places else None, self._debug.own_name(record) or _UNKNOWN)
        return _Place(cast, (_TARGET,), SourceType(record))

    def _element(self, gep: Any, used: Type | None) -> _Place | None:
        source, struct = gep.source_type, innermost_element(gep.source_type)
        steps = self._members.gep_steps(source, tuple(gep.operands[1:]))
        if not steps:
            return None
        leaf: Type | None = gep_element_type(source, gep.operands)
        levels = self._count_fields(gep)
        if not has_fields(source):
            leaf, levels = used or (None if len(steps) == 1 and self._members.size(source) == 1 else leaf), -1
        elif used is not None and leaf is not None and is_union(leaf):
            leaf, levels = used, -1
        if isinstance(struct, StructType) and not struct.is_literal:
            base = self._as_struct(gep.operands[0], gep, struct)
            return base and self._moved(base, gep, steps, leaf, levels)
        moved = (self._moved(base, gep, steps, leaf, levels) for base in self._places(gep.operands[0], gep))
        return next(filter(None, moved), None)

    def _count_fields(self, gep: Any) -> int:
        type, count = gep.source_type, 0
        for index in gep.operands[2:]:
            count += isinstance(type, StructType)
            type = type.fields[index.value] if isinstance(type, StructType) else type.element
        return count

    def _moved(
        self, base: _Place, gep: Any, steps: list[tuple[Value | None, int]], leaf: Type | None, levels: int
    ) -> _Place | None:
        """Follows the steps of a `getelementptr`: first to a neighbour of the base, and then into that."""
        if base.type is None:
            return None
        size = self._source.size(base.type)
        offset = sum(bytes for index, bytes in steps if index is None)
        terms = [(at, stride) for at, (index, stride) in enumerate(steps, 1) if index is not None]
        source = gep.source_type
        outer = terms[:0]
        count = 0
        if size and (source.kind == "struct" or self._source.element(base.type) is None):
            if source.kind == "struct":
                count = steps[0][1] // size if steps[0][0] is None else 0
                outer = [term for term in terms if term[0] == 1]
            else:
                counts_elements = size in map(self._members.size, (source, innermost_element(source)))
                count = offset // size if counts_elements else 0
                outer = [term for term in terms if term[1] == size][:1]
        inner = tuple(term for term in terms if term not in outer)
        descent = self._source.descend(base.type, offset - count * size, inner, leaf, levels)
        if descent is None:
            return None
        if count or outer:
            base = _neighbour(base, count, tuple((gep.operands[at], gep) for at, _ in outer))
        if inner:
            bound = [
                step._replace(variables=tuple((gep.operands[at], gep) for at in step.variables))
                if isinstance(step, Subscript)
                else step
                for step in descent.steps
            ]
            descent = Descent(tuple(bound), descent.type)
        return base.then(descent)

    def _spell(self, place: _Place) -> str:
        root = place.root
        if isinstance(root, _Address):
            text = _address_of(self._spell(root.place)) if root.place else _UNKNOWN
            text = f"({root.cast} *){text}" if root.cast else text
            text = f"({text})"
        else:
            text = root if isinstance(root, str) else self._spell(root)
        # The source does not mention a base class or an anonymous member on the way to a field.
        steps = [
            step
            for at, step in enumerate(place.steps, 1)
            if isinstance(step, Subscript) or (step.name and not (step.is_base and at < len(place.steps)))
        ]
        for at, step in enumerate(steps):
            text = f"({text})" if text.startswith("*") and step != _TARGET else text
            if isinstance(step, Member):
                text += f"->{step.name}" if at and steps[at - 1] == _TARGET else f".{step.name}"
            elif step != _TARGET:
                text += f"[{self._sum(step)}]"
            elif at + 1 == len(steps) or isinstance(steps[at + 1], Subscript):
                text = f"*{text}"
        return text

    def _sum(self, subscript: Subscript) -> str:
        alone = len(subscript.variables) == 1 and not subscript.constant
        parts = [self._integer(index, user, not alone) for index, user in subscript.variables]
        if subscript.constant or not parts:
            parts.append(str(subscript.constant))
        return " + ".join(parts).replace("+ -", "- ")

    def _integer(self, value: Value, user: Value, bracketed: bool) -> str:
        self._budget -= 1
        if isinstance(value, ConstantInt):
            return str(value.signed)
        now, elsewhere = self._bindings(value, user)
        text = _UNKNOWN
        if now or self._budget < 0:
            elsewhere = now
        elif isinstance(value, Cast) and value.opcode in _RESIZES:
            text = self._integer(value.source, user, bracketed)
        elif isinstance(value, Load) and (place := self._loaded(value)):
            text = self._spell(place)
        elif isinstance(value, BinaryOp) and value.opcode in _OPERATORS:
            left, right = (self._integer(each, value, True) for each in value.operands)
            text = f"{left} {_OPERATORS[value.opcode]} {right}".replace("+ -", "- ")
            text = f"({text})" if bracketed else text
        return elsewhere[0].variable["name"] if elsewhere and _UNKNOWN in text else text


def _address_of(text: str) -> str:
    return text[1:] if text.startswith("*") else f"&{text}"


def _neighbour(place: _Place, count: int, variables: tuple[Any, ...]) -> _Place:
    last = place.steps[-1] if place.steps else None
    if isinstance(last, Subscript):
        moved = Subscript(last.constant + count, last.variables + variables, last.of_pointer)
        return _Place(place.root, (*place.steps[:-1], moved), place.type)
    return _Place(_Address(place), (Subscript(count, variables, True),), place.type)
