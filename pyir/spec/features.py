"""The constructs that only some releases have, and the ways in which their printers and writers differ.

Attributes, opcodes and their flags, calling conventions, and debug nodes and their fields are features too, but their
rows are in their own tables. `ir/needs.py` finds the features that a piece of IR uses.
"""

from __future__ import annotations

from .releases import Feature


def in_function(body: str, parameters: str = "", rest: str = "") -> str:
    """An example of instructions."""
    return f"define void @f({parameters}) {{\n{body}\nret void\n}}\n{rest}"


def with_debug_info(body: str, nodes: str = "") -> str:
    """An example of a function in which !3 is the subprogram, !4 a variable and !5 a location."""
    return f"""define void @f(i32 %x, i32* %p) !dbg !3 {{\n{body}\nret void, !dbg !5\n}}
!llvm.module.flags = !{{!0}}
!llvm.dbg.cu = !{{!1}}
!0 = !{{i32 2, !"Debug Info Version", i32 3}}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "f", file: !2, type: !DISubroutineType(types: !{{null}}), unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
{nodes}"""


# Types.
OPAQUE_POINTERS = Feature("opaque pointers by default", since=15, example="declare ptr @f()")
TYPED_POINTERS = Feature("a typed pointer", until=16, example="declare i32* @f()", shows="i32*")
BOTH_POINTERS = Feature("typed pointers with no option", until=15)
TARGET_TYPES = Feature("a target extension type", since=16, example='declare target("a") @f()')
MMX = Feature("the type x86_mmx", until=19, example="declare x86_mmx @f()", shows="x86_mmx")
UNTYPED_POINTERS = Feature("an opaque pointer", since=14)  # LLVM 13 parses `ptr`, but little in it copes with one.
MIXED_POINTERS = Feature("an opaque pointer beside typed ones", since=13, until=13)
SCALABLE_VECTORS = Feature("a scalable vector", since=9, example="declare <vscale x 1 x i8> @f()")
BFLOAT = Feature("the type bfloat", since=11, example="declare bfloat @f()")
AMX = Feature("the type x86_amx", since=12, example="declare x86_amx @llvm.f()")
BYTE_TYPES = Feature("a byte type", since=23, example="declare b8 @f()")

# The data layout.
POINTER_SPECIFIERS = {
    mark: Feature(f"{what} in the data layout", since=since, example=f'target datalayout = "{item}"')
    for mark, what, item, since in (
        ("u", "an unstable pointer", "pu1:64:64", 22),
        ("e", "a pointer with external state", "pe1:64:64", 22),
        ("(", "the name of an address space", "p1(a):64:64", 22),
        ("z", "a null pointer of zeros", "pz1:64:64", 23),
        ("o", "a null pointer of ones", "po1:64:64", 23),
    )
}
LAYOUT_ITEMS = {  # By how the item starts.
    start: Feature(f"{what} in the data layout", since=since, example=f'target datalayout = "{item}"')
    for start, what, item, since in (
        ("P", "the address space of functions", "P1", 7),
        ("F", "the alignment of function pointers", "Fi8", 9),
        ("G", "the address space of globals", "G1", 12),
        ("m:a", "XCOFF's mangling", "m:a", 11),
        ("m:l", "GOFF's mangling", "m:l", 14),
    )
}
ODD_POINTER_SIZES = Feature("a pointer that is not whole bytes", since=14, example='target datalayout = "p:52:64"')
ELEMENT_ALIGNED_VECTORS = Feature("'ve' in the data layout", since=23, example='target datalayout = "ve"')

# Attributes.
PARAMETER_ATTRIBUTES = {  # Earlier releases allow these only on a function.
    name: Feature(f"'{name}' on a parameter", since=since, example=f"declare void @f(i8* {name}{value})")
    for name, value, since in (("nofree", "", 10), ("alignstack", "(8)", 13))
}
UNWIND_TABLE_KINDS = Feature("'uwtable(sync)'", since=15, example="declare void @f() uwtable(sync)")
SEPARATE_MEMORY_ATTRIBUTES = Feature(
    "'readonly' and its like on a function",
    until=15,
    is_upgraded=True,
    example="declare void @f() readonly",
    shows="readonly",
)
MEMORY_LOCATIONS = {
    location: Feature(f"'{location}' in 'memory'", since=since, example=f"declare void @f() memory({location}: read)")
    for location, since in (("errnomem", 21), ("target_mem0", 22), ("target_mem1", 22))
}
JOINT_TARGET_MEMORY = Feature(
    "'target_mem' in 'memory'", since=23, example="declare void @f() memory(target_mem: read)"
)
DEAD_BYTE_COUNTS = Feature("a size on 'dead_on_return'", since=23, example="declare void @f(ptr dead_on_return(8))")
TYPED_RESULTS = Feature(
    "'elementtype' on a result", since=23, example=in_function("call elementtype(i8) ptr %p()", "ptr %p")
)
IMMEDIATE_RANGES = Feature(
    "'range' beside 'immarg'", since=21, example="declare void @llvm.a(i32 immarg range(i32 0, 4))"
)

