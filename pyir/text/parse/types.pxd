cimport cython

from ...ir.types cimport ArrayType, StructType, Type
from .cursor cimport Cursor

cdef frozenset _SUFFIX_STARTS, _UNSIZED_KINDS


cdef class TypeParser(Cursor):
    cdef readonly object module, types, release
    cdef readonly Type void, label, i1
    cdef readonly bint typed_pointers
    cdef readonly dict known_types, undefined_types
    cdef set sized_types

    @cython.locals(pos=Py_ssize_t, found=Type)
    cpdef Type read_type(self)
    @cython.locals(token=str, found=Type)
    cpdef Type read_result_type(self)
    cdef Type _read_base_type(self, str token)
    cpdef list read_fields(self)
    cpdef read_address_space(self, default)
