"""Instructions: their opcodes, and the flags that each may carry."""

from __future__ import annotations

from enum import Enum, IntFlag

from .releases import STILL, Feature

# Flags as plain integers, for hot loops. `Flag` is the same set for people.
NUW = 1 << 0
NSW = 1 << 1
EXACT = 1 << 2
DISJOINT = 1 << 3
NNEG = 1 << 4
SAMESIGN = 1 << 5
INBOUNDS = 1 << 6  # Implies `nusw`, whose own bit is then left clear.
NUSW = 1 << 7
REASSOC = 1 << 8
NNAN = 1 << 9
NINF = 1 << 10
NSZ = 1 << 11
ARCP = 1 << 12
CONTRACT = 1 << 13
AFN = 1 << 14
VOLATILE = 1 << 15
WEAK = 1 << 16
INALLOCA = 1 << 17
SWIFTERROR = 1 << 18
CLEANUP = 1 << 19
ELEMENTWISE = 1 << 20
FAST = REASSOC | NNAN | NINF | NSZ | ARCP | CONTRACT | AFN


class Flag(IntFlag):
    """The keywords that qualify an instruction. Each is spelled as its name in lower case.

    They print as in LLVM's text, such as "nuw nsw". Such text can be given for flags, and tested for with `in`.
    """

    NUW = NUW
    NSW = NSW
    EXACT = EXACT
    DISJOINT = DISJOINT
    NNEG = NNEG
    SAMESIGN = SAMESIGN
    INBOUNDS = INBOUNDS
    NUSW = NUSW
    REASSOC = REASSOC
    NNAN = NNAN
    NINF = NINF
    NSZ = NSZ
    ARCP = ARCP
    CONTRACT = CONTRACT
    AFN = AFN
    VOLATILE = VOLATILE
    WEAK = WEAK
    INALLOCA = INALLOCA
    SWIFTERROR = SWIFTERROR
    CLEANUP = CLEANUP
    ELEMENTWISE = ELEMENTWISE
    FAST = FAST

    def __str__(self) -> str:
        return " ".join(flag_words(int(self)))

    def __format__(self, spec: str) -> str:
        return format(int(self), spec) if spec.endswith(tuple("bdoxX")) else format(str(self), spec)

    def __contains__(self, other: Flag | str) -> bool:
        bits = FLAGS_BY_WORD[other] if isinstance(other, str) else int(other)
        return int(self) & bits == bits


_FLAG_ORDER = (
    "weak volatile elementwise inalloca swifterror inbounds nusw nuw nsw exact disjoint samesign "
    "fast reassoc nnan ninf nsz arcp contract afn nneg cleanup"
)
FLAGS_BY_WORD = {word: int(Flag[word.upper()]) for word in _FLAG_ORDER.split()}


def flag_words(flags: int) -> list[str]:
    """In printing order, without those that another implies."""
    words = []
    if flags & INBOUNDS:
        flags &= ~NUSW
    for word, bits in FLAGS_BY_WORD.items():
        if flags & bits == bits:
            flags &= ~bits
            words.append(word)
    return words


class Opcode(str, Enum):
    """An instruction's keyword. It equals, and prints as, the plain string."""

    RET = "ret"
    BR = "br"
    SWITCH = "switch"
    INDIRECTBR = "indirectbr"
    INVOKE = "invoke"
    CALLBR = "callbr"
    RESUME = "resume"
    UNREACHABLE = "unreachable"
    CLEANUPRET = "cleanupret"
    CATCHRET = "catchret"
    CATCHSWITCH = "catchswitch"
    FNEG = "fneg"
    ADD = "add"
    FADD = "fadd"
    SUB = "sub"
    FSUB = "fsub"
    MUL = "mul"
    FMUL = "fmul"
    UDIV = "udiv"
    SDIV = "sdiv"
    FDIV = "fdiv"
    UREM = "urem"
    SREM = "srem"
    FREM = "frem"
    SHL = "shl"
    LSHR = "lshr"
    ASHR = "ashr"
    AND = "and"
    OR = "or"
    XOR = "xor"
    ALLOCA = "alloca"
    LOAD = "load"
    STORE = "store"
    GETELEMENTPTR = "getelementptr"
    FENCE = "fence"
    CMPXCHG = "cmpxchg"
    ATOMICRMW = "atomicrmw"
    TRUNC = "trunc"
    ZEXT = "zext"
    SEXT = "sext"
    FPTOUI = "fptoui"
    FPTOSI = "fptosi"
    UITOFP = "uitofp"
    SITOFP = "sitofp"
    FPTRUNC = "fptrunc"
    FPEXT = "fpext"
    PTRTOINT = "ptrtoint"
    PTRTOADDR = "ptrtoaddr"
    INTTOPTR = "inttoptr"
    BITCAST = "bitcast"
    ADDRSPACECAST = "addrspacecast"
    CLEANUPPAD = "cleanuppad"
    CATCHPAD = "catchpad"
    LANDINGPAD = "landingpad"
    ICMP = "icmp"
    FCMP = "fcmp"
    PHI = "phi"
    CALL = "call"
    SELECT = "select"
    VA_ARG = "va_arg"
    EXTRACTELEMENT = "extractelement"
    INSERTELEMENT = "insertelement"
    SHUFFLEVECTOR = "shufflevector"
    EXTRACTVALUE = "extractvalue"
    INSERTVALUE = "insertvalue"
    FREEZE = "freeze"

    __str__ = str.__str__

    def __repr__(self) -> str:
        return f"Opcode.{self.name}"


