"""Global values: linkage, variables, aliases, ifuncs and comdats."""

from __future__ import annotations

from operator import attrgetter
from typing import Any

from ...ir import needs
from ...ir.constants import ConstantAggregate, ConstantExpr, PtrAuth
from ...ir.function import Function
from ...ir.globals import Alias, GlobalObject, GlobalValue, IFunc, Variable
from ...ir.types import ArrayType, FunctionType, PointerType, StructType
from ...ir.values import Value
from ...spec import verifier_rules as rules
from ..graphs import strong_components
from .attachments import check_ranges
from .constants import check_constant
from .context import Context, fail, require
from .queries import (
    INTERPOSABLE_LINKAGES,
    integer_in,
    is_confined_tile,
    is_external_to_linker,
    is_zero,
    operands_of,
    strip_casts,
    value_in,
)

_IFUNC_LINKAGES = frozenset(("private", "internal", "linkonce", "weak", "linkonce_odr", "weak_odr", "external"))

_keywords_of = attrgetter("linkage", "visibility", "dll_storage", "dso_local", "is_declaration")


def check_symbol(context: Context, symbol: GlobalValue) -> None:
    context.once(_check_keywords, symbol, key=(type(symbol), symbol.value_type.kind, _keywords_of(symbol)))
    pointee = getattr(symbol.type, "pointee", None)
    require(pointee in (None, symbol.value_type), "the global's type does not point to its value type")
    context.need(*needs.of_symbol(symbol))
    for operand in symbol.operands:
        check_constant(context, operand)
    if isinstance(symbol, GlobalObject):
        _check_object(context, symbol)


def _check_keywords(context: Context, symbol: GlobalValue) -> None:
    linkage = symbol.linkage
    if symbol.is_declaration:
        require(linkage in ("external", "extern_weak"), f"a declaration cannot have '{linkage}' linkage")
    elif isinstance(symbol, Function):
        require(linkage != "extern_weak", "a definition cannot have 'extern_weak' linkage")
    if linkage == "appending":
        is_array = isinstance(symbol, Variable) and isinstance(symbol.value_type, ArrayType)
        require(is_array, "only a variable of array type can have 'appending' linkage")
    require(linkage != "common" or isinstance(symbol, Variable), "only a variable can have 'common' linkage")
    _check_visibility(context, symbol)


def _check_visibility(context: Context, symbol: GlobalValue) -> None:
    is_default = not symbol.visibility
    require(is_default or not symbol.is_local, "a symbol with local linkage must have default visibility")
    context.enforce(rules.VISIBLE_EXPORTS, symbol.dll_storage != "dllexport" or symbol.visibility != "hidden")
    if symbol.dll_storage == "dllimport":
        context.enforce(rules.VISIBLE_IMPORTS, is_default)
        require(not (symbol.dso_local and is_default) and not symbol.is_local, "dllimport cannot be dso_local")
        context.enforce(rules.STRONG_IMPORTS, symbol.linkage != "extern_weak")
        is_unchecked = isinstance(symbol, Alias) and not context.has(rules.IMPORTED_ALIASES)
        require(is_unchecked or is_external_to_linker(symbol), rules.IMPORTED_ALIASES.what)


def _check_object(context: Context, symbol: GlobalObject) -> None:
    if (comdat := symbol.comdat) is not None:
        require(not is_external_to_linker(symbol), "a declaration cannot be in a comdat")
        require(context.module.comdats.get(comdat.name) is comdat, f"the comdat ${comdat.name} is not in the module")
    for kind, node in symbol.attachments:
        if kind == "absolute_symbol" and context.has(rules.ABSOLUTE_RANGES):
            address = context.module.types.int(context.layout.pointer_bits(symbol.address_space))
            check_ranges(node, address, kind)
        elif kind == "elf_section_properties":
            context.enforce(
                rules.SECTION_PROPERTIES, len(operands_of(node)) == 2 and all(map(integer_in, operands_of(node)))
            )
        elif kind in rules.SYMBOL_REFERENCES and context.has(rules.SYMBOL_REFERENCES[kind]):
            require(kind == "associated" or not symbol.is_declaration, f"a declaration cannot have !{kind}")
            target = value_in(operands_of(node)[0]) if len(operands_of(node)) == 1 else None
            if target is None or target.type.kind != "pointer":
                fail(rules.SYMBOL_REFERENCES[kind].what)
            require(strip_casts(context, target, aliases=True) is not symbol, f"!{kind} cannot name the global itself")


