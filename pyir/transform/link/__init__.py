"""Linking modules by the rules of llvm-link.

`Linker` takes one module after another. For each, `selection` decides which definitions are wanted, `structs` matches
its types with the result's, and `transfer` moves the definitions over with all that they use. `copying` does the same
for one function.
"""
