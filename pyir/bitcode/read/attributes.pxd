from ...ir.attributes cimport AttributeList, AttributeSet
from .tables cimport Tables


cdef class AttributeReader:
    cdef readonly Tables tables
    cdef readonly dict groups
    cdef public int oldest, newest

    cpdef AttributeList read_list(self, code, list record)
    cpdef AttributeList make_list(self, dict sets)
    cdef tuple _read_attribute(self, list record, at, index)
    cdef tuple _read_string(self, list record, at)
