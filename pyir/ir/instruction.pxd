cimport cython

from .._fast.uses cimport UseNode
from .types cimport Type
from .values cimport LocalValue, Value

cdef bint _FIELDS_START_EMPTY


cdef class Instruction(LocalValue):
    cdef readonly object opcode
    cdef public object location
    cdef public unsigned int _flags
    cdef public object _block
    cdef public Instruction _prev, _next
    cdef public long long _order
    cdef public dict _metadata
    cdef public list _records

    @cython.locals(operand=UseNode)
    cpdef _setup(self, opcode, Type type, tuple operands, unsigned int flags)
