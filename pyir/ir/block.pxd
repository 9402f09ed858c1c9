cimport cython

from .control cimport Branch
from .instruction cimport Instruction
from .instructions cimport Phi
from .types cimport Type
from .values cimport LocalValue, Value

cdef long long _SPACING


cdef class Block(LocalValue):
    cdef public object _function
    cdef public Instruction _first, _last
    cdef public Block _prev, _next
    cdef public bint _numbered
    cdef public list _trailing

    cpdef list _members(self)
    cpdef _append(self, Instruction instruction)
    cpdef _splice(self, Instruction instruction, Instruction before)
    cpdef _remove(self, Instruction instruction)
    @cython.locals(instruction=Instruction, order=cython.longlong)
    cpdef _number(self)
    cpdef _load_uses(self)
