"""Copying a function into another module, with whatever it needs there."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeVar

from ..errors import IRError
from ..spec.releases import BASELINE
from .casting import constant_bitcast
from .checks import check_instance, checked_name
from .cloning import clone_function
from .constants import Constant
from .display import convert_module
from .function import Function
from .globals import GlobalValue, Variable
from .metadata import MDNode, MDTuple
from .module import Module
from .remap import Remapper
from .types import FunctionType, StructType, Type
from .values import Value, check_value

_G = TypeVar("_G", bound=GlobalValue)
# Another module need not define these, so whoever uses them takes them along.
_CARRIED_LINKAGES = ("private", "internal", "linkonce", "linkonce_odr", "available_externally")
_CONSTRUCTOR_SECTIONS = (".init_array", ".preinit_array", ".ctors", ".CRT$X", "__DATA,__mod_init_func")


def copy_function(function: Function, target: Module, name: str = "") -> Function:
    """Copies a function into another module, where it takes the place of any declaration of that name.

    The globals that it uses are found there by name or declared. Those that only the source module
    could supply, such as its private strings, are copied too, but only once: functions that share a
    `static` still do, however many calls bring them over.

    The modules must have one dialect, unless both are for releases with typed pointers: then the copy is converted.
    """
    check_value(function)
    check_instance(function, Function, "a function")
    check_instance(target, Module, "a module")
    source, name = function.module, checked_name(name) or function.name
    if source is target:
        return clone_function(function, "" if name == function.name else name)
    if source.dialect != target.dialect and _is_old(source) and _is_old(target):
        return copy_function(_in_dialect(function, target), target, name)
    if (source.dialect, source.typed_pointers) != (target.dialect, target.typed_pointers):
        raise IRError(f"the modules' dialects differ ({source.dialect} and {target.dialect}); convert one first")
    if source.data_layout.text and target.data_layout.text and source.data_layout != target.data_layout:
        raise IRError("the modules have different data layouts")
    existing = target.get(name)
    if existing is not None and existing is _earlier_copy(function, target) and function.linkage in _CARRIED_LINKAGES:
        assert isinstance(existing, Function)
        return existing  # It came along with a function that uses it.
    if existing is not None and not (isinstance(existing, Function) and existing.is_declaration):
        raise IRError(f"the other module already defines @{name}")
    importer, comdats = _Importer(target), dict(target.comdats)
    try:
        copy: Function = importer.carry(function, "")
        importer.finish()
        _check_constructors(source, target, importer.carried)
        if target.get(name) is not existing:
            raise IRError(f"the copy cannot be named @{name}: the function uses another global of that name")
    except IRError:
        importer.undo()
        target.comdats = comdats
        raise
    if existing is not None:
        existing.replace_all_uses_with(constant_bitcast(copy, existing.type, across_spaces=True))
        existing.erase()
    copy.name = name
    for symbol, twin in importer.carried.items():
        if symbol is not function or name == function.name:
            target._copies[source._copy_tokens.setdefault(symbol, object())] = twin
    _register_debug_info(source, importer)
    return copy


def _is_old(module: Module) -> bool:
    return module.typed_pointers and module.dialect <= BASELINE


def _in_dialect(function: Function, target: Module) -> Function:
    """The function and what it takes along, in a module of their own that has the target's dialect."""
    source = function.module
    stage = Module(source.name, dialect=source.dialect, typed_pointers=True)
    stage.triple, stage.data_layout = source.triple, source.data_layout
    stage.is_dialect_guessed = source.is_dialect_guessed
    importer = _Importer(stage)
    importer.carry(function, function.name)
    importer.finish()
    _check_constructors(source, target, importer.carried)
    _register_debug_info(source, importer)
    for twin in importer.carried.values():
        twin.name = twin.name or stage.unique_name("unnamed")
    converted = convert_module(stage, target.dialect)
    for symbol, twin in importer.carried.items():
        if (counterpart := converted.get(twin.name)) is not None:
            converted._copy_tokens[counterpart] = source._copy_tokens.setdefault(symbol, object())
    return converted.functions[importer.carried[function].name]


def _earlier_copy(symbol: GlobalValue, target: Module) -> GlobalValue | None:
    copy = target._copies.get(symbol.module._copy_tokens.get(symbol))
    return None if copy is None or copy.is_erased else copy


def _globals_used(value: Value) -> Iterator[GlobalValue]:
    """Those that a function's body or a variable's initialiser mentions."""
    users = [value, *value.instructions] if isinstance(value, Function) else [value]
    pending = [operand for user in users for operand in user.operands if isinstance(operand, Constant)]
    seen = set(pending)
    while pending:
        constant = pending.pop()
        if isinstance(constant, GlobalValue):
            yield constant
        else:
            fresh = [each for each in constant.operands if isinstance(each, Constant) and each not in seen]
            seen.update(fresh)
            pending += fresh


