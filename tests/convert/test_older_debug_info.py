"""Debug info for the releases before 14: their records and spellings, and what conversion makes of the rest."""

import re

import pytest

import pyir
from pyir.spec import older_debug
from pyir.spec.features import with_debug_info
from pyir.spec.releases import Feature

OLDER = (5, 7, 10, 11, 13)
NODES = """!a = !{!10, !11, !12, !13, !14, !15, !16, !17, !18, !19, !20, !21}
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed, flags: DIFlagBigEndian)
!10 = !DISubrange(lowerBound: -2, upperBound: 5)
!11 = !DICompositeType(tag: DW_TAG_enumeration_type, flags: DIFlagEnumClass, elements: !{
  !DIEnumerator(name: "n", value: -5), !DIEnumerator(name: "u", value: 18446744073709551615, isUnsigned: true),
  !DIEnumerator(name: "w", value: 36893488147419103232)})
!12 = !DISubprogram(name: "v", virtualIndex: 3, thisAdjustment: -8,
  spFlags: DISPFlagVirtual | DISPFlagDeleted | DISPFlagMainSubprogram)
!13 = !DIModule(scope: null, name: "m", includePath: "i", apinotes: "notes", file: !2, line: 2)
!14 = !DITemplateValueParameter(name: "N", type: !9, defaulted: true, value: i32 7)
!15 = distinct !DIGlobalVariable(name: "g", type: !9, declaration: !16, align: 64)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, dwarfAddressSpace: 3)
!17 = !DIStringType(name: "s", size: 80)
!18 = !DICompositeType(tag: DW_TAG_class_type, name: "c", flags: DIFlagNonTrivial | DIFlagExportSymbols)
!19 = !DILocation(line: 4, scope: !3, isImplicitCode: true)
!20 = !DICompositeType(tag: DW_TAG_structure_type, elements: !{!DICompositeType(tag: DW_TAG_variant_part, size: 32,
  discriminator: !DIDerivedType(tag: DW_TAG_member, baseType: !9))})
!21 = !DIExpression(DW_OP_deref)
!llvm.ident = !{!30}
!30 = !{!"clang version 14.0.6"}
"""


def judged(llvm, module):
    """What the module's release prints of it, which must be the same from its text and from its bitcode."""
    release = module.dialect
    assembled = llvm(f"llvm-as-{release}", input=pyir.dumps(module), check=False)
    assert (assembled.returncode, assembled.stderr) == (0, b"")
    texts = [
        llvm(f"llvm-dis-{release}", input=data) for data in (assembled.stdout, pyir.dumps(module, format="bitcode"))
    ]
    first, second = (re.findall(r"^[! ].*", text.decode(), re.M) for text in texts)
    assert first == second
    return "\n".join(first)


@pytest.mark.parametrize("release", OLDER)
def test_nodes_reach_the_release_and_come_back(llvm, release):
    module = pyir.convert(pyir.loads(with_debug_info("", NODES)), release)
    text = judged(llvm, module)
    for part in ('"n", value: -5', "thisAdjustment: -8", 'includePath: "i"', "value: i32 7", "align: 64", "Space: 3"):
        assert part in text
    assert "MainSubprogram" in text
    assert ("count: 8, lowerBound: -2" in text) == (release < 11)
    assert ('"u", value: -1' in text) == (release < 7)
    assert ('name: "w"' in text) == ("notes" in text) == (release >= 11)
    assert ("Trivial" in text) == (release >= 9)
    assert ('name: "discriminant"' in text) == (release < 7)
    assert judged(llvm, pyir.loads(llvm(f"llvm-as-{release}", input=pyir.dumps(module)))) == text
    assert judged(llvm, pyir.convert(pyir.loads(pyir.dumps(module)), release)) == text
    assert "MainSubprogram" in judged(llvm, pyir.convert(module, 22))


@pytest.mark.parametrize(
    "row",
    [row for row in vars(older_debug).values() if isinstance(row, Feature) and row.example],
    ids=lambda row: row.what,
)
def test_a_value_that_the_release_lacks_is_refused(llvm, row):
    module = pyir.loads(row.example)
    module.dialect = min(release for release in OLDER if release >= row.since)
    judged(llvm, module)
    module.dialect = max(release for release in OLDER if release < row.since)
    assert llvm(f"llvm-as-{module.dialect}", input=row.example, check=False).returncode
    assert pyir.verify(module)
    for format in ("text", "bitcode"):
        with pytest.raises(pyir.Refusal, match=f"came with LLVM {row.since}"):
            pyir.dumps(module, format=format)


def described(value, expression):
    call = f"call void @llvm.dbg.value(metadata {value}, metadata !4, metadata !DIExpression({expression})), !dbg !5"
    return pyir.loads(with_debug_info(call, "declare void @llvm.dbg.value(metadata, metadata, metadata)"))


def operations(words):
    return ", ".join(word if word[0].isdigit() or word[:3] == "DW_" else f"DW_OP_{word}" for word in words.split())


WIDENED = "LLVM_convert 8 DW_ATE_signed LLVM_convert 32 DW_ATE_signed stack_value"


