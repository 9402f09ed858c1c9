import random
import re
import sys

import pytest

import pyir
from pyir.errors import InputWarning, ParseError
from pyir.limits import MAX_DEPTH, MAX_NESTING
from pyir.text.parse import parse_module

SAMPLE = """\
%pair = type { i32, ptr }

$f = comdat any

@table = internal constant [2 x %pair] [%pair { i32 -1, ptr @f }, %pair { i32 2, ptr blockaddress(@f, %done) }]
@text = private constant [3 x i8] c"a\\0A\\00", align 1
@second = alias i8, getelementptr inbounds (i8, ptr @text, i64 1)

define i32 @f(ptr noundef captures(none) %p, <2 x float> %v) #0 comdat personality ptr null {
entry:
  %slot = alloca %pair, align 8
  %field = getelementptr inbounds nuw %pair, ptr %p, i64 0, i32 1
  %twice = fadd fast <2 x float> %v, splat (float 1.500000e+00)
  br label %"the loop"

"the loop":                                       ; preds = %"the loop", %entry
  %i = phi i32 [ 0, %entry ], [ %next, %"the loop" ]
  %next = add nsw i32 %i, 1, !note !0
  %0 = load atomic i32, ptr %p acquire, align 4
  %1 = tail call range(i32 0, 5) i32 (i32, ...) @g(i32 %0, ptr %slot) [ "deopt"(i32 1) ]
  call void asm sideeffect "nop", "r,~{memory}"(i32 %1)
  switch i32 %next, label %"the loop" [
    i32 7, label %done
  ]

done:                                             ; preds = %"the loop"
  ret i32 %i
}

declare i32 @g(i32, ...)

attributes #0 = { nounwind memory(argmem: read) "key"="value" }

!0 = distinct !{!0, !1, !"text", i64 3, null}
!1 = !DIDerivedType(tag: DW_TAG_member, name: "x", baseType: null, size: 8, flags: DIFlagPublic | DIFlagBitField)
"""


def parse(text):
    return parse_module(text.encode(), name="in.ll")


def printed(text):
    return pyir.dumps(parse(text))


def body(*lines, head="void @f(ptr %p, i32 %x)"):
    return f"define {head} {{\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def test_the_sample_prints_as_written():
    assert [line for line in printed(SAMPLE).splitlines() if line[:1] not in ";"] == [
        *filter(None, SAMPLE.splitlines())
    ]


def test_forward_references_become_uses():
    module = parse(SAMPLE)
    function = module.functions["f"]
    assert function.get("i").operands[1] is function.get("next")
    assert [use.user.opcode for use in module.functions["g"].uses] == ["call"]
    assert module.variables["table"].initializer.elements[1].elements[1].block is function.get("done")


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        "\ufeff" + SAMPLE,
        SAMPLE.replace("  ", "\t").rstrip(),
        "/* é */" + SAMPLE.replace("[2 x", "[2x").replace("!0", "! 0").replace("i32 -1", "i32-1"),
        SAMPLE.replace("%next =", '%"n\\65xt" =').replace("!1 =", "!01 ="),
    ],
)
def test_the_way_a_file_was_saved_or_spaced_changes_nothing(saved):
    assert printed(saved) == printed(SAMPLE)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("i8 255", "i8 -1"),
        ("i16 u0xFF", "i16 255"),
        ("i16 s0xF0", "i16 -16"),
        ("half 1.0", "half 0xH3C00"),
        ("float 0x7FF4000000000000", "float 0x7FF4000000000000"),
        ("float 0x36A0000000000000", "float 0x36A0000000000000"),
        ("fp128 0xL00000000000000013FFF000000000000", "fp128 0xL00000000000000013FFF000000000000"),
        ("[2 x i8] [i8 65, i8 0]", '[2 x i8] c"A\\00"'),
        ("{ i8, ptr } { i8 0, ptr null }", "{ i8, ptr } zeroinitializer"),
        ("i20000 1" + "0" * 5000, "i20000 1" + "0" * 5000),
    ],
    ids=lambda text: text[:20],
)
def test_literals(written, expected):
    assert printed(f"@g = global {written}").endswith(f"@g = global {expected}\n")


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        (body("%a = add i64 %x, 1"), (2, 16), "'%x' has type i32, but i64 is needed"),
        (body("br label %gone"), (2, 12), "'%gone' is not defined"),
        (body("%x = add i32 1, 1"), (2, 3), "already defined"),
        (body("%0 = add i32 1, 1"), (2, 3), "the next number is 1"),
        (body("%s = store i32 1, ptr %p"), (2, 3), "has no result"),
        (body("ret i32 1"), (2, 7), "the function returns void"),
        (body("%a = zext i32 %x to i8"), (2, 8), "cannot convert i32 to i8"),
        (body("call void @f(ptr %p, i32 1) align 8"), (2, 37), "cannot have an alignment"),
        (body("%a = add i32 1, 1"), (3, 1), "expected an instruction"),
        ("declare void @f() immarg", (1, 19), "does not apply to a function"),
        ("@g = global float 0x3FB999999999999A", (1, 19), "not exactly a float"),
        ("@g = global [2 x i8] [i8 1]", (1, 22), "has 1 elements"),
        ('@"é" = global %T undef', (1, 15), "'%T' is not defined"),
        ("\r\n\r\n!0 = !{!1}", (3, 8), "'!1' is not defined"),
        ("!0 = !DILocation(line: 1)", (1, 6), "needs the field 'scope'"),
        ("!0 = !DIBasicType(size: 1, size: 2)", (1, 28), "given twice"),
        ("!0 = !DISubprogram(isDefinition: true)", (1, 6), "must be 'distinct'"),
        ("@g = global i8 0\nuselistorder ptr @g, { 1, 0 }", (2, 22), "has 0 uses"),
        ('@g = global [1 x i8] c"', (1, 23), "never ends"),
        ("@g = global", (1, 12), "found the end of the file"),
    ],
)
def test_an_error_names_its_place_and_cause(text, place, message):
    with pytest.raises(ParseError, match=re.escape(message)) as caught:
        parse(text)
    error = caught.value
    assert (error.path, error.line, error.column) == ("in.ll", *place)
    assert error.source_line == text.splitlines()[error.line - 1]


