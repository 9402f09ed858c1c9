"""Putting one value in the place of several instructions, as an optimiser would."""

from __future__ import annotations

from functools import partial
from itertools import cycle

from ..ir import (
    BinaryOp,
    Builder,
    CallBase,
    Cast,
    Compare,
    Constant,
    ConstantExpr,
    ConstantFloat,
    ConstantInt,
    Instruction,
    IntType,
    Module,
    Select,
    UnaryOp,
    Value,
    erase_all,
)
from ..ir.folding import folded_integer
from .parts import Edit, definitions, instructions

_ARITHMETIC = (BinaryOp, UnaryOp, Cast, Compare, Select)
# Some opcodes of an expression, the intrinsics that it may spell out, and their arguments. None is any of its inputs.
# A guess is enough, since the test decides.
_IDIOMS = (
    ({"shl", "lshr"}, ("fshl", "fshr"), (None, None, None)),
    ({"shl", "lshr"}, ("bswap", "bitreverse"), (None,)),
    ({"lshr", "and", "add"}, ("ctpop",), (None,)),
    ({"icmp", "select"}, ("smin", "smax", "umin", "umax"), (None, None)),
    ({"icmp", "select", "add"}, ("sadd.sat", "uadd.sat"), (None, None)),
    ({"icmp", "select", "sub"}, ("ssub.sat", "usub.sat"), (None, None)),
    ({"icmp", "select", "sub"}, ("abs",), (None, False)),
    ({"fcmp", "select"}, ("minnum", "maxnum"), (None, None)),
    ({"fcmp", "select"}, ("fabs",), (None,)),
)
_MOST_INSTRUCTIONS_TO_GUESS_IN = 50  # In more, the few that a guess saves are not worth its tests.


def constants(module: Module) -> list[Edit]:
    """Works out integers that depend on numbers alone."""
    known: dict[Value, Value] = {}
    found: list[Edit] = []
    for each in instructions(module):
        if isinstance(each, _ARITHMETIC) and isinstance(each.type, IntType):
            operands = tuple(known.get(value, value) for value in each.operands)
            if all(isinstance(value, ConstantInt) for value in operands):
                predicate = each.predicate if isinstance(each, Compare) else ""
                number = folded_integer(ConstantExpr(each.opcode, each.type, operands, predicate=predicate))
                if number is not None:
                    known[each] = number
                    found.append(partial(each.replace_with, number))
    return found


def constant_arguments(module: Module) -> list[Edit]:
    """Gives a function the number that all its calls pass."""
    found: list[Edit] = []
    for function in definitions(module):
        calls = [each for each in function.users if isinstance(each, CallBase) and each.called_function is function]
        for argument in function.args:
            passed = {call.operand(argument.index) for call in calls}
            if argument.is_used and len(passed) == 1 and isinstance(only := passed.pop(), (ConstantInt, ConstantFloat)):
                found.append(partial(argument.replace_all_uses_with, only))
    return found


def idioms(module: Module) -> list[Edit]:
    """Replaces an expression by a call of the intrinsic that an optimiser might make of it."""
    code = instructions(module)
    found: list[Edit] = []
    for tree in _expressions(code) if len(code) <= _MOST_INSTRUCTIONS_TO_GUESS_IN else ():
        for opcodes, names, arguments in _IDIOMS:
            if opcodes <= {each.opcode for each in tree} and _inputs(tree):
                found += [partial(_call, tree, name, arguments) for name in names]
    return found


def _expressions(code: list[Instruction]) -> list[list[Instruction]]:
    """Each starts with its result, and nothing outside it uses the rest."""
    trees: list[list[Instruction]] = []
    for each in reversed(code):
        if isinstance(each, _ARITHMETIC):
            tree = next((tree for tree in trees if each.is_used and set(each.users) <= set(tree)), None)
            if tree is None:
                trees.append(tree := [])
            tree.append(each)
    return trees


def _inputs(tree: list[Instruction]) -> list[Value]:
    """Those of the result's type, with constants last."""
    values = dict.fromkeys(value for each in reversed(tree) for value in each.operands if value not in tree)
    return sorted((each for each in values if each.type is tree[0].type), key=lambda each: isinstance(each, Constant))


def _call(tree: list[Instruction], name: str, arguments: tuple[bool | None, ...]) -> None:
    root = tree[0]
    if not root.is_erased:
        inputs = cycle(_inputs(tree))
        passed = [value if fixed is None else fixed for value, fixed in zip(inputs, arguments)]
        root.replace_all_uses_with(Builder(before=root, location=root.location).intrinsic(name, passed))
        erase_all(tree)
