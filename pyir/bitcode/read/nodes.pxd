cimport cython
from libc.stdint cimport uint64_t

from ..._fast.cursor cimport Cursor
from ..._fast.tables cimport NumberTable
from ...ir.constants cimport ConstantInt
from ...ir.metadata cimport DIArgList, DIExpression, DILocation, DINode, MDNode, MDTuple, ValueAsMetadata
from ...ir.types cimport IntType, Type
from .tables cimport Tables

cdef int METADATA_ARG_LIST, METADATA_DISTINCT_NODE, METADATA_EXPRESSION, METADATA_LOCATION, METADATA_NODE
cdef int METADATA_STRING_OLD, METADATA_VALUE
cdef int BOOL, BOUND, EXPRESSION_BOUND, INT, REF, SIZE, STRING, UINT, _SCOPE, _INLINED_AT, _IGNORED
cdef Py_ssize_t _LONGEST_LAYOUT
cdef uint64_t _LINE_BASE, _MOST_LINES, _MOST_SCOPES, _SCOPES_BASE, _U32


@cython.final
cdef class Layout:
    cdef object node, hook
    cdef list zeros, limits, hook_unless
    cdef bytes kinds, targets, safe_bits
    cdef Py_ssize_t known, longest
    cdef uint64_t header, size_bit
    cdef bint is_old, distinct


cdef class NodeReader:
    cdef readonly Tables tables
    cdef readonly list slots, pending, pending_hooks, pending_values
    cdef readonly uint64_t shared_count
    cdef NumberTable layouts, shared_locations, local_locations, recent_locations, scope_bases
    cdef dict shared_keys, local_keys
    cdef uint64_t recent_scope, recent_inlined_at, recent_base

    cpdef read_record(self, Cursor cursor, int code)
    cpdef fill(self, list holder, list numbers, int kind)
    @cython.locals(wrapped=ValueAsMetadata)
    cpdef ValueAsMetadata wrap_value(self, Type type, uint64_t number)
    @cython.locals(wrapped=ValueAsMetadata, type=Type)
    cpdef link_values(self)
    cdef _link_value(self, ValueAsMetadata wrapped, uint64_t number, Type type)
    @cython.locals(size=uint64_t, reference=uint64_t, at=Py_ssize_t, node=MDTuple)
    cdef MDTuple _tuple(self, Cursor cursor, bint distinct)
    @cython.locals(
        ops="uint64_t*", rest=Py_ssize_t, line=uint64_t, column=uint64_t, inlined_at=uint64_t, implicit=bint,
        group=uint64_t, rank=uint64_t, size=uint64_t, key=uint64_t, is_unusual=bint, keys=dict, location=DILocation,
    )
    cdef DILocation location(self, Cursor cursor, Py_ssize_t at, uint64_t scope, bint distinct)
    @cython.locals(bases=NumberTable, scopes=uint64_t, serial=uint64_t)
    cdef _change_scopes(self, uint64_t scope, uint64_t inlined_at)
    @cython.locals(length=Py_ssize_t, layout=Layout)
    cdef Layout _layout(self, int code, Py_ssize_t count)
    @cython.locals(
        ops="uint64_t*", layout=Layout, length=Py_ssize_t, size=uint64_t, at=Py_ssize_t, number=uint64_t, kind=int,
        fields=list, node=DINode, is_needed=bint, slots=list, kinds=bytes, targets=bytes, safe_bits=bytes,
    )
    cdef DINode _debug_node(self, Cursor cursor, int code)
    cdef store(self, holder, Py_ssize_t index, item, int kind)
    @cython.locals(wrapped=ValueAsMetadata, constant=ConstantInt, integer=IntType)
    cpdef convert(self, item, int kind)
