cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uintptr_t

from .tables cimport Marker


cdef struct Entry:
    PyObject *key
    uintptr_t text  # The address of a string, or if odd, twice a number plus one.


@cython.final
cdef class Memo:
    cdef object _make, _spend
    cdef list _kept
    cdef Entry *_entries
    cdef size_t _mask, _count
    cdef char _sigil
    cdef Marker _marker
    cdef bint _marks

    cpdef bint has(self, key) noexcept
    cpdef str text(self, key)
    cpdef prune(self)
    cpdef int store(self, key, str text) except -1
    cpdef int number(self, key, size_t number) except -1
    cpdef int number_all(self, list keys) except -1
    cpdef clear(self)


@cython.final
cdef class TextBuffer:
    cdef char *_data
    cdef Py_ssize_t _size, _capacity
    cdef Memo _types, _values

    cpdef int write(self, str text) except -1
    cpdef int put(self, a, b, c=*, d=*, e=*, f=*, g=*, h=*, i=*, j=*) except -1
    cpdef int look_up(self, before, Memo memo, key, after=*) except -1
    cpdef int typed(self, before, value_type, value, after=*) except -1
    cpdef Py_ssize_t label(self, before, Memo memo, key, after) except -1
    cpdef int number(self, before, size_t number, after=*) except -1
    cpdef bint is_full(self) noexcept
    cpdef str take_text(self)
    cpdef bytes take_bytes(self)


cpdef list where_different(list choices, list values, list defaults)
cpdef str escape_bytes(bytes data)
cpdef str escape(str text)
cpdef str quote_name(str name)
