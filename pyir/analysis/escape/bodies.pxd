cimport cython

from .demands cimport Demands
from .graph cimport Graph, Node, Pointer
from .shapes cimport Shapes


@cython.final
cdef class Bodies:
    cdef dict __dict__
    cdef readonly Graph graph
    cdef readonly Shapes shapes
    cdef readonly Demands demands
    cdef readonly object facts, program, uses

    @cython.locals(graph=Graph, rules=dict, with_constants=set)
    cpdef read(self, frame)
    cpdef Pointer fresh(self, object type)
    cpdef define(self, value, Pointer pointer, frame)
    cpdef Pointer get(self, Node node, object type)
    cpdef put(self, Node node, user, index, frame)
    @cython.locals(pointer=Pointer)
    cpdef Node access(self, access, index, object type, frame)
    @cython.locals(base=Pointer)
    cdef Pointer _index(self, gep, Pointer pointer, Node node, frame)
