"""The library functions that hand the program's pointers to the program's own functions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .bodies import RESULT, Bodies
from .buffers import Buffers
from .demands import WALK
from .exposure import has_other_code
from .graph import Pointer
from .program import Frame
from .shapes import LEAF, UNBOUNDED
from .uses import Extent

# The kinds of each function's result and parameters, by their first letters. "n" is a pointer or an integer.
_SIGNATURES = {
    "qsort": "v piip",
    "qsort_r": "v piipp",
    "bsearch": "p ppiip",
    "pthread_create": "i pppp",
    "pthread_join": "i np",
    "pthread_exit": "v p",
    "__cxa_atexit": "i ppp",
}
_OTHER_JOINS = ("pthread_tryjoin_np", "pthread_timedjoin_np", "pthread_clockjoin_np", "thrd_join", "thrd_exit")


class Callbacks:
    def __init__(self, bodies: Bodies, buffers: Buffers, argument: Callable[[Any, int, Frame], Pointer]) -> None:
        self._bodies = bodies
        self._graph = bodies.graph
        self._demands = bodies.demands
        self._buffers = buffers
        self._argument = argument
        self._thread_results: Pointer | None = None

    def read(self, call: Any, name: str, frame: Frame, cause: str) -> bool:
        """Reads a call of the library's function, if it is one of these."""
        if name not in _SIGNATURES or not _fits(call, _SIGNATURES[name]):
            return False
        if name == "qsort_r" and "linux" not in call.module.triple:  # The BSDs order its last parameters otherwise.
            return False
        given = {i: self._argument(call, i, frame) for i, each in enumerate(call.args) if each.type.kind == "pointer"}
        if name in ("qsort", "qsort_r"):
            element = self._element(call, 0, given[0], frame)
            self._call_back(given[3], [element, element, *[given[4] for _ in call.args[4:]]])
        elif name == "bsearch":
            element = self._element(call, 1, given[1], frame)
            self._call_back(given[4], [given[0], element])
            self._bodies.define(call, element, frame)
        elif name == "pthread_create":
            self._word(given[0], call, cause)
            self._bodies.uses.exact(given[0], LEAF, cause).as_number = call
            self._demands.escape(given[1], cause)
            self._call_back(given[2], [given[3]])
            self._graph.flow(self._slot(given[2], RESULT), self._results(call))
        elif name == "pthread_join":
            if 0 in given:
                self._demands.escape(given[0], cause)
            self._graph.flow(self._results(call), self._word(given[1], call, cause, holds_pointer=True))
        elif name == "pthread_exit":
            self._graph.flow(given[0], self._results(call))
        else:
            self._call_back(given[0], [given[1]])
            self._demands.escape(given[2], cause)
        return True

    def _element(self, call: Any, index: int, base: Pointer, frame: Frame) -> Pointer:
        """Any element of the array at operand `index`, whose count and element size follow it."""
        base.node.find().stepped = True
        self._demands.add(base, WALK)
        self._buffers.span(base, call, [index + 1, index + 2], frame)
        if (
            self._buffers.most(call.args[index + 2], frame) is None
        ):  # It may step from one struct's array to the next's.
            self._demands.reach(base, UNBOUNDED)
        self._bodies.uses.extents.append(Extent(call, frame, base, [index + 2], []))
        element = Pointer(base.node)
        element.sources.append(base)
        element.moved = True
        return element

    def _slot(self, function: Pointer, index: int) -> Pointer:
        slot = self._graph.member(function.node, index, LEAF)
        self._graph.unify(slot, self._graph.node(LEAF, True))
        return self._graph.content(slot.find())

    def _call_back(self, function: Pointer, arguments: list[Pointer]) -> None:
        for index, argument in enumerate(arguments):
            self._graph.flow(argument, self._slot(function, index))

    def _word(self, place: Pointer, call: Any, cause: str, holds_pointer: bool = False) -> Pointer:
        """A place where the library stores as many bytes as a pointer has. Gives what it holds."""
        self._demands.reach(place, self._graph.shapes.size(call.args[-1].type))
        leaf = self._bodies.uses.exact(place, LEAF, cause)
        return self._graph.content(leaf) if holds_pointer else place

    def _results(self, call: Any) -> Pointer:
        """What any thread ends with, since a `pthread_t` does not tell which thread it is."""
        if self._thread_results is None:
            self._thread_results = self._graph.pointer()
            functions = call.module.functions
            ends = [
                each for name in ("pthread_create", "pthread_join", "pthread_exit") if (each := functions.get(name))
            ]
            if (
                has_other_code(call.module)
                or any(functions.get(name) for name in (*_OTHER_JOINS, "thrd_create"))
                or not all(use.is_callee and _fits(use.user, _SIGNATURES[f.name]) for f in ends for use in f.uses)
            ):
                self._demands.escape(self._thread_results, "is the result of a thread that other code may join")
        return self._thread_results


def _fits(call: Any, signature: str) -> bool:
    kinds = call.type.kind[0] + " " + "".join(each.type.kind[0] for each in call.args)
    return kinds in (signature.replace("n", "p"), signature.replace("n", "i"))