# Globals.
FUNCTION_ADDRESS_SPACES = Feature("a function's address space", since=8, example="declare void @f() addrspace(1)")
PARTITIONS = Feature("a symbol's partition", since=9, example='@v = global i8 0, partition "a"')
MAX_SMALL_ALIGNMENT = 1 << 29
LARGE_ALIGNMENTS = Feature("an alignment above 2**29", since=14, example="@v = global i8 0, align 1073741824")
CODE_MODELS = Feature("a variable's code_model", since=18, example='@v = global i8 0, code_model "large"')
SANITIZER_FLAGS = Feature("a variable's sanitizer flags", since=15, example="@v = global i8 0, no_sanitize_address")
IFUNC_METADATA = Feature(
    "metadata on an ifunc",
    since=22,
    example="@i = ifunc void (), void ()* ()* @r, !a !{}\ndefine void ()* @r() {\nret void ()* null\n}",
)
LOCAL_DLL_STORAGE = Feature(
    "a DLL storage class on a local symbol", until=15, example="@v = internal dllexport global i8 0"
)
PREFERRED_ALIGNMENTS = Feature(
    "a function's 'prefalign'", since=23, example="define void @f() prefalign(16) {\nret void\n}"
)
ASM_TARGETS = Feature(
    "a processor or features for module-level assembly", since=23, example='module asm(target_cpu: "a") "b"'
)
ASM_LISTS = Feature("several strings after one 'module asm'", since=23, example='module asm "a" "b"')
BLOCK_USE_ORDERS = Feature("'uselistorder_bb'", until=22)

# Constants.
LOCAL_EQUIVALENTS = Feature(  # LLVM 12 parses it, but has no record for it.
    "'dso_local_equivalent'",
    since=13,
    example="declare void @g()\n" + in_function("call void dso_local_equivalent @g()"),
)
NO_CFI = Feature("'no_cfi'", since=14, example="declare void @f()\n@v = global void ()* no_cfi @f")
UNWINDING_ASM = Feature("inline assembly that unwinds", since=13, example=in_function('call void asm unwind "", ""()'))
FLOAT_LITERALS = Feature(
    "a float as 'f0x', 'inf', 'nan' or a rounded decimal", since=23, example="@v = global half 0.1"
)
SPLATS = Feature("a 'splat' constant", since=18, example="@v = global <2 x i32> splat (i32 1)")
SIGNED_POINTERS = Feature("a 'ptrauth' constant", since=19, example="@v = global ptr ptrauth (ptr @v, i32 0)")
DEACTIVATION_SYMBOLS = Feature(
    "a 'ptrauth' constant's deactivation symbol",
    since=22,
    example="@v = global ptr ptrauth (ptr @v, i32 0, i64 0, ptr null, ptr @v)",
)
_TABLE = "@t = global {[2 x i8]} zeroinitializer\n@v = global i8* getelementptr "
INRANGE_INDEX = Feature(
    "'inrange' on an index", until=18, example=_TABLE + "({[2 x i8]}, {[2 x i8]}* @t, i32 0, inrange i32 0, i32 1)"
)
INRANGE_OFFSETS = Feature("'inrange' with offsets", since=19, example=_TABLE + "inrange(0, 1) (i8, ptr @t, i32 1)")
SCALABLE_CONSTANT_OFFSETS = Feature(
    "a constant 'getelementptr' over a scalable type",
    until=21,
    example=in_function(
        "store <vscale x 1 x i8>* getelementptr (<vscale x 1 x i8>, <vscale x 1 x i8>* null, i64 1), "
        "<vscale x 1 x i8>** null"
    ),
)

