"""What LLVM's code generators came to do differently with the same IR.

Each boundary was measured with the `llc` of the releases on both sides of it. `source` names where LLVM announced the
change, if it is known to have. Types are spelled as in an intrinsic's suffix: `i128`, `f16`, `v8bf16`, `p0`.
"""

from __future__ import annotations

import re
from typing import NamedTuple


class Change(NamedTuple):
    """`target` is a pattern for the start of a triple, and `release` the first with the new behaviour."""

    target: str
    release: int
    what: str
    touches: str = ""
    source: str = ""

    def parts(self, triple: str, one: int, other: int) -> bool:
        """Whether the change lies between two releases."""
        return (one < self.release) != (other < self.release) and re.match(self.target, triple) is not None

    def is_undone(self, triple: str, source: int, release: int) -> bool:
        return release < source and self.parts(triple, source, release)


_X86_64, _I386, _AARCH64 = r"(x86_64|amd64)", r"i[3-6]86", r"(aarch64|arm64)"
_X86, _ARM, _POWERPC = rf"({_X86_64}|{_I386})", r"(arm(?!64)|thumb)", r"(powerpc|ppc)"
_32_BITS = rf"({_I386}|{_ARM}|riscv32|mips(el)?\b|{_POWERPC}(le)?\b|sparc(el)?\b)"
WINDOWS = r".*-(windows|win32|mingw|cygwin|uefi)"
APPLE = r".*-(apple|darwin|macos)"

_HALF, _VECTOR = r"(?<!b)f16", r"\bv\d"
_OVER_128 = r"i(129|1[3-9]\d|[2-9]\d\d|\d{4,})"
_OVER_64 = r"i(6[5-9]|[7-9]\d|\d{3,})"

