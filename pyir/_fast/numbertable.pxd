cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint64_t


cdef struct Slot:
    uint64_t key
    PyObject* value  # Borrowed from `_values`, or NULL in a free slot.


@cython.final
cdef class NumberTable:
    cdef Slot* _slots
    cdef int _bits
    cdef list _values

    cpdef get(self, uint64_t key)
    cpdef setdefault(self, uint64_t key, value)
    cpdef clear(self)
