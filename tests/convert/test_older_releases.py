"""Conversion to and from the releases before 14, each result judged by that release's own tools."""

import platform
import subprocess

import programs
import pytest

import pyir

X86_64 = 'target triple = "x86_64-pc-linux-gnu"\n'
NVPTX = 'target triple = "nvptx64-nvidia-cuda"\n'
AMDGPU = 'target triple = "amdgcn-amd-amdhsa"\n'
ARM = 'target triple = "armv7-none-linux-gnueabi"\n'
WASM = 'target triple = "wasm32-unknown-unknown"\n'
THREADS = '"target-features"="+atomics,+bulk-memory"'
AARCH64 = 'target triple = "aarch64-unknown-linux-gnu"\n'


def loaded(text, release):
    module = pyir.loads(text)
    module.dialect, module.is_dialect_guessed = release, False
    return module


def function(body, parameters="", attributes="", result="void"):
    ending = "ret void" if result == "void" else f"ret {result} %r"
    return f"define {result} @f({parameters}) {attributes} {{\n{body}\n{ending}\n}}\n"


def flags(*nodes):
    listed = "".join(f"!{number} = !{{{node}}}\n" for number, node in enumerate(nodes))
    return f"{listed}!llvm.module.flags = !{{{', '.join(f'!{number}' for number in range(len(nodes)))}}}\n"


SPLAT = "define <vscale x 2 x i8> @f() {\nret <vscale x 2 x i8> splat (i8 1)\n}"
LOOP = "br label %a\na:\nbr i1 %c, label %a, label %b{}\nb:"
# By name: the source for LLVM 22, the target release, what must be in the result, and what must not.
DOWN = {
    "fneg": (function("fneg nsz <2 x float> %x", "<2 x float> %x"), 7, "fsub nsz <2 x float> <float -0.0", "fneg"),
    "fneg of half": (function("fneg half %x", "half %x"), 7, "xor i16", "fsub"),
    "freeze": (function("freeze i32 %x", "i32 %x"), 7, "load volatile i32", "freeze"),
    "freeze of bits": (function("freeze {i32, i1} %x", "{i32, i1} %x"), 7, "load volatile i8", "volatile i1"),
    "freeze of poison": (function("%r = freeze i8 poison", result="i8"), 7, "ret i8 0", "alloca"),
    "needless freeze": (function("%a = add i8 %x, 1\nfreeze i8 %a", "i8 noundef %x"), 7, "add i8", "alloca"),
    "freeze of overflow": (function("%a = add nsw i8 %x, 1\nfreeze i8 %a", "i8 noundef %x"), 7, "volatile", "freeze"),
    "flags on select": (function("select nnan i1 %c, float 1.0, float 2.0", "i1 %c"), 7, "select i1", "nnan"),
    "atomic addition": (function("atomicrmw fadd ptr %p, float 1.0 seq_cst", "ptr %p"), 7, "cmpxchg i32*", "atomicrmw"),
    "atomic exchange": (function("atomicrmw xchg ptr %p, float 1.0 seq_cst", "ptr %p"), 7, "xchg i32*", "cmpxchg"),
    "strong failure": (
        function("cmpxchg ptr %p, i8 0, i8 1 monotonic acquire", "ptr %p"),
        11,
        "acquire acquire",
        "mono",
    ),
    "frame pointer": (
        function("", "", '"frame-pointer"="all"'),
        7,
        '"no-frame-pointer-elim"="true"',
        '"frame-pointer"',
    ),
    "valid null": (function("", "", "null_pointer_is_valid"), 7, '"null-pointer-is-valid"="true"', "null_pointer"),
    "flushing": (
        NVPTX + function("", "", '"denormal-fp-math-f32"="preserve-sign,preserve-sign"'),
        7,
        '"nvptx-f32ftz"="true"',
        "denormal",
    ),
    "poisoning promise": ("declare void @f(ptr nonnull, ptr noundef align 8)", 11, "align 8", "nonnull"),
    "endless call": (
        "declare void @f() memory(none)\ndeclare void @g() memory(read) willreturn",
        11,
        "readonly",
        "readnone",
    ),
    "endless loop": (function(LOOP.format(""), "i1 %c"), 11, "store volatile", "mustprogress"),
    "loop that ends": (function(LOOP.format(""), "i1 %c", "mustprogress"), 11, "br i1", "volatile"),
    "tail call that copies": (
        function("%s = alloca i64\ntail call void @g(ptr byval(i64) %s)") + "declare void @g(ptr byval(i64))",
        7,
        "call void @g",
        "tail",
    ),
    "assumption": (function('call void @llvm.assume(i1 true) ["nonnull"(ptr %p)]', "ptr %p"), 7, "assume", "nonnull"),
    "dwarf version": (flags('i32 7, !"Dwarf Version", i32 4'), 7, 'i32 2, !"Dwarf Version"', "i32 7"),
    "swift's versions": (
        flags('i32 1, !"Objective-C Garbage Collection", i8 0', 'i32 1, !"Swift ABI Version", i32 7'),
        7,
        "i32 1792",
        "Swift",
    ),
    "private comdat": ("$v = comdat any\n@v = private global i8 0, comdat", 7, "internal global", "private"),
    "scope": (AMDGPU + function('fence syncscope("agent-one-as") seq_cst'), 7, 'syncscope("agent")', "one-as"),
    "odd vectors that stay": (ARM + function("", "<3 x float> %a, <3 x float> %b"), 5, "<3 x float> %b", "byval"),
    "no enforcement": (AARCH64 + function("", "", '"branch-target-enforcement"="false"'), 11, "@f", "enforcement"),
    "flags on a variadic call": (
        function("call nnan float (...) @g()") + "declare float @g(...)",
        7,
        "call float (...)",
        "nnan",
    ),
    "thread-local model": (
        WASM + "@v = thread_local global i32 0\n" + function("load volatile i32, ptr @v", "", THREADS),
        11,
        "thread_local(localexec)",
        "thread_local global",
    ),
}


