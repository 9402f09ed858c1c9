"""Finds the debug-info type that describes each struct."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ...analysis.escape import element_of
from ...ir import (
    Alloca,
    CallBase,
    DINode,
    GetElementPtr,
    Load,
    MDNode,
    MDTuple,
    MetadataAsValue,
    Module,
    StructType,
    ValueAsMetadata,
)
from ...limits import MAX_SOURCE_TYPE_DEPTH
from ...spec import dwarf


def _tags(names: str) -> frozenset[int]:
    return frozenset(dwarf.TAGS.values[f"DW_TAG_{name}"] for name in names.split())


_RECORDS = _tags("structure_type class_type")
_MEMBERS = _tags("member inheritance")
_TYPEDEF = _tags("typedef")
_POINTERS = _tags("pointer_type reference_type rvalue_reference_type")
ARRAY = _tags("array_type")
_WRAPPERS = ARRAY | _tags("typedef const_type volatile_type restrict_type atomic_type")
_STATIC = dwarf.DI_FLAGS.values["DIFlagStaticMember"]
BIT_FIELD = dwarf.DI_FLAGS.values["DIFlagBitField"]


def _under(node: Any, tags: frozenset[int]) -> DINode | None:
    for _ in range(MAX_SOURCE_TYPE_DEPTH):
        if not isinstance(node, DINode) or node.get("tag") not in _WRAPPERS:
            break
        node = node.get("baseType")
    return node if isinstance(node, DINode) and node.get("tag") in tags else None


def record_under(node: Any) -> DINode | None:
    """The record that a type is, or is an array of."""
    return _under(node, _RECORDS)


def members_of(record: DINode) -> list[DINode]:
    elements = record.get("elements")
    return [
        each
        for each in (elements if isinstance(elements, MDTuple) else ())
        if isinstance(each, DINode) and each.get("tag") in _MEMBERS and not each["flags"] & _STATIC
    ]


def bits(field: Any) -> int:
    return field if isinstance(field, int) else 0


def variable_uses(module: Module) -> Iterator[tuple[Any, list[Any]]]:
    """Each debug record or `llvm.dbg.*` call, with its metadata operands."""
    for function in module.functions:
        for instruction in function._instructions():
            for record in instruction._records or ():
                yield record, record.operands
            if isinstance(instruction, CallBase) and instruction._operands[-1]._name.startswith("llvm.dbg."):
                yield instruction, [each.metadata for each in instruction.args if isinstance(each, MetadataAsValue)]


class DebugTypes:
    """`structs` maps each record that could be matched to its struct, and `nodes` has all the debug info."""

    def __init__(self, module: Module) -> None:
        self._layout = module.data_layout
        self.structs: dict[DINode, StructType] = {}
        self._records: dict[StructType, DINode] = {}
        self._member_types: dict[DINode, dict[int, Any]] = {}
        self.nodes: list[DINode] = []
        roots: list[Any] = list(module.named_metadata.get("llvm.dbg.cu", ()))
        if not roots:
            return
        # The source type of each value, and of what each variable's address holds.
        values: dict[Any, Any] = {}
        places: dict[Any, Any] = {}
        roots += [function.subprogram for function in module.functions]
        for variable in module.variables:
            for kind, node in variable.metadata:
                described = node.get("var") if kind == "dbg" and isinstance(node, DINode) else None
                if isinstance(described, DINode):
                    roots.append(node)
                    places[variable] = described.get("type")
                    self._match(record_under(described.get("type")), element_of(variable.value_type))
        for _, operands in variable_uses(module):
            if len(operands) > 1 and isinstance(operands[1], DINode):
                roots.append(operands[1])
                value = operands[0].value if isinstance(operands[0], ValueAsMetadata) else None
                (places if isinstance(value, Alloca) else values)[value] = operands[1].get("type")
                if isinstance(value, Alloca):
                    self._match(record_under(operands[1].get("type")), element_of(value.allocated_type))
        self._collect(roots)
        self._match_by_name(module)
        self._match_by_pointers(module, values, places)

    def _match_by_pointers(self, module: Module, values: dict[Any, Any], places: dict[Any, Any]) -> None:
        """A name is not enough: a record may have none, or share it, and linking merges structs with one body."""
        for function in module.functions:
            for each in function._instructions():
                if isinstance(each, Load) and each._operands[0] in places:
                    values.setdefault(each, places[each._operands[0]])
                elif isinstance(each, GetElementPtr):
                    base = each._operands[0]
                    pointer = _under(values.get(base), _POINTERS)
                    held = places.get(base) if pointer is None else pointer["baseType"]
                    if held is not None:
                        places[each] = self._type_reached(each, held)

    def _type_reached(self, gep: Any, held: Any) -> Any:
        struct, record = gep.source_type, record_under(held)
        if not isinstance(struct, StructType) or len(gep._operands) < 3:
            return held
        self._match(record, struct)
        if record is None or self.structs.get(record) is not struct or len(gep._operands) > 3:
            return None
        if record not in self._member_types:
            self._member_types[record] = {bits(each["offset"]): each["baseType"] for each in members_of(record)}
        number = getattr(gep._operands[2], "value", 0)
        return self._member_types[record].get(8 * self._layout.struct_layout(struct).offsets[number])

    def _collect(self, pending: list[Any]) -> None:
        seen = set()
        while pending:
            node = pending.pop()
            if isinstance(node, MDNode) and node not in seen:
                seen.add(node)
                if isinstance(node, DINode):
                    self.nodes.append(node)
                pending += [each for each in node._slots() if isinstance(each, MDNode)]

    def _match_by_name(self, module: Module) -> None:
        named: dict[str, list[StructType]] = {}
        for struct in module.types:
            name = re.sub(r"^\w+\.|(\.base|\.\d+)+$", "", struct.name).rpartition("::")[2]
            named.setdefault(name, []).append(struct)
        for wants_name in (True, False):
            for node in self.nodes:
                tag = node.get("tag")
                record = node.get("baseType") if tag in _TYPEDEF else node
                if not isinstance(record, DINode) or record.get("tag") not in _RECORDS or record in self.structs:
                    continue
                name = (record["name"] or node["name"]).partition("<")[0] or ("" if wants_name else "anon")
                fitting = [each for each in named.get(name, ()) if self._fits(record, each)]
                if len(fitting) == 1:
                    self._match(record, fitting[0])

    def _fits(self, record: DINode, struct: Any) -> bool:
        if not isinstance(struct, StructType) or not self._layout.is_sized(struct):
            return False
        layout = self._layout.struct_layout(struct)
        return record["size"] == 8 * layout.size and all(
            each["flags"] & BIT_FIELD or bits(each["offset"]) // 8 in layout.offsets for each in members_of(record)
        )

    def _match(self, outermost: DINode | None, type: Any) -> None:
        pending = [(outermost, type)]
        while pending:
            record, struct = pending.pop()
            if record is None or record in self.structs or not self._fits(record, struct) or struct.is_literal:
                continue
            self.structs[record] = struct
            self._records.setdefault(struct, record)
            for member in members_of(record):
                index = self._layout.struct_layout(struct).field_at(bits(member["offset"]) // 8)
                if index is not None:
                    pending.append((record_under(member["baseType"]), element_of(struct.fields[index])))

    def field_names(self, struct: StructType) -> dict[int, str]:
        """By field number. Bit-fields that share one are listed together."""
        names: dict[int, str] = {}
        for member in members_of(self._records[struct]) if struct in self._records else ():
            index = self._layout.struct_layout(struct).field_at(bits(member["offset"]) // 8)
            if index is not None and member["name"]:
                names[index] = f"{names[index]}, {member['name']}" if index in names else member["name"]
        return names
