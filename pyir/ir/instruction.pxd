cimport cython

from .._fast.uses cimport UseNode
from .types cimport Type
from .values cimport LocalValue, Placeholder, Value

cdef bint _FIELDS_START_EMPTY
cdef str _LABEL


cdef class Home(LocalValue):
    cdef public object _function
    cdef public Home _heir


cdef class Instruction(LocalValue):
    cdef readonly object opcode
    cdef public object _location
    cdef public unsigned int _flags
    cdef public bint _is_joined
    cdef public Home _home
    cdef public Instruction _prev, _next
    cdef public long long _order
    cdef public dict _metadata
    cdef public list _records

    cpdef _setup(self, opcode, Type type, tuple operands, unsigned int flags)
    @cython.locals(operand=Value)
    cdef _fill(self, opcode, Type type, tuple operands, unsigned int flags)
    @cython.locals(value=Value)
    cpdef bint _waits_to_join(self, operand) except -1
    @cython.locals(operand=Value)
    cpdef _join(self)
    cpdef _gather(self)
    @cython.locals(home=Home)
    cpdef Home _holder(self)
