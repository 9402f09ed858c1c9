"""The bytes that bitcode starts with."""

BITCODE_MAGIC = b"BC\xc0\xde"
WRAPPER_MAGIC = b"\xde\xc0\x17\x0b"


def is_bitcode(data: bytes) -> bool:
    return data[:4] in (BITCODE_MAGIC, WRAPPER_MAGIC)
