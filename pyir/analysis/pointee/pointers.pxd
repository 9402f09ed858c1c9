cimport cython

from ...ir.constants cimport ConstantExpr, ConstantInt
from ...ir.instructions cimport Cast, GetElementPtr
from ...ir.types cimport PointerType
from ...ir.values cimport Value

cpdef gep_source(Value value)
cpdef cast_source(Value value, bint across_spaces=*)
@cython.locals(links=int)
cpdef tuple locate(Value value, members)
