"""The rules that only some releases' verifiers have. Those of debug info are in `debug_rules`."""

from __future__ import annotations

from .features import in_function
from .releases import STILL, Feature


class Rule(Feature):
    """A check that the releases from `since` to `until` make. `what` is the message, and `example` breaks the rule."""

    __slots__ = ()

    def __init__(self, what: str, example: str, *, since: int = 0, until: int = STILL) -> None:
        super().__init__(what, since=since, until=until, example=example)


def forbids(release: int, rule: Rule | None) -> bool:
    """For a look-up in a table of rules."""
    return rule is not None and rule.exists_in(release)


def _layout(text: str) -> str:
    return f'target datalayout = "{text}"\n'


def _marked(attributes: str, rest: str = "") -> str:
    return f"declare void @f() {attributes}\n{rest}"


def _calling(name: str, *arguments: str, result: str = "void", then: str = "", rest: str = "") -> str:
    """An example that calls `llvm.NAME`. An argument that is only a type is undefined."""
    arguments = tuple(each if each.rstrip(">").count(" ") % 2 else f"{each} undef" for each in arguments)
    declaration = f"declare {result} @llvm.{name}({', '.join(each.rpartition(' ')[0] for each in arguments)})"
    return in_function(f"call {result} @llvm.{name}({', '.join(arguments)}){then}", "ptr %p", f"{declaration}\n{rest}")


def _attached(instruction: str, kind: str, operands: str = "") -> str:
    return in_function(f"{instruction}, !{kind} !{{{operands}}}", "ptr %p, i8 %x" if "%p" in instruction else "i8 %x")


def _flags(*flags: str) -> str:
    nodes = "".join(f"!{number} = !{{{flag}}}\n" for number, flag in enumerate(flags))
    return f"{nodes}!llvm.module.flags = !{{{', '.join(f'!{number}' for number in range(len(flags)))}}}\n"


def _in_funclet(pad: str, rest: str = "") -> str:
    head = "define void @f(ptr %p) personality ptr @__CxxFrameHandler3 {\ninvoke void %p() to label %a unwind label %b"
    return f"{head}\na:\nret void\nb:\n{pad}\n}}\ndeclare i32 @__CxxFrameHandler3(...)\n{rest}"


_CALL, _LOAD, _ADD = "call void %p()", "load ptr, ptr %p", "add i8 %x, 1"
_OPAQUE = "%t = type opaque\n"
_RESOLVER = "define ptr @r() {\nret ptr null\n}"

# The data layout.
POINTER_NUMBERS = Rule("a pointer's numbers cannot be zero", _layout("p:32:32:32:0"), since=7)
STACK_POWERS = Rule("an alignment must be a power of two of bytes", _layout("S24"), since=10)
NATURAL_BYTES = Rule("an i8 must be aligned to 8 bits", _layout("i8:16"), since=16)
NARROW_INDICES = Rule("a pointer's index cannot be wider than the pointer", _layout("p:32:32:32:64"), since=18)
NONZERO_LAYOUT = Rule("only the alignment of aggregates can be zero", _layout("S0"), since=20)
SMALL_ALIGNMENTS = Rule("an alignment must be under 65536 bits", _layout("i32:65536"), since=20)

# Types.
FIXED_STRUCTS = Rule("a struct cannot hold a scalable vector", "declare {<vscale x 1 x i8>} @f()", until=11)
FIXED_ARRAYS = Rule("an array cannot hold a scalable vector", "declare [1 x <vscale x 1 x i8>] @f()", until=17)
FINITE_STRUCTS = Rule("a struct cannot contain itself", "%t = type { %t }\ndeclare void @f(%t)", since=20)
TARGET_PARAMETERS = Rule(
    "this target type has the wrong number of parameters", 'declare target("aarch64.svcount", 1) @f()', since=20
)

