"""Virtual calls. Each leads to one slot of the vtables that its object may have, and to no other function in them."""

from __future__ import annotations

from typing import Any

from ...ir import CallBase, ConstantAggregate, ConstantInt, GetElementPtr, Load, Store, Variable
from ...ir.casting import strip
from ...limits import MAX_OFFSET_ROUNDS
from ...spec.standard_library import is_standard
from .bodies import Bodies
from .classes import HEADER_SLOTS, VTABLE_POINTER, vtable_under
from .exposure import is_outside
from .graph import Node, Pointer
from .program import Frame
from .shapes import LEAF, is_slots

_SEVERAL_BASES = "is of a class with several bases or a virtual one, or whose vtable is outside the program"
_TYPE_INFO = "_ZNKSt9type_info"
_READ = "has a vtable that is read other than by a virtual call"


def _kinds(function_type: Any) -> tuple[str, ...]:
    return tuple(each.kind for each in (function_type.result, *function_type.params))


class Vtables:
    """A vtable's node has no shape. Its members are its functions and the calls of them, so they share its fate."""

    def __init__(self, bodies: Bodies, variables: list[Variable]) -> None:
        self._bodies = bodies
        self._graph = bodies.graph
        self._tables = bodies.symbols.vtables
        self._others = {each for each in variables if each.name.startswith("_ZTV") and each not in self._tables}
        self._others = {each for each in self._others if not is_standard(each.name)}
        # For each load from a vtable: the load of the vtable's address, the slot, and the call that it is for.
        self._loads: dict[Any, tuple[Any, int, Any]] = {}
        self._steps: set[Any] = set()
        # Each function in a slot, and each call of one: the vtable, the slot with its signature, and the function.
        self._functions: list[tuple[Pointer, Any, Node]] = []
        self._calls: list[tuple[Pointer, Any, Node]] = []
        self._sites: dict[Pointer, Any] = {}
        # Where there may be pools, a vtable pointer is at first kept apart from whatever else is in its place.
        self._addresses: set[Any] = set()
        self._joined: set[tuple[Pointer, Pointer]] = set()
        self.builders: list[tuple[Pointer, Any]] = []
        self._rounds = 0
        self._rules = dict(bodies.rules)
        if self._tables:
            self._find_loads()
            self._read_tables()
            structs = next(iter(self._tables)).module.types
            if bodies.facts.polymorphic and any(is_slots(field) for each in structs for field in each.fields):
                self._addresses = {address for address, _, _ in self._loads.values()}
            bodies.rules.update(load=self._load, getelementptr=self._gep)
        if self._others or self._addresses:
            bodies.rules.update(store=self._store)
        if self._others:
            self._give_up_others(variables)

    def _find_loads(self) -> None:
        for body in self._bodies.program.bodies.values():
            for call in body:
                if isinstance(call, CallBase) and isinstance(load := call.operands[-1], Load):
                    found = self._slot_of(load)
                    objects = [strip(each) for each in call.args[:2]]
                    if found and found[1] >= 0 and load.only_user is call and strip(found[0].pointer) in objects:
                        self._loads[load] = (*found, call)
                        self._steps.add(load.pointer)
                elif isinstance(call, CallBase) and call.callee.name.startswith(_TYPE_INFO):
                    for load in call.args:
                        if isinstance(load, Load) and (found := self._slot_of(load)) and found[1] == -1:
                            self._loads[load] = (*found, call)
                            self._steps.add(load.pointer)

    def _slot_of(self, load: Any) -> tuple[Any, int] | None:
        shapes, table, offset = self._bodies.shapes, load.pointer, 0
        if isinstance(table, GetElementPtr):
            index = table.operands[-1]
            if len(table.operands) != 2 or not isinstance(index, ConstantInt) or table.only_user is not load:
                return None
            if table.source_type.is_aggregate:
                return None
            offset = index.signed * shapes.size(table.source_type)
            table = table.pointer
        slot, rest = divmod(offset, shapes.size(load.type))
        return (table, slot) if isinstance(table, Load) and not rest else None

    def _read_tables(self) -> None:
        called: dict[int, dict[Any, None]] = {}
        for _, slot, call in self._loads.values():
            called.setdefault(slot, {})[_kinds(call.function_type)] = None
        for variable, slots in self._tables.items():
            table = self._bodies.symbols.root(variable)
            self._sites[table] = variable
            for slot, symbol in enumerate(slots, -HEADER_SLOTS):
                if symbol.name and symbol.name not in ("__cxa_pure_virtual", "__cxa_deleted_virtual"):
                    node = self._attach(table, self._bodies.symbols.root(symbol))
                    if symbol.value_type.kind == "function":
                        # Clang may declare a function that only a vtable names with no parameters at all.
                        kinds = called.get(slot, {}) if is_outside(symbol) else [_kinds(symbol.value_type)]
                        self._functions += [(table, (slot, each), node) for each in kinds]

    def _attach(self, table: Pointer, function: Pointer) -> Node:
        member = self._graph.member(table.node, object(), None)
        member.exact = False
        self._graph.unify(function.node, member)
        return member

    def _give_up_others(self, variables: list[Variable]) -> None:
        """Such a vtable has offsets between the parts of an object."""
        symbols = self._bodies.symbols
        for variable in variables:
            self._graph.site = variable
            if variable in self._others or not self._others.isdisjoint(_vtables_in(variable.initializer)):
                self._bodies.demands.escape(symbols.root(variable), _SEVERAL_BASES)

    def _gep(self, gep: Any, frame: Frame) -> None:
        if gep not in self._steps:
            self._rules["getelementptr"](gep, frame)

    def _load(self, load: Any, frame: Frame) -> None:
        if load in self._addresses and load not in self._loads:
            self._bodies.define(load, self._vtable_pointer(load, 0, load.type, frame), frame)
            return
        if load not in self._loads:
            self._rules["load"](load, frame)
            return
        address, slot, call = self._loads[load]
        table = frame.pointers.setdefault(address, self._graph.pointer())
        function = self._graph.pointer()
        self._bodies.define(load, function, frame)
        self._sites.setdefault(table, load)
        if slot < 0:
            self._graph.taint(function.node, "is laid over the result of typeid")
            return
        self._calls.append((table, (slot, _kinds(call.function_type)), self._attach(table, function)))

    def _store(self, store: Store, frame: Frame) -> None:
        if self._addresses and store.value.type.kind == "pointer" and vtable_under(store.value) in self._tables:
            held = self._vtable_pointer(store, 1, store.value.type, frame)
            self._graph.flow(self._bodies.operand(store, 0, frame), held)
            self.builders.append((self._bodies.operand(store, 1, frame), store))
            return
        self._rules["store"](store, frame)
        if not self._others.isdisjoint(_vtables_in(store.value)):
            self._bodies.escape(store, 1, frame, _SEVERAL_BASES)

    def _vtable_pointer(self, access: Any, index: int, type: Any, frame: Frame) -> Pointer:
        leaf = self._bodies.access(access, index, type, frame)
        return self._graph.content(self._graph.member(leaf, VTABLE_POINTER, LEAF))

    def rejoin(self) -> bool:
        """Outside pools, any access in its place is to the vtable pointer. Says whether it joined any."""
        if not self._addresses:
            return False
        graph = self._graph
        pooled = [node.find() for node, _ in graph.pooled]
        links = {graph.view(node, LEAF) for node in pooled if node.shape in graph.facts.families}
        # A node that was taken for a leaf may have turned out to be a struct, and handed its members to its first.
        holders = [each for each in graph.facts.nodes if VTABLE_POINTER in (each.members or ())]
        pairs = [
            (graph.content(leaf), graph.content(graph.member(leaf, VTABLE_POINTER, LEAF)))
            for leaf in holders
            if leaf not in links
        ]
        pairs = [(first, second) for first, second in pairs if (first, second) not in self._joined]
        self._joined.update(pairs)
        for first, second in pairs:
            graph.flow(first, second)
            graph.flow(second, first)
        return bool(pairs)

    def follow(self) -> bool:
        """Joins each call with the functions that have come to light for it, and says whether there were any."""
        if self._rounds > MAX_OFFSET_ROUNDS:
            return False
        called: dict[tuple[Node, Any], Node] = {}
        pairs = [(called.setdefault((table.node.find(), slot), node), node) for table, slot, node in self._calls]
        pairs += [(called.get((table.node.find(), slot), node), node) for table, slot, node in self._functions]
        pairs = [(first, second) for first, second in pairs if first.find() is not second.find()]
        sites = {node: self._sites[table] for table, _, node in self._functions + self._calls} if pairs else {}
        for first, second in pairs:
            self._graph.site = sites[first]
            self._graph.unify(first, second)
        self._rounds += bool(pairs)
        return bool(pairs)

    def judge(self) -> set[Node]:
        """Gives the nodes that hold nothing but vtables. Whatever else reads one may call any of its functions."""
        frames = self._graph.facts.pointers if any(each.node.find().shape for each in self._sites) else ()
        loads = [(pointer, value) for each in frames for value, pointer in each.items() if isinstance(value, Load)]
        readers = {pointer.node.find(): load for pointer, load in loads if load not in self._loads}
        for table, site in self._sites.items():
            node = table.node.find()
            if node.shape is not None or node.content is not None or self._rounds > MAX_OFFSET_ROUNDS:
                self._graph.site = readers.get(node, site)
                self._bodies.demands.escape(table, _READ)
        nodes = {self._bodies.symbols.root(each).node.find() for each in self._tables}
        return {each for each in nodes if each.shape is None}


def _vtables_in(constant: Any) -> set[Variable | None]:
    found, pending, seen = set(), [constant], {constant}
    while pending:
        each = pending.pop()
        if isinstance(each, ConstantAggregate):
            pending += set(each.operands) - seen
            seen.update(each.operands)
        else:
            found.add(vtable_under(each))
    return found