# What running an instruction may do, besides giving its result. Undefined behaviour does not count.
PURE = 0
READS = 1 << 0
WRITES = 1 << 1  # Or orders other accesses.
ALLOCATES = 1 << 2
STEERS = 1 << 3  # It passes control on, or is where an exception lands.
ANYTHING = READS | WRITES | ALLOCATES | STEERS


class Operation(Feature):
    """One row of `OPERATIONS`.

    `effects` are those of the plain instruction: a volatile or atomic access has more, and a call's attributes may rule
    some out. `code` is the sub-code of a unary, binary or cast record in bitcode. `flags` gives the release that
    allowed each set of flags. `constant_until` is the last release that has the operation as a constant expression, or
    0 if none has.
    """

    __slots__ = ("opcode", "group", "effects", "code", "flags", "allowed_flags", "as_constant")

    def __init__(
        self,
        opcode: Opcode,
        group: str,
        effects: int,
        *,
        code: int = -1,
        flags: dict[int, int] | None = None,
        since: int = 0,
        constant_until: int = 0,
    ) -> None:
        name = opcode.value
        super().__init__(f"'{name}'", since=since)
        self.opcode = opcode
        self.group = group
        self.effects = effects
        self.code = code
        self.flags = {bits: Feature(_with_flags(name, bits), since=first) for bits, first in (flags or {}).items()}
        self.allowed_flags = sum(self.flags)
        as_constant = Feature(f"'{name}' as a constant expression", since=since, until=constant_until)
        self.as_constant = as_constant if constant_until else None

    def flags_in(self, release: int) -> int:
        return sum(bits for bits, feature in self.flags.items() if feature.exists_in(release))

    def features(self, flags: int) -> list[Feature]:
        """What the operation needs of a release, with these flags."""
        return [self, *[feature for bits, feature in self.flags.items() if bits & flags]] if flags else [self]


def _with_flags(name: str, bits: int) -> str:
    if bits == FAST:
        return f"fast-math flags on '{name}'"
    return " or ".join(f"'{name} {word}'" for word, bit in _FLAG_WORDS if bits & bit)


_FLAG_WORDS = [(name.lower(), int(flag)) for name, flag in Flag.__members__.items() if flag != FAST]
_WRAP = {NUW | NSW: 0}
_EXACT = {EXACT: 0}
_FAST = {FAST: 0}