# Where arguments and results go, and which registers a call keeps. `touches` is searched for in a signature that is
# written as "CONVENTION (ARGUMENTS) RESULTS", with aggregates flattened.
HALF_IN_VECTOR_REGISTERS = Change(_X86_64, 15, "'half'", _HALF, "LLVM 15 release notes; D107082")
WIDE_INTEGER_UNSPLIT = Change(_X86_64, 18, "an integer of over 64 bits on the stack", rf"{_OVER_64}.*\)", "D158169")
WIDE_INTEGER_SPARES_REGISTER = WIDE_INTEGER_UNSPLIT._replace(release=20, source="")
I386_ALIGNS_WIDE_ARGUMENTS = Change(_I386, 21, "an 'i128' or 'fp128' argument", r"[if]128\b.*\)", "pull request 138092")
BFLOAT_VECTORS_WHOLE = Change(_AARCH64, 19, "a vector of 'bfloat'", r"v\d+bf16")
MULTIVALUE_KEEPS_ABI = Change("wasm", 19, "several results with '+multivalue'", rf"\) (\S+ \S|v|f128|{_OVER_64})")
REFERENCE_TYPES = Change("wasm", 23, "'externref' and 'funcref'", r'addrspace\([12]0\)|"wasm\.(extern|func)ref"')
MMX_IS_A_VECTOR = Change(_X86, 20, "'x86_mmx'", "x86mmx")
# Until then, a `half` was widened and passed as a `float`.
HALF_AS_BITS = Change(rf"{_X86}|{_ARM}", 11, "'half'", _HALF)
NATIVE_HALF = Change(_X86, 14, "'half' with '+avx512fp16'", _HALF)
# Until then, the lanes were spread over the whole register.
PACKED_SHORT_VECTORS = Change(
    _X86,
    10,
    "a vector of integers of under 128 bits",
    r"\bv(2i32|[2-7]i16|([2-9]|1[0-5])i8)\b",
    "LLVM 10 release notes",
)
WHOLE_BYTE_VECTORS = Change(
    _X86, 10, "a long vector of 'i8' or 'i16' with AVX-512", r"\bv(\d{3,}i8|64i8|(32|64|\d{3,})i16)\b"
)
QUAD_WITHOUT_MMX = Change(_X86_64, 10, "'fp128' without '+mmx'", r"\bf128")
_ODD_VECTOR = r"v\d+i1\b|\bv(?!(1|2|4|8|16|32|64)\D)\d"
# Until then, one of 16 bytes was aligned to 16 there, and not to 8.
ODD_VECTORS_ON_STACK = Change(_ARM, 7, "a vector of an odd size", rf"({_ODD_VECTOR}).*\)")
PASSING = (
    HALF_IN_VECTOR_REGISTERS,
    NATIVE_HALF,
    HALF_AS_BITS,
    PACKED_SHORT_VECTORS,
    WHOLE_BYTE_VECTORS,
    QUAD_WITHOUT_MMX,
    Change("riscv", 12, "'half'", _HALF),
    ODD_VECTORS_ON_STACK,
    Change(rf"(?={APPLE}){_AARCH64}", 13, "an array of 'i128' on the stack", r"\((\S+ ){3,}i128 i128.*\)"),
    Change(_I386, 15, "'half'", rf"v\d+f16|\).*{_HALF}", HALF_IN_VECTOR_REGISTERS.source),
    Change(_I386, 18, "a 'bfloat' result", r"\).*bf16"),
    WIDE_INTEGER_UNSPLIT,
    WIDE_INTEGER_SPARES_REGISTER,
    # Such a result goes through a hidden slot, which the callee takes to be aligned as its own release aligns it.
    Change(_I386, 18, "a result of over 64 bits", rf"\).*{_OVER_64}"),
    Change(
        _X86_64,
        18,
        "a large result with an 'i128'",
        rf"\)(?=.*{_OVER_64})(.*{_OVER_128}|(.*{_OVER_64}){{2}}|( \S+){{3}})",
    ),
    I386_ALIGNS_WIDE_ARGUMENTS,
    Change(_X86_64 + WINDOWS, 18, "registers across a 'preserve_mostcc' call", "^preserve_mostcc"),
    Change(_X86_64 + WINDOWS, 21, "an 'fp128' argument", r"^(?!x86_64_sysvcc).*f128.*\)", "LLVM 21 release notes"),
    Change(_X86_64, 21, "an 'fp128' argument", r"^win64cc.*f128.*\)", "LLVM 21 release notes"),
    Change(_X86_64 + WINDOWS, 23, "an 'fp128' result", r"^(?!x86_64_sysvcc).*\).*\bf128"),
    Change(_X86_64, 23, "an 'fp128' result", r"^win64cc.*\).*\bf128"),
    BFLOAT_VECTORS_WHOLE,
    Change("riscv", 19, "many arguments of 'fastcc'", rf"^fastcc \(((\S+ ){{4}}|.*({_VECTOR}|{_OVER_64}).*\))"),
    Change(rf"{_POWERPC}(le)?\b(?!.*aix)", 16, "a 'float' on the stack", r"\((?:[^f)]*f\d+){8}[^)]*f32"),
    Change(_POWERPC, 22, "'half'", _HALF, "LLVM 22 release notes"),
    Change("s390x", 22, "a result of over 64 bits", rf"\).*(?!i128\b){_OVER_64}"),
    Change("wasm", 22, "'half'", _HALF, "LLVM 22 release notes"),
    MULTIVALUE_KEEPS_ABI,
    Change("mips", 17, "a vector of an odd size", _ODD_VECTOR),
    Change("mips", 20, "'half'", _HALF),
    Change("sparc(v9|64)", 21, "an argument in several parts", rf"({_OVER_64}|{_VECTOR}).*\)"),
    Change("sparc", 22, "'half'", _HALF),
    Change("loongarch", 20, "'half'", _HALF),
    Change("loongarch", 21, "'half'", _HALF),
    Change("loongarch", 22, "a vector on the stack", r"\((?:[^fv)]*[fv]\w+){8}[^)]*\bv\d"),
)