@pytest.mark.parametrize("name", DOWN)
def test_going_down(name, llvm):
    source, release, wanted, unwanted = DOWN[name]
    converted = pyir.convert(loaded(source, 22), release)
    assert wanted in str(converted) and unwanted not in str(converted)
    llvm(f"llc-{release}", input=pyir.dumps(converted, format="bitcode"))


@pytest.mark.parametrize(
    "source, release, named",
    [
        (function("atomicrmw add ptr %p, i32 1 seq_cst, align 2", "ptr %p"), 11, "aligned to less"),
        (function('callbr void asm "", ""() to label %a []\na:'), 7, "callbr"),
        ("declare bfloat @f()", 10, "bfloat"),
        ("declare <vscale x 1 x i8> @f()", 7, "scalable"),
        (function("", "", "null_pointer_is_valid"), 6, "null_pointer_is_valid"),
        (function("", "", "speculative_load_hardening"), 7, "speculative_load_hardening"),
        (function("", "", '"patchable-function-entry"="2"'), 7, "patchable-function-entry"),
        (function('call void @f() ["gc-live"()]'), 7, "gc-live"),
        ("declare amdgpu_kernel void @f(ptr addrspace(4) byref(i32))", 11, "byref"),
        (AARCH64 + "declare void @f([2 x double] alignstack(16))", 11, "alignstack"),
        (flags('i32 1, !"stack-protector-guard", !"global"'), 11, "stack-protector-guard"),
        (X86_64 + "@v = global ptr addrspace(270) null\n" + function("load ptr addrspace(270), ptr @v"), 7, "270"),
        ('target datalayout = "ni:4"\n' + function("inttoptr i64 1 to ptr addrspace(4)"), 11, "non-integral"),
        ('target datalayout = "p:52:64"', 11, "whole bytes"),
        ("declare extern_weak dllimport void @f()", 11, "dllimport"),
        (ARM + function("", "<3 x float> %a, float %b, <3 x float> %c"), 6, "odd size"),
        (AMDGPU + function("", "ptr %p"), 6, "address spaces"),
        (X86_64 + function("alloca [9000 x i8]", "", '"probe-stack"="inline-asm"'), 7, "probe-stack"),
        (WASM + "@v = thread_local global i8 0", 7, "thread-local"),
        (NVPTX + function("call i64 @llvm.sdiv.fix.i64(i64 %x, i64 %x, i32 3)", "i64 %x"), 7, "'sdiv' of i128"),
        (AMDGPU + function("udiv i128 %x, %x", "i128 %x"), 11, "'udiv' of i128"),
        (SPLAT, 9, "shufflevector"),
    ],
)
def test_what_the_release_cannot_do_is_refused_by_name(source, release, named):
    with pytest.raises(pyir.Refusal, match=named):
        pyir.convert(loaded(source, 22), release)


