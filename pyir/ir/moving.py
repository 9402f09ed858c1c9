"""Moving IR into another module. It is several times cheaper than copying, and leaves the source of no further use."""

from __future__ import annotations

from typing import Any

from ..spec.debug_nodes import NODES
from ..spec.dwarf import DI_FLAGS
from .block import Block
from .constants import BlockAddress, ConstantData
from .control import CallBase
from .function import Argument, Function
from .globals import GlobalValue
from .instruction import Instruction
from .instructions import Alloca, GetElementPtr
from .metadata import DebugRecord, DIExpression, DILocation, DINode, MDNode, MDTuple, ValueAsMetadata
from .module import Module
from .remap import Remapper
from .types import Type
from .values import LocalValue, Value

_COMPOSITE = NODES["DICompositeType"]
_IDENTIFIER, _TAG, _FLAGS, _SCOPE = (_COMPOSITE.index[name] for name in ("identifier", "tag", "flags", "scope"))
_FORWARD = DI_FLAGS.values["DIFlagFwdDecl"]
_LOCAL_SCOPES = ("DISubprogram", "DILexicalBlock", "DILexicalBlockFile")


class MetadataPool:
    """The metadata of one target that a later source may repeat."""

    def __init__(self) -> None:
        self.by_content: dict[Any, Any] = {}
        self.by_identifier: dict[tuple[Any, Any], DINode] = {}
        self.members: set[MDNode] = set()

    def expect_replacement(self, old: GlobalValue, new: GlobalValue) -> None:
        """Nodes that mention either of the two count as equal from now on."""
        if old in self.by_content and old._type is new._type:
            self.by_content[new] = self.by_content.pop(old)


