"""What `convert` must know beyond `features` and the verifier's rules: spellings and meanings that changed.

pyir writes these in any dialect. One with no example changed only in what it means, or in what a code generator heeds.
"""

from __future__ import annotations

from .features import DEACTIVATION_SYMBOLS, with_debug_info
from .packed_attributes import DENORMAL_MODES
from .releases import Feature
from .verifier_rules import CHECKED_BUNDLES, CONVERGENCE

# Attributes.
OLDER_FRAME_POINTER = "non-leaf"  # The nearest to those in `verifier_rules.FRAME_POINTERS`.
# String attributes that became built in.
BUILT_IN_STRINGS = ("nooutline",)
DENORMAL_STRINGS = ("denormal-fp-math", "denormal-fp-math-f32")
DENORMAL_WORDS = dict(zip(("ieee", "preserve-sign", "positive-zero", "dynamic"), DENORMAL_MODES))
SPELLED_UNIFORMITY = Feature(
    'a value for "uniform-work-group-size"',
    until=22,
    example='declare void @f() "uniform-work-group-size"="true"',
    shows='="true"',
)
# Until then, AArch64's registers for matrices counted as inaccessible memory.
SEPARATE_TARGET_MEMORY = Feature("a target's state as memory of its own", since=23)

# Globals.
DEMANDING_ATTACHMENTS = {
    kind: Feature(f"!{kind}", since=since) for kind, since in (("implicit.ref", 22), ("elf_section_properties", 23))
}
CONSTRUCTOR_DISCRIMINATOR = 0xD9D4

# GPUs.
AMDGPU_TRIPLES = Feature("the architecture 'amdgpu', with a processor's version", since=23)
_ANNOTATED = "define void @f(i8* byval(i8)) {\nret void\n}\n!nvvm.annotations = !{!0}\n!0 = !{void (i8*)* @f, "
KERNEL_CONVENTION = Feature(
    "a kernel that is marked by its calling convention alone",
    since=21,
    example=_ANNOTATED + '!"kernel", i32 1}',
    shows="ptx_kernel",
)
PTX_FENCES = Feature("code for 'fence' and for ordered loads and stores", since=20)
PTX_ORDERED_SWAPS = Feature("code for the orderings of 'cmpxchg'", since=21)
PTX_SYSTEM_SWAPS = Feature("a 'cmpxchg' that is atomic across the system", since=22)
PTX_SCOPES_PROCESSOR = 60
PTX_BARRIER_LEVELS = {"singlethread": "cta", "block": "cta", "cluster": "gl", "device": "gl"}  # By scope.
PTX_ATOMICS = {  # By operation and type: the intrinsic that was the only way to ask for it.
    ("fadd", "float"): "nvvm.atomic.load.add.f32",
    ("fadd", "double"): "nvvm.atomic.load.add.f64",
    ("uinc_wrap", "i32"): "nvvm.atomic.load.inc.32",
    ("udec_wrap", "i32"): "nvvm.atomic.load.dec.32",
}
# Version 5 of AMDGPU's code objects, which has the number 500, moved a kernel's hidden arguments.
HIDDEN_ARGUMENTS, HIDDEN_ARGUMENTS_VERSION = Feature("version 5 of AMDGPU's hidden arguments", since=14), 500
LAUNCH_ATTRIBUTES = Feature(
    "a kernel's launch bounds as attributes", since=21, example=_ANNOTATED + '!"maxntidx", i32 4}', shows="nvvm.maxntid"
)
GRID_CONSTANT_ATTRIBUTES = Feature(
    "'grid_constant' as an attribute",
    since=22,
    example=_ANNOTATED + '!"grid_constant", !{i32 1}}',
    shows="nvvm.grid_constant",
)
LAUNCH_BOUNDS = {  # Each attribute's key in `nvvm.annotations`, with a place for the axis.
    "nvvm.maxntid": "maxntid{}",
    "nvvm.reqntid": "reqntid{}",
    "nvvm.cluster_dim": "cluster_dim_{}",
    **{f"nvvm.{key}": key for key in ("minctasm", "maxnreg", "maxclusterrank")},
}

