cimport cython

from ..._fast.tokentable cimport TokenTable
from ...ir.instruction cimport Instruction
from ...ir.metadata cimport (
    DebugRecord, DIArgList, DIExpression, DILocation, DINode, MDNode, MDTuple, MetadataAsValue, ValueAsMetadata
)
from ...ir.types cimport Type
from ...ir.values cimport Value
from .values cimport ValueParser

cdef int _REF, _UINT, _STRING, _BOOL, _FLAGS, _SIZE
cdef dict _RECORDS, _FORMS
cdef str _DBG, _TBAA


@cython.final
cdef class Slot:
    cdef object field, limit
    cdef Py_ssize_t index, since
    cdef long long bit
    cdef int kind
    cdef dict names


@cython.final
cdef class Form:
    cdef object row, finish
    cdef tuple defaults
    cdef dict slots
    cdef long long required
    cdef Py_ssize_t scope


cdef class MetadataParser(ValueParser):
    cdef TokenTable nodes, kinds
    cdef dict _access_tags
    cdef readonly Py_ssize_t first_record_at
    cdef readonly object old
    cdef readonly list warnings, numbered_nodes, kind_names

    @cython.locals(token=str, head=str, at=Py_ssize_t)
    cpdef list declare_nodes(self, list places)
    cdef _new_node(self, str head)
    cpdef read_node_definitions(self)
    @cython.locals(token=str, depth=Py_ssize_t)
    cpdef read_node(self)
    @cython.locals(token=str, at=Py_ssize_t)
    cpdef read_metadata(self, bint in_function)
    cpdef read_nullable(self)
    cpdef Value read_operand(self, Type type)
    cpdef list read_operand_list(self)
    cdef _fill(self, MDNode node, bint distinct)
    @cython.locals(at=Py_ssize_t)
    cdef _fill_location(self, DILocation node)
    @cython.locals(tokens=list, at=Py_ssize_t)
    cdef bint _fill_usual_location(self, DILocation node) except -1
    @cython.locals(form=Form)
    cdef _fill_specialised(self, DINode node)
    @cython.locals(slot=Slot, given=cython.longlong, more=cython.bint, fields=list, at=Py_ssize_t, tokens=list)
    cdef list _read_fields(self, Form form, MDNode node)
    @cython.locals(token=str)
    cdef _read_field(self, Slot slot)
    @cython.locals(token=str)
    cpdef str read_kind(self)
    @cython.locals(kind=str, tokens=list)
    cdef read_attachments(self, Instruction instruction)
    cdef dict _share_access_tag(self, node)
    @cython.locals(shape=str, record=DebugRecord)
    cdef read_debug_record(self)
