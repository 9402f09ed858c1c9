"""What the analysis finds."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from ...ir import Constant, Module, StructType, Type, Variable
from ..aggregates import innermost_element
from .shapes import Shapes

if TYPE_CHECKING:
    from .graph import Node, Pointer

Operand = tuple[Any, int]


class Reason(NamedTuple):
    """Why a layout must stay. `site` is an instruction or a global, and `via` says how the cause reaches the struct."""

    cause: str
    site: Any = None
    via: str = ""

    def through(self, via: str) -> Reason:
        return self if self.via else Reason(self.cause, self.site, via)


class Route(NamedTuple):
    """The member at `path` in element `element` of a run of `struct`, and `rest` bytes into it."""

    struct: StructType
    element: int
    path: list[int]
    rest: int = 0


class Address(NamedTuple):
    """A constant pointer into a variable."""

    variable: Variable
    route: Route


@dataclass
class LayoutFacts:
    """The verdicts, and each place that must follow a change to a struct that is not frozen."""

    shapes: Shapes
    frozen: dict[StructType, list[Reason]] = field(default_factory=dict)
    # For each struct, a place to show when its declaration alone is at fault.
    sites: dict[StructType, Any] = field(default_factory=dict)
    # Each getelementptr, extractvalue and insertvalue that names a field.
    indexers: dict[Any, None] = field(default_factory=dict)
    # Operands that point at a struct and are used as its leading member.
    leading: dict[Operand, Route] = field(default_factory=dict)
    byte_offsets: dict[Any, Route] = field(default_factory=dict)
    # Byte GEPs that exist only to fill padding.
    padding: dict[Any, StructType] = field(default_factory=dict)
    # GEPs through an initialiser's anonymous type, each before its users, with the alloca that any route starts at.
    initialisers: dict[Any, Any] = field(default_factory=dict)
    # Keyed by instruction and operand index, or by variable and offset in its initialiser.
    addresses: dict[Operand, Address] = field(default_factory=dict)
    # Operands that count the bytes of some whole structs.
    sizes: dict[Operand, StructType] = field(default_factory=dict)
    # Operands that are the size of one object, which is of one of these classes.
    object_sizes: dict[Operand, list[StructType]] = field(default_factory=dict)
    # Copies of several fields at once, each with the struct, those fields, and the GEPs to the first of them.
    runs: dict[Any, tuple[StructType, range, list[Any]]] = field(default_factory=dict)
    # Fields that must not be deleted though they may never be read, each with the cause.
    kept_fields: dict[tuple[StructType, int], Any] = field(default_factory=dict)
    # Classes with virtual functions. The first field, a base or the vtable pointer, must stay first.
    polymorphic: set[StructType] = field(default_factory=set)
    # The classes that each family's shape stands for.
    families: dict[StructType, dict[StructType, None]] = field(default_factory=dict)
    # Structs that a library or an atomic access needs aligned, and the packed ones that stop being packed for that.
    need_alignment: dict[StructType, Any] = field(default_factory=dict)
    unpacked: set[StructType] = field(default_factory=set)
    aggregates: dict[Operand, None] = field(default_factory=dict)
    # Initialisers that the compiler gave an anonymous type, in the type that the program uses them as.
    retyped: dict[Variable, Constant] = field(default_factory=dict)
    # Pointers that an instruction or an attribute makes claims about. A result has index -1.
    claims: list[tuple[Any, int, Pointer]] = field(default_factory=list)
    lifetimes: dict[Any, Any] = field(default_factory=dict)
    # Structs that a call copies from the middle of something, counting on their alignment.
    copied_aligned: dict[StructType, Any] = field(default_factory=dict)
    nodes: list[Node] = field(default_factory=list)
    # The pointer for each global, and for each value in each reading of a function.
    pointers: list[dict[Any, Pointer]] = field(default_factory=list)

    def freeze(self, type: Type | str | None, reason: Reason) -> None:
        """Keeps the layout of each struct in a type."""
        outermost = innermost_element(type) if isinstance(type, Type) else None
        if not isinstance(outermost, StructType):
            return
        reasons = self.frozen.setdefault(outermost, [])
        pending = [] if reasons else list(outermost.fields)
        if len(reasons) < 3 and all(each.cause != reason.cause for each in reasons):
            reasons.append(reason)
        while pending:
            held = innermost_element(pending.pop())
            if isinstance(held, StructType) and held not in self.frozen:
                self.frozen[held] = [reason.through("a struct or union that holds it")]
                pending += held.fields

    def freeze_with_holders(self, module: Module, structs: dict[StructType, Reason]) -> None:
        """Keeps the layout of these structs, and their place in every struct that holds them."""
        holders: dict[Type, list[StructType]] = {}
        for struct in module.types if structs else ():
            for member in struct.fields:
                holders.setdefault(innermost_element(member), []).append(struct)
        pending, seen = list(structs.items()), set(structs)
        for struct, reason in pending:
            self.freeze(struct, reason)
            fresh = [each for each in dict.fromkeys(holders.get(struct, ())) if each not in seen]
            seen.update(fresh)
            pending += [(each, reason.through("a struct that it holds")) for each in fresh]