# Attributes.
ALIGNED_POINTERS = Rule("'align' does not apply to a value of type", "declare void @f(i8 align 4)", since=12)
DEFINED_RESULTS = Rule("'noundef' does not apply to a value of type", "declare noundef void @f()", since=12)
VSCALE_MINIMUM = Rule("'vscale_range' needs a minimum from 1", _marked("vscale_range(0, 1)"), since=14)
SMALL_ARGUMENTS = Rule(
    "an argument in memory must be under 4 GiB", "declare void @f(ptr byval([4294967296 x i8]))", since=19
)
VSCALE_POWERS = Rule("'vscale_range' needs powers of two", _marked("vscale_range(3, 4)"), since=17)
KEY_NEEDS_SIGNING = Rule(
    '"sign-return-address-key" needs "sign-return-address"', _marked('"sign-return-address-key"="a_key"'), since=19
)
SPELLED_ENFORCEMENT = Rule(
    '"branch-target-enforcement" must be "true" or "false"', _marked('"branch-target-enforcement"'), since=18, until=18
)
EXCLUSIVE_STRINGS = {
    frozenset(f"aarch64_{name}" for name in names.split()): Rule(
        "cannot stand together", _marked(" ".join(f'"aarch64_{name}"' for name in names.split()[:2])), since=since
    )
    for since, names in (
        (16, "pstate_sm_enabled pstate_sm_compatible"),
        (19, "new_za in_za out_za inout_za preserves_za"),
        (18, "new_zt0 in_zt0 out_zt0 inout_zt0 preserves_zt0"),
        (20, "za_state_agnostic new_za in_za out_za inout_za preserves_za"),
        (20, "za_state_agnostic new_zt0 in_zt0 out_zt0 inout_zt0 preserves_zt0"),
    )
}
_BOOLEAN = "|true|false"
_DENORMAL = "(|ieee|preserve-sign|positive-zero|dynamic)"
UNSIGNED = "0*[0-9]{1,10}"
# The values that a function's string attribute may have.
STRING_VALUES = {
    name: (pattern, Rule(f'"{name}" cannot have the value', _marked(f'"{name}"="{wrong}"'), since=since, until=until))
    for names, pattern, wrong, since, until in (
        ("less-precise-fpmad no-signed-zeros-fp-math no-jump-tables no-inline-line-tables", _BOOLEAN, "?", 13, STILL),
        ("profile-sample-accurate use-sample-profile", _BOOLEAN, "?", 13, STILL),
        ("no-infs-fp-math no-nans-fp-math", _BOOLEAN, "?", 13, 22),
        ("unsafe-fp-math", _BOOLEAN, "?", 13, 21),
        ("approx-func-fp-math", _BOOLEAN, "?", 15, 21),
        ("patchable-function-prefix patchable-function-entry", UNSIGNED, "?", 10, STILL),
        ("warn-stack-size", UNSIGNED, "?", 13, STILL),
        ("frame-pointer", "all|non-leaf|none|reserved|non-leaf-no-reserve", "?", 10, STILL),
        ("sign-return-address", "none|all|non-leaf", "?", 18, STILL),
        ("sign-return-address-key", "a_key|b_key", "?", 18, STILL),
        ("branch-target-enforcement", _BOOLEAN, "?", 18, STILL),
        ("branch-protection-pauth-lr guarded-control-stack", _BOOLEAN, "?", 19, STILL),
        ("denormal-fp-math denormal-fp-math-f32", f"{_DENORMAL}(,{_DENORMAL})?", "?", 20, 22),
        ("patchable-function-entry-section alloc-variant-zeroed", ".+", "", 21, STILL),
        ("vector-function-abi-variant", "(_ZGV(_LLVM_|[a-z])[MN](x|[0-9]+)[A-Za-z0-9]+_[^,]+(,|$))*", "?", 18, STILL),
        ("modular-format", "[^,]*,[^,]*,[0-9]+,[^,]*,.*", "?", 22, STILL),
        ("target-features", "([-+][^,]*(,[-+][^,]*)*)?", "?", 22, STILL),
    )
    for name in names.split()
}
FRAME_POINTERS = {
    value: Rule('"frame-pointer" cannot have the value', _marked(f'"frame-pointer"="{value}"'), since=10, until=until)
    for value, until in (("reserved", 18), ("non-leaf-no-reserve", 21))
}

