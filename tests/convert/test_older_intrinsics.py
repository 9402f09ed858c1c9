"""Intrinsics, processors and kernels in LLVM 5 to 13."""

import itertools
import platform
import re
import subprocess

import pytest
from test_abi import X86_64, assembly, converted

import pyir

NVPTX = "nvptx64-nvidia-cuda"
FLOATS = [
    0.0,
    -0.0,
    0.5,
    -0.5,
    1.5,
    2.5,
    -2.5,
    3.5,
    0.75,
    127.5,
    -128.5,
    256.0,
    2.0**31,
    -(2.0**31),
    2.0**23 + 1,
    2.0**70,
]
SPECIAL_FLOATS = ["0x7FF0000000000000", "0xFFF0000000000000", "0x7FF8000000000000"]
BINARY = "smax smin umax umin sadd.sat ssub.sat uadd.sat usub.sat".split()
REDUCTIONS = "add mul and or xor smax smin umax umin".split()


def edges(type):
    if type in ("float", "double"):
        return [f"{each:.30e}" for each in FLOATS] + SPECIAL_FLOATS
    sign = 1 << int(type[1:]) - 1
    return [str(each) for each in (0, 1, -1, 2, -3, 7, int(type[1:]), sign - 1, -sign, -sign + 1, sign // 3)]


def suffix(type):
    lanes, _, element = type.strip("<>").rpartition(" x ")
    return f"v{lanes}" * bool(lanes) + {"float": "f32", "double": "f64"}.get(element, element)


def operations():
    """The name, the result and the arguments. One that has a `%` is computed from the value for its place."""
    for t in ("i8", "i33", "i64", "<4 x i16>", "<3 x i32>"):
        s, three = suffix(t), "splat (" + t.strip("<>").split()[-1] + " 3)" if "<" in t else "3"
        yield from ((f"{name}.{s}", t, [t, t]) for name in BINARY)
        yield f"abs.{s}", t, [t, "i1=false"]
        for name in ("fshl", "fshr"):
            yield f"{name}.{s}", t, [t, t, t]
            yield f"{name}.{s}", t, [t, t, f"{t}={three}"]
        yield from ((f"{sign}shl.sat.{s}", t, [t, f"{t}={three}"]) for sign in "su")
        for sign, end in itertools.product("su", ("", ".sat")) if t != "<3 x i32>" else ():  # LLVM 22 fails on it.
            yield f"{sign}mul.fix{end}.{s}", t, [t, t, "i32=3"]
            yield f"{sign}div.fix{end}.{s}", t, [t, f"{t}={three}", "i32=2"]
    for t in ("<4 x i16>", "<3 x i32>"):
        yield from ((f"vector.reduce.{name}.{suffix(t)}", t[5:-1], [t]) for name in REDUCTIONS)
        yield f"vector.reverse.{suffix(t)}", t, [t]
        yield f"vector.splice.right.{suffix(t)}", t, [t, t, "i32=1"]
        yield f"stepvector.{suffix(t)}", t, []
    yield "vector.insert.v4i16.v2i16", "<4 x i16>", ["<4 x i16>", "<2 x i16>", "i64=2"]
    yield "vector.extract.v2i16.v4i16", "<2 x i16>", ["<4 x i16>", "i64=2"]
    yield "get.active.lane.mask.v4i1.i32", "<4 x i1>", ["i32", "i32"]
    for t in ("float", "double", "<2 x double>"):
        yield from ((f"{name}.{suffix(t)}", t, [t, t]) for name in ("maximum", "minimum"))
        yield f"roundeven.{suffix(t)}", t, [t]
        for sign, bits in itertools.product("su", (8, 32, 64)):
            result = f"<2 x i{bits}>" if "<" in t else f"i{bits}"
            yield f"fpto{sign}i.sat.{suffix(result)}.{suffix(t)}", result, [t]
    yield from ((f"vector.reduce.{name}.v3f32", "float", ["float", "<3 x float>"]) for name in ("fadd", "fmul"))
    yield from ((f"vector.reduce.{name}.v2f32", "float", ["<2 x float>"]) for name in ("fmaximum", "fminimum"))


def program(rows):
    """For each row it prints a hash of the results for all pairs of edge values."""
    tables, functions, calls = {}, [], []
    for number, (name, result, params) in enumerate(rows):
        lines, args = [], []
        for place, param in enumerate(params):
            type, _, value = param.partition("=")
            lanes, _, element = type.strip("<>").rpartition(" x ")
            for lane in range(0 if value else int(lanes or 1)):
                size, at = len(tables.setdefault(element, edges(element))), f"{place}.{lane}"
                lines += [
                    f"%q{at} = udiv i32 %i, {(1, size, 3)[(place + lane) % 3]}",
                    f"%r{at} = urem i32 %q{at}, {size}",
                    f"%p{at} = getelementptr {element}, ptr @{element}, i32 %r{at}",
                    f"%e{at} = load {element}, ptr %p{at}",
                ]
                lines += [f"%v{at} = insertelement {type} {value or 'undef'}, {element} %e{at}, i32 {lane}"] * bool(
                    lanes
                )
                value = f"%v{at}" if lanes else f"%e{at}"
            args.append(f"{type} {value}")
        lines.append(f"%x = call {result} @llvm.{name}({', '.join(args)})")
        lanes, _, element = result.strip("<>").rpartition(" x ")
        hash = "%h"
        for lane in range(int(lanes or 1)):
            lines.append(
                f"%l{lane} = "
                + (f"extractelement {result} %x, i32 {lane}" if lanes else f"bitcast {result} %x to {result}")
            )
            value, integer = f"%l{lane}", {"float": "i32", "double": "i64"}.get(element, element)
            if integer != element:
                lines.append(f"%n{lane} = fcmp uno {element} {value}, 0.0")
                lines.append(f"%b{lane} = bitcast {element} {value} to {integer}")
                lines.append(f"%c{lane} = select i1 %n{lane}, {integer} 1, {integer} %b{lane}")
                value = f"%c{lane}"
            lines.append(f"%z{lane} = {'bitcast' if integer == 'i64' else 'zext'} {integer} {value} to i64")
            lines += [f"%m{lane} = urem i64 {hash}, 1000000007", f"%k{lane} = mul i64 %m{lane}, 31"]
            lines.append(f"%h{lane} = add i64 %k{lane}, %z{lane}")
            hash = f"%h{lane}"
        functions.append(f"""
            @name{number} = constant [{len(name) + 1} x i8] c"{name}\\00"
            define void @f{number}() {{
              br label %loop
            loop:
              %i = phi i32 [0, %0], [%next, %loop]
              %h = phi i64 [0, %0], [{hash}, %loop]
              {chr(10).join(lines)}
              %next = add i32 %i, 1
              %done = icmp eq i32 %next, 400
              br i1 %done, label %end, label %loop
            end:
              call i32 (ptr, ...) @printf(ptr @format, ptr @name{number}, i64 {hash})
              ret void
            }}""")
        calls.append(f"call void @f{number}()")
    data = [f"@{t} = global [{len(v)} x {t}] [{', '.join(f'{t} {e}' for e in v)}]" for t, v in tables.items()]
    head = ['@format = constant [8 x i8] c"%s %lx\\0A\\00"', "declare i32 @printf(ptr, ...)"]
    return "\n".join([*head, *data, *functions, "define i32 @main() {", *calls, "ret i32 0\n}"])


def output(llvm, folder, module):
    text = pyir.dumps(module, format="bitcode")
    llvm(f"llc-{module.dialect}", "-relocation-model=pic", "-filetype=obj", "-o", folder / "a.o", input=text)
    llvm("clang-22", folder / "a.o", "-lm", "-o", folder / "a")
    return subprocess.run([folder / "a"], capture_output=True, text=True, check=True).stdout.splitlines()


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it runs x86-64 code")
def test_what_is_written_out_computes_what_llvm_does(llvm, tmp_path):
    body = program(list(operations()))
    wanted = output(llvm, tmp_path, converted(X86_64, body, 22, 22))
    assert len(wanted) > 150
    for release in (7, 11):
        assert output(llvm, tmp_path, converted(X86_64, body, 22, release)) == wanted


def calls_of(module):
    return re.findall(r"call .*", str(module))


def in_function(line):
    return f"define void @f(ptr %p, ptr %q, <4 x float> %v, <4 x i32> %n) {{\n {line}\n ret void\n}}"


@pytest.mark.parametrize(
    "line, release, wanted",
    [
        ("call void @llvm.memcpy(ptr align 8 %p, ptr align 4 %q, i64 9, i1 true)", 5, "i64 9, i32 4, i1 true)"),
        ("call void @llvm.memset(ptr %p, i8 0, i64 9, i1 false)", 5, "i64 9, i32 1, i1 false)"),
        ("call i64 @llvm.objectsize(ptr %p, i1 true, i1 false, i1 true)", 7, "%p, i1 true, i1 false)"),
        ("call void @llvm.prefetch(ptr %p, i32 0, i32 1, i32 1)", 7, "@llvm.prefetch("),
        ("call ptr @llvm.frameaddress(i32 0)", 7, "@llvm.frameaddress("),
        ("call float @llvm.powi(float 2.0, i32 3)", 11, "@llvm.powi.f32("),
        ("call void @llvm.var.annotation(ptr %p, ptr %q, ptr %q, i32 3, ptr null)", 11, "i32 3)"),
        ("call ptr @llvm.objc.retain(ptr %p)", 7, "@objc_retain("),
        ("call void @llvm.ubsantrap(i8 3)", 11, "@llvm.trap("),
        ("call void @llvm.sideeffect()", 5, "asm sideeffect"),
        ("call i64 @llvm.lround(float 2.0)", 7, "@lroundf("),
        ('call void @llvm.assume(i1 true) ["align"(ptr %p, i64 8)]', 7, "(i1 true)\n"),
        ("call {<4 x i32>, <4 x i1>} @llvm.uadd.with.overflow(<4 x i32> %n, <4 x i32> %n)", 7, "overflow.i32("),
        ("call ptr @llvm.ptrmask(ptr %p, i64 -8)", 7, "and i64"),
    ],
)
def test_an_intrinsic_goes_down_and_up_again(llvm, line, release, wanted):
    old = converted(X86_64, in_function(line), 22, release)
    assert wanted in str(old) and assembly(llvm, old)
    new = pyir.convert(old, 22)
    printed = llvm("llvm-dis-22", input=pyir.dumps(new, format="bitcode")).decode()
    assert [each.split("(")[0] for each in calls_of(printed)] == [each.split("(")[0] for each in calls_of(new)]


def test_an_alignment_argument_becomes_attributes():
    old = converted(X86_64, in_function("call void @llvm.memmove(ptr align 4 %p, ptr align 4 %q, i64 9, i1 0)"), 22, 5)
    assert "(ptr align 4 %p, ptr align 4 %q, i64 9, i1 false)" in str(pyir.convert(old, 22))


@pytest.mark.parametrize("flags, start", [("", "1.000000e+00"), ("fast", "-0.000000e+00")])
def test_the_first_reductions_ignored_their_start_unless_ordered(flags, start):
    callee = "float @llvm.experimental.vector.reduce.fadd.f32.f32.v4f32"
    body = f"declare {callee}(float, <4 x float>)\n" + in_function(f"call {flags} {callee}(float 1.0, <4 x float> %v)")
    body = body.replace("ptr", "i8*")
    assert f"@llvm.vector.reduce.fadd.v4f32(float {start}," in str(converted(X86_64, body, 7, 22))
    assert f"fadd float {start}," in str(converted(X86_64, body, 7, 11))


def test_within_a_release_a_later_intrinsic_is_written_out_or_carried_along():
    declarations = "declare i8 @llvm.smax.i8(i8, i8)\ndeclare i8 @llvm.vscale.i8()\n"
    body = "define i8 @f(i8 %a) {\n %b = call i8 @llvm.vscale.i8()\n"
    body += " %c = call i8 @llvm.smax.i8(i8 %a, i8 %b)\n ret i8 %c\n}"
    assert calls_of(converted(X86_64, declarations + body, 7, 7)) == ["call i8 @llvm.vscale.i8()"]


@pytest.mark.parametrize("release", [11, 22])
def test_a_reduction_has_no_experimental_name_of_another_release(llvm, release):
    callee = "float @llvm.experimental.vector.reduce.fmax.f32.v4f32"
    body = f"declare {callee}(<4 x float>)\n" + in_function(f"call {callee}(<4 x float> %v)").replace("ptr", "i8*")
    module = converted(X86_64, body, 7, release)
    assert "experimental" not in str(module) and assembly(llvm, module)


def test_scopes_go_with_their_declaration():
    body = in_function("call void @llvm.experimental.noalias.scope.decl(metadata !0)\nload i8, ptr %p, !noalias !0")
    assert "noalias" not in str(converted(X86_64, body + "\n!0 = !{!1}\n!1 = !{!1, !2}\n!2 = !{!2}", 22, 11))


@pytest.mark.parametrize(
    "line", ["call i64 @llvm.vscale()", "call ptr @llvm.sponentry()", "call float @llvm.arithmetic.fence(float 1.0)"]
)
def test_what_has_no_equivalent_is_refused_by_name(line):
    with pytest.raises(pyir.Refusal, match=re.search(r"llvm[\w.]*", line)[0]):
        converted(X86_64, in_function(line), 22, 7)


@pytest.mark.parametrize("release", [7, 11])
def test_a_newer_processor_keeps_its_registers(llvm, release):
    attributes = '"target-cpu"="x86-64-v3" "tune-cpu"="znver3" "target-features"="+cx8,+crc32"'
    body = f"define <8 x float> @f(<8 x float> %a, <8 x float> %b) {attributes} {{\n ret <8 x float> %b\n}}"
    assert "%ymm1, %ymm0" in assembly(llvm, converted(X86_64, body, 22, release))


def test_a_unit_for_single_precision_gains_no_doubles(llvm):
    features = "+vfp2sp,+vfp3d16sp,+vfp4d16sp,-vfp2,-vfp3,-vfp4,-fp-armv8,-d32,-fp64"
    body = f"""define double @f(float %a, double %b) "target-features"="{features}" {{
        %c = fadd float %a, %a\n %d = fpext float %c to double\n %e = fadd double %d, %b\n ret double %e\n}}"""
    old = converted("thumbv7em-none-eabihf", body, 22, 7)
    for module in (old, pyir.convert(old, 11)):
        code = assembly(llvm, module)
        assert "vadd.f32" in code and "vadd.f64" not in code


def test_an_attached_intrinsic_is_refused():
    name = "llvm.objc.retainAutoreleasedReturnValue"
    body = f"declare ptr @{name}(ptr)\n" + in_function(f'call ptr %p() ["clang.arc.attachedcall"(ptr @{name})]')
    with pytest.raises(pyir.Refusal, match="bundle"):
        converted(X86_64, body, 22, 13)


def test_a_kernel_keeps_its_orderings(llvm):
    body = """define void @k(ptr %p) "target-cpu"="sm_70" {
        fence syncscope("block") seq_cst
        %v = load atomic i32, ptr %p syncscope("device") acquire, align 4
        cmpxchg ptr %p, i32 %v, i32 2 release monotonic
        ret void\n}"""
    code = assembly(llvm, converted(NVPTX, body, 22, 7), "-mcpu=sm_70", "-mattr=+ptx60")
    found = re.findall(r"membar\.\w+|ld\.volatile|atom\.sys", code)
    assert found == ["membar.cta", "ld.volatile", "membar.gl", "membar.sys", "atom.sys"]


def test_reference_counting_goes_down_and_up_with_its_marker():
    marker = "clang.arc.retainAutoreleasedReturnValueMarker"
    flag = f'\n!llvm.module.flags = !{{!0}}\n!0 = !{{i32 1, !"{marker}", !"nop"}}'
    old = converted(X86_64, in_function("call ptr @llvm.objc.retain(ptr %p)") + flag, 22, 7)
    assert f"!{marker} = " in str(old) and f'!"{marker}"' not in str(old)
    new = str(pyir.convert(old, 22))
    assert f'!"{marker}", !"nop"' in new and "call ptr @llvm.objc.retain(" in new


def test_a_kernel_keeps_its_entry_barrier_and_atomics(llvm):
    body = """define ptx_kernel void @k(ptr %p, i64 %n) "nvvm.maxntid"="64" {
        call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
        atomicrmw fadd ptr %p, float 1.0 seq_cst
        %mask = call i32 @llvm.nvvm.activemask()
        %same = call i32 @llvm.nvvm.match.any.sync.i64(i32 %mask, i64 %n)
        atomicrmw uinc_wrap ptr %p, i32 %same seq_cst
        ret void\n}"""
    module = converted(NVPTX, body, 22, 7)
    assert '@k, !"kernel", i32 1}' in str(module) and "ptx_kernel" not in str(module)
    code = assembly(llvm, module, "-mcpu=sm_70", "-mattr=+ptx60")
    for wanted in (".entry k", ".maxntid 64", "bar.sync", "atom.add.f32", "atom.inc.u32", "activemask", "match.any"):
        assert wanted in code


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it runs x86-64 code")
def test_averages_and_carries_of_x86_compute_what_llvm_does(llvm, tmp_path):
    rows = [(f"x86.sse2.pavg.{end}", t, [t, t]) for end, t in (("b", "<16 x i8>"), ("w", "<8 x i16>"))]
    rows += [(f"x86.{name}.64", "<2 x i64>", ["i8", "i64", "i64"]) for name in ("addcarry", "subborrow")]
    as_vector = r"""%s = call {i8, i64} \1
        %carry = extractvalue {i8, i64} %s, 0
        %word = extractvalue {i8, i64} %s, 1
        %wide = zext i8 %carry to i64
        %half = insertelement <2 x i64> undef, i64 %wide, i32 0
        %x = insertelement <2 x i64> %half, i64 %word, i32 1"""
    body = re.sub(r"%x = call <2 x i64> (.*)", as_vector, program(rows))
    wanted = output(llvm, tmp_path, converted(X86_64, body, 22, 22))
    assert len(wanted) == len(rows)
    assert output(llvm, tmp_path, converted(X86_64, body, 22, 7)) == wanted


@pytest.mark.parametrize(
    "triple, features, name, count, wanted",
    [
        (X86_64, "+fma", "x86.fma.vfmaddsub.ps", 3, "vfmaddsub"),
        ("aarch64-linux-gnu", "+neon", "aarch64.neon.faddp.v4f32", 2, "faddp"),
        ("aarch64-linux-gnu", "+neon", "aarch64.neon.fmax.v4f32", 2, "fmax"),
    ],
)
def test_vector_intrinsics_keep_their_instruction_down_and_up(llvm, triple, features, name, count, wanted):
    args = ", ".join(f"<4 x float> %a{n}" for n in range(count))
    call = f"%x = call <4 x float> @llvm.{name}({args})"
    body = f"define <4 x float> @f({args}) {{\n{call}\nret <4 x float> %x\n}}"
    old = converted(triple, body, 22, 7 if triple == X86_64 else 5)
    for module in (old, pyir.convert(old, 22)):
        assert wanted in assembly(llvm, module, f"-mattr={features}")
