cimport cython

from .symbols cimport Symbol


@cython.final
cdef class Planner:
    cdef readonly object table
    cdef object units, siblings
    cdef bint defined_only, bitcode_only
    cdef list warnings, unmatched
    cdef dict left_alone, renamed, comdats

    @cython.locals(symbol=Symbol)
    cdef dict choose(self, descriptor)
    @cython.locals(symbol=Symbol)
    cpdef run(self, descriptor)
    cdef check(self, Symbol symbol, name)
    @cython.locals(symbol=Symbol, comdats=dict)
    cdef move_comdats(self, dict moves, descriptor)
    @cython.locals(symbol=Symbol, final=Symbol)
    cpdef finish(self)
