"""Describes a module's structs, from the analysis and any debug info."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Any

from ..._fast.collector import collector_paused
from ...analysis.aggregates import innermost_element
from ...analysis.escape import OVER_ALIGNED, FieldReads, Reason, analyse_layouts
from ...analysis.source_types import members_of
from ...ir import DINode, GlobalObject, Instruction, Module, StructType
from ...text.print import Formatter
from .debug_types import DebugTypes, bits
from .declarations import source_name
from .model import Field, Obstacle, Struct
from .origins import file_of, standard_structs
from .source_layout import has_flag, name_of

_SHOWN_WIDTH = 200


def describe_structs(
    module: Module, *, whole_program: bool = False, allocators: Iterable[str] = (), deallocators: Iterable[str] = ()
) -> list[Struct]:
    """Describes each identified struct that has a size: its layout, and whether that is safe to change.

    `allocators` and `deallocators` name the functions of the program's own pools, as `--allocator` and `--deallocator`
    do. A name that does not fit raises `Refusal`.
    """
    return Survey(module, whole_program, allocators, deallocators).structs


class Survey:
    def __init__(
        self, module: Module, whole_program: bool, allocators: Iterable[str] = (), deallocators: Iterable[str] = ()
    ) -> None:
        self.module = module
        with collector_paused():
            self.facts = analyse_layouts(
                module, whole_program=whole_program, allocators=allocators, deallocators=deallocators
            )
            self.debug_types = DebugTypes(module, self.facts)
            aligned = {
                each: Reason(OVER_ALIGNED, self.facts.sites.get(each)) for each in self.debug_types.over_aligned()
            }
            self.facts.freeze_with_holders(module, aligned)
            self.reads = FieldReads(self.facts)
            self._formatter = Formatter(module, module_numbers=False)
            self._shown: dict[Any, str] = {}
            self._packed_sizes: dict[StructType, int] = {}
            layout = module.data_layout
            types = [each for each in module.types if layout.is_sized(each)]
            unnamed = {each: str(number) for number, each in enumerate(t for t in module.types if not t.name)}
            ordered = _members_first(types)
            self._records: dict[StructType, list[DINode]] = {}
            for record, struct in self.debug_types.structs.items():
                self._records.setdefault(struct, []).append(record)
            self._standard = standard_structs(reversed(ordered), self._records)
            described = {each: self._describe(each, each.name or unnamed[each]) for each in ordered}
            self.structs = [described[each] for each in types]

    def _describe(self, type: StructType, name: str) -> Struct:
        layout = self.module.data_layout
        names = self.debug_types.field_names(type)
        reasons = tuple(map(self.obstacle, self.facts.frozen.get(type, ())))
        records = self._records.get(type, [])
        fillers = _fillers(type, records[0]) if records else ()
        fields = []
        for number, (field, offset) in enumerate(zip(type.fields, layout.struct_layout(type).offsets)):
            size = packed = layout.size_of(field)
            element = innermost_element(field)
            if size and element in self._packed_sizes:
                packed = size // layout.size_of(element) * self._packed_sizes[element]
            align = 1 if type.packed else layout.align_of(field)
            if type in self.facts.unpacked or (element in self.facts.unpacked and not type.packed):
                align = self.facts.shapes.natural_align(field)
            fixed = number == 0 and type in self.facts.polymorphic
            dead = not reasons and (type, number) not in self.reads.readers
            fields.append(
                Field(number, names.get(number, ""), field, offset, size, align, packed, dead, number in fillers, fixed)
            )
        # Linking may have merged several of the source's types, of which one gave the struct its name.
        title = source_name(type).partition("<")[0].replace(" ", "::").rpartition("::")[2]
        own = sorted(records, key=lambda each: (name_of(each).partition("<")[0] != title, bool(name_of(each))))
        place = (file_of(own[0]), own[0]["line"]) if own else ("", 0)
        struct = Struct(name, type, layout.size_of(type), tuple(fields), reasons, type in self._standard, *place)
        if struct.safe:
            self._packed_sizes[type] = struct.packed_size
        return struct

    def obstacle(self, reason: Reason) -> Obstacle:
        message = f"{reason.cause}, by way of {reason.via}" if reason.via else reason.cause
        site = reason.site
        if isinstance(site, GlobalObject) and site.is_declaration:
            site = next((each for each in site.users if isinstance(each, Instruction)), site)
        if isinstance(site, Instruction) and site.function is not None:
            if site not in self._shown:
                text = self._formatter.value(site).strip().split("\n")[0].partition(", !")[0]
                self._shown[site] = text if len(text) <= _SHOWN_WIDTH else text[:_SHOWN_WIDTH] + "..."
            return Obstacle(message, site.function.name, self._shown[site], *_source_of(site))
        if site is None:
            return Obstacle(message)
        node: Any = site.get_metadata("dbg") if isinstance(site, GlobalObject) else None
        node = node.get("var", node) if hasattr(node, "get") else None
        file = node.get("file") if hasattr(node, "get") else None
        source = (file.get("filename", ""), node.get("line", 0)) if hasattr(file, "get") else ("", 0)  # type: ignore[union-attr]
        return Obstacle(message, "", f"@{site.name}", *source)


def _fillers(type: StructType, record: DINode) -> set[int]:
    """The fields of bytes that no member of the source lies in."""
    layout = type.module.data_layout.struct_layout(type)
    unused = {number for number, field in enumerate(type.fields) if innermost_element(field) is type.module.types.i8}
    for member in members_of(record) if unused else ():
        start = bits(member["offset"])
        if not has_flag(member, "Virtual"):
            last = start + max(bits(member["size"]) - 1, 0)
            unused -= {*range(bisect_left(layout.offsets, start // 8), bisect_right(layout.offsets, last // 8))}
            unused -= {layout.field_at(start // 8)}
    return unused


def _source_of(instruction: Any) -> tuple[str, int]:
    """An alloca or a phi has no line, and is given that of its first user."""
    places = [each.location for each in (instruction, *instruction.users) if isinstance(each, Instruction)]
    lines = [(place.filename, place.line) for place in places if place is not None and place.line]
    return (lines[0] if instruction.location and instruction.location.line else min(lines)) if lines else ("", 0)


def _members_first(types: list[StructType]) -> list[StructType]:
    ordered: dict[StructType, None] = {}
    pending = [(each, False) for each in reversed(types)]
    while pending:
        type, ready = pending.pop()
        if ready:
            ordered[type] = None
        elif type not in ordered:
            pending.append((type, True))
            pending += [(each, False) for each in map(innermost_element, type.fields) if isinstance(each, StructType)]
    return [each for each in ordered if not each.is_literal]
