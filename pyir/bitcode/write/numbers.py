"""How bitcode spells numbers and text."""

from __future__ import annotations

from ...spec.features import MAX_SMALL_ALIGNMENT

U64 = (1 << 64) - 1

ALIGNMENTS = {0: 0} | {1 << power: power + 1 for power in range(33)}
SMALL_ALIGNMENTS = {align: number for align, number in ALIGNMENTS.items() if align <= MAX_SMALL_ALIGNMENT}

CHAR6_CHARACTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def sign_last(value: int) -> int:
    """A signed 64-bit number with its sign in the lowest bit. The most negative one is "minus zero"."""
    return value << 1 if value >= 0 else (-value << 1 | 1) & U64


def wide_words(value: int, bits: int) -> list[int]:
    """An integer of any width as 64-bit words, lowest first, without the zeros above the last."""
    value &= (1 << bits) - 1
    data = value.to_bytes(8 * max(1, (value.bit_length() + 63) // 64), "little")
    return [sign_last(int.from_bytes(data[at : at + 8], "little", signed=True)) for at in range(0, len(data), 8)]


def integer_range(bits: int, low: int, high: int) -> list[int]:
    """The two ends of a range, which follow its width."""
    if bits <= 64:
        half = 1 << (bits - 1)
        return [sign_last((end + half) % (2 * half) - half) for end in (low, high)]
    low_words, high_words = wide_words(low, bits), wide_words(high, bits)
    return [len(low_words) | len(high_words) << 32, *low_words, *high_words]
