cimport cython
from libc.stdint cimport int64_t, uint64_t

from ..._fast.cursor cimport Cursor


@cython.final
cdef class Scanner:
    cdef readonly Cursor cursor
    cdef readonly bytes strtab
    cdef readonly object module
    cdef readonly list sites, summaries, metadata
    cdef readonly int id_width
    cdef readonly bint uses_strtab, has_partitions, has_blobs
    cdef readonly uint64_t furthest_empty_string
    cdef list _symbols, _sections
    cdef int64_t _name_allowance

    @cython.locals(cursor=Cursor, before=int64_t, follows_block=bint)
    cpdef run(self)
    @cython.locals(cursor=Cursor)
    cdef _block(self)
    @cython.locals(cursor=Cursor)
    cdef _record(self, int code)
    cdef _need(self, Py_ssize_t count)
    cdef str _text(self, Py_ssize_t first, Py_ssize_t last)
    @cython.locals(offset=uint64_t, size=uint64_t)
    cdef str _name(self)
    @cython.locals(cursor=Cursor)
    cdef _note_name(self, owner, int code)
    cdef uint64_t _field(self, int first, int position) noexcept
    @cython.locals(first=int, partition_at=int)
    cdef _symbol(self, int code, tuple fields)
    @cython.locals(cursor=Cursor)
    cdef _comdat(self)
    @cython.locals(cursor=Cursor, first=int)
    cdef _value_symbol_table(self)
