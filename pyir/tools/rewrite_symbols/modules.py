"""Renaming in the IR."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...errors import Refusal, printable
from ...ir import (
    AttributeSet,
    CallBase,
    Comdat,
    GlobalObject,
    GlobalValue,
    InlineAsm,
    Module,
    Variable,
)
from ...ir.checks import convention_number
from ...ir.guids import follow_new_names
from ...spec.symbol_references import NAMING_ATTRIBUTES
from ...transform.link.symbols import replace_symbol
from . import metadata
from .descriptors import Descriptor, may_rename_types
from .linker_names import renamed_section
from .lowering import lower_intrinsic
from .planner import plan
from .references import Attribute, References, Template
from .results import Result
from .sealed import device_units
from .type_infos import rename_type
from .type_names import is_type_name


class _Listed(NamedTuple):
    name: str
    kind: str
    linkage: str
    is_declaration: bool
    is_imported: bool
    calling_convention: int
    comdat: Comdat | None


def rewrite_module(
    module: Module, descriptors: Iterable[Descriptor], *, defined_only: bool = False, dry_run: bool = False
) -> Result:
    """Applies descriptors in order. On an error, or with `dry_run`, the module is left as it was.

    With `defined_only`, only symbols that the module defines are renamed.
    """
    descriptors, references = list(descriptors), list_module(module)
    result = plan([references.unit, *device_units(module)], descriptors, defined_only=defined_only)
    changes = ModuleChanges(module, references, descriptors)
    if not dry_run:
        changes.make(result)
    return result


def _calls(module: Module) -> Iterator[CallBase]:
    """Those in the bodies that have been read."""
    for function in module.functions:
        if function.is_loaded:
            yield from (each for each in function.instructions if isinstance(each, CallBase))


def _naming(attributes: Iterable[AttributeSet]) -> Iterator[Attribute]:
    for each in dict.fromkeys(attributes):
        yield from ((key, value) for key, value in each.stored if key in NAMING_ATTRIBUTES and isinstance(value, str))


def list_module(module: Module) -> References:
    kinds: dict[str, Iterable[Any]] = {
        "variable": module.variables,
        "function": module.functions,
        "alias": module.aliases,
        "ifunc": module.ifuncs,
    }
    symbols = [
        _Listed(
            value.name,
            kind,
            value.linkage,
            value.is_declaration,
            value.dll_storage == "dllimport",
            convention_number(getattr(value, "calling_convention", "ccc")),
            getattr(value, "comdat", None),
        )
        for kind, values in kinds.items()
        for value in values
    ]
    calls = list(_calls(module))
    templates = [(call.callee.text, call.callee.intel) for call in calls if isinstance(call.callee, InlineAsm)]
    sets = [each.attributes.function for each in (*module.functions, *calls)]
    attributes = list(_naming([*sets, *(variable.attributes for variable in module.variables)]))
    if not all(function.is_loaded for function in module.functions):
        from ...bitcode.patch import contents_of_lazy

        unread = contents_of_lazy(module)
        templates += unread.inline_assembly()
        attributes += unread.attributes(NAMING_ATTRIBUTES)
    sections = [each.section for each in module.globals if isinstance(each, GlobalObject) and each.section]
    target, asm = (module.triple, str(module.data_layout)), (module.asm, list(dict.fromkeys(templates)))
    return References(module.name, symbols, list(module.comdats.values()), target, sections, asm, attributes)


class ModuleChanges:
    """All that the plan means for one module. Making this checks everything, and changes nothing."""

    def __init__(self, module: Module, references: References, descriptors: Sequence[Descriptor]) -> None:
        self._module = module
        self._unit = unit = references.unit
        self._merges = [(_find(module, old), _find(module, kept)) for old, kept in unit.merges.items()]
        for declaration, keeper in self._merges:
            _check_merge(declaration, keeper)
        self._names = {_find(module, old): new for old, new in unit.new_names.items()}
        self._asm, self._templates = references.new_assembly()
        self._attributes = references.new_attributes()
        self._intrinsics = references.lowered_intrinsics()
        self._strings = metadata.new_names(module, unit)
        self._type_ids = metadata.new_type_ids(module, unit, descriptors) if may_rename_types(descriptors) else {}

    def make(self, result: Result) -> None:
        module, unit = self._module, self._unit
        if self._merges or self._templates or self._attributes or self._intrinsics:
            module.materialize()
        for declaration, keeper in self._merges:
            _merge(declaration, keeper)
        old_names = {symbol: symbol.name for symbol in self._names}
        module.rename(self._names)
        comdats = list(module.comdats.values())
        module.comdats.clear()
        for comdat in comdats:
            comdat.name = unit.new_comdat_names.get(comdat.name, comdat.name)
            module.comdats[comdat.name] = comdat
        for symbol, old in old_names.items():
            if isinstance(symbol, Variable) and is_type_name(old):
                rename_type(symbol, old)
        for symbol in module.globals if unit.new_sections else ():
            if isinstance(symbol, GlobalObject):
                symbol.section = renamed_section(symbol.section, unit.new_sections)
        module.asm = self._asm
        self._change_calls_and_attributes()
        self._change_metadata()
        follow_new_names(module, self._names)
        for name, callee in self._intrinsics.items():
            if name in module.functions:
                lower_intrinsic(module, module.functions[name], callee)
        spell = result.spelling.to_linker
        result.followers.update((spell(old), spell(new)) for old, new in self._type_ids.items() if "." not in old)

    def _change_calls_and_attributes(self) -> None:
        if not (self._templates or self._attributes):
            return

        def changed(attributes: AttributeSet) -> AttributeSet:
            return AttributeSet.from_stored(
                (key, self._attributes.get((key, value), value)) for key, value in attributes.stored
            )

        for variable in self._module.variables:
            variable.attributes = changed(variable.attributes)
        for each in (*self._module.functions, *_calls(self._module)):
            if any(pair in self._attributes for pair in each.attributes.function.stored):
                each.attributes = each.attributes.with_function(changed(each.attributes.function))
            if isinstance(each, CallBase) and isinstance(asm := each.callee, InlineAsm):
                template: Template = asm.text, asm.intel
                if template in self._templates:
                    traits = (asm.side_effects, asm.align_stack, asm.intel, asm.unwinds)
                    each.callee = InlineAsm(asm.function_type, self._templates[template], asm.constraints, *traits)

    def _change_metadata(self) -> None:
        for (operands, position), new in self._strings:
            operands[position] = new
        if ids := self._type_ids:
            for operands, position in list(metadata.type_id_slots(self._module)):
                operands[position] = ids.get(operands[position], operands[position])
            for test in dict.fromkeys(metadata.type_tests(self._module)):
                test.metadata = ids.get(test.metadata, test.metadata)


def _find(module: Module, name: str) -> GlobalValue:
    value = module.get(name)
    if value is None:
        raise Refusal(f"cannot rename @{printable(name)}: loading this old bitcode replaces it", path=module.name)
    return value


def _check_merge(declaration: GlobalValue, keeper: GlobalValue) -> None:
    if declaration.address_space != keeper.address_space:
        reason = "they are in different address spaces"
    elif bool(declaration.thread_local) != bool(keeper.thread_local):
        reason = "only one of them is thread-local"
    else:
        return
    names = f"@{printable(declaration.name)} with @{printable(keeper.name)}"
    raise Refusal(f"cannot merge {names}: {reason}", path=keeper.module.name)


def _merge(declaration: GlobalValue, keeper: GlobalValue) -> None:
    if keeper.linkage == "extern_weak":  # it may be missing only if both could be
        keeper.linkage = declaration.linkage
    replace_symbol(declaration, keeper)