# Functions.
INTERRUPT_FRAMES = Rule(
    "the first parameter of a 'x86_intrcc' function must be 'byval'", "declare x86_intrcc void @f(i8*)", since=12
)
SHADER_ARGUMENTS = Rule("cannot have a 'byval' parameter", "declare amdgpu_kernel void @f(i8* byval(i8))", since=12)
REAL_ENTRY_COUNTS = Rule(
    "a function's entry count cannot be synthetic",
    'define void @f() !prof !{!"synthetic_function_entry_count", i64 1} {\nret void\n}',
    until=6,
)
CALLED_INTRINSICS = Rule(
    "an intrinsic can only be called; its address cannot be taken",
    "declare void @llvm.a()\n@v = global void ()* @llvm.a",
    since=13,
)
NO_LABEL_PARAMETERS = Rule("a function cannot take a label", "declare void @f(label)", since=21)
NO_OPAQUE_PARAMETERS = Rule("a function cannot take an opaque struct", _OPAQUE + "declare void @f(%t)", since=21)
NAKED_ARGUMENTS = Rule(
    "a 'naked' function cannot use its arguments", "define i8 @f(i8 %x) naked {\nret i8 %x\n}", since=20
)
UNDEFINED_ZT0 = Rule("'aarch64_zt0_undef' can stand only on a call", _marked('"aarch64_zt0_undef"'), since=20, until=22)
_ZEROED = 'declare ptr @f() "alloc-variant-zeroed"="g"\ndeclare '
ZEROED_VARIANTS = Rule(
    '"alloc-variant-zeroed" must name a zeroing allocator of the same type and family',
    _ZEROED + "ptr @g()",
    since=21,
)
ZEROED_CONVENTIONS = Rule(
    '"alloc-variant-zeroed" must name a function of the same calling convention',
    _ZEROED + 'fastcc ptr @g() allockind("alloc,zeroed")',
    since=23,
)
FORMAT_ARGUMENTS = Rule(
    '"modular-format" names an argument that does not exist',
    'declare void @f(ptr) "modular-format"="printf,1,3,a,b"',
    since=22,
)
FIRST_FORMAT_ARGUMENTS = Rule(
    '"modular-format" counts arguments from 1',
    'declare void @f(ptr) "modular-format"="printf,1,0,a,b"',
    since=22,
    until=22,
)
FORMAT_STRINGS = Rule(
    '"modular-format" needs the position of a format string, and two names',
    'declare void @f(ptr) "modular-format"="printf,0,1,a,b"',
    since=23,
)
KCFI_TYPES = Rule(
    "a function can have one !kcfi_type, which holds one i32", "declare !kcfi_type !{} void @f()", since=16
)
KNOWN_ENTRY_COUNTS = Rule(
    "a function's !prof cannot be 'unknown'", 'define void @f() !prof !{!"unknown", !"a"} {\nret void\n}', until=21
)
WORK_GROUP_SIZES = Rule(
    "!reqd_work_group_size must hold three integers whose product fits in 64 bits",
    "declare !reqd_work_group_size !{} void @f()",
    since=23,
)
FLAT_WORK_GROUPS = Rule(
    'on AMDGPU, "amdgpu-flat-work-group-size" must be the product of !reqd_work_group_size, twice',
    'target triple = "amdgcn-amd-amdhsa"\ndeclare !reqd_work_group_size !{i32 1, i32 1, i32 1} void @f()',
    since=23,
)
UNUSED_SIGNATURES = Rule("llvm.trap cannot have the type", "declare i8 @llvm.trap()", since=23)

