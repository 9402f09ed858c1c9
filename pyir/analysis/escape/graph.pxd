cimport cython

from .shapes cimport Shapes

cdef class Pointer


@cython.final
cdef class Node:
    cdef public Node merged
    cdef public Pointer content
    cdef public dict members
    cdef public object shape, as_number, clashed
    cdef public bint exact, stepped, tainted

    @cython.locals(root=Node, node=Node)
    cpdef Node find(self)


@cython.final
cdef class Pointer:
    cdef public Node node
    cdef public list sources
    cdef public object origin, shift, advance, demands, reach, growths
    cdef public bint moved


@cython.final
cdef class Graph:
    cdef dict __dict__
    cdef readonly object facts
    cdef readonly Shapes shapes
    cdef public object site
    cdef list _nodes

    cpdef Node node(self, shape=*, bint exact=*)
    cpdef Pointer pointer(self, shape=*)
    @cython.locals(found=Node)
    cpdef Node member(self, Node node, key, shape)
    cpdef Node field(self, Node node, object struct, index)
    cpdef Pointer content(self, Node leaf)
    cpdef Node view(self, Node node, shape)
    cpdef flow(self, Pointer source, Pointer target)
    @cython.locals(kept=Node, gone=Node, pending=list)
    cpdef unify(self, Node first, Node second)
