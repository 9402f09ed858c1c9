"""How an LTO summary encodes what it says of a module's globals."""

from .releases import Feature

# By the first release that reads each. The additions after the last serve profiles and memory hints.
_VERSIONS = {0: 3, 6: 4, 8: 6, 9: 7, 10: 8, 11: 9}
HAS_FLAGS = Feature("the flags of a summary and of its functions", since=6)
HAS_READ_COUNTS = Feature("the flags of a variable, and a count of those that a function only reads", since=8)
HAS_WRITE_COUNTS = Feature("a count of the variables that a function only writes", since=9)
HAS_VTABLES = Feature("the slots and types of vtables", since=9)


def version_for(release: int) -> int:
    return max(version for since, version in _VERSIONS.items() if since <= release)


# Of the whole summary, by the module flag that asks for each.
FLAGS = {"EnableSplitLTOUnit": 0x8, "UnifiedLTO": 0x200}

# A global's flags start with its linkage, numbered in this order. The rest follow, and last its visibility.
LINKAGES = (
    "external", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", "appending", "internal",
    "private", "extern_weak", "common",
)  # fmt: skip
NOT_IMPORTABLE, LIVE, DSO_LOCAL, CAN_BE_HIDDEN = 0x10, 0x20, 0x40, 0x80
VISIBILITY_SHIFT = 8

FUNCTION_FLAGS = {"noinline": 0x10, "alwaysinline": 0x20}
MAY_THROW, HAS_UNKNOWN_CALL = 0x80, 0x100

CONSTANT_VARIABLE = 0x4
VCALL_VISIBILITY_SHIFT = 3

KEEP_LISTS = ("llvm.used", "llvm.compiler.used")
LIVE_ROOTS = (*KEEP_LISTS, "llvm.global_ctors", "llvm.global_dtors", "llvm.global.annotations")

# The intrinsics that take a type's identifier, with its position among the arguments.
TYPE_TESTS = {
    "llvm.type.test": 1,
    "llvm.public.type.test": 1,
    "llvm.type.checked.load": 2,
    "llvm.type.checked.load.relative": 2,
}
PURE_VIRTUAL = "__cxa_pure_virtual"
