"""Finds the functions that hand a pointer to or from an allocator or a callback, and never look at it themselves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ...ir import Alloca, CallBase, Function, GetElementPtr, Load, Store
from ...limits import MAX_HELPER_DEPTH

_RESULT = -1
_COPIES = ("bitcast", "phi", "select")


def find_wrappers(
    calls: dict[Function, list[Any]], is_end: Callable[[Any], bool], callee_of: Callable[[Any], Any]
) -> dict[Function, None]:
    """Those among the functions, each given with its calls, that lead in this way to a call that `is_end`."""
    callers: dict[Any, list[Any]] = {}
    links: list[tuple[Any, int | None]] = []  # A call and an argument of it, or None for any.
    for each in calls.values():
        for call in each:
            if is_end(call):
                links.append((call, None))
            else:
                callers.setdefault(callee_of(call), []).append(call)
    passed: dict[Function, list[tuple[int, Any, int]]] = {}
    found: dict[tuple[Function, int], None] = {}
    for _ in range(MAX_HELPER_DEPTH):
        further: list[tuple[Any, int | None]] = []
        for call, wanted in links:
            function = call.function
            if function not in passed:
                passed[function] = list(_passed(function, calls[function]))
            for own, user, index in passed[function]:
                if user is call and wanted in (None, index) and (function, own) not in found:
                    found[function, own] = None
                    further += [(each, own) for each in callers.get(function, ())]
        links = further
    return {function: None for function, _ in found}


def _passed(function: Function, calls: list[Any]) -> Iterator[tuple[int, Any, int]]:
    """Each parameter or result that is just an argument or the result of a call, with that call and position."""
    for argument in function.args:
        for use in _ends(argument):
            if isinstance(use.user, CallBase):
                yield argument.index, use.user, use.index
    if function.function_type.result.kind == "pointer":
        for call in calls:
            if any(use.user.opcode == "ret" for use in _ends(call)):
                yield _RESULT, call, _RESULT


def ignores_pointers(function: Function) -> bool:
    """Whether it does no more than compare its parameters, as a deallocator that keeps the memory does."""
    return all(use.user.opcode == "icmp" for argument in function.args for use in _uses(argument))


def is_kept(pointer: Any) -> bool:
    """Whether its function stores it somewhere, as a pool does with a block that is given back."""
    return any(isinstance(use.user, Store) and use.index == 0 for use in _uses(pointer))


def field_addresses(pointer: Any) -> list[Any]:
    """The GEPs that go into what a pointer, or a copy of it in its function, points to."""
    return [use.user for use in _uses(pointer) if _enters(use.user)]


def _enters(user: Any) -> bool:
    return isinstance(user, GetElementPtr) and len(user.operands) > 2


def _ends(pointer: Any) -> list[Any]:
    """The uses of a pointer and of its copies; none if one of them addresses a field."""
    uses = _uses(pointer)
    return [] if any(_enters(use.user) for use in uses) else uses


def _uses(pointer: Any) -> list[Any]:
    found, pending, seen = [], [pointer] * (pointer.type.kind == "pointer"), {pointer}
    while pending:
        for use in pending.pop().uses:
            user, copies = use.user, []
            if isinstance(user, Store) and use.index == 0 and isinstance(user.pointer, Alloca):
                copies = [each for each in user.pointer.users if isinstance(each, Load)]
            elif user.opcode in _COPIES:
                copies = [user]
            else:
                found.append(use)
            pending += [each for each in copies if each not in seen]
            seen.update(copies)
    return found
