"""The bit writer, checked by reading its output with the cursor."""

import random

import pytest

from pyir._fast.bitwriter import BitWriter
from pyir._fast.cursor import ARRAY, BLOB, BLOCK, CHAR6, END, FIXED, LITERAL, VBR, Cursor


def started(width=4):
    writer = BitWriter()
    writer.raw(b"BC\xc0\xde")
    writer.enter(8, width)
    return writer


def entered(writer):
    writer.leave()
    cursor = Cursor(writer.getvalue())
    assert cursor.advance() == BLOCK
    cursor.enter()
    return cursor


def random_field(rng):
    """A field of an abbreviation, and a function that draws a value for it."""
    encoding, width = rng.choice([LITERAL, FIXED, VBR, CHAR6]), rng.randint(2, 32)
    if encoding == CHAR6:
        return (CHAR6, 0), lambda: rng.choice(b"azAZ09._m")
    if encoding == LITERAL:
        return (LITERAL, width), lambda: width
    return (encoding, width), lambda: rng.getrandbits(width if encoding == FIXED else rng.randint(1, 64))


@pytest.mark.parametrize("seed", range(20))
def test_random_records_read_back(seed):
    rng = random.Random(seed)
    writer, wanted = started(6), []
    for code in range(1, 30):
        fields = [random_field(rng) for _ in range(rng.randint(0, 5))]
        definition = ((LITERAL, code), *(field for field, _ in fields))
        operands = [draw() for _, draw in fields]
        element, draw = random_field(rng)
        if element[0] != LITERAL:
            definition += ((ARRAY, 0), element)
            operands += [draw() for _ in range(rng.randint(0, 40))]
        for abbreviation in (writer.define(definition), 3):
            writer.record(code, operands, abbreviation)
            wanted.append((code, operands, writer.tell()))
    cursor = entered(writer)
    assert [(cursor.advance(), cursor.operands(), cursor.position) for _ in wanted] == wanted
    assert cursor.advance() == END


@pytest.mark.parametrize(("operands", "abbreviation"), [([1, 99], 4), ([1], 3), ([1, 2, 3], 3)])
def test_pushed_operands_are_abbreviated_if_they_can_be(operands, abbreviation):
    writer = started()
    pair = writer.define(((LITERAL, 9), (VBR, 4), (VBR, 4)))
    for operand in operands:
        writer.push(operand)
    writer.record(1, [7])
    writer.emit(9, pair)
    cursor = entered(writer)
    assert (cursor.advance(), cursor.operands()) == (1, [7])
    assert (cursor.advance(), cursor.operands(), cursor.abbreviation_id) == (9, operands, abbreviation)


def test_known_bytes():
    writer = BitWriter()
    writer.fixed(0b101, 3)
    writer.vbr(27, 4)
    assert writer.tell() == 11
    assert writer.getvalue() == (0b0011_1011_101).to_bytes(4, "little")


def test_blobs_shared_abbreviations_and_copied_blocks():
    writer = started()
    writer.enter(0, 2)
    shared = writer.share(9, ((LITERAL, 7), (VBR, 6), (BLOB, 0)))
    writer.leave()
    writer.enter(9, 3)
    start = writer.tell() // 8
    writer.blob(7, [99], shared, b"hello")
    writer.leave()
    writer.copy_block(9, 3, writer.getvalue()[start:])
    cursor = entered(writer)
    cursor.advance()
    cursor.enter()
    while cursor.advance() != END:
        pass
    for _ in range(2):
        assert cursor.advance() == BLOCK
        cursor.enter()
        assert (cursor.advance(), cursor.operands()[0], cursor.blob()) == (7, 99, b"hello")
        assert cursor.advance() == END


@pytest.mark.parametrize("before", [0, 5, 8, 31])
@pytest.mark.parametrize("after", [0, 3, 32])
def test_patch_changes_only_its_bits(before, after):
    def written(value):
        writer = BitWriter()
        writer.fixed((1 << before) - 1, before)
        writer.fixed(value, 32)
        writer.fixed((1 << after) - 1, after)
        return writer

    patched, direct = written(0x0F0F0F0F), written(0x92345679)
    patched.patch(before, 0x92345679)
    for writer in (patched, direct):
        writer.fixed(5, 3)
    assert patched.getvalue() == direct.getvalue()


@pytest.mark.parametrize("operands", [[8, 97], [-1, 97], [1, 45], [1], [1, 97, 97]])
def test_operands_that_do_not_fit_are_refused(operands):
    writer = started()
    abbreviation = writer.define(((LITERAL, 1), (FIXED, 3), (CHAR6, 0)))
    with pytest.raises(OverflowError):
        writer.record(1, operands, abbreviation)


@pytest.mark.parametrize("value", [-1, 1 << 64])
def test_operands_are_64_bit(value):
    with pytest.raises(OverflowError):
        started().record(1, [value])
