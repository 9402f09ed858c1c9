cimport cython

from .control cimport CallBase
from .function cimport Function
from .instruction cimport Instruction
from .instructions cimport MemoryAccess
from .metadata cimport MDNode, MDTuple, MetadataAsValue
from .values cimport Value

cdef list _body(Function function)
@cython.locals(instruction=Instruction)
cpdef list with_operand(Function function, kind)
@cython.locals(instruction=Instruction)
cpdef list with_attachment(Function function, ignored)
@cython.locals(instruction=Instruction)
cpdef list with_flag(Function function, ignored)
@cython.locals(instruction=Instruction, operand=Value, traits=list)
cpdef list by_types(Function function, test, dict verdicts)
@cython.locals(instruction=Instruction, pending=list)
cpdef bint has_debug_nodes(module) except -1
