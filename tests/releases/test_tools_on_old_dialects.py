"""The tools on modules that keep the forms of LLVM 5 to 13."""

import pytest

import pyir
from pyir import ir
from pyir.tools import level_raise, synonyms
from pyir.tools.mutate_structs import apply_plan
from pyir.tools.synonyms import CopyValue, ReplaceUse
from pyir.transform import remove_dead_code, strip_debug

PROGRAM = """
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
%s = type { i8, i64, i16 }
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i32, i1)
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
define i32 @main(i32 %argc) !dbg !4 {
  %a = alloca %s, align 8
  %b = alloca %s, align 8
  %from = bitcast %s* %a to i8*
  %to = bitcast %s* %b to i8*
  call void @llvm.memset.p0i8.i64(i8* %from, i8 0, i64 24, i32 8, i1 false)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %to, i8* %from, i64 24, i32 8, i1 false)
  %at = getelementptr %s, %s* %b, i32 0, i32 2
  %n = load i16, i16* %at
  call void @llvm.dbg.value(metadata i16 %n, i64 0, metadata !5, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 16)), !dbg !6
  %r = zext i16 %n to i32
  ret i32 %r
}
!llvm.ident = !{!0}
!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!1}
!0 = !{!"clang version 5.0.2"}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, emissionKind: FullDebug)
!3 = !DIFile(filename: "s.c", directory: "")
!4 = distinct !DISubprogram(name: "main", file: !3, isLocal: false, isDefinition: true, unit: !2, variables: !{})
!5 = !DILocalVariable(name: "b", scope: !4, type: !7)
!6 = !DILocation(line: 1, scope: !4)
!7 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", size: 192, elements: !{!8, !9, !10})
!8 = !DIDerivedType(tag: DW_TAG_member, name: "x", baseType: !DIBasicType(name: "char", size: 8), size: 8)
!9 = !DIDerivedType(tag: DW_TAG_member, name: "y", baseType: !DIBasicType(name: "long", size: 64), size: 64, offset: 64)
!10 = !DIDerivedType(tag: DW_TAG_member, name: "z", baseType: !DIBasicType(name: "short", size: 16), size: 16, offset: 128)
""".replace("%s", "%struct.s")  # noqa: E501


@pytest.fixture(params=["text", "bitcode"])
def module(request):
    module = pyir.loads(PROGRAM)
    assert module.dialect == 5
    return module if request.param == "text" else pyir.loads(pyir.dumps(module, format="bitcode"))


def checked(module):
    assert pyir.verify(module) == []
    return pyir.dumps(module)


def test_structs_correct_the_alignment_argument_and_the_debug_value(module):
    apply_plan(module, {"struct.s": (1, -1, 0)})
    text = checked(module)
    assert "i8 0, i64 4, i32 2, i1 false)" in text and "%from, i64 4, i32 2, i1 false)" in text
    assert "metadata i16 %n, i64 0, metadata !" in text and "DW_OP_LLVM_fragment, 0, 16" in text


def test_structs_see_a_volatile_copy_and_an_alignment_that_was_asked_for():
    for old, new in (("i32 8, i1 false", "i32 8, i1 true"), ("i32 8, i1", "i32 64, i1")):
        with pytest.raises(pyir.Refusal):
            apply_plan(pyir.loads(PROGRAM.replace(old, new)), {"struct.s": (1, -1, 0)})


def test_a_stored_log_counts_positions_as_in_the_upgraded_module(module):
    """There the intrinsics were declared anew, after `main`, and operand 3 of a copy was its volatile flag."""
    steps = [CopyValue("0:5/2", "0:5", "t0", "select", False), ReplaceUse("0:5/2", "0:5", 2, "t0")]
    assert synonyms.replay(module, steps) == steps
    assert "%from, i64 %" in checked(module)
    assert str(synonyms.FactManager(module.clone()).ids.value("0:4/3")) == "i1 false"


def test_every_tool_gives_what_the_release_reads(module, llvm):
    steps = synonyms.fuzz(variant := module.clone(), 1, 80)
    assert len(steps) == 80 and synonyms.replay(module, steps) == list(steps)
    assert checked(module) == checked(variant)
    level_raise.raise_module(module)
    remove_dead_code(module)
    llvm("llvm-as-5", "-o", "-", input=checked(module))
    strip_debug(module)
    assert "dbg" not in checked(module)
    assert b"@main" in llvm("llvm-dis-5", "-o", "-", input=pyir.dumps(module, format="bitcode"))


def test_renaming_memcpy_lowers_the_old_intrinsic(cli, tmp_path):
    (tmp_path / "in.ll").write_text(f"{PROGRAM}\ndeclare i8* @memcpy(i8*, i8*, i64)")
    text = cli("rewrite", "in.ll", "--redefine-sym", "memcpy=my_copy", "-o", "-").stdout.decode()
    assert "@my_copy(i8* %to, i8* %from, i64 24)" in text


def test_a_function_is_converted_when_it_is_copied_between_old_dialects(module):
    newer = pyir.loads(
        """
        @count = internal global float 0.0
        define void @negate() mustprogress {
          %old = load float, float* @count
          %new = fneg float %old
          store float %new, float* @count
          ret void
        }
        define noundef float @get() {
          %v = load float, float* @count
          ret float %v
        }
        """
    )
    for name in ("negate", "get"):
        ir.copy_function(newer.functions[name], module)
    assert "fneg" not in checked(module) and [each.name for each in module.variables] == ["count"]
    ir.copy_function(module.functions["main"], newer)
    assert "i8* align 8 %from, i64 24, i1 false" in checked(newer) and (module.dialect, newer.dialect) == (5, 14)
