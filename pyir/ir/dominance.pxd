cimport cython


@cython.final
cdef class Vertex:
    cdef readonly object item
    cdef readonly list successors, predecessors
    cdef readonly Vertex dominator
    cdef Py_ssize_t number, start, size, _edges_followed
    cdef Vertex _ancestor, _least, _semi, _waiting, _next_waiting

    cpdef reset(self, item)
    cpdef reach(self, Py_ssize_t number, Vertex parent)
    cpdef bint dominates(self, Vertex other) except -1


@cython.locals(order=list, vertex=Vertex, successor=Vertex)
cpdef list search(Vertex root)
@cython.locals(path=list, top=Vertex, below=Vertex, least=Vertex)
cdef Vertex _least_above(Vertex vertex, Py_ssize_t done_above)
@cython.locals(
    number=Py_ssize_t, vertex=Vertex, waiting=Vertex, found=Vertex, lowest=Vertex, parent=Vertex, candidate=Vertex,
    root=Vertex,
)
cpdef link_dominators(list order)
@cython.locals(number=Py_ssize_t, vertex=Vertex)
cpdef span_dominators(list order)
