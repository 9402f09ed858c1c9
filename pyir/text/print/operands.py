"""How types, values, metadata and attributes are referred to. Each text is worked out once."""

from __future__ import annotations

import re
from functools import partial
from typing import Any

from ..._fast.textbuffer import Memo, TextBuffer, escape, quote_name
from ...errors import IRError
from ...ir import needs
from ...ir.allowance import Allowance
from ...ir.attributes import AttributeSet
from ...ir.constants import CompoundConstant, ConstantExpr, ConstantInt
from ...ir.display import STRUCT_NUMBERS
from ...ir.fields import reject
from ...ir.function import Function
from ...ir.globals import GlobalValue
from ...ir.metadata import (
    DIArgList,
    DIExpression,
    DILocation,
    DINode,
    MDNode,
    MDTuple,
    MetadataAsValue,
    ValueAsMetadata,
)
from ...ir.nesting import deep_subtypes
from ...ir.types import IntType, StructType, Type
from ...ir.values import LocalValue, Placeholder, Value
from ...limits import MAX_RECURSION, MAX_UNCOUNTED_LENGTH
from ...spec.debug_fields import STRING
from ...spec.features import ARGUMENT_LISTS, LISTED_EXPRESSIONS
from ...spec.keywords import fixed_metadata_kinds
from ...spec.opcodes import Opcode
from .attributes import format_attribute_set
from .constants import spell_constant, spell_shuffle_mask
from .dialect import Dialect
from .struct_order import StructOrder
from .types import spell_type

_GETELEMENTPTR = Opcode.GETELEMENTPTR
_MAX_RECURSION = MAX_RECURSION
_NEEDS_ESCAPE = rb"^[0-9]|[^-$._A-Za-z0-9]"


def metadata_name(name: str) -> str:
    """What follows the `!` of an attachment kind or of named metadata."""
    data = name.encode("utf-8", "surrogateescape")
    return re.sub(_NEEDS_ESCAPE, lambda found: b"\\%02X" % found[0][0], data).decode() or "<empty name> "


def _attachment_kind(kind: str) -> str:
    return f"!{metadata_name(kind)} "


def spell_global(symbol: Any) -> str:
    if symbol._name:
        return f"@{quote_name(symbol._name)}"
    number = symbol.module._global_numbers().get(symbol)
    return "<badref>" if number is None else f"@{number}"


def spell_local(value: Any) -> str:
    if value._name:
        return f"%{quote_name(value._name)}"
    function = value.function
    number = None if function is None else function._local_numbers().get(value)
    return "<badref>" if number is None else f"%{number}"