def ident(producer):
    return f'!llvm.ident = !{{!0}}\n!0 = !{{!"{producer}"}}\n'


@pytest.mark.parametrize(
    ("text", "dialect", "typed"),
    [
        ("declare void @f()", 22, False),
        ("declare void @f(i8*)", 14, True),
        ("declare void @f(i8*) memory(none)", 16, True),
        ("declare void @f(i8* captures(none))", 22, False),
        ("declare void @f(ptr nocapture)", 20, False),
        ("declare void @f(ptr) readnone", 15, False),
        ("@g = global i64 shl (i64 ptrtoint (ptr @g to i64), i64 1)", 18, False),
        ("@g = global i8 udiv (i8 4, i8 2)", 14, True),
        (ident("Debian clang version 17.0.6") + "declare void @f(ptr)", 17, False),
        (ident("rustc version 1.80.0") + "declare void @f(ptr)", 18, False),
        (ident("clang version 9.0.0") + "declare void @f()", 9, True),
        (ident("clang version 9.0.0") + "declare void @f(ptr)", 22, False),
    ],
)
def test_dialect(text, dialect, typed):
    module = parse(text)
    assert (module.dialect, module.typed_pointers) == (dialect, typed)


def test_old_spellings_beside_new_ones_are_read_as_the_new_release_reads_them():
    text = printed("declare void @f(ptr nocapture, x86_mmx) argmemonly readonly nocreateundeforpoison")
    assert "@f(ptr captures(none), <1 x i64>)" in text
    assert "memory(argmem: read)" in text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@a = global i8 0\n@b = global i32* @a", "read as opaque"),
        ("!0 = !DISubprogram(isDefinition: true, function: null)", "debug info was dropped"),
        ("declare void @f() #3", "#3 is not defined"),
    ],
)
def test_what_is_dropped_gives_a_warning(text, message):
    with pytest.warns(InputWarning, match=message):
        parse(text)


def test_a_called_intrinsic_needs_no_declaration():
    module = parse(body("call void @llvm.trap()", "unreachable"))
    assert module.functions["llvm.trap"].is_used


def test_a_use_list_order_reorders_predecessors():
    text = body("br label %c", "b: br label %c", "c: ret void", "uselistorder label %c, { 1, 0 }")
    assert [block.name for block in parse(text).functions["f"].get("c").predecessors] == ["", "b"]


