import random
import struct

import pytest

from pyir._fast.textbuffer import Memo, TextBuffer, escape, escape_bytes, quote_name, where_different
from pyir.text.print.numbers import format_float_as_double, format_integer


def double(value):
    return int.from_bytes(struct.pack(">d", value), "big")


@pytest.mark.parametrize(
    ("kind", "bits", "text"),
    [
        ("double", double(-0.0), "-0.000000e+00"),
        ("double", double(0.3), "3.000000e-01"),
        ("double", double(0.7), "0x3FE6666666666666"),
        ("double", double(1234567.0), "0x4132D68700000000"),
        ("double", 1, "4.940660e-324"),
        ("double", double(float("inf")), "0x7FF0000000000000"),
        ("float", 0x3DCCCCCD, "0x3FB99999A0000000"),
        ("float", 0x7FA00000, "0x7FF4000000000000"),
        ("half", 0x3C00, "0xH3C00"),
        ("fp128", 0x3FFF << 112 | 1, "0xL00000000000000013FFF000000000000"),
    ],
)
def test_floats(kind, bits, text):
    assert format_float_as_double(kind, bits) == text


def test_short_decimals_are_spelled_as_llvm_spells_them(llvm):
    rng = random.Random(1)
    values = [float(f"{rng.randrange(10 ** rng.randint(1, 7))}e{rng.randint(-12, 12)}") for _ in range(3000)]
    values += [float(f"{digits}e{power}") for digits in (1, -7, 999999) for power in range(-325, 303)]
    source = "".join(f"@{at} = global double 0x{double(value):016X}\n" for at, value in enumerate(values))
    lines = llvm("opt-22", "-S", input=source).decode().splitlines()
    wanted = [line.split()[-1] for line in lines if line.startswith("@")]
    assert [format_float_as_double("double", double(value)) for value in values] == wanted


@pytest.mark.parametrize("digits", [1, 602, 603, 1300, 5000, 100_000])
def test_integers_of_any_length(digits):
    assert format_integer(10**digits) == "1" + "0" * digits
    assert format_integer(1 - 10**digits) == "-" + "9" * digits


def test_escapes():
    assert escape_bytes(b'a"\\\x00\x7f\xff ~') == r"a\22\\\00\7F\FF ~"
    assert escape("é\udc80\n") == r"\C3\A9\80\0A"
    assert escape("") == ""


@pytest.mark.parametrize("name", ["a", "-._Z9", "x.1"])
def test_bare_names(name):
    assert quote_name(name) == name


@pytest.mark.parametrize("name", ["", "1a", "a$b", "a b", "a@", "a[", "a`", "a{"])
def test_quoted_names(name):
    assert quote_name(name) == f'"{name}"'


def test_buffer():
    buffer = TextBuffer()
    assert (buffer.take_text(), buffer.take_bytes()) == ("", b"")
    buffer.write("b" * 5000)
    buffer.put("", "é\udcff")
    assert buffer.take_bytes() == b"b" * 5000 + b"\xc3\xa9\xff"
    buffer.put(*"0123456789")
    assert buffer.take_text() == "0123456789"
    buffer.write("x")
    assert buffer.take_bytes() == b"x"


def test_memo_makes_each_text_once():
    made = []
    memo = Memo(lambda key: made.append(key) or str(len(made)))
    keys = [object() for _ in range(100_000)]
    for _ in range(2):
        assert [memo[key] for key in keys] == [str(number + 1) for number in range(len(keys))]
    memo[keys[0]] = "set"
    assert memo[keys[0]] == "set"
    memo.clear()
    assert keys[0] not in memo
    assert memo[keys[0]] == "100001"


@pytest.mark.parametrize("number", [0, 9, 10, 99_999, 100_000, 999_999, 1_000_000, 12_345_678, 2**31 - 1])
def test_numbers_are_spelled_at_every_length(number):
    key, types, values = object(), Memo(lambda key: "i8"), Memo(str)
    values.number(key, number)
    buffer = TextBuffer(types, values)
    buffer.number("<", number, ">")
    buffer.look_up(" ", values, key)
    buffer.typed(", ", None, key, ";")
    assert buffer.label("\n", values, key, ":") == len(str(number))
    assert buffer.take_text() == f"<{number}> %{number}, i8 %{number};\n{number}:"
    assert values[key] == f"%{number}"


def test_buffer_keeps_parts_of_every_length_as_it_grows():
    parts = ["abcdefghijklmnopqrstuvwxyz"[:size] for size in range(27)] * 10_000
    buffer = TextBuffer()
    for part in parts:
        buffer.write(part)
    assert buffer.take_text() == "".join(parts)


def test_outer_memo_outlives_the_inner_one():
    made, keys, constant = [], [object() for _ in range(3000)], object()
    memo = Memo(Memo(lambda key: made.append(key) or "made"), None, "!")
    for _ in range(2):
        memo.number_all(keys)
        assert [memo[key] for key in keys] == [f"!{number}" for number in range(len(keys))]
        assert memo[constant] == "made"
        memo.clear()
    assert made == [constant]
    assert keys[0] not in memo


def test_where_different_compares_by_identity():
    same = []
    assert list(where_different(["a", "b", "c"], [same, [], None], [same, [], 0])) == ["b", "c"]
    with pytest.raises(IndexError):
        where_different(["a", "b"], [1], [1, 2])