# Other symbols.
CONSTRUCTOR_DATA = Rule(
    "must hold an i32 priority, a function pointer and a data pointer",
    "@llvm.global_ctors = appending global [0 x {i32, void ()*}] zeroinitializer",
    since=9,
)
IMPORTED_ALIASES = Rule("dllimport needs a declaration", "@v = global i8 0\n@a = dllimport alias i8, i8* @v", since=7)
NAMED_COMDATS = Rule(
    "a comdat's global cannot be private", "$v = comdat any\n@v = private global i8 0, comdat", until=9
)
STRONG_IMPORTS = Rule("dllimport cannot be extern_weak", "declare extern_weak dllimport void @f()", until=11)
CHECKED_IFUNCS = Rule(
    "an ifunc's resolver has the wrong type",
    "@i = ifunc void (), i8* ()* @r\ndefine i8* @r() {\nret i8* null\n}",
    since=14,
)
VISIBLE_EXPORTS = Rule("dllexport cannot be hidden", "@v = hidden dllexport global i8 0", since=16)
VISIBLE_IMPORTS = Rule("dllimport needs default visibility", "@v = external hidden dllimport global i8", since=7)
CONFINED_TILES = Rule("only an intrinsic can take or return x86_amx", "declare x86_amx @f()", since=13)
ABSOLUTE_RANGES = Rule("!absolute_symbol must hold pairs", "@v = external global i8, !absolute_symbol !{}", since=17)
SYMBOL_REFERENCES = {
    kind: Rule(f"!{kind} must hold exactly one pointer", f"@v = global i8 0, !{kind} !{{}}", since=since)
    for kind, since in (("associated", 17), ("implicit.ref", 22))
}
SECTION_PROPERTIES = Rule(
    "!elf_section_properties must hold two integers", "@v = global i8 0, !elf_section_properties !{}", since=23
)
SIZED_INITIALISERS = Rule("an initialiser must have a size", _OPAQUE + "@v = global %t undef", since=21)
ADDRESSABLE_VARIABLES = Rule(
    "the variable is too large for its address space", _layout("p:8:8") + "@v = external global [256 x i8]", since=23
)
UNUSED_LISTS = Rule(
    "nothing may use this list", "@llvm.used = external global [0 x ptr]\n@v = global ptr @llvm.used", since=17
)
UNSIGNED_CONSTRUCTORS = Rule(
    "a constructor or destructor is signed by a module flag, and not by 'ptrauth'",
    "@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] "
    "[{i32, ptr, ptr} {i32 1, ptr ptrauth (ptr @f, i32 1), ptr null}]\ndeclare void @f()",
    since=23,
)
NO_COPIED_ALIASES = Rule(
    "an alias cannot have 'available_externally' linkage",
    "@v = available_externally global i8 0\n@a = available_externally alias i8, ptr @v",
    until=15,
)
DEFINED_RESOLVERS = Rule(
    "an ifunc's resolver must be a definition", "@i = ifunc void (), ptr @r\ndeclare ptr @r()", since=15
)
IFUNC_LINKAGES = Rule(
    "an ifunc cannot have this linkage", "@i = available_externally ifunc void (), ptr @r\n" + _RESOLVER, since=15
)
POINTER_RESOLVERS = Rule(
    "an ifunc's resolver must return a pointer", "@i = ifunc void (), ptr @r\ndefine i8 @r() {\nret i8 0\n}", since=16
)
EXACT_RESOLVERS = Rule(
    "an ifunc's resolver must be a function",
    "@i = ifunc void (), ptr getelementptr (i8, ptr @r, i32 4)\n" + _RESOLVER,
    since=16,
)
NEAR_RESOLVERS = Rule(
    "an ifunc's resolver must be in its address space",
    "@i = ifunc void (), ptr addrspacecast (ptr addrspace(1) @r to ptr)\n" + _RESOLVER.replace("()", "() addrspace(1)"),
    until=15,
)