@pytest.mark.parametrize(
    "source, wanted",
    [
        ('declare void @f(i8*) "no-frame-pointer-elim-non-leaf"', '"frame-pointer"="non-leaf"'),
        ('declare void @f(i8*) "null-pointer-is-valid"="true"', "null_pointer_is_valid"),
        (NVPTX + function("", "i8* %p", '"nvptx-f32ftz"="true"'), '"denormal-fp-math-f32"="preserve-sign,'),
        ("declare x86_intrcc void @f(i64*)", "byval(i64)"),
        (flags('i32 4, !"Objective-C Garbage Collection", i32 1792'), '"Swift ABI Version", i32 7'),
    ],
)
def test_going_up(source, wanted):
    assert wanted in str(pyir.convert(loaded(source, 7), 22))


def test_a_module_in_its_own_dialect_loses_only_what_a_script_added():
    module = loaded(X86_64 + function(LOOP.format(""), "half %h, float %x, i1 %c", "readnone"), 7)
    before = str(module)
    assert str(pyir.convert(module, 7)) == before
    f = module.functions["f"]
    pyir.Builder(before=f.entry.first).fneg(f.args[1])
    assert "fsub float -0.0" in str(pyir.convert(module, 7))


@pytest.mark.parametrize(
    "source, release, unwanted",
    [
        ("@i = dso_local ifunc void (), ptr @r\ndefine ptr @r() {\nret ptr null\n}", 6, "dso_local"),
        (SPLAT, 10, "shufflevector ("),
        (flags('i32 1, !"clang.arc.retainAutoreleasedReturnValueMarker", !"nop"'), 7, "llvm.module.flags"),
    ],
)
def test_what_the_releases_reader_would_reject_is_gone(llvm, source, release, unwanted):
    converted = pyir.convert(loaded(source, 22), release)
    assert unwanted not in str(converted)
    llvm(f"llvm-as-{release}", input=llvm(f"llvm-dis-{release}", input=pyir.dumps(converted, format="bitcode")))


def test_text_without_pointers_that_names_no_release_keeps_its_meaning_too():
    text = function(LOOP.format(""), "i1 %c", "readnone") + "declare i8 @llvm.smax.i8(i8, i8)"
    converted = str(pyir.convert(pyir.loads(text), 7))
    assert "readnone" in converted and "volatile" not in converted


@pytest.mark.parametrize(
    "source, named",
    [
        (function("", "i8* %p", "speculative_load_hardening"), "speculative_load_hardening"),
        (function("", "", '"patchable-function-entry"="2"'), "patchable-function-entry"),
        (flags('i32 1, !"stack-protector-guard", !"global"'), "stack-protector-guard"),
        (WASM + "@v = thread_local global i8 0", "thread-local"),
    ],
)
def test_text_of_no_known_release_is_not_spared_a_refusal(source, named):
    with pytest.raises(pyir.Refusal, match=named):
        pyir.convert(pyir.loads(source), 7)


@pytest.mark.parametrize("ident", ["", '!llvm.ident = !{!0}\n!0 = !{!"clang version 3.8"}\n'])
def test_text_of_no_known_release_keeps_its_meaning_in_one_that_could_have_written_it(ident):
    module = pyir.loads(X86_64 + ident + function(LOOP.format(""), "half %h, i8* %p, i1 %c", "readnone"))
    text = str(pyir.convert(module, 7))
    assert "half %h" in text and "readnone" in text and "volatile" not in text


@pytest.mark.parametrize("release", [7, 11])
@pytest.mark.parametrize(
    "triple",
    """x86_64-linux-gnu i686-linux-gnu i686-pc-windows-msvc arm64-apple-ios armv7-linux-gnueabihf powerpc64le-linux-gnu
    wasm32 nvptx64-nvidia-cuda amdgcn-amd-amdhsa bpfel""".split(),
)
def test_the_data_layout_becomes_the_code_generators(llvm, triple, release):
    def layout(release):
        options = ("-O0", f"-mtriple={triple}", "-stop-after=unreachableblockelim")
        return llvm(f"llc-{release}", *options).decode().split('datalayout = "')[1].split('"')[0]

    for source, target in ((22, release), (release, 22)):
        module = loaded(f'target datalayout = "{layout(source)}"\ntarget triple = "{triple}"', source)
        assert pyir.convert(module, target).data_layout.text == layout(target)


@pytest.fixture
def on_x86_64(require):
    require(platform.machine() == "x86_64", "an x86-64 processor")


