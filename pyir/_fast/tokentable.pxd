cimport cython
from cpython.ref cimport PyObject
from libc.stdint cimport uint64_t

cdef enum:
    ANSWER_BITS = 9
    ANSWER_SLOTS = 1 << ANSWER_BITS


cdef struct Answer:
    PyObject* token  # Owned, so that no other string can take its address.
    PyObject* value  # Borrowed from the dict, and so good only until that drops a value.
    uint64_t time


@cython.final
cdef class TokenTable:
    cdef Py_UCS4 sigil
    cdef list numbered
    cdef Py_ssize_t* filled
    cdef Py_ssize_t filled_count, additions
    cdef dict others
    cdef bint has_stray_numbers
    cdef uint64_t time, dropped_at  # `time` counts the dict's changes.
    cdef Answer answers[ANSWER_SLOTS]

    cpdef get(self, token)
    cpdef setdefault(self, token, value)
    cpdef clear(self)
    cdef Py_ssize_t _number(self, token) noexcept
    cdef _get(self, token, Py_ssize_t number)
    cdef _put(self, token, Py_ssize_t number, value)
    cdef _grow(self, Py_ssize_t size)