# Named metadata.
COMMAND_LINES = Rule("!llvm.commandline must hold one string", "!llvm.commandline = !{!0}\n!0 = !{}", since=8)
CHECKED_FLAGS = {
    name: Rule(f'"{name}"', _flags(f'i32 1, !"{name}", !{{!{{}}}}'), since=since)
    for name, since in (("CG Profile", 7), ("SemanticInterposition", 11))
}
NO_MINIMUM_FLAGS = Rule("a module flag's behaviour cannot be 'min'", _flags('i32 8, !"a", i32 1'), until=14)
PAIRED_ABI_FLAGS = Rule(
    "the flags for the pointer authentication ABI's platform and version must come together",
    _flags('i32 1, !"aarch64-elf-pauthabi-version", i32 1'),
    since=19,
)
SIGNING_FLAGS = Rule(
    '"ptrauth-init-fini" and its address discrimination must be 0 or 1, and the second needs the first',
    _flags('i32 1, !"ptrauth-init-fini", i32 2'),
    since=23,
)
BUFFER_MODES = Rule(
    "a flag for an AMDGPU buffer's mode must be a 'max' of 0, 1 or 2",
    _flags('i32 1, !"amdgpu.buffer.oob.mode", i32 1'),
    since=23,
)
ERRNO_TAGS = Rule("!llvm.errno.tbaa cannot be empty", "!llvm.errno.tbaa = !{}", since=22)

# Instructions.
AMDGPU_STACK = Rule(
    "on AMDGPU, an alloca must be in address space 5",
    'target triple = "amdgcn-amd-amdhsa"\n' + in_function("alloca i8, addrspace(0)"),
    since=21,
)
SWIFT_ERROR_SLOTS = Rule("a swifterror alloca must hold one pointer", in_function("alloca swifterror i8"), since=15)
ADDRESSABLE_LANES = Rule(
    "getelementptr cannot index a vector whose lanes are not whole bytes",
    in_function("getelementptr <2 x i1>, ptr %p, i64 0, i64 1", "ptr %p"),
    since=23,
)
LOGICAL_POINTERS = Rule(
    'a module with the flag "require-logical-pointer" cannot have alloca or getelementptr',
    _flags('i32 1, !"require-logical-pointer", i32 1') + in_function("alloca i8"),
    since=23,
)
CATCH_ARGUMENTS = Rule(
    "a catchpad's arguments must be allocas or constants",
    _in_funclet("%s = catchswitch within none [label %c] unwind to caller\nc:\ncatchpad within %s [ptr %p]\nret void"),
    since=23,
)
FUNCLET_CALLS = Rule(
    'this call needs a "funclet" bundle',
    _in_funclet(
        "cleanuppad within none []\ncall void @llvm.objc.release(ptr %p)\nret void",
        "declare void @llvm.objc.release(ptr)",
    ),
    since=17,
)
MARKER_EDGES = Rule(
    "an unwind edge can enter only one pad",
    _in_funclet(
        "%c = cleanuppad within none []\ninvoke void @llvm.donothing() to label %a unwind label %d\n"
        "d:\ncleanuppad within %c []\nunreachable",
        "declare void @llvm.donothing()",
    ),
    until=18,
)