# Conventions that did not work before. `touches` is as above.
PRESERVED_RESULTS = Change(
    _X86_64,
    17,
    "restores the register that holds the result",
    r"^preserve_(allcc.*\) \w|mostcc.*\).* ((v1)?[ip]\d|\S*f16))",
    "D141020",
)
CONVENTIONS = (
    PRESERVED_RESULTS,
    Change(_AARCH64, 17, "does not support it", "^preserve_allcc", "D135652"),
    Change(_ARM, 17, "does not support it", "^preserve_allcc"),
    Change("riscv", 21, "does not support it", "^preserve_mostcc"),
    Change("loongarch", 22, "does not support it", "^preserve_mostcc", "LLVM 22 release notes"),
    Change("", 19, "does not have it", "^preserve_nonecc"),
)

# Operations that were compiled wrongly or not at all before. `touches` is matched against the start of
# "OPERATION RESULT OPERANDS", where an intrinsic's operation is its whole name less "llvm.".
_STRICT = r"(experimental\.constrained\.)?"
_MATH = (
    r"frem|sqrt|exp(2|10)?|log(2|10)?|pow|floor|ceil|trunc|l?l?rint|nearbyint|l?l?round|roundeven|m(ax|in)num|fma|"
    r"a?(sin|cos|tan)|(sin|cos|tan)h|atan2|ldexp|frexp|vector\.reduce\.fm(ax|in)"
)
# What ends the names of the C library's functions for `fp128`.
QUAD_SUFFIXES = {
    rf"{_X86_64}.*-linux-gnu|{_POWERPC}": "f128",
    rf"{_X86_64}.*-android|(?!{APPLE}|{WINDOWS}){_AARCH64}|riscv|s390x|wasm|loongarch|mips64": "l",
}
_LONG_DOUBLE = "calls the function for 'long double'"
_QUAD = r"\b.*(?<!ppc)f128"
QUAD_MATH = (
    Change(rf"{_X86_64}.*-linux-gnu", 19, _LONG_DOUBLE, rf"{_STRICT}({_MATH}){_QUAD}"),
    # A sine and a cosine of one number are merged into `sincos`.
    Change(rf"{_X86_64}.*-linux-gnu", 21, _LONG_DOUBLE, rf"(sin|cos|sincos){_QUAD}"),
    Change(_POWERPC, 18, _LONG_DOUBLE, rf"frexp{_QUAD}"),
    Change(_POWERPC, 21, _LONG_DOUBLE, rf"{_STRICT}(roundeven|tan|a(sin|cos|tan2?)|(sin|cos|tan)h|exp10|ldexp){_QUAD}"),
    Change(_POWERPC, 22, _LONG_DOUBLE, rf"(sin|cos|sincos){_QUAD}"),
)
_ARITHMETIC = (
    rf"({_STRICT}(f(add|sub|mul|div|cmps?|pext|ptrunc|pto[su]i|muladd)|[su]itofp|{_MATH})|"
    r"powi|m(ax|in)imum|vector\.reduce\.f\w+)\b"
)
HALF_RUNTIME = Change(
    rf"(?!{APPLE}){_X86_64}",
    15,
    "calls the runtime library in another way",
    rf"({_ARITHMETIC}|fneg|fabs|copysign).*{_HALF}",
    HALF_IN_VECTOR_REGISTERS.source,
)
_FAILS, _UNDEFINED = "cannot compile it", "calls a function that the runtime library lacks"
_EXTREME = r"m(ax|in)imum\."
_EXTREME_NUMBER = r"m(ax|in)imumnum\.(v\d+)?f(32|64)\b"
EXTREMES = (
    Change(rf"{_X86}|riscv", 17, _FAILS, _EXTREME),
    Change(_AARCH64, 17, _FAILS, rf"{_EXTREME}.*{_HALF}"),
    Change(rf"{_POWERPC}|s390x", 19, _FAILS, _EXTREME),
    Change("", 20, _FAILS, rf"{_EXTREME}.*(?<!ppc)f128"),
    Change(rf"{_POWERPC}|s390x|wasm|sparc", 21, _FAILS, _EXTREME_NUMBER),
    Change(rf"{_I386}|{_ARM}", 22, _FAILS, _EXTREME_NUMBER),
)
BFLOAT_ARITHMETIC = (
    Change(_ARM, 16, _FAILS, rf"{_ARITHMETIC}.*bf16"),
    Change(_AARCH64, 19, _FAILS, rf"{_ARITHMETIC}.*bf16"),
)
OVERFLOW_RUNTIME = Change(rf"{_AARCH64}|riscv64|s390x", 20, _UNDEFINED, r"smul\.with\.overflow\.i128")
# It crashes or never ends, for some processors and widths. LLVM 22 mended only a few of them.
LAST_ACTIVE_LANE = tuple(
    Change(rf"(?!{_AARCH64})", release, _FAILS, r"experimental\.vector\.extract\.last\.active\.v")
    for release in (22, 23)
)
OPERATIONS = (
    *EXTREMES,
    *LAST_ACTIVE_LANE,
    *QUAD_MATH,
    HALF_RUNTIME,
    HALF_RUNTIME._replace(target=rf"(?!{APPLE}){_I386}"),
    OVERFLOW_RUNTIME,
    Change(_X86, 11, "does not round it to 'half'", r"(f(add|sub|mul|div|rem)|[su]itofp) (v\d+)?f16"),
    Change(_AARCH64, 13, _FAILS, r"fpext (v\d+)?f128 (v\d+)?f16"),
    Change(_I386, 7, _UNDEFINED, rf"mul .*{_OVER_64}"),
    Change(
        rf"{_I386}|{_X86_64}{WINDOWS}", 21, "passes 'fp128' to the library in another way", rf"{_ARITHMETIC}{_QUAD}"
    ),
    Change(_X86_64 + WINDOWS, 23, "takes 'fp128' from the library in another way", rf"{_ARITHMETIC}\S* (v\d+)?f128"),
    Change(_X86, 15, _FAILS, r".*bf16"),
    *BFLOAT_ARITHMETIC,
    Change("riscv", 17, _FAILS, r".*bf16"),
    Change(_AARCH64, 19, _FAILS, r"(init|adjust)\.trampoline"),
    Change("loongarch", 19, _FAILS, rf".*{_HALF}", "LLVM 19 release notes"),
    Change("s390x", 21, _FAILS, rf".*{_HALF}"),
    Change("", 16, _FAILS, rf"([su](div|rem)|fpto[su]i|[su]itofp) .*{_OVER_128}"),
    Change(_32_BITS, 16, _UNDEFINED, rf"[su](div|rem) .*{_OVER_64}"),
    Change("amdgcn", 18, _FAILS, rf"[su](div|rem) .*{_OVER_64}"),
    Change("nvptx", 19, _FAILS, rf"[su](div|rem) .*{_OVER_64}"),
    Change("", 10, _FAILS, r"shufflevector nxv"),
    Change(rf"{_X86}|{_AARCH64}|riscv", 20, _FAILS, r"canonicalize\."),
    Change(rf"{_ARM}|s390x|wasm", 21, _FAILS, r"canonicalize\."),
    Change(_POWERPC, 22, _FAILS, r"canonicalize\."),
)
THREAD_LOCALS = Change("wasm", 9, _FAILS)
# From then on it takes every model for `localexec`, which is the only one that it has.
ANY_THREAD_MODEL = Change(r"wasm(?!.*emscripten)", 15, _FAILS)
FLOAT_ATOMICS = Change("s390x", 18, _FAILS)
# Atomic accesses of so many bits that called `__sync_` functions, and later `__atomic_` ones.
WIDE_ATOMICS = {
    Change(_X86_64, 18, f"{_UNDEFINED}, without '+cx16'"): 128,
    Change(rf"{_ARM}v[678][^-]*m", 15, _UNDEFINED): 64,
}
# By architecture and type: the feature that has `pdep` and `pext` as instructions, and their intrinsics before 23.
BIT_FIELD_INTRINSICS = {("x86_64", f"i{bits}"): ("bmi2", f"llvm.x86.bmi.{{}}.{bits}") for bits in (32, 64)}
NATIVE_THREAD_LOCALS = Change(r".*-android(eabi)?(29|[3-9]\d)", 17, "thread-local variables")
# Before then "probe-stack" is ignored, and a frame of more than a page can step over the stack's guard.
STACK_PROBES = (
    Change(_AARCH64, 18, "probes of the stack"),
    Change("riscv", 20, "probes of the stack"),
    Change(rf"{_X86}|{_POWERPC}|s390x", 11, "probes of the stack", "inline-asm"),
)
STACK_PROBE_SIZE = 4096

