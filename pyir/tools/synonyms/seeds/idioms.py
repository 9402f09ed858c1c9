"""The arithmetic of a program: single operations, and the longer forms that optimisers and code generators look for.

A line is an expression, with each operation before its operands. `a|b` is one of the two, and the same one throughout
the line. An operation is an opcode, a predicate or an intrinsic. The other words are:

    x y z    any values                     p q      conditions              s      a variable amount to shift by
    C D      any constants                  N        a constant divisor      K L    constant amounts to shift by
    bit      a condition as 0 or 1          mask     a condition as 0 or -1
    narrow   works in a wider type, in which `zext` and `sext` lead back to the first
    result   that of a `.with.overflow`     flag     its overflow bit

`NUMBERS` has more constants, and `_MACROS` has abbreviations.
"""

from __future__ import annotations

from collections.abc import Callable

_MACROS = {
    "OP": "add|sub|mul|and|or|xor",
    "OP2": "xor|or|and|sub|add",
    "LOGIC": "and|or|xor",
    "SHIFT": "shl|lshr|ashr",
    "SHIFT2": "ashr|shl|lshr",
    "EXT": "zext|sext",
    "EXT2": "sext|zext",
    "CMP": "eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge",
    "CMP2": "ult|ugt|slt|sgt|eq|ne",
    "EXTREME": "smin|smax|umin|umax",
    "EXTREME2": "umax|umin|smax|smin",
    "SATURATE": "sadd.sat|ssub.sat|uadd.sat|usub.sat",
    "CHECKED": "|".join(f"{sign}{name}.with.overflow" for sign in "su" for name in ("add", "sub", "mul")),
    "FOP": "fadd|fsub|fmul|fdiv",
    "FCMP": "oeq|one|olt|ole|ogt|oge|ueq|une|ult|ule|ugt|uge|ord|uno",
    "~x": "(xor x -1)",
    "~y": "(xor y -1)",
    "-x": "(sub 0 x)",
    "y?": "(select (ult (add y 1) 2) N y)",  # Neither 0 nor -1.
}
# From the width of `x`, and the lane's K.
NUMBERS: dict[str, Callable[[int, int], int]] = {
    "W": lambda w, k: w,
    "W-1": lambda w, k: w - 1,
    "W/2": lambda w, k: w // 2,
    "W-K": lambda w, k: w - k,
    "K-1": lambda w, k: k - 1,
    "BIT": lambda w, k: 1 << k,
    "HALFBIT": lambda w, k: 1 << k - 1,
    "LOW": lambda w, k: (1 << k) - 1,
    "HIGH": lambda w, k: -1 << k,
    "MIN": lambda w, k: -1 << w - 1,
    "MAX": lambda w, k: (1 << w - 1) - 1,
    "UMAX": lambda w, k: (1 << w) - 1,
    "BYTES": lambda w, k: ((1 << w + 16 - w % 16) - 1) // 257,  # 0x00ff00ff...
}

Tree = str | tuple["Tree", ...]


def _parse(text: str) -> list[Tree]:
    trees: list[Tree] = []
    for line in text.strip().splitlines():
        words = " ".join(_MACROS.get(word, word) for word in line.replace("(", " ( ").replace(")", " ) ").split())
        stack: list[list[Tree]] = [[]]
        for word in words.replace("(", " ( ").replace(")", " ) ").split():
            if word == "(":
                stack.append([])
            else:
                item = tuple(stack.pop()) if word == ")" else word
                stack[-1].append(item)
        trees.append(tuple(stack[0]))
    return trees


