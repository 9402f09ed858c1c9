"""Recipes that move lanes, or that go between vectors and scalars."""

from __future__ import annotations

from collections.abc import Callable

from ....ir import Type, Value, VectorType, constant
from .body import Body, is_integer
from .lanes import CARRY_POISON, lane_count, width
from .plan import MACHINE_WIDTHS, constant_of

# Where lane `i` comes from, given the length `n` of each source and a random `k` below it.
_MASKS: tuple[Callable[[int, int, int], int], ...] = (
    lambda i, n, k: k,  # A splat.
    lambda i, n, k: n - 1 - i,  # Reversed.
    lambda i, n, k: i,  # Joined, or the low part.
    lambda i, n, k: i + k,  # Spliced.
    lambda i, n, k: (i + k) % n,  # Rotated.
    lambda i, n, k: i // 2 + i % 2 * n + k % 2 * (n // 2),  # Interleaved.
    lambda i, n, k: 2 * i + k % 2,  # The even or the odd lanes.
    lambda i, n, k: i - i % 2 + i % 2 * n + k % 2,  # Transposed.
    lambda i, n, k: i ^ k,  # Swapped in groups.
    lambda i, n, k: i + ((k + 1) * 37 >> i % 6 & 1) * n,  # Blended.
    lambda i, n, k: i // 2,  # Doubled.
    lambda i, n, k: i if i != k else n,  # One lane replaced.
)
_INTEGER_REDUCTIONS = ("add", "add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax")
_FLOAT_REDUCTIONS = ("fadd", "fmul", "fminimum", "fmaximum")


def shuffle(body: Body, type: Type) -> Value | None:
    return body.shuffle(*_shuffling(body, type)) if isinstance(type, VectorType) else None


def _shuffling(body: Body, type: VectorType) -> tuple[Value, Value | None, list[int]]:
    dice = body.dice
    source = type if dice.chance(0.6) else body.plan.vector_type(type.element)
    left, count = body.value(source), lane_count(source)
    right = body.operand(source, constants=0.3) if dice.chance(0.6) else dice.pick((None, constant_of(source, 0)))
    pattern, k, reach = dice.pick(_MASKS), dice.below(count), count * (2 if right else 1)
    noise = dice.pick((0, 0, 0, 0.15, 1))
    mask = [dice.below(reach) if dice.chance(noise) else pattern(i, count, k) % reach for i in range(type.count)]
    return left, right, mask


