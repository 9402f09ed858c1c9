import re
from pathlib import Path

import pytest

import pyir
from pyir import ir
from pyir.errors import Refusal
from pyir.limits import MAX_DEPTH
from pyir.text.print import Formatter, print_module, print_pieces

# Our own text, after `llvm-as-22 | llvm-dis-22`.
EVERYTHING = Path(__file__).with_name("everything.ll").read_text()


def printed(source, dialect=None):
    module = pyir.loads(source)
    module.name = ""
    module.dialect = dialect or module.dialect
    return print_module(module)


def sort_predecessors(text):
    return re.sub(r"(?<=; preds = ).*", lambda found: ", ".join(sorted(found[0].split(", "))), text)


def test_text_is_printed_as_it_was_read():
    assert sort_predecessors(printed(EVERYTHING, 22)) == sort_predecessors(EVERYTHING)


def test_bitcode_is_printed_as_llvm_dis_prints_it(llvm):
    bitcode = llvm("llvm-as-22", input=EVERYTHING)
    assert printed(bitcode) == llvm("llvm-dis-22", input=bitcode).decode().partition("\n")[2]


def test_bytes_match_text():
    module = pyir.loads(EVERYTHING)
    module.name = "é\udcff"
    assert b"".join(print_pieces(module)).startswith(b"; ModuleID = '\xc3\xa9\xff'\n")
    assert b"".join(print_pieces(module)).decode(errors="surrogateescape") == print_module(module)


def body(instruction):
    return f"define void @f(i32 %a, ptr %p) {{\n{instruction}\nret void\n}}"


@pytest.mark.parametrize(
    ("source", "dialect", "named"),
    [
        (body("or disjoint i32 %a, 1"), 17, "or disjoint"),
        (body("getelementptr nuw i8, ptr %p, i32 1"), 18, "getelementptr nuw"),
        (body("ptrtoaddr ptr %p to i64"), 21, "ptrtoaddr"),
        (body("atomicrmw usub_sat ptr %p, i32 1 monotonic, align 4"), 19, "usub_sat"),
        ("declare void @f(ptr captures(address))", 19, "captures"),
        ("declare void @f() memory(errnomem: write)", 20, "errnomem"),
        ("declare void @f() uwtable(sync)", 14, "uwtable"),
        ('declare void @f(target("t"))', 15, "target extension"),
        ('@g = global i8 0, code_model "large"', 17, "code_model"),
        ("@g = global ptr ptrauth (ptr @g, i32 0)", 18, "ptrauth"),
        ("@g = global i64 udiv (i64 ptrtoint (ptr @g to i64), i64 3)", 15, "udiv"),
        ("@g = global i8* null", 17, "typed pointer"),
        ("!n = !{!0}\n!0 = !DIBasicType(dataSize: 3)", 21, "dataSize"),
        ("!n = !{!0}\n!0 = distinct !DIAssignID()", 15, "DIAssignID"),
    ],
)
def test_what_a_dialect_lacks_is_refused_by_name(source, dialect, named):
    with pytest.raises(Refusal, match=f"LLVM {dialect}.*{named}"):
        printed(source, dialect)


@pytest.mark.parametrize("release", [15, 19, 22])
def test_splats_are_spelled_for_the_release(llvm, release):
    text = printed(body("add <2 x i32> splat (i32 1), undef\nadd <vscale x 2 x i8> splat (i8 1), undef"), release)
    assert text.count("splat") == (2 if release == 22 else 0)
    assert llvm("opt-22", "-S", input=llvm(f"llvm-as-{release}", input=text)).count(b"splat") == 2


def test_types_that_llvm_overlooks_are_defined():
    text = printed("%t = type { %u }\n%u = type { i8 }\n@g = global i8 0, !k !0\n!0 = !{%t undef}")
    assert "%t = type { %u }\n%u = type { i8 }\n" in text


def test_long_metadata_chain():
    module, node = ir.Module(), ir.MDTuple()
    for _ in range(100_000):
        node = ir.MDTuple([node])
    module.named_metadata["chain"] = [node]
    assert print_module(module).endswith("!99999 = !{!100000}\n!100000 = !{}\n")


def test_deepest_constant():
    module = ir.Module()
    value = ir.const_int(module.types.i8, 1)
    for _ in range(MAX_DEPTH - 1):
        value = ir.ConstantAggregate(module.types.struct([value.type]), (value,))
    module.add_variable("g", value.type, value)
    assert print_module(module).endswith("{ i8 1" + " }" * (MAX_DEPTH - 1) + "\n")


def test_formatter_uses_the_modules_numbers():
    module = pyir.loads(EVERYTHING)
    formatter, text = Formatter(module), print_module(module)
    for function in module.functions:
        assert f"\n{formatter.value(function)}\n" in text
        for instruction in function.instructions:
            assert f"\n  {formatter.value(instruction)}\n" in text


def test_str_of_parts():
    module = pyir.loads(EVERYTHING)
    first, second, *_ = module.functions["values"].instructions
    assert str(first) == "%1 = add nuw nsw i32 %a, 1, !annotation !0, !custom !1"
    assert str(second) == "%2 = or disjoint i32 %1, %a"
    assert str(module.variables[0]) == r'@0 = private unnamed_addr constant [5 x i8] c"a\22\\\FF\00", align 1'
    assert str(module.types["a b"].fields[1]) == "%0"
    assert str(first.metadata["annotation"]) == '!{!"note"}'
    assert str(module.functions["attributes"].attributes.result) == "noundef range(i8 -1, 5)"


def test_half_built_ir_is_shown():
    module = pyir.loads(body("%1 = add i32 %a, 1\n%2 = mul i32 %1, %1"))
    add, mul, _ = module.functions["f"].instructions
    add.detach()
    assert str(add) == "<badref> = add i32 %a, 1"
    assert str(mul) == "%1 = mul i32 <badref>, <badref>"
    with pytest.raises(pyir.IRError, match=r"in @f: .*add i32 %a, 1> is used, but is not in this function"):
        print_module(module)
    mul.erase()
    assert str(mul) == "<BinaryOp (erased)>"
    assert str(ir.Block(module.types.label)).split() == ["<badref>:", ";", "No", "predecessors!"]


@pytest.mark.parametrize("release", [14, 19, 22])
def test_each_release_reads_every_source_language(llvm, release):
    nodes = [f"!DICompositeType(tag: DW_TAG_structure_type, runtimeLang: {number})" for number in range(1, 0x50)]
    text = printed(f"!n = !{{!0}}\n!0 = !{{{', '.join(nodes)}}}", release)
    assert "DW_LANG_C99" in text
    assert llvm(f"opt-{release}", "-S", input=text).count(b"runtimeLang") == len(nodes)