# Calls.
CALLABLE_CONVENTIONS = Rule(
    "this calling convention does not permit calls", in_function("call spir_kernel void %p()", "ptr %p"), since=21
)
UNCALLABLE_KERNELS = Rule(CALLABLE_CONVENTIONS.what, in_function("call ptx_kernel void %p()", "ptr %p"), since=23)
ALIGNED_ARGUMENTS = Rule(
    "an argument or result is too strictly aligned",
    in_function("call <2147483648 x i32> %p()", "ptr %p"),
    since=15,
)
CHECKED_BUNDLES = {
    tag: Rule(f'one "{tag}" bundle', in_function(f'call void @f() ["{tag}"(), "{tag}"()]'), since=since)
    for tag, since in (
        ("cfguardtarget", 10),
        ("preallocated", 11),
        ("gc-live", 11),
        ("clang.arc.attachedcall", 13),
        ("ptrauth", 15),
        ("kcfi", 16),
    )
}
ATTACHED_FUNCTIONS = Rule(
    'a "clang.arc.attachedcall" bundle must hold a function that retains or claims the result',
    in_function('call i8* @g() ["clang.arc.attachedcall"(i64 0)]', rest="declare i8* @g()"),
    since=14,
)
INDIRECT_POINTERS = Rule(
    "an indirect constraint needs a pointer", in_function('call void asm "", "*m"(i8 0)'), since=14
)
EQUAL_ALIGNMENTS = Rule(
    "musttail needs the caller's alignment on each argument",
    "define void @f(i8* %p) {\nmusttail call void @f(i8* align 4 %p)\nret void\n}",
    until=10,
)
RETURNED_RESULTS = Rule(
    "a musttail call's result must be returned", "define i8 @f() {\nmusttail call i8 @f()\nret i8 undef\n}", until=12
)
EQUAL_PARAMETERS = Rule(
    "musttail needs the caller's parameter types",
    "define cc18 void @f(i8 %x) {\nmusttail call cc18 void @g()\nret void\n}\ndeclare cc18 void @g()",
    until=12,
)
DIRECT_RETURNS = Rule(
    "a musttail call must be followed by a return",
    "define ptr @f() {\n%r = musttail call ptr @f()\n%c = bitcast ptr %r to ptr\nret ptr %c\n}",
    since=23,
)
LABELLED_TARGETS = Rule(
    "callbr needs one label constraint for each indirect target",
    in_function('callbr void asm "", "i"(ptr blockaddress(@f, %b)) to label %a [label %b]\na:\nret void\nb:'),
    since=15,
)
_ANCHOR = "declare token @llvm.experimental.convergence.anchor()"
_ANCHORED = "%t = call token @llvm.experimental.convergence.anchor()\n"
CONVERGENCE = Rule(
    "controlled and uncontrolled convergence cannot mix in a function",
    in_function(f"{_ANCHORED}{_CALL} convergent", "ptr %p", _ANCHOR),
    since=17,
)
CONVERGENT_TOKENS = Rule(
    "only a convergent call can have a convergence token",
    in_function(f'{_ANCHORED}{_CALL} ["convergencectrl"(token %t)]', "ptr %p", _ANCHOR),
    since=17,
    until=20,
)

# The personalities whose handlers are funclets that a call must name.
FUNCLET_PERSONALITIES = frozenset(
    """
    __CxxFrameHandler3 __C_specific_handler _except_handler3 _except_handler4 ProcessCLRException
    __gxx_wasm_personality_v0
    """.split()
)

