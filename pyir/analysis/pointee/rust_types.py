"""Finds the struct that rustc made for a record, whose name it spells differently in the IR and in debug info."""

from __future__ import annotations

import re

from ...ir import DINode, GetElementPtr, Module, StructType, Type
from ...spec import dwarf
from ..aggregates import innermost_element
from .members import Members
from .records import Field, last_word, without_number

_RUST = dwarf.LANGUAGES.values["DW_LANG_Rust"]
_LIFETIME = re.compile(r"(?:for)?<'\w+(?:, '\w+)*>|'\w+,? ?")
_TOKEN = re.compile(r"\{[^{}]*\}|\w+|::|->|\S")


def has_rust(module: Module) -> bool:
    units = module.named_metadata.get("llvm.dbg.cu", ())
    return any(isinstance(unit, DINode) and unit.number("language") == _RUST for unit in units)


def has_rust_identifier(record: DINode) -> bool:
    """Rustc identifies a record by a hash, C++ by a mangled name, and C not at all."""
    return bool(re.match(r"[0-9a-f]{16}", record.get("identifier", "")))


def _tokens(name: str) -> list[str]:
    return _TOKEN.findall(_LIFETIME.sub("", name))


def _past_arguments(tokens: list[str], at: int) -> int:
    """The position of the `>` that closes the list in which `at` lies."""
    depth = 0
    while at < len(tokens) and (depth or tokens[at] != ">"):
        depth += (tokens[at] == "<") - (tokens[at] == ">")
        at += 1
    return at


def _abbreviates(short: list[str], full: list[str]) -> bool:
    """The IR leaves out the name of the crate being compiled, and generic arguments that have their defaults."""
    at = 0
    for token in [*short, ""]:
        while (here := full[at] if at < len(full) else "") != token:
            if here == "<":
                at = _past_arguments(full, at + 1) + 1
            elif here == "," and token == ">":
                at = _past_arguments(full, at)
            elif full[at + 1 : at + 2] == ["::"] and (not at or full[at - 1] != "::"):
                at += 2
            else:
                return False
        at += 1
    return True


class RustTypes:
    def __init__(self, module: Module, members: Members) -> None:
        self._members = members
        self._named: dict[tuple[str, int], list[tuple[list[str], StructType]]] = {}
        self._literal: dict[int, dict[StructType, None]] = {}
        mentioned: list[Type] = []
        for struct in module.types:
            if size := members.size(struct):
                name = without_number(struct.name).removeprefix("union.")
                self._named.setdefault((last_word(name), size), []).append((_tokens(name), struct))
                mentioned += struct.fields
        for function in module.functions:
            mentioned += [each.source_type for each in function.instructions if type(each) is GetElementPtr]
        for each in map(innermost_element, dict.fromkeys(mentioned)):
            if isinstance(each, StructType) and each.is_literal:
                self._literal.setdefault(members.size(each), {})[each] = None

    def named(self, name: str, size: int) -> StructType | None:
        """The module's struct for the record that debug info calls `name`."""
        full = _tokens(name)
        found = [each for each in self._named.get((last_word(name), size), ()) if _abbreviates(each[0], full)]
        return max(found, key=lambda each: len(each[0]))[1] if found else None

    def literal(self, fields: list[Field], size: int) -> StructType | None:
        """The module's struct for a tuple, which has no name in the IR."""
        for struct in self._literal.get(size, ()):
            own = set(zip(self._members.layout.struct_layout(struct).offsets, struct.fields))
            if own.issuperset(fields) and all(self._is_padding(type) for _, type in own.difference(fields)):
                return struct
        return None

    def _is_padding(self, type: Type) -> bool:
        return not self._members.size(type) or (type.kind == "array" and innermost_element(type).kind == "integer")
