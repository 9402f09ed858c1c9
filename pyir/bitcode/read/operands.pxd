cimport cython
from libc.stdint cimport uint64_t

from ..._fast.cursor cimport Cursor
from ...ir.block cimport Block
from ...ir.metadata cimport MetadataAsValue
from ...ir.types cimport Type
from ...ir.values cimport Placeholder, Value, new_placeholder, settle
from .metadata cimport MetadataReader
from .tables cimport Tables

cdef uint64_t _U32


cdef class OperandReader:
    cdef readonly Tables tables
    cdef readonly Cursor cursor
    cdef readonly MetadataReader metadata
    cdef readonly list types, values
    cdef public list blocks
    cdef readonly dict forward
    cdef public size_t at
    cdef Type void_type, label, boolean, metadata_type

    cpdef bint has_more(self) except -1
    @cython.locals(at=size_t)
    cpdef uint64_t number(self) except? 0xBAD
    @cython.locals(at=size_t)
    cpdef uint64_t optional(self) except? 0xBAD
    @cython.locals(at=size_t, bits=uint64_t)
    cpdef unsigned int flags(self, tuple table) except? 0xBAD
    @cython.locals(at=size_t)
    cpdef Type type(self)
    @cython.locals(at=size_t)
    cpdef Block block(self)
    @cython.locals(at=size_t, distance=uint64_t, size=uint64_t, number=uint64_t, value=Value)
    cpdef Value typed(self)
    @cython.locals(at=size_t, distance=uint64_t, size=uint64_t, value=Value)
    cpdef Value value(self, Type type)
    @cython.locals(size=uint64_t)
    cpdef uint64_t value_number(self) except? 0xBAD
    @cython.locals(value=Value)
    cpdef Value value_at(self, uint64_t number, Type type)
    @cython.locals(placeholder=Placeholder, target=Value)
    cpdef settle_values(self)
