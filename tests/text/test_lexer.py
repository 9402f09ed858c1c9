import runpy
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from pyir._fast import lexer
from pyir.text.parse.source import Source

UNCOMPILED = runpy.run_path(str(Path(lexer.__file__).with_name("lexer.py")))
TEXT = b'"a b": ; "x\r\n%"q;" = call <2 x i8> @f(ptr %1,...) #0,!k !{!"s", c"\xff\n"} (line:-1.0e+3|$"c")'
TOKENS = [
    *('"a b":', '%"q;"', "=", "call", "<", "2", "x", "i8", ">", "@f", "(", "ptr", "%1", ",", "...", ")", "#0", ","),
    *("!k", "!", "{", "!", '"s"', ",", "c", '"\xff\n"', "}", "(", "line:", "-1.0e+3", "|", '$"c"', ")"),
]


def test_the_bulk_lexer_and_the_scanner_agree():
    assert lexer.tokenize(TEXT) == UNCOMPILED["tokenize"](TEXT) == Source(TEXT, "").tokens == TOKENS


def test_the_bulk_lexer_gives_up_on_what_starts_no_token():
    assert [lexer.tokenize(text) for text in (b'a "b', b"a ~", b"\xff", b"a\0")] == [None] * 4


def test_a_comment_may_hold_any_byte():
    assert lexer.tokenize(b"a ;\0 b \0\0\xff\nc ;\0") == ["a", "c"]


def test_definitions_are_found_by_sigil():
    assert lexer.find_definitions(lexer.tokenize(b"= !0 = !1 %a = #2 ="), "!#") == [1, 6]


@given(st.lists(st.sampled_from(list(b'ab1$@%!#^"":;,=(\\+ \n\r\0/\xe9')), max_size=30).map(bytes))
def test_the_twins_agree(data):
    assert lexer.tokenize(data) == UNCOMPILED["tokenize"](data)


def test_words_that_differ_little_are_never_shared():
    words = ["%7", "%07", "%007", "%7:", "%", "%0", "abcdefghi", "abcdefgh:", "abcdefghij", "bbcdefghij"]
    words += ["a" + "x" * 63 + "b", "b" + "x" * 63 + "a"]  # The compiled lexer gives these two the same hash.
    assert lexer.tokenize(" ".join(words * 20).encode()) == words * 20