OPERATIONS: dict[str, Operation] = {
    row.opcode: row
    for row in (
        Operation(Opcode.RET, "terminator", STEERS),
        Operation(Opcode.BR, "terminator", STEERS),
        Operation(Opcode.SWITCH, "terminator", STEERS),
        Operation(Opcode.INDIRECTBR, "terminator", STEERS),
        Operation(Opcode.INVOKE, "terminator", ANYTHING),
        Operation(Opcode.CALLBR, "terminator", ANYTHING, since=9),
        Operation(Opcode.RESUME, "terminator", STEERS),
        Operation(Opcode.UNREACHABLE, "terminator", STEERS),
        Operation(Opcode.CLEANUPRET, "terminator", STEERS),
        Operation(Opcode.CATCHRET, "terminator", STEERS | READS | WRITES),
        Operation(Opcode.CATCHSWITCH, "terminator", STEERS),
        Operation(Opcode.FNEG, "unary", PURE, code=0, flags=_FAST, since=8, constant_until=15),
        Operation(Opcode.ADD, "integer", PURE, code=0, flags=_WRAP, constant_until=STILL),
        Operation(Opcode.SUB, "integer", PURE, code=1, flags=_WRAP, constant_until=STILL),
        Operation(Opcode.MUL, "integer", PURE, code=2, flags=_WRAP, constant_until=20),
        Operation(Opcode.UDIV, "integer", PURE, code=3, flags=_EXACT, constant_until=14),
        Operation(Opcode.SDIV, "integer", PURE, code=4, flags=_EXACT, constant_until=14),
        Operation(Opcode.UREM, "integer", PURE, code=5, constant_until=14),
        Operation(Opcode.SREM, "integer", PURE, code=6, constant_until=14),
        Operation(Opcode.SHL, "integer", PURE, code=7, flags=_WRAP, constant_until=18),
        Operation(Opcode.LSHR, "integer", PURE, code=8, flags=_EXACT, constant_until=17),
        Operation(Opcode.ASHR, "integer", PURE, code=9, flags=_EXACT, constant_until=17),
        Operation(Opcode.AND, "integer", PURE, code=10, constant_until=17),
        Operation(Opcode.OR, "integer", PURE, code=11, flags={DISJOINT: 18}, constant_until=17),
        Operation(Opcode.XOR, "integer", PURE, code=12, constant_until=STILL),
        Operation(Opcode.FADD, "float", PURE, code=0, flags=_FAST, constant_until=14),
        Operation(Opcode.FSUB, "float", PURE, code=1, flags=_FAST, constant_until=14),
        Operation(Opcode.FMUL, "float", PURE, code=2, flags=_FAST, constant_until=14),
        Operation(Opcode.FDIV, "float", PURE, code=4, flags=_FAST, constant_until=14),
        Operation(Opcode.FREM, "float", PURE, code=6, flags=_FAST, constant_until=14),
        Operation(Opcode.TRUNC, "cast", PURE, code=0, flags={NUW | NSW: 19}, constant_until=STILL),
        Operation(Opcode.ZEXT, "cast", PURE, code=1, flags={NNEG: 18}, constant_until=17),
        Operation(Opcode.SEXT, "cast", PURE, code=2, constant_until=17),
        Operation(Opcode.FPTOUI, "cast", PURE, code=3, constant_until=17),
        Operation(Opcode.FPTOSI, "cast", PURE, code=4, constant_until=17),
        Operation(Opcode.UITOFP, "cast", PURE, code=5, flags={NNEG: 19, FAST: 23}, constant_until=17),
        Operation(Opcode.SITOFP, "cast", PURE, code=6, flags={FAST: 23}, constant_until=17),
        Operation(Opcode.FPTRUNC, "cast", PURE, code=7, flags={FAST: 20}, constant_until=17),
        Operation(Opcode.FPEXT, "cast", PURE, code=8, flags={FAST: 20}, constant_until=17),
        Operation(Opcode.PTRTOINT, "cast", PURE, code=9, constant_until=STILL),
        Operation(Opcode.INTTOPTR, "cast", PURE, code=10, constant_until=STILL),
        Operation(Opcode.BITCAST, "cast", PURE, code=11, constant_until=STILL),
        Operation(Opcode.ADDRSPACECAST, "cast", PURE, code=12, constant_until=STILL),
        Operation(Opcode.PTRTOADDR, "cast", PURE, code=13, since=22, constant_until=STILL),
        Operation(Opcode.ALLOCA, "memory", ALLOCATES, flags={INALLOCA | SWIFTERROR: 0}),
        Operation(Opcode.LOAD, "memory", READS, flags={VOLATILE: 0}),
        Operation(Opcode.STORE, "memory", WRITES, flags={VOLATILE: 0}),
        Operation(Opcode.GETELEMENTPTR, "memory", PURE, flags={INBOUNDS: 0, NUSW | NUW: 19}, constant_until=STILL),
        Operation(Opcode.FENCE, "memory", READS | WRITES),
        Operation(Opcode.CMPXCHG, "memory", READS | WRITES, flags={VOLATILE | WEAK: 0}),
        Operation(Opcode.ATOMICRMW, "memory", READS | WRITES, flags={VOLATILE: 0, ELEMENTWISE: 23}),
        Operation(Opcode.CLEANUPPAD, "pad", STEERS),
        Operation(Opcode.CATCHPAD, "pad", STEERS | READS | WRITES),
        Operation(Opcode.LANDINGPAD, "pad", STEERS, flags={CLEANUP: 0}),
        Operation(Opcode.ICMP, "compare", PURE, flags={SAMESIGN: 20}, constant_until=18),
        Operation(Opcode.FCMP, "compare", PURE, flags=_FAST, constant_until=18),
        Operation(Opcode.PHI, "other", PURE, flags={FAST: 10}),
        Operation(Opcode.CALL, "other", ANYTHING, flags=_FAST),
        Operation(Opcode.SELECT, "other", PURE, flags={FAST: 9}, constant_until=16),
        Operation(Opcode.VA_ARG, "other", READS | WRITES),
        Operation(Opcode.EXTRACTELEMENT, "other", PURE, constant_until=STILL),
        Operation(Opcode.INSERTELEMENT, "other", PURE, constant_until=STILL),
        Operation(Opcode.SHUFFLEVECTOR, "other", PURE, constant_until=STILL),
        Operation(Opcode.EXTRACTVALUE, "other", PURE, constant_until=14),
        Operation(Opcode.INSERTVALUE, "other", PURE, constant_until=14),
        Operation(Opcode.FREEZE, "other", PURE, since=10),
    )
}


def opcodes_by_code(group: str) -> dict[int, Opcode]:
    """The opcodes of one group, by their sub-code in bitcode."""
    return {row.code: row.opcode for row in OPERATIONS.values() if row.group == group}


TERMINATORS = frozenset(row.opcode for row in OPERATIONS.values() if row.group == "terminator")
PADS = frozenset((Opcode.LANDINGPAD, Opcode.CLEANUPPAD, Opcode.CATCHPAD, Opcode.CATCHSWITCH))

# A call of one of these is valid only in the entry block, or only in the header of its loop.
LOOP_HEART = "llvm.experimental.convergence.loop"
PINNED_INTRINSICS = ("llvm.localescape", "llvm.experimental.convergence.entry", LOOP_HEART)
