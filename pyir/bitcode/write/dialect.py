"""What a release can express, and how it encodes an operation's code and flags."""

from __future__ import annotations

from ...errors import Refusal
from ...spec import opcodes
from ...spec.opcodes import OPERATIONS, Flag

# A flag has the same bit in every record that may carry it, but for those of getelementptr.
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
_GEP_FLAG_BITS = {opcodes.INBOUNDS: 3, opcodes.NUSW: 2, opcodes.NUW: 4}
GEP_FLAGS_SINCE = 19


def require(dialect: int, since: int, what: str) -> None:
    if dialect < since:
        raise Refusal(
            f"LLVM {dialect} bitcode cannot express {what}, which came with LLVM {since}",
            note=f"convert the module to LLVM {since} or later first",
        )


class SubCodes(dict[str, int]):
    """The code of each unary, binary or cast opcode."""

    def __init__(self, dialect: int) -> None:
        self.dialect = dialect

    def __missing__(self, opcode: str) -> int:
        row = OPERATIONS[opcode]
        require(self.dialect, row.since, f"'{opcode}'")
        self[opcode] = row.code
        return row.code


class FlagBits(dict[tuple[str, int], int]):
    """The flags operand for an opcode and its flags."""

    def __init__(self, dialect: int) -> None:
        self.dialect = dialect

    def __missing__(self, key: tuple[str, int]) -> int:
        opcode, flags = key
        row = OPERATIONS[opcode]
        for flag in Flag.__members__.values():
            if flag & flags and flag is not Flag.FAST:
                what = f"'{opcode} {str(flag.name).lower()}'"
                if not flag & row.allowed_flags:
                    raise Refusal(f"bitcode cannot express {what}")
                require(self.dialect, next(since for group, since in row.flags.items() if group & flag), what)
        is_gep = opcode == "getelementptr"
        bits = 0
        for mask, bit in (_GEP_FLAG_BITS if is_gep else _FLAG_BITS).items():
            bits |= bit if flags & mask else 0
        if is_gep and self.dialect < GEP_FLAGS_SINCE:
            bits &= 1
        self[key] = bits
        return bits
