"""Pointers given as a base and a number of bytes: constant addresses, and the byte GEPs of optimised code.

A struct and its first field have one offset, so which is meant is settled late, by how the pointer is used.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ...ir import ArrayType, StructType, Type, Variable
from ...limits import MAX_OFFSET_ROUNDS
from ..aggregates import is_union
from .classes import is_vtable_of, vtable_under
from .demands import BACK, WALK, Demands
from .facts import Address, Operand, Reason, Route
from .graph import Graph, Origin, Pointer
from .idioms import filled_length
from .initializers import leaves, retype
from .shapes import LEAF, is_from_c
from .uses import AS_BYTES, Uses


class Span(NamedTuple):
    start: int
    end: int


class Offset(NamedTuple):
    """`result` is `bytes` on from `base`. It is a constant operand if it has a `variable`, and else the GEP `site`.

    `named` is the field or array that the source names, and stays in. `shared` marks a GEP in a helper.
    """

    base: Pointer
    bytes: int
    result: Pointer
    site: Any
    variable: Variable | None = None
    operand: Operand | None = None
    named: Span | None = None
    shared: bool = False


class _Member(NamedTuple):
    type: Any
    depth: int


class Offsets:
    def __init__(self, graph: Graph, demands: Demands, uses: Uses) -> None:
        self._graph = graph
        self._facts = graph.facts
        self._shapes = graph.shapes
        self._demands = demands
        self._uses = uses
        self.pending: list[Offset] = []
        # Variables whose type is anonymous, until they are given the one that they are used as.
        self.untyped: dict[Variable, Pointer] = {}
        # The source types of the constant GEPs on each variable.
        self.spellings: dict[Variable, dict[Type, Any]] = {}
        self._units: dict[Variable, Any] = {}

    def settle(self, follow_calls: Callable[[], bool]) -> None:
        """Takes the surest step that there is, until none is left. Indirect calls and offsets wait for each other."""
        self._settle_pending(follow_calls)
        while follow_calls():
            self._settle_pending(follow_calls)
        self._check_spellings()

    def _settle_pending(self, follow_calls: Callable[[], bool]) -> None:
        for _ in range(MAX_OFFSET_ROUNDS):
            if not (
                self._resolve_typed()
                or follow_calls()
                or self._type_variables(by_use=True)
                or self._resolve_untyped()
                or self._type_variables(by_use=False)
            ):
                break
        self._type_variables(by_use=False)
        pending, self.pending = self.pending, []
        for offset in pending:
            self._graph.site = offset.site
            byte = offset.site.module.types.i8
            if offset.bytes > 0 and offset.variable is None and filled_length(offset.site):
                self._uses.exact(offset.base, LEAF)
                offset.result.shift = offset.bytes
                self._graph.flow(offset.base, offset.result)
            else:
                self._uses.step(offset.base, offset.result, byte, offset.bytes, is_accessed(offset.site))

    def _check_spellings(self) -> None:
        for variable, spellings in self.spellings.items():
            held = self._shapes.structs_in(self._units.get(variable, variable.value_type))
            for type, site in spellings.items():
                if any(each not in held and not each.is_literal for each in self._shapes.structs_in(type)):
                    self._facts.freeze(type, Reason(f"is laid over @{variable.name}, which has another type", site))

    def _struct_of(self, offset: Offset) -> StructType | None:
        shape = None if offset.variable in self.untyped else offset.base.node.find().shape
        if offset.variable is not None and shape is not None:
            shape = self._shapes.of(self._units.get(offset.variable, offset.variable.value_type))
        return shape if isinstance(shape, StructType) and self._shapes.size(shape) else None

    def _resolve_typed(self) -> bool:
        waiting = []
        for offset in self.pending:
            struct = self._struct_of(offset)
            if struct is None or offset.result.node.find().shape is None:
                waiting.append(offset)
            else:
                self._resolve(offset, struct)
        progress = len(waiting) < len(self.pending)
        self.pending = waiting
        return progress

    def _resolve_untyped(self) -> bool:
        structs = [self._struct_of(offset) for offset in self.pending]
        ready = [(offset, struct) for offset, struct in zip(self.pending, structs) if struct is not None]
        self.pending = [offset for offset, struct in zip(self.pending, structs) if struct is None]
        # Smallest first: where two meet, the larger may be meant as its leading member, but never the reverse.
        ready.sort(key=lambda each: self._outermost_size(*each))
        for offset, struct in ready:
            self._resolve(offset, struct)
        return bool(ready)

    def _outermost_size(self, offset: Offset, struct: StructType) -> int:
        _, members, _ = self._locate(struct, offset.bytes % self._shapes.size(struct))
        return self._shapes.size(members[0].type) if members else 0

    def _locate(self, type: Any, offset: int, partial: bool = False) -> tuple[list[int], list[_Member], int]:
        """The path to the leaf at an offset, the members on it that start there, and the offset within the leaf.

        A leaf counts as starting at any of its bytes if it is a union, or with `partial`.
        """
        path: list[int] = []
        members: list[_Member] = []
        while True:
            if not isinstance(type, ArrayType):
                if self._shapes.of(type) is LEAF:
                    starts = not offset or partial or is_union(type)
                    return path, [*members, _Member(type, len(path))] if starts else [], offset
                if not offset:
                    members.append(_Member(type, len(path)))
            inner = self._shapes.layout.member_at(type, offset)
            if inner is None:
                return path, members, 0
            index, type, offset = inner
            path.append(index)

    def _resolve(self, offset: Offset, struct: StructType) -> None:
        graph, base, result = self._graph, offset.base, offset.result
        graph.site = offset.site
        node = base.node.find()
        if node.clashed and node.exact and offset.variable is None and offset.site not in self._facts.initialisers:
            # No struct of this class will change, and the base may just as well be a string.
            self._uses.step(base, result, offset.site.module.types.i8, offset.bytes, is_accessed(offset.site))
            return
        element, inside = divmod(offset.bytes, self._shapes.size(struct))
        # An initialiser stores bit-fields a byte at a time.
        path, members, rest = self._locate(struct, inside, partial=offset.site in self._facts.initialisers)
        if not members and not element and offset.variable is None and self._fills_padding(offset, struct):
            self._facts.padding[offset.site] = struct
            self._uses.exact(base, struct)
            self._demands.reach(base, self._shapes.size(struct))
            return
        if not members or offset.shared:
            self._demands.escape(base, AS_BYTES)
            graph.taint(result.node, AS_BYTES)
            return
        wanted = result.node.find().shape
        matching = [each for each in members if self._shapes.of(each.type) is wanted]
        member = (matching or (members[-1:] if wanted and is_union(members[-1].type) else members))[0]
        route = Route(struct, element, path[: member.depth], rest)
        if offset.variable is None:
            self._facts.byte_offsets[offset.site] = route
            self._uses.exact(base, struct).stepped |= element != 0
            self._demands.reach(base, self._shapes.size(struct))
            if element:
                self._demands.add(base, WALK)
            if element < 0:
                self._demands.add(base, BACK)
        elif offset.operand is not None:
            address = Address(offset.variable, route)
            if self._facts.addresses.setdefault(offset.operand, address) != address:
                self._demands.escape(base, "has an address that one function uses both as a struct and as its member")
        if route.path:
            self._enter(offset, route)
        else:
            result.moved = element != 0
            graph.flow(base, result)

    def _fills_padding(self, offset: Offset, struct: StructType) -> bool:
        _, holder, inside = self._shapes.layout.path_at(struct, offset.bytes)
        if offset.shared or not isinstance(holder, StructType) or is_union(holder):
            return False
        layout = self._shapes.layout.struct_layout(holder)
        end = min(each for each in (*layout.offsets, self._shapes.size(holder)) if each > inside)
        return 0 < filled_length(offset.site) <= end - inside

    def _enter(self, offset: Offset, route: Route) -> None:
        """Makes the result a pointer to a field."""
        node, fields, inside = offset.base.node, [], 0
        type: Any = route.struct
        for index in route.path:
            if isinstance(type, StructType):
                node = self._graph.field(node, type, index)
                fields.append((type, index))
                type, inside = type.fields[index], 0
            else:
                type = type.element
                inside += index * self._shapes.size(type)
        struct, index = fields[-1]
        inside += route.rest
        room = self._shapes.size(struct.fields[index]) - inside
        # Only a field that is named: a byte offset may be meant to run on, or have part of an index folded into it.
        span = offset.named
        named = span is not None and offset.bytes - inside <= span.start and span.end <= offset.bytes + room
        walkable = named and is_from_c(struct) and self._shapes.is_bounded_array(struct, index)
        textual = walkable or (named and is_from_c(struct) and is_union(struct.fields[index]))
        maybe_end = not named and not inside and offset.bytes != 0
        offset.result.origin = Origin(offset.base, fields, room, walkable, textual, maybe_end, not inside)
        self._graph.unify(node, offset.result.node)

    def _type_variables(self, by_use: bool) -> bool:
        """Types each untyped variable as a run of the largest struct that it is used as, or else as it is declared."""
        offsets: dict[Any, list[Offset]] = {}
        for offset in self.pending if self.untyped else ():
            offsets.setdefault(offset.variable, []).append(offset)
        before = len(self.untyped)
        for variable, pointer in list(self.untyped.items()):
            self._graph.site = variable
            unit = self._retype(variable, offsets.get(variable, [])) if by_use else variable.value_type
            if unit is not None:
                del self.untyped[variable]
                self._units[variable] = unit
                self._graph.unify(pointer.node, self._graph.node(self._shapes.of(unit), True))
        return len(self.untyped) < before

    def _retype(self, variable: Variable, offsets: list[Offset]) -> StructType | None:
        shapes = self._shapes
        size = shapes.size(variable.value_type)
        used = [(each.result.node.find().shape, each.bytes) for each in offsets]
        candidates = [
            shape for shape, at in used if isinstance(shape, StructType) and at % (shapes.size(shape) or 1) == 0
        ]
        candidates += [shapes.of(each) for each in self.spellings.get(variable, ())]
        candidates.append(self.untyped[variable].node.find().shape)
        candidates += [each for shape in candidates for each in self._facts.families.get(shape, ())]
        structs = [each for each in dict.fromkeys(candidates) if isinstance(each, StructType) and not each.is_literal]
        if not self._facts.polymorphic.isdisjoint(structs):  # It may be used as its base, or share uses with a sibling.
            is_shallow = variable.initializer is not None and not shapes.is_too_deep(variable.value_type)
            first = next(leaves(variable.initializer, shapes), (0, None))[1] if is_shallow else None
            table = vtable_under(first)
            structs = [each for each in structs if each not in self._facts.polymorphic or is_vtable_of(table, each)]
        for struct in sorted(structs, key=shapes.size, reverse=True):
            count, spare = divmod(size, shapes.size(struct) or size + 1)
            if count and not spare and variable.initializer is not None:
                type = struct if count == 1 else variable.module.types.array(struct, count)
                retyped = retype(variable.initializer, type, shapes)
                if retyped is not None:
                    self._facts.retyped[variable] = retyped
                    return struct
        return None


def is_accessed(pointer: Any) -> bool:
    """Whether a GEP's only user loads or stores through it."""
    user = pointer.only_user
    return getattr(user, "opcode", None) in ("load", "store") and user.operands[-1] is pointer
