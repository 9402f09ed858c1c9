cimport cython
from libc.stdint cimport int64_t, uint64_t


# The width is an object so that the shift is Python's, which cannot overflow.
cdef object _mask(object width)


@cython.final
cdef class Splicer:
    cdef readonly bytes data
    cdef public int64_t source
    cdef readonly int64_t size
    cdef bytearray _output
    cdef object _pending
    cdef int64_t _pending_size

    cpdef peek(self, int64_t start, int64_t end)
    cpdef put(self, object value, int64_t width)
    @cython.locals(whole=int64_t)
    cdef _flush(self)
    cpdef copy_to(self, int64_t end)
    @cython.locals(bits=uint64_t, width=int)
    cpdef vbr6(self, uint64_t value)
    cpdef record(self, int id_width, int code, operands)
    cpdef int64_t after_vbrs(self, int64_t position, int count, int width) except -1