# These two hold even for `i1`.
BASIC = _parse("""
OP x y
OP x y
OP x C
OP C x
select p x y|C
""")
BOOLEANS = _parse("""
CMP x y
select x y|-1 z|0
EXTREME x y
SATURATE x y
abs|ctpop|ctlz x
result|flag (CHECKED x y)
""")
SHIFTS = _parse("""
SHIFT x K
SHIFT x|C s
""")
INTEGERS = _parse("""
udiv|urem|sdiv|srem x N|BIT
udiv|urem|sdiv|srem x|C y?
udiv|urem x (or y 1)
udiv|urem x (shl 1 s)
add (udiv x y?) (urem x y?)
xor (sdiv x y?) (srem x y?)
sub x (mul (udiv|sdiv x N) N)
udiv|sdiv|urem|srem (mul|shl x K) N|BIT
narrow (udiv|urem (zext x) (zext y?))
narrow (sdiv|srem (sext x) (sext y?))
EXTREME x y|C
EXTREME (EXTREME2 x C|y) D|z
EXTREME (OP x y|C) x|D
EXTREME ~x ~y
sub (smax|umax x y) (smin|umin x y)
sub (umax x y|C) y|C
SATURATE x y|C
SATURATE (SHIFT x K) y|C
sshl.sat|ushl.sat x s|K
smul.fix.sat|umul.fix.sat x y|C
fshl|fshr x x|y|0 z|K|C
fshl|fshr (OP x C) y s|K
abs|ctpop|ctlz|cttz|bswap|bitreverse x
abs|ctpop|ctlz|cttz|bswap|bitreverse (OP x y|C)
SHIFT (bswap|bitreverse x) K
bswap|bitreverse (SHIFT (bswap|bitreverse x) K|s)
narrow (ctpop|ctlz|cttz|abs|bswap|bitreverse (EXT x))
select (eq x 0) W|C (ctlz|cttz x)
sub|xor (ctlz x) W-1
scmp|ucmp x y|C
clmul|pdep|pext x y|C
result (CHECKED x y|C)
select (flag (CHECKED x y)) C|z|-1|0 (result (CHECKED x y))
add|sub (result (CHECKED x y|C)) (bit|mask (flag (CHECKED x y|C)))
add|sub z (bit (ult (add x y) x))
add|sub (add|sub x y) (bit|mask p)
OP x|C (bit|mask p)
OP (OP2 x C) D|y
OP (OP2 x y) x|z
OP (OP2 x y) (OP2 x z)
OP (LOGIC x y) (add|or|and x y)
OP (LOGIC x ~y) (OP2 ~x y)
OP (SHIFT x K|s) (SHIFT y K|s)
OP (SHIFT x K) y|x|C
OP (select p x C) (select p y|D z)
OP (select p C D) x
SHIFT (SHIFT2 x K) K|L|s
SHIFT (OP x C|y) K|s
SHIFT (bit|mask p) K|s
LOGIC (SHIFT x K|L) LOW|HIGH|BIT|C
LOGIC x (add|xor|sub (shl 1|-1 s) -1|0)
LOGIC x (add x -1|1)
LOGIC x -x
mul x LOW|BIT|HIGH|3|5|9
add|sub (mul x y|C) z
or|add|xor (and x C) (and y (xor C -1))
or (and x HIGH) (and (SHIFT y L) LOW)
or (and x z) (and y (xor z -1))
xor (and (xor x y) z|C) y
or|add|xor (shl x K) (lshr x|y W-K)
or (shl x s) (lshr (lshr x|y 1) (sub W-1 s))
or (shl (and x BYTES) K) (and (lshr x K) BYTES)
ashr|lshr (shl x K) K|L
xor (add x (ashr x W-1)) (ashr x W-1)
sub (xor x (ashr y W-1)) (ashr y W-1)
and|or x (ashr y|x W-1)
ashr (add x (lshr (ashr x W-1) W-K)) K
add (and x y) (lshr|ashr (xor x y) 1)
sub (or x y) (lshr|ashr (xor x y) 1)
sub (bit (sgt|ugt x y)) (bit (slt|ult x y))
select (CMP x y|C) x y|C
select (CMP x y) (sub x y) (sub y x)
select (CMP x 0|-1|1) -x x
select (CMP x y|C) (OP x y|C) 0|-1|x
select (ult (add x y) x) -1 (add x y)
select (eq|ne (and x BIT) 0) y (OP y BIT|C)
select (slt x y) -1 (bit (ne x y))
select p (OP x y|C) x
select p C|0|1|-1 D
select p (select q x y) x|z
narrow (OP (EXT x) (EXT2 y))
narrow (SHIFT (OP (EXT x) (EXT y)) K|W)
narrow (lshr|ashr (mul (EXT x) (EXT2 y)) W)
narrow (lshr|ashr (mul (EXT x) C) W|K)
narrow (lshr|ashr (add (mul (sext x) (sext y)) HALFBIT) K)
narrow (lshr|ashr (add (add (EXT x) (EXT y)) 0|1) 1)
narrow (lshr|ashr (add (EXT x) HALFBIT) K)
narrow (abs (sub (EXT x) (EXT y)))
narrow (smin (smax (add|sub|mul (sext x) (sext y)) MIN) MAX)
narrow (smin|umin (smax (add|sub|mul (EXT x) (EXT2 y)) 0) UMAX)
narrow (lshr (or (shl (zext x) W) (zext y)) (zext s))
narrow (lshr (add (add (zext x) (zext y)) (bit p)) W)
""")
COMPARISONS = _parse("""
CMP x y
CMP x y|C
CMP x C|0
""")
CONDITIONS = _parse("""
CMP (OP x y|C) D|0|x
CMP (OP x z) (OP y z)
CMP (SHIFT x K|s) C|0|y
CMP (SHIFT C s) D
CMP (and x LOW|HIGH|BIT) 0|x|C
CMP ~x ~y
CMP (EXTREME x y|C) x|D
CMP (SATURATE x y|C) x|D|0
CMP (ctpop|ctlz|cttz x) 0|1|2|K
CMP (abs|bswap|bitreverse x) C|y
CMP (scmp|ucmp x y) 0|1|-1
CMP (udiv|sdiv|urem|srem x N|BIT) C|0|1
eq|ne (urem|srem x N) 0|1
eq|ne (and x (add x -1)) 0
eq|ne (and x (shl 1 s)) 0
eq|ne (or (xor x y) (xor z C)) 0
eq|ne (ashr (shl x K) K) x
ult|uge (add x HALFBIT|C) BIT|D
flag (CHECKED x y|C)
LOGIC (CMP x C) (CMP2 x D)
LOGIC (CMP x y|0|-1) (CMP z y|0|-1)
LOGIC (CMP (and x C) 0|C) (CMP (and x D) 0|D)
LOGIC (CMP x y) p
select (CMP x C|y) (CMP2 x D|z) p
""")
FLOATS = _parse("""
FOP x y
FOP x y|C
FOP C x
FOP (fmul|fadd x y) z|C
FOP (fneg|fabs x) y|C
fneg|fabs (FOP x y|C)
fsub -0.0|0.0 x
fadd|fmul x x|-0.0|0.0|-1.0|2.0
copysign x|C y
select p x y|C
select (FCMP x y|C) x y|C
select (FCMP x 0.0) (fneg x) x
minimum|maximum|minimumnum|maximumnum x y|C
minnum|maxnum x y|C
floor|ceil|trunc|rint|nearbyint|round|sqrt x
fma x y|C z
fma (fneg x) y (fneg z)
frem x y|C
""")
FLOAT_CONDITIONS = _parse("""
FCMP x y|C|0.0
FCMP x y
FCMP (fabs|fneg x) C|inf|0.0|y
FCMP (fsub x y) 0.0
LOGIC (FCMP x C|y) (olt|ugt|ord|uno x D|z)
is.fpclass x
""")

PREDICATES = {*_MACROS["CMP"].split("|"), *_MACROS["FCMP"].split("|")}
COMMUTATIVE = ("add", "mul", "and", "or", "xor", "fadd", "fmul", "eq", "ne", "smin", "smax", "umin", "umax")
# The feature that an operation needs, beside "intrinsics".
NEEDS = {
    **dict.fromkeys(("udiv", "urem", "sdiv", "srem"), "division"),
    **dict.fromkeys("minnum maxnum floor ceil trunc rint nearbyint round sqrt fma frem".split(), "libm"),
}
