"""Copying IR while replacing its values, types and metadata, within a module or into another."""

from __future__ import annotations

from typing import Any, TypeVar

from ..errors import IRError
from .attributes import AttributeList, AttributeSet
from .block import Block, new_block
from .constants import (
    CompoundConstant,
    ConstantData,
    ConstantExpr,
    ConstantFloat,
    ConstantInt,
    ConstantZero,
    InlineAsm,
    Poison,
    Undef,
    const_float_bits,
    const_int,
    poison,
    undef,
    zero,
)
from .function import Function
from .globals import Comdat, GlobalObject, GlobalValue, Variable
from .instruction import Instruction, own_fields
from .metadata import (
    DebugRecord,
    DIArgList,
    DIExpression,
    DILocation,
    DINode,
    MDNode,
    MDTuple,
    MetadataAsValue,
    ValueAsMetadata,
)
from .module import Module
from .nesting import deep_subtypes, inner_constants
from .types import (
    ArrayType,
    ByteType,
    FloatType,
    FunctionType,
    IntType,
    PointerType,
    StructType,
    TargetType,
    Type,
    VectorType,
)
from .values import LocalValue, Placeholder, Value, new_placeholder, settle

_G = TypeVar("_G", bound=GlobalValue)
_SYMBOL_FIELDS = ("linkage", "visibility", "dll_storage", "thread_local", "unnamed_addr", "dso_local", "partition")
_VARIABLE_FIELDS = ("is_constant", "externally_initialized", "code_model", "sanitizers")


