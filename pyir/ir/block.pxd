cimport cython

from .control cimport Branch
from .instruction cimport Home, Instruction
from .instructions cimport Phi
from .types cimport Type
from .values cimport LocalValue, Value

cdef long long _SPACING


cdef class Block(Home):
    cdef public Home _stand_in
    cdef public Instruction _first, _last
    cdef public Block _prev, _next
    cdef public bint _numbered
    cdef public list _trailing, _listed

    cdef _start(self, Type type, str name)
    cpdef list _members(self)
    cdef _note_edit(self, Instruction instruction)
    cpdef _append(self, Instruction instruction)
    cpdef _splice(self, Instruction instruction, Instruction before)
    cpdef _remove(self, Instruction instruction)
    @cython.locals(instruction=Instruction, order=cython.longlong)
    cpdef _number(self)
    @cython.locals(ours=Instruction, theirs=Instruction, instruction=Instruction, home=Home, moved=Block)
    cdef _share_home(self, Block tail)
    cpdef _load_uses(self)


@cython.locals(block=Block)
cpdef Block new_block(Type type, str name)