def _constructors(module: Module) -> Iterator[Function]:
    for variable in module.variables:
        if variable.name == "llvm.global_ctors" or variable.section.startswith(_CONSTRUCTOR_SECTIONS):
            yield from (each for each in _globals_used(variable) if isinstance(each, Function))


def _check_constructors(source: Module, target: Module, carried: dict[GlobalValue, GlobalValue]) -> None:
    """A variable that is set up before `main` would arrive with a value that the program never sees."""
    variables = {each for each in carried if isinstance(each, Variable) and not each.is_constant}
    for constructor in _constructors(source) if variables else ():
        if constructor in carried or _earlier_copy(constructor, target):
            continue
        pending: list[GlobalValue] = [constructor]
        seen = set(pending)
        while pending:
            for symbol in _globals_used(pending.pop()):
                if symbol in variables:
                    raise IRError(
                        f"the function needs @{symbol.name}, which the constructor @{constructor.name} may set up",
                        note="copy that constructor first, and add its copy to the other module's @llvm.global_ctors",
                    )
                if symbol not in seen:
                    seen.add(symbol)
                    pending.append(symbol)


class _Importer(Remapper):
    def __init__(self, target: Module) -> None:
        super().__init__(target)
        self.carried: dict[GlobalValue, GlobalValue] = {}
        self._added: list[GlobalValue] = []
        self._undefined: list[tuple[GlobalValue, GlobalValue]] = []

    def new_struct(self, struct: StructType) -> Type:
        namesake = self.target.types.get(struct.name)
        return namesake if namesake and _alike(struct, namesake) else super().new_struct(struct)

    def carry(self, symbol: _G, name: str) -> _G:
        copy = self.values[symbol] = self.declare(symbol, name)
        self.carried[symbol] = copy
        self._added.append(copy)
        self._undefined.append((symbol, copy))
        return copy

    def new_global(self, symbol: GlobalValue) -> Value:
        if symbol.is_local and (earlier := _earlier_copy(symbol, self.target)) is not None:
            return constant_bitcast(earlier, self.type(symbol.type), across_spaces=True)
        existing = None if symbol.is_local else self.target.get(symbol.name)
        if existing is not None:
            if existing.is_local:
                raise IRError(f"the function needs the external @{symbol.name}, but the other module has a local one")
            return constant_bitcast(existing, self.type(symbol.type), across_spaces=True)
        if symbol.linkage in _CARRIED_LINKAGES:
            return self.carry(symbol, self.target.unique_name(symbol.name))
        copy: GlobalValue
        if isinstance(symbol, (Function, Variable)):
            copy = self.declare(symbol)
            copy.linkage = symbol.linkage if symbol.is_declaration else "external"
            copy.dll_storage = symbol.dll_storage if symbol.is_declaration else ""
        else:
            type = self.type(symbol.value_type)
            kind: Any = Function if isinstance(type, FunctionType) else Variable
            copy = kind(type, symbol.name, symbol.address_space)
            self.target.add(copy)
            copy.thread_local = symbol.thread_local
        self._added.append(copy)
        return copy

    def finish(self) -> None:
        while self._undefined or self._unfilled:
            while self._undefined:
                self.define(*self._undefined.pop())
            self._fill_metadata()
        super().finish()

    def undo(self) -> None:
        for symbol in self._added:
            symbol._clear()
        for symbol in self._added:
            symbol._list._remove(symbol)


def _alike(left: Type, right: Type) -> bool:
    """Whether types of two modules are spelled the same all the way down."""
    seen, pending = set(), [(left, right)]
    while pending:
        pair = pending.pop()
        if pair not in seen:
            seen.add(pair)
            for trait in ("kind", "bits", "count", "scalable", "packed", "address_space", "vararg", "name", "ints"):
                if getattr(pair[0], trait, None) != getattr(pair[1], trait, None):
                    return False
            if len(pair[0].subtypes) != len(pair[1].subtypes):
                return False
            pending.extend(zip(pair[0].subtypes, pair[1].subtypes))
    return True


def _register_debug_info(source: Module, importer: _Importer) -> None:
    """LLVM drops debug info unless its compile units and its version are listed."""
    units = [importer.nodes[unit] for unit in source.named_metadata.get("llvm.dbg.cu", []) if unit in importer.nodes]
    if not units:
        return
    named = importer.target.named_metadata
    named.setdefault("llvm.dbg.cu", []).extend(units)

    def version_flags(module: Module) -> list[MDNode]:
        flags = module.named_metadata.get("llvm.module.flags", [])
        return [flag for flag in flags if isinstance(flag, MDTuple) and "Debug Info Version" in flag.operands]

    if not version_flags(importer.target):
        named.setdefault("llvm.module.flags", []).extend(map(importer.metadata, version_flags(source)))
        importer.finish()
