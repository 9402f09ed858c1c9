cimport cython
from libc.stdint cimport uint64_t

from ..._fast.cursor cimport Cursor
from ...ir.globals cimport GlobalObject
from ...ir.metadata cimport DILocation, DINode, MDNode
from .nodes cimport NodeReader
from .tables cimport Tables

cdef int METADATA_GLOBAL_DECL_ATTACHMENT, METADATA_INDEX, METADATA_INDEX_OFFSET, METADATA_KIND, METADATA_NAME
cdef int METADATA_NAMED_NODE, METADATA_STRINGS


cdef class MetadataReader(NodeReader):
    cdef list attachments, positions
    cdef Cursor index_cursor
    cdef uint64_t first_indexed
    cdef object tail_position

    cpdef read_block(self, bint use_index=*)
    cpdef end_function(self)
    cpdef get(self, uint64_t number)
    cpdef MDNode node(self, uint64_t number)
    cpdef DILocation instruction_location(self, Cursor cursor)
    @cython.locals(number=uint64_t, node=DINode)
    cpdef settle(self)
    cdef _load(self, uint64_t number)
    @cython.locals(origin=object)
    cdef _read_index(self, Cursor cursor)
    cdef _read_named(self, Cursor cursor)
    @cython.locals(at=Py_ssize_t, owner=GlobalObject)
    cpdef attach_to_global(self, symbol, list pairs)