def test_text_from_llvm_3_7():
    module = parse(
        """
        @g = global i32 0
        constant i8 1
        @a = alias i32* @g
        define void @f(i32* byval %p) { fence singlethread acquire  ret void }
        !llvm.dbg.cu = !{!0}
        !0 = !DICompileUnit(language: DW_LANG_C99, file: !1, subprograms: !{!2}, globals: !{!3})
        !1 = !DIFile(filename: "a.c", directory: "/")
        !2 = !DISubprogram(name: "f", isDefinition: true, function: void (i32*)* @f, variables: !{})
        !3 = !DIGlobalVariable(name: "g", variable: i32* @g)
        """
    )
    text = pyir.dumps(module)
    assert module.dialect == 14
    for line in ("@0 = constant i8 1", "@a = alias i32, i32* @g", "byval(i32)", 'syncscope("singlethread")'):
        assert line in text
    assert module.functions["f"].subprogram["unit"] is module.named_metadata["llvm.dbg.cu"][0]
    assert module.variables["g"].get_metadata("dbg")["var"]["name"] == "g"


NESTINGS = {
    "type": lambda n: "@g = external global " + "[1 x " * n + "i8" + "]" * n,
    "pointer": lambda n: "@g = external global i8" + "*" * n,
    "signature": lambda n: "@g = external global " + "i8 (" * (n // 2) + ")*" * (n // 2),
    "constant": lambda n: "@g = global " + "i8 add (i8 1, " * n + "i8 1" + ")" * n,
    "tuple": lambda n: "!0 = " + "!{" * n + "}" * n,
    "node": lambda n: "!0 = " + "!DINamespace(scope: " * n + "null" + ")" * n,
}


@pytest.mark.parametrize("kind", NESTINGS)
def test_nesting_is_limited(kind):
    limit = {"node": MAX_NESTING // 2 + 4, "tuple": MAX_NESTING, "signature": MAX_NESTING}.get(kind, MAX_DEPTH)
    assert parse(NESTINGS[kind](limit - 4)).dialect in (14, 22)
    if kind != "pointer":  # Read as opaque, a pointer nests nothing.
        with pytest.raises(ParseError, match="nested too deeply: the limit"):
            parse(NESTINGS[kind](5000))


def chain_of_nodes(n):
    return "!all = !{!0}\n" + "".join(f"!{i} = !{{!{i + 1}}}\n" for i in range(n)) + f"!{n} = !{{}}"


def chain_of_blocks(n):
    return body(*(f"{i}: br label %{i + 1}" for i in range(n)), "ret void")


def phi_of_later_values(n):
    entries = ", ".join(f"[ %v{i}, %0 ]" for i in range(n))
    return body(f"phi i32 {entries}", *(f"%v{i} = add i32 %x, %x" for i in range(n)), "ret void")


def chain_of_types(n):
    types = "".join(f"%t{i} = type {{ %t{i + 1} }}\n" for i in range(n))
    return types + f"%t{n} = type {{}}\n" + body("getelementptr %t0, ptr %p, i32 1", "ret void")


def test_long_chains_are_ordinary_input():
    node, length = parse(chain_of_nodes(100_000)).named_metadata["all"][0], 0
    while len(node):
        node, length = node[0], length + 1
    assert length == 100_000
    assert len(list(parse(chain_of_blocks(100_000)).functions["f"].blocks)) == 100_001


@pytest.mark.parametrize("make", [chain_of_nodes, chain_of_blocks, phi_of_later_values, chain_of_types])
def test_the_number_of_calls_grows_linearly(make):
    def calls(size):
        text, events, earlier = make(size), [], sys.getprofile()
        sys.setprofile(lambda *event: events.append(None))
        try:
            parse(text)
        finally:
            sys.setprofile(earlier)
        return len(events)

    assert calls(2000) <= 11 * calls(200)


@pytest.mark.filterwarnings("ignore::pyir.errors.InputWarning")
@pytest.mark.parametrize("text", [SAMPLE, SAMPLE.replace("ptr", "i8*")], ids=["opaque", "typed"])
def test_mutated_text_raises_only_parse_errors(text):
    chance = random.Random(1)
    pieces = re.findall(r'"[^"]*"|[-\w.%@!#$]+:?|\s+|.', text)
    extras = [*pieces, "void", "label", "metadata", "token", "9" * 30, "-1", "%", "@", "!", '"', "\\", "*", ":"]
    refused = 0
    for _ in range(400):
        mutant = pieces.copy()
        at = chance.randrange(len(mutant))
        mutant[at : at + chance.choice((0, 1, 1, 2, 1000))] = chance.choices(extras, k=chance.randrange(3))
        try:
            parse("".join(mutant))
        except ParseError:
            refused += 1
    assert 100 < refused < 400
