"""How intrinsics changed between releases, where `intrinsic_releases` cannot tell. Names lack their `llvm.`."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from .features import in_function
from .releases import Feature


class Renaming(NamedTuple):
    """`release` is the first with the name `after`. A name that ends in `*` keeps its suffixes."""

    release: int
    before: str
    after: str


class Overloading(NamedTuple):
    """From `release` on, the name ends with these of its types (0 is the result), after so many older suffixes."""

    release: int
    older_suffixes: int
    positions: tuple[int, ...]


def _calling(result: str, name: str, *arguments: str) -> str:
    """An example in which an argument with no value is the function's own."""
    types = [each.partition("=")[0] for each in arguments]
    values = [each.replace("=", " ") if "=" in each else f"{each} %a{n}" for n, each in enumerate(arguments)]
    return in_function(
        f"call {result} @llvm.{name}({', '.join(values)})",
        ", ".join(f"{type} %a{n}" for n, type in enumerate(types) if "=" not in arguments[n]),
        f"declare {result} @llvm.{name}({', '.join(types)})",
    )


# Of several older names for one intrinsic, the first is used.
RENAMINGS = (
    Renaming(8, "x86.seh.recoverfp", "eh.recoverfp"),
    Renaming(15, "experimental.vector.extract*", "vector.extract*"),
    Renaming(15, "experimental.vector.insert*", "vector.insert*"),
    Renaming(16, "flt.rounds", "get.rounding"),
    Renaming(16, "wasm.fma*", "wasm.relaxed.madd*"),
    Renaming(16, "wasm.fms*", "wasm.relaxed.nmadd*"),
    Renaming(16, "wasm.laneselect*", "wasm.relaxed.laneselect*"),
    Renaming(19, "experimental.vector.reverse*", "vector.reverse*"),
    Renaming(19, "experimental.vector.splice*", "vector.splice*"),
    Renaming(19, "experimental.vector.interleave2*", "vector.interleave2*"),
    Renaming(19, "experimental.vector.deinterleave2*", "vector.deinterleave2*"),
    Renaming(20, "experimental.stepvector*", "stepvector*"),
    Renaming(21, "nvvm.bar.sync", "nvvm.barrier.cta.sync.aligned.all"),
    Renaming(21, "nvvm.barrier.n", "nvvm.barrier.cta.sync.aligned.all"),
    Renaming(21, "nvvm.barrier", "nvvm.barrier.cta.sync.aligned.count"),
    Renaming(21, "nvvm.barrier.sync", "nvvm.barrier.cta.sync.all"),
    Renaming(21, "nvvm.barrier.sync.cnt", "nvvm.barrier.cta.sync.count"),
    Renaming(21, "nvvm.fabs.f", "nvvm.fabs.f32"),
    Renaming(21, "nvvm.fabs.d", "nvvm.fabs.f64"),
    Renaming(21, "nvvm.fabs.ftz.f", "nvvm.fabs.ftz.f32"),
    Renaming(22, "experimental.vector.partial.reduce.add*", "vector.partial.reduce.add*"),
    Renaming(22, "nvvm.ex2.approx.f", "nvvm.ex2.approx.f32"),
    Renaming(22, "nvvm.ex2.approx.d", "nvvm.ex2.approx.f64"),
    Renaming(22, "nvvm.ex2.approx.ftz.f", "nvvm.ex2.approx.ftz.f32"),
    Renaming(22, "nvvm.ex2.approx.f16x2", "nvvm.ex2.approx.v2f16"),
)
# Those of targets are in `intrinsic_releases`.
OVERLOADINGS = {
    "invariant.group.barrier": Overloading(6, 0, (0,)),
    "addressofreturnaddress": Overloading(10, 0, (0,)),
    "frameaddress": Overloading(10, 0, (0,)),
    "prefetch": Overloading(10, 0, (1,)),
    "sponentry": Overloading(10, 0, (0,)),
    "powi": Overloading(13, 1, (2,)),
    "matrix.column.major.load": Overloading(14, 1, (2,)),
    "matrix.column.major.store": Overloading(14, 1, (3,)),
    "var.annotation": Overloading(16, 0, (1, 2)),
    "ptr.annotation": Overloading(16, 1, (2,)),
    "annotation": Overloading(16, 1, (2,)),
    "stacksave": Overloading(18, 0, (0,)),
    "stackrestore": Overloading(18, 0, (1,)),
    "va_start": Overloading(19, 0, (1,)),
    "va_end": Overloading(19, 0, (1,)),
    "va_copy": Overloading(19, 0, (1,)),
    "eh.typeid.for": Overloading(19, 0, (1,)),
    "thread.pointer": Overloading(21, 0, (0,)),
    "clear_cache": Overloading(23, 0, (1,)),
    "masked.compressstore": Overloading(23, 1, (2,)),
    "masked.expandload": Overloading(23, 1, (1,)),
    "returnaddress": Overloading(23, 0, (0,)),
}
# When a signature took over from an older one, where `intrinsic_signatures` lets every release read both.
SIGNATURE_RELEASES = {
    ("coro.end", "i1(ptr i1 token)"): 18,
    ("coro.end", "void(ptr i1 token)"): 22,
    ("coro.end.async", "void(ptr i1 ...)"): 22,
    ("coro.suspend.async", "Any(i32 ptr ptr ...)"): 13,
    ("dbg.value", "void(metadata metadata metadata)"): 6,
    ("objectsize", "Int(Ptr i1 i1)"): 5,
    ("ptrmask", "Any($0 Int)"): 18,
    ("xray.customevent", "void(ptr i64)"): 17,
    ("xray.typedevent", "void(i64 ptr i64)"): 17,
}
FULL_SUFFIXES = dict.fromkeys(
    ("loop.decrement.reg", "ptrmask"), Feature("a suffix for the result and for each argument", until=10)
)
# What typed pointers point to where it is not `i8`, by position (0 is the result) and in the words of a signature.
POINTEES = {
    name: pointees
    for names, pointees in (
        ("gcroot objc.destroyWeak objc.initWeak objc.loadWeak objc.loadWeakRetained", {1: "ptr"}),
        ("objc.storeStrong objc.storeWeak", {1: "ptr"}),
        ("gcread stackprotector", {2: "ptr"}),
        ("gcwrite", {3: "ptr"}),
        ("objc.copyWeak objc.moveWeak objc.arc.annotation.bottomup.bbend", {1: "ptr", 2: "ptr"}),
        ("objc.arc.annotation.bottomup.bbstart objc.arc.annotation.topdown.bbend", {1: "ptr", 2: "ptr"}),
        ("objc.arc.annotation.topdown.bbstart", {1: "ptr", 2: "ptr"}),
        ("swift.async.context.addr", {0: "ptr"}),
        ("invariant.start", {0: "{}"}),
        ("invariant.end", {1: "{}"}),
        ("masked.load vp.load", {1: "$0"}),
        ("masked.store vp.store", {2: "$0"}),
        ("masked.expandload matrix.column.major.load experimental.vp.strided.load", {1: "$0.element"}),
        ("masked.compressstore matrix.column.major.store experimental.vp.strided.store", {2: "$0.element"}),
        ("masked.gather vp.gather", {1: "$0.element"}),
        ("masked.scatter vp.scatter", {2: "$0.element"}),
    )
    for name in names.split()
}