# Instructions.
FLOAT_EXCHANGE = Feature(
    "'atomicrmw xchg' of a floating-point number",
    since=9,
    example=in_function("atomicrmw xchg float* %p, float 1.0 seq_cst", "float* %p"),
)
UNALIGNED_ATOMICS = Feature(
    "an 'atomicrmw' or 'cmpxchg' that is aligned to less than its size",
    since=13,
    example=in_function("atomicrmw add i32* %p, i32 1 seq_cst, align 2", "i32* %p"),
)
STRONG_FAILURES = Feature(
    "a 'cmpxchg' whose ordering is stronger when it fails",
    since=13,
    example=in_function("cmpxchg i32* %p, i32 0, i32 1 monotonic acquire", "i32* %p"),
)
FAST_ARRAYS = Feature(
    "fast-math flags on an array",
    since=10,
    example=in_function("call nnan [2 x float] @g()", rest="declare [2 x float] @g()"),
)
CALLBR_RESULTS = Feature(
    "a 'callbr' with a result", since=11, example=in_function('%r = callbr i32 asm "", "=r"() to label %a []\na:')
)
POINTER_EXCHANGE = Feature(
    "'atomicrmw xchg' of a pointer",
    since=15,
    example=in_function("atomicrmw xchg i8** %p, i8* null seq_cst", "i8** %p"),
)
VECTOR_ATOMIC_ARITHMETIC = Feature(
    "'atomicrmw' of a vector",
    since=19,
    example=in_function("atomicrmw fadd <2 x half>* %p, <2 x half> zeroinitializer seq_cst", "<2 x half>* %p"),
)
VECTOR_ATOMIC_INTEGERS = Feature(
    "'atomicrmw' of a vector of integers",
    since=23,
    example=in_function("atomicrmw add ptr %p, <2 x i8> zeroinitializer monotonic", "ptr %p"),
)
VECTOR_ATOMIC_ACCESS = Feature(
    "an atomic load or store of a vector",
    since=22,
    example=in_function("load atomic <2 x float>, <2 x float>* %p seq_cst, align 8", "<2 x float>* %p"),
)
ATOMIC_OPERATIONS = {
    operation: Feature(
        f"'atomicrmw {operation}'",
        since=since,
        example=in_function(f"atomicrmw {operation} {type}* %p, {type} %x seq_cst", f"{type}* %p, {type} %x"),
    )
    for since, type, operations in (
        (9, "float", "fadd fsub"),
        (15, "float", "fmax fmin"),
        (16, "i32", "uinc_wrap udec_wrap"),
        (20, "i32", "usub_cond usub_sat"),
        (21, "float", "fmaximum fminimum"),
        (23, "float", "fmaximumnum fminimumnum"),
    )
    for operation in operations.split()
}
FAST_STRUCTS = Feature(
    "fast-math flags on a struct",
    since=20,
    example=in_function("call nnan {float, float} @g()", rest="declare {float, float} @g()"),
)
ALLOCA_ADDRESS_SPACES = Feature(
    "an 'alloca' outside the stack's address space",
    since=15,
    example=in_function("alloca i8, addrspace(1)"),
    shows="addrspace(1)",
)
LABEL_CONSTRAINTS = Feature(
    "a label constraint in inline assembly",
    since=15,
    example=in_function('callbr void asm "", "!i"() to label %a [label %b]\na:\nret void\nb:'),
)
INDIRECT_OUTPUTS = Feature(
    "the result of a 'callbr' at a label that it jumps to",
    since=17,
    example=in_function('%r = callbr i32 asm "", "=r,!i"() to label %a [label %b]\na:\nret void\nb:\nadd i32 %r, 1'),
)
BUNDLE_METADATA = Feature(
    "metadata in an operand bundle", since=20, example=in_function('call void @f() ["a"(metadata !"b")]')
)

# Debug info.
DEBUG_INTRINSICS = Feature(
    "a call to 'llvm.dbg.value' or its like",
    until=18,
    is_upgraded=True,
    example=with_debug_info(
        "call void @llvm.dbg.value(metadata i32 %x, metadata !4, metadata !DIExpression()), !dbg !5",
        "declare void @llvm.dbg.value(metadata, metadata, metadata)",
    ),
    shows="call void @llvm.dbg.value",
)
DEBUG_RECORDS = Feature(
    "a debug record", since=19, example=with_debug_info("#dbg_value(i32 %x, !4, !DIExpression(), !5)")
)
DECLARED_VALUES = Feature(
    "'#dbg_declare_value'", since=22, example=with_debug_info("#dbg_declare_value(i32 %x, !4, !DIExpression(), !5)")
)
RECORD_KINDS = {
    "value": DEBUG_RECORDS,
    "declare": DEBUG_RECORDS,
    "declare_value": DECLARED_VALUES,
    "assign": DEBUG_RECORDS,
    "label": DEBUG_RECORDS,
}
IMPLICIT_CODE = Feature(
    "a location of implicit code",
    since=8,
    example=with_debug_info("").replace("line: 1,", "line: 1, isImplicitCode: true,"),
)
LISTED_EXPRESSIONS = Feature("an expression with no number in named metadata", since=6)
LINE_ZERO_PROLOGUES = Feature("a prologue that goes on past code at line 0", since=14)
VALUE_OFFSETS = Feature("the offset that 'llvm.dbg.value' takes", until=5)
ARGUMENT_LISTS = Feature(
    "!DIArgList",
    since=13,
    example=with_debug_info(
        "call void @llvm.dbg.value(metadata !DIArgList(i32 %x), metadata !4, metadata !DIExpression()), !dbg !5",
        "declare void @llvm.dbg.value(metadata, metadata, metadata)",
    ),
)
ATOMS = Feature(
    "a location's atomGroup and atomRank",
    since=21,
    example=with_debug_info("add i32 %x, 1, !dbg !DILocation(scope: !3, atomGroup: 1)").replace(
        "unit: !1", "unit: !1, keyInstructions: true"
    ),
)
SIZES_AS_METADATA = Feature(
    "metadata as a debug type's size or offset",
    since=21,
    example="!a = !{!0}\n!0 = !DIDerivedType(tag: DW_TAG_member, baseType: null, size: !DIExpression())",
)

