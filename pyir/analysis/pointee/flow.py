"""Settles each pointer's own claims, then lets the answers flow to pointers that have none."""

from __future__ import annotations

from collections import deque
from itertools import pairwise
from typing import Any

from ...ir.function import Argument
from ...ir.instructions import Alloca
from ...ir.types import PointerType, StructType
from ...ir.values import Value
from ..aggregates import is_union
from .allocations import allocated_type
from .evidence import LOAD, SCALAR, Claim, Edge, Node
from .graph import Graph
from .members import Members, are_alike, has_fields, is_bytes
from .model import Evidence, Pointee
from .pointers import gep_source

# A node that is absent has no evidence; one that maps to None has evidence that conflicts.
Facts = dict[Node, "Pointee | None"]


def stated_by_gep(value: Any, members: Members) -> Pointee | None:
    """What a `getelementptr` says of its own result, unless it only counts bytes."""
    source = gep_source(value)
    if source is None or is_bytes(source) or not (size := members.size(source)):
        return None
    offset = members.gep_offset(source, tuple(value.operands[1:]))
    if offset is None:
        return None
    if not 0 <= offset < size and len(value.operands) == 2:
        offset %= size
    elif offset:
        # A constant first index moves to another object. What is left may lie in a trailing array.
        steps = members.gep_steps(source, tuple(value.operands[1:2]))
        offset -= steps[0][1] if steps and steps[0][0] is None else 0
    return Pointee(source, offset, Evidence.GEP, value)


def shifted(fact: Pointee, distance: int, members: Members, step: str = "") -> Pointee | None:
    """The pointee of a pointer that is `distance` bytes further on; None if it leaves the type."""
    offset = fact.offset + distance
    if distance and not 0 <= offset < members.size(fact.type):
        size = members.size(fact.type)
        if not size or distance % size:
            return None
        offset = fact.offset
    return fact.moved(fact.type, offset, step)


def _says_the_same(one: Pointee, other: Pointee) -> bool:
    return one.type is other.type and one.offset == other.offset and one.target == other.target