class OperandPrinter:
    """Metadata nodes and attribute groups are numbered as they are met, which in a whole module is LLVM's order.

    With `follows_nodes`, meeting a node also numbers all that it refers to.
    """

    def __init__(self, module: Any, dialect: Dialect, follows_nodes: bool, limit: int | None = None) -> None:
        self.spend = Allowance(module, limit).spend
        self.module = module
        self.dialect: Dialect = dialect
        self.follows_nodes = follows_nodes
        self.structs = StructOrder()
        self.nodes: list[Any] = []
        self.nodes_hold_structs = False  # Or may: then only a walk of the whole module orders them as LLVM does.
        self.groups: dict[frozenset[Any], str] = {}
        self.kind_order: dict[str, int] = {}
        for kind in (*fixed_metadata_kinds(dialect.release), *(() if module is None else module.metadata_kinds)):
            self.kind_order.setdefault(kind, len(self.kind_order))
        self.types = Memo(self.spell_type, self.spend)
        # Without types. Pruned between functions, to stay in the cache.
        self.values = Memo(Memo(self.spell_value), self.spend, "%", follows_nodes)
        self.masks = Memo(partial(spell_shuffle_mask, self), self.spend)
        self.references = Memo(self.spell_metadata, self.spend, "!", follows_nodes)
        self.references[None] = "null"
        self.kinds = Memo(_attachment_kind, self.spend)
        self.conventions = Memo(dialect.calling_convention)
        # This and the next take an AttributeSet's `_key`.
        self.attribute_texts = Memo(self.spell_attributes, self.spend)
        self.group_numbers = Memo(self.number_group)
        self._compounds: dict[Any, str] = {}
        self._attributes_by_value: dict[frozenset[Any], str] = {}
        self._child_positions: dict[Any, tuple[int, ...]] = {}
        self._unnamed_structs: dict[Any, str] = {}
        self._expressions: dict[tuple[int, ...], str] = {}

    def new_buffer(self) -> TextBuffer:
        return TextBuffer(self.types, self.values)

    def release(self) -> None:
        """Frees the bulk and the marks now: the memos make a cycle, which only the collector would free."""
        self.values.clear()
        self.references.clear()
        self._compounds.clear()
        self.nodes.clear()

    def counted(self, text: str) -> str:
        """Any string that many users may share, and that no memo holds, passes through here."""
        if len(text) > MAX_UNCOUNTED_LENGTH:
            self.spend(len(text))
        return text

    def type(self, type: Any) -> str:
        return self.types[type]

    def spell_type(self, type: Any) -> str:
        if not isinstance(type, Type):
            reject("a type", type)
        if type.module is not self.module and self.dialect.strict:
            raise IRError(f"the type {type} belongs to another module")
        if isinstance(type, StructType) and not type.is_literal:
            if type not in self.structs.placed:
                self.structs.unplaced[type] = None
            return f"%{quote_name(type._name)}" if type._name else self._unnamed_struct(type)
        for subtype in (*deep_subtypes(type, self.types.holds), *type.subtypes):
            if not self.types.holds(subtype):  # Innermost first, so that a level costs one frame.
                self.types.store(subtype, self.spell_type(subtype))
        return spell_type(self, type)

    def _unnamed_struct(self, struct: Any) -> str:
        if struct.module._is_half_read():  # For an error message: the module cannot be walked yet.
            return "%<unnamed>"
        kept = STRUCT_NUMBERS.get()
        numbers = self._unnamed_structs if kept is None else kept.setdefault(struct.module, {})
        if not numbers:
            order = StructOrder()
            order.visit_module(struct.module, self.kind_order)
            for each in order.placed:
                if not each._name:
                    numbers[each] = f"%{len(numbers)}"
        return numbers.setdefault(struct, f"%{len(numbers)}")

    def value(self, value: Any) -> str:
        """An operand without its type."""
        return self.values[value]

    def typed(self, value: Value) -> str:
        """An operand with its type."""
        return f"{self.types[value._type]} {self.values[value]}"

    def typed_list(self, values: Any) -> str:
        return ", ".join([self.typed(value) for value in values])

    def spell_value(self, value: Any) -> str:
        if isinstance(value, MetadataAsValue):
            if value.metadata is None:
                reject("a metadata argument", None)
            return self.references[value.metadata]
        if isinstance(value, (LocalValue, Placeholder)):
            return self._outside_local(value)
        return self._spell_constant(value, 0)

    def _spell_constant(self, value: Any, depth: int) -> str:
        if isinstance(value, GlobalValue):
            symbol = value
            if symbol._list is None or symbol._type.module is not self.module:
                self._note_stray(value)
            return "@" + quote_name(symbol._name) if symbol._name else spell_global(value)
        if type(value) is ConstantInt and type(value._type) is IntType and 1 < value._type.bits <= 64:
            return str(value.value)
        if not isinstance(value, CompoundConstant):
            return spell_constant(self, value)
        text = self._compounds.get(value)
        if text is None:
            compound = value
            if compound._depth + depth > _MAX_RECURSION:  # `_depth` alone may be out of date after an edit.
                from .deep_constants import spell_deep_constant

                text = self._compounds[value] = spell_deep_constant(self, value)
                return text
            for operand in value._operands:  # Innermost first, so that a level costs one frame.
                if isinstance(operand, CompoundConstant):
                    self._spell_constant(operand, depth + 1)
            text = self._plain_address(value) if type(value) is ConstantExpr else ""
            text = self._compounds[value] = text or spell_constant(self, value)
        return text

    def _note_stray(self, value: Any) -> None:
        """`str()` shows a value that is in no module, as LLVM does. A whole module must be one that can be read."""
        if self.dialect.strict:
            raise IRError(f"{value!r} is used, but is not in this function or module")

    def _plain_address(self, address: ConstantExpr) -> str:
        """A short cut for the one common expression. Empty for any other."""
        if address.opcode is not _GETELEMENTPTR or address.source_type is None or not address._operands:
            return ""
        if address.inrange is not None or address.predicate or address.indices or address.source_type.kind == "vector":
            return ""
        head = self.dialect.operation(address.opcode, address._flags)
        operands = self.typed_list(address._operands)
        return f"{head} ({self.types[address.source_type]}, {operands})"

    def _outside_local(self, value: Any) -> str:
        """A value that is not in the function being printed, if one is."""
        if value.function is None:
            self._note_stray(value)
        return spell_local(value)

    def name_locals(self, function: Function, names: Memo) -> None:
        """Enters the text of each argument, block and result."""
        function.materialize()
        void = function._type.module.types.void
        unnamed: list[Value] = []
        for value in function.args:
            if value._name:
                names.store(value, "%" + quote_name(value._name))
            else:
                unnamed.append(value)
        block = function._first
        while block is not None:
            if block._name:
                names.store(block, "%" + quote_name(block._name))
            else:
                unnamed.append(block)
            instruction = block._first
            while instruction is not None:
                if instruction._type is not void:
                    if instruction._name:
                        names.store(instruction, "%" + quote_name(instruction._name))
                    else:
                        unnamed.append(instruction)
                instruction = instruction._next
            block = block._next
        names.number_all(unnamed)

    def metadata(self, item: Any) -> str:
        """Any metadata operand."""
        return self.references[item]

    def listed(self, node: Any) -> str:
        """An operand of named metadata."""
        if isinstance(node, DIExpression) and not self.dialect.has(LISTED_EXPRESSIONS):
            self.nodes.append(node)
            return f"!{len(self.nodes) - 1}"
        return self.references[node]

    def spell_metadata(self, item: Any) -> str:
        if isinstance(item, DIExpression):
            elements = item._numbers
            text = self._expressions.get(elements)
            if text is None:
                from ...spec.dwarf import spell_expression

                text = self._expressions[elements] = f"!DIExpression({spell_expression(elements)})"
            return text
        if isinstance(item, DIArgList):
            self.dialect.require(ARGUMENT_LISTS)
            for each in item.args:
                if not isinstance(each, ValueAsMetadata):
                    reject("an argument of a DIArgList", each)
            return f"!DIArgList({', '.join([self.references[each] for each in item.args])})"
        if isinstance(item, MDNode):
            self._number(item)
            return self.references[item]
        if isinstance(item, ValueAsMetadata):
            return self.typed(item._operands[0])
        if not isinstance(item, str):
            reject("a metadata operand", item)
        return f'!"{escape(item)}"'

    def meet_location(self, item: Any) -> None:
        """A short cut for a location that is not yet in `references`; a look-up would number it too."""
        if type(item) is DILocation:
            self._number(item)

    def _number(self, root: Any) -> None:
        """Numbers the nodes under `root` in preorder."""
        references, nodes = self.references, self.nodes
        references.number(root, len(nodes))
        nodes.append(root)
        if not self.follows_nodes:
            return
        if isinstance(root, DILocation):
            location = root
            if references.has(location._scope) and references.has(location._inlined_at):
                return
        pending: list[Any] = []
        self._push_children(root, pending)
        while pending:
            item = pending.pop()
            if isinstance(item, MDNode):
                if not references.has(item) and not isinstance(item, (DIExpression, DIArgList)):
                    references.number(item, len(nodes))
                    nodes.append(item)
                    self._push_children(item, pending)
            elif isinstance(item, tuple):
                pending.extend(reversed(item))
            elif isinstance(item, ValueAsMetadata):
                wrapper = item
                value = wrapper._operands[0]
                if value._operands or value._type._depth > 1 or value._type.kind == "struct":
                    self.nodes_hold_structs |= not isinstance(value, GlobalValue)

    def _push_children(self, item: Any, pending: list[Any]) -> None:
        references = self.references
        if isinstance(item, DINode):
            node = item
            fields, row = node.fields, node.kind
            positions = self._child_positions.get(row)
            if positions is None:
                positions = tuple([at for at in row.operands[::-1] if row.fields[at].kind != STRING])
                self._child_positions[row] = positions
            for position in positions:
                child = fields[position]
                if child is not None and not (isinstance(child, MDNode) and references.has(child)):
                    pending.append(child)
        elif isinstance(item, DILocation):
            location = item
            if location._inlined_at is not None:
                pending.append(location._inlined_at)
            pending.append(location._scope)
        elif isinstance(item, MDTuple):
            members = item
            for child in reversed(members.operands):
                if not (isinstance(child, MDNode) and references.has(child)):
                    pending.append(child)
        else:
            pending += item.slots[::-1]

    def in_kind_order(self, pairs: Any) -> list[tuple[str, Any]]:
        """Sorts (kind, node) attachments."""
        order = self.kind_order
        ranked = [(order.setdefault(pair[0], len(order)), at, pair) for at, pair in enumerate(pairs)]
        ranked.sort()
        return [entry[2] for entry in ranked]

    def attachments(self, pairs: Any, separator: str) -> str:
        if not pairs:
            return ""
        parts = [f"{separator}{self.kinds[kind]}{self.references[node]}" for kind, node in self.in_kind_order(pairs)]
        return "".join(parts)

    def spell_attributes(self, pairs: frozenset[Any]) -> str:
        """A parameter's or result's attributes, each after a space."""
        text = self._attributes_by_value.get(pairs)
        if text is None:
            self.dialect.require(*needs.of_parameter(pairs))
            text = f" {format_attribute_set(pairs, self.dialect, self.type)}".rstrip()
            self._attributes_by_value[pairs] = text
        return text

    def number_group(self, pairs: frozenset[Any]) -> str:
        """` #N`, or nothing for an empty set."""
        return self.groups.setdefault(pairs, f" #{len(self.groups)}") if pairs else ""

    def attributes(self, attributes: AttributeSet) -> str:
        return self.attribute_texts[attributes._key]

    def group(self, attributes: AttributeSet) -> str:
        return self.group_numbers[attributes._key]
