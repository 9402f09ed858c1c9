"""Removing instructions. What used one gets an argument, a zero or one of its operands instead."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from ..analysis.dominators import DominatorTree
from ..ir import Alloca, Call, Function, Instruction, Module, Opcode, Phi, Store, Type, Value, erase_all, zero
from ..spec.opcodes import INALLOCA, PADS, SWIFTERROR
from ..transform.slicing.needs import closure
from ..transform.ssa import mem2reg
from ..transform.ssa.slots import find_slot
from .parts import Edit, by_kind, definitions, grouped, instructions, is_ordinary, is_swifterror
from .signatures import arguments_for


def is_removable(instruction: Instruction) -> bool:
    return not instruction.is_terminator and instruction.opcode not in PADS


def removable(module: Module) -> list[Instruction]:
    return list(filter(is_removable, instructions(module)))


def kinds(module: Module) -> list[list[Instruction]]:
    """Those of each opcode, and the calls of each function. That takes few tests however finely they are mixed."""
    return list(grouped((_kind(each), each) for each in removable(module)).values())


def _kind(instruction: Instruction) -> object:
    return (isinstance(instruction, Call) and instruction.called_function) or instruction.opcode


def remove_kinds(module: Module, kinds: list[list[Instruction]]) -> None:
    replace_by_arguments(module, [each for kind in kinds for each in kind])


def still_used(module: Module) -> list[Instruction]:
    return by_kind((_kind(each), each) for each in removable(module) if each.is_used)


def dead(module: Module) -> list[Instruction]:
    """Those that lead to no call, store or terminator. They lie among the live ones, so no chunk holds only them."""
    code = instructions(module)
    roots = [each for each in code if each.type.is_void or isinstance(each, Call) or not is_removable(each)]
    live = closure(roots, lambda each: [value for value in each.operands if isinstance(value, Instruction)])
    return [each for each in code if each not in live]


def replace_by_arguments(_: Module, chosen: list[Instruction]) -> None:
    """An argument hides its value as the instruction did, so the code that stays is not folded away."""
    _erase(chosen, arguments_for)


def replace_by_zeros(_: Module, chosen: list[Instruction]) -> None:
    _erase(chosen, lambda _, types: list(map(zero, types)))


def _erase(chosen: list[Instruction], stand_ins: Callable[[Function, list[Type]], list[Value]]) -> None:
    for function, members in grouped((each.function, each) for each in chosen).items():
        assert function is not None
        markers = [user for each in members if isinstance(each, Alloca) for user in each.users if _is_marker(user)]
        doomed = dict.fromkeys([*members, *markers])
        bound = [each for each in members if not _is_replaceable(each)]
        stuck = [each for each in bound if any(user not in doomed for user in each.users)]
        for each in closure(stuck, lambda each: [value for value in each.operands if not _is_replaceable(value)]):
            doomed.pop(each, None)
        missed = [each for each in doomed if any(user not in doomed for user in each.users)]
        for old, new in zip(missed, stand_ins(function, [each.type for each in missed])):
            old.replace_all_uses_with(new)
        erase_all(doomed)


def _is_marker(value: Value) -> bool:
    """Whether it is a call that may take nothing but an alloca."""
    return isinstance(value, Call) and value.callee.name.startswith(("llvm.lifetime.", "llvm.gcroot"))


def _is_replaceable(value: Value) -> bool:
    return is_ordinary(value.type) and not (isinstance(value, Alloca) and value.flag_bits & (SWIFTERROR | INALLOCA))


def bypassable(module: Module) -> list[Edit]:
    """Replaces an instruction by an operand of its own type, or by such an operand of an operand."""
    found: list[tuple[tuple[int, int, str], Edit]] = []
    for function in definitions(module):
        tree = DominatorTree(function) if any(function.instructions_of(Phi)) else None
        for each in function.instructions:
            if is_removable(each) and is_ordinary(each.type) and each.is_used:
                for rank, (path, value) in enumerate(_sources(each)):
                    is_late = tree and isinstance(each, Phi) and not tree.dominates_instruction(value, each)
                    if not is_late and not is_swifterror(value):
                        found.append(((-len(path), -rank, each.opcode), partial(_bypass, each, path)))
    return [edit for _, edit in sorted(found, key=lambda pair: pair[0])]  # The last are tried first.


def _sources(instruction: Instruction) -> Iterator[tuple[tuple[int, ...], Value]]:
    """Each with the positions of the operands that lead to it."""
    for index, value in enumerate(instruction.args if isinstance(instruction, Call) else instruction.operands):
        if value.type is instruction.type:
            yield (index,), value
        elif isinstance(value, Instruction) and not isinstance(value, Phi):  # Those of a phi need not dominate it.
            inner = enumerate(value.operands)
            yield from (((index, at), each) for at, each in inner if each.type is instruction.type and each.function)


def _bypass(instruction: Instruction, path: tuple[int, ...]) -> None:
    """Earlier edits may have changed the operands."""
    for each, value in () if instruction.is_erased else _sources(instruction):
        if each == path and instruction not in value.operands:
            instruction.replace_with(value)
            return


def repeated(module: Module) -> list[Edit]:
    """Replaces an instruction by an earlier one like it, and a load by what was stored. Memory may differ between."""
    found: list[tuple[str, Edit]] = []
    for function in definitions(module):
        tree = DominatorTree(function)
        earlier: dict[object, list[Instruction]] = {}
        for each in (instruction for block in tree.preorder for instruction in block):
            if isinstance(each, Store):
                earlier.setdefault((Opcode.LOAD, each.value.type, (each.pointer,)), []).append(each)
            elif is_removable(each) and _is_replaceable(each) and not isinstance(each, Phi):
                like = earlier.setdefault((each.opcode, each.type, each.operands), [])
                while like and not tree.dominates(like[-1].parent, each.parent):
                    like.pop()  # The walk has left all that it dominates.
                if like:
                    found.append((each.opcode, partial(_reuse, each, like[-1])))
                else:
                    like.append(each)
    return by_kind(found)


def _reuse(instruction: Instruction, earlier: Instruction) -> None:
    instruction.replace_with(earlier.value if isinstance(earlier, Store) else earlier)


def promotable(module: Module) -> list[Edit]:
    """A value that passes through memory needs three instructions that nothing else can take away together."""
    functions = definitions(module)
    return [partial(mem2reg, each) for each in functions if any(map(find_slot, each.instructions_of(Alloca)))]
