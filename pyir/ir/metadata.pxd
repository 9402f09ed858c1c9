from .._fast.tables cimport Marked
from .._fast.uses cimport UseNode
from .types cimport Type
from .values cimport Value


cdef class ValueAsMetadata(UseNode):
    pass


cdef class MetadataAsValue(Value):
    cdef public object metadata


cdef class MDNode(Marked):
    cdef public bint distinct


cpdef check_metadata(operand)


cdef class MDTuple(MDNode):
    cdef public list operands


cdef class DINode(MDNode):
    cdef public object kind
    cdef public list fields


cdef class DILocation(MDNode):
    cdef public unsigned int _line, _column, atom_rank
    cdef public bint implicit
    cdef public unsigned long long atom_group
    cdef public object _scope, _inlined_at


cdef class DIExpression(MDNode):
    cdef public tuple _numbers


cdef class DIArgList(MDNode):
    cdef public list args


cdef class DebugRecord:
    cdef public object kind
    cdef public list operands
    cdef public object location
