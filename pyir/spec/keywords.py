"""LLVM's small enumerations. Each dict maps the text spelling, which is what the IR holds, to the bitcode number."""

from __future__ import annotations

from .releases import STILL, Feature


def by_code(table: dict[str, int]) -> dict[int, str]:
    return {code: keyword for keyword, code in table.items()}


LINKAGES = {
    "external": 0,
    "appending": 2,
    "internal": 3,
    "extern_weak": 7,
    "common": 8,
    "private": 9,
    "available_externally": 12,
    "weak": 16,
    "weak_odr": 17,
    "linkonce": 18,
    "linkonce_odr": 19,
}
RETIRED_LINKAGES = {
    1: "weak",
    4: "linkonce",
    5: "external",  # dllimport
    6: "external",  # dllexport
    10: "weak_odr",
    11: "linkonce_odr",
    13: "private",  # linker_private
    14: "private",  # linker_private_weak
    15: "external",  # linkonce_odr_auto_hide
}
LINKAGE_BY_CODE = by_code(LINKAGES) | RETIRED_LINKAGES
IMPLICIT_COMDAT_LINKAGE_CODES = frozenset((1, 4, 10, 11))
DLL_STORAGE_BY_RETIRED_LINKAGE = {5: "dllimport", 6: "dllexport"}
LOCAL_LINKAGES = frozenset(("internal", "private"))

# "" is the absence of a keyword.
VISIBILITIES = {"default": 0, "": 0, "hidden": 1, "protected": 2}  # Text may say "default"; the IR holds "".
DLL_STORAGES = {"": 0, "dllimport": 1, "dllexport": 2}
TLS_MODELS = {"": 0, "generaldynamic": 1, "localdynamic": 2, "initialexec": 3, "localexec": 4}
UNNAMED_ADDRS = {"": 0, "unnamed_addr": 1, "local_unnamed_addr": 2}
COMDAT_KINDS = {"any": 1, "exactmatch": 2, "largest": 3, "nodeduplicate": 4, "samesize": 5}
OLD_COMDAT_KINDS = {"nodeduplicate": "noduplicates"}  # As text spelled them before `NODEDUPLICATE`.
CODE_MODELS = {"": 0, "tiny": 1, "small": 2, "kernel": 3, "medium": 4, "large": 5}
# Bits of a variable's sanitizer field, in printing order.
SANITIZER_FLAGS = {
    "no_sanitize_address": 1,
    "no_sanitize_hwaddress": 2,
    "sanitize_memtag": 4,
    "sanitize_address_dyninit": 8,
}

ORDERINGS = {"": 0, "unordered": 1, "monotonic": 2, "acquire": 3, "release": 4, "acq_rel": 5, "seq_cst": 6}
RMW_OPERATIONS = {
    "xchg": 0,
    "add": 1,
    "sub": 2,
    "and": 3,
    "nand": 4,
    "or": 5,
    "xor": 6,
    "max": 7,
    "min": 8,
    "umax": 9,
    "umin": 10,
    "fadd": 11,
    "fsub": 12,
    "fmax": 13,
    "fmin": 14,
    "uinc_wrap": 15,
    "udec_wrap": 16,
    "usub_cond": 17,
    "usub_sat": 18,
    "fmaximum": 19,
    "fminimum": 20,
    "fmaximumnum": 21,
    "fminimumnum": 22,
}
FLOAT_PREDICATES = {
    "false": 0,
    "oeq": 1,
    "ogt": 2,
    "oge": 3,
    "olt": 4,
    "ole": 5,
    "one": 6,
    "ord": 7,
    "uno": 8,
    "ueq": 9,
    "ugt": 10,
    "uge": 11,
    "ult": 12,
    "ule": 13,
    "une": 14,
    "true": 15,
}
INT_PREDICATES = {
    "eq": 32,
    "ne": 33,
    "ugt": 34,
    "uge": 35,
    "ult": 36,
    "ule": 37,
    "sgt": 38,
    "sge": 39,
    "slt": 40,
    "sle": 41,
}
PREDICATES = {"icmp": INT_PREDICATES, "fcmp": FLOAT_PREDICATES}
PREDICATE_BY_CODE = by_code(FLOAT_PREDICATES) | by_code(INT_PREDICATES)
# Bits of a call record's calling-convention field.
TAIL_KINDS = {"": 0, "tail": 1, "musttail": 1 | 1 << 14, "notail": 1 << 16}
TAIL_KIND_MASK = 1 | 1 << 14 | 1 << 16


class CallingConvention(Feature):
    """`since` and `until` bound the keyword; any release takes any number as `cc N`."""

    __slots__ = ("number", "keyword")

    def __init__(self, number: int, keyword: str, *, since: int = 0, until: int = STILL) -> None:
        super().__init__(f"the calling convention '{keyword}'", since=since, until=until)
        self.number = number
        self.keyword = keyword


