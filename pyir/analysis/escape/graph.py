"""Classes of memory, merged by unification, and the pointers to them."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...ir import StructType
from .facts import LayoutFacts, Reason
from .shapes import LEAF, FieldKey, is_slots

SHARES = "shares memory or pointers with"
IN_REACH = "is within reach of"


class Node:
    """Objects or members that one pointer may point to.

    `shape` is the outermost shape that it is used as. If `exact`, it is known to be no larger. `members` has a node
    for each field, and for each parameter and result of a function. `content` is the pointer that a leaf holds.
    """

    __slots__ = ("merged", "shape", "exact", "members", "content", "as_number", "stepped", "clashed", "tainted")

    def __init__(self, shape: Any = None, exact: bool = False) -> None:
        self.merged: Node | None = None
        self.shape = shape
        self.exact = exact
        self.members: dict[Any, Node] | None = None
        self.content: Pointer | None = None
        self.as_number: Any = None  # An instruction that accesses it as something other than a pointer.
        self.stepped = False  # Whether it is walked as an array.
        self.clashed: Reason | None = None  # Where it was first found to have two shapes.
        self.tainted = False

    def find(self) -> Node:
        root = self
        while root.merged is not None:
            root = root.merged
        node = self
        while node.merged is not None:
            node.merged, node = root, node.merged
        return root


class Origin(NamedTuple):
    """The field that a pointer was made from, with `room` bytes from there to the field's end.

    Only a field that the source names is `walkable` or `textual`, so that an index or a string must stay within it.
    Any other address may have been a byte offset into the whole, and if `maybe_end`, the end of what lies before.
    """

    parent: Pointer
    fields: list[FieldKey]
    room: int
    walkable: bool
    textual: bool
    maybe_end: bool
    at_start: bool = True


class Pointer:
    """A pointer value, or an aggregate value, which is treated as a pointer to a copy.

    It may be any of its `sources`, advanced by `shift` bytes or, if `moved`, by some others. `advance` is those others
    if they are constant; unlike a shift, it may be added on each turn of a loop.
    """

    __slots__ = ("node", "sources", "origin", "shift", "advance", "moved", "demands", "reach", "growths")

    def __init__(self, node: Node, origin: Origin | None = None) -> None:
        self.node = node
        self.sources: list[Pointer] = []
        self.origin = origin
        self.shift = 0
        self.advance = 0
        self.moved = False
        self.demands = 0
        self.reach = 0
        self.growths = 0


def describe(shape: Any) -> str:
    if shape is not LEAF and not (shape.is_literal or shape.name or shape.fields):
        return "classes that have virtual functions"
    return "plain data" if shape is LEAF else str(shape) if shape.is_literal else f"%{shape.name}"


class Graph:
    def __init__(self, facts: LayoutFacts) -> None:
        self.facts = facts
        self.shapes = facts.shapes
        self.site: Any = None  # What is being read now, for reasons.
        self.taints: list[tuple[Node, Reason]] = []
        self._nodes = facts.nodes
        self.callees: dict[Any, Node] = {}  # What each indirect call that passes an integer goes through.
        self.mixed: list[tuple[Node, Reason]] = []  # Classes whose shapes may overlap in any way.
        self.has_made_pointer = False  # Whether any pointer may be made from a number, by a cast or through memory.
        # For a class and two structs that it is used as, how many leading fields they have in common.
        self.overlays: dict[tuple[Node, Any, Any], int] = {}
        self._polymorphic = facts.polymorphic
        self._families = facts.families
        self.family_nodes: list[Node] = []
        self.pooled: list[tuple[Node, Any]] = []  # The families that lie in plain data, each with where that showed.

    def node(self, shape: Any = None, exact: bool = False) -> Node:
        node = Node(shape, exact)
        self._nodes.append(node)
        return node

    def pointer(self, shape: Any = None) -> Pointer:
        """A pointer to a new object of this shape, or to something not yet known."""
        return Pointer(self.node(shape, shape is not None))

    def taint(self, node: Node, cause: str) -> None:
        """Notes that the memory may be read or written in ways that we do not see."""
        self.taints.append((node, Reason(cause, self.site)))

    def member(self, node: Node, key: Any, shape: Any) -> Node:
        node = node.find()
        if node.members is None:
            node.members = {}
        found = node.members.get(key)
        if found is None:
            found = node.members[key] = self.node(shape, True)
        return found.find()

    def field(self, node: Node, struct: StructType, index: int) -> Node:
        shape = self.shapes.of(struct.fields[index])
        node = node.find()
        if not index and struct in self._families.get(node.shape, ()):
            return self.member(node, node.shape, LEAF) if shape is LEAF else node
        return self.member(node, (struct, index), shape)

    def content(self, leaf: Node) -> Pointer:
        if leaf.content is None:
            leaf.content = Pointer(self.node())
        return leaf.content

    def attach(self, node: Node) -> Pointer:
        """A new pointer that escapes if the node does, and shares nothing with any other."""
        return self.content(self.member(node, object(), LEAF))

    def view(self, node: Node, shape: Any) -> Node:
        """The node, or the leading member of it, that has this shape."""
        if node.merged is not None:
            node = node.find()
        if node.shape is shape:
            return node
        if node.shape is None:
            node.shape = shape
            return node
        if node.shape in self._families:
            if shape is LEAF:
                return self.member(node, node.shape, LEAF)
            if shape in self._families[node.shape]:
                return node
        elif shape in self.shapes.leading(node.shape) and not (
            shape in self._polymorphic and node.shape in self._polymorphic
        ):
            return self._descend(node, shape)
        self.unify(node, self.node(shape))
        return node.find()

    def _descend(self, node: Node, shape: Any) -> Node:
        outer = node.shape
        while outer is not shape:
            node = self.field(node, outer, 0)
            outer = self.shapes.of(outer.fields[0])
        return node

    def flow(self, source: Pointer, target: Pointer) -> None:
        if source is not target:
            target.sources.append(source)
            self.unify(source.node, target.node)

    def unify(self, first: Node, second: Node) -> None:
        pending = [(first, second)]
        while pending:
            kept, gone = pending.pop()
            kept, gone = kept.find(), gone.find()
            if kept is gone:
                continue
            if kept.shape is not gone.shape:
                kept, gone = self._reconcile(kept, gone, pending)
            elif len(kept.members or ()) < len(gone.members or ()):
                kept, gone = gone, kept
            gone.merged = kept
            kept.exact |= gone.exact
            kept.stepped |= gone.stepped
            kept.clashed = kept.clashed or gone.clashed
            kept.as_number = kept.as_number or gone.as_number
            if kept.members is None:
                kept.members = gone.members
            elif gone.members is not None:
                for key, member in gone.members.items():
                    pending.append((kept.members.setdefault(key, member), member))
            if kept.content is None:
                kept.content = gone.content
            elif gone.content is not None:
                kept.content.sources.append(gone.content)
                gone.content.sources.append(kept.content)
                pending.append((kept.content.node, gone.content.node))
            gone.members = gone.content = None

    def _relate(self, outer: Node, inner: Node, pending: list[tuple[Node, Node]]) -> bool:
        """Makes one family of two nodes of classes with virtual functions; see `families`."""
        families = self._families
        if outer.shape in self._polymorphic and inner.shape is LEAF and inner.exact and not inner.clashed:
            self._relate(outer, self.node(outer.shape), pending)
        if outer.shape in families and inner.shape is LEAF and not inner.clashed:
            place = self.member(outer, outer.shape, LEAF)
            if place is inner or place.shape is not LEAF:  # It would be its own first member.
                return False
            if inner.exact:
                self.pooled.append((outer, self.site))
            first = self.node(LEAF, True)
            first.members, first.content, first.as_number = inner.members, inner.content, inner.as_number
            inner.members = inner.content = inner.as_number = None
            pending.append((place, first))
            return True
        if not all(each.shape in self._polymorphic or each.shape in families for each in (outer, inner)):
            return False
        known = [each.shape for each in (outer, inner) if each.shape in families]
        if known:
            family = max(known, key=lambda each: len(families[each]))
        else:
            family = StructType(outer.shape.module, None, False)
            family.set_body(())
            families[family] = {}
            self.family_nodes.append(outer)
        kin = families[family]
        for node in (outer, inner):
            shape, node.shape = node.shape, family
            if shape is family:
                continue
            kin.update(families.get(shape) or dict.fromkeys([shape, *self.shapes.leading(shape)[:-1]]))
            # What was known of its base is known of the whole, and all have one vtable pointer.
            if (
                node.members
                and (first_member := node.members.pop(shape if shape in families else (shape, 0), None)) is not None
            ):
                is_base = shape not in families and self.shapes.of(shape.fields[0]) is not LEAF
                pending.append((outer if is_base else self.member(outer, family, LEAF), first_member))
        return True

    def _reconcile(self, outer: Node, inner: Node, pending: list[tuple[Node, Node]]) -> tuple[Node, Node]:
        """Readies two nodes of different shapes for merging, and puts first the one whose shape stays."""
        if outer.shape is None or inner.shape is None:
            return (inner, outer) if outer.shape is None else (outer, inner)
        if outer.shape is LEAF or outer.shape in self.shapes.leading(inner.shape):
            outer, inner = inner, outer
        if self._polymorphic and self._relate(outer, inner, pending):
            return outer, inner
        if not inner.exact and inner.shape in self.shapes.leading(outer.shape):
            # All that was known of the smaller shape is true of the larger one's leading member.
            moved = self.node(inner.shape, True)
            moved.members, moved.content, moved.as_number = inner.members, inner.content, inner.as_number
            inner.members = inner.content = inner.as_number = None
            inner.stepped = False
            if inner.clashed:
                self.mixed.append((outer, inner.clashed))
            pending.append((self._descend(outer, inner.shape), moved))
            return outer, inner
        if (outer, outer.shape, inner.shape) not in self.overlays:
            self._clash(outer, inner, pending)
        return outer, inner

    def _clash(self, outer: Node, inner: Node, pending: list[tuple[Node, Node]]) -> None:
        first, second = outer.shape, inner.shape
        for one, other in ((first, second), (second, first)):
            if one is not LEAF and len(self.facts.frozen.get(one, ())) < 2:
                coerced = other is not LEAF and other.is_literal and len(other.fields) <= 2
                advice = ", as when the ABI passes it in registers" if coerced else ""
                self.facts.freeze(one, Reason(f"{SHARES} {describe(other)}{advice}", self.site))
        if not (outer.clashed or inner.clashed):
            cause = f"{IN_REACH} memory that is used both as {describe(first)} and as {describe(second)}"
            outer.clashed = Reason(cause, self.site)
        common = self.overlays[outer, first, second] = self._common_fields(first, second)
        pending += [(self.field(outer, first, index), self.field(inner, second, index)) for index in range(common)]

    def _common_fields(self, first: Any, second: Any) -> int:
        if first is LEAF or second is LEAF:
            return 0
        places = [zip(each.fields, self.shapes.layout.struct_layout(each).offsets) for each in (first, second)]
        count = 0
        for (one, here), (other, there) in zip(*places):
            are_pointers = one.kind == other.kind == "pointer" and self.shapes.size(one) == self.shapes.size(other)
            are_slots = is_slots(one) and is_slots(other) and count + 1 == len(first.fields) == len(second.fields)
            if here != there or not (one is other or are_pointers or are_slots):
                break
            count += 1
        return count
