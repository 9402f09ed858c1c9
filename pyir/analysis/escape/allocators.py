"""The allocators and deallocators that the user names, which are taken on trust to behave as `malloc` and `free` do."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ...errors import Refusal
from ...ir import Function, Module
from .library import Behaviour, behaviour_of


def named_behaviours(
    module: Module, allocators: Iterable[str], deallocators: Iterable[str]
) -> dict[Function, Behaviour]:
    """What each function does. One that is named as both resizes an allocation, as `realloc` does."""
    sizes: dict[Function, list[int]] = {}
    freed: dict[Function, list[int]] = {}
    for text in _texts(allocators, "allocators"):
        name = _Name(module, "allocator", text)
        name.record(sizes, name.sizes())
    for text in _texts(deallocators, "deallocators"):
        name = _Name(module, "deallocator", text)
        name.record(freed, name.freed(resizes=name.function in sizes))
    found = {}
    for function in {**sizes, **freed}:
        roles = ["-"] * len(function.args)
        if function in freed:
            pointer, *lengths = freed[function]
            roles[pointer] = "f"
            for index in lengths:
                roles[index] = "l" if function in sizes else "n"
        for index in sizes.get(function, ()):
            roles[index] = "n"
        # The library's own are known already, and that knowledge is exact.
        if function.is_declaration and behaviour_of(function.name):
            continue
        # With no allocator named, whatever hands a freed block out again would count on the size that it had.
        if sizes or function.is_declaration:
            found[function] = Behaviour("".join(roles), "new" if function in sizes else "")
    return found


def _texts(names: Iterable[str], keyword: str) -> list[str]:
    texts = list(names)
    if isinstance(names, str) or not all(isinstance(each, str) for each in texts):
        raise TypeError(f"'{keyword}' must be a list of strings, not {names!r}")
    return texts


class _Name:
    """A function's name, and then the positions of some of its parameters, each after a colon."""

    def __init__(self, module: Module, kind: str, text: str) -> None:
        self._module = module
        self._subject = f"the {kind} '{text}'"
        name, *numbers = [text] if text.removeprefix("@") in module.functions else text.split(":")
        name = name.removeprefix("@")
        if name not in module.functions:
            raise self._unknown(name)
        self.function = module.functions[name]
        if self.function.function_type.vararg:
            raise self._misfit("it takes variable arguments")
        if not all(re.fullmatch(r"[0-9]{1,9}", each) for each in numbers):
            raise self._misfit("each colon must be followed by the position of an argument")
        self._positions = [int(each) for each in numbers]
        if len(set(self._positions)) < len(self._positions):
            raise self._misfit("it gives an argument twice")

    def sizes(self) -> list[int]:
        """The parameters whose product is the size."""
        if self.function.function_type.result.kind != "pointer":
            raise self._misfit("it does not return a pointer")
        integers = self._of_kind("integer")
        if not integers:
            raise self._misfit("it takes no size that could be scaled")
        if not self._positions and len(integers) > 1:
            example = ":".join([self.function.name, *map(str, integers)])
            raise self._misfit(f"it takes several integers, so say which make up the size, as in '{example}'")
        return self._checked(self._positions or integers, "integer")

    def freed(self, resizes: bool) -> list[int]:
        """The parameter that is freed, and then those whose product is its size."""
        if self._positions:
            return self._checked(self._positions[:1], "pointer") + self._checked(self._positions[1:], "integer")
        pointers, integers = self._of_kind("pointer"), self._of_kind("integer")
        if not pointers:
            raise self._misfit("it takes no pointer")
        if len(integers) > 1:
            example = f"{self.function.name}:{pointers[-1]}:{integers[0]}"
            raise self._misfit(f"it takes several integers, so give the pointer and then its size, as in '{example}'")
        return pointers[-1:] + ([] if resizes else integers)

    def record(self, table: dict[Function, list[int]], positions: list[int]) -> None:
        if table.setdefault(self.function, positions) != positions:
            raise self._misfit("it is also named with other arguments")

    def _of_kind(self, kind: str) -> list[int]:
        return [each.index for each in self.function.args if each.type.kind == kind]

    def _checked(self, positions: list[int], kind: str) -> list[int]:
        for position in positions:
            if position >= len(self.function.args):
                raise self._misfit(f"it has no argument {position}")
            if position not in self._of_kind(kind):
                raise self._misfit(f"argument {position} is not {'an' if kind == 'integer' else 'a'} {kind}")
        return positions

    def _misfit(self, fault: str) -> Refusal:
        note = f"@{self.function.name} has the type '{self.function.function_type}', and arguments count from 0"
        return Refusal(f"{self._subject} does not fit: {fault}", path=self._module.name, note=note)

    def _unknown(self, name: str) -> Refusal:
        from difflib import get_close_matches

        note = None
        if name in self._module.variables:
            note = f"@{name} is a variable; name the functions that it may point to"
        elif close := get_close_matches(name, [each.name for each in self._module.functions], 1):
            note = f"did you mean '{close[0]}'?"
        return Refusal(f"{self._subject} names no function of the program", path=self._module.name, note=note)
