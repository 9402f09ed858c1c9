import pytest

import pyir
from pyir.analysis import infer_pointees
from pyir.analysis.pointee import Evidence
from pyir.analysis.pointee.tbaa import source_name

FLOW = """
%pt = type { i32, i32 }
%box = type { i64, [4 x %pt] }
%pair = type { float, float }
@box = global %box zeroinitializer
declare void @leak(ptr)

define internal ptr @private(ptr %known) {
  ret ptr %known
}
define void @public(ptr %guessed) {
  ret void
}
define void @f(i1 %c, i64 %i, ptr %used, ptr %unknown, ptr %read, ptr byval(%pt) %copy) {
entry:
  %local = alloca %box
  %other = alloca %pair
  %slot = alloca ptr
  %leaked = alloca ptr
  %either = select i1 %c, ptr %local, ptr @box
  %maybe = select i1 %c, ptr %local, ptr null
  %mixed = select i1 %c, ptr %local, ptr %other
  %partly = select i1 %c, ptr %local, ptr %unknown
  %inner = getelementptr i8, ptr %local, i64 12
  %element = getelementptr %box, ptr %local, i64 0, i32 1, i64 %i, i32 1
  %anywhere = getelementptr i8, ptr %local, i64 %i
  %field = getelementptr %pt, ptr %used, i64 0, i32 1
  store ptr %local, ptr %slot
  store ptr %local, ptr %leaked
  call void @leak(ptr %leaked)
  %reloaded = load ptr, ptr %slot
  %changed = load ptr, ptr %leaked
  %returned = call ptr @private(ptr %local)
  call void @public(ptr %local)
  %number = load double, ptr %read
  %first = getelementptr i8, ptr %local, i64 8
  br label %loop
loop:
  %walker = phi ptr [ %first, %entry ], [ %next, %loop ]
  %next = getelementptr %pt, ptr %walker, i64 1
  br label %loop
}
"""


def find(module, name):
    return next(found for function in module.functions if (found := function.get(name)))


@pytest.mark.parametrize(
    ("name", "type", "offset", "evidence", "through", "is_proof"),
    [
        ("local", "box", 0, Evidence.ALLOCA, (), True),
        ("copy", "pt", 0, Evidence.ATTRIBUTE, (), True),
        ("maybe", "box", 0, Evidence.ALLOCA, ("select",), True),
        ("inner", "box", 12, Evidence.ALLOCA, (), True),
        ("element", "box", 12, Evidence.ALLOCA, ("index",), True),
        ("walker", "box", 8, Evidence.ALLOCA, ("phi",), True),
        ("reloaded", "box", 0, Evidence.ALLOCA, ("memory",), True),
        ("known", "box", 0, Evidence.ALLOCA, ("call",), True),
        ("returned", "box", 0, Evidence.ALLOCA, ("call",), True),
        ("guessed", "box", 0, Evidence.ALLOCA, ("call",), False),
        ("changed", "box", 0, Evidence.ALLOCA, ("memory",), False),
        ("partly", "box", 0, Evidence.ALLOCA, ("select",), False),
        ("used", "pt", 0, Evidence.GEP, (), False),
        ("field", "pt", 4, Evidence.GEP, (), False),
    ],
)
def test_evidence_and_proof(name, type, offset, evidence, through, is_proof):
    module = pyir.loads(FLOW)
    pointees, value = infer_pointees(module), find(module, name)
    found = pointees.of(value)
    assert (found.type.name, found.offset, found.evidence, found.through) == (type, offset, evidence, through)
    assert found.is_proof == is_proof == (pointees.proven(value) is not None)


def test_no_answer_and_target_types():
    module = pyir.loads(FLOW)
    pointees = infer_pointees(module)
    assert [pointees.of(find(module, name)) for name in ("mixed", "anywhere", "read")] == [None] * 3
    assert pointees.proven(find(module, "either")).type is module.types["box"]
    targets = [str(pointees.target_type(find(module, name))) for name in ("read", "inner", "mixed")]
    assert targets == ["double", "i32", "None"]


DEBUG = """
define ptr @f(ptr %p) !dbg !3 {
  %at = getelementptr i8, ptr %p, i64 8
  %next = load ptr, ptr %at
  ret ptr %next
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, type: !4, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{!9, !5})
!5 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", size: 192, elements: !{!7, !8, !11})
!7 = !DIDerivedType(tag: DW_TAG_member, name: "bits", baseType: !10, size: 3, flags: DIFlagBitField)
!8 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !5, size: 64, offset: 64)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DIDerivedType(tag: DW_TAG_member, name: "odd", baseType: !10, size: 32, offset: 136)
"""


def test_rebuilds_a_struct_from_debug_info():
    module = pyir.loads(DEBUG)
    assert infer_pointees(module, rebuild=False).of(find(module, "p")) is None
    assert list(module.types) == []
    found = infer_pointees(module).of(find(module, "next"))
    assert (found.type.name, found.evidence, found.through) == ("struct.node", Evidence.DEBUG_INFO, ("memory",))
    layout = module.data_layout.struct_layout(found.type)
    assert layout.size == 24 and {0, 8, 17} <= set(layout.offsets)
    assert infer_pointees(module).of(find(module, "p")).type is found.type


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('name: "next", baseType: !5', 'name: "next", baseType: !6'),
        ("size: 192", "size: 8"),
        ("size: 192", "size: 18446744073709551615"),
        ("offset: 136", "offset: 70"),
    ],
)
def test_contradictory_debug_info_still_gives_its_size(old, new):
    module = pyir.loads(DEBUG.replace(old, new))
    found = infer_pointees(module).of(find(module, "p"))
    assert module.data_layout.size_of(found.type) == (int(new[6:]) if "size" in new else 192) // 8


@pytest.mark.parametrize(
    "nodes",
    [
        '!1 = !{!"int", !0, i64 0}\n!2 = !{!"_ZTSN2ns4pairE", !1, i64 0, !1, i64 4}\n!3 = !{!2, !1, i64 4}',
        '!1 = !{!0, i64 4, !"int"}\n!2 = !{!0, i64 8, !"_ZTSN2ns4pairE", !1, i64 0, i64 4, !1, i64 4, i64 4}\n'
        "!3 = !{!2, !1, i64 4, i64 4}",
    ],
)
def test_rebuilds_a_struct_from_either_tbaa_format(nodes):
    body = "%at = getelementptr i8, ptr %p, i64 4\nstore i32 0, ptr %at, !tbaa !3\nret void"
    module = pyir.loads(f'define void @f(ptr %p) {{\n{body}\n}}\n!0 = !{{!"root"}}\n{nodes}')
    found = infer_pointees(module).of(find(module, "p"))
    assert (found.type.name, found.evidence) == ("struct.ns::pair", Evidence.TBAA)
    assert found.type.fields == (module.types.i32,) * 2


@pytest.mark.parametrize(
    ("mangled", "name"),
    [
        ("node", "node"),
        ("_ZTS4node", "node"),
        ("_ZTSSt6vectorIiSaIiEE", "std::vector"),
        ("_ZTSNSt3foo3barIiEE", "std::foo::bar"),
        ("_ZTSN3barIiE5innerE", "_ZTSN3barIiE5innerE"),
    ],
)
def test_source_names(mangled, name):
    assert source_name(mangled) == name
