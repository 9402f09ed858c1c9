cimport cython
from libc.stdint cimport int64_t, uint64_t


cdef bint _WORDS_ARE_CHEAP
cdef uint64_t _LOW_32
cdef int64_t _LONG_STRETCH_BITS

# The width is an object so that the shift is Python's, which cannot overflow.
cdef object _mask(object width)


@cython.final
cdef class Splicer:
    cdef readonly bytes data
    cdef public int64_t source
    cdef readonly int64_t size
    cdef bytearray _output
    cdef list _pieces, _piece_starts
    cdef uint64_t _pending

    cdef object _peek(self, int64_t start, int64_t end)
    @cython.locals(used=int, shift=int)
    cpdef put(self, uint64_t value, int width)
    @cython.locals(count=int64_t, used=int64_t, whole=int64_t, stop=int64_t, bits=uint64_t, index=int64_t)
    cpdef copy_to(self, int64_t end)
    @cython.locals(bits=uint64_t, width=int)
    cpdef vbr6(self, uint64_t value)
    cpdef record(self, int id_width, int code, operands)
    cpdef int64_t after_vbrs(self, int64_t position, int count, int width) except -1
