"""Makes the types in debug info show the new layouts."""

from __future__ import annotations

from bisect import bisect_right
from typing import Any

from ...analysis.source_types import ARRAY, members_of
from ...ir import (
    ConstantInt,
    DINode,
    MDTuple,
    StructType,
    ValueAsMetadata,
    const_int,
    debug_node,
)
from ...limits import MAX_SOURCE_TYPE_DEPTH
from ...spec import dwarf
from .debug_types import BIT_FIELD, DebugTypes, View, bits, record_under
from .relayout import Relayout

_VARIANTS = dwarf.TAGS.values["DW_TAG_variant_part"]


def _type_field(holder: DINode) -> str:
    return "type" if "type" in holder else "baseType"


class RecordUpdate:
    def __init__(self, types: DebugTypes, relayout: Relayout) -> None:
        self._types = types
        self._relayout = relayout
        self.changed = {record: struct for record, struct in types.structs.items() if relayout.affects(struct)}
        # Variables and members whose memory stays as it was though their record changes, each with a copy of its type.
        self._unmoved: dict[DINode, Any] = {}
        self._copies: dict[DINode, DINode] = {}

    def run(self) -> None:
        unmoved = [each for each in self._types.views if self._shows_old_layout(each)]
        for node in self._types.nodes:
            if node not in self.changed:  # As in a union, or in a struct that is gone from the IR.
                unmoved += [each for each in members_of(node) if record_under(each["baseType"]) in self.changed]
        self._unmoved = {each: self._old_copy(each[_type_field(each)], 0) for each in unmoved}
        for holder, type in self._unmoved.items():
            holder[_type_field(holder)] = type
        for node in self._types.nodes:
            self._drop_untrue_members(node)
        for record, struct in self.changed.items():
            self._update_record(record, struct)
        for node in self._types.nodes:
            if node.number("tag") in ARRAY:
                self._rescale(node)

    def is_true(self, holder: Any) -> bool:
        """Whether a variable or member will still show the memory behind it as that is laid out."""
        return holder in self._unmoved or all(map(self._holds, self._types.views.get(holder, ())))

    def _holds(self, view: View) -> bool:
        if view.record in self.changed:
            return self.changed[view.record] is view.shape
        return not self._relayout.affects(view.shape)

    def _shows_old_layout(self, holder: DINode) -> bool:
        """As when clang gave a variable an anonymous type, and no code uses it as its struct."""
        views = self._types.views[holder]
        moved = any(self._relayout.affects(view.shape) for view in views)
        return not moved and not self.is_true(holder)

    def _old_copy(self, type: Any, depth: int) -> Any:
        """A type, with the changed records that it is or holds or points to left as they are now."""
        if not isinstance(type, DINode) or depth > MAX_SOURCE_TYPE_DEPTH:
            return None if isinstance(type, DINode) else type
        is_record = record_under(type) is type
        if (is_record and type not in self.changed) or "baseType" not in type:
            return type
        if type not in self._copies:
            copy = self._copies[type] = DINode(type.kind, list(type.fields), type.distinct or is_record)
            if is_record:
                members = [DINode(each.kind, list(each.fields)) for each in members_of(type)]
                for member in members:
                    member["scope"] = copy
                    if record_under(member["baseType"]) is not None:
                        member["baseType"] = self._old_copy(member["baseType"], depth + 1)
                copy["elements"], copy["identifier"] = MDTuple(members), debug_node(type.kind_name)["identifier"]
            else:
                copy["baseType"] = self._old_copy(type["baseType"], depth + 1)
        return self._copies[type]

    def _drop_untrue_members(self, node: DINode) -> None:
        """The debugger is better told nothing of a member than the wrong place for it."""
        members = members_of(node)
        is_known = node in self._types.structs
        if not is_known and any(map(self._relayout.affects, self._types.rivals.get(node, ()))):
            untrue = set(members)
        else:
            untrue = {each for each in members if not self.is_true(each)}
        if node in self.changed:  # The variants of a Rust enum lie anywhere in its fields.
            untrue.update(
                each for each in node["elements"] or () if isinstance(each, DINode) and each.number("tag") == _VARIANTS
            )
        if untrue:
            node["elements"] = MDTuple([each for each in node["elements"] if each not in untrue])

    def _rescale(self, node: DINode) -> None:
        """Corrects the size of a member or array that is made of changed structs."""
        struct = self.changed.get(record_under(node["baseType"]))  # type: ignore[arg-type]
        if struct is not None and (old := self._relayout.old_size(struct)):
            node["size"] = bits(node["size"]) // old * self._relayout.layout.size_of(struct)

    def _update_record(self, record: DINode, struct: StructType) -> None:
        relayout = self._relayout
        old, new = relayout.old_offsets(struct), relayout.layout.struct_layout(struct).offsets
        members, kept = members_of(record), []
        for member in members:
            index = bisect_right(old, bits(member["offset"]) // 8) - 1
            slot = relayout.slot(struct, index) if index >= 0 else -1
            if slot < 0:
                continue
            shift = 8 * (new[slot] - old[index])
            member["offset"] = bits(member["offset"]) + shift
            storage: Any = getattr(member["extraData"], "value", None)
            if member.number("flags") & BIT_FIELD and isinstance(storage, ConstantInt):
                type: Any = storage.type
                member["extraData"] = ValueAsMetadata(const_int(type, max(storage.value + shift, 0)))
            self._rescale(member)
            kept.append(member)
        record["size"] = 8 * relayout.layout.size_of(struct)
        if members:
            others = [each for each in record["elements"] if each not in members]
            record["elements"] = MDTuple([*sorted(kept, key=lambda member: bits(member["offset"])), *others])