# From `EVEX512.release` to `EVEX512_UNTIL`, AVX-512 has 512-bit registers only with the feature `evex512`.
EVEX512, EVEX512_UNTIL = Change(_X86, 18, "a 512-bit vector", r"\bv\d"), 21
# From then on, return addresses and branch targets are protected by a function's attributes, not the module's flags.
BRANCH_PROTECTION = Change(rf"{_AARCH64}|{_ARM}", 19, "branch protection")

# Names that releases have had for one feature. RISC-V's "experimental-" comes and goes too.
FEATURE_SYNONYMS = (
    ("avx10.1", "avx10.1-512", "avx10.1-256"),
    ("avx10.2", "avx10.2-512", "avx10.2-256"),
    ("sve-aes", "sve2-aes"),
    ("sve-bitperm", "sve2-bitperm"),
    ("sve-sha3", "sve2-sha3"),
    ("sve-sm4", "sve2-sm4"),
    ("sme-f64f64", "sme-f64"),
    ("sme-i16i64", "sme-i64"),
    ("reserve-lr-for-ra", "reserve-x30"),
    ("experimental-zvdot4a8i", "experimental-zvqdotq"),
    ("zilsd-word-align", "zilsd-4byte-align"),
    ("read-tp-tpidruro", "read-tp-hard"),
    ("retpoline-indirect-calls", "retpoline"),
    ("retpoline-indirect-branches", "retpoline"),
    ("sramecc", "sram-ecc"),
)
PROCESSOR_SYNONYMS = (("icelake-client", "icelake"), ("apple-a7", "cyclone"), ("z15", "arch13"), ("z16", "arch14"))
# Before then, RISC-V's "experimental-" extensions were drafts with other encodings.
RATIFIED_EXTENSIONS = Change("riscv", 14, "ratified extensions")
# Before then, Arm's floating-point unit was a level from which "d16" and "fp-only-sp" took things away.
ADDITIVE_FLOAT_UNITS = Change(_ARM, 9, "floating-point units")
FLOAT_UNIT_LEVELS = ("vfp2", "vfp3", "vfp4", "fp-armv8")
FLOAT_UNIT_LIMITS = {"d16": "d32", "fp-only-sp": "fp64"}  # Each with the later feature that is its opposite.
# Features that restrict the code or change its ABI. Any other only offers instructions or tunes the code.
DEMANDING_FEATURES = (
    r"retpoline.*|lvi-.*|seses|rop-protect|secure-plt|efpu2|call-saved-.*|"
    r"reserved?-.*|scs-reg-.*|tgsplit|"
    r"harden-.*|fix-.*|execute-only|strict-align|tagged-globals|forced-.*|atomics-32|(read-tp|tpidr).*|"
    r"aapcs-frame-chain|backchain|unaligned-symbols|armv.*|big-endian-instructions|prefer-no-(gather|scatter)|v8plus"
)
GENERIC_PROCESSORS = ("generic", "loongarch32", "loongarch64")
# What stands for a processor that a release lacks, beside a list of its features.
BASELINE_PROCESSORS = {
    _X86_64: "x86-64",
    _I386: "pentium4",
    _AARCH64: "generic",
    "loongarch32": "generic-la32",
    "loongarch64": "generic-la64",
    "riscv32": "generic-rv32",
    "riscv64": "generic-rv64",
}
# String attributes that ask for something, with the first and last release that heed them.
DEMANDING_ATTRIBUTES = {
    r"instrument-function-(entry|exit)(-inlined)?": (6, None),
    r"wasm-import-module|no-stack-arg-probe": (7, None),
    r"wasm-import-name|indirect-tls-seg-refs|sign-return-address|branch-target-enforcement": (8, None),
    r"wasm-export-name|patchable-function-(entry|prefix)|m(nop|record)-mcount|packed-stack": (10, None),
    r"cmse_nonsecure_(entry|call)": (11, None),
    r"no_callee_saved_registers": (13, None),
    r"zero-call-used-regs": (15, None),
    r"aarch64_pstate_sm_\w+": (16, None),
    r"aarch64_pstate_za_\w+": (16, 18),
    r"aarch64_\w+_zt0|branch-protection-pauth-lr": (18, None),
    r"aarch64_\w+_za|ptrauth-(returns|auth-traps|indirect-gotos)|aarch64-jump-table-hardening": (19, None),
    r"aarch64_za_state_agnostic": (20, None),
    r"patchable-function-entry-section": (21, None),
    r"amdgpu-tg-split": (23, None),
}

