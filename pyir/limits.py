"""Every limit on input, each with its reason. Input past one is refused with `pyir.Error`."""

# --- Modules ---

# LLVM's own limits.
MAX_INTEGER_BITS = 1 << 23
MAX_ADDRESS_SPACE = (1 << 24) - 1
MAX_ALIGNMENT = 1 << 32

# Arrays, structs and constant expressions. The initialiser of a `std::variant` has a level for each alternative. The
# text of a constant repeats each inner type, so it grows with the square of this. Chains of named structs and of
# numbered metadata nodes have no limit.
MAX_DEPTH = 4096

# Recursion is quickest, but compiled code has no stack check. Past this many levels, a walk keeps a stack of its own.
MAX_RECURSION = 16

# What is always read recursively: inline metadata, function and target types, `ptrauth`, and the groups of a pattern.
# Real input has under 10 levels of these.
MAX_NESTING = 128

# Bitcode can share parts of a type or constant that text must spell out, so a tiny file can describe an astronomically
# long line. This bounds the parts of one. A table has a part for each row, and a compiler needs 100 bytes for each.
MAX_PARTS = 1 << 26

# The lanes of a splat, or the parts of a type in an intrinsic's name, that pyir spells out of its own accord.
MAX_EXPANDED_PARTS = 1 << 22

# Any number of functions and calls can share one set of attributes, and each searches it. Real sets have under 100.
MAX_ATTRIBUTES = 1024

# A few bits of bitcode can ask for a copy of a long name or parameter list, and output repeats what the input shares.
# Such copies may take this many bytes of memory for each byte of the file; real modules need under 10.
MAX_EXPANSION = 500

# Printing and writing may spend this much on such copies, however small the file.
MIN_EXPANSION_LIMIT = 64 << 20

# A text or record up to this long is not counted, since each use of it takes room in the input too.
MAX_UNCOUNTED_LENGTH = 256

# A message names a larger type only by its kind.
MAX_PARTS_IN_MESSAGE = 500
MAX_TEXT_IN_MESSAGE = 1 << 16

# --- Bitstreams ---

# Bitstream blocks nest four deep in real files.
MAX_BLOCK_DEPTH = 32

# An abbreviation's literals cost a record no bits, so this bounds how far one record can expand.
# Real ones have under 30 operands.
MAX_ABBREVIATION_OPERANDS = 64

# Names may share the bytes of a string table. All of a file's names add up to at most this many times its size.
MAX_NAME_SHARING = 16

# --- Containers ---

# Containers hold one another: an object in an archive in a fat file in a zip is four deep.
MAX_CONTAINER_DEPTH = 8
MAX_CONTAINER_ENTRIES = 1 << 18

# What one compressed member, and all those of one input, may unpack to. Members that are neither
# bitcode nor containers are never unpacked, and do not count. A static library of bitcode can pass 1 GiB.
MAX_UNPACKED_MEMBER_BYTES = 2 << 30
MAX_UNPACKED_BYTES = 4 << 30

# A xar archive's table of contents is parsed whole. Apple's linker writes about 1 KiB for each object.
MAX_XAR_CONTENTS_BYTES = 32 << 20

# --- Rewrite maps ---

# Counted repetitions multiply, so `((a{99}){99}){99}` spells a million parts. This bounds the parts
# that writing them out adds to one pattern in a rewrite map.
MAX_PATTERN_PARTS = 1 << 16

# Matching with back-references is NP-hard. This bounds the work of one pattern on one name, at
# about a second; ordinary patterns take a few dozen steps.
MAX_MATCH_STEPS = 1 << 20

# A map can double a name with each descriptor. The longest mangled names have some thousands of characters.
MAX_RENAMED_LENGTH = 1 << 20

# --- Assembly ---

# Macros and loops multiply. One module's may expand to this many characters, which takes some seconds; each statement
# counts for some more than it has. Past that, symbols are listed as far as they were found, and a rename is refused.
MAX_ASSEMBLY_EXPANSION = 1 << 23
ASSEMBLY_STATEMENT_COST = 32

# Macros and loops are expanded recursively. LLVM stops at 20 macros.
MAX_MACRO_DEPTH = 64

# --- Effort of the analyses and tools ---

# How far the analyses and peepholes look. Past one of these they leave the code as it is.
MAX_EXPRESSION_STEPS = 32
MAX_POINTER_CHAIN = 32
MAX_MERGED_LINKS = 8
MAX_ALLOCATION_USES = 4096
MAX_SOURCE_TYPE_DEPTH = 48
MAX_SOURCE_PATH_STEPS = 64
MAX_VARIABLES_OF_A_VALUE = 8

# Types that share their parts can take exponentially many words to write out. Past so many, no order is suggested.
MAX_DECLARATION_PARTS = 4096

# An aggregate whose pointers take other pointees is rebuilt member by member. Past this size conversion refuses.
MAX_RECAST_BYTES = 4096

# Valid IR settles after a few rewrites for each instruction, and a few rounds. IR with a cycle of uses might never.
MAX_REWRITES_PER_INSTRUCTION = 64
MAX_RAISING_ROUNDS = 64

# The struct analysis reads a small function that names no struct afresh for each call, so that `xmalloc` does not mix
# up its callers' types. These bound its instructions, those of all its copies, and how deep such functions nest.
MAX_HELPER_SIZE = 200
MAX_HELPER_COPIES = 40_000
MAX_HELPER_DEPTH = 5

# How many such functions one pointer may lead to, and how often it looks for more. Past these, their callers share.
MAX_CALL_TARGETS = 8
MAX_CALL_ROUNDS = 32

# How many pointers to a struct are traced to find where it meets another type. Past this its reason is less exact.
MAX_TRACED_VALUES = 48

# How many pointers it compares in structs that share memory. Past this, all that the structs lead to is unsafe.
MAX_OVERLAID_POINTERS = 128

# How long that analysis works on one length, and on byte offsets that wait for each other. Past these it refuses.
MAX_LENGTH_STEPS = 256
MAX_OFFSET_ROUNDS = 256

# Initialisers and types are rebuilt recursively, so a struct is unsafe in a type that is nested deeper than this.
MAX_STRUCT_NESTING = 64
