"""The names of raised addresses and rebuilt types, and the source's path to an address."""

import re
import shutil
import subprocess

import pytest

import pyir
from pyir.analysis import infer_pointees
from pyir.analysis.pointee import tbaa
from pyir.ir import GetElementPtr
from pyir.tools.level_raise import raise_module


@pytest.fixture
def compile(require):
    def compile(source, *flags, release=22, language="c"):
        require(shutil.which(f"clang-{release}"), f"clang-{release}")
        command = [f"clang-{release}", "--target=x86_64-linux-gnu", "-w", "-S", "-emit-llvm", "-o", "-", *flags]
        done = subprocess.run([*command, "-x", language, "-"], input=source, capture_output=True, text=True, check=True)
        return pyir.loads(done.stdout)

    return compile


def addresses(module, function):
    return [each for each in module.functions[function].instructions if isinstance(each, GetElementPtr)]


def raised(module):
    raise_module(module)
    assert pyir.verify(module) == []
    again = pyir.loads(pyir.dumps(module))
    assert not raise_module(again) and pyir.dumps(again).split("\n", 1)[1] == pyir.dumps(module).split("\n", 1)[1]
    return module


TYPES = """
struct item { int flag; long key; union { int i; float f; } u; };
typedef struct {
  char tag; unsigned x : 3, y : 4; int m[3][5]; struct item items[4], *more; union { long l; void *v; }; int tail[];
} table;
struct node { long v; struct node *next; table *t; };
table g;
"""
PATHS = [
    ("p->items[i].key", "item.key"),
    ("p->more[i + 1].key", "item.key"),
    ("p->m[i][2]", "table.m"),
    ("p->tail[i]", "table.tail"),
    ("p->l", "table.l"),
    ("p->items[2].u.f", "item.u.f"),
    ("n->next->t->items[n->v].key", "item.key"),
    ("(*all)->next", "node.next"),
    ("all[i]->t", "node.t"),
    ("g.items[i].key", "item.key"),
]


@pytest.mark.parametrize(("release", "level"), [(22, "-O2"), (22, "-O0"), (19, "-O2"), (14, "-O2")])
def test_paths_read_as_the_source_does(compile, release, level):
    parameters = "table *p, struct node *n, struct node **all, long i"
    bodies = [f"long f{at}({parameters}) {{ return (long){path}; }}" for at, (path, _) in enumerate(PATHS)]
    module = raised(compile(TYPES + "\n".join(bodies), "-g", level, release=release))
    pointees = infer_pointees(module)
    for at, expected in enumerate(PATHS):
        load = [each for each in module.functions[f"f{at}"].instructions if each.opcode == "load"][-1]
        assert (pointees.source_path(load.pointer), pointees.field_name(load.pointer)) == expected


NAMED = """
long sum(struct node *n, struct node *m) { return n->next->v + m->next->t->y; }
void *cast(void *q) { return ((struct node *)q)->t; }
void *keep(struct node *n, struct node **out) { void *t = n->next->t; n = n->next; *out = n; return t; }
"""


def test_only_raised_addresses_without_a_name_get_one(compile):
    module = compile(TYPES + NAMED, "-g", "-O2")
    assert infer_pointees(module).source_path(addresses(module, "sum")[0]) == "n->next"
    addresses(module, "sum")[2].name = "mine"
    raised(module)
    assert [each.name for each in addresses(module, "sum")] == ["node.next", "node.next.1", "mine", "table.bitfields"]
    pointees = infer_pointees(module)
    paths = [pointees.source_path(addresses(module, name)[-1]) for name in ("sum", "cast", "keep")]
    assert paths == ["m->next->t->{x, y}", "((node *)q)->t", "n->next->t"]
    for flags in (("-g", "-O0"), ("-O2",)):
        module = raised(compile(TYPES + NAMED, *flags))
        assert not any(each.name for each in addresses(module, "sum"))
    assert infer_pointees(module).source_path(addresses(module, "sum")[0]) is None


def test_a_struct_that_the_linker_merged_keeps_its_own_field_names(compile):
    source = "struct a { long x, y; } one; struct b { long u, v; }; long f(struct b *p, long i) { return p[i].v; }"
    text = pyir.dumps(compile(source + "long g(struct a *p) { return p->y; }", "-g", "-O2", "-fno-strict-aliasing"))
    module = raised(pyir.loads(re.sub(r"%struct.b = .*", "", text).replace("%struct.b", "%struct.a")))
    assert [addresses(module, name)[-1].name for name in "fg"] == ["b.v", "a.y"]


CLASSES = """
struct Empty { void touch() {} };
struct Stateless : Empty {};
template <class T> struct Outer {
  struct Data { T *begin, *end; };
  struct Last : Data, Stateless { long size; } impl;
};
struct Elsewhere { Elsewhere(); long a, b; };
struct Holder { long n; Elsewhere inner; };
extern "C" long size(Outer<int> &o) { o.impl.touch(); return o.impl.end - o.impl.begin + o.impl.size; }
extern "C" long held(Holder *h) { return h->inner.b; }
extern "C" long other(Outer<char>::Data *d) { return *d->end; }
"""