# A code generator insists on its own release's data layout. By triple: from which release, and what became what.
# `^` and `$` are the layout's ends.
_POINTER_SIZES = "-p270:32:32-p271:32:32-p272:64:64"
_FUNCTION_POINTERS = rf"{_POWERPC}64(?!le)(?!.*(musl|freebsd|openbsd))"
_AMDGPU_SPACES = "-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-"
LAYOUTS = (
    *((_X86, 10, f"-m:{letter}-i64", f"-m:{letter}{_POINTER_SIZES}-i64") for letter in "eow"),
    *((_X86, 10, f"-p:32:32-{item}", f"-p:32:32{_POINTER_SIZES}-{item}") for item in ("i64", "f64")),
    (rf"{_I386}.*-(windows|win32)(?!.*(gnu|cygnus|itanium))", 14, "-f80:32-", "-f80:128-"),
    *((_ARM, 9, f"-p:32:32-{item}", f"-p:32:32-Fi8-{item}") for item in ("i64", "f64")),
    (rf"{_POWERPC}64.*(linux|aix)", 12, "-n32:64$", "-n32:64-v256:256:256-v512:512:512$"),
    (rf"{_POWERPC}64.*(linux|aix)", 13, "-n32:64-v256", "-n32:64-S128-v256"),
    (rf"{_POWERPC}.*aix", 11, "-m:e-", "-m:a-"),
    ("wasm", 13, "-S128$", "-S128-ni:1:10:20$"),
    ("wasm.*emscripten", 13, "-i64:64-n", "-i64:64-f128:64-n"),
    *(("wasm", 14, f"-p:{bits}:{bits}-i64", f"-p:{bits}:{bits}-p10:8:8-p20:8:8-i64") for bits in (32, 64)),
    ("nvptx", 6, "-i64:64-v16", "-i64:64-i128:128-v16"),
    ("bpf", 11, "-i64:64-n", "-i64:64-i128:128-n"),
    ("amdgcn", 7, "-p:32:32-p1:64:64-p2:64:64-p3:32:32-p4:64:64-p5:32:32-", f"-p:64:64{_AMDGPU_SPACES}"),
    ("amdgcn|r600", 7, "-n32:64$", "-n32:64-S32-A5$"),
    ("amdgcn", 9, "-A5$", "-A5-ni:7$"),
    ("amdgcn|r600", 12, "-A5$", "-A5-G1$"),
    ("amdgcn", 12, "-A5-ni", "-A5-G1-ni"),
    (_X86, 18, "-i64:64-f80", "-i64:64-i128:128-f80"),
    (_I386, 18, "-p272:64:64-f64", "-p272:64:64-i128:128-f64"),
    (_AARCH64, 19, "-S128$", "-S128-Fn32$"),
    (_AARCH64, 20, "-m:e-i8", f"-m:e{_POINTER_SIZES}-i8"),
    (_AARCH64, 20, "-m:o-i64", f"-m:o{_POINTER_SIZES}-i64"),
    (_AARCH64, 20, "-m:w-p:", f"-m:w{_POINTER_SIZES}-p:"),
    (_AARCH64, 20, "-p:32:32-i", f"-p:32:32{_POINTER_SIZES}-i"),
    ("riscv64", 16, "-n64-", "-n32:64-"),
    ("loongarch64", 19, "-n64-", "-n32:64-"),
    (rf"(?!{_FUNCTION_POINTERS}){_POWERPC}64", 17, "-m:e-i64", "-m:e-Fn32-i64"),
    (_FUNCTION_POINTERS, 17, "-m:e-i64", "-m:e-Fi64-i64"),
    (_POWERPC, 17, "-m:a-i64", "-m:a-Fi64-i64"),
    (_POWERPC, 17, "-m:e-p:32:32-i64", "-m:e-p:32:32-Fn32-i64"),
    (_POWERPC, 17, "-m:a-p:32:32-i64", "-m:a-p:32:32-Fi32-i64"),
    (rf"wasm|{_POWERPC}64|mips64|sparc", 20, "-i64:64-n", "-i64:64-i128:128-n"),
    ("wasm|sparc", 20, "-i64:64-f128", "-i64:64-i128:128-f128"),
    (rf"{_POWERPC}64.*aix", 22, "-n32:64-S", "-n32:64-f64:32:64-S"),
    (rf"{_POWERPC}-.*aix", 22, "-n32$", "-n32-f64:32:64$"),
    ("s390x.*zos", 20, "-m:l-i1", "-m:l-p1:32:32-i1"),
    ("nvptx64", 21, "^e-i64", "^e-p6:32:32-i64"),
    (r"nvptx\b", 21, "-p:32:32-i64", "-p:32:32-p6:32:32-p7:32:32-i64"),
    ("nvptx", 22, "-i128:128-v16", "-i128:128-i256:256-v16"),
    ("amdgcn", 17, "-p6:32:32-i64", "-p6:32:32-p7:160:256:256:32-p8:128:128-i64"),
    ("amdgcn", 17, "-ni:7$", "-ni:7:8$"),
    ("amdgcn", 18, "-p8:128:128-i64", "-p8:128:128-p9:192:256:256:32-i64"),
    ("amdgcn", 18, "-ni:7:8$", "-ni:7:8:9$"),
    ("amdgcn", 21, "-p8:128:128-", "-p8:128:128:128:48-"),
    ("amdgcn|r600", 22, "^e-p:", "^e-m:e-p:"),
    ("s390x|systemz", 23, "^E-m:", "^E-S64-m:"),
    (rf"{_POWERPC}64.*-lv2", 17, "-p:32:32-i64", "-p:32:32-Fi64-i64"),
    ("avr", 22, "-n8-", "-n8:16-"),
)
# Address spaces that meant something else before. `touches` matches their numbers.
ADDRESS_SPACES = (
    Change("amdgcn|r600", 7, "numbers AMDGPU's address spaces in another way", "[02456]"),
    Change(_X86, 10, "has other sizes for x86's pointers", "27[012]"),
)
# From then on, a reader aligns `i128` in any layout that `touches` matches, by adding an item after the match.
ALIGNED_I128 = (
    Change(rf"{_X86}(?!.*iamcu)", 18, "'i128'", r"^\^e(-[mpi][^-$]*)*"),
    Change(rf"wasm|{_POWERPC}64|mips64|sparc", 20, "'i128'", r"^(?!.*m:m).*?-i64:64(?=[-$])"),
)
# Before then, only code for a processor with vector registers had this layout.
SYSTEMZ_VECTOR_LAYOUT = ("s390x(?!.*zos)", 16, "-f128:64-a", "-f128:64-v128:64-a")
