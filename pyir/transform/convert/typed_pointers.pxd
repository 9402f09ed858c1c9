cimport cython

from ...ir.control cimport CallBase
from ...ir.function cimport Argument, Function
from ...ir.globals cimport GlobalValue, Variable
from ...ir.instruction cimport Instruction
from ...ir.instructions cimport Alloca, ExtractValue, GetElementPtr, Load, Phi
from ...ir.remap cimport Remapper
from ...ir.types cimport PointerType, Type
from ...ir.values cimport Value
from .pointer_casts cimport pointing_to


cdef class _Typer(Remapper):
    cdef object _module, _choice
    cdef dict _chosen, _signatures, _models, _given, _flowed

    cdef _typed(self, object type, pointee)
    @cython.locals(type=Type)
    cpdef type_of(self, Value value)
    cdef _local_type(self, value)
    cdef _source_type(self, GetElementPtr gep)
    cdef _signature(self, CallBase call)
    cpdef instruction(self, Instruction instruction)
    cdef _retype_call(self, CallBase call, CallBase copy)
