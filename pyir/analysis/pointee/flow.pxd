cimport cython

from ...ir.values cimport Value

cpdef stated_by_gep(Value value, members)
cpdef shifted(fact, distance, members, step=*)
cdef bint _says_the_same(one, other) except -1


@cython.final
cdef class Solver:
    cdef object _graph, _members
    cdef dict _edges, _settled
    cdef readonly dict facts, rivals

    @cython.locals(facts=dict, claims=dict, claim=tuple, top=int)
    cpdef solve(self)
    cdef _settle(self, node, dict claims, top)
    @cython.locals(edges=list)
    cdef set _cells_from_readers(self)
    @cython.locals(facts=dict, untyped=set, edge=tuple)
    cdef _spread(self, list sources, set opened)
    cdef _carry(self, fact, tuple edge)
    cdef bint _join(self, node, new) except -1
