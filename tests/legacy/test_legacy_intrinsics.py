"""Each rule for a retired intrinsic, on a module that only calls it."""

import re

import pytest
from old_bitcode import Old, lines

CASES = [
    (
        "memcpy.i32",
        "void p p i32 i32=4",
        "call void @llvm.memcpy.p0i8.p0i8.i32(i8* align 4 %0, i8* align 4 %1, i32 %2, i1 false)",
    ),
    (
        "memmove.p0i8.p0i8.i64",
        "void p p i64 i32=0 i1=1",
        "@llvm.memmove.p0i8.p0i8.i64(i8* %0, i8* %1, i64 %2, i1 true)",
    ),
    ("memset.p0i8.i32", "void p i8 i32 i32=8 i1=0", "@llvm.memset.p0i8.i32(i8* align 8 %0, i8 %1, i32 %2, i1 false)"),
    ("memset.p0i8.i32", "void p i8 i32 i1=1", "@llvm.memset.p0i8.i32(i8* %0, i8 %1, i32 %2, i1 true)"),
    ("ctlz.i32", "i32 i32", "@llvm.ctlz.i32(i32 %0, i1 false)"),
    ("ctpop.i64", "i32 i64", "call i64 @llvm.ctpop.i64(i64 %0) %3 = trunc i64 %2 to i32"),
    ("bswap.i32.i32", "i32 i32", "@llvm.bswap.i32(i32 %0)"),
    ("objectsize.i64", "i64 p i1=1", "@llvm.objectsize.i64.p0i8(i8* %0, i1 true, i1 false, i1 false)"),
    ("prefetch", "void p i32=0 i32=3", "@llvm.prefetch.p0i8(i8* %0, i32 0, i32 3, i32 1)"),
    ("lifetime.start", "void i64=4 p", "@llvm.lifetime.start.p0i8(i64 4, i8* %0)"),
    ("frameaddress", "p i32=0", "@llvm.frameaddress.p0i8(i32 0)"),
    ("powi.f64", "double double i32", "@llvm.powi.f64.i32("),
    ("var.annotation", "void p p p i32", "i32 %3, i8* null)"),
    ("invariant.group.barrier", "p p", "@llvm.launder.invariant.group.p0i8("),
    ("experimental.vector.reduce.add.i32.v4i32", "i32 4xi32", "@llvm.vector.reduce.add.v4i32("),
    ("atomic.load.umax.i8.p0i8", "i8 p i8", "atomicrmw volatile umax i8* %0, i8 %1 monotonic"),
    ("atomic.las.i8", "i8 p i8", "atomicrmw volatile add i8* %0, i8 %1 monotonic"),
    (
        "atomic.cmp.swap.i8.p0i8",
        "i8 p i8 i8",
        "i8 %1, i8 %2 monotonic monotonic, align 1 %5 = extractvalue { i8, i1 } %4, 0",
    ),
    ("memory.barrier", "void i1=1 i1=1 i1=1 i1=1 i1=0", "fence seq_cst"),
    ("memory.barrier", "void i1=1 i1=0 i1=0 i1=1 i1=0", "fence acq_rel"),
    ("x86.sse2.shuf.pd", "2xdouble 2xdouble 2xdouble i32=2", "%0, <2 x double> %1, <2 x i32> <i32 0, i32 3>"),
    ("x86.sse2.unpckh.pd", "2xdouble 2xdouble 2xdouble", "<2 x i32> <i32 1, i32 3>"),
    ("x86.sse2.movl.dq", "4xi32 4xi32", "zeroinitializer, <4 x i32> %0, <4 x i32> <i32 4, i32 5, i32 2, i32 3>"),
    ("x86.sse2.loadh.pd", "2xdouble 2xdouble p", "insertelement <2 x double> %0, double %4, i32 1"),
    ("x86.sse2.loadu.pd", "2xdouble p", "load <2 x double>, <2 x double>* %2, align 1"),
    ("x86.sse41.pmulld", "4xi32 4xi32 4xi32", "mul <4 x i32> %0, %1"),
    ("x86.sse42.crc64.64", "i64 i64 i64", "@llvm.x86.sse42.crc32.64.64("),
    ("x86.ssse3.palign.r", "8xi8 8xi8 8xi8 i8=9", "<8 x i8> %0, <8 x i8> zeroinitializer, <8 x i32> <i32 1, i32 2,"),
    ("x86.mmx.padd.b", "8xi8 8xi8 8xi8", "(x86_mmx %3, x86_mmx %4) %6 = bitcast x86_mmx %5 to <8 x i8>"),
    ("arm.neon.vld1.v8i8", "8xi8 p", "@llvm.arm.neon.vld1.v8i8.p0i8(i8* %0, i32 1)"),
    ("arm.neon.vst1.v8i8", "void p 8xi8 i32=8", "@llvm.arm.neon.vst1.p0i8.v8i8(i8* %0, <8 x i8> %1, i32 8)"),
    ("arm.neon.vmovn.v2i32", "2xi32 2xi64", "trunc <2 x i64> %0 to <2 x i32>"),
    ("arm.neon.vsubws.v2i64", "2xi64 2xi64 2xi32", "sext <2 x i32> %1 to <2 x i64> %4 = sub <2 x i64> %0, %3"),
    ("arm.neon.vmlslu.v2i64", "2xi64 2xi64 2xi32 2xi32", "mul <2 x i64> %4, %5 %7 = sub <2 x i64> %0, %6"),
    (
        "arm.neon.vabals.v2i64",
        "2xi64 2xi64 2xi32 2xi32",
        "vabds.v2i32(<2 x i32> %1, <2 x i32> %2) %5 = zext <2 x i32> %4",
    ),
]


