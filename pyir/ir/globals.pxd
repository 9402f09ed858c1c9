from .attributes cimport AttributeSet
from .constants cimport CompoundConstant, Constant
from .types cimport PointerType, Type
from .values cimport Value


cdef class Comdat:
    cdef public object name, _kind


cdef class GlobalValue(Constant):
    cdef public Type value_type
    cdef public object _linkage, _visibility, _dll_storage, _thread_local, _unnamed_addr, _partition, _list
    cdef public bint dso_local

    cdef _start(self, Type value_type, str name, address_space)


cdef class GlobalObject(GlobalValue):
    cdef public object _section, _align
    cdef public Comdat _comdat
    cdef public list _metadata

    cdef _start(self, Type value_type, str name, address_space)


cdef class Variable(GlobalObject):
    cdef public bint is_constant, externally_initialized
    cdef public AttributeSet _attributes
    cdef public object _code_model, _sanitizers

    cdef _start(self, Type value_type, str name, address_space)


cdef class Alias(GlobalValue):
    pass


cdef class IFunc(GlobalObject):
    pass
