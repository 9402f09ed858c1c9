"""The number by which LTO knows a global. It is derived from the name, so a rename must change it too."""

ATTACHMENT = "guid"
CFI_FUNCTIONS, CFI_GUID_POSITION = "cfi.functions", 2

# Code that uses these passes the same hash of a name as an ordinary integer: to a profile, or as a type's identifier.
USERS_OF_NAME_HASHES = ("llvm.pseudoprobe", "llvm.instrprof.", "__llvm_ctx_profile", "__cfi_check", "__cfi_slowpath")


def hash_of(text: str) -> int:
    import hashlib  # It loads OpenSSL, which most jobs can do without.

    digest = hashlib.md5(text.encode("utf-8", "surrogateescape"), usedforsecurity=False).digest()
    return int.from_bytes(digest[:8], "little")


def guid_of(name: str, is_local: bool = False, source_filename: str = "") -> int:
    name = name.removeprefix("\x01")
    return hash_of(f"{source_filename or '<unknown>'};{name}" if is_local else name)
