cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t


cdef struct Field:
    int encoding
    uint64_t argument


@cython.final
cdef class _Plan:
    cdef Field* fields
    cdef int size
    cdef int scalars


@cython.final
cdef class _Frame:
    cdef int block, width
    cdef int64_t end
    cdef list plans


@cython.final
cdef class Cursor:
    cdef readonly bytes data
    cdef uint64_t* ops
    cdef readonly Py_ssize_t count
    cdef readonly int code, width, block, next_block
    cdef readonly uint64_t abbreviation_id
    cdef readonly int64_t position
    """The offset of the next entry, in bits from the magic number."""
    cdef readonly int64_t start
    """Where the latest entry began."""
    cdef readonly int64_t block_end

    cdef const uint8_t* _bytes
    cdef int64_t _size, _next_end, _blob_record, _blob_first, _blob_size
    cdef Py_ssize_t _capacity
    cdef int _shared_target, _next_width
    cdef list _plans, _outer
    cdef dict _shared
    cdef object _read_info

    cpdef Cursor fork(self)
    cpdef seek(self, position)
    cpdef int advance(self) except -9
    cpdef int step(self) except -9
    cpdef enter(self)
    cpdef skip(self)
    cpdef list operands(self, Py_ssize_t first=*)
    cpdef bytes chars(self, Py_ssize_t first, Py_ssize_t last)
    cpdef bytes blob(self)
    cpdef read_strings(self, list strings)
    cpdef uint64_t read_vbr6(self) except? 0xBAD

    cdef int _fail(self, str message) except -1
    cdef int _reserve(self, int64_t count) except -1
    cdef int _tail(self, int encoding, int width) except -1
    cdef int _end_block(self) except -9
    cdef int _block_header(self) except -9
    cdef int _define(self) except -9
