cimport cython

from ...ir.constants cimport ConstantInt
from ...ir.control cimport Call, CallBase, Invoke, Return
from ...ir.function cimport Argument, Function
from ...ir.instruction cimport Instruction
from ...ir.instructions cimport Alloca, Cast, GetElementPtr, Load, Phi, Select, Store
from ...ir.types cimport PointerType, StructType
from ...ir.values cimport Value

cdef bint _selects_field(Value value) except -1


@cython.final
cdef class Survey:
    cdef readonly object catalog, members
    cdef readonly dict claims, edges
    cdef readonly list allocations
    cdef readonly set untyped
    cdef bint _typed
    cdef object _i8

    @cython.locals(claims=dict)
    cdef _claim(self, node, tuple claim, origin)
    cdef _declare(self, node, shape, origin, evidence=*)
    cdef _pointer_type(self, node, Value value)
    @cython.locals(instruction=Instruction)
    cpdef read_body(self, Function function)
    cdef _other_pointer(self, Instruction instruction)
    cdef _flow(self, Value pointer, destination, step, extra=*, stride=*)
    @cython.locals(edges=list)
    cdef _edge(self, source, tuple edge)
    @cython.locals(root=Value)
    cdef _gep(self, GetElementPtr gep)
    @cython.locals(root=Value)
    cdef _access(self, Instruction access, Value address, Value value)
    cdef _cell(self, Value root, distance)
    @cython.locals(parameter=Argument)
    cdef _call(self, CallBase call)
