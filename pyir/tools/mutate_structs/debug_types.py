"""Finds the debug-info type that describes each struct."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...analysis.escape import LEAF, LayoutFacts, Node
from ...analysis.source_types import ALIASES, ARRAY, POINTERS, TYPEDEF, members_of, tags, unalias
from ...ir import CallBase, DIExpression, DINode, MDNode, MetadataAsValue, Module, StructType, ValueAsMetadata
from ...limits import MAX_SOURCE_TYPE_DEPTH
from ...spec import dwarf

_RECORDS = tags("structure_type class_type")
_BASE = tags("inheritance")
_WRAPPERS = ARRAY | ALIASES
_DECLARATION = dwarf.DI_FLAGS.values["DIFlagFwdDecl"]
_DEREF = (dwarf.OPS.values["DW_OP_deref"],)
BIT_FIELD = dwarf.DI_FLAGS.values["DIFlagBitField"]


def _under(node: Any, wanted: frozenset[int]) -> DINode | None:
    plain = unalias(node, _WRAPPERS)
    return plain if plain is not None and plain.number("tag") in wanted else None


def record_under(node: Any) -> DINode | None:
    """The record that a type is, or is an array of."""
    return _under(node, _RECORDS)


def bits(field: Any) -> int:
    return field if isinstance(field, int) else 0


def variable_uses(module: Module) -> Iterator[tuple[Any, list[Any]]]:
    """Each debug record or `llvm.dbg.*` call, with its metadata operands."""
    for function in module.functions:
        for instruction in function.instructions:
            for record in instruction.debug_records if instruction.has_debug_records else ():
                yield record, record.operands
            if isinstance(instruction, CallBase) and instruction.operands[-1].name.startswith("llvm.dbg."):
                yield instruction, [each.metadata for each in instruction.args if isinstance(each, MetadataAsValue)]


class View(NamedTuple):
    """Debug info shows memory of some shape as a record, or as something else if that is None."""

    record: DINode | None
    shape: Any


class DebugTypes:
    """Names do not do: a record may have none or share one, and linking merges structs that have one body.

    So each variable's source type is followed through the memory that the analysis found behind it.
    `structs` maps each record that could be matched to its struct, and `rivals` each that could be one of several to
    those. `views` says what each variable and member shows, and `nodes` has all the debug info.
    """

    def __init__(self, module: Module, facts: LayoutFacts) -> None:
        self._layout = module.data_layout
        self._shapes = facts.shapes
        self._families = facts.families
        self.structs: dict[DINode, StructType] = {}
        self.rivals: dict[DINode, list[StructType]] = {}
        self.views: dict[DINode, dict[View, None]] = {}
        self.nodes: list[DINode] = []
        self._records: dict[StructType, DINode] = {}
        self._entered: set[tuple[DINode, Any]] = set()
        self._fitting: dict[tuple[DINode, Any], bool] = {}
        units: list[Any] = list(module.named_metadata.get("llvm.dbg.cu", ()))
        if not units:
            return
        roots = [*units, *[function.subprogram for function in module.functions]]
        memory: dict[Any, dict[Node, None]] = {}
        locations = list(_locations(module))
        located = {value for _, value, _, _ in locations}
        for pointers in facts.pointers:
            for value in located.intersection(pointers):
                memory.setdefault(value, {})[pointers[value].node.find()] = None
        for variable, value, is_address, root in locations:
            roots.append(root)
            type = variable.get("type")
            if not is_address and value is not None and value.type.kind == "pointer":
                pointer_type = _under(type, POINTERS)
                type = pointer_type and pointer_type["baseType"]
            for node in memory.get(value, ()):
                self._follow(variable, type, node.shape, node)
        self._collect(roots)
        self._match_by_name(module)
        if len(units) > 1:
            self._match_merged(module)

    def _follow(self, *start: Any) -> None:
        """A variable or member shows a source type in memory of some shape, whose node is known if it is used."""
        pending = [start]
        while pending:
            holder, type, shape, node = pending.pop()
            record = record_under(type)
            if type is None or shape is None or (record is not None and record.number("flags") & _DECLARATION):
                continue
            if shape in self._families:
                fitting = [each for each in self._families[shape] if record is not None and self._fits(record, each)]
                named = [each for each in fitting if _source_name(each) == record["name"].partition("<")[0]]  # type: ignore[index]
                if not (named or len(fitting) == 1):
                    continue
                shape = (named or fitting)[0]
            if holder is not None and (record is not None or shape is not LEAF):
                self.views.setdefault(holder, {})[View(record, shape)] = None
            # A pointer to a struct may be meant as one to its first member.
            while shape is not LEAF and shape.fields and not (record is not None and self._fits(record, shape)):
                shape, node = self._shapes.of(shape.fields[0]), _member(node, shape, 0)
            if record is None:
                pointer_type = _under(type, POINTERS)
                if pointer_type is not None and node is not None and node.content is not None:
                    target = node.content.node.find()
                    if self._is_new(pointer_type, (holder, target)):
                        pending.append((holder, pointer_type["baseType"], target.shape, target))
            elif self._fits(record, shape) and self._is_new(record, node or shape):
                self.structs.setdefault(record, shape)
                if shape not in self._records or record["name"] == _source_name(shape):
                    self._records[shape] = record
                for member, index in self._fields_of(record, shape):
                    field = self._shapes.of(shape.fields[index])
                    pending.append((member, member["baseType"], field, _member(node, shape, index)))

    def _is_new(self, type: DINode, place: Any) -> bool:
        known = (type, place) in self._entered
        self._entered.add((type, place))
        return not known

    def _fields_of(self, record: DINode, struct: StructType) -> Iterator[tuple[DINode, int]]:
        """Each member that takes room, with the field that holds it."""
        for member in members_of(record):
            index = self._layout.struct_layout(struct).field_at(bits(member["offset"]) // 8)
            if index is not None and not _is_empty(member):
                yield member, index

    def _collect(self, pending: list[Any]) -> None:
        seen = set()
        while pending:
            node = pending.pop()
            if isinstance(node, MDNode) and node not in seen:
                seen.add(node)
                if isinstance(node, DINode):
                    self.nodes.append(node)
                pending += [each for each in node.slots if isinstance(each, MDNode)]

    def _match_by_name(self, module: Module) -> None:
        named: dict[str, list[StructType]] = {}
        for struct in module.types:
            named.setdefault(_source_name(struct), []).append(struct)
        for wants_name in (True, False):
            for node in self.nodes:
                tag = node.number("tag")
                record = node.get("baseType") if tag in TYPEDEF else node
                if not isinstance(record, DINode) or record.number("tag") not in _RECORDS or record in self.structs:
                    continue
                name = (record["name"] or node["name"]).partition("<")[0] or ("" if wants_name else "anon")
                self._choose(record, [each for each in named.get(name, ()) if self._fits(record, each)])

    def _match_merged(self, module: Module) -> None:
        """A record that nothing shows, as when it is only cast to, may have had its struct merged into another."""
        by_offsets: dict[tuple[int, ...], list[StructType]] = {}
        for struct in module.types:
            if self._layout.is_sized(struct):
                by_offsets.setdefault(tuple(self._layout.struct_layout(struct).offsets), []).append(struct)
        shown = {view.record for views in self.views.values() for view in views}
        for record in self.nodes:
            if record.number("tag") in _RECORDS and record not in self.structs and record not in shown:
                offsets = tuple(dict.fromkeys(_storage_offset(each) // 8 for each in members_of(record)))
                self._choose(record, [each for each in by_offsets.get(offsets, ()) if self._fits(record, each)])

    def _choose(self, record: DINode, fitting: list[StructType]) -> None:
        if len(fitting) == 1:
            self._follow(None, record, self._shapes.of(fitting[0]), None)
        elif fitting:
            self.rivals[record] = fitting

    def _fits(self, record: DINode, struct: Any) -> bool:
        if (record, struct) not in self._fitting:
            self._fitting[record, struct] = self._has_layout(record, struct) and self._wraps_alike(record, struct)
        return self._fitting[record, struct]

    def _has_layout(self, record: DINode, struct: Any) -> bool:
        if not isinstance(struct, StructType) or struct.is_literal or not self._layout.is_sized(struct):
            return False
        layout = self._layout.struct_layout(struct)
        room = dict(zip(layout.offsets, layout.sizes))
        return record["size"] == 8 * layout.size and all(
            each.number("flags") & BIT_FIELD
            or _is_empty(each)
            or self._fills(each, room.get(bits(each["offset"]) // 8))
            for each in members_of(record)
        )

    def _fills(self, member: DINode, room: int | None) -> bool:
        """Whether a field of this size can be the member. That of a base class may lack the padding at its end."""
        base = record_under(member["baseType"]) if member.number("tag") in _BASE else None
        if base is not None:
            return room is not None and all(bits(each["offset"]) < 8 * room for each in members_of(base))
        return room is not None and bits(member["size"]) <= 8 * room

    def _wraps_alike(self, record: DINode, struct: Any) -> bool:
        """A struct that holds just one other has that one's size, and must not be taken for it."""
        for _ in range(MAX_SOURCE_TYPE_DEPTH):
            inner: Any = self._shapes.of(struct.fields[0]) if len(struct.fields) == 1 else LEAF
            if inner is LEAF or inner.is_literal:
                break
            held = [record_under(each["baseType"]) for each in members_of(record) if not _is_empty(each)]
            if not held:
                break
            if held[0] is None:
                return False
            record, struct = held[0], inner
        return True

    def field_names(self, struct: StructType) -> dict[int, str]:
        """By field number. Bit-fields that share one are listed together."""
        names: dict[int, str] = {}
        for member in members_of(self._records[struct]) if struct in self._records else ():
            index = self._layout.struct_layout(struct).field_at(bits(member["offset"]) // 8)
            if index is not None and member["name"]:
                names[index] = f"{names[index]}, {member['name']}" if index in names else member["name"]
        return names

    def over_aligned(self) -> Iterator[StructType]:
        """The structs whose source asks more alignment, of the whole or of a member, than the fields' types have."""
        align_of = self._layout.align_of
        for record, struct in self.structs.items():
            asked = [
                (each["align"], max(align_of(struct.fields[index]), _unit_size(record_under(each["baseType"]))))
                for each, index in self._fields_of(record, struct)
            ]
            asked.append((record["align"], max([_unit_size(record), *map(align_of, struct.fields)])))
            if any(bits(wanted) > 8 * natural for wanted, natural in asked):
                yield struct


def _unit_size(record: DINode | None) -> int:
    """Bit-fields align a record as their declared type does, though the field that holds them may be narrower."""
    members = [each for each in members_of(record) if each.number("flags") & BIT_FIELD] if record is not None else []
    units = [unalias(each["baseType"], ALIASES) for each in members]
    return max([bits(each["size"]) // 8 for each in units if each is not None], default=1)


def _locations(module: Module) -> Iterator[tuple[DINode, Any, bool, DINode]]:
    """Each source variable, a value that is all of it or None, whether that is its address, and the node to keep."""
    for variable in module.variables:
        for kind, node in variable.attachments:
            if kind == "dbg" and isinstance(node, DINode) and isinstance(described := node.get("var"), DINode):
                is_piece = getattr(node["expr"], "elements", None)
                yield described, None if is_piece else variable, True, node
    for holder, operands in variable_uses(module):
        if len(operands) > 2 and isinstance(operands[1], DINode):
            declares = (holder.callee.name if isinstance(holder, CallBase) else holder.kind).endswith(
                ("declare", "addr")
            )
            # A `dbg.assign` has a second location and expression, for the variable's address.
            for at, expression_at, is_address in ((0, 2, declares), (4, 5, True))[: 1 + (len(operands) > 5)]:
                location, expression = operands[at], operands[expression_at]
                steps = tuple(expression.numbers) if isinstance(expression, DIExpression) else None
                plain = isinstance(location, ValueAsMetadata) and (steps == () or (steps == _DEREF and not is_address))
                is_piece = at != 0 and getattr(operands[2], "elements", None)
                value = location.value if plain and not is_piece else None
                yield operands[1], value, is_address or steps == _DEREF, operands[1]


def _member(node: Node | None, struct: StructType, index: int) -> Node | None:
    member = node.members.get((struct, index)) if node is not None and node.members else None
    return member and member.find()


def _source_name(struct: StructType) -> str:
    return re.sub(r"^\w+\.|(\.base|\.\d+)+$", "", struct.name).partition("<")[0].rpartition("::")[2]


def _is_empty(member: DINode) -> bool:
    """Whether it is of a class with no data, which takes no field."""
    pending = [member]
    for each in pending:
        record = record_under(each["baseType"])
        if record is None or record.number("flags") & _DECLARATION or len(pending) > MAX_SOURCE_TYPE_DEPTH:
            return False
        pending += members_of(record)
    return True


def _storage_offset(member: DINode) -> int:
    """In bits. A bit-field's is that of the unit that it lies in."""
    storage = getattr(member["extraData"], "value", None) if member.number("flags") & BIT_FIELD else None
    return bits(getattr(storage, "value", member["offset"]))
