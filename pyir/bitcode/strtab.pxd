cimport cython
from libc.stdint cimport uint64_t

from .._fast.tables cimport NumberTable


@cython.final
cdef class NameDecoder:
    cdef bytes _strtab
    cdef NumberTable _known

    @cython.locals(place=uint64_t)
    cpdef str at(self, uint64_t offset, uint64_t size)