class Solver:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._members = graph.catalog.members
        self._edges = graph.edges
        self._settled: dict[Node, tuple[object, Pointee]] = {}  # With the claims that each came from.
        self.facts: Facts = {}
        self.rivals: dict[Node, list[Pointee]] = {}

    def solve(self) -> None:
        """Works out the facts afresh, for the graph as it is now."""
        self._edges, self.facts, self.rivals = self._graph.edges, {}, {}
        facts, weak = self.facts, []
        for node, claims in self._graph.claims.items():
            earlier = self._settled.get(node)
            if earlier is not None and earlier[0] is claims:
                facts[node] = earlier[1]
                continue
            top = 0
            for claim in claims:
                if claim[0] > top:
                    top = claim[0]
            if top >= SCALAR:
                fact = facts[node] = self._settle(node, claims, top)
                if fact is not None:
                    self._settled[node] = (claims, fact)
            else:
                weak.append((node, claims, top))
        for node in self._edges:
            source = None if node in facts or type(node) is tuple else gep_source(node)
            if source is not None and has_fields(source):
                facts[node] = stated_by_gep(node, self._members)
        for allocation in self._graph.allocations:
            self._allocation(allocation)
        opened = self._cells_from_readers()
        self._spread([node for node in self._edges if node in facts], opened)
        fresh = [entry for entry in weak if facts.get(entry[0]) is None]
        for node, claims, top in fresh:
            facts[node] = self._settle(node, claims, top)
        self._spread([entry[0] for entry in fresh], set())
        self._spread(self._pull_back(), set())

    def _settle(self, node: Node, claims: dict[Claim, Value], top: int) -> Pointee | None:
        """The highest claim that holds all its equals."""
        if len(claims) == 1:
            for (_, type, offset, target, evidence), origin in claims.items():
                return Pointee(type, offset, evidence, origin, (), target)
        best = [
            Pointee(type, offset, evidence, origin, (), target)
            for (rank, type, offset, target, evidence), origin in claims.items()
            if rank == top
        ]
        if top == SCALAR:  # Anything may be seen as bytes.
            best = [each for each in best if not is_bytes(each.type)] or best
        winner = self._holding_all(best) or self._despite_debug_info(best) or self._extension(node, best)
        if winner is None:
            self.rivals[node] = best
            return None
        targets = {claim[3] for claim in claims if claim[3] is not None}
        target = targets.pop() if len(targets) == 1 else None
        return winner if target is winner.target else winner._replace(target=target)

    def _holding_all(self, candidates: list[Pointee]) -> Pointee | None:
        for candidate in candidates:
            places = self._members.nested(candidate.type, candidate.offset)
            if not [other for other in candidates if other[:2] not in places]:
                return candidate
        return None

    def _despite_debug_info(self, candidates: list[Pointee]) -> Pointee | None:
        """What the code alone says, so that debug info takes no answer away.

        A linker merges structs that have the same fields, and then debug info has the better name.
        """
        declared = [each for each in candidates if each.evidence is Evidence.DEBUG_INFO]
        used = self._holding_all([each for each in candidates if each.evidence is not Evidence.DEBUG_INFO])
        named = self._holding_all(declared)
        if used is None or named is None:  # Debug info that disagrees with itself shows a pointer with several types.
            return None
        return named if not used.offset and are_alike(used.type, named.type) else used

    def _extension(self, node: Node, candidates: list[Pointee]) -> Pointee | None:
        """C extends a struct by repeating its fields. A cast to the longer one under a branch says too little."""
        home = node.function.entry if isinstance(node, Argument) and node.function else getattr(node, "block", None)
        for candidate in candidates:
            if home is not None and getattr(candidate.origin, "block", None) is home:
                extends = self._members.extends
                if not [each for each in candidates if each.offset or not extends(candidate.type, each.type)]:
                    return candidate
        return None

    def _allocation(self, allocation: Value) -> None:
        """Raw memory gets a type only if one explains its size and all its uses."""
        claimed = self.facts.get(allocation)
        if self.rivals.get(allocation):
            self.rivals[allocation] = []
            return
        stated = claimed if claimed and not is_bytes(claimed.type) and not claimed.offset else None
        type = allocated_type(allocation, stated.type if stated else None, self._members)
        if type is not None:
            self.facts[allocation] = stated or Pointee(type, 0, Evidence.ALLOCATION, allocation)
        elif stated or allocation in self._graph.claims or isinstance(allocation, Alloca):
            self.facts[allocation] = None
            self.rivals[allocation] = []

    def _cells_from_readers(self) -> set[Node]:
        """Starts each cell with what its readers use it as, so that one that holds several types says nothing."""
        opened = set()
        for node, edges in self._edges.items():
            if type(node) is tuple and node not in self.facts and node not in self._graph.untyped:
                for reader, _, step, _ in edges:
                    fact = self.facts.get(reader)
                    if fact is not None and (old := self.facts.get(node, fact)) is not None:
                        if node in opened and _says_the_same(old, fact):
                            continue
                        self._join(node, fact.moved(fact.type, fact.offset, step))
                        opened.add(node)
        return opened

    def _spread(self, sources: list[Node], opened: set[Node]) -> None:
        """Carries facts along edges into nodes that had none, or are `opened`, until nothing changes."""
        facts, untyped = self.facts, self._graph.untyped
        pending = deque([node for node in sources if node in self._edges])
        while pending:
            node = pending.popleft()
            fact = facts[node]
            if fact is None and type(node) is tuple and len(node) == 2:
                continue  # Memory that holds several types says nothing about any one pointer loaded from it.
            for edge in self._edges[node]:
                destination = edge[0]
                if destination in opened:
                    old = facts[destination]
                    is_copy = not edge[1] and edge[2] != LOAD and edge[2] != "index"
                    if old is None or (is_copy and fact is not None and _says_the_same(old, fact)):
                        continue
                elif destination in facts or destination in untyped:
                    continue
                carried = None if fact is None else self._carry(fact, edge)
                if carried is None and edge[2] == LOAD:
                    continue  # Not knowing what an address holds is no evidence about the pointer in it.
                if edge[2] == "index" and carried is None:
                    carried = stated_by_gep(destination, self._members)
                opened.add(destination)
                if self._join(destination, carried) and destination in self._edges:
                    pending.append(destination)

    def _carry(self, fact: Pointee, edge: Edge) -> Pointee | None:
        _, distance, step, stride = edge
        members = self._members
        moved = shifted(fact, distance, members, "memory" if step == LOAD else step)
        if moved is None:
            return None
        if step == LOAD:
            return self._loaded(moved)
        if stride and stride % (members.size(moved.type) or 1):
            return moved if members.array_around(moved.type, moved.offset, stride) else None
        return moved

    def _loaded(self, address: Pointee) -> Pointee | None:
        """The declared target of the pointer that lies at an address."""
        places = self._members.nested(address.type, address.offset)
        leaf, rest = places[-1]
        if rest or not isinstance(leaf, PointerType):
            return None
        shape, evidence = address.target, address.evidence
        for (outer, offset), (_, inner) in pairwise(places):
            if is_union(outer):
                return None
            if isinstance(outer, StructType):
                shape, evidence = self._graph.catalog.debug.field_target(outer, offset - inner), Evidence.DEBUG_INFO
        if shape is None:
            return None
        evidence = evidence if evidence is Evidence.TBAA else Evidence.DEBUG_INFO
        return Pointee(shape[0], 0, evidence, address.origin, address.through, shape[1])

    def _join(self, node: Node, new: Pointee | None) -> bool:
        """Keeps what is true of both the node's fact and a new one. Tells whether that changed it."""
        if node not in self.facts:
            self.facts[node] = new
            return True
        old = self.facts[node]
        if old is None or (new is not None and _says_the_same(old, new)):
            return False
        common = None
        if new is not None:
            theirs = self._members.nested(new.type, new.offset)
            for place in self._members.nested(old.type, old.offset):
                if place in theirs and not is_bytes(place[0]):
                    common = old.moved(*place)
                    break
            if old.type is new.type and old.offset == new.offset:
                common = old
            if common is not None and common.target is not None and new.target not in (None, common.target):
                common = common._replace(target=None)
        self.facts[node] = common
        return common is not old

    def _pull_back(self) -> list[Node]:
        """Gives each pointer that still has nothing the type of the places it goes to."""
        facts = self.facts
        sources: dict[Node, list[tuple[Node, str]]] = {}
        for node, edges in self._edges.items():
            if node not in facts and node not in self._graph.untyped:
                for destination, distance, step, _ in edges:
                    if not distance and step not in (LOAD, "index"):
                        sources.setdefault(destination, []).append((node, step))
        changed: dict[Node, None] = {}
        pending = deque(node for node in sources if facts.get(node) is not None)
        while pending:
            node = pending.popleft()
            fact = facts[node]
            if fact is None or not has_fields(fact.type):
                continue
            for source, step in sources.get(node, ()):
                if self._join(source, fact.moved(fact.type, fact.offset, step)):
                    changed[source] = None
                    pending.append(source)
        return list(changed)
