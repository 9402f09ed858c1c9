"""What LLVM's linker knows of linkages, of special globals and of targets."""

from __future__ import annotations

LINKONCE = ("linkonce", "linkonce_odr")
WEAK = ("weak", "weak_odr")
REPLACEABLE = (*LINKONCE, *WEAK, "common")
# A module need not keep these unless it uses them, and no other module can count on it to define them.
DISCARDABLE = ("private", "internal", "available_externally", *LINKONCE)

# Where two modules differ, the one that comes first here is kept.
VISIBILITIES = ("hidden", "protected", "")
UNNAMED_ADDRS = ("", "local_unnamed_addr", "unnamed_addr")

# An entry's third field is its key. The entry is linked only if that global is.
STRUCTOR_LISTS = ("llvm.global_ctors", "llvm.global_dtors")
# Code generators refer to these by name, so they are never internalised.
CODE_GENERATOR_SYMBOLS = ("__stack_chk_fail", "__stack_chk_guard", "__ssp_canary_word", "__llvm_rpc_client")
# It promises that a function never calls into its caller's module, which may have grown since.
UNLINKABLE_ATTRIBUTE = "nocallback"

# By the start of a triple: what goes before a module's assembly, so that ARM and Thumb modules can be mixed.
ASSEMBLY_MODES = {r"thumb": ".text\n.balign 2\n.thumb\n", r"arm(?!64)": ".text\n.balign 4\n.arm\n"}
# Patterns for the start of a triple, and the architecture that each counts as.
SAME_ARCHITECTURES = {r"thumb": "arm", r"arm64(?!_32)": "aarch64", r"amd64": "x86_64", r"i[3-9]86": "i386"}
# CUDA's library suits every NVPTX target, whatever its own triple and data layout say.
LIBDEVICE = r"libdevice.*\.10\.bc"
# The ends of the names of archive members that hold no code: rustc's metadata, and GNU ar's list of dependencies.
ARCHIVE_NOTES = (".rmeta", "rust.metadata.bin", "__.LIBDEP")
