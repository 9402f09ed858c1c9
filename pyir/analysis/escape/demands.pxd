cimport cython

from .graph cimport Graph, Node, Pointer


@cython.final
cdef class Demands:
    cdef dict __dict__
    cdef Graph _graph
    cdef list _pending, _reaches

    cpdef reach(self, Pointer pointer, size)
    @cython.locals(pointer=Pointer, source=Pointer, pending=list)
    cdef _spread_reach(self, Pointer start, start_size, site)
    @cython.locals(pointer=Pointer, pending=list)
    cdef _spread(self, Pointer start, demand, reason)
    @cython.locals(node=Node)
    cdef _judge(self, Pointer pointer, origin, demand, reason)
