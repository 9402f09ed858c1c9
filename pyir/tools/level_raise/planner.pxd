cimport cython

from ...ir.instructions cimport Alloca, Cast
from ...ir.values cimport Value


@cython.final
cdef class Planner:
    cdef public object advice
    cdef readonly object catalog, members
    cdef readonly object i8
    cdef readonly dict repeats
    cdef bint _trust_integers
    cdef dict _paths

    @cython.locals(anchor=Value)
    cpdef plan(self, Value base, offset, usage, bint only_fields=*)
    cdef _plan(self, base, offset, list links)
    cdef _fit(self, object type, offset, wanted)
    cdef list _candidates(self, Value anchor, pointee, offset)
    cdef _described(self, pointee)
    cdef _agrees(self, path, offset, usage)
    cdef _is_plausible(self, candidate, path, usage)