@pytest.mark.parametrize(
    "release, value, given, wanted",
    [
        (7, "i32 %x", WIDENED, "constu 255 and constu 128 xor constu 128 minus stack_value"),
        (5, "i32 %x", WIDENED, None),
        (5, "i32 %x", "LLVM_convert 32 DW_ATE_unsigned LLVM_convert 8 DW_ATE_unsigned stack_value", "stack_value"),
        (11, "i32 %x", "consts 3 mul stack_value", "constu 3 mul stack_value"),
        (7, "i32* %p", "deref_size 8", "deref"),
        (7, "i32* %p", "deref_size 4", None),
        (11, "!DIArgList(i32 %x, i32 2)", "LLVM_arg 0 LLVM_arg 1 shl stack_value", "constu 2 shl stack_value"),
        (11, "!DIArgList(i32 2, i32 %x)", "LLVM_arg 0 LLVM_arg 1 minus stack_value", "constu 2 swap minus stack_value"),
        (11, "!DIArgList(i32 %x)", "LLVM_arg 0 LLVM_arg 0 mul stack_value", "dup mul stack_value"),
        (11, "!DIArgList(i32 %x, i32* %p)", "LLVM_arg 0 LLVM_arg 1 plus stack_value", None),
    ],
)
def test_an_expression_says_the_same_or_nothing(llvm, release, value, given, wanted):
    text = judged(llvm, pyir.convert(described(value, operations(given)), release))
    assert f"!DIExpression({operations(wanted or '')})" in text
    assert ("i1 undef" in text) == (wanted is None)


def test_a_value_gains_and_loses_its_offset(llvm):
    old = pyir.convert(described("i32 %x", ""), 5)
    assert "metadata i32 %x, i64 0," in judged(llvm, old)
    assert "metadata i32 %x, metadata" in judged(llvm, pyir.convert(old, 7))
    assert "#dbg_value(i32 %x" in judged(llvm, pyir.convert(old, 22))


@pytest.mark.parametrize("release", (7, 14))
def test_a_tracked_variable_is_declared_in_its_stack_slot(llvm, release):
    body = """%s = alloca i32, !DIAssignID !6
    #dbg_assign(i1 poison, !4, !DIExpression(), !6, i32* %s, !DIExpression(), !5)
    store i32 0, i32* %s, !DIAssignID !7
    #dbg_assign(i32 0, !4, !DIExpression(), !7, i32* %s, !DIExpression(), !5)"""
    module = pyir.loads(with_debug_info(body, "!6 = distinct !DIAssignID()\n!7 = distinct !DIAssignID()"))
    text = judged(llvm, pyir.convert(module, release))
    assert "@llvm.dbg.declare(metadata i32* %s" in text and "dbg.value" not in text


@pytest.mark.parametrize("release, version", [(5, 4), (7, 4), (10, 5)])
def test_labels_prototypes_and_the_version_of_dwarf(llvm, release, version):
    rest = """declare !dbg !DISubprogram(name: "g", spFlags: 0) void @g()
    !6 = !DILabel(scope: !3, name: "l", file: !2, line: 1)
    !7 = !{i32 7, !"Dwarf Version", i32 5}
    !llvm.ident = !{!8}
    !8 = !{!"clang version 22.1.0"}"""
    source = with_debug_info("#dbg_label(!6, !5)\ncall void @g()", rest).replace("flags = !{!0}", "flags = !{!0, !7}")
    text = judged(llvm, pyir.convert(pyir.loads(source.replace("i32*", "ptr")), release))
    assert f'"Dwarf Version", i32 {version}' in text
    assert ("dbg.label" in text) == (release >= 8)
    assert ('name: "g"' in text) == (release >= 9)


def test_a_flag_whose_bit_was_reused_keeps_its_meaning():
    text = "!a = !{!0}\n!0 = !DICompositeType(tag: DW_TAG_structure_type, flags: DIFlagTrivial)\ndeclare i8* @f()\n"
    module = pyir.loads(text + '!llvm.ident = !{!1}\n!1 = !{!"clang version 7.0.1"}')
    assert module.dialect == 7 and "DIFlagTrivial" in str(module)
    assert "Trivial" not in str(pyir.convert(module, 11)) + str(pyir.loads(text))


@pytest.mark.parametrize("scope, is_kept", [("!7", False), ("!3", True), ("!7, inlinedAt: !5", True)])
def test_a_loop_keeps_only_locations_in_its_own_function(llvm, scope, is_kept):
    rest = f"""!6 = distinct !{{!6, !DILocation(line: 77, scope: {scope}), !{{!"llvm.loop.unroll.disable"}}}}
    !7 = distinct !DISubprogram(name: "inlined", unit: !1)"""
    old = pyir.loads(llvm("llvm-as-7", input=with_debug_info("br label %a, !llvm.loop !6\na:", rest)))
    text = judged(llvm, pyir.convert(old, 11))
    assert "llvm.loop.unroll.disable" in text and ("line: 77" in text) == is_kept
