"""`pyir structs --suggest`: a compiler must agree with each suggestion's types and size."""

import json
import random
import re

import pytest

import pyir
from pyir.tools.mutate_structs import describe_structs, format_suggestions, suggest_orders

LINUX = "x86_64-linux-gnu"
C_PRELUDE = """
typedef int (*callback)(void *); typedef long wide __attribute__((aligned(16))); enum colour { RED };
struct pair { short a, b; }; union either { char c; double d; }; struct tail { int n; char rest[]; };
struct __attribute__((packed)) tight { int n; };
"""
# Each has the name S, and the members a and z around those that it is about.
C_CASES = [
    "int grid[2][3]; char *names[4]; long (*row)[5]; const char *const volatile text; int *restrict only;",
    "void (*f)(void); int (*(*g[2])(int, ...))[3]; void (*(*signal)(int, void (*)(int)))(int); int (*old)();",
    "struct pair p; union either e; enum colour c; struct S *next; struct unknown *u; const struct pair q[2];",
    "union { long l; struct { char x, y; }; }; struct { long k; } named; enum { ONE = 1, LESS = -2 } e;",
    "\nstruct inner { long k; } first;\nchar b; struct inner second;\n",
    "unsigned b : 3; long l; unsigned c : 30; _Bool d : 1; double e; unsigned long long f : 33; short g : 9;",
    "_Alignas(32) char b; long l; int i; _Alignas(8) short s; wide w;",
    "long double l; char b; _Complex float f; _Complex double d; _Atomic(long) n; _Atomic(struct pair) p;",
    "float __attribute__((vector_size(16))) v; char b; long long n;",
    "struct tight t; callback l; char b; double d;",
    "int i __attribute__((packed)); long l; char b; double d;",
]
C_WHOLES = [
    "struct S { char a; long l; char z; short rest[]; };",
    "struct S { char a; long l; char z; long rest[0]; };",
    "struct S { char a; long l; char z; double d; char b; long rest[1]; };",
    "struct S { char a; long l; char z; double d; char b; struct tail rest; };",
    "typedef struct { char a; long l; char z; } S;",
    "struct __attribute__((aligned(16))) S { char a; double l; char z; };",
    "#pragma pack(push, 2)\nstruct S { char a; long l; char z; };\n#pragma pack(pop)",
    "struct S { char a; int : 0; char b; double l; char z; };",
]
CPP_PRELUDE = """
struct Empty {}; struct Plain { long l; char c; }; struct Built { Built() {} long l; char c; };
struct Virtual { virtual void f() {} char c; }; struct Far { virtual void f(); int i; };
namespace n { inline namespace v1 { template <class T> struct Box { T held; typedef T *Pointer; }; } }
namespace n { enum class E : char {}; }
template <class T> struct T1;
"""
CPP_CASES = [
    "struct S : Empty { char a; long l; char z; };",
    "struct S : Plain { char a; long m; char z; };",
    "struct S : Built { long m; char a; short s; int z; };",
    "struct S : Virtual, protected Built { long m; char a; int z; };",
    "struct S : Far { long m; int z; };",
    "struct S : virtual Built { char a; long m; char z; };",
    "struct S { char a; Far far; char z; };",
    "class S { char a; protected: long l; public: char z; virtual void f() {} static int count; };",
    "struct S { char a; n::Box<int>::Pointer p; n::E e; n::Box<n::Box<long>> b; decltype(nullptr) null; char z; };",
    "struct S { char a; int &r; char b; long &&m; long Plain::*d; void (Plain::*f)(int) const; char z; };",
    "struct alignas(16) S { char a; alignas(8) char b; long l; char z; };",
    "struct S { char a; [[no_unique_address]] Empty e; long l; char z; };",
    "template <> struct T1<int> { char a; long l; char z; };",
]


def compiled(llvm, source, language, *flags, target=LINUX):
    flags = ("-target", target, "-w", "-c", "-emit-llvm", "-x", language, "-", "-o", "-", *flags)
    return pyir.loads(llvm("clang-22", *flags, input=source))


