"""The grammar and both cursors agree, on good streams and bad."""

import importlib.util
import os
import random
import re
import struct
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from streams import CHARACTERS, Stream, encode

from pyir._fast import cursor as installed
from pyir._fast.cursor import ARRAY, BLOB, BLOCK, CHAR6, END, FIXED, LITERAL, VBR
from pyir.bitstream import Block, Record, is_bitcode, read_blocks, read_framing, scan_blocks, wrap
from pyir.bitstream.dump import dump_lines
from pyir.errors import BitcodeError
from pyir.spec import codes


def uncompiled_cursor():
    source = Path(installed.__file__).with_name("cursor.py")
    spec = importlib.util.spec_from_file_location("pyir._fast.uncompiled_cursor", source)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.Cursor


UncompiledCursor = uncompiled_cursor()


def trace(cursor):
    """All that a cursor reports, up to its first error."""
    seen = []
    try:
        while cursor.depth or cursor.position + 96 <= len(cursor.data) * 8:
            code = cursor.advance()
            seen.append((code, cursor.start, cursor.position, cursor.block))
            if code == BLOCK:
                cursor.enter()
            elif code != END:
                seen.append((cursor.operands(), cursor.blob(), cursor.abbreviation_id))
    except BitcodeError as error:
        seen.append((error.message, error.bit_offset))
    return seen


def outcome(reader, data):
    try:
        return reader(data)
    except BitcodeError:
        return None


numbers = st.integers(0, 64).flatmap(lambda bits: st.integers(0, (1 << bits) - 1))
elements = st.one_of(
    st.tuples(st.just(FIXED), st.integers(1, 32)), st.tuples(st.just(VBR), st.integers(2, 32)), st.just((CHAR6, 0))
)


def values_of(field):
    encoding, argument = field
    if encoding == FIXED:
        return st.integers(0, (1 << argument) - 1)
    return {LITERAL: st.just(argument), VBR: numbers, CHAR6: st.sampled_from(CHARACTERS)}[encoding]


@given(st.data(), st.integers(4, 12))
def test_any_abbreviation_is_read_back(data, width):
    stream, wanted = Stream(), []
    stream.enter(30, width)
    for number in range(4, 8):
        fields = [data.draw(st.sampled_from([(LITERAL, 7), (FIXED, 5)]))]
        fields += data.draw(st.lists(elements | st.tuples(st.just(LITERAL), numbers), max_size=5))
        values = [data.draw(values_of(field)) for field in fields]
        blob = None
        tail = data.draw(st.sampled_from([None, ARRAY, BLOB]))
        if tail == ARRAY:
            fields += [(ARRAY, 0), data.draw(elements)]
            values += data.draw(st.lists(values_of(fields[-1]), max_size=40))
        elif tail == BLOB:
            fields.append((BLOB, 0))
            blob = data.draw(st.binary(max_size=300))
        stream.define(fields)
        stream.abbreviated(number, fields, values, blob)
        plain = data.draw(st.lists(numbers, max_size=5))
        stream.record(40, plain)
        wanted += [Record(values[0], values[1:], blob, number), Record(40, plain)]
    stream.end()
    data = stream.bytes()
    assert read_blocks(data) == scan_blocks(data) == [Block(30, wanted, width)]
    assert trace(UncompiledCursor(data)) == trace(installed.Cursor(data))


def sample():
    stream = Stream()
    stream.enter(codes.BLOCK_MODULE, 3)
    stream.enter(codes.BLOCK_INFO, 2)
    stream.record(codes.BLOCKINFO_SETBID, [codes.BLOCK_TYPE])
    name = [(LITERAL, codes.TYPE_STRUCT_NAME), (ARRAY, 0), (CHAR6, 0)]
    stream.define(name)
    stream.end()
    stream.enter(codes.BLOCK_TYPE)
    stream.abbreviated(4, name, [codes.TYPE_STRUCT_NAME, *b"pair"])
    stream.record(99, [1, (1 << 64) - 1])
    stream.end()
    stream.end()
    stream.block(Block(codes.BLOCK_STRTAB, [Record(codes.STRTAB_BLOB, [], b"main")]))
    return stream.bytes()


