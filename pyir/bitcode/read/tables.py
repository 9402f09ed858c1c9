"""What the readers of one module share: the things that records refer to by number."""

from __future__ import annotations

from typing import Any

from ..._fast.cursor import BLOCK, Cursor
from ...errors import BitcodeError
from ...ir.attributes import EMPTY_ATTRIBUTE_LIST, AttributeList
from ...ir.block import Block
from ...ir.function import Function
from ...ir.module import Module
from ...ir.types import Type
from ...ir.values import Value
from ...limits import MAX_EXPANSION
from ...spec.keywords import FIXED_SYNC_SCOPES
from ...spec.releases import BASELINE, NEWEST, OLDEST
from .encodings import ALIGNMENTS


class Tables:
    """`cursor` is the one being read, and gives an error its place. `release` is 0 if the producer names none."""

    def __init__(self, module: Module, cursor: Cursor, release: int) -> None:
        self.module = module
        self.cursor = cursor
        self.release = release
        self.is_newer = release > NEWEST
        self.keeps_old_forms = OLDEST <= release < BASELINE  # The module is in that release's dialect.
        self.oldest = release if self.keeps_old_forms else BASELINE  # The first to have all that has been noted.
        self.version = 0
        self.types: list[Type] = []
        self.values: list[Any] = []
        self.attribute_lists: list[AttributeList] = [EMPTY_ATTRIBUTE_LIST]
        self.metadata_kinds: dict[int, str] = {}
        self.bundle_tags: list[str] = []
        self.sync_scopes: list[str] = list(FIXED_SYNC_SCOPES)
        # The blocks of each function read so far, and those whose address was taken before their function was read.
        self.blocks: dict[Function, list[Block]] = {}
        self.reserved_blocks: dict[Function, dict[int, Block]] = {}
        self.allowance = MAX_EXPANSION * (len(cursor.data) + 65536)

    def note(self, since: int) -> None:
        """Keeps a sign of the release, for a file whose producer names none."""
        self.oldest = max(self.oldest, since)

    def next_record(self) -> int:
        """The code of the next record, or a negative number at the end of a block that should hold only records."""
        code = self.cursor.advance()
        if code == BLOCK:
            raise BitcodeError("a block is out of place")
        return code

    def need(self, count: int) -> None:
        if self.cursor.count < count:
            raise BitcodeError("the record is too short")

    def spend(self, size: int) -> None:
        """Accounts for about `size` bytes of memory that a record takes by referring to something shared."""
        self.allowance -= size
        if self.allowance < 0:
            raise BitcodeError(f"the module expands to more than {MAX_EXPANSION} times the size of its bitcode")

    def unknown(self, what: str, number: int) -> BitcodeError:
        return BitcodeError(f"unknown {what} {number}")

    def check_surplus(self, first: int) -> None:
        """LLVM ignores operands that it does not expect. In a later release's file they mean something."""
        if self.is_newer and any(self.cursor.operands(first)):
            raise BitcodeError("the record has operands that pyir does not know")

    def text(self, first: int) -> str:
        """The characters from operand `first` to the end of the record."""
        return self.cursor.chars(first, self.cursor.count).decode("utf-8", "surrogateescape")

    def type(self, number: int) -> Type:
        if number >= len(self.types):
            raise BitcodeError(f"type {number} is not defined")
        return self.types[number]

    def value(self, number: int) -> Value:
        if number >= len(self.values):
            raise BitcodeError(f"value {number} is not defined")
        value: Value = self.values[number]
        return value

    def attributes(self, number: int) -> AttributeList:
        if number >= len(self.attribute_lists):
            raise BitcodeError(f"attribute list {number} is not defined")
        return self.attribute_lists[number]

    def alignment(self, number: int) -> int:
        if number >= len(ALIGNMENTS):
            raise BitcodeError("the alignment is too large")
        return ALIGNMENTS[number]

    def flags(self, table: tuple[int, ...], bits: int) -> int:
        size = len(table)
        if bits >= size and self.is_newer:
            raise self.unknown("flags", bits)
        return table[bits & size - 1]

    def choose(self, table: dict[int, Any], number: int, what: str) -> Any:
        found = table.get(number)
        if found is None:
            raise self.unknown(what, number)
        return found

    def pick(self, items: list[Any], number: int, what: str) -> Any:
        if number >= len(items):
            raise BitcodeError(f"{what} {number} is not defined")
        return items[number]


def expect_type(value: Value, type: Type) -> None:
    """The message leaves the value out, since one in a half-read module cannot be printed."""
    if value._type is not type:
        raise BitcodeError(f"a value has type {value._type}, but {type} is needed")
