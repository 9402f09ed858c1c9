"""Operands: local and global names, with their forward references, and the commonest constants."""

from __future__ import annotations

from typing import Any

from ..._fast.tokentable import token_table
from ...ir.block import new_block
from ...ir.constants import const_int
from ...ir.module import Module
from ...ir.types import FunctionType, IntType, PointerType, Type
from ...ir.values import Placeholder, Value, new_placeholder
from . import constants
from .faults import about, wrong_type
from .types import TypeParser


class Scope:
    """The values that names stand for, by key, in one function or in the module.

    `undefined` has where each key was first used, for those not yet defined, and `replaced` has
    the placeholders of those that have been since.
    """

    def __init__(self, sigil: str) -> None:
        self.values: dict[str, Value] = token_table(sigil)
        self.undefined: dict[str, int] = {}
        self.replaced: list[Placeholder] = []
        self.next_number = 0

    def clear(self) -> None:
        self.values.clear()
        self.undefined.clear()
        self.replaced = []
        self.next_number = 0


class ValueParser(TypeParser):
    def __init__(self, tokens: list[str], module: Module, release: int) -> None:
        TypeParser.__init__(self, tokens, module, release)
        self.globals = Scope("@")
        self.locals = Scope("%")
        self.addresses = constants.BlockAddresses()
        self._literals: dict[str, dict[Type, Value]] = token_table()  # Constants that are one token.

    def read_typed_value(self) -> Value:
        pos = self.pos
        token = self.tokens[pos + 1]
        type = self.known_types.get(self.tokens[pos])
        if type is None:
            return self.read_value(self.read_type())
        if token[0] == "%":
            found = self.locals.values.get(token)
            if found is None or found._type is not type:
                self.pos = pos + 1
                return self._read_name(self.locals, "%", type)
        else:
            by_type = self._literals.get(token)
            found = None if by_type is None else by_type.get(type)
            if found is None:
                return self.read_value(self.read_type())
        self.pos = pos + 2
        return found

    def read_value(self, type: Type) -> Value:
        token = self.tokens[self.pos]
        if token[0] != "%":
            return self.read_constant(type)
        found = self.locals.values.get(token)
        if found is not None and found._type is type:
            self.pos += 1
            return found
        return self._read_name(self.locals, "%", type)

    def read_block(self) -> Any:
        if self.tokens[self.pos] != "label":
            raise self.expected("'label'")
        token = self.tokens[self.pos + 1]
        if token[0] != "%":
            self.pos += 1
            raise self.expected("the name of a block")
        return self.read_typed_value()

    def read_typed_constant(self) -> Value:
        return self.read_constant(self.read_type())

    def read_elements(self, close: str) -> list[tuple[int, Value]]:
        """The constants up to `close`, each with its place."""
        elements = []
        if not self.accept(close):
            elements.append((self.pos, self.read_typed_constant()))
            while self.accept(","):
                elements.append((self.pos, self.read_typed_constant()))
            self.expect(close)
        return elements

    def read_constant(self, type: Type) -> Value:
        token = self.tokens[self.pos]
        if token[0] == "@":
            found = self.globals.values.get(token)
            if found is not None and found._type is type:
                self.pos += 1
                return found
            if not isinstance(type, PointerType):
                raise about(self.tokens, self.pos, "is a global, and so a pointer, but {} is needed", type)
            return self._read_name(self.globals, "@", type)
        by_type = self._literals.get(token)
        found = None if by_type is None else by_type.get(type)
        if found is not None:
            self.pos += 1
            return found
        start = self.pos
        if isinstance(type, IntType) and token.isdigit():
            found = const_int(type, self.read_integer())
        else:
            found = constants.read_constant(self, type)
        if self.pos == start + 1:
            if by_type is None:
                by_type = self._literals[token] = {}
            by_type[type] = found
        return found

    def _read_name(self, scope: Scope, sigil: str, type: Type) -> Value:
        known = self.identifiers.get(self.tokens[self.pos])
        if known is None:
            known = self.read_identifier(sigil)
        else:
            self.pos += 1
        key, name, _ = known
        found = scope.values.get(key)
        if found is None:
            if type is not self.label and (isinstance(type, FunctionType) or type is self.metadata_type):
                raise about(self.tokens, self.pos - 1, "cannot have type {}", type)
            found = new_block(type, name) if type is self.label else new_placeholder(type, name)
            scope.values.setdefault(key, found)
            scope.undefined[key] = self.pos - 1
        elif found._type is not type:
            raise wrong_type(self.tokens, self.pos - 1, found._type, type)
        return found

    def claim_key(self, scope: Scope, sigil: str, at: int, is_named: bool) -> tuple[str, str, int]:
        """What `identify` gives for a definition: that of the token at `at`, or else the next number's."""
        if is_named:
            found = self.identify(at)
            _, name, number = found
            if number >= 0:
                if number < scope.next_number:
                    raise about(self.tokens, at, "is out of order: the next number is {}", scope.next_number)
                scope.next_number = number + 1
                return found
            if name:
                return found
        number = scope.next_number
        scope.next_number += 1
        return sigil + str(number), "", number

    def define(self, scope: Scope, key: str, value: Value, at: int) -> None:
        earlier = scope.values.get(key)
        if earlier is not None:
            used_at = scope.undefined.pop(key, None)
            if used_at is None:
                raise about(self.tokens, at, "is already defined")
            if earlier._type is not value._type or not isinstance(earlier, Placeholder):
                raise wrong_type(self.tokens, used_at, value._type, earlier._type)
            placeholder = earlier
            placeholder.target = value
            scope.replaced.append(placeholder)
        scope.values[key] = value
