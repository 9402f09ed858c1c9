"""Metadata as values, attachments, and debug info of every age."""

import struct

import pytest
from old_bitcode import ATTACHMENTS, METADATA, Block, Old, lines

from pyir.ir.upgrade.debug_info import upgrade_expression
from pyir.tools.renderscript import extract

DEREF, CONSTU, MINUS, PLUS, PLUS_UCONST, BIT_PIECE, FRAGMENT = 0x06, 0x10, 0x1C, 0x22, 0x23, 0x9D, 0x1000


@pytest.mark.parametrize(("release", "node", "named"), [(27, 2, 5), (29, 8, 10), (35, 8, 10)])
def test_nodes_of_values(load, release, node, named):
    old = Old(release)
    seven = old.int(old.i32, 7)
    old.metadata((node, old.md, 1, old.i32, seven, old.void, 0), (1, "text"), (4, "list"), (named, 0))
    assert '!list = !{!0}\n\n!0 = !{!"text", i32 7, null}' in str(load(old))


@pytest.mark.parametrize(("release", "codes", "numbers"), [(27, (3, 5, 22), (1, 2)), (29, (9, 10, 34), (0, 0))])
def test_function_local_nodes_and_their_numbering(load, release, codes, numbers):
    """LLVM 2.7 gave the named list a number, and did not number afresh in each body."""
    old, (local, named, call) = Old(release), codes
    for name in "fg":
        old.function(name, old.void, old.i32, defined=True)
    callee = old.function("llvm.mark", old.void, old.md)
    old.metadata((4, "list"), (named,))
    old.body(Block(METADATA, (local, old.i32, 3, old.i32, 3)), (call, 0, 0, callee, numbers[0]), (10,))
    old.body(Block(METADATA, (local, old.i32, 4)), (2, 3, 3, 0), (call, 0, 0, callee, numbers[1]), (10,))
    f, g, _ = load(old).functions
    assert (lines(f)[0], lines(g)[1]) == ("call void @llvm.mark(metadata !0)", "call void @llvm.mark(metadata i32 %2)")


def with_attachment(kind, *nodes, release=32):
    """Attaches the last node to a load. In the nodes, type 1 is metadata, and value 1 is `i64 1`."""
    old = Old(release)
    old.function("f", old.void, old.bytes, defined=True)
    old.int(old.i64, 1)
    old.metadata(*nodes, (6, 5, kind))
    old.body((20, 2, 1, 0), (10,), Block(ATTACHMENTS, (7 if release == 27 else 11, 0, 5, len(nodes) - 1)))
    return old


SCALAR_TYPES = (1, "root"), (8, 1, 0), (1, "int")


def test_a_scalar_tbaa_tag_becomes_a_path(load):
    text = str(load(with_attachment("tbaa", *SCALAR_TYPES, (8, 1, 2, 1, 1))))
    assert '!0 = !{!1, !1, i64 0}\n!1 = !{!"int", !2}' in text
    text = str(load(with_attachment("tbaa", *SCALAR_TYPES, (8, 1, 2, 1, 1, 6, 1))))
    assert '!0 = !{!1, !1, i64 0, i64 1}\n!1 = !{!"int", !2}' in text


def test_invalid_tbaa_is_dropped_with_a_warning(load):
    with pytest.warns(match="dropped the !tbaa"):
        assert "!tbaa" not in str(
            load(with_attachment("tbaa", (1, "root"), (8, 1, 0, 0, 0), (1, "int"), (8, 1, 2, 1, 1)))
        )


def test_vectorizer_hints(load):
    old = with_attachment("llvm.loop", (1, "llvm.vectorizer.unroll"), (8, 1, 0, 6, 1), (8, 1, 2, 1, 1))
    assert '!{!"llvm.loop.interleave.count", i64 1}' in str(load(old))


def test_a_location_as_an_attachment_is_dropped(load):
    with pytest.warns(match="dropped the debug info"):
        assert "!dbg" not in str(load(with_attachment("dbg", (2, 6, 1), release=27)))


def test_module_flags(load):
    old = Old(35)
    one = old.int(old.i32, 1)
    old.metadata(
        (1, "PIC Level"), (1, "Linker Options"), (1, "-lz"), (8, old.md, 2), (8, old.md, 3),
        (8, old.i32, one, old.md, 0, old.i32, one), (8, old.i32, one, old.md, 1, old.md, 4),
        (4, "llvm.module.flags"), (10, 5, 6),
    )  # fmt: skip
    named = load(old).named_metadata
    assert named["llvm.module.flags"][0][0].value.value == 7
    assert [list(node) for node in named["llvm.linker.options"]] == [["-lz"]]


def script_with_old_debug_info():
    old = Old(32)
    old.function("root", old.void, defined=True)
    declare = old.function("llvm.dbg.declare", old.void, old.md, old.md)
    old.metadata(
        (1, "version"), (1, "1"), (8, old.md, 0, old.md, 1), (4, "#pragma"), (10, 2), (4, "llvm.dbg.cu"), (10, 2)
    )
    old.body((34, 0, 0, declare, 50, 51), (35, 1, 1, 3, 0), (10,), (33,))
    return old