def check(llvm, prelude, definitions, language, target=LINUX):
    """Puts each suggestion in the place of its definition, and has the compiler compare the two."""
    texts = [re.sub(r"\b(S|T1|inner|ONE|LESS)\b", rf"\g<1>_{number}", each) for number, each in enumerate(definitions)]
    prelude += "".join(f"template <class T> struct T1_{n};" for n, each in enumerate(texts) if "T1" in each)
    names = [
        f"T1_{n}<int>" if "T1" in each else f"S_{n}" if each.startswith("typedef") else f"struct S_{n}"
        for n, each in enumerate(texts)
    ]
    uses = [f"int use{n}({name} *p) {{ return p->z; }}" for n, name in enumerate(names)]
    source = "\n".join([prelude, *texts, *uses])
    module = compiled(llvm, source, language, "-g", "-fno-eliminate-unused-debug-types", target=target)
    found = {each.name: each for each in suggest_orders(module)}
    suggestions = [found.get(name.removeprefix("struct ")) for name in names]
    lines = [prelude]
    for name, each in zip(names, suggestions):
        if each is not None:
            assert each.new_size < each.size and re.search(r"struct|class", source.split("\n")[each.line - 1])
            virtual = each.source.replace(
                "// The vtable pointer comes first.", "virtual void f() {}" * ("class" in each.source)
            )
            lines += [virtual, f'_Static_assert(sizeof({name}) == {each.new_size}, "");']
    compiled(llvm, "\n".join(lines), language, target=target)
    return suggestions


@pytest.mark.parametrize("target", [LINUX, "i386-linux-gnu", "aarch64-linux-gnu", "x86_64-windows-msvc"])
def test_c_suggestions_compile_to_the_size_promised(llvm, target):
    definitions = [f"struct S {{ char a; {each} char z; }};" for each in C_CASES] + C_WHOLES
    suggestions = check(llvm, C_PRELUDE, definitions, "c", target)
    if target != LINUX:
        assert sum(each is not None for each in suggestions) > len(definitions) * 2 // 3
        return
    assert [text for text, each in zip(definitions, suggestions) if each is None] == []
    source = "\n".join(each.source for each in suggestions)
    for declaration in (
        *("int grid[2][3]", "char *names[4]", "long (*row)[5]", "const char *const volatile text"),
        *("int *__restrict only", "void (*f)(void)", "int (*(*g[2])(int, ...))[3]", "int (*old)()"),
        *("void (*(*signal)(int, void (*)(int)))(int)", "const struct pair q[2]", "unsigned int c : 30"),
        *("_Alignas(32) char b", "    wide w", "_Complex double d", "_Atomic(struct pair) p", "short rest[]"),
    ):
        assert f"{declaration};" in source
    assert [each.order[-1] for each in suggestions[len(C_CASES) :][:4]] == ["rest"] * 4
    assert [bool(each.note) for each in suggestions] == [False] * (len(suggestions) - 1) + [True]


def test_cplusplus_suggestions_compile_to_the_size_promised(llvm):
    suggestions = check(llvm, CPP_PRELUDE, CPP_CASES, "c++")
    assert [text for text, each in zip(CPP_CASES, suggestions) if each is None] == []
    assert [each.saved for each in suggestions[:5]] == [8] * 5
    source = "\n".join(each.source for each in suggestions)
    for text in (
        *(": public Virtual, protected Built {", ": public virtual Built {", "protected:\n    long l;\nprivate:"),
        *("n::Box<int>::Pointer p;", "int &r;", "long Plain::*d;", "void (Plain::*f)(int) const;"),
    ):
        assert text in source


@pytest.mark.parametrize("target", [LINUX, "i386-linux-gnu", "x86_64-windows-msvc"])
def test_random_members(llvm, target):
    choose = random.Random(1)
    kinds = ["char {}", "short {}", "int {}", "double {}", "char {}[3]", "void *{}", "_Alignas(16) char {}"]
    kinds += ["char {} : 5", "short {} : 11", "int {} : 1", "int {} : 20", "long long {} : 40"]
    bodies = [[choose.choice(kinds).format(f"m{n}") for n in range(choose.randrange(2, 9))] for _ in range(150)]
    suggestions = check(llvm, "", [f"struct S {{ char z; {'; '.join(each)}; }};" for each in bodies], "c", target)
    assert sum(each is not None for each in suggestions) > 50
    assert not any(each.note for each in suggestions if each is not None)


PROGRAM = """#include <stdio.h>
#include <time.h>
struct small { char a; int i; char z; };
struct large { char a; long l; char b; long m; char z; };
struct full { long l; char a; };
int main(void) {
    struct small s = {0}; struct large l = {0}; struct full f = {0}; struct tm t = {0};
    FILE *out = stdout;
    fwrite(&l, sizeof l, 1, out);
    return s.a + f.a + mktime(&t);
}
"""