CALLING_CONVENTIONS = (
    CallingConvention(0, "ccc"),
    CallingConvention(8, "fastcc"),
    CallingConvention(9, "coldcc"),
    CallingConvention(10, "ghccc"),
    CallingConvention(12, "webkit_jscc", until=17),
    CallingConvention(13, "anyregcc"),
    CallingConvention(14, "preserve_mostcc"),
    CallingConvention(15, "preserve_allcc"),
    CallingConvention(16, "swiftcc"),
    CallingConvention(17, "cxx_fast_tlscc"),
    CallingConvention(18, "tailcc", since=10),
    CallingConvention(19, "cfguard_checkcc", since=10),
    CallingConvention(20, "swifttailcc", since=13),
    CallingConvention(21, "preserve_nonecc", since=19),
    CallingConvention(64, "x86_stdcallcc"),
    CallingConvention(65, "x86_fastcallcc"),
    CallingConvention(66, "arm_apcscc"),
    CallingConvention(67, "arm_aapcscc"),
    CallingConvention(68, "arm_aapcs_vfpcc"),
    CallingConvention(69, "msp430_intrcc"),
    CallingConvention(70, "x86_thiscallcc"),
    CallingConvention(71, "ptx_kernel"),
    CallingConvention(72, "ptx_device"),
    CallingConvention(75, "spir_func"),
    CallingConvention(76, "spir_kernel"),
    CallingConvention(77, "intel_ocl_bicc"),
    CallingConvention(78, "x86_64_sysvcc"),
    CallingConvention(79, "win64cc"),
    CallingConvention(80, "x86_vectorcallcc"),
    CallingConvention(81, "hhvmcc"),
    CallingConvention(82, "hhvm_ccc"),
    CallingConvention(83, "x86_intrcc"),
    CallingConvention(84, "avr_intrcc"),
    CallingConvention(85, "avr_signalcc"),
    CallingConvention(87, "amdgpu_vs"),
    CallingConvention(88, "amdgpu_gs"),
    CallingConvention(89, "amdgpu_ps"),
    CallingConvention(90, "amdgpu_cs"),
    CallingConvention(91, "amdgpu_kernel"),
    CallingConvention(92, "x86_regcallcc"),
    CallingConvention(93, "amdgpu_hs"),
    CallingConvention(95, "amdgpu_ls", since=6),
    CallingConvention(96, "amdgpu_es", since=6),
    CallingConvention(97, "aarch64_vector_pcs", since=8),
    CallingConvention(98, "aarch64_sve_vector_pcs", since=10),
    CallingConvention(100, "amdgpu_gfx", since=12),
    CallingConvention(102, "aarch64_sme_preservemost_from_x0", since=16),
    CallingConvention(103, "aarch64_sme_preservemost_from_x2", since=16),
    CallingConvention(104, "amdgpu_cs_chain", since=17),
    CallingConvention(105, "amdgpu_cs_chain_preserve", since=17),
    CallingConvention(106, "m68k_rtdcc", since=18),
    CallingConvention(107, "graalcc", since=18),
    CallingConvention(110, "riscv_vector_cc", since=19),
    CallingConvention(111, "aarch64_sme_preservemost_from_x1", since=19),
    *(CallingConvention(112 + step, f"riscv_vls_cc({32 << step})", since=21) for step in range(12)),
    CallingConvention(124, "amdgpu_gfx_whole_wave", since=22),
    CallingConvention(125, "cheriot_compartmentcallcc", since=22),
    CallingConvention(126, "cheriot_compartmentcalleecc", since=22),
    CallingConvention(127, "cheriot_librarycallcc", since=22),
)
CALLING_CONVENTION_BY_NUMBER = {row.number: row for row in CALLING_CONVENTIONS}
CALLING_CONVENTION_BY_KEYWORD = {row.keyword: row for row in CALLING_CONVENTIONS}
MAX_CALLING_CONVENTION = 1023


def spell_convention(number: int) -> str:
    row = CALLING_CONVENTION_BY_NUMBER.get(number)
    return f"cc {number}" if row is None else row.keyword


# The kinds that each release added to those that it numbers first, in this order.
_FIXED_METADATA_KINDS = {
    0: """dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias nontemporal
        llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null make.implicit unpredictable
        invariant.group align llvm.loop type section_prefix absolute_symbol associated""",
    6: "callees irr_loop",
    8: "llvm.access.group",
    9: "callback llvm.preserve.access.index",
    10: "vcall_visibility",
    12: "noundef annotation",
    15: "nosanitize func_sanitize exclude memprof callsite",
    16: "kcfi_type pcsections DIAssignID",
    18: "coro.outside.frame",
    19: "mmra",
    20: "noalias.addrspace",
    22: "callee_type nofree captures alloc_token implicit.ref",
    23: """nofpclass call_target inline_history elf_section_properties guid mem.cache_hint block.uniformity.profile
        callgraph""",
}


def fixed_metadata_kinds(release: int) -> list[str]:
    return [kind for since, kinds in _FIXED_METADATA_KINDS.items() if since <= release for kind in kinds.split()]


FIXED_BUNDLE_TAGS = (
    "deopt",
    "funclet",
    "gc-transition",
    "cfguardtarget",
    "preallocated",
    "gc-live",
    "clang.arc.attachedcall",
    "ptrauth",
    "kcfi",
    "convergencectrl",
    "align",
    "deactivation-symbol",
)
FIXED_SYNC_SCOPES = ("singlethread", "")  # "" is the whole system, the default.
