from .instruction cimport Instruction
from .types cimport Type
from .values cimport Value


cdef class UnaryOp(Instruction):
    pass


cdef class BinaryOp(Instruction):
    pass


cdef class Cast(Instruction):
    pass


cdef class Compare(Instruction):
    cdef public object _predicate


cdef class Select(Instruction):
    pass


cdef class Phi(Instruction):
    cdef public list _blocks


cdef class Alloca(Instruction):
    cdef public Type _allocated_type
    cdef public object _align


cdef class MemoryAccess(Instruction):
    cdef public object _align, _ordering, _sync_scope


cdef class Load(MemoryAccess):
    pass


cdef class Store(MemoryAccess):
    pass


cdef class Fence(MemoryAccess):
    pass


cdef class CmpXchg(MemoryAccess):
    cdef public object _failure_ordering


cdef class AtomicRMW(MemoryAccess):
    cdef public object _operation


cdef class GetElementPtr(Instruction):
    cdef public Type _source_type


cdef class ExtractValue(Instruction):
    cdef public tuple indices


cdef class InsertValue(Instruction):
    cdef public tuple indices


cdef class ExtractElement(Instruction):
    pass


cdef class InsertElement(Instruction):
    pass


cdef class ShuffleVector(Instruction):
    pass


cdef class VAArg(Instruction):
    pass


cdef class LandingPad(Instruction):
    pass


cdef class FuncletPad(Instruction):
    pass
