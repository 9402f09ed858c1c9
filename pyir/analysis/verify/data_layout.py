"""The rules of a data layout beyond its syntax, which `DataLayout` has checked."""

from __future__ import annotations

import re

from ...errors import IRError
from ...spec import verifier_rules as rules
from .context import Context, fail, require
from .queries import is_power_of_two

_MANGLINGS = frozenset("elomxwa")
_ALIGNMENT_LIMIT = 1 << 16


def check_data_layout(context: Context, _: None) -> None:
    for item in filter(None, context.layout.text.split("-")):
        try:
            _check_item(context, item)
        except IRError as fault:
            fail(f"the data layout cannot have the item '{item}': {fault.message}")
    names = re.findall(r"\((.*?)\)", context.layout.text)
    require(len(set(names)) == len(names), "the data layout gives two address spaces one name")


def _check_item(context: Context, item: str) -> None:
    letter, (head, *rest) = item[0], item[1:].split(":")
    if letter == "m":
        require(not head and rest[0] in _MANGLINGS, "there is no such mangling")
    elif letter == "n":
        numbers = rest if head == "i" else (head, *rest)
        require(numbers and all(map(int, numbers)), "it needs numbers that are not zero")
    elif letter in "SF":
        bits = int(head.lstrip("in"))
        require(bits % 8 == 0, rules.STACK_POWERS.what)
        context.enforce(rules.STACK_POWERS, bits == 0 or is_power_of_two(bits))
        context.enforce(rules.NONZERO_LAYOUT, bits)
        context.enforce(rules.SMALL_ALIGNMENTS, bits < _ALIGNMENT_LIMIT)
    elif letter == "p":
        _check_pointer(context, head, list(map(int, rest)))
    elif letter in "ifva" and rest:
        alignments = list(map(int, rest))
        _check_alignments(context, alignments, may_be_zero=letter == "a")
        if letter == "a":
            require(not int(head or 0), "aggregates have no width")
        else:
            context.enforce(rules.NONZERO_LAYOUT, int(head))
            context.enforce(rules.NATURAL_BYTES, (letter, int(head)) != ("i", 8) or alignments[0] == 8)


def _check_pointer(context: Context, head: str, numbers: list[int]) -> None:
    size, *alignments = numbers[:3]
    _check_alignments(context, alignments)
    require(all(numbers[:3]), rules.POINTER_NUMBERS.what)
    context.enforce(rules.POINTER_NUMBERS, all(numbers))
    context.enforce(rules.NARROW_INDICES, all(index <= size for index in numbers[3:]))
    found = re.fullmatch(r"([a-z]*)0*([0-9]*)(\((?![PGA]\))[^()]+\))?", head)
    if found is None:
        fail("an address space cannot have this name")
    require(found[2] or not {"u", "e"} & set(found[1]), "address space 0 must be integral")
    require(found[1].count("z") + found[1].count("o") < 2, "a null pointer has one value")


def _check_alignments(context: Context, alignments: list[int], *, may_be_zero: bool = False) -> None:
    """The ABI's alignment, and then perhaps a preferred one."""
    abi, preferred = alignments[0], alignments[-1]
    require(abi or may_be_zero, rules.NONZERO_LAYOUT.what)
    require(abi <= max(preferred, 8), "the preferred alignment cannot be the smaller")
    context.enforce(rules.NONZERO_LAYOUT, all(alignments[1:]))
    context.enforce(rules.SMALL_ALIGNMENTS, preferred < _ALIGNMENT_LIMIT)