def calling(name, signature, head=None):
    """@f passes its parameters to the function `name`, but for those that the signature gives a value."""
    old = Old(32)

    def type(word):
        count, element = re.fullmatch(r"(?:(\d+)x)?(\w+)(?:=\d+)?", word).groups()
        scalar = old.bytes if element == "p" else getattr(old, element)
        return old.vector(int(count), scalar) if count else scalar

    result, *params = signature.split()
    old.function("f", type(result), *[type(word) for word in params if "=" not in word], defined=True)
    callee = old.function(name, type(result), *map(type, params))
    constants = {word: old.int(type(word), int(word.split("=")[1])) for word in params if "=" in word}
    numbers = iter(range(old.count, 99))
    arguments = [constants[word] if word in constants else next(numbers) for word in params]
    old.metadata(*head or ())
    old.body((34, 0, 0, callee, *arguments), (10,) if result == "void" else (10, next(numbers)))
    return old


@pytest.mark.parametrize(("name", "signature", "expected"), CASES, ids=[case[0] for case in CASES])
def test_retired_intrinsic(load, name, signature, expected):
    module = load(calling(f"llvm.{name}", signature))
    assert expected in " ".join(lines(module.functions["f"]))
    assert all(function.is_used for function in module.functions if function.is_intrinsic)


def test_a_trampoline_is_adjusted_in_a_second_step():
    made = lines(calling("llvm.init.trampoline", "p p p p").load().functions["f"])
    assert made[:2] == [
        "call void @llvm.init.trampoline(i8* %0, i8* %1, i8* %2)",
        "%4 = call i8* @llvm.adjust.trampoline(i8* %0)",
    ]


def test_an_intrinsic_of_another_shape_is_left_alone():
    assert "@llvm.ctlz.i32(i8* %0)" in str(calling("llvm.ctlz.i32", "i32 p").load())


def test_a_retired_intrinsic_whose_address_is_taken_stays_declared():
    old = Old(32)
    old.variable("v", old.pointer(old.signature(old.i32, old.i32)), old.count + 1)
    old.function("llvm.ctlz.i32", old.i32, old.i32)
    module = old.load()
    assert module.variables["v"].initializer in module.functions


@pytest.mark.parametrize("has_marker", [True, False])
def test_reference_counting_becomes_intrinsics_only_with_the_marker(load, has_marker):
    marker = [(1, "mov r7, r7 # marker"), (8, 1, 0), (4, "clang.arc.retainAutoreleasedReturnValueMarker"), (10, 1)]
    module = load(calling("objc_retain", "p p", marker if has_marker else None))
    assert [function.name for function in module.functions] == [
        "f",
        "llvm.objc.retain" if has_marker else "objc_retain",
    ]
    assert ('Marker", !"mov r7, r7 ; marker"}' in str(module)) == has_marker
