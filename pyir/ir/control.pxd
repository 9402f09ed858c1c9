from .attributes cimport AttributeList
from .instruction cimport Instruction
from .types cimport FunctionType, Type
from .values cimport Value


cdef class Return(Instruction):
    pass


cdef class Branch(Instruction):
    pass


cdef class Switch(Instruction):
    pass


cdef class IndirectBranch(Instruction):
    pass


cdef class Resume(Instruction):
    pass


cdef class Unreachable(Instruction):
    pass


cdef class CleanupReturn(Instruction):
    pass


cdef class CatchReturn(Instruction):
    pass


cdef class CatchSwitch(Instruction):
    cdef public bint has_unwind


cdef class CallBase(Instruction):
    cdef public FunctionType function_type
    cdef public Py_ssize_t arg_count
    cdef public AttributeList _attributes
    cdef public object _convention, _tail
    cdef public tuple bundle_sizes

    cpdef Py_ssize_t _first_target(self) except -1


cdef class Call(CallBase):
    pass


cdef class Invoke(CallBase):
    pass


cdef class CallBranch(CallBase):
    pass
