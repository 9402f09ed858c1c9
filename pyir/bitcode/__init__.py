"""LLVM bitcode: reading, writing, and patching symbols in place."""