def check_comdat(context: Context, name: str) -> None:
    comdat = context.module.comdats[name]
    require(comdat.name == name, f"the comdat ${comdat.name} is listed under another name")
    leader = context.module.get(name)
    if leader is not None and leader.linkage == "private":
        context.enforce(rules.NAMED_COMDATS, False)
        triple = context.module.triple
        is_coff = any(system in triple for system in ("windows", "win32", "mingw", "cygwin", "uefi"))
        require(not is_coff or triple.endswith(("elf", "macho")), "in COFF, a comdat's global cannot be private")


def check_variable(context: Context, variable: Variable) -> None:
    type, initializer = variable.value_type, variable.initializer
    if type.kind in ("void", "label", "metadata", "function", "token") or is_confined_tile(context, type):
        fail(f"a variable cannot have type {type}")
    require(not context.types.is_scalable(type), "a variable cannot hold a scalable type")
    require(context.types.can_be_global(type), "a variable cannot hold this target type")
    if context.has(rules.ADDRESSABLE_VARIABLES) and context.layout.is_sized(type):
        bits = context.layout.index_bits(variable.address_space)
        context.enforce(rules.ADDRESSABLE_VARIABLES, bits >= 64 or not context.layout.size_of(type) >> bits)
    if initializer is not None:
        if initializer.type is not type:
            fail(f"the initialiser has type {initializer.type}, but the variable has {type}")
        if not context.types.is_sized(type):
            require(type.kind != "array" and not context.has(rules.SIZED_INITIALISERS), rules.SIZED_INITIALISERS.what)
        if variable.linkage == "common":
            require(is_zero(initializer), "a 'common' variable must be initialised to zero")
            require(not variable.is_constant, "a 'common' variable cannot be constant")
            require(variable.comdat is None, "a 'common' variable cannot be in a comdat")
    check_list = _SPECIAL_LISTS.get(variable.name)
    if check_list is not None:
        require(initializer is None or variable.linkage == "appending", f"@{variable.name} needs 'appending' linkage")
        context.enforce(rules.UNUSED_LISTS, variable not in context.seen_constants or not variable.is_used)
        if isinstance(type, ArrayType):
            check_list(context, variable, type)


def _check_constructors(context: Context, variable: Variable, type: ArrayType) -> None:
    types = context.module.types
    callback = types.pointer(types.function(types.void), context.layout.program_address_space)
    fields = type.element.fields if isinstance(type.element, StructType) else ()
    has_data = len(fields) == 3 and isinstance(fields[2], PointerType)
    fits = has_data or (len(fields) == 2 and not context.has(rules.CONSTRUCTOR_DATA))
    require(
        fits and fields[:2] == (types.i32, callback), f"each entry of @{variable.name} {rules.CONSTRUCTOR_DATA.what}"
    )
    for entry in getattr(variable.initializer, "operands", ()):
        context.enforce(rules.UNSIGNED_CONSTRUCTORS, not any(isinstance(each, PtrAuth) for each in entry.operands[1:2]))


def _check_used(context: Context, variable: Variable, type: ArrayType) -> None:
    require(isinstance(type.element, PointerType), f"@{variable.name} must be an array of pointers")
    initializer = variable.initializer
    if initializer is not None:
        require(isinstance(initializer, ConstantAggregate), f"@{variable.name} must list its members")
        for entry in initializer.operands:
            member = strip_casts(context, entry)
            is_named = isinstance(member, (Variable, Function, Alias)) and member.name
            require(is_named, f"each member of @{variable.name} must be a named variable, function or alias")


