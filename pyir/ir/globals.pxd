from .attributes cimport AttributeSet
from .constants cimport CompoundConstant, Constant
from .types cimport PointerType, Type
from .values cimport Value


cdef class Comdat:
    cdef public object name, kind


cdef class GlobalValue(Constant):
    cdef public Type value_type
    cdef public object linkage, visibility, dll_storage, thread_local, unnamed_addr, partition, _list
    cdef public bint dso_local

    cdef _start(self, Type value_type, str name, address_space)


cdef class GlobalObject(GlobalValue):
    cdef public object section, align
    cdef public Comdat comdat
    cdef public list _metadata

    cdef _start(self, Type value_type, str name, address_space)


cdef class Variable(GlobalObject):
    cdef public bint is_constant, externally_initialized
    cdef public AttributeSet attributes
    cdef public object code_model, sanitizers

    cdef _start(self, Type value_type, str name, address_space)


cdef class Alias(GlobalValue):
    pass


cdef class IFunc(GlobalObject):
    pass
