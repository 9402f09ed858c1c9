"""Steps that make a new synonym of a whole value.

Each is exact. The value is read once, or by both arms of a `select`, so `undef` gains no new values; poison stays in
its own lanes; floats are only moved, so a NaN keeps its payload; and a pointer never becomes an integer.
"""

from __future__ import annotations

from dataclasses import dataclass

from ...ir import Builder, Instruction, IntType, PointerType, Type, Value, VectorType, constant, zero
from ...ir.nesting import inside_out
from .facts import DataDescriptor, FactManager
from .guards import check_available, check_insertion_point, check_reachable, require
from .opaque_zero import load_zero
from .transformation import Edit, Transformation

COPIES = ("select", "stack", "gep")
IDENTITIES = ("add", "sub", "or", "xor", "shl", "lshr", "ashr", "mul", "udiv", "and", "negate", "invert", "widen")


def check_new_value(facts: FactManager, fresh: str, before: str, *sources: str) -> tuple[Instruction, list[Value]]:
    """The conditions of every step that computes `fresh` from `sources`. Gives the place and the sources."""
    facts.ids.check_fresh(fresh)
    place = facts.ids.instruction(before)
    check_insertion_point(facts, place)
    values = [facts.ids.value(source) for source in sources]
    for value in values:
        check_available(facts, value, place)
    return place, values


def _record(facts: FactManager, fresh: str, copy: Value, original: Value) -> None:
    facts.ids.bind(fresh, copy)
    facts.add_synonym(DataDescriptor(original), DataDescriptor(copy))


def _fills_whole_bytes(type: Type) -> bool:
    """Lanes that share a byte in memory might share their poison."""
    parts = (type, *inside_out(type, lambda outer: outer.subtypes if outer.is_aggregate else ()))
    return all(getattr(part.element, "bits", 8) % 8 == 0 for part in parts if isinstance(part, VectorType))


@dataclass(frozen=True)
class CopyValue(Transformation):
    """Copies a value by a `select`, a trip through a new stack slot, or a GEP of zero.

    With `opaque`, the condition, the index or the offset into the slot is hidden from the optimiser.
    """

    kind = "copy"
    value: str
    before: str
    fresh: str
    how: str = "select"
    opaque: bool = False

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the value can be copied in this way, and returns the edit that copies it."""
        place, (value,) = check_new_value(facts, self.fresh, self.before, self.value)
        require(self.how in COPIES, f"there is no way to copy named {self.how!r}")
        function, type = place.function, value.type
        assert function is not None
        if self.how == "stack":
            require(_fills_whole_bytes(type), "the lanes of the value are not whole bytes")
            require(not function.gc, "a collector would not find the slot")
            check_insertion_point(facts, function.entry.instructions[0])
        elif self.how == "gep":
            require(isinstance(type, PointerType), "the value is not a pointer")
            require(all(map(facts.module.data_layout.is_sized, type.subtypes)), "what it points to has no size")
        return lambda: _record(facts, self.fresh, self._copy(facts, place, value), value)

    def _copy(self, facts: FactManager, place: Instruction, value: Value) -> Value:
        build, types = Builder(before=place), facts.module.types
        if self.how == "gep":
            index = load_zero(facts, build, types.i32) if self.opaque else 0
            return build.gep((*value.type.subtypes, types.i8)[0], value, [index])
        if self.how == "select" and not self.opaque:
            return build.select(True, value, value)
        if self.how == "select":
            return build.select(load_zero(facts, build, types.i1), zero(value.type), value)
        assert place.function is not None
        slot: Value = Builder(before=place.function.entry.instructions[0]).alloca(value.type)
        build.store(value, slot)
        if self.opaque:
            slot = build.gep(value.type, slot, [load_zero(facts, build, types.i32)])
        return build.load(value.type, slot)


@dataclass(frozen=True)
class PhiCopy(Transformation):
    """Copies a value by a phi that takes it from every predecessor, in the block of the instruction `beside`."""

    kind = "phi-copy"
    value: str
    beside: str
    fresh: str

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the value is available in every predecessor, and returns the edit that adds the phi."""
        facts.ids.check_fresh(self.fresh)
        value, beside = facts.ids.value(self.value), facts.ids.instruction(self.beside)
        check_reachable(facts, beside)
        assert beside.block is not None
        first, tree = beside.block.instructions[0], facts.dominators(beside)
        # Not `block.predecessors`, whose order depends on whether the module was read from text or from bitcode.
        edges = tree.cfg.predecessors[beside.block]
        incoming = [
            (value, block) for block in dict.fromkeys(edges) for each in block.successors if each is beside.block
        ]
        require(incoming and len(incoming) == len(beside.block.predecessors), "the block has no predecessors")
        check_available(facts, value, first)

        def edit() -> None:
            build = Builder(before=first)
            build.location = None
            _record(facts, self.fresh, build.phi(value.type, incoming), value)

        return edit


@dataclass(frozen=True)
class IntegerIdentity(Transformation):
    """Combines an integer with an operation's neutral element, or applies an operation and its inverse.

    With `opaque`, the neutral element is computed from a zero that is hidden from the optimiser.
    """

    kind = "integer-identity"
    value: str
    before: str
    fresh: str
    operation: str = "add"
    opaque: bool = False

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the value is an integer of up to 128 bits, and returns the edit that adds the operation."""
        place, (value,) = check_new_value(facts, self.fresh, self.before, self.value)
        type = value.type
        require(self.operation in IDENTITIES, f"there is no identity named {self.operation!r}")
        require(isinstance(type, IntType) and type.bits <= 128, "the value is not an integer of up to 128 bits")
        return lambda: _record(facts, self.fresh, self._compute(facts, Builder(before=place), value), value)

    def _compute(self, facts: FactManager, build: Builder, value: Value) -> Value:
        type, operation = value.type, self.operation
        assert isinstance(type, IntType)

        def number(wanted: int, of: IntType = type) -> Value:
            if not self.opaque:
                return constant(of, wanted)
            hidden = load_zero(facts, build, of)
            return build.xor(hidden, wanted) if wanted else hidden

        if operation == "negate":
            return build.sub(0, build.sub(number(0), value))
        if operation == "invert":
            return build.xor(build.xor(value, number(-1)), -1)
        if operation == "widen":
            wide = facts.module.types.int(max(8, 1 << type.bits.bit_length()))
            return build.trunc(build.add(build.sext(value, wide), number(0, wide)), type)
        return build.binary(operation, value, number({"mul": 1, "udiv": 1, "and": -1}.get(operation, 0)))
