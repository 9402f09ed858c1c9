"""Files from LLVM 5 to 13 keep their dialect, and what they said."""

import pickle

import pytest

import pyir

RELEASES = [5, 7, 10, 11, 13]
PROGRAM = """
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
%pair = type { i32, %pair* }
@count = global i32 0
define float @f(%pair*, i32* %p, float %x) "no-frame-pointer-elim"="true" {
  %2 = atomicrmw add i32* %p, i32 1 syncscope("singlethread") seq_cst
  %3 = cmpxchg weak i32* @count, i32 %2, i32 1 acq_rel acquire
  call void asm sideeffect "incl $0", "=*m"(i32* %p)
  br label %4
  %5 = fadd fast float %x, 1.0
  %6 = fmul nnan contract float %5, %5
  ret float %6
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"wchar_size", i32 4}
"""
GET = "define i32 @get(i32* %p) {\n%v = load i32, i32* %p\nret i32 %v\n}\n"


def named(text, compiler):
    return f'{text}\n!llvm.ident = !{{!9}}\n!9 = !{{!"{compiler}"}}'


def printed(llvm, release, data):
    bitcode = data if data[:2] == b"BC" else llvm(f"llvm-as-{release}", input=data)
    return llvm(f"llvm-dis-{release}", input=bitcode).partition(b"target datalayout")[2]


@pytest.mark.parametrize("lazy", [False, True])
@pytest.mark.parametrize("release", RELEASES)
def test_bitcode_is_saved_for_its_own_release(llvm, release, lazy):
    bitcode = llvm(f"llvm-as-{release}", input=PROGRAM)
    module = pyir.loads(bitcode, lazy=lazy)
    assert (module.dialect, module.typed_pointers) == (release, True)
    assert pyir.verify(module) == []
    for output in (pyir.dumps(module, format="bitcode"), pyir.dumps(module).encode()):
        assert printed(llvm, release, output) == printed(llvm, release, bitcode)


def test_an_intrinsic_keeps_its_old_signature(llvm):
    name = "llvm.memset.p0i8.i32"
    module = pyir.loads(llvm("llvm-as-5", input=f"declare void @{name}(i8*, i8, i32, i32, i1)"))
    assert len(module.functions[name].args) == 5


@pytest.mark.parametrize("release", RELEASES)
def test_a_summary_is_one_that_the_release_links(llvm, release, tmp_path):
    head = 'source_filename = "a.c"\n' + PROGRAM.partition("%pair")[0]
    user = head + "@v = global i32 1\n@w = global i32* @v\ndeclare i32 @get(i32*)\n"
    user += "define i32 @main() {\n%r = call i32 @get(i32* @v)\nret i32 %r\n}"
    for name, text in (("a.bc", user), ("b.bc", head + GET)):
        module = pyir.loads(llvm(f"llvm-as-{release}", input=text))
        module.lto_summary = "thin"
        pyir.save(module, tmp_path / name)
    llvm(f"llvm-lto-{release}", "-thinlto-action=thinlink", "-o", "index.bc", "a.bc", "b.bc", cwd=tmp_path)
    options = ["-thinlto-action=import", "-thinlto-index=index.bc", "-exported-symbol=main"]
    llvm(f"llvm-lto-{release}", *options, "a.bc", "-o", "out.bc", cwd=tmp_path)
    assert pyir.load(tmp_path / "out.bc").functions["get"].linkage == "available_externally"


@pytest.mark.parametrize(
    "text, compiler, dialect",
    [
        (GET, "clang version 7.0.1", 7),
        ("declare void @f()", "clang version 9.0.0", 9),
        ("declare void @f(i8* sret)", "clang version 11.0.0", 11),
        (GET, "rustc version 1.47.0", 11),
        (GET, "clang version 3.8.0", 14),
        (GET, "Apple clang version 12.0.0", 14),
        (GET, "another compiler", 14),
        ("declare void @f(i8* sret(i8))", "clang version 11.0.0", 14),
        ("declare void @f(i8* noundef)", "clang version 7.0.1", 14),
        ("declare void @llvm.memset.p0i8.i32(i8*, i8, i32, i1)", "clang version 5.0.0", 14),
    ],
)
def test_text_has_the_dialect_that_it_names_if_it_fits(text, compiler, dialect):
    module = pyir.loads(named(text, compiler))
    assert (module.dialect, module.typed_pointers) == (dialect, True)


def test_a_pickle_keeps_an_old_dialect():
    module = pyir.loads(named("declare void @f(i8* sret)", "clang version 7.0.1"))
    copy = pickle.loads(pickle.dumps(module))
    assert (copy.dialect, str(copy)) == (7, str(module))


def test_opaque_pointers_beside_typed_ones_make_all_opaque(llvm):
    module = pyir.loads(llvm("llvm-as-13", input="declare void @f(i8*)\ndeclare void @g(ptr)"))
    assert (module.dialect, module.typed_pointers) == (14, False)
    assert pyir.verify(module) == []


def test_opaque_pointers_are_refused_for_an_old_release():
    module = pyir.loads("declare void @f(ptr)")
    module.dialect = 11
    for format in ("text", "bitcode"):
        with pytest.raises(pyir.Refusal, match="opaque pointer"):
            pyir.dumps(module, format=format)
