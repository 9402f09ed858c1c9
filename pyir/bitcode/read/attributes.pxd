cimport cython
from libc.stdint cimport int64_t

from ...ir.attributes cimport AttributeList, AttributeSet
from .tables cimport Tables

cdef AttributeSet NO_ATTRIBUTES


cdef class AttributeReader:
    cdef readonly Tables tables
    cdef readonly dict groups
    cdef public int oldest, newest

    cpdef AttributeList read_list(self, code, list record)
    @cython.locals(last=int64_t, index=int64_t)
    cpdef AttributeList make_list(self, dict sets)
    cdef tuple _read_attribute(self, list record, Py_ssize_t at, index)
    cdef tuple _read_string(self, list record, at)