@pytest.mark.parametrize("flags", [(), ("-fno-strict-aliasing", "-fstandalone-debug")])
def test_empty_and_undefined_classes_hide_no_field(compile, flags):
    module = raised(compile(CLASSES, "-g", "-O2", *flags, language="c++"))
    assert "getelementptr inbounds nuw i8" not in pyir.dumps(module)
    assert [each.name for each in addresses(module, "size")] == ["Data.end", "Last.size"]
    assert infer_pointees(module).source_path(addresses(module, "size")[0]) == "o.impl.end"
    assert [str(each.source_type) for each in addresses(module, "held")] == ["%struct.Holder"]


def test_code_decides_where_debug_info_names_two_types(compile):
    source = """struct head { long tag; }; struct box { long kind, size; };
    long f(struct head *h) { return ((struct box *)h)->size; }"""
    module = raised(compile(source, "-g", "-O2"))
    assert infer_pointees(module).of(module.functions["f"].args[0]).type is module.types["struct.box"]


def test_a_longer_struct_wins_only_where_the_cast_is_certain(compile):
    source = """struct head { long tag; }; struct box { long tag, size; }; struct head *make(void);
    long sure(void) { struct head *h = make(); struct box *b = (struct box *)h; return b->size; }
    long maybe(void) { struct head *h = make();
      if (h->tag) { struct box *b = (void *)h; make(); return b->size; } return 0; }"""
    module = raised(compile(source, "-g", "-O2", "-fno-strict-aliasing"))
    assert [addresses(module, name)[0].name for name in ("sure", "maybe")] == ["box.size", ""]


def test_the_demangler_changes_only_names(compile, monkeypatch):
    pytest.importorskip("demangle")
    module = compile(CLASSES, "-O2", language="c++")
    readable = pyir.dumps(raised(pyir.loads(pyir.dumps(module))))
    monkeypatch.setattr(tbaa, "can_demangle", lambda: False)
    plain = pyir.dumps(raised(pyir.loads(pyir.dumps(module))))
    assert '%"struct.Outer::Last" = type' in readable and "%struct._ZTS" not in readable
    names = [re.findall(r"(?m)^(%.*) = type", text) for text in (readable, plain)]
    for new, old in zip(*names, strict=True):
        plain = plain.replace(old, new)
    assert plain == readable


RUST = """
%"{own}" = type {{ i64, i32, {{}}, [1 x i32] }}
@keep = external global %"{own}"
define i32 @f(ptr %p) !dbg !3 {{
  %1 = getelementptr i8, ptr %p, i64 8
  %2 = load i32, ptr %1
  ret i32 %2
}}
!llvm.dbg.cu = !{{!0}}
!llvm.module.flags = !{{!2}}
!0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.rs", directory: "")
!2 = !{{i32 2, !"Debug Info Version", i32 3}}
!3 = distinct !DISubprogram(name: "f", unit: !0, type: !4, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{{!10, !5}})
!5 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!6 = !DICompositeType(tag: DW_TAG_structure_type, name: "{declared}", scope: !12, size: 128, elements: !{{!7, !8}},
                      identifier: "9111f63bb933b1e6d4bc1ed02bfd81cc")
!7 = !DIDerivedType(tag: DW_TAG_member, name: "len", baseType: !10, size: 32, offset: 64)
!8 = !DIDerivedType(tag: DW_TAG_member, name: "key", baseType: !9, size: 64)
!9 = !DIBasicType(name: "u64", size: 64, encoding: DW_ATE_unsigned)
!10 = !DIBasicType(name: "u32", size: 32, encoding: DW_ATE_unsigned)
!11 = !DINamespace(name: "app", scope: null)
!12 = !DINamespace(name: "list", scope: !11)
"""


@pytest.mark.parametrize(
    ("own", "declared", "is_same"),
    [
        ("app::list::Run", "Run", True),
        ("list::Run<Key>", "Run<app::Key, alloc::alloc::Global>", True),
        ("list::Run", "Run<alloc::alloc::Global>", True),
        ("list::Run<'_, &'a alloc::vec::Vec<u8>>", "Run<&alloc::vec::Vec<u8, alloc::alloc::Global>>", True),
        ("list::Run<u8>", "Run<core::option::Option<u8>>", False),
        ("other::Run", "Run", False),
    ],
)
def test_rust_uses_the_modules_own_types(own, declared, is_same):
    module = raised(pyir.loads(RUST.format(own=own, declared=declared)))
    (address,) = addresses(module, "f")
    assert (address.source_type.name, address.name) == (own if is_same else f"app::list::{declared}", "Run.len")
