"""The LLVM releases whose dialects pyir holds."""

OLDEST = 14
NEWEST = 22
DIALECTS = range(OLDEST, NEWEST + 1)

OPAQUE_POINTERS_SINCE = 15  # The first release that uses them by default.
TYPED_POINTERS_UNTIL = 16  # The last release that still reads and writes them.
DEBUG_RECORDS_SINCE = 19
