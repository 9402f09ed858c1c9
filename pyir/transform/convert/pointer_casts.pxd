cimport cython

from ...ir.control cimport CallBase, Return
from ...ir.function cimport Function
from ...ir.instruction cimport Instruction
from ...ir.instructions cimport Cast, Compare, GetElementPtr, Load, Phi, Store
from ...ir.types cimport PointerType, Type
from ...ir.values cimport LocalValue, Value


@cython.locals(plain=PointerType)
cpdef pointing_to(Type pointer, Type pointee)


@cython.final
cdef class Caster:
    cdef Function _function
    cdef dict _casts

    cdef _mend_store(self, Instruction store)
    @cython.locals(index=Py_ssize_t)
    cdef _mend_call(self, CallBase call)
    cdef _want_address(self, Instruction user, index, Type pointee)
    cdef _want(self, Instruction user, index, object type)
    cdef _cast(self, Value value, object type)
    cdef _place_after(self, value)
