cimport cython
from libc.stdint cimport int64_t, uint64_t

from ..._fast.cursor cimport Cursor
from ...ir.attributes cimport AttributeList
from ...ir.types cimport Type
from ...ir.values cimport Value

cdef int BLOCK
cdef tuple ALIGNMENTS


@cython.final
cdef class Tables:
    cdef public int oldest
    cdef public object module
    cdef public Cursor cursor
    cdef public int release, version
    cdef public bint is_newer, keeps_old_forms
    cdef readonly list types, values, attribute_lists, bundle_tags, sync_scopes
    cdef readonly dict metadata_kinds, blocks, reserved_blocks
    cdef int64_t allowance

    cpdef int next_record(self) except -9
    cpdef need(self, Py_ssize_t count)
    cpdef spend(self, int64_t size)
    cpdef check_surplus(self, Py_ssize_t first)
    cpdef str text(self, Py_ssize_t first)
    cpdef Type type(self, uint64_t number)
    cpdef Value value(self, uint64_t number)
    cpdef AttributeList attributes(self, uint64_t number)
    cpdef alignment(self, uint64_t number)
    @cython.locals(size=uint64_t)
    cpdef unsigned int flags(self, tuple table, uint64_t bits) except? 0xBAD
    cpdef choose(self, dict table, number, what)
    cpdef pick(self, list items, uint64_t number, what)