# Module flags.
DEMANDING_FLAGS = {
    name: Feature(f"the module flag '{name}'", since=23)
    for name in """stack-protector-guard-record stack-protector-guard-value-width cfguard-mechanism
        amdgpu.buffer.oob.mode amdgpu.tbuffer.oob.mode""".split()
} | {
    name: Feature(f"the module flag '{name}'", since=since)
    for since, names in (
        (7, "cf-protection-branch cf-protection-return"),
        (10, "cfguard"),
        (13, "ehcontguard override-stack-alignment"),
        (13, "stack-protector-guard stack-protector-guard-reg stack-protector-guard-offset"),
    )
    for name in names.split()
}
SCALABLE_CONSTANT_SHUFFLES = Feature("bitcode for a constant 'shufflevector' of scalable vectors", since=11)
LEAST_PIC_LEVEL = Feature("merging 'PIC Level' to the least value", since=16)
PROTECTION_FLAGS = """branch-target-enforcement branch-protection-pauth-lr guarded-control-stack sign-return-address
    sign-return-address-all sign-return-address-with-bkey""".split()
INFORMING_FLAGS = Feature("a flag for branch protection that functions do not inherit", since=22)
FRAME_POINTER_FLAGS = {3: "reserved", 4: "non-leaf-no-reserve"}

# Instructions.
BUNDLES = {
    **{
        tag: Feature(f"the operand bundle '{tag}'", since=since)
        for since, tags in (
            (10, "cfguardtarget"),
            (11, "gc-live preallocated"),
            (13, "clang.arc.attachedcall"),
            (14, "ptrauth"),
        )
        for tag in tags.split()
    },
    "kcfi": CHECKED_BUNDLES["kcfi"],
    "convergencectrl": CONVERGENCE,
    "deactivation-symbol": DEACTIVATION_SYMBOLS,
}
# Until then, a value that broke one of these promises was undefined behaviour.
POISONING_ATTACHMENTS = dict.fromkeys(("range", "nonnull", "align"), Feature("poison for a broken promise", since=16))
# Before then, the passes that precede the split found a promise from its coroutine's frame. Now they do the reverse.
FRAMES_FROM_PROMISES = Feature("a coroutine's frame at an offset from its promise", since=23)

# Debug info.
DEFINITIONS_IN_SHARED_TYPES = Feature("a method with no declaration in a type that units share", until=17)
OLDER_TAGS = {  # The nearest to those in `debug_rules.LATER_TAGS`.
    "DW_TAG_string_type": "DW_TAG_base_type",
    "DW_TAG_set_type": "DW_TAG_typedef",
    "DW_TAG_immutable_type": "DW_TAG_const_type",
    "DW_TAG_namelist": "DW_TAG_structure_type",
    "DW_TAG_variable": "DW_TAG_member",
    "DW_TAG_template_alias": "DW_TAG_typedef",
    "DW_TAG_LLVM_ptrauth_type": "DW_TAG_typedef",
}
APPLE_NAME_TABLES = Feature(
    "the name table kind 'Apple'",
    since=17,
    example=with_debug_info("").replace("FullDebug", "FullDebug, nameTableKind: Apple"),
)
# The nearest older keyword for those that `dwarf` dates.
OLDER_KEYWORDS = {
    "DW_LANG_C17": "DW_LANG_C11",
    "DW_LANG_Fortran18": "DW_LANG_Fortran08",
    **dict.fromkeys(("DW_LANG_Ada2005", "DW_LANG_Ada2012"), "DW_LANG_Ada95"),
    **{f"DW_LANG_{name}": "DW_LANG_C99" for name in "Kotlin Zig Crystal Mojo".split()},
    **{
        f"DW_LANG_{name}": "DW_LANG_C_plus_plus_14"
        for name in "C_plus_plus_17 C_plus_plus_20 HIP HLSL OpenCL_CPP CPP_for_OpenCL SYCL Metal".split()
    },
    **{
        f"DW_CC_LLVM_{name}": "DW_CC_normal"
        for name in """SwiftTail Win64 X86_64SysV AAPCS AAPCS_VFP IntelOclBicc SpirFunction DeviceKernel Swift
            PreserveMost PreserveAll X86RegCall""".split()
    },
}