# By a pattern for the name: these once took only scalars.
_FLOATS, _INTEGERS = "<2 x float>", "<2 x i64>"
VECTOR_FORMS = {
    r"[su](add|sub|mul)\.with\.overflow": Feature("'with.overflow' of a vector", since=9),
    "ll?rint": Feature("'lrint' of a vector", since=18, example=_calling(_INTEGERS, "llrint.v2i64.v2f32", _FLOATS)),
    "ll?round": Feature("'lround' of a vector", since=20, example=_calling(_INTEGERS, "lround.v2i64.v2f32", _FLOATS)),
    "ptrmask": Feature(
        "'ptrmask' of a vector", since=18, example=_calling("<2 x ptr>", "ptrmask.v2p0.v2i64", "<2 x ptr>", _INTEGERS)
    ),
}
# These came to take more types, and are the same for the older ones.
ONLY_WIDENED = r"[su](add|sub|mul)\.with\.overflow|ptrmask|experimental\.patchpoint\.i64"
# By a pattern for the name: these took only vectors before, and are the same for them.
SCALAR_FORMS = {r"aarch64\.neon\.fm(ax|in)\.v\w+|arm\.neon\.vrintn\.v\w+": Feature("its form for scalars", since=7)}
DOT_PRODUCTS = r"x86\.avx(2|10|512)\.vpdp[bw][su][su]ds?"
NARROW_DOT_FACTORS = Feature(
    "a dot product's factors as vectors of bytes or words",
    since=22,
    example=_calling("<4 x i32>", "x86.avx512.vpdpbusd.128", "<4 x i32>", "<16 x i8>", "<16 x i8>"),
)
# These kept their signatures, but not their meanings.
REDEFINITIONS = {
    r"get\.active\.lane\.mask": Feature("a lane mask that ends before its bound", since=12),
    r"instrprof\.mcdc\.parameters": Feature("a bitmap's size in bits", since=19),
    r"type\.checked\.load\.relative": Feature("an offset from the start of the table", since=21),
}
# By patterns for the triple and the name: earlier code generators have these, but fail on them or get them wrong.
SOUND_INTRINSICS = {
    ("", "ptrmask"): Feature("code for 'ptrmask'", since=11),
    ("", r"fsh[lr]\.(v\d+)?i(?!(8|16|32|64|128)$)\d+"): Feature("a funnel shift of any width", since=8),
    ("", r"experimental\.vector\.(insert|extract)"): Feature("code for a part of any fixed vector", since=14),
    ("", r"ssa\.copy\.(p\d+)+s_.*"): Feature("suffixes that tell all structs apart", since=13),
    ("nvptx", "m(ax|in)imum"): Feature("code for 'maximum' on NVPTX", since=14),
    ("amdgcn", "m(ax|in)imum"): Feature("code for 'maximum' on AMDGPU", since=19),
    ("nvptx|amdgcn", "roundeven"): Feature("code for 'roundeven' on GPUs", since=16),
    ("nvptx", r"sdiv\.fix"): Feature("code for 'sdiv.fix' of vectors", since=14),
    ("nvptx", "round"): Feature("rounding of ties away from zero", since=9),
}
# PTX for the intrinsics that are one instruction: its text and its constraints. A `{}` is the end of the name.
PTX_INSTRUCTIONS = {
    r"nvvm\.activemask()": ("activemask.b32 $0;", "=r"),
    r"nvvm\.nanosleep()": ("nanosleep.u32 $0;", "r"),
    r"nvvm\.exit()": ("exit;", ""),
    r"nvvm\.read\.ptx\.sreg\.(globaltimer)": ("mov.u64 $0, %{};", "=l"),
    r"nvvm\.read\.ptx\.sreg\.globaltimer\.(lo)": ("mov.u32 $0, %globaltimer_{};", "=r"),
    r"nvvm\.read\.ptx\.sreg\.((?:total|dynamic|aggr)_smem_size)": ("mov.u32 $0, %{};", "=r"),
}
# libNVVM gives these a narrower mask than the release that it is built on does. Both read PTX.
PTX_MATCHES = {
    "llvm.nvvm.match.any.sync.i64": ("match.any.sync.b64 $0, $2, $1;", "=r,r,l"),
    "llvm.nvvm.match.all.sync.i64p": ("match.all.sync.b64 $0|$1, $3, $2;", "=r,=b,r,l"),
}
OVERLOADED_REFLECTION = Feature("a suffix for 'nvvm.reflect'", until=18)
WIDE_MATCH_MASKS = Feature("a mask of 64 bits from matching 64 bits", until=14)
WITHOUT_C_LIBRARY = r"nvptx|amdgcn|r600|spir"
MEMORY_ALIGN_ATTRIBUTES = Feature("'memcpy' with no argument for its alignment", since=7)
# These gained an argument at the end, after so many older ones.
_ANNOTATION_ARGUMENTS = Feature("an annotation's arguments", since=12)
LAST_ARGUMENTS = {
    "objectsize": (Feature("an object's size at run time", since=9), 3),
    "ptr.annotation": (_ANNOTATION_ARGUMENTS, 4),
    "var.annotation": (_ANNOTATION_ARGUMENTS, 4),
}
RESHAPED = r"mem(cpy|move|set)\.p\w+|objectsize"  # Whatever their spans say, they are given the release's arguments.
LAUNDERING = Feature("'launder.invariant.group'", since=7)
OBJC_INTRINSICS = Feature("intrinsics for Objective-C's reference counting", since=8)
ARC_MARKER_FLAG = Feature("a module flag for the marker of autoreleased results", since=9)
ATTACHED_INTRINSICS = Feature("an intrinsic as the operand of a bundle", since=14)
TYPED_REDUCTIONS = Feature("a reduction whose name spells its result", until=8)
SETTLED_REDUCTIONS = Feature("reductions that are not experimental", since=12)
ASSUMED_BUNDLES = Feature("assumptions as operand bundles", since=12)
UNSIZED_LIFETIMES = Feature(
    "a lifetime marker with no size", since=22, example=_calling("void", "lifetime.end.p0", "ptr=poison")
)
MASKED_ALIGN_ATTRIBUTES = Feature(
    "a masked access with no argument for its alignment",
    since=22,
    example=_calling("void", "masked.store.v2i64.p0", _INTEGERS, "ptr", "<2 x i1>"),
)
VOID_COROUTINE_ENDS = Feature(
    "'coro.end' with no result", since=22, example=_calling("void", "coro.end", "ptr", "i1", "token=none")
)
# A pattern for the name, the change, and whether the kinds of the result and parameters are those that it brought.
LATER_SIGNATURES: tuple[tuple[str, Feature, Callable[[list[str]], bool]], ...] = (
    (r"lifetime\.", UNSIZED_LIFETIMES, lambda kinds: len(kinds) == 2),
    (r"masked\.(load|store|gather|scatter)\.", MASKED_ALIGN_ATTRIBUTES, lambda kinds: len(kinds) == 4),
    (r"coro\.end$", VOID_COROUTINE_ENDS, lambda kinds: kinds[0] == "void"),
)
INLINE_VARIABLE_LENGTHS = Feature(
    "'memcpy.inline' of a variable length",
    since=19,
    example=_calling("void", "memcpy.inline.p0.p0.i64", "ptr", "ptr", "i64", "i1=false"),
)
VARIABLE_SPLICES = Feature(
    "a splice at a variable offset",
    since=23,
    example=_calling(_FLOATS, "vector.splice.left.v2f32", _FLOATS, _FLOATS, "i32"),
)
CRASH_ON_UNKNOWN_STRUCT_RESULTS = Feature("a crash on an unknown intrinsic that returns a struct", since=15, until=17)