@pytest.mark.parametrize("source, release", [(22, 7), (22, 11), (7, 22), (11, 22)])
def test_arguments_stay_where_the_source_release_puts_them(llvm, on_x86_64, tmp_path, source, release):
    """The converted function gives each argument back, to a caller that the source release compiled."""
    values = {
        "half": ("0xH3E01", "i16"),
        "<2 x i32>": ("<i32 1, i32 2>", "i64"),
        "<4 x i8>": ("<i8 1, i8 2, i8 3, i8 4>", "i32"),
    }
    if release < source:  # LLVM 7 never ends compiling this caller.
        values["fp128"] = ("0xL00000000000000014000000000000000", "i128")
    cpu = '"target-features"="+f16c"'
    callee, caller, checks = X86_64, X86_64, "%ok0 = add i1 1, 0\n"
    for n, (type, (value, bits)) in enumerate(values.items()):
        callee += f"""define {bits} @in{n}({type} %x) {cpu * (source < release)} {{\n%r = bitcast {type} %x to {bits}
            ret {bits} %r\n}}
            define {type} @out{n}() {cpu * (source < release)} {{\nret {type} {value}\n}}\n"""
        caller += f"declare {bits} @in{n}({type})\ndeclare {type} @out{n}()\n"
        checks += f"""%w{n} = bitcast {type} {value} to {bits}\n%a{n} = call {bits} @in{n}({type} {value})
            %r{n} = call {type} @out{n}()\n%b{n} = bitcast {type} %r{n} to {bits}
            %x{n} = icmp eq {bits} %a{n}, %w{n}\n%y{n} = icmp eq {bits} %b{n}, %w{n}
            %z{n} = and i1 %x{n}, %y{n}\n%ok{n + 1} = and i1 %ok{n}, %z{n}\n"""
    caller += f"define i32 @main() {cpu} {{\n{checks}%r = select i1 %ok{len(values)}, i32 0, i32 1\nret i32 %r\n}}"
    module = loaded(callee, source) if source > 14 else pyir.loads(llvm(f"llvm-as-{source}", input=callee))
    converted = pyir.dumps(pyir.convert(module, release), format="bitcode")
    for name, compiler, code in (("callee.o", release, converted), ("caller.o", source, caller)):
        options = ("-relocation-model=pic", "-filetype=obj", "-o", tmp_path / name)
        llvm(f"llc-{compiler}", *options, input=code)
    llvm("clang-22", "callee.o", "caller.o", "-o", "main", cwd=tmp_path)
    assert subprocess.run([tmp_path / "main"], timeout=60).returncode == 0


PROGRAM = r"""
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
struct record { char tag; long values[4]; double weight; };
__attribute__((noinline)) static long total(struct record r) { return r.tag + r.values[1] * 3 + (long)r.weight; }
__attribute__((noinline)) static double negated(double x) { return -x; }
static _Atomic float sum;
int main(int count, char **words) {
  struct record all[5];
  memset(all, 0, sizeof all);
  for (int i = 0; i < 5; i++) all[i] = (struct record){i, {0, i * count + 7}, i * 2.5};
  memmove(all + 1, all, 2 * sizeof *all);
  unsigned long hash = 0;
  for (int i = 0; i < 5; i++) hash = (hash << 7 | hash >> 57) + total(all[i]) / (count + i) + hash % (count + i);
  __c11_atomic_fetch_add(&sum, 1.5f * count, memory_order_seq_cst);
  printf("%lu %g %g %g\n", hash, negated(count - 1), negated(__builtin_nan("") * count), sum);
}
"""


@pytest.mark.parametrize("release", [7, 11])
@pytest.mark.parametrize("level", programs.LEVELS)
def test_a_program_behaves_the_same(llvm, on_x86_64, level, release):
    for tool in ("clang-22", "lli-22", f"llc-{release}"):
        llvm(tool, "--version")
    bitcode = programs.compile_c(PROGRAM, 22, level)
    programs.check_converted(bitcode, programs.run(bitcode, 22), release, optimise=True)


@pytest.mark.parametrize("release", [7, 11])
def test_the_linker_reads_the_summary(llvm, tmp_path, release):
    source = "int shared = 2; static int twice(int x) { return x * shared; } int main() { return twice(3); }"
    module = pyir.loads(programs.compile_c(source, 22, "O0", "-flto=thin"))
    pyir.save(pyir.convert(module, release), tmp_path / "a.bc")
    llvm(f"llvm-lto2-{release}", "run", "a.bc", "-o", "out", "-r=a.bc,main,px", "-r=a.bc,shared,p", cwd=tmp_path)
    assert b" T main" in llvm("llvm-nm-22", tmp_path / "out.1")


def test_an_intrinsic_that_is_called_wrongly_is_refused():
    text = "declare i32 @llvm.umax.i32(i32, i32)\ndefine void @f() {\ncall i32 @llvm.umax.i32(i32 0)\nret void\n}"
    with pytest.raises(pyir.Refusal, match="the module is invalid: an intrinsic must be called with its own type"):
        pyir.convert(loaded(text, 22), 7)
