"""As `conversions`, for the changes between releases 5 and 14."""

from __future__ import annotations

from .features import in_function
from .releases import Feature
from .verifier_rules import STRONG_IMPORTS

# Attributes.
FRAME_POINTER_STRING = Feature('the attribute "frame-pointer"', since=8)
VALID_NULL = Feature("a function in which a null pointer is valid", since=7)
DENORMAL_PAIRS = Feature("denormal modes for inputs and for 'float'", since=11)
PROTECTION_BY_FLAGS = Feature("module flags for branch protection", since=12)
PROTECTED_TARGETS = "aarch64|arm64"
STRICT_CALLERS = Feature("'strictfp' on a call only if its function has it", since=11)
# Until then, a pointer that broke its promise was undefined behaviour, as it now is only beside 'noundef'.
POISONING_ATTRIBUTES = Feature("poison for a broken 'nonnull' or 'align'", since=12)
WORD_SLOTS = "aarch64|arm64"  # The targets that align each argument on the stack to 8 bytes or more.
# Until then, an unused call to a function that writes nothing was deleted, even if it might never return.
ENDLESS_CALLS = Feature("a call whose only effect is that it may not return", since=12)

# Globals and named metadata.
KEPT_ELF_GROUPS = Feature("a 'nodeduplicate' comdat in ELF", since=13)
WEAK_IMPORTS = Feature("a symbol that is both 'extern_weak' and 'dllimport'", since=STRONG_IMPORTS.until + 1)
LOCAL_IFUNCS = Feature(
    "'dso_local' on an ifunc",
    since=7,
    example="@i = dso_local ifunc void (), void ()* ()* @r\ndefine void ()* @r() {\nret void ()* null\n}",
)
DEPENDENT_LIBRARIES = Feature("!llvm.dependent-libraries", since=9)

# Module flags.
GREATEST_DWARF_VERSION = Feature("merging 'Dwarf Version' to the greatest value", since=10)
SWIFT_FLAGS = Feature("module flags of their own for Swift's versions", since=11)
SWIFT_VERSION_SHIFTS = {"Swift ABI Version": 8, "Swift Minor Version": 16, "Swift Major Version": 24}

# The metadata of instructions and functions.
SIZED_ALIAS_TAGS = Feature(
    "a !tbaa tag with sizes",
    since=6,
    example=in_function("store i8 0, i8* %p, !tbaa !{!0, !0, i64 0, i64 1}", "i8* %p", '!0 = !{!{!"a"}, i64 1, !"b"}'),
)
INVOKE_WEIGHTS = Feature("a weight for each edge of an 'invoke'", since=11)
NAMELESS_GROUPS = Feature("!invariant.group that names no group", since=7)
# Until then, a scope of !noalias held for the whole function, and not for one iteration of a loop.
DECLARED_SCOPES = Feature("the declaration of a !noalias scope", since=12)

# Instructions.
# Until then, the optimiser took it that no tail call reads its caller's slots, even to copy one.
TAIL_CALLS_COPY = Feature("a tail call that passes a slot 'byval'", since=8)
FAST_VARIADIC_CALLS = Feature(
    "fast-math flags on a call with variable arguments",
    since=10,
    example=in_function("call nnan float (...) @g()", rest="declare float @g(...)"),
)
NON_INTEGRAL_CASTS = Feature("'ptrtoint' or 'inttoptr' of a non-integral pointer", since=13)
ONE_SPACE_SCOPES = Feature("AMDGPU's scopes for one address space", since=9)
