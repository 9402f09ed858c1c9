"""Finds where placement `new` may build an object in the room of another class, which need not stay as large."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

from ...ir import Alloca, Argument, CallBase, Load, Store, StructType
from ...ir.casting import strip
from .bodies import Bodies
from .classes import declared_struct, short_name, vtable_under
from .graph import Node
from .pools import Pools
from .program import callee_of
from .shapes import LEAF

_CONSTRUCTOR = re.compile(r"_Z.*CI?[12][BEIN\d]")
_DESTRUCTOR = re.compile(r"_Z.*D[012]Ev")
_CAUSE = "shares a pointer with other classes, and one is built in an array or by placement new"


def judge_placements(bodies: Bodies, pools: Pools) -> None:
    """Gives up on each family that has an object built anywhere but in a new block or a place declared for it."""
    graph, families = bodies.graph, bodies.facts.families
    if not families:
        return
    rooms = set(map(Node.find, graph.family_nodes))
    names = {node: Counter(map(short_name, families.get(node.shape, ()))) for node in rooms}
    built = set()  # The calls that come once their function's own object has its class.
    for function, body in bodies.program.bodies.items():
        first = next((i for i, each in enumerate(body) if isinstance(each, Store) and vtable_under(each.value)), None)
        if first is None or _DESTRUCTOR.match(function.name):
            continue
        built.update(body[first:])
        if not _CONSTRUCTOR.match(function.name):  # An inlined constructor does not say which class it is for.
            graph.site = body[first]
            while rooms:
                graph.taint(rooms.pop(), _CAUSE)
    for pointer, index, call, _ in bodies.overruns.passed:
        node = pointer.node.find()
        if node not in rooms:
            continue
        result, callee = call.attributes.param(index).get("sret"), callee_of(call)
        if result is None and (index or callee is None or not _CONSTRUCTOR.match(callee.name)):
            continue
        place = _source(call.args[index])
        if result is not None or callee is None:  # The callee builds its result there.
            is_own = _declared(place, bodies) is result or _is_new(place, bodies)
        elif isinstance(place, Argument) and not place.index and _CONSTRUCTOR.match(call.function.name):
            is_own = call not in built and _builds_base_or_delegates(call, bodies)
        elif (struct := _declared(place, bodies)) is not LEAF:
            name = short_name(struct)
            is_own = names[node][name] == 1 and bool(re.search(rf"{len(name)}{re.escape(name)}[BCI]", callee.name))
        else:
            is_own = _is_new(place, bodies) or pools.fits(node, callee)
        if not is_own:
            graph.site = call
            graph.taint(node, _CAUSE)


def _builds_base_or_delegates(call: Any, bodies: Bodies) -> bool:
    """A constructor does either with one call on `this`, and stores a vtable pointer unless it delegates."""
    function, body = call.function, bodies.program.bodies[call.function]
    for each in body:
        if isinstance(each, Store) and vtable_under(each.value):
            return True
        if isinstance(each, CallBase) and each is not call and each.arg_count:
            callee = callee_of(each)
            if callee is not None and _CONSTRUCTOR.match(callee.name) and _source(each.args[0]) is function.args[0]:
                return False
    callee = callee_of(call)
    return callee is not None and _class_of(callee.name) == _class_of(function.name)


def _class_of(constructor: str) -> str:
    """Its name up to the last thing that may mark it as a constructor, which takes in all of its class's."""
    return str(_CONSTRUCTOR.findall(constructor)[0][:-2])


def _is_new(place: Any, bodies: Bodies) -> bool:
    return hasattr(place, "arg_count") and callee_of(place) in bodies.program.allocators


def _source(pointer: Any) -> Any:
    """Looks through the variable in which unoptimised code keeps `this`."""
    pointer = strip(pointer)
    if isinstance(pointer, Load) and isinstance(pointer.pointer, Alloca):
        others = [each for each in pointer.pointer.users if not isinstance(each, Load)]
        if len(others) == 1 and isinstance(others[0], Store) and others[0].pointer is pointer.pointer:
            return strip(others[0].value)
    return pointer


def _declared(place: Any, bodies: Bodies) -> Any:
    if isinstance(place, Argument):
        result = place.function.attributes.param(place.index).get("sret")
        return bodies.shapes.of(result) if isinstance(result, StructType) else LEAF
    return declared_struct(place, bodies.shapes)