class Remapper:
    """Maps IR into `target`. Seed `values`, `types` and `nodes`, or override a hook, and call `finish` at the end.

    The hooks are `type_of`, `shares` and the `new_` methods. Nothing recurses on a depth that has no limit.
    """

    def __init__(self, target: Module) -> None:
        self.target = target
        self.values: dict[Value, Value] = {}
        self.types: dict[Type, Type] = {}
        self.nodes: dict[MDNode, MDNode] = {}
        self._attribute_lists: dict[AttributeList, AttributeList] = {}
        self._bodiless: list[tuple[StructType, StructType]] = []
        self._filling_structs = False
        self._unfilled: list[Any] = []
        self._forward: dict[Value, Placeholder] = {}
        self._fields: dict[Any, tuple[str, ...]] = {}

    def type(self, type: Type) -> Any:
        """The target's counterpart of a type, which is made once and then remembered in `types`."""
        found = self.types.get(type)
        if found is None:
            found = self.types[type] = self._new_type(type)
            if self._bodiless and not self._filling_structs:
                self._filling_structs = True
                while self._bodiless:
                    old, new = self._bodiless.pop()
                    new.set_body(self.new_fields(old), old.packed)
                self._filling_structs = False
        return found

    def _new_type(self, type: Type) -> Type:
        table = self.target.types
        if isinstance(type, IntType):
            return table.int(type.bits)
        if isinstance(type, ByteType):
            return table.byte(type.bits)
        if isinstance(type, PointerType) and (type.pointee is None or not self.target.typed_pointers):
            return table.pointer(None, type.address_space)
        if isinstance(type, StructType) and not type.is_literal:
            return self.new_struct(type)
        # A struct that leads back here is filled in once the outermost type is recorded.
        filling, self._filling_structs = self._filling_structs, True
        for each in deep_subtypes(type, self.types.__contains__):
            self.type(each)
        inner = [self.type(each) for each in type.subtypes]
        self._filling_structs = filling
        if isinstance(type, PointerType):
            return table.pointer(inner[0], type.address_space)
        if isinstance(type, ArrayType):
            return table.array(inner[0], type.count)
        if isinstance(type, VectorType):
            return table.vector(inner[0], type.count, type.scalable)
        if isinstance(type, StructType):
            return table.struct(inner, type.packed)
        if isinstance(type, FunctionType):
            return table.function(inner[0], inner[1:], type.vararg)
        if isinstance(type, TargetType):
            return table.target(type.name, inner, type.ints)
        return table.by_keyword[type.kind]

    def new_struct(self, struct: StructType) -> Type:
        """The counterpart of an identified struct: itself within a module, and otherwise a copy."""
        if struct.module is self.target:
            return struct
        copy = self.target.types.named_struct(struct.name)
        if not struct.is_opaque:
            self._bodiless.append((struct, copy))
        return copy

    def new_fields(self, struct: StructType) -> list[Type]:
        """A hook that gives the fields of a struct's counterpart. By default it maps each field's type."""
        return [self.type(field) for field in struct.fields]

    def type_of(self, value: Value) -> Any:
        """The type of the copy of an argument, block or instruction; for a global, its `value_type`."""
        return self.type(value.value_type if isinstance(value, GlobalValue) else value._type)

    def attribute_set(self, attributes: AttributeSet) -> AttributeSet:
        """The same attributes, with any types in them mapped."""
        if not attributes:
            return attributes
        return AttributeSet.from_stored([(name, self._attribute_value(value)) for name, value in attributes.stored])

    def _attribute_value(self, value: Any) -> Any:
        if isinstance(value, tuple) and value and isinstance(value[0], Type):
            return (self.type(value[0]), *value[1:])
        return self.type(value) if isinstance(value, Type) else value

    def attributes(self, attributes: AttributeList) -> AttributeList:
        """The same attribute list, with any types in it mapped."""
        found = self._attribute_lists.get(attributes)
        if found is None:
            sets = [self.attribute_set(each) for each in (attributes.function, attributes.result, *attributes.params)]
            found = self._attribute_lists[attributes] = AttributeList(sets[0], sets[1], sets[2:])
        return found

    def value(self, value: Value) -> Any:
        """The counterpart of a value. A local one that is not copied yet gets a placeholder until `finish`."""
        found = self.values.get(value)
        if found is not None:
            return found
        if isinstance(value, LocalValue):
            if value not in self._forward:
                self._forward[value] = new_placeholder(self.type_of(value), "")
            return self._forward[value]
        if isinstance(value, CompoundConstant):
            for inner in inner_constants(value, self.values.__contains__):
                self.value(inner)
        found = self.values[value] = self.new_constant(value)
        return found

    def new_constant(self, value: Value) -> Value:
        """A hook that makes the counterpart of a constant. It passes a global on to `new_global`."""
        if isinstance(value, GlobalValue):
            return self.new_global(value)
        type = self.type(value.type)
        if isinstance(value, ConstantInt):
            return const_int(type, value.value)
        if isinstance(value, ConstantFloat) and isinstance(type, FloatType):
            return const_float_bits(type, value.bits)
        if isinstance(value, (ConstantZero, Undef, Poison)):
            return (
                zero(type) if isinstance(value, ConstantZero) else (undef if isinstance(value, Undef) else poison)(type)
            )
        if isinstance(value, ConstantData):
            return ConstantData(type, value.data)
        if isinstance(value, MetadataAsValue):
            return MetadataAsValue(type, self.metadata(value.metadata))
        if isinstance(value, InlineAsm):
            traits = (value.side_effects, value.align_stack, value.intel, value.unwinds)
            return InlineAsm(self.type(value.function_type), value.text, value.constraints, *traits)
        if not isinstance(value, CompoundConstant):
            raise IRError(f"cannot copy {value!r}")
        operands = tuple([self.value(operand) for operand in value.operands])
        source_type = getattr(value, "source_type", None)
        new_source_type = source_type and self.type(source_type)
        if type is value.type and operands == value.operands and new_source_type is source_type:
            return value
        if isinstance(value, ConstantExpr):
            details = (value._flags, new_source_type, value.inrange, value.predicate, value.indices)
            return ConstantExpr(value.opcode, type, operands, *details)
        return value.__class__(type, operands)

    def new_global(self, symbol: GlobalValue) -> Value:
        """The counterpart of a global that `values` lacks."""
        if symbol.module is not self.target:
            raise IRError(f"{symbol!r} has no counterpart in the other module")
        return symbol

    def shares(self, node: MDNode) -> bool:
        """Whether the copy can refer to this very node."""
        return False

    def metadata(self, metadata: Any) -> Any:
        """The counterpart of a metadata operand. A new node's own operands are mapped by `finish`."""
        if isinstance(metadata, ValueAsMetadata):
            return ValueAsMetadata(self.value(metadata.value))
        if isinstance(metadata, tuple):
            return tuple([self.metadata(each) for each in metadata])
        if not isinstance(metadata, MDNode):
            return metadata
        found = self.nodes.get(metadata)
        if found is None:
            found = self.nodes[metadata] = metadata if self.shares(metadata) else _shallow_copy(metadata)
            if found is not metadata:
                self._unfilled.append(found)
        return found

    def instruction(self, instruction: Instruction) -> Instruction:
        """A copy in no block, with its name, metadata and debug records."""
        kind: Any = instruction.__class__
        type, operands = self.type_of(instruction), tuple([self.value(each) for each in instruction._operands])
        copy: Instruction = kind.__new__(kind)
        copy._setup(instruction.opcode, type, operands, instruction._flags)
        copy._name = instruction._name
        if instruction._location is not None:
            copy._location = self.metadata(instruction._location)
        if instruction._metadata:
            copy._metadata = {name: self.metadata(node) for name, node in instruction._metadata.items()}
        if instruction._records:
            copy._records = [self.record(record) for record in instruction._records]
        fields = self._fields.get(kind)
        if fields is None:
            fields = self._fields[kind] = own_fields(kind)
        for field in fields:
            held = getattr(instruction, field)
            if isinstance(held, Type):
                held = self.type(held)
            elif isinstance(held, AttributeList):
                held = self.attributes(held)
            elif isinstance(held, list):  # The blocks of a phi.
                held = [self.values.get(block, block) for block in held]
            setattr(copy, field, held)
        self.values[instruction] = copy
        return copy

    def record(self, record: DebugRecord) -> DebugRecord:
        """A copy of a debug record, with its operands and location mapped."""
        operands = [self.metadata(each) for each in record.operands]
        return DebugRecord(record.kind, operands, self.metadata(record.location))

    def declare(self, symbol: _G, name: str | None = None) -> _G:
        """Adds to the target a global with the properties of `symbol`, but nothing that refers to other values."""
        name = symbol.name if name is None else name
        copy: Any = symbol.__class__(self.type_of(symbol), name, symbol.address_space)
        for field in _SYMBOL_FIELDS + (_VARIABLE_FIELDS if isinstance(symbol, Variable) else ()):
            setattr(copy, field, getattr(symbol, field))
        if isinstance(symbol, GlobalObject):
            copy.section, copy.align = symbol.section, symbol.align
        if isinstance(symbol, Variable):
            copy.attributes = self.attribute_set(symbol.attributes)
        elif isinstance(symbol, Function):
            copy.attributes = self.attributes(symbol.attributes)
            copy.calling_convention, copy.gc = symbol.calling_convention, symbol.gc
            copy.preferred_align = symbol.preferred_align
        added: _G = self.target.add(copy)
        return added

    def define(self, symbol: GlobalValue, copy: Any) -> None:
        """Gives a global made by `declare` the rest: its comdat, metadata, operands and body."""
        if isinstance(symbol, GlobalObject):
            copy.comdat = symbol.comdat and self.comdat(symbol.comdat)
            self.attach(symbol, copy)
        if isinstance(symbol, Function):
            copy._roles = symbol._roles
            self._copy_body(symbol, copy)
        self.define_operands(symbol, copy)

    def attach(self, symbol: GlobalValue, copy: Any) -> None:
        """The part of `define` that gives the copy its metadata."""
        if isinstance(symbol, GlobalObject):
            copy._metadata = [(kind, self.metadata(node)) for kind, node in symbol.attachments]

    def define_operands(self, symbol: GlobalValue, copy: Any) -> None:
        """The part of `define` that gives the copy its initialiser, aliasee or the like."""
        copy._link(tuple([self.value(each) for each in symbol.operands]))

    def comdat(self, comdat: Comdat) -> Comdat:
        """The target's comdat of the same name, which is added if it is missing."""
        return self.target.comdats.get(comdat.name) or self.target.add_comdat(comdat.name, comdat.kind)

    def _copy_body(self, function: Function, copy: Function) -> None:
        for argument, new in zip(function.args, copy.args):
            new._name = argument.name
            self.values[argument] = new
        blocks, label = list(function.blocks), self.target.types.label
        for block in blocks:
            self.values[block] = new_block(label, block._name)
        for block in blocks:
            twin: Any = self.values[block]
            copy._insert_block(twin, None)
            for instruction in block._members():
                twin._append(self.instruction(instruction))
        for block in blocks:
            self._keep_user_order(block, self.values[block])

    def _keep_user_order(self, block: Block, twin: Value) -> None:
        """The order of a block's users shows in its `; preds` comment."""
        if isinstance(twin._users, list):
            users = [self.values.get(user) for user in block._user_list()]
            if users != twin._users:
                rank = {user: position for position, user in enumerate(users)}
                for user in twin._users:
                    rank.setdefault(user, len(users))
                twin._users.sort(key=rank.__getitem__)

    def fill_metadata(self) -> None:
        """Maps the operands of the nodes copied so far, which may call `new_global`."""
        while self._unfilled:
            node = self._unfilled.pop()
            if isinstance(node, DILocation):
                node._scope, node._inlined_at = self.metadata(node._scope), self.metadata(node._inlined_at)
            else:
                slots = node.slots
                slots[:] = [self.metadata(each) for each in slots]

    def finish(self) -> None:
        """Fills in the copied metadata, and settles references to values that were copied after their users."""
        self.fill_metadata()
        for value, placeholder in self._forward.items():
            placeholder.target = self.values.get(value, value)
            if placeholder.target.module is not self.target:
                raise IRError(f"{value!r} is used but was not copied")
        settle(self._forward.values())
        self._forward.clear()


def _shallow_copy(node: MDNode) -> MDNode:
    if isinstance(node, DINode):
        return DINode(node.kind, list(node.fields), node.distinct)
    if isinstance(node, DILocation):
        place = (node._line, node._column, node._scope, node._inlined_at)
        return DILocation(*place, node.implicit, node.atom_group, node.atom_rank, node.distinct)
    if isinstance(node, DIExpression):
        return DIExpression(node.numbers, node.distinct)
    if isinstance(node, DIArgList):
        return DIArgList(node.args)
    assert isinstance(node, MDTuple)
    return MDTuple(list(node.operands), node.distinct)
