"""The places in a module, other than its symbols and its assembly, that spell the name of a symbol or a section."""

# String attributes whose whole value is a function's name.
FUNCTION_ATTRIBUTES = ("alloc-variant-zeroed", "probe-stack", "trap-func-name", "counting-function")
INLINE_STACK_PROBE = "inline-asm"  # As the value of "probe-stack", this names no function.

# The code generator takes only the few hooks that it knows by name.
HOOK_ATTRIBUTES = (
    "instrument-function-entry",
    "instrument-function-entry-inlined",
    "instrument-function-exit",
    "instrument-function-exit-inlined",
)

# Lists of `_ZGV<shape>_<scalar name>(<vector name>)`.
VECTOR_VARIANTS_ATTRIBUTE = "vector-function-abi-variant"

# A list whose item at this position is a function's name.
MODULAR_FORMAT_ATTRIBUTE, MODULAR_FORMAT_POSITION = "modular-format", 3

# A WebAssembly function that is exported under its own name still is after a rename.
EXPORT_NAME_ATTRIBUTE = "wasm-export-name"

# What `#pragma clang section` leaves.
SECTION_ATTRIBUTES = ("bss-section", "data-section", "rodata-section", "relro-section", "implicit-section-name")

NAMING_ATTRIBUTES = (
    *FUNCTION_ATTRIBUTES,
    *HOOK_ATTRIBUTES,
    VECTOR_VARIANTS_ATTRIBUTE,
    MODULAR_FORMAT_ATTRIBUTE,
    EXPORT_NAME_ATTRIBUTE,
    *SECTION_ATTRIBUTES,
)

# Named metadata, and the positions in each of its nodes that hold a name, or a node that starts with one.
# With None, every position does.
NAMING_METADATA: dict[str, tuple[int, ...] | None] = {
    "cfi.functions": (0,),
    "aliases": None,
    "symvers": (0, 1),
    "dx.entryPoints": (1,),
    "#rs_export_var": (0,),
    "#rs_export_func": (0,),
    "#rs_export_foreach_name": (0,),
    "#rs_export_reduce": (2, 3, 4, 5, 6),
}
LINKER_OPTIONS_METADATA = "llvm.linker.options"
GUARD_SYMBOL_FLAG = "stack-protector-guard-symbol"
CFI_FLAG = "CFI Canonical Jump Tables"

# A host's variable in this section holds the modules or objects for GPUs.
DEVICE_CODE_SECTION = ".llvm.offloading"

# Linkers define these for every program, so they have one name only.
LINKER_SYMBOLS = frozenset(
    """
    _GLOBAL_OFFSET_TABLE_ _TLS_MODULE_BASE_ .TOC. _gp_disp __gnu_local_gp __global_pointer$ __ImageBase __stack_pointer
    __indirect_function_table __memory_base __table_base __tls_base __tls_size __tls_align __heap_base __data_end
    """.split()
)

# Linkers define these unless the program does.
PROVIDED_SYMBOLS = frozenset(
    """
    _DYNAMIC __ehdr_start __executable_start __bss_start _etext _edata _end __dso_handle __exidx_start __exidx_end
    __preinit_array_start __preinit_array_end __init_array_start __init_array_end __fini_array_start __fini_array_end
    __rela_iplt_start __rela_iplt_end __rel_iplt_start __rel_iplt_end _mh_execute_header __image_base__ __CTOR_LIST__
    __DTOR_LIST__ __RUNTIME_PSEUDO_RELOC_LIST__ __RUNTIME_PSEUDO_RELOC_LIST_END__ __wasm_call_ctors __wasm_init_tls
    __global_base __heap_end __stack_low __stack_high
    """.split()
)

# Compilers define these in every object that needs them, and count on the linker to keep one for the whole program.
# A run time, a debugger or another library finds that one by its name.
PROGRAM_WIDE_SYMBOLS = frozenset(
    """
    __cpp_exception __c_longjmp .stapsdt.base _.stapsdt.base __cfi_check __start_hwasan_globals __stop_hwasan_globals
    __llvm_profile_raw_version __llvm_profile_filename __llvm_profile_counter_bias __llvm_profile_bitmap_bias
    __llvm_profile_sampling __msan_track_origins __msan_keep_going __dfsan_track_origins __memprof_histogram
    __memprof_profile_filename __memprof_default_options_str
    """.split()
)
PROGRAM_WIDE_PREFIXES = ("__tysan_v1_",)

# The starts of the names of sections that list functions to be run before `main`.
CONSTRUCTOR_SECTIONS = (".init_array", ".preinit_array", ".ctors", ".CRT$X", "__DATA,__mod_init_func")
DESTRUCTOR_SECTIONS = (".fini_array", ".dtors", "__DATA,__mod_term_func")  # And after it.

# Intrinsics, and the position of an argument whose symbol must be defined in the same module.
DEFINED_ARGUMENTS = {"llvm.coro.id": 3, "llvm.coro.id.async": 3, "llvm.localrecover": 0}
