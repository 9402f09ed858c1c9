"""What a release can express, and how it encodes an operation's code and flags."""

from __future__ import annotations

from collections.abc import Iterable

from ...errors import Refusal
from ...spec import features, opcodes
from ...spec.opcodes import OPERATIONS, Flag
from ...spec.releases import Feature

# A flag has the same bit in every record that may carry it, but for those of getelementptr and uitofp.
_FLAG_BITS = {
    opcodes.NUW: 1,
    opcodes.NSW: 2,
    opcodes.EXACT: 1,
    opcodes.DISJOINT: 1,
    opcodes.NNEG: 1,
    opcodes.SAMESIGN: 1,
    opcodes.NNAN: 2,
    opcodes.NINF: 4,
    opcodes.NSZ: 8,
    opcodes.ARCP: 16,
    opcodes.CONTRACT: 32,
    opcodes.AFN: 64,
    opcodes.REASSOC: 128,
}
_UNSAFE_ALGEBRA = 1  # The bit that once stood for `fast`.
_OWN_FLAG_BITS = {
    "getelementptr": {opcodes.INBOUNDS: 3, opcodes.NUSW: 2, opcodes.NUW: 4},
    "uitofp": {flag: bit << bool(flag & opcodes.FAST) for flag, bit in _FLAG_BITS.items()},
}


def require(dialect: int, needed: Iterable[Feature]) -> None:
    for feature in needed:
        if not feature.since <= dialect <= feature.until:
            feature.require(dialect)


class SubCodes(dict[str, int]):
    """The code of each unary, binary or cast opcode."""

    def __init__(self, dialect: int) -> None:
        self.dialect = dialect

    def __missing__(self, opcode: str) -> int:
        row = OPERATIONS[opcode]
        row.require(self.dialect)
        self[opcode] = row.code
        return row.code


class FlagBits(dict[tuple[str, int], int]):
    """The flags operand for an opcode and its flags."""

    def __init__(self, dialect: int) -> None:
        self.dialect = dialect

    def __missing__(self, key: tuple[str, int]) -> int:
        opcode, flags = key
        row = OPERATIONS[opcode]
        if stray := flags & ~row.allowed_flags:
            raise Refusal(f"bitcode cannot express '{opcode} {str(Flag(stray & -stray).name).lower()}'")
        require(self.dialect, row.features(flags))
        bits = 0
        if not features.SEPARATE_FAST_MATH.exists_in(self.dialect):
            from ...ir.old_spellings import all_or_exact_math

            flags = all_or_exact_math(flags)
            if flags & opcodes.REASSOC:
                bits, flags = _UNSAFE_ALGEBRA, flags & ~(opcodes.REASSOC | opcodes.AFN)
        for mask, bit in _OWN_FLAG_BITS.get(opcode, _FLAG_BITS).items():
            bits |= bit if flags & mask else 0
        if opcode == "getelementptr" and not features.GEP_FLAG_BITS.exists_in(self.dialect):
            bits &= 1
        self[key] = bits
        return bits
