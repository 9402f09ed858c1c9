"""Builds the module that a selection describes."""

from __future__ import annotations

from ...ir import (
    BlockAddress,
    ConstantAggregate,
    Function,
    GlobalValue,
    MDNode,
    MDTuple,
    Module,
    Remapper,
    Value,
    ValueAsMetadata,
    Variable,
    undef,
)
from ...ir.cloning import MODULE_FIELDS
from ...spec.linking import LINKONCE, WEAK
from ..link.symbols import declare_like
from .needs import symbols_in, values_in
from .selection import Selection
from .units import UNITS, Units

_NEVER_DROPPED = dict(zip(LINKONCE, WEAK))


def copy_selection(selection: Selection) -> Module:
    module = selection.module
    target = Module(module.name, dialect=module.dialect, typed_pointers=module.typed_pointers)
    for field in MODULE_FIELDS:
        setattr(target, field, getattr(module, field))
    target.metadata_kinds = list(module.metadata_kinds)
    if not selection.has_assembly:
        target.asm, target.asm_targets = "", ()
    _Copier(selection, target).copy()
    return target


class _Copier(Remapper):
    def __init__(self, selection: Selection, target: Module) -> None:
        super().__init__(target)
        self.selection = selection

    def new_global(self, symbol: GlobalValue) -> Value:
        """Only metadata can still refer to one that the slice lacks."""
        return undef(self.type(symbol.type))

    def new_constant(self, value: Value) -> Value:
        if isinstance(value, BlockAddress) and value.target not in self.selection.defined:
            return undef(self.type(value.type))
        return super().new_constant(value)

    def copy(self) -> None:
        selection, module = self.selection, self.selection.module
        units = Units(module, self)
        unnamed = (symbol for symbol in module.globals if not symbol.name)
        numbers = {symbol: number for number, symbol in enumerate(unnamed)}
        symbols = [symbol for symbol in module.globals if symbol in selection.present]
        for symbol in symbols:
            is_whole = symbol.is_declaration or symbol in selection.defined
            copy = self.values[symbol] = self.declare(symbol) if is_whole else self._declaration(symbol)
            if not is_whole or symbol in selection.exposed:
                if symbol.is_local:
                    copy.linkage, copy.visibility, copy.dso_local = "external", "hidden", True
                copy.linkage = _NEVER_DROPPED.get(copy.linkage, copy.linkage)
                if symbol in numbers:  # Every slice of the module gives it the same name.
                    copy.name = module.unique_name(f"__unnamed_{numbers[symbol]}")
        for symbol in symbols:
            if symbol.is_declaration or symbol in selection.defined:
                self.define(symbol, self.values[symbol])
        self._copy_lists()
        self._drop_split_comdats()
        for name, nodes in module.named_metadata.items():
            kept = [] if name == UNITS else [self.metadata(node) for node in nodes if not self._is_about_others(node)]
            if kept or name == UNITS or not nodes:
                self.target.named_metadata[name] = kept
        self.finish()
        units.finish(selection)
        self._forget_absent_symbols()

    def _declaration(self, symbol: GlobalValue) -> GlobalValue:
        copy: GlobalValue
        if isinstance(symbol, (Function, Variable)):
            copy = self.declare(symbol)
        else:
            copy = declare_like(symbol, self.type(symbol.value_type), self.target)
            copy.name, copy.visibility, copy.dso_local = symbol.name, symbol.visibility, symbol.dso_local
        copy.linkage, copy.dll_storage = "external", ""
        return copy

    def _copy_lists(self) -> None:
        lists: dict[Variable, list[Value]] = {}
        for entry in self.selection.entries:
            lists.setdefault(entry.owner, []).append(self.value(entry.value))
        for old, values in lists.items():
            type = self.target.types.array(values[0].type, len(values))
            array = ConstantAggregate(type, tuple(values))
            new = self.target.add_variable(old.name, type, array, linkage=old.linkage, address_space=old.address_space)
            new.section, new.is_constant = old.section, old.is_constant

    def _drop_split_comdats(self) -> None:
        """A linker that chose such a comdat would throw away another that has the missing members."""
        split = set(self.selection.split_comdats)
        for symbol in self.selection.present:
            if getattr(symbol, "comdat", None) in split:
                self.value(symbol).comdat = None
        for comdat in split:
            self.target.comdats.pop(comdat.name, None)

    def _is_about_others(self, node: MDNode) -> bool:
        """As an entry of `nvvm.annotations` is, once its kernel is no longer defined here."""
        present, defined = self.selection.present, self.selection.defined
        return any(each not in (present if each.is_declaration else defined) for each in symbols_in(values_in(node)))

    def _forget_absent_symbols(self) -> None:
        """In a tuple they become `null`, as they do when LLVM deletes a symbol."""
        for old, new in self.nodes.items():
            if isinstance(old, MDTuple) and isinstance(new, MDTuple):
                for index, each in enumerate(old):
                    if isinstance(each, ValueAsMetadata):
                        if not self.selection.present.issuperset(symbols_in([each.value])):
                            new.operands[index] = None
