"""Lays out a record of the source as a C compiler does, and finds the order of its members that takes least room.

Debug info gives offsets and sizes, but neither natural alignments nor `#pragma pack`. Those are worked out, and
believed only if they give the offsets and the size that the record really has. Everything here is in bits.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...analysis.source_types import ALIASES, ARRAY, members_of, tags, unalias
from ...ir import DINode, MDTuple, Module, StructType
from ...limits import MAX_SOURCE_TYPE_DEPTH
from ...spec import dwarf
from .debug_types import BIT_FIELD, DebugTypes, bits

UNION = tags("union_type")
RECORDS = tags("structure_type class_type") | UNION
BASE = tags("inheritance")
ATOMIC = tags("atomic_type")
MEMBER_POINTER = tags("ptr_to_member_type")
_PACKINGS = (128, 64, 32, 16, 8)
_WIDEST_ATOMIC = 128


def has_flag(node: DINode, name: str) -> bool:
    return bool(node.number("flags", 0) & dwarf.DI_FLAGS.values[f"DIFlag{name}"])


def name_of(node: DINode) -> str:
    return node.get("name") or ""


def nodes_in(holder: Any) -> list[DINode]:
    return [each for each in holder.operands if isinstance(each, DINode)] if isinstance(holder, MDTuple) else []


def lengths_of(array: DINode) -> list[int]:
    """Of each dimension. It is -1 for a flexible array."""
    counts = [
        getattr(getattr(each.get("count"), "value", None), "value", each.get("count"))
        for each in nodes_in(array.get("elements"))
    ]
    return [each if isinstance(each, int) else -1 for each in counts]


class Member(NamedTuple):
    """`unit` is the size of a bit-field's type, and 0 for any other member. `natural` is its type's alignment."""

    node: Any
    size: int
    align: int
    natural: int
    unit: int = 0


class Layout(NamedTuple):
    """`members` lie from `start`, which follows the bases and the vtable pointer, and before the virtual bases.

    `align` is the least that the whole may have, and `packing` that of a `#pragma pack`, or 0. Unless it is `exact`,
    the record has room in it that no member explains, as unnamed bit-fields leave. With `pinned`, the last member
    may run on past the end, and must stay last. If it is `guessed`, it holds a class that debug info only declares,
    which may ask for more alignment than it seems to.
    """

    members: Sequence[Member]
    start: int = 0
    align: int = 8
    virtual_bases: Sequence[Member] = ()
    packing: int = 0
    microsoft: bool = False
    pinned: bool = False
    exact: bool = True
    guessed: bool = False

    def align_of(self, member: Member) -> int:
        return min(member.align, self.packing or member.align)

    @property
    def whole_align(self) -> int:
        return max([self.align, *map(self.align_of, (*self.members, *self.virtual_bases))])

    def place(self, order: Iterable[Member]) -> tuple[list[int], int]:
        """The offset of each member in this order, and the size of the whole."""
        cursor = _Cursor(self)
        offsets = [cursor.add(each) for each in order]
        for each in self.virtual_bases:
            cursor.add(each)
        return offsets, _round_up(cursor.free, self.whole_align)

    def best_order(self) -> list[Member]:
        """Of those that are equally small, the one that is nearest to the old."""
        moving, last = list(self.members), []
        if self.pinned:
            last.append(moving.pop())
        plain, narrow = ([each for each in moving if bool(each.unit) is wanted] for wanted in (False, True))
        orders = (
            moving,
            sorted(moving, key=lambda each: -each.align),
            self._fill(plain) + narrow,
            self._fill(moving),
            narrow + self._fill(plain, after=narrow),
        )
        return min((order + last for order in orders), key=lambda order: self.place(order)[1])

    def _fill(self, members: list[Member], after: Sequence[Member] = ()) -> list[Member]:
        """Takes next whichever member leaves the least gap, which also fills the gaps after bases and `alignas`."""
        queues: dict[tuple[int, int, int], deque[Member]] = {}
        for each in members:
            queues.setdefault((-each.align, each.unit, -each.size if each.unit else 0), deque()).append(each)
        waiting = [queues[key] for key in sorted(queues)]
        cursor, order = _Cursor(self), []
        for each in after:
            cursor.add(each)
        while waiting:
            queue = min(waiting, key=lambda queue: cursor.offset_for(queue[0]))
            order.append(queue.popleft())
            cursor.add(order[-1])
            waiting = [queue for queue in waiting if queue]
        return order


class _Cursor:
    """Under Microsoft's rules a bit-field shares its unit only with bit-fields whose types are of that size."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._end = self.free = layout.start
        self._unit = 0

    def offset_for(self, member: Member) -> int:
        layout = self._layout
        if not member.size and not member.align:
            return 0
        if member.unit and layout.microsoft:
            if member.unit == self._unit and self._end + member.size <= self.free:
                return self._end
        elif member.unit and (layout.packing or self._end % member.align + member.size <= member.unit):
            return self._end
        return _round_up(self.free, layout.align_of(member))

    def add(self, member: Member) -> int:
        offset = self.offset_for(member)
        if member.align:
            taken = member.unit if member.unit and self._layout.microsoft else member.size
            self.free = offset + taken if offset >= self.free else self.free
            self._end, self._unit = offset + member.size, member.unit
        return offset


