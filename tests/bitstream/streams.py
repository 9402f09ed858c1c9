"""A minimal bit writer, so that tests can build streams that LLVM never would."""

from pyir._fast.cursor import ARRAY, BLOB, CHAR6, FIXED, LITERAL, VBR
from pyir.bitstream import Block

CHARACTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"


class Stream:
    def __init__(self):
        self.bits = []
        self.widths = [2]
        self.open_blocks = []
        self.fixed(0xDEC04342, 32)

    def fixed(self, value, width):
        self.bits.append(format(value, f"0{width}b")[::-1])

    def vbr(self, value, width):
        more = 1 << width - 1
        while value >= more:
            self.fixed(value % more + more, width)
            value //= more
        self.fixed(value, width)

    def size(self):
        return sum(map(len, self.bits))

    def align(self):
        self.bits.append("0" * (-self.size() % 32))

    def enter(self, block, width=4):
        self.fixed(1, self.widths[-1])
        self.vbr(block, 8)
        self.vbr(width, 4)
        self.align()
        self.fixed(0, 32)
        self.open_blocks.append((len(self.bits) - 1, self.size()))
        self.widths.append(width)

    def end(self):
        self.fixed(0, self.widths.pop())
        self.align()
        index, start = self.open_blocks.pop()
        self.bits[index] = format((self.size() - start) // 32, "032b")[::-1]

    def record(self, code, operands=()):
        self.fixed(3, self.widths[-1])
        for value in (code, len(operands), *operands):
            self.vbr(value, 6)

    def define(self, fields):
        self.fixed(2, self.widths[-1])
        self.vbr(len(fields), 5)
        for encoding, argument in fields:
            self.fixed(encoding == LITERAL, 1)
            if encoding == LITERAL:
                self.vbr(argument, 8)
            else:
                self.fixed(encoding, 3)
                if encoding in (FIXED, VBR):
                    self.vbr(argument, 5)

    def scalar(self, field, value):
        encoding, width = field
        if encoding == CHAR6:
            self.fixed(CHARACTERS.index(value), 6)
        elif encoding != LITERAL:
            (self.fixed if encoding == FIXED else self.vbr)(value, width)

    def abbreviated(self, number, fields, values, blob=None):
        """`values` starts with the code."""
        self.fixed(number, self.widths[-1])
        for index, field in enumerate(fields):
            if field[0] == ARRAY:
                self.vbr(len(values) - index, 6)
                for value in values[index:]:
                    self.scalar(fields[-1], value)
                break
            if field[0] == BLOB:
                self.vbr(len(blob), 6)
                self.align()
                for byte in blob:
                    self.fixed(byte, 8)
                self.align()
            else:
                self.scalar(field, values[index])

    def block(self, block):
        """Writes a tree with no abbreviations but those that blobs need."""
        self.enter(block.id, 12)
        defined = 3
        for entry in block.entries:
            if isinstance(entry, Block):
                if entry.id:
                    self.block(entry)
            elif entry.blob is None:
                self.record(entry.code, entry.operands)
            else:
                fields = [(LITERAL, entry.code), *[(VBR, 6)] * len(entry.operands), (BLOB, 0)]
                self.define(fields)
                defined += 1
                self.abbreviated(defined, fields, [entry.code, *entry.operands], entry.blob)
        self.end()

    def bytes(self):
        text = "".join(self.bits)
        return int(text[::-1], 2).to_bytes((len(text) + 7) // 8, "little")


def encode(blocks):
    stream = Stream()
    for block in blocks:
        stream.block(block)
    return stream.bytes()
