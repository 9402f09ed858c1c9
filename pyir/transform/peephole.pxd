cimport cython

from ..ir.block cimport Block
from ..ir.instruction cimport Instruction
from ..ir.values cimport Value


@cython.final
cdef class Peepholes:
    cdef public object counts
    cdef object _observe
    cdef dict _rules, _blocks
    cdef list _pending
    cdef set _queued

    @cython.locals(instruction=Instruction, rules=dict, pending=list, queued=set)
    cpdef run(self, function)
    cdef _push(self, value)
    @cython.locals(built=list, cursor=Instruction)
    cdef _replace(self, name, Instruction old, Value new, Instruction previous)
    cdef _erase_dead(self, list values)
