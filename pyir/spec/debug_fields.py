"""What a row of `debug_nodes` is made of. That module's docstring says what it all means."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .releases import STILL, Feature

if TYPE_CHECKING:
    from .dwarf import Names

# Field kinds. Those from STRING on are metadata operands.
UINT, INT, BOOL, ENUM, FLAGS, STRING, REF, SIZE, BOUND, EXPRESSION_BOUND, REF_LIST = range(11)

U16 = (1 << 16) - 1
U32 = (1 << 32) - 1
U64 = (1 << 64) - 1

Record = list[int]
Fields = list[Any]

_KIND_DEFAULT: Any = object()
_DEFAULTS = {UINT: 0, INT: 0, BOOL: False, ENUM: 0, FLAGS: 0, STRING: "", SIZE: 0, REF_LIST: ()}


class Field(Feature):
    """One `name: value` of a specialised metadata node."""

    def __init__(
        self,
        name: str,
        kind: int,
        at: int | None,
        *,
        default: Any = _KIND_DEFAULT,
        required: bool = False,
        always: bool = False,
        when: Callable[[Fields], bool] | None = None,
        names: Names | None = None,
        limit: int | None = U32,
        takes_number: bool = False,
        formerly_at: tuple[int, int] | None = None,
        since: int = 0,
        named_since: int = 0,
        until: int = STILL,
    ) -> None:
        super().__init__(f"the field '{name}'", since=since, until=until)
        self.name = name
        self.kind = kind
        self.at = at
        self.default: Any = _DEFAULTS.get(kind) if default is _KIND_DEFAULT else default
        self.required = required
        self.always = always
        self.when = when
        self.names = names
        self.limit = U64 if kind == SIZE else limit
        self.takes_number = takes_number
        self.formerly_at = formerly_at  # The last release to read it from another slot, and that slot.
        self.named_since = max(since, named_since)  # The first release whose text gives it this name.
        self.is_size = kind == SIZE

    def slot(self, release: int) -> int | None:
        return self.formerly_at[1] if self.formerly_at and release <= self.formerly_at[0] else self.at

    def is_printed(self, value: Any, fields: Fields) -> bool:
        if self.when is not None:
            return self.when(fields)
        return self.always or bool(value != self.default)


class Node(Feature):
    """One kind of specialised metadata node."""

    def __init__(
        self,
        name: str,
        *,
        code: int,
        fields: tuple[Field, ...],
        operands: str,
        min_length: int,
        header: int = 0,
        size_bit: int = 0,
        since: int = 0,
        always_distinct: bool = False,
        legacy: tuple[Field, ...] = (),
        upgrade: Callable[[Record], Record] | None = None,
        modern_length: int = 0,
        read: Callable[[Node, Record, Fields, Callable[[int], Any]], None] | None = None,
        read_unless: dict[int, int] | None = None,
        write: Callable[[Node, Record, Fields, Callable[[Any], int], int], None] | None = None,
    ) -> None:
        super().__init__(f"!{name}", since=since)
        self.name = name
        self.code = code
        self.fields = fields
        # The positions of the fields on which releases differ.
        self.changing = [at for at, field in enumerate(fields) if field.since or field.until != STILL or field.is_size]
        for at in self.changing:
            fields[at].what += f" of !{name}"
        self.index = {field.name: position for position, field in enumerate(fields)}
        self.defaults = tuple(field.default for field in fields)
        self.operands = tuple(self.index[operand] for operand in operands.split())
        self.min_length = min_length
        self.header = header
        self.size_bit = size_bit
        self.always_distinct = always_distinct
        self.legacy = {field.name: field for field in legacy}
        self.upgrade = upgrade
        self.modern_length = modern_length
        self.read = read
        self.read_unless = read_unless or {}
        self.write = write

    def needs_upgrade(self, header: int, length: int) -> bool:
        return self.upgrade is not None and (header & self.header != self.header or length < self.modern_length)
