"""What each definition refers to, and what it needs in order to run. Only the bodies asked about are read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from ...ir import (
    Alias,
    BlockAddress,
    CallBase,
    Comdat,
    CompoundConstant,
    Function,
    GlobalObject,
    GlobalValue,
    IFunc,
    InlineAsm,
    MDNode,
    MDTuple,
    Module,
    Value,
    ValueAsMetadata,
    Variable,
)
from ...ir.casting import is_pointer_cast, strip
from ...spec.library_calls import IMPLICIT_CALLS, RUNTIME_HELPER_PATTERN
from ...spec.linking import CODE_GENERATOR_SYMBOLS, STRUCTOR_LISTS
from ...spec.standard_library import is_allocation_operator, is_standard
from ...spec.symbol_references import (
    CONSTRUCTOR_SECTIONS,
    DEFINED_ARGUMENTS,
    DESTRUCTOR_SECTIONS,
    FUNCTION_ATTRIBUTES,
    GUARD_SYMBOL_FLAG,
    HOOK_ATTRIBUTES,
)

ASSEMBLY = "module asm"  # It stands in the graph as one more definition.
_USED_LISTS = ("llvm.used", "llvm.compiler.used")
_WORD = re.compile(r"[\w.$]+")
_SECTION_BOUND = re.compile(r"__(?:start|stop)_(\w+)")


def closure(roots: Iterable[Any], edges: Callable[[Any], Iterable[Any]]) -> set[Any]:
    found = set(roots)
    pending = list(found)
    while pending:
        fresh = set(edges(pending.pop())) - found
        found |= fresh
        pending += fresh
    return found


def constants_in(values: Iterable[Value]) -> set[Value]:
    """The globals, compound constants and inline assembly among these values and within them."""

    def relevant(values: Iterable[Value]) -> list[Value]:
        return [each for each in values if isinstance(each, (GlobalValue, CompoundConstant, InlineAsm))]

    return closure(relevant(values), lambda each: relevant(each.operands) if isinstance(each, CompoundConstant) else ())


def symbols_in(values: Iterable[Value]) -> list[GlobalValue]:
    return [each for each in constants_in(values) if isinstance(each, GlobalValue)]


def values_in(node: MDNode) -> list[Value]:
    return [each.value for each in node if isinstance(each, ValueAsMetadata)] if isinstance(node, MDTuple) else []


def is_list(symbol: GlobalValue) -> bool:
    """Whether it is one of LLVM's own arrays, such as `llvm.used`, whose entries each stay or go on their own."""
    return isinstance(symbol, Variable) and symbol.linkage == "appending" and symbol.name.startswith("llvm.")


def _names_in(assembly: str) -> set[str]:
    """It errs towards too many. A target may put `_` before a name, and `$` marks an immediate."""
    words = {word for found in _WORD.findall(assembly) for word in (found, found.strip("$"))}
    return {name for word in words for name in (word, word.removeprefix("_"), f"\x01{word}")}


def _replaces_library(symbol: GlobalValue) -> bool:
    """Whether a library or generated code may use this definition, as they use a program's own `operator new`."""
    name = symbol.name
    if symbol.is_local or symbol.is_declaration or symbol.linkage == "available_externally":
        return False
    if name.startswith("_Z"):  # The rest of the C++ library's names are mostly instances of its templates.
        return is_allocation_operator(name)
    is_implicit = name in IMPLICIT_CALLS or name in CODE_GENERATOR_SYMBOLS or re.fullmatch(RUNTIME_HELPER_PATTERN, name)
    return bool(is_implicit) or is_standard(name)


class Entry(NamedTuple):
    """An element of such a list."""

    owner: Variable
    value: Value

    @property
    def subject(self) -> GlobalValue | None:
        """The symbol that it stays with. For a constructor that is the variable it sets up, if the entry names one."""
        fields = self.value.operands if self.value.type.kind == "struct" else (self.value,)
        ordered = reversed(fields) if self.owner.name in STRUCTOR_LISTS else fields
        return next((symbols[0] for field in ordered if (symbols := symbols_in([field]))), None)


class _Reaching(NamedTuple):
    """Stands for the constructors and destructors that can get to a symbol."""

    symbol: Any


