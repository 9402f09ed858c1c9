"""Builds bitcode record by record, as old releases wrote it. The codes are spelled out, apart from the product's."""

import pyir
from pyir._fast.bitwriter import BitWriter

MODULE, ATTRIBUTES, GROUPS, OLD_TYPES, CONSTANTS, BODY, TYPE_NAMES, NAMES, METADATA, ATTACHMENTS, TYPES = (
    8, 9, 10, 10, 11, 12, 13, 14, 15, 16, 17,
)  # fmt: skip
FUNCTION_INDEX = 0xFFFFFFFF


class Block:
    """An entry is a block, or a record: its code and operands, among which a string stands for its characters."""

    def __init__(self, id, *entries):
        self.id, self.entries = id, entries

    def write(self, out):
        out.enter(self.id, 4)
        for entry in self.entries:
            if isinstance(entry, Block):
                entry.write(out)
            else:
                parts = [part.encode() if isinstance(part, str) else [part] for part in entry[1:]]
                out.record(entry[0], [number for part in parts for number in part])
        out.leave()


def encode(*blocks):
    out = BitWriter()
    out.fixed(0xDEC04342, 32)
    for block in blocks:
        block.write(out)
    return out.getvalue()


class Old:
    """A module of LLVM `release` (27 for 2.7). Values are numbered as they are added: globals, then constants."""

    def __init__(self, release, *records):
        self.release, self.records = release, list(records)
        self.types, self.type_names, self.names, self.constants, self.blocks, self.head = [], [], [], [], [], []
        self.count = 0
        self.void, self.md, self.double = self.type(2), self.type(16), self.type(4)
        self.i1, self.i8, self.i32, self.i64 = (self.type(7, bits) for bits in (1, 8, 32, 64))
        self.bytes = self.pointer(self.i8)

    def type(self, *record):
        if record not in self.types:
            self.types.append(record)
        return self.types.index(record)

    def pointer(self, type, space=0):
        return self.type(8, type, space)

    def vector(self, count, type):
        return self.type(12, count, type)

    def struct(self, *fields):
        return self.type(10 if self.release < 30 else 18, 0, *fields)

    def signature(self, result, *params, vararg=0):
        return self.type(9, vararg, 0, result, *params) if self.release < 31 else self.type(21, vararg, result, *params)

    def _value(self, name=None):
        if name:
            self.names.append((1, self.count, name))
        self.count += 1
        return self.count - 1

    def function(self, name, result, *params, defined=False, vararg=0, linkage=0, attributes=0, convention=0):
        type = self.pointer(self.signature(result, *params, vararg=vararg))
        self.records.append((8, type, convention, int(not defined), linkage, attributes, 0, 0, 0, 0))
        return self._value(name)

    def variable(self, name, type, initializer=-1, linkage=0):
        self.records.append((7, self.pointer(type), 0, initializer + 1, linkage, 0, 0))
        return self._value(name)

    def alias(self, name, pointer, target):
        self.records.append((9, pointer, target, 0, 0))
        return self._value(name)

    def constant(self, type, *record):
        self.constants += [(1, type), record]
        return self._value()

    def int(self, type, number):
        return self.constant(type, 4, number << 1)

    def metadata(self, *records):
        self.blocks.append(Block(METADATA, *records))

    def body(self, *entries, blocks=1):
        self.blocks.append(Block(BODY, (1, blocks), *entries))

    def encode(self):
        is_llvm2 = self.release < 30
        return encode(
            Block(
                MODULE,
                *([(1, 1)] if self.release >= 33 else []),
                *self.head,
                Block(OLD_TYPES if is_llvm2 else TYPES, (1, len(self.types)), *self.types),
                *self.records,
                Block(CONSTANTS, *self.constants),
                *self.blocks,
                *([Block(TYPE_NAMES, *self.type_names)] if is_llvm2 else []),
                Block(NAMES, *self.names),
            )
        )

    def load(self, **options):
        return pyir.loads(self.encode(), **options)


def lines(function):
    return [line.strip().split("  ;")[0].strip() for line in str(function).strip().splitlines()[1:-1] if line.strip()]