def test_old_debug_info_is_dropped_with_a_warning(load):
    with pytest.warns(match="dropped the debug info.*version is 0"):
        module = load(script_with_old_debug_info())
    assert module.dropped_debug_info
    assert lines(module.functions["root"]) == ["ret void"]
    assert list(module.named_metadata) == ["#pragma"]


@pytest.mark.filterwarnings("ignore:.*dropped the debug info")
def test_the_extractor_needs_no_body():
    old = script_with_old_debug_info()
    old.blocks.pop()
    old.body((99,))
    script = extract(old.encode())
    assert script.has_debug_info
    assert [tuple(pragma) for pragma in script.pragmas] == [("version", "1")]


def test_the_header_of_android_4_0_ends_with_the_target_api():
    bitcode = Old(29).encode()
    script = extract(struct.pack("<6I", 0x0B17C0DE, 0, 24, len(bitcode), 0, 15) + bitcode)
    assert (script.target_api, script.compiler_version, script.optimization_level) == (15, 0, 3)


def test_llvm_2_may_have_debug_info_in_bodies_only():
    old = Old(27)
    old.function("llvm.dbg.declare", old.void, old.md, old.md)
    with pytest.warns(match="dropped the debug info"):
        assert extract(old.encode()).has_debug_info


def debug_info_of_3_7():
    old = Old(37)
    function = old.function("f", old.void, old.bytes, defined=True)
    declare = old.function("llvm.dbg.declare", old.void, old.md, old.md, old.md)
    variable = old.variable("v", old.i32)
    two, three = old.int(old.i32, 2), old.int(old.i32, 3)
    # A reference is a node's position, counted from one.
    old.metadata(
        (1, "a.cpp"), (1, "_ZTS1S"), (1, "Debug Info Version"),
        (2, old.pointer(old.signature(old.void, old.bytes)), function), (2, old.pointer(old.i32), variable),
        (2, old.i32, two), (2, old.i32, three),
        (16, 0, 1, 1),  # 8: the file
        (18, 0, 0x13, 0, 8, 1, 0, 0, 8, 8, 0, 0, 0, 0, 0, 0, 2),  # 9: a struct with an identifier
        (3, 0, 2), (19, 0, 0, 10),  # 11: a signature that names it so
        (21, 0, 8, 1, 0, 8, 1, 11, 0, 1, 1, 0, 0, 0, 0, 0, 4, 0, 0, 0),  # 12: the subprogram
        (27, 0, 8, 1, 0, 8, 1, 2, 0, 1, 5, 0), (27, 0, 8, 1, 0, 8, 2, 2, 1, 1, 7, 0),  # 13: @v; 14: a constant
        (3, 12), (3, 13, 14),
        (20, 1, 4, 8, 0, 0, 0, 0, 0, 1, 0, 0, 15, 16, 0, 0),  # 17: the unit
        (28, 0, 0x101, 12, 1, 8, 1, 2, 1, 0), (29, 0, DEREF),  # 18: a parameter; 19: its expression
        (3, 6, 3, 7), (4, "llvm.module.flags"), (10, 19), (4, "llvm.dbg.cu"), (10, 16),
    )  # fmt: skip
    size = old.count + 1
    call = (34, 0, 0, size - declare, *[size - number & 0xFFFFFFFF for number in (20, 17, 18)])
    old.body(Block(METADATA, (2, old.bytes, old.count)), call, (35, 1, 1, 12, 0), (10,))
    return old


def test_debug_info_of_3_7_is_kept(load):
    module = load(debug_info_of_3_7())
    (unit,) = module.named_metadata["llvm.dbg.cu"]
    subprogram = module.functions["f"].subprogram
    named = subprogram["type"]["types"][1]
    assert (subprogram["unit"], subprogram.distinct, named["identifier"]) == (unit, True, "_ZTS1S")
    variable, constant = unit["globals"]
    assert module.variables["v"].get_metadata("dbg")["var"] is variable["var"]
    assert variable["var"]["type"] is named
    assert constant["expr"].numbers == (CONSTU, 3, 0x9F)
    _, parameter, expression = (argument.metadata for argument in next(module.functions["f"].instructions).args)
    assert (parameter["arg"], parameter["type"], expression.elements) == (1, named, ())


@pytest.mark.parametrize(
    ("version", "elements", "expected"),
    [
        (0, [DEREF, PLUS, 4, BIT_PIECE, 0, 8], [PLUS_UCONST, 4, DEREF, FRAGMENT, 0, 8]),
        (1, [DEREF, MINUS, 4], [CONSTU, 4, MINUS, DEREF]),
        (2, [DEREF, CONSTU, PLUS, PLUS, 1], [DEREF, CONSTU, PLUS, PLUS_UCONST, 1]),
    ],
)
def test_expressions(version, elements, expected):
    assert upgrade_expression(elements, version) == expected
