"""Random code must compute the same after raising, and be poison no more often.

The interpreter follows the Language Reference and shares nothing with the rules but the data layout.
"""

import random

import pytest

import pyir
from pyir import ir
from pyir.ir import Flag
from pyir.tools.level_raise import raise_module

BASE, SIZE = 1 << 20, 4 * 56
HEADER = """target datalayout = "e-i64:64"
%pt = type { i32, i32 }
%box = type { i16, [4 x %pt], [2 x i16], i64 }
"""


class PoisonError(Exception):
    pass


def signed(value, bits):
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def require(condition):
    if not condition:
        raise PoisonError


def arithmetic(node, left, right):
    bits = node.type.bits
    if node.opcode in ("shl", "lshr", "ashr"):
        require(right < bits)
    compute = {
        "add": lambda a, b: a + b,
        "sub": lambda a, b: a - b,
        "mul": lambda a, b: a * b,
        "xor": lambda a, b: a ^ b,
        "shl": lambda a, b: a << right,
        "lshr": lambda a, b: left >> right,
        "ashr": lambda a, b: signed(left, bits) >> right,
    }[node.opcode]
    exact = compute(signed(left, bits), signed(right, bits))
    require(not node.flags & Flag.NSW or exact == signed(exact, bits))
    require(not node.flags & Flag.NUW or 0 <= compute(left, right) < 1 << bits)
    return exact


def cast(node, value):
    if node.opcode == "trunc":
        bits = node.type.bits
        require(not node.flags & Flag.NUW or value < 1 << bits)
        require(not node.flags & Flag.NSW or signed(value, bits) == signed(value, node.source.type.bits))
    return signed(value, node.source.type.bits) if node.opcode == "sext" else value


def address(node, pointer, indices):
    layout, type = node.module.data_layout, None
    is_bounded = node.flags & Flag.INBOUNDS and any(indices)
    require(not is_bounded or BASE <= pointer <= BASE + SIZE)
    for operand, index in zip(node.indices, indices):
        if isinstance(type, ir.StructType):
            step, type = layout.struct_layout(type).offsets[index], type.fields[index]
        else:
            type = node.source_type if type is None else type.element
            step = signed(index, operand.type.bits) * layout.size_of(type)
        require(not node.flags & Flag.NUW or (step >= 0 and pointer + step < 1 << 64))
        require(not is_bounded or BASE <= pointer + step <= BASE + SIZE)
        pointer = (pointer + step) % (1 << 64)
    return pointer


def evaluate(node, arguments):
    if isinstance(node, ir.ConstantInt):
        return node.unsigned
    if isinstance(node, ir.Alloca):
        return BASE
    if isinstance(node, ir.Argument):
        value = arguments[node.index]
    else:
        values = [evaluate(operand, arguments) for operand in node.operands]
        if isinstance(node, ir.GetElementPtr):
            return address(node, values[0], values[1:])
        value = cast(node, *values) if isinstance(node, ir.Cast) else arithmetic(node, *values)
    return value % (1 << getattr(node.type, "bits", 64))


def outcomes(module, inputs):
    results = []
    for arguments in inputs:
        try:
            results.append(evaluate(module.functions["f"].entry.terminator.value, arguments))
        except PoisonError:
            results.append(None)
    return results


class Writer:
    def __init__(self, seed):
        self.pick = random.Random(seed).choice
        self.lines = []

    def emit(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def wrap(self):
        return self.pick(["", "nsw", "nsw", "nuw", "nuw nsw"])

    def offset(self):
        pick = self.pick
        constant = pick([-56, -8, -4, 0, 2, 4, 8, 12, 20, 36, 38, 48, 51, 56, 60, 104])
        if pick([True, False]):
            return constant
        opcode, amount = pick([("shl", 1), ("shl", 3), ("mul", 8), ("mul", 16), ("mul", 56), ("mul", -8)])
        scaled = self.emit(f"{opcode} {self.wrap()} i64 {pick(['%x', '%y'])}, {amount}")
        return pick([scaled, None]) or self.emit(f"{pick(['add', 'sub'])} {self.wrap()} i64 {scaled}, {constant}")

    def chain(self):
        pick = self.pick
        pointer = self.emit(pick(["alloca [4 x %box]", "alloca %box, i32 4"]))
        for _ in range(pick([1, 2, 2, 3])):
            flags = pick(["", "inbounds", "inbounds", "inbounds nuw", "inbounds nuw", "nuw"])
            index = pick(["i64 %x", "i64 %y", "i32 %z", "i64 1", "i64 -1", "i64 0"])
            type, indices = pick([("i8", None)] * 5 + [("%pt", index), ("%box", index), ("%box", f"{index}, i32 1")])
            pointer = self.emit(f"getelementptr {flags} {type}, ptr {pointer}, {indices or f'i64 {self.offset()}'}")
        self.emit(f"load {pick(['i8', 'i16', 'i32', 'i64'])}, ptr {pointer}")
        return "ptr", pointer

    def integer(self, bits, depth):
        pick = self.pick
        if not depth:
            return {8: "%w", 32: "%z", 64: pick(["%x", "%y"])}[bits]
        if pick([True, False]):
            other = pick([each for each in (8, 32, 64) if each != bits])
            opcode = f"trunc {self.wrap()}" if other > bits else pick(["zext", "sext"])
            return self.emit(f"{opcode} i{other} {self.integer(other, depth - 1)} to i{bits}")
        opcode, left = pick(["add", "sub", "mul", "xor", "shl", "lshr", "ashr"]), self.integer(bits, depth - 1)
        right = pick([1, 3, 7, 9]) if "sh" in opcode else pick([-3, 100, None]) or self.integer(bits, depth - 1)
        return self.emit(f"{opcode} {self.wrap() if opcode[-1] != 'r' else ''} i{bits} {left}, {right}")

    def casts(self):
        bits = self.pick([8, 32, 64])
        return f"i{bits}", self.integer(bits, self.pick([2, 3, 4]))


@pytest.mark.parametrize("kind", ["chain", "casts"])
def test_raising_refines(kind, seeds=range(600)):
    pick = random.Random(0).choice
    numbers = [0, 0, 1, 1, 2, 3, 4, 7, -1, -1, -2, 127, 128, 255, 1 << 31, 1 << 61, (1 << 61) + 1, 1 << 63]
    inputs = [[pick(numbers) for _ in range(4)] for _ in range(40)]
    compared = 0
    for seed in seeds:
        writer = Writer(seed)
        type, result = getattr(writer, kind)()
        body = "\n".join([*writer.lines, f"ret {type} {result}"])
        module = pyir.loads(f"{HEADER}define {type} @f(i64 %x, i64 %y, i32 %z, i8 %w) {{\n{body}\n}}")
        before = outcomes(module, inputs)
        if raise_module(module):
            for old, new, arguments in zip(before, outcomes(module, inputs), inputs):
                assert old in (None, new), f"{arguments}\n{body}\n{module}"
            compared += any(each is not None for each in before)
    assert compared > len(seeds) // 8
