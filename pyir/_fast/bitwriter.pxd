cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t


cdef struct Slot:
    int encoding
    uint64_t argument


@cython.final
cdef class _Layout:
    cdef Slot* slots
    cdef int scalars  # The code counts as one.
    cdef bint has_array, has_blob


@cython.final
cdef class BitWriter:
    cdef readonly int width
    cdef uint8_t* _bytes
    cdef int64_t _size, _capacity
    cdef uint64_t _word
    cdef int _used, _shared_target
    cdef uint64_t* _operands
    cdef Py_ssize_t _count, _room
    cdef list _plans, _outer
    cdef dict _shared

    cpdef int64_t tell(self) noexcept
    cpdef fixed(self, uint64_t value, int width)
    cpdef vbr(self, uint64_t value, int width)
    cpdef align(self)
    cpdef raw(self, data)
    cpdef enter(self, int block, int width)
    cpdef leave(self)
    cpdef record(self, uint64_t code, operands, int abbreviation=*)

    cpdef int push(self, uint64_t operand) except -1
    cpdef int emit(self, uint64_t code, int abbreviation=*) except -1

    cdef int _write(self, uint64_t code, Py_ssize_t first, int abbreviation) except -1
    cdef int _reserve(self, int64_t count) except -1