@pytest.fixture
def structs(llvm, cli, tmp_path):
    (tmp_path / "a.c").write_text(PROGRAM)
    llvm("clang-22", "-g", "-c", "-emit-llvm", "a.c", cwd=tmp_path)
    return lambda *arguments: cli("structs", "a.bc", *arguments).stdout.decode()


def test_command_prints_source_with_places(structs):
    text = structs("--suggest", "--sort", "waste")
    assert text.startswith("// a.c:4: large: 40 -> 24 bytes, saves 16\n// Check before you change it: it ")
    assert "// a.c:3: small: 12 -> 8 bytes, saves 4\nstruct small {\n    int i;\n    char a;\n    char z;\n};" in text
    assert "full" not in text and "_IO_FILE" not in text and "_IO_FILE" in structs("--suggest", "--all")


def test_report_sorts_and_hides(structs):
    def names(*arguments):
        return re.findall(r"(?m)^%struct\.(\w+)", structs(*arguments))

    assert names("--sort", "waste") == ["large", "full", "small"]
    assert names("--all", "--sort", "name") == ["full", "large", "small", "tm"]


def test_json_keeps_every_struct(structs):
    report = json.loads(structs("--json", "--suggest"))
    assert report["format_version"] == 1
    assert [each["name"] for each in report["structs"] if each["standard"]] == ["struct.tm"]
    small, large = (each for each in report["suggestions"] if not each["standard"])
    assert (small["struct"], small["safe"], small["order"], small["saved"]) == (
        "struct.small",
        True,
        ["i", "a", "z"],
        4,
    )
    assert (large["file"], large["line"], large["safe"]) == ("a.c", 4, False)


def test_without_debug_info(llvm):
    source = "struct tm { char a; long l; char z; } t; struct S { char a; void *p[2]; struct tm t; float f; } s;"
    module = compiled(llvm, source, "c")
    assert {each.name: each.standard for each in describe_structs(module)} == {"struct.tm": True, "struct.S": False}
    text = format_suggestions(suggest_orders(module))
    assert (
        "No debug info" in text and "struct S {\n    void *field1[2];\n    struct tm field2;\n    float field3;" in text
    )


def test_padding_that_is_written_as_a_field_counts_as_waste(llvm):
    module = compiled(llvm, "struct S { S() {} long l; char c[2]; } s;", "c++", "-g")
    (struct,) = describe_structs(module)
    assert (struct.holes, struct.padding, [each.filler for each in struct.fields]) == ([], 6, [False, False, True])


@pytest.mark.parametrize("tag", ["pointer_type", "typedef", "const_type", "atomic_type"])
def test_a_type_that_holds_itself(llvm, tag):
    module = compiled(llvm, "struct S { char a; int *p; char z; } s;", "c", "-g")
    record = module.variables["s"].metadata["dbg"]["var"]["type"]
    pointer = record["elements"][1]["baseType"]
    pointer["tag"], pointer["baseType"] = f"DW_TAG_{tag}", pointer
    assert [each for each in suggest_orders(module) if each.line] == []


def test_which_headers_are_the_systems(llvm):
    paths = {
        "/usr/include/stdio.h": True,
        "/usr/include/x86_64-linux-gnu/bits/types/struct_tm.h": True,
        "/usr/bin/../lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/bits/stl_tree.h": True,
        "/opt/MacOSX.sdk/usr/include/sys/stat.h": True,
        "/usr/include/nlohmann/json.hpp": False,
        "/home/me/include/sys/queue.h": False,
    }
    source = "".join(f'#line 1 "{path}"\nstruct s{n} {{ char c[{n + 1}]; }} v{n};\n' for n, path in enumerate(paths))
    module = compiled(llvm, source, "c", "-g", "-fdebug-compilation-dir=/build")
    assert {each.file: each.standard for each in describe_structs(module)} == paths


def test_a_member_whose_class_is_only_declared(llvm):
    source = "struct Far { virtual void f(); int i; }; struct S { char a; Far far; char z; } s;"
    (suggestion,) = [each for each in suggest_orders(compiled(llvm, source, "c++", "-g")) if each.line]
    assert (suggestion.order, suggestion.new_size) == (("far", "a", "z"), 24) and "standalone" in suggestion.note


def test_the_vtable_pointer_stays_first_without_debug_info(llvm):
    source = "struct S { virtual void f() { z = 1; } char a[9]; long double l; char z; long double m; };"
    (suggestion,) = suggest_orders(compiled(llvm, source + "int main() { S s; s.f(); }", "c++"))
    assert suggestion.order[0] == "field0" and suggestion.saved == 16
