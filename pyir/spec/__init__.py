"""Facts about LLVM, stated once as tables."""
