"""Moving the selected definitions of one module into another, with all that they use."""

from __future__ import annotations

from collections import deque

from ...ir import (
    Alias,
    AttributeSet,
    BlockAddress,
    Comdat,
    CompoundConstant,
    Function,
    GlobalValue,
    IFunc,
    InlineAsm,
    MDNode,
    Module,
    Remapper,
    Type,
    Value,
    Variable,
    constant,
    zero,
)
from ...ir.casting import constant_bitcast, is_bitcast, is_pointer_cast, strip
from ...ir.moving import MetadataPool, Mover, move_to_end
from ...ir.nesting import inner_constants
from ...spec.linking import STRUCTOR_LISTS, UNLINKABLE_ATTRIBUTE
from ..convert.opaque_pointers import remangled
from .appending import AppendedLists, array_type, check_appendable, elements_of
from .origins import Origins
from .selection import Selection
from .structs import StructIndex, stem
from .symbols import declare_like, replace_symbol


class Destination:
    """A module that is linked into, and what is known of it from one source to the next."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.origins = Origins(module.name)
        self.structs = StructIndex(module)
        self.pool = MetadataPool()
        self.lists = AppendedLists()


class Transfer(Mover):
    """Call `run`, then perhaps `closed_metadata`, and then `finish`. The source is of no use afterwards.

    `added` has the new global of the target for each of the source's that got one.
    """

    def __init__(self, source: Module, origins: Origins, destination: Destination, selection: Selection) -> None:
        super().__init__(source, destination.module, destination.pool)
        self.added: dict[GlobalValue, GlobalValue] = {}
        self.inline_assembly: list[str] = []
        self._origins, self._destination, self._selection = origins, destination, selection
        self._undefined: deque[tuple[GlobalValue, GlobalValue]] = deque()
        self._declared: list[tuple[GlobalValue, GlobalValue]] = []
        self._replaced: list[tuple[GlobalValue, GlobalValue]] = []
        self._defined: dict[GlobalValue, GlobalValue] = {}
        self._is_closed = False

    def run(self) -> None:
        pairs = self._destination.structs.match(self.source)
        self.types.update(pairs.items())
        for struct, twin in pairs.items():
            if twin.is_opaque and not struct.is_opaque:
                twin.set_body(self.new_fields(struct), struct.packed)
        chosen, done = self._selection.chosen, 0
        while done < len(chosen):
            self.value(chosen[done])
            done += 1
            while self._undefined:
                self._define(*self._undefined.popleft())
                self.fill_metadata()
        self._is_closed = True
        for symbol, copy in self._declared:
            if isinstance(copy, Variable) or symbol.is_declaration:
                self.attach(symbol, copy)
        self.fill_metadata()

    def closed_metadata(self, nodes: list[MDNode]) -> list[MDNode]:
        """The counterparts of the nodes. They bring no more globals along, and have `null` for any that is missing."""
        moved = [self.metadata(node) for node in nodes]
        self.fill_metadata()
        return moved

    def finish(self) -> None:
        for symbol in self.source.globals:
            if symbol in self.added:
                move_to_end(self.added[symbol])
        super().finish()
        for old, new in self._replaced:
            replace_symbol(old, new)
        known = set(self.target.metadata_kinds)
        self.target.metadata_kinds += [kind for kind in self.source.metadata_kinds if kind not in known]

    def may_mention(self, constant: Value) -> bool:
        if not self._is_closed:
            return True
        parts = [constant]
        if isinstance(constant, CompoundConstant):
            parts += inner_constants(constant, self.values.__contains__)
            if any(isinstance(each, BlockAddress) and each.target not in self._defined for each in parts):
                return False
            parts = [operand for each in parts for operand in each.operands]
        namesakes = self._selection.namesakes
        return all(each in self.values or each in namesakes for each in parts if isinstance(each, GlobalValue))

    def attribute_set(self, attributes: AttributeSet) -> AttributeSet:
        if UNLINKABLE_ATTRIBUTE in attributes:
            attributes = attributes.removing(UNLINKABLE_ATTRIBUTE)
        return super().attribute_set(attributes)

    def comdat(self, comdat: Comdat) -> Comdat:
        twin = super().comdat(comdat)
        twin.kind = comdat.kind
        self._destination.origins[twin] = self._origins[comdat]
        return twin

    def new_constant(self, value: Value) -> Value:
        if isinstance(value, BlockAddress):
            return BlockAddress(self.type(value.type), (self.own_definition(value.target), value.block))
        if is_bitcast(value) and isinstance(value.operand(0), GlobalValue):  # Casting it back needs no cast.
            return constant_bitcast(strip(self.value(value.operand(0))), self.type(value.type))
        if isinstance(value, InlineAsm):
            self.inline_assembly.append(value.text)
        return super().new_constant(value)

    def new_global(self, symbol: GlobalValue) -> Value:
        name, old = symbol.name, self._selection.namesakes.get(symbol)
        if isinstance(symbol, Function) and symbol.is_intrinsic and symbol.is_declaration and "s_" in name:
            name, old = self._overload_for(symbol)
        takes = not self._is_closed and symbol not in self._defined and self._selection.takes(symbol)
        if old is not None and not takes:
            return constant_bitcast(old, self.type(symbol.type), across_spaces=True)
        copy = self.added[symbol] = self._add_definition(symbol) if takes else self._add_declaration(symbol)
        self._destination.origins[copy] = self._origins[symbol]
        if old is not None and not old.is_declaration and "appending" in (old.linkage, symbol.linkage):
            check_appendable(old, copy, (self._destination.origins[old], self._origins[symbol]))
        elif old is not None:
            old.name, copy.name = "", old.name
            self._replaced.append((old, copy))
            self._destination.pool.expect_replacement(old, copy)
        else:
            self._name(copy, name)
        return copy

    def _name(self, copy: GlobalValue, name: str) -> None:
        """Of two globals that are not linked with each other, one is local, and that one gives way."""
        holder = self.target.get(name)
        if holder is not None and not copy.is_local:
            holder.name = self.target.unique_name(name)
        copy.name = self.target.unique_name(name)

    def _overload_for(self, intrinsic: Function) -> tuple[str, GlobalValue | None]:
        """Its name spells structs, which may have other names now."""
        type = self.type(intrinsic.value_type)
        name = remangled(intrinsic, Function(type))
        old = self.target.get(name)
        if old is None or old.value_type is type:
            return name, old
        return self.target.unique_name(stem(name)), None  # A number tells apart those for unnamed structs.

    def _add_definition(self, symbol: GlobalValue) -> GlobalValue:
        copy = self._defined[symbol] = self.declare(symbol, "")
        self._undefined.append((symbol, copy))
        return copy

    def _add_declaration(self, symbol: GlobalValue) -> GlobalValue:
        if not isinstance(symbol, (Function, Variable)):
            return declare_like(symbol, self.type(symbol.value_type), self.target)
        copy = self.declare(symbol, "")
        copy.linkage = "extern_weak" if symbol.linkage == "extern_weak" else "external"
        if isinstance(symbol, Function) and isinstance(copy, Function) and symbol.is_intrinsic:
            copy.attributes = copy.attributes.with_function(symbol.attributes.function)
        self._declared.append((symbol, copy))
        return copy

    def own_definition(self, symbol: GlobalValue) -> Value:
        """For an alias or a block address, which mean this very definition. If another prevails, it becomes local."""
        if symbol not in self._defined:
            if symbol.is_declaration or (symbol not in self.values and self._selection.takes(symbol)):
                found: Value = self.value(symbol)
                return found
            copy = self._add_definition(symbol)
            copy.linkage, copy.visibility, copy.dll_storage, copy.dso_local = "internal", "", "", True
            self._name(copy, symbol.name)
        return self._defined[symbol]

    def _define(self, symbol: GlobalValue, copy: GlobalValue) -> None:
        if isinstance(symbol, (Alias, IFunc)):
            self.attach(symbol, copy)
            _AliaseeMapper(self).define_operands(symbol, copy)
        elif symbol.linkage == "appending":
            self._append(symbol, copy)
        else:
            self.define(symbol, copy)

    def _append(self, symbol: GlobalValue, copy: GlobalValue) -> None:
        element = array_type(copy).element
        assert isinstance(symbol, Variable) and isinstance(copy, Variable)
        skipped: set[int] = set()
        if symbol.name in STRUCTOR_LISTS:
            entries = elements_of(symbol.initializer)
            skipped = {position for position, entry in enumerate(entries) if not self._takes_key_of(entry)}
        if skipped:
            kept = [zero(element) if at in skipped else self.value(entry) for at, entry in enumerate(entries)]
            copy.initializer = constant(copy.value_type, kept)
        else:
            self.define(symbol, copy)
        self._destination.lists.add(copy if copy.name else self._selection.namesakes.get(symbol, copy), copy, skipped)

    def _takes_key_of(self, entry: Value) -> bool:
        key = strip(entry.operand(2), is_pointer_cast) if len(entry.operands) == 3 else None
        return not isinstance(key, GlobalValue) or self._selection.takes(key)


class _AliaseeMapper(Remapper):
    def __init__(self, transfer: Transfer) -> None:
        super().__init__(transfer.target)
        self._transfer = transfer

    def type(self, type: Type) -> Type:
        found: Type = self._transfer.type(type)
        return found

    def new_global(self, symbol: GlobalValue) -> Value:
        return self._transfer.own_definition(symbol)