# Calls of intrinsics.
EXCLUSIVE_ACCESS_TYPES = Rule("argument 0 needs 'elementtype'", _calling("arm.ldrex.p0", "ptr", result="i32"), since=15)
_ASSUME = "assume", "i1 true"
CHECKED_ASSUMPTIONS = Rule(
    "an assumption cannot have the tag", _calling(*_ASSUME, then=' ["a"()]').replace("ptr %p", ""), since=11
)
PLAIN_ASSUMPTIONS = Rule(
    "an assumption that has bundles must assume 'true'", _calling("assume", "i1", then=' ["ignore"()]'), since=22
)
KNOWN_ASSUMPTIONS = Rule("an assumption cannot have the tag", _calling(*_ASSUME, then=' ["nofree"(ptr %p)]'), since=23)
# From that release, all the tags that there are, each with a pattern for the kinds of its operands.
ASSUMPTIONS = {
    "align": "pointer integer( integer)?",
    "cold": "",
    "dereferenceable": "pointer integer",
    "dereferenceable_or_null": "pointer integer",
    "nonnull": "pointer",
    "noundef": "[^ ]+",
    "separate_storage": "pointer pointer",
    "ignore": ".*",
}
CONSTANT_EXTENTS = Rule(
    'the assumption "dereferenceable" has the wrong operands',
    _calling(*_ASSUME, then=' ["dereferenceable"(ptr %p, i64 undef)]'),
    until=20,
)
SHARED_STORAGE = Rule(
    "an assumption cannot have the tag", _calling(*_ASSUME, then=' ["separate_storage"(ptr %p, ptr %p)]'), until=15
)
EVEN_SWAPS = Rule(
    "llvm.bswap needs an even number of bytes", _calling("bswap.i8", "i8", result="i8").replace("ptr %p", ""), since=11
)
VARIADIC_STARTS = Rule("llvm.va_start needs a variadic function", _calling("va_start", "ptr"), since=19)
THREAD_LOCAL_ADDRESSES = Rule(
    "llvm.threadlocal.address needs a thread-local global",
    _calling("threadlocal.address.p0", "ptr", result="ptr"),
    since=19,
)
INDEX_MASKS = Rule(
    "the mask must be as wide as the pointer's index", _calling("ptrmask.p0.i8", "ptr", "i8", result="ptr"), since=18
)
DYNAMIC_AREAS = Rule(
    "the result must be as wide as a pointer to the stack",
    _calling("get.dynamic.area.offset.i8", result="i8"),
    since=21,
)
THREAD_POINTERS = Rule(
    "the result must be in the address space of globals",
    _layout("G1") + _calling("thread.pointer.p0", result="ptr"),
    since=21,
)
STACK_ENTRIES = Rule(
    "the result must point to the stack", _layout("A1") + _calling("sponentry.p0", result="ptr"), since=23
)
PREDICATED_SPLICES = Rule(
    "the index must be from",
    _calling(
        "experimental.vp.splice.v2i8", "<2 x i8>", "<2 x i8>", "i32 2", "<2 x i1>", "i32", "i32", result="<2 x i8>"
    ),
    since=21,
)
NARROW_STRIDES = Rule(
    "the stride cannot be wider than 64 bits",
    _calling("matrix.column.major.load.v1i8.i128", "ptr", "i128 1", "i1 0", "i32 1", "i32 1", result="<1 x i8>"),
    since=22,
)
LIVE_STATEPOINTS = Rule(
    "gc.result needs the token of a statepoint",
    _calling("experimental.gc.result.i8", "token", result="i8").replace("%p) {", '%p) gc "a" {'),
    until=15,
)
BOUNDED_SPLICES = Rule(
    "the index must be from",
    _calling("vector.splice.left.v2i8", "<2 x i8>", "<2 x i8>", "i32 9", result="<2 x i8>"),
    until=22,
)
COROUTINE_IDS = Rule(
    "llvm.coro.begin needs the token of llvm.coro.id", _calling("coro.begin", "token", "ptr", result="ptr"), since=23
)
COROUTINE_PARTS = Rule(
    "llvm.coro.id needs a constant alignment, an alloca or null, and a function or null",
    _calling("coro.id", "i32", "ptr null", "ptr null", "ptr null", result="token"),
    since=23,
)
# The widths of the formats that `llvm.convert.to.arbitrary.fp` and its inverse take.
FLOAT_FORMATS = {
    **dict.fromkeys("Float8E5M2 Float8E5M2FNUZ Float8E4M3 Float8E4M3FN Float8E4M3FNUZ Float8E4M3B11FNUZ".split(), 8),
    "Float8E3M4": 8,
    "Float8E8M0FNU": 8,
    "Float6E3M2FN": 6,
    "Float6E2M3FN": 6,
    "Float4E2M1FN": 4,
}

