cimport cython
from cpython.object cimport PyObject


@cython.final
cdef class TextBuffer:
    cdef PyObject *_storage
    cdef char *_data
    cdef Py_ssize_t _size, _capacity

    cpdef int write(self, str text) except -1
    cpdef int put(self, a, b, c=*, d=*, e=*, f=*, g=*, h=*, i=*, j=*) except -1
    cpdef prepend(self, str text)
    cpdef str take_text(self)
    cpdef bytes take_bytes(self)
    cdef int _resize(self, Py_ssize_t capacity) except -1


cdef struct Entry:
    PyObject *key
    PyObject *text


@cython.final
cdef class Memo:
    cdef object _make, _spend
    cdef Entry *_entries
    cdef size_t _mask, _count

    cpdef clear(self)
    cdef int _grow(self) except -1


cpdef str escape_bytes(bytes data)
cpdef str escape(str text)
cpdef str quote_name(str name)
