cimport cython

from .._fast.prefetch cimport prefetch_younger
from .control cimport Branch
from .instruction cimport Instruction
from .instructions cimport Phi
from .types cimport Type
from .values cimport LocalValue, Value
from .walk cimport still_in

cdef bint _PREFETCHES
cdef long long _SPACING


cdef class Block(LocalValue):
    cdef public object _function
    cdef public Instruction _first, _last
    cdef public Block _prev, _next
    cdef public bint _numbered
    cdef public list _trailing

    cdef _start(self, Type type, str name)
    cpdef list _members(self)
    cpdef _visit(self, list members)
    cpdef _append(self, Instruction instruction)
    cpdef _splice(self, Instruction instruction, Instruction before)
    cpdef _remove(self, Instruction instruction)
    @cython.locals(instruction=Instruction, order=cython.longlong)
    cpdef _number(self)
    cpdef _load_uses(self)


@cython.locals(block=Block)
cpdef Block new_block(Type type, str name)
