"""The bytes that bitcode starts with, and those of thin archives and compressed files."""

BITCODE_MAGIC = b"BC\xc0\xde"
WRAPPER_MAGIC = b"\xde\xc0\x17\x0b"
THIN_ARCHIVE_MAGIC = b"!<thin>\n"

# By the program that unpacks each.
COMPRESSED_MAGICS = {
    "gzip": b"\x1f\x8b",
    "bzip2": b"BZh",
    "xz": b"\xfd7zXZ\0",
    "zstd": b"\x28\xb5\x2f\xfd",
    "lz4": b"\x04\x22\x4d\x18",
}


def is_bitcode(data: bytes) -> bool:
    """Whether the data starts with the magic number of bitcode or of its wrapper."""
    return data[:4] in (BITCODE_MAGIC, WRAPPER_MAGIC)
