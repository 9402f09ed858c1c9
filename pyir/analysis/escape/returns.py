"""A library may hand a member back to the program, which may go on from there to what holds the member."""

from __future__ import annotations

from typing import Any

from ...ir import ConstantInt, GetElementPtr, Load, Store
from ...ir.casting import strip
from ...spec.standard_library import is_in_library_namespace, is_standard
from .bodies import Bodies
from .graph import Node, Pointer
from .program import callee_of

_OVERRIDDEN = "has a member whose virtual functions the library may call"
_MOVED_BACK = "has a member that the library owns, and a pointer that may come from the library is moved backwards"


def follow_returns(bodies: Bodies) -> None:
    """Finds the members that the program's own functions may be called on. It must come before demands are settled."""
    lending = bodies.lending
    if not lending.lent and not lending.enclosed:
        return
    vtables = {bodies.symbols.root(each).node.find() for each in bodies.symbols.vtables if not is_standard(each.name)}
    nodes = [each for each in bodies.facts.nodes if each.merged is None]
    objects = {each for each in nodes if each.content is not None and each.content.node.find() in vtables}
    # As a deleter, an allocator or a comparison is, which lies within the library's object.
    called = {
        pointer.node.find()
        for pointer, index, call, _ in bodies.overruns.passed
        if not index and (callee := callee_of(call)) is not None and _is_own(callee) and not _is_own(call.function)
    }
    holders: dict[Node, list[Node]] = {}
    for node in nodes:
        for member in (node.members or {}).values():
            holders.setdefault(member.find(), []).append(node)
    objects, called = _with_holders(objects, holders), _with_holders(called, holders)
    for pointer, bodies.graph.site in lending.lent:
        if pointer.node.find() in objects:
            bodies.demands.escape(pointer, _OVERRIDDEN)
    for outer, inner in lending.enclosed:
        if outer.node.find() in called:
            inner.sources.append(outer)


def judge_returns(bodies: Bodies) -> None:
    """Looks for `container_of` on a pointer that we lost track of, once demands are settled."""
    lending = bodies.lending
    members = [each for each, _ in (*lending.lent, *lending.enclosed)]
    if not members:
        return
    unknown = {each.content for each in bodies.facts.nodes if each.tainted}
    seen: set[Pointer] = set()
    for base, index, size, gep, _ in bodies.overruns.indexed:
        is_back = size == 1 and isinstance(index, ConstantInt) and index.signed < -1
        if not (is_back and base.node.find().tainted and _is_own(gep.function)) or _stays_inside(gep):
            continue
        pending = [base]
        while pending:
            pointer = pending.pop()
            if pointer in seen or pointer.origin is not None:  # The address of a field is judged with its struct.
                continue
            if pointer in unknown or not pointer.sources:
                bodies.graph.site = gep
                bodies.demands.escape_late(members, _MOVED_BACK)
                return
            seen.add(pointer)
            pending += pointer.sources


def _is_own(function: Any) -> bool:
    return not (is_in_library_namespace(function.name) or is_standard(function.name))


def _with_holders(nodes: set[Node], holders: dict[Node, list[Node]]) -> set[Node]:
    pending = list(nodes)
    while pending:
        fresh = [each for each in holders.get(pending.pop(), ()) if each not in nodes]
        nodes.update(fresh)
        pending += fresh
    return nodes


def _stays_inside(gep: Any) -> bool:
    """Whether it is for a character of a text, or for the offset of a virtual base in a vtable."""
    user = gep.only_user
    if getattr(user, "opcode", "") == "bitcast":
        user = user.only_user
    if isinstance(user, Store):
        return user.value.type is gep.source_type
    if not isinstance(user, Load):
        return False
    table, step = strip(gep.pointer), user.only_user
    if isinstance(table, Load) and isinstance(step, GetElementPtr) and strip(step.pointer) is strip(table.pointer):
        return True
    return user.type is gep.source_type
