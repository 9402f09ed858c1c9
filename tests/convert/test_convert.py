"""Conversion between releases, judged by pyir's own reading and by each release's LLVM."""

import programs
import pytest

import pyir

X86 = """target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
"""


def converted(source, release, dialect=22):
    module = pyir.loads(source)
    module.dialect = 14 if module.typed_pointers else dialect
    before = str(module)
    result = pyir.convert(module, release)
    assert str(module) == before and result.dialect == release and result.typed_pointers == (release == 14)
    assert pyir.verify(result) == []
    return str(result)


def test_pointers_get_their_pointees():
    text = converted(
        """
        %node = type { ptr, i32 }
        define i32 @second(ptr %list) {
          %link = getelementptr %node, ptr %list, i32 0, i32 0
          %next = load ptr, ptr %link
          %field = getelementptr inbounds nuw %node, ptr %next, i32 0, i32 1
          %n = load i32, ptr %field
          ret i32 %n
        }""",
        14,
    )
    assert "%node = type { %node*, i32 }" in text and "@second(%node* %list)" in text and "bitcast" not in text


def test_casts_settle_disagreements_even_after_an_invoke():
    text = converted(
        """
        declare ptr @get()
        define void @f(i1 %c, ptr %p) personality ptr @get {
        entry:
          br i1 %c, label %call, label %join
        call:
          %got = invoke ptr @get() to label %join unwind label %pad
        join:
          %q = phi ptr [ %p, %entry ], [ %got, %call ]
          store double 1.0, ptr %q
          ret void
        pad:
          %e = landingpad { ptr, i32 } catch ptr @get
          resume { ptr, i32 } %e
        }""",
        14,
    )
    assert "phi double*" in text and "bitcast i8* %got to double*" in text


@pytest.mark.parametrize(
    "new, old",
    [
        ("memory(none)", "readnone"),
        ("memory(argmem: read)", "argmemonly readonly"),
        ("memory(argmem: write, inaccessiblemem: write)", "inaccessiblemem_or_argmemonly writeonly"),
    ],
)
def test_memory_attributes_go_both_ways(new, old):
    down = converted(f"declare void @f(ptr captures(none)) {new}", 14)
    assert f"{{ {old} }}" in down and "i8* nocapture" in down
    up = converted(down, 22)
    assert f"{{ {new} }}" in up and "ptr captures(none)" in up


def test_hints_are_dropped_and_promises_never_grow():
    source = """
        define range(i8 0, 2) i8 @f(i32 %x, ptr captures(address) %p) memory(read, errnomem: write) {
          %a = or disjoint i32 %x, 1
          %b = trunc nuw i32 %a to i8
          %maybe_poison = load ptr, ptr %p, !nonnull !{}
          ret i8 %b
        }"""
    text = converted(source, 16)
    assert "memory(readwrite, argmem: read, inaccessiblemem: read)" in text
    assert not any(word in text for word in ("range", "captures", "nocapture", "disjoint", "nuw"))
    assert "nonnull" in text  # To LLVM 16 a null is poison, but to 15 it is undefined behaviour.
    assert "nonnull" not in converted(source, 15)


def test_a_vector_loses_its_range_where_that_is_invalid():
    source = "define <2 x i8> @f(ptr %p) {\n  %v = load <2 x i8>, ptr %p, !range !{i8 0, i8 5}\n  ret <2 x i8> %v\n}"
    assert ["!range" in str(converted(source, release)) for release in (16, 17)] == [False, True]


def test_an_unused_declaration_of_a_lifetime_marker_stays_if_it_is_right():
    source = "declare void @llvm.lifetime.start.p0(ptr)\ndeclare void @llvm.lifetime.end.i64(i64)"
    assert [each.name for each in pyir.convert(pyir.loads(source), 23).functions] == ["llvm.lifetime.start.p0"]


def test_retired_expressions_become_instructions():
    source = """
        @a = extern_weak global i8
        define i32 @f() {
          ret i32 zext (i1 icmp eq (i8* @a, i8* null) to i32)
        }"""
    assert "%1 = icmp eq ptr @a, null\n  %2 = zext i1 %1 to i32\n  ret i32 %2" in converted(source, 22)
    assert "ret i32 zext (i1 icmp" in converted(source, 16)


@pytest.mark.parametrize(
    "source, release, name",
    [
        ("define void @f() sanitize_realtime { ret void }", 19, "sanitize_realtime"),
        ("declare preserve_nonecc void @f()", 18, "preserve_nonecc"),
        ('declare void @f(target("spirv.Image"))', 15, "target"),
        ("define void @f(ptr %p) { call void %p() noipa\n ret void }", 22, "noipa"),
        ('define void @f(ptr %p) { call void %p() ["kcfi"(i32 1)]\n ret void }', 15, "kcfi"),
        ("define i8 @f(i8 %x) { %y = call i8 @llvm.get.fpenv.i8()\n ret i8 %y }", 16, "llvm.get.fpenv"),
        (X86 + "%w = type { i8, i128 }\ndefine %w @f(ptr %p) { %x = load %w, ptr %p\n ret %w %x }", 17, "%w"),
        (
            "%t = type { i8 }\ndeclare %t @llvm.own()\ndefine void @f() { call %t @llvm.own()\n ret void }",
            16,
            "llvm.own",
        ),
        ("@i = ifunc void (), ptr addrspace(1) @r\ndefine ptr @r() addrspace(1) { ret ptr null }", 14, "@i"),
        ("@a = extern_weak global i8\n@g = global i1 icmp eq (i8* @a, i8* null)", 19, "@g"),
    ],
)
def test_what_has_no_equivalent_is_refused_by_name(source, release, name):
    with pytest.raises(pyir.Refusal, match=f"LLVM {release}.*{name}"):
        converted(source, release)