class Mover(Remapper):
    """A `Remapper` whose `define` takes a function's body and metadata away from `source` instead of copying them.

    Equal nodes that are not distinct become one, and so do the debug types that have one ODR identifier.
    """

    def __init__(self, source: Module, target: Module, pool: MetadataPool) -> None:
        Remapper.__init__(self, target)
        self.source = source
        self._pool = pool
        self._wrappers: dict[Value, Any] = {}
        self._emptied: list[Function] = []

    def may_mention(self, constant: Value) -> bool:
        """A hook: whether metadata may refer to this constant of the source. If not, it gets `null` instead."""
        return True

    def value(self, value: Value) -> Any:
        return value if isinstance(value, LocalValue) else Remapper.value(self, value)

    def _type_for(self, old: Type) -> Type:
        found: Type | None = self.types.get(old)
        new: Type = self.type(old) if found is None else found
        return new

    def _copy_body(self, function: Function, copy: Function) -> None:
        argument: Argument
        for argument in function.args:
            argument._function, argument._type = copy, self._type_for(argument._type)
        copy.args, copy._first, copy._last = function.args, function._first, function._last
        label = self.target.types.label
        block: Block | None = copy._first
        while block is not None:
            block._function, block._type = copy, label
            if block._stand_in is not None:
                block._stand_in._type = label
            if block._trailing is not None:
                self._move_records(block._trailing)
            instruction = block._first
            while instruction is not None:
                self._move_instruction(instruction)
                instruction = instruction._next
            block = block._next
        if not function._is_joined:
            copy._defer_joining()
        self._emptied.append(function)

    def _move_instruction(self, instruction: Instruction) -> None:
        instruction._type = self._type_for(instruction._type)
        for operand in instruction._operands:
            if not isinstance(operand, LocalValue):
                self._move_operands(instruction)
                break
        if isinstance(instruction, GetElementPtr):
            address = instruction
            address._source_type = self._type_for(address._source_type)
        elif isinstance(instruction, CallBase):
            call = instruction
            signature: Any = self._type_for(call.function_type)
            call.function_type, call._attributes = signature, self.attributes(call._attributes)
        elif isinstance(instruction, Alloca):
            slot = instruction
            slot._allocated_type = self._type_for(slot._allocated_type)
        if instruction._location is not None:
            instruction._location = self._location(instruction._location)
        if instruction._metadata is not None:  # Others may share the dict, but mapping it again does no harm.
            for kind, node in instruction._metadata.items():
                instruction._metadata[kind] = self._operand(node)
        if instruction._records is not None:
            self._move_records(instruction._records)

    def _move_operands(self, instruction: Instruction) -> None:
        operands = list(instruction._operands)
        for index in range(len(operands)):
            if not isinstance(operands[index], LocalValue):
                new = self.values.get(operands[index])
                if new is None:
                    new = self.value(operands[index])
                operands[index] = new
                if instruction._is_joined:
                    new._add_user(instruction)
        instruction._operands = tuple(operands)

    def _move_records(self, records: list[DebugRecord]) -> None:
        for record in records:
            record.location = self._location(record.location)
            self._move_slots(record.operands)

    def _location(self, node: Any) -> Any:
        """Most nodes are locations, so the usual one is kept out of `nodes`. Mapping its scope again does no harm."""
        if isinstance(node, DILocation):
            location = node
            if location._inlined_at is None and isinstance(location._scope, DINode):
                location._scope = self._node(location._scope)
                return location
        return self._operand(node)

    def metadata(self, metadata: Any) -> Any:
        return self._operand(metadata)

    def _operand(self, item: Any) -> Any:
        if isinstance(item, MDNode):
            return self._node(item)
        if isinstance(item, ValueAsMetadata):
            return self._wrapper(item)
        if isinstance(item, (tuple, list)):
            return tuple([self._operand(each) for each in item])
        return item

    def _move_slots(self, slots: list[Any]) -> None:
        for index in range(len(slots)):
            slots[index] = self._operand(slots[index])

    def _wrapper(self, wrapper: ValueAsMetadata) -> Any:
        value = wrapper._operands[0]
        if isinstance(value, LocalValue) or value._type.module is self.target:
            return wrapper
        found = self._wrappers.get(value)
        if found is None and self.may_mention(value):
            new = self.value(value)
            key = (new._type, new.data) if isinstance(new, ConstantData) else new
            found = self._pool.by_content.get(key)
            if found is None:
                found = self._pool.by_content[key] = ValueAsMetadata(new)
            self._wrappers[value] = found
        return found

    def _node(self, root: MDNode) -> Any:
        """Settles the nodes that go by their content, innermost first. The rest wait in `_unfilled`."""
        nodes = self.nodes
        found = nodes.get(root)
        if found is not None:
            return found
        stack: list[Any] = [root]
        while stack:
            node = stack.pop()
            if node is None:  # The mark that all of a node's operands are settled.
                self._merge_by_content(stack.pop())
            elif node not in nodes:
                nodes[node] = node
                if self._merge_by_identifier(node):
                    continue
                if node.distinct or isinstance(node, DILocation):
                    self._unfilled.append(node)
                    continue
                stack.append(node)
                stack.append(None)
                for slot in node.slots:
                    if isinstance(slot, MDNode):
                        stack.append(slot)
                    elif isinstance(slot, (tuple, list)):
                        stack.extend([each for each in slot if isinstance(each, MDNode)])
        return nodes[root]

    def _merge_by_content(self, node: MDNode) -> None:
        """A node that leads to a distinct one, or is in a cycle, has no equal in another module."""
        slots, members = node.slots, self._pool.members
        self._move_slots(slots)
        for slot in slots:
            if isinstance(slot, MDNode) and slot not in members:
                return
        key: tuple[Any, ...]
        if isinstance(node, DINode):
            key = (node.kind, *slots)
        elif isinstance(node, MDTuple):
            key = (MDTuple, *slots)
        elif isinstance(node, DIExpression):
            key = (DIExpression, *node.numbers)
        else:
            return
        self._replace(node, self._pool.by_content.setdefault(key, node))

    def _merge_by_identifier(self, node: Any) -> bool:
        """The first definition of a type stands for all. One within a function stays with that function."""
        if not isinstance(node, DINode) or node.kind is not _COMPOSITE:
            return False
        fields = node.fields
        scope = fields[_SCOPE]
        if not fields[_IDENTIFIER] or (isinstance(scope, DINode) and scope.kind.name in _LOCAL_SCOPES):
            return False
        kept = self._pool.by_identifier.setdefault((fields[_IDENTIFIER], fields[_TAG]), node)
        if kept is node or (kept.fields[_FLAGS] & _FORWARD and not fields[_FLAGS] & _FORWARD):
            kept.fields, kept.distinct = fields, True
            self._unfilled.append(kept)
        self._replace(node, kept)
        return True

    def _replace(self, node: MDNode, kept: MDNode) -> None:
        self.nodes[node] = self.nodes[kept] = kept
        self._pool.members.add(kept)

    def finish(self) -> None:
        """Also cuts what still joins the moved bodies to the source."""
        self.fill_metadata()
        for function in self._emptied:
            for user in function.constant_users:
                if isinstance(user, BlockAddress):
                    user._unlink()
        self.source._loader = None


def move_to_end(symbol: GlobalValue) -> None:
    """Makes it the last of its kind in its module."""
    symbols = symbol._list
    del symbols._members[symbol]
    symbols._append(symbol)