_SPECIAL_LISTS = {
    "llvm.global_ctors": _check_constructors,
    "llvm.global_dtors": _check_constructors,
    "llvm.used": _check_used,
    "llvm.compiler.used": _check_used,
}


def _symbols_in(value: Value) -> list[GlobalValue]:
    """The globals that a constant mentions."""
    parts = [value]
    seen = {value}
    for part in parts:
        if not isinstance(part, GlobalValue):
            fresh = [operand for operand in dict.fromkeys(part.operands) if operand not in seen]
            seen.update(fresh)
            parts.extend(fresh)
    return [part for part in parts if isinstance(part, GlobalValue)]


def check_aliases(context: Context) -> None:
    aliases = context.module.aliases
    targets = {alias: [each for value in alias.operands for each in _symbols_in(value)] for alias in aliases}
    graph: dict[Any, list[Any]] = {
        alias: [each for each in found if each in targets] for alias, found in targets.items()
    }
    for alias in aliases:
        context.run(_check_alias, alias, targets[alias])
    for component in strong_components(aliases, graph):
        if len(component) > 1 or component[0] in graph[component[0]]:
            context.report("aliases cannot form a cycle", component[0])


def _check_alias(context: Context, alias: Alias, targets: list[GlobalValue]) -> None:
    is_copy = alias.linkage == "available_externally"
    require(is_copy or alias.linkage in _IFUNC_LINKAGES, f"an alias cannot have '{alias.linkage}' linkage")
    require(not alias.value_type.is_void, "an alias cannot have type void")
    aliasee = alias.operands[0] if alias.operands else None
    if not isinstance(aliasee, (GlobalValue, ConstantExpr)):
        fail("an aliasee must be a global or a constant expression")
    require(aliasee.type is alias.type, "an alias must have the type of its aliasee")
    if is_copy:
        context.enforce(rules.NO_COPIED_ALIASES, False)
        fits = isinstance(aliasee, GlobalValue) and aliasee.linkage == alias.linkage
        require(fits, "an available_externally alias must point to an available_externally global")
    for target in targets:
        require(is_copy or not is_external_to_linker(target), "an alias must point to a definition")
        is_interposable = isinstance(target, Alias) and target.linkage in INTERPOSABLE_LINKAGES
        require(not is_interposable, "an alias cannot point to an alias that the linker may replace")


def check_ifunc(context: Context, ifunc: IFunc) -> None:
    if ifunc.operands and not context.has(rules.CHECKED_IFUNCS):
        return
    resolver = strip_casts(context, ifunc.operands[0], aliases=True) if ifunc.operands else None
    if not isinstance(resolver, Function) and ifunc.operands and not context.has(rules.EXACT_RESOLVERS):
        named = [strip_casts(context, each, aliases=True) for each in _symbols_in(ifunc.operands[0])]
        resolver = named[0] if len(named) == 1 else None
    if not isinstance(resolver, Function):
        fail(rules.EXACT_RESOLVERS.what)
    context.enforce(rules.NEAR_RESOLVERS, resolver.address_space == ifunc.address_space)
    context.enforce(rules.IFUNC_LINKAGES, ifunc.linkage in _IFUNC_LINKAGES)
    context.enforce(rules.DEFINED_RESOLVERS, not is_external_to_linker(resolver))
    context.enforce(rules.POINTER_RESOLVERS, isinstance(resolver.function_type.result, PointerType))
    types, space = context.module.types, ifunc.address_space
    expected: FunctionType = types.function(types.pointer(ifunc.value_type))
    require(ifunc.operands[0].type is types.pointer(expected, space), rules.CHECKED_IFUNCS.what)
    for kind, _ in ifunc.attachments:
        require(kind not in ("dbg", "prof"), f"an ifunc cannot have a !{kind} attachment")
