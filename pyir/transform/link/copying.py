"""Copying one function into another module.

The function and what it takes along are first copied into a module of their own, the stage. That is converted and
checked, and only then moved into the target as any linked module is. So a refusal leaves the target as it was.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ...errors import IRError
from ...ir import Constant, Function, GlobalValue, Module, Remapper, Value, Variable, clone_function
from ...ir.casting import strip
from ...ir.checks import check_instance, checked_name
from ...ir.importing import earlier_copy, note_copy
from ...ir.values import check_value
from ...spec.linking import DISCARDABLE
from ...spec.symbol_references import CONSTRUCTOR_SECTIONS
from .dialects import in_dialect
from .origins import Origins
from .selection import Selection
from .symbols import Aliasees, declare_like
from .transfer import Destination, Transfer

_UNITS, _FLAGS, _VERSION = "llvm.dbg.cu", "llvm.module.flags", "Debug Info Version"


def copy_function(function: Function, target: Module, name: str = "") -> Function:
    """Copies a function into another module, where it takes the place of any declaration of that name.

    The globals that it uses are found there by name or declared. Those that only the source module
    could supply, such as its private strings, are copied too, but only once: functions that share a
    `static` still do, however many calls bring them over.

    If the modules' dialects differ, the copy is converted. On an error, neither module is changed.
    """
    check_value(function)
    check_instance(function, Function, "a function")
    check_instance(target, Module, "a module")
    source, name = function.module, checked_name(name) or function.name
    if source is target:
        return clone_function(function, "" if name == function.name else name)
    existing = target.get(name)
    if existing is not None and existing is earlier_copy(function, target) and function.linkage in DISCARDABLE:
        assert isinstance(existing, Function)
        return existing  # It came along with a function that uses it.
    if existing is not None and not (isinstance(existing, Function) and existing.is_declaration):
        raise IRError(f"the other module already defines @{name}")

    stager = _Stager(function, target)
    _check_constructors(source, target, stager.carried)
    stage = in_dialect(stager.target, target.dialect, target.typed_pointers)
    if stage.data_layout.text and target.data_layout.text and stage.data_layout != target.data_layout:
        raise IRError("the modules have different data layouts")
    twins = {symbol: twin for symbol, label in stager.carried.items() if (twin := stage.get(label)) is not None}
    staged = twins[function]
    namesakes = _namesakes(stage, staged, stager.earlier, target)
    for symbol, twin in twins.items():
        twin.name = symbol.name and twin.name
    if existing is not None:
        namesakes[staged] = existing
    elif stage.get(name) not in (None, staged):
        raise IRError(f"the copy cannot be named @{name}: the function uses another global of that name")
    else:
        staged.name = name

    added = _move(stage, staged, namesakes, target)
    for symbol, twin in twins.items():
        if twin in added and (symbol is not function or name == function.name):
            note_copy(symbol, added[twin])
    copy = added[staged]
    assert isinstance(copy, Function)
    return copy


class _Stager(Remapper):
    """Makes the stage, for a function that is on its way into `goal`.

    Conversion makes new objects, so globals go by their names on the stage: `carried` has the name of each that is
    defined there, and `earlier` has, by name, the copy that `goal` already has of a local one.
    """

    def __init__(self, function: Function, goal: Module) -> None:
        source = function.module
        stage = Module(source.name, dialect=source.dialect, typed_pointers=source.typed_pointers)
        stage.triple, stage.data_layout = source.triple, source.data_layout
        stage.is_dialect_guessed, stage.had_old_spellings = source.is_dialect_guessed, source.had_old_spellings
        super().__init__(stage)
        self.carried: dict[GlobalValue, str] = {}
        self.earlier: dict[str, GlobalValue] = {}
        self._goal = goal
        self._undefined: list[GlobalValue] = []
        self.values[function] = self._carry(function)
        while self._undefined:
            symbol = self._undefined.pop()
            self.define(symbol, self.values[symbol])
            self.fill_metadata()
        # LLVM drops debug info unless its compile units and its version are listed.
        if units := [self.nodes[unit] for unit in source.named_metadata.get(_UNITS, []) if unit in self.nodes]:
            flags = [flag for flag in source.named_metadata.get(_FLAGS, []) if _VERSION in flag.slots[1:2]]
            stage.named_metadata.update({_UNITS: units, _FLAGS: list(map(self.metadata, flags))})
        self.finish()
        self._dissolve_aliases()

    def _dissolve_aliases(self) -> None:
        """An alias needs a definition. Where that stays behind, the copy uses the aliasee itself."""
        aliasees = Aliasees()
        for ifunc in self.target.ifuncs:
            resolver = strip(ifunc.resolver)
            if isinstance(resolver, Function) and resolver.is_declaration:
                raise IRError(f"the function needs the ifunc @{ifunc.name}, whose resolver would stay behind")
        bases = [(alias, aliasees.object_of(alias)) for alias in self.target.aliases]
        for alias, base in bases:
            if base is not None and base.is_declaration:
                alias.replace_all_uses_with(alias.aliasee)
                alias.erase()

    def _label(self, symbol: GlobalValue) -> str:
        return symbol.name or self.target.unique_name(symbol.module.unique_name("unnamed"))

    def _carry(self, symbol: GlobalValue) -> GlobalValue:
        self.carried[symbol] = self.target.unique_name(self._label(symbol))
        self._undefined.append(symbol)
        return self.declare(symbol, self.carried[symbol])

    def new_global(self, symbol: GlobalValue) -> Value:
        known = earlier_copy(symbol, self._goal) if symbol.is_local else self._goal.get(symbol.name)
        if known is None and symbol.linkage in DISCARDABLE:
            return self._carry(symbol)
        copy: GlobalValue
        if isinstance(symbol, (Function, Variable)):
            copy = self.declare(symbol, "")
            if not symbol.is_declaration:
                copy.linkage, copy.dll_storage = "external", ""
        else:
            copy = declare_like(symbol, self.type(symbol.value_type), self.target)
        copy.name = self.target.unique_name(self._label(symbol))
        if known is not None and symbol.is_local:
            self.earlier[copy.name] = known
        return copy


def _namesakes(
    stage: Module, function: GlobalValue, earlier: dict[str, GlobalValue], target: Module
) -> dict[GlobalValue, GlobalValue]:
    found = {}
    for symbol in stage.globals:
        if symbol.name in earlier:
            found[symbol] = earlier[symbol.name]
        elif symbol is not function and not symbol.is_local and (old := target.get(symbol.name)) is not None:
            if old.is_local:
                raise IRError(f"the function needs the external @{symbol.name}, but the other module has a local one")
            found[symbol] = old
    return found


def _move(
    stage: Module, function: GlobalValue, namesakes: dict[GlobalValue, GlobalValue], target: Module
) -> dict[GlobalValue, GlobalValue]:
    for name, comdat in stage.comdats.items():
        comdat.kind = target.comdats.get(name, comdat).kind
    others = [symbol for symbol in stage.globals if not symbol.is_declaration and symbol not in namesakes]
    transfer = Transfer(stage, Origins(stage.name), Destination(target), Selection(namesakes, [function, *others]))
    transfer.run()
    for flag in [flag for flag in stage.flags if flag in target.flags]:
        del stage.flags[flag]
    for name, nodes in stage.named_metadata.items():
        if nodes:
            target.named_metadata.setdefault(name, []).extend(transfer.closed_metadata(nodes))
    transfer.finish()
    return transfer.added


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
        if variable.name == "llvm.global_ctors" or variable.section.startswith(CONSTRUCTOR_SECTIONS):
            yield from (each for each in _globals_used(variable) if isinstance(each, Function))


def _check_constructors(source: Module, target: Module, carried: Collection[GlobalValue]) -> None:
    """A variable that is set up before `main` would arrive with a value that the program never sees."""
    variables = {each for each in carried if isinstance(each, Variable) and not each.is_constant}
    for constructor in _constructors(source) if variables else ():
        if constructor in carried or earlier_copy(constructor, target):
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