def test_the_readers_agree_on_every_flipped_bit():
    data = sample()
    refused = 0
    for bit in range(len(data) * 8):
        changed = bytearray(data)
        changed[bit // 8] ^= 1 << bit % 8
        changed = bytes(changed)
        tree = outcome(scan_blocks, changed)
        assert tree == outcome(read_blocks, changed), bit
        assert trace(UncompiledCursor(changed)) == trace(installed.Cursor(changed)), bit
        refused += tree is None
    assert 0 < refused < len(data) * 8


def test_numbers_of_every_length_in_short_records():
    lengths = [[(1 << bits) - 1, 1 << bits - 1, 0] * count for bits in range(1, 65) for count in (1, 10)]
    stream, block = Stream(), Block(30, [Record(1, operands) for operands in lengths])
    stream.block(block)
    data = stream.bytes()
    assert scan_blocks(data)[0].entries == block.entries
    assert trace(UncompiledCursor(data)) == trace(installed.Cursor(data))


def test_definitions_that_differ_only_near_their_end_are_told_apart():
    stream, wanted = Stream(), []
    for width in (1, 9, 1, 9, 3, 11, 1):
        fields = [(LITERAL, 7), (FIXED, width)]
        stream.enter(30, 3)
        stream.define(fields)
        stream.abbreviated(4, fields, [7, (1 << width) - 1])
        stream.end()
        wanted.append(Block(30, [Record(7, [(1 << width) - 1], None, 4)], 3))
    data = stream.bytes()
    assert scan_blocks(data) == wanted
    assert trace(UncompiledCursor(data)) == trace(installed.Cursor(data))


def test_records_longer_than_the_window():
    rng = random.Random(1)
    records = [Record(1, [rng.getrandbits(rng.randrange(65)) for _ in range(size)]) for size in (3, 9000, 0, 31, 32)]
    data = encode([Block(30, records * 2)])
    assert scan_blocks(data)[0].entries == records * 2
    assert trace(UncompiledCursor(data)) == trace(installed.Cursor(data))


@pytest.mark.parametrize("cursor_class", [UncompiledCursor, installed.Cursor])
def test_a_count_is_checked_against_the_bytes_left(cursor_class):
    stream = Stream()
    stream.enter(30)
    stream.fixed(3, 4)
    stream.vbr(1, 6)
    stream.vbr(1 << 62, 6)
    stream.end()
    assert trace(cursor_class(stream.bytes()))[-1] == ("the bitcode ends too soon", 96)


@pytest.mark.parametrize("reader", [read_blocks, scan_blocks, lambda data: list(dump_lines(data))])
def test_nesting_is_limited(reader):
    stream = Stream()
    for _ in range(40):
        stream.enter(30)
    for _ in range(40):
        stream.end()
    with pytest.raises(BitcodeError, match="nested too deeply"):
        reader(stream.bytes())


def test_a_fork_moves_independently():
    framing = read_framing(sample())
    cursor = framing.enter(framing.modules[0].module)
    cursor.advance()
    cursor.skip()
    assert cursor.advance() == BLOCK
    twin = cursor.fork()
    cursor.skip()
    assert cursor.advance() == END
    twin.enter()
    assert (twin.advance(), twin.chars(0, twin.count)) == (codes.TYPE_STRUCT_NAME, b"pair")


def test_modules_share_the_string_table_after_them():
    def identified(name):
        producer = Block(codes.BLOCK_IDENTIFICATION, [Record(codes.IDENTIFICATION_STRING, list(name))])
        return [producer, Block(codes.BLOCK_MODULE, [])]

    def table(text):
        return Block(codes.BLOCK_STRTAB, [Record(codes.STRTAB_BLOB, [], text)])

    blocks = [*identified(b"a"), Block(codes.BLOCK_MODULE, []), table(b"one"), *identified(b"c"), table(b"two")]
    framing = read_framing(encode(blocks))
    found = [(framing.identification(module)[0], framing.blob(module.strtab)) for module in framing.modules]
    assert found == [("a", b"one"), ("", b"one"), ("c", b"two")]


@pytest.mark.parametrize("padding", [b"\n", b"\n" * 7, bytes(4), bytes(1000)])
def test_padding_is_ignored(padding):
    assert scan_blocks(sample() + padding) == scan_blocks(sample())


def test_joined_files_are_refused_with_advice():
    with pytest.raises(BitcodeError, match="llvm-cat"):
        read_framing(sample() + sample())


@pytest.mark.parametrize("rest", [b"", struct.pack("<2I2HI", 21, 0, 0x4001, 4, 2300)])
def test_a_wrapper_is_kept_around_new_bitcode(rest):
    header = struct.pack("<5I", 0x0B17C0DE, 0, 20 + len(rest), 12345, 7) + rest
    framing = read_framing(wrap(header, sample()))
    assert framing.bitcode == sample()
    assert framing.header == header.replace(struct.pack("<I", 12345), struct.pack("<I", len(sample())))
    with pytest.raises(BitcodeError, match="promises 12345 bytes"):
        read_framing(header + sample())


def test_dump(cli, tmp_path):
    (tmp_path / "a.bc").write_bytes(sample())
    assert cli("dump", "a.bc").stdout.decode().splitlines() == [
        "<MODULE_BLOCK NumWords=12 BlockCodeSize=3>",
        "  <BLOCKINFO_BLOCK/>",
        "  <TYPE_BLOCK_ID NumWords=5 BlockCodeSize=4>",
        "    <STRUCT_NAME abbrevid=4 op0=112 op1=97 op2=105 op3=114/> record string = 'pair'",
        "    <UnknownCode99 op0=1 op1=-1/>",
        "  </TYPE_BLOCK_ID>",
        "</MODULE_BLOCK>",
        "<STRTAB_BLOCK NumWords=4 BlockCodeSize=12>",
        "  <BLOB abbrevid=4/> blob data = 'main'",
        "</STRTAB_BLOCK>",
    ]


def test_dump_shows_what_precedes_a_fault(cli):
    done = cli("dump", "-", input=sample()[:-4])
    assert done.returncode == 1
    assert done.stdout.splitlines()[-1] == b"</MODULE_BLOCK>"
    assert b"ends too soon" in done.stderr


def test_dump_matches_llvm(llvm):
    data = llvm("clang-22", "-xc", "-", "-g", "-O1", "-c", "-emit-llvm", "-o-", input="int f(int *p) { return p[1]; }")
    theirs = llvm("llvm-bcanalyzer-22", "-dump", input=data).decode().split("\n\n\n")[0].splitlines()
    for got, wanted in zip(dump_lines(data), theirs, strict=True):
        if "Unknown" in wanted:  # pyir has names for a few codes that llvm-bcanalyzer lacks.
            got, wanted = (re.sub(r"\w+", "", line, count=1) for line in (got, wanted))
        assert got == wanted


def test_the_readers_agree_on_the_corpus(shared):
    """The grammar needs half a minute for all of it, so it takes a sample unless PYIR_NO_SKIPS is set."""
    files = [data for path in sorted(shared.rglob("*.*")) if path.is_file() and is_bitcode(data := path.read_bytes())]
    assert len(files) > 100
    for data in files if os.environ.get("PYIR_NO_SKIPS") else files[::20]:
        assert read_blocks(data) == scan_blocks(data)
        bitcode = read_framing(data).bitcode
        assert trace(UncompiledCursor(bitcode)) == trace(installed.Cursor(bitcode))


def test_the_grammar_hands_the_cursor_the_shared_abbreviations():
    framing = read_framing((Path(__file__).parents[1] / "read/current.bc").read_bytes())
    found = []
    for is_entered in (False, True):
        cursor = framing.enter(framing.modules[0].module)
        while cursor.advance() != BLOCK or cursor.next_block != codes.BLOCK_FUNCTION:
            if cursor.code < 0 and is_entered and cursor.next_block == codes.BLOCK_INFO:
                cursor.enter()
                while cursor.advance() != END:
                    pass
            elif cursor.code < 0:
                cursor.skip()
        cursor.enter()
        found.append(cursor.abbreviations())
    assert found[0] == found[1] != []