class Needs:
    """A graph whose nodes are globals, comdats, entries of lists and ASSEMBLY."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self._constants: dict[GlobalValue | Entry, set[Value]] = {}
        self.entries = [
            Entry(variable, value)
            for variable in filter(is_list, module.variables)
            if isinstance(variable, Variable) and isinstance(variable.initializer, CompoundConstant)
            for value in variable.initializer.operands
        ]
        self.entries_of: dict[GlobalValue | None, list[Entry]] = {}
        for entry in self.entries:
            self.entries_of.setdefault(entry.subject, []).append(entry)
        self.members: dict[Comdat, list[GlobalValue]] = {}
        self._sections: dict[str, list[GlobalValue]] = {}
        for symbol in module.globals:
            if isinstance(symbol, GlobalObject) and not symbol.is_declaration:
                self._sections.setdefault(symbol.section, []).append(symbol)
                if symbol.comdat:
                    self.members.setdefault(symbol.comdat, []).append(symbol)

    def constants(self, node: GlobalValue | Entry) -> set[Value]:
        if node not in self._constants:
            users: list[Any] = [node, *node.instructions] if isinstance(node, Function) else [node]
            values = [node.value] if isinstance(node, Entry) else [each for user in users for each in user.operands]
            # `!callees` and `!associated` mean nothing without their symbols.
            attached = {each for user in users for _, each in getattr(user, "attachments", ())}
            self._constants[node] = constants_in(values + [value for each in attached for value in values_in(each)])
        return self._constants[node]

    def mentions(self, node: GlobalValue | Entry) -> list[GlobalValue]:
        return [each for each in self.constants(node) if isinstance(each, GlobalValue)]

    def ties(self, symbol: GlobalValue) -> list[GlobalValue]:
        """Those that it refers to in a way that no declaration can serve."""
        if isinstance(symbol, (Alias, IFunc)):
            return symbols_in(symbol.operands)
        tied: list[GlobalValue] = [each.target for each in self.constants(symbol) if isinstance(each, BlockAddress)]
        if isinstance(symbol, Function) and any(each.name in DEFINED_ARGUMENTS for each in self.mentions(symbol)):
            for call in symbol.instructions_of(CallBase):
                if (position := DEFINED_ARGUMENTS.get(call.callee.name)) is not None:
                    tied += symbols_in(call.args[position : position + 1])
        return tied

    @staticmethod
    def callees(symbol: GlobalValue) -> Iterator[GlobalValue]:
        for call in symbol.instructions_of(CallBase) if isinstance(symbol, Function) else ():
            if isinstance(callee := strip(call.callee, is_pointer_cast), GlobalValue):
                yield callee

    def everything(self, node: Any) -> Iterator[Any]:
        """All that must be there for it to work as it did."""
        if isinstance(node, Comdat):
            yield from self.members.get(node, ())
        elif isinstance(node, _Reaching):
            yield from map(_Reaching, self._hook_users.get(node.symbol, ()))
            if node.symbol in self._hooks:
                yield node.symbol
        elif node is ASSEMBLY:
            yield from self._named_in(self.module.asm)
        else:
            yield from self.mentions(node)
            if isinstance(node, GlobalValue):
                yield from self._unspoken(node)

    def _unspoken(self, symbol: GlobalValue) -> Iterator[Any]:
        yield from self.entries_of.get(symbol, ())
        if symbol.is_declaration:
            if bound := _SECTION_BOUND.fullmatch(symbol.name):
                yield from self._sections.get(bound[1], ())
            if symbol in self._in_assembly:
                yield ASSEMBLY
            return
        if isinstance(symbol, GlobalObject) and symbol.comdat:
            yield symbol.comdat
        if isinstance(symbol, Variable) and not symbol.is_constant:
            yield _Reaching(symbol)
        for each in self.constants(symbol):
            if isinstance(each, InlineAsm):
                yield from (ASSEMBLY, *self._named_in(each.text))
        if isinstance(symbol, Function):
            yield from self._named_by_attributes(symbol)
        if symbol.name == "main":  # It stands for the whole run of the program.
            yield from (ASSEMBLY, *self._hooks, *(each for each in self.entries if each.owner.name in _USED_LISTS))
            yield from filter(_replaces_library, self.module.globals)
            yield from self._named_in(str(self.module.flags.get(GUARD_SYMBOL_FLAG, "")))

    def _named_by_attributes(self, function: Function) -> Iterator[Any]:
        """The code generator adds calls of these, such as the hooks of `-finstrument-functions-after-inlining`."""
        calls = function.instructions_of(CallBase)
        for attributes in {function.attributes.function, *(call.attributes.function for call in calls)}:
            for name in filter(None, map(attributes.get, FUNCTION_ATTRIBUTES + HOOK_ATTRIBUTES)):
                symbol = self.module.get(name) or self.module.get(name.removeprefix("\x01"))
                if symbol is not None:
                    yield symbol
                elif name in self._assembly_words:
                    yield ASSEMBLY

    def _named_in(self, assembly: str) -> set[GlobalValue]:
        return {symbol for symbol in map(self.module.get, _names_in(assembly)) if symbol is not None}

    @cached_property
    def _assembly_words(self) -> set[str]:
        return _names_in(self.module.asm)

    @cached_property
    def _in_assembly(self) -> set[GlobalValue]:
        return self._named_in(self.module.asm)

    @cached_property
    def _hooks(self) -> set[GlobalValue | Entry]:
        """What runs before or after `main`."""
        sections = [name for name in self._sections if name.startswith(CONSTRUCTOR_SECTIONS + DESTRUCTOR_SECTIONS)]
        listed = [entry for entry in self.entries if entry.owner.name in STRUCTOR_LISTS]
        return {*listed, *(symbol for name in sections for symbol in self._sections[name])}

    @cached_property
    def _hook_users(self) -> dict[GlobalValue, list[GlobalValue | Entry]]:
        users: dict[GlobalValue, list[GlobalValue | Entry]] = {}
        for user in closure(self._hooks, self.mentions):
            for symbol in self.mentions(user):
                users.setdefault(symbol, []).append(user)
        return users
