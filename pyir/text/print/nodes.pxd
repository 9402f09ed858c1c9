cimport cython

from ..._fast.textbuffer cimport Memo, TextBuffer, escape, where_different
from ...ir.metadata cimport DILocation, DINode, MDNode, MDTuple
from .operands cimport OperandPrinter

cdef Py_ssize_t _LONGEST_UNCOUNTED
cdef object _LARGEST_PLAIN_NUMBER


@cython.final
cdef class FieldPlan:
    cdef object field, when, largest
    cdef readonly object omitted
    cdef Py_ssize_t position
    cdef int kind
    cdef bint is_known, is_reference, is_string, is_number, is_forced
    cdef str label, later_label
    cdef dict texts


@cython.final
cdef class NodePlan:
    cdef str opening
    cdef object respell
    cdef list fields, omitted


@cython.final
cdef class NodePrinter:
    cdef OperandPrinter _operands
    cdef Memo _references
    cdef int _release
    cdef bint _has_atoms
    cdef TextBuffer _out
    cdef dict _plans

    @cython.locals(nodes=list)
    cpdef Py_ssize_t write_some(self, Py_ssize_t at) except -1
    cpdef write(self, MDNode node)
    cdef _tuple(self, MDTuple node)
    cdef _location(self, DILocation node)
    @cython.locals(plans=NodePlan, is_first=bint, text=str, plan=FieldPlan, fields=list, out=TextBuffer)
    cdef _debug_node(self, DINode node)
    @cython.locals(operands=OperandPrinter)
    cdef str _field(self, FieldPlan plan, value)
