"""An array or a blob out of place is a fault of the record that uses the abbreviation, as in LLVM."""

import pytest
from streams import Stream

import pyir
from pyir._fast.cursor import ARRAY, BLOB, FIXED, LITERAL
from pyir.bitstream import Block, Record, read_blocks, scan_blocks

CODE, BYTE, LIST, DATA = (LITERAL, 1), (FIXED, 8), (ARRAY, 0), (BLOB, 0)
SHAPES = [
    [CODE, LIST, BYTE, LIST, BYTE],
    [CODE, LIST],
    [CODE, LIST, LIST],
    [CODE, LIST, CODE],
    [CODE, LIST, DATA],
    [CODE, DATA, BYTE],
    [LIST, BYTE],
    [DATA],
]


def stream_with(fields, is_used):
    stream = Stream()
    stream.enter(30)
    stream.define(fields)
    if is_used:
        stream.fixed(4, 4)
        stream.fixed(0, 128)
    stream.record(7, [1])
    stream.end()
    return stream.bytes()


@pytest.mark.parametrize("read", [read_blocks, scan_blocks])
@pytest.mark.parametrize("fields", SHAPES)
def test_only_its_use_is_an_error(read, fields):
    assert read(stream_with(fields, False)) == [Block(30, [Record(7, [1])], 4)]
    with pytest.raises(pyir.Error, match="abbreviation is invalid" if read is scan_blocks else None):
        read(stream_with(fields, True))