# What the IR holds in every dialect. For a release that lacks one, the printer and the writer say the same in that
# release's way, or leave out a promise.
DSO_LOCAL = Feature("'dso_local'", since=6, example="@v = dso_local global i8 0")
SEPARATE_FAST_MATH = Feature(
    "'reassoc' or 'afn' without the other fast-math flags", since=6, example=in_function("fadd reassoc float 1.0, 1.0")
)
NUMBERED_LABELS = Feature("a label that is a number", since=9, example=in_function("br label %1\n1:"))
NUMBERED_ARGUMENTS = Feature("the number of an unnamed argument", since=10, example=in_function("", "i8 %0"))
POISON = Feature("'poison'", since=12, example="@v = global i8 poison")
TYPED_ATTRIBUTES = {
    name: Feature(f"a type on '{name}'", since=since, example=f"declare void @f(i8* {name}(i8))")
    for name, since in (("byval", 9), ("sret", 12), ("inalloca", 13))
}
ELEMENT_TYPES = Feature(
    "'elementtype'",
    since=13,
    example=in_function("call void @llvm.a(i8* elementtype(i8) null)", rest="declare void @llvm.a(i8*)"),
)
ASM_ELEMENT_TYPES = Feature(
    "'elementtype' on an operand of inline assembly",
    since=14,
    example=in_function('call void asm "", "*m"(i8* elementtype(i8) null)'),
)
ATOMIC_ALIGNMENTS = Feature(
    "an alignment on 'atomicrmw' or 'cmpxchg'",
    since=13,
    example=in_function("atomicrmw add i32* %p, i32 1 seq_cst, align 4", "i32* %p"),
)
NODEDUPLICATE = Feature("the spelling 'nodeduplicate'", since=13, example="$a = comdat nodeduplicate")
TYPED_ATOMIC_RECORDS = Feature("a record of 'atomicrmw' that gives its operand's type", since=13)
TYPED_ASM_RECORDS = Feature("a record of inline assembly that gives its type", since=14)

# How a release prints and writes what they all have.
OWN_BIT_ALIGNMENT = Feature(
    "an i1 that does not take the preferred alignment of i8",
    until=21,
    example='target datalayout = "i8:8:32"\n' + in_function("alloca i1"),
    shows="align 1",
)
PRINTED_SPLATS = Feature(
    "'splat' in printed text", since=20, example="@v = global <2 x i8> <i8 1, i8 1>", shows="splat"
)
NULL_SPLATS = Feature(
    "'splat' for a printed vector of null pointers",
    since=23,
    example="@v = global <2 x ptr> zeroinitializer",
    shows="splat",
)
POISON_LANES = Feature(
    "'poison' in a printed shuffle mask",
    since=17,
    example=in_function("shufflevector <2 x i8> %x, <2 x i8> %x, <2 x i32> <i32 1, i32 undef>", "<2 x i8> %x"),
    shows="i32 poison",
)
UNKNOWN_INTRINSIC_COMMENTS = Feature(
    "a comment on an unknown intrinsic", since=21, example="declare void @llvm.a()", shows="; Unknown intrinsic"
)
GEP_FLAG_BITS = Feature(
    "a bit for each flag of 'getelementptr'", since=19, example=in_function("getelementptr nuw i8, ptr null, i64 1")
)
# Earlier readers reject this record, which lets later ones load a function lazily.
BLOCK_ADDRESS_USERS = Feature("a record of the functions that use a block's address", since=15)
GUID_LISTS = Feature("a record of each global's GUID", since=23)