def _round_up(number: int, align: int) -> int:
    return number + -number % align


def _power_in(number: int, most: int) -> int:
    """The greatest power of two that divides a number of bits, from a byte up to `most`."""
    return max(min(number & -number or most, most), 8)


class SourceLayouts:
    def __init__(self, module: Module, debug_types: DebugTypes) -> None:
        self._types = module.types
        self._data = module.data_layout
        self._structs = debug_types.structs
        self.microsoft = "-windows" in module.triple
        self._pads_vtable_pointer = "-msvc" in module.triple
        self._pointer_align = self._integer_align(self._data.pointer_bits())
        self._layouts: dict[DINode, Layout | None] = {}
        self._definitions = {
            each["identifier"]: each
            for each in debug_types.nodes
            if each.number("tag") in RECORDS and each.get("identifier") and not has_flag(each, "FwdDecl")
        }

    def of(self, record: DINode, depth: int = 0) -> Layout | None:
        """None if the record has no definition here, or follows other rules than those of C and C++."""
        if record not in self._layouts and depth < MAX_SOURCE_TYPE_DEPTH:
            self._layouts[record] = None
            if not has_flag(record, "FwdDecl"):
                self._layouts[record] = self._explain(record, self._read(record, depth + 1))
        return self._layouts.get(record)

    def _record(self, type: Any) -> DINode | None:
        node = unalias(type)
        if node is None or node.number("tag") not in RECORDS:
            return None
        return self._definitions.get(node.get("identifier"), node) if has_flag(node, "FwdDecl") else node

    def _read(self, record: DINode, depth: int) -> Layout:
        members, virtual, start, align = [], {}, 0, 8
        nodes = members_of(record)
        for node in nodes:
            if node.number("tag") in BASE:
                base = self._base(record, node, depth)
                align = max(align, base.align)
                held = self._record(node["baseType"])
                inner = self.of(held, depth) if held is not None else None
                if has_flag(node, "Virtual"):
                    virtual[held] = base._replace(node=held)
                elif base.size:
                    start = max(start, bits(node["offset"]) + base.size)
                virtual.update({each.node: each for each in inner.virtual_bases} if inner is not None else {})
            elif has_flag(node, "Artificial") and name_of(node).startswith("_vptr"):
                start = max(start, bits(node["offset"]) + self._data.pointer_bits())
                align = max(align, self._pointer_align)
            else:
                members.append(self._member(record, node, depth))
        if any(self._is_empty(each.node["baseType"], depth) for each in members):
            members = self._with_overlaps(members, start, depth)
        start = min([start, *[bits(each.node["offset"]) for each in members if each.align]])
        pinned = bool(members) and self._may_run_on(members[-1].node["baseType"])
        layout = Layout(members, start, align, list(virtual.values()), 0, self.microsoft, pinned)
        if self._pads_vtable_pointer and any(name_of(each).startswith("_vptr") for each in nodes):
            layout = layout._replace(start=_round_up(start, layout.whole_align))
        return layout._replace(guessed=any(self._is_guessed(each["baseType"], depth) for each in nodes))

    def _is_guessed(self, type: Any, depth: int) -> bool:
        """The standard library's own classes are known to ask for no more alignment than their fields do."""
        record = self._record(unalias(type, ALIASES | ARRAY))
        if record is None or str(record.get("identifier")).startswith(("_ZTSS", "_ZTSNSt")):
            return False
        layout = self.of(record, depth)
        return layout is None or layout.guessed

    def _member(self, record: DINode, node: DINode, depth: int) -> Member:
        natural = self._align(node["baseType"], depth) or self._guess_align(record, node)
        unit = 0
        if node.number("flags", 0) & BIT_FIELD:
            type = unalias(node["baseType"])
            unit = max(bits(type.get("size")) if type is not None else 0, 8)
        return Member(node, bits(node["size"]), max(bits(node["align"]), natural), natural, unit)

    def _with_overlaps(self, members: list[Member], start: int, depth: int) -> list[Member]:
        """An empty member that lies on top of something is `[[no_unique_address]]`, and takes no room."""
        empty = [self._is_empty(each.node["baseType"], depth) for each in members]
        filled = {bits(each.node["offset"]) for each, is_empty in zip(members, empty) if not is_empty}
        return [
            each._replace(size=0, align=0)
            if is_empty and each.size and (bits(each.node["offset"]) in filled or bits(each.node["offset"]) < start)
            else each
            for each, is_empty in zip(members, empty)
        ]

    def _is_empty(self, type: Any, depth: int) -> bool:
        record = self._record(type)
        layout = self.of(record, depth) if record is not None else None
        return layout is not None and not layout.start and not any(each.size for each in layout.members)

    def _base(self, record: DINode, node: DINode, depth: int) -> Member:
        """Its size stops short of the padding at its end, if the derived class may use that."""
        base = self._record(node["baseType"])
        align = self._align(base, depth) or self._guess_align(record, node)
        layout = self.of(base, depth) if base is not None else None
        field = self._field(record, node)
        if base is None or self._is_empty(base, depth):
            size = 0
        elif isinstance(field, StructType):
            size = 8 * self._data.size_of(field)
        elif layout is not None and not self.microsoft and not _is_plain(base):
            ends = [bits(each.node["offset"]) + each.size for each in layout.members]
            size = _round_up(max([layout.start, *ends]), 8)
        else:
            size = bits(base["size"])
        return Member(node, size, align, align)

    def _field(self, record: DINode, node: DINode) -> Any:
        """The type that the IR has for a member or a base, if that is known."""
        struct = self._structs.get(record)
        if struct is None or has_flag(node, "Virtual"):
            return None
        layout = self._data.struct_layout(struct)
        index = layout.field_at(bits(node["offset"]) // 8)
        return struct.fields[index] if index is not None and 8 * layout.offsets[index] == node["offset"] else None

    def _guess_align(self, record: DINode, node: DINode) -> int:
        """For a class that debug info only declares. Its IR type may be packed, so that one's fields are asked."""
        pending, most = [each for each in (self._field(record, node),) if each is not None], 0
        seen = set(pending)
        for type in pending:
            most = max(most, 8 * self._data.align_of(type))
            fresh = {each for each in (type.subtypes if type.is_aggregate else ()) if each not in seen}
            seen |= fresh
            pending += fresh
        offset = 0 if has_flag(node, "Virtual") else bits(node["offset"])
        return _power_in(offset | bits(node["size"]) | bits(record["size"]), most or self._pointer_align)

    def _align(self, type: Any, depth: int) -> int:
        """0 if it is not known."""
        for _ in range(MAX_SOURCE_TYPE_DEPTH):
            if not isinstance(type, DINode):
                break
            tag, size = type.number("tag"), bits(type.get("size"))
            if bits(type.get("align")):
                return max(bits(type["align"]), 8)
            if (record := self._record(type) if tag in RECORDS else None) is not None:
                layout = self.of(record, depth)
                return 0 if layout is None else layout.whole_align
            if tag in ATOMIC and (held := unalias(type)) and 0 < bits(held.get("size")) <= _WIDEST_ATOMIC:
                return max(1 << (held["size"] - 1).bit_length(), 8)
            if tag in ARRAY and has_flag(type, "Vector"):
                return 8 * self._data.align_of(self._types.vector(self._types.i8, _power_in(size, 1 << 16) // 8))
            if tag not in ALIASES and tag not in ARRAY:
                return self._scalar_align(type, size)
            type = type.get("baseType")
        return 0

    def _scalar_align(self, type: DINode, size: int) -> int:
        encoding = type.get("encoding")
        if not size or type.number("tag") in MEMBER_POINTER:
            return min(self._pointer_align, _power_in(size, self._pointer_align))
        if encoding == "DW_ATE_complex_float":
            size //= 2
        elif encoding != "DW_ATE_float":
            return 128 if "__int128" in name_of(type) else self._integer_align(min(size, 64))
        return 8 * self._data.align_of(self._types.double) if size == 64 else _power_in(size, 128)

    def _integer_align(self, size: int) -> int:
        return 8 * self._data.align_of(self._types.int(size))

    def _may_run_on(self, type: Any) -> bool:
        """Whether it ends in a flexible array, or in one of 0 or 1 elements, which older code has for that."""
        for _ in range(MAX_SOURCE_TYPE_DEPTH):
            node = unalias(type)
            if node is not None and node.number("tag") in ARRAY:
                return not has_flag(node, "Vector") and all(each <= 1 for each in lengths_of(node)[:1])
            members = members_of(node) if node is not None and node.number("tag") in RECORDS else []
            if not members:
                break
            type = members[-1]["baseType"]
        return False

    def _explain(self, record: DINode, plain: Layout) -> Layout | None:
        size, asked = bits(record["size"]), bits(record["align"])
        if record.number("tag") in UNION:
            return plain._replace(align=max(asked, 8), packing=_power_in(size, plain.whole_align))
        bases = [each for each in members_of(record) if each.number("tag") in BASE]
        if len(bases) > 1 and not all(each.size for each in plain.virtual_bases):
            return None  # An empty virtual base takes a byte if another of its class is in its way.
        real = [bits(each.node["offset"]) for each in plain.members]
        for layout in _readings(plain):
            layout = layout._replace(align=max(layout.align, asked))
            offsets, total = layout.place(layout.members)
            if max(total, 8 * bool(size)) == size and all(
                offset == wanted or not each.align for each, offset, wanted in zip(layout.members, offsets, real)
            ):
                return layout
        if plain.start or plain.virtual_bases or plain.guessed:  # Any room to spare may be the ABI's.
            return None
        layout = plain._replace(align=max(plain.align, asked), exact=False)
        offsets, total = layout.place(layout.members)
        is_loose = all(
            offset <= wanted and (each.unit or not each.align or wanted % each.align == 0)
            for each, offset, wanted in zip(layout.members, offsets, real)
        )
        return layout if is_loose and total <= size and not size % layout.whole_align else None


def _readings(plain: Layout) -> Iterator[Layout]:
    """The ways in which the source may have asked for a layout, likeliest first."""
    yield plain
    if any(each.unit for each in plain.members):
        yield plain._replace(microsoft=not plain.microsoft)
    for packing in _PACKINGS:
        if packing < plain.whole_align:
            yield plain._replace(packing=packing, align=min(plain.align, packing))
    yield plain._replace(
        members=[
            each._replace(align=8) if each.align and not each.unit and bits(each.node["offset"]) % each.align else each
            for each in plain.members
        ]
    )


def _is_plain(record: DINode) -> bool:
    """Whether it seems a POD, whose padding no derived class may use."""
    hidden = ("DIFlagPrivate", "DIFlagProtected")
    is_class = record["tag"] == "DW_TAG_class_type"
    return not has_flag(record, "NonTrivial") and all(
        each.number("tag") not in BASE
        and ("DIFlagPublic" in each["flags"] if is_class else not any(word in each["flags"] for word in hidden))
        for each in members_of(record)
    )
