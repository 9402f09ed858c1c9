"""The linker's view of bitcode, beside llvm-nm's."""

import pytest

from pyir.bitcode import patch

TARGETS = {
    "x86_64-unknown-linux-gnu": "e-m:e-i64:64",
    "arm64-apple-macosx11.0.0": "e-m:o-i64:64",
    "i686-pc-windows-msvc": "e-m:x-p:32:32-i64:64",
    "x86_64-pc-windows-msvc": "e-m:w-i64:64",
    "wasm32-unknown-unknown": "e-m:e-p:32:32",
}
KINDS = r"""
@data = global [2 x i32] zeroinitializer
@constant = constant i32 1
@local = internal constant i32 1
@private = private global i32 1
@0 = global i32 1
@common = common global i32 0
@weak = weak global i32 0
@maybe = extern_weak global i32
@imported = external dllimport global i32
@elsewhere = available_externally global i32 1
@"\01raw" = global i32 1
@"?microsoft" = global i32 1
@note = global i32 1, section "llvm.metadata"
@llvm.used = appending global [1 x ptr] [ptr @local], section "llvm.metadata"
@to_function = alias void (), ptr @function
@to_alias = internal alias void (), ptr @to_function
@to_constant = alias i32, ptr @constant
@chosen = ifunc void (), ptr @resolver
declare void @llvm.trap()
declare void @declared()
define void @function() { ret void }
define void @1() { ret void }
define linkonce_odr void @inline() { ret void }
define internal ptr @resolver() { ret ptr null }
"""
NEEDS_TYPES = """
@data = global [2 x i32] zeroinitializer
@inside = alias i32, getelementptr (i32, ptr @data, i32 1)
@into_code = alias i8, getelementptr (i8, ptr @standard, i32 1)
define x86_stdcallcc void @standard(i8 %a, i64 %b, ptr byval([5 x i8]) %c) { ret void }
declare x86_stdcallcc void @returning(ptr sret(i32), i32)
declare x86_stdcallcc void @variadic(i32, ...)
declare x86_fastcallcc void @fast(i32)
declare x86_vectorcallcc void @vector(double)
"""
ASSEMBLY = {
    "x86_64-unknown-linux-gnu": """
        .text; .globl entry, promised  # commented: out
        .type entry, @function
        entry: local: call callee@PLT
          movq $immediate, %rax; lock incl counter(%rip)
        1: jmp 1b
        .Ltemporary: .quad pointed + 8
        .weak fallback, optional
        fallback: .ascii "not: a; label"
        .set other, entry
        assigned = local
        .comm block, 8, 8
        .symver in_ir, in_ir@VERSION
        .intel_syntax noprefix
        mov rax, qword ptr [rip + intel]
    """,
    "aarch64-unknown-linux-gnu": """
        .global entry // commented: out
        entry: adrp x0, table
          add x0, x0, :lo12:table
          mov x1, #1
          bl callee
          b.ne entry
    """,
}


def listings(llvm, triple, body):
    header = f'target datalayout = "{TARGETS.get(triple, "e-m:e")}"\ntarget triple = "{triple}"\n'
    data = llvm("llvm-as-22", input=header + body)
    ours = [
        f"{('-' if symbol.defined else ' ') * (symbol.address_bits // 4)} {symbol.letter} {symbol.name}"
        for symbol in patch.linker_symbols(data)
    ]
    return ours, llvm("llvm-nm-22", "--no-sort", "-", input=data).decode().splitlines()


@pytest.mark.parametrize("triple", TARGETS)
@pytest.mark.parametrize("body", [KINDS, NEEDS_TYPES], ids=["kinds", "types"])
def test_letters_and_mangling(triple, body, llvm):
    ours, expected = listings(llvm, triple, body)
    assert expected and ours == expected


@pytest.mark.parametrize("triple", ASSEMBLY)
def test_module_assembly(triple, llvm):
    lines = "".join('module asm "{}"\n'.format(line.replace('"', r"\22")) for line in ASSEMBLY[triple].splitlines())
    ours, expected = listings(llvm, triple, lines + "define void @in_ir() { ret void }")
    assert len(expected) > 3 and sorted(ours) == sorted(expected)


@pytest.mark.parametrize("flags", [[], ["--defined-only"], ["--undefined-only"], ["--extern-only"], ["-p", "-g"]])
def test_the_command_on_an_archive_and_a_file(flags, llvm, cli, tmp_path):
    source = (
        "template <class T> T twice(T x) { return x + x; } int g(); static int s; int f() { return twice(g() + s++); }"
    )
    for name, options in (
        ("full.o", ["-flto"]),
        ("thin.o", ["-flto=thin"]),
        ("native.o", []),
        ("both.o", ["-fembed-bitcode"]),
    ):
        llvm("clang++-22", "-c", *options, "-xc++", "-", "-o", tmp_path / name, input=source)
    llvm("llvm-ar-22", "rcs", "lib.a", "full.o", "thin.o", "native.o", "both.o", cwd=tmp_path)
    assert cli("nm", *flags, "lib.a", "full.o").stdout == llvm("llvm-nm-22", *flags, "lib.a", "full.o", cwd=tmp_path)
