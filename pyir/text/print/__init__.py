"""Prints IR as text in the module's dialect. For LLVM 22 the text is what `llvm-dis` prints.

Printing a module raises `Refusal` for what its dialect cannot express. The `format_` functions and `Formatter` show
that too, and IR that is invalid or in no module, up to the module's `expansion_limit`. All raise `IRError` for a field
that holds what it may not.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ...errors import IRError, Refusal
from ...ir.attributes import AttributeSet
from ...ir.block import Block
from ...ir.fields import MALFORMED, check_module, explain
from ...ir.globals import GlobalValue
from ...ir.instruction import Instruction
from ...ir.metadata import DebugRecord, MDNode
from ...ir.module import Module
from ...ir.types import Type
from ...ir.values import LocalValue, Value
from ...limits import MAX_PARTS_IN_MESSAGE, MAX_TEXT_IN_MESSAGE
from ...spec.releases import DEFAULT
from .attributes import format_attribute_set
from .dialect import Dialect
from .module import ModulePrinter
from .nodes import NodePrinter
from .operands import OperandPrinter, spell_global, spell_local
from .symbols import SymbolPrinter

__all__ = [
    "print_module",
    "print_pieces",
    "Formatter",
    "format_value",
    "format_operand",
    "format_type",
    "format_metadata",
    "format_attributes",
]


def print_module(module: Module) -> str:
    return "".join([piece.decode("utf-8", "surrogateescape") for piece in print_pieces(module)])


def print_pieces(module: Module, *, in_passing: bool = False) -> Iterator[bytes]:
    """The text, cut between lines. With `in_passing`, a lazy module's bodies are not kept: see `ModulePrinter`."""
    with _explaining(module.name):
        printer = ModulePrinter(module, True, in_passing)
        check_module(module)
        try:
            yield from printer.pieces()
        finally:
            printer.operands.release()


@contextmanager
def _explaining(path: str = "") -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise explain(refusal, None, path) from None
    except MALFORMED as fault:
        if isinstance(fault, IRError):
            raise
        raise explain(fault, None, "") from fault


class Formatter:
    """Formats many parts of one module, numbering it only once. Make a new one after an edit.

    `!N` and `#N` are those of the printed module, which costs one pass over it. Without
    `module_numbers` they count from 0 in the order that this formatter meets them.
    """

    def __init__(self, module: Module | None, *, module_numbers: bool = True) -> None:
        if module is not None and module_numbers:
            with _explaining():
                whole = ModulePrinter(module, strict=False)
                deque(whole.pieces(), 0)
            self._operands = whole.operands
        else:
            self._operands = OperandPrinter(
                module, Dialect(DEFAULT if module is None else module.dialect, False), False
            )
        self._out = self._operands.new_buffer()
        self._symbols = SymbolPrinter(self._operands, self._out)

    def type(self, type: Type) -> str:
        return self._operands.type(type)

    @_explaining()
    def operand(self, value: Value, *, typed: bool = False) -> str:
        """How others refer to the value: `%5`, or with `typed`, `i32 %5`."""
        return self._operands.typed(value) if typed else self._operands.value(value)

    @_explaining()
    def value(self, value: Value) -> str:
        """The definition of a global, block or instruction; any other value as a typed operand."""
        if value.is_erased:
            return repr(value)
        self._out.take_text()  # What a call that failed had written.
        if isinstance(value, Instruction):
            self._symbols.body.write_instruction(value)
        elif isinstance(value, GlobalValue):
            self._symbols.write(value)
        elif isinstance(value, Block):
            self._symbols.body.write_block(value, value.function is not None and value._prev is None)
            return self._out.take_text().strip("\n")
        else:
            return self._operands.typed(value)
        return self._out.take_text().strip()

    @_explaining()
    def metadata(self, item: Any) -> str:
        """A node's definition, a debug record, or any other metadata operand."""
        self._out.take_text()
        if isinstance(item, DebugRecord):
            self._symbols.body.write_record(item)
        elif isinstance(item, MDNode):
            NodePrinter(self._operands, self._out).write(item)
        else:
            return self._operands.metadata(item)
        return self._out.take_text().strip()

    @_explaining()
    def attributes(self, attributes: AttributeSet) -> str:
        return format_attribute_set(attributes.stored, self._operands.dialect, self._operands.type)


def format_value(value: Value) -> str:
    """`%N` is as in the printed module. `!N` and `#N` count from 0: use a `Formatter` for the module's."""
    return Formatter(value.module, module_numbers=False).value(value)


def format_operand(value: Value, *, typed: bool = False) -> str:
    if not typed and isinstance(value, (LocalValue, GlobalValue)):  # A formatter costs many times as much as a name.
        return spell_global(value) if isinstance(value, GlobalValue) else spell_local(value)
    return Formatter(value.module, module_numbers=False).operand(value, typed=typed)


def format_type(type: Type) -> str:
    return Formatter(type.module, module_numbers=False).type(type)


def format_type_briefly(type: Type) -> str:
    """For a message."""
    if type._parts <= MAX_PARTS_IN_MESSAGE:
        with suppress(Refusal):
            return OperandPrinter(type.module, Dialect(type.module.dialect, False), False, MAX_TEXT_IN_MESSAGE).type(
                type
            )
    return f"<a large {type.kind} type>"


def format_stand_in(subject: Any) -> str:
    """For a `repr` or a message about something that cannot be printed: what is known for sure."""
    if isinstance(subject, AttributeSet):
        return " ".join([f"{name}={value!r}" for name, value in subject.stored])
    if not isinstance(subject, (Instruction, GlobalValue, Block)):
        return "?"
    formatter = Formatter(subject.module, module_numbers=False)
    if not isinstance(subject, Instruction):
        return formatter.operand(subject)
    result = "" if subject.type.is_void else f"{formatter.operand(subject)} = "
    operands = ", ".join([formatter.operand(each, typed=True) for each in subject.operands])
    return f"{result}{subject.opcode!s} {operands}".rstrip()


def format_metadata(item: Any) -> str:
    return Formatter(None).metadata(item)


def format_attributes(attributes: AttributeSet) -> str:
    return Formatter(None).attributes(attributes)
