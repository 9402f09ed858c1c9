from .._fast.uses cimport UseNode
from .types cimport Type


cdef class Value(UseNode):
    cdef public Type _type
    cdef public str _name

    cpdef _load_uses(self)
    cpdef bint _is_live(self) except -1


cdef class Use:
    cdef readonly Value user
    cdef readonly Py_ssize_t index


cdef class LocalValue(Value):
    pass


cdef class Placeholder(Value):
    cdef public Value target
