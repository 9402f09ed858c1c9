"""To typed pointers: each value is copied with its chosen type, then casts make the uses agree."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...ir import (
    Constant,
    ConstantAggregate,
    ConstantExpr,
    ConstantSplat,
    FunctionType,
    InlineAsm,
    Module,
    Opcode,
    StructType,
)
from ...ir.cloning import clone_module
from ...ir.control import CallBase
from ...ir.function import Argument, Function
from ...ir.globals import GlobalValue, Variable
from ...ir.instruction import Instruction
from ...ir.instructions import Alloca, ExtractValue, GetElementPtr, Load, Phi
from ...ir.remap import Remapper
from ...ir.rules import gep_element_type, gep_type, member_type
from ...ir.types import PointerType, Type
from ...ir.values import Value
from .opaque_pointers import remangle_intrinsics, remangled
from .pointee_choice import InferredChoice, PointeeChoice, required_pointee, with_pointees
from .pointee_flow import flow_from
from .pointer_casts import Caster, cast_aggregate, cast_constant, mend_global, pointing_to
from .signatures import can_share, given_types

_CONSTRUCTOR_LISTS = ("llvm.global_ctors", "llvm.global_dtors")
_NEVER_POINTERS = ("integer", "void")
_FREE_TO_CHOOSE = ("load", "phi", "select", "inttoptr", "bitcast", "addrspacecast", "freeze", "va_arg")


def with_typed_pointers(module: Module, signatures: Mapping[str, GlobalValue] | None = None) -> Module:
    """A global that has a namesake in `signatures` gets its type. Pointers that are typed change only to suit those."""
    typer = _Typer(module, given_types(module, signatures or {}))
    copy = clone_module(module, typer)
    for function in module.functions:
        if function.is_intrinsic and function.is_declaration:
            _specialise(function, typer.value(function))
    for symbol in copy.globals:
        mend_global(symbol)
    for function in copy.functions:
        Caster(function).mend()
    remangle_intrinsics(module, copy)
    return copy


def _specialise(opaque: Function, typed: Function) -> None:
    """An intrinsic cannot be called through a cast, so it gets a declaration for each `elementtype` of its calls."""
    module = typed.module
    for call in typed.users:
        if isinstance(call, CallBase) and call.callee is typed and call.function_type is not typed.value_type:
            twin = Function(call.function_type, "", typed.address_space)
            twin.name, twin.attributes = remangled(opaque, twin), typed.attributes
            call.set_operand(-1, module.get(twin.name) or module.add(twin), any_type=True)


def _meets_catchswitch(phi: Phi) -> bool:
    """The block of a `catchswitch` has no room for a cast, so the phis in it and after it all keep one type."""
    ends = [block.terminator for block in (phi.block, *phi.blocks) if block is not None]
    return Opcode.CATCHSWITCH in [end.opcode for end in ends if end is not None]


class _Typer(Remapper):
    """It maps the types of the signatures too, and first, so that their structs keep their names and fields."""

    def __init__(self, module: Module, given: dict[GlobalValue, Type]) -> None:
        super().__init__(Module(module.name, dialect=module.dialect, typed_pointers=True))
        self._module = module
        self._choice = PointeeChoice() if module.typed_pointers else InferredChoice(module)
        self._chosen: dict[GlobalValue, Type] = {}
        self._signatures: dict[Any, FunctionType] = {}
        self._models: dict[str, StructType] = {}
        self._flowed: dict[Any, Type] = {}
        self._given = {symbol: self.type(type) for symbol, type in given.items()}
        shared = {each: self.type(each) for each in module.types if self._has_given_fields(each)}
        if given:
            self._flowed = flow_from(module, self._given, shared, self._choice)

    def _has_given_fields(self, struct: StructType) -> bool:
        model = self._models.get(struct.name)
        return model is not None and not model.is_opaque and can_share(model, struct)

    def new_struct(self, struct: StructType) -> Type:
        if struct.module is self.target:
            return struct
        model = self._models.get(struct.name)
        if model is None or not can_share(model, struct):
            if model is None and struct.name and struct.module is not self._module:
                self._models[struct.name] = struct
            return super().new_struct(struct)
        copy: StructType = self.type(model)
        if model.is_opaque and not struct.is_opaque:
            self._models[struct.name] = struct
            self._bodiless.append((struct, copy))
        return copy

    def new_fields(self, struct: StructType) -> list[Type]:
        if struct.module is not self._module:
            return super().new_fields(struct)
        return [
            self._typed(field, self._flowed.get((struct, index)) or self._choice.of_field(struct, index))
            for index, field in enumerate(struct.fields)
        ]

    def _typed(self, type: Type, pointee: Type | None) -> Any:
        if pointee is None or not isinstance(type.scalar, PointerType):
            return self.type(type)
        return pointing_to(self.type(type), self.type(pointee))

    def type_of(self, value: Value) -> Any:
        if not isinstance(value, GlobalValue):
            type = value.type
            return self.type(type) if type.kind in _NEVER_POINTERS else self._local_type(value)
        if value not in self._chosen:
            self._chosen[value] = self._global_type(value)
        return self._chosen[value]

    def _held_type(self, address: Value, type: Type) -> Any:
        if address in self._flowed:
            return self._flowed[address]
        return self._typed(type, self._choice.held_at(address) if isinstance(type, PointerType) else None)

    def _global_type(self, symbol: GlobalValue) -> Any:
        types = self.target.types
        if symbol in self._given:
            return self._given[symbol]
        if isinstance(symbol, Function) and symbol not in self._flowed:
            places = zip(((symbol,), *symbol.args), symbol.function_type.subtypes, self._choice.of_signature(symbol))
            result, *params = [self._typed(type, self._flowed.get(place) or chosen) for place, type, chosen in places]
            return types.function(result, params, symbol.function_type.vararg)
        if symbol.name in _CONSTRUCTOR_LISTS and not self._module.typed_pointers:
            entry = types.struct([types.i32, types.pointer(types.function(types.void)), types.ptr])
            return types.array(entry, getattr(symbol.value_type, "count", 0))
        return self._held_type(symbol, symbol.value_type)

    def _local_type(self, value: Any) -> Any:
        if isinstance(value, Argument):
            return self.type_of(value.function).params[value.index]
        if isinstance(value, CallBase):
            return self._signature(value).result
        if isinstance(value, ExtractValue):
            return self._member_type(value)
        type = self.type(value.type)
        if not isinstance(type.scalar, PointerType):
            return type
        if isinstance(value, GetElementPtr):
            return pointing_to(type, gep_element_type(self._source_type(value), value.operands))
        if isinstance(value, Alloca):
            return pointing_to(type, self._held_type(value, value.allocated_type))
        if isinstance(value, Phi) and _meets_catchswitch(value):
            return type
        if isinstance(value, Load) and isinstance(address := value.operands[0], (Alloca, GetElementPtr, Variable)):
            held = self.type_of(address) if isinstance(address, Variable) else self.value(address).type.pointee
            if (
                isinstance(held, PointerType)
                and isinstance(type, PointerType)
                and held.address_space == type.address_space
            ):
                return held
        if getattr(value, "opcode", "") not in _FREE_TO_CHOOSE:
            return type
        return self._typed(value.type, self._flowed.get(value) or self._choice.of(value))

    def _member_type(self, value: Any) -> Type:
        indices: list[int] = []
        while isinstance(value, ExtractValue) and value not in self.values:
            indices += reversed(value.indices)
            value = value.aggregate
        return member_type(self.value(value).type, reversed(indices))

    def _source_type(self, gep: GetElementPtr) -> Any:
        """A step along an array of pointers is the same step whatever they point to."""
        is_free = isinstance(gep.source_type, PointerType) and gep in self._flowed
        return self._flowed[gep] if is_free else self.type(gep.source_type)

    def _signature(self, call: CallBase) -> FunctionType:
        callee = call.called_function
        signature: FunctionType = self.type(call.function_type) if callee is None else self.type_of(callee)
        if callee in self._given:
            return signature
        key = (signature, call.attributes)
        found: FunctionType | None = self._signatures.get(key)
        if found is None:
            params = list(signature.params)
            for index, attributes in enumerate(call.attributes.params[: len(params)]):
                if (pointee := required_pointee(attributes, self._module)) is not None:
                    params[index] = pointing_to(params[index], self.type(pointee))
            found = self._signatures[key] = self.target.types.function(signature.result, params, signature.vararg)
        return found

    def declare(self, symbol: Any, name: str | None = None) -> Any:
        copy = super().declare(symbol, name)
        if isinstance(copy, Function) and symbol in self._given:
            copy.attributes = with_pointees(copy.attributes, copy.function_type)
        return copy

    def instruction(self, instruction: Instruction) -> Instruction:
        copy: Any = Remapper.instruction(self, instruction)
        if isinstance(instruction, GetElementPtr):
            copy.source_type = self._source_type(instruction)
        elif isinstance(instruction, Alloca):
            copy.allocated_type = copy.type.pointee
        elif isinstance(instruction, CallBase):
            self._retype_call(instruction, copy)
        return copy  # type: ignore[no-any-return]

    def _retype_call(self, call: CallBase, copy: CallBase) -> None:
        copy.function_type = self._signature(call)
        if call.called_function in self._given:
            copy.attributes = with_pointees(copy.attributes, copy.function_type)
        elif isinstance(asm := copy.callee, InlineAsm):
            traits = (asm.side_effects, asm.align_stack, asm.intel, asm.unwinds)
            copy.set_operand(-1, InlineAsm(copy.function_type, asm.text, asm.constraints, *traits), any_type=True)

    def new_constant(self, value: Value) -> Value:
        if isinstance(value, ConstantAggregate):
            return cast_aggregate(self.type(value.type), [self.value(each) for each in value.operands])
        if isinstance(value, ConstantSplat):
            type = self.type(value.type)
            return ConstantSplat(type, (cast_constant(self.value(value.element), type.scalar),))
        if isinstance(value, ConstantExpr) and value.source_type is not None:
            source, (base, *indices) = self.type(value.source_type), [self.value(each) for each in value.operands]
            operands = (cast_constant(base, pointing_to(base.type, source)), *indices)
            return ConstantExpr(value.opcode, gep_type(source, operands), operands, value.flags, source, value.inrange)
        if isinstance(value, ConstantExpr) and value.opcode is Opcode.BITCAST and isinstance(value.type, PointerType):
            return cast_constant(self.value(value.operands[0]), self.type(value.type))
        copy = super().new_constant(value)
        if isinstance(copy, ConstantExpr) and copy.opcode in (Opcode.ICMP, Opcode.SELECT, Opcode.INSERTELEMENT):
            for index, operand in enumerate(value.operands):
                copy.set_operand(index, cast_constant(copy.operands[index], self.type(operand.type)), any_type=True)
        elif (
            not isinstance(copy, (GlobalValue, ConstantExpr))
            and isinstance(copy, Constant)
            and len(copy.operands) == 1
            and isinstance(copy.type, PointerType)
        ):
            copy.retype(copy.operands[0].type)  # `dso_local_equivalent` and `no_cfi` have their global's type.
        return copy
