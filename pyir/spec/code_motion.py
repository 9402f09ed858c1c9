"""What decides whether code may be rearranged, or moved from one function to another."""

from __future__ import annotations

import re

from .releases import Feature
from .symbol_references import HOOK_ATTRIBUTES, MODULAR_FORMAT_ATTRIBUTE, VECTOR_VARIANTS_ATTRIBUTE

# Before this, a branch on `undef` could go either way, and a `select` depended on the operand that it did not choose.
SELECT_LIKE_BRANCH = Feature("a 'select' that refines a branch and a phi", since=11)
# Under these, a call marked `tail` that is followed by its return must not grow the stack.
TAIL_CALL_CONVENTIONS = ("tailcc", "swifttailcc", "ghccc")

# The intrinsics that merely compute with their operands. Their only immediate ones are `i1`.
PLAIN_INTRINSICS = re.compile(
    r"llvm\.(mem(cpy|move|set)\.p|[su](min|max|cmp)\.|[su](add|sub|mul)\.(with\.overflow|sat)\.|"
    r"(experimental\.)?vector\.reduce\.|"
    r"(abs|ctpop|ctlz|cttz|bswap|bitreverse|fshl|fshr|fabs|sqrt|fma|fmuladd|copysign|floor|ceil|trunc|round|rint)\.)"
)
# Other intrinsics that mean the same in whichever function they stand.
MOVABLE_INTRINSICS = re.compile(
    r"llvm\.(assume$|trap$|expect\.|masked\.|[su]shl\.sat\.|(min|max)(num|imum)\.|fpto[su]i\.sat\.|threadlocal\.address)"
)
# Those that a code generator may turn into calls of a library which the program might not be linked with.
LIBRARY_INTRINSICS = re.compile(
    r"llvm\.(sqrt|fma|floor|ceil|trunc|round|rint|(min|max)(num|imum)|fpto[su]i\.sat|.*reduce\.f(min|max)\w*)\.|"
    r"llvm\.[su]mul\.with\.overflow\.(v\d+)?i(6[4-9]|[7-9]\d|\d{3,})$"
)
# Hints which may be left out, provided that all of a function's are.
HINT_INTRINSICS = ("llvm.lifetime.", "llvm.experimental.noalias.scope.decl")
# Calls whose place in the control flow, or in the frame, is part of their meaning.
ANCHORED_INTRINSICS = ("llvm.localescape", "llvm.coro.", "llvm.stackprotector", "llvm.eh.sjlj.")

# Function attributes under which a new block or a new call has rules of its own.
FIXED_SHAPE_ATTRIBUTES = ("naked", "strictfp", "presplitcoroutine", "coroutine.presplit", "aarch64_")
# Attributes of a call or its callee that tie the call to the function that makes it.
UNMOVABLE_CALL_ATTRIBUTES = ("returns_twice", "noduplicate", "convergent")
# Function attributes that ask for code on the way in or out, which an inlined body would not have.
PROLOGUE_ATTRIBUTES = (*HOOK_ATTRIBUTES, "alignstack", "stackrealign")
# Attributes of a function or a call under which the optimiser may pass the same arguments to another function.
FIXED_SIGNATURE_ATTRIBUTES = ("allockind", "alloc-variant-zeroed", MODULAR_FORMAT_ATTRIBUTE, VECTOR_VARIANTS_ATTRIBUTE)
# Function attributes that bear on what a body means or on how it is compiled, and so go wherever the code goes.
ENVIRONMENT_ATTRIBUTES = re.compile(
    r"target-(cpu|features|abi)|min-legal-vector-width|use-soft-float|noimplicitfloat|vscale_range|denormal.*|"
    r".*-fp-math|less-precise-fpmad|no-builtin.*|null.pointer.is.valid|sanitize_.*|split-stack|probe-stack|noredzone"
)
# Parameter attributes which say that the argument is a place in memory, with its own rules for calls.
IN_MEMORY_PARAMETERS = ("byval", "inalloca", "preallocated", "swifterror")
# Parameter attributes that only some positions may have.
POSITIONED_PARAMETERS = ("sret", "inalloca", "preallocated", "swifterror")
# Attachments that speak only of their own instruction, and not of its function, scope or loop.
LOCAL_ATTACHMENTS = frozenset({"tbaa", "tbaa.struct", "range", "nonnull", "noundef", "align", "prof", "nontemporal"})