def with_holes(body: Body, type: Type) -> Value | None:
    """Works on a vector in which some lanes are poison, and then fills those from another."""
    if not isinstance(type, VectorType):
        return None
    dice, count = body.dice, type.count
    kept = dice.pick((count // 2, dice.below(count)))
    holes = [i >= kept for i in range(count)] if dice.chance(0.5) else [dice.chance(0.3) for _ in range(count)]
    left, right, mask = _shuffling(body, type)
    vector = body.shuffle(left, right, [None if is_hole else at for at, is_hole in zip(mask, holes)])
    if dice.chance(0.7):
        number = dice.number(type.element)
        other: Value = constant(type, [body.plan.blank(type.element) if is_hole else number for is_hole in holes])
        name = dice.pick([name for name in CARRY_POISON if (name[0] != "f") == is_integer(type)])
        vector = body.build.binary(name, vector, other if dice.chance(0.5) else body.value(type))
    return body.shuffle(vector, body.value(type), [i + count * is_hole for i, is_hole in enumerate(holes)])


def pairwise(body: Body, type: Type) -> Value | None:
    """Horizontal operations, and those whose lanes take turns, such as `addsub`."""
    if not isinstance(type, VectorType):
        return None
    left, right, count = body.value(type), body.value(type), type.count
    names = ("add", "sub", "mul", "xor") if is_integer(type) else ("fadd", "fsub", "fmul")
    if body.dice.chance(0.5):
        even, odd = (body.shuffle(left, right, range(first, 2 * count, 2)) for first in (0, 1))
        return body.build.binary(body.dice.pick(names), even, odd)
    one, other = (body.build.binary(body.dice.pick(names), left, right) for _ in range(2))
    return body.shuffle(one, other, [i + i % 2 * count for i in range(count)])


def element(body: Body, type: Type) -> Value | None:
    build = body.build
    if not isinstance(type, VectorType):
        if body.is_plain:
            return None
        vector = body.value(body.plan.vector_type(type))
        return build.extractelement(vector, body.index(lane_count(vector.type)))
    if type.count > 4 or body.dice.chance(0.6):
        return build.insertelement(body.value(type), body.value(type.element), body.index(type.count))
    vector = body.plan.blank(type)
    for lane in range(type.count):
        vector = build.insertelement(vector, body.value(type.element), lane)
    return vector


def reduction(body: Body, type: Type) -> Value | None:
    if isinstance(type, VectorType) or body.is_plain:
        return None
    source, build = body.plan.vector_type(type), body.build
    name = body.dice.pick(_INTEGER_REDUCTIONS if is_integer(type) else _FLOAT_REDUCTIONS)
    if body.dice.chance(0.8) and body.can_call(f"vector.reduce.{name}", type, source):
        start = [body.leaf(type)] if name in ("fadd", "fmul") else []
        return build.intrinsic(f"vector.reduce.{name}", [*start, body.value(source)])
    count = lane_count(source)
    if name not in ("add", "mul", "and", "or", "xor") or count & count - 1:
        return None
    vector = body.value(source)
    while count := count // 2:
        upper = [i + count if i < count else i for i in range(lane_count(source))]
        vector = build.binary(name, vector, body.shuffle(vector, None, upper))
    return build.extractelement(vector, 0)


def all_bits(body: Body, type: Type) -> Value | None:
    """Asks of a vector's bits, taken as one integer, only what their order does not change."""
    if type.kind != "integer" or body.is_plain:
        return None
    source = body.plan.vector_type(body.types.i1 if body.dice.chance(0.7) else body.plan.scalar_type(integer=True))
    whole = body.types.int(width(source) * lane_count(source))
    if width(whole) > body.plan.widest or (width(type) > 1 and not body.can_call("ctpop", whole)):
        return None
    bits = body.build.bitcast(body.value(source), whole)
    if width(type) == 1:
        return body.build.icmp(body.dice.pick(("eq", "ne")), bits, body.dice.pick((0, -1)))
    return body.convert(body.build.intrinsic("ctpop", [bits]), type)


def other_lanes(body: Body, type: Type) -> Value | None:
    """Works on the same bits as lanes of another width. Every part is treated alike, so byte order cannot show."""
    dice, build, total = body.dice, body.build, width(type) * lane_count(type)
    bits = dice.pick((*MACHINE_WIDTHS, width(body.plan.scalar_type(integer=True))))
    narrower = bits < width(type)
    if not is_integer(type) or body.is_plain or bits == width(type) or total % bits or total // bits > 64:
        return None
    if width(type) % bits if narrower else bits % width(type):
        return None
    other = body.types.vector(body.types.int(bits), total // bits) if total > bits else body.types.int(bits)
    left, right = (build.bitcast(body.value(type), other) for _ in range(2))
    name = dice.pick(("and", "or", "xor", *("add", "sub", "mul", "shl", "lshr", "ashr", "slt", "eq") * narrower))
    if name in ("slt", "eq") and bits > 1:
        return build.bitcast(build.sext(build.icmp(name, left, right), other), type)
    if name in ("shl", "lshr", "ashr"):
        shifted = build.binary(name, left, constant_of(other, dice.below(bits)))
        return build.bitcast(build.xor(shifted, right), type)
    return build.bitcast(build.binary("xor" if name in ("slt", "eq") else name, left, right), type)


def whole_vector(body: Body, type: Type) -> Value | None:
    """The intrinsics that are not lane by lane."""
    call, i32 = body.build.intrinsic, body.types.i32
    if not isinstance(type, VectorType):
        mask = body.plan.vector_type(body.types.i1)
        if type is i32 and not body.is_plain and body.can_call("experimental.cttz.elts", type, mask):
            return call("experimental.cttz.elts", [body.value(mask), 0], result=type)
        return None
    name = body.dice.pick(("vector.reverse", "experimental.vector.compress", "get.active.lane.mask"))
    if not body.can_call(name, type) or (name.endswith("compress") and "compress" not in body.plan):
        return None
    if name == "vector.reverse":
        return call(name, [body.value(type)])
    if name == "experimental.vector.compress":
        return call(name, [body.value(type), body.condition(type), body.value(type)])
    if width(type) > 1:
        return None
    return call(name, [body.below(8, i32), body.build.add(body.below(32, i32), 1)], result=type)
