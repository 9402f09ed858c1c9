cimport cython

from .._fast.uses cimport UseNode
from .types cimport Type


cdef class Value(UseNode):
    cdef public Type _type
    cdef public str _name

    cdef _start_value(self, Type type, str name)
    cpdef _load_uses(self)
    cpdef bint _is_live(self) except -1


cdef class Use:
    cdef readonly Value user
    cdef readonly Py_ssize_t index


cdef class LocalValue(Value):
    pass


cdef class Placeholder(Value):
    cdef public Value target

    cdef _start(self, Type type, str name)


@cython.locals(placeholder=Placeholder)
cpdef Placeholder new_placeholder(Type type, str name)
@cython.locals(placeholder=Placeholder, target=Value, user=UseNode, operands=list, index=Py_ssize_t)
cpdef settle(placeholders)