# The metadata of instructions. A release checks a kind that is listed here only if it has the rule.
CHECKED_ATTACHMENTS = {
    kind: Rule(
        "alias scope" if kind in ("alias.scope", "noalias") else f"!{kind}",
        _attached(instruction, kind, "i8 0"),
        since=since,
    )
    for since, instruction, kinds in (
        (10, _ADD, "prof"),
        (12, _ADD, "annotation"),
        (14, _ADD, "alias.scope noalias invariant.group"),
        (15, _ADD, "llvm.access.group memprof callsite"),
        (19, _ADD, "mmra"),
        (20, _ADD, "noalias.addrspace"),
        (22, _ADD, "nofree callee_type captures alloc_token"),
        (23, _ADD, "nofpclass noundef invariant.load inline_history mem.cache_hint amdgpu.expected.active.lanes"),
    )
    for kind in kinds.split()
}
LOADED_EXTENTS = Rule(
    "only a load can be said to be dereferenceable",
    _attached("inttoptr i8 %x to i8*", "dereferenceable", "i64 1"),
    until=9,
)
UNSIZED_TAGS = Rule(
    "!tbaa cannot give sizes",
    _attached("load i8, i8* null", "tbaa", "!0, !0, i64 0, i64 1") + '!0 = !{!{!"root"}, i64 1, !"a"}',
    until=5,
)
ATTACHED_UNITS = Rule(
    "this compile unit is not listed in !llvm.dbg.cu",
    _attached(_ADD, "a", "!1")
    + _flags('i32 2, !"Debug Info Version", i32 3')
    + '!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !DIFile(filename: "a", directory: ""))',
    since=11,
)
PLAIN_ACCURACY = Rule(
    "!fpmath needs a floating-point result", _attached("call [2 x float] %p()", "fpmath", "float 1.0"), until=22
)
SCALAR_RANGES = Rule(
    "a vector cannot have !range",
    in_function("load <2 x i8>, <2 x i8>* %p, !range !{i8 0, i8 5}", "<2 x i8>* %p"),
    until=16,
)
EMPTY_NONNULL = Rule("!nonnull must be empty", _attached(_LOAD, "nonnull", "i8 0"), since=16)
TRIP_COUNTS = Rule(
    "llvm.loop.estimated_trip_count must hold one integer of at most 32 bits",
    _attached(_ADD, "llvm.loop", '!{!"llvm.loop.estimated_trip_count"}'),
    since=22,
)
FLAT_ANNOTATIONS = Rule("!annotation must hold strings", _attached(_ADD, "annotation", '!{!"a"}'), until=16)
KNOWN_PROFILES = Rule(
    '!prof must start with "branch_weights", "VP" or "unknown"', _attached(_CALL, "prof", '!"a", i32 1'), since=21
)
LONG_PROFILES = Rule("!prof has too few operands", _attached(_CALL, "prof", '!"unknown"'), until=20)
NAMED_PASSES = Rule("an 'unknown' !prof must name the pass that made it", LONG_PROFILES.example, since=22)
UNMARKED_WEIGHTS = Rule(
    "branch weights cannot be 'expected'", _attached(_CALL, "prof", '!"branch_weights", !"expected", i32 1'), until=18
)
VALUE_PROFILES = Rule(
    "a value profile must hold a kind, a total, and pairs of value and count",
    _attached(_CALL, "prof", '!"VP", i32 0'),
    since=21,
)
DISTINCT_VALUES = Rule(
    "a value profile cannot list a value twice",
    _attached(_CALL, "prof", '!"VP", i32 0, i64 2, i64 7, i64 1, i64 7, i64 1'),
    since=23,
)
_STACK = '!{!{i64 1}, !"cold"'
CONTEXT_SIZES = Rule(
    "an entry of !memprof can go on only with pairs of integers",
    _attached(f"{_CALL}, !callsite !{{i64 1}}", "memprof", _STACK + ', !"a"}'),
    since=22,
)
PROFILED_CALL_SITES = Rule("!memprof needs !callsite", _attached(_CALL, "memprof", _STACK + "}"), since=23)
BARE_CALLEE_TYPES = Rule(
    "!callee_type must list generalized type identifiers",
    _attached(_CALL, "callee_type", '!{i64 0, !"a.generalized"}'),
    since=23,
)