PROGRAM = r"""
int printf(const char *, ...), vprintf(const char *, __builtin_va_list);
void *malloc(unsigned long);
struct node { struct node *next; union { long n; double d; } u; };
struct big { int a[9]; };
static int calls;
static void *_Atomic last;
__attribute__((constructor)) static void start(void) { calls = 3; }
static void say(const char *f, ...) {
  __builtin_va_list a; __builtin_va_start(a, f); vprintf(f, a); __builtin_va_end(a);
}
__attribute__((noinline)) struct big twice(struct big b) { for (int i = 0; i < 9; i++) b.a[i] *= 2; return b; }
__attribute__((noinline)) int order(int a, int b) { return a < b ? -1 : a > b; }
int main(int argc, char **argv) {
  struct node *head = 0;
  int sizes[argc + 4];
  for (int i = 0; i < argc + 4; i++) {
    struct node *n = malloc(sizeof *n);
    n->next = head, n->u.d = 1.0 / (i - 1), head = n, sizes[i] = calls++;
    __c11_atomic_exchange(&last, n, 5);
  }
  for (; head; head = head->next)
    say("%d %d %d %d\n", __builtin_isinf(head->u.d), __builtin_isnormal(head->u.d), order(head->u.n, 0), head == last);
  say("%d %d\n", twice((struct big){{argc, 2}}).a[1], sizes[2]);
}
"""


@pytest.mark.parametrize("level", programs.LEVELS)
@pytest.mark.parametrize("source, target", [(22, 14), (14, 22)])
def test_programs_print_the_same(llvm, source, target, level):
    llvm(f"lli-{target}", "--version")
    bitcode = programs.compile_c(PROGRAM, source, level)
    module = programs.check(bitcode, programs.run(bitcode, source), lambda each: pyir.convert(each, target), target)
    assert ("#dbg_" in str(module), "@llvm.dbg." in str(module)) == (target == 22, target == 14)


CPP = """
#include <map>
#include <stdexcept>
#include <string>
struct Shape { virtual ~Shape() {} virtual int sides() const = 0; };
struct Square : Shape { static constexpr int count = 4; int sides() const override { return count; } };
thread_local std::map<std::string, Shape *> known = {{"square", new Square}};
int sides(const char *name) {
  using std::string;
  try { return known.at(name)->sides(); } catch (std::out_of_range &) { return 0; }
}
"""


@pytest.fixture(scope="module")
def cpp(llvm):
    return pyir.loads(llvm("clang++-22", "-O2", "-g", "-xc++", "-", "-c", "-emit-llvm", "-o", "-", input=CPP))


@pytest.mark.parametrize("release", [14, 15, 16, 19])
def test_each_release_accepts_converted_cpp(llvm, cpp, release):
    module = pyir.convert(cpp, release)
    for data in (pyir.dumps(module), pyir.dumps(module, format="bitcode")):
        done = llvm(f"opt-{release}", "-passes=verify", "-disable-output", input=data, check=False)
        assert (done.returncode, done.stderr) == (0, b"")


NUMBERS = ["0.0", "-0.0", "0x1", "0x8000000000000001", "1.5", "-1.5", "0x7FF0000000000000", "0xFFF0000000000000"]
NUMBERS += ["0x7FF0000000000001", "0xFFF8000000000000"]


def test_expanded_intrinsics_compute_the_same(llvm):
    calls = [f"zext i1 @llvm.is.fpclass.f64(double {x}, i32 {1 << bit})" for x in NUMBERS for bit in range(10)]
    calls += [f"sext i8 @llvm.{sign}cmp.i8.i32(i32 {x}, i32 1)" for sign in "su" for x in (-1, 0, 1, 2)]
    calls += ["fptosi double @llvm.ldexp.f64.i32(double 3.0, i32 4)", "fptosi float @llvm.cosh.f32(float 5.0)"]
    body = ""
    for n, call in enumerate(calls):
        cast, type, rest = call.split(" ", 2)
        body += f"%a{n} = call {type} {rest}\n%b{n} = {cast} {type} %a{n} to i32\n"
        body += f"call i32 (ptr, ...) @printf(ptr @format, i32 %b{n})\n"
    source = f'{X86}@format = constant [4 x i8] c"%d \\00"\ndeclare i32 @printf(ptr, ...)\n'
    source += f"define i32 @main() {{\n{body}ret i32 0\n}}"
    assert llvm("lli-14", input=converted(source, 14)) == llvm("lli-22", input=source)


def test_the_command_spares_a_copy_but_gives_the_same_and_still_tells_old_faults_from_new(cli):
    sound = "define ptr @f(ptr %p) {\n  %q = getelementptr nuw i32, ptr %p, i64 1\n  ret ptr %q\n}\n"
    faulty = "define i32 @g() {\n  %a = add i32 %b, 1\n  %b = add i32 %a, 1\n  ret i32 %b\n}\n"
    for text in (sound, sound + faulty):
        expected = pyir.dumps(pyir.convert(pyir.loads(text, name="<stdin>"), 7))
        assert cli("convert", "-", "--llvm", "7", input=text.encode()).stdout.decode() == expected
