"""Brings IR that an LLVM older than 14 wrote up to date, whether it came as text or as bitcode."""
