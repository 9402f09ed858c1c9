"""The block ids and record codes that LLVM 3.0 retired. Several have since been given to something else."""

BLOCK_TYPE = 10
BLOCK_TYPE_SYMTAB = 13

TYPE_STRUCT = 10
TST_ENTRY = 1

# LLVM 2.8 renumbered these, to mark that function-local metadata is numbered afresh in each function.
METADATA_NODE_2_7 = 2
METADATA_FN_NODE_2_7 = 3
METADATA_NAMED_NODE_2_7 = 5
METADATA_ATTACHMENT_2_7 = 7
FUNC_CALL_2_7 = 22
FUNC_DEBUG_LOC_2_7 = 32

FUNC_UNWIND = 14
FUNC_MALLOC = 17
FUNC_FREE = 18
FUNC_STORE_VALUE_FIRST = 21
FUNC_GETRESULT = 25

# In the upper half of a switch's first operand, from LLVM 3.2 and 3.3: its cases are ranges.
SWITCH_RANGES = 0x4B5
